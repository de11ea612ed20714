//! `--limit NAME=NUMBER`.

use tdgen::dsl::{Limits, closest_name};

type Field = fn(&mut Limits) -> &mut usize;

macro_rules! fields {
    ($($name:ident),*) => { [$((stringify!($name), |limits| &mut limits.$name)),*] };
}

const FIELDS: [(&str, Field); 12] = fields![
    nesting,
    recursion,
    include_depth,
    source_length,
    list_length,
    string_length,
    bits_width,
    printed_length,
    iterations,
    records,
    steps,
    megabytes
];

/// A new value for one limit.
#[derive(Clone, Copy)]
pub(crate) struct Setting(Field, usize);

pub(crate) fn parse(text: &str) -> Result<Setting, String> {
    let (name, number) = text.split_once('=').ok_or("write it as in `recursion=50000`")?;
    let name = name.replace('-', "_");
    let (_, field) = FIELDS.iter().find(|field| field.0 == name).ok_or_else(|| {
        let names = FIELDS.map(|field| field.0);
        match closest_name(&name, names) {
            Some(near) => format!("there is no such limit; did you mean `{near}`?"),
            None => format!("the limits are {}", names.join(", ")),
        }
    })?;
    let value = number.replace('_', "").parse();
    Ok(Setting(*field, value.map_err(|_| format!("`{number}` is not a whole number in range"))?))
}

pub(crate) fn with(settings: &[Setting]) -> Limits {
    let mut limits = Limits::default();
    settings.iter().for_each(|&Setting(field, value)| *field(&mut limits) = value);
    limits
}

pub(crate) fn long_help() -> String {
    let line = |(name, field): (_, Field)| format!("  {name:15} {}", field(&mut Limits::default()));
    format!("Change a limit on evaluation. The defaults:\n{}", FIELDS.map(line).join("\n"))
}
