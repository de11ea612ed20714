// What the hooks of LLVM's AArch64 back end mean. Its assembly is not parsed.

include "AArch64.td"
include "tdgen/Meanings.td"

def : MachineCodeFormat {
  let NumberPrefix = "#";
  let DecoderNamespaces = ["", "Fallback"];
}

// The names of the values from `first` on.
class InTurn<list<string> names, int first = 0> {
  list<NamedValue> Values = !foreach(n, !range(names), NamedValue<names[n], !add(first, n)>);
}

class OneOf<list<string> hooks, list<NamedValue> names> : OperandMeaning<hooks> {
  let Names = names;
  let TakesOnlyNames = true;
}

class Written<list<string> hooks, string text> : OperandMeaning<hooks> { let AsmString = text; }
class Printed<list<string> hooks, code body> : OperandMeaning<hooks> { let PrintCode = body; }

include "aarch64/numbers.td"
include "aarch64/registers.td"
include "aarch64/system.td"
include "aarch64/instructions.td"
