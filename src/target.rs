//! What the common stages ask of a target.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use crate::dag::{Dag, Op, Value};
use crate::error::Fallible;
use crate::ir::{Call, Function, GlobalId, Instruction, Module};
use crate::rewrite::Rules;
use crate::text::Lines;
use crate::trace::Trace;
use crate::types::{Layout, Type};

/// A value of IR in a graph: one for each scalar and vector in it.
pub(crate) type Fields = SmallVec<[Value; 3]>;

pub(crate) trait Target: Send + Sync {
    fn processor(&self) -> &'static str;

    /// The target to use instead for this function, if its attributes can choose one.
    fn asked_for_by(&self, _function: &Function) -> Fallible<Option<Box<dyn Target>>> {
        Ok(None)
    }

    /// Whether the target does what this attribute asks, or refuses it itself where it cannot.
    fn honours(&self, attribute: &str) -> bool;

    /// Whether one register, or a pair of them, holds a value of this type.
    fn has_register(&self, ty: Type) -> bool;

    /// Starts a function's graph, and gives its parameters.
    fn enter(&self, dag: &mut Dag, function: &Function) -> Fallible<Vec<Fields>>;

    /// Returns `result` from the function.
    fn leave(&self, dag: &mut Dag, function: &Function, result: &[Value]) -> Fallible<()>;

    /// `None` if functions must be one block that neither touches memory nor calls.
    fn memory(&self) -> Option<&dyn Memory>;

    /// The target's own meaning for the instruction or the callee `name`, if it has one.
    fn own_operation(&self, name: &str, instruction: &Instruction) -> Fallible<Option<Op>>;

    fn rules(&self, function: &Function) -> Rules<'_>;

    /// Selects and prints a function whose graph is legal.
    fn write(
        &self,
        module: &Module,
        function: &Function,
        dag: Dag,
        trace: &mut Trace,
    ) -> Fallible<Output>;

    /// What a file starts with.
    fn header(&self) -> Lines;

    /// Defines the module's variables.
    fn variables(&self, module: &Module) -> Fallible<Output>;
}

/// Where a target keeps things, and how it calls. Errors are at the graph's current origin.
pub(crate) trait Memory {
    /// Whether IR may use the address space with this number, to read or also to write.
    fn can_access(&self, space: u32, writes: bool) -> bool;

    /// The address of a function or a variable, as IR has it.
    fn address_of(&self, dag: &mut Dag, module: &Module, id: GlobalId) -> Fallible<Value>;

    /// The address in `space` of a new object on the stack.
    fn allocate(&self, dag: &mut Dag, layout: Layout, space: u32) -> Fallible<Value>;

    /// `pointer` is the callee, if the call does not name it.
    fn call(
        &self,
        dag: &mut Dag,
        module: &Module,
        call: &Call,
        pointer: Option<Value>,
        arguments: &[Fields],
    ) -> Fallible<Fields>;
}

/// Assembly, and the declarations that must come before it.
#[derive(Default)]
pub(crate) struct Output {
    pub declarations: BTreeSet<String>,
    pub text: Lines,
}

/// Defines `features_of`, which reads `-mcpu` and `-mattr`, and `rules_for`, for
/// the generated module `$tables`. Each target's tables have types of their own, of the same names.
macro_rules! subtargets {
    ($tables:ident) => {
        impl $tables::Subtarget for $crate::denormals::InFunction<'_, $tables::Features> {
            fn features(&self) -> $tables::Features {
                self.0
            }
        }

        fn features_of(
            cpu: &str,
            flags: &str,
        ) -> Result<($tables::Processor, $tables::Features), $crate::Error> {
            use $crate::{Error, text::joined};
            use $tables::{Feature, Features, Processor};
            let processor = Processor::from_name(cpu).ok_or_else(|| {
                let known = joined(Processor::ALL.iter().map(|known| known.name()));
                Error::new(format!("expected a processor, found `{cpu}`; the target has {known}"))
            })?;
            let features = Features::of(processor).with_flags(flags).map_err(|item| {
                let known = joined(Feature::ALL.iter().map(|known| known.flag()));
                Error::new(format!(
                    "expected `+` or `-` and a feature, found `{item}`; the target has {known}"
                ))
            })?;
            let is_possible = |feature: Feature| {
                Features::of(processor).contains(feature)
                    || $tables::OptionalFeature::try_from(feature).is_ok()
            };
            match Feature::ALL.iter().find(|&&it| features.contains(it) && !is_possible(it)) {
                Some(it) => {
                    Err(Error::new(format!("{cpu} cannot have the feature `{}`", it.flag())))
                }
                None => Ok((processor, features)),
            }
        }

        fn rules_for(
            predicates: $tables::Predicates,
            processor: &str,
        ) -> $crate::rewrite::Rules<'_> {
            use $tables::{Predicate, legalizer};
            let holds =
                |name: &str| Predicate::from_name(name).is_some_and(|p| predicates.contains(p));
            $crate::rewrite::Rules::new(legalizer::RULES, legalizer::COMBINES, holds, processor)
        }
    };
}
pub(crate) use subtargets;
