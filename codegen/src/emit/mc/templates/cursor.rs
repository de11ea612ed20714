/// A place in a line of assembly. It is always between two characters.
#[derive(Clone, Copy)]
struct Cursor<'t> {
    line: &'t str,
    at: usize,
}

enum Reading {
    Value(i64),
    /// A number that is too large for any operand, or a register of another class.
    OutOfRange,
    /// A name that the machine does not have.
    Unavailable(Missing),
    Nothing,
}

impl<'t> Cursor<'t> {
    fn rest(&self) -> &'t str {
        self.line.get(self.at..).unwrap_or_default()
    }

    fn skip_spaces(&mut self) {
        self.at += self.rest().bytes().take_while(u8::is_ascii_whitespace).count();
    }

    fn is_at_end(&self) -> bool {
        self.rest().is_empty() || !COMMENT.is_empty() && self.rest().starts_with(COMMENT)
    }

    fn is_within_word(&self, at: usize) -> bool {
        let is_word =
            |at: usize| self.line.as_bytes().get(at).is_some_and(|&byte| is_in_word(byte));
        is_word(at) && is_word(at.wrapping_sub(1))
    }

    /// Moves past `text` in any case, if that is next.
    fn eat(&mut self, text: &str) -> bool {
        let is_next =
            self.rest().get(..text.len()).is_some_and(|next| next.eq_ignore_ascii_case(text));
        self.at += if is_next { text.len() } else { 0 };
        is_next
    }

    /// Moves past `text`. There can be any spaces around its punctuation, and must be some between words.
    fn literal(&mut self, mut text: &'static str) -> Result<(), ParseError> {
        while let Some(first) = text.bytes().next() {
            let (token, rest) = if is_in_word(first) { split_word(text) } else { text.split_at(1) };
            if !is_in_word(first) {
                self.skip_spaces();
            }
            if first.is_ascii_whitespace() {
                if self.is_within_word(self.at) {
                    return Err(ParseError::expected(Expected::Space, self.at));
                }
            } else if !self.eat(token) {
                return Err(ParseError::expected(Expected::Text(token), self.at));
            }
            if !is_in_word(first) {
                self.skip_spaces();
            }
            text = rest;
        }
        Ok(())
    }

    /// Moves past an operand of `kind`, which ends with its word unless it `is_glued` to more.
    /// `instruction` has the operands before it.
    fn value(
        &mut self,
        machine: &Machine,
        kind: &'static Kind,
        is_glued: bool,
        instruction: &Instruction,
    ) -> Reading {
        let named = self.name(machine, kind, is_glued);
        if let Reading::Value(_) = named {
            return named;
        }
        let unnamed =
            match kind.parse.map(|parse| parse(&machine.features, self.rest(), instruction)) {
                Some(Some((value, length))) if self.rest().is_char_boundary(length) => {
                    self.at += length;
                    Reading::Value(value)
                }
                Some(_) => Reading::Nothing,
                None if kind.class == Class::Register => self.register(kind, is_glued),
                None => self.number_of(kind, is_glued),
            };
        if let Reading::Nothing = unnamed {
            named
        } else {
            unnamed
        }
    }

    fn number_of(&mut self, kind: &Kind, is_glued: bool) -> Reading {
        let mut after = *self;
        if after.literal(kind.prefix.as_str()).is_err() {
            return Reading::Nothing;
        }
        let number = after.number().filter(|_| is_glued || !after.is_within_word(after.at));
        let value = match (number, kind.class) {
            (None, _) | (_, Class::Named) => return Reading::Nothing,
            (Some(number), Class::Unsigned) => u64::try_from(number).map(|number| number as i64),
            (Some(number), _) => i64::try_from(number),
        };
        *self = after;
        value.map_or(Reading::OutOfRange, Reading::Value)
    }

    /// The longest name of a register of `kind`, and of those the one that is spelt exactly so.
    fn register(&mut self, kind: &Kind, is_glued: bool) -> Reading {
        let (rest, mut reading) = (self.rest().as_bytes(), Reading::Nothing);
        for length in (1..=rest.len().min(LONGEST_REGISTER_NAME)).rev() {
            if !is_glued && self.is_within_word(self.at + length) {
                continue;
            }
            let named = equal_range(&PARSED_REGISTERS, |row| row.0.as_str(), &rest[..length]);
            let members = named.iter().filter(|row| kind.contains(row.1.into()));
            if let Some(row) =
                members.min_by_key(|row| row.0.as_str().as_bytes() != &rest[..length])
            {
                self.at += length;
                return Reading::Value(row.1.into());
            } else if !named.is_empty() {
                reading = Reading::OutOfRange;
            }
        }
        reading
    }

    /// Likewise for the names of values.
    fn name(&mut self, machine: &Machine, kind: &'static Kind, is_glued: bool) -> Reading {
        let read = |name: &Name| {
            let (mut after, text) = (*self, name.text.as_str());
            after.literal(text).ok()?;
            let is_whole = is_glued || !after.is_within_word(after.at);
            let rank = (after.at, machine.holds(name.condition), self.rest().starts_with(text));
            is_whole.then_some((rank, name.value, name.condition))
        };
        let Some(((end, ..), value, condition)) = kind.names.iter().filter_map(read).max() else {
            return Reading::Nothing;
        };
        if let Some(missing) = machine.missing(condition) {
            return Reading::Unavailable(missing);
        }
        self.at = end;
        Reading::Value(value)
    }

    /// Decimal, or with `0x`, `0b`, `0o`, or `0` for octal. One that is too large gives `i128::MAX`.
    fn number(&mut self) -> Option<i128> {
        let is_negative = self.eat("-");
        if is_negative || self.eat("+") {
            self.skip_spaces();
        }
        let prefixes = [(HEX_PREFIX, 16), ("0x", 16), ("0b", 2), ("0o", 8), ("0", 8), ("", 10)];
        for (prefix, radix) in prefixes {
            let mut after = *self;
            if !after.eat(prefix) {
                continue;
            }
            let rest = after.rest();
            let digits =
                &rest[..rest.bytes().take_while(|&byte| char::from(byte).is_digit(radix)).count()];
            // `08` is a mistake for octal, not a decimal.
            if digits.is_empty() || radix == 10 && digits.len() > 1 && digits.starts_with('0') {
                continue;
            }
            self.at = after.at + digits.len();
            let magnitude = i128::from_str_radix(digits, radix).unwrap_or(i128::MAX);
            return Some(if is_negative { -magnitude } else { magnitude });
        }
        None
    }

    /// Its addend and its name. A register's name is no label.
    fn label(&mut self) -> Option<(i64, &'t str)> {
        let name = split_word(self.rest()).0;
        let is_register =
            !equal_range(&PARSED_REGISTERS, |row| row.0.as_str(), name.as_bytes()).is_empty();
        if is_register || name.bytes().next()?.is_ascii_digit() {
            return None;
        }
        self.at += name.len();
        let mut after = *self;
        after.skip_spaces();
        if after.rest().starts_with(['+', '-']) {
            if let Some(addend) = after.number() {
                *self = after;
                return Some((i64::try_from(addend).ok()?, name));
            }
        }
        Some((0, name))
    }
}
