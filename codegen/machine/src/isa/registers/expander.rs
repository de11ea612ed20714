//! Lists the members of classes, and makes the registers that each `RegisterTuples` stands for.

use rustc_hash::FxHashMap;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Record, Value};

use super::{Part, Register, Registers};
use crate::isa::sets::{self, Members, Set};
use crate::isa::{list_if_any, misuse};

/// Classes and tuples can be made of one another, so each is expanded when it is first used.
pub(super) struct Expander<'a> {
    pub registers: Registers<'a>,
    memo: FxHashMap<Value<'a>, Set>,
}

impl<'a> Expander<'a> {
    pub fn new(registers: Registers<'a>) -> Self {
        Expander { registers, memo: FxHashMap::default() }
    }

    /// The members of a class, or the tuples of a `RegisterTuples`.
    pub fn expand(&mut self, def: Record<'a>) -> Result<Set, Error> {
        let field = def.field("MemberList").map_or_else(|| def.require_field("SubRegs"), Ok)?;
        def.as_value().map_or(Ok(Set::new()), |value| sets::evaluate(self, field, value, 0))
    }

    fn tuples(&mut self, def: Record<'a>, depth: usize) -> Result<Set, Error> {
        /// Tuples of tuples double the length of names each time.
        const LONGEST_NAME: usize = 4096;
        let field = def.require_field("SubRegs")?;
        let sets = field.get::<Vec<Value>>()?.into_iter();
        let sets = sets.map(|set| sets::evaluate(self, field, set, depth)).try_collect_vec()?;
        let indexes = self.registers.part_indexes(def, sets.len())?;
        if sets.len() < 2 {
            return Err(misuse(field, "a tuple needs at least two parts"));
        }
        let asm_names: Vec<&str> = list_if_any(def, "RegAsmNames")?;
        let (all, count) = (&mut self.registers.all, sets.iter().map(Vec::len).min().unwrap_or(0));
        if (1..count).contains(&asm_names.len()) {
            let message = format!("there are {count} tuples, but only {} names", asm_names.len());
            return Err(misuse(def.require_field("RegAsmNames")?, message));
        }
        for row in 0..count {
            let names: Vec<&str> = sets.iter().map(|set| &*all[set[row]].name).collect_vec();
            let name = names.join("_");
            if name.len() > LONGEST_NAME {
                return Err(def.error("these tuples have too many parts"));
            }
            let parts = indexes.iter().zip(&sets);
            let parts = parts.map(|(&index, set)| Part { index, register: set[row] });
            all.push(Register {
                is_tuple: true,
                name: name.into(),
                asm_name: asm_names.get(row).copied().unwrap_or_default(),
                encoding: all[sets[0][row]].encoding,
                parts: parts.collect_vec(),
                is_joinable: true,
                ..Register::new(def)
            });
        }
        Ok((all.len() - count..all.len()).collect_vec())
    }
}

impl<'a> Members<'a> for Expander<'a> {
    fn members(&mut self, def: Record<'a>, depth: usize) -> Option<Result<Set, Error>> {
        if let Some(register) = self.registers.index_of(def) {
            Some(Ok(vec![register]))
        } else if def.is_subclass_of("RegisterClass") {
            def.field("MemberList").map(|field| sets::evaluate(self, field, field.value(), depth))
        } else if def.is_subclass_of("CalleeSavedRegs") {
            def.field("SaveList").map(|field| sets::evaluate(self, field, field.value(), depth))
        } else {
            def.is_subclass_of("RegisterTuples").then(|| self.tuples(def, depth))
        }
    }

    fn memo(&mut self) -> &mut FxHashMap<Value<'a>, Set> {
        &mut self.memo
    }
}
