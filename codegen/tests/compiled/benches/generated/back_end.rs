//! The selector and the names of one of LLVM's back ends, on a DAG made from each pattern.

use tdgen_scan::graph::Graph;
use tdgen_scan::listing::{self, Tree};
use tdgen_scan::samples;

use crate::{compare_with_map, nanoseconds, show};

include!(concat!(env!("OUT_DIR"), "/llvm19.rs"));
include!(concat!(env!("OUT_DIR"), "/llvm19.scan.rs"));

struct Node {
    kind: Option<NodeKind>,
    ty: Option<ValueType>,
    constant: Option<i64>,
    operands: Vec<usize>,
}

/// What the hooks are asked of.
struct AcceptsAll;

impl AcceptsAll {
    fn accepts(&self, _: &str, _: i64) -> bool {
        true
    }
}

struct View<'v>(AcceptsAll, &'v [Node]);

impl Dag for View<'_> {
    type Value = usize;

    fn kind(&self, id: usize) -> Option<NodeKind> {
        self.1[id].kind
    }
    fn operand(&self, id: usize, index: usize) -> Option<usize> {
        self.1[id].operands.get(index).copied()
    }
    fn value_type(&self, id: usize, _: usize) -> Option<ValueType> {
        self.1[id].ty
    }
    fn constant(&self, id: usize) -> Option<i64> {
        self.1[id].constant
    }
    // Every access to memory is a plain one.
    fn extension(&self, _: usize) -> Option<Extension> {
        Some(Extension::None)
    }
    fn is_truncating(&self, _: usize) -> Option<bool> {
        Some(false)
    }
    fn is_indexed(&self, _: usize) -> Option<bool> {
        Some(false)
    }
    fn ordering(&self, _: usize) -> Option<AtomicOrdering> {
        Some(AtomicOrdering::NotAtomic)
    }
    fn address_space(&self, _: usize) -> Option<u32> {
        Some(0)
    }
}

/// Only a pattern's kinds, types and numbers, so a real scan would take longer.
struct Shape {
    kind: Option<NodeKind>,
    ty: Option<ValueType>,
    constant: Option<i64>,
    children: Vec<Shape>,
}

impl Shape {
    fn of(tree: &Tree) -> Shape {
        let children = tree.children.iter().filter(|_| tree.demands.complex.is_none());
        Shape {
            kind: tree.demands.kind.as_deref().and_then(kind_called),
            ty: tree.types.first().and_then(|ty| ValueType::from_name(ty)),
            constant: tree.demands.constant,
            children: children.map(Shape::of).collect(),
        }
    }

    #[inline]
    fn fits(&self, nodes: &[Node], id: usize) -> bool {
        let node = &nodes[id];
        (self.kind.is_none() || self.kind == node.kind)
            && (self.ty.is_none() || self.ty == node.ty)
            && (self.constant.is_none() || self.constant == node.constant)
            && self.children.iter().zip(&node.operands).all(|(shape, &id)| shape.fits(nodes, id))
    }
}

fn kind_called(key: &str) -> Option<NodeKind> {
    match key.parse::<usize>() {
        Ok(number) => NodeKind::from_name(Intrinsic::ALL[number - 1].name()),
        Err(_) => NodeKind::ALL.iter().copied().find(|kind| kind.opcode() == Some(key)),
    }
}

pub fn compare() {
    let names = Intrinsic::ALL.iter().map(|&it| (it.name(), it));
    compare_with_map(
        &format!("`from_name`, {} intrinsics", names.len()),
        names,
        Intrinsic::from_name,
    );

    let (records, mut graph, mut random) = (load(), Graph::default(), fastrand::Rng::with_seed(1));
    let rules = listing::rules(&records);
    let add = |rule: &listing::Rule| {
        samples::add_instance(&records, &rule.source, &mut graph, &mut random)
    };
    let mut roots: Vec<_> = rules.iter().map(add).collect();
    roots.sort_by_cached_key(|_| random.usize(..1 << 30));
    let node = |node: &tdgen_scan::graph::Node| Node {
        kind: kind_called(&node.kind),
        ty: node.types.first().and_then(|ty| ValueType::from_name(ty)),
        constant: node.constant,
        operands: node.operands.clone(),
    };
    let nodes: Vec<_> = graph.nodes.iter().map(node).collect();
    let shapes: Vec<_> = rules.iter().map(|rule| Shape::of(&rule.source)).collect();
    let (view, predicates) = (View(AcceptsAll, &nodes), Predicate::ALL.iter().copied().collect());
    let selected = |&root: &usize| select(&view, root, &predicates).map(|found| found.pattern());
    let matched = roots.iter().filter_map(selected).count();
    let scanned = |&root: &usize| shapes.iter().position(|shape| shape.fits(&nodes, root));
    let work = format!("`select`, on {} DAGs of which {matched} match", roots.len());
    show(&work, nanoseconds(&roots, selected), "a scan", nanoseconds(&roots, scanned));
}
