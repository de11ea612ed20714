// A def may name itself, directly or through a cast.
def set;
class Member; class Group<dag members> { dag Members = members; Group Self = !cast<Group>(NAME); }
def Loop : Member, Group<(set Loop)>;
multiclass Twins { def _a : Member; def _b { Member Twin = !cast<Member>(NAME # "_a"); } }
defm T : Twins;
class Asks { int IsFound = !exists<Asks>(NAME); }
def [{Coded}] : Asks;
