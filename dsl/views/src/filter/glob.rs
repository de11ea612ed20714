//! Names with wildcards.

use std::fmt;
use std::str::FromStr;

use glob::Pattern;
use tdgen_dsl::{Error, ErrorKind, Record, closest_name};

use super::suggest::{MOST_SUGGESTIONS, absent};

/// A name in which `*`, `?` and `[a-z]` are wildcards. Make one with [`str::parse`].
#[derive(Clone, Debug)]
pub struct Glob {
    text: String,
    pattern: Pattern,
}

impl FromStr for Glob {
    type Err = Error;

    fn from_str(text: &str) -> Result<Glob, Error> {
        // To the crate, `**` is about folders.
        let mut characters: Vec<_> = text.chars().collect();
        characters.dedup_by(|a, b| (*a, *b) == ('*', '*'));
        match Pattern::new(&String::from_iter(characters)) {
            Ok(pattern) => Ok(Glob { text: text.to_owned(), pattern }),
            Err(error) => Err(Error::new(ErrorKind::Invalid, error.msg)),
        }
    }
}

impl fmt::Display for Glob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Glob {
    /// Whether all of `name` matches.
    pub fn matches(&self, name: &str) -> bool {
        name == self.text || self.pattern.matches(name)
    }

    /// Wildcards never match a class.
    pub(super) fn matches_record(&self, record: Record) -> bool {
        if record.is_class() { self.text == record.name() } else { self.matches(record.name()) }
    }

    /// The error for a glob that none of `names` matches. It suggests near ones.
    pub fn unmatched(&self, complaint: &str, mut names: Vec<&str>) -> Error {
        names.sort_unstable();
        names.dedup();
        let pieces = self.text.split(['*', '?', '[', ']']);
        let longest = pieces.max_by_key(|piece| piece.len()).unwrap_or_default();
        absent(format!("{complaint} `{}`", self.text), &names_near(longest, &names))
    }
}

/// A near spelling of `text`, or else names that hold it, or else names that start nearly like it.
fn names_near<'n>(text: &str, names: &[&'n str]) -> Vec<&'n str> {
    let names = names.iter().copied();
    if let Some(name) = closest_name(text, names.clone()) {
        return vec![name];
    }
    let lower = text.to_lowercase();
    let holders = names.clone().filter(|name| name.to_lowercase().contains(&lower));
    let holders: Vec<_> = holders.take(MOST_SUGGESTIONS).collect();
    if !holders.is_empty() {
        return holders;
    }
    let starts = names.clone().filter_map(|name| name.get(..text.len()));
    let Some(start) = closest_name(text, starts) else { return Vec::new() };
    names.filter(|name| name.starts_with(start)).take(MOST_SUGGESTIONS).collect()
}
