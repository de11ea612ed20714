//! AMDGPU. After selection, a function goes through these modules in the order of `write`.

mod allocate;
mod constants;
mod expand;
mod hazards;
mod operands;
mod print;
mod program;
mod sdwa;

#[allow(private_bounds, reason = "the traits that ask for this crate's own are not exported")]
mod tables {
    include!(concat!(env!("OUT_DIR"), "/amdgpu.rs"));
}

use tables::{Feature, Features, Predicate, Predicates, Processor};

use crate::dag::Dag;
use crate::denormals::InFunction;
use crate::error::Fallible;
use crate::ir::{Extension, Function, Slot};
use crate::rewrite::Rules;
use crate::target::{Assembly, Target};
use crate::text::Lines;
use crate::trace::Trace;
use crate::types::{Scalar, Type};
use crate::{Error, select};

crate::target::subtargets!(tables);
select::selector!(tables);

pub(crate) struct Amdgpu {
    processor: Processor,
    features: Features,
}

impl Amdgpu {
    pub fn new(processor: &str, flags: &str) -> Result<Self, Error> {
        let (processor, features) = features_of(processor, flags)?;
        Ok(Self { processor, features })
    }

    fn predicates(&self, function: &Function) -> Predicates {
        Predicates::of(&InFunction(self.features, function))
    }

    /// Refuses a function whose own attributes ask for other code than the command line does.
    fn check(&self, function: &Function) -> Fallible<()> {
        let refuse = |message: String| Err(function.position.error(message));
        let mut features = function.attribute("target-features").unwrap_or_default().split(',');
        let wide_waves = format!("+{}", Feature::FeatureWave64.flag());
        match (function.convention.as_deref(), function.attribute("target-cpu")) {
            (Some(other), _) if other != "fastcc" => {
                refuse(format!("the convention `{other}` is not supported"))
            }
            (_, Some(other)) if !other.is_empty() && other != self.processor() => {
                refuse(format!("this function is for {other}, not for {}", self.processor()))
            }
            _ if self.predicates(function).contains(Predicate::IsWave32)
                && features.any(|f| f == wide_waves) =>
            {
                refuse(format!("this function needs `-mattr={wide_waves}`"))
            }
            _ => Ok(()),
        }
    }
}

impl Target for Amdgpu {
    fn processor(&self) -> &'static str {
        self.processor.name()
    }

    fn carrier(&self, ty: Type, slot: &Slot, is_result: bool) -> Option<Type> {
        let packs = ty.is_vector() && self.features.contains(Feature::FeatureHalves);
        match ty.lane {
            Scalar::F16 if packs => Some(Type { lanes: 2, ..ty }),
            Scalar::I8 | Scalar::BF16 => None,
            Scalar::I1 | Scalar::I16 if ty.is_vector() => None,
            Scalar::I16 if is_result && slot.extension.is_some() => Some(Scalar::I32.into()),
            Scalar::I1 => Some(Scalar::I32.into()),
            lane => Some(lane.into()),
        }
    }

    fn truth_extension(&self) -> Extension {
        Extension::Zero
    }

    fn rules(&self, function: &Function) -> Rules<'_> {
        rules_for(self.predicates(function), self.processor())
    }

    fn write(&self, function: &Function, dag: &Dag, trace: &mut Trace) -> Fallible<Assembly> {
        self.check(function)?;
        let predicates = self.predicates(function);
        let selected = select::all(dag, self.processor(), trace, |view, node| {
            let mut choice = pick(view, node, &predicates)?;
            expand::fold_signs(&mut choice.tree, dag);
            Some(choice)
        })?;
        let mut program = expand::program(self, function, dag, &selected, predicates)?;
        sdwa::fold_halves(&mut program);
        operands::legalize(&mut program);
        allocate::registers(&mut program, function.position)?;
        Ok(Assembly { text: print::function(function, &program)?, ..Assembly::default() })
    }

    fn header(&self) -> Lines {
        let mut lines = Lines::default();
        lines.indented(".text");
        lines
    }
}
