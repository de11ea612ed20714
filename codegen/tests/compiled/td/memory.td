// A kind of node for each question about memory, with a pattern that asks only for the usual answer.

include "tdgen/Target.td"
include "padding.td"

def R0 : Register<"r0">;
def GPR : RegisterClass<"M", [i32], 32, (add R0)>;
let mayLoad = true in def LD : Inst<(outs GPR:$d), (ins GPR:$at), "">;
def ST : Inst<(outs), (ins GPR:$v, GPR:$at), "">;

defm "" : Nodes<["unasked", "unindexed", "whole", "unordered", "aligned", "generic"], ld.TypeProfile>;
class Selects<SDPatternOperator op> : Pat<(i32 (op GPR:$at)), (LD $at)>;

def Unasked : Selects<LoadFrag<unasked>>;
def is_unindexed : LoadFrag<unindexed> { let IsUnindexed = true; }
def is_whole : LoadFrag<whole> { let IsNonExtLoad = true; }
def is_unordered : LoadFrag<unordered> { let IsAtomicOrderingAcquireOrStronger = false; }
def is_aligned : LoadFrag<aligned> { let MinAlignment = 1; }
def is_generic : LoadFrag<generic> { let AddressSpaces = [0]; }
foreach op = [is_unindexed, is_whole, is_unordered, is_aligned, is_generic, load] in def : Selects<op>;
def relaxed_load : LoadFrag<load> { let IsAtomic = true; let IsAtomicOrderingAcquireOrStronger = false; }
let AddedComplexity = 10 in def Relaxed : Selects<relaxed_load>;
def : Pat<(store GPR:$v, GPR:$at), (ST $v, $at)>;

foreach n = Padding in foreach op = [udiv, urem, srem] in def : Pat<(op GPR:$a, n), (LD $a)>;
