//! Lists the functions that were read, with values and blocks renumbered and constants as their bits.

use std::fmt::{self, Display, Formatter};

use super::{
    Attributes, BlockId, Callee, Function, Instruction, Linkage, Module, Operand, Operation, Slot,
    Source,
};
use crate::text::joined;

impl Display for Module {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut defined = self.contents.functions.iter().filter(|it| !it.blocks.is_empty());
        defined.try_for_each(|function| self.write_function(function, f))
    }
}

impl Module {
    fn write_function(&self, function: &Function, f: &mut Formatter<'_>) -> fmt::Result {
        let Function { header, signature, blocks, .. } = function;
        write!(f, "{}({}) -> {}", header.name, joined(&signature.parameters), signature.result)?;
        if header.linkage != Linkage::External {
            write!(f, " {:?}", header.linkage)?;
        }
        signature.convention.iter().try_for_each(|name| write!(f, " {name}"))?;
        writeln!(f, "{}", header.attributes)?;
        for (number, block) in blocks.iter().enumerate() {
            if number > 0 {
                writeln!(f, "b{number}:")?;
            }
            for instruction in &block.instructions {
                let name =
                    instruction.defines.map(|id| format!("t{}: {} = ", id.0, instruction.shape));
                writeln!(
                    f,
                    "  {}{}",
                    name.unwrap_or_default(),
                    self.show_instruction(instruction)
                )?;
            }
        }
        Ok(())
    }

    fn show_instruction(&self, instruction: &Instruction) -> String {
        let blocks =
            |blocks: &[BlockId]| joined(blocks.iter().map(|block| format!("b{}", block.0)));
        let details = match &instruction.operation {
            Operation::Plain => String::new(),
            Operation::Compare(predicate) => format!(" {predicate}"),
            Operation::Shuffle(picks) => {
                let pick = |pick: &Option<u64>| pick.map_or("undef".to_owned(), |n| n.to_string());
                format!(" <{}>", joined(picks.iter().map(pick)))
            }
            Operation::Member(field) => format!(" field {field}"),
            Operation::Address { offset, strides } => format!(" {offset} + {strides:?}"),
            Operation::Allocate(layout) => format!(" {} align {}", layout.size, layout.alignment),
            Operation::Access { alignment, is_volatile } => {
                format!("{} align {alignment}", if *is_volatile { " volatile" } else { "" })
            }
            Operation::Call(call) => match &call.callee {
                Callee::Named(id) => format!(" @{}", self.global(*id).name),
                Callee::Pointer(pointer) => format!(" {}", self.show(pointer)),
                Callee::Assembly { template, constraints } => {
                    format!(" {template:?} {constraints:?}")
                }
            },
            Operation::Phi(list) | Operation::Branch(list) | Operation::Switch(list) => {
                format!(" [{}]", blocks(list))
            }
        };
        let Instruction { opcode, flags, operands, .. } = instruction;
        format!("{opcode}{details}{flags} ({})", joined(operands.iter().map(|it| self.show(it))))
    }

    fn show(&self, operand: &Operand) -> String {
        match &operand.source {
            Source::Local(id) => format!("t{}", id.0),
            Source::Global(id) => format!("@{}", self.global(*id).name),
            Source::Undefined => "undef".to_owned(),
            Source::Zero => "zero".to_owned(),
            Source::Bits(bits) => format!("{bits:#x}"),
            Source::Bytes(bytes) => format!("\"{}\"", bytes.escape_ascii()),
            Source::Elements(parts) => {
                format!("<{}>", joined(parts.iter().map(|it| self.show(it))))
            }
            Source::Splat(lane) => format!("splat ({})", self.show(lane)),
            Source::Expression(expression) => self.show_instruction(expression),
        }
    }
}

impl Display for Slot {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.shape, self.attributes)
    }
}

/// Each attribute with a space before it.
impl Display for Attributes {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|attribute| match &attribute.shape {
            Some(shape) => write!(f, " {}({shape})", attribute.key),
            None if attribute.value.is_empty() => write!(f, " {}", attribute.key),
            None => write!(f, " {}={}", attribute.key, attribute.value),
        })
    }
}
