//! Sets of registers outside the registers' own defs, such as those that a callee saves.

use rustc_hash::FxHashMap;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Field, Record, Value};

use super::Registers;
use crate::isa::sets::{self, Members, Set};

pub struct RegisterSets<'r, 'a> {
    registers: &'r Registers<'a>,
    memo: FxHashMap<Value<'a>, Set>,
}

impl<'r, 'a> RegisterSets<'r, 'a> {
    pub fn new(registers: &'r Registers<'a>) -> Self {
        RegisterSets { registers, memo: FxHashMap::default() }
    }

    /// The positions of the registers in `field`, which may be missing or unset.
    pub fn read(&mut self, field: Option<Field<'a>>) -> Result<Vec<usize>, Error> {
        match field {
            Some(field) if !field.value().is_unset() => {
                sets::evaluate(self, field, field.value(), 0)
            }
            _ => Ok(Vec::new()),
        }
    }
}

impl<'a> Members<'a> for RegisterSets<'_, 'a> {
    fn members(&mut self, def: Record<'a>, depth: usize) -> Option<Result<Set, Error>> {
        let Registers { all, classes, .. } = self.registers;
        if let Some(register) = self.registers.index_of(def) {
            Some(Ok(vec![register]))
        } else if def.is_subclass_of("RegisterTuples") {
            Some(Ok((0..all.len()).filter(|&register| all[register].def == def).collect_vec()))
        } else if def.is_subclass_of("CalleeSavedRegs") {
            def.field("SaveList").map(|field| sets::evaluate(self, field, field.value(), depth))
        } else {
            classes.iter().find(|class| class.def == def).map(|class| Ok(class.members.clone()))
        }
    }

    fn memo(&mut self) -> &mut FxHashMap<Value<'a>, Set> {
        &mut self.memo
    }
}
