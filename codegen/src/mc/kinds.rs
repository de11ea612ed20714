//! Kinds of operand: the values that each takes, and what they mean.

use std::ops::Index;

use rustc_hash::FxHashMap;
use tdgen_dsl::{Error, Record};

use super::conditions::{ConditionId, Conditions};
pub(crate) use super::numbers::{Number, Values};
use crate::isa::{Isa, is_set, optional};

const MOST_REGISTERS_SHOWN: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct KindId(pub usize);

pub(crate) struct Kind<'a> {
    pub def: Record<'a>,
    pub values: Values,
    /// `None` for a register.
    pub number: Option<Number<'a>>,
    /// For an error. That of a register is written once the names that it is printed by are known.
    pub description: String,
}

impl Kind<'_> {
    pub fn is_register(&self) -> bool {
        self.number.is_none()
    }

    pub fn takes_label(&self) -> bool {
        self.number.as_ref().is_some_and(|number| number.takes_label)
    }

    /// Whether code or features can rule out some of its `values`.
    pub fn is_opaque(&self) -> bool {
        self.number.as_ref().is_some_and(|number| {
            let is_conditional =
                number.names.iter().any(|name| name.condition != ConditionId::ALWAYS);
            number.decoder.is_some() || number.takes_only_names && is_conditional
        })
    }

    /// Whether `other` takes every value that it does.
    pub fn is_within(&self, other: &Kind<'_>) -> bool {
        std::ptr::eq(self, other) || !other.is_opaque() && self.values.is_within(&other.values)
    }

    pub fn only_value(&self) -> Option<i64> {
        (self.values.min == self.values.max).then_some(self.values.min)
    }

    /// What it takes, for an error. `name_of` gives the name of a register.
    pub fn describe<'n>(&self, name_of: impl Fn(usize) -> &'n str) -> String {
        if !self.is_register() {
            return self.description.clone();
        }
        let names: Vec<_> =
            self.values.iter().map(|it| format!("`{}`", name_of(it as usize))).collect();
        match &names[..] {
            [only] => only.clone(),
            few if few.len() <= MOST_REGISTERS_SHOWN => format!("one of {}", few.join(", ")),
            many if self.values.only.is_empty() => {
                format!(
                    "a register of {} ({} to {})",
                    self.description,
                    many[0],
                    many[many.len() - 1]
                )
            }
            many => format!("a register of {} ({}, ...)", self.description, many[..3].join(", ")),
        }
    }
}

#[derive(Default)]
pub(crate) struct Kinds<'a> {
    pub all: Vec<Kind<'a>>,
    /// By the operand's def and, where that matters, by the size of the instruction.
    known: FxHashMap<(Record<'a>, usize), Option<KindId>>,
}

impl<'a> Index<KindId> for Kinds<'a> {
    type Output = Kind<'a>;

    fn index(&self, id: KindId) -> &Kind<'a> {
        &self.all[id.0]
    }
}

impl<'a> Kinds<'a> {
    /// That of the operand `def` in an instruction of `size` bytes. `None` if it is no register or integer.
    pub(super) fn of(
        &mut self,
        def: Record<'a>,
        size: usize,
        isa: &Isa<'a>,
        conditions: &mut Conditions<'a>,
    ) -> Result<Option<KindId>, Error> {
        let is_declared = def.is_subclass_of("NumberFormat");
        let size = if is_declared && is_set(def, "IsFromEnd")? { size } else { 0 };
        if let Some(&known) = self.known.get(&(def, size)) {
            return Ok(known);
        }
        let kind = if is_declared {
            let number = Number::read(def, size, conditions)?;
            let values = number.values(def)?;
            let description = match def.get("Description")? {
                "" => number.describe(&values),
                given => given.to_owned(),
            };
            Some(Kind { def, values, number: Some(number), description })
        } else if def.is_subclass_of("Operand") {
            plain_number(def)?
        } else {
            register(def, isa)?
        };
        let id = kind.is_some().then_some(KindId(self.all.len()));
        self.all.extend(kind);
        self.known.insert((def, size), id);
        Ok(id)
    }
}

/// An operand such as `i32imm`, which says only what its type is.
fn plain_number(def: Record<'_>) -> Result<Option<Kind<'_>>, Error> {
    let ty: Record = def.get("Type")?;
    let width = optional::<u32>(ty, "Size")?.filter(|width| (1..=64).contains(width));
    let Some(width) = width.filter(|_| ty.is_subclass_of("VTInt")) else { return Ok(None) };
    let number = Number::plain(width, width > 1);
    let values = number.values(def)?;
    Ok(Some(Kind { def, description: number.describe(&values), values, number: Some(number) }))
}

fn register<'a>(def: Record<'a>, isa: &Isa<'a>) -> Result<Option<Kind<'a>>, Error> {
    let class_def = optional(def, "RegClass")?.unwrap_or(def);
    let Some(class) = isa.registers.classes.iter().find(|class| class.def == class_def) else {
        return Ok(None);
    };
    if class.members.is_empty() {
        return Err(
            class_def.error(format!("`{}` is an operand, but has no registers", class_def.name()))
        );
    }
    let values = Values::listed(class.members.iter().map(|&member| member as i64).collect());
    Ok(Some(Kind { def, values, number: None, description: class_def.name().to_owned() }))
}
