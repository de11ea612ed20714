//! `--gen-sched-models`: what each instruction costs on each processor.
//!
//! `classes` groups the instructions, `expand` follows a group's reads and writes through a model,
//! and `timings` adds up what it finds. Variants become a tree of predicates, so the generated code
//! only looks things up. Register files, queues and performance counters are not read.

mod classes;
mod definitions;
mod expand;
mod itineraries;
mod predicates;
mod regex;
mod resources;
mod timings;

use quote::quote;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Record};

use super::machine::enumeration;
use super::machine::hooks::HookTrait;
use super::machine::module::{add_module, add_table};
use super::{Emitter, Reads, Scope};
use crate::interner::Interner;
use crate::isa::{defs_in_source_order, is_set, list_if_any, optional, prelude_class};
use crate::rust::packed::Numbers;
use crate::rust::{Output, cells, enums};
use crate::tables::catalog::Members;
use crate::tables::{Cell, Column, Enumeration, Shape};
use classes::Classes;
use definitions::Definitions;
use itineraries::Itineraries;
use resources::Resources;
use timings::{Tables, Timings};

pub(crate) static EMITTER: Emitter = Emitter {
    flag: "gen-sched-models",
    summary: "The module sched: each processor's latencies and resources",
    needs: Some(&super::instr_info::EMITTER),
    reads: Reads::Instructions,
    reserved_types: &[MODULE],
    write,
    ..Emitter::PLAIN
};

const MODULE: &str = "sched";

/// A number that a model has as a whole.
struct Parameter {
    field: &'static str,
    method: &'static str,
    doc: &'static str,
    /// For a field that is negative or missing.
    default: u32,
}

const PARAMETERS: [Parameter; 6] = [
    Parameter {
        field: "IssueWidth",
        method: "issue_width",
        doc: "How many micro-ops can start in one cycle.",
        default: 1,
    },
    Parameter {
        field: "MicroOpBufferSize",
        method: "micro_op_buffer_size",
        doc: "How many micro-ops can wait. Above 1, the processor runs them out of order.",
        default: 0,
    },
    Parameter {
        field: "LoopMicroOpBufferSize",
        method: "loop_micro_op_buffer_size",
        doc: "How many micro-ops of a loop it keeps decoded.",
        default: 0,
    },
    Parameter {
        field: "LoadLatency",
        method: "load_latency",
        doc: "The cycles of a typical load from the cache.",
        default: 4,
    },
    Parameter {
        field: "HighLatency",
        method: "high_latency",
        doc: "The cycles of a typical slow instruction.",
        default: 10,
    },
    Parameter {
        field: "MispredictPenalty",
        method: "mispredict_penalty",
        doc: "The cycles that a mispredicted branch loses.",
        default: 10,
    },
];

fn write(scope: &Scope<'_, '_>, out: &mut Output) -> Result<(), Error> {
    let records = scope.records();
    let class = prelude_class(records, "SchedMachineModel", "tdgen/Schedule.td")?;
    let (models, of_processors) = models(class)?;
    let (classes, definitions) = (Classes::read(scope)?, Definitions::read(records)?);
    let resources = Resources::read(records, class)?;
    let is_prelude = !scope.isa().schema.is_llvm();
    let mut timings = Timings {
        definitions: &definitions,
        resources: &resources,
        forwards_by_any_name: is_prelude,
        tables: Tables::default(),
    };
    let units = Members::of_defs(class, "FuncUnit", defs_in_source_order(records, "FuncUnit"));
    let mut itineraries = Itineraries { units, rows: Interner::default() };

    // These have a row for each model, with a number for each class.
    let (mut entries, mut stages) = (Vec::new(), Vec::new());
    let mut owned = Vec::new();
    for &model in &models.defs {
        let has_writes = |model| definitions.writes.contains_key(&model);
        let (row, own) = if has_writes(Some(model)) || is_prelude && has_writes(None) {
            if is_set(model, "CompleteModel")? {
                classes.check_complete(scope, model)?;
            }
            timings.of_model(model, &classes)?
        } else {
            (vec![timings.undescribed(); classes.all.len()], resources.of_model(model, &[])?)
        };
        entries.extend(row);
        owned.push(resources.members.slice_at(own.into_iter()));
        stages.extend(itineraries.of_model(model, &classes)?);
    }

    let enumerations = [
        model_enumeration(&models, owned)?,
        resources.enumeration()?,
        enumeration(&itineraries.units, "The units that a [`Stage`] can take.", Vec::new()),
    ];
    let declared = HookTrait {
        module: MODULE,
        summary: "An instruction, of which variants ask. A method that gives `None` has no answer.",
        imports: "Model",
        bound_class: "SchedBound",
        kinds: &[&predicates::PREDICATE],
        own_methods: Vec::new(),
    };
    let hooks = timings.tables.hooks.write(scope, &declared, out)?;
    let summary = "Scheduling models: latencies and resources. Start at [`Model`](sched::Model).";
    add_module(out, MODULE, summary, "Opcode, Processor", &mut |out| {
        out.add_verbatim(&hooks);
        out.add_verbatim(include_str!("template.rs"));
        enumerations.iter().try_for_each(|enumeration| out.add_enum(enumeration))?;
        add_lookups(scope, &classes, &entries, &stages, out)?;
        add_table(out, "MODELS", "For each processor.", "Option<Model>", &of_processors)?;
        add_tables(&timings.tables, &itineraries, out)
    })
}

/// The models, and that of each processor as Rust. A processor that has only itineraries has those
/// for a model.
fn models(class: Record<'_>) -> Result<(Members<'_>, Vec<String>), Error> {
    let mut defs = Interner::default();
    for def in class.derived_defs_in_source_order() {
        if !is_set(def, "NoModel")? {
            defs.add(def);
        }
    }
    let mut positions = Vec::new();
    for processor in defs_in_source_order(class.records(), "Processor") {
        let mut position = optional(processor, "SchedModel")?.and_then(|def| defs.index_of(&def));
        if let (None, Some(itineraries)) = (position, optional::<Record>(processor, "ProcItin")?)
            && !list_if_any::<Record>(itineraries, "IID")?.is_empty()
        {
            position = Some(defs.add(itineraries));
        }
        positions.push(position);
    }
    let models = Members::of_defs(class, "Model", defs.items);
    let text = |position: Option<usize>| match position {
        Some(position) => format!("Some(Model::{})", models.names()[position]),
        None => "None".to_owned(),
    };
    let texts = positions.into_iter().map(text).collect_vec();
    Ok((models, texts))
}

fn model_enumeration(models: &Members<'_>, resources: Vec<Cell>) -> Result<Enumeration, Error> {
    let doc = "Its resources and their groups.";
    let mut columns = vec![Column::new("resources", doc, Shape::slice_of("Resource"), resources)];
    for Parameter { field, method, doc, default } in PARAMETERS {
        let mut cells = Vec::new();
        for &def in &models.defs {
            let stated = optional::<i32>(def, field)?.and_then(|it| u32::try_from(it).ok());
            cells.push(Cell::Index(stated.unwrap_or(default) as usize));
        }
        columns.push(Column::new(method, doc, Shape::Index, cells));
    }
    Ok(enumeration(models, "The scheduling models. Several processors can share one.", columns))
}

/// The ways from an opcode to its class, and from there to its rows in a model.
fn add_lookups(
    scope: &Scope<'_, '_>,
    classes: &Classes<'_>,
    entries: &[usize],
    itineraries: &[usize],
    out: &mut Output,
) -> Result<(), Error> {
    let cells = classes.of_opcodes.iter().copied().map(Cell::Index);
    let column = Column::new("__sched_class", "Its scheduling class.", Shape::Index, cells);
    let class_of = enums::further_columns(scope.members("Opcode"), &[column], &mut out.bulk);
    let count = cells::index(classes.all.len());
    let mut body = |numbers: &[usize]| {
        if numbers.iter().all(|&number| number == 0) {
            return quote!(0);
        }
        let numbers = Numbers::new("ROWS", numbers, &mut out.bulk);
        let number = numbers.at(&quote!(self as usize * #count + opcode.__sched_class()));
        let declaration = numbers.declaration;
        quote!(#declaration #number)
    };
    let (entry, itinerary) = (body(entries), body(itineraries));
    out.add(quote! {
        #class_of

        impl Model {
            /// A row of `ENTRIES`.
            const fn __entry(self, opcode: Opcode) -> usize { #entry }
            /// A row of `ITINERARIES` from 1, or 0.
            const fn __itinerary(self, opcode: Opcode) -> usize { #itinerary }
        }
    })
}

fn add_tables(
    tables: &Tables<'_>,
    staged: &Itineraries<'_>,
    out: &mut Output,
) -> Result<(), Error> {
    add_table(out, "ENTRIES", "What models say of classes.", "Entry", &tables.entries.items)?;
    add_table(out, "WRITES", "For `Costs`.", "&[Write]", &tables.writes.items)?;
    add_table(out, "USAGES", "For `Costs`.", "&[Usage]", &tables.usages.items)?;
    add_table(out, "ADVANCES", "For `Costs`.", "&[Advance]", &tables.advances.items)?;
    add_table(out, "ITINERARIES", "Those of all models.", "Itinerary", &staged.rows.items)
}
