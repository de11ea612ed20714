// A: atomic accesses. Each comes in two widths and four orderings, from AMOADD_W to AMOADD_D_AQRL.

multiclass Orderings<string mnemonic, bits<5> funct5, bits<3> width, dag inputs, string operands> {
  foreach ordering = 0...3 in {
    defvar suffix = ["", ".rl", ".aq", ".aqrl"];
    defvar aq_rl = !cast<bits<2>>(ordering);
    def NAME # !toupper(!subst(".", "_", suffix[ordering]))
        : Op<(outs GPR:$rd), inputs, mnemonic # suffix[ordering], operands>,
          RType<{ funct5, aq_rl{1...0} }, width, AMO>, Requires<[HasA]>;
  }
}

multiclass Atomic<string stem, bits<5> funct5, dag inputs = (ins GPR:$rs1, GPR:$rs2),
                  string operands = "$rd, $rs2, (${rs1})"> {
  defm _W : Orderings<stem # ".w", funct5, 0b010, inputs, operands>;
  defm _D : Orderings<stem # ".d", funct5, 0b011, inputs, operands>;
}

let rs2 = 0 in
defm LR      : Atomic<"lr",      0b00010, (ins GPR:$rs1), "$rd, (${rs1})">;
defm SC      : Atomic<"sc",      0b00011>;
defm AMOSWAP : Atomic<"amoswap", 0b00001>;
defm AMOADD  : Atomic<"amoadd",  0b00000>;
defm AMOXOR  : Atomic<"amoxor",  0b00100>;
defm AMOAND  : Atomic<"amoand",  0b01100>;
defm AMOOR   : Atomic<"amoor",   0b01000>;
defm AMOMIN  : Atomic<"amomin",  0b10000>;
defm AMOMAX  : Atomic<"amomax",  0b10100>;
defm AMOMINU : Atomic<"amominu", 0b11000>;
defm AMOMAXU : Atomic<"amomaxu", 0b11100>;
