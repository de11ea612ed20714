//! Notes for a session what each name in the source means. A statement is lowered once, however often
//! it is expanded, so this takes as much room as the text does.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Evaluator;
use super::journal::Change;
use super::scope::Binder;
use crate::source::Span;
use crate::store::{RecordId, SignatureId, Symbol, ValueId};
use crate::syntax::ast::{Argument, Identifier};

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum NameKind {
    /// A class.
    Class,
    /// A multiclass.
    Multiclass,
    /// A def. Its own statement has only [`Text`](Self::Text).
    Def,
    /// A top-level `defvar`, or a `defset`.
    Global,
    /// A `deftype`.
    Type,
    /// A field.
    Field,
    /// A template parameter, or `NAME`.
    Parameter,
    /// A local `defvar`, or the variable of a loop or an operator.
    Variable,
    /// Only itself: in the name of a record, or after `#`.
    Text,
}

/// Two mentions of one run mean the same thing exactly if these are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Meaning {
    pub(crate) kind: NameKind,
    pub(crate) name: Symbol,
    /// Where a field, a parameter or a variable is first declared. Other names need nothing to tell
    /// them apart.
    pub(crate) declared_at: Option<u32>,
}

#[derive(Clone, Copy)]
pub(crate) struct MentionData {
    pub position: u32,
    pub meaning: Meaning,
    pub is_declaration: bool,
    /// `?` if the name is no value.
    pub value: ValueId,
}

#[derive(Default)]
pub(super) struct Mentions {
    pub list: Vec<MentionData>,
    /// Where each variable is declared, by the index of its scope and its name.
    variables: FxHashMap<(usize, Symbol), u32>,
    /// A `let` around statements meets its field again in each record.
    fields_met: FxHashSet<(u32, Option<u32>)>,
}

/// Operators have no scopes, but no two that are open have a variable of one name.
const SCOPE_OF_OPERATORS: usize = usize::MAX;

impl Mentions {
    pub fn truncate(&mut self, count: usize) {
        self.list.truncate(count);
        self.variables.clear();
        self.fields_met.clear();
    }
}

impl Evaluator {
    pub fn mentions(&self) -> &[MentionData] {
        &self.journal().mentions.list
    }

    fn note(&mut self, span: Span, meaning: Meaning, is_declaration: bool, value: ValueId) {
        let mention = MentionData { position: span.start, meaning, is_declaration, value };
        self.journal_mut().mentions.list.push(mention);
    }

    fn note_by_name(&mut self, written: Identifier, kind: NameKind, is_declaration: bool) {
        let meaning = Meaning { kind, name: self.name(written), declared_at: None };
        self.note(written.span, meaning, is_declaration, ValueId::UNSET);
    }

    pub(super) fn declare_class_name(&mut self, name: Identifier, ahead: Option<RecordId>) {
        self.journal_mut().reopened.extend(ahead);
        self.note_by_name(name, NameKind::Class, true);
    }

    pub(super) fn mention_class(&mut self, name: Identifier) {
        self.note_by_name(name, NameKind::Class, false);
    }

    pub(super) fn declare_multiclass(&mut self, name: Identifier) {
        self.note_by_name(name, NameKind::Multiclass, true);
    }

    pub(super) fn mention_multiclass(&mut self, name: Identifier) {
        self.note_by_name(name, NameKind::Multiclass, false);
    }

    pub(super) fn declare_type(&mut self, name: Identifier) {
        self.note_by_name(name, NameKind::Type, true);
    }

    pub(super) fn mention_type(&mut self, name: Identifier) {
        self.note_by_name(name, NameKind::Type, false);
    }

    /// Call before the set is made known.
    pub(super) fn declare_defset(&mut self, name: Identifier, list: ValueId) {
        if !self.store.globals.contains_key(&self.name(name)) {
            self.declare_global(name, list);
        }
    }

    fn declare_global(&mut self, written: Identifier, value: ValueId) {
        let name = self.name(written);
        self.journal_mut().changes.push(Change::NewGlobal(name));
        self.note(
            written.span,
            Meaning { kind: NameKind::Global, name, declared_at: None },
            true,
            value,
        );
    }

    pub(super) fn declare_variable(&mut self, name: Identifier, value: ValueId) {
        match self.scopes.len() {
            0 => self.declare_global(name, value),
            depth => self.declare_local(depth - 1, name, value),
        }
    }

    /// Call before the loop's scope is opened.
    pub(super) fn declare_loop_variable(&mut self, name: Identifier, value: ValueId) {
        self.declare_local(self.scopes.len(), name, value);
    }

    pub(super) fn declare_operator_variable(&mut self, name: Identifier) {
        self.declare_local(SCOPE_OF_OPERATORS, name, ValueId::UNSET);
    }

    fn declare_local(&mut self, scope: usize, written: Identifier, value: ValueId) {
        let (name, position) = (self.name(written), written.span.start);
        self.journal_mut().mentions.variables.insert((scope, name), position);
        let meaning = Meaning { kind: NameKind::Variable, name, declared_at: Some(position) };
        self.note(written.span, meaning, true, value);
    }

    pub(super) fn mention_argument(&mut self, argument: &Argument, signature: SignatureId) {
        if let Some(name) = argument.name {
            self.mention_parameter(name, signature);
        }
    }

    pub(super) fn mention_parameter(&mut self, written: Identifier, signature: SignatureId) {
        let meaning = self.parameter_meaning(signature, self.name(written));
        let signature = &self.store.signatures[signature.0];
        let variable =
            signature.position_of(meaning.name).map(|it| signature.parameters[it].variable);
        let is_declaration = meaning.declared_at == Some(written.span.start);
        self.note(written.span, meaning, is_declaration, variable.unwrap_or_default());
    }

    fn parameter_meaning(&self, signature: SignatureId, name: Symbol) -> Meaning {
        let signature = &self.store.signatures[signature.0];
        let declared_at = signature.position_of(name).map(|it| signature.parameters[it].span.start);
        Meaning { kind: NameKind::Parameter, name, declared_at }
    }

    pub(super) fn declare_field_name(&mut self, record: RecordId, name: Symbol, span: Span) {
        self.note(span, self.field_meaning(record, name), true, ValueId::UNSET);
    }

    pub(super) fn mention_field(&mut self, record: RecordId, name: Symbol, span: Span) {
        if self.store.slot_of(record, name).is_none() {
            return;
        }
        let meaning = self.field_meaning(record, name);
        if self.journal_mut().mentions.fields_met.insert((span.start, meaning.declared_at)) {
            self.note(span, meaning, false, ValueId::UNSET);
        }
    }

    fn field_meaning(&self, record: RecordId, name: Symbol) -> Meaning {
        let store = &self.store;
        let mut classes = store.records.superclasses(record);
        let owner = classes.find(|&class| store.slot_of(class, name).is_some()).unwrap_or(record);
        let declaration = store.origins.first_setting(store.records[owner].origin, name);
        Meaning { kind: NameKind::Field, name, declared_at: declaration.map(|span| span.start) }
    }

    /// A name that `is_verbatim` is its own text unless it is local.
    pub(super) fn mention_value(&mut self, name: Symbol, span: Span, is_verbatim: bool) {
        let Some((value, binder)) = self.bound(name) else {
            let is_variable = self.store.values.def_named(name).is_none()
                && self.store.globals.contains_key(&name);
            let (kind, value) = match (is_verbatim, is_variable) {
                (true, _) => (NameKind::Text, None),
                (false, true) => (NameKind::Global, self.global(name)),
                (false, false) => (NameKind::Def, self.global(name)),
            };
            let meaning = Meaning { kind, name, declared_at: None };
            return self.note(span, meaning, false, value.unwrap_or_default());
        };
        let variable = |scope| {
            let declared_at = self.journal().mentions.variables.get(&(scope, name)).copied();
            Meaning { kind: NameKind::Variable, name, declared_at }
        };
        let meaning = match binder {
            Binder::Operator => variable(SCOPE_OF_OPERATORS),
            Binder::Scope(index) => variable(index),
            Binder::Field(record) => self.field_meaning(record, name),
            Binder::Parameter(signature) => self.parameter_meaning(signature, name),
        };
        self.note(span, meaning, false, value);
    }
}
