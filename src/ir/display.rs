//! Lists what was read, with values renumbered and constants as their bits.

use std::fmt::{self, Display, Formatter};

use super::{
    Extension, Function, Instruction, Linkage, Module, Operand, Operation, Shape, Slot, Source,
};
use crate::text::joined;

impl Display for Module {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.functions.iter().try_for_each(|function| function.fmt(f))
    }
}

impl Display for Function {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}({}) -> {}", self.name, joined(&self.parameters), self.result)?;
        if self.linkage != Linkage::External {
            write!(f, " {:?}", self.linkage)?;
        }
        self.convention.iter().try_for_each(|name| write!(f, " {name}"))?;
        self.attributes.iter().try_for_each(|(key, value)| write!(f, " {key}={value}"))?;
        for (index, instruction) in self.body.iter().enumerate() {
            write!(f, "\n  t{index} = {instruction}")?;
        }
        writeln!(f, "\n  ret [{}]", joined(&self.returned))
    }
}

impl Display for Slot {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let extension = match self.extension {
            Some(Extension::Zero) => " zeroext",
            Some(Extension::Sign) => " signext",
            None => "",
        };
        write!(f, "{}{extension}{}", self.shape, if self.in_register { " inreg" } else { "" })
    }
}

impl Display for Shape {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let fields = joined(self.fields.iter().map(|ty| ty.ir_name()));
        match (self.is_struct, fields.is_empty()) {
            (true, _) => write!(f, "{{ {fields} }}"),
            (false, true) => f.write_str("void"),
            (false, false) => f.write_str(&fields),
        }
    }
}

impl Display for Instruction {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.operation {
            Operation::Plain(opcode) => f.write_str(opcode),
            Operation::Compare(opcode, predicate) => write!(f, "{opcode} {predicate}"),
            Operation::Shuffle(mask) => write!(f, "shufflevector <{}>", lanes(mask)),
            Operation::Call(callee) => write!(f, "@{callee}"),
        }?;
        write!(f, "{} ({}) -> [{}]", self.flags, joined(&self.operands), joined(&self.results))
    }
}

impl Display for Operand {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (letter, index, field) = match &self.source {
            Source::Constant(bits) => return write!(f, "{} <{}>", self.ty, lanes(bits)),
            Source::Parameter { index, field } => ('p', index, field),
            Source::Instruction { index, field } => ('t', index, field),
        };
        write!(f, "{letter}{index}")?;
        if *field > 0 { write!(f, ".{field}") } else { Ok(()) }
    }
}

fn lanes(bits: &[Option<u64>]) -> String {
    joined(bits.iter().map(|lane| lane.map_or("undef".to_owned(), |bits| format!("{bits:#x}"))))
}
