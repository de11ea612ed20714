//! The flags that read records as a description, and generate from it.

use clap::Args;
use tdgen::Generator;
use tdgen::dsl::{Diagnostic, Error, Records};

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
}

impl Emitters {
    pub fn any_chosen(&self) -> bool {
        self.gen_records || self.gen_searchable_tables || self.gen_intrinsics
    }

    /// The output, and any warnings.
    pub fn run(
        &self,
        classes: &[String],
        records: &Records,
    ) -> Result<(String, Vec<Diagnostic>), Error> {
        let mut generator = classes.iter().fold(Generator::new(), Generator::records);
        if self.gen_searchable_tables {
            generator = generator.searchable_tables();
        }
        if self.gen_intrinsics {
            generator = generator.intrinsics();
        }
        Ok((generator.generate(records)?, Vec::new()))
    }
}
