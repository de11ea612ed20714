//! The flags that read records as a description, and generate from it.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use tdgen::dsl::{Diagnostic, Error, Records};
use tdgen::{Emitter, Generator, Patterns};

/// The emitter that takes `--class`.
pub(crate) const RECORDS_FLAG: &str = "gen-records";
const HEADING: &str = "Generate Rust";

/// The emitters whose flags were given. There is a flag for each of [`Emitter::ALL`].
struct Chosen(Vec<&'static Emitter>);

impl Args for Chosen {
    fn augment_args(command: Command) -> Command {
        let flag = |emitter: &&Emitter| {
            let implied = emitter.needs().map(|needed| format!("; implies --{}", needed.flag()));
            let flag = Arg::new(emitter.flag())
                .long(emitter.flag())
                .help(emitter.summary().to_owned() + &implied.unwrap_or_default())
                .help_heading(HEADING)
                .action(ArgAction::SetTrue)
                .group("generate")
                .conflicts_with("print_patterns");
            if emitter.flag() == RECORDS_FLAG { flag.requires("classes") } else { flag }
        };
        command.args(Emitter::ALL.iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Chosen {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let all = Emitter::ALL.iter().copied();
        Ok(Chosen(all.filter(|emitter| matches.get_flag(emitter.flag())).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

/// Each of these is in the group `generate`.
#[derive(Args)]
#[command(next_help_heading = HEADING)]
pub(crate) struct Emitters {
    #[command(flatten)]
    chosen: Chosen,
    /// Give each hook that holds no Rust a default that never matches
    #[arg(long, requires = "generate")]
    allow_unwritten_hooks: bool,
    /// Leave the patterns' line numbers out, for a file that is committed
    #[arg(long, requires = "generate")]
    no_line_numbers: bool,

    /// Print each pattern as the selector tries it, with its types
    #[arg(long, group = "generate", help_heading = "Check patterns")]
    print_patterns: bool,
    /// Warn of patterns that are never chosen, or that only source order tells apart, and check encodings
    #[arg(long, group = "generate", help_heading = "Check patterns")]
    lint: bool,
}

impl Emitters {
    pub fn any_chosen(&self) -> bool {
        self.print_patterns || self.lint || !self.chosen.0.is_empty()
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
        if !self.chosen.0.is_empty() {
            let generator = Generator::new()
                .allow_unwritten_hooks(self.allow_unwritten_hooks)
                .line_numbers(!self.no_line_numbers);
            let generator = self.chosen.0.iter().copied().fold(generator, Generator::emitter);
            output = classes.iter().fold(generator, Generator::records).generate(records)?;
        }
        Ok((output, warnings))
    }
}
