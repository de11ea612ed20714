//! What a function does with denormal values.

use crate::error::Fallible;
use crate::ir::Function;

const FOR_ALL: &str = "denormal-fp-math";
const FOR_FLOATS: &str = "denormal-fp-math-f32";

/// The default keeps them all.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Denormals<'a> {
    pub floats: Mode<'a>,
    /// For every type but `float`.
    pub others: Mode<'a>,
}

/// The two halves of an attribute's value.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mode<'a> {
    results: &'a str,
    operands: &'a str,
}

impl<'a> Denormals<'a> {
    pub fn of(function: &'a Function) -> Self {
        let mode = |key| function.header.attributes.value(key).map(Mode::new);
        let others = mode(FOR_ALL).unwrap_or_default();
        Self { floats: mode(FOR_FLOATS).unwrap_or(others), others }
    }

    /// Refuses a mode that does not exist, or that the target says it cannot have.
    pub fn check(function: &Function, is_possible: impl Fn(Mode) -> bool) -> Fallible<()> {
        let exists =
            |name| matches!(name, "" | "ieee" | "preserve-sign" | "positive-zero" | "dynamic");
        for attribute in
            [FOR_ALL, FOR_FLOATS].iter().filter_map(|key| function.header.attributes.get(key))
        {
            let mode = Mode::new(&attribute.value);
            if !exists(mode.results) || !exists(mode.operands) || !is_possible(mode) {
                let message = format!("`{}` cannot be `{}`", attribute.key, attribute.value);
                return Err(attribute.position.error(message));
            }
        }
        Ok(())
    }
}

impl<'a> Mode<'a> {
    fn new(text: &'a str) -> Self {
        let (results, operands) = text.split_once(',').unwrap_or((text, ""));
        Self { results, operands: if operands.is_empty() { results } else { operands } }
    }

    pub fn flushes_all(self) -> bool {
        self.results == "preserve-sign" && self.operands == self.results
    }

    pub fn keeps_all(self) -> bool {
        [self.results, self.operands].iter().all(|mode| matches!(*mode, "" | "ieee"))
    }

    /// A result may always be left as it is, but in these modes an operand must be taken for zero.
    pub fn must_flush_operands(self) -> bool {
        matches!(self.operands, "preserve-sign" | "positive-zero")
    }
}

/// What the predicates in `defs/` may ask, beside the features.
pub(crate) trait DenormalMode {
    fn denormals(&self) -> Denormals<'_>;
}

/// A processor's features, and the modes of the function that is being compiled for it.
pub(crate) struct InFunction<'a, Features>(pub Features, pub Denormals<'a>);

impl<Features> DenormalMode for InFunction<'_, Features> {
    fn denormals(&self) -> Denormals<'_> {
        self.1
    }
}
