//! Compares two versions of a TableGen description by the records that they expand to.
//!
//! ```
//! use tdgen_dsl::Loader;
//! use tdgen_review::{Comparison, TextOptions};
//!
//! let old = Loader::new().load_str("old.td", "def ADD { int Size = 2; } def SUB;")?;
//! let new = Loader::new().load_str("new.td", "def ADD { int Size = 4; } def SUB;")?;
//! let diff = Comparison::new(&old, &new).run()?;
//! assert!(diff.differs());
//! assert_eq!((diff.counts().changed, diff.counts().same), (1, 1));
//!
//! let mut text = Vec::new();
//! diff.write_text(&mut text, &TextOptions::default())?;
//! assert!(String::from_utf8_lossy(&text).contains("Size: 2 -> 4"));
//! # Ok::<(), tdgen_dsl::Error>(())
//! ```
//!
//! The caller loads both sides, from wherever they are. Nothing here reads a file or runs a program.

// The stages, each of which uses only those before it:
//
// 1. `counted` decides which defs are compared, and `pairing` which old def each new def is.
// 2. `changes` narrows each pair to the parts of its fields that differ, and `order` finds what moved.
// 3. `report` groups the pairs that have the same changes.
// 4. `blame` finds the edited lines behind a group.
// 5. `layout` turns groups into lines, which `text` and `markdown` write. `json` needs no layout.
//
// `diff` runs them, and `side` has the words that they share. `patterns` compares final patterns in
// place of records, and `combined` joins the reports of several roots. Each of the three is a
// `document`, which a `page` writes. Content is compared by its *fingerprint*, a hash that
// `tdgen_dsl::Stable` defines.

mod blame;
mod changes;
mod combined;
mod counted;
mod diff;
mod document;
mod heading;
mod json;
mod layout;
mod markdown;
mod notes;
mod order;
mod page;
mod pairing;
mod patterns;
mod report;
mod side;
mod text;

pub use diff::{Comparison, Diff};
pub use markdown::MarkdownOptions;
pub use report::Counts;
pub use text::TextOptions;

// The `tdgen` command builds on these. They may change in any release.
#[doc(hidden)]
pub use {
    blame::most_similar,
    combined::{Combined, Form, Part},
    notes::Notes,
    page::Page,
    patterns::{Aspect, PatternDiff, Rule},
    report::Judge,
};

/// Runs the example in the manual as a test.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/review.md")]
struct Manual;
