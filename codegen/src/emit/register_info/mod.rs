//! `--gen-register-info`: registers, their parts and classes, and hardware modes.

mod lookups;

use proc_macro2::TokenStream;
use quote::quote;
use tdgen_dsl::Error;
use tdgen_dsl::collecting::Collect;

use super::machine::{enumeration, labelled_enumeration, list_column, members_of_class};
use super::{Emitter, Input, Reads, Scope, VALUE_TYPE};
use crate::interner::Interner;
use crate::isa::{Mode, is_set};
use crate::rust::{Output, cells};
use crate::tables::catalog::Members;
use crate::tables::{Cell, Column, Enumeration, Shape};

pub(crate) static EMITTER: Emitter = Emitter {
    flag: "gen-register-info",
    summary: "Registers, their classes and their parts",
    reads: Reads::Registers,
    brings_value_types: true,
    reserved_types: &[
        VALUE_TYPE,
        "HwMode",
        "Register",
        "RegisterClass",
        "RegisterClassLookup",
        "RegisterLookup",
        "SubRegIndex",
    ],
    declare,
    write,
    ..Emitter::PLAIN
};

fn declare<'a>(input: &Input<'a>, _: &[String]) -> Result<Vec<Members<'a>>, Error> {
    let (records, isa) = (input.records, input.isa());
    let labels = isa.registers.all.iter().map(|register| &register.name).collect_vec();
    let defs = isa.registers.all.iter().map(|register| register.def).collect_vec();
    Ok(vec![
        Members::new(records.require_class("Register")?, "Register", defs, &labels),
        members_of_class(records, "RegisterClass", "RegisterClass")?,
        members_of_class(records, "SubRegIndex", "SubRegIndex")?,
        Members::of_defs(records.require_class("HwMode")?, "HwMode", isa.modes.defs.clone()),
    ])
}

fn write(scope: &Scope<'_, '_>, out: &mut Output) -> Result<(), Error> {
    out.add_enum(&register(scope)?)?;
    out.add_enum(&register_class(scope)?)?;
    out.add_enum(&sub_reg_index(scope)?)?;
    let doc = "The hardware modes, with the default first.";
    out.add_enum(&enumeration(scope.members("HwMode"), doc, Vec::new()))?;
    out.add_template(include_str!("templates/parts.rs"))?;
    lookups::write(scope, out)?;
    out.add(resolve(scope))
}

fn register<'a>(scope: &Scope<'_, 'a>) -> Result<Enumeration, Error> {
    let (all, registers) = (&scope.isa().registers.all, scope.members("Register"));
    let parts = all.iter().map(|it| registers.slice_at(it.parts.iter().map(|part| part.register)));
    let indexes = all
        .iter()
        .map(|it| scope.members("SubRegIndex").slice_at(it.parts.iter().map(|part| part.index)));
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
        further_parts(scope),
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
    let names = all.iter().map(|register| &*register.name).collect_vec();
    let doc = "The registers in the order of their definitions, and then the tuples.";
    Ok(labelled_enumeration(registers, doc, &names, columns))
}

/// Distances, unlike names, are the same for most registers of a bank, which so share one list.
fn further_parts<'a>(scope: &Scope<'_, 'a>) -> Column {
    let all = &scope.isa().registers.all;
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
            list.extend([found.index as i64, start as i64, found.register as i64 - from as i64]);
        }
        rows.push(lists.add(list));
    }
    Column::by_key(
        "__further_parts",
        "Three numbers for each further sub-register: its index, a start (0 for itself, or a part \
         from 1), and an offset.",
        Shape::Slice(Box::new(Shape::Int)),
        rows.iter(),
        |row| Cell::Slice(lists.items[rows[row]].iter().copied().map(Cell::Int).collect_vec()),
    )
}

fn register_class<'a>(scope: &Scope<'_, 'a>) -> Result<Enumeration, Error> {
    let (classes, defs) = (&scope.isa().registers.classes, &scope.members("RegisterClass").defs);
    let sizes = classes.iter().map(|class| &class.sizes[..]).collect_vec();
    let alignment = |&bits: &u32| Cell::Index(bits as usize);
    let is_allocatable = defs.iter().map(|&def| is_set(def, "isAllocatable").map(Cell::Bool));
    let columns = vec![
        Column::new(
            "members",
            "Its registers, in the order of allocation.",
            Shape::slice_of("Register"),
            classes.iter().map(|it| scope.members("Register").slice_at(it.members.iter().copied())),
        ),
        list_column(
            "types",
            "The types that it holds. See [`HwMode::resolve`] for those that vary.",
            defs,
            "RegTypes",
            scope.members(VALUE_TYPE),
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
            classes.iter().map(|it| Cell::Slice(it.alignments.iter().map(alignment).collect_vec())),
        ),
        Column::new(
            "is_allocatable",
            "Whether a register allocator may use it.",
            Shape::Bool,
            is_allocatable.try_collect_vec()?,
        ),
    ];
    Ok(enumeration(scope.members("RegisterClass"), "The register classes.", columns))
}

fn sub_reg_index<'a>(scope: &Scope<'_, 'a>) -> Result<Enumeration, Error> {
    let (indexes, ranges) = (scope.members("SubRegIndex"), &scope.isa().registers.ranges);
    let sizes = ranges.iter().map(|range| &range.sizes[..]).collect_vec();
    let offsets = ranges.iter().map(|range| &range.offsets[..]).collect_vec();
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

/// `HwMode::resolve`, with an arm for each value type that stands for another.
fn resolve(scope: &Scope<'_, '_>) -> TokenStream {
    let (types, variants, mut arms) = (&scope.isa().types, scope.members(VALUE_TYPE), Vec::new());
    for (index, &def) in variants.defs.iter().enumerate() {
        let meaning = types.meaning(def);
        for (mode, set) in meaning.others.iter().chain([&(Mode::DEFAULT, meaning.default)]) {
            let other = set.only().map(|ty| types[ty].def).filter(|&meant| meant != def);
            let Some(meant) = other.and_then(|meant| variants.cell(meant)) else { continue };
            let mode = match *mode {
                Mode::DEFAULT => quote!(_),
                Mode(index) => cells::expr(&scope.members("HwMode").cell_at(index)),
            };
            let (written, meant) = (cells::expr(&variants.cell_at(index)), cells::expr(&meant));
            arms.push(quote!((#mode, #written) => #meant));
        }
    }
    quote! {
        impl HwMode {
            /// The type that `ty` stands for in this mode. Most stand for themselves.
            pub const fn resolve(self, ty: ValueType) -> ValueType {
                match (self, ty) { #(#arms,)* _ => ty }
            }
        }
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
    let cells =
        rows.iter().map(|row| Cell::Slice(row.iter().copied().map(bit_count).collect_vec()));
    Column::new(name, "For each mode.", Shape::Slice(Box::new(Shape::Index.optional())), cells)
}

fn bit_count(number: Option<u32>) -> Cell {
    Cell::optional(number.map(|number| Cell::Index(number as usize)))
}
