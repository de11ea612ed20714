//! The methods of the trait `Hooks`: predicates, complex patterns and transforms.

use tdgen_dsl::Error;

use crate::emit::Scope;
use crate::emit::machine::methods::{self, Method};
use crate::isa::{Code, is_set};
use crate::patterns::ids::{HookId, IdVec};
use crate::patterns::{Compiled, Hook};

/// A hook with one of these names could not be told from the method of `Dag`.
const DAG_METHODS: &[&str] = &[
    "address_space",
    "alignment_in_bytes",
    "can_fold",
    "cond_code",
    "constant",
    "extension",
    "is_indexed",
    "is_pointer",
    "is_truncating",
    "kind",
    "memory_type",
    "named_type",
    "operand",
    "ordering",
    "splat",
    "use_count",
    "value_type",
];

#[derive(Debug)]
pub(crate) struct HookMethod {
    pub method: Method,
    pub kind: HookKind,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum HookKind {
    Predicate,
    IntegerPredicate,
    /// With how many operands it is given.
    PredicateOfOperands(usize),
    Complex {
        operand_count: usize,
        wants_root: bool,
        wants_parent: bool,
    },
    Transform,
    IntegerTransform,
}

pub(super) fn hooks<'a>(
    scope: &Scope<'_, 'a>,
    compiled: &Compiled<'a>,
    hooks: &IdVec<HookId, Hook<'a>>,
) -> Result<IdVec<HookId, HookMethod>, Error> {
    let described = hooks.iter().map(|&hook| describe(compiled, hook));
    let (codes, kinds): (Vec<_>, Vec<_>) = described.collect::<Result<_, _>>()?;
    let methods = methods::methods(&codes, DAG_METHODS, scope)?;
    Ok(methods.into_iter().zip(kinds).map(|(method, kind)| HookMethod { method, kind }).collect())
}

fn describe<'a>(compiled: &Compiled<'a>, hook: Hook<'a>) -> Result<(Code<'a>, HookKind), Error> {
    Ok(match hook {
        Hook::Predicate(index) => {
            let fragment = &compiled.vocabulary.fragments[index];
            let kind = match &fragment.operands {
                Some(operands) => HookKind::PredicateOfOperands(operands.len()),
                None if fragment.takes_integer => HookKind::IntegerPredicate,
                None => HookKind::Predicate,
            };
            (fragment.code.map_or_else(|| Code::read(fragment.def, "PredicateCode"), Ok)?, kind)
        }
        Hook::Complex(index) => {
            let complex = &compiled.vocabulary.complexes[index];
            let kind = HookKind::Complex {
                operand_count: complex.operand_count,
                wants_root: complex.properties.wants_root,
                wants_parent: complex.properties.wants_parent,
            };
            (Code::read(complex.def, "SelectFunc")?, kind)
        }
        Hook::Transform(def) => {
            let code = Code::read(def, "XFormFunction")?;
            // One that is left unwritten must be able to fail.
            let takes_integer = code.is_written() && is_set(def, "TakesInteger")?;
            (code, if takes_integer { HookKind::IntegerTransform } else { HookKind::Transform })
        }
    })
}
