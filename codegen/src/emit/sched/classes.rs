//! Sorts the instructions into scheduling classes, whose members every model treats alike.

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Field, Record, Value, ValueKind};

use super::regex::Names;
use crate::blame::{abridged, misuse};
use crate::emit::Scope;
use crate::interner::Interner;
use crate::isa::{defs_in_source_order, is_set, list_if_any, optional};
use crate::tables::catalog::Members;

const MOST_DEPTH: usize = 64;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Class<'a> {
    /// The instruction's `SchedRW`, if that is set.
    pub operands: Option<Value<'a>>,
    pub itinerary: Option<Record<'a>>,
    /// Each `InstRW` that names it, after that one's model.
    overrides: Vec<(Option<Record<'a>>, Record<'a>)>,
}

impl<'a> Class<'a> {
    /// The `InstRW` that holds in `model`.
    pub fn override_in(&self, model: Record<'a>) -> Option<Record<'a>> {
        let of = |model| self.overrides.iter().find(|it| it.0 == model).map(|it| it.1);
        of(Some(model)).or_else(|| of(None))
    }
}

pub(super) struct Classes<'a> {
    pub all: Vec<Class<'a>>,
    /// The class of each opcode.
    pub of_opcodes: Vec<usize>,
}

impl<'a> Classes<'a> {
    pub fn read(scope: &Scope<'_, 'a>) -> Result<Self, Error> {
        let (mut classes, mut of_opcodes) = (Interner::default(), Vec::new());
        for (instruction, overrides) in scope.isa().instructions.all.iter().zip(overrides(scope)?) {
            let def = instruction.described_by;
            let itinerary: Option<Record> = optional(def, "Itinerary")?;
            of_opcodes.push(classes.add(Class {
                operands: def.field("SchedRW").map(Field::value).filter(|it| !it.is_unset()),
                itinerary: itinerary.filter(|class| class.name() != "NoItinerary"),
                overrides,
            }));
        }
        Ok(Classes { all: classes.items, of_opcodes })
    }

    /// A `CompleteModel` must tell of every real instruction that its processors have.
    pub fn check_complete(&self, scope: &Scope<'_, 'a>, model: Record<'a>) -> Result<(), Error> {
        let unsupported: Vec<Record> = list_if_any(model, "UnsupportedFeatures")?;
        for (instruction, &class) in scope.isa().instructions.all.iter().zip(&self.of_opcodes) {
            let (def, class) = (instruction.described_by, &self.all[class]);
            if class.operands.is_some()
                || class.itinerary.is_some()
                || class.override_in(model).is_some()
                || is_set(def, "isPseudo")?
                || is_set(def, "hasNoSchedulingInfo")?
                || list_if_any(def, "Predicates")?.iter().any(|it| unsupported.contains(it))
            {
                continue;
            }
            return Err(def
                .error(format!("`{}` has no timing in `{}`", def.name(), model.name()))
                .with_note_at("this model is meant to be complete", model.location())
                .with_help(
                    "give it `Sched<[...]>` or an `InstRW`, or set `CompleteModel = false`",
                ));
        }
        Ok(())
    }
}

type Overrides<'a> = Vec<(Option<Record<'a>>, Record<'a>)>;

/// For each opcode.
fn overrides<'a>(scope: &Scope<'_, 'a>) -> Result<Vec<Overrides<'a>>, Error> {
    let opcodes = scope.members("Opcode");
    let mut sets = Sets { opcodes, names: None, memo: FxHashMap::default() };
    let mut all = vec![Overrides::new(); opcodes.defs.len()];
    for def in defs_in_source_order(scope.records(), "InstRW") {
        let (model, field) = (optional::<Record>(def, "SchedModel")?, def.require_field("Instrs")?);
        let allows_overlap = match model {
            Some(model) => optional(model, "FullInstRWOverlapCheck")? == Some(false),
            None => false,
        };
        for opcode in sets.evaluate(field, field.value(), 0)? {
            match all[opcode].iter().find(|earlier| earlier.0 == model) {
                None => all[opcode].push((model, def)),
                Some(_) if allows_overlap => {}
                Some((_, earlier)) => {
                    let name = opcodes.defs[opcode].name();
                    let error = def.error(format!("`{name}` is in two `InstRW`s of one model"));
                    return Err(error.with_note_at("the other is here", earlier.location()));
                }
            }
        }
    }
    Ok(all)
}

/// Works out sets of opcodes, such as `(instrs ADD, SUB)`.
struct Sets<'s, 'a> {
    opcodes: &'s Members<'a>,
    /// Made for the first `instregex`.
    names: Option<Names>,
    memo: FxHashMap<Value<'a>, Vec<usize>>,
}

impl<'a> Sets<'_, 'a> {
    /// `value` is that of `field`, or a part of it.
    fn evaluate(
        &mut self,
        field: Field<'a>,
        value: Value<'a>,
        depth: usize,
    ) -> Result<Vec<usize>, Error> {
        if let Some(known) = self.memo.get(&value) {
            return Ok(known.clone());
        }
        if depth > MOST_DEPTH {
            return Err(misuse(field, format!("sets can nest at most {MOST_DEPTH} deep")));
        }
        if let Some(opcode) = value.to().and_then(|def| self.opcodes.index_of(def)) {
            return Ok(vec![opcode]);
        }
        let (operator, parts): (_, Vec<_>) = match value.kind() {
            ValueKind::List(list) => ("instrs", list.iter().collect_vec()),
            ValueKind::Dag(dag) => (
                dag.operator().to().map_or("", Record::name),
                dag.args().map(|argument| argument.value()).collect_vec(),
            ),
            _ => return Err(misuse(field, format!("`{}` is no instruction", abridged(value, 80)))),
        };
        let mut set = Vec::new();
        for (position, part) in parts.into_iter().enumerate() {
            match operator {
                "instregex" => set.extend(self.matching(field, part)?),
                "sub" | "and" if position > 0 => {
                    let other = FxHashSet::from_iter(self.evaluate(field, part, depth + 1)?);
                    set.retain(|opcode| other.contains(opcode) == (operator == "and"));
                }
                "instrs" | "add" | "sub" | "and" => {
                    set.extend(self.evaluate(field, part, depth + 1)?);
                }
                _ => {
                    return Err(misuse(field, "this is no set of instructions")
                        .with_help("use `instrs`, `instregex`, `add`, `sub` or `and`"));
                }
            }
        }
        set.sort_unstable();
        set.dedup();
        self.memo.insert(value, set.clone());
        Ok(set)
    }

    fn matching(&mut self, field: Field<'a>, regex: Value<'a>) -> Result<Vec<usize>, Error> {
        let text: &str = regex.to().ok_or_else(|| misuse(field, "`instregex` takes strings"))?;
        let names = self.names.get_or_insert_with(|| {
            Names::new(&self.opcodes.defs.iter().map(|def| def.name()).collect_vec())
        });
        let problem = match names.matching(text) {
            Ok(found) if !found.is_empty() => return Ok(found),
            Ok(_) => "matches no instruction".to_owned(),
            Err(reason) => format!("is no regular expression: {reason}"),
        };
        Err(misuse(field, format!("{} {problem}", abridged(regex, 200))))
    }
}
