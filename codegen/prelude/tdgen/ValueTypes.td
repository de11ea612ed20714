// The types of machine values, under the names that LLVM gives them.

#ifndef TDGEN_VALUE_TYPES
#define TDGEN_VALUE_TYPES

class ValueType<int size> {
  // In bits, or 0 where the type does not tell.
  int Size = size;
  bit isInteger = false;
  bit isFP = false;
  bit isVector = false;
  // The lanes of a vector, and their type.
  int nElem = 1;
  ValueType ElementType = ?;
  // Stands for a choice of types, not for one.
  bit isOverloaded = false;
}

let isInteger = true in class VTInt<int size> : ValueType<size>;
let isFP = true in class VTFP<int size> : ValueType<size>;
let isOverloaded = true in class VTAny : ValueType<0>;

class VTVec<int lanes, ValueType lane> : ValueType<!mul(lanes, lane.Size)> {
  let isVector = true;
  let nElem = lanes;
  let ElementType = lane;
  let isInteger = lane.isInteger;
  let isFP = lane.isFP;
}

foreach size = [1, 8, 16, 32, 64, 128] in def i # size : VTInt<size>;
foreach size = [16, 32, 64, 128] in def f # size : VTFP<size>;
def bf16 : VTFP<16>;

foreach lane = [i1, i8, i16, i32, i64, f16, bf16, f32, f64] in
  foreach lanes = [2, 3, 4, 8, 16] in
    def v # lanes # lane : VTVec<lanes, lane>;

// An integer as wide as the target's pointers.
def iPTR : ValueType<0>;

// These hold no data: chains, scheduling ties, the absence of a value, and the like.
foreach name = ["OtherVT", "Glue", "isVoid", "untyped", "token", "MetadataVT"] in
  def name : ValueType<0>;

// Any type at all, and any integer, float, vector or pointer.
foreach kind = ["", "i", "f", "v", "p"] in def kind # Any : VTAny;

#endif
