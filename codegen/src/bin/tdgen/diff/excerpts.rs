//! One change as lines: each edit with a little of the text around it.

use super::changes::{Change, Kind, Mark};
use super::layout::{LONGEST_EDIT, Line, Room, WIDTH, left_out};
use crate::view::cut_display;

/// Characters of unchanged text on each side of an edit.
const CONTEXT: usize = 40;

/// `varies` tells that the other defs of the group have the same edit in other values.
pub(super) fn add_lines(change: &Change, varies: bool, room: Room, lines: &mut Vec<Line>) {
    let aside = if varies { ", as in the first record" } else { "" };
    let path = &change.path;
    let label = match change.kind {
        Kind::FieldAdded | Kind::FieldRemoved => {
            let text = |piece: &(Mark, String)| {
                Line::new(piece.0, cut_display(&piece.1, LONGEST_EDIT) + aside)
            };
            return lines.extend(change.pieces.iter().map(text));
        }
        Kind::Classes if path.is_empty() => "classes".to_owned(),
        Kind::Classes => format!("classes of {path}"),
        Kind::Type => format!("type of {path}"),
        Kind::Value => path.clone(),
    };
    if let [old @ (Mark::Removed, _), new @ (Mark::Added, _)] = &change.pieces[..]
        && label.len() + old.1.len() + new.1.len() < WIDTH
    {
        let pieces = vec![
            (
                Mark::Same,
                format!(
                    "{label}{}: ",
                    if change.kind == Kind::Value && !change.path.ends_with('}') {
                        aside
                    } else {
                        ""
                    }
                ),
            ),
            old.clone(),
            (Mark::Same, " -> ".into()),
            new.clone(),
        ];
        return lines.push(Line { mark: Mark::Same, pieces });
    }
    lines.push(Line::new(Mark::Same, format!("{label}{aside}:")));
    let excerpts = excerpts(&change.pieces);
    for excerpt in excerpts.iter().take(room.edits) {
        for mark in [Mark::Removed, Mark::Added] {
            let kept = excerpt.iter().filter(|piece| piece.0 == mark || piece.0 == Mark::Same);
            let pieces: Vec<_> =
                [(Mark::Same, "  ".to_owned())].into_iter().chain(kept.cloned()).collect();
            lines.extend((pieces.len() > 1).then_some(Line { mark, pieces }));
        }
    }
    lines.extend(left_out(excerpts.len().saturating_sub(room.edits), "edit"));
}

/// Cuts the unchanged text down to what is near an edit.
fn excerpts(pieces: &[(Mark, String)]) -> Vec<Vec<(Mark, String)>> {
    let mut excerpts = vec![Vec::<(Mark, String)>::new()];
    for (index, (mark, text)) in pieces.iter().enumerate() {
        let (is_first, is_last) = (index == 0, index + 1 == pieces.len());
        let Some(excerpt) = excerpts.last_mut() else { break };
        let is_full = excerpt.iter().map(|piece| piece.1.len()).sum::<usize>() > 2 * LONGEST_EDIT;
        let length = text.chars().count();
        if *mark != Mark::Same {
            excerpt.push((*mark, cut_display(text, LONGEST_EDIT)));
        } else if length <= CONTEXT * if is_first || is_last { 3 } else { 4 } / 2 && !is_full {
            excerpt.push((*mark, text.clone()));
        } else {
            let end: String = text.chars().skip(length.saturating_sub(CONTEXT)).collect();
            let end = (*mark, format!("…{}", end.split_once(' ').map_or(&*end, |it| it.1)));
            match is_first {
                true => excerpt.push(end),
                false => {
                    let start: String = text.chars().take(CONTEXT).collect();
                    excerpt.push((
                        *mark,
                        format!("{}…", start.rsplit_once(' ').map_or(&*start, |it| it.0)),
                    ));
                    excerpts.extend((!is_last).then(|| vec![end]));
                }
            }
        }
    }
    excerpts
}
