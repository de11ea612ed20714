//! Reads a `Rewrite`, and finds the type of each node that it builds.
//!
//! Only `SDTCisSameAs`, `SDTCisVT` and casts are followed. Where they do not settle a type, the
//! description has to give it.

use tdgen_dsl::{Dag, Error, Record, Value, ValueKind};

use crate::blame::error_in_field;

/// Far more than any rule needs, and little enough for any thread's stack.
pub(super) const MAX_DEPTH: usize = 64;

pub(super) struct Rewrite<'a> {
    /// The operation at the root of the source.
    pub operation: &'a str,
    pub source: Term<'a>,
    pub steps: Vec<Term<'a>>,
    /// What each type variable came to. Those of the source may be unknown.
    pub types: Vec<Option<TypeOf<'a>>>,
    /// How many values get names. The first is the matched node.
    pub names: usize,
}

/// An index into [`Rewrite::types`].
type Variable = usize;

pub(super) enum Term<'a> {
    Value(usize),
    Named(usize, Box<Term<'a>>),
    Node { operation: &'a str, commutes: bool, results: Vec<Variable>, operands: Vec<Term<'a>> },
    Result(usize, Box<Term<'a>>),
    Guarded(&'a str, Box<Term<'a>>),
    Typed(&'a str, Box<Term<'a>>),
    Bits(i64, Variable),
    Float(f64, Variable),
    Condition(&'a str),
}

#[derive(Clone, Copy)]
pub(super) enum TypeOf<'a> {
    Named(&'a str),
    Value(usize),
}

impl<'a> Rewrite<'a> {
    /// Errors point at `owner`, since `def` is often anonymous and shared.
    pub fn read(def: Record<'a>, owner: Record<'a>) -> Result<Self, Error> {
        let is_case = def != owner;
        let blame = |field| Blame { owner, field: if is_case { "Cases" } else { field } };
        let mut reader = Reader::new(blame("Source"));
        let matched = reader.variable(Some(TypeOf::Value(0)));
        reader.names.push(("", vec![matched]));
        let (source, types) = reader.dag(def.get("Source")?, 0)?;
        let [ty] = types[..] else {
            return Err(reader.blame.error("a node with several results cannot be rewritten"));
        };
        reader.unify(matched, ty)?;
        let operation = root_operation(&source)
            .ok_or_else(|| reader.blame.error("the source of a rewrite must be a node"))?;

        reader.is_source = false;
        reader.blame = blame("Steps");
        let mut steps = Vec::new();
        let mut last = None;
        for step in def.get::<Vec<Dag>>("Steps")? {
            let (term, types) = reader.dag(step, 0)?;
            steps.push(term);
            last = Some(types[0]);
        }
        reader.unify(matched, last.ok_or_else(|| reader.blame.error("a rewrite needs a step"))?)?;

        let types: Vec<_> = (0..reader.known.len()).map(|v| reader.known[reader.root(v)]).collect();
        if let Some((_, what)) = reader.needed.iter().find(|(v, _)| types[*v].is_none()) {
            let error = reader.blame.error(format!("the type of `{what}` is not known"));
            return Err(error.with_help(format!("give it one, as in `(i32 {what})`")));
        }
        reader.check_numbers(&types)?;
        Ok(Self { operation, source, steps, types, names: reader.names.len() })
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

/// A term, and the types of its results. There is at least one.
type Typed<'a> = (Term<'a>, Vec<Variable>);

/// The field that holds the tree which is being read.
#[derive(Clone, Copy)]
struct Blame<'a> {
    owner: Record<'a>,
    field: &'static str,
}

impl Blame<'_> {
    fn error(self, message: impl Into<String>) -> Error {
        error_in_field(self.owner, self.field, message.into())
    }
}

struct Reader<'a> {
    blame: Blame<'a>,
    is_source: bool,
    names: Vec<(&'a str, Vec<Variable>)>,
    /// A union-find forest over the variables, and what is known of each tree at its root.
    parents: Vec<Variable>,
    known: Vec<Option<TypeOf<'a>>>,
    /// The variables that must be settled, each with the text that it is the type of.
    needed: Vec<(Variable, String)>,
    numbers: Vec<Number<'a>>,
}

/// A number in a tree, which has to fit its type.
struct Number<'a> {
    bits: i64,
    ty: Variable,
    blame: Blame<'a>,
}

impl<'a> Reader<'a> {
    fn new(blame: Blame<'a>) -> Self {
        let (names, parents, known, needed, numbers) = Default::default();
        Self { blame, is_source: true, names, parents, known, needed, numbers }
    }

    /// A number may be written signed or unsigned.
    fn check_numbers(&self, types: &[Option<TypeOf>]) -> Result<(), Error> {
        for &Number { bits, ty, blame } in &self.numbers {
            let Some(TypeOf::Named(name)) = types[ty] else { continue };
            let ty = blame.owner.records().require_def(name)?;
            let lane = ty.get::<Option<Record>>("ElementType")?.unwrap_or(ty);
            let size: u32 = lane.get("Size")?;
            if (1..64).contains(&size) && !(-1 << (size - 1)..1 << size).contains(&i128::from(bits))
            {
                return Err(blame.error(format!("{bits} does not fit `{}`", lane.name())));
            }
        }
        Ok(())
    }

    fn dag(&mut self, dag: Dag<'a>, depth: usize) -> Result<Typed<'a>, Error> {
        let fail = |reader: &Self, why: &str| reader.blame.error(format!("`{dag}` {why}"));
        if depth > MAX_DEPTH {
            return Err(self.blame.error(format!("a rewrite may nest {MAX_DEPTH} deep at most")));
        }
        let operator =
            dag.operator().to::<Record>().ok_or_else(|| fail(self, "must start with a def"))?;
        let mut operands = Vec::new();
        for arg in dag.args() {
            operands.push(self.operand(arg.value(), arg.name(), depth)?);
        }
        if operator.is_subclass_of("SDNode") {
            let node = self.node(dag, operator, operands)?;
            return self.named(dag.name(), node);
        }
        let Ok([(inner, types)]) = <[_; 1]>::try_from(operands) else {
            return Err(fail(self, "must be an `SDNode`, or have exactly one operand"));
        };
        let typed = if operator.is_subclass_of("ValueType") {
            self.cast(operator, (inner, types))?
        } else if operator.is_subclass_of("Guard") && self.is_source {
            (Term::Guarded(operator.name(), Box::new(inner)), types)
        } else if operator.is_subclass_of("Result") && !self.is_source {
            let index = operator.get::<u32>("Index")? as usize;
            let ty = *types
                .get(index)
                .ok_or_else(|| fail(self, "asks for a result that is not there"))?;
            (Term::Result(index, Box::new(inner)), vec![ty])
        } else if operator.name() == "value" {
            (inner, types)
        } else {
            let place = if self.is_source { "a source" } else { "a step" };
            return Err(fail(self, &format!("cannot stand in {place}")));
        };
        self.named(dag.name(), typed)
    }

    fn node(
        &mut self,
        dag: Dag<'a>,
        node: Record<'a>,
        operands: Vec<Typed<'a>>,
    ) -> Result<Typed<'a>, Error> {
        let profile: Record = node.get("TypeProfile")?;
        let (count, takes) = (profile.get::<u8>("NumResults")?, profile.get::<i64>("NumOperands")?);
        if count == 0 {
            return Err(self.blame.error(format!("`{}` has no result to rewrite", node.name())));
        }
        if takes >= 0 && takes != operands.len() as i64 {
            let message = format!("`{}` takes {takes} operands, unlike `{dag}`", node.name());
            return Err(self.blame.error(message));
        }
        let results: Vec<_> = (0..count).map(|_| self.built(dag)).collect();
        let slots: Vec<_> =
            results.iter().copied().chain(operands.iter().map(|o| o.1[0])).collect();
        for constraint in profile.get::<Vec<Record>>("Constraints")? {
            let slot =
                |field| Ok::<_, Error>(slots.get(constraint.get::<u32>(field)? as usize).copied());
            let other = if constraint.is_subclass_of("SDTCisSameAs") {
                slot("OtherOperandNum")?
            } else if constraint.is_subclass_of("SDTCisVT") {
                Some(self.variable(Some(TypeOf::Named(constraint.get::<Record>("VT")?.name()))))
            } else {
                None
            };
            if let (Some(subject), Some(other)) = (slot("OperandNum")?, other) {
                self.unify(subject, other)?;
            }
        }
        let properties = node.get::<Vec<Record>>("Properties")?;
        let term = Term::Node {
            operation: node.get("Opcode")?,
            commutes: properties.iter().any(|property| property.name() == "SDNPCommutative"),
            results: results.clone(),
            operands: operands.into_iter().map(|operand| operand.0).collect(),
        };
        Ok((term, results))
    }

    fn operand(
        &mut self,
        value: Value<'a>,
        name: Option<&'a str>,
        depth: usize,
    ) -> Result<Typed<'a>, Error> {
        let typed = match (value.kind(), name) {
            (ValueKind::Unset, Some(name)) => return self.reference(name),
            (ValueKind::Def(def), Some(name)) if def.name() == "node" => {
                return self.reference(name);
            }
            (ValueKind::Def(def), Some(name)) if def.is_subclass_of("ValueType") => {
                let reference = self.reference(name)?;
                return self.cast(def, reference);
            }
            (ValueKind::Dag(dag), _) => self.dag(dag, depth + 1)?,
            (ValueKind::Int(bits), _) => {
                let ty = self.built(value);
                self.numbers.push(Number { bits, ty, blame: self.blame });
                (Term::Bits(bits, ty), vec![ty])
            }
            (ValueKind::Def(def), _) if def.is_subclass_of("Float") => {
                let text: &str = def.get("Text")?;
                let number = text
                    .parse()
                    .map_err(|_| self.blame.error(format!("{text:?} is not a number")))?;
                let ty = self.built(value);
                (Term::Float(number, ty), vec![ty])
            }
            (ValueKind::Def(def), _) if def.is_subclass_of("CondCode") => {
                (Term::Condition(def.name()), vec![self.variable(None)])
            }
            _ => {
                return Err(self
                    .blame
                    .error(format!("`{value}` cannot be an operand in a rewrite")));
            }
        };
        self.named(name, typed)
    }

    /// In the source, the first use of a name gives it its value.
    fn reference(&mut self, name: &'a str) -> Result<Typed<'a>, Error> {
        let index = match self.names.iter().position(|known| known.0 == name) {
            Some(index) => index,
            None if self.is_source => {
                let ty = self.variable(Some(TypeOf::Value(self.names.len())));
                self.names.push((name, vec![ty]));
                self.names.len() - 1
            }
            None => return Err(self.blame.error(format!("nothing before it is named `${name}`"))),
        };
        Ok((Term::Value(index), self.names[index].1.clone()))
    }

    fn named(
        &mut self,
        name: Option<&'a str>,
        (term, types): Typed<'a>,
    ) -> Result<Typed<'a>, Error> {
        let Some(name) = name else { return Ok((term, types)) };
        if self.names.iter().any(|known| known.0 == name) {
            return Err(self.blame.error(format!("two values are named `${name}`")));
        }
        let index = self.names.len();
        if self.is_source {
            let ty = self.variable(Some(TypeOf::Value(index)));
            self.unify(ty, types[0])?;
        }
        self.names.push((name, types.clone()));
        Ok((Term::Named(index, Box::new(term)), types))
    }

    fn cast(&mut self, ty: Record<'a>, (term, types): Typed<'a>) -> Result<Typed<'a>, Error> {
        let wanted = self.variable(Some(TypeOf::Named(ty.name())));
        self.unify(wanted, types[0])?;
        Ok((if self.is_source { Term::Typed(ty.name(), Box::new(term)) } else { term }, types))
    }

    fn variable(&mut self, known: Option<TypeOf<'a>>) -> Variable {
        self.parents.push(self.parents.len());
        self.known.push(known);
        self.parents.len() - 1
    }

    /// The type of something that a step has to build.
    fn built(&mut self, what: impl ToString) -> Variable {
        let variable = self.variable(None);
        if !self.is_source {
            self.needed.push((variable, what.to_string()));
        }
        variable
    }

    fn root(&self, mut variable: Variable) -> Variable {
        while self.parents[variable] != variable {
            variable = self.parents[variable];
        }
        variable
    }

    fn unify(&mut self, a: Variable, b: Variable) -> Result<(), Error> {
        let (a, b) = (self.root(a), self.root(b));
        self.known[a] = match (self.known[a], self.known[b]) {
            (Some(TypeOf::Named(x)), Some(TypeOf::Named(y))) if x != y => {
                return Err(self.blame.error(format!("a value would be both `{x}` and `{y}`")));
            }
            (_, named @ Some(TypeOf::Named(_))) => named,
            (first, second) => first.or(second),
        };
        self.parents[b] = a;
        Ok(())
    }
}
