//! `--gen-instr-mappings`: a function for each `InstrMapping`, from an opcode to a related one.

mod relation;

use proc_macro2::TokenStream;
use quote::quote;
use tdgen_dsl::Error;
use tdgen_dsl::collecting::Collect;

use super::machine::module::add_module;
use super::machine::{enumeration, labelled_enumeration};
use super::{Emitter, Reads, Scope};
use crate::isa::prelude_class;
use crate::naming::{self, Case, Numbered};
use crate::rust::packed::Numbers;
use crate::rust::{Output, cells, doc, ident};
use crate::tables::catalog::Members;
use crate::tables::{Cell, Column, Shape, code_span};
use relation::Relation;

pub(crate) static EMITTER: Emitter = Emitter {
    flag: "gen-instr-mappings",
    summary: "The module mappings: a function for each InstrMapping",
    needs: Some(&super::instr_info::EMITTER),
    reads: Reads::Instructions,
    reserved_types: &[MODULE],
    write,
    ..Emitter::PLAIN
};

const MODULE: &str = "mappings";

fn write(scope: &Scope<'_, '_>, out: &mut Output) -> Result<(), Error> {
    let class = prelude_class(scope.records(), "InstrMapping", "tdgen/InstrMapping.td")?;
    let mappings = Members::of_defs(class, "Mapping", class.derived_defs_in_source_order());
    let mut relations = Vec::new();
    for &def in &mappings.defs {
        relations.push(Relation::read(def, scope.members("Opcode"))?);
    }
    let labels = mappings.defs.iter().map(|def| def.name()).collect_vec();
    let labels = Numbered::new(scope.records()).labels(&labels, &mappings.defs);
    let functions = naming::spell_all(&labels, Case::Snake, naming::STANDARD_NAMES);

    let summary = "Relations between instructions: a function for each `InstrMapping`.";
    add_module(out, MODULE, summary, "Opcode", &mut |out| {
        let mut arms = Vec::new();
        for (index, relation) in relations.iter().enumerate() {
            let columns = format!("{}Column", mappings.names()[index]);
            let call = add_function(scope, relation, &functions[index], &columns, out)?;
            let mapping = cells::expr(&mappings.cell_at(index));
            arms.push(quote!(#mapping => #call));
        }
        let counts = relations.iter().map(|relation| Cell::Index(relation.columns.len()));
        let counts =
            Column::new("column_count", "How many `ValueCols` it has.", Shape::Index, counts);
        out.add_enum(&enumeration(&mappings, "The defs of `InstrMapping`.", vec![counts]))?;
        out.add(quote! {
            impl Mapping {
                /// What its function gives for the column at this position in `ValueCols`.
                pub fn get(self, opcode: Opcode, column: usize) -> Option<Opcode> {
                    match self { #(#arms,)* }
                }
            }
        })
    })
}

/// Adds the function, and the enum `type_name` if it has several columns. Gives the call of it for
/// an `opcode` and the position of a `column`.
fn add_function<'a>(
    scope: &Scope<'_, 'a>,
    relation: &Relation<'a>,
    name: &str,
    type_name: &str,
    out: &mut Output,
) -> Result<TokenStream, Error> {
    let labels = relation.columns.iter().map(String::as_str).collect_vec();
    let columns = Members::of_labels(relation.def, type_name, &labels);
    let has_choice = labels.len() > 1;
    let columns = has_choice.then_some(&columns);
    let opcodes = scope.members("Opcode");
    let body = if scope.packing().packs_table(opcodes.defs.len(), 3 * relation.pairs.len()) {
        packed_body(relation, has_choice, out)
    } else {
        listed_body(relation, opcodes, columns, out)
    };

    let (function, ty) = (ident(name), ident(type_name));
    let summary = doc(&format!(
        "The instruction that {} relates to `opcode`, if that is in its key column.",
        code_span(relation.def.name())
    ));
    let parameter = has_choice.then(|| quote!(, column: #ty));
    out.add(quote! {
        #summary
        pub fn #function(opcode: Opcode #parameter) -> Option<Opcode> { #body }
    })?;
    let Some(columns) = columns else {
        return Ok(quote!(self::#function(opcode).filter(|_| column == 0)));
    };
    let summary = format!("The `ValueCols` that [`{name}()`] chooses from.");
    out.add_enum(&labelled_enumeration(columns, &summary, &labels, Vec::new()))?;
    Ok(quote!(self::#function(opcode, *#ty::ALL.get(column)?)))
}

fn listed_body<'a>(
    relation: &Relation<'a>,
    opcodes: &Members<'a>,
    columns: Option<&Members<'a>>,
    out: &mut Output,
) -> TokenStream {
    let subject = if columns.is_some() { "(opcode, column)" } else { "opcode" };
    let mut lines = vec![format!("match {subject} {{")];
    for pair in &relation.pairs {
        let mut key = format!("Opcode::{}", opcodes.names()[pair.key]);
        if let Some(columns) = columns {
            key = format!("({key}, {}::{})", columns.type_name, columns.names()[pair.column]);
        }
        lines.push(format!("    {key} => Some(Opcode::{}),", opcodes.names()[pair.related]));
    }
    lines.extend(["    _ => None,".to_owned(), "}".to_owned()]);
    out.bulk.statement(lines)
}

fn packed_body(relation: &Relation<'_>, has_choice: bool, out: &mut Output) -> TokenStream {
    let width = relation.columns.len();
    let keys = relation.pairs.iter().map(|pair| pair.key * width + pair.column).collect_vec();
    let related = relation.pairs.iter().map(|pair| pair.related).collect_vec();
    let (count, width) = (cells::index(keys.len()), cells::index(width));
    let keys = Numbers::new("KEYS", &keys, &mut out.bulk);
    let related = Numbers::new("RELATED", &related, &mut out.bulk);
    let declarations = [&keys.declaration, &related.declaration];
    let (key, found) = (keys.at(&quote!(row)), related.at(&quote!(row)));
    let column = has_choice.then(|| quote!(* #width + column as usize));
    let support = out.bulk.support.for_bisecting();
    quote! {
        #(#declarations)*
        let wanted = opcode as usize #column;
        let row = #support::count_before(#count, |row| #key < wanted);
        (row != #count && #key == wanted).then(|| Opcode::ALL[#found])
    }
}
