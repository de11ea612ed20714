//! AMDGPU's pixel shaders, and its small integers. The registers are those that `llc-22` gives.

use expect_test::expect;

use crate::assembly::instructions;

#[test]
fn a_scalar_result_is_read_from_the_first_lane_unless_it_is_uniform() {
    let text = "define amdgpu_ps i32 @f(half inreg %a, half inreg %b) {
      %least = call half @llvm.minimum.f16(half %a, half %b)
      %bits = bitcast half %least to i16
      %word = zext i16 %bits to i32
      %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %word)
      ret i32 %r
    }";
    expect![[r#"
        s_minimum_f16 s0, s0, s1
        s_wait_alu depctr_sa_sdst(0)
        s_and_b32 s0, s0, 0xffff
        s_wait_alu depctr_sa_sdst(0)
        ; return to shader part epilog
    "#]]
    .assert_eq(&instructions("gfx1200", text));
    expect![[r#"
        v_mov_b32_e32 v0, s1
        v_pk_minimum3_f16 v0, s0, v0, v0
        s_nop 0
        v_and_b32_e32 v0, 0xffff, v0
        s_nop 0
        v_readfirstlane_b32 s0, v0
        ; return to shader part epilog
    "#]]
    .assert_eq(&instructions("gfx950", text));
}

#[test]
fn a_shader_returns_floats_in_vector_registers_and_the_rest_in_scalar_ones() {
    let text = "%all = type { i32, float, i32, double }
    define amdgpu_ps %all @f(i32 inreg %x, i32 inreg %y, float inreg %z, float %unused, double %d) {
      %1 = insertvalue %all poison, i32 %y, 0
      %2 = insertvalue %all %1, float %z, 1
      %3 = insertvalue %all %2, i32 %x, 2
      %4 = insertvalue %all %3, double %d, 3
      ret %all %4
    }
    define amdgpu_ps void @g() { ret void }";
    expect![[r#"
        v_readfirstlane_b32 s3, v0
        v_readfirstlane_b32 s4, v1
        v_mov_b32_e32 v0, s2
        s_mov_b32 s2, s3
        s_mov_b32 s3, s4
        s_mov_b32 s4, s1
        s_mov_b32 s1, s0
        s_mov_b32 s0, s4
        ; return to shader part epilog
        s_endpgm
    "#]]
    .assert_eq(&instructions("gfx900", text));
}

#[test]
fn a_shader_that_interpolates_nothing_finds_its_inputs_two_registers_further() {
    let text =
        format!("define amdgpu_ps float @f({}float %x) {{ ret float %x }}", "float, ".repeat(7));
    expect![[r#"
        v_mov_b32_e32 v0, v2
        ; return to shader part epilog
    "#]]
    .assert_eq(&instructions("gfx942", &text));
}

#[test]
fn small_integers_are_extended_as_the_result_says() {
    let function = |(extension, ty)| {
        instructions("gfx942", &format!("define {extension} {ty} @f({ty} %a) {{ ret {ty} %a }}"))
    };
    let kinds =
        [("signext", "i16"), ("zeroext", "i16"), ("signext", "i8"), ("zeroext", "i8"), ("", "i8")];
    expect![[r#"
        v_bfe_i32 v0, v0, 0, 16
        v_and_b32_e32 v0, 0xffff, v0
        v_bfe_i32 v0, v0, 0, 8
        v_and_b32_e32 v0, 0xff, v0
    "#]]
    .assert_eq(&kinds.map(function).concat());
}
