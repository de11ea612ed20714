// !isa, !exists and !instances.
class Part; class Gear : Part;
def Gear10 : Gear; def Gear2 : Gear; def Axle : Part;
class Ask<Part p, string name> {
  list<int> Kinds = [!isa<Gear>(p), !isa<Part>(p), !isa<int>(name), !isa<string>(name)];
  list<int> Found = [!exists<Part>(name), !exists<Gear>(name), !exists<Ask>(NAME)];
}
def AboutGear : Ask<Gear2, "Axle">;
def AboutLater : Ask<Axle, "Later">;
def Later : Part { list<Part> All = !instances<Part>(); list<Gear> Some = !instances<Gear>("0$"); }
if !exists<Part>("Missing") then def Wrong; else def Right;
