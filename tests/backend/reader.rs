//! The reader of LLVM IR: the spellings that it accepts, and what it says of the rest.

use expect_test::expect;
use tdgen_backend::Module;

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

%pair = type { half, float }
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
        two words(half, i16 signext, float inreg) -> { half, float } Weak own=yes denormal-fp-math-f32=preserve-sign
          t0 = fadd nnan contract (p0, f16 <0x3e00>) -> [f16]
          t1 = fmul reassoc nnan ninf nsz arcp contract afn (p2, f32 <0x3dcccccd>) -> [f32]
          t2 = @llvm.minimum.f16 afn (t0, f16 <0x8000>) -> [f16]
          ret [t2, t1]
        vectors(<2 x bfloat>, i1 zeroext) -> <2 x bfloat> Internal fastcc
          t0 = select nsz (p1, v2bf16 <0x3f80, 0x3f80>, v2bf16 <0xc000, undef>) -> [v2bf16]
          t1 = fcmp ult (t0, v2bf16 <0x0, 0x0>) -> [v2i1]
          t2 = add (i16 <0xffff>, i16 <0x10>) -> [i16]
          t3 = shufflevector <0x1, undef> (t0, v2bf16 <undef, undef>) -> [v2bf16]
          ret [t3]
    "#]].assert_eq(&module.to_string());
    let from_windows = format!("\u{feff}{}", SPELLINGS.replace('\n', "\r\n"));
    assert_eq!(Module::read("a.ll", &from_windows).unwrap().to_string(), module.to_string());
}

#[test]
fn an_error_shows_its_line() {
    let text = "define void @f(i1 %c) {\n  br i1 %c, label %a, label %b\n}";
    expect![[r#"
        a.ll:2:3: error: `br` is not supported: a function is one block that does not touch memory
          br i1 %c, label %a, label %b
          ^"#]]
    .assert_eq(&Module::read("a.ll", text).unwrap_err().to_string());
}

#[test]
fn what_cannot_be_read_is_named() {
    let bodies = [
        "%r = load half, ptr null",
        "%r = fadd half %x, 0.1",
        "%r = fadd half %x, 1",
        "%r = fadd half %x, %y",
        "%r = fadd float %x, %x",
        "%r = add half %x, %x",
        "%r = fcmp lt half %x, %x",
        "%r = fpext half %x to bfloat",
        "%r = fneg <2 x half> <half 1.0>",
        "%r = fneg <5 x half> undef",
        "%r = fneg fp128 undef",
        "%r = fneg half bitcast (i16 1 to half)",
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
        "@g = global i32 0",
        "!nvvm.annotations = !{!0} !0 = !{ptr @f, !\"kernel\", i32 1}",
        "define void @f(ptr %p) {",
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
        2:6 `load` is not supported: a function is one block that does not touch memory
        2:20 `half` cannot hold 0.1 exactly; the nearest value is 0x3FB9980000000000
        2:20 expected a value of type `half`, found `1`
        2:20 `%y` is not defined before this
        2:17 `%x` has the type `half`, not `float`
        2:10 expected an integer type for `add`, found `half`
        2:11 expected a predicate of `fcmp`, found `lt`
        2:23 `fpext` cannot turn `half` into `bfloat`
        2:22 expected 2 lanes, found 1
        2:11 a vector of 5 is not supported: it may have 2, 3, 4, 8 or 16 lanes
        2:11 the type `fp128` is not supported
        2:16 the constant expression `bitcast` is not supported
        2:35 `{ half }` has no field 1
        2:52 expected a vector of `i32` constants below 4
        2:1 this call has no result to name
        2:1 `%x` is defined twice
        2:1 `%0` is out of order: the next number is %1
        2:6 expected an instruction, found `fnegate`
        2:5 the function returns `half`, not `float`
        2:13 a second block is not supported
        3:1 expected an instruction, found `}`
        1:1 the global `@g` is not supported
        1:1 a kernel in `!nvvm.annotations`, unlike `define ptx_kernel`, is not supported
        1:16 the type `ptr` is not supported
        1:16 this `(` is never closed
        1:1 this string has no end
        1:1 unexpected character 'é'
    "#]]
    .assert_eq(&messages.collect::<String>());
}

#[test]
fn damaged_text_is_read_or_refused_at_a_place() {
    let words: Vec<_> = SPELLINGS.split_inclusive([' ', '(', ')', ',', '\n']).collect();
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..3000 {
        let mut damaged = words.clone();
        let (at, other) = (random.usize(..words.len()), random.usize(..words.len()));
        match random.u8(..3) {
            0 => damaged.truncate(at),
            1 => damaged[at] = "",
            _ => damaged[at] = words[other],
        }
        if let Err(error) = Module::read("a.ll", &damaged.concat()) {
            assert!(error.line_and_column().is_some(), "{error}");
        }
    }
}
