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
class Ahead : Unit { int AtOnce = Asks<Early>.IsUnit; }
def AfterAhead : Asks<Early>;

// Likewise, when a class is used as a value among its own parents.
class Kept<int n> { int N = n; }
class Growing : Ahead, Kept<Asks<Growing<>>.IsUnit>, Size<1>;
def AfterGrowing : Asks<Growing<>>;

// The fields of a def that is not finished yet.
class Shown<Unit it> {
  Unit It = it;
  int Length = !size(!repr(It));
}
foreach i = 0...39 in def : Shown<Late>;
def Half : Unit {
  Unit Me = !cast<Unit>("Half");
  int Meanwhile = Shown<Me>.Length;
  int One = 1;
  int Two = !add(One, 1);
}
def AfterHalf : Shown<Half>;

// Template arguments, in an expression that also makes records.
class Sum<int n> { int Total = !add(Size<!and(n, 1)>.Bytes, !mul(n, 2)); }
foreach i = 0...39 in def : Kept<Sum<i>.Total>;
