//! Whole outputs: calling conventions, operands and hazards.

use expect_test::expect;

use crate::{compile, for_processor};

/// The instructions of a function, without what every function has.
pub fn instructions(processor: &str, text: &str) -> String {
    let assembly = compile(&for_processor(processor), text).unwrap();
    let is_common =
        |line: &str| line.starts_with('.') || line.contains("cnt") || line.starts_with("s_setpc");
    let lines =
        assembly.lines().filter_map(|line| line.strip_prefix('\t')).filter(|line| !is_common(line));
    lines.map(|line| format!("{line}\n")).collect()
}

#[test]
fn ptx_parameters_are_laid_out_as_llc_does() {
    let text = "
    define internal { i16, <2 x half>, i1 } @f(i1 %p, { half, i64 } %s, <3 x half> %v) {
      %h = extractvalue { half, i64 } %s, 0
      %w = insertelement <3 x half> %v, half %h, i32 0
      %pair = shufflevector <3 x half> %w, <3 x half> poison, <2 x i32> <i32 2, i32 0>
      %a = insertvalue { i16, <2 x half>, i1 } poison, <2 x half> %pair, 1
      %b = insertvalue { i16, <2 x half>, i1 } %a, i1 %p, 2
      ret { i16, <2 x half>, i1 } %b
    }
    define ptx_kernel void @copy(i64 %surface, i16 %unused) {
      %texel = call i16 @llvm.nvvm.suld.1d.i8.trap(i64 %surface, i32 0)
      call void @llvm.nvvm.sust.b.1d.i8.trap(i64 %surface, i32 0, i16 7)
      %again = call i16 @llvm.nvvm.suld.1d.i8.trap(i64 %surface, i32 0)
      call void @llvm.nvvm.sust.b.1d.i8.trap(i64 %surface, i32 4, i16 %texel)
      ret void
    }";
    expect![[r#"
        .version 7.0
        .target sm_53
        .address_size 64

        .func (.param .align 4 .b8 func_retval0[12]) f(
        	.param .b32 f_param_0,
        	.param .align 8 .b8 f_param_1[16],
        	.param .align 8 .b8 f_param_2[8]
        )
        {
        	.reg .pred %p<2>;
        	.reg .b16 %rs<6>;
        	.reg .b32 %r<2>;
        	ld.param.b8 %rs1, [f_param_0];
        	and.b16 %rs2, %rs1, 1;
        	setp.ne.b16 %p1, %rs2, 0;
        	ld.param.b16 %rs3, [f_param_1];
        	ld.param.b16 %rs4, [f_param_2+4];
        	mov.b32 %r1, {%rs4, %rs3};
        	selp.b16 %rs5, -1, 0, %p1;
        	st.param.b32 [func_retval0+4], %r1;
        	st.param.b8 [func_retval0+8], %rs5;
        	ret;
        }

        .visible .entry copy(
        	.param .u64 copy_param_0,
        	.param .u16 copy_param_1
        )
        {
        	.reg .b16 %rs<4>;
        	.reg .b32 %r<3>;
        	.reg .b64 %rd<2>;
        	ld.param.b64 %rd1, [copy_param_0];
        	mov.b32 %r1, 0;
        	suld.b.1d.b8.trap {%rs1}, [%rd1, {%r1}];
        	mov.b16 %rs2, 7;
        	sust.b.1d.b8.trap [%rd1, {%r1}], {%rs2};
        	suld.b.1d.b8.trap {%rs3}, [%rd1, {%r1}];
        	mov.b32 %r2, 4;
        	sust.b.1d.b8.trap [%rd1, {%r2}], {%rs1};
        	ret;
        }
    "#]]
    .assert_eq(&compile(&for_processor("sm_53").features("+ptx70"), text).unwrap());
}

#[test]
fn scalars_and_literals_keep_to_the_constant_bus() {
    let text = "define float @f(float inreg %a, float inreg %b) {
      %negated = fneg float %b
      %inner = call float @llvm.minimum.f32(float %a, float %negated)
      %outer = call float @llvm.minimum.f32(float 8.0, float %inner)
      ret float %outer
    }";
    expect![[r#"
        	.text

        	.globl f
        	.p2align 2
        	.type f,@function
        f:
        	s_wait_loadcnt_dscnt 0x0
        	s_wait_expcnt 0x0
        	s_wait_samplecnt 0x0
        	s_wait_bvhcnt 0x0
        	s_wait_kmcnt 0x0
        	v_mov_b32_e32 v0, 0x41000000
        	v_minimum3_f32 v0, s0, -s1, v0
        	s_setpc_b64 s[30:31]
        	.size f, .-f
    "#]]
    .assert_eq(&compile(&for_processor("gfx1200"), text).unwrap());
    expect![[r#"
        v_mov_b32_e32 v0, s1
        v_mov_b32_e32 v1, 0x41000000
        v_minimum3_f32 v0, s0, -v0, v1
    "#]]
    .assert_eq(&instructions("gfx950", text));
    expect![[r#"
        v_mov_b32_e32 v1, s1
        v_min_f32_e64 v0, s0, -v1
        v_cmp_o_f32_e64 vcc, s0, -v1
        v_mov_b32_e32 v2, 0x7fc00000
        s_nop 0
        v_cndmask_b32_e32 v0, v2, v0, vcc
        v_min_f32_e32 v1, 0x41000000, v0
        v_cmp_o_f32_e32 vcc, v0, v0
        s_nop 1
        v_cndmask_b32_e32 v0, v2, v1, vcc
    "#]]
    .assert_eq(&instructions("gfx942", text));
}

#[test]
fn results_that_trade_places_go_through_a_spare_register() {
    let text = "define <3 x float> @f(<3 x float> %v) {
      %r = shufflevector <3 x float> %v, <3 x float> splat (float 1.0), <3 x i32> <i32 1, i32 0, i32 3>
      ret <3 x float> %r
    }";
    expect![[r#"
        v_mov_b32_e32 v2, 1.0
        v_mov_b32_e32 v3, v1
        v_mov_b32_e32 v1, v0
        v_mov_b32_e32 v0, v3
    "#]]
    .assert_eq(&instructions("fiji", text));
}

#[test]
fn a_double_in_odd_registers_is_moved_where_pairs_must_be_even() {
    let text = "define double @f(float, double %a) { %r = fsub double %a, 0.1  ret double %r }";
    expect![[r#"
        v_mov_b32_e32 v3, 0x9999999a
        v_mov_b32_e32 v4, 0xbfb99999
        v_add_f64 v[0:1], v[1:2], v[3:4]
    "#]]
    .assert_eq(&instructions("gfx900", text));
    expect![[r#"
        v_mov_b32_e32 v0, v1
        v_mov_b32_e32 v1, v2
        v_mov_b32_e32 v2, 0x9999999a
        v_mov_b32_e32 v3, 0xbfb99999
        v_add_f64 v[0:1], v[0:1], v[2:3]
    "#]]
    .assert_eq(&instructions("gfx942", text));
}

#[test]
fn a_division_switches_denormals_on_only_for_its_refinement() {
    let text = r#"define float @f(float %a, float %b) "denormal-fp-math-f32"="preserve-sign" {
      %r = fdiv float %a, %b
      ret float %r
    }"#;
    expect![[r#"
        v_div_scale_f32 v2, vcc_lo, v1, v1, v0
        v_div_scale_f32 v3, vcc_lo, v0, v1, v0
        v_rcp_f32_e32 v4, v2
        s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 3
        v_fma_f32 v5, -v2, v4, 1.0
        v_fmac_f32_e32 v4, v5, v4
        v_mul_f32_e32 v5, v3, v4
        v_fma_f32 v6, -v2, v5, v3
        v_fmac_f32_e32 v5, v6, v4
        v_fma_f32 v2, -v2, v5, v3
        s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 0
        s_wait_alu depctr_va_sdst(0) depctr_va_vcc(0)
        v_div_fmas_f32 v2, v2, v4, v5
        v_div_fixup_f32 v0, v2, v1, v0
    "#]]
    .assert_eq(&instructions("gfx1200", text));
}

#[test]
fn results_that_come_late_are_waited_for() {
    let text = "define double @f(double %a, double %b) { %r = fdiv double %a, %b  ret double %r }";
    expect![[r#"
        v_div_scale_f64 v[4:5], vcc, v[2:3], v[2:3], v[0:1]
        v_div_scale_f64 v[6:7], vcc, v[0:1], v[2:3], v[0:1]
        v_rcp_f64_e32 v[8:9], v[4:5]
        v_fma_f64 v[10:11], -v[4:5], v[8:9], 1.0
        v_fma_f64 v[8:9], v[10:11], v[8:9], v[8:9]
        v_fma_f64 v[10:11], -v[4:5], v[8:9], 1.0
        v_fma_f64 v[8:9], v[10:11], v[8:9], v[8:9]
        v_mul_f64 v[10:11], v[6:7], v[8:9]
        v_fma_f64 v[12:13], -v[4:5], v[10:11], v[6:7]
        v_cmp_eq_u32_e32 vcc, v1, v7
        v_cmp_eq_u32_e64 s[4:5], v3, v5
        s_xor_b64 vcc, vcc, s[4:5]
        v_div_fmas_f64 v[4:5], v[12:13], v[8:9], v[10:11]
        v_div_fixup_f64 v[0:1], v[4:5], v[2:3], v[0:1]
    "#]]
    .assert_eq(&instructions("tahiti", text));
    let text = "define half @f(half inreg %a, half inreg %b, half %c) {
      %least = call half @llvm.minimum.f16(half %a, half %b)
      %r = fdiv afn half %c, %least
      ret half %r
    }";
    expect![[r#"
        v_mov_b32_e32 v1, s1
        v_pk_minimum3_f16 v1, s0, v1, v1
        s_nop 0
        v_rcp_f16_e32 v1, v1
        s_nop 0
        v_mul_f16_e32 v0, v0, v1
    "#]]
    .assert_eq(&instructions("gfx950", text));
    expect![[r#"
        s_minimum_f16 s4, s0, s1
        s_wait_alu depctr_sa_sdst(0)
        v_rcp_f16_e32 v1, s4
        v_mul_f16_e32 v0, v0, v1
    "#]]
    .assert_eq(&instructions("gfx1200", text));
}

#[test]
fn a_function_may_name_its_processor_and_its_lanes() {
    let text = r#"define half @f(half %a) "target-cpu"="gfx1200" "target-features"="+dpp,+wavefrontsize64" {
      %p = fcmp olt half %a, 0.0
      %r = select i1 %p, half 1.0, half %a
      ret half %r
    }"#;
    expect![[r#"
        v_cmp_lt_f16_e64 vcc, v0, 0
        s_wait_alu depctr_va_sdst(0) depctr_va_vcc(0)
        v_cndmask_b32_e64 v0, v0, 0x3c00, vcc
    "#]]
    .assert_eq(&instructions("tahiti", text));
}

#[test]
fn a_frozen_lane_is_the_same_to_every_user() {
    let text = "define { <2 x half>, half } @f(<4 x half> %a) {
      %partly = shufflevector <4 x half> %a, <4 x half> poison, <4 x i32> <i32 0, i32 poison, i32 3, i32 2>
      %frozen = freeze <4 x half> %partly
      %pair = shufflevector <4 x half> %frozen, <4 x half> poison, <2 x i32> <i32 0, i32 1>
      %lane = extractelement <4 x half> %frozen, i32 1
      %first = insertvalue { <2 x half>, half } poison, <2 x half> %pair, 0
      %both = insertvalue { <2 x half>, half } %first, half %lane, 1
      ret { <2 x half>, half } %both
    }";
    expect![[r#"
        v_mov_b32_e32 v1, 0x5040100
        v_perm_b32 v0, 0, v0, v1
        v_mov_b32_e32 v1, 0
    "#]]
    .assert_eq(&instructions("gfx900", text));
}

#[test]
fn constants_that_come_again_do_not_use_up_the_registers() {
    let step = |n| format!("%{} = fsub double %{}, {}.1\n", n + 2, n + usize::from(n > 0), n % 100);
    let body: String = (0..200).map(step).collect();
    let text = format!("define double @f(double) {{\n{body} ret double %201 }}");
    assert_eq!(instructions("fiji", &text).matches("v_add_f64").count(), 200);
}
