// !if and !cond, whose type is the one that their arms share.
class Shape; class Round : Shape; class Flat : Shape;
def Ball : Round; def Sheet : Flat;
class Choose<int n> {
  Shape Kind = !if(n, Ball, Sheet);
  int Guarded = !if(n, !div(6, n), ?);
  string Size = !cond(!lt(n, 1) : "none", !lt(n, 5) : "few", true : "many",);
  list<int> Items = !if(!gt(n, 2), [n], []);
  int IsSet = !initialized(Guarded);
}
def Zero : Choose<0> { let IsSet = !initialized(?); }
def Three : Choose<3>;
