//! The features, processors and predicates of `--gen-instr-info`.

use tdgen_dsl::{Error, Record};

use super::methods::{self, Method};
use super::{Reader, enumeration, labelled_enumeration};
use crate::model::catalog::Members;
use crate::model::{Cell, Column, Enumeration, Shape};
use crate::target::{
    FeatureCondition, Target, defs_in_source_order, list_if_any, optional, with_implied,
};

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
}

pub(super) fn predicate_members<'a>(target: &Target<'a>) -> Result<Members<'a>, Error> {
    let defs = target.predicates.all.iter().map(|predicate| predicate.code.def).collect();
    let class = target.records.require_class("Predicate")?;
    Ok(Members::new(class, "Predicate", defs, &target.predicates.labels()))
}

impl<'a> Reader<'_, 'a> {
    /// Adds its enums to `out`.
    pub fn subtarget(&self, out: &mut Vec<Enumeration>) -> Result<Subtarget, Error> {
        let labels = self.target.predicates.labels();
        let labels: Vec<_> = labels.iter().map(String::as_str).collect();
        let doc = "The conditions on a subtarget. An anonymous one is named after its words.";
        out.extend([self.feature()?, self.processor()?]);
        out.push(labelled_enumeration(&self.enums.predicates, doc, &labels, Vec::new()));

        let (mut codes, mut tests) = (Vec::new(), Vec::new());
        for (index, predicate) in self.target.predicates.all.iter().enumerate() {
            let method = (!predicate.code.text.is_empty()).then_some(codes.len());
            codes.extend(method.map(|_| predicate.code));
            let feature = |&def: &Record<'a>| self.enums.features.cell(def);
            let condition = predicate.condition.as_ref().and_then(|it| it.map(&feature));
            let predicate = self.enums.predicates.cell_at(index);
            tests.push(PredicateTest { predicate, condition, method });
        }
        Ok(Subtarget {
            bounds: methods::bounds(self.target, "SubtargetBound")?,
            methods: methods::methods(&codes, &["features"], self.request.allows_unwritten_hooks)?,
            tests,
        })
    }

    /// A column of the features in `fields`, with all that they imply.
    fn implied(
        &self,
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
            Ok(self.enums.features.slice(with_implied(stated)?))
        };
        let cells = defs.iter().map(cell).collect::<Result<Vec<_>, Error>>()?;
        Ok(Column::new(name, doc, Shape::slice_of("Feature"), cells))
    }

    fn feature(&self) -> Result<Enumeration, Error> {
        let features = &self.enums.features;
        let columns = vec![
            Column::of_texts("description", "Its `Desc`.", texts(&features.defs, "Desc")?),
            self.implied(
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

    fn processor(&self) -> Result<Enumeration, Error> {
        let records = self.target.records;
        let defs = defs_in_source_order(records, "Processor");
        let doc = "Its `Features` and `TuneFeatures`, with all that they imply.";
        let features = self.implied("features", doc, &defs, &["Features", "TuneFeatures"])?;
        let names = texts(&defs, "Name")?;
        let members = Members::new(records.require_class("Processor")?, "Processor", defs, &names);
        let doc = "The processors, each by its `Name`.";
        Ok(labelled_enumeration(&members, doc, &names, vec![features]))
    }
}

fn texts<'a>(defs: &[Record<'a>], field: &str) -> Result<Vec<&'a str>, Error> {
    defs.iter().map(|&def| Ok(optional(def, field)?.unwrap_or_default())).collect()
}
