// The names in LLVM's tables of system registers, barriers, hints and cache operations.

class Needing<string name, int value, string features>
  : NamedValue<name, value>, NeedsFeaturesIn<features, [FeatureAll]>;

class Named<list<string> hooks, list<NamedValue> names> : OperandMeaning<hooks> { let Names = names; }

// One without a name is written by its five numbers.
let PrintCode = [{ print_system_register(value, out) }] in {
  def : Named<["mrs_sysreg_op"], !foreach(it, !filter(r, !instances<SysReg>(), r.Readable),
                                          Needing<it.Name, it.Encoding, it.Requires>)>;
  def : Named<["msr_sysreg_op"], !foreach(it, !filter(r, !instances<SysReg>(), r.Writeable),
                                          Needing<it.Name, it.Encoding, it.Requires>)>;
}

def : OneOf<["pstatefield4_op"], !foreach(it, !instances<PStateImm0_15>(), Needing<it.Name, it.Encoding, it.Requires>)>;
def : OneOf<["pstatefield1_op"], !foreach(it, !instances<PStateImm0_1>(), Needing<it.Name, it.Encoding, it.Requires>)>;
def : OneOf<["svcr_op"], !foreach(it, !instances<SVCR>(), NamedValue<it.Name, it.Encoding>)>;

def : Named<["prfop"], !foreach(it, !instances<PRFM>(), Needing<it.Name, it.Encoding, it.Requires>)>;
def : Named<["sve_prfop"], !foreach(it, !instances<SVEPRFM>(), NamedValue<it.Name, it.Encoding>)>;
def : Named<["rprfop"], !foreach(it, !instances<RPRFM>(), NamedValue<it.Name, it.Encoding>)>;
def : Named<["phint_op"], !foreach(it, !instances<PHint>(), NamedValue<it.Name, it.Encoding>)>;
def : Named<["sve_pred_enum"], !foreach(it, !instances<SVEPREDPAT>(), NamedValue<it.Name, it.Encoding>)>;
def : Named<["sve_vec_len_specifier_enum"],
            !foreach(it, !instances<SVEVECLENSPECIFIER>(), NamedValue<it.Name, it.Encoding>)>;
def : OneOf<["btihint_op"], !foreach(it, !instances<BTI>(), NamedValue<it.Name, !or(32, it.Encoding)>)>;
def : OneOf<["psbhint_op"], !foreach(it, !instances<PSB>(), NamedValue<it.Name, it.Encoding>)>;

// Three instructions share one operand, and each has names of its own.
def : Printed<["barrier_op"], [{ print_barrier(value, instruction, out) }]>;
def : Named<["barrier_nxs_op"],
            !foreach(it, !instances<DBnXS>(), NamedValue<it.Name, it.Encoding>)>;

// Operations on caches and translations are aliases of `sys` and `sysp`.

class SystemAlias<string text, bits<14> encoding, dag register, string features, Instruction base = SYSxt>
  : InstAlias<text, !con((base encoding{13...11}, encoding{10...7}, encoding{6...3}, encoding{2...0}),
                         !setdagop(register, base)), 2>,
    NeedsFeaturesIn<features, [FeatureAll]>, AlwaysPrinted;

// One that takes no register has the zero register.
multiclass Operation<string mnemonic, string name, bits<14> encoding, string features, bit has_register = true> {
  def : SystemAlias<mnemonic # " " # !tolower(name) # !if(has_register, ", $Rt", ""), encoding,
                    !if(has_register, (ins GPR64:$Rt), (ins XZR)), features>;
}

foreach it = !instances<AT>() in defm : Operation<"at", it.Name, it.Encoding, it.Requires>;
foreach it = !instances<DC>() in defm : Operation<"dc", it.Name, it.Encoding, it.Requires>;
foreach it = !instances<IC>() in defm : Operation<"ic", it.Name, it.Encoding, "", it.NeedsReg>;
foreach it = !instances<TLBIEntry>() in {
  defm : Operation<"tlbi", it.Name, it.Encoding, it.RequiresStr, it.NeedsReg>;
  defvar text = "tlbip " # !tolower(it.Name);
  def : SystemAlias<text # ", $Rt", it.Encoding, (ins XSeqPairClassOperand:$Rt), it.RequiresStr, SYSPxt>;
  def : SystemAlias<text # ", xzr, xzr", it.Encoding, (ins 0), it.RequiresStr, SYSPxt_XZR>;
}
def : InstAlias<"sysp $op1, $Cn, $Cm, $op2", (SYSPxt_XZR $op1, $Cn, $Cm, $op2, 0)>;

defm : Operation<"cfp", "rctx", 0b01101110011100, "FeaturePredRes">;
defm : Operation<"dvp", "rctx", 0b01101110011101, "FeaturePredRes">;
defm : Operation<"cosp", "rctx", 0b01101110011110, "FeatureSPECRES2">;
defm : Operation<"cpp", "rctx", 0b01101110011111, "FeaturePredRes">;
