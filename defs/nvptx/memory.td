// Address spaces, and the loads and stores in them.

class Space<bits<32> number, string suffix> {
  // As in IR's `addrspace`.
  bits<32> Number = number;
  string Suffix = suffix;
  bit IsWritable = true;
  // Whether other threads can write to it, so that `volatile` means something.
  bit IsShared = false;
  // Whether variables outside functions can be in it, and can have values from the start.
  bit HasVariables = false;
  bit IsInitialised = false;
}

def Generic : Space<0, ""> { let IsShared = true; }
let HasVariables = true in {
  def Global : Space<1, ".global"> { let IsShared = true; let IsInitialised = true; }
  def Shared : Space<3, ".shared"> { let IsShared = true; }
  def Const  : Space<4, ".const"> { let IsWritable = false; let IsInitialised = true; }
}
def Local : Space<5, ".local">;
def Param : Space<101, ".param">;

// A register or a symbol, and an offset from it.
def Address : Operand<i64> { let MIOperandInfo = (ops unknown, i32imm); }
def address : ComplexPattern<i64, 2, [{
  let sum = self.as_sum(node).filter(|&(_, offset)| i32::try_from(offset).is_ok());
  let (base, offset) = sum.unwrap_or((node, 0));
  let is_symbol = self.is_symbol_for(base, root);
  Some([if is_symbol { Operand::Inline(base) } else { Operand::Value(base) }, Operand::Imm(offset)])
}], properties = [SDNPWantRoot]>;

// One width of access. A byte is the low half of a 16-bit register.
class Width<int size, Registers registers> {
  string Suffix = ".b" # size;
  bit IsByte = !eq(size, 8);
  Registers Class = registers;
  list<ValueType> Types = !if(IsByte, [i16], registers.RegTypes);
}
defvar Widths = [Width<8, Shorts>, Width<16, Shorts>, Width<32, Words>, Width<64, Longs>];

class In<Space space, bit is_volatile> {
  list<int> AddressSpaces = [space.Number];
  string PredicateCode = !if(is_volatile, "self.is_volatile(node)", "");
}

class Loading<SDPatternOperator base, Space space, bit is_volatile> : LoadFrag<base>, In<space, is_volatile>;
class Storing<SDPatternOperator base, Space space, bit is_volatile> : StoreFrag<base>, In<space, is_volatile>;

multiclass Accesses<Space space, bit is_volatile> {
  foreach width = Widths in let AddedComplexity = is_volatile in {
    defvar suffixes = !if(is_volatile, ".volatile", "") # space.Suffix # width.Suffix;
    defvar reads = Named<"ld" # suffixes>.Name;
    defvar writes = Named<"st" # suffixes>.Name;

    def reads : Inst<(outs width.Class:$d), (ins Address:$at), "ld" # suffixes # " $d, [$at];"> {
      let mayLoad = true;
    }
    foreach type = width.Types in
      def : Pat<(type (Loading<!if(width.IsByte, extloadi8, load), space, is_volatile> address:$at)),
                (!cast<Instruction>(reads) address:$at)>;

    if space.IsWritable then {
      def writes : Inst<(outs), (ins !cast<DAGOperand>(width.Class # "OrConstant"):$a, Address:$at),
                        "st" # suffixes # " [$at], $a;"> {
        let mayStore = true;
      }
      foreach type = width.Types in
        def : Pat<(Storing<!if(width.IsByte, truncstorei8, store), space, is_volatile> type:$a, address:$at),
                  (!cast<Instruction>(writes) $a, address:$at)>;
    }
  }
}

foreach space = !instances<Space>() in {
  defm "" : Accesses<space, is_volatile = false>;
  if space.IsShared then defm "" : Accesses<space, is_volatile = true>;
}

// Addresses

def ADDRESS_OF : Inst<(outs Longs:$d), (ins i64imm:$symbol), "mov.b64 $d, $symbol;",
                      [(set i64:$d, tglobaladdr:$symbol)]>;

class ConvertAddress<string stem, SDNode op, Space space>
  : Inst<(outs Longs:$d), (ins Longs:$a), stem # space.Suffix # ".u64 $d, $a;",
         [(set i64:$d, (op i64:$a, (i32 !cast<int>(space.Number))))]>;

foreach space = [Global, Shared, Const, Local] in {
  def CVTA_ # !toupper(!cast<string>(space)) : ConvertAddress<"cvta", to_generic, space>;
  def CVTA_TO_ # !toupper(!cast<string>(space)) : ConvertAddress<"cvta.to", from_generic, space>;
}
def CVTA_PARAM : ConvertAddress<"cvta", to_generic, Param>, Requires<[HasParameterAddresses]>;
def : Legal<[to_generic, from_generic], [i64]>;
