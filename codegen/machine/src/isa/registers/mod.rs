//! Registers, tuples of them, and register classes.
//!
//! Registers, indexes and classes refer to one another by their positions in [`Registers`].

mod aliases;
mod expander;
mod indexes;
mod order;
#[cfg(feature = "compiler")]
mod other_sets;
mod sizes;
mod sub_registers;

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Bit, Bits, Error, Record, Records, Value};

use super::sets::{self, Set};
use super::{Modes, ValueTypes, defs_in_source_order, list_if_any, misuse, optional};
use expander::Expander;
use indexes::Index;
#[cfg(feature = "compiler")]
pub use other_sets::RegisterSets;
use sizes::Range;
use sub_registers::SubRegister;

const HIGHEST_PRIORITY: i64 = 31;

pub struct Register<'a> {
    /// For a tuple, its `RegisterTuples`.
    pub def: Record<'a>,
    pub is_tuple: bool,
    pub name: Cow<'a, str>,
    pub asm_name: &'a str,
    /// A tuple has that of its first part.
    pub encoding: u16,
    /// Its largest parts.
    pub parts: Vec<Part>,
    /// Its parts at any depth that an index names, sorted by index.
    pub sub_registers: Vec<SubRegister>,
    /// In bits, for each mode: that of its largest class, or else the sum of parts that cover it.
    sizes: Vec<Option<u32>>,
    /// Whether it is several parts and nothing more.
    pub is_filled: bool,
    /// Whether it can have, or be, a sub-register that is put together from parts, as `Q0` is in
    /// `D0_D1_D2`. In LLVM's files this is `CoveredBySubRegs`.
    pub is_joinable: bool,
    /// The aliases of all that it covers, whichever side states them.
    pub touches: Vec<usize>,
}

#[derive(Clone, Copy)]
pub struct Part {
    pub index: usize,
    pub register: usize,
}

pub struct Class<'a> {
    pub def: Record<'a>,
    /// Defs of `ValueType`.
    pub types: Vec<Record<'a>>,
    pub members: Set,
    /// In bits, for each mode.
    pub sizes: Vec<Option<u32>>,
    pub alignments: Vec<u32>,
}

/// Each list is in source order. Tuples follow the other registers.
pub struct Registers<'a> {
    pub all: Vec<Register<'a>>,
    pub classes: Vec<Class<'a>>,
    pub indexes: Vec<Record<'a>>,
    /// One for each index.
    pub ranges: Vec<Range>,
    positions: FxHashMap<Record<'a>, usize>,
    index_positions: FxHashMap<Record<'a>, usize>,
}

impl<'a> Register<'a> {
    fn new(def: Record<'a>) -> Self {
        Register {
            def,
            is_tuple: false,
            name: def.name().into(),
            asm_name: "",
            encoding: 0,
            parts: Vec::new(),
            sub_registers: Vec::new(),
            sizes: Vec::new(),
            is_filled: false,
            is_joinable: false,
            touches: Vec::new(),
        }
    }

    pub fn sub_register(&self, index: usize) -> Option<usize> {
        let position = self.sub_registers.binary_search_by_key(&index, |it| it.index).ok()?;
        Some(self.sub_registers[position].register)
    }
}

impl<'a> Registers<'a> {
    pub fn read(
        records: &'a Records,
        modes: &Modes<'a>,
        types: &ValueTypes<'a>,
    ) -> Result<Self, Error> {
        let defs = defs_in_source_order(records, "Register");
        let index_defs = defs_in_source_order(records, "SubRegIndex");
        let mut registers = Registers {
            all: Vec::new(),
            classes: Vec::new(),
            ranges: Vec::new(),
            positions: defs.iter().copied().zip(0..).collect(),
            index_positions: index_defs.iter().copied().zip(0..).collect(),
            indexes: index_defs,
        };
        let indexes = Index::read_all(&registers)?;
        registers.ranges = sizes::ranges(&indexes, modes)?;
        for def in defs {
            let register = registers.read_register(def)?;
            registers.all.push(register);
        }

        let mut expander = Expander::new(registers);
        for def in defs_in_source_order(records, "RegisterTuples") {
            expander.expand(def)?;
        }
        for def in defs_in_source_order(records, "RegisterClass") {
            let class = read_class(def, &mut expander, modes, types)?;
            expander.registers.classes.push(class);
        }
        let mut registers = expander.registers;
        registers.check_names()?;

        let parts_first = registers.parts_first()?;
        sizes::measure(&mut registers, &parts_first, modes.defs.len());
        sub_registers::find(&mut registers.all, &indexes, &parts_first)?;
        sizes::check_ranges(&registers, modes)?;
        aliases::spread(&mut registers)?;
        Ok(registers)
    }

    pub fn index_of(&self, def: Record<'a>) -> Option<usize> {
        self.positions.get(&def).copied()
    }

    /// Whether some member of `class` has a sub-register at `index`.
    pub fn class_has_index(&self, class: usize, index: usize) -> bool {
        let members = &self.classes[class].members;
        members.iter().any(|&member| self.all[member].sub_register(index).is_some())
    }

    fn read_register(&self, def: Record<'a>) -> Result<Register<'a>, Error> {
        let parts = positions_in(def, "SubRegs", &self.positions)?;
        let parts = self.part_indexes(def, parts.len())?.into_iter().zip(parts);
        Ok(Register {
            asm_name: def.get("AsmName")?,
            encoding: encoding(def)?,
            parts: parts.map(|(index, register)| Part { index, register }).collect_vec(),
            is_joinable: optional(def, "CoveredBySubRegs")?.unwrap_or(true),
            ..Register::new(def)
        })
    }

    fn part_indexes(&self, def: Record<'a>, count: usize) -> Result<Vec<usize>, Error> {
        let indexes = positions_in(def, "SubRegIndices", &self.index_positions)?;
        if indexes.len() != count {
            let message = format!("`{}` needs one sub-register index for each part", def.name());
            return Err(misuse(def.require_field("SubRegIndices")?, message));
        }
        let mut seen = FxHashSet::default();
        if let Some(&index) = indexes.iter().find(|&&index| !seen.insert(index)) {
            let message = format!("two parts have the index `{}`", self.indexes[index].name());
            return Err(misuse(def.require_field("SubRegIndices")?, message));
        }
        Ok(indexes)
    }

    fn check_names(&self) -> Result<(), Error> {
        let mut defs = FxHashMap::default();
        for register in &self.all {
            if let Some(first) = defs.insert(&register.name, register.def) {
                let message = format!("two registers are called `{}`", register.name);
                let error = register.def.error(message);
                return Err(error.with_note_at("the other is here", first.location()));
            }
        }
        Ok(())
    }

    /// All the registers, each after its parts.
    fn parts_first(&self) -> Result<Vec<usize>, Error> {
        let parts =
            |register: &Register<'a>| register.parts.iter().map(|it| it.register).collect_vec();
        order::needs_first(&self.all.iter().map(parts).collect_vec()).map_err(|register| {
            let def = self.all[register].def;
            def.error(format!("`{}` is among its own `SubRegs`", def.name()))
        })
    }
}

fn read_class<'a>(
    def: Record<'a>,
    expander: &mut Expander<'a>,
    modes: &Modes<'a>,
    types: &ValueTypes<'a>,
) -> Result<Class<'a>, Error> {
    let field = def.require_field("RegTypes")?;
    let type_defs: Vec<Record> = field.get()?;
    let Some(&first_type) = type_defs.first() else {
        return Err(misuse(field, "a register class needs at least one type"));
    };
    if let Some(field) = def.field("AllocationPriority")
        && !(0..=HIGHEST_PRIORITY).contains(&field.get::<i64>()?)
    {
        let message = format!("`AllocationPriority` must be from 0 to {HIGHEST_PRIORITY}");
        return Err(misuse(field, message));
    }

    let members = expander.expand(def)?;
    if let Some(field) = def.field("AltOrders") {
        for order in field.get::<Vec<Value>>()? {
            let order = sets::evaluate(expander, field, order, 0)?;
            let members: FxHashSet<_> = members.iter().collect();
            if let Some(&stranger) = order.iter().find(|it| !members.contains(it)) {
                let name = &expander.registers.all[stranger].name;
                return Err(misuse(
                    field,
                    format!("`{name}` is in an order, but not in the class"),
                ));
            }
        }
    }
    Ok(Class {
        def,
        types: type_defs,
        members,
        sizes: sizes::class_sizes(def, first_type, modes, types)?,
        alignments: sizes::class_alignments(def, modes)?,
    })
}

/// The positions of the defs in a list that `def` may lack.
fn positions_in<'a>(
    def: Record<'a>,
    field: &str,
    positions: &FxHashMap<Record<'a>, usize>,
) -> Result<Vec<usize>, Error> {
    let mut found = Vec::new();
    for member in list_if_any::<Record>(def, field)? {
        let Some(&position) = positions.get(&member) else {
            let message = format!("`{}` is of the wrong class for `{field}`", member.name());
            return Err(misuse(def.require_field(field)?, message));
        };
        found.push(position);
    }
    Ok(found)
}

/// Bits that are not set are 0.
fn encoding(register: Record<'_>) -> Result<u16, Error> {
    let bits = optional::<Bits>(register, "HWEncoding")?.into_iter().flat_map(Bits::iter);
    let mut number = 0;
    for (place, bit) in bits.enumerate() {
        if bit != Bit::One {
            continue;
        }
        if place >= u16::BITS as usize {
            let field = register.require_field("HWEncoding")?;
            return Err(misuse(field, "an encoding can have at most 16 bits"));
        }
        number |= 1 << place;
    }
    Ok(number)
}
