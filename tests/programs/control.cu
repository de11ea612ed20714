// Loops, switches, recursion, and values that trade places.
#include "program.h"
NOINLINE u32 gcd(u32 a, u32 b) {
  while (b) {
    u32 rest = a % b;
    a = b, b = rest;
  }
  return a;
}
NOINLINE int is_odd(int n);
NOINLINE int is_even(int n) { return n == 0 ? 1 : 2 * is_odd(n - 1) % 7; }
NOINLINE int is_odd(int n) { return n == 0 ? 5 : 3 + is_even(n - 1); }
static NOINLINE int days(int month) {
  switch (month) {
    case 1: return 28;
    case 3: case 5: case 8: case 10: return 30;
    case 0: case 2: case 4: case 6: case 7: case 9: case 11: return 31;
    default: __builtin_unreachable();
  }
}
NOINLINE bool is_space(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r' || c == 0; }
template <class F> DEVICE u64 fold(const u8 *in, int count, F step) {
  u64 state = 1;
  for (int i = 0; i < count; i++) state = step(state, in[i]);
  return state;
}
PROGRAM {
  *out++ = gcd(in[0] * 12, in[1] * 18) + 4096 * is_even(in[2] % 9) + 65536 * days(in[3] % 12);
  int x = in[4], y = in[5], z = in[6], spaces = 0;
  for (int i = in[7] % 7; i > 0; i--) {
    int old = x;
    x = y, y = z, z = old;
  }
  *out++ = x | y << 8 | z << 16;
  *out++ = fold(in, 64, [&](u64 state, u8 code) -> u64 {
    spaces += is_space(code % 40);
    switch (code % 8) {
      case 0: state *= 3;
      case 1: return state + code;
      case 4: return state ^ state >> 7;
      case 6: if (code > 128) break; return ~state;
    }
    return state << 1 | 1;
  });
  u8 sorted[16];
  for (int i = 0; i < 16; i++) {
    int j = i;
    for (; j > 0 && sorted[j - 1] > in[i]; j--) sorted[j] = sorted[j - 1];
    sorted[j] = in[i];
  }
  __builtin_memcpy(out, sorted, 16);
  __builtin_assume(spaces >= 0);
  if (__builtin_expect(spaces > 64, 0)) __builtin_trap();
  for (int i = 0; i < 16; i++)
    for (int j = 0; j < i; j++)
      if (in[i] % 32 == in[j] % 32) {
        out[2] = i * 16 + j;
        goto found;
      }
found:
  out[3] = spaces;
}
