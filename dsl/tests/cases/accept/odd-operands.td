// Odd uses that are legal: one name for both variables of !foldl, and !instances of no class.
def Odd { int Last = !foldl(0, [5, 7], n, n, !add(n, 1)); list<int> None = !instances<int>(); }
