// Operators on lists.
class Lists<list<int> l, int n> {
  list<int> Ends = [!head(l), !size(l), !empty(l)];
  list<int> Tail = !tail(l);
  list<int> Joined = !listconcat(l, [n], l);
  list<int> Without = !listremove(l, [n, 9]);
  list<list<int>> Splat = !listsplat(l, n);
  list<int> Flat = !listflatten([l, []<int>, [n]]);
  list<int> AlreadyFlat = !listflatten(l);
  list<list<int>> Ranges = [!range(n), !range(l), !range(1, n), !range(7, n, -2), !range(n, 0)];
}
def Made : Lists<[1, 2, 3], 2>;
