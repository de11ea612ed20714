// Equal uses share a record, and records are numbered in the order of evaluation.
class Double<int n> { int Value = !mul(n, 2); }
class Factorial<int n> { int Value = !if(!le(n, 1), 1, !mul(n, Factorial<!sub(n, 1)>.Value)); }
class Later<int n> { int Value = Double<!add(n, 30)>.Value; }
def : Double<Double<1>.Value>;
def Uses : Later<1> {
  list<Double> Shared = [Double<1>, Double<n = 1>, Double<31>];
  int Six = Factorial<3>.Value;
}
