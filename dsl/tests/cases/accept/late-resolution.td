// Fields see one another's final values. A `field` may stay unresolved, and prints first.
class Sized { int Bytes = 1; int Bits = !mul(Bytes, 8); int Unknown; field int Waiting = !add(Unknown, 1); }
def Word : Sized { let Bytes = 4; }
def Known : Sized { let Unknown = Bits; }
class Copy<Sized from> { int Bits = from.Bits; }
def Copied : Copy<Word>;
