//! Pass 1: dags become trees, and each `Pattern` or instruction a source and a result.

use tdgen_dsl::{Dag, List, Record, Value, ValueKind};

use crate::patterns::problem::{MOST_DEPTH, MOST_NODES, Problem, abridged};
use crate::patterns::tree::{Annotation, Leaf, Node, Op, Replacement, Side};
use crate::patterns::vocabulary::{NULL_FRAGMENT, Vocabulary};

/// One pattern as it is written.
pub(crate) struct WrittenPattern<'a> {
    pub source: Node<'a>,
    pub result: Node<'a>,
    /// What takes the place of each result of the source. Those not listed go by position.
    pub replacements: Vec<Replacement>,
}

/// `None` if the pattern is switched off.
pub(crate) fn pattern<'a>(
    vocabulary: &Vocabulary<'a>,
    def: Record<'a>,
) -> Result<Option<WrittenPattern<'a>>, Problem> {
    let (source, results): (Dag, List) = (def.get("PatternToMatch")?, def.get("ResultInstrs")?);
    let Some(result) = results.get(0) else { return Ok(None) };
    let tree_of_source = tree(vocabulary, source.into(), Side::Source);
    // Nearly always `null_frag` has no meaning, so only a dag that cannot be read is searched for it.
    let may_be_off = tree_of_source.is_err() || vocabulary.gives_meaning_to_null;
    if may_be_off && is_switched_off(source.into()) {
        return Ok(None);
    }
    if results.len() > 1 {
        return Err(Problem::new("a pattern can have only one result")
            .with_help("nest the instructions in one dag"));
    }
    Ok(Some(WrittenPattern {
        source: tree_of_source?,
        result: tree(vocabulary, result, Side::Result)?,
        replacements: Vec::new(),
    }))
}

pub(crate) fn is_switched_off(value: Value<'_>) -> bool {
    let mut waiting = vec![value];
    // A dag that is larger than this is refused when it is read.
    for _ in 0..MOST_NODES * 2 {
        let Some(value) = waiting.pop() else { break };
        match value.kind() {
            ValueKind::Def(def) if def.name() == NULL_FRAGMENT => return true,
            ValueKind::Dag(dag) => {
                waiting.extend(dag.args().map(|arg| arg.value()).chain([dag.operator()]));
            }
            _ => {}
        }
    }
    false
}

pub(crate) fn tree<'a>(
    vocabulary: &Vocabulary<'a>,
    value: Value<'a>,
    side: Side,
) -> Result<Node<'a>, Problem> {
    Reader { vocabulary, side, room: MOST_NODES }.node(value, None, 0)
}

struct Reader<'v, 'a> {
    vocabulary: &'v Vocabulary<'a>,
    side: Side,
    /// How many more nodes the tree may have.
    room: usize,
}

impl<'a> Reader<'_, 'a> {
    fn node(
        &mut self,
        value: Value<'a>,
        name: Option<&'a str>,
        depth: usize,
    ) -> Result<Node<'a>, Problem> {
        if self.room == 0 || depth >= MOST_DEPTH {
            return Err(Problem::too_large());
        }
        self.room -= 1;
        let leaf = |leaf, def| Node::new(Op::Leaf(leaf), def, Vec::new());
        let mut node = match value.kind() {
            ValueKind::Dag(dag) => self.application(dag, depth)?,
            ValueKind::Def(def) => match self.meaning(def)? {
                Op::Leaf(kind) => leaf(kind, Some(def)),
                op @ (Op::Node(_) | Op::Fragment(_)) => Node::new(op, Some(def), Vec::new()),
                _ => return Err(Problem::new(format!("write `({value})`: it is an operator"))),
            },
            ValueKind::Unset if name.is_some() => leaf(Leaf::Argument, None),
            _ => leaf(Leaf::Int(number(value, name)?), None),
        };
        node.name = one_name(name, node.name)?;
        Ok(node)
    }

    fn meaning(&self, def: Record<'a>) -> Result<Op, Problem> {
        let refusal = match (self.vocabulary.op(def), self.side) {
            (None, _) => "means nothing in a pattern",
            (Some(Op::Instruction(_) | Op::Transform), Side::Source) => {
                "can only be part of a result, not of what is matched"
            }
            (Some(Op::Intrinsic(_)), Side::Result) => {
                "is an intrinsic, but a result holds instructions"
            }
            (Some(Op::Node(node)), Side::Result)
                if self.vocabulary.nodes[node].profile.operand_count != Some(0) =>
            {
                "is a node to match, but a result holds instructions"
            }
            (Some(op), _) => return Ok(op),
        };
        let name = def.name();
        Err(Problem::new(format!("`{name}` {refusal}"))
            .with_note_at(format!("`{name}` is defined here"), def))
    }

    fn application(&mut self, dag: Dag<'a>, depth: usize) -> Result<Node<'a>, Problem> {
        let operator = dag.operator();
        let not_an_operator =
            || Problem::new(format!("`{}` is not an operator", abridged(operator)));
        let ValueKind::Def(def) = operator.kind() else {
            let types = operator.to::<Vec<Record>>().ok_or_else(not_an_operator)?;
            return self.cast(dag, &types, depth);
        };
        let op = match self.meaning(def)? {
            Op::Leaf(Leaf::ValueType) => return self.cast(dag, &[def], depth),
            Op::Leaf(Leaf::Complex(complex)) => Op::ComplexCall(complex),
            Op::Leaf(_) => return Err(not_an_operator()),
            op => op,
        };
        let args = dag.args();
        let mut children = Vec::with_capacity(args.len().min(self.room));
        for arg in args {
            children.push(self.node(arg.value(), arg.name(), depth + 1)?);
        }
        let mut node = Node::new(op, Some(def), children);
        node.name = dag.name();
        Ok(node)
    }

    /// `(i32 x)`, or `([i32, i16] x)` with a type for each result.
    fn cast(
        &mut self,
        dag: Dag<'a>,
        types: &[Record<'a>],
        depth: usize,
    ) -> Result<Node<'a>, Problem> {
        let wrong = |reason: &str| {
            Problem::new(format!("the cast to `{}` {reason}", abridged(dag.operator())))
        };
        let mut args = dag.args();
        let (Some(operand), None) = (args.next(), args.next()) else {
            return Err(wrong("takes one operand"));
        };
        let mut node = self.node(operand.value(), operand.name(), depth + 1)?;
        // LLVM takes no notice of the name in `(i32:$a ...)`, and its back ends have such.
        if !self.vocabulary.isa.schema.is_llvm() {
            node.name = one_name(dag.name(), node.name)?;
        }
        let is_list = dag.operator().to::<List>().is_some();
        let is_fragment = matches!(node.op, Op::Fragment(_));
        if is_list && !is_fragment && self.vocabulary.result_count(node.op)? != types.len() {
            return Err(wrong(&format!("needs one type for each result of `{}`", node.def_name())));
        }
        for (result, &from) in types.iter().enumerate() {
            if self.meaning(from)? != Op::Leaf(Leaf::ValueType) {
                return Err(wrong("can only have value types"));
            }
            if let Some(types) = self.vocabulary.types.of(from) {
                node.annotations.push(Annotation { result, types, from });
            }
        }
        Ok(node)
    }
}

fn number(value: Value<'_>, name: Option<&str>) -> Result<i64, Problem> {
    match (value.to(), name) {
        (Some(number), None) => Ok(number),
        (Some(number), _) => Err(Problem::new(format!("the number {number} cannot have a name"))),
        (None, _) => {
            Err(Problem::new(format!("`{}` cannot be part of a pattern", abridged(value))))
        }
    }
}

/// The name of a node that may be named in two places. One of two names would be lost, and with it
/// the test that its other uses are the same value.
pub(crate) fn one_name<'a>(
    outer: Option<&'a str>,
    inner: Option<&'a str>,
) -> Result<Option<&'a str>, Problem> {
    match (outer, inner) {
        (Some(outer), Some(inner)) if outer != inner => {
            Err(Problem::new(format!("one value is called both `${outer}` and `${inner}`")))
        }
        _ => Ok(outer.or(inner)),
    }
}
