//! Steps through tokens.

use std::cell::RefCell;
use std::collections::HashMap;
use std::str::FromStr;

use super::lexer::{Kind, Token};
use super::{GlobalId, Shape};
use crate::error::{Fallible, Problem};

/// How deep types and constants may be nested.
pub(super) const MAX_DEPTH: usize = 64;

/// What may be used before the place that defines it.
#[derive(Default)]
pub(super) struct Index<'a> {
    /// The tokens from the body of each `%name = type` on.
    pub types: HashMap<String, &'a [Token<'a>]>,
    /// Those of them that have been read.
    pub shapes: RefCell<HashMap<String, Shape>>,
    /// The tokens from the body of each `attributes #0 =` on.
    pub groups: HashMap<&'a str, Vec<&'a [Token<'a>]>>,
    /// The same for each `!0 =` and `!name =`.
    pub metadata: HashMap<&'a str, Vec<&'a [Token<'a>]>>,
    pub globals: HashMap<String, GlobalId>,
}

impl<'a> Index<'a> {
    pub fn of(tokens: &'a [Token<'a>]) -> Self {
        let mut index = Self::default();
        for (at, token) in tokens.iter().enumerate() {
            if token.kind == Kind::Named('@') {
                let next = GlobalId(index.globals.len());
                index.globals.entry(token.content()).or_insert(next);
            }
            let [_, Token { text: "=", .. }, body @ ..] = &tokens[at..] else { continue };
            match token.kind {
                Kind::Named('%') if body[0].text == "type" => {
                    index.types.insert(token.content(), &body[1..]);
                }
                Kind::Named('#') => index.groups.entry(token.text).or_default().push(body),
                Kind::Named('!') => index.metadata.entry(token.text).or_default().push(body),
                _ => {}
            }
        }
        index
    }
}

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    /// Never empty: it stops at `End`.
    tokens: &'a [Token<'a>],
    pub index: &'a Index<'a>,
    depth: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(tokens: &'a [Token<'a>], index: &'a Index<'a>) -> Self {
        Self { tokens, index, depth: 0 }
    }

    /// A cursor at another place of the file.
    pub fn at(&self, tokens: &'a [Token<'a>]) -> Self {
        Self { tokens, ..*self }
    }

    /// Reads a part of something that may hold its like.
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Fallible<T>) -> Fallible<T> {
        if self.depth == MAX_DEPTH {
            return Err(self.too_deep());
        }
        self.depth += 1;
        let part = read(self);
        self.depth -= 1;
        part
    }

    pub fn too_deep(&self) -> Problem {
        self.peek().position.error(format!("this is nested over {MAX_DEPTH} deep"))
    }

    /// Reads an `@name`.
    pub fn global(&mut self, what: &str) -> Fallible<(GlobalId, Token<'a>)> {
        let token = self.expect_kind(Kind::Named('@'), what)?;
        Ok((self.index.globals[&token.content()], token))
    }

    pub fn peek(&self) -> Token<'a> {
        self.tokens[0]
    }

    pub fn peek_second(&self) -> Token<'a> {
        *self.tokens.get(1).unwrap_or(&self.tokens[0])
    }

    pub fn advance(&mut self) -> Token<'a> {
        let token = self.peek();
        if token.kind != Kind::End {
            self.tokens = &self.tokens[1..];
        }
        token
    }

    pub fn is_at(&self, text: &str) -> bool {
        self.peek().text == text && self.peek().kind != Kind::Label
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.is_at(text);
        if found {
            self.advance();
        }
        found
    }

    pub fn expect(&mut self, text: &str) -> Fallible<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub fn expect_kind(&mut self, kind: Kind, what: &str) -> Fallible<Token<'a>> {
        if self.peek().kind == kind { Ok(self.advance()) } else { Err(self.expected(what)) }
    }

    pub fn expected(&self, what: &str) -> Problem {
        let token = self.peek();
        token.position.error(match token.kind {
            Kind::End => format!("expected {what}, found the end of the file"),
            _ => format!("expected {what}, found `{}`", token.text),
        })
    }

    pub fn number<T: FromStr>(&mut self) -> Fallible<T> {
        let number = self.peek().text.parse().map_err(|_| self.expected("a number"))?;
        self.advance();
        Ok(number)
    }

    /// Reads the number after `align`.
    pub fn alignment(&mut self) -> Fallible<u64> {
        let start = *self;
        match self.number::<u64>()? {
            bytes if bytes.is_power_of_two() && bytes <= 1 << 32 => Ok(bytes),
            _ => Err(start.expected("a power of two up to 4294967296")),
        }
    }

    /// Steps over a comma, unless metadata follows it, which ends an instruction or a variable.
    pub fn eat_comma(&mut self) -> bool {
        self.peek_second().kind != Kind::Named('!') && self.eat(",")
    }

    /// Skips what follows an instruction or a variable, such as `, !dbg !7`.
    pub fn skip_attachments(&mut self) -> Fallible<()> {
        while self.eat(",") {
            let kind = self.expect_kind(Kind::Named('!'), "metadata")?;
            // It changes how arguments are passed.
            if kind.text == "!callalign" {
                return Err(kind.position.error("`!callalign` is not supported: use `alignstack`"));
            }
            self.skip_metadata()?;
        }
        Ok(())
    }

    /// Whether something that stands outside functions starts here.
    pub fn is_at_entity(&self) -> bool {
        const KEYWORDS: [&str; 6] =
            ["define", "declare", "attributes", "target", "source_filename", "module"];
        match self.peek().kind {
            Kind::End => true,
            Kind::Named(sigil) => sigil != '#' && self.peek_second().text == "=",
            _ => KEYWORDS.iter().any(|word| self.is_at(word)) && self.peek_second().text != "(",
        }
    }

    /// Reads items between commas, and then `close`.
    pub fn list<T>(
        &mut self,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Fallible<T>,
    ) -> Fallible<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            if !items.is_empty() && !self.eat(",") {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Skips one token, or everything from an opening bracket to the one that closes it.
    pub fn skip(&mut self) -> Fallible<()> {
        let first = self.peek();
        let mut depth = 0_usize;
        loop {
            let token = self.advance();
            match token.text {
                "(" | "{" | "[" | "<" => depth += 1,
                ")" | "}" | "]" | ">" if depth > 0 => depth -= 1,
                "" if depth > 0 => {
                    return Err(first
                        .position
                        .error(format!("this `{}` is never closed", first.text)));
                }
                _ => {}
            }
            if depth == 0 {
                return Ok(());
            }
        }
    }

    /// Skips a reference to metadata or a node written in place, such as `!1` or `!{float 2.5}`.
    pub fn skip_metadata(&mut self) -> Fallible<()> {
        let token = self.expect_kind(Kind::Named('!'), "metadata")?;
        if self.is_at("(") || token.text == "!" { self.skip() } else { Ok(()) }
    }
}
