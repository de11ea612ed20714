// Each of these is computed too early in the reference, which gives [1, 2], "axa", ? and 0.
def op;
class Animal; class Cat : Animal; def Tom : Cat;
class Late<int n, string old, string new, string text, Animal pet, list<Animal> pets> {
  list<int> Removed = !listremove([1, 2], [n]);
  string Replaced = !subst(old, new, text);
  Cat Argument = !getdagarg<Cat>((op pet), 0);
  int AreCats = !isa<list<Cat>>(pets);
}
def X : Late<2, "x", "y", "axa", Tom, [Tom]>;
