// A type written after a list becomes the list's own, though the elements stay as they are.
class Animal; class Cat : Animal; def Tom : Cat;
def Typed {
  list<int> Kept = [0b11]<int>;
  list<int> Converted = [0b11];
  list<Animal> Widened = [Tom]<Animal>;
  int IsCats = !isa<list<Cat>>([Tom]<Animal>);
  list<string> Empty = []<string>;
}
