//! Template arguments: matching them with parameters, and binding them.

use rustc_hash::FxHashSet;

use super::{Evaluated, Evaluator};
use crate::diagnostic::Problem;
use crate::store::{Parameter, ParentArgument, RecordId, SignatureId, ValueId};
use crate::syntax::ast::{Argument, ClassUse};

/// Whether arguments take their parameters' types.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Conversion {
    Convert,
    /// What a multiclass hands to its parent stays as it is.
    AsGiven,
}

/// The parameters that have an argument.
#[derive(Default)]
struct Given {
    /// How many are given by position.
    leading: usize,
    named: FxHashSet<usize>,
}

impl Evaluator {
    /// Gives each argument's position or qualified name, followed by its value.
    pub(super) fn lower_arguments(
        &mut self,
        signature: SignatureId,
        class_use: &ClassUse,
        conversion: Conversion,
    ) -> Evaluated<Vec<ValueId>> {
        let mut arguments = Vec::with_capacity(2 * class_use.arguments.len());
        let (mut seen_named, mut given) = (false, Given::default());
        for (position, argument) in class_use.arguments.iter().enumerate() {
            if seen_named && argument.name.is_none() {
                return Err(Problem::error(
                    argument.value.span,
                    "an argument without a name cannot follow a named one",
                ));
            }
            seen_named = argument.name.is_some();
            let (key, parameter) = self.parameter_for(signature, position, argument, &mut given)?;
            observe!(self.mention_argument(argument, signature));
            let value = self.lower(&argument.value, Some(parameter.ty))?;
            if seen_named && value == ValueId::UNSET {
                return Err(Problem::error(argument.value.span, "a named argument cannot be `?`"));
            }
            arguments.extend([key, value]);
        }

        // Every argument of the wrong type is reported, not only the first.
        let mut outcome = Ok(());
        for (pair, argument) in arguments.chunks_exact_mut(2).zip(&class_use.arguments) {
            let parameter = self.store.signatures[signature.0].parameters
                [self.parameter_index(signature, pair[0])];
            let types = &self.store.types;
            let converted =
                match (conversion, types.width(self.type_of(pair[1])), types.width(parameter.ty)) {
                    (Conversion::Convert, ..) => {
                        self.coerce(pair[1], parameter.ty, argument.value.span)
                    }
                    (Conversion::AsGiven, Some(given), Some(wanted)) if given < wanted => None,
                    (Conversion::AsGiven, ..) => Some(pair[1]),
                };
            match converted {
                Some(value) => pair[1] = value,
                None => {
                    let wanted = format!(
                        "`{}` for the argument `{}`",
                        self.store.type_name(parameter.ty),
                        self.spell(parameter.name)
                    );
                    let earlier = std::mem::replace(
                        &mut outcome,
                        Err(self.expected(&wanted, pair[1], argument.value.span)),
                    );
                    self.recover(earlier)?;
                }
            }
        }
        outcome?;
        self.check_all_given(signature, &given, class_use)?;
        Ok(arguments)
    }

    /// Lets an error in an inherited value point at the class that wrote it. A def keeps no such
    /// places, since it is shown itself.
    pub(super) fn note_parent_arguments(
        &mut self,
        record: RecordId,
        parent: RecordId,
        class_use: &ClassUse,
        arguments: &[ValueId],
    ) {
        if self.store.records[record].class.is_none() {
            return;
        }
        let signature = self.class_info(parent).signature;
        for (pair, written) in arguments.chunks_exact(2).zip(&class_use.arguments) {
            let index = self.parameter_index(signature, pair[0]);
            let parameter = self.store.signatures[signature.0].parameters[index].qualified_name;
            let argument = ParentArgument { parameter, value: pair[1], span: written.value.span };
            if let Some(class) = &mut self.store.records[record].class {
                class.parent_arguments.push(argument);
            }
        }
    }

    fn parameter_for(
        &mut self,
        signature: SignatureId,
        position: usize,
        argument: &Argument,
        given: &mut Given,
    ) -> Evaluated<(ValueId, Parameter)> {
        let (owner, parameters) = (
            self.store.signatures[signature.0].owner,
            &self.store.signatures[signature.0].parameters,
        );
        let Some(written) = argument.name else {
            let Some(&parameter) = parameters.get(position) else {
                let message = format!(
                    "too many arguments: `{}` takes {}",
                    self.spell(owner),
                    parameters.len()
                );
                return Err(Problem::error(argument.value.span, message));
            };
            given.leading += 1;
            return Ok((self.store.values.int(position as i64), parameter));
        };
        let name = self.name(written);
        let Some(index) = self.store.signatures[signature.0].position_of(name) else {
            let what = format!("`{}` has no argument", self.spell(owner));
            return Err(self.unknown(
                &what,
                name,
                written.span,
                &mut parameters.iter().map(|parameter| parameter.name),
            ));
        };
        if index < given.leading || !given.named.insert(index) {
            return Err(Problem::error(
                written.span,
                format!("the argument `{}` is given twice", self.spell(name)),
            ));
        }
        Ok((parameters[index].qualified_name.value(), parameters[index]))
    }

    /// `key` is an argument's position, or its qualified name.
    fn parameter_index(&self, signature: SignatureId, key: ValueId) -> usize {
        let values = &self.store.values;
        if let Some(position) = values.as_int(key) {
            return position as usize;
        }
        let name = values.as_symbol(key);
        name.and_then(|name| self.store.signatures[signature.0].position_of(name))
            .unwrap_or_default()
    }

    fn check_all_given(
        &self,
        signature: SignatureId,
        given: &Given,
        class_use: &ClassUse,
    ) -> Evaluated<()> {
        for (index, parameter) in
            self.store.signatures[signature.0].parameters.iter().enumerate().skip(given.leading)
        {
            if !self.store.values[parameter.default].is_complete() && !given.named.contains(&index)
            {
                let (owner, name) =
                    (self.spell(self.name(class_use.name)), self.spell(parameter.name));
                let problem = Problem::error(
                    class_use.name.span,
                    format!("`{owner}` needs a value for its argument `{name}`"),
                );
                let problem = problem.note_at(parameter.span, "declared here");
                return Err(match parameter.default.is_concrete() {
                    true => problem,
                    false => problem.note(
                        "a default does not count if it holds `?`, or takes its value from \
                         `!foldl`, `!isa`, `!exists` or `!instances`",
                    ),
                });
            }
        }
        Ok(())
    }

    /// Binds every parameter to its argument or its default, and `NAME` to `name` if there is one.
    pub(super) fn bind_arguments(
        &mut self,
        signature: SignatureId,
        arguments: &[ValueId],
        name: Option<ValueId>,
    ) {
        let start = self.bindings.len();
        self.count_steps(self.store.signatures[signature.0].parameters.len());
        let name_variable = self.store.signatures[signature.0].name_variable;
        let mask = self.store.values[name_variable].mask;
        for index in 0..self.store.signatures[signature.0].parameters.len() {
            let parameter = &self.store.signatures[signature.0].parameters[index];
            self.bind(parameter.qualified_name, mask, parameter.default);
        }
        for pair in arguments.chunks_exact(2) {
            let index = self.parameter_index(signature, pair[0]);
            self.bindings[start + index].value = pair[1];
        }
        if let Some(name) = name {
            self.bind_variable(name_variable, name);
        }
    }
}
