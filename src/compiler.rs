//! The stages, in order.

use std::fmt;

use crate::amdgpu::Amdgpu;
use crate::error::Fallible;
use crate::ir::Linkage;
use crate::nvptx::Nvptx;
use crate::target::Target;
use crate::trace::{Observer, Stage, Trace};
use crate::{Error, Module, lower};

/// What to compile for.
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    triple: String,
    processor: String,
    features: String,
    uses_libdevice: bool,
}

impl Options {
    /// As `-mtriple` and `-mcpu` say, such as `nvptx64` and `sm_80`, or `amdgcn` and `gfx1200`.
    pub fn new(triple: impl Into<String>, processor: impl Into<String>) -> Self {
        let (triple, processor) = (triple.into(), processor.into());
        Self { triple, processor, features: String::new(), uses_libdevice: false }
    }

    /// Switches features on and off as `-mattr` does, such as with `+ptx78`. Each call adds to those
    /// before it.
    pub fn features(self, list: impl Into<String>) -> Self {
        Self { features: self.features + "," + &list.into(), ..self }
    }

    /// Whether math operations become calls of NVIDIA's libdevice.
    pub fn libdevice(self, uses_libdevice: bool) -> Self {
        Self { uses_libdevice, ..self }
    }
}

/// Compiles modules for one processor.
pub struct Compiler {
    pub(crate) target: Box<dyn Target>,
}

impl Compiler {
    /// # Errors
    ///
    /// If `options` name a target, a system, a processor or a feature that does not exist, or a
    /// feature that the processor cannot have.
    pub fn new(options: &Options) -> Result<Self, Error> {
        let Options { triple, processor, features, uses_libdevice } = options;
        let target: Box<dyn Target> = match triple.split('-').next() {
            Some("nvptx64") => {
                check_system(triple, &["cuda"])?;
                Box::new(Nvptx::new(processor, features, *uses_libdevice)?)
            }
            Some("amdgcn") if *uses_libdevice => {
                return Err(Error::new("libdevice is only for nvptx64"));
            }
            Some("amdgcn") => {
                check_system(triple, &["amdhsa", "amdpal", "mesa3d"])?;
                Box::new(Amdgpu::new(processor, features)?)
            }
            _ => {
                return Err(Error::new(format!(
                    "expected the target nvptx64 or amdgcn, found `{triple}`"
                )));
            }
        };
        Ok(Self { target })
    }

    /// The assembly of the whole module.
    ///
    /// # Errors
    ///
    /// At the first instruction, type or function that the processor has no rule for.
    pub fn compile(&self, module: &Module) -> Result<String, Error> {
        self.run(module, None).map_err(|problem| module.locate(problem))
    }

    /// Like [`compile`](Self::compile), and calls `observer` after each stage with the function's
    /// name and a listing that names the rules that fired. Listings are for people, and may change.
    ///
    /// # Errors
    ///
    /// As for [`compile`](Self::compile).
    pub fn compile_observed(
        &self,
        module: &Module,
        mut observer: impl FnMut(&str, Stage, &str),
    ) -> Result<String, Error> {
        self.run(module, Some(&mut observer)).map_err(|problem| module.locate(problem))
    }

    fn run(&self, module: &Module, mut observer: Option<&mut Observer>) -> Fallible<String> {
        let mut file = self.target.variables(module)?;
        for function in &module.contents.functions {
            if function.header.linkage == Linkage::Elsewhere {
                continue;
            }
            let name = &function.header.name;
            let trace = &mut Trace { function: name, observer: observer.as_deref_mut() };
            let own = self.target.asked_for_by(function)?;
            let target = &**own.as_ref().unwrap_or(&self.target);
            let dag = lower::function(module, function, target)?;
            let dag = target.rules(function).apply(dag, trace)?;
            let output = target.write(module, function, dag, trace)?;
            trace.show(Stage::Print, || output.text.0.clone());
            file.declarations.extend(output.declarations);
            file.text.flush_left("");
            file.text.0 += &output.text.0;
        }
        Ok(self.target.header().0
            + &file.declarations.into_iter().collect::<String>()
            + &file.text.0)
    }
}

/// Another system may want another ABI, which it could not be given once it had been accepted.
fn check_system(triple: &str, systems: &[&str]) -> Result<(), Error> {
    const VENDORS: [&str; 5] = ["", "unknown", "amd", "mesa", "nvidia"];
    let is_known = |part: &&str| VENDORS.contains(part) || systems.contains(part);
    triple.split('-').skip(1).find(|part| !is_known(part)).map_or(Ok(()), |part| {
        let systems = systems.join(", ");
        Err(Error::new(format!(
            "expected the system {systems} or none, found `{part}` in `{triple}`"
        )))
    })
}

impl fmt::Debug for Compiler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Compiler").field(&self.target.processor()).finish()
    }
}
