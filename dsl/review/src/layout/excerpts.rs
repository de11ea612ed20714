//! One change as lines: each edited place with a little of the text around it.

use tdgen_views::text::shortened;

use super::block::{Caps, LONGEST_EDIT, Line, WIDTH};
use crate::changes::{Change, Kind, Mark, Piece};

/// Characters of unchanged text on each side of an edited place.
const CONTEXT: usize = 40;

/// `varies` tells that the other defs of the group have the same edit in other values.
pub(crate) fn add_lines(change: &Change, varies: bool, caps: Caps, lines: &mut Vec<Line>) {
    let remark = if varies { ", as in the first record" } else { "" };
    let path = &change.path;
    let label = match change.kind {
        Kind::FieldAdded | Kind::FieldRemoved => {
            for piece in &change.pieces {
                lines.push(Line::new(piece.mark, shortened(&piece.text, LONGEST_EDIT) + remark));
            }
            return;
        }
        Kind::Classes if path.is_empty() => "classes".to_owned(),
        Kind::Classes => format!("classes of {path}"),
        Kind::Type => format!("type of {path}"),
        Kind::Value => path.clone(),
    };
    if let [old, new] = &change.pieces[..]
        && (old.mark, new.mark) == (Mark::Removed, Mark::Added)
        && label.len() + old.text.len() + new.text.len() < WIDTH
    {
        // A type or a range of bits is the same in all the defs, even if the rest of the value is not.
        let is_whole_value = change.kind == Kind::Value && !path.ends_with('}');
        let remark = if is_whole_value { remark } else { "" };
        let heading = Piece::new(Mark::Same, format!("{label}{remark}: "));
        let pieces = vec![heading, old.clone(), Piece::new(Mark::Same, " -> "), new.clone()];
        lines.push(Line { mark: Mark::Same, pieces });
        return;
    }
    lines.push(Line::new(Mark::Same, format!("{label}{remark}:")));
    let excerpts = excerpts(&change.pieces);
    for excerpt in excerpts.iter().take(caps.excerpts) {
        for mark in [Mark::Removed, Mark::Added] {
            let own = excerpt.iter().filter(|piece| piece.mark == mark || piece.mark == Mark::Same);
            let mut line = Line::new(mark, "  ");
            line.pieces.extend(own.cloned());
            if line.pieces.len() > 1 {
                lines.push(line);
            }
        }
    }
    lines.extend(Line::left_out(excerpts.len().saturating_sub(caps.excerpts), "edit"));
}

/// Cuts the unchanged text down to what is near an edited place. Places that are far apart so come
/// into different excerpts.
fn excerpts(pieces: &[Piece]) -> Vec<Vec<Piece>> {
    let mut excerpts = Vec::new();
    let mut excerpt: Vec<Piece> = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        if piece.mark != Mark::Same {
            excerpt.push(Piece::new(piece.mark, shortened(&piece.text, LONGEST_EDIT)));
            continue;
        }
        let (is_first, is_last) = (index == 0, index + 1 == pieces.len());
        let longest_whole = if is_first || is_last { CONTEXT * 3 / 2 } else { CONTEXT * 2 };
        let length_so_far: usize = excerpt.iter().map(|piece| piece.text.len()).sum();
        if piece.text.chars().count() <= longest_whole && length_so_far <= 2 * LONGEST_EDIT {
            excerpt.push(piece.clone());
        } else if is_first {
            excerpt.push(last_words(&piece.text));
        } else if is_last {
            excerpt.push(first_words(&piece.text));
        } else {
            excerpt.push(first_words(&piece.text));
            excerpts.push(excerpt);
            excerpt = vec![last_words(&piece.text)];
        }
    }
    excerpts.push(excerpt);
    excerpts
}

fn first_words(text: &str) -> Piece {
    let start: String = text.chars().take(CONTEXT).collect();
    let words = start.rsplit_once(' ').map_or(&*start, |(words, _)| words);
    Piece::new(Mark::Same, format!("{words}…"))
}

fn last_words(text: &str) -> Piece {
    let end: String = text.chars().skip(text.chars().count().saturating_sub(CONTEXT)).collect();
    let words = end.split_once(' ').map_or(&*end, |(_, words)| words);
    Piece::new(Mark::Same, format!("…{words}"))
}
