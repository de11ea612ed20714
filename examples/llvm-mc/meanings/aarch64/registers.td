// Registers, and lists of them.

// The low bits of each register's encoding are its field.
def : OperandMeaning<["DecodeSimpleRegisterClass<*", "encodeMatrixIndexGPR32<*", "EncodePNR_p8to15",
                      "DecodeMatrixTile<*", "Decode*Mul*", "printMatrixTile", "printMatrix<0>",
                      "printSVERegOp<>", "DecodePPRorPNRRegisterClass"]>;
foreach n = [2, 4] in def : OperandMeaning<["EncodeRegMul_MinMax<" # n # ",*"]> { let Scale = n; }
def : OperandMeaning<["Encode*StridedRegisterClass", "EncodeZK", "DecodeZK"]> { let IsByPosition = true; }

class Renamed<list<string> hooks, string format> : OperandMeaning<hooks> { let RegisterFormat = format; }

def : Renamed<["printVRegOperand"], "v%u">;
def : Renamed<["printGPR64as32"], "w%u"> { let Names = [NamedValue<"wzr", 31>]; }
def : Renamed<["printGPR64x8"], "x%u">;
def : Renamed<["printPredicateAsCounter<0>"], "pn%u">;

defvar elements = ["b", "h", "s", "d", "q"];
foreach log = 0...4 in {
  defvar e = elements[log];
  defvar width = !shl(8, log);
  def : Written<["printSVERegOp<'" # e # "'>", "printMatrix<" # width # ">"], "${value}." # e>;
  def : Renamed<["printPredicateAsCounter<" # width # ">"], "pn%u." # e>;
  def : Renamed<["printZPRasFPR<" # width # ">"], e # "%u">;
  def : Renamed<["TileVectorOpH" # width], "za%uh." # e>;
  def : Renamed<["TileVectorOpV" # width], "za%uv." # e>;

  // An index that is extended, and then scaled by the size of an element.
  defvar amount = !if(log, " #" # log, "");
  foreach suffix = ["0", "'s'", "'d'"] in {
    defvar register = "${value}" # !if(!eq(suffix, "0"), "", "." # !substr(suffix, 1, 1));
    defvar rest = "," # suffix # ">";
    def : Written<["printRegWithShiftExtend<false," # width # ",'x'" # rest],
                  register # !if(log, ", lsl" # amount, "")>;
    def : Written<["printRegWithShiftExtend<false," # width # ",'w'" # rest], register # ", uxtw" # amount>;
    def : Written<["printRegWithShiftExtend<true," # width # ",'w'" # rest], register # ", sxtw" # amount>;
  }

  foreach lanes = [0, 1, 2, 4, 8, 16] in
    def : Printed<["printTypedVectorList<" # lanes # ",'" # e # "'>"],
                  "print_list(value, \"." # !if(lanes, !cast<string>(lanes), "") # e # "\", out)">;
}
def : Printed<["printTypedVectorList<0, 0>", "printImplicitlyTypedVectorList"], [{ print_list(value, "", out) }]>;

// In the place of the zero register, the base grows by the size of the access.
foreach size = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64] in
  def : OperandMeaning<["printPostIncOperand<" # size # ">"]> { let Names = [NamedValue<"#" # size, 31>]; }

def : Printed<["printGPRSeqPairsClassOperand<*"], [{ print_pair(value, out) }]>;
def : OneOf<["SyspXzrPairOperand"], [NamedValue<"xzr, xzr", 0>]> { let IsNumber = true; }
