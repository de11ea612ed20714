// !repr spells a value, or a whole def, as a dump does.
class Point<int x> { int X = x; }
def Origin : Point<0>;
class Show<Point p> { string Whole = !repr(p); string Listed = !repr([p]); }
def Shown : Show<Origin> { list<string> Others = [!repr(0b10), !repr("s"), !repr((Origin 1:$a)), !repr(?)]; }
