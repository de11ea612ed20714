//! The reader of LLVM IR: the spellings that it accepts, and what it says of the rest.

use expect_test::expect;
use tdgen_backend::Module;

use crate::{compile, for_processor};

const SPELLINGS: &str = r#"
; ModuleID = 'a.c'
source_filename = "a;b.c"
target datalayout = "e-i64:64"
target triple = "nvptx64-nvidia-cuda"
$pair = comdat any

define linkonce_odr dso_local noundef %pair @"two\20words"(half noundef nofpclass(nan inf),
    i16 signext range(i16 0, 8) %1, float inreg "key"="value" %"x y") local_unnamed_addr #1
    memory(argmem: read) "own"="yes" comdat($pair) align 4 !dbg !3 {
  %3 = fadd nnan contract half %0, 1.500000e+00, !fpmath !{float 2.5}, !dbg !4
    #dbg_value(half %3, !5, !DIExpression(), !4)
  call void @llvm.dbg.value(metadata half %3, metadata !5, metadata !DIExpression())
  fmul fast float %"x y", 0x3FB99999A0000000
  %call = tail call afn nofpclass(nan) half (half, half)
      @llvm.minimum.f16(half noundef %3, /* -0 */ half 0xH8000) nounwind memory(none) #0
  %a = insertvalue %pair { half undef, float 2.0 }, half %"call", 0
  %b = extractvalue { half, float } %a, 1
  %c = insertvalue %pair %a, float %4, 1
  ret %pair %c
}

define internal fastcc <2 x bfloat> @vectors(<2 x bfloat> %v, i1 zeroext %c) {
entry:
  %s = select nsz i1 %c, <2 x bfloat> splat (bfloat 0xR3F80), <2 x bfloat> <bfloat -2.0, bfloat poison>
  %p = fcmp ult <2 x bfloat> %s, zeroinitializer
  %i = add nuw nsw i16 -1, u0x10
  %r = shufflevector <2 x bfloat> %s, <2 x bfloat> undef, <2 x i32> <i32 1, i32 undef>
  ret <2 x bfloat> %r
}

define ptr @blocks(ptr addrspace(3) %0, ptr byval(%node) align 8 %1) {
  %3 = alloca [2 x %node], i32 3, align 16, addrspace(5)
  call void @llvm.assume(i1 true) [ "align"(ptr %1, i64 8) ]
  br label %later
5:
  store volatile <2 x i8> <i8 1, i8 undef>, ptr addrspace(3) %0, align 1, !tbaa !3
  switch i8 %byte, label %later [ i8 -1, label %5  i8 2, label %"the end" ]
later:
  %index = phi i64 [ 0, %2 ], [ ptrtoint (ptr getelementptr inbounds (i8, ptr @text, i64 1) to i64), %5 ]
  %at = getelementptr inbounds nuw %node, ptr %1, i64 1, i32 1, i64 %index
  %byte = load i8, ptr %at
  br i1 false, label %5, label %"the end", !llvm.loop !3
"the end":
  %r = call ptr %at([2 x i8] c"a\00", i128 -1)
  ret ptr null
}

@text = private unnamed_addr constant [3 x i8] c"hi\0A", align 1, !dbg !3
@llvm.used = appending global [1 x ptr] [ptr @text], section "llvm.metadata"
%pair = type { half, float }
%node = type <{ ptr, [3 x i16] }>
declare ptr @unused(ptr addrspace(1) nocapture, [2 x i128], ...) #0
attributes #0 = { nounwind }
attributes #1 = { alignstack=4 uwtable(sync) "flag" "denormal-fp-math-f32"="preserve-sign" }
!llvm.ident = !{!3}
!nvvm.annotations = !{}
!3 = distinct !DISubprogram(name: "f", flags: DIFlagA | DIFlagB, line: 1)
"#;

#[test]
fn ir_is_read_as_people_and_tools_write_it() {
    let module = Module::read("a.ll", SPELLINGS).unwrap();
    assert_eq!(module.triple(), Some("nvptx64-nvidia-cuda"));
    expect![[r#"
        two words(half noundef nofpclass, i16 signext range, float inreg key=value) -> { half, float } dso_local noundef Weak local_unnamed_addr alignstack=4 uwtable flag denormal-fp-math-f32=preserve-sign memory own=yes comdat=pair align=4
          t3: half = fadd nnan contract (t0, 0x3e00)
          call @llvm.dbg.value ()
          t4: float = fmul reassoc nnan ninf nsz arcp contract afn (t2, 0x3dcccccd)
          t5: half = call @llvm.minimum.f16 afn (t3, 0x8000)
          t6: { half, float } = insertvalue field 0 (<undef, 0x40000000>, t5)
          t7: float = extractvalue field 1 (t6)
          t8: { half, float } = insertvalue field 1 (t6, t4)
          ret (t8)
        vectors(<2 x bfloat>, i1 zeroext) -> <2 x bfloat> Internal fastcc
          t2: <2 x bfloat> = select nsz (t1, splat (0x3f80), <0xc000, undef>)
          t3: <2 x i1> = fcmp ult (t2, zero)
          t4: i16 = add (0xffff, 0x10)
          t5: <2 x bfloat> = shufflevector <1, undef> (t2, undef)
          ret (t5)
        blocks(ptr addrspace(3), ptr byval(<{ ptr, [3 x i16] }>) align=8) -> ptr
          t2: ptr addrspace(5) = alloca 28 align 16 (0x3)
          call @llvm.assume ()
          br [b1] ()
        b1:
          t4: i64 = phi [b0, b2] (0x0, ptrtoint (getelementptr 0 + [1] (@text, 0x1)))
          t5: ptr = getelementptr 8 + [14, 2] (t1, 0x1, t4)
          t3: i8 = load align 1 (t5)
          br [b2, b3] (0x0)
        b2:
          store volatile align 1 (<0x1, undef>, t0)
          switch [b1, b2, b3] (t3, 0xff, 0x2)
        b3:
          t6: ptr = call t5 ("a\x00", 0xffffffffffffffffffffffffffffffff)
          ret (zero)
    "#]].assert_eq(&module.to_string());
    let from_windows = format!("\u{feff}{}", SPELLINGS.replace('\n', "\r\n"));
    assert_eq!(Module::read("a.ll", &from_windows).unwrap().to_string(), module.to_string());
}

#[test]
fn an_error_shows_its_line() {
    let text = "define void @f(i1 %c) {\n  fence seq_cst\n}";
    expect![[r#"
        a.ll:2:3: error: `fence` is not supported
          fence seq_cst
          ^"#]]
    .assert_eq(&Module::read("a.ll", text).unwrap_err().to_string());
}

#[test]
fn what_cannot_be_read_is_named() {
    let bodies = [
        "%r = load atomic half, ptr null seq_cst, align 2",
        "%r = atomicrmw add ptr null, i32 1 seq_cst",
        "%r = load half, half* null",
        "%r = load half, ptr null, align 3",
        "%r = load [5000 x i8], ptr null",
        "%r = alloca [4294967296 x [4294967296 x i8]]",
        "%r = getelementptr { i8 }, ptr null, i32 0, i32 1",
        "%r = fneg half %x  %p = phi half [%x, %0]",
        "br label %0",
        "br label %x",
        "br label %nowhere",
        "%r = musttail call half @f(half %x)",
        "%r = fadd half %x, 0.1",
        "%r = fadd half %x, 1",
        "%r = fadd half %x, %y  ret half %r",
        "%r = fadd float %x, %x",
        "%r = add half %x, %x",
        "%r = fcmp lt half %x, %x",
        "%r = fpext half %x to bfloat",
        "%r = fneg <2 x half> <half 1.0>",
        "%r = fneg <5 x half> undef",
        "%r = fneg fp128 undef",
        "%r = fneg half fneg (half 1.0)",
        "%r = extractvalue { half } undef, 1",
        "%r = shufflevector <2 x i1> undef, <2 x i1> undef, <2 x i32> <i32 0, i32 4>",
        "%r = call void @f()",
        "%x = fneg half %x",
        "%0 = fneg half %x",
        "%r = fnegate half %x",
        "ret float 1.0",
        "ret half %x next:",
        "",
    ];
    let files = [
        "@g = global [2 x i8] c\"a\"",
        "@g = alias i8, ptr @h",
        "@llvm.global_ctors = appending global [0 x ptr] []",
        "%t = type { %t }  @g = external global %t",
        "!nvvm.annotations = !{!0} !0 = !{ptr @f, !\"kernel\", i32 1}",
        "define void @f(...) {",
        "declare void @f(",
        "\"",
        "é",
    ];
    let texts = bodies.map(|body| format!("define half @f(half %x) {{\n{body}\n}}"));
    let messages = texts.iter().map(String::as_str).chain(files).map(|text| {
        let error = Module::read("a.ll", text).unwrap_err();
        let (line, column) = error.line_and_column().unwrap();
        format!("{line}:{column} {}\n", error.message())
    });
    expect![[r#"
        2:11 `atomic` is not supported
        2:6 `atomicrmw` is not supported
        2:21 a typed pointer is not supported: write `ptr`
        2:33 expected a power of two up to 4294967296, found `3`
        2:11 a value of over 4096 members is not supported
        2:13 this type is too large
        2:49 `{ i8 }` has no such member
        2:25 a `phi` must come before the rest of its block
        2:10 no branch may lead to the first block
        2:10 `%x` is of type `half`, not a block
        2:10 `%nowhere` is not defined
        2:6 `musttail` is not supported
        2:20 `half` cannot hold 0.1 exactly; the nearest value is 0x3FB9980000000000
        2:20 expected a value of type `half`, found `1`
        2:20 `%y` is not defined
        2:17 `%x` is of type `half`, not of type `float`
        2:10 expected an integer type for `add`, found `half`
        2:11 expected a predicate of `fcmp`, found `lt`
        2:23 `fpext` cannot turn `half` into `bfloat`
        2:22 expected 2 lanes, found 1
        2:11 a vector of 5 is not supported: it may have 2, 3, 4, 8 or 16 lanes
        2:11 the type `fp128` is not supported
        2:16 the constant expression `fneg` is not supported
        2:35 `{ half }` has no field 1
        2:52 expected a vector of `i32` constants below 4
        2:1 this call has no result to name
        2:1 `%x` is defined twice
        2:1 `%0` is out of order: the next number is %1
        2:6 expected an instruction, found `fnegate`
        2:5 the function returns `half`, not `float`
        3:1 expected an instruction, found `}`
        3:1 expected an instruction, found `}`
        1:22 this has not as many members as `[2 x i8]`
        1:6 an `alias` is not supported
        1:1 `@llvm.global_ctors` is not supported
        1:13 this is nested over 64 deep
        1:38 `@f` is not declared
        1:16 variable arguments are not supported
        1:16 this `(` is never closed
        1:1 this string has no end
        1:1 unexpected character 'é'
    "#]]
    .assert_eq(&messages.collect::<String>());
}

#[test]
fn damaged_text_is_compiled_or_refused_at_a_place() {
    let texts = [SPELLINGS, crate::kernels::HISTOGRAM, crate::kernels::VARIABLES];
    let texts =
        texts.map(|text| text.split_inclusive([' ', '(', ')', ',', '\n']).collect::<Vec<_>>());
    let mut random = fastrand::Rng::with_seed(4);
    for words in texts.iter().cycle().take(3000) {
        let mut damaged = words.clone();
        let (at, other) = (random.usize(..words.len()), random.usize(..words.len()));
        match random.u8(..3) {
            0 => damaged.truncate(at),
            1 => damaged[at] = "",
            _ => damaged[at] = words[other],
        }
        if let Err(error) = compile(&for_processor("sm_80"), &damaged.concat()) {
            assert!(error.line_and_column().is_some(), "{error}");
        }
    }
}
