//! Operators on strings. Positions and lengths count bytes.

use std::rc::Rc;

use super::{Folded, known};
use crate::diagnostic::Problem;
use crate::eval::budget::cost;
use crate::eval::regex::Regex;
use crate::eval::{Evaluated, Evaluator};
use crate::source::Span;
use crate::store::{End, Kind, LONG_TEXT, TypeId, ValueId};
use crate::syntax::Operator;

impl Evaluator {
    fn is_code(&self, value: ValueId) -> bool {
        self.store.values[value].kind == Kind::Code
    }

    pub(super) fn fold_strconcat(&mut self, left: ValueId, right: ValueId, span: Span) -> Folded {
        known!(self.store.values.as_bytes(left).and(self.store.values.as_bytes(right)));
        self.with_operands(|this, start| {
            this.operands.extend([left, right]);
            this.join_strings(start, span).map(Some)
        })
    }

    /// The operands on the stack from `start` on, which are known strings.
    #[inline]
    fn join_strings(&mut self, start: usize, span: Span) -> Evaluated<ValueId> {
        let (values, pieces) = (&self.store.values, &self.operands[start..]);
        let (mut length, mut is_code) = (0, false);
        for &piece in pieces {
            length += values.bytes(piece).len();
            is_code |= self.is_code(piece);
        }
        self.check_string_length(length, span)?;
        if length >= LONG_TEXT
            && let Some(extended) = self.extend_string(start, is_code)
        {
            return Ok(extended);
        }
        self.text_buffer.clear();
        for &piece in &self.operands[start..] {
            self.store.numbers.paste(&mut self.text_buffer, self.store.values.bytes(piece));
        }
        let joined = self.store.values.string(&self.text_buffer, is_code);
        if length >= LONG_TEXT {
            self.store.values.start_growing(joined);
        }
        Ok(joined)
    }

    /// As [`join_strings`](Self::join_strings), if one of the pieces is growing.
    #[cold]
    fn extend_string(&mut self, start: usize, is_code: bool) -> Option<ValueId> {
        /// Enough of a string to tell whether a join lengthens an anonymous number.
        const EDGE: usize = 64;
        let (store, pieces) = (&mut self.store, &self.operands[start..]);
        let at = pieces.iter().position(|&piece| store.values.is_growing(piece))?;
        let (mut text, long) = (Vec::new(), store.values.bytes(pieces[at]));
        for &piece in &pieces[..at] {
            store.numbers.paste(&mut text, store.values.bytes(piece));
        }
        let front = text.len();
        store.numbers.paste(&mut text, &long[..EDGE]);
        text.extend_from_slice(&long[long.len() - EDGE..]);
        for &piece in &pieces[at + 1..] {
            store.numbers.paste(&mut text, store.values.bytes(piece));
        }
        let mut joined = pieces[at];
        for (added, end) in [(&text[..front], End::Front), (&text[front + 2 * EDGE..], End::Back)] {
            if !added.is_empty() || end == End::Back && front == 0 {
                joined = store.values.extended_string(joined, added, end, is_code);
            }
        }
        Some(joined)
    }

    /// The operands on the stack from `start` on, pasted together from the right.
    pub(in crate::eval) fn join_pieces(&mut self, start: usize, span: Span) -> Evaluated<ValueId> {
        let (values, pieces) = (&self.store.values, &self.operands[start..]);
        let known =
            pieces.iter().rev().take_while(|&&piece| values.as_bytes(piece).is_some()).count();
        let tail_start = self.operands.len() - known.max(1);
        let mut joined = if known > 1 {
            self.join_strings(tail_start, span)?
        } else {
            self.operands[tail_start]
        };
        let kind = Kind::Operation(Operator::StrConcat);
        for &piece in self.operands[start..tail_start].iter().rev() {
            joined = self.store.values.compound(kind, TypeId::STRING, &[piece, joined], span);
        }
        Ok(joined)
    }

    pub(super) fn fold_interleave(
        &mut self,
        list: ValueId,
        separator: ValueId,
        span: Span,
    ) -> Folded {
        let values = &self.store.values;
        let (elements, separator) =
            (known!(values.operands_if(Kind::List, list)), known!(values.as_bytes(separator)));
        let mut text = Vec::new();
        for (index, &element) in elements.iter().enumerate() {
            let numbers = &mut self.store.numbers;
            numbers.paste(&mut text, if index == 0 { &[] } else { separator });
            match values[list].ty {
                TypeId::STRING_LIST => numbers.paste(&mut text, known!(values.as_bytes(element))),
                _ => text.extend(known!(values.to_int(element)).to_string().bytes()),
            }
            self.check_string_length(text.len(), span)?;
        }
        // The first element has no say in whether the result is code.
        let is_code = elements.iter().skip(1).any(|&element| self.is_code(element));
        self.string(&text, is_code, span).map(Some)
    }

    pub(super) fn fold_substr(
        &mut self,
        string: ValueId,
        start: ValueId,
        length: ValueId,
        span: Span,
    ) -> Folded {
        let values = &self.store.values;
        let (text, start, length) = (
            known!(values.as_bytes(string)),
            known!(values.as_int(start)),
            known!(values.as_int(length)),
        );
        let rest = text_from(text, start, Operator::Substr, span)?;
        let length = u64::try_from(length)
            .map_err(|_| Problem::error(span, format!("`!substr` cannot take {length} bytes")))?;
        let part = rest[..length.min(rest.len() as u64) as usize].to_vec();
        self.has_broken_strings |= str::from_utf8(&part).is_err();
        self.string(&part, self.is_code(string), span).map(Some)
    }

    pub(super) fn fold_find(
        &mut self,
        string: ValueId,
        wanted: ValueId,
        start: ValueId,
        span: Span,
    ) -> Folded {
        let values = &self.store.values;
        let (text, wanted, start) = (
            known!(values.as_bytes(string)),
            known!(values.as_bytes(wanted)),
            known!(values.as_int(start)),
        );
        let found = find(text_from(text, start, Operator::Find, span)?, wanted);
        Ok(Some(self.store.values.int(found.map_or(-1, |offset| start + offset as i64))))
    }

    pub(super) fn fold_subst(
        &mut self,
        old: ValueId,
        new: ValueId,
        within: ValueId,
        ty: TypeId,
        span: Span,
    ) -> Folded {
        let values = &mut self.store.values;
        match [values[old].kind, values[new].kind, values[within].kind] {
            [Kind::Def(_), Kind::Def(_), Kind::Def(_)] => {
                return Ok(Some(if within == old { new } else { within }));
            }
            // Whatever a variable will be, replacing all of it gives the replacement.
            [Kind::Variable(old_name), Kind::Variable(new_name), Kind::Variable(name)]
                if name == old_name =>
            {
                return Ok(Some(values.variable(new_name, ty, values[new].mask)));
            }
            _ => {}
        }
        let values = &self.store.values;
        let (old, new, mut rest) = (
            known!(values.as_bytes(old)),
            known!(values.as_bytes(new)),
            known!(values.as_bytes(within)),
        );
        if old.is_empty() {
            return Err(Problem::error(span, "`!subst` cannot replace the empty string"));
        }
        if !self.is_code(within) && find(rest, old).is_none() {
            return Ok(Some(within));
        }
        let mut text = Vec::with_capacity(rest.len());
        while let Some(offset) = find(rest, old) {
            self.count_steps(cost::VALUE);
            text.extend_from_slice(&rest[..offset]);
            text.extend_from_slice(new);
            rest = &rest[offset + old.len()..];
            self.check_string_length(text.len(), span)?;
        }
        text.extend_from_slice(rest);
        self.string(&text, false, span).map(Some)
    }

    pub(super) fn fold_case(&mut self, operator: Operator, string: ValueId, span: Span) -> Folded {
        let text = known!(self.store.values.as_bytes(string));
        let text = if operator == Operator::ToLower {
            text.to_ascii_lowercase()
        } else {
            text.to_ascii_uppercase()
        };
        self.string(&text, false, span).map(Some)
    }

    pub(super) fn fold_match(&mut self, string: ValueId, pattern: ValueId, span: Span) -> Folded {
        known!(self.store.values.as_bytes(string));
        let regex = known!(self.regex(pattern, span)?);
        Ok(Some(ValueId::bit(self.matches(&regex, self.store.values.bytes(string), span)?)))
    }

    pub(super) fn matches(&self, regex: &Regex, text: &[u8], span: Span) -> Evaluated<bool> {
        let mut moves = 0;
        let verdict = regex.is_match(text, self.steps_left() / cost::REGEX_MOVE + 1, &mut moves);
        self.spend(moves.saturating_mul(cost::REGEX_MOVE), span)?;
        verdict.ok_or_else(|| {
            Problem::error(span, "the back-references of this pattern take too long to match")
        })
    }

    pub(super) fn regex(&mut self, pattern: ValueId, span: Span) -> Evaluated<Option<Rc<Regex>>> {
        /// A compiled expression is large, and a loop can make any number of them.
        const MOST_CACHED: usize = 64;
        if !self.regexes.contains_key(&pattern) {
            let invalid = |reason| {
                Problem::error(
                    span,
                    format!(
                        "`{}` is not a regular expression: {reason}",
                        self.store.describe(pattern)
                    ),
                )
            };
            let regex = Regex::new(known!(self.store.values.as_bytes(pattern))).map_err(invalid)?;
            self.spend(regex.size() * cost::VALUE, span)?;
            if self.regexes.len() == MOST_CACHED {
                self.regexes.clear();
            }
            self.regexes.insert(pattern, Rc::new(regex));
        }
        Ok(self.regexes.get(&pattern).cloned())
    }

    pub(super) fn fold_repr(&mut self, value: ValueId, span: Span) -> Folded {
        if !value.is_concrete() {
            return Ok(None);
        }
        let kind = self.store.values[value].kind;
        if let Kind::Def(def) = kind {
            self.note_reading_of(def);
        }
        // One byte over the limit is enough to be refused.
        let (Ok(text) | Err(text)) = self.store.print_up_to(
            self.limits.string_length.saturating_add(1),
            |printer| match kind {
                Kind::Def(record) => printer.record(record),
                _ => printer.value(value),
            },
        );
        self.count_steps(text.len() * cost::PRINTED_BYTE);
        self.string(&text, false, span).map(Some)
    }
}

/// Setting up a search in linear time costs more than all of a search in a name.
fn find(text: &[u8], wanted: &[u8]) -> Option<usize> {
    const SHORT: usize = 64;
    match wanted {
        [first, ..] if text.len() <= SHORT => {
            let mut rest = text;
            while let [next, later @ ..] = rest {
                if *next == *first && rest.starts_with(wanted) {
                    return Some(text.len() - rest.len());
                }
                rest = later;
            }
            None
        }
        _ => memchr::memmem::find(text, wanted),
    }
}

fn text_from(text: &[u8], start: i64, operator: Operator, span: Span) -> Evaluated<&[u8]> {
    let rest = usize::try_from(start).ok().and_then(|start| text.get(start..));
    rest.ok_or_else(|| {
        Problem::error(
            span,
            format!(
                "`!{}` cannot start at {start} in a string of {} bytes",
                operator.name(),
                text.len()
            ),
        )
    })
}
