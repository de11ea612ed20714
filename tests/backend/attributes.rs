//! Each attribute that changes behaviour or the ABI is honoured, or refused by name.

use expect_test::expect;
use tdgen_backend::Compiler;
use tdgen_test_inputs::ptx;

use crate::{compile, for_processor, refusal};

/// What `instruction` makes of the least denormal of `ty`, in a function with `attribute`.
fn of_denormal(processor: &str, attribute: &str, ty: &str, instruction: &str) -> u32 {
    let text = format!(
        "define {ty} @f({ty} %a) {attribute} {{ %r = {}  ret {ty} %r }}",
        instruction.replace('T', ty)
    );
    let assembly = compile(&for_processor(processor), &text).unwrap();
    let bytes = ptx::load(&assembly, |machine| machine.call("f", &[&[1, 0, 0, 0]]));
    bytes.iter().rfold(0, |high, &low| high << 8 | u32::from(low))
}

#[test]
fn each_denormal_mode_is_for_its_own_types() {
    let (floats, all) =
        (r#""denormal-fp-math-f32"="preserve-sign""#, r#""denormal-fp-math"="preserve-sign""#);
    let all_but_floats = format!(r#"{all} "denormal-fp-math-f32"="ieee""#);
    let only_results = r#""denormal-fp-math"="preserve-sign,ieee""#;
    for processor in ["sm_50", "sm_53", "sm_80", "sm_90"] {
        for instruction in
            ["fadd T %a, %a", "fdiv T %a, 0.375", "call T @llvm.fma(T %a, T 1.25, T %a)"]
        {
            let keeps = |attribute, ty| of_denormal(processor, attribute, ty, instruction) != 0;
            let context = format!("{instruction} on {processor}");
            assert_eq!(
                ["float", "half", "bfloat"].map(|ty| keeps(floats, ty)),
                [false, true, true],
                "{context}"
            );
            assert!(
                !keeps(all, "float")
                    && keeps(&all_but_floats, "float")
                    && keeps(only_results, "float"),
                "{context}"
            );
        }
        for (ty, sign) in [("float", 1 << 31), ("half", 1 << 15), ("bfloat", 1 << 15)] {
            assert_eq!(
                of_denormal(processor, all, ty, "fneg T %a"),
                sign | 1,
                "{ty} on {processor}"
            );
            assert_eq!(
                of_denormal(processor, all, ty, "call T @llvm.fabs(T %a)"),
                1,
                "{ty} on {processor}"
            );
        }
    }
    for attribute in [all, &all_but_floats] {
        assert_eq!(of_denormal("sm_80", attribute, "half", "fadd T %a, %a"), 0);
    }
}

#[test]
fn a_kernel_has_the_same_head_with_attributes_or_annotations() {
    let head = |text: &str| {
        let assembly = compile(&for_processor("sm_90"), text).unwrap();
        assembly[assembly.find(".visible").unwrap()..assembly.find('{').unwrap()].to_owned()
    };
    let with_attributes = head(
        r#"define ptx_kernel void @k({ float, float } alignstack(16) %a, ptr byval(i32) align 8 %b, i1 %c)
        "nvvm.maxntid"="32,1,4" "nvvm.minctasm"="2" "nvvm.maxnreg"="40" "nvvm.cluster_dim"="2,2" { ret void }"#,
    );
    expect![[r#"
        .visible .entry k(
        	.param .align 16 .b8 k_param_0[8],
        	.param .align 8 .b8 k_param_1[4],
        	.param .u8 k_param_2
        )
        .maxntid 32, 1, 4
        .minnctapersm 2
        .maxnreg 40
        .explicitcluster
        .reqnctapercluster 2, 2
    "#]]
    .assert_eq(&with_attributes);
    let with_annotations = head(
        r#"define void @k({ float, float } %a, ptr byval(i32) align 8 %b, i1 %c) { ret void }
        !nvvm.annotations = !{!0, !1, !2}
        !0 = !{ptr @k, !"kernel", i32 1, !"maxntidz", i32 4, !"maxntidx", i32 32, !"align", i32 65552}
        !1 = !{ptr @k, !"minctasm", i32 2, !"maxnreg", i32 40, !"cluster_dim_x", i32 2, !"cluster_dim_y", i32 2}
        !2 = !{null, !"kernel", i32 1}"#,
    );
    assert_eq!(with_annotations, with_attributes);
}

#[test]
fn a_call_passes_values_as_its_callee_declares_them() {
    let text = "
    define available_externally alignstack(8) { i8, i8 } @g(i8 signext %a, { i32, i32 } alignstack(16) %b) {
      unreachable
    }
    define void @f() {
      call { i8, i8 } @g(i8 -1, { i32, i32 } zeroinitializer)
      ret void
    }";
    expect![[r#"
        .version 7.0
        .target sm_80
        .address_size 64

        .extern .func (.param .align 8 .b8 func_retval0[2]) g(.param .b32 g_param_0, .param .align 16 .b8 g_param_1[8]);

        .visible .func f(
        )
        {
        	{
        	.param .b32 param0;
        	.param .align 16 .b8 param1[8];
        	.param .align 8 .b8 retval0[2];
        	st.param.b32 [param0], -1;
        	st.param.b32 [param1], 0;
        	st.param.b32 [param1+4], 0;
        	call.uni (retval0), g, (param0, param1);
        	}
        	ret;
        }
    "#]].assert_eq(&compile(&for_processor("sm_80"), text).unwrap());
}

#[test]
fn a_grid_constant_is_not_copied() {
    let text = r#"define ptx_kernel void @k(ptr byval(i32) "nvvm.grid_constant" %a, ptr %out) {
      %value = load i32, ptr %a
      store i32 %value, ptr %out
      ret void
    }"#;
    let assembly = compile(&for_processor("sm_89"), text).unwrap();
    assert!(assembly.contains("cvta.param") && !assembly.contains(".local"), "{assembly}");
    ptx::load(&assembly, |machine| {
        let output = machine.upload(&[0; 4]);
        machine.launch("k", [1, 1], [1, 1], &[&[1, 2, 3, 4], &output.to_le_bytes()]);
        assert_eq!(machine.download(output), [1, 2, 3, 4]);
    });
}

#[test]
fn an_amdgpu_symbol_keeps_its_section_and_visibility() {
    let text = r#"$shared = comdat any
    define hidden void @a() section ".text.x" align 64 { ret void }
    define available_externally void @elsewhere() { ret void }
    define linkonce_odr protected void @shared() comdat { ret void }
    define internal void @plain() { ret void }"#;
    let assembly = compile(&for_processor("gfx942"), text).unwrap();
    let lines = assembly.lines().filter(|line| !line.starts_with("\ts_") && !line.is_empty());
    expect![[r#"
        .text
        .section .text.x,"ax",@progbits
        .hidden a
        .globl a
        .p2align 6
        .type a,@function
        a:
        .size a, .-a
        .text
        .section .text.shared,"axG",@progbits,shared,comdat
        .protected shared
        .weak shared
        .p2align 2
        .type shared,@function
        shared:
        .size shared, .-shared
        .text
        .p2align 2
        .type plain,@function
        plain:
        .size plain, .-plain
    "#]]
    .assert_eq(&lines.map(|line| format!("{}\n", line.trim())).collect::<String>());
}

#[test]
fn any_other_attribute_is_refused_by_name() {
    let heads = [
        ("sm_80", r#"void @f() section "x""#),
        ("sm_80", "void @f() align 64"),
        ("sm_80", "void @f() strictfp"),
        ("sm_80", "void @f() naked"),
        ("sm_80", "void @f() unheard_of"),
        ("sm_80", r#"void @f() gc "x""#),
        ("sm_80", "dllexport void @f()"),
        ("sm_80", "void @f(ptr byref(i32) %a)"),
        ("sm_80", r#"void @f() "patchable-function-entry"="2""#),
        ("sm_80", r#"void @f() "denormal-fp-math"="positive-zero""#),
        ("sm_80", r#"ptx_kernel void @f() "nvvm.cluster_dim"="2""#),
        ("sm_80", r#"ptx_kernel void @f() "nvvm.blocksareclusters""#),
        ("sm_80", r#"ptx_kernel void @f() "nvvm.maxntid"="0""#),
        ("sm_80", r#"ptx_kernel void @f() "nvvm.maxnreg"="1,2""#),
        ("sm_80", r#"ptx_kernel void @f() "nvvm.maxntid"="8" "nvvm.reqntid"="8""#),
        ("sm_80", r#"ptx_kernel void @f(ptr byval(i32) "nvvm.grid_constant" %a)"#),
        ("gfx900", r#"void @f() "denormal-fp-math"="flush""#),
        ("gfx900", r#"void @f() "amdgpu-ieee"="false""#),
        ("gfx900", r#"void @f(float inreg %a) "amdgpu-no-dispatch-ptr""#),
        ("gfx900", r#"void @f() "target-features"="+wavefrontsize32""#),
        ("gfx900", r#"amdgpu_ps void @f() "InitialPSInputAddr"="1""#),
    ];
    let files = [
        "@g = thread_local global i32 0",
        r#"@g = global i32 0  !nvvm.annotations = !{!0}  !0 = !{ptr @g, !"managed", i32 1}"#,
        "declare extern_weak void @g()  define void @f() { call void @g()  ret void }",
        "define void @f() { call void @f() returns_twice  ret void }",
    ];
    let heads =
        heads.map(|(processor, head)| refusal(processor, &format!("define {head} {{ ret void }}")));
    expect![[r#"
        1:18 `section` is not supported on sm_80
        1:13 a function's `align` can be 8 at most
        1:18 `strictfp` is not supported on sm_80
        1:18 `naked` is not supported on sm_80
        1:18 `unheard_of` is not supported on sm_80
        1:18 `gc` is not supported on sm_80
        1:8 `dllexport` is not supported on sm_80
        1:20 `byref` is not supported on sm_80
        1:18 `patchable-function-entry` is not supported on sm_80
        1:18 `denormal-fp-math` cannot be `positive-zero`
        1:29 `nvvm.cluster_dim` is not supported on sm_80
        1:29 `nvvm.blocksareclusters` is not supported on sm_80
        1:29 `nvvm.maxntid` takes up to 3 numbers above 0, not `0`
        1:29 `nvvm.maxnreg` takes a number above 0, not `1,2`
        1:48 `nvvm.reqntid` cannot be given with `nvvm.maxntid`
        1:42 `nvvm.grid_constant` needs sm_70 and `+ptx77`
        1:18 `denormal-fp-math` cannot be `flush`
        1:18 `amdgpu-ieee` is not supported on gfx900
        1:32 `amdgpu-no-dispatch-ptr` is not supported with `inreg`
        1:13 gfx900 cannot have the feature `wavefrontsize32`
        1:28 `InitialPSInputAddr` is not supported on gfx900
        1:6 `thread_local` is not supported on sm_80
        1:62 `nvvm.managed` is not supported on sm_80
        1:9 `extern_weak` is not supported on sm_80
        1:35 `returns_twice` is not supported on sm_80
    "#]]
    .assert_eq(&(heads.concat() + &files.map(|text| refusal("sm_80", text)).concat()));
}

#[test]
fn a_processor_takes_only_the_features_that_it_can_have() {
    let outcome = |processor, features| Compiler::new(&for_processor(processor).features(features));
    for (processor, features) in
        [("gfx900", "+wavefrontsize32"), ("fiji", "+vop3p"), ("sm_80", "+bfloat")]
    {
        let message = format!("{processor} cannot have the feature `{}`", &features[1..]);
        assert_eq!(outcome(processor, features).unwrap_err().message(), message);
    }
    for (processor, features) in
        [("gfx1200", "+wavefrontsize64"), ("gfx900", "-sdwa,+sdwa"), ("sm_50", "+ptx88")]
    {
        outcome(processor, features).unwrap();
    }
}
