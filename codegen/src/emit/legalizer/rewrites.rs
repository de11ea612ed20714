//! Reads the source and the steps of a `Rewrite` into terms.

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Dag, Error, Record, Value, ValueKind};

use super::types::{Inference, Origin, Subject, TypeContext, TypeOf};
use crate::isa::Schema;
use crate::patterns::NodeInfo;
use crate::patterns::ids::{IdVec, Slot};
use crate::patterns::types::Cause;

/// Far more than any rule needs, and little enough for any thread's stack.
pub(super) const MAX_DEPTH: usize = 64;

pub(super) struct Rewrite<'a> {
    /// The operation at the root of the source.
    pub operation: &'a str,
    pub source: Term<'a>,
    pub steps: Vec<Term<'a>>,
    /// Those of the source may be unknown.
    pub types: IdVec<Slot, Option<TypeOf<'a>>>,
    /// How many values get numbers: the matched node, and then each that has a name.
    pub value_count: usize,
}

/// As the generated `Term`, but with a slot for each type.
pub(super) enum Term<'a> {
    Value(usize),
    Named(usize, Box<Term<'a>>),
    Node { operation: &'a str, commutes: bool, results: Vec<Slot>, operands: Vec<Term<'a>> },
    Result(usize, Box<Term<'a>>),
    Guarded(&'a str, Box<Term<'a>>),
    Typed(&'a str, Box<Term<'a>>),
    Bits(i64, Slot),
    Float(f64, Slot),
    Condition(&'a str),
}

impl<'a> Rewrite<'a> {
    /// Errors point at `owner`, since `def` is often anonymous and shared.
    pub fn read(
        context: &TypeContext<'a>,
        def: Record<'a>,
        owner: Record<'a>,
    ) -> Result<Self, Error> {
        let origin =
            |field| Origin { def: owner, field: if def == owner { field } else { "Cases" } };
        let source: Dag = def.get("Source")?;
        let mut inference = Inference::new(context, origin("Source"));
        let matched = inference.matched_slot(0, Subject::Tree(source.into()));
        let values = vec![NamedValue { name: "", slots: vec![matched] }];
        let mut reader = Reader { schema: context.schema, inference, is_source: true, values };

        let source = reader.dag(source, 0)?;
        let [slot] = source.slots[..] else {
            return Err(reader.error("a node with several results cannot be rewritten"));
        };
        reader.inference.add_same(matched, slot, Cause::Replaces);
        let Some(operation) = root_operation(&source.term) else {
            return Err(reader.error("the source of a rewrite must be a node"));
        };

        reader.is_source = false;
        reader.inference.origin = origin("Steps");
        let mut steps = Vec::new();
        for step in def.get::<Vec<Dag>>("Steps")? {
            steps.push(reader.dag(step, 0)?);
        }
        let Some(last) = steps.last() else { return Err(reader.error("a rewrite needs a step")) };
        reader.inference.add_same(matched, last.slots[0], Cause::Replaces);

        Ok(Rewrite {
            operation,
            source: source.term,
            steps: steps.into_iter().map(|step| step.term).collect_vec(),
            types: reader.inference.finish()?,
            value_count: reader.values.len(),
        })
    }
}

fn root_operation<'a>(term: &Term<'a>) -> Option<&'a str> {
    match term {
        Term::Node { operation, .. } => Some(operation),
        Term::Named(_, inner) | Term::Guarded(_, inner) | Term::Typed(_, inner) => {
            root_operation(inner)
        }
        _ => None,
    }
}

struct TypedTerm<'a> {
    term: Term<'a>,
    /// One for each result. There is at least one.
    slots: Vec<Slot>,
}

struct NamedValue<'a> {
    name: &'a str,
    slots: Vec<Slot>,
}

struct Reader<'c, 'a> {
    schema: Schema,
    inference: Inference<'c, 'a>,
    is_source: bool,
    /// By number.
    values: Vec<NamedValue<'a>>,
}

impl<'a> Reader<'_, 'a> {
    fn error(&self, message: impl Into<String>) -> Error {
        self.inference.origin.error(message)
    }

    fn dag(&mut self, dag: Dag<'a>, depth: usize) -> Result<TypedTerm<'a>, Error> {
        if depth > MAX_DEPTH {
            return Err(self.error(format!("a rewrite may nest {MAX_DEPTH} deep at most")));
        }
        let Some(operator) = dag.operator().to::<Record>() else {
            return Err(self.error(format!("`{dag}` must start with a def")));
        };
        let mut operands = Vec::new();
        for arg in dag.args() {
            operands.push(self.operand(arg.value(), arg.name(), depth)?);
        }
        let typed = if operator.is_subclass_of("SDNode") {
            self.node(dag, operator, operands)?
        } else if let Ok([inner]) = <[TypedTerm; 1]>::try_from(operands) {
            self.wrapper(dag, operator, inner)?
        } else {
            let message = format!("`{dag}` must be an `SDNode`, or have exactly one operand");
            return Err(self.error(message));
        };
        self.named(dag.name(), typed)
    }

    fn node(
        &mut self,
        dag: Dag<'a>,
        def: Record<'a>,
        operands: Vec<TypedTerm<'a>>,
    ) -> Result<TypedTerm<'a>, Error> {
        let node = NodeInfo::read(def, self.schema)?;
        if node.profile.result_count == 0 {
            return Err(self.error(format!("`{}` has no result to rewrite", def.name())));
        }
        if let Some(count) = node.profile.operand_count
            && count != operands.len()
        {
            let message = format!("`{}` takes {count} operands, unlike `{dag}`", def.name());
            return Err(self.error(message));
        }
        let results = (0..node.profile.result_count).map(|_| self.slot(dag.into())).collect_vec();
        let mut slots = results.clone();
        slots.extend(operands.iter().map(|operand| operand.slots[0]));
        self.inference.add_profile(&node, &slots);
        let term = Term::Node {
            operation: node.opcode,
            commutes: node.properties.is_commutative,
            results: results.clone(),
            operands: operands.into_iter().map(|operand| operand.term).collect_vec(),
        };
        Ok(TypedTerm { term, slots: results })
    }

    /// A cast, a guard, a `Result` or `value`, around its one operand.
    fn wrapper(
        &mut self,
        dag: Dag<'a>,
        operator: Record<'a>,
        inner: TypedTerm<'a>,
    ) -> Result<TypedTerm<'a>, Error> {
        if operator.is_subclass_of("ValueType") {
            Ok(self.cast(operator, inner))
        } else if operator.is_subclass_of("Guard") && self.is_source {
            let term = Term::Guarded(operator.name(), Box::new(inner.term));
            Ok(TypedTerm { term, slots: inner.slots })
        } else if operator.is_subclass_of("Result") && !self.is_source {
            let index = operator.get::<u32>("Index")? as usize;
            let Some(&slot) = inner.slots.get(index) else {
                return Err(self.error(format!("`{dag}` asks for a result that is not there")));
            };
            Ok(TypedTerm { term: Term::Result(index, Box::new(inner.term)), slots: vec![slot] })
        } else if operator.name() == "value" {
            Ok(inner)
        } else {
            let place = if self.is_source { "a source" } else { "a step" };
            Err(self.error(format!("`{dag}` cannot stand in {place}")))
        }
    }

    fn operand(
        &mut self,
        value: Value<'a>,
        name: Option<&'a str>,
        depth: usize,
    ) -> Result<TypedTerm<'a>, Error> {
        let typed = match (value.kind(), name) {
            (ValueKind::Unset, Some(name)) => return self.reference(name),
            (ValueKind::Def(def), Some(name)) if def.name() == "node" => {
                return self.reference(name);
            }
            (ValueKind::Def(def), Some(name)) if def.is_subclass_of("ValueType") => {
                let reference = self.reference(name)?;
                return Ok(self.cast(def, reference));
            }
            (ValueKind::Dag(dag), _) => self.dag(dag, depth + 1)?,
            (ValueKind::Int(bits), _) => {
                let slot = self.slot(value);
                self.inference.add_number(bits, slot);
                TypedTerm { term: Term::Bits(bits, slot), slots: vec![slot] }
            }
            (ValueKind::Def(def), _) if def.is_subclass_of("Float") => {
                let text: &str = def.get("Text")?;
                let Ok(number) = text.parse() else {
                    return Err(self.error(format!("{text:?} is not a number")));
                };
                let slot = self.slot(value);
                TypedTerm { term: Term::Float(number, slot), slots: vec![slot] }
            }
            (ValueKind::Def(def), _) if def.is_subclass_of("CondCode") => {
                let slot = self.inference.new_slot(Subject::Tree(value));
                TypedTerm { term: Term::Condition(def.name()), slots: vec![slot] }
            }
            _ => return Err(self.error(format!("`{value}` cannot be an operand in a rewrite"))),
        };
        self.named(name, typed)
    }

    /// In the source, the first use of a name gives it its value.
    fn reference(&mut self, name: &'a str) -> Result<TypedTerm<'a>, Error> {
        let number = match self.values.iter().position(|value| value.name == name) {
            Some(number) => number,
            None if self.is_source => {
                let number = self.values.len();
                let slot = self.inference.matched_slot(number, Subject::Name(name));
                self.values.push(NamedValue { name, slots: vec![slot] });
                number
            }
            None => return Err(self.error(format!("nothing before it is named `${name}`"))),
        };
        Ok(TypedTerm { term: Term::Value(number), slots: self.values[number].slots.clone() })
    }

    fn named(
        &mut self,
        name: Option<&'a str>,
        typed: TypedTerm<'a>,
    ) -> Result<TypedTerm<'a>, Error> {
        let Some(name) = name else { return Ok(typed) };
        if self.values.iter().any(|value| value.name == name) {
            return Err(self.error(format!("two values are named `${name}`")));
        }
        let number = self.values.len();
        if self.is_source {
            let slot = self.inference.matched_slot(number, Subject::Name(name));
            self.inference.add_same(slot, typed.slots[0], Cause::SameName(name));
        }
        self.values.push(NamedValue { name, slots: typed.slots.clone() });
        Ok(TypedTerm { term: Term::Named(number, Box::new(typed.term)), slots: typed.slots })
    }

    /// In the source a cast is a test. In a step it only tells the type.
    fn cast(&mut self, ty: Record<'a>, mut typed: TypedTerm<'a>) -> TypedTerm<'a> {
        self.inference.add_cast(typed.slots[0], ty);
        if self.is_source {
            typed.term = Term::Typed(ty.name(), Box::new(typed.term));
        }
        typed
    }

    /// A slot for one result of `tree`.
    fn slot(&mut self, tree: Value<'a>) -> Slot {
        if self.is_source {
            self.inference.new_slot(Subject::Tree(tree))
        } else {
            self.inference.built_slot(tree)
        }
    }
}
