//! `--lint` on patterns: those that are never chosen, and pairs that only source order tells apart.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::sorting::grouped;
use tdgen_dsl::{Diagnostic, Error, Record, Severity};

use super::compiled::Compiled;
use super::lower::Selection;
use super::order::Rule;
use super::overlaps::{Overlaps, Tie};
use super::problem::{Problem, abridged};
use super::{report, spelling};
use crate::Lint;

/// A warning counts no more defs than this, since all the pairs among thousands may be ties.
const MOST_RIVALS: usize = 32;

/// The warnings of each lint stay together.
pub(super) fn warnings(
    compiled: &Compiled<'_>,
    lints: &[Lint],
) -> Result<Vec<(Lint, Diagnostic)>, Error> {
    let mut problems = Vec::new();
    for (def, problem) in &compiled.omitted {
        let lint =
            if def.is_subclass_of("PatFrags") { Lint::IgnoredCondition } else { Lint::DeadPattern };
        problems.push((lint, (*def, problem.clone())));
    }
    if lints.contains(&Lint::DeadPattern) || lints.contains(&Lint::PatternOrder) {
        let selection = Selection::new(compiled)?;
        let linter = Linter {
            compiled,
            overlaps: Overlaps::find(compiled, &selection),
            selection: &selection,
        };
        let rivals = linter.rivals();
        for (_, forms) in &linter.forms_by_def() {
            let hidden = linter.hidden(forms).map(|problem| (Lint::DeadPattern, problem));
            if let Some((lint, problem)) =
                hidden.or_else(|| Some((Lint::PatternOrder, linter.tied(forms, &rivals)?)))
            {
                problems.push((lint, (linter.def(forms[0]), problem)));
            }
        }
    }
    let mut warnings = Vec::new();
    for (lint, problems) in grouped(problems) {
        if lints.contains(&lint) {
            warnings.extend(report::warnings(problems).into_iter().map(|warning| (lint, warning)));
        }
    }
    Ok(warnings)
}

/// Each number is the position of a normal form.
struct Linter<'l, 'a> {
    compiled: &'l Compiled<'a>,
    selection: &'l Selection<'a>,
    overlaps: Overlaps<'l, 'a>,
}

impl<'a> Linter<'_, 'a> {
    fn rule(&self, form: usize) -> &Rule {
        &self.compiled.rules[self.selection.forms[form].rule]
    }

    fn def(&self, form: usize) -> Record<'a> {
        self.compiled.def_of(self.rule(form))
    }

    fn forms_by_def(&self) -> Vec<(usize, Vec<usize>)> {
        let mut keyed = Vec::new();
        for form in 0..self.selection.forms.len() {
            keyed.push((self.def(form).sequence(), form));
        }
        grouped(keyed)
    }

    /// `forms` are all those of one def.
    fn hidden(&self, forms: &[usize]) -> Option<Problem> {
        let winners: Vec<_> =
            forms.iter().map(|&form| self.overlaps.hidden_by[form]).collect::<Option<_>>()?;
        let problem = Problem::new("this pattern can never be chosen, because another always wins");
        let remark = "this one is tried first, and matches all that it does";
        let problem = self.citing(problem, remark, winners[0], &winners);
        Some(problem.with_help("remove it, or raise its `AddedComplexity`"))
    }

    /// For each form, those that win a tie with it, sorted. It has only the first of each def.
    fn rivals(&self) -> Vec<Vec<usize>> {
        let mut rivals = vec![Vec::new(); self.selection.forms.len()];
        let defs = (0..rivals.len()).map(|form| self.def(form).sequence()).collect_vec();
        self.overlaps.visit_ties(&mut |Tie { winner, loser }| {
            let known: &mut Vec<usize> = &mut rivals[loser];
            known.retain(|&other| defs[other] != defs[winner] || other < winner);
            if known.iter().all(|&other| defs[other] != defs[winner]) {
                known.insert(known.partition_point(|&other| other < winner), winner);
                known.truncate(MOST_RIVALS);
            }
            if known.len() == MOST_RIVALS {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        rivals
    }

    fn tied(&self, forms: &[usize], rivals_of_each: &[Vec<usize>]) -> Option<Problem> {
        let mut rivals = Vec::new();
        for &form in forms {
            rivals.extend_from_slice(&rivals_of_each[form]);
        }
        let mut problem = Problem::new(
            "this pattern overlaps another of the same rank, so only source order decides",
        );
        let needs = [forms[0], *rivals.first()?].map(|form| self.needs(form));
        if needs.iter().any(Option::is_some) {
            let [own, other] =
                needs.map(|needs| needs.unwrap_or_else(|| "no predicate".to_owned()));
            problem = problem.with_note(format!("it needs {own}, and the other needs {other}"));
        }
        Some(
            self.citing(problem, "this one is tried first", rivals[0], &rivals)
                .with_help("give the one that should win a higher `AddedComplexity`"),
        )
    }

    /// `None` if it has no predicates.
    fn needs(&self, form: usize) -> Option<String> {
        let conditions = spelling::conditions(self.compiled, self.rule(form));
        (!conditions.is_empty()).then(|| format!("`{}`", abridged(conditions.join(", "))))
    }

    /// Adds notes that show `form`, and count the other defs among `all`.
    fn citing(&self, problem: Problem, remark: &str, form: usize, all: &[usize]) -> Problem {
        let shown = self.compiled.summary(self.rule(form));
        let def = self.def(form);
        let mut problem = problem.with_note_at(format!("{remark}: `{shown}`"), def);
        if let Some(outermost) =
            def.origins().last().filter(|origin| origin.location() != def.location())
        {
            problem = problem.with(
                Diagnostic::new(Severity::Note, format!("that one is {outermost}"))
                    .at(outermost.location()),
            );
        }
        let others: FxHashSet<_> = all.iter().map(|&form| self.def(form).sequence()).collect();
        if others.len() >= MOST_RIVALS {
            let note = format!("the same goes for at least {} more", MOST_RIVALS - 1);
            problem = problem.with_note(note);
        } else if others.len() > 1 {
            problem = problem.with_note(format!("the same goes for {} more", others.len() - 1));
        }
        problem
    }
}
