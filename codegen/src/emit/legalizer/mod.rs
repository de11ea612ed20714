//! `--gen-legalizer`: rules that make operations legal, and combines, as tables of plain data.
//!
//! Nodes, types and predicates are given by name, so the tables need no other emitter.

mod overlaps;
mod rewrites;
mod rules;
mod types;
mod write;

use tdgen_dsl::{Error, Record};

use super::Emitter;
use crate::isa::{Code, Predicates, prelude_class};
use crate::rust::Output;
use crate::rust_code::{self, Syntax};
use rules::{Combine, Rule};
use types::TypeContext;

pub(crate) static EMITTER: Emitter = Emitter {
    flag: "gen-legalizer",
    summary: "The rules that make each operation legal, and the combines",
    reserved_types: &["legalizer"],
    write,
    ..Emitter::PLAIN
};

fn write(scope: &super::Scope<'_, '_>, out: &mut Output) -> Result<(), Error> {
    let records = scope.records();
    let defs = |class| {
        let class = prelude_class(records, class, "tdgen/Legalizer.td")?;
        Ok::<_, Error>(class.derived_defs_in_source_order())
    };
    let predicates = Predicates::read(records)?;
    let labels = predicates.all.iter().map(|it| it.code.def).zip(predicates.labels()).collect();
    let rule_defs = defs("LegalizeRule")?;
    let context = TypeContext::read(records)?;
    let mut rules = Vec::new();
    for def in rule_defs {
        rules.push(Rule::read(&context, def, &labels)?);
    }
    overlaps::check(&rules)?;
    let mut combines = Vec::new();
    for def in defs("Combine")? {
        combines.push(Combine::read(&context, def, &labels)?);
    }
    let shared_types = match defs("SharedLegalizerTypes")?.last() {
        Some(&def) => Some(path(def)?),
        None => None,
    };
    write::module(&rules, &combines, shared_types, out)
}

fn path(def: Record<'_>) -> Result<&str, Error> {
    let path = Code::read(def, "Path")?;
    rust_code::check(&[path], Syntax::ModulePath)?;
    Ok(path.text)
}
