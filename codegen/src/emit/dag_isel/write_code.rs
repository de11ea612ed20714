//! A selector that a reviewer can follow: a `match` on the root's kind, one on its types, and then an
//! `if` for each pattern, in order.
//!
//! The decision tree would ask fewer questions, but one new pattern can change its shape from the top.
//! Here a pattern stays in its place when another is added. As in the tree, only neighbours in the order
//! share a `match`, so the answer is that of a scan. What mostly tells the patterns of one arm apart
//! is asked once, and kept in a variable.

use proc_macro2::TokenStream;
use quote::quote;
use rustc_hash::FxHashMap;
use tdgen_dsl::Error;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::sorting::{Order, grouped};

use super::model::Selector;
use super::spelling::Spelling;
use crate::patterns::ids::{Id, IdVec, QueryId, RuleId};
use crate::patterns::normal_form::{Answer, NormalForm, Question, Step, Test};
use crate::rust::bulk::Bulk;
use crate::rust::cell_text::{self, INDENT};
use crate::rust::{MOST_COLUMNS, hashed, template};
use crate::tables::Cell;

/// The body of `select`, and the items that it needs.
pub(super) fn write(
    selector: &Selector,
    summaries: &IdVec<RuleId, String>,
    bulk: &mut Bulk,
) -> Result<(TokenStream, TokenStream), Error> {
    let rule_names = rule_names(selector, summaries.len());
    let mut writer =
        Writer { selector, summaries, rule_names: &rule_names, lines: Vec::new(), depth: 0 };
    let candidates =
        selector.forms.iter().map(|form| Candidate { form, tests: form.tests.clone() });
    writer.dispatch(candidates.collect_vec(), &[Key::Kind, Key::Types]);
    let dispatch = bulk.statement(writer.lines);

    let rules = bulk.plain_variants(rule_names.iter().as_slice());
    let helpers = template(include_str!("templates/steps_as_code.rs"))?;
    let items = quote! {
        /// The patterns, in order. Each is named after its instruction, and a hash of what it does.
        enum __Rule { #rules }

        #helpers
    };
    Ok((quote!(use __SelectorStep as Step; #dispatch None), items))
}

/// Names that no other rule has a part in, unless it has the same instruction and hash.
fn rule_names(selector: &Selector, rule_count: usize) -> IdVec<RuleId, String> {
    let spelling = Spelling(selector);
    let mut names = vec!["Unused".to_owned(); rule_count];
    for form in &selector.forms {
        let instruction = match selector.outcomes[form.outcome].first() {
            Some(&Step::Instruction(opcode)) => selector.variants.opcodes.get(opcode),
            _ => None,
        };
        let stem = if let Some(Cell::Member { name, .. }) = instruction { name } else { "Operand" };
        let tests = form.tests.iter().map(|&test| spelling.test(test)).collect_vec();
        let meaning = [tests, spelling.actions(&form.actions), spelling.steps(form)];
        names[form.rule.index()] =
            format!("{stem}_{:04x}", hashed::digest(&meaning.concat().concat()));
    }
    let mut uses = FxHashMap::<String, usize>::default();
    for name in &mut names {
        let count = uses.entry(name.clone()).or_default();
        *count += 1;
        if *count > 1 {
            *name += &format!("x{count}");
        }
    }
    names.into()
}

/// What one level of `match` asks.
#[derive(Clone, Copy)]
enum Key {
    /// Of the root.
    Kind,
    /// Of the root and of its first operand.
    Types,
}

/// A normal form, with the tests that no `match` around it has made.
struct Candidate<'s> {
    form: &'s NormalForm,
    tests: Vec<Test>,
}

/// Neighbours that have the same queries for a key, each with its answers.
struct Run<'s> {
    queries: Vec<QueryId>,
    members: Vec<(Vec<Answer>, Candidate<'s>)>,
}

struct Writer<'s> {
    selector: &'s Selector,
    summaries: &'s IdVec<RuleId, String>,
    rule_names: &'s IdVec<RuleId, String>,
    lines: Vec<String>,
    depth: usize,
}

impl<'s> Writer<'s> {
    /// Writes statements that return the first of `candidates` to match, or else fall through.
    fn dispatch(&mut self, candidates: Vec<Candidate<'s>>, keys: &[Key]) {
        let Some((&key, inner_keys)) = keys.split_first() else {
            return self.patterns(candidates);
        };
        let spelling = Spelling(self.selector);
        for Run { queries, members } in self.runs(candidates, key) {
            if queries.is_empty() {
                self.dispatch(
                    members.into_iter().map(|(_, member)| member).collect_vec(),
                    inner_keys,
                );
                continue;
            }
            let subject = tuple(queries.iter().map(|&query| spelling.query(query)).collect_vec());
            self.open(&format!("match {subject} {{"));
            for (answers, group) in grouped(members) {
                let some = |(&query, answer)| format!("Some({})", spelling.answer(query, answer));
                let pattern = tuple(queries.iter().zip(answers).map(some).collect_vec());
                self.open(&format!("{pattern} => {{"));
                self.dispatch(group, inner_keys);
                self.close("}");
            }
            self.line("_ => {}");
            self.close("}");
        }
    }

    fn runs(&self, candidates: Vec<Candidate<'s>>, key: Key) -> Vec<Run<'s>> {
        let wanted: &[(Question, &[usize])] = match key {
            Key::Kind => &[(Question::Kind, &[])],
            Key::Types => &[(Question::Type(0), &[]), (Question::Type(0), &[0])],
        };
        let mut runs: Vec<Run<'s>> = Vec::new();
        for mut candidate in candidates {
            let (mut queries, mut answers) = (Vec::new(), Vec::new());
            for &asked in wanted {
                let is_wanted = |&(query, _): &Test| self.asked_by(query) == asked;
                if let Some(position) = candidate.tests.iter().position(is_wanted) {
                    let (query, answer) = candidate.tests.remove(position);
                    queries.push(query);
                    answers.push(answer);
                }
            }
            match runs.last_mut() {
                Some(run) if run.queries == queries => run.members.push((answers, candidate)),
                _ => runs.push(Run { queries, members: vec![(answers, candidate)] }),
            }
        }
        runs
    }

    /// The question, and the path of the node that it is about.
    fn asked_by(&self, query: QueryId) -> (Question, &'s [usize]) {
        let query = self.selector.queries[query];
        (query.question, &self.selector.paths[query.path])
    }

    /// The name for the answer to `query`, if it is one that tells patterns of the same types apart.
    fn variable(&self, query: QueryId) -> Option<String> {
        match self.asked_by(query) {
            (Question::Kind, [operand]) => Some(format!("kind_{operand}")),
            (Question::Constant, [operand]) => Some(format!("constant_{operand}")),
            (Question::CondCode, [operand]) => Some(format!("cond_code_{operand}")),
            _ => None,
        }
    }

    /// Writes the variables that several of `candidates` read, and then an `if` for each.
    fn patterns(&mut self, candidates: Vec<Candidate<'_>>) {
        let mut uses = Vec::new();
        for &(query, _) in candidates.iter().flat_map(|candidate| &candidate.tests) {
            if let Some(name) = self.variable(query) {
                uses.push(((name, query), ()));
            }
        }
        let mut variables = FxHashMap::default();
        for ((name, query), times) in grouped(uses) {
            if times.len() > 1 {
                self.line(&format!("let {name} = {};", Spelling(self.selector).query(query)));
                variables.insert(query, name);
            }
        }
        for candidate in candidates {
            self.pattern(candidate, &variables);
        }
    }

    fn pattern(&mut self, candidate: Candidate<'_>, variables: &FxHashMap<QueryId, String>) {
        let Candidate { form, mut tests } = candidate;
        let words = self.summaries[form.rule].split_whitespace().map(str::to_owned);
        for line in cell_text::fill(words, self.width() - "// ".len()) {
            self.line(&format!("// {line}"));
        }

        // The tests that are likeliest to fail come first.
        tests.order_by_cached_key(|&(query, _)| self.variable(query).is_none());
        let spelling = Spelling(self.selector);
        let condition = |&(query, answer): &Test| match variables.get(&query) {
            Some(name) => format!("{name} == Some({})", spelling.answer(query, answer)),
            None => spelling.test((query, answer)),
        };
        self.open_if([tests.iter().map(condition).collect_vec(), spelling.actions(&form.actions)]);
        self.open(&format!("return s.choose(__Rule::{}, &[", self.rule_names[form.rule]));
        for line in cell_text::fill(spelling.steps(form), self.width()) {
            self.line(&line);
        }
        self.close("]);");
        self.close("}");
    }

    /// Unless all fit on one line, the actions start on a line of their own, after the tests.
    fn open_if(&mut self, tests_and_actions: [Vec<String>; 2]) {
        let all = tests_and_actions.concat().join(" && ");
        let one_line = if all.is_empty() { "{".to_owned() } else { format!("if {all} {{") };
        if one_line.len() <= self.width() {
            return self.open(&one_line);
        }
        let mut lines = Vec::new();
        for conditions in tests_and_actions {
            let joined = conditions.iter().map(|condition| format!("&& {condition}"));
            lines.extend(cell_text::fill(joined, self.width() - INDENT.len()));
        }
        self.line(&lines[0].replacen("&&", "if", 1));
        for line in &lines[1..] {
            self.line(&format!("{INDENT}{line}"));
        }
        self.open("{");
    }

    /// What is left of a line at this depth, inside `select`.
    fn width(&self) -> usize {
        MOST_COLUMNS - (self.depth + 1) * INDENT.len()
    }

    fn line(&mut self, text: &str) {
        self.lines.push(INDENT.repeat(self.depth) + text);
    }

    fn open(&mut self, text: &str) {
        self.line(text);
        self.depth += 1;
    }

    fn close(&mut self, text: &str) {
        self.depth -= 1;
        self.line(text);
    }
}

/// One item stands alone.
fn tuple(items: Vec<String>) -> String {
    if items.len() == 1 { items.concat() } else { format!("({})", items.join(", ")) }
}
