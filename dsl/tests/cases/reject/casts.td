// A cast names no def, or one of another class.
class Reg; def R0 : Reg; def Other;
def A { Reg R = !cast<Reg>("RO"); }
def B { Reg R = !cast<Reg>("Other"); }
