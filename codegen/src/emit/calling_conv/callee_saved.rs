//! The enum `CalleeSaved`: what a callee saves, and so what a call preserves.

use tdgen_dsl::Error;
use tdgen_dsl::collecting::Collect;

use super::PRELUDE_FILE;
use crate::emit::Scope;
use crate::emit::machine::enumeration;
use crate::isa::{RegisterSets, Registers, is_set, prelude_class};
use crate::tables::catalog::Members;
use crate::tables::{Cell, Column, Enumeration, Shape};

pub(super) fn callee_saved(scope: &Scope<'_, '_>) -> Result<Enumeration, Error> {
    let class = prelude_class(scope.records(), "CalleeSavedRegs", PRELUDE_FILE)?;
    let members = Members::of_defs(class, "CalleeSaved", class.derived_defs_in_source_order());
    let registers = &scope.isa().registers;
    let mut constants = Vec::new();
    for (position, register) in registers.all.iter().enumerate() {
        if is_set(register.def, "isConstant")? {
            constants.push(position);
        }
    }

    let (mut sets, mut lists, mut masks) = (RegisterSets::new(registers), Vec::new(), Vec::new());
    for &def in &members.defs {
        let saved = sets.read(def.field("SaveList"))?;
        let others = sets.read(def.field("OtherPreserved"))?;
        let mut is_preserved = preserved(registers, [&saved[..], &others].concat());
        mark_with_parts(registers, constants.clone(), &mut is_preserved);
        masks.push(mask(&is_preserved));
        lists.push(scope.members("Register").slice_at(saved.into_iter()));
    }
    let doc = "The registers that a callee must save, in the order of its `SaveList`.";
    let words = Shape::Slice(Box::new(Shape::Unsigned(64)));
    let columns = vec![
        Column::new("registers", doc, Shape::slice_of("Register"), lists),
        Column::new("__preserved", "A bit for each register.", words, masks),
    ];
    Ok(enumeration(&members, "The defs of `CalleeSavedRegs`.", columns))
}

/// For each register, whether it is among `kept`, is a part of one, or is made of nothing else.
/// In LLVM's files only `CoveredBySubRegs` vouches for that, and to preserve too little is safe.
fn preserved(registers: &Registers<'_>, mut kept: Vec<usize>) -> Vec<bool> {
    let mut is_kept = vec![false; registers.all.len()];
    while !kept.is_empty() {
        mark_with_parts(registers, std::mem::take(&mut kept), &mut is_kept);
        for (position, register) in registers.all.iter().enumerate() {
            let has_all_parts = register.parts.iter().all(|part| is_kept[part.register]);
            if register.is_filled && register.is_joinable && has_all_parts && !is_kept[position] {
                kept.push(position);
            }
        }
    }
    is_kept
}

fn mark_with_parts(registers: &Registers<'_>, mut pending: Vec<usize>, is_marked: &mut [bool]) {
    while let Some(register) = pending.pop() {
        if !std::mem::replace(&mut is_marked[register], true) {
            pending.extend(registers.all[register].parts.iter().map(|part| part.register));
        }
    }
}

fn mask(bits: &[bool]) -> Cell {
    let word = |bits: &[bool]| bits.iter().rev().fold(0, |word, &bit| word << 1 | u128::from(bit));
    Cell::Slice(bits.chunks(64).map(word).map(Cell::Unsigned).collect_vec())
}
