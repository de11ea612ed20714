//! What each model says of the reads, writes and itinerary classes that instructions name.
//!
//! A def without a `SchedModel` holds in every model that has no def of its own for the purpose.

use rustc_hash::FxHashMap;
use tdgen_dsl::{Error, Record, Records};

use crate::interner::Interner;
use crate::isa::{defs_in_source_order, optional};

/// What a def says something of, and in which model.
type Subject<'a> = (Record<'a>, Option<Record<'a>>);

#[derive(Default)]
pub(super) struct ByModel<'a>(FxHashMap<Subject<'a>, Record<'a>>);

impl<'a> ByModel<'a> {
    pub fn get(&self, subject: Record<'a>, model: Record<'a>) -> Option<Record<'a>> {
        self.0.get(&(subject, Some(model))).or_else(|| self.0.get(&(subject, None))).copied()
    }

    pub fn add(&mut self, subject: Subject<'a>, def: Record<'a>) -> Result<(), Error> {
        match self.0.insert(subject, def) {
            Some(first) if first != def => Err(def
                .error(format!("`{}` is described twice in one model", subject.0.name()))
                .with_note_at("the other is here", first.location())),
            _ => Ok(()),
        }
    }
}

#[derive(Default)]
pub(super) struct Definitions<'a> {
    /// The `WriteRes` of a write, and the `ReadAdvance` of a read.
    pub costs: ByModel<'a>,
    /// The `SchedAlias` of either.
    pub aliases: ByModel<'a>,
    /// The `ItinRW` of an itinerary class.
    pub itinerary_operands: ByModel<'a>,
    /// The writes that some read gets early.
    pub forwarded: Interner<Record<'a>>,
    /// The defs of `ProcWriteResources`, for each model that says anything of writes.
    pub writes: FxHashMap<Option<Record<'a>>, Vec<Record<'a>>>,
}

impl<'a> Definitions<'a> {
    pub fn read(records: &'a Records) -> Result<Self, Error> {
        let defs = |class| defs_in_source_order(records, class);
        let mut all = Definitions::default();
        for (class, field) in [("WriteRes", "WriteType"), ("ReadAdvance", "ReadType")] {
            for def in defs(class) {
                all.costs.add((def.get(field)?, model_of(def)?), def)?;
            }
        }
        for def in defs("SchedAlias") {
            let (matched, meant): (Record, Record) = (def.get("MatchRW")?, def.get("AliasRW")?);
            if is_read(matched) != is_read(meant) {
                return Err(def.error("an alias joins two writes or two reads"));
            }
            all.aliases.add((matched, model_of(def)?.or(model_of(meant)?)), def)?;
        }
        for def in defs("ItinRW") {
            for class in def.get::<Vec<Record>>("MatchedItinClasses")? {
                all.itinerary_operands.add((class, model_of(def)?), def)?;
            }
        }
        for def in defs("ProcReadAdvance") {
            for write in def.get::<Vec<Record>>("ValidWrites")? {
                all.forwarded.add(write);
            }
        }
        for def in defs("ProcWriteResources") {
            all.writes.entry(model_of(def)?).or_default().push(def);
        }
        for def in ["ItinRW", "InstRW"].into_iter().flat_map(defs) {
            all.writes.entry(model_of(def)?).or_default();
        }
        Ok(all)
    }
}

pub(super) fn model_of(def: Record<'_>) -> Result<Option<Record<'_>>, Error> {
    optional(def, "SchedModel")
}

pub(super) fn is_read(def: Record<'_>) -> bool {
    def.is_subclass_of("SchedRead")
}
