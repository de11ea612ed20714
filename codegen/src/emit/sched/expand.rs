//! Follows the reads and writes of an instruction through one model's aliases, sequences and
//! variants, down to the defs that have the numbers.

use tdgen_dsl::{Error, Record};

use super::definitions::{Definitions, is_read};
use super::predicates;
use crate::isa::is_set;

const MOST_DEPTH: usize = 64;
const MOST_STEPS: usize = 10_000;

/// What an instruction does in a model, for each answer of the predicates that it depends on.
pub(super) enum Tree<'a> {
    /// No variant is for this case.
    Undescribed,
    Leaf {
        writes: Vec<Operand<'a>>,
        reads: Vec<Operand<'a>>,
    },
    Choice {
        predicate: Record<'a>,
        branches: Box<[Tree<'a>; 2]>,
    },
}

#[derive(Clone, Default)]
pub(super) struct Operand<'a> {
    /// Defs of `ProcWriteResources`, which follow one another, or of `ProcReadAdvance`.
    pub costs: Vec<Record<'a>>,
    /// The write that has the last of them, after the aliases, sequences and variants that led there.
    pub names: Vec<Record<'a>>,
}

/// Why an expansion did not reach its end.
enum Stop<'a> {
    Asks(Record<'a>),
    NoVariant,
    Fails(Error),
}

impl From<Error> for Stop<'_> {
    fn from(error: Error) -> Self {
        Stop::Fails(error)
    }
}

pub(super) struct Expander<'s, 'a> {
    definitions: &'s Definitions<'a>,
    model: Record<'a>,
    answers: Vec<(Record<'a>, bool)>,
    /// The defs that are being expanded, outermost first.
    path: Vec<Record<'a>>,
    steps: usize,
}

impl<'s, 'a> Expander<'s, 'a> {
    pub fn new(definitions: &'s Definitions<'a>, model: Record<'a>) -> Self {
        Expander { definitions, model, answers: Vec::new(), path: Vec::new(), steps: 0 }
    }

    /// A predicate that several variants share is asked once.
    pub fn tree(&mut self, operands: &[Record<'a>]) -> Result<Tree<'a>, Error> {
        let (mut writes, mut reads) = (Vec::new(), Vec::new());
        self.path.clear();
        let outcome = operands.iter().try_for_each(|&def| {
            let side = if is_read(def) { &mut reads } else { &mut writes };
            side.push(Operand::default());
            self.expand(def, side)
        });
        let predicate = match outcome {
            Ok(()) => return Ok(Tree::Leaf { writes, reads }),
            Err(Stop::NoVariant) => return Ok(Tree::Undescribed),
            Err(Stop::Fails(error)) => return Err(error),
            Err(Stop::Asks(predicate)) => predicate,
        };
        if self.answers.len() == 4 * MOST_DEPTH {
            return Err(predicate.error("an instruction depends on too many predicates"));
        }
        let mut branch = |answer| {
            self.answers.push((predicate, answer));
            let tree = self.tree(operands);
            self.answers.pop();
            tree
        };
        Ok(Tree::Choice { predicate, branches: Box::new([branch(true)?, branch(false)?]) })
    }

    /// Adds `def` to the last of `operands`.
    fn expand(&mut self, def: Record<'a>, operands: &mut Vec<Operand<'a>>) -> Result<(), Stop<'a>> {
        self.steps += 1;
        if self.path.contains(&def) {
            return Err(def.error(format!("`{}` stands for itself", def.name())).into());
        }
        if self.path.len() == MOST_DEPTH || self.steps > MOST_STEPS {
            let outer = self.path.first().copied().unwrap_or(def);
            return Err(outer.error(format!("`{}` expands to too much", outer.name())).into());
        }
        self.path.push(def);
        if let Some(alias) = self.definitions.aliases.get(def, self.model) {
            self.expand(alias.get("AliasRW")?, operands)?;
        } else if def.is_subclass_of("SchedVariant") {
            self.expand_variant(def, operands)?;
        } else if def.is_subclass_of("WriteSequence") {
            let (writes, count): (Vec<Record>, u16) = (def.get("Writes")?, def.get("Repeat")?);
            for _ in 0..if writes.is_empty() { 0 } else { count } {
                writes.iter().try_for_each(|&write| self.expand(write, operands))?;
            }
        } else if let (Some(cost), Some(operand)) = (self.cost(def)?, operands.last_mut()) {
            operand.costs.push(cost);
            operand.names.clone_from(&self.path);
        }
        self.path.pop();
        Ok(())
    }

    /// The writes of a `Variadic` variant are an operand each, and those of any other a sequence.
    fn expand_variant(
        &mut self,
        def: Record<'a>,
        operands: &mut Vec<Operand<'a>>,
    ) -> Result<(), Stop<'a>> {
        let so_far = operands.last().cloned().unwrap_or_default();
        let selected: Vec<Record> = self.choose(def)?.get("Selected")?;
        for (position, part) in selected.into_iter().enumerate() {
            if is_read(part) != is_read(def) {
                let message = format!("`{}` mixes reads and writes", def.name());
                return Err(def.error(message).into());
            }
            if position > 0 && is_set(def, "Variadic")? {
                operands.push(so_far.clone());
            }
            self.expand(part, operands)?;
        }
        Ok(())
    }

    /// The first `SchedVar` whose predicate holds. One that always does comes last wherever it stands.
    fn choose(&self, variant: Record<'a>) -> Result<Record<'a>, Stop<'a>> {
        let mut otherwise = None;
        for case in variant.get::<Vec<Record>>("Variants")? {
            let predicate = case.get("Predicate")?;
            let answer = self.answers.iter().find(|it| it.0 == predicate).map(|it| it.1);
            match (predicates::constant(predicate), answer) {
                (Some(true), _) => otherwise = otherwise.or(Some(case)),
                (Some(false), _) | (None, Some(false)) => {}
                (None, Some(true)) => return Ok(case),
                (None, None) => return Err(Stop::Asks(predicate)),
            }
        }
        otherwise.ok_or(Stop::NoVariant)
    }

    fn cost(&self, def: Record<'a>) -> Result<Option<Record<'a>>, Error> {
        if def.is_subclass_of("ProcWriteResources") || def.is_subclass_of("ProcReadAdvance") {
            return Ok(Some(def));
        }
        let cost = self.definitions.costs.get(def, self.model);
        if cost.is_some() || is_read(def) || def.name() == "NoWrite" {
            return Ok(cost);
        }
        let (write, model) = (def.name(), self.model.name());
        Err(def
            .error(format!("`{model}` does not say what `{write}` costs"))
            .with_note_at("the model is here", self.model.location())
            .with_help(format!(
                "add `def : WriteRes<{write}, [...]>` to it, perhaps `Unsupported`"
            )))
    }
}
