// Flags: --gen-records --class Op 
class Op { Op Inverse; }
def JZ : Op { let Inverse = JNZ; }
def JNZ : Op { let Inverse = JZ; }
def JA : Op { let Inverse = !cast<Op>("JB"); }
def JB : Op;
