//! `--decode`, and the picture that `--explain` ends with.

use std::path::Path;

use expect_test::expect;

use crate::{Project, Run, run_in};

/// `args` start with a file of the repository.
fn run(args: &str) -> Run {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    run_in(root, &args.split(' ').collect::<Vec<_>>(), "")
}

/// Without the first line of each answer, which has a path.
fn decode(machine: &str, word: &str) -> String {
    let text = run(&format!("codegen/tests/compiled/td/{machine}.td --decode {word}")).output();
    text.lines().map(|line| line.split("  codegen").next().unwrap().to_owned() + "\n").collect()
}

#[test]
fn the_manual_shows_what_is_printed() {
    let args = "examples/riscv/isa/riscv.td --decode 0x00a50533";
    let shown = format!("$ tdgen {args}\n{}```", run(args).output().replace('\\', "/"));
    assert!(include_str!("../../../docs/machine-code.md").contains(&shown), "{shown}");
}

#[test]
fn a_field_is_shown_with_what_it_stands_for() {
    expect![[r#"
        BRANCH
          b${when} $to
            15  10   9  8   7 0
          ┌────────┬──────┬─────┐
          │ 010000 │ when │ to  │
          └────────┴──────┴─────┘
          when = 1: ne
          to   = 254: 0
        LOAD
          ld $d, $at
            15 12   11 10   9   8      7    0
          ┌───────┬───────┬───┬──────┬────────┐
          │ 0110  │   d   │ ? │ base │ offset │
          └───────┴───────┴───┴──────┴────────┘
          d      = 2: C
          base   = 1: Y
          offset = 254: -2
        ENTER
          enter $size
            7  4   3  0
          ┌──────┬──────┐
          │ 1001 │ size │
          └──────┴──────┘
          size = 3: -8
        BRANCH
          b${when} $to
            15  10   9  8   7 0
          ┌────────┬──────┬─────┐
          │ 010000 │ when │ to  │
          └────────┴──────┴─────┘
          when = 3: not one of Condition
          to   = 0: 2
    "#]]
    .assert_eq(
        &["0x41FE", "0x69fe", "0b1001_0011", "0x43_00"].map(|it| decode("byte", it)).concat(),
    );
}

#[test]
fn each_instruction_with_those_bits_is_named_with_what_it_needs() {
    expect![[r#"
        BRK
          brk
            7      0
          ┌──────────┐
          │ 00001100 │
          └──────────┘

        WAKE
          wake
          needs HasTurbo
          in the namespace Turbo
            7      0
          ┌──────────┐
          │ 00001100 │
          └──────────┘
        RET
          ret
          unpredictable: a bit of its SoftFail differs
            7    2   1  0
          ┌────────┬──────┐
          │ 000001 │ (00) │
          └────────┴──────┘
    "#]]
    .assert_eq(&(decode("byte", "0x0c") + &decode("byte", "0x05")));
}

#[test]
fn the_count_of_digits_chooses_a_length() {
    assert!(decode("byte", "0x04").starts_with("RET\n"));
    let longer = run("codegen/tests/compiled/td/byte.td --decode 0x0004").failure();
    assert_eq!(longer.trim_end(), "error: no instruction has the encoding 0x0004");
    assert!(decode("byte", "0x4").starts_with("RET\n"));
}

const UNDECLARED: &str = r#"
    include "tdgen/Target.td"
    def R0 : Register<"r0">;
    def GPR : RegisterClass<"M", [i32], 32, (add R0)>;
    def shifted : Operand<i32> { let MIOperandInfo = (ops GPR, i32imm); }
    def ANY : Inst<(outs), (ins i32imm:$n), ".byte $n"> { bits<8> n; bits<8> Inst = n; }
    def ADD : Inst<(outs), (ins shifted:$a), "add $a"> { bits<4> a; bits<8> Inst = { 0b0001, a }; }
    def NOP : Inst<(outs), (ins), "nop"> { bits<8> Inst = 0x10; }
    def SUB : Inst<(outs), (ins shifted:$a), "sub $a"> { bits<4> a; bits<8> Inst = { 0b0001, a }; }
"#;

#[test]
fn a_description_with_mistakes_is_read_and_its_special_cases_come_first() {
    let project = Project::with(&[("a.td", UNDECLARED)]);
    let lines = |word| {
        let text = project.run(&format!("a.td --decode {word}")).output();
        let facts = text.lines().filter(|line| line.contains(['=', ':']));
        facts.map(str::trim).collect::<Vec<_>>().join("; ")
    };
    assert_eq!(lines("0x10"), "NOP  a.td:8; ADD  a.td:7; a = 0; SUB  a.td:9; a = 0");
    assert_eq!(lines("0x20"), "ANY  a.td:6; n = 32");
}

#[test]
fn a_word_must_be_a_number_and_a_machine_must_have_encodings() {
    let project = Project::with(&[("a.td", UNDECLARED), ("b.td", "include \"tdgen/Target.td\"")]);
    for word in ["16", "0x", "0x+10", "0b2", "0é", &format!("0x1{:032}", 0)] {
        let error = project.run(&format!("a.td --decode {word}")).failure();
        assert!(error.starts_with(&format!("error: `{word}` is not an encoding")), "{error}");
    }
    let error = project.run("b.td --decode 0x10").failure();
    assert!(error.starts_with("error: no instruction has an encoding"), "{error}");
}

#[test]
fn explain_draws_scattered_and_long_encodings() {
    let picture = |args| {
        let text = run(args).output();
        text[text.find("\nencoding\n").unwrap() + 1..].to_owned()
    };
    expect![[r#"
        encoding
            31           30        25   24 20   19 15   14 12   11        8   7            6     0
          ┌────────────┬──────────────┬───────┬───────┬───────┬─────────────┬────────────┬─────────┐
          │ offset[12] │ offset[10:5] │  rs2  │  rs1  │  000  │ offset[4:1] │ offset[11] │ 1100011 │
          └────────────┴──────────────┴───────┴───────┴───────┴─────────────┴────────────┴─────────┘
    "#]]
    .assert_eq(&picture("examples/riscv/isa/riscv.td --explain BEQ"));
    expect![[r#"
        encoding
            79        68   67 64
          ┌──────────────┬───────┐
          │ 000100100000 │   d   │
          └──────────────┴───────┘
            63    32
          ┌──────────┐
          │ n[63:32] │
          └──────────┘
            31    4   3  0
          ┌─────────┬──────┐
          │ n[31:4] │ 0000 │
          └─────────┴──────┘
    "#]]
    .assert_eq(&picture("codegen/tests/compiled/td/wide.td --explain MOVA"));
    for other in ["A", "SPILL", "NOP.Size"] {
        let text = run(&format!("codegen/tests/compiled/td/byte.td --explain {other}")).output();
        assert!(!text.contains('┌'), "{text}");
    }
}
