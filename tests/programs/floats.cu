// Arithmetic, classes and conversions of floats, and vectors of them.
#include "program.h"
#pragma clang fp contract(off)
typedef float float4 __attribute__((ext_vector_type(4)));
typedef float float3 __attribute__((ext_vector_type(3)));
typedef int int4 __attribute__((ext_vector_type(4)));
typedef u8 byte4 __attribute__((ext_vector_type(4)));
typedef short short2 __attribute__((ext_vector_type(2)));
template <class T> NOINLINE u64 classify(T x) {
  return __builtin_isnan(x) | __builtin_isinf(x) << 1 | __builtin_isfinite(x) << 2 | __builtin_isnormal(x) << 3 |
         __builtin_issubnormal(x) << 4 | __builtin_iszero(x) << 5 | __builtin_isfpclass(x, 0x155) << 6 |
         __builtin_fpclassify(0, 1, 2, 3, 4, x) << 8;
}
NOINLINE float4 scale(float4 v, float3 by, byte4 mask) {
  return __builtin_convertvector(mask, int4) > 128 ? v * by.xyzx : v.wzyx + 1;
}
PROGRAM {
  float a = real(in, 0), b = real(in, 1);
  double c = real(in, 2);
  *out++ = bits(a * b + a / (b * b + 1) - __builtin_sqrtf(__builtin_fabsf(a)));
  *out++ = bits(__builtin_fma(c, c, a) / 3);
  *out++ = bits(__builtin_floorf(a) + __builtin_ceilf(b) + __builtin_roundf(a * b) + __builtin_rintf(b));
  *out++ = bits(__builtin_fminf(a, b) + __builtin_copysignf(2, b) + __builtin_fmaxf(a, 0.5f));
  *out++ = int(a) + u64(c * c) + u8(__builtin_fabsf(a) / 4) + s8(b / 8) + __builtin_lroundf(a) + __builtin_llrint(c);
  *out++ = bits(float(get<u64>(in, 1)) + float(get<s8>(in, 16)) + in[17] + bool(in[18] & 1));
  *out++ = classify(get<float>(in, 5)) | classify(get<double>(in, 3)) << 16 | classify(get<half>(in, 16)) << 32;
  *out++ = classify(a / 0.0f) | classify(a * 1e-42f) << 16 | classify(c * 0) << 32 | u64(!!__builtin_signbit(c)) << 63;
  *out++ = __builtin_bit_cast(u32, half2{half(a), half(b)} * half(0.25));
  float4 v = scale(float4{a, b, 3, float(c)}, float3{b, 2, a}, get<byte4>(in, 10));
  *out++ = bits(v.x + v.y) ^ bits(v[in[44] & 3]) << 32;
  *out++ = __builtin_bit_cast(u32, get<byte4>(in, 12) + get<byte4>(in, 13).wzyx);
  *out++ = __builtin_bit_cast(u32, get<short2>(in, 14) >> 3);
  *out++ = __builtin_reduce_add(get<int4>(in, 4)) + u64(__builtin_reduce_max(get<int4>(in, 5)));
  out++;
  *(float4 *)out = v;
}
