//! Tells whether two lists of predicates can hold on one subtarget.
//!
//! The code of a predicate, in C++ or Rust, is read as `!`, `&&` and `||` over *facts*. Two facts are
//! the same if their text is. Beyond that, a fact about a feature implies those about the features that
//! it implies, and comparisons of one expression with constants bear on one another. Whatever else the
//! code does is one fact, which may hold together with any other.

use rustc_hash::FxHashMap;
use tdgen_dsl::Record;
use tdgen_dsl::collecting::Collect;

use crate::interner::Interner;
use crate::isa::{FeatureCondition, Isa, defs_in_source_order, with_implied};

/// With more, the predicates are taken to be able to hold together.
const MOST_FACTS: usize = 20;
pub(super) const MOST_ALTERNATIVES: usize = 16;
const DEEPEST: usize = 16;

/// Its leaves are positions among the facts.
type Formula = FeatureCondition<usize>;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Fact<'a> {
    Feature(Record<'a>),
    /// An expression, and a number.
    AtLeast(usize, i64),
    /// An expression, and a constant with a path such as `Generation::Nine`.
    Equals(usize, String),
    Code(String),
}

/// Something that has one value on each subtarget.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Unknown {
    /// Whether the fact at this position holds.
    Truth(usize),
    /// The constant that the expression with this number equals.
    Constant(usize),
}

/// One thing that predicates ask of a subtarget.
#[derive(Clone, Copy)]
pub(super) enum Demand {
    Is(Unknown, i64),
    AtLeast { expression: usize, number: i64 },
    Below { expression: usize, number: i64 },
}

pub(super) struct Exclusions<'i, 'a> {
    isa: &'i Isa<'a>,
    /// The feature that each of LLVM's getters reads, such as `Subtarget->hasAVX()`. `None` if several
    /// features set that field.
    getters: FxHashMap<String, Option<Record<'a>>>,
    facts: Interner<Fact<'a>>,
    /// The expressions that predicates compare with something.
    expressions: Interner<String>,
    formulas: FxHashMap<usize, Formula>,
    /// By the sorted positions of some predicates.
    answers: FxHashMap<Vec<usize>, bool>,
}

impl<'i, 'a> Exclusions<'i, 'a> {
    pub fn new(isa: &'i Isa<'a>) -> Self {
        let mut getters = FxHashMap::default();
        for feature in defs_in_source_order(isa.records, "SubtargetFeature") {
            if let Some(getter) = getter_of(feature) {
                getters.entry(getter).and_modify(|known| *known = None).or_insert(Some(feature));
            }
        }
        let (facts, expressions, formulas, answers) = Default::default();
        Exclusions { isa, getters, facts, expressions, formulas, answers }
    }

    /// Wherever `predicates` hold, so do all the demands of one of these lists. A part that would make
    /// too many lists is left out.
    pub fn alternatives(&mut self, predicates: &[Record<'a>]) -> Vec<Vec<Demand>> {
        let indexes = self.isa.predicates.indexes_of(predicates);
        let parts = indexes.into_iter().map(|predicate| self.formula(predicate)).collect_vec();
        self.for_each_of(&parts, true)
    }

    /// The alternatives for the truth of `formula` to be `holds`.
    fn for_formula(&self, formula: &Formula, holds: bool) -> Vec<Vec<Demand>> {
        match (formula, holds) {
            (Formula::Has(fact), _) => vec![self.demands(*fact, holds)],
            (Formula::All(parts), true) | (Formula::Any(parts), false) => {
                self.for_each_of(parts, holds)
            }
            (Formula::All(parts), false) | (Formula::Any(parts), true) => {
                self.for_one_of(parts, holds)
            }
            (Formula::None(parts), true) => self.for_each_of(parts, false),
            (Formula::None(parts), false) => self.for_one_of(parts, true),
        }
    }

    fn for_each_of(&self, parts: &[Formula], holds: bool) -> Vec<Vec<Demand>> {
        let mut all = vec![Vec::new()];
        for part in parts {
            let own = self.for_formula(part, holds);
            if all.len() * own.len() > MOST_ALTERNATIVES {
                continue;
            }
            for earlier in std::mem::take(&mut all) {
                for demands in &own {
                    all.push([&earlier[..], demands].concat());
                }
            }
        }
        all
    }

    fn for_one_of(&self, parts: &[Formula], holds: bool) -> Vec<Vec<Demand>> {
        let mut all = Vec::new();
        for part in parts {
            all.append(&mut self.for_formula(part, holds));
        }
        if all.len() > MOST_ALTERNATIVES { vec![Vec::new()] } else { all }
    }

    fn demands(&self, fact: usize, holds: bool) -> Vec<Demand> {
        let truth = Demand::Is(Unknown::Truth(fact), holds.into());
        match (&self.facts.items[fact], holds) {
            (&Fact::AtLeast(expression, number), true) => {
                vec![Demand::AtLeast { expression, number }]
            }
            (&Fact::AtLeast(expression, number), false) => {
                vec![Demand::Below { expression, number }]
            }
            (&Fact::Equals(expression, _), true) => {
                vec![truth, Demand::Is(Unknown::Constant(expression), fact as i64)]
            }
            _ => vec![truth],
        }
    }

    pub fn can_hold_together(&mut self, first: &[Record<'a>], second: &[Record<'a>]) -> bool {
        let predicates = self.isa.predicates.indexes_of(&[first, second].concat());
        if let Some(&known) = self.answers.get(&predicates) {
            return known;
        }
        let mut parts = predicates.iter().map(|&predicate| self.formula(predicate)).collect_vec();
        let mut facts = Vec::new();
        parts.iter().for_each(|part| add_facts(part, &mut facts));
        let mut answer = true;
        if facts.len() <= MOST_FACTS {
            for &fact in &facts {
                let follows = facts.iter().filter_map(|&other| self.consequence(fact, other));
                parts.push(Formula::Any(vec![
                    not(Formula::Has(fact)),
                    Formula::All(follows.collect_vec()),
                ]));
            }
            answer = can_hold(&Formula::All(parts), &facts, &mut Vec::new());
        }
        self.answers.insert(predicates, answer);
        answer
    }

    /// What `fact` says of `other`.
    fn consequence(&self, fact: usize, other: usize) -> Option<Formula> {
        match (&self.facts.items[fact], &self.facts.items[other]) {
            (Fact::Feature(feature), Fact::Feature(implied)) => {
                with_implied(vec![*feature]).ok()?.contains(implied).then_some(Formula::Has(other))
            }
            (Fact::AtLeast(a, high), Fact::AtLeast(b, low)) if a == b && high > low => {
                Some(Formula::Has(other))
            }
            (Fact::Equals(a, one), Fact::Equals(b, another)) if a == b && one != another => {
                Some(not(Formula::Has(other)))
            }
            _ => None,
        }
    }

    fn formula(&mut self, index: usize) -> Formula {
        if let Some(known) = self.formulas.get(&index) {
            return known.clone();
        }
        let predicate = &self.isa.predicates.all[index];
        let mut parts = Vec::from_iter(predicate.condition.iter().map(|it| self.of_features(it)));
        if !predicate.code.text.is_empty() {
            parts.push(self.of_code(predicate.code.text, 0));
        }
        self.formulas.entry(index).or_insert(Formula::All(parts)).clone()
    }

    fn of_features(&mut self, condition: &FeatureCondition<Record<'a>>) -> Formula {
        let mut each = |parts: &[_]| parts.iter().map(|part| self.of_features(part)).collect_vec();
        match condition {
            FeatureCondition::All(parts) => Formula::All(each(parts)),
            FeatureCondition::Any(parts) => Formula::Any(each(parts)),
            FeatureCondition::None(parts) => Formula::None(each(parts)),
            FeatureCondition::Has(feature) => self.fact(Fact::Feature(*feature)),
        }
    }

    fn of_code(&mut self, code: &str, depth: usize) -> Formula {
        let code = code.trim();
        let outside = outside_brackets(code);
        let is_expression =
            !code.contains(['"', '\'', ';', '{']) && !code.contains("//") && !code.contains("/*");
        if depth == DEEPEST || !is_expression || outside.contains(['?', ',']) {
            return self.opaque(code);
        }
        for (operator, combine) in [("||", Formula::Any as fn(_) -> _), ("&&", Formula::All)] {
            if outside.contains(operator) {
                let (mut parts, mut start) = (Vec::new(), 0);
                for piece in outside.split(operator) {
                    parts.push(self.of_code(&code[start..start + piece.len()], depth + 1));
                    start += piece.len() + operator.len();
                }
                return combine(parts);
            }
        }
        if outside.contains(['&', '|', '^']) {
            return self.opaque(code);
        }
        for operator in [" == ", " != ", " >= ", " <= ", " > ", " < "] {
            if let Some(at) = outside.find(operator) {
                return self.comparison(&code[..at], operator.trim(), &code[at + operator.len()..]);
            }
        }
        let is_one_operand =
            !outside.replace("->", "").contains([' ', '<', '>', '=', '+', '-', '*', '/', '%']);
        match code.strip_prefix('!') {
            Some(rest) if is_one_operand => not(self.of_code(rest, depth + 1)),
            _ if is_one_bracket(code) => self.of_code(&code[1..code.len() - 1], depth + 1),
            _ => self.opaque(code),
        }
    }

    fn comparison(&mut self, left: &str, operator: &str, right: &str) -> Formula {
        let (left, right) = (without_spaces(left), without_spaces(right));
        let (positive, is_negated) = match operator {
            "!=" => ("==", true),
            "<" => (">=", true),
            "<=" => (">", true),
            _ => (operator, false),
        };
        // A leading zero would make it octal in C++.
        let number =
            right.parse::<i32>().ok().filter(|number| number.to_string() == right).map(i64::from);
        let expression = self.expressions.add(left.clone());
        let mut at_least = |number| self.fact(Fact::AtLeast(expression, number));
        let formula = match (positive, number) {
            (">=", Some(number)) => at_least(number),
            (">", Some(number)) => at_least(number + 1),
            (_, Some(number)) => Formula::All(vec![at_least(number), not(at_least(number + 1))]),
            ("==", None) if right.contains("::") && !right.contains('(') => {
                self.fact(Fact::Equals(expression, right))
            }
            _ => self.fact(Fact::Code(format!("{left}{positive}{right}"))),
        };
        if is_negated { not(formula) } else { formula }
    }

    fn opaque(&mut self, code: &str) -> Formula {
        match (code, self.getters.get(code)) {
            ("true", _) => Formula::All(Vec::new()),
            ("false", _) => Formula::Any(Vec::new()),
            (_, Some(&Some(feature))) => self.fact(Fact::Feature(feature)),
            _ => self.fact(Fact::Code(code.to_owned())),
        }
    }

    fn fact(&mut self, fact: Fact<'a>) -> Formula {
        Formula::Has(self.facts.add(fact))
    }
}

/// LLVM reads a feature that sets `HasFoo` with `hasFoo()`, and one that raises a level to `AVX` with
/// `hasAVX()`.
fn getter_of(feature: Record<'_>) -> Option<String> {
    let text = |name| feature.field(name)?.value().to::<&str>();
    let name = match text("Value")? {
        "true" => {
            let (first, rest) = text("FieldName")?.split_at_checked(1)?;
            first.to_ascii_lowercase() + rest
        }
        level => format!("has{level}"),
    };
    Some(format!("Subtarget->{name}()"))
}

/// `code` with `_` for each byte of a bracket or inside one.
fn outside_brackets(code: &str) -> String {
    let mut depth = 0_usize;
    let shown = |byte: u8| {
        let is_hidden = depth > 0 || matches!(byte, b'(' | b'[') || !byte.is_ascii();
        match byte {
            b'(' | b'[' => depth += 1,
            b')' | b']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        match byte {
            _ if is_hidden => '_',
            b'\n' | b'\t' => ' ',
            _ => char::from(byte),
        }
    };
    code.bytes().map(shown).collect()
}

/// Whether `code` is a `(` and the `)` that closes it, with anything between.
fn is_one_bracket(code: &str) -> bool {
    let inner = code.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    inner.is_some_and(|inner| !outside_brackets(inner).contains(')'))
}

fn without_spaces(code: &str) -> String {
    code.split_whitespace().collect()
}

fn not(formula: Formula) -> Formula {
    Formula::None(vec![formula])
}

fn add_facts(formula: &Formula, facts: &mut Vec<usize>) {
    match formula {
        Formula::Has(fact) if facts.contains(fact) => {}
        Formula::Has(fact) => facts.push(*fact),
        Formula::All(parts) | Formula::Any(parts) | Formula::None(parts) => {
            parts.iter().for_each(|part| add_facts(part, facts));
        }
    }
}

/// Tries both answers for each of `facts` in turn. `chosen` has those for the first few.
fn can_hold(formula: &Formula, facts: &[usize], chosen: &mut Vec<bool>) -> bool {
    if let Some(answer) = evaluate(formula, facts, chosen) {
        return answer;
    }
    [true, false].into_iter().any(|answer| {
        chosen.push(answer);
        let holds = can_hold(formula, facts, chosen);
        chosen.pop();
        holds
    })
}

/// `None` while it hangs on a fact that has no answer yet.
fn evaluate(formula: &Formula, facts: &[usize], chosen: &[bool]) -> Option<bool> {
    let is_any = |parts: &[Formula], wanted: bool| {
        let mut found = Some(false);
        for part in parts {
            match evaluate(part, facts, chosen) {
                Some(answer) if answer == wanted => return Some(true),
                Some(_) => {}
                None => found = None,
            }
        }
        found
    };
    match formula {
        Formula::Has(fact) => chosen.get(facts.iter().position(|other| other == fact)?).copied(),
        Formula::Any(parts) => is_any(parts, true),
        Formula::All(parts) => Some(!is_any(parts, false)?),
        Formula::None(parts) => Some(!is_any(parts, true)?),
    }
}
