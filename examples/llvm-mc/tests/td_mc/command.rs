//! `td-mc`, run as a user would. The bytes are worked out from the architectures' manuals.

use std::io::Write;
use std::process::{Command, Stdio};

struct Run {
    is_success: bool,
    stdout: String,
    stderr: String,
}

/// `args` are split at spaces, and each tab of the output becomes one.
fn run(args: &str, input: impl AsRef<[u8]>) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_td-mc"));
    command.args(args.split_whitespace());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // A run that never reads its input may have ended already.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap().replace('\t', " ");
    Run {
        is_success: output.status.success(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

#[track_caller]
fn lines(args: &str, input: impl AsRef<[u8]>) -> Vec<String> {
    let run = run(args, input);
    assert!(run.is_success && run.stderr.is_empty(), "{}", run.stderr);
    run.stdout.lines().map(|line| line.trim().to_owned()).collect()
}

#[track_caller]
fn failure(args: &str, input: impl AsRef<[u8]>) -> String {
    let run = run(args, input);
    assert!(!run.is_success, "{}", run.stdout);
    run.stderr
}

#[test]
fn each_back_end_disassembles() {
    for (triple, bytes, text) in [
        ("riscv32", "0x33 0x05 0xb5 0x00", "add a0, a0, a1"),
        ("riscv64-unknown-linux-gnu", "0x3b 0x05 0xb5 0x00", "addw a0, a0, a1"),
        ("loongarch64", "0xa4 0x98 0x10 0x00", "add.d $a0, $a1, $a2"),
        ("aarch64", "0x20 0x00 0x02 0x8b", "add x0, x1, x2"),
    ] {
        assert_eq!(lines(&format!("-triple={triple} --disassemble"), bytes), [text]);
    }
}

#[test]
fn assembly_is_shown_with_its_bytes() {
    assert_eq!(
        lines("-triple riscv64 -show-encoding", "\u{FEFF}add a0,a0,a1 # sum\r\n\r\n# end"),
        ["add a0, a0, a1 # encoding: [0x33,0x05,0xb5,0x00]"]
    );
    assert_eq!(
        lines("-triple=loongarch64 --show-encoding", "add.d $r4, $r5, $r6"),
        ["add.d $a0, $a1, $a2 # encoding: [0xa4,0x98,0x10,0x00]"]
    );
}

#[test]
fn a_lone_cr_ends_a_comment() {
    assert_eq!(lines("-triple=riscv64", "# One\rnop"), ["nop"]);
    assert_eq!(lines("-triple=riscv64 --disassemble", "# One\r0x13 0 0 0"), ["nop"]);
}

#[test]
fn features_come_from_the_processor_and_then_each_list() {
    let multiply = "mul a0, a0, a1";
    assert_eq!(lines("-triple=riscv64 -mattr=+m", multiply), [multiply]);
    assert_eq!(lines("-triple=riscv64 -mcpu=sifive-u74", multiply), [multiply]);
    for flags in ["", "-mattr=+m -mattr=-zmmul", "-mattr=-zmmul -mcpu=sifive-u74"] {
        let message = failure(&format!("-triple=riscv64 {flags}"), multiply);
        assert!(
            message.starts_with("<stdin>:1:1: error:") && message.contains("Zmmul"),
            "{message}"
        );
    }
}

#[test]
fn aliases_and_register_names_can_be_switched_off() {
    for (flags, text) in [
        ("", "mv a0, a1"),
        ("-M no-aliases", "addi a0, a1, 0"),
        ("-M numeric", "mv x10, x11"),
        ("-M=no-aliases,numeric", "addi x10, x11, 0"),
    ] {
        let args = format!("-triple=riscv64 --disassemble {flags}");
        assert_eq!(lines(&args, "[0x13,0x85,0x05,0x00]"), [text]);
    }
}

#[test]
fn raw_code_has_addresses_and_may_hold_data() {
    let code = [0x02, 0, 0, 0x14, 0xFF, 0xFF, 0xFF, 0xFF, 0xC0, 0x03, 0x5F, 0xD6, 0x1F];
    assert_eq!(
        lines("-triple=aarch64 --raw --address=0x1000", code),
        ["1000: b 0x1008", "1004: .byte 0xff,0xff,0xff,0xff", "1008: ret", "100c: .byte 0x1f"]
    );
}

#[test]
fn a_mistake_has_its_place_and_the_rest_goes_on() {
    let bytes = run("-triple=riscv64 --disassemble", "[0x13 0 0]\n  0x100 0x13 0 0 0");
    assert_eq!((bytes.is_success, &*bytes.stdout), (false, " nop\n"));
    assert_eq!(
        bytes.stderr,
        "<stdin>:1:2: warning: invalid instruction encoding\n\
         <stdin>:2:3: error: expected a byte, such as 0x13\n"
    );
    let text = run("-triple=riscv64", "addi a0, a0, 2048\nnop");
    assert_eq!((text.is_success, &*text.stdout), (false, " nop\n"));
    assert_eq!(text.stderr, "<stdin>:1:14: error: expected a number from -2048 to 2047\n");
}

#[test]
fn an_unpredictable_instruction_gets_a_warning() {
    let run = run("-triple=aarch64 --disassemble", "0x20 0x00 0x40 0xa9");
    assert_eq!((run.is_success, &*run.stdout), (true, " ldp x0, x0, [x1]\n"));
    assert_eq!(run.stderr, "<stdin>:1:1: warning: potentially undefined instruction encoding\n");
}

#[test]
fn a_file_is_read_and_named() {
    assert!(failure("-triple=riscv64 Cargo.toml", "").starts_with("Cargo.toml:1:1: error:"));
}

#[test]
fn a_wrong_command_says_what_is_wrong() {
    for (args, message) in [
        ("", "name a machine with -triple"),
        ("-triple", "-triple needs a value"),
        ("-triple=x86_64", "there is no back end for `x86_64`"),
        ("-triple=aarch64", "the assembly of AArch64 cannot be parsed yet"),
        ("-triple=riscv64 -mcpu=z80", "unknown processor `z80`"),
        ("-triple=riscv64 -mattr=+warp", "unknown feature `+warp`"),
        ("-triple=riscv64 -M intel", "unknown option `-M intel`"),
        ("-triple=riscv64 --address=here", "--address needs a number"),
        ("-triple=riscv64 -fast", "unknown flag `-fast`"),
        ("-triple=riscv64 a.s b.s", "there can be only one file"),
        ("-triple=riscv64 missing.s", "cannot read missing.s"),
        ("-triple=riscv64 --disassemble", "<stdin> is not UTF-8; for machine code, use --raw"),
    ] {
        let stderr = failure(args, [0xFF]);
        assert!(stderr.starts_with(&format!("td-mc: error: {message}")), "{stderr}");
    }
    assert!(lines("--help", "")[0].starts_with("Usage: td-mc"));
}
