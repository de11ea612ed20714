//! Operators that look at records: fields, casts and lookups by name.

use super::{Folded, known};
use crate::collecting::Collect;
use crate::diagnostic::Problem;
use crate::eval::budget::cost;
use crate::eval::{Evaluator, Owner};
use crate::source::Span;
use crate::store::{Kind, RecordId, Symbol, TypeId, ValueId, push_number};

impl Evaluator {
    #[inline]
    pub(in crate::eval) fn fold_field(
        &mut self,
        record: ValueId,
        field: Symbol,
        span: Span,
    ) -> Folded {
        let Kind::Def(def) = self.store.values[record].kind else { return Ok(None) };
        if self.owner == Owner::Finishing(def) {
            let (name, field) = (self.store.describe_name(def), self.spell(field));
            return Err(Problem::error(
                span,
                format!("`{name}` cannot read its own fields through its name"),
            )
            .help(format!("write `{field}` alone")));
        }
        let Some(slot) = self.store.slot_of(def, field) else {
            let what = format!("`{}` has no field", self.store.describe_name(def));
            let mut fields = self.store.fields_of(def).iter().map(|field| field.name);
            return Err(self.unknown(&what, field, span, &mut fields));
        };
        observe!(self.log_read(def));
        self.store.records[def].was_read = true;
        self.note_reading_of(def);
        let value = self.store.records[def].values[slot];
        Ok(if value.is_concrete() { Some(value) } else { None })
    }

    /// Call before a result is made from the fields of `def`, which change until it is finished.
    #[inline]
    pub(super) fn note_reading_of(&mut self, def: RecordId) {
        if !self.store.records[def].is_finished {
            self.note_answer_that_may_change();
        }
    }

    pub(super) fn fold_cast(
        &mut self,
        value: ValueId,
        to: TypeId,
        span: Span,
        is_last: bool,
    ) -> Folded {
        let values = &mut self.store.values;
        if to == TypeId::STRING {
            if let Kind::Def(def) = values[value].kind {
                return Ok(values.symbol_spelt_by(self.store.records[def].name).map(Symbol::value));
            }
            if let Some(int) = values.to_int(value) {
                self.text_buffer.clear();
                push_number(&mut self.text_buffer, int);
                return Ok(Some(values.string(&self.text_buffer, false)));
            }
        } else if self.store.types.classes(to).is_some()
            && let Some(name) = values.symbol_spelt_by(value)
        {
            return match self.def_named(value, is_last) {
                Some(def) if self.store.is_subtype(self.type_of(def), to) => Ok(Some(def)),
                Some(def) => {
                    Err(self.expected(&format!("`{}`", self.store.type_name(to)), def, span))
                }
                None if is_last => {
                    Err(self.unknown_def("there is no def", name, span, &mut std::iter::empty()))
                }
                None => Ok(None),
            };
        }
        Ok(self.convert(value, to))
    }

    /// In its last pass, a def can be found by its own name, if both or neither are code.
    fn def_named(&mut self, name: ValueId, is_last: bool) -> Option<ValueId> {
        let symbol = self.store.values.symbol_spelt_by(name)?;
        if let Some((_, def)) = self.store.values.def_named(symbol) {
            return Some(def);
        }
        self.note_answer_that_may_change();
        match self.owner {
            Owner::Finishing(own) if is_last && self.store.records[own].name == name => {
                Some(self.store.records[own].as_value)
            }
            _ => None,
        }
    }

    /// Whether `value` is a record or a list of them that may yet turn out to be a `wanted`. One that
    /// is not known can have more classes than its type tells.
    pub(super) fn may_gain_classes(&self, value: ValueId, wanted: TypeId) -> bool {
        let (node, types) = (&self.store.values[value], &self.store.types);
        let (depth, element) = types.peel(node.ty);
        let (wanted_depth, wanted_element) = types.peel(wanted);
        !node.is_concrete()
            && depth == wanted_depth
            && types.classes(element).is_some()
            && types.classes(wanted_element).is_some()
    }

    pub(super) fn fold_isa(&mut self, value: ValueId, asked: TypeId) -> Option<ValueId> {
        let node = &self.store.values[value];
        let is_one = self.store.may_convert(node.ty, asked);
        let may_become_one = match self.store.types.classes(asked) {
            Some(_) => {
                !matches!(node.kind, Kind::Def(_))
                    && (!node.is_concrete() || self.store.may_convert(asked, node.ty))
            }
            None => self.may_gain_classes(value, asked),
        };
        if value == ValueId::UNSET || (may_become_one && !is_one) {
            return None;
        }
        Some(self.store.values.int(is_one.into()))
    }

    pub(super) fn fold_exists(
        &mut self,
        name: ValueId,
        asked: TypeId,
        is_last: bool,
    ) -> Option<ValueId> {
        self.store.values.as_bytes(name)?;
        let exists = match self.def_named(name, is_last) {
            Some(def) => self.store.is_subtype(self.type_of(def), asked),
            None if is_last => false,
            None => return None,
        };
        Some(self.store.values.int(exists.into()))
    }

    pub(super) fn fold_instances(
        &mut self,
        pattern: ValueId,
        asked: TypeId,
        span: Span,
        is_last: bool,
    ) -> Folded {
        self.note_answer_that_may_change();
        if self.owner != Owner::None && !is_last {
            return Ok(None);
        }
        let regex = known!(self.regex(pattern, span)?);
        let store = &self.store;
        let mut defs = Vec::new();
        self.type_caches.def_index.update(asked, store);
        for (def, name) in self.type_caches.def_index.of_type(asked) {
            if self.matches(&regex, name, span)? {
                defs.push(def);
            }
        }
        self.count_steps(defs.len() * cost::CANDIDATE);
        store.sort_naturally(&mut defs);
        let elements = defs.into_iter().map(|def| store.records[def].as_value).collect_vec();
        let ty = self.store.types.list_of(asked);
        self.list(ty, &elements, span).map(Some)
    }
}
