// A field lacks its semicolon.
def A {
  int X = 1
  int Y = 2;
}
