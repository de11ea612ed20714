//! Runs the chosen emitters over one set of records.

use tdgen_dsl::{Error, Records};

use crate::emit::{self, Emitter, Request};

/// A choice of emitters, whose tables go into one Rust file and can refer to one another.
///
/// ```
/// let records = tdgen::loader().load_str(
///     "colors.td",
///     "class Color<int rgb> { bits<24> Rgb = rgb; } def Red : Color<0xFF0000>;",
/// )?;
/// let code = tdgen::Generator::new().records("Color").generate(&records)?;
/// assert!(code.contains("pub const fn rgb(self) -> u32"));
/// # Ok::<(), tdgen::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use = "nothing is generated until `generate` is called"]
pub struct Generator {
    pub(crate) request: Request,
}

impl Generator {
    /// A generator with no emitter chosen yet.
    pub fn new() -> Self {
        Generator::default()
    }

    /// Emits an enum with a variant for each def of `class` and a `const fn` for each of its fields,
    /// as `--gen-records --class` does. Call it once for each class.
    pub fn records(mut self, class: impl Into<String>) -> Self {
        self.request.classes.push(class.into());
        self.emitter(&emit::plain_tables::RECORDS)
    }

    /// Emits each `GenericEnum`, `GenericTable`, `SearchIndex` and `SearchableTable`, as
    /// `--gen-searchable-tables` does.
    pub fn searchable_tables(self) -> Self {
        self.emitter(&emit::plain_tables::SEARCHABLE_TABLES)
    }

    /// Emits the enum `Intrinsic` and the types of its signatures, as `--gen-intrinsics` does.
    pub fn intrinsics(self) -> Self {
        self.emitter(&emit::intrinsics::EMITTER)
    }

    /// Emits the registers, their classes and their parts, as `--gen-register-info` does.
    pub fn register_info(self) -> Self {
        self.emitter(&emit::register_info::EMITTER)
    }

    /// Emits the enum `Opcode`, with features, processors and predicates, as `--gen-instr-info`
    /// does. It brings [`register_info`](Self::register_info) with it.
    pub fn instr_info(self) -> Self {
        self.emitter(&emit::instr_info::EMITTER)
    }

    /// Emits `Opcode::write_asm`, as `--gen-asm-writer` does. It brings
    /// [`instr_info`](Self::instr_info) with it.
    pub fn asm_writer(self) -> Self {
        self.emitter(&emit::asm_writer::EMITTER)
    }

    /// Emits the instruction selector, as `--gen-dag-isel` does. It brings
    /// [`instr_info`](Self::instr_info) with it.
    pub fn dag_isel(self) -> Self {
        self.emitter(&emit::dag_isel::EMITTER)
    }

    /// Emits the module `why_not`, which explains a failed or surprising selection, as `--gen-why-not`
    /// does. It brings [`dag_isel`](Self::dag_isel) with it.
    pub fn why_not(self) -> Self {
        self.emitter(&emit::dag_isel::WHY_NOT)
    }

    /// Emits the module `legalizer`, with the rules that make operations legal and the combines, as
    /// `--gen-legalizer` does.
    pub fn legalizer(self) -> Self {
        self.emitter(&emit::legalizer::EMITTER)
    }

    /// Emits the module `calling_conv`, which assigns arguments to registers and stack slots, as
    /// `--gen-callingconv` does. It brings [`register_info`](Self::register_info) with it.
    #[cfg(feature = "compiler")]
    pub fn calling_conv(self) -> Self {
        self.emitter(&emit::calling_conv::EMITTER)
    }

    /// Emits the module `mappings`, with a function for each `InstrMapping`, as
    /// `--gen-instr-mappings` does. It brings [`instr_info`](Self::instr_info) with it.
    #[cfg(feature = "compiler")]
    pub fn instr_mappings(self) -> Self {
        self.emitter(&emit::mappings::EMITTER)
    }

    /// Emits the module `sched`, with each processor's latencies and resources, as
    /// `--gen-sched-models` does. It brings [`instr_info`](Self::instr_info) with it.
    #[cfg(feature = "compiler")]
    pub fn sched_models(self) -> Self {
        self.emitter(&emit::sched::EMITTER)
    }

    /// Emits the module `mc`, with instructions that hold their operands and a printer of them, as
    /// `--gen-mc-inst` does. It brings [`instr_info`](Self::instr_info) with it.
    #[cfg(feature = "assembler")]
    pub fn mc_inst(self) -> Self {
        self.emitter(&emit::mc::INSTRUCTIONS)
    }

    /// Emits the encoder, as `--gen-emitter` does. It brings [`mc_inst`](Self::mc_inst) with it.
    #[cfg(feature = "assembler")]
    pub fn code_emitter(self) -> Self {
        self.emitter(&emit::mc::ENCODER)
    }

    /// Emits the decoder, as `--gen-disassembler` does. It brings [`mc_inst`](Self::mc_inst) with it.
    #[cfg(feature = "assembler")]
    pub fn disassembler(self) -> Self {
        self.emitter(&emit::mc::DECODER)
    }

    /// Emits the parser of assembly, as `--gen-asm-matcher` does. It brings
    /// [`mc_inst`](Self::mc_inst) with it.
    #[cfg(feature = "assembler")]
    pub fn asm_matcher(self) -> Self {
        self.emitter(&emit::mc::PARSER)
    }

    tdgen_tables::option_methods!(request.tables);

    /// Chooses one of [`Emitter::ALL`], with those that it needs. This is for a program that offers
    /// the choice to its own users, as the command does.
    pub fn emitter(mut self, emitter: &'static Emitter) -> Self {
        self.request.choose(emitter);
        self
    }

    /// Whether a hook or a predicate that holds no Rust gets a default that never matches, so that a
    /// back end can be ported step by step. Otherwise each must be written.
    pub fn allow_unwritten_hooks(mut self, allow: bool) -> Self {
        self.request.allows_unwritten_hooks = allow;
        self
    }

    /// Whether the selector knows the line of each pattern. By default it does. Leave them out of a
    /// file that you commit, so that a comment in the description changes nothing in it.
    /// `Pattern::line` is then 0.
    pub fn line_numbers(mut self, keep: bool) -> Self {
        self.request.omits_line_numbers = !keep;
        self
    }

    /// Packs every table and selector of more than `rows` rows. It is hidden since it is only for
    /// tdgen's own tests, which reach the packed forms with small descriptions this way.
    #[doc(hidden)]
    pub fn pack_above(mut self, rows: usize) -> Self {
        self.request.tables.packing.above = Some(rows);
        self
    }

    /// The text of the Rust file. Equal records give equal text.
    ///
    /// # Errors
    ///
    /// If no emitter was chosen, or the records lack or misuse something that one needs.
    pub fn generate(&self, records: &Records) -> Result<String, Error> {
        records.check_names()?;
        emit::generate(records, &self.request)
    }
}
