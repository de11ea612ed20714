//! Turns a node whose operands are legal into nodes that are legal too.

use super::Rules;
use super::matching::{Matcher, broken};
use crate::common::legalizer::{Action, Rule};
use crate::dag::{BITCAST, BUILD_VECTOR, Dag, EXTRACT_LANE, Node, Op, Value};
use crate::error::{Fallible, Problem};
use crate::flags::Flags;
use crate::types::Type;

/// Rules that lead back to themselves must end in an error.
const MAX_DEPTH: usize = 32;

impl Rules<'_> {
    pub(super) fn legalize(&mut self, dag: &mut Dag, node: Node, depth: usize) -> Fallible<Value> {
        let (Op::Named(name), Some(&first)) = (node.op, node.operands.first()) else {
            return Ok(dag.add(node));
        };
        if matches!(name, BUILD_VECTOR | EXTRACT_LANE) {
            return Ok(dag.add(node));
        }
        if let Some(simpler) = dag.fold(&node) {
            return Ok(simpler);
        }
        let (ty, source) = (node.types[0], dag.ty(first));
        let rule =
            self.rule_for(name, ty, source).ok_or_else(|| self.no_rule(dag, name, ty, source))?;
        if depth > MAX_DEPTH {
            return Err(broken(dag));
        }
        let outer = dag.origin;
        if !matches!(rule.action, Action::Legal) {
            self.fire(&rule.scope, dag);
        }
        let depth = depth + 1;
        let value = match rule.action {
            Action::Legal => dag.add(node),
            Action::Widen(wide) => self.widen(dag, node, wide, depth)?,
            // The lanes of such a cast do not line up.
            Action::Split(_) | Action::Scalarize if name == BITCAST && ty.lanes != source.lanes => {
                return Err(self.no_rule(dag, name, ty, source));
            }
            Action::Split(lanes) => self.split(dag, &node, lanes, depth)?,
            Action::Scalarize => self.split(dag, &node, 1, depth)?,
            Action::Libcall { callee, approximate } => {
                let callee = if node.flags.has("afn") { approximate } else { callee };
                dag.add(Node { op: Op::Libcall(callee), ..node })
            }
            Action::Expand(cases) => {
                let root = dag.add(node);
                let matcher = Matcher { dag, use_counts: &[] };
                let bindings = cases.iter().find_map(|case| matcher.find(case, root));
                let bindings = bindings.ok_or_else(|| self.no_rule(dag, name, ty, source))?;
                bindings.build(dag, &mut |dag, node| self.legalize(dag, node, depth))?
            }
            _ => return Err(broken(dag)),
        };
        dag.origin = outer;
        Ok(value)
    }

    fn rule_for(&mut self, name: &'static str, ty: Type, source: Type) -> Option<&'static Rule> {
        *self.found.entry((name, ty, source)).or_insert_with(|| {
            let candidates = self.rules.get(name).into_iter().flatten().copied();
            Rule::find(candidates, name, &ty.to_string(), &source.to_string())
        })
    }

    fn widen(
        &mut self,
        dag: &mut Dag,
        mut node: Node,
        wide: &str,
        depth: usize,
    ) -> Fallible<Value> {
        let ty = node.types[0];
        let types = node.operands.iter().map(|&operand| dag.ty(operand)).chain([ty]);
        let narrow = types.filter(|ty| ty.is_float()).min_by_key(|ty| ty.bits());
        let (narrow, wide) = narrow.zip(Type::from_name(wide)).ok_or_else(|| broken(dag))?;
        let flags = node.flags & Flags::KEEPS_DENORMALS;
        let conversion = |name, ty, value| Node::new(name, ty, [value], flags);
        for operand in &mut node.operands {
            if dag.ty(*operand) == narrow {
                *operand = self.legalize(dag, conversion("fpextend", wide, *operand), depth)?;
            }
        }
        if ty != narrow {
            return self.legalize(dag, node, depth);
        }
        let result = self.legalize(dag, Node { types: [wide].into(), ..node }, depth)?;
        self.legalize(dag, conversion("fpround", narrow, result), depth)
    }

    /// Computes `width` lanes at a time. A scalar operand goes to every piece.
    fn split(&mut self, dag: &mut Dag, node: &Node, width: usize, depth: usize) -> Fallible<Value> {
        let ty = node.types[0];
        let mut lanes = Vec::new();
        for first in (0..ty.lanes).step_by(width) {
            let mut piece = Node { types: [Type { lanes: width, ..ty }].into(), ..node.clone() };
            for operand in &mut piece.operands {
                if dag.ty(*operand).is_vector() {
                    *operand = dag.slice(*operand, first, width);
                }
            }
            let piece = self.legalize(dag, piece, depth)?;
            lanes.extend(dag.lanes(piece));
        }
        lanes.truncate(ty.lanes);
        Ok(dag.join(lanes))
    }

    fn no_rule(&self, dag: &Dag, name: &str, ty: Type, source: Type) -> Problem {
        let types = match source == ty {
            true => format!("on `{}`", ty.ir_name()),
            false => format!("from `{}` to `{}`", source.ir_name(), ty.ir_name()),
        };
        let name = match name {
            "setcc" if source.is_float() => "fcmp",
            "setcc" => "icmp",
            _ => crate::common::ir_name(name),
        };
        dag.origin.position.error(format!("{} has no rule for `{name}` {types}", self.processor))
    }
}
