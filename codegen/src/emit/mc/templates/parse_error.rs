/// Why a line is no instruction, and where.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ParseError {
    kind: ParseErrorKind,
    offset: usize,
    column: usize,
    /// Whether the text there is of the right sort, such as a number that is too large.
    is_close: bool,
    /// Whether the machine has the instruction that it comes closest to.
    is_available: bool,
    expected: [Option<Expected>; 4],
}

/// The sort of a [`ParseError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// The line is blank, or only a comment.
    Empty,
    /// No instruction starts with its first word.
    UnknownMnemonic,
    /// Something else should come here. The error's text says what.
    Mismatch,
    /// It is an instruction that the machine does not have.
    MissingFeatures(Missing),
    /// Its operands do not go together.
    Invalid,
    /// It may be an instruction that needs a hook that is not written.
    Unsupported,
    /// Never made. `non_exhaustive` does not bind the crate that includes this file, and this does.
    #[doc(hidden)]
    __Future,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Expected {
    Text(&'static str),
    Operand(&'static str),
    OperandOrLabel(&'static str),
    /// The operand of this name, which came before.
    Again(&'static str),
    Space,
    End,
}

impl ParseError {
    /// Its sort.
    pub fn kind(&self) -> ParseErrorKind {
        self.kind
    }

    /// In characters, from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The same place in bytes, from 0.
    pub fn offset(&self) -> usize {
        self.offset
    }

    fn new(kind: ParseErrorKind, offset: usize) -> Self {
        ParseError {
            kind,
            offset,
            column: 0,
            is_close: false,
            is_available: false,
            expected: [None; 4],
        }
    }

    fn expected(what: Expected, offset: usize) -> Self {
        let mut error = ParseError::new(ParseErrorKind::Mismatch, offset);
        error.expected[0] = Some(what);
        error
    }

    fn close(self) -> Self {
        ParseError { is_close: true, ..self }
    }

    /// Whether the form that failed so is likely to be what was meant.
    fn is_close(&self) -> bool {
        self.is_close || self.kind != ParseErrorKind::Mismatch
    }

    fn located(self, line: &str) -> Self {
        let column = line.char_indices().take_while(|&(at, _)| at < self.offset).count() + 1;
        ParseError { column, ..self }
    }

    /// Keeps the failure of the form that came furthest. Of several, it lists what each expected.
    fn merge(&mut self, mut other: ParseError, is_available: bool) {
        other.is_available = is_available;
        let progress = |error: &ParseError| {
            let stage = match error.kind {
                ParseErrorKind::UnknownMnemonic => 0,
                ParseErrorKind::Mismatch => 1,
                ParseErrorKind::MissingFeatures(_) => 2,
                _ => 3,
            };
            (stage, error.offset, error.is_close, error.is_available)
        };
        if progress(&other) > progress(self) {
            *self = other;
        } else if progress(&other) == progress(self) && !self.expected.contains(&other.expected[0])
        {
            if let Some(free) = self.expected.iter_mut().find(|expected| expected.is_none()) {
                *free = other.expected[0];
            }
        }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            ParseErrorKind::Empty => return f.write_str("expected an instruction"),
            ParseErrorKind::UnknownMnemonic => return f.write_str("unknown mnemonic"),
            ParseErrorKind::Unsupported => return f.write_str("this instruction is not supported"),
            ParseErrorKind::Invalid => return f.write_str("these operands do not go together"),
            ParseErrorKind::MissingFeatures(missing) => {
                return ::core::write!(f, "this instruction needs {missing}");
            }
            _ => {}
        }
        for (index, expected) in self.expected.iter().flatten().enumerate() {
            f.write_str(if index == 0 { "expected " } else { ", or " })?;
            match expected {
                Expected::Text(text) => ::core::write!(f, "`{text}`"),
                Expected::Operand(description) => f.write_str(description),
                Expected::OperandOrLabel(description) => {
                    ::core::write!(f, "{description}, or a label")
                }
                Expected::Again(name) => ::core::write!(f, "the same `{name}` as before"),
                Expected::Space => f.write_str("a space"),
                Expected::End => f.write_str("the end of the line"),
            }?;
        }
        Ok(())
    }
}

impl fmt::Debug for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        ::core::write!(f, "column {}: {self}", self.column)
    }
}

impl ::core::error::Error for ParseError {}
