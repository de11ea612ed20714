//! `--gen-legalizer`: rules that make operations legal, and combines, as tables of plain data.
//!
//! Nodes, types and predicates are given by name, so the tables need no other emitter.

mod claims;
mod rewrites;
mod write;

use rustc_hash::FxHashMap;
use tdgen_dsl::{Error, Record};

use super::Emitter;
use crate::blame::error_in_field;
use crate::isa::{Code, Predicates, names_in, prelude_class};
use crate::rust::Output;
use crate::rust_code::{self, Syntax};
use rewrites::Rewrite;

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
        Ok::<_, Error>(class.derived_defs_in_source_order().into_iter())
    };
    let predicates = Predicates::read(records)?;
    let labels = predicates.all.iter().map(|it| it.code.def).zip(predicates.labels()).collect();
    let rules = defs("LegalizeRule")?.map(|def| Rule::read(def, &labels));
    let rules = rules.collect::<Result<Vec<_>, _>>()?;
    claims::check(&rules)?;
    let combines = defs("Combine")?.map(|def| Combine::read(def, &labels));
    let combines = combines.collect::<Result<Vec<_>, _>>()?;
    let shared_types = defs("SharedLegalizerTypes")?.next_back().map(path).transpose()?;
    write::module(&rules, &combines, shared_types, out)
}

fn path(def: Record<'_>) -> Result<&str, Error> {
    let path = Code::read(def, "Path")?;
    rust_code::check(&[path], Syntax::ModulePath)?;
    Ok(path.text)
}

/// What the generated `Predicate::name` gives for each predicate.
type Labels<'a> = FxHashMap<Record<'a>, String>;

/// What rules and combines share.
struct Scope<'a> {
    def: Record<'a>,
    types: Vec<&'a str>,
    requires: Vec<&'a str>,
    unless: Vec<&'a str>,
}

impl<'a> Scope<'a> {
    fn read(def: Record<'a>, labels: &'a Labels<'a>) -> Result<Self, Error> {
        let label = |it: Record<'a>| labels.get(&it).map_or(it.name(), String::as_str);
        let predicates =
            |field| def.get::<Vec<Record>>(field).map(|all| all.into_iter().map(label).collect());
        let (types, requires) = (names_in(def, "Types")?, predicates("Predicates")?);
        Ok(Self { def, types, requires, unless: predicates("Unless")? })
    }
}

struct Rule<'a> {
    scope: Scope<'a>,
    operations: Vec<&'a str>,
    sources: Vec<&'a str>,
    is_fallback: bool,
    action: Action<'a>,
}

enum Action<'a> {
    Legal,
    Widen(&'a str),
    Split(usize),
    Scalarize,
    Libcall { callee: &'a str, approximate: &'a str },
    Expand(Vec<Rewrite<'a>>),
}

impl<'a> Rule<'a> {
    fn read(def: Record<'a>, labels: &'a Labels<'a>) -> Result<Self, Error> {
        let operations = def.get::<Vec<Record>>("Operations")?;
        let operations: Vec<_> =
            operations.iter().map(|node| node.get("Opcode")).collect::<Result<_, _>>()?;
        Ok(Self {
            scope: Scope::read(def, labels)?,
            sources: names_in(def, "Sources")?,
            is_fallback: def.get("IsFallback")?,
            action: Action::read(def, &operations)?,
            operations,
        })
    }
}

impl<'a> Action<'a> {
    fn read(def: Record<'a>, operations: &[&str]) -> Result<Self, Error> {
        let is = |class| def.is_subclass_of(class);
        Ok(if is("Legal") {
            Self::Legal
        } else if is("Widen") {
            Self::Widen(def.get::<Record>("Wide")?.name())
        } else if is("Split") {
            match def.get::<u32>("Lanes")? {
                lanes @ 2.. => Self::Split(lanes as usize),
                _ => {
                    let message = "a split needs two lanes or more: use `Scalarize`";
                    return Err(error_in_field(def, "Lanes", message.to_owned()));
                }
            }
        } else if is("Scalarize") {
            Self::Scalarize
        } else if is("Libcall") {
            Self::Libcall { callee: def.get("Callee")?, approximate: def.get("ApproximateCallee")? }
        } else if is("Expand") {
            let read = |case| {
                let rewrite = Rewrite::read(case, def)?;
                if operations.contains(&rewrite.operation) {
                    return Ok(rewrite);
                }
                let message = format!("this rule does not claim `{}`", rewrite.operation);
                Err(error_in_field(
                    def,
                    "Cases",
                    format!("{message}, so its case for that can never match"),
                ))
            };
            Self::Expand(
                def.get::<Vec<_>>("Cases")?.into_iter().map(read).collect::<Result<_, _>>()?,
            )
        } else {
            return Err(def.error("a rule must say what to do, as `Legal` and `Expand` do"));
        })
    }
}

struct Combine<'a> {
    scope: Scope<'a>,
    before_legalizing: bool,
    after_legalizing: bool,
    rewrite: Rewrite<'a>,
}

impl<'a> Combine<'a> {
    fn read(def: Record<'a>, labels: &'a Labels<'a>) -> Result<Self, Error> {
        Ok(Self {
            scope: Scope::read(def, labels)?,
            before_legalizing: def.get("BeforeLegalizing")?,
            after_legalizing: def.get("AfterLegalizing")?,
            rewrite: Rewrite::read(def, def)?,
        })
    }
}
