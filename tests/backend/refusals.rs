//! What the backend cannot compile gets an error that names it.

use expect_test::expect;

use crate::{compile, for_processor};

#[test]
fn an_operation_with_no_rule_is_named_at_its_place() {
    let cases = [
        ("sm_80", "%r = frem half %h, %h"),
        ("sm_80", "%r = call half @llvm.sin.f16(half %h)"),
        ("sm_80", "%r = call half @llvm.canonicalize.f16(half %h)"),
        ("sm_80", "%r = call half @other(half %h)"),
        ("sm_80", "%r = call half @f(half %h)"),
        ("sm_80", "%r = call half @llvm.fma.f16(half %h, half %h)"),
        ("sm_80", "%i = call i32 @llvm.fabs.i32(i32 1)  %r = sitofp i32 %i to half"),
        (
            "sm_80",
            "call void @llvm.nvvm.sust.b.1d.i32.trap(i32 1, i32 2, i32 3)  %r = fneg half %h",
        ),
        ("sm_80", "%i = fptosi half %h to i32  %q = sdiv i32 %i, 3  %r = sitofp i32 %q to half"),
        ("sm_80", "%i = fptosi half %h to i8  %r = sitofp i8 %i to half"),
        ("tahiti", "%r = call half @llvm.fma.f16(half %h, half %h, half %h)"),
        ("gfx900", "%r = call half @llvm.floor.f16(half %h)"),
        ("gfx900", "%i = call i16 @llvm.nvvm.suld.1d.i8.trap(i64 0, i32 0)  %r = fneg half %h"),
    ];
    let messages = cases.map(|(processor, body)| {
        let text = format!("define half @f(half %h) {{\n{body}\nret half %r\n}}");
        outcome(processor, &text)
    });
    expect![[r#"
        2:6 `frem` needs libdevice: add `--libdevice`
        2:6 `llvm.sin.f16` needs libdevice: add `--libdevice`
        2:6 sm_80 has no rule for `llvm.canonicalize.f16`
        2:6 a call of `@other` is not supported
        2:6 a call of `@f` is not supported
        2:6 `llvm.fma.f16` takes (half, half, half) and returns (half)
        2:6 `llvm.fabs.i32` returns a float or a vector of floats
        2:1 `llvm.nvvm.sust.b.1d.i32.trap` takes (i64, i32, i32) and returns ()
        2:34 sm_80 has no rule for `sdiv` on `i32`
        2:6 sm_80 has no rule for `fptosi` from `half` to `i8`
        2:6 tahiti has no rule for `llvm.fma` on `half`
        2:6 gfx900 has no rule for `llvm.floor` on `half`
        2:6 gfx900 has no rule for `llvm.nvvm.suld.1d.i8.trap`
    "#]]
    .assert_eq(&messages.concat());
}

#[test]
fn a_function_that_cannot_be_declared_is_refused() {
    let cases = [
        ("sm_80", "define void @f(i8 %a) { ret void }"),
        ("sm_80", "define void @\"a b\"() { ret void }"),
        ("sm_80", "define ptx_kernel i32 @f() { ret i32 0 }"),
        ("fiji", "define amdgpu_kernel void @f() { ret void }"),
        ("fiji", "define void @f(bfloat %a) { ret void }"),
        ("fiji", "define void @f(<16 x double> %a) { ret void }"),
        ("fiji", "define { <16 x double>, i32 } @f() { ret { <16 x double>, i32 } undef }"),
        ("fiji", "define void @f() \"target-cpu\"=\"gfx7\" { ret void }"),
        (
            "fiji",
            "define float @f(float %a) \"denormal-fp-math\"=\"dynamic\" { %r = fdiv float 3.0, %a  ret float %r }",
        ),
        ("sm_81", ""),
    ];
    expect![[r#"
        1:16 passing `i8` is not supported on sm_80
        1:13 PTX does not allow the name `a b`
        1:19 a kernel returns `void`
        1:27 the convention `amdgpu_kernel` is not supported
        1:16 passing `bfloat` is not supported on fiji
        1:16 an argument on the stack is not supported
        1:8 a result too large for the registers is not supported
        1:13 expected a processor, found `gfx7`; the target has tahiti, fiji, gfx900, gfx942, gfx950, gfx1200, gfx1201
        1:63 fiji has no rule for `fdiv` on `float`
        expected a processor, found `sm_81`; the target has sm_50, sm_52, sm_53, sm_60, sm_61, sm_62, sm_70, sm_72, sm_75, sm_80, sm_86, sm_87, sm_89, sm_90, sm_90a
    "#]].assert_eq(&cases.map(|(processor, text)| outcome(processor, text)).concat());
}

fn outcome(processor: &str, text: &str) -> String {
    let error = compile(&for_processor(processor), text).expect_err(text);
    let place = error.line_and_column().map(|(line, column)| format!("{line}:{column} "));
    format!("{}{}\n", place.unwrap_or_default(), error.message())
}
