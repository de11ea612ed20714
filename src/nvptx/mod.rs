//! NVIDIA's PTX: its intrinsics, and the libdevice function for each math operation.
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

mod convention;
mod declarations;
mod inline;
mod intrinsics;
mod memory;
mod names;
mod print;
mod variables;

#[allow(private_bounds, reason = "the traits that ask for this crate's own are not exported")]
mod tables {
    include!(concat!(env!("OUT_DIR"), "/nvptx.rs"));
}

use intrinsics::Libdevice;
use tables::{Directive, Features, Predicates, Processor, PtxVersion, Registers};
pub use tables::{
    Intrinsic, IntrinsicOperand, IntrinsicProperty, IntrinsicType, LibdeviceCalls,
    LibdeviceCallsRow, MathOp, ValueType, libdevice_call,
};

use crate::dag::{Dag, Op, Value};
use crate::denormals::{Denormals, InFunction};
use crate::error::Fallible;
use crate::flags::Flags;
use crate::ir::{Function, Instruction, Module};
use crate::rewrite::Rules;
use crate::target::{Fields, Memory, Output, Target};
use crate::text::Lines;
use crate::trace::Trace;
use crate::types::Type;
use crate::{Error, select};

crate::target::subtargets!(tables);
select::selector!(tables);

#[derive(Clone, Copy)]
pub(crate) struct Nvptx {
    processor: Processor,
    features: Features,
    version: PtxVersion,
    libdevice: Libdevice,
}

impl Nvptx {
    pub fn new(processor: &str, flags: &str, uses_libdevice: bool) -> Result<Self, Error> {
        let (processor, features) = features_of(processor, flags)?;
        let newest = |features: Features| {
            PtxVersion::ALL.iter().copied().rfind(|&version| features.contains(version.into()))
        };
        let version =
            newest(features).filter(|&version| Some(version) >= newest(Features::of(processor)));
        let version =
            version.ok_or_else(|| Error::new(format!("{} needs a newer PTX", processor.name())))?;
        let libdevice = if uses_libdevice { Libdevice::Always } else { Libdevice::Never };
        Ok(Self { processor, features, version, libdevice })
    }

    fn predicates(&self, denormals: Denormals) -> Predicates {
        Predicates::of(&InFunction(self.features, denormals))
    }
}

impl Target for Nvptx {
    fn processor(&self) -> &'static str {
        self.processor.name()
    }

    /// A function of libdevice's own, linked into the module, must not be turned into a call of itself.
    fn asked_for_by(&self, function: &Function) -> Fallible<Option<Box<dyn Target>>> {
        if self.libdevice == Libdevice::Never || !function.header.name.starts_with("__nv_") {
            return Ok(None);
        }
        Ok(Some(Box::new(Self { libdevice: Libdevice::WhereNoInstruction, ..*self })))
    }

    fn honours(&self, attribute: &str) -> bool {
        // A device has no shared libraries, so there is nothing to hide a symbol from.
        matches!(attribute, "byval" | "nvvm.grid_constant" | "comdat" | "hidden" | "protected")
            || Directive::ALL.iter().any(|directive| directive.attribute() == attribute)
    }

    fn has_register(&self, ty: Type) -> bool {
        registers_for(ty).is_some()
    }

    fn enter(&self, dag: &mut Dag, function: &Function) -> Fallible<Vec<Fields>> {
        // `.ftz` flushes operands and results together, and keeps their signs.
        Denormals::check(function, |mode| mode.flushes_all() || !mode.must_flush_operands())?;
        convention::enter(self, dag, function)
    }

    fn leave(&self, dag: &mut Dag, function: &Function, result: &[Value]) -> Fallible<()> {
        convention::leave(dag, function, result)
    }

    fn memory(&self) -> Option<&dyn Memory> {
        Some(self)
    }

    fn own_operation(&self, name: &str, instruction: &Instruction) -> Fallible<Option<Op>> {
        intrinsics::operation(name, instruction, self.libdevice)
    }

    fn rules(&self, function: &Function) -> Rules<'_> {
        rules_for(self.predicates(Denormals::of(function)), self.processor())
    }

    fn write(
        &self,
        module: &Module,
        function: &Function,
        dag: Dag,
        trace: &mut Trace,
    ) -> Fallible<Output> {
        let dag = convention::expand_libcalls(module, dag)?;
        let [own, keeping] =
            [Denormals::of(function), Denormals::default()].map(|it| self.predicates(it));
        let selected = select::all(&dag, self.processor(), trace, |view, node| {
            let keeps_denormals = dag.node(node).flags.contains(Flags::KEEPS_DENORMALS);
            pick(view, node, if keeps_denormals { &keeping } else { &own })
        })?;
        print::function(self, module, function, &dag, &selected)
    }

    fn variables(&self, module: &Module) -> Fallible<Output> {
        memory::check_data_layout(module)?;
        variables::define_all(self, module)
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
    let ty = value_type(ty)?;
    Registers::ALL.iter().copied().find(|registers| registers.reg_types().contains(&ty))
}
