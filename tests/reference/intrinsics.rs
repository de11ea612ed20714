//! `--gen-intrinsics` on LLVM's `Intrinsics.td`, compiled and run.

use std::collections::{HashMap, HashSet};
use std::process::Command;
use std::sync::LazyLock;

use tdgen_backend::nvptx;

use crate::programs::{output_of, run_against};
use crate::{INSTALLED, REFERENCE};

fn input() -> String {
    format!("{INSTALLED}/llvm/IR/Intrinsics.td")
}

/// A line for each of LLVM's intrinsics, as its compiled table answers.
static LISTING: LazyLock<String> = LazyLock::new(|| {
    let records = tdgen::loader().include_dir(INSTALLED).load_file(input()).unwrap();
    let tables = tdgen::Generator::new().intrinsics().generate(&records).unwrap();
    let statements = r#"
        assert_eq!(Intrinsic::lookup("llvm.minimum.v2f16"), Some(Intrinsic::Minimum));
        assert_eq!(Intrinsic::lookup("llvm.memcpy.inline.p0.p0.i64"), Some(Intrinsic::MemcpyInline));
        assert_eq!(Intrinsic::lookup("llvm.trap.i32"), None);
        for &it in Intrinsic::ALL {
            assert_eq!(Intrinsic::from_name(it.name()), Some(it));
            println!("{} {:?} {:?} {:?} {:?}", it.name(), it.results(), it.params(), it.properties(), it.clang_builtin());
        }"#;
    run_against(&tables, statements)
});

fn line_of(name: &str) -> &'static str {
    LISTING.lines().find(|line| line.split(' ').next() == Some(name)).expect(name)
}

#[test]
#[ignore = "needs llvm-22 and llvm-22-dev"]
fn every_name_is_found_in_llvms_order() {
    let cpp =
        output_of(Command::new(REFERENCE).args(["-gen-intrinsic-impl", "-I", INSTALLED, &input()]));
    let theirs: Vec<_> = cpp
        .lines()
        .filter_map(|line| line.trim().strip_prefix('"')?.strip_suffix("\\0\""))
        .filter(|name| name.starts_with("llvm."))
        .collect();
    let ours: Vec<_> = LISTING.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(
        theirs.len() > 16_000 && ours == theirs,
        "{} names against {}",
        ours.len(),
        theirs.len()
    );
    println!("{} names agree", ours.len());
}

#[test]
#[ignore = "needs llvm-22-dev"]
fn arguments_that_llvm_only_encodes_are_recovered() {
    let expected = [
        ("llvm.vector.deinterleave3", "FewerLanes { slot: 0, divisor: 3 }"),
        ("llvm.is.fpclass", "[SameLanes { slot: 0, element: Value(i1) }]"),
        ("llvm.is.fpclass", "ImmArg { operand: Param(1) }"),
        ("llvm.amdgcn.dispatch.ptr", "[Pointer { address_space: 4 }]"),
        ("llvm.dx.fdot", "SameLanes { slot: 0, element: Element { slot: 0 } }"),
        ("llvm.returnaddress", "[Pointer { address_space: 0 }]"),
        ("llvm.experimental.stackmap", "[Value(i64), Value(i32), VarArgs]"),
    ];
    for (name, part) in expected {
        assert!(line_of(name).contains(part), "{}", line_of(name));
    }
    assert!(!LISTING.contains("Other { slot"), "a class of types is not known");
    assert!(
        !LISTING.contains("element: Value(OtherVT)"),
        "a matching type was taken for a fixed one"
    );
}

#[test]
#[ignore = "needs llvm-22-dev"]
fn our_surface_intrinsics_are_llvms() {
    let is_surface =
        |line: &&str| line.starts_with("llvm.nvvm.suld.") || line.starts_with("llvm.nvvm.sust.");
    let theirs: HashSet<_> = LISTING.lines().filter(is_surface).collect();
    let surfaces: Vec<_> =
        nvptx::Intrinsic::ALL.iter().filter(|it| is_surface(&it.name())).collect();
    assert_eq!((surfaces.len(), theirs.len()), (375, 375));
    for it in surfaces {
        let ours = format!(
            "{} {:?} {:?} {:?} {:?}",
            it.name(),
            it.results(),
            it.params(),
            it.properties(),
            it.clang_builtin()
        );
        assert!(theirs.contains(ours.as_str()), "{ours}\nagainst\n{}", line_of(it.name()));
    }
}

/// Those that are left are one type of an overloaded intrinsic, or a name that older IR has.
#[test]
#[ignore = "needs llvm-22-dev"]
fn our_other_intrinsics_have_llvms_types() {
    let theirs: HashMap<_, _> = LISTING.lines().filter_map(|line| line.split_once(' ')).collect();
    let mut left = String::new();
    for it in nvptx::Intrinsic::ALL {
        let ours = format!("{:?} {:?}", it.results(), it.params());
        match theirs.get(it.name()) {
            Some(line) => {
                assert!(line.starts_with(&ours), "{}: {ours}\nagainst\n{line}", it.name())
            }
            None => left += &format!("{}\n", it.name()),
        }
    }
    expect_test::expect![[r#"
        llvm.convert.from.fp16.f32
        llvm.nvvm.barrier0
        llvm.nvvm.ex2.approx.f32
        llvm.nvvm.ex2.approx.ftz.f32
        llvm.nvvm.fabs.f32
        llvm.nvvm.fabs.f64
        llvm.nvvm.fabs.ftz.f32
    "#]]
    .assert_eq(&left);
}
