//! The flags that read records as a description, and generate from it.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use tdgen::dsl::{Error, Records};
use tdgen::{Emitter, Generator};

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

    #[command(flatten)]
    shape: Shape,
}

/// How tables come out.
#[derive(Args)]
#[command(next_help_heading = "Shape the generated types")]
struct Shape {
    /// Derive these for each enum, row and dag, or for one: Display, FromStr, From, or any by its path
    #[arg(long, value_name = "[TYPE=]TRAIT,...", requires = "generate")]
    derive: Vec<String>,
    /// Put this on each enum, row and dag, or on one
    #[arg(long, value_name = "[TYPE=]#[ATTRIBUTE]", requires = "generate")]
    attribute: Vec<String>,
    /// Give the enum of a class the values of a field, with their repr and TryFrom
    #[arg(long, value_name = "CLASS.FIELD", value_delimiter = ',', requires = "generate")]
    discriminant: Vec<String>,
    /// Add the text of a field to the rustdoc of each def
    #[arg(long, value_name = "CLASS.FIELD", value_delimiter = ',', requires = "generate")]
    doc: Vec<String>,
    /// Give a field that holds names of defs as variants, so that defs can refer to one another
    #[arg(long, value_name = "CLASS.FIELD[=CLASS]", value_delimiter = ',', requires = "generate")]
    reference: Vec<String>,
    /// Give dags as data, not as text
    #[arg(long, requires = "generate")]
    typed_dags: bool,
    /// Give each row of a searchable table its def
    #[arg(long, requires = "generate")]
    row_defs: bool,
}

impl Shape {
    fn apply(&self, mut generator: Generator) -> Generator {
        for text in &self.derive {
            generator = match text.split_once('=') {
                Some((name, traits)) => generator.derive_for(name.trim(), traits),
                None => generator.derive(text),
            };
        }
        for text in &self.attribute {
            generator = match text.split_once('=') {
                Some((name, attribute)) if !name.contains('#') => {
                    generator.attribute_for(name.trim(), attribute)
                }
                _ => generator.attribute(text),
            };
        }
        generator = self.discriminant.iter().fold(generator, Generator::discriminant);
        generator = self.doc.iter().fold(generator, Generator::doc);
        generator = self.reference.iter().fold(generator, Generator::reference);
        generator.typed_dags(self.typed_dags).row_defs(self.row_defs)
    }
}

impl Emitters {
    pub fn any_chosen(&self) -> bool {
        !self.chosen.0.is_empty()
    }

    /// The Rust of the chosen emitters, which is empty if there are none.
    pub fn run(&self, classes: &[String], records: &Records) -> Result<String, Error> {
        if !self.any_chosen() {
            return Ok(String::new());
        }
        let generator = self
            .shape
            .apply(Generator::new())
            .allow_unwritten_hooks(self.allow_unwritten_hooks)
            .line_numbers(!self.no_line_numbers);
        let generator = self.chosen.0.iter().copied().fold(generator, Generator::emitter);
        classes.iter().fold(generator, Generator::records).generate(records)
    }
}
