//! Strings that are not UTF-8, which `!substr` makes when it cuts a character in two.
//!
//! The language allows them, since the pieces can be joined again, and the dumps show them. They
//! cannot be Rust strings, so to read one is an error.

use rustc_hash::FxHashMap;

use crate::store::{Kind, Store, ValueId};

/// The strings that are not UTF-8, and the values that hold one. Both are nearly always empty.
#[derive(Default)]
pub(super) struct BrokenStrings {
    /// How each reads where there is no way to fail.
    with_replacements: FxHashMap<ValueId, String>,
    /// By the index of a value, a broken string that it is, holds, or is named by.
    held_by: FxHashMap<usize, ValueId>,
}

impl BrokenStrings {
    pub fn find(store: &Store) -> Self {
        let values = &store.values;
        let mut broken = BrokenStrings::default();
        for string in values.broken_strings() {
            let text = String::from_utf8_lossy(values.bytes(string)).into_owned();
            broken.with_replacements.insert(string, text);
            broken.held_by.insert(string.index(), string);
        }
        // A value comes after its operands, so one pass reaches every depth.
        for value in values.ids() {
            let held = match values[value].kind {
                Kind::Def(def) => broken.within(store.records[def].name),
                Kind::List | Kind::Dag => {
                    values.operands(value).iter().find_map(|&operand| broken.within(operand))
                }
                _ => None,
            };
            if let Some(string) = held {
                broken.held_by.insert(value.index(), string);
            }
        }
        broken
    }

    /// A broken string that `value` is, or holds at any depth. A def holds only its name.
    #[inline]
    pub fn within(&self, value: ValueId) -> Option<ValueId> {
        if self.held_by.is_empty() {
            return None;
        }
        self.held_by.get(&value.index()).copied()
    }

    /// The text of a broken string, with U+FFFD for each piece of a character.
    pub fn with_replacements(&self, string: ValueId) -> &str {
        self.with_replacements.get(&string).map_or("", String::as_str)
    }
}

pub(super) const HELP: &str = "`!substr` counts bytes, and has cut a character in two";

/// The start of `text`, with `\xNN` for each byte that is no part of a character.
pub(super) fn spell(text: &[u8]) -> String {
    const LONGEST: usize = 120;
    let mut spelt = String::new();
    for chunk in text.utf8_chunks() {
        spelt.extend(chunk.valid().chars().take(LONGEST));
        spelt += &chunk.invalid().escape_ascii().to_string();
        if spelt.len() >= LONGEST {
            return spelt + "...";
        }
    }
    spelt
}
