//! The enums of `--gen-register-info`.

use tdgen_dsl::{Error, Record};

use super::{Reader, enumeration, labelled_enumeration, list_column, number_column};
use crate::model::catalog::Members;
use crate::model::{Cell, Column, Enumeration, Shape};
use crate::target::{Mode, Target, is_set, list_if_any, optional};

/// A value type that stands for another, in one mode or else in all.
#[derive(Debug)]
pub(crate) struct Resolution {
    pub mode: Option<Cell>,
    pub written: Cell,
    pub meant: Cell,
}

pub(super) fn members<'a>(target: &Target<'a>) -> Result<Members<'a>, Error> {
    let all = &target.registers.all;
    let labels: Vec<_> = all.iter().map(|register| &register.name).collect();
    let defs = all.iter().map(|register| register.def).collect();
    Ok(Members::new(target.records.require_class("Register")?, "Register", defs, &labels))
}

impl<'a> Reader<'_, 'a> {
    pub fn register(&self) -> Result<Enumeration, Error> {
        let (all, registers) = (&self.target.registers.all, &self.enums.registers);
        let parts = |name, doc, of: &Members<'a>, side: fn(&(usize, usize)) -> usize| {
            let cells = all.iter().map(|it| of.slice_at(it.parts.iter().map(side)));
            Column::new(name, doc, Shape::slice_of(&of.type_name), cells)
        };
        let columns = vec![
            Column::of_texts("asm_name", "Its name in assembly.", all.iter().map(|it| it.asm_name)),
            Column::new(
                "encoding",
                "Its `HWEncoding`. A tuple has that of its first part.",
                Shape::Unsigned(16),
                all.iter().map(|register| Cell::Unsigned(register.encoding.into())),
            ),
            parts("sub_registers", "Its largest parts.", registers, |part| part.1),
            parts(
                "sub_register_indexes",
                "The index of each of its [`sub_registers`](Self::sub_registers).",
                &self.enums.indexes,
                |part| part.0,
            ),
            list_column("aliases", "Its `Aliases`.", &registers.defs, "Aliases", registers)?,
        ];
        let names: Vec<_> = all.iter().map(|register| &*register.name).collect();
        let doc = "The registers in the order of their definitions, and then the tuples.";
        Ok(labelled_enumeration(registers, doc, &names, columns))
    }

    pub fn register_class(&self) -> Result<Enumeration, Error> {
        let (classes, defs) = (&self.target.registers.classes, &self.enums.classes.defs);
        let size = |def: Record<'_>| {
            let size = match optional(def, "Size")? {
                None | Some(0) => list_if_any::<Record>(def, "RegTypes")?
                    .first()
                    .map_or(Ok(0), |first| first.get::<u32>("Size"))?,
                Some(stated) => stated,
            };
            Ok((size != 0).then_some(size.into()))
        };
        let alignment = |def: &Record| Ok(Cell::Index(def.get::<u32>("Alignment")? as usize));
        let is_allocatable = defs.iter().map(|&def| is_set(def, "isAllocatable").map(Cell::Bool));
        let columns = vec![
            Column::new(
                "members",
                "Its registers, in the order of allocation.",
                Shape::slice_of("Register"),
                classes.iter().map(|it| self.enums.registers.slice_at(it.members.iter().copied())),
            ),
            list_column(
                "types",
                "The types that it holds. See [`HwMode::resolve`] for those that vary.",
                defs,
                "RegTypes",
                self.types,
            )?,
            number_column("size_in_bits", "The size of a register, if that is fixed.", defs, size)?,
            Column::new(
                "alignment_in_bits",
                "Its `Alignment`.",
                Shape::Index,
                defs.iter().map(alignment).collect::<Result<Vec<_>, Error>>()?,
            ),
            Column::new(
                "is_allocatable",
                "Whether a register allocator may use it.",
                Shape::Bool,
                is_allocatable.collect::<Result<Vec<_>, _>>()?,
            ),
        ];
        Ok(enumeration(&self.enums.classes, "The register classes.", columns))
    }

    pub fn sub_reg_index(&self) -> Result<Enumeration, Error> {
        let indexes = &self.enums.indexes;
        let bits = |name, doc, field| number_column(name, doc, &indexes.defs, |def| def.get(field));
        let related = |name, doc, field| list_column(name, doc, &indexes.defs, field, indexes);
        let columns = vec![
            bits("size_in_bits", "How many bits it has, if that is fixed.", "Size")?,
            bits("offset_in_bits", "Its first bit, if that is fixed.", "Offset")?,
            related("composed_of", "Indexes that reach it when applied in turn.", "ComposedOf")?,
            related("covered_by", "The parts that it is made of.", "CoveringSubRegIndices")?,
        ];
        Ok(enumeration(indexes, "The ways to name a part of a register.", columns))
    }

    pub fn hw_mode(&self) -> Result<Enumeration, Error> {
        let (modes, predicates) = (&self.enums.modes, &self.enums.predicates);
        let doc = "The predicates that hold in it.";
        let column = || list_column("predicates", doc, &modes.defs, "Predicates", predicates);
        let columns = self.request.instr_info.then(column).transpose()?.into_iter().collect();
        Ok(enumeration(modes, "The hardware modes, with the default first.", columns))
    }

    pub fn resolutions(&self) -> Vec<Resolution> {
        let (types, mut resolutions) = (&self.target.types, Vec::new());
        for (index, &def) in self.types.defs.iter().enumerate() {
            let meaning = types.meaning(def);
            for (mode, set) in meaning.others.iter().chain([&(Mode::DEFAULT, meaning.default)]) {
                let other = set.only().map(|ty| types[ty].def).filter(|&meant| meant != def);
                resolutions.extend(other.and_then(|meant| self.types.cell(meant)).map(|meant| {
                    let mode = (*mode != Mode::DEFAULT).then(|| self.enums.modes.cell_at(mode.0));
                    Resolution { mode, written: self.types.cell_at(index), meant }
                }));
            }
        }
        resolutions
    }
}
