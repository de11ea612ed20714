//! Pass 2: each use of a `PatFrags` is replaced by each of its alternatives.

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Record, Severity, Value};

use super::dag;
use crate::patterns::ids::{ArgumentId, FragmentId, Id, IdVec, ScopeId};
use crate::patterns::infer;
use crate::patterns::operands;
use crate::patterns::problem::{MOST_DEPTH, MOST_FORMS, MOST_NODES, Problem, count_of};
use crate::patterns::tree::{Check, Leaf, Node, Op, Side, combination_count, combinations};
use crate::patterns::vocabulary::{Vocabulary, operand_names};

pub(crate) struct Fragments<'a> {
    bodies: IdVec<FragmentId, Body<'a>>,
    /// How many scopes the bodies have used up.
    pub scope_count: usize,
}

struct Body<'a> {
    parameters: Vec<&'a str>,
    alternatives: Vec<Node<'a>>,
    /// How many [`ArgumentId`]s the fragments that were inlined into it took.
    argument_count: usize,
}

impl Body<'_> {
    /// Whether inlining makes several copies of what is given for `parameter`.
    fn copies(&self, parameter: &str) -> bool {
        let mut uses = 0;
        for tree in &self.alternatives {
            tree.visit(&mut |node| {
                let is_use = node.op == Op::Leaf(Leaf::Argument) && node.name == Some(parameter);
                uses += usize::from(is_use);
            });
        }
        uses > 1
    }
}

/// What inlining must know of a tree before it goes into it.
struct Extent {
    depth: usize,
    has_fragment: bool,
}

impl Extent {
    fn of(node: &Node<'_>) -> Extent {
        let mut extent = Extent { depth: 1, has_fragment: matches!(node.op, Op::Fragment(_)) };
        for child in &node.children {
            let below = Extent::of(child);
            extent.depth = extent.depth.max(below.depth + 1);
            extent.has_fragment |= below.has_fragment;
        }
        extent
    }
}

/// One use of a fragment.
struct Call<'c, 'a> {
    parameters: &'c [&'a str],
    arguments: &'c [Node<'a>],
    /// Added to each [`ArgumentId`] in the body, to set those apart from the ids of other uses.
    first_id: usize,
}

impl<'a> Fragments<'a> {
    /// Reads each fragment, and then inlines the others into it, so that this is done only once.
    pub fn read(vocabulary: &mut Vocabulary<'a>) -> Result<Self, Error> {
        let mut bodies = Vec::new();
        for fragment in vocabulary.fragments.iter() {
            let body = body(vocabulary, fragment.def);
            bodies.push(body.map_err(|problem| problem.in_def(fragment.def, Severity::Error))?);
        }
        let mut fragments = Fragments { bodies: bodies.into(), scope_count: 0 };
        for id in vocabulary.fragments.ids() {
            let def = vocabulary.fragments[id].def;
            let inlined = fragments.inline_into(vocabulary, id);
            inlined.map_err(|problem| problem.in_def(def, Severity::Error))?;
        }
        Ok(fragments)
    }

    fn inline_into(
        &mut self,
        vocabulary: &mut Vocabulary<'a>,
        id: FragmentId,
    ) -> Result<(), Problem> {
        let mut inliner = Inliner::new(vocabulary, self, self.scope_count);
        let mut trees = Vec::new();
        for tree in &self.bodies[id].alternatives {
            trees.extend(inliner.forms(tree.clone())?);
        }
        let Inliner { scope_count, argument_count, .. } = inliner;
        let is_cast_argument =
            |node: &Node| node.op == Op::Leaf(Leaf::Argument) && !node.annotations.is_empty();
        if trees.iter().any(|tree| tree.has(&is_cast_argument)) {
            let def = vocabulary.fragments[id].def;
            infer::annotate_fragment(vocabulary, def, &mut trees);
        }
        self.scope_count = scope_count;
        self.bodies[id].alternatives = trees;
        self.bodies[id].argument_count = argument_count;
        Ok(())
    }

    /// Whether `holds` for a node of `tree`, or of a fragment that it uses.
    pub fn any_node(&self, tree: &Node<'a>, holds: &dyn Fn(&Node<'a>) -> bool) -> bool {
        tree.has(&|node| match node.op {
            Op::Fragment(id) => self.bodies[id].alternatives.iter().any(|body| body.has(holds)),
            _ => holds(node),
        })
    }
}

fn body<'a>(vocabulary: &Vocabulary<'a>, def: Record<'a>) -> Result<Body<'a>, Problem> {
    let side = if def.is_subclass_of("OutPatFrag") { Side::Result } else { Side::Source };
    let transform: Record = def.get("OperandTransform")?;
    let has_transform = !transform.get::<&str>("XFormFunction")?.is_empty();
    let mut alternatives = Vec::new();
    for value in def.get::<Vec<Value>>("Fragments")? {
        let mut tree = dag::tree(vocabulary, value, side)?;
        tree.transform = has_transform.then_some(transform);
        alternatives.push(tree);
    }

    let parameters = operand_names(def)?;
    let mut used = Vec::new();
    for tree in &alternatives {
        tree.visit(&mut |node| {
            if node.op == Op::Leaf(Leaf::Argument) {
                used.extend(node.name);
            }
        });
    }
    if let Some(name) = used.iter().find(|name| !parameters.contains(name)) {
        let problem =
            Problem::new(format!("`${name}` is not among the operands of `{}`", def.name()));
        return Err(problem.suggesting(name, parameters.into_iter()));
    }
    if let Some(name) = parameters.iter().find(|name| !used.contains(name)) {
        return Err(Problem::new(format!(
            "`{}` does not use its operand `node:${name}`",
            def.name()
        )));
    }
    Ok(Body { parameters, alternatives, argument_count: 0 })
}

pub(crate) struct Inliner<'v, 'a> {
    vocabulary: &'v Vocabulary<'a>,
    fragments: &'v Fragments<'a>,
    /// The last scope that was given to a check.
    pub scope_count: usize,
    /// How many [`ArgumentId`]s have been given out.
    argument_count: usize,
    /// How many more nodes one tree may grow by, over all its alternatives.
    room: usize,
}

impl<'v, 'a> Inliner<'v, 'a> {
    pub fn new(
        vocabulary: &'v Vocabulary<'a>,
        fragments: &'v Fragments<'a>,
        scope_count: usize,
    ) -> Self {
        Inliner { vocabulary, fragments, scope_count, argument_count: 0, room: 0 }
    }

    /// One tree without fragments for each choice of alternatives in `tree`.
    pub fn forms(&mut self, tree: Node<'a>) -> Result<Vec<Node<'a>>, Problem> {
        self.room = MOST_FORMS * MOST_DEPTH;
        let forms = self.inline(tree, 0)?;
        if forms.iter().any(|form| form.size() > MOST_NODES) {
            return Err(Problem::too_large());
        }
        Ok(forms)
    }

    /// For a result, or an operand that becomes part of one.
    pub fn only_form(&mut self, tree: Node<'a>) -> Result<Node<'a>, Problem> {
        let Ok([form]) = <[Node; 1]>::try_from(self.forms(tree)?) else {
            let message = "a fragment that is part of a result must have exactly one alternative";
            return Err(Problem::new(message));
        };
        Ok(form)
    }

    fn spend(&mut self, nodes: usize) -> Result<(), Problem> {
        self.room = self.room.checked_sub(nodes).ok_or_else(Problem::too_many_forms)?;
        Ok(())
    }

    fn inline(&mut self, mut node: Node<'a>, depth: usize) -> Result<Vec<Node<'a>>, Problem> {
        let extent = Extent::of(&node);
        if depth + extent.depth > MOST_DEPTH {
            return Err(Problem::too_large().with_help("look for a fragment that uses itself"));
        }
        if let Op::Fragment(fragment) = node.op {
            return self.expand(fragment, node, depth);
        }
        if !extent.has_fragment {
            return Ok(vec![node]);
        }
        let mut choices = Vec::new();
        for child in std::mem::take(&mut node.children) {
            choices.push(self.inline(child, depth + 1)?);
        }
        let count = combination_count(&choices);
        if count > MOST_FORMS {
            return Err(Problem::too_many_forms());
        }
        let size: usize = choices.iter().filter_map(|forms| forms.first()).map(Node::size).sum();
        self.spend(count * size)?;
        if count == 1 {
            choices.iter_mut().for_each(|only| node.children.append(only));
            return Ok(vec![node]);
        }
        Ok(combinations(choices)
            .into_iter()
            .map(|children| node.with_children(children))
            .collect_vec())
    }

    fn expand(
        &mut self,
        fragment: FragmentId,
        mut call: Node<'a>,
        depth: usize,
    ) -> Result<Vec<Node<'a>>, Problem> {
        let (body, checks) =
            (&self.fragments.bodies[fragment], &self.vocabulary.fragments[fragment]);
        if call.children.len() != body.parameters.len() {
            return Err(operands::wrong_count(&call, &count_of(body.parameters.len(), "operand")));
        }
        let mut scope = None;
        if checks.operands.is_some() {
            self.scope_count += 1;
            let id = ScopeId::new(self.scope_count);
            scope = Some(id);
            for (argument, name) in call.children.iter_mut().zip(&body.parameters) {
                argument.check_operands.push((id, name));
            }
        }
        let own_check = checks.is_predicate.then_some(Check { fragment, scope });
        let first_id = self.argument_count;
        self.argument_count += body.argument_count;
        for (argument, name) in call.children.iter_mut().zip(&body.parameters) {
            // A name holds the copies together by itself.
            if argument.name.is_none() && body.copies(name) {
                argument.copy_of.push(ArgumentId::new(self.argument_count));
                self.argument_count += 1;
            }
        }
        let given = Call { parameters: &body.parameters, arguments: &call.children, first_id };

        let mut forms = Vec::new();
        for alternative in &body.alternatives {
            let mut form = self.substitute(alternative, &given)?;
            if alternative.op == Op::Leaf(Leaf::Argument) {
                form.annotations.extend(&alternative.annotations);
                form.name = dag::one_name(call.name, form.name)?;
            } else {
                form.name = call.name;
            }
            form.transform = call.transform.or(alternative.transform).or(form.transform);
            form.annotations.extend(&call.annotations);
            form.check_operands.extend(&call.check_operands);
            form.copy_of.extend(&call.copy_of);
            add_checks(&mut form, own_check.iter().chain(&call.checks));
            // One deeper, so that a fragment that uses itself meets the limit.
            forms.extend(self.inline(form, depth + 1)?);
        }
        Ok(forms)
    }

    /// `node` is a part of the fragment's body.
    fn substitute(&mut self, node: &Node<'a>, call: &Call<'_, 'a>) -> Result<Node<'a>, Problem> {
        let ids = node.copy_of.iter().map(|id| ArgumentId::new(call.first_id + id.index()));
        let parameter = call.parameters.iter().position(|&name| node.name == Some(name));
        let (Op::Leaf(Leaf::Argument), Some(index)) = (node.op, parameter) else {
            self.spend(1)?;
            let mut children = Vec::with_capacity(node.children.len());
            for child in &node.children {
                children.push(self.substitute(child, call)?);
            }
            return Ok(Node { copy_of: ids.collect_vec(), ..node.with_children(children) });
        };

        // The argument takes over all that inner fragments asked of the parameter.
        self.spend(call.arguments[index].size())?;
        let mut argument = call.arguments[index].clone();
        add_checks(&mut argument, &node.checks);
        argument.check_operands.extend(&node.check_operands);
        argument.copy_of.extend(ids);
        // In LLVM, a cast on a parameter types the fragment's own nodes but not the argument.
        if !self.vocabulary.isa.schema.is_llvm() {
            let casts = node
                .annotations
                .iter()
                .filter(|annotation| annotation.from.is_subclass_of("ValueType"));
            argument.annotations.extend(casts);
        }
        Ok(argument)
    }
}

fn add_checks<'c>(node: &mut Node<'_>, checks: impl IntoIterator<Item = &'c Check>) {
    for check in checks {
        if check.scope.is_some() || !node.checks.contains(check) {
            node.checks.push(*check);
        }
    }
}
