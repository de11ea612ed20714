//! From the selector's result to instructions, on `lowering.td`.

use NodeKind::*;
use Register::*;
use mc::{Instruction, Lowering, LoweringError, make};
use tdgen_compiled_tests::machine_code::lowering::*;

#[derive(Debug, PartialEq)]
enum Expr<'e> {
    Argument(Register),
    Number(i64),
    Block,
    Node(NodeKind, &'e [&'e Expr<'e>]),
}

use Expr::{Block, Node, Number};

const A: &Expr = &Expr::Argument(R0);
const B: &Expr = &Expr::Argument(R1);

struct Exprs;

impl Dag for Exprs {
    type Value = &'static Expr<'static>;

    fn kind(&self, expr: &Expr) -> Option<NodeKind> {
        match expr {
            Expr::Argument(_) => None,
            Number(_) => Some(Imm),
            Block => Some(Bb),
            Node(kind, _) => Some(*kind),
        }
    }
    fn operand(&self, expr: Self::Value, index: usize) -> Option<Self::Value> {
        if let Node(_, operands) = expr { operands.get(index).copied() } else { None }
    }
    fn value_type(&self, expr: &Expr, _: usize) -> Option<ValueType> {
        Some(if *expr == Block { ValueType::OtherVt } else { ValueType::I32 })
    }
    fn constant(&self, expr: &Expr) -> Option<i64> {
        if let Number(number) = expr { Some(*number) } else { None }
    }
    fn is_indexed(&self, _: &Expr) -> Option<bool> {
        Some(false)
    }
    fn is_truncating(&self, _: &Expr) -> Option<bool> {
        Some(false)
    }
}

impl Hooks for Exprs {}

struct Compiler {
    free: std::slice::Iter<'static, Register>,
    code: Vec<Instruction>,
}

impl Lowering<&'static Expr<'static>> for Compiler {
    fn register_of(&mut self, expr: &'static Expr) -> Result<Register, LoweringError> {
        if let Expr::Argument(register) = expr {
            return Ok(*register);
        }
        let found = select(&Exprs, expr, &Predicates::EMPTY).ok_or(LoweringError::NoPattern)?;
        mc::lower(&found, self)?.ok_or(LoweringError::NoRegister)
    }

    fn new_register(&mut self, _: RegisterClass) -> Result<Register, LoweringError> {
        self.free.next().copied().ok_or(LoweringError::NoRegister)
    }

    fn push(&mut self, instruction: Instruction) {
        self.code.push(instruction);
    }

    fn inline(&mut self, _: &Expr) -> Result<mc::Operand, LoweringError> {
        Ok(mc::Operand::Label(0))
    }

    fn copy(&mut self, to: Register, from: Register) -> Result<(), LoweringError> {
        self.push(make::mov(to, from));
        Ok(())
    }
}

/// The register with the result, and the instructions. Three registers are free.
fn compile(root: &'static Expr) -> Result<(Option<Register>, Vec<Instruction>), LoweringError> {
    let mut compiler = Compiler { free: [R2, R3, R4].iter(), code: Vec::new() };
    let found = select(&Exprs, root, &Predicates::EMPTY).ok_or(LoweringError::NoPattern)?;
    Ok((mc::lower(&found, &mut compiler)?, compiler.code))
}

#[test]
fn operands_come_before_their_users() {
    let code = vec![make::andi(R2, R0, 200), make::addi(R3, R2, -5)];
    assert_eq!(
        compile(&Node(Add, &[&Node(And, &[A, &Number(200)]), &Number(-5)])),
        Ok((Some(R3), code))
    );
}

#[test]
fn a_nested_result_becomes_several_instructions() {
    let code = vec![make::not(R2, R1), make::addi(R3, R2, 1)];
    assert_eq!(compile(&Node(Sub, &[&Number(0), B])), Ok((Some(R3), code)));
}

#[test]
fn a_tied_input_is_copied_first() {
    let code = vec![make::mov(R2, R0), make::add(R2, R1)];
    assert_eq!(compile(&Node(Add, &[A, B])), Ok((Some(R2), code)));
    let code = vec![make::li(R2, 7), make::mov(R3, R1), make::rsb(R3, R2)];
    assert_eq!(compile(&Node(Sub, &[&Number(7), B])), Ok((Some(R3), code)));
}

#[test]
fn a_store_has_no_result_and_a_bare_value_no_instruction() {
    let store = &Node(St, &[A, &Node(Add, &[B, &Number(-8)])]);
    assert_eq!(compile(store), Ok((None, vec![make::sw(R0, R1, -8)])));
    assert_eq!(compile(&Node(Shl, &[B, &Number(0)])), Ok((Some(R1), Vec::new())));
}

#[test]
fn a_block_becomes_a_label() {
    let (_, code) = compile(&Node(Br, &[&Block])).unwrap();
    assert_eq!(code, [make::j(0).to_label().unwrap()]);
    let machine = mc::Machine::new(Features::EMPTY);
    let encoded = machine.encode(code[0]).unwrap();
    let mut bytes = encoded.bytes().to_vec();
    machine.apply(encoded.fixups().next().unwrap(), &mut bytes, 0x10, 0x0E).unwrap();
    assert_eq!(bytes, [11, 0xFF, 0xFE]);
}

#[test]
fn what_cannot_be_lowered_is_an_error() {
    assert_eq!(compile(&Node(Add, &[A, &Number(1 << 20)])), Err(LoweringError::NoPattern));
    const TWO: &Expr = &Node(Sub, &[&Number(0), A]);
    assert_eq!(compile(&Node(Add, &[TWO, TWO])), Err(LoweringError::NoRegister));
    assert!(matches!(compile(&Node(Mul, &[A, B])), Err(LoweringError::Unsupported(_))));
    assert!(matches!(compile(&Node(Srl, &[A, &Number(1 << 40)])), Err(LoweringError::Build(_))));
}

#[test]
fn a_method_that_is_needed_and_not_written_is_named() {
    struct Least;
    impl Lowering<&Expr<'_>> for Least {
        fn register_of(&mut self, _: &Expr) -> Result<Register, LoweringError> {
            Ok(R0)
        }
        fn new_register(&mut self, _: RegisterClass) -> Result<Register, LoweringError> {
            Ok(R2)
        }
        fn push(&mut self, instruction: Instruction) {
            panic!("{instruction:?} was pushed");
        }
    }
    let error = |root| {
        let found = select(&Exprs, root, &Predicates::EMPTY).unwrap();
        mc::lower(&found, &mut Least).unwrap_err().to_string()
    };
    assert_eq!(error(&Node(Add, &[A, B])), "this needs `Lowering::copy`");
    assert_eq!(error(&Node(Br, &[&Block])), "this needs `Lowering::inline`");
}

#[test]
fn a_declared_number_matches_the_constants_that_it_can_encode() {
    let machine = mc::Machine::new(Features::EMPTY);
    let matched = |kind, make: fn(Register, Register, i32) -> Instruction| {
        let is_matched = |&number: &i32| {
            let constant = &*Box::leak(Box::new(Number(number.into())));
            let root = Box::leak(Box::new(Node(kind, Box::leak(Box::new([A, constant])))));
            let instruction = make(R2, R0, number);
            let is_matched = compile(root) == Ok((Some(R2), vec![instruction]));
            assert_eq!(is_matched, machine.encode(instruction).is_ok(), "{instruction:?}");
            is_matched
        };
        Vec::from_iter((-300..300).filter(is_matched))
    };
    assert_eq!(matched(Add, make::addi), Vec::from_iter(-128..128));
    assert_eq!(matched(And, make::andi), Vec::from_iter(0..256));
    assert_eq!(matched(Or, make::ori), [12, 20, 28, 36, 44, 52, 60]);
    assert_eq!(matched(Xor, make::xori), Vec::from_iter((-8..0).chain(1..8)));
}

#[test]
fn the_guide_shows_this_compiler() {
    let guide = include_str!("../../../../../docs/assembler-guide.md");
    let section = guide.split_once("## With a selector").unwrap().1;
    let block = section.split_once("```rust,ignore\n").unwrap().1.split_once("```").unwrap().0;
    for line in block.lines() {
        assert!(include_str!("lowering.rs").contains(line), "this file lacks {line:?}");
    }
}
