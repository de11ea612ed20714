// Variables go by name alone, so a loop's takes the place of a field that a class has used.
class Pair {
  int n = 1;
  int Next = !add(n, 1);
  list<int> Shifted = !foreach(step, [10, 20], !add(step, n));
}
foreach n = [5] in def Captured # n : Pair;
foreach m = [5] in def Plain # m : Pair;
