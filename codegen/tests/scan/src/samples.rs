//! DAGs made from patterns, and mutations of them.

use std::collections::HashMap;

use tdgen::dsl::{Record, Records};

use crate::graph::{Graph, Memory, Node};
use crate::listing::Tree;
use crate::plain::{EXTENSIONS, ORDERINGS, POINTER, field, root_kinds};

/// Adds nodes that `tree` matches to `graph`, and returns the topmost.
pub fn add_instance(
    records: &Records,
    tree: &Tree,
    graph: &mut Graph,
    random: &mut fastrand::Rng,
) -> usize {
    let root = add_nodes(records, tree, graph, &mut HashMap::new());
    if let Some(kinds) = root_kinds(records, tree) {
        graph.nodes[root].kind = random.choice(&kinds).unwrap().clone();
    }
    root
}

fn add_nodes<'t>(
    records: &Records,
    tree: &'t Tree,
    graph: &mut Graph,
    named: &mut HashMap<&'t str, usize>,
) -> usize {
    if let Some(&id) = tree.name.as_deref().and_then(|name| named.get(name)) {
        return id;
    }
    let children = tree.children.iter().filter(|_| tree.demands.complex.is_none());
    let is_constant = tree.def.is_some_and(|def| ["imm", "timm"].contains(&def.name()));
    let constant_kind = || records.def("imm").unwrap().get("Opcode").unwrap();
    let mut node = Node {
        kind: tree
            .demands
            .kind
            .clone()
            .or(tree.number.map(|_| constant_kind()))
            .unwrap_or_default(),
        types: tree.types.iter().map(|ty| ty.replace("iPTR", POINTER)).collect(),
        operands: children.map(|child| add_nodes(records, child, graph, named)).collect(),
        constant: tree.demands.constant.or(is_constant.then_some(graph.nodes.len() as i64)),
        splat: tree.demands.splat,
        names: tree.def.map_or("", Record::name).to_owned(),
        uses: tree.checks.iter().all(|&it| field(it, "HasNoUse") != Some(true)).into(),
        can_fold: true,
        memory: Memory { alignment: 64, ..Memory::default() },
    };
    tree.checks.iter().for_each(|&fragment| satisfy(fragment, &mut node.memory));
    graph.nodes.push(node);
    named.extend(tree.name.as_deref().map(|name| (name, graph.nodes.len() - 1)));
    graph.nodes.len() - 1
}

fn satisfy(fragment: Record, memory: &mut Memory) {
    let is_set = |name: &str| field(fragment, name) == Some(true);
    let is_asked = |name: &&str| {
        ["", "OrStronger"].iter().any(|end| is_set(&format!("IsAtomicOrdering{name}{end}")))
    };
    let ty = field(fragment, "MemoryVT").or(field(fragment, "ScalarMemoryVT"));
    memory.ty = ty.map_or(memory.ty.clone(), |ty: Record| ty.name().to_owned());
    memory.extension = EXTENSIONS.into_iter().position(is_set).unwrap_or(memory.extension);
    memory.ordering = ORDERINGS.iter().position(is_asked).unwrap_or(memory.ordering);
    memory.is_truncating |= is_set("IsTruncStore");
    memory.space = field(fragment, "AddressSpaces").map_or(memory.space, |all: Vec<u32>| all[0]);
}

/// Changes one node a little, often by taking something from another.
pub fn mutate(graph: &mut Graph, random: &mut fastrand::Rng) {
    let (id, other) = (random.usize(..graph.nodes.len()), random.usize(..graph.nodes.len()));
    let donor = graph.nodes[other].clone();
    let node = &mut graph.nodes[id];
    match random.usize(..14) {
        0 => *node = donor,
        1 => node.kind = donor.kind,
        2 => node.types = donor.types,
        3 => node.names = donor.names,
        4 => node.operands.reverse(),
        5 => node.operands.push(other),
        6 | 7 if !node.operands.is_empty() => {
            let position = random.usize(..node.operands.len());
            node.operands[position] = other;
        }
        8 => node.constant = node.constant.map(|_| random.usize(..5) as i64 - 2),
        9 => (node.uses, node.splat) = (random.usize(..3), donor.splat),
        10 => node.can_fold = false,
        _ => {
            let memory = &mut node.memory;
            match random.usize(..7) {
                0 => memory.ty = random.choice(["i8", "v4i8", "i32"]).unwrap().to_owned(),
                1 => memory.extension = random.usize(..EXTENSIONS.len()),
                2 => memory.ordering = random.usize(..ORDERINGS.len()),
                3 => memory.is_truncating ^= true,
                4 => memory.is_indexed ^= true,
                5 => memory.alignment = 1 << random.usize(..4),
                _ => memory.space = random.usize(..6) as u32,
            }
        }
    }
}
