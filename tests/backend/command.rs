//! The `td-llc` command.

use std::path::Path;
use std::process::{Command, Output};

use expect_test::expect;

const SUBTRACT: &str = "target triple = \"amdgcn-amd-amdhsa\"
define half @f(half %a, half %b) {
  %same = fmul half %b, 1.0
  %r = fsub half %a, %same
  ret half %r
}";

fn folder_with(text: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.ll"), text).unwrap();
    folder
}

fn run(folder: &Path, arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_td-llc"));
    command.current_dir(folder).args(arguments.split(' ')).output().unwrap()
}

#[test]
fn flags_are_spelt_as_for_llc() {
    let folder = folder_with(SUBTRACT);
    let output = run(folder.path(), "-mtriple=amdgcn -mcpu=fiji -global-isel a.ll -o -");
    assert!(String::from_utf8_lossy(&output.stdout).contains("v_sub_f16_e32 v0, v0, v1"));
    for (arguments, file) in
        [("a.ll -mcpu fiji", "a.s"), ("--mcpu=fiji -global-isel=0 -mattr=+sdwa a.ll -o b", "b")]
    {
        assert!(run(folder.path(), arguments).status.success());
        assert_eq!(std::fs::read(folder.path().join(file)).unwrap(), output.stdout);
    }
}

#[test]
fn a_wrong_flag_fails_as_any_error_does() {
    let folder = folder_with(SUBTRACT);
    for (arguments, named) in [
        ("a.ll", "--mcpu"),
        ("-mcpu=fiji -march=amdgcn a.ll", "'-m'"),
        ("-mcpu=fiji -global-isel=maybe a.ll", "'maybe'"),
    ] {
        let output = run(folder.path(), arguments);
        assert_eq!(output.status.code(), Some(1), "{arguments}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(named), "{arguments}");
    }
    assert!(run(folder.path(), "-help").status.success());
}

#[test]
fn lists_of_features_add_up() {
    let arguments = "-mtriple=nvptx64 -mcpu=sm_53 -mattr=+ptx78 -mattr=+ptx70 a.ll -o -";
    let output = run(folder_with(SUBTRACT).path(), arguments);
    assert!(String::from_utf8_lossy(&output.stdout).starts_with(".version 7.8"));
}

#[test]
fn each_stage_is_shown_with_the_rules_that_fired() {
    let output = run(folder_with(SUBTRACT).path(), "-mcpu=tahiti -print-after-all a.ll");
    let shown = String::from_utf8(output.stderr).unwrap();
    // Lines of the descriptions move with every edit.
    let lines = shown.lines().map(|line| line.split_once(".td:").map_or(line, |(start, _)| start));
    expect![[r#"
        *** f after read
          t0: f16 = argument 0
          t1: f16 = argument 1
          t3: f16 = fmul t1, 1.0
          t4: f16 = fsub t0, t3
          return t4
        *** f after simplify
          ; 1 x TimesOne in identities.td
          t0: f16 = argument 0
          t1: f16 = argument 1
          t3: f16 = fsub t0, t1
          return t3
        *** f after legalize
          ; 1 x SubtractHalves in arithmetic.td
          ; 1 x ThroughF32 in arithmetic.td
          t0: f16 = argument 0
          t1: f16 = argument 1
          t3: f16 = fneg t1                                ; SubtractHalves in arithmetic.td
          t4: f32 = fpextend t0                            ; ThroughF32 in arithmetic.td
          t5: f32 = fpextend t3                            ; ThroughF32 in arithmetic.td
          t6: f32 = fadd t4, t5                            ; ThroughF32 in arithmetic.td
          t7: f16 = fpround t6                             ; ThroughF32 in arithmetic.td
          return t7
        *** f after combine
          t0: f16 = argument 0
          t1: f16 = argument 1
          t3: f16 = fneg t1                                ; SubtractHalves in arithmetic.td
          t4: f32 = fpextend t0                            ; ThroughF32 in arithmetic.td
          t5: f32 = fpextend t3                            ; ThroughF32 in arithmetic.td
          t6: f32 = fadd t4, t5                            ; ThroughF32 in arithmetic.td
          t7: f16 = fpround t6                             ; ThroughF32 in arithmetic.td
          return t7
        *** f after select
          t4 = V_CVT_F32_F16(t0)                           ; arithmetic
          t5 = V_CVT_F32_F16(-t1)                          ; arithmetic
          t6 = V_ADD_F32(t4, t5)                           ; formats
          t7 = V_CVT_F16_F32(t6)                           ; arithmetic
        *** f after print
          .globl f
          .p2align 2
          .type f,@function
        f:
          s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
          v_cvt_f32_f16_e32 v0, v0
          v_cvt_f32_f16_e64 v1, -v1
          v_add_f32_e32 v0, v0, v1
          v_cvt_f16_f32_e32 v0, v0
          s_setpc_b64 s[30:31]
          .size f, .-f
    "#]]
    .assert_eq(&lines.map(|line| line.replace('\t', "  ") + "\n").collect::<String>());
}

#[test]
fn a_failure_leaves_the_output_as_it_was() {
    let folder = folder_with(&SUBTRACT.replace("fsub", "frem"));
    std::fs::write(folder.path().join("a.s"), "old").unwrap();
    let failures = [
        "-mcpu=fiji a.ll",
        "-mcpu=fiji -mattr=+fast a.ll",
        "-mtriple=x86_64 -mcpu=k8 a.ll",
        "-mcpu=fiji --libdevice a.ll",
        "-mtriple=amdgcn--linux -mcpu=fiji a.ll",
        "-mtriple=nvptx64-nvidia-amdhsa -mcpu=sm_80 a.ll",
    ];
    let messages = failures.map(|arguments| {
        let output = run(folder.path(), arguments);
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stderr).unwrap().split(';').next().unwrap().trim_end().to_owned()
            + "\n"
    });
    expect![[r#"
        a.ll:4:8: error: fiji has no rule for `frem`
          %r = frem half %a, %same
               ^
        error: expected `+` or `-` and a feature, found `+fast`
        error: expected the target nvptx64 or amdgcn, found `x86_64`
        error: libdevice is only for nvptx64
        error: expected the system amdhsa, amdpal, mesa3d or none, found `linux` in `amdgcn--linux`
        error: expected the system cuda or none, found `amdhsa` in `nvptx64-nvidia-amdhsa`
    "#]]
    .assert_eq(&messages.concat());
    assert_eq!(std::fs::read_to_string(folder.path().join("a.s")).unwrap(), "old");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
}
