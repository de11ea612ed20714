//! What the classes of a def wrote towards one of its fields.

use rustc_hash::FxHashSet;

use super::{Field, Record, Value};
use crate::source::Span;
use crate::store::{Kind, RecordId, Store, Symbol, ValueId};
use crate::{Diagnostic, Location, Severity};

/// An expression in a class that went into a field of a def: the value that the class gives the
/// field, or an argument that it gives a parent.
#[derive(Clone, Copy, Debug)]
pub struct ClassExpression<'a> {
    def: Record<'a>,
    class: Record<'a>,
    value: Value<'a>,
    span: Span,
}

impl<'a> ClassExpression<'a> {
    /// The class that it is written in.
    pub fn class(self) -> Record<'a> {
        self.class
    }

    /// The expression, which may hold the template arguments of its class.
    pub fn value(self) -> Value<'a> {
        self.value
    }

    /// Where it is written.
    pub fn location(self) -> Location {
        self.def.records.sources.locate(self.span)
    }

    /// A message at the expression, with notes that show how the def came to be.
    pub fn diagnostic(self, severity: Severity, message: impl Into<String>) -> Diagnostic {
        self.def.diagnostic_at(severity, self.location(), message.into())
    }
}

impl<'a> Field<'a> {
    /// The expressions in classes that its value was made from. The first sets the field, and each
    /// later one is an argument that an earlier one uses. There is none if the def sets the field.
    pub fn class_expressions(self) -> Vec<ClassExpression<'a>> {
        let (def, name) = (self.record, self.parts().0.name);
        let store = &def.records.store;
        let setting_in =
            |record: RecordId| store.origins.last_setting(store.records[record].origin, name);
        let expression = |class, value, span| ClassExpression {
            def,
            class: def.records.record(class),
            value: def.records.value(value),
            span,
        };
        if setting_in(def.id).is_some() {
            return Vec::new();
        }
        let mut found = Vec::new();
        let classes = store.records.superclasses(def.id);
        if let Some((class, span)) =
            classes.clone().rev().find_map(|it| Some((it, setting_in(it)?)))
            && let Some(slot) = store.slot_of(class, name)
        {
            found.push(expression(class, store.records[class].values[slot], span));
        }

        // An argument can only use the parameters of its own class, and heirs come later.
        let mut used = FxHashSet::default();
        found.iter().for_each(|first| add_variables(store, first.value.id, &mut used));
        for class in classes {
            for argument in store.records[class].class.iter().flat_map(|it| &it.parent_arguments) {
                if used.remove(&argument.parameter) {
                    add_variables(store, argument.value, &mut used);
                    found.push(expression(class, argument.value, argument.span));
                }
            }
        }
        found
    }
}

fn add_variables(store: &Store, value: ValueId, variables: &mut FxHashSet<Symbol>) {
    let (mut waiting, mut seen) = (vec![value], FxHashSet::default());
    while let Some(value) = waiting.pop() {
        if !value.is_open() || !seen.insert(value) {
            continue;
        }
        match store.values[value].kind {
            Kind::Variable(name) => _ = variables.insert(name),
            _ => waiting.extend(store.values.operands(value)),
        }
    }
}
