// One index gives an element. A range, a list of indexes or a trailing comma gives a list.
defvar letters = ["a", "b", "c", "d"];
class Pick<list<string> from, int at, list<int> several> {
  string One = from[at];
  list<string> Single = from[at,];
  list<string> Upward = from[at...3];
  list<string> Downward = from[2-0];
  list<string> Mixed = from[0, several, at];
}
def Picked : Pick<letters, 1, [3, 3]> { defvar rows = [[1, 2], [3]]; int Nested = rows[0][1]; }
