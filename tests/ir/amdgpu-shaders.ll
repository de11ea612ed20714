; TARGET: -mtriple=amdgcn -mcpu=gfx1200
; TARGET: -mtriple=amdgcn -mcpu=gfx950
; TARGET: -mtriple=amdgcn -mcpu=gfx942
;
; Pixel shaders with scalar results, and small integers that are extended.

define amdgpu_ps i32 @least_of_three_floats(float inreg %a, float inreg %b, float inreg %c) {
  %inner = call float @llvm.minimum.f32(float %a, float %b)
  %outer = call float @llvm.minimum.f32(float %inner, float %c)
  %bits = bitcast float %outer to i32
  %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %bits)
  ret i32 %r
}

define amdgpu_ps i32 @least_of_three_halves(half inreg %a, half inreg %b, half inreg %c) {
  %inner = call half @llvm.minimum.f16(half %a, half %b)
  %outer = call half @llvm.minimum.f16(half %inner, half %c)
  %bits = bitcast half %outer to i16
  %word = zext i16 %bits to i32
  %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %word)
  ret i32 %r
}

define amdgpu_ps <2 x i32> @least_of_three_doubles(double inreg %a, double inreg %b, double inreg %c) {
  %inner = call double @llvm.minimum.f64(double %a, double %b)
  %outer = call double @llvm.minimum.f64(double %inner, double %c)
  %words = bitcast double %outer to <2 x i32>
  %r = call <2 x i32> @llvm.amdgcn.readfirstlane.v2i32(<2 x i32> %words)
  ret <2 x i32> %r
}

define amdgpu_ps <2 x i32> @inner_used_twice(float inreg %a, float inreg %b, float inreg %c) {
  %inner = call float @llvm.minimum.f32(float %a, float %b)
  %outer = call float @llvm.minimum.f32(float %inner, float %c)
  %low = bitcast float %inner to i32
  %high = bitcast float %outer to i32
  %first = insertelement <2 x i32> poison, i32 %low, i32 0
  %both = insertelement <2 x i32> %first, i32 %high, i32 1
  ret <2 x i32> %both
}

define amdgpu_ps float @input_left_out(float %unused, float %a, float inreg %b) {
  %r = call float @llvm.minimum.f32(float %a, float %b)
  ret float %r
}

define amdgpu_ps i64 @first_lane_of_a_long(i64 %a) {
  %r = call i64 @llvm.amdgcn.readfirstlane.i64(i64 %a)
  ret i64 %r
}

define signext i16 @extended_bits(half %a, half %b) {
  %least = call half @llvm.minimum.f16(half %a, half %b)
  %r = bitcast half %least to i16
  ret i16 %r
}

define zeroext i8 @low_byte(i32 %a) {
  %r = trunc i32 %a to i8
  ret i8 %r
}

define signext i8 @already_extended(i8 signext %a) {
  ret i8 %a
}
