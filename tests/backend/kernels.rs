//! Branches, memory and calls, run in the interpreter. `tests/reference` does the same from CUDA's source.

use expect_test::expect;
use tdgen_test_inputs::{flow, ptx};

use crate::{compile, for_processor};

/// `cargo reference` checks the file against `lli-22`, and with `UPDATE_EXPECT=1` rewrites it.
#[test]
fn random_kernels_give_the_answers_of_lli() {
    let answers: Vec<_> = include_str!("../data/answers-of-lli.txt").lines().collect();
    assert!(answers.len() >= 50);
    for (seed, expected) in (0..).zip(answers) {
        let assembly = compile(&for_processor("sm_80"), &flow::kernel(seed)).unwrap();
        let output = ptx::load(&assembly, |machine| {
            flow::output(machine, &format!("f{seed}"), &flow::input(seed))
        });
        assert_eq!(flow::answer(seed, &output).trim_end(), expected);
    }
}

/// Each block puts its bytes in shared memory. Then each thread counts those that end in its number.
pub const HISTOGRAM: &str = r#"
@tile = internal addrspace(3) global [16 x i8] undef
define void @histogram(ptr byval({ ptr, ptr }) %buffers) {
  %in = load ptr, ptr %buffers
  %second = getelementptr { ptr, ptr }, ptr %buffers, i32 0, i32 1
  %out = load ptr, ptr %second
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %from = getelementptr [16 x i8], ptr %in, i32 %block, i32 %thread
  %byte = load i8, ptr %from
  %own = getelementptr i8, ptr addrspace(3) @tile, i32 %thread
  store i8 %byte, ptr addrspace(3) %own
  call void @llvm.nvvm.barrier0()
  br label %loop
loop:
  %i = phi i32 [ 0, %0 ], [ %next, %loop ]
  %count = phi i8 [ 0, %0 ], [ %sum, %loop ]
  %at = getelementptr i8, ptr addrspace(3) @tile, i32 %i
  %seen = load i4, ptr addrspace(3) %at
  %digit = zext i4 %seen to i32
  %is_own = icmp eq i32 %digit, %thread
  %one = zext i1 %is_own to i8
  %sum = add i8 %count, %one
  %next = add i32 %i, 1
  %is_done = icmp eq i32 %next, 16
  br i1 %is_done, label %done, label %loop
done:
  %to = getelementptr [16 x i8], ptr %out, i32 %block, i32 %thread
  store i8 %sum, ptr %to
  ret void
}
!nvvm.annotations = !{!0}
!0 = !{ptr @histogram, !"kernel", i32 1}
"#;

#[test]
fn threads_meet_at_a_barrier() {
    let bytes = flow::input(0);
    let counts = |tile: &[u8]| {
        (0..16)
            .map(|digit| tile.iter().filter(|&it| it % 16 == digit).count() as u8)
            .collect::<Vec<_>>()
    };
    let run = |text: &str| {
        ptx::load(&compile(&for_processor("sm_50"), text).unwrap(), |machine| {
            let (input, output) = (machine.upload(&bytes), machine.upload(&[0; 256]));
            machine.launch(
                "histogram",
                [16, 1],
                [16, 1],
                &[&[input, output].map(u64::to_le_bytes).concat()],
            );
            machine.download(output)
        })
    };
    let expected: Vec<_> = bytes.chunks(16).flat_map(counts).collect();
    assert_eq!(run(HISTOGRAM), expected);
    assert_ne!(run(&HISTOGRAM.replace("call void @llvm.nvvm.barrier0()", "")), expected);
}

pub const VARIABLES: &str = r#"
@table = addrspace(1) global { ptr, i16, ptr, ptr addrspace(4) } { ptr getelementptr (i8, ptr @.text, i64 1), i16 -2, ptr @twice, ptr addrspace(4) @gains }
@.text = private constant [4 x i8] c"abc\00"
@gains = weak addrspace(4) constant [4 x half] [half 1.0, half undef, half 2.0, half 0.0], align 8
@param0 = addrspace(1) global <8 x i1> <i1 1, i1 0, i1 1, i1 0, i1 0, i1 0, i1 0, i1 1>
@dynamic = external addrspace(3) global [0 x float], align 16
@unused = external global i32
define internal signext i8 @twice(i8 signext %a) {
  %r = shl i8 %a, 1
  ret i8 %r
}
define i8 @f() {
  %text = load ptr, ptr addrspace(1) @table
  %letter = load volatile i8, ptr %text
  %callee = load ptr, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @table, i64 16)
  %doubled = call i8 %callee(i8 signext %letter)
  %mask = load i8, ptr addrspace(1) @param0
  store i8 %mask, ptr addrspace(3) getelementptr (float, ptr addrspace(3) @dynamic, i64 2)
  %r = xor i8 %doubled, %mask
  ret i8 %r
}
"#;

#[test]
fn variables_are_defined_after_those_that_they_point_to() {
    let assembly = compile(&for_processor("sm_80"), VARIABLES).unwrap();
    expect![[r#"
        .version 7.0
        .target sm_80
        .address_size 64

        .extern .shared .align 16 .b8 dynamic[];

        .func (.param .b32 func_retval0) twice(.param .b32 twice_param_0);

        .global .align 1 .b8 $_text$1[4] = {97, 98, 99};

        .weak .const .align 8 .b8 gains[8] = {0, 60, 0, 0, 0, 64};

        .visible .global .align 1 .b8 param0[1] = {133};

        .visible .global .align 8 .u64 table[4] = {generic($_text$1)+1, 65534, twice, gains};

        .func (.param .b32 func_retval0) twice(
        	.param .b32 twice_param_0
        )
        {
        	.reg .b16 %rs<3>;
        	.reg .b32 %r<4>;
        	ld.param.b8 %rs1, [twice_param_0];
        	shl.b16 %rs2, %rs1, 1;
        	cvt.u32.u16 %r1, %rs2;
        	shl.b32 %r2, %r1, 24;
        	shr.s32 %r3, %r2, 24;
        	st.param.b32 [func_retval0], %r3;
        	ret;
        }

        .visible .func (.param .b32 func_retval0) f(
        )
        {
        	.reg .b16 %rs<5>;
        	.reg .b32 %r<6>;
        	.reg .b64 %rd<3>;
        	ld.global.b64 %rd1, [table];
        	ld.volatile.b8 %rs1, [%rd1];
        	ld.global.b64 %rd2, [table+16];
        	{
        	.param .b32 param0_;
        	.param .b32 retval0;
        	prototype: .callprototype (.param .b32 _) _ (.param .b32 _);
        	cvt.u32.u16 %r1, %rs1;
        	shl.b32 %r2, %r1, 24;
        	shr.s32 %r3, %r2, 24;
        	st.param.b32 [param0_], %r3;
        	call (retval0), %rd2, (param0_), prototype;
        	ld.param.b8 %rs2, [retval0];
        	}
        	ld.global.b8 %rs3, [param0];
        	st.shared.b8 [dynamic+8], %rs3;
        	xor.b16 %rs4, %rs2, %rs3;
        	cvt.u32.u16 %r4, %rs4;
        	and.b32 %r5, %r4, 255;
        	st.param.b32 [func_retval0], %r5;
        	ret;
        }
    "#]]
    .assert_eq(&assembly);
    assert_eq!(
        ptx::load(&assembly, |machine| machine.call("f", &[])),
        [(b'b' * 2) ^ 0x85, 0, 0, 0]
    );
}

#[test]
fn an_offset_that_does_not_fit_an_access_is_added_first() {
    let text = "define i32 @f(ptr %p) {
      %near = getelementptr i32, ptr %p, i64 -3
      %far = getelementptr i8, ptr %p, i64 2147483648
      %r = load i32, ptr %near
      store i32 %r, ptr %far
      ret i32 %r
    }";
    expect![[r#"
        ld.param.b64 %rd1, [f_param_0];
        add.s64 %rd2, %rd1, 2147483648;
        ld.b32 %r1, [%rd1+-12];
        st.b32 [%rd2], %r1;
        st.param.b32 [func_retval0], %r1;
        ret;
    "#]]
    .assert_eq(&crate::assembly::instructions("sm_80", text));
}

#[test]
fn inline_assembly_gets_its_registers() {
    let text = r#"define i32 @f(i32 %a, i32 %b) {
      %both = call { i32, i32 } asm "sub.s32 $0, $0, $3; shl.b32 ${1}, $2, $4;", "=r,=&r,0,r,n,~{memory}"(i32 %a, i32 %b, i8 4)
      %low = extractvalue { i32, i32 } %both, 0
      %high = extractvalue { i32, i32 } %both, 1
      %sum = add i32 %low, %high
      %r = add i32 %sum, %a
      ret i32 %r
    }"#;
    let assembly = compile(&for_processor("sm_80"), text).unwrap();
    let result = ptx::load(&assembly, |machine| machine.call("f", &[&[9, 0, 0, 0], &[2, 0, 0, 0]]));
    assert_eq!(result, [7 + 7 * 16 + 9, 0, 0, 0]);
}

/// Instructions on halves take a constant only in a register.
#[test]
fn each_branch_has_the_constants_that_it_needs() {
    let text = "define half @f(half %a, i1 %is_sum) {
      %three = fadd half 1.0, 2.0
      br i1 %is_sum, label %sum, label %product
    sum:
      %s = fadd half %a, %three
      ret half %s
    product:
      %p = fmul half %a, %three
      ret half %p
    }";
    ptx::load(&compile(&for_processor("sm_80"), text).unwrap(), |machine| {
        // 2 * 3 and 2 + 3.
        let results = [0, 1].map(|is_sum| machine.call("f", &[&[0, 0x40], &[is_sum, 0, 0, 0]]));
        assert_eq!(results, [[0, 0x46], [0, 0x45]]);
    });
}
