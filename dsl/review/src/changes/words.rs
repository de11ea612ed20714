//! The change from one text to another, where no value stands behind them.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::align::Aligner;
use super::change::{Change, EditKey, Kind, Mark, Piece};
use crate::side::Both;

/// `path` says what the texts are.
pub(crate) fn change_of_text(path: &str, texts: Both<&str>) -> Change<'static> {
    let words = texts.map(words_of);
    let hashes = words.as_ref().map(|words| words.iter().map(|word| FxBuildHasher.hash_one(word)));
    let (mut pieces, mut done) = (Vec::new(), 0);
    for hunk in Aligner::default().hunks(hashes) {
        pieces.push(Piece::new(Mark::Same, words.new[done..hunk.new.start].concat()));
        done = hunk.new.end;
        pieces.push(Piece::new(Mark::Removed, words.old[hunk.old].concat()));
        pieces.push(Piece::new(Mark::Added, words.new[hunk.new].concat()));
    }
    pieces.push(Piece::new(Mark::Same, words.new[done..].concat()));
    pieces.retain(|piece| !piece.text.is_empty());
    let mut edited: Vec<_> = pieces.iter().filter(|piece| piece.mark != Mark::Same).collect();
    // One edit may be made to each operand, however many there are.
    edited.sort_by_key(|piece| (piece.mark == Mark::Added, &piece.text));
    edited.dedup();
    let edit = EditKey::new(Kind::Value, path, edited);
    Change { kind: Kind::Value, path: path.to_owned(), pieces, fields: Both::default(), edit }
}

/// Names and numbers whole, and every other character by itself.
fn words_of(mut text: &str) -> Vec<&str> {
    let is_part = |character: char| character.is_alphanumeric() || character == '_';
    let mut words = Vec::new();
    while let Some(first) = text.chars().next() {
        let end = text.find(|character| !is_part(character)).unwrap_or(text.len());
        let (word, rest) = text.split_at(end.max(first.len_utf8()));
        words.push(word);
        text = rest;
    }
    words
}
