// Names grow from NAME, multiclasses inherit and nest, and a defm may add classes.
class Inst<string asm> { string Asm = asm; string Own = NAME; }
class Costly { int Cost = 5; }
multiclass Forms<string asm> {
  def rr : Inst<asm>;
  def V # NAME : Inst<"v" # asm> { string Outer = NAME; }
}
multiclass Sizes<string asm> : Forms<asm> { defm _w : Forms<asm # ".w">, Costly; }
multiclass Alias : Forms<"alias">;
defm ADD : Sizes<"add">;
defm A : Alias;
defm "" : Forms<"bare">;
