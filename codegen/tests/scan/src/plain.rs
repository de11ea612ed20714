//! The scan: tries each pattern in turn, node by node.

use std::collections::{HashMap, HashSet};

use tdgen::dsl::{FromValue, Record, Records};

use crate::graph::{Emitted, Graph, Memory, Node, TRANSFORMED, made_of};
use crate::listing::{Rule, Tree};

pub const POINTER: &str = "i64";
pub const EXTENSIONS: [&str; 4] =
    ["IsNonExtLoad", "IsAnyExtLoad", "IsSignExtLoad", "IsZeroExtLoad"];
pub const ORDERINGS: [&str; 7] = [
    "NotAtomic",
    "Unordered",
    "Monotonic",
    "Acquire",
    "Release",
    "AcquireRelease",
    "SequentiallyConsistent",
];

pub fn field<'a, T: FromValue<'a>>(def: Record<'a>, name: &str) -> Option<T> {
    def.field(name)?.value().to()
}

fn has_code(def: Record, name: &str) -> bool {
    field::<&str>(def, name).is_some_and(|code| !code.trim().is_empty())
}

/// The predicates that a condition of a rule stands for.
pub fn predicates_of(def: Record<'_>) -> Vec<Record<'_>> {
    let all = if def.is_subclass_of("HwMode") { def.get("Predicates").unwrap() } else { vec![def] };
    let asks = |&def: &Record| {
        has_code(def, "CondString") || field::<tdgen::dsl::Dag>(def, "FeatureCondition").is_some()
    };
    all.into_iter().filter(asks).collect()
}

/// The kinds that `tree` must have if it is a whole pattern, and is not a node itself.
pub fn root_kinds(records: &Records, tree: &Tree) -> Option<Vec<String>> {
    let named = |names: &[&str]| names.iter().map(|name| records.def(name).unwrap()).collect();
    let nodes: Vec<Record> = match tree.demands.complex {
        Some(complex) => complex.get("RootNodes").unwrap(),
        None if tree.number.is_some() => named(&["imm"]),
        None => tree.demands.splat.map(|_| named(&["build_vector", "splat_vector"]))?,
    };
    Some(nodes.iter().map(|node| node.get("Opcode").unwrap()).collect())
}

pub struct Scan<'s, 'a> {
    pub records: &'a Records,
    pub graph: &'s Graph,
    pub holding: &'s HashSet<Record<'a>>,
    pub names: HashMap<&'s str, Emitted>,
}

impl<'s, 'a> Scan<'s, 'a> {
    /// The first rule that matches at `root`, and what its result must have in it.
    pub fn first(&mut self, rules: &'s [Rule<'a>], root: usize) -> Option<(usize, Vec<Emitted>)> {
        let index = rules.iter().position(|rule| self.applies(rule, root))?;
        let mut emitted = Vec::new();
        self.emit(&rules[index].result, &mut emitted);
        Some((index, emitted))
    }

    fn applies(&mut self, rule: &'s Rule<'a>, root: usize) -> bool {
        let (kind, holding) = (&self.graph.nodes[root].kind, self.holding);
        let holds = |&(def, wanted): &(Record<'a>, bool)| {
            predicates_of(def).iter().all(|def| holding.contains(def)) == wanted
        };
        self.names.clear();
        self.matches(&rule.source, root, true)
            && root_kinds(self.records, &rule.source).is_none_or(|kinds| kinds.contains(kind))
            && rule.conditions.iter().all(holds)
    }

    fn matches(&mut self, tree: &'s Tree<'a>, id: usize, is_root: bool) -> bool {
        let (node, demands) = (&self.graph.nodes[id], &tree.demands);
        let has_type = |(index, ty): (usize, &String)| match ty.as_str() {
            "OtherVT" => true,
            "iPTR" => node.types.get(index).is_some_and(|own| own == POINTER),
            _ => node.types.get(index) == Some(ty),
        };
        if demands.kind.as_ref().is_some_and(|kind| *kind != node.kind)
            || !tree.types.iter().enumerate().all(has_type)
            || !tree.checks.iter().all(|&fragment| self.passes(fragment, id))
        {
            return false;
        }
        if let Some(complex) = tree.demands.complex {
            let made = Emitted::Number(made_of(id));
            let is_made = tree.children.is_empty() && field(complex, "NumOperands") != Some(0);
            return self.accepts(complex, id as i64)
                && self.bind(tree, if is_made { made.clone() } else { Emitted::Node(id) })
                && tree.children.iter().all(|child| self.bind(child, made.clone()));
        }
        demands.constant.is_none_or(|number| node.constant == Some(number))
            && demands.splat.is_none_or(|number| node.splat == Some(number))
            && demands.names.is_none_or(|name| name == node.names)
            && (is_root || can_be_covered(tree, node))
            && has_right_atomicity(self.records, tree, &node.memory)
            && node.operands.len() >= tree.children.len()
            && (demands.allows_more_operands || node.operands.len() == tree.children.len())
            && self.bind(tree, Emitted::Node(id))
            && tree.children.iter().zip(&node.operands).all(|(it, &id)| self.matches(it, id, false))
    }

    fn bind(&mut self, tree: &'s Tree<'a>, value: Emitted) -> bool {
        tree.name
            .as_ref()
            .is_none_or(|name| *self.names.entry(name).or_insert(value.clone()) == value)
    }

    fn accepts(&self, def: Record, subject: i64) -> bool {
        self.graph.accepts(if def.is_anonymous() { "" } else { def.name() }, subject)
    }

    fn passes(&self, fragment: Record, id: usize) -> bool {
        let (node, is_set) = (&self.graph.nodes[id], |name| field(fragment, name) == Some(true));
        let code_accepts = match has_code(fragment, "ImmediateCode") {
            true if !is_set("IsAPFloat") => {
                node.constant.is_some_and(|imm| self.accepts(fragment, imm))
            }
            false if !has_code(fragment, "PredicateCode") => true,
            _ => self.accepts(fragment, id as i64),
        };
        let is_access = ["IsLoad", "IsStore", "IsAtomic"].into_iter().any(is_set)
            || fragment.is_subclass_of("MemoryFrag");
        code_accepts
            && (!is_set("HasNoUse") || node.uses == 0)
            && (!is_set("HasOneUse") || node.uses == 1)
            && (!is_access || allows(fragment, &node.memory))
    }

    fn emit(&self, tree: &Tree<'a>, out: &mut Vec<Emitted>) {
        let name = tree.def.map_or("", Record::name).to_owned();
        let is = |class| tree.def.is_some_and(|def| def.is_subclass_of(class));
        match (&tree.name, tree.number) {
            _ if is("SDNodeXForm") => {
                return out.push(Emitted::Number(TRANSFORMED));
            }
            (Some(name), _) => return out.push(self.names[name.as_str()].clone()),
            (_, Some(number)) => out.push(Emitted::Number(tree.demands.constant.unwrap_or(number))),
            _ if is("Instruction") => out.push(Emitted::Instruction(name)),
            _ => out.extend((is("Register") || is("SubRegIndex")).then_some(Emitted::Named(name))),
        }
        tree.children.iter().for_each(|child| self.emit(child, out));
    }
}

/// Whether `node`, which is not the root, leaves each chain in `tree` with just one user.
fn can_be_covered(tree: &Tree, node: &Node) -> bool {
    fn has_chain(tree: &Tree) -> bool {
        tree.demands.has_chain || tree.children.iter().any(has_chain)
    }
    let is_above_chain = tree.children.iter().any(has_chain);
    let must_fold = tree.demands.has_chain || is_above_chain && tree.types.len() > 1;
    (!is_above_chain || node.uses == 1) && (!must_fold || node.can_fold)
}

/// A load or a store is atomic as its fragments say. If they are silent, it is not.
fn has_right_atomicity(records: &Records, tree: &Tree, memory: &Memory) -> bool {
    let opcode = |name| records.def(name).unwrap().get::<String>("Opcode").ok();
    let asks_for_ordering = |fragment: &Record| {
        let mut orderings =
            fragment.fields().filter(|it| it.name().starts_with("IsAtomicOrdering"));
        orderings.any(|it| !it.value().is_unset())
    };
    let is_atomic = memory.ordering > 0;
    let stated: Vec<bool> =
        tree.checks.iter().filter_map(|&fragment| field(fragment, "IsAtomic")).collect();
    let is_asked_for = !stated.is_empty() || tree.checks.iter().any(asks_for_ordering);
    !["ld", "st"].map(opcode).contains(&tree.demands.kind)
        || stated.iter().all(|&it| it == is_atomic) && (is_asked_for || !is_atomic)
}

/// Whether an access meets the conditions of `fragment`.
pub fn allows(fragment: Record, memory: &Memory) -> bool {
    let is = |name: &str, actual: bool| field(fragment, name).is_none_or(|it: bool| it == actual);
    let if_set = |name: &str, actual: bool| actual || field(fragment, name) != Some(true);
    let is_type =
        |name, actual: Option<Record>| field(fragment, name).is_none_or(|it| Some(it) == actual);
    let (ty, ordering) = (fragment.records().def(&memory.ty), ORDERINGS[memory.ordering]);
    let is_total = ordering == "SequentiallyConsistent";
    (0..4).all(|index| if_set(EXTENSIONS[index], index == memory.extension))
        && ORDERINGS
            .iter()
            .all(|name| if_set(&format!("IsAtomicOrdering{name}"), *name == ordering))
        && is("IsAtomicOrderingAcquireOrStronger", is_total || ordering.contains("Acquire"))
        && is("IsAtomicOrderingReleaseOrStronger", is_total || ordering.contains("Release"))
        && is("IsTruncStore", memory.is_truncating)
        && if_set("IsUnindexed", !memory.is_indexed)
        && is_type("MemoryVT", ty)
        && is_type("ScalarMemoryVT", ty.map(|ty| field(ty, "ElementType").unwrap_or(ty)))
        && field(fragment, "MinAlignment").is_none_or(|bytes: u32| memory.alignment >= bytes)
        && field(fragment, "AddressSpaces").is_none_or(|all: Vec<u32>| all.contains(&memory.space))
}
