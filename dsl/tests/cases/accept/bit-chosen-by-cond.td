// Once substituted into, a !cond or !foldl that is one of several bits is spelt with a bit index.
class Flags<list<bit> history> {
  bit On;
  bits<2> Pair = { !cond(On : On, true : On), !foldl(On, history, last, next, next) };
}
class Heir<list<bit> history> : Flags<history>;
class Undecided { bits<2> Pair = { !cond({?} : !eq(1, 1), true : ?), 0 }; }
def Left { field bits<2> Pair = { !cond({?} : !eq(1, 1), true : ?), 0 }; }
