//! What the common stages ask of a target.

use std::collections::BTreeSet;

use crate::dag::{Dag, Op};
use crate::error::Fallible;
use crate::ir::{Extension, Function, Instruction, Slot};
use crate::rewrite::Rules;
use crate::text::Lines;
use crate::trace::Trace;
use crate::types::Type;

pub(crate) trait Target: Send + Sync {
    fn processor(&self) -> &'static str;

    /// The target to use instead for this function, if its attributes can choose one.
    fn asked_for_by(&self, _function: &Function) -> Fallible<Option<Box<dyn Target>>> {
        Ok(None)
    }

    /// The type of the registers that pass a field of type `ty`: some lanes of it, or a wider integer.
    fn carrier(&self, ty: Type, slot: &Slot, is_result: bool) -> Option<Type>;

    /// How a returned `i1` is widened where the function does not say.
    fn truth_extension(&self) -> Extension;

    /// The target's own meaning for the instruction or the callee `name`, if it has one.
    fn own_operation(&self, _name: &str, _instruction: &Instruction) -> Fallible<Option<Op>> {
        Ok(None)
    }

    fn rules(&self, function: &Function) -> Rules<'_>;

    /// Selects and prints a function whose graph is legal.
    fn write(&self, function: &Function, dag: &Dag, trace: &mut Trace) -> Fallible<Assembly>;

    /// What a file starts with.
    fn header(&self) -> Lines;
}

/// A function's text, and the declarations that must come before it.
#[derive(Default)]
pub(crate) struct Assembly {
    pub declarations: BTreeSet<String>,
    pub text: Lines,
}

/// One register's worth of a parameter or a result.
#[derive(Clone, Copy)]
pub(crate) struct Piece {
    pub field: usize,
    pub first_lane: usize,
    pub carrier: Type,
}

pub(crate) fn pieces(target: &dyn Target, slot: &Slot, is_result: bool) -> Fallible<Vec<Piece>> {
    let mut pieces = Vec::new();
    for (field, &ty) in slot.shape.fields.iter().enumerate() {
        let carrier = target.carrier(ty, slot, is_result).ok_or_else(|| {
            let (ty, processor) = (ty.ir_name(), target.processor());
            slot.position.error(format!("passing `{ty}` is not supported on {processor}"))
        })?;
        let starts = (0..ty.lanes).step_by(carrier.lanes);
        pieces.extend(starts.map(|first_lane| Piece { field, first_lane, carrier }));
    }
    Ok(pieces)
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
            Ok((processor, features))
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
