// Virtual functions, pointers to functions and members, unions, and variables of templates.
#include "program.h"
struct Shape {
  DEVICE virtual int area() const { return 1; }
  DEVICE virtual void grow(int) {}
};
struct Named {
  char letter = 'n';
  DEVICE virtual char name() { return letter; }
};
struct Square : Named, Shape {
  int side;
  DEVICE Square(int side) : side(side) {}
  DEVICE int area() const override { return side * side; }
  DEVICE void grow(int by) override { side += by; }
  DEVICE int twice() const { return 2 * side; }
};
union Word {
  u32 whole;
  u8 bytes[4];
  half2 halves;
};
struct Counter {
  int &total;
  DEVICE ~Counter() { total++; }
};
template <class T> struct Table { static constexpr T weights[3] = {3, 5, 8}; };
template <int N> DEVICE int *scratch() {
  SHARED int cells[N];
  return cells;
}
DEVICE int negate(int x) { return -x; }
DEVICE int halve(int x) { return x / 2; }
DEVICE int (*steps[])(int) = {negate, halve};
NOINLINE int measure(Shape &shape, int by) {
  shape.grow(by);
  return shape.area();
}
NOINLINE __bf16 narrow(Word word, half scale, bool is_negated) {
  float value = word.bytes[1] * float(scale);
  return __builtin_bit_cast(__bf16, u16(bits(is_negated ? -value : value) >> 16));
}
PROGRAM {
  Shape plain;
  Square square(in[0]);
  *out++ = measure(in[1] & 1 ? plain : square, in[2]) + square.name();
  int (Square::*method)() const = in[3] & 1 ? &Square::twice : &Square::area;
  *out++ = (square.*method)() + steps[in[4] & 1](in[5]);
  int total = 0;
  for (int i = 0; i < in[6] % 8; i++) {
    Counter counter{total};
    if (in[i] & 1) continue;
    scratch<8>()[i] = Table<short>::weights[in[i] % 3];
    total += scratch<8>()[i];
  }
  *out++ = total;
  Word word = {get<u32>(in, 2)};
  word.bytes[in[12] & 3] ^= 0x55;
  *out++ = word.whole + __builtin_bit_cast(u16, narrow(word, 0.5, in[13] & 1));
}
