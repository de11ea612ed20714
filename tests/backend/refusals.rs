//! What the backend cannot compile gets an error that names it.

use expect_test::expect;

use crate::refusal;

#[test]
fn an_operation_with_no_rule_is_named_at_its_place() {
    let cases = [
        ("sm_80", "%r = frem half %h, %h"),
        ("sm_80", "%r = call half @llvm.sin.f16(half %h)"),
        ("sm_80", "%r = call half @llvm.canonicalize.f16(half %h)"),
        ("sm_80", "%r = call half @other(half %h)"),
        ("sm_80", "%r = call half @f(half %h, half %h)"),
        ("sm_80", "%r = call half @llvm.fma.f16(half %h, half %h)"),
        ("sm_80", "%i = call i32 @llvm.fabs.i32(i32 1)  %r = sitofp i32 %i to half"),
        (
            "sm_80",
            "call void @llvm.nvvm.sust.b.1d.i32.trap(i32 1, i32 2, i32 3)  %r = fneg half %h",
        ),
        ("sm_80", "%q = sdiv i128 7, 3  %r = fneg half %h"),
        ("sm_80", "%i = fptosi half %h to i128  %r = fneg half %h"),
        ("sm_50", "%i = call i32 @llvm.nvvm.activemask()  %r = fneg half %h"),
        ("sm_80", "%i = call i32 @llvm.smin.i32(i32 1, i16 2)  %r = fneg half %h"),
        ("sm_80", "call void @llvm.memcpy.element.unordered.atomic.p0.p0.i32()  %r = fneg half %h"),
        ("tahiti", "%r = call half @llvm.fma.f16(half %h, half %h, half %h)"),
        ("gfx900", "%r = call half @llvm.floor.f16(half %h)"),
        ("gfx900", "%i = call i16 @llvm.nvvm.suld.1d.i8.trap(i64 0, i32 0)  %r = fneg half %h"),
    ];
    let messages = cases.map(|(processor, body)| {
        let text = format!("define half @f(half %h) {{\n{body}\nret half %r\n}}");
        refusal(processor, &text)
    });
    expect![[r#"
        2:6 `frem` needs libdevice: add `--libdevice`
        2:6 `llvm.sin.f16` needs libdevice: add `--libdevice`
        2:6 sm_80 has no rule for `llvm.canonicalize.f16`
        2:6 `@other` is not declared
        2:6 this call has other types than `@f`
        2:6 `llvm.fma.f16` takes (half, half, half) and returns (half)
        2:6 `llvm.fabs.i32` returns a float or a vector of floats
        2:1 `llvm.nvvm.sust.b.1d.i32.trap` takes (i64, i32, i32) and returns ()
        2:6 `sdiv` is not supported on `i128`
        2:6 `fptosi` is not supported on `i128`
        2:6 sm_50 has no instruction for this `llvm.nvvm.activemask` of ()
        2:6 `llvm.smin.i32` takes (i32, i32) and returns (i32)
        2:1 sm_80 has no rule for `llvm.memcpy.element.unordered.atomic.p0.p0.i32`
        2:6 tahiti has no rule for `llvm.fma` on `half`
        2:6 gfx900 has no rule for `llvm.floor` on `half`
        2:6 gfx900 has no rule for `llvm.nvvm.suld.1d.i8.trap`
    "#]]
    .assert_eq(&messages.concat());
}

#[test]
fn a_function_that_cannot_be_declared_is_refused() {
    let cases = [
        ("sm_80", "define void @f(ptr byval([40000 x i8]) %a) { ret void }"),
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
        1:16 a parameter can have 32764 bytes, aligned to 128 at most
        1:13 PTX does not allow the name `a b`
        1:19 a kernel returns `void`
        1:27 the convention `amdgpu_kernel` is not supported
        1:16 passing `bfloat` is not supported on fiji
        1:16 an argument on the stack is not supported
        1:8 a result too large for the registers is not supported
        1:13 expected a processor, found `gfx7`; the target has tahiti, fiji, gfx900, gfx942, gfx950, gfx1200, gfx1201
        1:63 fiji has no rule for `fdiv` on `float`
        expected a processor, found `sm_81`; the target has sm_50, sm_52, sm_53, sm_60, sm_61, sm_62, sm_70, sm_72, sm_75, sm_80, sm_86, sm_87, sm_88, sm_89, sm_90, sm_90a, sm_100, sm_100a, sm_100f, sm_101, sm_101a, sm_101f, sm_103, sm_103a, sm_103f, sm_110, sm_110a, sm_110f, sm_120, sm_120a, sm_120f, sm_121, sm_121a, sm_121f
    "#]].assert_eq(&cases.map(|(processor, text)| refusal(processor, text)).concat());
}

#[test]
fn memory_and_branches_that_cannot_be_compiled_are_refused() {
    let bodies = [
        ("sm_80", "store i32 1, ptr addrspace(4) null"),
        ("sm_80", "%r = load i32, ptr addrspace(7) null"),
        ("sm_80", "%r = alloca i32, i32 %n"),
        ("sm_80", "br label %b  b: %r = alloca i32"),
        ("sm_80", "%r = alloca [1000000 x i8]"),
        ("sm_80", "%r = load i32, ptr @missing"),
        ("sm_80", "%r = load i32, ptr addrspace(1) @f"),
        (
            "sm_80",
            "br i1 true, label %a, label %b  a: %x = add i32 %n, 1  br label %b  b: %y = add i32 %x, 1",
        ),
        ("sm_80", "%x = add i32 %x, 1"),
        ("sm_80", "br i1 true, label %a, label %b  a: br label %b  b: %x = phi i32 [1, %a]"),
        ("sm_80", "%r = call i32 asm \"mov.b32 $0, $2;\", \"=r,r\"(i32 %n)"),
        ("sm_80", "%r = call i32 asm \"mov.b32 $0, $1;\", \"=r,l\"(i32 %n)"),
        ("gfx900", "%r = load i32, ptr null"),
        ("gfx900", "br label %b  b:"),
        ("gfx900", "call void @f(i32 %n)"),
    ];
    let files = [
        ("sm_80", "@g = addrspace(3) global i32 0"),
        ("sm_80", "@g = addrspace(5) global i32 0"),
        ("sm_80", "@g = global ptr @h  @h = global ptr @g"),
        ("sm_80", "@g = global <{ i8, ptr }> <{ i8 1, ptr @h }>  @h = global i8 0"),
        ("sm_80", "@g = global i32 ptrtoint (ptr @h to i32)  @h = global i8 0"),
        (
            "sm_80",
            "@g = global { [1000000000 x i8], i8 } { [1000000000 x i8] zeroinitializer, i8 1 }",
        ),
        ("sm_80", "target datalayout = \"e-p3:32:32\""),
        ("sm_80", "declare void @g(i32, ...)  define void @f() { call void @g(i32 1)  ret void }"),
        ("sm_80", "define ptx_kernel void @f() { call void @f()  ret void }"),
        ("gfx900", "@g = global i32 0"),
    ];
    let bodies = bodies.map(|(processor, body)| {
        refusal(processor, &format!("define void @f(i32 %n) {{\n{body}\nret void\n}}"))
    });
    expect![[r#"
        2:1 `store` cannot write to address space 4
        2:6 `load` cannot use address space 7
        2:6 an `alloca` must be in the first block, and have a constant size
        2:22 an `alloca` must be in the first block, and have a constant size
        2:6 an `alloca` can have at most 524288 bytes
        2:20 `@missing` is not declared
        2:33 `@f` is in address space 0
        2:85 this value is not defined on every path to here
        2:14 this value is not defined on every path to here
        2:57 this `phi` has no value for a block that leads to it
        2:6 a `$` in this assembly names no operand
        2:6 the constraint `l` is not supported for its operand
        2:6 `load` is not supported on gfx900, where a function is one block that neither calls nor touches memory
        2:1 `br` is not supported on gfx900, where a function is one block that neither calls nor touches memory
        2:1 `call` is not supported on gfx900, where a function is one block that neither calls nor touches memory
        1:30 shared memory cannot be initialised: write `undef`
        1:1 a variable cannot be in address space 5
        1:1 the addresses in this initialiser lead in a circle, which PTX does not allow
        1:40 an address in an initialiser must be aligned
        1:17 an initialiser can hold only numbers, and addresses with an offset
        1:79 an initialiser can set only the first 67108864 bytes
        1:21 `p3:32:32` is not supported: nvptx64 is little-endian, with pointers of 64 bits
        1:22 variable arguments are not supported
        1:31 a kernel cannot be called
        1:1 a variable is not supported on gfx900
    "#]].assert_eq(
        &(bodies.concat() + &files.map(|(processor, text)| refusal(processor, text)).concat()),
    );
}
