//! Adds up what each scheduling class costs in each model, as rows of the template's tables.

use rustc_hash::FxHashMap;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Record, Value};

use super::classes::{Class, Classes};
use super::definitions::{Definitions, is_read};
use super::expand::{Expander, Operand, Tree};
use super::predicates;
use super::resources::Resources;
use crate::blame::misuse;
use crate::emit::machine::hooks::Hooks;
use crate::interner::Interner;
use crate::isa::{is_set, list_if_any};

const UNDESCRIBED: &str = "Entry::Undescribed";
const UNSUPPORTED: &str = "Entry::Unsupported";

/// The fields of a write that set bits of a `Costs`, and those bits.
const FLAGS: [(&str, u8); 4] =
    [("BeginGroup", 1), ("EndGroup", 2), ("SingleIssue", 3), ("RetireOOO", 4)];

/// Each distinct row once, as Rust.
#[derive(Default)]
pub(super) struct Tables<'a> {
    pub entries: Interner<String>,
    pub writes: Interner<String>,
    pub usages: Interner<String>,
    pub advances: Interner<String>,
    pub hooks: Hooks<'a>,
}

pub(super) struct Timings<'s, 'a> {
    pub definitions: &'s Definitions<'a>,
    pub resources: &'s Resources<'a>,
    /// Whether a `ReadAdvance` can name a write that stands for another. In LLVM it cannot.
    pub forwards_by_any_name: bool,
    pub tables: Tables<'a>,
}

/// The sums for one case of an instruction.
#[derive(Default)]
struct Sums {
    micro_ops: u64,
    flags: u8,
    usages: Vec<Usage>,
}

struct Usage {
    resource: usize,
    acquire_at: u64,
    release_at: u64,
}

/// The model at hand, and the resources that it has.
struct Model<'a> {
    def: Record<'a>,
    resources: Vec<usize>,
}

impl<'a> Timings<'_, 'a> {
    pub fn undescribed(&mut self) -> usize {
        self.tables.entries.add(UNDESCRIBED.to_owned())
    }

    /// The entry of each class in the model `def`, and then the resources of that model.
    pub fn of_model(
        &mut self,
        def: Record<'a>,
        classes: &Classes<'a>,
    ) -> Result<(Vec<usize>, Vec<usize>), Error> {
        let (mut trees, mut used) = (Vec::new(), Interner::default());
        let mut known: FxHashMap<Value, usize> = FxHashMap::default();
        let mut choices = Vec::new();
        for class in &classes.all {
            let inst_rw = class.override_in(def);
            if inst_rw.map_or(Ok(false), |def| is_set(def, "Unsupported"))? {
                choices.push(Err(UNSUPPORTED));
                continue;
            }
            let Some(list) = self.operands(class, inst_rw, def)? else {
                choices.push(Err(UNDESCRIBED));
                continue;
            };
            let position = *known.entry(list).or_insert(trees.len());
            if position == trees.len() {
                let operands: Vec<Record> = list.to().unwrap_or_default();
                trees.push(Expander::new(self.definitions, def).tree(&operands)?);
                add_writes(&trees[position], &mut used);
            }
            choices.push(Ok(position));
        }

        for &write in self.definitions.writes.get(&Some(def)).into_iter().flatten() {
            used.add(write);
        }
        let model = Model { def, resources: self.resources.of_model(def, &used.items)? };
        let mut entries = Vec::new();
        for tree in &trees {
            entries.push(self.entry(tree, &model)?);
        }
        let entry = |choice: Result<usize, &str>| match choice {
            Ok(tree) => entries[tree],
            Err(fixed) => self.tables.entries.add(fixed.to_owned()),
        };
        Ok((choices.into_iter().map(entry).collect_vec(), model.resources))
    }

    /// The list of reads and writes that holds for `class`.
    fn operands(
        &self,
        class: &Class<'a>,
        inst_rw: Option<Record<'a>>,
        model: Record<'a>,
    ) -> Result<Option<Value<'a>>, Error> {
        let listed = |def: Record<'a>| def.get::<Value>("OperandReadWrites");
        let stated = inst_rw.map(listed).transpose()?.or(class.operands);
        let defs: Vec<Record> = stated.and_then(Value::to).unwrap_or_default();
        let by_itinerary = &self.definitions.itinerary_operands;
        if let Some(def) = class.itinerary.and_then(|class| by_itinerary.get(class, model)) {
            // As in LLVM, it yields to the instruction's own writes unless it has variants.
            let tree = Expander::new(self.definitions, model)
                .tree(&def.get::<Vec<Record>>("OperandReadWrites")?)?;
            let is_finer = inst_rw.is_none() && matches!(tree, Tree::Choice { .. });
            if is_finer || defs.iter().all(|&def| is_read(def)) {
                return listed(def).map(Some);
            }
        }
        Ok(if defs.is_empty() && inst_rw.is_none() { None } else { stated })
    }

    fn entry(&mut self, tree: &Tree<'a>, model: &Model<'a>) -> Result<usize, Error> {
        let row = match tree {
            Tree::Undescribed => UNDESCRIBED.to_owned(),
            Tree::Leaf { writes, reads } => self.leaf(writes, reads, model)?,
            Tree::Choice { predicate, branches } => {
                let then = self.entry(&branches[0], model)?;
                let otherwise = self.entry(&branches[1], model)?;
                if then == otherwise {
                    return Ok(then);
                }
                let hook = self.tables.hooks.add(predicates::hook(*predicate)?);
                format!("Entry::Choice({hook}, {then}, {otherwise})")
            }
        };
        Ok(self.tables.entries.add(row))
    }

    fn leaf(
        &mut self,
        writes: &[Operand<'a>],
        reads: &[Operand<'a>],
        model: &Model<'a>,
    ) -> Result<String, Error> {
        for &cost in writes.iter().chain(reads).flat_map(|operand| &operand.costs) {
            if is_set(cost, "Unsupported")? {
                return Ok(UNSUPPORTED.to_owned());
            }
        }
        let (mut sums, mut results) = (Sums::default(), Vec::new());
        for write in writes {
            let mut latency = 0;
            for &cost in &write.costs {
                latency += i32::from(cost.get::<i16>("Latency")?);
                self.add_cost(cost, model, &mut sums)?;
            }
            // One step of a sequence can take cycles off.
            if latency < 0 {
                return Ok("Entry::UnknownLatency".to_owned());
            }
            let skipped = if self.forwards_by_any_name { 0 } else { write.names.len().max(1) - 1 };
            let names = write.names[skipped..].iter();
            let ids = names.filter_map(|it| self.definitions.forwarded.index_of(it)).collect_vec();
            results.push(format!("Write({latency}, &{ids:?})"));
        }
        sums.usages.sort_by_key(|usage| usage.resource);
        let mut usages = Vec::new();
        for Usage { resource, acquire_at, release_at } in sums.usages {
            let name = &self.resources.members.names()[resource];
            usages.push(format!("Usage(Resource::{name}, {acquire_at}, {release_at})"));
        }
        let advances = self.advances(reads)?;

        let list = |table: &mut Interner<String>, items: Vec<String>| {
            table.add(format!("&[{}]", items.join(", ")))
        };
        let writes = list(&mut self.tables.writes, results);
        let usages = list(&mut self.tables.usages, usages);
        let advances = list(&mut self.tables.advances, advances);
        let Sums { micro_ops, flags, .. } = sums;
        Ok(format!("Entry::Fixed(Costs({micro_ops}, {flags}, {writes}, {usages}, {advances}))"))
    }

    fn add_cost(&self, cost: Record<'a>, model: &Model<'a>, sums: &mut Sums) -> Result<(), Error> {
        sums.micro_ops += u64::from(cost.get::<u16>("NumMicroOps")?);
        for (field, bits) in FLAGS {
            sums.flags |= if is_set(cost, field)? { bits } else { 0 };
        }
        let kinds: Vec<Record> = cost.get("ProcResources")?;
        let acquires = cycles(cost, "AcquireAtCycles", kinds.len(), 0)?;
        let releases = cycles(cost, "ReleaseAtCycles", kinds.len(), 1)?;
        for (position, kind) in kinds.into_iter().enumerate() {
            let (acquire_at, release_at) = (acquires[position], releases[position]);
            if release_at < acquire_at {
                let message = format!("`{}` is released before it is acquired", kind.name());
                return Err(misuse(cost.require_field("AcquireAtCycles")?, message));
            }
            let named = self.resources.find(kind, Some(model.def), cost)?;
            for resource in self.resources.occupied_by(named, &model.resources) {
                // A second use follows the first.
                match sums.usages.iter_mut().find(|usage| usage.resource == resource) {
                    Some(usage) => usage.release_at += release_at - acquire_at,
                    None => sums.usages.push(Usage { resource, acquire_at, release_at }),
                }
            }
        }
        Ok(())
    }

    fn advances(&self, reads: &[Operand<'a>]) -> Result<Vec<String>, Error> {
        let mut rows = Vec::new();
        for (read, operand) in reads.iter().enumerate() {
            let Some(&cost) = operand.costs.first() else { continue };
            let (cycles, writes): (i16, Vec<Record>) =
                (cost.get("Cycles")?, cost.get("ValidWrites")?);
            let extras: Vec<i16> = list_if_any(cost, "CycleTunables")?;
            if writes.is_empty() && cycles != 0 {
                rows.push(format!("Advance({read}, None, {cycles})"));
            }
            for (position, write) in writes.iter().enumerate() {
                let cycles = i32::from(cycles) + extras.get(position).map_or(0, |&it| it.into());
                let id = self.definitions.forwarded.index_of(write);
                rows.push(format!("Advance({read}, {id:?}, {cycles})"));
            }
        }
        Ok(rows)
    }
}

/// Adds the defs of `ProcWriteResources` in `tree` to `used`.
fn add_writes<'a>(tree: &Tree<'a>, used: &mut Interner<Record<'a>>) {
    match tree {
        Tree::Undescribed => {}
        Tree::Leaf { writes, .. } => {
            writes.iter().flat_map(|write| &write.costs).for_each(|&cost| _ = used.add(cost));
        }
        Tree::Choice { branches, .. } => branches.iter().for_each(|it| add_writes(it, used)),
    }
}

/// A cycle for each of `count` resources.
fn cycles(cost: Record<'_>, field: &str, count: usize, default: u64) -> Result<Vec<u64>, Error> {
    // LLVM 17 has another name for it.
    let is_old = field == "ReleaseAtCycles" && cost.field(field).is_none();
    let field = if is_old { "ResourceCycles" } else { field };
    let stated: Vec<u16> = list_if_any(cost, field)?;
    if stated.is_empty() {
        return Ok(vec![default; count]);
    }
    if stated.len() != count {
        let message = format!("`{field}` needs one number for each resource, which are {count}");
        return Err(misuse(cost.require_field(field)?, message));
    }
    Ok(stated.into_iter().map(u64::from).collect_vec())
}
