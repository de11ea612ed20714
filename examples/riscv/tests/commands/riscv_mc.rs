//! Flags, input and errors.

use crate::{run, squeezed, RISCV_MC};

/// The exit status, and then the lines of the output and of the errors.
#[track_caller]
fn check(args: &str, input: impl AsRef<[u8]>, status: i32, expected: &[&str]) {
    let run = run(RISCV_MC, args, input);
    let lines: Vec<_> = run.stdout.lines().chain(run.stderr.lines()).map(squeezed).collect();
    assert_eq!(lines, expected);
    assert_eq!(run.status, Some(status));
}

#[test]
fn features_decide_the_encoding() {
    let long = "li a0, 1 # encoding: [0x13,0x05,0x10,0x00]";
    let short = "li a0, 1 # encoding: [0x05,0x45]";
    for (flags, line) in [
        ("-triple=riscv64", long),
        ("-triple riscv64-unknown-elf -mattr=+m,+c", short),
        ("-mcpu=rv64gc", short),
        ("-mcpu=rv64gc --mattr -c", long),
    ] {
        check(&format!("{flags} --show-encoding"), "addi x10, zero, 1", 0, &[line]);
    }
}

#[test]
fn the_printer_has_options() {
    check("-mattr=+c --disassemble", "0x05 0x45", 0, &["li a0, 1"]);
    check("-mattr=+c --disassemble -M no-aliases -M numeric", "0x05 0x45", 0, &["c.li x10, 1"]);
}

#[test]
fn assembling_goes_on_after_an_error() {
    let expected = [
        "nop",
        "ret",
        "<stdin>:3:3: error: unknown mnemonic",
        "<stdin>:4:8: error: expected a register of GPR (`zero` to `t6`)",
        "<stdin>:5:1: error: this instruction needs `d`",
    ];
    check("", "nop\n# A comment\n  frob\nmv a0, f1\nfmv.d f0, f1\n\nret", 1, &expected);
}

#[test]
fn bytes_run_on_from_line_to_line_but_not_out_of_brackets() {
    check("--disassemble", "0x13, 0 # low\n0 0x00 0x73 0 0 0", 0, &["nop", "ecall"]);
    let warning = "<stdin>:1:2: warning: invalid instruction encoding";
    check("--disassemble", "[0x13 0x00]\n[0x73 0 0 0]", 1, &["ecall", warning]);
}

#[test]
fn disassembling_skips_a_whole_invalid_instruction() {
    let warning = "<stdin>:1:1: warning: invalid instruction encoding";
    check("--disassemble", "0x0b 0x00 0x13 0x00 0x73 0 0 0", 1, &["ecall", warning]);
    check("--disassemble", "0x100", 1, &["<stdin>:1:1: error: expected a byte, such as 0x13"]);
}

#[test]
fn any_line_end_and_any_comment_is_read() {
    check("", "# One\rnop\r\nfrob\r", 1, &["nop", "<stdin>:3:1: error: unknown mnemonic"]);
    check("-", "\u{FEFF}nop\r\nret\r\n", 0, &["nop", "ret"]);
    check("", b"nop # caf\xE9\r\n", 0, &["nop"]);
}

#[test]
fn a_file_is_named_in_its_errors() {
    let errors = run(RISCV_MC, "-mcpu=rv64gc factorial.s", "").stderr;
    assert!(errors.starts_with("factorial.s:2:11: error: expected "), "{errors}");
}

#[test]
fn a_wrong_flag_is_an_error() {
    for (args, message) in [
        ("-triple=x86_64", "the only triple is `riscv64`"),
        ("-mcpu=z80", "the only processor is `rv64gc`"),
        ("-mattr=+v", "unknown feature `+v`"),
        ("-mattr", "-mattr needs a value"),
        ("-M loud", "unknown option `-M loud`"),
        ("--frob", "unexpected argument `--frob`"),
        ("missing.s", "cannot read missing.s"),
    ] {
        let run = run(RISCV_MC, args, "nop");
        assert_eq!((run.status, run.stdout.as_str()), (Some(1), ""));
        assert!(run.stderr.starts_with(&format!("riscv-mc: error: {message}")), "{}", run.stderr);
    }
    assert!(run(RISCV_MC, "--help", "").stdout.starts_with("Usage: riscv-mc"));
}
