//! The flags that read records as a description, and generate from it.

use clap::Args;
use tdgen::dsl::{Diagnostic, Error, Records};
use tdgen::{Generator, Patterns};

const GENERATORS: [&str; 8] = [
    "gen_records",
    "gen_searchable_tables",
    "gen_intrinsics",
    "gen_register_info",
    "gen_instr_info",
    "gen_asm_writer",
    "gen_dag_isel",
    "gen_legalizer",
];

/// Each of these is in the group `generate`.
#[derive(Args)]
#[command(next_help_heading = "Generate Rust")]
pub(crate) struct Emitters {
    /// An enum for each --class, with a function for each field
    #[arg(long, group = "generate", requires = "classes")]
    gen_records: bool,
    /// Each GenericEnum and GenericTable, with its lookups
    #[arg(long, group = "generate")]
    gen_searchable_tables: bool,
    /// The Intrinsic enum, with names, signatures and properties
    #[arg(long, group = "generate")]
    gen_intrinsics: bool,
    /// Registers, their classes and their parts
    #[arg(long, group = "generate")]
    gen_register_info: bool,
    /// The Opcode enum, with features and predicates; implies --gen-register-info
    #[arg(long, group = "generate")]
    gen_instr_info: bool,
    /// A printer of each instruction's assembly; implies --gen-instr-info
    #[arg(long, group = "generate")]
    gen_asm_writer: bool,
    /// The instruction selector; implies --gen-instr-info
    #[arg(long, group = "generate")]
    gen_dag_isel: bool,
    /// The rules that make each operation legal, and the combines
    #[arg(long, group = "generate")]
    gen_legalizer: bool,
    /// Give each hook that holds no Rust a default that never matches
    #[arg(long, requires = "generate")]
    allow_unwritten_hooks: bool,

    /// Print each pattern as the selector tries it, with its types
    #[arg(long, group = "generate", conflicts_with_all = GENERATORS, help_heading = "Check patterns")]
    print_patterns: bool,
    /// Warn of patterns that are never chosen, or that only source order tells apart
    #[arg(long, group = "generate", help_heading = "Check patterns")]
    lint: bool,
}

impl Emitters {
    pub fn any_chosen(&self) -> bool {
        self.print_patterns || self.lint || self.generator(&[]).is_some()
    }

    /// The output, and any warnings.
    pub fn run(
        &self,
        classes: &[String],
        records: &Records,
    ) -> Result<(String, Vec<Diagnostic>), Error> {
        let (mut output, mut warnings) = Default::default();
        if self.print_patterns || (self.lint && Patterns::can_be_in(records)) {
            let patterns = Patterns::compile(records)?;
            if self.lint {
                warnings = patterns.lint()?;
            }
            if self.print_patterns {
                output = patterns.to_string();
            }
        }
        if let Some(generator) = self.generator(classes) {
            output =
                generator.allow_unwritten_hooks(self.allow_unwritten_hooks).generate(records)?;
        }
        Ok((output, warnings))
    }

    fn generator(&self, classes: &[String]) -> Option<Generator> {
        let emitters: [(bool, &dyn Fn(Generator) -> Generator); 8] = [
            (self.gen_records, &|generator| classes.iter().fold(generator, Generator::records)),
            (self.gen_searchable_tables, &Generator::searchable_tables),
            (self.gen_intrinsics, &Generator::intrinsics),
            (self.gen_register_info, &Generator::register_info),
            (self.gen_instr_info, &Generator::instr_info),
            (self.gen_asm_writer, &Generator::asm_writer),
            (self.gen_dag_isel, &Generator::dag_isel),
            (self.gen_legalizer, &Generator::legalizer),
        ];
        let chosen = emitters.into_iter().filter(|(is_chosen, _)| *is_chosen);
        chosen.fold(None, |generator, (_, add)| Some(add(generator.unwrap_or_default())))
    }
}
