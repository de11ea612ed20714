//! NVIDIA's PTX: the surface intrinsics, and the libdevice function for each math operation.
//!
//! ```
//! use tdgen_backend::nvptx::{self, Intrinsic, IntrinsicType, MathOp, ValueType};
//!
//! let load = Intrinsic::from_name("llvm.nvvm.suld.2d.v2i32.clamp").unwrap();
//! assert_eq!(load.results(), [IntrinsicType::Value(ValueType::I32); 2]);
//!
//! let call = nvptx::libdevice_call(MathOp::Sin, ValueType::F32, true).unwrap();
//! assert_eq!(call.callee, "__nv_fast_sinf");
//! ```

mod calls;
mod parameters;
mod print;

#[allow(private_bounds, reason = "the traits that ask for this crate's own are not exported")]
mod tables {
    include!(concat!(env!("OUT_DIR"), "/nvptx.rs"));
}

use tables::{Feature, Features, Predicates, Processor, PtxVersion, Registers};
pub use tables::{
    Intrinsic, IntrinsicOperand, IntrinsicProperty, IntrinsicType, LibdeviceCalls,
    LibdeviceCallsRow, MathOp, ValueType, libdevice_call,
};

use crate::dag::{Dag, Op};
use crate::denormals::InFunction;
use crate::error::Fallible;
use crate::ir::{Extension, Function, Instruction, Slot};
use crate::rewrite::Rules;
use crate::target::{Assembly, Target};
use crate::text::Lines;
use crate::trace::Trace;
use crate::types::{Scalar, Type};
use crate::{Error, select};

crate::target::subtargets!(tables);
select::selector!(tables);

pub(crate) struct Nvptx {
    processor: Processor,
    features: Features,
    version: PtxVersion,
    uses_libdevice: bool,
}

impl Nvptx {
    pub fn new(processor: &str, flags: &str, uses_libdevice: bool) -> Result<Self, Error> {
        let (processor, features) = features_of(processor, flags)?;
        let newest = |features: Features| {
            let has = |version: &&PtxVersion| {
                Feature::from_name(version.name()).is_some_and(|f| features.contains(f))
            };
            PtxVersion::ALL.iter().rfind(has).copied()
        };
        let version =
            newest(features).filter(|&version| Some(version) >= newest(Features::of(processor)));
        let version =
            version.ok_or_else(|| Error::new(format!("{} needs a newer PTX", processor.name())))?;
        Ok(Self { processor, features, version, uses_libdevice })
    }

    fn predicates(&self, function: &Function) -> Predicates {
        Predicates::of(&InFunction(self.features, function))
    }
}

impl Target for Nvptx {
    fn processor(&self) -> &'static str {
        self.processor.name()
    }

    fn carrier(&self, ty: Type, slot: &Slot, is_result: bool) -> Option<Type> {
        let pair = Type { lanes: 2, ..ty };
        let is_returned_alone = is_result && !slot.shape.is_struct && !ty.is_vector();
        match ty.lane {
            Scalar::I1 | Scalar::I16 if is_returned_alone => Some(Scalar::I32.into()),
            Scalar::I1 => Some(Scalar::I16.into()),
            _ if ty.is_vector() && registers_for(pair).is_some() => Some(pair),
            lane => registers_for(lane.into()).map(|_| lane.into()),
        }
    }

    fn truth_extension(&self) -> Extension {
        Extension::Sign
    }

    fn own_operation(&self, name: &str, instruction: &Instruction) -> Fallible<Option<Op>> {
        calls::operation(name, instruction, self.uses_libdevice)
    }

    fn rules(&self, function: &Function) -> Rules<'_> {
        rules_for(self.predicates(function), self.processor())
    }

    fn write(&self, function: &Function, dag: &Dag, trace: &mut Trace) -> Fallible<Assembly> {
        let signature = parameters::Signature::of(self, function)?;
        let predicates = self.predicates(function);
        let selected =
            select::all(dag, self.processor(), trace, |view, node| pick(view, node, &predicates))?;
        print::function(&signature, dag, &selected)
    }

    fn header(&self) -> Lines {
        let mut lines = Lines::default();
        lines.flush_left(format_args!(".version {}", self.version.directive()));
        lines.flush_left(format_args!(".target {}", self.processor()));
        lines.flush_left(".address_size 64");
        lines
    }
}

fn registers_for(ty: Type) -> Option<Registers> {
    let ty = ValueType::from_name(&ty.to_string())?;
    Registers::ALL.iter().copied().find(|registers| registers.reg_types().contains(&ty))
}
