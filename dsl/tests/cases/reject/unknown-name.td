// A value names nothing, or names a class.
class Reg<int width> { int Width = widht; }
class Unit;
def A { Unit U = Unit; }
