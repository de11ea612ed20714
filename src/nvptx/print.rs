//! Writes a function as PTX. Each value gets a register of its own, and ptxas does the rest.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Write};

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::tables::{AsmVariant, Move, Opcode, OperandKind, Registers, Space};
use super::{Nvptx, declarations, names, registers_for};
use crate::dag::{CallSite, Dag, Op, Piece, Step, Symbol, Value, evaluate};
use crate::error::{Fallible, Position, Problem};
use crate::ir::{Function, Module};
use crate::select::{Selected, Tree};
use crate::target::Output;
use crate::text::{Lines, joined};
use crate::types::{Scalar, Type};

pub(super) fn function(
    target: &Nvptx,
    module: &Module,
    function: &Function,
    dag: &Dag,
    selected: &[Selected<Opcode>],
) -> Fallible<Output> {
    let head = declarations::head(target, module, function)?;
    let mut printer = Printer {
        module,
        dag,
        name: names::global(module, &function.header)?,
        position: function.header.position,
        registers: FxHashMap::default(),
        constants: FxHashMap::default(),
        variables: FxHashMap::default(),
        counts: BTreeMap::new(),
        body: Lines::default(),
        declarations: BTreeSet::new(),
        declared: FxHashSet::default(),
    };
    for choice in selected {
        printer.position = dag.origin_of(choice.node).position;
        printer.node(choice.node, &choice.tree)?;
    }

    let mut text = Lines::default();
    text.flush_left(format_args!("{head}\n{{"));
    for (index, layout) in dag.frame.objects.iter().enumerate() {
        let (space, name) = (Space::Local.suffix(), printer.symbol(Symbol::Object(index))?);
        text.indented(format_args!(
            "{space} .align {} .b8 {name}[{}];",
            layout.alignment,
            layout.size.max(1)
        ));
    }
    for (class, count) in printer.counts {
        text.indented(format_args!(".reg .{} {}<{}>;", class.kind(), class.prefix(), count + 1));
    }
    text.flush_left(format_args!("{}}}", printer.body.0));
    Ok(Output { declarations: printer.declarations, text })
}

#[derive(Clone, Copy)]
struct Register {
    class: Registers,
    number: usize,
}

impl fmt::Display for Register {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.class.prefix(), self.number)
    }
}

/// An operand. Most are registers, which need no string of their own.
enum Text {
    Register(Register),
    Number(i64),
    Other(String),
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Register(register) => register.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Other(text) => f.write_str(text),
        }
    }
}

struct Printer<'a> {
    module: &'a Module,
    dag: &'a Dag,
    /// That of the function.
    name: String,
    /// That of the node that is being written.
    position: Position,
    registers: FxHashMap<Value, Register>,
    /// Those that the current block has put into registers.
    constants: FxHashMap<Value, Register>,
    variables: FxHashMap<usize, Register>,
    counts: BTreeMap<Registers, usize>,
    body: Lines,
    declarations: BTreeSet<String>,
    /// Those that `declarations` has been given.
    declared: FxHashSet<Symbol>,
}

impl Printer<'_> {
    fn node(&mut self, node: Value, tree: &Tree<Opcode>) -> Fallible<()> {
        match tree {
            Tree::Instruction(opcode, operands) => self.instruction(node, *opcode, operands),
            Tree::Step(step, operands) => self.step(node, *step, operands),
            Tree::Value(same, _) => {
                let register = self.register(*same)?;
                self.registers.insert(node, register);
                Ok(())
            }
            Tree::Inline(_) | Tree::Immediate(_) => Err(self.unprintable()),
        }
    }

    fn instruction(
        &mut self,
        node: Value,
        opcode: Opcode,
        operands: &[Tree<Opcode>],
    ) -> Fallible<()> {
        let mut texts = SmallVec::<[Text; 4]>::new();
        for (operand, info) in operands.iter().zip(&opcode.operands()[opcode.def_count()..]) {
            texts.push(match *operand {
                Tree::Value(value, _)
                    if info.kind.print_method() == Some("register_or_constant") =>
                {
                    self.register_or_constant(value)?
                }
                Tree::Value(value, _) => Text::Register(self.register(value)?),
                Tree::Inline(value) => Text::Other(self.inline(value)?),
                Tree::Immediate(number) => Text::Number(number),
                Tree::Instruction(..) | Tree::Step(..) => return Err(self.unprintable()),
            });
        }
        for result in 0..opcode.def_count() {
            texts.insert(result, Text::Register(self.define(Value { result, ..node })?));
        }
        self.write(opcode, &texts)
    }

    /// `texts` has one for each operand, and for each part of an address.
    fn write(&mut self, opcode: Opcode, texts: &[Text]) -> Fallible<()> {
        let body = &mut self.body.0;
        body.push('\t');
        let written =
            opcode.write_asm(body, AsmVariant::DefaultAsmWriter, |body, operand| {
                match (operand.kind, &texts[operand.index..]) {
                    (OperandKind::Address, [base, Text::Number(0), ..]) => write!(body, "{base}"),
                    (OperandKind::Address, [base, offset, ..]) => write!(body, "{base}+{offset}"),
                    (_, [text, ..]) => write!(body, "{text}"),
                    (_, []) => Err(fmt::Error),
                }
            });
        body.push('\n');
        written.map_err(|_| self.unprintable())
    }

    fn step(&mut self, node: Value, step: Step, operands: &[Value]) -> Fallible<()> {
        let frame = &self.dag.frame;
        match step {
            Step::Label(number) => {
                self.constants.clear();
                self.constants.shrink_to(64);
                self.body.flush_left(format_args!("{}:", names::label(self.module, number)));
            }
            Step::Write(variable) => {
                let (variable, source) =
                    (self.variable(variable)?, self.register_or_constant(operands[0])?);
                self.copy(variable, source)?;
            }
            Step::Read(variable) => {
                let (variable, value) = (self.variable(variable)?, self.define(node)?);
                self.copy(value, Text::Register(variable))?;
            }
            Step::OpenCall(number) => {
                self.body.indented("{");
                let prototype = &frame.calls[number].prototype;
                let arguments = (0..).map(Symbol::Argument).zip(&prototype.parameters);
                for (symbol, &passing) in
                    arguments.chain([Symbol::Returned].into_iter().zip(&prototype.result))
                {
                    let name = self.symbol(symbol)?;
                    self.body.indented(declarations::parameter(passing, &name, false) + ";");
                }
                if frame.calls[number].is_indirect {
                    let text = declarations::of_pointer(prototype);
                    self.body.indented(format_args!("{}: {text}", self.prototype_name()));
                }
            }
            Step::Call(number) => self.call(&frame.calls[number], operands[0])?,
            Step::CloseCall => self.body.indented("}"),
            Step::Assembly(number) => self.assembly(node, number, operands)?,
        }
        Ok(())
    }

    fn call(&mut self, site: &CallSite, callee: Value) -> Fallible<()> {
        if let Op::Symbol(Symbol::Library(name), _) = self.dag.node(callee).op {
            self.declarations.insert(declarations::of_library(self.module, name, &site.prototype)?);
        }
        let callee = if site.is_indirect {
            self.register(callee)?.to_string()
        } else {
            self.inline(callee)?
        };
        let arguments =
            (0..site.prototype.parameters.len()).map(|it| self.symbol(Symbol::Argument(it)));
        let arguments = joined(arguments.collect::<Fallible<Vec<_>>>()?);
        let opcode = match (site.is_indirect, site.prototype.result) {
            (false, Some(_)) => Opcode::Call,
            (false, None) => Opcode::CallVoid,
            (true, Some(_)) => Opcode::CallPointer,
            (true, None) => Opcode::CallPointerVoid,
        };
        let texts = [self.symbol(Symbol::Returned)?, callee, arguments, self.prototype_name()];
        self.write(opcode, &texts.map(Text::Other))
    }

    fn prototype_name(&self) -> String {
        names::unused(self.module, "prototype".to_owned())
    }

    fn assembly(&mut self, node: Value, number: usize, operands: &[Value]) -> Fallible<()> {
        let assembly = &self.dag.frame.assemblies[number];
        let inputs: Vec<_> =
            operands.iter().map(|&it| self.register(it)).collect::<Fallible<_>>()?;
        let outputs = (0..self.dag.node(node).types.len())
            .map(|result| self.define(Value { result, ..node }));
        let outputs: Vec<_> = outputs.collect::<Fallible<_>>()?;
        for (input, tie) in inputs.iter().zip(&assembly.ties) {
            if let Some(output) = *tie {
                self.copy(outputs[output], Text::Register(*input))?;
            }
        }
        let text = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Output(index) => outputs[*index].to_string(),
            Piece::Input(index) => inputs[*index].to_string(),
        };
        self.body.indented(assembly.pieces.iter().map(text).collect::<String>());
        Ok(())
    }

    fn copy(&mut self, to: Register, from: Text) -> Fallible<()> {
        let opcode =
            Move::ALL.iter().find(|it| it.class() == to.class).ok_or_else(|| self.unprintable())?;
        self.write((*opcode).into(), &[Text::Register(to), from])
    }

    fn symbol(&self, symbol: Symbol) -> Fallible<String> {
        names::symbol(self.module, &self.name, symbol)
    }

    /// A label or a symbol.
    fn inline(&mut self, value: Value) -> Fallible<String> {
        match self.dag.node(value).op {
            Op::Block(number) => Ok(names::label(self.module, number)),
            Op::Symbol(symbol, _) => {
                if let Symbol::Global(id) = symbol
                    && self.declared.insert(symbol)
                {
                    let entity = self.module.entity(id, self.position)?;
                    self.declarations.extend(declarations::of_global(self.module, entity)?);
                }
                self.symbol(symbol)
            }
            _ => Err(self.unprintable()),
        }
    }

    fn new_register(&mut self, ty: Type) -> Fallible<Register> {
        let class = registers_for(ty).ok_or_else(|| self.unprintable())?;
        let count = self.counts.entry(class).or_default();
        *count += 1;
        Ok(Register { class, number: *count })
    }

    fn define(&mut self, value: Value) -> Fallible<Register> {
        let register = self.new_register(self.dag.ty(value))?;
        self.registers.insert(value, register);
        Ok(register)
    }

    fn variable(&mut self, number: usize) -> Fallible<Register> {
        if let Some(&register) = self.variables.get(&number) {
            return Ok(register);
        }
        let register = self.new_register(self.dag.frame.variables[number])?;
        self.variables.insert(number, register);
        Ok(register)
    }

    /// A constant is put into a register where a block first needs it in one.
    fn register(&mut self, value: Value) -> Fallible<Register> {
        if let Some(&register) = self.registers.get(&value).or_else(|| self.constants.get(&value)) {
            return Ok(register);
        }
        let constant = self.constant(value).ok_or_else(|| self.unprintable())?;
        let register = self.new_register(self.dag.ty(value))?;
        self.constants.insert(value, register);
        self.copy(register, constant)?;
        Ok(register)
    }

    fn register_or_constant(&mut self, value: Value) -> Fallible<Text> {
        match self.constant(value) {
            Some(text) if self.dag.ty(value).lane != Scalar::I1 => Ok(text),
            _ => Ok(Text::Register(self.register(value)?)),
        }
    }

    fn constant(&self, value: Value) -> Option<Text> {
        let (bits, ty) = (self.dag.constant_bits(value)?, self.dag.ty(value));
        Some(Text::Other(match ty.lane {
            Scalar::F32 => format!("0f{bits:08X}"),
            Scalar::F64 => format!("0d{bits:016X}"),
            Scalar::F16 | Scalar::BF16 => format!("0x{bits:00$X}", ty.bits() as usize / 4),
            lane => return Some(Text::Number(evaluate::signed(bits, lane))),
        }))
    }

    fn unprintable(&self) -> Problem {
        self.position.error("PTX has no form for what was selected for this")
    }
}
