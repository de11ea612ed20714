//! AMDGPU. After selection, a function goes through these modules in the order of `write`.

mod allocate;
mod constants;
mod convention;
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

use tables::{Feature, Features, OwnIntrinsic, Predicates, Processor};

use crate::common::is_spelt;
use crate::dag::{Dag, Op, Value};
use crate::denormals::{Denormals, InFunction};
use crate::error::Fallible;
use crate::ir::{Function, Instruction, Linkage, Module};
use crate::lower::check_signature;
use crate::rewrite::Rules;
use crate::target::{Fields, Memory, Output, Target};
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
        Predicates::of(&InFunction(self.features, Denormals::of(function)))
    }
}

impl Target for Amdgpu {
    fn processor(&self) -> &'static str {
        self.processor.name()
    }

    /// As with llc, a function may name its own processor and features. Those that `defs/` lacks are
    /// about instructions that are never selected.
    fn asked_for_by(&self, function: &Function) -> Fallible<Option<Box<dyn Target>>> {
        let (attributes, position) = (&function.header.attributes, function.header.position);
        let processor = attributes.value("target-cpu").filter(|name| !name.is_empty());
        let features = attributes.value("target-features").unwrap_or_default().split(',');
        let known = features.filter(|flag| flag.get(1..).and_then(Feature::from_flag).is_some());
        let flags = known.fold(self.flags.clone(), |flags, flag| flags + "," + flag);
        let target = Self::new(processor.unwrap_or(self.processor()), &flags);
        Ok(Some(Box::new(target.map_err(|error| position.error(error.message()))?)))
    }

    fn honours(&self, attribute: &str) -> bool {
        matches!(attribute, "section" | "comdat" | "hidden" | "protected")
            || attribute.starts_with("amdgpu-no-")
    }

    fn has_register(&self, ty: Type) -> bool {
        match (ty.lane, ty.lanes) {
            (Scalar::F16, 2) => self.features.contains(Feature::FeatureHalves),
            (Scalar::I32, 2) | (_, 1) => true,
            _ => false,
        }
    }

    fn enter(&self, dag: &mut Dag, function: &Function) -> Fallible<Vec<Fields>> {
        // The mode is a register, which the caller sets.
        Denormals::check(function, |_| true)?;
        convention::enter(self, dag, function)
    }

    fn leave(&self, dag: &mut Dag, function: &Function, result: &[Value]) -> Fallible<()> {
        convention::leave(self, dag, function, result)
    }

    fn memory(&self) -> Option<&dyn Memory> {
        None
    }

    fn own_operation(&self, name: &str, call: &Instruction) -> Fallible<Option<Op>> {
        let Some(intrinsic) = OwnIntrinsic::ALL.iter().find(|it| is_spelt(name, it.text())) else {
            return Ok(None);
        };
        let ty = call.shape.ty().unwrap_or(Scalar::I32.into());
        check_signature(name, call, &[ty], &[ty])?;
        Ok(Some(Op::Named(intrinsic.meaning())))
    }

    fn rules(&self, function: &Function) -> Rules<'_> {
        rules_for(self.predicates(function), self.processor())
    }

    fn write(
        &self,
        _: &Module,
        function: &Function,
        dag: Dag,
        trace: &mut Trace,
    ) -> Fallible<Output> {
        let dag = &dag;
        let predicates = self.predicates(function);
        let selected = select::all(dag, self.processor(), trace, |view, node| {
            let mut choice = pick(view, node, &predicates)?;
            expand::fold_signs(&mut choice.tree, dag);
            Some(choice)
        })?;
        let mut program = expand::program(self, function, dag, &selected, predicates)?;
        sdwa::fold_halves(&mut program);
        operands::legalize(&mut program);
        allocate::registers(&mut program, function.header.position)?;
        Ok(Output { text: print::function(function, &program)?, ..Output::default() })
    }

    fn variables(&self, module: &Module) -> Fallible<Output> {
        let mut headers = module.contents.variables.iter().map(|variable| &variable.header);
        match headers.find(|header| header.linkage != Linkage::Elsewhere) {
            Some(header) => Err(header
                .position
                .error(format!("a variable is not supported on {}", self.processor()))),
            None => Ok(Output::default()),
        }
    }

    fn header(&self) -> Lines {
        let mut lines = Lines::default();
        lines.indented(".text");
        lines
    }
}
