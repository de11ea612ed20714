//! What a function does with denormal `f32` values.

use crate::ir::Function;

/// The two halves of the attribute `"denormal-fp-math-f32"`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Denormals<'a> {
    results: &'a str,
    operands: &'a str,
}

impl<'a> Denormals<'a> {
    pub fn of(function: &'a Function) -> Self {
        let mode = function.attribute("denormal-fp-math-f32");
        let mode = mode.or(function.attribute("denormal-fp-math")).unwrap_or_default();
        let (results, operands) = mode.split_once(',').unwrap_or((mode, ""));
        Self { results, operands: if operands.is_empty() { results } else { operands } }
    }

    pub fn flushes_results(self) -> bool {
        self.results == "preserve-sign"
    }

    pub fn flushes_all(self) -> bool {
        self.flushes_results() && self.operands == self.results
    }

    pub fn keeps_all(self) -> bool {
        [self.results, self.operands].iter().all(|mode| matches!(*mode, "" | "ieee"))
    }
}

/// What the predicates in `defs/` may ask, beside the features.
pub(crate) trait DenormalMode {
    fn denormals(&self) -> Denormals<'_>;
}

/// A processor's features, and the function that is being compiled for it.
pub(crate) struct InFunction<'a, Features>(pub Features, pub &'a Function);

impl<Features> DenormalMode for InFunction<'_, Features> {
    fn denormals(&self) -> Denormals<'_> {
        Denormals::of(self.1)
    }
}
