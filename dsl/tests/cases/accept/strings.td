// Operators on strings. Positions count bytes.
class Text<string s> {
  string Joined = !strconcat(s, "-", s);
  code StaysCode = !strconcat(s, [{;}]);
  list<string> Parts = [!substr(s, 2), !substr(s, 0, 1), !substr(s, 1, 99)];
  list<int> Found = [!find(s, "a"), !find(s, "a", 2), !find(s, "z"), !size(s), !empty(s)];
  list<string> Changed = [!tolower(s), !toupper(s), !subst("a", "aa", s)];
  list<string> Lists = [!interleave([s, "x"], ", "), !interleave([1, 0b10], s), !interleave([]<int>, s)];
}
def Word : Text<"Banané">;
