//! The texts that the printer copies in one step.

use rustc_hash::FxHashMap;
use tdgen_dsl::collecting::Collect;

use super::items::Items;
use crate::mc::MachineCode;
use crate::mc::conditions::ConditionId;
use crate::mc::kinds::KindId;

const LONGEST: usize = 15;
/// An operand with more values is printed the slow way.
const MOST_LISTED: u64 = 512;
const NONE: &str = "NO_SHORT";

pub(super) struct Shorts {
    /// Each set of names of the registers, and then what kinds list.
    table: Vec<String>,
    starts: FxHashMap<Vec<String>, usize>,
    known: FxHashMap<KindId, String>,
}

/// The expression for `text` as a `Short`.
pub(super) fn short(text: &str) -> String {
    if text.len() > LONGEST || !text.is_ascii() {
        return NONE.to_owned();
    }
    format!(
        "Short(*b\"{}\\x{:02x}\")",
        format!("{text:LONGEST$}").as_bytes().escape_ascii(),
        text.len()
    )
}

impl Shorts {
    pub fn new(code: &MachineCode<'_>) -> Self {
        let table = code.register_names.sets.iter().flatten().map(|name| short(name)).collect_vec();
        Shorts { table, starts: FxHashMap::default(), known: FxHashMap::default() }
    }

    /// The expression for how an operand of this kind is printed, as a `Quick`.
    pub fn quick(&mut self, code: &MachineCode<'_>, id: KindId) -> String {
        if let Some(known) = self.known.get(&id) {
            return known.clone();
        }
        let kind = &code.kinds[id];
        let is_plain = kind.names.is_empty() && kind.hooks.printer.is_none();
        let quick = match &kind.number {
            None if is_plain => {
                format!("Quick::Listed(0, 0, {}, !0)", code.register_names.sets[0].len())
            }
            // The text before it has the prefix already.
            _ if kind.is_decimal() => {
                format!("Quick::Number({}, false)", self.add(vec![short("")]))
            }
            Some(number) if is_plain && number.is_pc_relative && !number.is_hex => {
                format!("Quick::Number({}, true)", self.add(vec![short(kind.prefix)]))
            }
            _ => self.listed(code, id).unwrap_or("SLOW".to_owned()),
        };
        self.known.insert(id, quick);
        self.known[&id].clone()
    }

    fn listed(&mut self, code: &MachineCode<'_>, id: KindId) -> Option<String> {
        let names = &code.kinds[id].names;
        let (lowest, highest) =
            (names.iter().map(|it| it.value).min()?, names.iter().map(|it| it.value).max()?);
        if highest.abs_diff(lowest) >= MOST_LISTED {
            return None;
        }
        let text = |value: i64| {
            let first = names.iter().find(|name| name.value == value);
            first
                .filter(|it| it.condition == ConditionId::ALWAYS && !it.is_alias)
                .map_or(NONE.to_owned(), |it| short(&it.text))
        };
        let (start, count) = (i32::try_from(lowest).ok()?, highest - lowest + 1);
        Some(format!(
            "Quick::Listed({}, {start}, {count}, 0)",
            self.add((lowest..=highest).map(text).collect_vec())
        ))
    }

    fn add(&mut self, texts: Vec<String>) -> usize {
        *self.starts.entry(texts).or_insert_with_key(|texts| {
            self.table.extend_from_slice(texts);
            self.table.len() - texts.len()
        })
    }

    pub fn write(self, items: &mut Items) {
        items.list("SHORTS", "Short", self.table);
    }
}
