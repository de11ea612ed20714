//! Has the grammar read each shape of statement only once.
//!
//! The grammar sees one symbol for each token, so `def A : B<1>;` and `def C : D<2>;` are the same text
//! to it, and most of a large input repeats a few such *shapes*. Each `def`, each `defm` and each `let`
//! of a body is looked up by its shape, and in the text around it one symbol stands in for it. All three
//! end with a token of their own, so what surrounds them cannot change how they read.

use pest::Parser;
use rustc_hash::FxHashMap;

use super::grammar::{Grammar, Rule};
use super::pairs::{self, Match};
use super::token::symbol;

/// A longer shape seldom comes again.
const LONGEST_KEPT: usize = 256;
/// About a megabyte of them.
const MOST_MATCHES_KEPT: usize = 1 << 16;

#[derive(Default)]
pub(super) struct Shapes {
    known: FxHashMap<Box<[u8]>, Box<[Match]>>,
    matches_kept: usize,
}

/// A text with a stand-in for each part that is read alone.
struct Outline {
    symbols: String,
    /// For each symbol, and then for the end, its place in the whole text.
    places: Vec<u32>,
}

impl Shapes {
    /// What the grammar makes of a chunk. `None` if that has a mistake.
    pub fn matches_in(&mut self, chunk: &[u8]) -> Option<Vec<Match>> {
        let mut matches = Vec::with_capacity(chunk.len());
        self.read(Rule::chunk, chunk, &mut matches)?;
        Some(matches)
    }

    /// Adds the matches of `rule` on all of `text`, with their places in it.
    fn read(&mut self, rule: Rule, text: &[u8], matches: &mut Vec<Match>) -> Option<()> {
        let outline = Outline::of(text, rule);
        let outer = pairs::flatten(Grammar::parse(rule, &outline.symbols).ok()?, 0);
        // The matches that are not complete yet: where each is in `matches`, and ends in `outer`.
        let mut open = Vec::new();
        for (index, found) in outer.iter().enumerate() {
            let start = outline.places[found.start as usize];
            let end = outline.places[found.end as usize];
            let part = &text[start as usize..end as usize];
            match found.rule {
                Rule::known_def => self.add_part(Rule::whole_statement, part, start, matches)?,
                Rule::known_let => self.add_part(Rule::whole_body_item, part, start, matches)?,
                Rule::EOI => {}
                _ => {
                    open.push((matches.len(), index + found.descendants as usize));
                    matches.push(Match { start, end, ..*found });
                }
            }
            while let Some((at, _)) = open.pop_if(|(_, last)| *last == index) {
                matches[at].descendants = (matches.len() - at - 1) as u32;
            }
        }
        Some(())
    }

    fn add_part(
        &mut self,
        rule: Rule,
        shape: &[u8],
        place: u32,
        matches: &mut Vec<Match>,
    ) -> Option<()> {
        let first = matches.len();
        match self.known.get(shape) {
            Some(known) => matches.extend_from_slice(known),
            None => {
                self.read(rule, shape, matches)?;
                self.keep(shape, &matches[first..]);
            }
        }
        for found in &mut matches[first..] {
            found.start += place;
            found.end += place;
        }
        Some(())
    }

    fn keep(&mut self, shape: &[u8], matches: &[Match]) {
        if shape.len() > LONGEST_KEPT {
            return;
        }
        if self.matches_kept > MOST_MATCHES_KEPT {
            *self = Shapes::default();
        }
        self.matches_kept += matches.len();
        self.known.insert(shape.into(), matches.into());
    }
}

impl Outline {
    fn of(text: &[u8], rule: Rule) -> Outline {
        let mut outline = Outline {
            symbols: String::with_capacity(text.len()),
            places: Vec::with_capacity(text.len() + 1),
        };
        let mut at = 0;
        while at < text.len() {
            let (symbol, length) = match text[at] {
                // A part does not stand in for itself.
                first if at == 0 && rule != Rule::chunk => (first, 1),
                first @ (symbol::DEF | symbol::DEFM) => {
                    length_of_def(&text[at..]).map_or((first, 1), |it| (symbol::KNOWN_DEF, it))
                }
                first @ symbol::LET => {
                    length_of_let(&text[at..]).map_or((first, 1), |it| (symbol::KNOWN_LET, it))
                }
                other => (other, 1),
            };
            outline.symbols.push(char::from(symbol));
            outline.places.push(at as u32);
            at += length;
        }
        outline.places.push(at as u32);
        outline
    }
}

/// Of the `def` or `defm` that starts `text`.
fn length_of_def(text: &[u8]) -> Option<usize> {
    let (mut at, mut depth) = (1, 0_isize);
    while at < text.len() {
        match text[at] {
            b';' if depth == 0 => return Some(at + 1),
            b'}' if depth == 1 => return Some(at + 1),
            b'(' | b'[' | b'{' | b'<' => depth += 1,
            b')' | b']' | b'}' | b'>' => depth -= 1,
            symbol::DEF | symbol::DEFM => break,
            _ => {}
        }
        at += 1;
    }
    None
}

/// Of the `let` that starts `text`, if that is one of a body.
fn length_of_let(text: &[u8]) -> Option<usize> {
    let mut at = 1;
    while at < text.len() {
        match text[at] {
            b';' => return Some(at + 1),
            symbol::ASSERT..=symbol::THEN => break,
            _ => at += 1,
        }
    }
    None
}
