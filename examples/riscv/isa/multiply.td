// M: multiplication and division.

let Predicates = [HasM] in {
  def MUL    : RegReg<"mul",    1, 0b000>;
  def MULH   : RegReg<"mulh",   1, 0b001>;
  def MULHSU : RegReg<"mulhsu", 1, 0b010>;
  def MULHU  : RegReg<"mulhu",  1, 0b011>;
  def DIV    : RegReg<"div",    1, 0b100>;
  def DIVU   : RegReg<"divu",   1, 0b101>;
  def REM    : RegReg<"rem",    1, 0b110>;
  def REMU   : RegReg<"remu",   1, 0b111>;

  def MULW   : RegReg<"mulw",   1, 0b000, OP_32>;
  def DIVW   : RegReg<"divw",   1, 0b100, OP_32>;
  def DIVUW  : RegReg<"divuw",  1, 0b101, OP_32>;
  def REMW   : RegReg<"remw",   1, 0b110, OP_32>;
  def REMUW  : RegReg<"remuw",  1, 0b111, OP_32>;
}
