//! Sizes, alignments and bit ranges in each hardware mode, and whether parts fit their registers.

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Record};

use super::{Index, Register, Registers};
use crate::isa::{Mode, Modes, ValueTypes, misuse, optional, release};

/// The bits that an index names, for each mode.
#[derive(Clone, Default)]
pub struct Range {
    pub sizes: Vec<Option<u32>>,
    pub offsets: Vec<Option<u32>>,
}

pub(super) fn class_sizes<'a>(
    class: Record<'a>,
    first_type: Record<'a>,
    modes: &Modes<'a>,
    types: &ValueTypes<'a>,
) -> Result<Vec<Option<u32>>, Error> {
    let stated: u32 = optional(class, "Size")?.unwrap_or(0);
    let meaning = types.meaning(first_type);
    let mut sizes = Vec::new();
    for (mode, info) in modes.choice_in_each(class, "RegInfos")?.into_iter().enumerate() {
        let size = match (info, meaning.get(Mode(mode)).only()) {
            (Some(info), _) => info.get("RegSize")?,
            // LLVM gives `untyped` 8 bits, which tells nothing of a register.
            (None, Some(ty)) if stated == 0 && types[ty].def.name() != release::NO_TYPE => {
                types[ty].size
            }
            (None, _) => stated,
        };
        sizes.push((size != 0).then_some(size));
    }
    Ok(sizes)
}

pub(super) fn class_alignments<'a>(
    class: Record<'a>,
    modes: &Modes<'a>,
) -> Result<Vec<u32>, Error> {
    let alignment = |info: Option<Record<'a>>| match info {
        Some(info) => info.get("SpillAlignment"),
        None => class.get("Alignment"),
    };
    modes.choice_in_each(class, "RegInfos")?.into_iter().map(alignment).try_collect_vec()
}

pub(super) fn ranges<'a>(indexes: &[Index<'a>], modes: &Modes<'a>) -> Result<Vec<Range>, Error> {
    let number = |def: Record<'a>, field| def.get::<i64>(field);
    let mut ranges = vec![Range::default(); indexes.len()];
    for position in Index::components_first(indexes)? {
        let Index { def, composed_of, .. } = indexes[position];
        let mut range = Range::default();
        for (mode, choice) in modes.choice_in_each(def, "SubRegRanges")?.into_iter().enumerate() {
            let source = choice.unwrap_or(def);
            let (stated_size, stated_offset) = (number(source, "Size")?, number(source, "Offset")?);
            // -1 stands for unknown.
            let mut size = u32::try_from(stated_size).ok();
            let mut offset = u32::try_from(stated_offset).ok();
            // `ComposedSubRegIndex` works from the plain fields, whatever the mode makes of them.
            if let (None, Some([outer, inner])) = (choice, composed_of) {
                let (outer_def, inner_def) = (indexes[outer].def, indexes[inner].def);
                if stated_size == number(inner_def, "Size")? {
                    size = ranges[inner].sizes[mode];
                }
                let sum = number(outer_def, "Offset")?.wrapping_add(number(inner_def, "Offset")?);
                if stated_offset == sum {
                    let both = ranges[outer].offsets[mode].zip(ranges[inner].offsets[mode]);
                    offset = both.and_then(|(outer, inner)| outer.checked_add(inner));
                }
            }
            range.sizes.push(size);
            range.offsets.push(offset);
        }
        ranges[position] = range;
    }
    Ok(ranges)
}

/// Sets `sizes` and `is_filled`.
pub(super) fn measure(registers: &mut Registers<'_>, parts_first: &[usize], mode_count: usize) {
    let Registers { all, classes, ranges, .. } = registers;
    for register in all.iter_mut() {
        register.sizes = vec![None; mode_count];
    }
    for class in classes {
        for &member in &class.members {
            for (size, of_class) in all[member].sizes.iter_mut().zip(&class.sizes) {
                *size = (*size).max(*of_class);
            }
        }
    }
    for &position in parts_first {
        let is_covered = is_said_to_be_covered(&all[position]);
        // Whether the sizes show, in some mode, that the parts are all of it, or that they are not.
        let (mut seems_full, mut has_gap) = (false, false);
        for mode in 0..mode_count {
            let parts = &all[position].parts;
            let in_ranges = total(parts.iter().map(|part| ranges[part.index].sizes[mode]));
            match (all[position].sizes[mode], in_ranges) {
                (None, _) if is_covered => {
                    let in_parts = total(parts.iter().map(|part| all[part.register].sizes[mode]));
                    all[position].sizes[mode] = in_parts;
                }
                (Some(size), Some(in_ranges)) => {
                    seems_full |= in_ranges == size;
                    has_gap |= in_ranges < size;
                }
                _ => {}
            }
        }
        let register = &mut all[position];
        let seems_covered = !has_gap && (seems_full || register.is_joinable);
        register.is_filled = register.parts.len() > 1 && (is_covered || seems_covered);
    }
}

fn total(mut sizes: impl Iterator<Item = Option<u32>>) -> Option<u32> {
    sizes.try_fold(0, |sum: u32, size| sum.checked_add(size?))
}

/// The prelude has no `CoveredBySubRegs`.
fn is_said_to_be_covered(register: &Register<'_>) -> bool {
    let is_stated = || register.is_joinable && register.def.field("CoveredBySubRegs").is_some();
    register.parts.len() > 1 && (register.is_tuple || is_stated())
}

/// Refuses a sub-register that runs past its register.
///
/// A tuple that skips registers, such as `D0_D2`, borrows the indexes of a larger one, and their
/// offsets count what it skips. So a tuple may use any range that is true of some register.
pub(super) fn check_ranges(registers: &Registers<'_>, modes: &Modes<'_>) -> Result<(), Error> {
    for mode in 0..modes.defs.len() {
        let mut fits_somewhere = vec![false; registers.indexes.len()];
        let mut overruns = Vec::new();
        for register in &registers.all {
            let Some(room) = register.sizes[mode] else { continue };
            for found in &register.sub_registers {
                let range = &registers.ranges[found.index];
                let Some(size) = range.sizes[mode] else { continue };
                let end = u64::from(range.offsets[mode].unwrap_or(0)) + u64::from(size);
                if end <= u64::from(room) {
                    fits_somewhere[found.index] = true;
                } else {
                    let may_skip = register.is_tuple && size < room;
                    overruns.push(Overrun { register, room, index: found.index, end, may_skip });
                }
            }
        }
        for Overrun { register, room, index, end, may_skip } in overruns {
            if may_skip && fits_somewhere[index] {
                continue;
            }
            let (index, name) = (registers.indexes[index], &register.name);
            let mut message =
                format!("`{}` needs {end} bits, but `{name}` has only {room}", index.name());
            if Mode(mode) != Mode::DEFAULT {
                message += &format!(" in `{}`", modes.defs[mode].name());
            }
            return Err(misuse(register.def.require_field("SubRegIndices")?, message)
                .with_note_at("the index is defined here", index.location())
                .with_help("give an index a size or an offset of -1 if that is not fixed"));
        }
    }
    Ok(())
}

struct Overrun<'r, 'a> {
    register: &'r Register<'a>,
    room: u32,
    index: usize,
    end: u64,
    may_skip: bool,
}
