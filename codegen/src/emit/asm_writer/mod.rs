//! `--gen-asm-writer`: the pieces of each instruction's assembly, in each syntax.

use quote::quote;
use tdgen_dsl::Error;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::sorting::Order;

use super::machine::{enumeration, members_of_class};
use super::{Emitter, Scope};
use crate::isa::{AsmPiece, asm_pieces};
use crate::rust::{Output, cells, enums, ident};
use crate::tables::{Cell, Column, Shape};

pub(crate) static EMITTER: Emitter = Emitter {
    flag: "gen-asm-writer",
    summary: "A printer of each instruction's assembly",
    needs: Some(&super::instr_info::EMITTER),
    reserved_types: &["AsmOperand", "AsmPiece", "AsmVariant"],
    write,
    ..Emitter::PLAIN
};

/// The template's private form of a piece.
const PIECE: &str = "__AsmPiece";

fn write(scope: &Scope<'_, '_>, out: &mut Output) -> Result<(), Error> {
    let writers = members_of_class(scope.records(), "AsmWriter", "AsmVariant")?;
    let variants = writers.defs.iter().map(|def| def.get("Variant"));
    let variants = variants.try_collect_vec()?;
    let doc = "The syntaxes of assembly: the defs of `AsmWriter`.";
    out.add_enum(&enumeration(&writers, doc, Vec::new()))?;

    let mut distinct = variants.clone();
    distinct.order();
    distinct.dedup();
    let mut columns = Vec::new();
    for variant in distinct {
        columns.extend(columns_of(scope, variant)?);
    }
    let functions = enums::further_columns(scope.members("Opcode"), &columns, &mut out.bulk);
    out.add(functions)?;

    let arms = variants.iter().enumerate().map(|(index, &variant)| {
        let writer = cells::expr(&writers.cell_at(index));
        let [start, rest] = column_names(variant).map(|name| ident(&name));
        quote!(#writer => (self.#start(), self.#rest()))
    });
    out.add(quote! {
        impl Opcode {
            const fn __asm(self, variant: AsmVariant) -> (&'static str, &'static [__AsmPiece]) {
                match variant { #(#arms,)* }
            }
        }
    })?;
    out.add_template(include_str!("template.rs"))
}

fn column_names(variant: usize) -> [String; 2] {
    [format!("__asm_start_{variant}"), format!("__asm_rest_{variant}")]
}

/// The text that each instruction starts with, and its other pieces. Those are mostly operands and
/// commas, which many instructions share.
fn columns_of(scope: &Scope<'_, '_>, variant: usize) -> Result<[Column; 2], Error> {
    let instructions = &scope.isa().instructions;
    let (mut starts, mut rests) = (Vec::new(), Vec::new());
    for (index, instruction) in instructions.all.iter().enumerate() {
        let field = instruction.def.require_field("AsmString")?;
        let mut pieces = asm_pieces(field, instructions.signature(index), variant)?;
        starts.push(match pieces.first_mut() {
            Some(AsmPiece::Text(text)) => {
                let start = std::mem::take(text);
                pieces.remove(0);
                start
            }
            _ => String::new(),
        });
        rests.push(pieces);
    }
    let [start, rest] = column_names(variant);
    let start_doc = format!("The text that its assembly starts with in variant {variant}.");
    Ok([
        Column::new(&start, &start_doc, Shape::Text, starts.into_iter().map(Cell::Text)),
        Column::by_key(&rest, "What follows that.", Shape::slice_of(PIECE), rests.iter(), |row| {
            Cell::Slice(rests[row].iter().map(cell).collect_vec())
        }),
    ])
}

fn cell(piece: &AsmPiece) -> Cell {
    let text = |text: &String| Cell::Text(text.clone());
    let (name, fields) = match piece {
        AsmPiece::Text(own) => ("Text", vec![text(own)]),
        AsmPiece::Operand { position, modifier: None } => ("Operand", vec![Cell::Index(*position)]),
        AsmPiece::Operand { position, modifier: Some(modifier) } => {
            ("Modified", vec![Cell::Index(*position), text(modifier)])
        }
        AsmPiece::Special(word) => ("Special", vec![text(word)]),
    };
    let fields = fields.into_iter().map(|field| (String::new(), field)).collect_vec();
    Cell::Variant { ty: PIECE, name: name.to_owned(), fields }
}
