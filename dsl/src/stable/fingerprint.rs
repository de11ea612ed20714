//! Hashes of content. Committed stable dumps hold them, so what is hashed, and how, must not change.
//!
//! Each value is hashed once, without recursion.

use rustc_hash::{FxHashMap, FxHashSet};

use super::digest::{Digest, mix};
use super::shapes::Shapes;
use crate::collecting::Collect;
use crate::store::{Kind, RecordId, Store, ValueId};
use crate::syntax::Operator;

/// What a def counts as in its own fields.
const ITSELF: u64 = 1;
/// Not 0: a page that is handed out zeroed takes one fault to read, and another to write.
const UNKNOWN: u64 = LEAST_HASH - 1;
/// Below this, an entry is a position in [`Walk::open`].
const LEAST_HASH: u64 = 1 << 32;

pub(super) struct Fingerprints<'a> {
    store: &'a Store,
    pub shapes: Shapes<'a>,
    /// By record. It is empty if only a few are asked about.
    namings: Vec<Naming>,
    assumed_names: FxHashMap<RecordId, String>,
    /// By value, its fingerprint. Those that no record holds stay unknown.
    values: Vec<u64>,
    /// By value, whether the name of a def may be hashed into it.
    holds_name: Vec<bool>,
    /// Each part that holds a name, with a value that has it. Inner ones come first, unless there are
    /// cycles. They tell what to hash again after a rename.
    uses: Vec<Use>,
    has_cycles: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Naming {
    /// The user gave it its name.
    Own,
    /// Anonymous, under a name that the source also spells out.
    Anonymous,
    /// Its name holds an anonymous number.
    WithNumber,
}

impl Naming {
    fn of(id: RecordId, store: &Store) -> Naming {
        match &store.records[id] {
            record if record.as_value == ValueId::UNSET => Naming::Own,
            _ if store.numbers.are_in(store.name_of(id)) => Naming::WithNumber,
            record if record.is_anonymous => Naming::Anonymous,
            _ => Naming::Own,
        }
    }
}

struct Use {
    part: ValueId,
    whole: ValueId,
}

/// A depth-first search that finds cycles, by the path-based method for strong components.
#[derive(Default)]
struct Walk {
    /// The next comes last.
    pending: Vec<Visit>,
    /// The values that were entered and have no hash yet.
    open: Vec<ValueId>,
    /// Where in `open` each run starts that is known to lie on one cycle.
    run_starts: Vec<u64>,
    uses: Vec<Use>,
}

#[derive(Clone, Copy)]
enum Visit {
    First(ValueId),
    AfterParts(ValueId),
}

impl<'a> Fingerprints<'a> {
    /// With nothing worked out yet.
    pub fn blank(store: &'a Store) -> Self {
        Fingerprints {
            store,
            shapes: Shapes::new(store),
            namings: Vec::new(),
            assumed_names: FxHashMap::default(),
            values: vec![UNKNOWN; store.values.count()],
            holds_name: vec![false; store.values.count()],
            uses: Vec::new(),
            has_cycles: false,
        }
    }

    /// The fingerprint of a numbered record. Only what it leads to is hashed.
    pub fn work_out_numbered(&mut self, record: RecordId) -> u64 {
        self.work_out(self.store.records[record].as_value, &mut Walk::default());
        self.of_record(record)
    }

    pub fn new(store: &'a Store) -> Self {
        let mut fingerprints = Fingerprints::blank(store);
        fingerprints.namings = store.records.ids().map(|id| Naming::of(id, store)).collect_vec();
        let mut walk = Walk { uses: Vec::with_capacity(store.values.count()), ..Walk::default() };
        for id in store.records.ids() {
            let record = &store.records[id];
            // Those of a numbered def are its parts.
            let fields = if fingerprints.is_numbered(id) { &[][..] } else { &record.values };
            for &value in fields.iter().chain([&record.as_value]) {
                fingerprints.work_out(value, &mut walk);
            }
        }
        fingerprints.uses = walk.uses;
        fingerprints
    }

    /// Hashes again only what leads to one of these defs.
    pub fn assume_names<'n>(&mut self, names: impl Iterator<Item = (RecordId, &'n str)>) {
        let mut stale = Vec::new();
        let mut is_stale = vec![false; self.values.len()];
        for (def, name) in names {
            self.assumed_names.insert(def, name.to_owned());
            let value = self.store.records[def].as_value;
            is_stale[value.index()] = true;
            stale.push(value);
        }
        // Without cycles, one pass reaches every depth, and leaves each value after its parts.
        loop {
            let count = stale.len();
            for &Use { part, whole } in &self.uses {
                if is_stale[part.index()] && !is_stale[whole.index()] {
                    is_stale[whole.index()] = true;
                    stale.push(whole);
                }
            }
            if !self.has_cycles || stale.len() == count {
                break;
            }
        }
        if self.has_cycles {
            stale.iter().for_each(|value| self.values[value.index()] = UNKNOWN);
            let mut walk = Walk::default();
            stale.into_iter().for_each(|value| self.work_out(value, &mut walk));
        } else {
            for value in stale {
                self.values[value.index()] = self.hash(value, self.parts(value)).max(LEAST_HASH);
            }
        }
    }

    pub fn is_numbered(&self, record: RecordId) -> bool {
        self.naming(record) != Naming::Own
    }

    #[inline]
    fn naming(&self, record: RecordId) -> Naming {
        let known = self.namings.get(record.index()).copied();
        known.unwrap_or_else(|| Naming::of(record, self.store))
    }

    pub fn numbered_def_named(&self, string: ValueId) -> Option<RecordId> {
        let values = &self.store.values;
        let (def, _) = values.def_named(values.as_symbol(string)?)?;
        (self.naming(def) == Naming::WithNumber).then_some(def)
    }

    /// The values that the fingerprint of `value` is made from.
    #[inline]
    pub fn parts(&self, value: ValueId) -> &'a [ValueId] {
        let store = self.store;
        match store.values[value].kind {
            Kind::Def(def) if self.is_numbered(def) => &store.records[def].values,
            Kind::String => self
                .numbered_def_named(value)
                .map_or(&[], |def| std::slice::from_ref(&store.records[def].as_value)),
            Kind::Def(_) | Kind::Int | Kind::Code => &[],
            _ => store.values.operands(value),
        }
    }

    #[inline]
    pub fn of_value(&self, value: ValueId) -> u64 {
        self.values[value.index()]
    }

    #[inline]
    fn work_out(&mut self, root: ValueId, walk: &mut Walk) {
        if self.values[root.index()] == UNKNOWN {
            self.work_out_anew(root, walk);
        }
    }

    fn work_out_anew(&mut self, root: ValueId, walk: &mut Walk) {
        let Walk { pending, open, run_starts, uses } = walk;
        pending.push(Visit::First(root));
        while let Some(visit) = pending.pop() {
            let value = match visit {
                Visit::First(value) if self.values[value.index()] != UNKNOWN => continue,
                Visit::First(value) => {
                    self.values[value.index()] = open.len() as u64;
                    run_starts.push(open.len() as u64);
                    open.push(value);
                    value
                }
                Visit::AfterParts(value) => value,
            };
            let parts = self.parts(value);
            let (pending_before, uses_before) = (pending.len(), uses.len());
            for part in self.others(value, parts) {
                match self.values[part.index()] {
                    UNKNOWN => pending.push(Visit::First(part)),
                    LEAST_HASH.. if !self.holds_name[part.index()] => {}
                    entry => {
                        // If the part is still open, all that was entered since is on its cycle.
                        while run_starts.pop_if(|start| *start > entry).is_some() {}
                        uses.push(Use { part, whole: value });
                    }
                }
            }
            if pending.len() > pending_before {
                // The second visit will find the uses again.
                uses.truncate(uses_before);
                pending.insert(pending_before, Visit::AfterParts(value));
                continue;
            }
            let is_def = matches!(self.store.values[value].kind, Kind::Def(_));
            let is_named_def = is_def && parts.is_empty();
            self.holds_name[value.index()] = is_named_def || uses.len() > uses_before;
            // A value that starts a run is on no cycle, or is the last of its cycle to be left.
            if let Some(start) = run_starts.pop_if(|start| *start == self.values[value.index()]) {
                match &open[start as usize..] {
                    [_] => self.values[value.index()] = self.hash(value, parts).max(LEAST_HASH),
                    members => self.hash_cycle(members),
                }
                open.truncate(start as usize);
            }
        }
    }

    /// Hashes values that all lead to one another, whatever their order. Each round tells them apart
    /// by their parts' hashes of the round before, and at the end each takes in all the others.
    fn hash_cycle(&mut self, members: &[ValueId]) {
        const MOST_ROUNDS: usize = 32;
        self.has_cycles = true;
        members.iter().for_each(|member| self.values[member.index()] = ITSELF);
        let mut distinct = FxHashSet::default();
        for _ in 0..MOST_ROUNDS {
            let hashes = members.iter().map(|&it| self.hash(it, self.parts(it))).collect_vec();
            members.iter().zip(&hashes).for_each(|(it, &hash)| self.values[it.index()] = hash);
            let count_before = distinct.len();
            distinct = hashes.into_iter().collect();
            if distinct.len() <= count_before {
                break;
            }
        }
        let all = distinct.into_iter().fold(0, u64::wrapping_add);
        for member in members {
            self.values[member.index()] = mix(all, self.values[member.index()]).max(LEAST_HASH);
        }
    }

    /// The `parts` of `value`, without those by which a def only names itself.
    #[inline]
    fn others(
        &self,
        value: ValueId,
        parts: &'a [ValueId],
    ) -> impl Iterator<Item = ValueId> + use<'a> {
        let name = match self.store.values[value].kind {
            Kind::Def(def) => self.store.records[def].name,
            _ => value,
        };
        parts.iter().copied().filter(move |&part| part != value && part != name)
    }

    fn hash(&self, value: ValueId, parts: &[ValueId]) -> u64 {
        let (store, values) = (self.store, &self.store.values);
        let number = |tag, number: i64| Digest::new(tag).number(number.cast_unsigned());
        let digest = match values[value].kind {
            Kind::Def(def) if self.is_numbered(def) => return self.hash_content(def),
            Kind::Def(def) => Digest::new("def")
                .text(self.assumed_names.get(&def).map_or(store.name_of(def), String::as_bytes)),
            Kind::Unset => Digest::new("unset"),
            Kind::Bit(_) | Kind::Int => number("int", values.to_int(value).unwrap_or_default()),
            Kind::String if !parts.is_empty() => Digest::new("name of"),
            Kind::String => {
                Digest::new("string").text(&store.numbers.removed_from(values.bytes(value)))
            }
            Kind::Code => {
                Digest::new("code").text(&store.numbers.removed_from(values.bytes(value)))
            }
            Kind::Bits => Digest::new("bits"),
            Kind::List => Digest::new("list"),
            Kind::Dag => Digest::new("dag"),
            Kind::Variable(name) => Digest::new("variable").text(values.bytes(name.value())),
            Kind::AnonymousName(_) => Digest::new("anonymous"),
            Kind::BitOf(index) => number("bit of", index.into()),
            Kind::FieldOf(name) => Digest::new("field of").text(values.bytes(name.value())),
            Kind::Instance(class) => Digest::new("instance").text(store.name_of(class)),
            Kind::Element | Kind::Slice => Digest::new("slice"),
            Kind::Interval => Digest::new("interval"),
            Kind::Operation(operator @ (Operator::Cast | Operator::GetDagArg)) => {
                Digest::new(operator.name()).hash(self.shapes.of_type(values[value].ty))
            }
            Kind::Operation(operator) => Digest::new("operator").text(operator.name().as_bytes()),
            Kind::TypeQuery(operator, ty) => {
                Digest::new(operator.name()).hash(self.shapes.of_type(ty))
            }
            Kind::Fault(_) => Digest::new("fault"),
        };
        parts.iter().map(|&part| self.of_value(part)).fold(digest, Digest::hash).finish()
    }

    pub fn of_record(&self, record: RecordId) -> u64 {
        if self.is_numbered(record) {
            return self.of_value(self.store.records[record].as_value);
        }
        self.hash_content(record)
    }

    /// A sum, since the order of fields does not count.
    fn hash_content(&self, record: RecordId) -> u64 {
        let fields = self.of_fields(record).fold(0, u64::wrapping_add);
        self.shapes.of_superclasses(record).hash(fields).finish()
    }

    /// By slot.
    #[inline]
    pub fn of_fields(&self, record: RecordId) -> impl ExactSizeIterator<Item = u64> {
        let (values, of_value) = (&self.store.records[record].values, self.of_value_in(record));
        let fields = self.shapes.declarations(record).iter().zip(values);
        fields.map(move |(&declaration, &value)| mix(declaration, of_value(value)))
    }

    /// A field that only says "this def" does not change when the others do.
    #[inline]
    fn of_value_in(&self, record: RecordId) -> impl Fn(ValueId) -> u64 {
        let data = &self.store.records[record];
        let itself = self.is_numbered(record).then_some([data.as_value, data.name]);
        move |value| match itself {
            Some([def, name]) if value == def || value == name => ITSELF,
            _ => self.of_value(value),
        }
    }
}
