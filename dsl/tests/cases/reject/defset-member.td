// A def inside a defset is of another class.
class Reg;
defset list<Reg> All = { def Stray; }
