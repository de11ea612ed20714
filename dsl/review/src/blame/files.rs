//! Decides which file of the old side each file of the new side is.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use tdgen_dsl::Records;

use crate::side::{Both, Side};

/// The two versions of a file. One may be missing.
pub(super) type FilePair<'a> = Both<Option<&'a Path>>;

/// The root goes with the root. Any other file goes with the one whose path ends most like its own,
/// or else with the one that it was renamed from. The prelude is the same for both, and is left out.
pub(super) fn pair_up(records: Both<&Records>) -> Vec<FilePair<'_>> {
    let mut pairs = vec![records.map(|records| Some(records.input_path()))];
    let Both { mut old, mut new }: Both<Vec<&Path>> = records.map(|records| {
        let files = records.files().iter().map(PathBuf::as_path);
        files.filter(|&path| path != records.input_path()).collect()
    });
    let shared_end =
        |a: &Path, b: &Path| a.iter().rev().zip(b.iter().rev()).take_while(|(a, b)| a == b).count();
    let longest = new.iter().map(|path| path.iter().count()).max().unwrap_or(0);
    for length in (1..=longest).rev() {
        new.retain(|&path| {
            let found = old.iter().position(|other| shared_end(path, other) >= length);
            pairs.extend(found.map(|index| Both { old: Some(old.remove(index)), new: Some(path) }));
            found.is_none()
        });
    }
    for path in new {
        let texts: Vec<_> =
            old.iter().map(|&path| text_of(records, Side::Old, Some(path))).collect();
        let found = most_similar(&text_of(records, Side::New, Some(path)), &texts);
        pairs.push(Both { old: found.map(|index| old.remove(index)), new: Some(path) });
    }
    pairs.extend(old.into_iter().map(|path| Both { old: Some(path), new: None }));
    pairs
}

pub(super) fn text_of<'a>(
    records: Both<&'a Records>,
    side: Side,
    path: Option<&Path>,
) -> Cow<'a, str> {
    path.and_then(|path| records[side].text_of_file(path)).unwrap_or_default()
}

/// Which of `candidates` a renamed file's `text` is a version of: the one that shares the most lines
/// with it, if those are at least half of the shorter of the two.
///
/// ```
/// assert_eq!(tdgen_review::most_similar("def A;\ndef B;", &["def C;", "def A;\ndef D;"]), Some(1));
/// ```
pub fn most_similar(text: &str, candidates: &[impl AsRef<str>]) -> Option<usize> {
    // Every file of a project may start with the same licence.
    fn lines(text: &str) -> FxHashSet<&str> {
        text.lines()
            .map(str::trim)
            .filter(|line| line.len() > 1 && !line.starts_with("//"))
            .collect()
    }
    let own = lines(text);
    let mut best = None;
    for (index, candidate) in candidates.iter().enumerate() {
        let other = lines(candidate.as_ref());
        let shared = own.intersection(&other).count();
        let score = shared as f64 / (own.len() + other.len()) as f64;
        let is_enough = shared > 0 && 2 * shared >= own.len().min(other.len());
        if is_enough && best.is_none_or(|(_, best)| score > best) {
            best = Some((index, score));
        }
    }
    best.map(|(index, _)| index)
}
