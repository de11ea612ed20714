//! The build-script API. It adds the emitters of machines to that of `tdgen-tables`, which talks to
//! Cargo.

use std::path::Path;

use tdgen_dsl::{Diagnostic, Error, Limits, Records};

use crate::{Generator, Patterns, lint_tables};

/// Compiles one `.td` file from a build script.
///
/// Name the tables to emit, then call [`generate`](Self::generate). Paths are relative to the
/// package, since Cargo runs a build script there.
///
/// ```no_run
/// fn main() -> Result<(), tdgen::Error> {
///     tdgen::Build::new("defs/toy.td")
///         .include_dir("vendor/include")
///         .records("Register")
///         .searchable_tables()
///         .generate("toy.rs")
/// }
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing is generated until `generate` is called"]
pub struct Build {
    script: tdgen_tables::Build,
    generator: Generator,
    lint: bool,
}

impl Build {
    /// A build of the file `input`, which can include the prelude. It uses no more threads than
    /// Cargo has jobs.
    pub fn new(input: impl AsRef<Path>) -> Self {
        Build { script: tdgen_tables::Build::new(input), generator: Generator::new(), lint: false }
    }

    /// Adds a folder to look for includes in, as `-I` does.
    pub fn include_dir(self, folder: impl AsRef<Path>) -> Self {
        Build { script: self.script.include_dir(folder), ..self }
    }

    /// Defines a macro for `#ifdef`, as `-D` does.
    pub fn define(self, name: impl Into<String>) -> Self {
        Build { script: self.script.define(name), ..self }
    }

    /// Replaces the default bounds on evaluation.
    pub fn limits(self, limits: Limits) -> Self {
        Build { script: self.script.limits(limits), ..self }
    }

    /// Whether an unused template argument gets a warning. By default it does.
    pub fn warn_on_unused_template_args(self, warn: bool) -> Self {
        Build { script: self.script.warn_on_unused_template_args(warn), ..self }
    }

    /// Whether a warning about the input fails the build. By default it does not.
    pub fn deny_warnings(self, deny: bool) -> Self {
        Build { script: self.script.deny_warnings(deny), ..self }
    }

    /// Whether [`generate`](Self::generate) also warns of what [`lint_tables`] and
    /// [`Patterns::lint`] find. By default it does not.
    pub fn lint(self, lint: bool) -> Self {
        Build { lint, ..self }
    }

    /// Emits an enum of the defs of `class`. See [`Generator::records`].
    pub fn records(self, class: impl Into<String>) -> Self {
        Build { generator: self.generator.records(class), ..self }
    }

    /// Emits the searchable tables. See [`Generator::searchable_tables`].
    pub fn searchable_tables(self) -> Self {
        Build { generator: self.generator.searchable_tables(), ..self }
    }

    /// Emits the `Intrinsic` enum. See [`Generator::intrinsics`].
    pub fn intrinsics(self) -> Self {
        Build { generator: self.generator.intrinsics(), ..self }
    }

    /// Emits the registers. See [`Generator::register_info`].
    pub fn register_info(self) -> Self {
        Build { generator: self.generator.register_info(), ..self }
    }

    /// Emits the `Opcode` enum. See [`Generator::instr_info`].
    pub fn instr_info(self) -> Self {
        Build { generator: self.generator.instr_info(), ..self }
    }

    /// Emits the printer of assembly. See [`Generator::asm_writer`].
    pub fn asm_writer(self) -> Self {
        Build { generator: self.generator.asm_writer(), ..self }
    }

    /// Emits the instruction selector. See [`Generator::dag_isel`].
    pub fn dag_isel(self) -> Self {
        Build { generator: self.generator.dag_isel(), ..self }
    }

    /// Emits what explains a selection. See [`Generator::why_not`].
    pub fn why_not(self) -> Self {
        Build { generator: self.generator.why_not(), ..self }
    }

    /// Emits the rules for legalizing and combining. See [`Generator::legalizer`].
    pub fn legalizer(self) -> Self {
        Build { generator: self.generator.legalizer(), ..self }
    }

    /// Emits the calling conventions. See [`Generator::calling_conv`].
    #[cfg(feature = "compiler")]
    pub fn calling_conv(self) -> Self {
        Build { generator: self.generator.calling_conv(), ..self }
    }

    /// Emits the relations between instructions. See [`Generator::instr_mappings`].
    #[cfg(feature = "compiler")]
    pub fn instr_mappings(self) -> Self {
        Build { generator: self.generator.instr_mappings(), ..self }
    }

    /// Emits latencies and resources. See [`Generator::sched_models`].
    #[cfg(feature = "compiler")]
    pub fn sched_models(self) -> Self {
        Build { generator: self.generator.sched_models(), ..self }
    }

    /// Emits instructions with their operands, and their printer. See [`Generator::mc_inst`].
    #[cfg(feature = "assembler")]
    pub fn mc_inst(self) -> Self {
        Build { generator: self.generator.mc_inst(), ..self }
    }

    /// Emits the encoder. See [`Generator::code_emitter`].
    #[cfg(feature = "assembler")]
    pub fn code_emitter(self) -> Self {
        Build { generator: self.generator.code_emitter(), ..self }
    }

    /// Emits the decoder. See [`Generator::disassembler`].
    #[cfg(feature = "assembler")]
    pub fn disassembler(self) -> Self {
        Build { generator: self.generator.disassembler(), ..self }
    }

    /// Emits the parser of assembly. See [`Generator::asm_matcher`].
    #[cfg(feature = "assembler")]
    pub fn asm_matcher(self) -> Self {
        Build { generator: self.generator.asm_matcher(), ..self }
    }

    tdgen_tables::option_methods!(generator.request.tables);

    /// See [`Generator::allow_unwritten_hooks`].
    pub fn allow_unwritten_hooks(self, allow: bool) -> Self {
        Build { generator: self.generator.allow_unwritten_hooks(allow), ..self }
    }

    /// See [`Generator::line_numbers`].
    pub fn line_numbers(self, keep: bool) -> Self {
        Build { generator: self.generator.line_numbers(keep), ..self }
    }

    /// Writes into `folder` instead of Cargo's `OUT_DIR`.
    pub fn out_dir(self, folder: impl AsRef<Path>) -> Self {
        Build { script: self.script.out_dir(folder), ..self }
    }

    /// Whether to tell Cargo, on standard output, the files that were read and any warnings.
    /// By default it is told, and then reruns the script only when one of those files changes,
    /// or a new file would hide one.
    pub fn cargo_directives(self, enabled: bool) -> Self {
        Build { script: self.script.cargo_directives(enabled), ..self }
    }

    /// Expands the input and writes the chosen tables to `file_name` in `OUT_DIR`.
    ///
    /// # Errors
    ///
    /// As for [`load`](Self::load), [`Generator::generate`] and [`write`](Self::write).
    pub fn generate(&self, file_name: impl AsRef<Path>) -> Result<(), Error> {
        self.script.generate_with(file_name.as_ref(), &|records| {
            if self.lint {
                let mut warnings = lint_tables(records)?;
                if Patterns::can_be_in(records) {
                    warnings.extend(Patterns::compile(records)?.lint()?);
                }
                self.script.report(&warnings)?;
            }
            self.generator.generate(records)
        })
    }

    /// Only expands the input: for a backend of your own, or for several files from one evaluation.
    ///
    /// ```no_run
    /// use tdgen::{Build, Generator};
    ///
    /// let build = Build::new("toy.td");
    /// let records = build.load()?;
    /// build.write("intrinsics.rs", Generator::new().intrinsics().generate(&records)?)?;
    /// build.write("count.rs", format!("const DEFS: usize = {};", records.defs().len()))?;
    /// # Ok::<(), tdgen::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a file cannot be read or is not valid TableGen. Cargo still learns what was read.
    pub fn load(&self) -> Result<Records, Error> {
        self.script.load()
    }

    /// Shows a backend's own diagnostic in Cargo's output, without failing the build.
    pub fn warn(&self, diagnostic: &Diagnostic) {
        self.script.warn(diagnostic);
    }

    /// Writes `file_name` in `OUT_DIR`, unless it already holds `contents`.
    ///
    /// # Errors
    ///
    /// If there is no `OUT_DIR`, `file_name` leads out of it, or the file cannot be written. Any old
    /// file is then left whole.
    pub fn write(
        &self,
        file_name: impl AsRef<Path>,
        contents: impl AsRef<[u8]>,
    ) -> Result<(), Error> {
        self.script.write(file_name, contents)
    }
}
