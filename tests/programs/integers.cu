// Arithmetic on each width, and the idioms that clang turns into intrinsics.
#include "program.h"
template <class S, class U> NOINLINE u64 *arithmetic(S a, S b, u64 *out) {
  constexpr int width = 8 * sizeof(S);
  U x = a, y = b, count = y % width, result;
  S divisor = b == 0 || b == -1 ? 3 : b, narrow;
  *out++ = S(x + y) ^ U(x - y) ^ S(u64(x) * y);
  *out++ = S(a / divisor) + u64(S(a % divisor));
  *out++ = U(x / U(divisor)) + u64(U(x % U(divisor)));
  *out++ = U(x / 7) + u64(S(a / 8));
  *out++ = U(x << count) + u64(U(x >> count)) + S(a >> count);
  *out++ = U(x << count | x >> (-count & (width - 1)));
  *out++ = U(x >> 3 | y << (width - 3));
  *out++ = (a < b ? a : b) + u64(x > y ? x : y);
  *out++ = a < 0 ? U(-x) : x;
  *out++ = x > y ? U(x - y) : 0;
  *out++ = U(x + y) < x ? U(-1) : U(x + y);
  *out++ = (a > b) - (a < b) + 4 * ((x > y) - (x < y));
  *out++ = __builtin_popcountg(x) + 256 * __builtin_clzg(x, width) + 65536 * __builtin_ctzg(y, width);
  *out++ = __builtin_add_overflow(x, y, &result) + 2 * __builtin_add_overflow(a, b, &narrow) + 4 * u64(result);
  *out++ = __builtin_sub_overflow(x, y, &result) + 2 * __builtin_sub_overflow(a, b, &narrow) + 4 * u64(narrow);
  *out++ = __builtin_mul_overflow(x, y, &result) + 2 * __builtin_mul_overflow(a, b, &narrow) + 4 * u64(result);
  *out++ = __builtin_elementwise_add_sat(a, b) + 3 * u64(__builtin_elementwise_sub_sat(a, b));
  *out++ = U(__builtin_elementwise_bitreverse(x));
  return out;
}
// Sums with a closed form, which clang computes in integers of odd widths.
NOINLINE u64 sums(u32 n, u64 m) {
  u32 triangle = 0, pyramid = 0;
  u64 wide = 0;
  for (u32 i = 0; i < n; i++) triangle += i, pyramid += i * i;
  for (u64 i = 0; i < m; i++) wide += i;
  return triangle + 3 * u64(pyramid) + 7 * wide;
}
NOINLINE u64 high_half(u64 a, u64 b) { return (unsigned __int128)a * b >> 64; }
struct Fields { u32 low : 3; int middle : 13; u32 high : 7; u64 far : 33; };
struct __attribute__((packed)) Tight { u32 a : 5, b : 19; };
PROGRAM {
  out = arithmetic<s8, u8>(in[0], in[1], out);
  out = arithmetic<short, u16>(get<short>(in, 1), get<short>(in, 2), out);
  out = arithmetic<int, u32>(get<int>(in, 2), get<int>(in, 3), out);
  out = arithmetic<s64, u64>(get<s64>(in, 2), get<s64>(in, 3), out);
  *out++ = __builtin_bswap16(get<u16>(in, 20)) + u64(__builtin_bswap32(get<u32>(in, 11)));
  *out++ = __builtin_bswap64(get<u64>(in, 6));
  *out++ = sums(in[60], in[61]);
  *out++ = high_half(get<u64>(in, 8), get<u64>(in, 9));
  Fields fields = get<Fields>(in, 10);
  fields.middle -= fields.low;
  *out++ = fields.middle + fields.high + fields.far;
  Tight tight = get<Tight>(in, 31);
  tight.b += tight.a;
  *(Tight *)out++ = tight;
}
