//! What a `PatFrags` asks of the node that it matches: built-in conditions, and code.

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Dag, Error, Record};

use crate::blame::misuse;
use crate::isa::{Code, Isa, ValueTypes, is_set, optional};
use crate::patterns::ids::{AddressSpacesId, IdSet};
use crate::patterns::normal_form::{Answer, Question, YES};

/// The `bit` fields that ask for an answer when they are true. A variant's number is its position in
/// the generated enum.
const MEMORY_CONDITIONS: &[(&str, Question, Answer)] = &[
    ("IsUnindexed", Question::IsUnindexed, YES),
    ("IsNonExtLoad", Question::Extension, Answer::Variant(0, "None")),
    ("IsAnyExtLoad", Question::Extension, Answer::Variant(1, "Any")),
    ("IsSignExtLoad", Question::Extension, Answer::Variant(2, "Sign")),
    ("IsZeroExtLoad", Question::Extension, Answer::Variant(3, "Zero")),
    ("IsAtomicOrderingMonotonic", Question::Ordering, Answer::Variant(2, "Monotonic")),
    ("IsAtomicOrderingAcquire", Question::Ordering, Answer::Variant(3, "Acquire")),
    ("IsAtomicOrderingRelease", Question::Ordering, Answer::Variant(4, "Release")),
    ("IsAtomicOrderingAcquireRelease", Question::Ordering, Answer::Variant(5, "AcquireRelease")),
    (
        "IsAtomicOrderingSequentiallyConsistent",
        Question::Ordering,
        Answer::Variant(6, "SequentiallyConsistent"),
    ),
];
/// These ask for the opposite when they are false.
const MEMORY_SWITCHES: [(&str, Question); 3] = [
    ("IsTruncStore", Question::IsTruncating),
    ("IsAtomicOrderingAcquireOrStronger", Question::Acquires),
    ("IsAtomicOrderingReleaseOrStronger", Question::Releases),
];
const MEMORY_TYPES: [(&str, Question); 2] =
    [("MemoryVT", Question::MemoryType), ("ScalarMemoryVT", Question::MemoryLaneType)];

type Conditions = Vec<(Question, Answer)>;

pub struct FragmentChecks<'a> {
    pub def: Record<'a>,
    pub conditions: Conditions,
    pub code: Option<Code<'a>>,
    /// Whether the code is given the value of an integer constant, and not the node.
    pub takes_integer: bool,
    /// The names of its operands, if the code is given them.
    pub operands: Option<Vec<&'a str>>,
    /// Whether it counts as a predicate, even one that asks nothing.
    pub is_predicate: bool,
    /// `None` if it does not say.
    pub is_atomic: Option<bool>,
    /// In LLVM's files, conditions on memory count only with `IsLoad`, `IsStore` or `IsAtomic`.
    pub has_ignored_conditions: bool,
    /// What is wrong with its conditions. That matters only if a pattern uses it.
    pub mistake: Option<Error>,
}

impl<'a> FragmentChecks<'a> {
    pub fn read(
        def: Record<'a>,
        isa: &Isa<'a>,
        address_spaces: &mut IdSet<AddressSpacesId, Vec<u32>>,
    ) -> Result<Self, Error> {
        let is_atomic = optional(def, "IsAtomic")?;
        // In LLVM's files it tells which kind of node this is, and false is only the default.
        let is_atomic = if isa.schema.is_llvm() { is_atomic.filter(|&it| it) } else { is_atomic };
        let is_access =
            is_set(def, "IsLoad")? || is_set(def, "IsStore")? || is_atomic == Some(true);
        let mut conditions = memory_conditions(def, &isa.types, address_spaces)?;
        let has_ignored_conditions = isa.schema.is_llvm() && !is_access && !conditions.is_empty();
        if has_ignored_conditions {
            conditions.clear();
        }
        for (field, count) in [("HasNoUse", 0), ("HasOneUse", 1)] {
            if is_set(def, field)? {
                conditions.push((Question::UseCount, Answer::Int(count)));
            }
        }

        let on_node = Code::read(def, "PredicateCode")?;
        let on_constant = Code::read(def, "ImmediateCode")?;
        let (code, takes_integer) = match (on_node.text, on_constant.text) {
            ("", "") => (None, false),
            (_, "") => (Some(on_node), false),
            ("", _) => (Some(on_constant), !is_set(def, "IsAPFloat")?),
            _ => {
                let message = "a fragment has `PredicateCode` or `ImmediateCode`, not both";
                return Err(def.error(message));
            }
        };
        let uses_operands = is_set(def, "PredicateCodeUsesOperands")?;
        let operands = if uses_operands { Some(operand_names(def)?) } else { None };
        let is_predicate =
            is_access || is_atomic.is_some() || code.is_some() || !conditions.is_empty();
        let mut mistake = contradiction(def)?;
        if isa.schema.is_llvm() && mistake.is_none() {
            mistake = misplaced_condition(def)?;
        }
        Ok(FragmentChecks {
            def,
            conditions,
            code,
            takes_integer,
            operands,
            is_predicate,
            is_atomic,
            has_ignored_conditions,
            mistake: mistake.map(|message| def.error(message)),
        })
    }

    /// Whether it asks how an access is ordered.
    pub fn asks_for_ordering(&self) -> bool {
        self.conditions.iter().any(|(question, _)| {
            matches!(question, Question::Ordering | Question::Acquires | Question::Releases)
        })
    }
}

/// Two conditions that no access meets together.
fn contradiction(def: Record<'_>) -> Result<Option<String>, Error> {
    let mut groups = vec![vec!["IsLoad", "IsStore"], vec!["HasNoUse", "HasOneUse"]];
    for question in [Question::Extension, Question::Ordering] {
        let answering = MEMORY_CONDITIONS.iter().filter(|condition| condition.1 == question);
        groups.push(answering.map(|condition| condition.0).collect_vec());
    }
    for group in groups {
        if let [first, second, ..] = set_among(def, &group)?[..] {
            return Ok(Some(format!("a fragment cannot have both `{first}` and `{second}`")));
        }
    }
    Ok(None)
}

/// A condition on the wrong kind of access. In LLVM's DAG, loads, stores and atomic accesses are
/// different nodes.
fn misplaced_condition(def: Record<'_>) -> Result<Option<String>, Error> {
    let kinds = set_among(def, &["IsLoad", "IsStore", "IsAtomic"])?;
    if let [first, second, ..] = kinds[..] {
        return Ok(Some(format!("a fragment cannot have both `{first}` and `{second}`")));
    }
    let mut stated = Vec::new();
    for &(field, question, _) in MEMORY_CONDITIONS {
        if is_set(def, field)? {
            stated.push((field, question));
        }
    }
    for (field, question) in MEMORY_SWITCHES.into_iter().chain(MEMORY_TYPES) {
        if def.field(field).is_some_and(|field| !field.value().is_unset()) {
            stated.push((field, question));
        }
    }
    // LLVM looks only at a fragment that it writes a test of the node for.
    let has_code = !Code::read(def, "PredicateCode")?.text.is_empty();
    if kinds.is_empty() && !has_code && set_among(def, &["HasNoUse", "HasOneUse"])?.is_empty() {
        return Ok(None);
    }
    let has_other_condition = optional::<u32>(def, "MinAlignment")?.is_some_and(|bytes| bytes > 0)
        || optional::<Vec<u32>>(def, "AddressSpaces")?.is_some();
    if let ([kind], [], false) = (&kinds[..], &stated[..], has_other_condition) {
        return Ok(Some(format!(
            "`{kind}` asks nothing by itself, and this fragment has no condition"
        )));
    }
    for (field, question) in stated {
        let allowed: &[&str] = match question {
            Question::MemoryType => &["IsLoad", "IsStore", "IsAtomic"],
            Question::IsUnindexed | Question::MemoryLaneType => &["IsLoad", "IsStore"],
            Question::Extension => &["IsLoad", "IsAtomic"],
            Question::IsTruncating => &["IsStore"],
            _ => &["IsAtomic"],
        };
        if !kinds.iter().any(|kind| allowed.contains(kind)) {
            return Ok(Some(format!("`{field}` needs `{}`", allowed.join("` or `"))));
        }
    }
    Ok(None)
}

/// Those of the `bit` fields `names` that are true.
fn set_among(def: Record<'_>, names: &[&'static str]) -> Result<Vec<&'static str>, Error> {
    let mut set = Vec::new();
    for &name in names {
        if is_set(def, name)? {
            set.push(name);
        }
    }
    Ok(set)
}

fn memory_conditions<'a>(
    def: Record<'a>,
    types: &ValueTypes<'a>,
    address_spaces: &mut IdSet<AddressSpacesId, Vec<u32>>,
) -> Result<Conditions, Error> {
    let mut conditions = Vec::new();
    for &(field, question, answer) in MEMORY_CONDITIONS {
        if is_set(def, field)? {
            conditions.push((question, answer));
        }
    }
    for (field, question) in MEMORY_SWITCHES {
        if let Some(wanted) = optional(def, field)? {
            conditions.push((question, Answer::Bool(wanted)));
        }
    }
    for (field, question) in MEMORY_TYPES {
        if let Some(ty) = optional::<Record>(def, field)? {
            let message = || format!("`{field}` must be one type in every mode");
            let ty = types.meaning(ty).in_any_mode().only().ok_or_else(|| def.error(message()))?;
            conditions.push((question, Answer::Type(ty)));
        }
    }
    if let Some(bytes @ 1..) = optional::<u32>(def, "MinAlignment")? {
        conditions.push((Question::IsAlignedTo(bytes), YES));
    }
    if let Some(spaces) = optional::<Vec<u32>>(def, "AddressSpaces")? {
        conditions.push((Question::IsInAddressSpaces(address_spaces.add(spaces)), YES));
    }
    Ok(conditions)
}

/// The names in `(ops node:$a, node:$b)`.
pub(crate) fn operand_names(fragment: Record<'_>) -> Result<Vec<&str>, Error> {
    let field = fragment.require_field("Operands")?;
    let (list, mut names) = (field.get::<Dag>()?, Vec::new());
    if !matches!(list.operator().to().map(Record::name), Some("ops" | "ins" | "outs")) {
        return Err(misuse(field, "the operands of a fragment are written `(ops ...)`"));
    }
    for arg in list.args() {
        let is_node = arg.value().is_unset() || arg.value().to().map(Record::name) == Some("node");
        let (true, Some(name)) = (is_node, arg.name()) else {
            return Err(misuse(field, "each operand of a fragment is written `node:$name`"));
        };
        if names.contains(&name) {
            return Err(misuse(field, format!("two operands are called `${name}`")));
        }
        names.push(name);
    }
    Ok(names)
}
