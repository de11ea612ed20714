// Building dags and taking them apart.
class Node; def add : Node; def mul : Node;
class Edit<dag d> {
  dag Joined = !con(d, (add 3), (? $z));
  dag Built = !dag(mul, [1, 2], ["x", ?]);
  dag OnlyNames = !dag(mul, ?, ["x"]);
  Node Operator = !getdagop<Node>(d);
  dag SameOperator = (!getdagop(d) 0);
  list<string> Names = [!getdagopname(d), !getdagname(d, 0), !getdagname(d, 1)];
  list<int> Arguments = [!getdagarg<int>(d, "a"), !getdagarg<int>(d, 1), !size(d), !empty(d)];
  list<dag> Changed = [!setdagop(d, mul), !setdagopname(d, "r"), !setdagarg(d, "a", [9]), !setdagname(d, 1, "b")];
}
def Edited : Edit<(add:$sum 1:$a, "two")>;
