// The intrinsics for a thread's place in the grid, and for working with other threads.

// The intrinsic `llvm.nvvm.<name>` and its instruction. In `text`, the result is `$d` and the operands
// are `$a`, `$b`, `$c` and `$e`.
multiclass Builtin<string name, string text, list<Type> results, list<Type> sources,
                   list<IntrinsicProperty> properties = [IntrNoMem], list<Predicate> predicates = []> {
  defvar id = !subst(".", "_", name);
  let TargetPrefix = "nvvm" in
  def int_nvvm_ # id : DefaultAttrsIntrinsic<!foreach(type, results, type.InIntrinsic),
                                             !foreach(type, sources, type.InIntrinsic), properties>;

  defvar names = !foreach(index, !range(sources), ["a", "b", "c", "e"][index]);
  defvar call = !dag(!cast<Intrinsic>("int_nvvm_" # id), !foreach(type, sources, type.VT), names);
  def NVVM_ # !toupper(id)
      : Inst<!dag(outs, !foreach(type, results, type.Out), !listsplat("d", !size(results))),
             !dag(ins, !foreach(type, sources, type.In), names), text,
             [!if(!empty(results), call, (set !head(results # [B32]).VT:$d, call))]>,
        Requires<predicates>;
}

multiclass SpecialRegister<string name, Type type = U32, list<IntrinsicProperty> properties = [IntrNoMem],
                           list<Predicate> predicates = [], string text = "%" # name> {
  defm "" : Builtin<"read.ptx.sreg." # name, "mov." # type.Name # " $d, " # text # ";", [type], [],
                    properties, predicates>;
}

foreach axis = Axes in {
  foreach name = ["tid", "ntid", "ctaid", "nctaid"] in defm "" : SpecialRegister<name # "." # axis>;
  foreach name = ["clusterid", "nclusterid"] in
    defm "" : SpecialRegister<name # "." # axis, predicates = [HasClusters]>;
  foreach name = ["ctaid", "nctaid"] in
    defm "" : SpecialRegister<"cluster." # name # "." # axis, predicates = [HasClusters],
                              text = "%cluster_" # name # "." # axis>;
}
foreach name = ["laneid", "warpid", "nwarpid", "smid", "nsmid", "gridid"] in defm "" : SpecialRegister<name>;
foreach relation = ["eq", "lt", "le", "gt", "ge"] in
  defm "" : SpecialRegister<"lanemask." # relation, text = "%lanemask_" # relation>;
defm "" : SpecialRegister<"warpsize", text = "WARP_SZ">;
defm "" : SpecialRegister<"clock", U32, [IntrInaccessibleMemOnly]>;
foreach name = ["clock64", "globaltimer"] in defm "" : SpecialRegister<name, U64, [IntrInaccessibleMemOnly]>;

// Barriers. The first operand says which, and a second how many threads take part.

multiclass Together<string name, string text, list<Type> results, list<Type> sources,
                    list<Predicate> predicates = []> {
  defm "" : Builtin<name, text, results, sources, [IntrConvergent], predicates>;
}

defm "" : Together<"barrier0", "bar.sync 0;", [], []>;
foreach aligned = [true, false] in {
  defvar word = !if(aligned, ".aligned", "");
  defvar stem = !if(aligned, "bar", "barrier");
  defvar needs = !if(aligned, []<Predicate>, [HasWarpSync]);
  defm "" : Together<"barrier.cta.sync" # word # ".all", stem # ".sync $a;", [], [U32], needs>;
  foreach verb = ["sync", "arrive"] in
    defm "" : Together<"barrier.cta." # verb # word # ".count", stem # "." # verb # " $a, $b;", [], [U32, U32], needs>;
  foreach op = ["popc", "and", "or"] in {
    defvar type = !if(!eq(op, "popc"), U32, PRED);
    defm "" : Together<"barrier.cta.red." # op # word # ".all", stem # ".red." # op # "." # type.Name # " $d, $a, $b;",
                       [type], [U32, PRED], needs>;
  }
}
foreach level = ["cta", "gl", "sys"] in defm "" : Builtin<"membar." # level, "membar." # level # ";", [], [], []>;

// Within a warp. The first operand is the mask of the threads that take part.

defm "" : Together<"bar.warp.sync", "bar.warp.sync $a;", [], [B32], [HasWarpSync]>;
defm "" : Together<"activemask", "activemask.b32 $d;", [B32], [], [HasActiveMask]>;
foreach mode = ["up", "down", "bfly", "idx"] in
  foreach type = [B32, F32] in
    defm "" : Together<"shfl.sync." # mode # "." # type.VT, "shfl.sync." # mode # ".b32 $d, $b, $c, $e, $a;",
                       [type], [B32, type, B32, B32], [HasWarpSync]>;
foreach mode = ["all", "any", "uni", "ballot"] in {
  defvar type = !if(!eq(mode, "ballot"), B32, PRED);
  defm "" : Together<"vote." # mode # ".sync", "vote.sync." # mode # "." # type.Name # " $d, $b, $a;",
                     [type], [B32, PRED], [HasWarpSync]>;
}
