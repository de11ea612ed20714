//! `#define`, `#ifdef`, `#ifndef`, `#else` and `#endif`.

use rustc_hash::FxHashSet;

use super::cursor::{Cursor, Scanned};
use crate::diagnostic::Problem;
use crate::source::{Span, is_word_byte};

pub(super) type Macros = FxHashSet<Vec<u8>>;

pub(crate) fn is_macro_name(name: &[u8]) -> bool {
    name.first().is_some_and(|first| !first.is_ascii_digit())
        && name.iter().all(|&byte| is_word_byte(byte))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Directive {
    Define,
    Ifdef,
    Ifndef,
    Else,
    Endif,
}

impl Directive {
    /// The directive that `text` starts with. Any other `#` is the paste operator.
    pub fn at_start_of(text: &[u8]) -> Option<Directive> {
        let text = text.strip_prefix(b"#")?;
        let (word, after) =
            text.split_at(text.iter().take_while(|&&byte| is_word_byte(byte)).count());
        if !matches!(after, [] | [b' ' | b'\t' | b'\n', ..] | [b'/', b'/' | b'*', ..]) {
            return None;
        }
        match word {
            b"define" => Some(Directive::Define),
            b"ifdef" => Some(Directive::Ifdef),
            b"ifndef" => Some(Directive::Ifndef),
            b"else" => Some(Directive::Else),
            b"endif" => Some(Directive::Endif),
            _ => None,
        }
    }
}

#[cfg_attr(feature = "session", derive(Clone))]
struct Region {
    opened_at: Span,
    active: bool,
    outer_active: bool,
    in_else: bool,
}

/// The conditional regions that are open in one file.
#[derive(Default)]
#[cfg_attr(feature = "session", derive(Clone))]
pub(super) struct Regions(Vec<Region>);

impl Regions {
    /// Carries out the directive at the cursor, then skips whatever it turns off.
    pub fn obey(
        &mut self,
        directive: Directive,
        cursor: &mut Cursor,
        macros: &mut Macros,
    ) -> Scanned<()> {
        self.obey_one(directive, cursor, macros)?;
        while !self.is_active() && !cursor.rest().is_empty() {
            cursor.skip_to_line_end();
            cursor.take_while(|byte| byte == b'\n');
            cursor.skip_blanks()?;
            match Directive::at_start_of(cursor.rest()) {
                None | Some(Directive::Define) => {}
                Some(directive) => self.obey_one(directive, cursor, macros)?,
            }
        }
        Ok(())
    }

    pub fn check_all_closed(&self) -> Scanned<()> {
        match self.0.last() {
            Some(region) => {
                Err(Problem::error(region.opened_at, "this region has no `#endif` in its file"))
            }
            None => Ok(()),
        }
    }

    fn is_active(&self) -> bool {
        self.0.last().is_none_or(|region| region.active && region.outer_active)
    }

    /// Carries out the directive at the cursor, and moves to the end of its line.
    pub fn obey_one(
        &mut self,
        directive: Directive,
        cursor: &mut Cursor,
        macros: &mut Macros,
    ) -> Scanned<()> {
        let start = cursor.position();
        cursor.take(1);
        let spelling = String::from_utf8_lossy(cursor.word());
        let span = Span { start, end: cursor.position() };
        let unopened = || {
            Problem::error(span, format!("`#{spelling}` has no `#ifdef` or `#ifndef` in its file"))
        };
        match directive {
            Directive::Define => {
                macros.insert(macro_name(cursor, &spelling)?.to_vec());
            }
            Directive::Ifdef | Directive::Ifndef => {
                let active = macros.contains(macro_name(cursor, &spelling)?)
                    == (directive == Directive::Ifdef);
                self.0.push(Region {
                    opened_at: span,
                    active,
                    outer_active: self.is_active(),
                    in_else: false,
                });
            }
            Directive::Else => {
                let region = self.0.last_mut().ok_or_else(unopened)?;
                if region.in_else {
                    let problem = Problem::error(span, "this region already has an `#else`");
                    return Err(problem.note_at(region.opened_at, "the region starts here"));
                }
                (region.active, region.in_else) = (!region.active, true);
            }
            Directive::Endif => {
                self.0.pop().ok_or_else(unopened)?;
            }
        }
        cursor.skip_blanks()?;
        match cursor.rest() {
            [] | [b'\n', ..] => Ok(()),
            _ => Err(cursor.error(format!("only a comment may follow `#{spelling}` on its line"))),
        }
    }
}

fn macro_name<'a>(cursor: &mut Cursor<'a>, directive: &str) -> Scanned<&'a [u8]> {
    cursor.take_while(|byte| matches!(byte, b' ' | b'\t'));
    let span = Span::token(cursor.position());
    let name = cursor.word();
    if is_macro_name(name) {
        Ok(name)
    } else {
        Err(Problem::error(span, format!("expected a macro name after `#{directive}`")))
    }
}
