//! The bytes of `byte.td`, in both directions.

use mc::named::{Condition, Speed};
use mc::{BuildError, DecodeError, Instruction, Operand, Operation, make};
use tdgen_compiled_tests::machine_code::byte::{Opcode, Register::*, mc};

use crate::byte_machine;

round_trips!();

const ALL: &str = "+mul,+timer,+turbo";

#[test]
fn each_instruction_has_its_text_and_its_bytes() {
    let cases: &[(Instruction, &str, &[u8])] = &[
        (make::nop(), "nop", &[0x00]),
        (make::speed(Speed::Slow), "speed slow", &[0x02]),
        (make::speed(Speed::Fast), "speed fast", &[0x03]),
        (make::ret(), "ret", &[0x04]),
        (make::inc(D), "inc d", &[0x0B]),
        (make::wake(), "wake", &[0x0C]),
        (make::mov(B, C), "mov b, c", &[0x16]),
        (make::mul(C, B), "mul c, b", &[0x29]),
        (make::shl(B, 1), "shl b, #1", &[0x34]),
        (make::shl(B, 4), "shl b, #4", &[0x37]),
        // A branch's field counts from its end.
        (make::branch(Condition::Eq, 0), "beq 0", &[0x40, 0xFE]),
        (make::branch(Condition::Ne, 129), "bne 129", &[0x41, 0x7F]),
        (make::branch(Condition::Lt, -126), "blt -126", &[0x42, 0x80]),
        (make::branch_far(Condition::Ne, 130), "bne 130", &[0x45, 0x00, 0x7F]),
        (make::branch_far(Condition::Lt, -127), "blt -127", &[0x46, 0xFF, 0x7E]),
        (make::branch_far(Condition::Eq, 32770), "beq 32770", &[0x44, 0x7F, 0xFF]),
        (make::jmp(0x12AB), "jmp $12ab", &[0x50, 0x12, 0xAB]),
        (make::call(0x12AB), "call $12ab", &[0x51, 0xAB, 0x12]),
        (make::load(C, Y, -2), "ld c, [y, -2]", &[0x69, 0xFE]),
        (make::store(D, X, 127), "st [x, 127], d", &[0x7C, 0x7F]),
        (make::set(B, 255), "ld b, #$ff", &[0x81, 0xFF]),
        (make::add(C, -128), "add c, #-128", &[0x86, 0x80]),
        (make::enter(-2), "enter -2", &[0x90]),
        (make::enter(-32), "enter -32", &[0x9F]),
        (make::in_(A, 1), "in a, keys", &[0xA0, 0x01]),
        (make::in_(B, 2), "in b, timer", &[0xA1, 0x02]),
        (make::in_(C, 3), "in c, 3", &[0xA2, 0x03]),
        (make::push(0b1101), "push a/c/d", &[0xBD]),
    ];
    let machine = byte_machine(ALL);
    for &(instruction, text, bytes) in cases {
        assert_eq!(machine.parse(text), Ok(instruction));
        assert_eq!(machine.printer().aliases(false).display(instruction).to_string(), text);
        assert_eq!(machine.encode(instruction).unwrap().bytes(), bytes, "{text}");
        let followed = [bytes, &[0xFF; 4]].concat();
        for input in [bytes, &followed] {
            let decoded = machine.decode(input).unwrap();
            assert_eq!((decoded.instruction, decoded.size), (instruction, bytes.len()));
            assert!(!decoded.is_unpredictable, "{text}");
        }
    }
    assert_eq!((mc::MIN_SIZE, mc::MAX_SIZE), (1, 3));
}

#[test]
fn every_first_byte_round_trips() {
    // Without features: 11 below 0x10, `mov`, `shl`, branches, jumps, `ld`, `st`, 8 with an
    // immediate, `enter`, `in` and `push`.
    let plain = 11 + 12 + 16 + 6 + 2 + 16 + 8 + 8 + 16 + 4 + 15;
    let mut random = fastrand::Rng::with_seed(1);
    for (flags, count) in [("", plain), (ALL, plain + 1 + 16)] {
        let machine = byte_machine(flags);
        for _ in 0..20 {
            let bytes = |first| [first, random.u8(..), random.u8(..)];
            let valid = (0..=255).map(bytes).filter_map(|it| decode_and_encode(&machine, &it));
            assert_eq!(valid.map(|it| print_and_parse(&machine, it)).count(), count);
        }
    }
}

#[test]
fn bytes_that_could_go_on_are_incomplete_and_others_invalid() {
    let machine = byte_machine("");
    for bytes in [&[][..], &[0x40], &[0x44], &[0x44, 0x00], &[0x50, 0x12], &[0x69]] {
        assert_eq!(machine.decode(bytes), Err(DecodeError::Incomplete), "{bytes:02x?}");
    }
    let invalid: [&[u8]; 8] = [
        &[0x01],
        &[0xFF, 0x00],
        // A fixed bit of `st`, a condition with no name, and an empty list.
        &[0x72],
        &[0x43, 0x00],
        &[0xB0],
        // `mov b, b`, and an instruction and a name that need features.
        &[0x15],
        &[0x29],
        &[0x03],
    ];
    for bytes in invalid {
        assert_eq!(machine.decode(bytes), Err(DecodeError::Invalid), "{bytes:02x?}");
    }
}

#[test]
fn soft_bits_and_code_make_an_instruction_unpredictable() {
    let decode = |flags, byte| {
        let decoded = byte_machine(flags).decode(&[byte]).unwrap();
        (decoded.instruction, decoded.is_unpredictable)
    };
    assert_eq!(decode("", 0x05), (make::ret(), true));
    assert_eq!(decode("", 0x06), (make::ret(), true));
    assert_eq!(decode("+mul", 0x25), (make::mul(B, B), true));
    assert_eq!(decode("+mul", 0x26), (make::mul(B, C), false));
    assert_eq!(decode("+mul,+turbo", 0x25), (make::mul(B, B), false));
}

#[test]
fn a_free_bit_is_ignored() {
    let decoded = byte_machine("").decode(&[0x6B, 0xFE]).unwrap();
    assert_eq!((decoded.instruction, decoded.is_unpredictable), (make::load(C, Y, -2), false));
}

#[test]
fn a_namespace_comes_first_if_its_features_hold() {
    assert_eq!(byte_machine("").decode(&[0x0C]).unwrap().instruction, make::brk());
    assert_eq!(byte_machine("+turbo").decode(&[0x0C]).unwrap().instruction, make::wake());
}

#[test]
fn what_does_not_fit_is_not_encoded() {
    let error = |instruction| byte_machine("").encode(instruction).unwrap_err().to_string();
    assert_eq!(error(make::shl(A, 0)), "`n` of SHL must be a number from 1 to 4, not 0");
    assert_eq!(error(make::add(A, 128)), "`n` of ADD must be a number from -128 to 127, not 128");
    assert_eq!(
        error(make::enter(-3)),
        "`size` of ENTER must be a multiple of 2 from -32 to -2, not -3"
    );
    assert_eq!(
        error(make::branch(Condition::Eq, 130)),
        "`to` of BRANCH must be a number from -126 to 129, not 130"
    );
    assert_eq!(error(make::load(A, A, 0)), "`base` of LOAD must be one of `x`, `y`, not `a`");
    assert_eq!(error(make::push(0)), "`list` of PUSH must be a list such as `a/c`, not 0");
    assert_eq!(error(make::mov(A, A)), "these operands of MOV do not go together");
    assert_eq!(error(make::mul(A, B)), "MUL needs `mul`");
    assert_eq!(error(make::spill(A)), "SPILL has no encoding");
    assert_eq!(error(make::speed(Speed::Fast)), "SPEED needs `turbo`");
}

#[test]
fn an_instruction_is_taken_apart_and_built_by_name_or_position() {
    let store = make::store(D, X, 5);
    assert!(matches!(store.operation(), Operation::Store { s: D, pointer: X, by: 5 }));
    assert_eq!(format!("{store:?}"), "STORE { s: D, pointer: X, by: 5 }");
    assert_eq!((store.operand("by"), store.operand("at")), (Some(Operand::Number(5)), None));
    let operands: Vec<_> = store.operands().collect();
    assert_eq!(operands, [Operand::Register(D), Operand::Register(X), Operand::Number(5)]);
    assert_eq!(Instruction::new(Opcode::Store, &operands), Ok(store));
    assert_eq!(store.with_operand(1, Operand::Register(Y)), Ok(make::store(D, Y, 5)));

    let wrong_count = Err(BuildError::OperandCount(Opcode::Store));
    assert_eq!(Instruction::new(Opcode::Store, &operands[1..]), wrong_count);
    assert_eq!(store.with_operand(3, Operand::Number(0)), wrong_count);
    for (index, wrong) in [
        (0, Operand::Number(0)),
        (2, Operand::Register(A)),
        (2, Operand::Label(0)),
        (2, Operand::Number(1 << 32)),
    ] {
        assert!(matches!(store.with_operand(index, wrong), Err(BuildError::Operand(_))));
    }
    assert!(make::branch(Condition::Eq, 0).with_operand(0, Operand::Number(3)).is_err());
}

#[test]
fn only_what_fits_is_compressed() {
    let machine = byte_machine("");
    assert_eq!(machine.compress(make::add(B, 1)), make::inc(B));
    assert_eq!(machine.compress(make::add(B, 2)), make::add(B, 2));
    assert_eq!(machine.expand(make::inc(B)), make::add(B, 1));
    assert_eq!(machine.encode(make::add(B, 1)).unwrap().bytes(), [0x85, 0x01]);
}
