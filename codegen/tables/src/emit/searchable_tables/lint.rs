//! Rows that no lookup can find, and keys that differ only in case.

use rustc_hash::FxHashMap;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Diagnostic, Severity};

use super::{Comparison, Index, Table};
use crate::lint::{TableWarnings, here, same_but_for_case};
use crate::tables::Cell;

pub(super) fn table(table: &Table<'_>, warnings: &mut TableWarnings) {
    let winners = table
        .indexes
        .iter()
        .map(|index| winners(table, index, &mut warnings.alike_names))
        .collect_vec();
    let Some(first_lookup) = winners.first() else { return };
    for (row, def) in table.defs.iter().enumerate() {
        if winners.iter().any(|of_lookup| of_lookup[row] == row) {
            continue;
        }
        let (lookup, winner) = (&table.indexes[0].name, table.defs[first_lookup[row]]);
        let message = format!("no lookup of `{}` can find `{}`", table.source_name, def.name());
        let note = format!("`{lookup}` finds `{}`, which has the same key", winner.name());
        let note = Diagnostic::new(Severity::Note, note).at(winner.location());
        warnings.dead_rows.push(def.diagnostic(Severity::Warning, message).with_note(note));
    }
}

/// For each row, the one that `index` gives for its key. On the way it warns of keys that are alike.
fn winners(table: &Table<'_>, index: &Index, warnings: &mut Vec<Diagnostic>) -> Vec<usize> {
    let spelling = |row: usize| {
        let mut texts = Vec::new();
        for part in index.key.iter().filter(|part| part.comparison == Comparison::IgnoringCase) {
            if let Cell::Text(text) = table.columns[part.column].cell(row) {
                texts.push(text.as_str());
            }
        }
        texts
    };
    let mut winners = (0..table.row_count).collect_vec();
    for (position, &(_, start)) in index.keys.iter().enumerate() {
        let end = index.keys.get(position + 1).map_or(table.row_count, |next| next.1);
        let (first, mut by_spelling) = (index.order[start], FxHashMap::default());
        for &row in &index.order[start..end] {
            let winner = *by_spelling.entry(spelling(row)).or_insert(row);
            if winner == row && row != first {
                let (ours, theirs) = (spelling(row).join(", "), spelling(first).join(", "));
                let message = format!("the keys {}", same_but_for_case(&ours, &theirs));
                let warning = table.defs[row].diagnostic(Severity::Warning, message);
                warnings.push(warning.with_note(here(&theirs).at(table.defs[first].location())));
            }
            if !index.returns_all {
                winners[row] = winner;
            }
        }
    }
    winners
}
