//! Steps through tokens, and reads types.

use std::collections::HashMap;

use super::Shape;
use super::lexer::{Kind, Token};
use crate::error::{Fallible, Problem};
use crate::types::{Scalar, Type};

const VECTOR_LENGTHS: [usize; 5] = [2, 3, 4, 8, 16];

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    /// Never empty: it stops at `End`.
    tokens: &'a [Token<'a>],
    /// The tokens from the body of each `%name = type` on.
    named_types: &'a HashMap<String, &'a [Token<'a>]>,
}

impl<'a> Cursor<'a> {
    pub fn new(tokens: &'a [Token<'a>], named_types: &'a HashMap<String, &'a [Token<'a>]>) -> Self {
        Self { tokens, named_types }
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

    pub fn number(&mut self) -> Fallible<usize> {
        let number = self.peek().text.parse().map_err(|_| self.expected("a number"))?;
        self.advance();
        Ok(number)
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

    /// Whether a type starts here, be it one that is supported or not.
    pub fn is_at_type(&self) -> bool {
        const WORDS: [&str; 10] = [
            "void",
            "ptr",
            "fp128",
            "x86_fp80",
            "ppc_fp128",
            "x86_amx",
            "label",
            "token",
            "metadata",
            "target",
        ];
        let token = self.peek();
        let is_integer = token.text.strip_prefix('i').is_some_and(|n| n.parse::<u32>().is_ok());
        token.kind == Kind::Named('%')
            || is_integer
            || matches!(token.text, "<" | "{" | "[")
            || WORDS.contains(&token.text)
            || Scalar::from_ir_name(token.text).is_some()
    }

    pub fn shape(&mut self) -> Fallible<Shape> {
        if self.eat("void") {
            return Ok(Shape::default());
        }
        if self.peek().kind != Kind::Named('%') {
            return self.unnamed_shape();
        }
        let name = self.advance();
        let Some(tokens) = self.named_types.get(&name.content()) else {
            return Err(name.position.error(format!("expected a type, found `{}`", name.text)));
        };
        Self { tokens, ..*self }.unnamed_shape()
    }

    fn unnamed_shape(&mut self) -> Fallible<Shape> {
        let position = self.peek().position;
        if !self.eat("{") {
            return Ok(self.value_type()?.into());
        }
        let fields = self.list("}", Self::value_type)?;
        if fields.is_empty() {
            return Err(position.error("an empty struct is not supported"));
        }
        Ok(Shape { fields, is_struct: true })
    }

    pub fn value_type(&mut self) -> Fallible<Type> {
        let position = self.peek().position;
        if !self.eat("<") {
            return Ok(self.scalar()?.into());
        }
        if self.is_at("{") || self.is_at("vscale") {
            return Err(position.error("packed structs and scalable vectors are not supported"));
        }
        let lanes = self.number()?;
        self.expect("x")?;
        let lane = self.scalar()?;
        self.expect(">")?;
        if !VECTOR_LENGTHS.contains(&lanes) {
            let message =
                format!("a vector of {lanes} is not supported: it may have 2, 3, 4, 8 or 16 lanes");
            return Err(position.error(message));
        }
        Ok(Type { lane, lanes })
    }

    fn scalar(&mut self) -> Fallible<Scalar> {
        let token = self.peek();
        if !self.is_at_type() {
            return Err(self.expected("a type"));
        }
        self.advance();
        let unsupported = match (Scalar::from_ir_name(token.text), token.text) {
            (Some(_), _) if self.is_at("*") || self.is_at("addrspace") => "a pointer".to_owned(),
            (Some(scalar), _) => return Ok(scalar),
            (_, "[") => "an array".to_owned(),
            (_, "{" | "<") => "a struct or a vector in this place".to_owned(),
            (_, name) => format!("the type `{name}`"),
        };
        Err(token.position.error(format!("{unsupported} is not supported")))
    }
}
