//! The flags that choose records and fields.

use std::str::FromStr;

use clap::Args;
use tdgen::dsl::Error;
use tdgen_views::{Condition, Filter, Glob, SourceLine};

#[derive(Args)]
#[command(next_help_heading = "Choose records")]
pub(crate) struct Filters {
    /// Only defs with such a name; * ? and [a-z] are wildcards
    #[arg(long = "name", value_name = "GLOB", value_parser = parse::<Glob>)]
    names: Vec<Glob>,
    /// Only defs of this class, or a class for --gen-records; list several with commas
    #[arg(long = "class", value_name = "CLASS", value_delimiter = ',')]
    pub classes: Vec<String>,
    /// Only this field, and defs that have it; list several with commas
    #[arg(long = "field", value_name = "GLOB", value_delimiter = ',', value_parser = parse::<Glob>)]
    fields: Vec<Glob>,
    /// Leave this field out; list several with commas
    #[arg(long = "ignore-field", value_name = "GLOB", value_delimiter = ',', value_parser = parse::<Glob>)]
    ignored_fields: Vec<Glob>,
    /// Only defs whose field has this value; also FIELD!=VALUE, FIELD~PART, FIELD~=GLOB and FIELD{6-0}=VALUE
    #[arg(long = "where", value_name = "FIELD=VALUE", value_parser = parse::<Condition>)]
    conditions: Vec<Condition>,
    /// Only defs that refer to this def, at any depth; by itself, list them
    #[arg(long, value_name = "GLOB", value_parser = parse::<Glob>)]
    pub uses: Vec<Glob>,
    /// Only defs that this line made
    #[arg(long = "at", value_name = "FILE:LINE", value_parser = parse::<SourceLine>)]
    lines: Vec<SourceLine>,
}

impl Filters {
    pub fn is_empty(&self) -> bool {
        self.classes.is_empty() && !self.has_more_than_classes()
    }

    pub fn has_more_than_classes(&self) -> bool {
        self.has_fields()
            || self.names.len() + self.conditions.len() + self.uses.len() + self.lines.len() > 0
    }

    pub fn has_fields(&self) -> bool {
        !self.fields.is_empty() || !self.ignored_fields.is_empty()
    }

    pub fn to_filter(&self) -> Filter {
        let mut filter = Filter::default();
        filter.names = self.names.clone();
        filter.classes = self.classes.clone();
        filter.fields = self.fields.clone();
        filter.conditions = self.conditions.clone();
        filter.uses = self.uses.clone();
        filter.lines = self.lines.clone();
        filter.ignored_fields = self.ignored_fields.clone();
        filter
    }
}

/// Gives the message alone, since clap puts it into a sentence of its own.
pub(crate) fn parse<T: FromStr<Err = Error>>(text: &str) -> Result<T, String> {
    let message = |error: Error| error.diagnostics().iter().map(|it| it.message()).collect();
    text.parse().map_err(message)
}
