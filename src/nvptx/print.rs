//! Writes a function as PTX. Each value gets a register of its own, and ptxas does the rest.

use std::collections::{BTreeMap, HashMap};

use super::parameters::{Place, Signature};
use super::registers_for;
use super::tables::{AsmVariant, Opcode, OperandKind, OrConstant, Registers};
use crate::dag::{Dag, Op, Value, evaluate};
use crate::error::Fallible;
use crate::select::{Selected, Tree};
use crate::target::Assembly;
use crate::text::{Lines, joined};
use crate::types::Scalar;

pub(super) fn function(
    signature: &Signature,
    dag: &Dag,
    selected: &[Selected<Opcode>],
) -> Fallible<Assembly> {
    let (names, counts, assembly) = Default::default();
    let mut printer = Printer { dag, names, counts, body: Lines::default(), assembly };
    for (index, uses) in dag.use_counts().into_iter().enumerate() {
        if let (Op::Argument(number), 1..) = (dag.node(Value::of(index)).op, uses) {
            let Place { address, bits } = &signature.arguments[number];
            let register = printer.define(Value::of(index))?;
            printer.body.indented(format_args!("ld.param.b{bits} {register}, {address};"));
        }
    }
    selected.iter().try_for_each(|choice| printer.node(choice.node, &choice.tree))?;
    for (&value, Place { address, bits }) in dag.results.iter().zip(&signature.results) {
        if dag.node(value).op != Op::Undefined {
            let source = printer.register_or_constant(value)?;
            printer.body.indented(format_args!("st.param.b{bits} {address}, {source};"));
        }
    }

    let Printer { counts, body, mut assembly, .. } = printer;
    let text = &mut assembly.text;
    text.flush_left(format_args!("{}\n{{", signature.head));
    for (registers, count) in counts {
        text.indented(format_args!(
            ".reg .{} {}<{}>;",
            registers.kind(),
            registers.prefix(),
            count + 1
        ));
    }
    text.flush_left(format_args!("{}\tret;\n}}", body.0));
    Ok(assembly)
}

struct Printer<'a> {
    dag: &'a Dag,
    /// The register that holds each value.
    names: HashMap<Value, String>,
    counts: BTreeMap<Registers, usize>,
    body: Lines,
    assembly: Assembly,
}

impl Printer<'_> {
    fn node(&mut self, node: Value, tree: &Tree<Opcode>) -> Fallible<()> {
        match tree {
            Tree::Instruction(opcode, operands) => self.instruction(node, *opcode, operands),
            Tree::Call(callee, arguments) => self.call(node, callee, arguments),
            Tree::Value(same, _) => {
                let register = self.register(*same)?;
                self.names.insert(node, register);
                Ok(())
            }
            Tree::Immediate(_) => Err(self.unprintable(node)),
        }
    }

    fn instruction(
        &mut self,
        node: Value,
        opcode: Opcode,
        operands: &[Tree<Opcode>],
    ) -> Fallible<()> {
        let takes_constant = |kind: OperandKind| OrConstant::from_name(kind.name()).is_some();
        let mut sources = Vec::new();
        for (operand, info) in operands.iter().zip(&opcode.operands()[opcode.def_count()..]) {
            sources.push(match *operand {
                Tree::Value(value, _) if takes_constant(info.kind) => {
                    self.register_or_constant(value)?
                }
                Tree::Value(value, _) => self.register(value)?,
                Tree::Immediate(number) => number.to_string(),
                Tree::Instruction(..) | Tree::Call(..) => return Err(self.unprintable(node)),
            });
        }
        let results = (0..opcode.def_count()).map(|result| self.define(Value { result, ..node }));
        let texts = [results.collect::<Fallible<_>>()?, sources].concat();
        let mut line = String::new();
        let written = opcode.write_asm(&mut line, AsmVariant::DefaultAsmWriter, |line, operand| {
            line.push_str(texts.get(operand.index).ok_or(std::fmt::Error)?);
            Ok(())
        });
        written.map_err(|_| self.unprintable(node))?;
        self.body.indented(line);
        Ok(())
    }

    fn call(&mut self, node: Value, callee: &str, arguments: &[Value]) -> Fallible<()> {
        let dag = self.dag;
        let bits = |value| dag.ty(value).bits();
        let sources = arguments.iter().map(|&value| self.register_or_constant(value));
        let sources = sources.collect::<Fallible<Vec<_>>>()?;
        let result = self.define(node)?;
        let numbered = || arguments.iter().map(|&value| bits(value)).enumerate();
        let parameters =
            joined(numbered().map(|(n, bits)| format!(".param .b{bits} {callee}_param_{n}")));
        let returned = format!(".param .b{} func_retval0", bits(node));
        self.assembly
            .declarations
            .insert(format!("\n.extern .func ({returned}) {callee}({parameters});\n"));

        let body = &mut self.body;
        body.indented("{");
        for ((n, bits), source) in numbered().zip(sources) {
            body.indented(format_args!(".param .b{bits} param{n};"));
            body.indented(format_args!("st.param.b{bits} [param{n}], {source};"));
        }
        body.indented(format_args!(".param .b{} retval0;", bits(node)));
        let names = joined(numbered().map(|(n, _)| format!("param{n}")));
        body.indented(format_args!("call.uni (retval0), {callee}, ({names});"));
        body.indented(format_args!("ld.param.b{} {result}, [retval0];", bits(node)));
        body.indented("}");
        Ok(())
    }

    fn class(&self, value: Value) -> Fallible<Registers> {
        registers_for(self.dag.ty(value)).ok_or_else(|| self.unprintable(value))
    }

    fn define(&mut self, value: Value) -> Fallible<String> {
        let registers = self.class(value)?;
        let count = self.counts.entry(registers).or_default();
        *count += 1;
        let name = format!("{}{count}", registers.prefix());
        self.names.insert(value, name.clone());
        Ok(name)
    }

    /// A constant is put into a register where it is first needed in one.
    fn register(&mut self, value: Value) -> Fallible<String> {
        if let Some(name) = self.names.get(&value) {
            return Ok(name.clone());
        }
        let constant = self.constant(value).ok_or_else(|| self.unprintable(value))?;
        let (kind, register) = (self.class(value)?.kind(), self.define(value)?);
        self.body.indented(format_args!("mov.{kind} {register}, {constant};"));
        Ok(register)
    }

    fn register_or_constant(&mut self, value: Value) -> Fallible<String> {
        match self.constant(value) {
            Some(text) if self.dag.ty(value).lane != Scalar::I1 => Ok(text),
            _ => self.register(value),
        }
    }

    fn constant(&self, value: Value) -> Option<String> {
        let (bits, ty) = (self.dag.constant_bits(value)?, self.dag.ty(value));
        Some(match ty.lane {
            Scalar::F32 => format!("0f{bits:08X}"),
            Scalar::F64 => format!("0d{bits:016X}"),
            Scalar::F16 | Scalar::BF16 => format!("0x{bits:00$X}", ty.bits() as usize / 4),
            lane => evaluate::signed(bits, lane).to_string(),
        })
    }

    fn unprintable(&self, value: Value) -> crate::error::Problem {
        self.dag.origin_of(value).position.error("PTX has no form for what was selected for this")
    }
}
