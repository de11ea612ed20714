// Each operand says what it is, and the encoder, the decoder, the printer and the parser follow.

def simm12 : SImm<12, i64>;
def uimm5  : UImm<5, i64>;
def uimm6  : UImm<6, i64>;
def uimm20 : UImm<20, i64>;

// Instructions lie at even addresses, so bit 0 of a distance is not stored.
let Alignment = 2 in {
  def branch_target : PCRelative<13>;
  def jump_target   : PCRelative<21>;
}

def RNE : NamedValue<"rne", 0b000>;
def RTZ : NamedValue<"rtz", 0b001>;
def RDN : NamedValue<"rdn", 0b010>;
def RUP : NamedValue<"rup", 0b011>;
def RMM : NamedValue<"rmm", 0b100>;
def DYN : NamedValue<"dyn", 0b111>;
def RoundingMode : NamedImm<3, [RNE, RTZ, RDN, RUP, RMM, DYN]>;

// What a fence orders: a bit each for input, output, reads and writes.
defvar access_sets = ["0", "w", "r", "rw", "o", "ow", "or", "orw",
                      "i", "iw", "ir", "irw", "io", "iow", "ior", "iorw"];
def Accesses : NamedImm<4, !foreach(set, !range(16), NamedValue<access_sets[set], set>)>;
