//! `--gen-callingconv`: where arguments and results go, and which registers a callee keeps.
//!
//! A convention becomes a list of rules, each some tests and one step. The template follows them.

mod callee_saved;
mod conditions;
mod rules;

use proc_macro2::TokenStream;
use quote::quote;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Record};

use super::machine::hooks::{HookKind, HookTrait};
use super::machine::methods::{Body, Method};
use super::machine::module::add_module;
use super::machine::{enumeration, labelled_enumeration};
use super::{Emitter, Reads, Scope, VALUE_TYPE};
use crate::isa::{is_set, optional, prelude_class};
use crate::rust::{Output, enums};
use crate::tables::catalog::Members;
use crate::tables::{Cell, Column, Shape};
use rules::Reader;

pub(crate) static EMITTER: Emitter = Emitter {
    flag: "gen-callingconv",
    summary: "The module calling_conv: where arguments go, and callee-saved registers",
    needs: Some(&super::register_info::EMITTER),
    reads: Reads::Registers,
    reserved_types: &[MODULE],
    write,
    ..Emitter::PLAIN
};

const MODULE: &str = "calling_conv";
const PRELUDE_FILE: &str = "tdgen/CallingConv.td";

static CONDITION: HookKind = HookKind {
    caller: "__holds",
    parameters: "value: &Value, state: &State",
    arguments: "value, state",
    answer: "bool",
};

static CUSTOM: HookKind = HookKind {
    caller: "__place",
    parameters: "value: &mut Value, state: &mut State",
    arguments: "value, state",
    answer: "Placement",
};

fn write(scope: &Scope<'_, '_>, out: &mut Output) -> Result<(), Error> {
    let class = prelude_class(scope.records(), "CallingConv", PRELUDE_FILE)?;
    let conventions = Members::of_defs(class, "Convention", class.derived_defs_in_source_order());
    let mut reader = Reader::new(scope, &conventions)?;
    let rules = reader.read_all()?;
    let rules = Column::new("__rules", "In order.", Shape::slice_of("Rule"), rules);
    let doc = "The defs of `CallingConv`. Give one to [`State::new`].";
    let ids = reader.id_labels.iter().map(String::as_str).collect_vec();
    let ids_doc = "The conventions of functions that `CCIfCC` tells apart.";
    let enumerations = [
        enumeration(&conventions, doc, vec![rules]),
        labelled_enumeration(&reader.ids, ids_doc, &ids, Vec::new()),
        callee_saved::callee_saved(scope)?,
    ];

    let declared = HookTrait {
        module: MODULE,
        summary: "The code that conventions hold. A method that gives `None` has no answer.",
        imports: "Argument, Conversion, ConventionId, Extension, Location, Placement, State, Value",
        bound_class: "CallingConvBound",
        kinds: &[&CONDITION, &CUSTOM],
        own_methods: layout_methods(scope, reader.needs_alignments),
    };
    let hooks = reader.hooks.write(scope, &declared, out)?;
    let summary = "Calling conventions. Start at [`State`](calling_conv::State).";
    add_module(out, MODULE, summary, "HwMode, Register, ValueType", &mut |out| {
        out.add_verbatim(&hooks);
        out.add_verbatim(include_str!("templates/values.rs"));
        out.add_verbatim(include_str!("templates/state.rs"));
        enumerations.iter().try_for_each(|enumeration| out.add_enum(enumeration))?;
        let types = scope.members(VALUE_TYPE);
        let columns = enums::further_columns(types, &type_columns(&types.defs)?, &mut out.bulk);
        out.add(columns)
    })
}

/// LLVM takes these from the target's data layout, which is C++. The prelude aligns a type to its size.
fn layout_methods(scope: &Scope<'_, '_>, needs_alignments: bool) -> Vec<(Method, TokenStream)> {
    let rust = |code: &str| Body::Rust(vec![code.to_owned()]);
    let alignment = if !scope.isa().schema.is_llvm() {
        rust("Hooks::abi_size(self, ty).and_then(usize::checked_next_power_of_two)")
    } else if needs_alignments && !scope.allows_unwritten_hooks() {
        Body::Required
    } else {
        Body::Unwritten
    };
    let method = |name: &str, doc: &str, body| {
        let method = Method { name: name.to_owned(), doc: vec![doc.to_owned()], body };
        (method, quote!((&self, ty: ValueType) -> Option<usize>))
    };
    let size_doc = "The bytes of a slot whose size is given as 0. The default knows types that need no padding.";
    vec![
        method("abi_size", size_doc, rust("ty.__unpadded_size()")),
        method("abi_alignment", "The alignment in bytes of a slot for which it is 0.", alignment),
    ]
}

fn type_columns(types: &[Record<'_>]) -> Result<[Column; 2], Error> {
    let (mut sizes, mut floats) = (Vec::new(), Vec::new());
    for &def in types {
        let bytes = optional::<usize>(def, "Size")?.unwrap_or(0).div_ceil(8);
        let is_known = bytes.is_power_of_two() && !is_set(def, "isScalable")?;
        sizes.push(Cell::optional(is_known.then_some(Cell::Index(bytes))));
        floats.push(Cell::Bool(is_set(def, "isFP")?));
    }
    Ok([
        Column::new("__size", "In bytes, if that is a power of 2.", Shape::Index.optional(), sizes),
        Column::new("__is_float", "Or a vector of floats.", Shape::Bool, floats),
    ])
}

/// A variant of one of the template's enums, with its fields in order.
fn variant(ty: &'static str, name: &str, fields: Vec<Cell>) -> Cell {
    let fields = fields.into_iter().map(|cell| (String::new(), cell)).collect_vec();
    Cell::Variant { ty, name: name.to_owned(), fields }
}
