//! The features, processors and predicates of `--gen-instr-info`.

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Record};

use crate::emit::Scope;
use crate::emit::machine::methods::{self, Method};
use crate::emit::machine::{enumeration, labelled_enumeration};
use crate::isa::{FeatureCondition, defs_in_source_order, list_if_any, optional, with_implied};
use crate::tables::catalog::Members;
use crate::tables::{Cell, Column, Enumeration, Shape};

/// The trait that predicates are asked of.
#[derive(Debug)]
pub(crate) struct Subtarget {
    pub bounds: Vec<String>,
    pub methods: Vec<Method>,
    pub tests: Vec<PredicateTest>,
}

#[derive(Debug)]
pub(crate) struct PredicateTest {
    pub predicate: Cell,
    pub condition: Option<FeatureCondition<Cell>>,
    /// An index into the methods.
    pub method: Option<usize>,
    /// The default body of that method.
    pub in_place_of_code: Option<FeatureCondition<Cell>>,
}

/// The column `HwMode::predicates`.
pub(super) fn predicates_of_modes(scope: &Scope<'_, '_>) -> Result<Column, Error> {
    let (isa, mut cells) = (scope.isa(), Vec::new());
    for &mode in &isa.modes.defs {
        cells.push(scope.members("Predicate").slice(isa.predicates.of_mode(mode)?));
    }
    let doc = "The predicates that hold in it.";
    Ok(Column::new("predicates", doc, Shape::slice_of("Predicate"), cells))
}

/// Adds its enums to `out`.
pub(super) fn subtarget<'a>(
    scope: &Scope<'_, 'a>,
    out: &mut Vec<Enumeration>,
) -> Result<Subtarget, Error> {
    let labels = scope.isa().predicates.labels();
    let labels = labels.iter().map(String::as_str).collect_vec();
    let doc = "The conditions on a subtarget. An anonymous one is named after its words.";
    out.extend([feature(scope)?, processor(scope)?]);
    out.push(labelled_enumeration(scope.members("Predicate"), doc, &labels, Vec::new()));

    let (mut codes, mut tests) = (Vec::new(), Vec::new());
    for (index, predicate) in scope.isa().predicates.all.iter().enumerate() {
        let method = (!predicate.code.text.is_empty()).then_some(codes.len());
        codes.extend(method.map(|_| predicate.code));
        let feature = |&def: &Record<'a>| scope.members("Feature").cell(def);
        let condition = predicate.condition.as_ref().and_then(|it| it.map(&feature));
        let in_place_of_code = predicate.in_place_of_code.as_ref().and_then(|it| it.map(&feature));
        let predicate = scope.members("Predicate").cell_at(index);
        tests.push(PredicateTest { predicate, condition, method, in_place_of_code });
    }
    Ok(Subtarget {
        bounds: methods::bounds(scope.isa(), "SubtargetBound")?,
        methods: methods::methods(&codes, &["features"], scope)?,
        tests,
    })
}

/// A column of the features in `fields`, with all that they imply.
fn implied<'a>(
    scope: &Scope<'_, 'a>,
    name: &str,
    doc: &str,
    defs: &[Record<'a>],
    fields: &[&str],
) -> Result<Column, Error> {
    let cell = |&def| {
        let mut stated = Vec::new();
        for field in fields {
            stated.extend(list_if_any::<Record>(def, field)?);
        }
        Ok::<_, Error>(scope.members("Feature").slice(with_implied(stated)?))
    };
    let cells = defs.iter().map(cell).try_collect_vec()?;
    Ok(Column::new(name, doc, Shape::slice_of("Feature"), cells))
}

fn feature<'a>(scope: &Scope<'_, 'a>) -> Result<Enumeration, Error> {
    let features = scope.members("Feature");
    let columns = vec![
        Column::of_texts("description", "Its `Desc`.", texts(&features.defs, "Desc")?),
        implied(
            scope,
            "implies",
            "All that it implies, directly or not.",
            &features.defs,
            &["Implies"],
        )?,
    ];
    let mut feature = enumeration(features, "What a processor may have.", columns);
    let doc = "Its `Name`, as in `-mattr=+name`.";
    feature.keys.push(Column::of_texts("flag", doc, texts(&features.defs, "Name")?));
    Ok(feature)
}

fn processor<'a>(scope: &Scope<'_, 'a>) -> Result<Enumeration, Error> {
    let records = scope.isa().records;
    let defs = defs_in_source_order(records, "Processor");
    let doc = "Its `Features` and `TuneFeatures`, with all that they imply.";
    let features = implied(scope, "features", doc, &defs, &["Features", "TuneFeatures"])?;
    let names = texts(&defs, "Name")?;
    let members = Members::new(records.require_class("Processor")?, "Processor", defs, &names);
    let doc = "The processors, each by its `Name`.";
    Ok(labelled_enumeration(&members, doc, &names, vec![features]))
}

fn texts<'a>(defs: &[Record<'a>], field: &str) -> Result<Vec<&'a str>, Error> {
    defs.iter().map(|&def| Ok(optional(def, field)?.unwrap_or_default())).try_collect_vec()
}
