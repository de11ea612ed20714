//! Reads the defs of `LegalizeRule` and `Combine`.

use rustc_hash::FxHashMap;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Record};

use super::rewrites::Rewrite;
use super::types::TypeContext;
use crate::blame::error_in_field;
use crate::isa::names_in;

/// What the generated `Predicate::name` gives for each predicate.
pub(super) type Labels<'a> = FxHashMap<Record<'a>, String>;

/// Where a rule or a combine applies: to which types, and under which predicates.
pub(super) struct Scope<'a> {
    pub def: Record<'a>,
    pub types: Vec<&'a str>,
    pub requires: Vec<&'a str>,
    pub unless: Vec<&'a str>,
}

impl<'a> Scope<'a> {
    fn read(def: Record<'a>, labels: &'a Labels<'a>) -> Result<Self, Error> {
        let label = |it: Record<'a>| labels.get(&it).map_or(it.name(), String::as_str);
        let predicates = |field| {
            def.get::<Vec<Record>>(field).map(|all| all.into_iter().map(label).collect_vec())
        };
        let (types, requires) = (names_in(def, "Types")?, predicates("Predicates")?);
        Ok(Self { def, types, requires, unless: predicates("Unless")? })
    }
}

pub(super) struct Rule<'a> {
    pub scope: Scope<'a>,
    pub operations: Vec<&'a str>,
    /// The types that the first operand may have. If there are none, any will do.
    pub sources: Vec<&'a str>,
    pub is_fallback: bool,
    pub action: Action<'a>,
}

pub(super) enum Action<'a> {
    Legal,
    Widen(&'a str),
    Split(usize),
    Scalarize,
    Libcall { callee: &'a str, approximate: &'a str },
    Expand(Vec<Rewrite<'a>>),
}

impl<'a> Rule<'a> {
    pub fn read(
        context: &TypeContext<'a>,
        def: Record<'a>,
        labels: &'a Labels<'a>,
    ) -> Result<Self, Error> {
        let mut operations = Vec::new();
        for node in def.get::<Vec<Record>>("Operations")? {
            operations.push(node.get("Opcode")?);
        }
        Ok(Self {
            scope: Scope::read(def, labels)?,
            sources: names_in(def, "Sources")?,
            is_fallback: def.get("IsFallback")?,
            action: Action::read(context, def, &operations)?,
            operations,
        })
    }
}

impl<'a> Action<'a> {
    fn read(
        context: &TypeContext<'a>,
        def: Record<'a>,
        operations: &[&str],
    ) -> Result<Self, Error> {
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
            let mut cases = Vec::new();
            for case in def.get::<Vec<Record>>("Cases")? {
                let rewrite = Rewrite::read(context, case, def)?;
                if !operations.contains(&rewrite.operation) {
                    let message = format!(
                        "this rule does not claim `{}`, so its case for that can never match",
                        rewrite.operation
                    );
                    return Err(error_in_field(def, "Cases", message));
                }
                cases.push(rewrite);
            }
            Self::Expand(cases)
        } else {
            return Err(def.error("a rule must say what to do, as `Legal` and `Expand` do"));
        })
    }
}

pub(super) struct Combine<'a> {
    pub scope: Scope<'a>,
    pub before_legalizing: bool,
    pub after_legalizing: bool,
    pub rewrite: Rewrite<'a>,
}

impl<'a> Combine<'a> {
    pub fn read(
        context: &TypeContext<'a>,
        def: Record<'a>,
        labels: &'a Labels<'a>,
    ) -> Result<Self, Error> {
        Ok(Self {
            scope: Scope::read(def, labels)?,
            before_legalizing: def.get("BeforeLegalizing")?,
            after_legalizing: def.get("AfterLegalizing")?,
            rewrite: Rewrite::read(context, def, def)?,
        })
    }
}
