// Operators on dags are given what they cannot take.
class Node; def add; def mul;
def A { dag D = !con((add 1), (mul 2)); }
def B { int N = !getdagarg<int>((add 1:$a), "b"); }
def C { Node N = !getdagop<Node>((add)); }
def D { dag D = !dag(add, ?, ?); }
class E<dag d> { int N = !getdagarg<int>(d, add); }
