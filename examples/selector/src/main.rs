//! Selects and prints the instructions for one expression, on two processors.

use std::fmt::Write;

include!(concat!(env!("OUT_DIR"), "/isa.rs"));

#[derive(Debug, PartialEq)]
enum Expr<'e> {
    Argument(Register),
    Number(i64),
    Binary(NodeKind, [&'e Expr<'e>; 2]),
}

/// Shows the selector our expressions.
struct Exprs<'e>(std::marker::PhantomData<&'e ()>);

impl<'e> Dag for Exprs<'e> {
    type Value = &'e Expr<'e>;

    fn kind(&self, expr: &Expr) -> Option<NodeKind> {
        match expr {
            Expr::Argument(_) => None,
            Expr::Number(_) => Some(NodeKind::Imm),
            Expr::Binary(kind, _) => Some(*kind),
        }
    }

    fn operand(&self, expr: &'e Expr<'e>, index: usize) -> Option<&'e Expr<'e>> {
        let Expr::Binary(_, operands) = expr else { return None };
        operands.get(index).copied()
    }

    fn value_type(&self, _: &Expr, _: usize) -> Option<ValueType> {
        Some(ValueType::I32)
    }

    fn constant(&self, expr: &Expr) -> Option<i64> {
        let Expr::Number(number) = expr else { return None };
        Some(*number)
    }
}

// All the hooks are written in `isa.td`.
impl Hooks for Exprs<'_> {}

struct Compiler {
    predicates: Predicates,
    free: std::slice::Iter<'static, Register>,
}

impl Compiler {
    /// Prints the code for `expr`, and returns the register that then holds it.
    fn compile(&mut self, expr: &Expr) -> String {
        if let Expr::Argument(register) = expr {
            return register.asm_name().to_owned();
        }
        let found = select(&Exprs(Default::default()), expr, &self.predicates).expect("a pattern");
        self.emit(found.result(), found.pattern())
    }

    fn emit(&mut self, output: Output<&Expr>, pattern: Pattern) -> String {
        let node = match output {
            Output::Instruction(node) => node,
            Output::Operand(Operand::Value(expr)) => return self.compile(expr),
            Output::Operand(Operand::Imm(number)) => return number.to_string(),
            Output::Operand(other) => unreachable!("no pattern here makes {other:?}"),
        };
        let mut operands: Vec<_> = node.operands().map(|input| self.emit(input, pattern)).collect();
        operands.insert(0, self.free.next().expect("a free register").asm_name().to_owned());

        let mut line = String::new();
        let write = |line: &mut String, at: AsmOperand| line.write_str(&operands[at.index]);
        node.opcode().write_asm(&mut line, AsmVariant::DefaultAsmWriter, write).expect("text");
        println!("  {line:<22}; {pattern:?}");
        operands.swap_remove(0)
    }
}

fn main() {
    use {Expr::*, NodeKind::*};
    let (x, y) = (&Argument(Register::R0), &Argument(Register::R1));
    let (scaled, lowered) = (&Binary(Mul, [x, &Number(8)]), &Binary(Sub, [y, &Number(5)]));
    let expr = Binary(Add, [&Binary(Mul, [lowered, &Number(100_000)]), scaled]);

    for flags in ["-madd", "+madd"] {
        println!("(y - 5) * 100000 + x * 8, with {flags}:");
        let features = Features::EMPTY.with_flags(flags).expect("a feature of isa.td");
        let free = RegisterClass::Gpr.members()[2..].iter();
        Compiler { predicates: Predicates::of(&features), free }.compile(&expr);
    }
}
