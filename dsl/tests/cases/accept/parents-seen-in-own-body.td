// `Early` is a `Unit` from the moment that its class gains that parent.
class Unit;
class Ahead;
def Early : Ahead;
class Asks<list<Ahead> defs, int turn> {
  int Turn = turn;
  list<int> AreUnits = !foreach(it, defs, !isa<Unit>(it));
}
def Before : Asks<[Early], 0>;
class Ahead : Unit { list<int> AreUnits = Asks<[Early], 1>.AreUnits; }
