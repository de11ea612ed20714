// Numbers and strings have an order. Records are only equal or not.
class Side; def Left : Side; def Right : Side;
class Compare<int a, string s, Side side> {
  list<bit> Numbers = [!eq(a, 2), !ne(a, 0b10), !lt(a, 3), !le(a, 1), !gt(a, -1), !ge(a, true)];
  list<bit> Strings = [!eq(s, [{b}]), !ne(s, ""), !lt(s, "ba"), !le(s, "B"), !gt(s, "a"), !ge(s, "c")];
  list<bit> Records = [!eq(side, Left), !ne(side, Right)];
}
def Compared : Compare<2, "b", Left>;
