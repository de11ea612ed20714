// Where the hardware does not wait for a result by itself.

def S_NOP : Inst<(outs), (ins i32imm:$more), "s_nop $more"> { let hasSideEffects = true; }

// An instruction with the trait `reader` reads a register that one with the trait `writer` wrote.
class Hazard<Trait writer, Trait reader, bit scalar_register, list<Predicate> predicates> {
  Trait Writer = writer;
  Trait Reader = reader;
  bit IsScalarRegister = scalar_register;
  list<Predicate> Predicates = predicates;
  // What has to come between them: so many other instructions, or this one.
  int Distance = 0;
  Instruction Wait = ?;
}

let Distance = 4 in def FlagForDivision : Hazard<OnVectorUnit, ReadsVcc, true, [HasOneCounter]>;
let Distance = 2 in def MaskForwarding : Hazard<OnVectorUnit, OnVectorUnit, true, [HasForwarding]>;
let Distance = 1 in {
  def EstimateForwarding : Hazard<Transcendental, OnVectorUnit, false, [HasForwarding]>;
  def LaneForwarding : Hazard<OnVectorUnit, ReadsOneLane, false, [HasForwarding]>;
  def PairForwarding : Hazard<OnBothHalves, OnVectorUnit, false, [HasForwarding]>;
}

def S_WAIT_SCALAR_WRITE : Fixed<"s_wait_alu depctr_sa_sdst(0)">;
def S_WAIT_VECTOR_WRITE : Fixed<"s_wait_alu depctr_va_sdst(0) depctr_va_vcc(0)">;

foreach reader = [OnScalarUnit, OnVectorUnit] in let Wait = S_WAIT_SCALAR_WRITE in
def ScalarWriteThen # reader : Hazard<OnScalarUnit, reader, true, [HasScalarWaits]>;
let Wait = S_WAIT_VECTOR_WRITE in
def VectorWrite : Hazard<OnVectorUnit, OnVectorUnit, true, [HasScalarWaits]>;
