//! The pattern compiler. Each pass is a module, and works on plain data:
//!
//! 1. [`read`] and [`read_instruction`] make trees of dags.
//! 2. [`inline`] replaces fragments.
//! 3. [`infer`] finds types, through [`constraints`] and [`solve`].
//! 4. [`variants`] swaps and regroups operands.
//! 5. [`order`] ranks the rules.
//! 6. [`selection`] puts each in [`normal_form`], which [`decision_tree`] factors and [`lint`] compares.

mod constraints;
mod contradiction;
pub(crate) mod decision_tree;
mod effects;
mod family;
mod flaw;
mod fragment_checks;
mod infer;
mod inline;
mod lint;
mod matching;
mod names;
pub(crate) mod normal_form;
mod numbers;
mod operands;
mod operators;
mod order;
mod outcome;
mod print;
mod read;
mod read_instruction;
mod relations;
mod report;
mod results;
mod selection;
mod solve;
mod tree;
mod variants;
mod vocabulary;

use std::fmt;

use tdgen_dsl::{Diagnostic, Error, Record, Records};

use crate::parallel;
use crate::target::{Target, defs_if_any};
pub(crate) use effects::Flags;
use family::Form;
use flaw::Flaw;
use infer::Typing;
use inline::{Fragments, Inliner};
use order::Rule;
pub(crate) use read::Replacement;
pub(crate) use selection::{Hook, Selection};
pub(crate) use tree::Op;
use vocabulary::Vocabulary;

/// The selection patterns of a description, as the selector tries them.
///
/// `Display` lists them as `--print-patterns` does.
///
/// ```
/// let records = tdgen::loader().load_str(
///     "toy.td",
///     r#"
///     include "tdgen/Target.td"
///     def R0 : Register<"r0">;
///     def GPR : RegisterClass<"Toy", [i32], 32, (add R0)>;
///     def NEG : Inst<(outs GPR:$d), (ins GPR:$a), "neg $d, $a", [(set GPR:$d, (ineg GPR:$a))]>;
///     "#,
/// )?;
/// let patterns = tdgen::Patterns::compile(&records)?;
/// assert!(patterns.to_string().contains("Src: (sub:{ *:[i32] } 0:{ *:[i32] }, GPR:{ *:[i32] }:$a)"));
/// assert!(patterns.lint()?.is_empty());
/// # Ok::<(), tdgen::Error>(())
/// ```
pub struct Patterns<'a>(Compiled<'a>);

impl<'a> Patterns<'a> {
    /// Reads every `Pattern` and every instruction's own, and infers their types.
    ///
    /// # Errors
    ///
    /// If the records are no target description, or a pattern is wrong.
    pub fn compile(records: &'a Records) -> Result<Self, Error> {
        records.check_names()?;
        Compiled::new(Target::read(records)?).map(Patterns)
    }

    /// Whether `records` have the classes of a machine. If not, they have no patterns to compile.
    pub fn can_be_in(records: &Records) -> bool {
        let classes = ["RegisterClass", "Instruction", "SDNode"];
        classes.iter().all(|class| records.class(class).is_some())
    }

    /// Warnings of patterns that were dropped, that can never be chosen, or that only source order
    /// tells apart, as `--lint` gives them.
    ///
    /// # Errors
    ///
    /// If a pattern is one that no selector can be made of.
    pub fn lint(&self) -> Result<Vec<Diagnostic>, Error> {
        let overlaps = lint::flaws(&self.0, &Selection::new(&self.0)?);
        Ok(report::warnings([self.0.omitted.clone(), overlaps].concat()))
    }
}

impl fmt::Display for Patterns<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        print::write_all(f, &self.0)
    }
}

impl fmt::Debug for Patterns<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Patterns").field("count", &self.0.rules.len()).finish_non_exhaustive()
    }
}

pub(crate) struct Compiled<'a> {
    pub vocabulary: Vocabulary<'a>,
    fragments: Fragments<'a>,
    /// Those of instructions in source order, those of `Pattern`s by name, and then the variants.
    pub forms: Vec<Form<'a>>,
    /// In the order in which they are tried.
    pub rules: Vec<Rule>,
    /// For each instruction, what its def states and its patterns add.
    pub flags: Vec<Flags>,
    /// What LLVM drops without an error, and why.
    omitted: report::Flaws<'a>,
}

impl<'a> Compiled<'a> {
    pub fn new(target: Target<'a>) -> Result<Self, Error> {
        let mut vocabulary = Vocabulary::read(target)?;
        let fragments = Fragments::read(&mut vocabulary)?;

        let instructions = vocabulary.target.instructions.all.iter().enumerate();
        let mut owners: Vec<_> = instructions.map(|(index, it)| (it.def, Some(index))).collect();
        owners.sort_by_key(|(def, _)| def.sequence());
        owners.extend(
            defs_if_any(vocabulary.target.records, "Pattern").into_iter().map(|def| (def, None)),
        );

        let (mut forms, mut omitted, mut failed) = (Vec::new(), Vec::new(), Vec::new());
        let is_own = !vocabulary.target.schema.is_llvm();
        // With how many scopes its checks took, after the first `scopes_before`.
        let compile = |&(def, instruction): &(Record<'a>, Option<usize>), scopes_before| {
            let mut inliner = Inliner::new(&vocabulary, &fragments, scopes_before);
            let written = match instruction {
                Some(index) => read_instruction::pattern(&vocabulary, &mut inliner, index),
                None => read::pattern(&vocabulary, def),
            };
            let forms = |written| family::forms(&vocabulary, &mut inliner, def, written);
            let compiled =
                written.and_then(|written| written.map_or(Ok(Default::default()), forms));
            (compiled, inliner.scope_count - scopes_before)
        };
        let (threads, mut scope_count) =
            (vocabulary.target.records.threads(), fragments.scope_count);
        let compiled = parallel::map(threads, &owners, |owner| compile(owner, scope_count));
        for (owner @ &(def, _), (mut compiled, scopes)) in owners.iter().zip(compiled) {
            // Scopes are numbered through all patterns, so the few that have one are done again in turn.
            if scopes > 0 {
                compiled = compile(owner, scope_count).0;
                scope_count += scopes;
            }
            match compiled {
                // Only LLVM's files must be read as leniently as LLVM does.
                Ok((none, Some(flaw))) if none.is_empty() && is_own => failed.push((def, flaw)),
                Ok((more, omission)) => {
                    forms.extend(more);
                    omitted.extend(omission.map(|flaw| (def, flaw)));
                }
                Err(flaw) => failed.push((def, flaw)),
            }
        }
        // An instruction whose own pattern failed would lack its flags, so those wait.
        report::errors(failed, &forms)?;
        let (flags, failed) = effects::infer(&vocabulary, &forms)?;
        report::errors(failed, &forms)?;

        for fragment in vocabulary.fragments.iter().filter(|it| it.has_ignored_conditions) {
            let flaw = Flaw::new("the conditions on memory of this fragment are ignored");
            omitted
                .push((fragment.def, flaw.with_help("set `IsLoad`, `IsStore` or `IsAtomic` too")));
        }

        let written_count = forms.len();
        forms.extend(variants::of_all(&vocabulary, &forms)?);
        let rules = order::rules(&vocabulary, &forms, written_count)?;
        Ok(Compiled { vocabulary, fragments, forms, rules, flags, omitted })
    }

    pub fn parts_of(&self, rule: &Rule) -> (&Form<'a>, &Typing) {
        let form = &self.forms[rule.form];
        (form, &form.family.typings[rule.typing])
    }

    /// The source of a rule on one line, much as it would be written.
    pub fn summary(&self, rule: &Rule) -> String {
        let node = &self.forms[rule.form].source;
        flaw::abridged(print::Shown { vocabulary: &self.vocabulary, typing: None, node })
    }
}
