// The names of the control and status registers. One without a name is written as its number.

// Registers that follow one another from `first` on. An empty name is a gap.
class Run<int first, list<string> names> {
  list<NamedValue> Values = !foreach(index, !filter(at, !range(names), !not(!empty(names[at]))),
                                     NamedValue<names[index], !add(first, index)>);
}

// `stem` with each number from `low` to `high`. The one with 0 is, or would be, at `base`.
class Numbered<int base, string stem, int low, int high, int step = 1> {
  list<NamedValue> Values = !foreach(n, !range(low, !add(high, 1), step),
                                     NamedValue<stem # n, !add(base, n)>);
}

// What each privilege mode has for traps and for indirect access, with its letters in front.
class Mode<int base, string mode> {
  list<NamedValue> Values = !listconcat(
    Run<base, [mode # "status", "", "", "", mode # "ie", mode # "tvec"]>.Values,
    Run<!add(base, 0x40), !foreach(name, ["scratch", "epc", "cause", "tval", "ip"], mode # name)>.Values,
    Run<!add(base, 0x4E), [mode # "ctrctl"]>.Values,
    Run<!add(base, 0x50), [mode # "iselect", mode # "ireg"]>.Values,
    Numbered<!add(base, 0x50), mode # "ireg", 2, 3>.Values,
    Numbered<!add(base, 0x51), mode # "ireg", 4, 6>.Values,
    Run<!add(base, 0x5C), [mode # "topei"]>.Values);
}

defvar unprivileged = !listconcat(
  Run<0x001, ["fflags", "frm", "fcsr"]>.Values,
  Run<0x008, ["vstart", "vxsat", "vxrm", "", "", "", "", "vcsr"]>.Values,
  Run<0x011, ["ssp", "", "", "", "seed", "", "jvt"]>.Values,
  Run<0xC00, ["cycle", "time", "instret"]>.Values,
  Numbered<0xC00, "hpmcounter", 3, 31>.Values,
  Run<0xC20, ["vl", "vtype", "vlenb"]>.Values);

defvar supervisor = !listconcat(
  Mode<0x100, "s">.Values,
  Run<0x106, ["scounteren", "", "", "", "senvcfg"]>.Values,
  Numbered<0x10C, "sstateen", 0, 3>.Values,
  Run<0x14D, ["stimecmp", "", "sctrstatus"]>.Values,
  Run<0x180, ["satp", "srmcfg"]>.Values,
  [NamedValue<"scountinhibit", 0x120>, NamedValue<"sctrdepth", 0x15F>,
   NamedValue<"scontext", 0x5A8>, NamedValue<"scountovf", 0xDA0>, NamedValue<"stopi", 0xDB0>]);

defvar hypervisor = !listconcat(
  Mode<0x200, "vs">.Values,
  Run<0x600, ["hstatus", "", "hedeleg", "hideleg", "hie", "htimedelta", "hcounteren", "hgeie",
              "hvien", "hvictl", "henvcfg"]>.Values,
  Numbered<0x60C, "hstateen", 0, 3>.Values,
  Run<0x643, ["htval", "hip", "hvip", "hviprio1", "hviprio2", "", "", "htinst"]>.Values,
  [NamedValue<"vstimecmp", 0x24D>, NamedValue<"vsatp", 0x280>, NamedValue<"hgatp", 0x680>,
   NamedValue<"hcontext", 0x6A8>, NamedValue<"hgeip", 0xE12>, NamedValue<"vstopi", 0xEB0>]);

defvar machine = !listconcat(
  Mode<0x300, "m">.Values,
  Run<0x301, ["misa", "medeleg", "mideleg", "", "", "mcounteren", "", "mvien", "mvip",
              "menvcfg"]>.Values,
  Numbered<0x30C, "mstateen", 0, 3>.Values,
  Run<0x320, ["mcountinhibit", "mcyclecfg", "minstretcfg"]>.Values,
  Numbered<0x320, "mhpmevent", 3, 31>.Values,
  Run<0x34A, ["mtinst", "mtval2"]>.Values,
  Numbered<0x3A0, "pmpcfg", 0, 14, 2>.Values,
  Numbered<0x3B0, "pmpaddr", 0, 63>.Values,
  Run<0x740, ["mnscratch", "mnepc", "mncause", "", "mnstatus", "", "", "mseccfg"]>.Values,
  Run<0xB00, ["mcycle", "", "minstret"]>.Values,
  Numbered<0xB00, "mhpmcounter", 3, 31>.Values,
  Run<0xF11, ["mvendorid", "marchid", "mimpid", "mhartid", "mconfigptr"]>.Values,
  [NamedValue<"mtopi", 0xFB0>]);

defvar debug = !listconcat(
  Run<0x7A0, ["tselect", "tdata1", "tdata2", "tdata3", "tinfo", "tcontrol", "", "", "mcontext", "",
              "mscontext"]>.Values,
  Run<0x7B0, ["dcsr", "dpc", "dscratch0", "dscratch1"]>.Values);

def csr : UImm<12, i64> {
  let Names = !listconcat(unprivileged, supervisor, hypervisor, machine, debug);
}
