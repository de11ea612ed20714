//! Math operations as calls of libdevice.

use expect_test::expect;
use tdgen_test_inputs::ptx;

use crate::{cases, compile, for_processor};

#[test]
fn every_row_that_ir_can_spell_becomes_a_declared_call() {
    // Of 34 operations on 4 types with and without `afn`, 8 have no intrinsic, so no halves or vectors.
    // An fma of halves is no call.
    for (lanes, rows) in [(1, 34 * 8 - 8 * 4 - 4), (3, 26 * 8 - 4)] {
        let functions = cases::libdevice_functions(lanes);
        assert_eq!(functions.len(), rows);
        for (text, callee, is_extended) in functions {
            let ptx = compile(&for_processor("sm_90").libdevice(true), &text).unwrap();
            assert_eq!(ptx.matches("call.uni").count(), lanes, "{ptx}");
            assert_eq!(ptx.matches(&format!("(retval0), {callee}, (")).count(), lanes, "{ptx}");
            assert_eq!(ptx.matches(&format!("func_retval0) {callee}(")).count(), 1, "{ptx}");
            assert_eq!(ptx.contains("cvt.f32."), is_extended, "{ptx}");
        }
    }
}

#[test]
fn only_what_the_source_calls_is_called() {
    let text = "define half @f(half %a, half %b, i32 %n) {
        %product = fmul contract half %a, %b
        %sum = fadd contract half %product, %b
        %power = call half @llvm.powi.f16.i32(half %sum, i32 %n)
        ret half %power
    }";
    expect![[r#"
        .version 7.0
        .target sm_80
        .address_size 64

        .extern .func (.param .b32 func_retval0) __nv_powif(.param .b32 __nv_powif_param_0, .param .b32 __nv_powif_param_1);

        .visible .func (.param .align 2 .b8 func_retval0[2]) f(
        	.param .align 2 .b8 f_param_0[2],
        	.param .align 2 .b8 f_param_1[2],
        	.param .b32 f_param_2
        )
        {
        	.reg .b16 %rs<5>;
        	.reg .b32 %r<4>;
        	ld.param.b16 %rs1, [f_param_0];
        	ld.param.b16 %rs2, [f_param_1];
        	ld.param.b32 %r1, [f_param_2];
        	fma.rn.f16 %rs3, %rs1, %rs2, %rs2;
        	cvt.f32.f16 %r2, %rs3;
        	{
        	.param .b32 param0;
        	.param .b32 param1;
        	.param .b32 retval0;
        	st.param.b32 [param0], %r2;
        	st.param.b32 [param1], %r1;
        	call.uni (retval0), __nv_powif, (param0, param1);
        	ld.param.b32 %r3, [retval0];
        	}
        	cvt.rn.f16.f32 %rs4, %r3;
        	st.param.b16 [func_retval0], %rs4;
        	ret;
        }
    "#]].assert_eq(&compile(&for_processor("sm_80").libdevice(true), text).unwrap());
}

#[test]
fn an_fma_of_halves_rounds_once() {
    // 3 * 683 and 3 * 87 are ties, which the least denormal must break upward.
    for (ty, [a, b], expected) in
        [("half", [0x4200_u16, 0x6156], 0x6801_u16), ("bfloat", [0x4040, 0x42ae], 0x4383)]
    {
        let text = format!(
            "define {ty} @f({ty} %a, {ty} %b, {ty} %c) {{
              %r = call {ty} @llvm.fma({ty} %a, {ty} %b, {ty} %c)
              ret {ty} %r
            }}"
        );
        for processor in ["sm_50", "sm_90"] {
            let assembly = compile(&for_processor(processor).libdevice(true), &text).unwrap();
            let result = ptx::load(&assembly, |machine| {
                machine.call("f", &[&a.to_le_bytes(), &b.to_le_bytes(), &[1, 0]])
            });
            assert_eq!(result, expected.to_le_bytes(), "{ty} on {processor}");
        }
    }
}

#[test]
fn a_function_of_libdevice_does_not_call_itself() {
    let body = "(float %a) { %r = call float @llvm.floor.f32(float %a)  ret float %r }";
    let text = format!("define float @f{body}  define float @__nv_floorf{body}");
    let assembly = compile(&for_processor("sm_80").libdevice(true), &text).unwrap();
    assert_eq!(assembly.matches("call.uni").count(), 1);
    assert!(!assembly.contains(".extern"), "{assembly}");
    assert_eq!(
        ptx::load(&assembly, |machine| machine.call("f", &[&2.5_f32.to_le_bytes()])),
        2_f32.to_le_bytes()
    );
}
