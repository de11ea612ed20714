//! Gives a record the fields of a class: by inheriting, or by using the class as a value.

use std::rc::Rc;

use super::budget::cost;
use super::type_caches::TypeCaches;
use super::{Evaluated, Evaluator};
use crate::diagnostic::Problem;
use crate::source::Span;
use crate::store::{FieldDecl, Kind, LayoutId, RecordData, RecordId, StepKind, ValueId};

/// Where the fields of a class go in a record that already has fields.
pub(super) struct Merge {
    layout: LayoutId,
    slots: Vec<usize>,
}

impl Evaluator {
    pub(super) fn inherit(
        &mut self,
        record: RecordId,
        class: RecordId,
        arguments: &[ValueId],
        span: Span,
    ) -> Evaluated<()> {
        let records = &self.store.records;
        let class_name = || self.store.describe_name(class);
        if records[record].class.is_some() && records.any_derives_from(&[class], record) {
            return Err(Problem::error(
                span,
                format!("inheriting from `{}` makes this class its own ancestor", class_name()),
            ));
        }
        if records.derives_from(record, class) {
            return Err(Problem::error(
                span,
                format!("this record already inherits from `{}`", class_name()),
            ));
        }

        self.check_inheriting(record, class, span)?;
        self.copy_fields(record, class, span)?;
        let checks = self.store.records[class].checks.clone();
        self.add_checks(record, checks.all());
        let own_signature = self.store.records[record].class.as_ref().map(|info| info.signature.0);
        let name = own_signature.map_or(self.store.records[record].name, |own| {
            self.store.signatures[own].name_variable
        });
        self.with_bindings(|this, start| {
            this.bind_arguments(this.class_info(class).signature, arguments, Some(name));
            let pass = this.pass_over_bindings(start, false);
            // Nothing of the parent's is in them, but this is when `!and(0, x)` in a default folds.
            if let Some(own) = own_signature {
                for index in 0..this.store.signatures[own].parameters.len() {
                    let parameter = this.store.signatures[own].parameters[index];
                    let default = this.substitute(parameter.default, &pass)?;
                    this.store.signatures[own].parameters[index].default =
                        this.as_field_value(default, parameter.ty, span).unwrap_or(default);
                }
            }
            this.substitute_record(record, Some(class), &pass)
        })
        .map_err(|problem| {
            problem.note_at(
                span,
                format!("in class `{}`, inherited here", self.store.describe_name(class)),
            )
        })?;
        self.store.add_parent(record, class);
        if self.store.records[record].class.as_ref().is_some_and(|info| info.is_used) {
            self.forget_answers_about_types();
        }
        Ok(())
    }

    /// Call when a class that is in use gains an ancestor, since every value of its type does too.
    pub(super) fn forget_answers_about_types(&mut self) {
        self.count_steps(cost::RECORD);
        self.type_caches = TypeCaches::default();
        self.recall.forget_results();
    }

    fn copy_fields(&mut self, record: RecordId, class: RecordId, span: Span) -> Evaluated<()> {
        let (own, inherited) =
            (self.store.records[record].layout, self.store.records[class].layout);
        if own == LayoutId::EMPTY {
            let values = self.store.records[class].values.clone();
            let data = &mut self.store.records[record];
            (data.layout, data.values) = (inherited, values);
            return Ok(());
        }
        let merge = self.merge(own, inherited);
        let data = &mut self.store.records[record];
        let own_count = data.values.len();
        data.layout = merge.layout;
        data.values.reserve_exact(self.store.layouts[merge.layout].fields.len() - own_count);
        for (index, &slot) in merge.slots.iter().enumerate() {
            let value = self.store.records[class].values[index];
            if slot < own_count {
                self.redeclare(record, slot, self.store.fields_of(class)[index], value, span)?;
            } else {
                self.store.records[record].values.push(value);
            }
        }
        Ok(())
    }

    fn merge(&mut self, own: LayoutId, inherited: LayoutId) -> Rc<Merge> {
        if let Some(known) = self.merged_layouts.get(&(own, inherited)) {
            return known.clone();
        }
        let layouts = &mut self.store.layouts;
        let (mut layout, mut slots) = (own, Vec::new());
        for field in layouts[inherited].fields.clone() {
            match layouts[layout].slot(field.name) {
                Some(slot) => slots.push(slot),
                None => {
                    slots.push(layouts[layout].fields.len());
                    layout = layouts.extend(layout, field);
                }
            }
        }
        let merge = Rc::new(Merge { layout: layouts.seal(layout), slots });
        self.merged_layouts.insert((own, inherited), merge.clone());
        merge
    }

    /// The def that a class used as a value stands for, once its arguments hold no variable.
    /// Equal uses share one def.
    pub(super) fn instantiate_if_ready(&mut self, instance: ValueId) -> Evaluated<ValueId> {
        let node = self.store.values[instance];
        let (Kind::Instance(class), false) = (node.kind, node.has_free_variable()) else {
            return Ok(instance);
        };
        if let Some(&def) = self.instances.get(&instance) {
            return Ok(def);
        }
        let span = node.site();
        let def = self.deeper(span, |this| this.instantiate(class, instance, span));
        let def = def.map_err(|problem| match problem.span.start == span.start {
            true => problem,
            false => problem.note_at(
                span,
                format!("in class `{}`, used here", self.store.describe_name(class)),
            ),
        })?;
        self.instances.insert(instance, def);
        Ok(def)
    }

    fn instantiate(
        &mut self,
        class: RecordId,
        instance: ValueId,
        span: Span,
    ) -> Evaluated<ValueId> {
        // A class may use itself while its body is being read.
        self.seal_layout(class);
        let name = self.next_anonymous_string();
        let step = self.store.origins.add_step(StepKind::Instance, span, None);
        let origin = self.store.origins.add(step, None);
        let RecordData { layout, values, checks, .. } = &self.store.records[class];
        let data = RecordData {
            name,
            origin,
            is_anonymous: true,
            layout: *layout,
            values: values.clone(),
            checks: checks.clone(),
            ..RecordData::default()
        };
        self.count_record(&data, span)?;
        let record = self.store.records.push(data);
        self.store.instances.push((record, instance));
        // Used in the default of its own parameter, a class has that one as a field for now.
        if let Some((signature, field)) = self.open_parameter
            && signature == self.class_info(class).signature
        {
            self.add_unset_field(record, field, span);
            self.seal_layout(record);
        }
        // Likewise the variables of a `!foreach` or its kin in its own body.
        if self.open_record == Some(class) {
            for (name, variable) in self.operator_variables.clone() {
                let field =
                    FieldDecl { name, ty: self.type_of(variable), may_stay_unresolved: false };
                self.add_unset_field(record, field, span);
            }
            self.seal_layout(record);
        }
        self.with_bindings(|this, start| {
            let arguments = this.store.values.operands(instance).to_vec();
            this.trace_parent(step, class, &arguments);
            this.bind_arguments(this.class_info(class).signature, &arguments, None);
            let pass = this.pass_over_bindings(start, false);
            this.substitute_record(record, Some(class), &pass)
        })?;
        self.store.add_parent(record, class);
        self.finish_instance(record)
    }
}
