//! Whether two source trees can match one node. It says yes wherever the records do not rule it out.

use tdgen_dsl::{Dag, Record, Value, ValueKind};

/// Deeper parts are taken to overlap. Trying both orders of operands doubles the work at each level.
const DEEPEST: usize = 8;

/// These stand for code or for other trees, and so may match anything.
const OPAQUE_CLASSES: [&str; 3] = ["PatFrags", "ComplexPattern", "NativeCodeCall"];

pub(super) fn can_overlap(first: Value<'_>, second: Value<'_>) -> bool {
    overlap_at(first, second, 0)
}

/// What the root of a tree is, or `None` if it could be anything.
pub(super) fn root_operation(tree: Value<'_>) -> Option<&str> {
    operation_of(unwrapped(tree).tree.to()?)
}

fn overlap_at(first: Value<'_>, second: Value<'_>, depth: usize) -> bool {
    let (first, second) = (unwrapped(first), unwrapped(second));
    if let (Some(a), Some(b)) = (first.fixed_type, second.fixed_type)
        && a != b
    {
        return false;
    }
    match (first.tree.kind(), second.tree.kind()) {
        _ if depth == DEEPEST => true,
        (ValueKind::Dag(a), ValueKind::Dag(b)) => nodes_overlap(a, b, depth),
        // A negative number is also a large one of its type.
        (ValueKind::Int(a), ValueKind::Int(b)) => a == b || (a < 0) != (b < 0),
        (ValueKind::Def(a), ValueKind::Def(b)) => leaves_overlap(a, b),
        (ValueKind::Dag(node), ValueKind::Int(_)) | (ValueKind::Int(_), ValueKind::Dag(node)) => {
            node.args().len() == 0 || operation_of(node).is_none()
        }
        _ => true,
    }
}

fn nodes_overlap(first: Dag<'_>, second: Dag<'_>, depth: usize) -> bool {
    let (Some(a), Some(b)) = (operation_of(first), operation_of(second)) else { return true };
    let operands: Vec<_> = first.args().map(|arg| arg.value()).collect();
    let mut others: Vec<_> = second.args().map(|arg| arg.value()).collect();
    let is_either = |value: &Value| operator(*value).is_some_and(|def| def.name() == "either");
    if a != b || operands.iter().chain(&others).any(is_either) {
        return a == b;
    }
    let all_overlap =
        |others: &[Value]| operands.iter().zip(others).all(|(&a, &b)| overlap_at(a, b, depth + 1));
    if all_overlap(&others) {
        return true;
    }
    if others.len() < 2 || !is_commutative(first) {
        return false;
    }
    others.swap(0, 1);
    all_overlap(&others)
}

fn leaves_overlap(first: Record<'_>, second: Record<'_>) -> bool {
    let are_both = |class| first.is_subclass_of(class) && second.is_subclass_of(class);
    let number = |def: Record| def.field("Text")?.value().to::<&str>()?.parse::<f64>().ok();
    if are_both("Float")
        && let (Some(a), Some(b)) = (number(first), number(second))
    {
        return a == b || (a.is_nan() && b.is_nan());
    }
    first == second || !are_both("CondCode")
}

fn operator(value: Value<'_>) -> Option<Record<'_>> {
    value.to::<Dag>()?.operator().to()
}

fn operation_of(node: Dag<'_>) -> Option<&str> {
    let def = node.operator().to::<Record>()?;
    if OPAQUE_CLASSES.iter().any(|class| def.is_subclass_of(class)) {
        return None;
    }
    // Two defs of `SDNode` can be one opcode.
    let opcode = def.field("Opcode").and_then(|field| field.value().to());
    Some(opcode.unwrap_or(def.name()))
}

fn is_commutative(node: Dag<'_>) -> bool {
    let properties =
        node.operator().to::<Record>().and_then(|def| def.get::<Vec<Record>>("Properties").ok());
    properties.is_some_and(|all| all.iter().any(|def| def.name() == "SDNPCommutative"))
}

struct Unwrapped<'a> {
    tree: Value<'a>,
    /// The type that a cast gives it, if that is the same in every mode.
    fixed_type: Option<Record<'a>>,
}

/// Without the casts, guards and `set` around it.
fn unwrapped(mut tree: Value<'_>) -> Unwrapped<'_> {
    let mut fixed_type = None;
    let is_fixed = |def: &Record| {
        def.is_subclass_of("ValueType")
            && !def.is_subclass_of("HwModeSelect")
            && def.get::<i64>("Size").is_ok_and(|size| size > 0)
    };
    while let Some(def) = operator(tree)
        && (def.is_subclass_of("ValueType") || def.is_subclass_of("Guard") || def.name() == "set")
        && let Some(inner) = tree.to::<Dag>().and_then(|dag| dag.args().next_back())
    {
        fixed_type = fixed_type.or(Some(def).filter(is_fixed));
        tree = inner.value();
    }
    Unwrapped { tree, fixed_type: fixed_type.or(tree.to().filter(is_fixed)) }
}
