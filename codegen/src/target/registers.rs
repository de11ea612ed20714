//! Registers, tuples of them, and register classes.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_dsl::{Bit, Bits, Error, Record, Records, Value};

use super::sets::{self, Members, Set};
use super::{defs_in_source_order, list_if_any, optional};

pub(crate) struct Register<'a> {
    /// For a tuple, its `RegisterTuples`.
    pub def: Record<'a>,
    pub is_tuple: bool,
    pub name: Cow<'a, str>,
    pub asm_name: &'a str,
    /// A tuple has that of its first part.
    pub encoding: u16,
    /// Its largest parts: the position of a sub-register index, and that of a register.
    pub parts: Vec<(usize, usize)>,
}

pub(crate) struct Class<'a> {
    pub def: Record<'a>,
    /// Defs of `ValueType`.
    pub types: Vec<Record<'a>>,
    pub members: Set,
}

/// Each list is in source order. Tuples follow the other registers.
pub(crate) struct Registers<'a> {
    pub all: Vec<Register<'a>>,
    pub classes: Vec<Class<'a>>,
    pub indexes: Vec<Record<'a>>,
    positions: FxHashMap<Record<'a>, usize>,
}

impl<'a> Registers<'a> {
    pub fn read(records: &'a Records) -> Result<Self, Error> {
        let defs = defs_in_source_order(records, "Register");
        let mut registers = Registers {
            all: Vec::new(),
            classes: Vec::new(),
            indexes: defs_in_source_order(records, "SubRegIndex"),
            positions: defs.iter().copied().zip(0..).collect(),
        };
        for &index in &registers.indexes {
            check_not_made_of_itself(index, "ComposedOf")?;
            check_not_made_of_itself(index, "CoveringSubRegIndices")?;
        }
        for def in defs {
            check_not_made_of_itself(def, "SubRegs")?;
            let parts = list_if_any::<Record>(def, "SubRegs")?;
            let parts: Vec<_> =
                parts.into_iter().filter_map(|def| registers.index_of(def)).collect();
            registers.all.push(Register {
                def,
                is_tuple: false,
                name: def.name().into(),
                asm_name: def.get("AsmName")?,
                encoding: encoding(def)?,
                parts: registers.part_indexes(def, parts.len())?.into_iter().zip(parts).collect(),
            });
        }

        let mut expander = Expander { registers, memo: FxHashMap::default() };
        for def in defs_in_source_order(records, "RegisterTuples") {
            expander.expand(def)?;
        }
        for def in defs_in_source_order(records, "RegisterClass") {
            let class = Class { def, types: def.get("RegTypes")?, members: expander.expand(def)? };
            expander.registers.classes.push(class);
        }
        expander.registers.check_names()?;
        Ok(expander.registers)
    }

    pub fn index_of(&self, def: Record<'a>) -> Option<usize> {
        self.positions.get(&def).copied()
    }

    fn part_indexes(&self, def: Record<'a>, count: usize) -> Result<Vec<usize>, Error> {
        let position = |index| self.indexes.iter().position(|&other| other == index);
        let indexes: Vec<_> =
            list_if_any(def, "SubRegIndices")?.into_iter().filter_map(position).collect();
        if indexes.len() != count {
            let name = def.name();
            return Err(def.error(format!("`{name}` needs one sub-register index for each part")));
        }
        Ok(indexes)
    }

    fn check_names(&self) -> Result<(), Error> {
        let mut names = FxHashSet::default();
        match self.all.iter().find(|register| !names.insert(&register.name)) {
            Some(twin) => Err(twin.def.error(format!("two registers are called `{}`", twin.name))),
            None => Ok(()),
        }
    }
}

/// Generated code follows these lists. A def can name no later one, so no longer cycle exists.
fn check_not_made_of_itself(def: Record<'_>, field: &str) -> Result<(), Error> {
    match list_if_any::<Record>(def, field)?.contains(&def) {
        true => Err(def.error(format!("`{}` is among its own `{field}`", def.name()))),
        false => Ok(()),
    }
}

/// Bits that are not set are 0.
fn encoding(register: Record<'_>) -> Result<u16, Error> {
    let bits = optional::<Bits>(register, "HWEncoding")?.into_iter().flat_map(Bits::iter);
    Ok(bits.rev().fold(0, |number, bit| number << 1 | u16::from(bit == Bit::One)))
}

/// Classes and tuples can be made of one another, so each is expanded when it is first used.
struct Expander<'a> {
    registers: Registers<'a>,
    memo: FxHashMap<Value<'a>, Set>,
}

impl<'a> Expander<'a> {
    fn expand(&mut self, def: Record<'a>) -> Result<Set, Error> {
        let field = def.field("MemberList").map_or_else(|| def.require_field("SubRegs"), Ok)?;
        def.as_value().map_or(Ok(Set::new()), |value| sets::evaluate(self, field, value, 0))
    }

    fn tuples(&mut self, def: Record<'a>, depth: usize) -> Result<Set, Error> {
        /// Tuples of tuples double the length of names each time.
        const LONGEST_NAME: usize = 4096;
        let field = def.require_field("SubRegs")?;
        let sets = field.get::<Vec<Value>>()?.into_iter();
        let sets: Vec<_> =
            sets.map(|set| sets::evaluate(self, field, set, depth)).collect::<Result<_, _>>()?;
        let indexes = self.registers.part_indexes(def, sets.len())?;
        let asm_names: Vec<&str> = list_if_any(def, "RegAsmNames")?;
        let (all, count) = (&mut self.registers.all, sets.iter().map(Vec::len).min().unwrap_or(0));
        if (1..count).contains(&asm_names.len()) {
            let message = format!("there are {count} tuples, but only {} names", asm_names.len());
            return Err(def.error(message));
        }
        for row in 0..count {
            let names: Vec<&str> = sets.iter().map(|set| &*all[set[row]].name).collect();
            let name = names.join("_");
            if name.len() > LONGEST_NAME {
                return Err(def.error("these tuples have too many parts"));
            }
            all.push(Register {
                def,
                is_tuple: true,
                name: name.into(),
                asm_name: asm_names.get(row).copied().unwrap_or_default(),
                encoding: all[sets[0][row]].encoding,
                parts: indexes.iter().copied().zip(sets.iter().map(|set| set[row])).collect(),
            });
        }
        Ok((all.len() - count..all.len()).collect())
    }
}

impl<'a> Members<'a> for Expander<'a> {
    fn members(&mut self, def: Record<'a>, depth: usize) -> Option<Result<Set, Error>> {
        if let Some(register) = self.registers.index_of(def) {
            Some(Ok(vec![register]))
        } else if def.is_subclass_of("RegisterClass") {
            def.field("MemberList").map(|field| sets::evaluate(self, field, field.value(), depth))
        } else {
            def.is_subclass_of("RegisterTuples").then(|| self.tuples(def, depth))
        }
    }

    fn memo(&mut self) -> &mut FxHashMap<Value<'a>, Set> {
        &mut self.memo
    }
}
