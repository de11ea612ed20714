//! Finds the classes, multiclasses and pattern fragments that nothing uses.
//!
//! Any mention counts as a use: in a string too, since tables name their classes so, and on both
//! sides of an `#ifdef`.

use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_dsl::lossless::{TokenKind, significant_tokens};
use tdgen_dsl::{Diagnostic, Location, Record, Records, Severity};

/// A definition that nothing in its input uses.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Unused {
    /// `class`, `multiclass` or `fragment`.
    pub kind: &'static str,
    /// Its name.
    pub name: String,
    /// Where it is defined.
    pub location: Location,
}

impl Unused {
    /// The warning about it.
    pub fn warning(&self) -> Diagnostic {
        let message = format!("nothing uses the {} `{}`", self.kind, self.name);
        Diagnostic::new(Severity::Warning, message).at(self.location.clone())
    }

    /// Keeps those of `unused` that `text`, a file of some other input, does not mention.
    pub fn retain_unmentioned(unused: &mut Vec<Unused>, text: &str) {
        let words = Words::of(text);
        unused.retain(|it| !words.mentions.contains_key(it.name.as_str()));
    }
}

/// What is defined in one of the files that `is_checked` holds for, and is not used in any file.
///
/// ```
/// let records = tdgen_dsl::Loader::new().load_str("a.td", "class A; class B; def : B;")?;
/// let unused = tdgen_views::unused(&records, &|_| true);
/// assert_eq!(Vec::from_iter(unused.iter().map(|it| &it.name)), ["A"]);
/// # Ok::<(), tdgen_dsl::Error>(())
/// ```
pub fn unused(records: &Records, is_checked: &dyn Fn(&Path) -> bool) -> Vec<Unused> {
    let mut paths: Vec<&Path> = records.files().iter().map(|path| &**path).collect();
    if !paths.contains(&records.input_path()) {
        paths.insert(0, records.input_path());
    }
    let texts: Vec<_> =
        paths.iter().map(|path| records.text_of_file(path).unwrap_or_default()).collect();
    let files: Vec<_> = texts.iter().map(|text| Words::of(text)).collect();
    let mentions =
        |name: &str| files.iter().filter_map(|file| file.mentions.get(name)).sum::<usize>();

    let mut found = Vec::new();
    let mut reported = FxHashSet::default();
    for ((path, text), file) in paths.iter().zip(&texts).zip(&files) {
        if !is_checked(path) {
            continue;
        }
        for &Definition { kind, name, offset } in &file.definitions {
            // The prelude's files are not among those that were searched.
            let has_defs = || {
                records.class(name).is_some_and(|it| !it.derived_defs_in_source_order().is_empty())
            };
            if mentions(name) > 0 || !reported.insert((kind, name)) || has_defs() {
                continue;
            }
            let line = text[..offset].matches('\n').count() + 1;
            let byte = offset - text[..offset].rfind('\n').map_or(0, |end| end + 1);
            let location = records.location_at(path, line, byte);
            found.extend(location.map(|location| Unused { kind, name: name.to_owned(), location }));
        }
    }
    for def in unused_fragments(records, &mentions) {
        let location = outermost_location(def);
        if paths.contains(&location.path()) && is_checked(location.path()) {
            found.push(Unused { kind: "fragment", name: def.name().to_owned(), location });
        }
    }
    found
}

/// One for each statement none of whose fragments is used. A family is made whole, and need not be
/// used whole.
fn unused_fragments<'a>(records: &'a Records, mentions: &dyn Fn(&str) -> usize) -> Vec<Record<'a>> {
    let Some(class) = records.class("PatFrags") else { return Vec::new() };
    let is_held = records.defs_held_by(&mut records.defs_in_source_order());
    let statement = |def: Record| def.origins().last().map(|origin| origin.position());
    let is_used =
        |def: Record| is_held[def.sequence()] || def.was_read() || mentions(def.name()) > 0;
    let mut fragments = class.derived_defs_in_source_order();
    fragments.retain(|def| !def.is_class_value());
    let mut settled: FxHashSet<_> =
        fragments.iter().filter(|&&def| is_used(def)).map(|&def| statement(def)).collect();
    fragments.retain(|&def| settled.insert(statement(def)));
    fragments
}

fn outermost_location(def: Record) -> Location {
    def.origins().last().map_or(def.location(), |origin| origin.location())
}

struct Definition<'t> {
    kind: &'static str,
    name: &'t str,
    offset: usize,
}

/// The words of one file.
#[derive(Default)]
struct Words<'t> {
    /// Of classes and multiclasses.
    definitions: Vec<Definition<'t>>,
    /// How often each other word or string is there, but for the name of a `def`.
    mentions: FxHashMap<&'t str, usize>,
}

impl<'t> Words<'t> {
    fn of(text: &'t str) -> Self {
        let mut words = Words::default();
        let mut previous = "";
        for (kind, bytes) in significant_tokens(text) {
            let (offset, name) = (bytes.start, &text[bytes]);
            match (kind, previous) {
                (TokenKind::Identifier, "class") => {
                    words.definitions.push(Definition { kind: "class", name, offset });
                }
                (TokenKind::Identifier, "multiclass") => {
                    words.definitions.push(Definition { kind: "multiclass", name, offset });
                }
                (_, "def") => {}
                (TokenKind::Identifier | TokenKind::String, _) => {
                    *words.mentions.entry(name.trim_matches('"')).or_default() += 1;
                }
                _ => {}
            }
            previous = name;
        }
        words
    }
}
