// Variables in each space, structs that are copied and passed, and pointers that are computed.
#include "program.h"
struct Point { float x; short tag; double weight; u8 name[5]; };
struct Large { int cells[70]; };
struct __attribute__((packed)) Packed { u8 kind; u32 value; u64 wide; float real; };
struct Empty {};
struct Pair { int key; bool is_set; };
struct Node { const Node *next; int value; };
CONSTANT short primes[] = {2, 3, 5, 7, 11, 13, -17, 19};
CONSTANT Point origin = {1.5f, -2, 0.25, "abcd"};
DEVICE int counter = 40, zeros[100], grid[3][4] = {{1, 2}, {3, 4, 5}};
DEVICE int *cursor = &grid[1][1];
DEVICE const char *words[] = {"one", "three"};
DEVICE const Node last = {nullptr, 7}, first = {&last, 9};
DEVICE bool is_ready = true;
DEVICE half2 gain = {2, 3};

NOINLINE Point moved(Point point, Empty, float by) {
  point.x += by;
  point.name[point.tag & 3]++;
  return point;
}
NOINLINE int cell(Large large, int index) { return large.cells[index]++ + large.cells[69]; }
NOINLINE Large filled(int value) {
  Large large = {};
  large.cells[value & 63] = value;
  return large;
}
NOINLINE Pair find(int key) { return {key * 3, key > 100}; }
NOINLINE void add_to(volatile int *place, int &amount) { *place += amount++; }
NOINLINE int next_ticket() {
  static int ticket = 5;
  return ticket++;
}
PROGRAM {
  SHARED int tile[4][8];
  int local[9] = {1, 2, 3, 4, 5, 6, 7, 8, 9}, amount = in[0];
  for (int i = 0; i < 32; i++) tile[i / 8][i % 8] = in[i] * primes[in[i] & 7];
  int *places[] = {&tile[in[1] & 3][2], &local[in[2] % 9], &counter, cursor, zeros + in[3] % 100};
  for (int *place : places) add_to(place, amount), *out++ = *place;
  *out++ = places[1] - local + (places[in[4] % 5] == &counter) + next_ticket() * next_ticket();
  Point point = moved(origin, {}, real(in, 3));
  *out++ = bits(point.x + point.weight) + point.name[2] + origin.name[2];
  Large large = filled(in[8]);
  *out++ = cell(large, in[8] & 63) + cell(large, in[8] & 63);
  Pair pair = find(in[9]);
  *out++ = pair.is_set && is_ready ? pair.key : words[in[10] & 1][2];
  for (const Node *node = &first; node; node = node->next) *out++ = node->value;
  Packed *packed = (Packed *)((u8 *)out + 2);
  *packed = *(const Packed *)(in + 17);
  packed->value += packed->wide >> 20;
  packed->real = gain.y;
  out += 3;
  __builtin_memset(out, in[11], in[12] % 40);
  __builtin_memcpy(out + 5, in + 3, in[13] % 40);
  __builtin_memcpy(out + 10, in, 200);
  __builtin_memmove((u8 *)(out + 10) + in[14] % 16, out + 11, in[15] % 100);
  __builtin_memmove(out + 31, out + 30, 24);
  __builtin_memset(out + 36, 0xA5, 300);
}
