// An expression that is substituted often has its results recalled. Each loop runs long enough for that,
// and then changes one thing that the result hangs on.

class Size<int bytes> { int Bytes = bytes; }
class Unit;

// The value of a field, and whether it has one.
class Word<bits<2> kind> {
  bits<2> Kind = kind;
  bits<2> Rest;
  bits<4> All = {Kind, Rest};
  int Twice = !add(!mul(Kind, 2), Size<Kind>.Bytes);
}
foreach i = 0...39 in def : Word<1>;
def Other : Word<2>;
def Full : Word<1> { let Rest = 3; }

// Which defs there are so far.
class Probe<string wanted> {
  int Found = !add(!exists<Unit>(wanted), !size(!instances<Unit>(wanted)));
}
foreach i = 0...39 in def : Probe<"Late">;
def Late : Unit;
def AfterLate : Probe<"Late">;

// Which classes a def has, when its class is defined after it.
class Ahead;
def Early : Ahead;
class Asks<Ahead it> {
  Ahead It = it;
  int IsUnit = !add(!isa<Unit>(It), !mul(2, !isa<Size>(It)));
}
foreach i = 0...39 in def : Asks<Early>;
class Ahead : Unit;
def AfterAhead : Asks<Early>;
