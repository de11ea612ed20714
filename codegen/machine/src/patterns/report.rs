//! Turns problems into errors and warnings, so that one mistake is reported once, where it is written.

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::sorting::Order;
use tdgen_dsl::{ClassExpression, Diagnostic, Error, Location, Record, Severity, ValueKind};

use super::pattern::Form;
use super::problem::{Problem, WRITTEN_IN, abridged, only_item};
use crate::blame::mentions;

/// More than a reader would look at.
const MOST_ERRORS: usize = 20;

/// Each with the instruction or the `Pattern` that has it.
pub(super) type Problems<'a> = Vec<(Record<'a>, Problem)>;

pub(super) fn warnings(mut problems: Problems<'_>) -> Vec<Diagnostic> {
    problems.order_by_key(|(def, _)| def.sequence());
    let mut places = Places::default();
    let mut warnings = Vec::new();
    for (def, problem) in problems {
        let warning = problem.in_def(def, Severity::Warning);
        if places.is_new(&warning) {
            warnings.extend_from_slice(warning.diagnostics());
        }
    }
    warnings
}

/// Fails if there is any problem. `forms` has those of the patterns that have none.
pub(super) fn errors<'a>(mut problems: Problems<'a>, forms: &[Form<'a>]) -> Result<(), Error> {
    problems.order_by_key(|(def, _)| def.sequence());
    let failed: FxHashSet<_> = problems.iter().map(|&(def, _)| def).collect();
    let mut users_of = FxHashMap::default();
    let mut places = Places::default();
    let mut errors = Vec::new();
    for (def, problem) in problems {
        let mut blamed = None;
        if let Some(suspect) = Suspect::find(def, &problem) {
            let class = suspect.written.class();
            let users =
                users_of.entry(class).or_insert_with(|| ClassUsers::of(class, &failed, forms));
            // What some def makes good use of is no mistake. With one user, that tells too little.
            if !users.has_sound_one && (suspect.is_evident || users.failed_count > 1) {
                blamed = Some(suspect.written);
            }
        }
        let error = match blamed {
            Some(written) => problem.in_class(written, def),
            None => problem.in_def(def, Severity::Error),
        };
        if places.is_new(&error) {
            errors.push(error);
        }
        if errors.len() == MOST_ERRORS {
            break;
        }
    }
    match errors.into_iter().reduce(Error::and) {
        Some(error) => Err(error),
        None => Ok(()),
    }
}

/// Where something has been reported. A mistake in a multiclass or a loop is made many times, and is
/// reported for the first.
#[derive(Default)]
struct Places(FxHashSet<Option<Location>>);

impl Places {
    /// Also notes the place of `error`.
    fn is_new(&mut self, error: &Error) -> bool {
        self.0.insert(error.diagnostics().first().and_then(Diagnostic::location).cloned())
    }
}

/// A part of a pattern that a class wrote, and that may hold the mistake.
struct Suspect<'a> {
    written: ClassExpression<'a>,
    /// Whether it has the very text at fault, or the def has added nothing to the pattern.
    is_evident: bool,
}

impl<'a> Suspect<'a> {
    fn find(def: Record<'a>, problem: &Problem) -> Option<Self> {
        let Problem::InPattern { culprit, .. } = problem else { return None };
        let written = written_by_classes(def);
        let has_culprit = |it: &&ClassExpression| {
            culprit.as_ref().is_some_and(|culprit| mentions(it.value(), culprit))
        };
        if let Some(&written) = written.iter().find(has_culprit) {
            return Some(Suspect { written, is_evident: true });
        }
        let is_inherited_whole = |(name, _): &(&str, &str)| {
            let Some(field) = def.field(name) else { return true };
            let is_whole =
                |value| value == field.value() || Some(value) == only_item(field.value());
            written.iter().any(|it| is_whole(it.value()))
        };
        let is_evident = WRITTEN_IN.iter().all(is_inherited_whole);
        Some(Suspect { written: *written.first()?, is_evident })
    }
}

/// The dags in the pattern of `def` that its classes wrote, and did not just pass on.
fn written_by_classes(def: Record<'_>) -> Vec<ClassExpression<'_>> {
    let fields = WRITTEN_IN.iter().filter_map(|(name, _)| def.field(name));
    let has_dag = |written: &ClassExpression| match written.value().kind() {
        ValueKind::Dag(_) => true,
        ValueKind::List(list) => list.iter().any(|item| matches!(item.kind(), ValueKind::Dag(_))),
        // As in `!if(condition, [(set GPR:$d, ...)], [])`.
        ValueKind::Unresolved => abridged(written.value()).contains(":$"),
        _ => false,
    };
    fields.flat_map(|field| field.class_expressions()).filter(has_dag).collect_vec()
}

/// The defs that take a part of their pattern from one class.
struct ClassUsers {
    failed_count: usize,
    has_sound_one: bool,
}

impl ClassUsers {
    fn of<'a>(class: Record<'a>, failed: &FxHashSet<Record<'a>>, forms: &[Form<'a>]) -> Self {
        let is_user = |def: &Record<'a>| {
            def.inherits_from(class)
                && written_by_classes(*def).iter().any(|it| it.class() == class)
        };
        let mut compiled = forms.iter().map(|form| form.family.def);
        ClassUsers {
            failed_count: failed.iter().copied().filter(is_user).count(),
            has_sound_one: compiled.any(|def| !failed.contains(&def) && is_user(&def)),
        }
    }
}
