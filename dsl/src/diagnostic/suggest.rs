//! Guesses which name a misspelt one meant.

use crate::collecting::Collect;

/// The candidate that `written` is most likely a misspelling of, if any is close enough.
///
/// Equally close candidates are told apart by name, so their order does not matter.
///
/// ```
/// assert_eq!(tdgen_dsl::closest_name("Wats", ["Volts", "Watts"]), Some("Watts"));
/// assert_eq!(tdgen_dsl::closest_name("Ohms", ["Volts", "Watts"]), None);
/// ```
pub fn closest_name<'a>(
    written: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    closest_of(written, &mut candidates.into_iter())
}

/// Takes `dyn`, so that it is compiled once for all its callers.
fn closest_of<'a>(written: &str, candidates: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    /// Comparing is quadratic, and nobody mistypes a name this long by hand.
    const LONGEST: usize = 200;
    let tolerance = match written.len() {
        0 | 1 => 0,
        length => (length / 3).clamp(1, 3),
    };
    let mut closest = None;
    for name in candidates {
        if name == written || name.len() > LONGEST || name.len().abs_diff(written.len()) > tolerance
        {
            continue;
        }
        let distance = distance(written.as_bytes(), name.as_bytes());
        if distance <= tolerance && closest.is_none_or(|closest| (distance, name) < closest) {
            closest = Some((distance, name));
        }
    }
    closest.map(|(_, name)| name)
}

/// Insertions, deletions, replacements and swaps of neighbours, ignoring case.
fn distance(a: &[u8], b: &[u8]) -> usize {
    let same = |i: usize, j: usize| a[i].eq_ignore_ascii_case(&b[j]);
    let mut last: Vec<usize> = (0..=b.len()).collect_vec();
    let (mut before_last, mut row) = (last.clone(), last.clone());
    for i in 0..a.len() {
        row[0] = i + 1;
        for j in 0..b.len() {
            let mut cost =
                (last[j] + usize::from(!same(i, j))).min(last[j + 1] + 1).min(row[j] + 1);
            if i > 0 && j > 0 && same(i, j - 1) && same(i - 1, j) {
                cost = cost.min(before_last[j - 1] + 1);
            }
            row[j + 1] = cost;
        }
        std::mem::swap(&mut before_last, &mut last);
        std::mem::swap(&mut last, &mut row);
    }
    last[b.len()]
}
