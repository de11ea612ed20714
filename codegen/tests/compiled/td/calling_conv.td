include "tdgen/CallingConv.td"

foreach n = 0...3 in def R # n : Register<"r" # n>;

def CC_Toy : CallingConv<[
  CCIfType<[i8, i16], CCPromoteToType<i32>>,
  CCIfType<[i32], CCAssignToReg<[R0, R1]>>,
  CCAssignToStack<4, 4>
]>;
def CSR_Toy : CalleeSavedRegs<(add R2, R3)>;

// Up to here, this is the example of the manual.

include "padding.td"
foreach n = Padding in {
  def PAD # n : Register<"">;
  def CC_Pad # n : CallingConv<[CCAssignToReg<[!cast<Register>("PAD" # n)]>]>;
  def CSR_Pad # n : CalleeSavedRegs<(add !cast<Register>("PAD" # n))>;
}

def lo : SubRegIndex<32>;
def hi : SubRegIndex<32, 32>;
foreach n = 0...3 in def S # n : Register<"s" # n>;
let SubRegIndices = [lo, hi] in {
  def D0 : Register<"d0"> { let SubRegs = [S0, S1]; }
  def D1 : Register<"d1"> { let SubRegs = [S2, S3]; }
}
def Pairs : RegisterTuples<[lo, hi], [(add R0, R2), (add R1, R3)]>;
def Link : Register<"link"> { let Aliases = [R3]; }
def Singles : RegisterClass<"Toy", [f32], 32, (sequence "S%u", 0, 3)>;

def CC_Float : CallingConv<[
  CCIfType<[f16], CCPromoteToType<f32>>,
  CCIfType<[f32], CCAssignToReg<[S0, S1, S2, S3]>>,
  CCIfType<[f64], CCAssignToReg<[D0, D1]>>,
  CCIfType<[i64], CCAssignToRegTuple<["R0_R1", "R2_R3"]>>,
  CCIfType<[i32], CCAssignToReg<[R0, R3]>>,
  CCIfPtr<CCAssignToReg<[Link]>>,
  CCAssignToStack<0, 0>
]>;

def CC_Shadows : CallingConv<[
  CCIfType<[i32], CCAssignToRegWithShadow<[R0, R1], [S0, S1]>>,
  CCIfType<[f32], CCAssignToRegWithShadow<[S0, S1], [R0, R1]>>,
  CCIfType<[i16], CCAssignToRegAndStack<[R2], 8, 8>>,
  CCIfType<[i64], CCAssignToStackWithShadow<8, 8, [R0, R1]>>
]>;

def CC_Attributes : CallingConv<[
  CCIfByVal<CCPassByVal<8, 4>>,
  CCIfSRet<CCAssignToReg<[R3]>>,
  CCIfPtrAddrSpace<3, CCAssignToReg<[S3]>>,
  CCIfNotVarArg<CCIfInReg<CCAssignToReg<[R2]>>>,
  CCIfCC<"Fast", CCAssignToReg<[S0]>>,
  CCIfVarArg<CCAssignToStack<8, 8>>,
  CCIfType<[i8], CCPromoteToUpperBitsInType<i32>>,
  CCIfType<[f32], CCBitConvertToType<i32>>,
  CCIfType<[i64], CCTruncToType<i32>>,
  CCIfType<[v4i32], CCPassIndirect<i32>>,
  CCDelegateTo<CC_Toy>
]>;

def CC_Narrow : CallingConv<[CCPromoteToType<i32>, CCAssignToReg<[R0]>]>;
def Wide : HwMode<[]>;
def Word : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;
def CC_Words : CallingConv<[
  CCDelegateTo<CC_Narrow>,
  CCIfType<[i16], CCPromoteToType<Word>>,
  CCIfType<[Word], CCAssignToStack<0, 0>>
]>;

def CC_ByHand : CustomCallingConv;
def CC_Hooks : CallingConv<[
  CCIf<"value.position == 0 && !state.is_allocated(Register::Link)", CCAssignToReg<[Link]>>,
  CCIfType<[f64], CCCustom<"InPair">>,
  CCIfType<[i64], CCAssignToStack<8, 8>>,
  CCDelegateTo<CC_ByHand>
]>;

def CSR_Wide : CalleeSavedRegs<(add D1, CSR_Toy, (trunc Singles, 1))> {
  let OtherPreserved = (add Link);
}
def CSR_Pairs : CalleeSavedRegs<(add Pairs)>;
