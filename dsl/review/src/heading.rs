//! The counts and remarks at the top of a report.

use tdgen_views::text::{counted, with_commas};

use crate::side::Both;

/// All that a report says before its first group.
#[derive(Clone)]
pub(crate) struct Heading {
    /// What is compared: "record" or "pattern".
    pub noun: &'static str,
    /// "this root" or "any root".
    pub scope: &'static str,
    pub labels: Both<String>,
    pub differs: bool,
    pub counts: Vec<Count>,
    pub moved: usize,
    pub flips: usize,
    pub new_warnings: usize,
    pub not_compared: usize,
    pub is_filtered: bool,
    pub sources: SourceState,
    /// Sentences on what was compared, and what was not.
    pub remarks: Vec<String>,
}

#[derive(Clone, Copy)]
pub(crate) struct Count {
    pub number: usize,
    label: &'static str,
    is_shown_as_zero: bool,
}

impl Count {
    pub fn always(number: usize, label: &'static str) -> Count {
        Count { number, label, is_shown_as_zero: true }
    }

    pub fn if_any(number: usize, label: &'static str) -> Count {
        Count { number, label, is_shown_as_zero: false }
    }
}

/// How the text of the two sides compares. Each list has files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum SourceState {
    Equal,
    Edited(Vec<String>),
    /// The only edits are to files that were not read.
    EditedElsewhere(Vec<String>),
}

impl Heading {
    pub fn new(noun: &'static str, labels: Both<String>) -> Heading {
        Heading {
            noun,
            scope: "this root",
            labels,
            differs: false,
            counts: Vec::new(),
            moved: 0,
            flips: 0,
            new_warnings: 0,
            not_compared: 0,
            is_filtered: false,
            sources: SourceState::Equal,
            remarks: Vec::new(),
        }
    }

    pub fn lists_anything(&self) -> bool {
        self.differs || self.moved > 0
    }

    pub fn summary(&self) -> String {
        let shown = self.counts.iter().filter(|count| count.is_shown_as_zero || count.number > 0);
        let counts: Vec<_> =
            shown.map(|it| format!("{} {}", with_commas(it.number), it.label)).collect();
        let (first, rest) = self.noun.split_at(1);
        let mut text = format!("{}{rest}s: {}", first.to_uppercase(), counts.join(", "));
        if counts.is_empty() {
            text += "none compared";
        }
        if self.moved > 0 {
            text += &format!("; {} moved", with_commas(self.moved));
        }
        for (count, noun) in [(self.flips, "new winner"), (self.new_warnings, "new warning")] {
            if count > 0 {
                text += &format!("; {}", counted(count, noun));
            }
        }
        if self.not_compared > 0 {
            text += &format!("; {} not compared", counted(self.not_compared, "root"));
        }
        text
    }

    pub fn no_changes(&self) -> String {
        format!("No {} changes", self.noun)
    }

    /// `None` if the sides differ.
    pub fn why_the_same(&self) -> Option<String> {
        let item = if self.noun == "record" { "def" } else { self.noun };
        Some(match &self.sources {
            _ if self.differs => return None,
            SourceState::Equal => "The sources are equal.".to_owned(),
            SourceState::Edited(files) if self.is_filtered => {
                format!(
                    "The sources changed, and nothing that passes the filters did: {}",
                    listed(files)
                )
            }
            SourceState::Edited(files) => {
                format!("The sources changed, and no {item} did: {}", listed(files))
            }
            SourceState::EditedElsewhere(files) => {
                format!("The edited files are not part of {}: {}", self.scope, listed(files))
            }
        })
    }
}

/// The first few, and how many more there are.
pub(crate) fn listed(names: &[String]) -> String {
    const MOST: usize = 8;
    let shown = names[..names.len().min(MOST)].join(", ");
    match names.len().saturating_sub(MOST) {
        0 => shown,
        more => format!("{shown} and {} more", with_commas(more)),
    }
}
