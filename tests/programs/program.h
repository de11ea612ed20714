// Each program is a kernel for one thread, which reads 256 bytes of `in` and fills some of `out`.
#include "../kernels/kernel.h"
#define CONSTANT __attribute__((constant))
#define NOINLINE DEVICE __attribute__((noinline))
#define PROGRAM KERNEL void program(const u8 *__restrict__ in, u64 *__restrict__ out)
typedef signed char s8;
typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned u32;
typedef unsigned long long u64;
typedef long long s64;

template <class T> DEVICE T get(const u8 *in, int index) { return ((const T *)in)[index]; }
// A float that is neither huge nor a NaN.
DEVICE inline float real(const u8 *in, int index) { return get<short>(in, index) / 64.0f; }
DEVICE inline u64 bits(float value) { return __builtin_bit_cast(u32, value); }
DEVICE inline u64 bits(double value) { return __builtin_bit_cast(u64, value); }
