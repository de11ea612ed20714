//! What the command says of a back end in LLVM's style, on the stand-ins in `compiled/td/llvm/`.

use std::path::Path;

use expect_test::expect;

use crate::{Run, run_in};

/// `text` is the input, after `file` is included.
fn run(file: &str, text: &str, args: &str) -> Run {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/compiled/td/llvm");
    let args: Vec<_> = args.split(' ').collect();
    run_in(&folder, &args, &format!("include \"{file}.td\"\n{text}"))
}

const HOOKED: &str = r#"
    def common : Operand<"decodeCommon">;
    def rare : Operand<"decodeRare"> { let ParserMatchClass = AsmOperandClass<"Rare">; }
    def plain : Operand { let ParserMatchClass = AsmOperandClass<"Plain">; }
    class Op<bits<8> opcode, Operand first, Operand second> : Instruction<(ins first:$a, second:$b), NAME # " $a, $b"> {
      bits<4> a;
      bits<4> b;
      bits<16> Inst = { a, b, opcode };
    }
    def A : Op<1, common, common>;
    def B : Op<2, common, plain>;
    def C : Op<3, common, rare>;
    def D : Op<4, plain, plain>;
"#;

#[test]
fn hooks_are_listed_by_what_they_unlock() {
    expect![[r#"
        UNLOCKS  NEEDED BY  JOB          HOOK
              2          3  decode       decodeCommon
              0          1  decode       decodeRare
              1          2  parse        Plain
              0          1  parse        Rare
        1 of 4 instructions can be decoded, printed and encoded, and 0 also parsed.
        No `MachineCodeFormat` gives the byte order, which is so taken to be little-endian.
    "#]]
    .assert_eq(&run("headers", HOOKED, "--list-hooks").output());
    let declared = r#"
        include "tdgen/Meanings.td"
        def : MachineCodeFormat;
        def : OperandMeaning<["decodeCommon", "Plain"]>;
    "#;
    expect![[r#"
        UNLOCKS  NEEDED BY  JOB          HOOK
              1          1  decode       decodeRare
              0          1  parse        Rare
        3 of 4 instructions can be decoded, printed and encoded, and 3 also parsed.
    "#]]
    .assert_eq(&run("headers", &[HOOKED, declared].concat(), "--list-hooks").output());
}

#[test]
fn a_hook_is_a_method_unless_it_may_go_unwritten() {
    let method = "fn decode_common(features: &Features, field: u64) -> Option<i64>;";
    assert!(run("headers", HOOKED, "--gen-disassembler").output().contains(method));
    let code = run("headers", HOOKED, "--gen-disassembler --allow-unwritten-hooks").output();
    assert!(!code.contains("trait Hooks"));
}

#[test]
fn what_no_method_can_stand_for_is_refused() {
    let text = r#"
        def plain : Operand;
        def pair : Operand<"decodePair"> { let MIOperandInfo = (ops plain:$x, plain:$y); }
        def A : Instruction<(ins pair:$p), "a $p"> { bits<4> x; bits<4> y; bits<8> Inst = { x, y }; }
        def B : Instruction<(ins), "b"> { bits<8> stray; bits<16> Inst = { stray, 0b00000000 }; }
    "#;
    expect![[r#"
        error: `A` needs an `OperandMeaning` for `decodePair`, which no method can stand for
         --> <stdin>:5:13
          |
        5 |         def A : Instruction<(ins pair:$p), "a $p"> { bits<4> x; bits<4> y; bits<8> Inst = { x, y }; }
          |             ^
          |
          = help: with `--allow-unwritten-hooks`, it is reported as unsupported instead

        error: the field `stray` in the `Inst` of `B` belongs to no operand
         --> <stdin>:6:13
          |
        6 |         def B : Instruction<(ins), "b"> { bits<8> stray; bits<16> Inst = { stray, 0b00000000 }; }
          |             ^
          |
          = help: add an operand `$stray`, or set the field with `let`
          = help: with `--allow-unwritten-hooks`, it is reported as unsupported instead
        note: `stray` is declared here
         --> <stdin>:6:51
          |
        6 |         def B : Instruction<(ins), "b"> { bits<8> stray; bits<16> Inst = { stray, 0b00000000 }; }
          |                                                   ^^^^^

    "#]].assert_eq(&run("headers", text, "--gen-emitter").failure());
}

#[test]
fn a_back_end_without_encodings_is_refused() {
    let text = r#"def A : Instruction<(ins), "a">;"#;
    for args in ["--gen-emitter", "--gen-disassembler --allow-unwritten-hooks", "--list-hooks"] {
        let message = run("headers", text, args).failure();
        assert!(message.starts_with("error: no instruction has an encoding"), "{message}");
    }
}

#[test]
fn wrong_meanings_are_refused() {
    for (meaning, message) in [
        (r#"["decodeAddress"]> { let PartBits = [[0, 7]]; }"#, "for each of its 2 parts"),
        (r#"["decodeHigh"]> { let Scale = 0; }"#, "`Scale` cannot be 0"),
        (r#"["plain"]> { let DecoderCode = "None"; }"#, "both `DecoderCode` and `EncoderCode`"),
        (r#"["printPage"]> { let PCAlignment = 3; }"#, "must be a power of two"),
    ] {
        let failure =
            run("meanings", &format!("def : OperandMeaning<{meaning}"), "--list-hooks").failure();
        assert!(failure.contains(message), "{failure}");
    }
}

#[test]
fn a_target_can_number_bits_from_the_top() {
    let code = |is_reversed: bool, bits: &str| {
        let text = format!(
            r#"def Set : InstrInfo {{ let isLittleEndianEncoding = {is_reversed}; }}
               def Small : Target<Set>;
               def plain : Operand;
               def A : Instruction<(ins plain:$n), "a $n"> {{ bits<4> n; bits<16> Inst = {{ {bits} }}; }}"#
        );
        run("headers", &text, "--gen-emitter --gen-disassembler").output()
    };
    let usual = code(false, "0b110000000001, n");
    assert!(usual == code(true, "n{0...3}, 0b100000000011"));
    assert!(usual != code(true, "0b110000000001, n"));
}
