//! What registers are called in assembly.

use rustc_hash::FxHashMap;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Record};

use super::format::Format;
use super::kinds::Kinds;
use super::read_kind::LONGEST_NAME;
use crate::blame::misuse;
use crate::isa::{Isa, defs_in_source_order, list_if_any};

pub struct RegisterNames<'a> {
    /// The defs of `RegAltNameIndex`.
    pub alternatives: Vec<Record<'a>>,
    /// A name for each register: first its `AsmName`, and then that in each alternative.
    pub sets: Vec<Vec<String>>,
    /// The index of the set that is printed, unless the caller chooses.
    pub usual: usize,
    /// Every name that is parsed, with its register.
    pub all: Vec<(String, usize)>,
}

impl<'a> RegisterNames<'a> {
    pub(super) fn read(
        isa: &Isa<'a>,
        format: &Format<'a>,
        kinds: &Kinds<'a>,
    ) -> Result<Self, Error> {
        let alternatives = defs_in_source_order(isa.records, "RegAltNameIndex");
        let set_of = |index: Record<'a>| {
            alternatives.iter().position(|&it| it == index).map_or(0, |at| at + 1)
        };
        let own = isa.registers.all.iter().map(|register| register.asm_name).collect_vec();
        let mut sets = vec![own; alternatives.len() + 1];
        let mut names_of = Vec::new();
        for (index, register) in isa.registers.all.iter().enumerate() {
            let def = register.def;
            let mut names: Vec<&str> = list_if_any(def, "AltNames")?;
            let indexes: Vec<Record> = list_if_any(def, "RegAltNameIndices")?;
            if names.len() < indexes.len() && !isa.schema.is_llvm() {
                let message =
                    format!("`{}` needs a name for each of its `RegAltNameIndices`", def.name());
                return Err(misuse(def.require_field("AltNames")?, message));
            }
            for (&set, &name) in indexes.iter().zip(&names).filter(|(_, name)| !name.is_empty()) {
                sets[set_of(set)][index] = name;
            }
            names.push(register.asm_name);
            names.retain(|name| !name.is_empty());
            if names.iter().any(|name| name.len() > LONGEST_NAME) {
                return Err(
                    def.error(format!("a register's name can have at most {LONGEST_NAME} bytes"))
                );
            }
            names_of.push(names);
        }
        // LLVM's C++ tells registers of one name apart by their use.
        if !isa.schema.is_llvm() {
            check_distinct(isa, kinds, &names_of)?;
        }
        let spelt = |name: &&str| format!("{}{name}", format.register_prefix);
        let sets = sets.iter().map(|set| set.iter().map(spelt).collect_vec()).collect_vec();
        let all = names_of
            .iter()
            .enumerate()
            .flat_map(|(index, names)| names.iter().map(move |name| (spelt(name), index)));
        let usual = format.register_names.map_or(0, set_of);
        Ok(RegisterNames { all: all.collect_vec(), alternatives, sets, usual })
    }
}

/// Each register that an operand takes needs a name, which no other of them has.
fn check_distinct(isa: &Isa<'_>, kinds: &Kinds<'_>, names_of: &[Vec<&str>]) -> Result<(), Error> {
    for kind in kinds.all.iter().filter(|kind| kind.is_register() && kind.only_value().is_none()) {
        let (class, mut seen) = (kind.def.name(), FxHashMap::default());
        for index in kind.values.iter().map(|value| value as usize) {
            let register = &isa.registers.all[index];
            if register.asm_name.is_empty() {
                return Err(register
                    .def
                    .error(format!("`{}` of `{class}` has no name in assembly", register.name)));
            }
            for &name in &names_of[index] {
                if let Some(other) = seen.insert(name, index).filter(|&other| other != index) {
                    let message =
                        format!("two registers of `{class}` are called `{}`", name.escape_debug());
                    let other = isa.registers.all[other].def.location();
                    return Err(register
                        .def
                        .error(message)
                        .with_note_at("the other is here", other));
                }
            }
        }
    }
    Ok(())
}
