//! What differs between processors: features, and the predicates that patterns require.

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::sorting::Order;
use tdgen_dsl::{Dag, Error, Field, Record, Records, Value};

use super::{Code, defs_in_source_order, labels, list_if_any, misuse, optional};

const MOST_CONDITION_PARTS: usize = 128;

pub struct Predicates<'a> {
    /// In source order. Then comes one for each `HwMode` that has no predicate to tell it by.
    pub all: Vec<Predicate<'a>>,
    indexes: FxHashMap<Record<'a>, usize>,
    #[cfg(feature = "assembler")]
    features: FxHashMap<&'a str, Record<'a>>,
}

/// It holds if both its code and its condition do.
pub struct Predicate<'a> {
    pub code: Code<'a>,
    pub condition: Option<FeatureCondition<Record<'a>>>,
    /// What the description says elsewhere that its C++ asks.
    pub in_place_of_code: Option<FeatureCondition<Record<'a>>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum FeatureCondition<F> {
    Has(F),
    All(Vec<Self>),
    Any(Vec<Self>),
    None(Vec<Self>),
}

impl<F> FeatureCondition<F> {
    pub fn map<G>(&self, convert: &impl Fn(&F) -> Option<G>) -> Option<FeatureCondition<G>> {
        let each =
            |parts: &[Self]| parts.iter().map(|part| part.map(convert)).collect::<Option<_>>();
        Some(match self {
            Self::Has(feature) => FeatureCondition::Has(convert(feature)?),
            Self::All(parts) => FeatureCondition::All(each(parts)?),
            Self::Any(parts) => FeatureCondition::Any(each(parts)?),
            Self::None(parts) => FeatureCondition::None(each(parts)?),
        })
    }
}

impl Predicate<'_> {
    /// Whether it always holds.
    pub fn is_empty(&self) -> bool {
        self.code.text.is_empty() && self.condition.is_none()
    }
}

impl<'a> Predicates<'a> {
    pub fn read(records: &'a Records) -> Result<Self, Error> {
        let defs = defs_in_source_order(records, "Predicate");
        let predicate = |&def: &Record<'a>| {
            let field = def.field("FeatureCondition").filter(|field| !field.value().is_unset());
            let mut room = MOST_CONDITION_PARTS;
            let condition = field.map(|field| condition(field, field.value(), &mut room));
            let code = Code::read(def, "CondString")?;
            let in_place_of_code = if code.is_cpp() { assembler_condition(def)? } else { None };
            Ok::<_, Error>(Predicate { code, condition: condition.transpose()?, in_place_of_code })
        };
        let mut all = defs.iter().map(predicate).try_collect_vec()?;
        let features = defs_by_name(records, "SubtargetFeature")?;
        defs_by_name(records, "Processor")?;

        let mut indexes: FxHashMap<_, _> = defs.into_iter().zip(0..).collect();
        let default_mode = records.def("DefaultMode");
        for mode in defs_in_source_order(records, "HwMode") {
            if Some(mode) == default_mode {
                continue;
            }
            let stated = list_if_any::<Record>(mode, "Predicates")?;
            // A mode's one predicate and its features say the same.
            if let [only] = stated[..]
                && let Some(predicate) = indexes.get(&only).map(|&at| &mut all[at])
                && predicate.code.is_cpp()
                && predicate.in_place_of_code.is_none()
            {
                predicate.in_place_of_code = feature_string(mode, &features).ok().flatten();
            }
            if stated.iter().filter_map(|def| indexes.get(def)).any(|&at| !all[at].is_empty()) {
                continue;
            }
            let condition = match feature_string(mode, &features)? {
                Some(condition) => condition,
                // Nothing tells when this mode holds, so it never does.
                None if stated.is_empty() => FeatureCondition::Any(Vec::new()),
                None => continue,
            };
            indexes.insert(mode, all.len());
            let code = Code::read(mode, "CondString")?;
            all.push(Predicate { code, condition: Some(condition), in_place_of_code: None });
        }
        Ok(Predicates {
            all,
            indexes,
            #[cfg(feature = "assembler")]
            features,
        })
    }

    /// What the `Features` of `mode` ask for, in the releases that have that field.
    #[cfg(feature = "assembler")]
    pub fn feature_string_of(
        &self,
        mode: Record<'a>,
    ) -> Result<Option<FeatureCondition<Record<'a>>>, Error> {
        feature_string(mode, &self.features)
    }

    /// The predicates that hold in `mode`.
    pub fn of_mode(&self, mode: Record<'a>) -> Result<Vec<Record<'a>>, Error> {
        let mut defs = list_if_any(mode, "Predicates")?;
        if self.indexes.contains_key(&mode) {
            defs.push(mode);
        }
        Ok(defs)
    }

    /// What each is called in generated code, by every emitter.
    pub fn labels(&self) -> Vec<String> {
        let whole_text = |Predicate { code, condition, .. }: &Predicate<'a>| {
            let condition = condition.as_ref().and(code.def.field("FeatureCondition"));
            let condition = condition.map(|field| field.value().to_string()).unwrap_or_default();
            (code.def, condition + code.text)
        };
        labels(&self.all.iter().map(whole_text).collect_vec())
    }

    /// Sorted, so that patterns that list them in another order still ask alike.
    pub fn indexes_of(&self, defs: &[Record<'a>]) -> Vec<usize> {
        let mut indexes =
            defs.iter().filter_map(|def| self.indexes.get(def).copied()).collect_vec();
        indexes.order();
        indexes.dedup();
        indexes
    }
}

/// The features or the processors by their `Name`, which no two may share.
fn defs_by_name<'a>(
    records: &'a Records,
    class: &str,
) -> Result<FxHashMap<&'a str, Record<'a>>, Error> {
    let is_feature = class == "SubtargetFeature";
    let mut defs = FxHashMap::default();
    for def in defs_in_source_order(records, class) {
        let name: &str = optional(def, "Name")?.unwrap_or_default();
        // Such a feature is only ever implied.
        if is_feature && name.is_empty() {
            continue;
        }
        if let Some(first) = defs.insert(name, def) {
            let kind = if is_feature { "features" } else { "processors" };
            let error = def.error(format!("two {kind} are called `{}`", name.escape_debug()));
            return Err(error.with_note_at("the other is here", first.location()));
        }
    }
    Ok(defs)
}

/// What the `Features` of a mode, such as `+wide,-tiny`, ask for. LLVM 22 has no such field.
fn feature_string<'a>(
    mode: Record<'a>,
    features: &FxHashMap<&str, Record<'a>>,
) -> Result<Option<FeatureCondition<Record<'a>>>, Error> {
    let Some(field) = mode.field("Features") else { return Ok(None) };
    let text: &str = field.value().to().unwrap_or_default();
    let mut parts = Vec::new();
    for item in text.split(',').map(str::trim).filter(|item| !item.is_empty()) {
        let Some(&feature) = item.strip_prefix(['+', '-']).and_then(|name| features.get(name))
        else {
            let item = item.escape_debug();
            return Err(misuse(field, format!("`{item}` is not `+` or `-` and a feature's name")));
        };
        let has = FeatureCondition::Has(feature);
        parts.push(if item.starts_with('+') { has } else { FeatureCondition::None(vec![has]) });
    }
    Ok((!parts.is_empty()).then_some(FeatureCondition::All(parts)))
}

/// What a `Predicate` asks of an assembler's features, if anything. Its code is only for the selector.
pub(crate) fn assembler_condition(
    predicate: Record<'_>,
) -> Result<Option<FeatureCondition<Record<'_>>>, Error> {
    let fields = ["AssemblerCondDag", "FeatureCondition"]
        .into_iter()
        .filter_map(|name| predicate.field(name));
    let mut parts = Vec::new();
    for field in fields.filter(|field| !field.value().is_unset()) {
        let mut room = MOST_CONDITION_PARTS;
        parts.push(condition(field, field.value(), &mut room)?);
    }
    Ok(if parts.len() > 1 { Some(FeatureCondition::All(parts)) } else { parts.pop() })
}

fn condition<'a>(
    field: Field<'a>,
    value: Value<'a>,
    room: &mut usize,
) -> Result<FeatureCondition<Record<'a>>, Error> {
    *room = room.checked_sub(1).ok_or_else(|| {
        misuse(field, format!("a condition can have at most {MOST_CONDITION_PARTS} parts"))
    })?;
    if let Some(feature) = value.to::<Record>().filter(|def| def.is_subclass_of("SubtargetFeature"))
    {
        return Ok(FeatureCondition::Has(feature));
    }
    let wrong =
        || misuse(field, "a condition is made of features, with `all_of`, `any_of` and `none_of`");
    let dag = value.to::<Dag>().ok_or_else(wrong)?;
    let combine = match dag.operator().to().map(Record::name) {
        Some("all_of") => FeatureCondition::All,
        Some("any_of") => FeatureCondition::Any,
        Some("none_of" | "not") => FeatureCondition::None,
        _ => return Err(wrong()),
    };
    dag.args().map(|arg| condition(field, arg.value(), room)).try_collect_vec().map(combine)
}

/// `features` and all that they imply, in source order.
pub fn with_implied(mut features: Vec<Record<'_>>) -> Result<Vec<Record<'_>>, Error> {
    let mut found = FxHashSet::default();
    while let Some(feature) = features.pop() {
        if found.insert(feature) {
            features.extend(list_if_any::<Record>(feature, "Implies")?);
        }
    }
    features.extend(found);
    features.order_by_key(|def| def.sequence());
    Ok(features)
}
