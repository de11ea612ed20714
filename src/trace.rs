//! Shows a function after each stage.

use std::fmt;

/// A step in compiling a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// The IR becomes a graph, with its arguments, results and accesses to memory cut into registers.
    Read,
    /// The combines that must see operations as they were written, such as fusing to `fma`.
    Simplify,
    /// Each operation becomes those that the processor has.
    Legalize,
    /// The combines on what legalizing left.
    Combine,
    /// Patterns turn nodes into instructions.
    Select,
    /// The instructions get their registers, and become text.
    Print,
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// Gets the name of a function, a stage, and a listing of the function after that stage.
pub(crate) type Observer<'a> = dyn FnMut(&str, Stage, &str) + 'a;

pub(crate) struct Trace<'a, 'o> {
    pub function: &'a str,
    pub observer: Option<&'a mut Observer<'o>>,
}

impl Trace<'_, '_> {
    pub fn show(&mut self, stage: Stage, listing: impl FnOnce() -> String) {
        if let Some(observer) = &mut self.observer {
            observer(self.function, stage, &listing());
        }
    }
}
