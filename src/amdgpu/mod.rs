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

use tables::{Feature, Features, Predicates, Processor};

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
    /// As `-mattr` gave them.
    flags: String,
}

impl Amdgpu {
    pub fn new(processor: &str, flags: &str) -> Result<Self, Error> {
        let (processor, features) = features_of(processor, flags)?;
        Ok(Self { processor, features, flags: flags.to_owned() })
    }

    fn predicates(&self, function: &Function) -> Predicates {
        Predicates::of(&InFunction(self.features, function))
    }
}

impl Target for Amdgpu {
    fn processor(&self) -> &'static str {
        self.processor.name()
    }

    /// As with llc, a function may name its own processor, and its own number of lanes.
    fn asked_for_by(&self, function: &Function) -> Fallible<Option<Box<dyn Target>>> {
        let processor = function.attribute("target-cpu").filter(|name| !name.is_empty());
        let features = function.attribute("target-features").unwrap_or_default().split(',');
        let waves = features.filter(|flag| flag.get(1..) == Some(Feature::FeatureWave64.flag()));
        let flags = waves.fold(self.flags.clone(), |flags, flag| flags + "," + flag);
        let target = Self::new(processor.unwrap_or(self.processor()), &flags);
        Ok(Some(Box::new(target.map_err(|error| function.position.error(error.message()))?)))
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
        if let Some(other) = function.convention.as_ref().filter(|name| *name != "fastcc") {
            return Err(function
                .position
                .error(format!("the convention `{other}` is not supported")));
        }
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
