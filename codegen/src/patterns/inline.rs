//! Pass 2: each use of a `PatFrags` is replaced by each of its alternatives.

use tdgen_dsl::{Error, Record, Severity, Value};

use super::flaw::{Flaw, MOST_DEPTH, MOST_FORMS, MOST_NODES, count_of};
use super::fragment_checks::operand_names;
use super::infer;
use super::read::{self, Side};
use super::tree::{ArgumentId, Check, Leaf, Node, Op, combinations};
use super::vocabulary::Vocabulary;

pub(super) struct Fragments<'a> {
    bodies: Vec<Body<'a>>,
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
        let defs: Vec<_> = vocabulary.fragments.iter().map(|fragment| fragment.def).collect();
        let body = |&def: &Record<'a>| {
            body(vocabulary, def).map_err(|flaw| flaw.in_def(def, Severity::Error))
        };
        let bodies = defs.iter().map(body).collect::<Result<_, _>>()?;
        let mut fragments = Fragments { bodies, scope_count: 0 };
        for (index, def) in defs.into_iter().enumerate() {
            let mut inliner = Inliner::new(vocabulary, &fragments, fragments.scope_count);
            let written = fragments.bodies[index].alternatives.iter().cloned();
            let inlined = written.map(|tree| inliner.forms(tree)).collect::<Result<Vec<_>, _>>();
            let mut trees = inlined.map_err(|flaw| flaw.in_def(def, Severity::Error))?.concat();
            let (scope_count, argument_count) = (inliner.scope_count, inliner.argument_count);
            let is_cast_argument =
                |node: &Node| node.op == Op::Leaf(Leaf::Argument) && !node.hints.is_empty();
            if trees.iter().any(|tree| tree.find(&is_cast_argument).is_some()) {
                infer::settle_fragment(vocabulary, def, &mut trees);
            }
            fragments.scope_count = scope_count;
            let body = &mut fragments.bodies[index];
            (body.alternatives, body.argument_count) = (trees, argument_count);
        }
        Ok(fragments)
    }

    /// Whether `holds` for a node of `tree`, or of a fragment that it uses.
    pub fn any_node(&self, tree: &Node<'a>, holds: &dyn Fn(&Node<'a>) -> bool) -> bool {
        let holds_within = |node: &Node<'a>| match node.op {
            Op::Fragment(index) => {
                self.bodies[index].alternatives.iter().any(|body| body.find(&holds).is_some())
            }
            _ => holds(node),
        };
        tree.find(&holds_within).is_some()
    }
}

fn body<'a>(vocabulary: &Vocabulary<'a>, def: Record<'a>) -> Result<Body<'a>, Flaw> {
    let side = if def.is_subclass_of("OutPatFrag") { Side::Result } else { Side::Source };
    let transform: Record = def.get("OperandTransform")?;
    let transform = (!transform.get::<&str>("XFormFunction")?.is_empty()).then_some(transform);
    let tree = |dag| Ok::<_, Flaw>(Node { transform, ..read::tree(vocabulary, dag, side)? });
    let alternatives = def.get::<Vec<Value>>("Fragments")?.into_iter().map(tree);
    let alternatives = alternatives.collect::<Result<Vec<_>, _>>()?;

    let (parameters, mut used) = (operand_names(def)?, Vec::new());
    for tree in &alternatives {
        tree.visit(&mut |node| {
            used.extend(node.name.filter(|_| node.op == Op::Leaf(Leaf::Argument)))
        });
    }
    if let Some(name) = used.iter().find(|name| !parameters.contains(name)) {
        let flaw = Flaw::new(format!("`${name}` is not among the operands of `{}`", def.name()));
        return Err(flaw.suggesting(name, parameters.into_iter()));
    }
    if let Some(name) = parameters.iter().find(|name| !used.contains(name)) {
        return Err(Flaw::new(format!("`{}` does not use its operand `node:${name}`", def.name())));
    }
    Ok(Body { parameters, alternatives, argument_count: 0 })
}

pub(super) struct Inliner<'v, 'a> {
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

    pub fn forms(&mut self, tree: Node<'a>) -> Result<Vec<Node<'a>>, Flaw> {
        self.room = MOST_FORMS * MOST_DEPTH;
        let forms = self.inline(tree, 0)?;
        match forms.iter().any(|form| form.size() > MOST_NODES) {
            true => Err(Flaw::too_large()),
            false => Ok(forms),
        }
    }

    /// For a result, or an operand that becomes part of one.
    pub fn only_form(&mut self, tree: Node<'a>) -> Result<Node<'a>, Flaw> {
        let mut forms = self.forms(tree)?;
        forms.pop().filter(|_| forms.is_empty()).ok_or_else(|| {
            Flaw::new("a fragment that is part of a result must have exactly one alternative")
        })
    }

    fn spend(&mut self, nodes: usize) -> Result<(), Flaw> {
        self.room = self.room.checked_sub(nodes).ok_or_else(Flaw::too_many_forms)?;
        Ok(())
    }

    fn inline(&mut self, mut node: Node<'a>, depth: usize) -> Result<Vec<Node<'a>>, Flaw> {
        if depth + node.depth() > MOST_DEPTH {
            return Err(Flaw::too_large().with_help("look for a fragment that uses itself"));
        }
        if let Op::Fragment(fragment) = node.op {
            return self.expand(fragment, node, depth);
        }
        if node.find(&|node| matches!(node.op, Op::Fragment(_))).is_none() {
            return Ok(vec![node]);
        }
        let children = std::mem::take(&mut node.children).into_iter();
        let choices =
            children.map(|child| self.inline(child, depth + 1)).collect::<Result<Vec<_>, _>>()?;
        let count = choices.iter().fold(1, |count: usize, forms| count.saturating_mul(forms.len()));
        if count > MOST_FORMS {
            return Err(Flaw::too_many_forms());
        }
        self.spend(
            count * choices.iter().filter_map(|forms| forms.first()).map(Node::size).sum::<usize>(),
        )?;
        Ok(combinations(choices).into_iter().map(|children| node.with_children(children)).collect())
    }

    fn expand(
        &mut self,
        fragment: usize,
        mut call: Node<'a>,
        depth: usize,
    ) -> Result<Vec<Node<'a>>, Flaw> {
        let (body, checks) =
            (&self.fragments.bodies[fragment], &self.vocabulary.fragments[fragment]);
        if call.children.len() != body.parameters.len() {
            return Err(super::operands::wrong_count(
                &call,
                &count_of(body.parameters.len(), "operand"),
            ));
        }
        let mut scope = 0;
        if checks.operands.is_some() {
            self.scope_count += 1;
            scope = self.scope_count;
            for (argument, name) in call.children.iter_mut().zip(&body.parameters) {
                argument.check_operands.push((scope, name));
            }
        }
        let own_check = checks.is_predicate.then_some(Check { fragment, scope });
        let first_id = self.argument_count;
        self.argument_count += body.argument_count;
        for (argument, name) in call.children.iter_mut().zip(&body.parameters) {
            // A name holds the copies together by itself.
            if argument.name.is_none() && body.copies(name) {
                argument.copy_of.push(ArgumentId(self.argument_count));
                self.argument_count += 1;
            }
        }
        let given = Call { parameters: &body.parameters, arguments: &call.children, first_id };

        let mut forms = Vec::new();
        for alternative in &body.alternatives {
            let mut form = self.substitute(alternative, &given)?;
            if alternative.op == Op::Leaf(Leaf::Argument) {
                form.hints.extend(&alternative.hints);
                form.name = read::one_name(call.name, form.name)?;
            } else {
                form.name = call.name;
            }
            form.transform = call.transform.or(alternative.transform).or(form.transform);
            form.hints.extend(&call.hints);
            form.check_operands.extend(&call.check_operands);
            form.copy_of.extend(&call.copy_of);
            add_checks(&mut form, own_check.iter().chain(&call.checks));
            // One deeper, so that a fragment that uses itself meets the limit.
            forms.extend(self.inline(form, depth + 1)?);
        }
        Ok(forms)
    }

    /// `node` is a part of the fragment's body.
    fn substitute(&mut self, node: &Node<'a>, call: &Call<'_, 'a>) -> Result<Node<'a>, Flaw> {
        let ids = node.copy_of.iter().map(|id| ArgumentId(call.first_id + id.0));
        let parameter = call.parameters.iter().position(|&name| node.name == Some(name));
        let (Op::Leaf(Leaf::Argument), Some(index)) = (node.op, parameter) else {
            self.spend(1)?;
            let children = node.children.iter().map(|child| self.substitute(child, call));
            let copy = node.with_children(children.collect::<Result<_, _>>()?);
            return Ok(Node { copy_of: ids.collect(), ..copy });
        };

        // The argument takes over all that inner fragments asked of the parameter.
        self.spend(call.arguments[index].size())?;
        let mut argument = call.arguments[index].clone();
        add_checks(&mut argument, &node.checks);
        argument.check_operands.extend(&node.check_operands);
        argument.copy_of.extend(ids);
        // In LLVM, a cast on a parameter types the fragment's own nodes but not the argument.
        if !self.vocabulary.isa.schema.is_llvm() {
            let casts = node.hints.iter().filter(|hint| hint.from.is_subclass_of("ValueType"));
            argument.hints.extend(casts);
        }
        Ok(argument)
    }
}

fn add_checks<'c>(node: &mut Node<'_>, checks: impl IntoIterator<Item = &'c Check>) {
    for check in checks {
        if check.scope != 0 || !node.checks.contains(check) {
            node.checks.push(*check);
        }
    }
}

/// Puts the transform that a fragment left on `node` above it, as if it had been written there.
pub(super) fn with_own_transform(mut node: Node<'_>) -> Node<'_> {
    match node.transform.take() {
        Some(transform) => Node::new(Op::Transform, Some(transform), vec![node]),
        None => node,
    }
}
