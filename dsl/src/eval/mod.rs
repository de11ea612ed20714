//! Expands syntax trees into records.
//!
//! A statement is read once. Its expressions are *lowered* to values, which stay symbolic where they
//! use a template parameter, a loop variable or a field. Inheriting, `defm` and `foreach` then
//! *substitute* into those values and *fold* what became computable. Last, a def is *finished*: its
//! fields are substituted into one another.
//!
//! The order of this work is visible to users, since each class used as a value makes a numbered
//! record. It is the order of `llvm-tblgen`.

/// Tells an editor's session of what the evaluator does. Other builds have no such code.
macro_rules! observe {
    ($evaluator:ident.$($call:tt)*) => {
        #[cfg(feature = "session")]
        if $evaluator.journal.is_some() {
            $evaluator.$($call)*;
        }
    };
}

mod arguments;
mod body;
mod budget;
mod convert;
mod def_index;
#[cfg(feature = "dependencies")]
pub mod dependencies;
mod expand;
mod explain;
mod finish;
mod fold;
mod inherit;
#[cfg(feature = "session")]
pub(crate) mod journal;
mod lower;
#[cfg(feature = "session")]
pub(crate) mod mentions;
mod places;
mod recent;
mod regex;
mod report;
mod scope;
mod statements;
mod substitute;
mod templates;
mod trace;
mod type_caches;
mod unresolved;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::Limits;
use crate::diagnostic::Problem;
use crate::explain::Retraced;
use crate::store::{
    Context, FieldDecl, LayoutId, RecordId, SignatureId, Store, Symbol, TypeId, ValueId,
};
use crate::syntax::Piece;
use crate::syntax::ast::{Identifier, TextId, Tree};

type Evaluated<T> = Result<T, Box<Problem>>;

/// The record that the value being worked on belongs to.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Owner {
    #[default]
    None,
    /// One that is not finished, so questions about other defs must wait.
    Unfinished,
    Finishing(RecordId),
}

#[derive(Default)]
pub(crate) struct Evaluator {
    pub store: Store,
    limits: Limits,
    warn_on_unused_parameters: bool,
    report: report::Report,
    budget: budget::Budget,

    // Definitions that no record keeps.
    multiclasses: Vec<Rc<Vec<expand::Entry>>>,
    multiclass_ids: FxHashMap<Symbol, templates::Multiclass>,
    type_aliases: FxHashMap<Symbol, TypeId>,
    trace: Option<Box<trace::Trace>>,
    #[cfg(feature = "session")]
    journal: Option<Box<journal::Journal>>,

    // Where in the source evaluation is.
    texts: Vec<Symbol>,
    context: Context,
    scopes: Vec<scope::Scope>,
    /// The variables of the enclosing `!foreach`, `!filter`, `!foldl` and `!sort`.
    operator_variables: Vec<(Symbol, ValueId)>,
    open_record: Option<RecordId>,
    /// The template parameter whose default is being read, under its qualified name.
    open_parameter: Option<(SignatureId, FieldDecl)>,
    open_multiclass: Option<templates::Multiclass>,
    open_loops: Vec<expand::Loop>,
    open_defsets: Vec<finish::Defset>,
    outer_lets: Vec<body::Assignment>,

    // Substitution under way. The vectors are stacks that nested work shares.
    owner: Owner,
    operands: Vec<ValueId>,
    bindings: Vec<substitute::Binding>,
    field_states: Vec<substitute::Progress>,
    /// Numbers the passes, so that a memo tells which one it is from.
    epoch: u32,
    /// How often a variable was met inside its own value. Results that saw one are not remembered.
    cycles_met: u32,
    /// How often a result may not hold for the next record: it hung on which defs exist so far or on
    /// one that is not finished, or it was an error that waits.
    answers_that_may_change: u32,
    /// The errors in `!cond` arms, each of which counts only if its arm is taken.
    faults: Vec<Problem>,
    text_buffer: Vec<u8>,

    // Caches.
    instances: FxHashMap<ValueId, ValueId>,
    /// Where in its signature the parameter with each qualified name stands.
    parameter_positions: FxHashMap<Symbol, usize>,
    type_caches: type_caches::TypeCaches,
    recall: substitute::Recall,
    spread_bits: FxHashMap<(ValueId, TypeId), Option<ValueId>>,
    merged_layouts: FxHashMap<(LayoutId, LayoutId), Rc<inherit::Merge>>,
    regexes: FxHashMap<ValueId, Rc<regex::Regex>>,
    /// Whether `!substr` has cut a character in two.
    pub has_broken_strings: bool,
}

/// What a run leaves.
pub(crate) struct Outcome {
    pub store: Store,
    pub problems: Vec<Problem>,
    pub has_broken_strings: bool,
    pub retraced: Option<Retraced>,
}

impl Evaluator {
    pub fn new(limits: Limits, warn_on_unused_parameters: bool) -> Self {
        Evaluator { limits, warn_on_unused_parameters, ..Evaluator::default() }
    }

    /// Evaluates each tree as it arrives, until they end or a problem makes going on pointless.
    pub fn run(
        mut self,
        pieces: &mut dyn Iterator<Item = Piece>,
        discard: &mut dyn FnMut(Tree),
        subject_to_explain: Option<&str>,
    ) -> Outcome {
        self.trace = subject_to_explain.map(|_| Box::default());
        for piece in pieces {
            if let Err(problem) = self.piece(piece, discard) {
                self.report.add_last(*problem);
                break;
            }
        }
        let has_failed = self.report.failures() > 0;
        let problems = self.take_problems();
        let retraced = match (self.trace.take(), subject_to_explain) {
            (Some(trace), Some(subject)) if !has_failed => self.retrace(&trace, subject),
            _ => None,
        };
        Outcome {
            store: self.store,
            problems,
            has_broken_strings: self.has_broken_strings,
            retraced,
        }
    }

    /// Fails only if evaluation cannot go on.
    pub fn piece(&mut self, piece: Piece, discard: &mut dyn FnMut(Tree)) -> Evaluated<()> {
        match piece {
            Piece::Tree(tree) => {
                let result = self.tree(&tree);
                discard(tree);
                result
            }
            Piece::Broken { problem, words } => {
                self.report.lose_words(&words);
                self.recover(Err(problem))
            }
        }
    }

    fn tree(&mut self, tree: &Tree) -> Evaluated<()> {
        let texts = &tree.new_texts;
        texts.iter().for_each(|text| self.store.values.prefetch_string(text));
        self.texts.extend(texts.iter().map(|text| self.store.values.symbol(text)));
        if crate::store::ANONYMOUS_PREFIXES.iter().any(|prefix| texts.may_hold(prefix)) {
            texts.iter().for_each(|text| self.store.numbers.note_source_text(text));
        }
        self.statements(&tree.statements)
    }

    fn text(&self, text: TextId) -> Symbol {
        self.texts[text.0 as usize]
    }

    fn name(&self, identifier: Identifier) -> Symbol {
        self.text(identifier.text)
    }

    fn spell(&self, symbol: Symbol) -> std::borrow::Cow<'_, str> {
        self.store.values.spelling(symbol)
    }

    fn type_of(&self, value: ValueId) -> TypeId {
        self.store.values[value].ty
    }

    fn note_answer_that_may_change(&mut self) {
        self.answers_that_may_change = self.answers_that_may_change.wrapping_add(1);
    }

    /// Runs `work`, which gets the start of the operands that it will push, and then drops those.
    #[inline]
    fn with_operands<T>(&mut self, work: impl FnOnce(&mut Self, usize) -> T) -> T {
        let start = self.operands.len();
        let result = work(self, start);
        self.operands.truncate(start);
        result
    }

    fn with_owner<T>(&mut self, owner: Owner, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.owner, owner);
        let result = work(self);
        self.owner = outer;
        result
    }
}
