//! The enums of `--gen-register-info`.

use tdgen_dsl::Error;

use super::{Reader, enumeration, labelled_enumeration, list_column};
use crate::interner::Interner;
use crate::model::catalog::Members;
use crate::model::{Cell, Column, Enumeration, Shape};
use crate::target::{Mode, Target, is_set};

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
        let parts =
            all.iter().map(|it| registers.slice_at(it.parts.iter().map(|part| part.register)));
        let indexes = all
            .iter()
            .map(|it| self.enums.indexes.slice_at(it.parts.iter().map(|part| part.index)));
        let columns = vec![
            Column::of_texts("asm_name", "Its name in assembly.", all.iter().map(|it| it.asm_name)),
            Column::new(
                "encoding",
                "Its `HWEncoding`. A tuple has that of its first part.",
                Shape::Unsigned(16),
                all.iter().map(|register| Cell::Unsigned(register.encoding.into())),
            ),
            Column::new("sub_registers", "Its largest parts.", Shape::slice_of("Register"), parts),
            Column::new(
                "sub_register_indexes",
                "The index of each of its [`sub_registers`](Self::sub_registers).",
                Shape::slice_of("SubRegIndex"),
                indexes,
            ),
            list_column("aliases", "Its `Aliases`.", &registers.defs, "Aliases", registers)?,
            self.further_parts(),
            Column::new(
                "__touches",
                "The aliases of all that it covers, whichever side states them.",
                Shape::slice_of("Register"),
                all.iter().map(|it| registers.slice_at(it.touches.iter().copied())),
            ),
            Column::new(
                "__is_filled",
                "Whether it is several parts and nothing more.",
                Shape::Bool,
                all.iter().map(|it| Cell::Bool(it.is_filled)),
            ),
            Column::new(
                "__is_joinable",
                "Whether it can have, or be, a sub-register that is put together from parts.",
                Shape::Bool,
                all.iter().map(|it| Cell::Bool(it.is_joinable)),
            ),
        ];
        let names: Vec<_> = all.iter().map(|register| &*register.name).collect();
        let doc = "The registers in the order of their definitions, and then the tuples.";
        Ok(labelled_enumeration(registers, doc, &names, columns))
    }

    /// Distances, unlike names, are the same for most registers of a bank, which so share one list.
    fn further_parts(&self) -> Column {
        let all = &self.target.registers.all;
        let mut lists = Interner::default();
        let mut rows = Vec::new();
        for (position, register) in all.iter().enumerate() {
            let mut list = Vec::new();
            for found in &register.sub_registers {
                if register.parts.iter().any(|part| part.index == found.index) {
                    continue;
                }
                let (start, from) = match found.within {
                    Some(part) => (part + 1, register.parts[part].register),
                    None => (0, position),
                };
                list.extend([
                    found.index as i64,
                    start as i64,
                    found.register as i64 - from as i64,
                ]);
            }
            rows.push(lists.add(list));
        }
        Column::by_key(
            "__further_parts",
            "Three numbers for each sub-register that is no largest part: its index, where to start \
             (0 for this register, or else a part from 1), and how far it is from there in `ALL`.",
            Shape::Slice(Box::new(Shape::Int)),
            rows.iter(),
            |row| Cell::Slice(lists.items[rows[row]].iter().copied().map(Cell::Int).collect()),
        )
    }

    pub fn register_class(&self) -> Result<Enumeration, Error> {
        let (classes, defs) = (&self.target.registers.classes, &self.enums.classes.defs);
        let sizes: Vec<_> = classes.iter().map(|class| &class.sizes[..]).collect();
        let alignment = |&bits: &u32| Cell::Index(bits as usize);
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
            in_every_mode("size_in_bits", "The size of a register, if no mode changes it.", &sizes),
            in_each_mode("__sizes", &sizes),
            Column::new(
                "alignment_in_bits",
                "An alignment that is enough in every mode.",
                Shape::Index,
                classes.iter().map(|it| alignment(it.alignments.iter().max().unwrap_or(&0))),
            ),
            Column::new(
                "__alignments",
                "For each mode.",
                Shape::Slice(Box::new(Shape::Index)),
                classes.iter().map(|it| Cell::Slice(it.alignments.iter().map(alignment).collect())),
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
        let (indexes, ranges) = (&self.enums.indexes, &self.target.registers.ranges);
        let sizes: Vec<_> = ranges.iter().map(|range| &range.sizes[..]).collect();
        let offsets: Vec<_> = ranges.iter().map(|range| &range.offsets[..]).collect();
        let related = |name, doc, field| list_column(name, doc, &indexes.defs, field, indexes);
        let columns = vec![
            in_every_mode("size_in_bits", "How many bits it has, if that is fixed.", &sizes),
            in_each_mode("__sizes", &sizes),
            in_every_mode("offset_in_bits", "Its first bit, if that is fixed.", &offsets),
            in_each_mode("__offsets", &offsets),
            related("composed_of", "Indexes that reach it when applied in turn.", "ComposedOf")?,
            related("covered_by", "The parts that it is made of.", "CoveringSubRegIndices")?,
        ];
        Ok(enumeration(indexes, "The ways to name a part of a register.", columns))
    }

    pub fn hw_mode(&self) -> Result<Enumeration, Error> {
        let (modes, mut columns) = (&self.enums.modes, Vec::new());
        if self.request.instr_info {
            let mut cells = Vec::new();
            for &mode in &modes.defs {
                cells.push(self.enums.predicates.slice(self.target.predicates.of_mode(mode)?));
            }
            let doc = "The predicates that hold in it.";
            columns.push(Column::new("predicates", doc, Shape::slice_of("Predicate"), cells));
        }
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

/// A column of the number that all modes agree on, if they do. A row has a number for each mode.
fn in_every_mode(name: &str, doc: &str, rows: &[&[Option<u32>]]) -> Column {
    let agreed = |row: &&[Option<u32>]| {
        let is_fixed = row.iter().all(|&number| number == row[0]);
        bit_count(if is_fixed { row[0] } else { None })
    };
    Column::new(name, doc, Shape::Index.optional(), rows.iter().map(agreed))
}

fn in_each_mode(name: &str, rows: &[&[Option<u32>]]) -> Column {
    let cells = rows.iter().map(|row| Cell::Slice(row.iter().copied().map(bit_count).collect()));
    Column::new(name, "For each mode.", Shape::Slice(Box::new(Shape::Index.optional())), cells)
}

fn bit_count(number: Option<u32>) -> Cell {
    Cell::optional(number.map(|number| Cell::Index(number as usize)))
}
