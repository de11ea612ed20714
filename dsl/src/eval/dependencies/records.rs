//! What a record depends on: for one field, for its classes, or for being there at all.

use rustc_hash::FxHashSet;

use super::Subject;
use super::scopes::{Arguments, Need, ObjectId, Part, Scope, Walk};
use crate::Field;
use crate::collecting::Collect;
use crate::source::Span;
use crate::store::{RecordId, Symbol};
use crate::syntax::ast::{Binding, BodyItem, ClassUse, LetMode, StatementKind, Type, TypeKind};

/// The search for the settings that are left in a field's value, from the last backwards.
struct Search {
    field: Symbol,
    /// The bits or the elements that no later setting has replaced.
    open: Part,
    is_done: bool,
}

impl<'p> Walk<'p> {
    /// Gives each mark once, and tells whether the walk came to its end.
    pub fn trace(&mut self, subject: &Subject<'_>, most_steps: usize) -> (Vec<Span>, bool) {
        match subject {
            Subject::Value(field, bits) => {
                let (object, name) = self.object_and_name(*field);
                self.need(Need::Field(object, name, (!bits.is_empty()).then(|| bits[..].into())));
            }
            Subject::Declaration(field) => {
                let (object, name) = self.object_and_name(*field);
                self.inheritance(object, Some(name));
            }
            Subject::Classes(def) => {
                let object = self.object(def.id);
                self.inheritance(object, None);
            }
            Subject::Existence(def) => self.need(Need::Existence(def.id)),
        }
        for _ in 0..most_steps {
            match self.needs.pop_front() {
                Some(Need::Expression(expr, scope, part)) => self.expression(expr, scope, part),
                Some(Need::Field(object, name, part)) => self.field(object, name, part),
                Some(Need::Existence(record)) => self.existence(record),
                None => break,
            }
        }
        let mut seen = FxHashSet::default();
        self.marks.retain(|&span| seen.insert(span));
        (std::mem::take(&mut self.marks), self.needs.is_empty())
    }

    fn object_and_name(&mut self, field: Field<'_>) -> (ObjectId, Symbol) {
        (
            self.object(field.record().id),
            self.evaluator.store.values.symbol(field.name().as_bytes()),
        )
    }

    fn field(&mut self, object: ObjectId, field: Symbol, part: Part) {
        let (store, record) = (&self.evaluator.store, self.objects[object.0].record);
        let Some(slot) = store.slot_of(record, field) else { return };
        let width = store.types.width(store.fields_of(record)[slot].ty);
        let open = part.or_else(|| width.map(|width| (0..width).collect()));
        let mut search = Search { field, open, is_done: false };
        for layer in self.objects[object.0].layers.clone() {
            // A class that has the field replaces all of it, so the search never turns back.
            let mut next = Some(layer);
            while let Some(scope) = next.filter(|_| !search.is_done) {
                next = self.settings_in(scope, &mut search);
            }
        }
        self.choice_of_statement(object);
    }

    /// Follows the settings of one statement. Gives the scope of the parent to go on with, if any.
    fn settings_in(&mut self, scope: Scope, search: &mut Search) -> Option<Scope> {
        let (program, name) = (self.program, search.field);
        let inside = Scope { parents_done: usize::MAX, ..scope };
        for item in
            program.body(scope.statement).into_iter().flat_map(|body| body.items.iter().rev())
        {
            match item {
                BodyItem::Let(binding) => self.binding(binding, inside, search),
                BodyItem::Field(field) if self.evaluator.name(field.name) == name => {
                    self.marks.push(field.name.span);
                    self.mark_type(&field.ty);
                    if let Some(value) = &field.value {
                        self.need(Need::Expression(value, inside, search.open.clone()));
                    }
                    search.is_done = true;
                }
                _ => {}
            }
            if search.is_done {
                return None;
            }
        }
        for (id, outer) in program.around(scope.statement) {
            let StatementKind::Let { bindings, braced, .. } = &outer.kind else { continue };
            for binding in bindings.iter().rev() {
                if self.evaluator.name(binding.name) != name {
                    continue;
                }
                self.binding(binding, scope.outward(id), search);
                // Where the block ends decides which records it reaches.
                if *braced {
                    self.marks.push(Span::token(outer.extent.end - 1));
                }
                if search.is_done {
                    return None;
                }
            }
        }
        let parents = self.class_parents(scope);
        let index = parents.iter().rposition(|parent| self.gives_field(parent, name))?;
        self.enter_class(&parents[index], Scope { parents_done: index, ..scope })
    }

    fn binding(&mut self, binding: &'p Binding, scope: Scope, search: &mut Search) {
        if self.evaluator.name(binding.name) != search.field {
            return;
        }
        let mut part = None;
        if binding.mode != LetMode::Replace {
            // The elements have moved.
            search.open = None;
        } else if binding.bits.is_empty() {
            part = search.open.clone();
            search.is_done = true;
        } else if let (Some(mut set), Some(open)) =
            (self.numbers(&binding.bits, scope), search.open.clone())
        {
            set.reverse();
            let taken = (0..set.len()).filter(|&bit| open.contains(&set[bit])).collect_vec();
            if taken.is_empty() {
                return;
            }
            part = Some(taken.into());
            let rest = open.iter().copied().filter(|bit| !set.contains(bit)).collect_vec();
            search.is_done = rest.is_empty();
            search.open = Some(rest.into());
        }
        self.marks.push(binding.name.span);
        self.need_ranges(&binding.bits, scope);
        self.need(Need::Expression(&binding.value, scope, part));
    }

    /// The classes that a statement names as parents. Those of a `defm` follow its multiclasses.
    fn class_parents(&self, scope: Scope) -> &'p [ClassUse] {
        match &self.program.get(scope.statement).kind {
            StatementKind::Class { body, .. } | StatementKind::Def { body, .. } => &body.parents,
            StatementKind::Defm { parents, .. } => {
                let first = parents.iter().skip(1).position(|it| self.class_named(it).is_some());
                &parents[first.map_or(parents.len(), |index| index + 1)..]
            }
            _ => &[],
        }
    }

    /// The scope inside the class that `written` names in `caller`.
    fn enter_class(&mut self, written: &'p ClassUse, caller: Scope) -> Option<Scope> {
        self.marks.push(written.name.span);
        let class = self.statement_of(self.class_named(written)?)?;
        Some(Scope::new(class, caller.object, Some(self.use_of(class, written, caller))))
    }

    /// The names of the parents at every depth or, with a `field`, those that lead to its declarations.
    pub fn inheritance(&mut self, object: ObjectId, field: Option<Symbol>) {
        let mut pending = self.objects[object.0].layers.clone();
        let mut seen = FxHashSet::default();
        while let Some(scope) = pending.pop() {
            if !seen.insert(scope.statement) {
                continue;
            }
            for item in self.program.body(scope.statement).into_iter().flat_map(|body| &body.items)
            {
                if let BodyItem::Field(declared) = item
                    && Some(self.evaluator.name(declared.name)) == field
                {
                    self.marks.push(declared.name.span);
                    self.mark_type(&declared.ty);
                }
            }
            for parent in self.class_parents(scope) {
                if field.is_none_or(|field| self.gives_field(parent, field)) {
                    pending.extend(self.enter_class(parent, scope));
                }
            }
        }
        self.choice_of_statement(object);
    }

    /// What made the record come from this `def`: the multiclasses, and the conditions around them.
    fn choice_of_statement(&mut self, object: ObjectId) {
        for used in self.objects[object.0].expansions.clone() {
            if let Arguments::Written(written, _) = self.uses[used.0].arguments {
                self.marks.push(written.name.span);
            }
        }
        for layer in self.objects[object.0].layers.clone() {
            for (id, outer) in self.program.around(layer.statement) {
                if let StatementKind::If { condition, .. } = &outer.kind {
                    self.need_whole(condition, layer.outward(id));
                }
            }
        }
    }

    fn existence(&mut self, record: RecordId) {
        let (program, object) = (self.program, self.object(record));
        let store = &self.evaluator.store;
        if store.is_class_value(record) {
            self.marks.push(store.origins.span(store.records[record].origin));
            return;
        }
        self.name_of(object);
        self.choice_of_statement(object);
        for layer in self.objects[object.0].layers.clone() {
            for (id, outer) in program.around(layer.statement) {
                if let StatementKind::Foreach { variable, domain, .. } = &outer.kind {
                    self.need_turn(domain, variable.span, layer.outward(id));
                }
            }
        }
    }

    /// The keyword and the name of each `defm`, and of the `def`.
    pub fn name_of(&mut self, object: ObjectId) {
        for layer in self.objects[object.0].layers.clone() {
            self.name_of_statement(layer);
        }
    }

    pub fn name_of_statement(&mut self, scope: Scope) {
        let statement = self.program.get(scope.statement);
        if let StatementKind::Def { name, .. } | StatementKind::Defm { name, .. } = &statement.kind
        {
            self.marks.push(Span::token(statement.extent.start));
            if let Some(name) = name {
                self.pasted_operand(name, scope);
            }
        }
    }

    pub fn mark_type(&mut self, mut ty: &'p Type) {
        self.marks.push(ty.span);
        loop {
            match &ty.kind {
                TypeKind::List(element) => ty = element,
                TypeKind::Named(name) => {
                    let alias = self.program.type_aliases.get(&self.evaluator.name(*name));
                    let alias = alias.map(|&id| &self.program.get(id).kind);
                    let Some(StatementKind::Deftype { ty: meant, .. }) = alias else { return };
                    self.marks.push(meant.span);
                    ty = meant;
                }
                _ => return,
            }
        }
    }
}
