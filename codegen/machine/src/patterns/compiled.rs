//! Runs the passes over every pattern, or over just those that tell instructions their flags.

use std::sync::Arc;

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::sorting::Order;
use tdgen_dsl::{Error, Record};

use super::check::{self, Checked};
use super::effects::{self, Flags};
use super::ids::{IdVec, RuleId};
use super::order::{self, Rule};
use super::pattern::{Form, Typing};
use super::problem::{self, Problem};
use super::read::dag::{self, WrittenPattern};
use super::read::inline::{Fragments, Inliner};
use super::read::instruction;
use super::report::{self, Problems};
use super::show::Shown;
use super::variants;
use super::vocabulary::Vocabulary;
use crate::isa::{Isa, defs_if_any};
use crate::parallel;

pub struct Compiled<'a> {
    pub vocabulary: Vocabulary<'a>,
    pub(super) fragments: Fragments<'a>,
    /// Those of instructions in source order, those of `Pattern`s by name, and then the variants.
    pub forms: Vec<Form<'a>>,
    /// In the order in which they are tried.
    pub rules: IdVec<RuleId, Rule>,
    /// For each instruction, what its def states and its patterns add.
    pub flags: Vec<Flags>,
    /// What LLVM drops without an error, and why.
    pub(super) omitted: Problems<'a>,
}

impl<'a> Compiled<'a> {
    pub fn new(isa: Arc<Isa<'a>>) -> Result<Self, Error> {
        let mut vocabulary = Vocabulary::read(isa)?;
        let fragments = Fragments::read(&mut vocabulary)?;
        let mut progress = Progress::new(&vocabulary, &fragments);
        progress.add(&Owner::instructions(&vocabulary.isa), &|_| true);
        progress.add(&Owner::patterns(&vocabulary.isa), &|_| true);
        let Progress { mut forms, mut omitted, failed, .. } = progress;
        // An instruction whose own pattern failed would lack its flags, so those wait.
        report::errors(failed, &forms)?;
        let (flags, variants) = parallel::join(
            vocabulary.isa.records.threads(),
            || checked_flags(&vocabulary, &forms),
            || variants::of_all(&vocabulary, &forms),
        );
        let flags = flags?;

        for fragment in vocabulary.fragments.iter().filter(|it| it.has_ignored_conditions) {
            let problem = Problem::new("the conditions on memory of this fragment are ignored");
            let problem = problem.with_help("set `IsLoad`, `IsStore` or `IsAtomic` too");
            omitted.push((fragment.def, problem));
        }

        let written_count = forms.len();
        forms.extend(variants?);
        let rules = order::rules(&vocabulary, &forms, written_count)?.into();
        Ok(Compiled { vocabulary, fragments, forms, rules, flags, omitted })
    }

    /// The `Pattern` or the instruction that a rule comes from.
    pub fn def_of(&self, rule: &Rule) -> Record<'a> {
        self.forms[rule.form].family.def
    }

    pub fn parts_of(&self, rule: &Rule) -> (&Form<'a>, &Typing) {
        let form = &self.forms[rule.form];
        (form, &form.family.typings[rule.typing])
    }

    /// The source of a rule on one line, much as it would be written.
    pub fn summary(&self, rule: &Rule) -> String {
        let node = &self.forms[rule.form].source;
        problem::abridged(Shown { vocabulary: &self.vocabulary, typing: None, node })
    }
}

/// The flags that [`Compiled`] would have, without the work that only a selector needs. A `Pattern`
/// that is wrong is for the selector to refuse.
pub fn instruction_flags<'a>(isa: Arc<Isa<'a>>) -> Result<Vec<Flags>, Error> {
    let mut vocabulary = Vocabulary::read(isa)?;
    let fragments = Fragments::read(&mut vocabulary)?;
    let mut progress = Progress::new(&vocabulary, &fragments);
    progress.add(&Owner::instructions(&vocabulary.isa), &|_| true);
    report::errors(std::mem::take(&mut progress.failed), &progress.forms)?;

    let is_open = effects::open_instructions(&vocabulary, &progress.forms)?;
    let bears_on_flags = |written: &WrittenPattern<'a>| {
        effects::may_bear_on_flags(&vocabulary, &fragments, &is_open, written)
    };
    progress.add(&Owner::patterns(&vocabulary.isa), &bears_on_flags);
    let mut flags = checked_flags(&vocabulary, &progress.forms)?;
    for &(def, _) in &progress.failed {
        if let Ok(Some(written)) = dag::pattern(&vocabulary, def) {
            effects::add_possible(&vocabulary, &fragments, &written, &mut flags);
        }
    }
    Ok(flags)
}

fn checked_flags<'a>(vocabulary: &Vocabulary<'a>, forms: &[Form<'a>]) -> Result<Vec<Flags>, Error> {
    let (flags, contradictions) = effects::infer(vocabulary, forms)?;
    report::errors(contradictions, forms)?;
    Ok(flags)
}

/// A def that a pattern is written in.
struct Owner<'a> {
    def: Record<'a>,
    /// Its index, if it is an instruction and not a `Pattern`.
    instruction: Option<usize>,
}

impl<'a> Owner<'a> {
    fn instructions(isa: &Isa<'a>) -> Vec<Self> {
        let all = isa.instructions.all.iter().enumerate();
        let mut owners =
            all.map(|(index, it)| Owner { def: it.def, instruction: Some(index) }).collect_vec();
        owners.order_by_key(|owner| owner.def.sequence());
        owners
    }

    fn patterns(isa: &Isa<'a>) -> Vec<Self> {
        let defs = defs_if_any(isa.records, "Pattern").into_iter();
        defs.map(|def| Owner { def, instruction: None }).collect_vec()
    }
}

/// The patterns that have been read, inlined and typed so far.
struct Progress<'v, 'a> {
    vocabulary: &'v Vocabulary<'a>,
    fragments: &'v Fragments<'a>,
    /// Scopes are numbered through all fragments and patterns, as `--print-patterns` shows them.
    scope_count: usize,
    forms: Vec<Form<'a>>,
    omitted: Problems<'a>,
    failed: Problems<'a>,
}

/// What became of one owner's pattern.
struct Attempt<'a> {
    outcome: Result<Checked<'a>, Problem>,
    scopes_taken: usize,
}

type Filter<'f, 'a> = &'f (dyn Fn(&WrittenPattern<'a>) -> bool + Sync);

impl<'v, 'a> Progress<'v, 'a> {
    fn new(vocabulary: &'v Vocabulary<'a>, fragments: &'v Fragments<'a>) -> Self {
        Progress {
            vocabulary,
            fragments,
            scope_count: fragments.scope_count,
            forms: Vec::new(),
            omitted: Vec::new(),
            failed: Vec::new(),
        }
    }

    /// Compiles those patterns of `owners` that are wanted, in parallel.
    fn add(&mut self, owners: &[Owner<'a>], is_wanted: Filter<'_, 'a>) {
        let isa = &self.vocabulary.isa;
        let attempts =
            parallel::map(isa.records.threads(), owners, |owner| self.attempt(owner, is_wanted));
        for (owner, mut attempt) in owners.iter().zip(attempts) {
            // Only now is it known where its scopes start, so the few that have one are done again.
            if attempt.scopes_taken > 0 {
                attempt = self.attempt(owner, is_wanted);
                self.scope_count += attempt.scopes_taken;
            }
            match attempt.outcome {
                // Only LLVM's files must be read as leniently as LLVM does.
                Ok(Checked { forms, omission: Some(problem) })
                    if forms.is_empty() && !isa.schema.is_llvm() =>
                {
                    self.failed.push((owner.def, problem));
                }
                Ok(Checked { forms, omission }) => {
                    self.forms.extend(forms);
                    self.omitted.extend(omission.map(|problem| (owner.def, problem)));
                }
                Err(problem) => self.failed.push((owner.def, problem)),
            }
        }
    }

    fn attempt(&self, owner: &Owner<'a>, is_wanted: Filter<'_, 'a>) -> Attempt<'a> {
        let mut inliner = Inliner::new(self.vocabulary, self.fragments, self.scope_count);
        let written = match owner.instruction {
            Some(index) => instruction::pattern(self.vocabulary, &mut inliner, index),
            None => dag::pattern(self.vocabulary, owner.def),
        };
        let outcome = match written {
            Ok(Some(written)) if is_wanted(&written) => {
                check::forms(self.vocabulary, &mut inliner, owner.def, written)
            }
            Ok(_) => Ok(Checked::default()),
            Err(problem) => Err(problem),
        };
        Attempt { outcome, scopes_taken: inliner.scope_count - self.scope_count }
    }
}
