//! Reads types.

use super::cursor::{Cursor, MAX_DEPTH};
use super::lexer::Kind as TokenKind;
use super::shapes::{Kind, Shape};
use crate::error::Fallible;
use crate::types::{GENERIC, Scalar, Type};

const VECTOR_LENGTHS: [usize; 5] = [2, 3, 4, 8, 16];

/// Each field of a value gets a register. What stays in memory may have any number.
const MAX_VALUE_WEIGHT: u64 = 4096;

impl Cursor<'_> {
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
        token.kind == TokenKind::Named('%')
            || is_integer
            || matches!(token.text, "<" | "{" | "[")
            || WORDS.contains(&token.text)
            || Scalar::from_ir_name(token.text).is_some()
    }

    /// The type of a result.
    pub fn shape_or_void(&mut self) -> Fallible<Shape> {
        if self.eat("void") { Ok(Shape::Void) } else { self.value_shape() }
    }

    /// The type of a value.
    pub fn value_shape(&mut self) -> Fallible<Shape> {
        let position = self.peek().position;
        let shape = self.shape()?;
        if shape.as_aggregate().is_some_and(|aggregate| aggregate.weight > MAX_VALUE_WEIGHT) {
            let message = format!("a value of over {MAX_VALUE_WEIGHT} members is not supported");
            return Err(position.error(message));
        }
        Ok(shape)
    }

    /// The type of something in memory.
    pub fn shape(&mut self) -> Fallible<Shape> {
        let first = self.peek();
        let (kind, members) = match (first.text, self.peek_second().text) {
            _ if first.kind == TokenKind::Named('%') => return self.nested(Self::named_shape),
            ("[", _) => {
                self.advance();
                let length = self.number()?;
                self.expect("x")?;
                let member = self.nested(Self::shape)?;
                self.expect("]")?;
                (Kind::Array(length), vec![member])
            }
            ("{", _) => (Kind::Struct, self.struct_members()?),
            ("<", "{") => {
                self.advance();
                let members = self.struct_members()?;
                self.expect(">")?;
                (Kind::PackedStruct, members)
            }
            _ => return Ok(self.value_type()?.into()),
        };
        self.refuse_typed_pointer()?;
        let shape = Shape::aggregate(kind, members);
        let shape = shape.ok_or_else(|| first.position.error("this type is too large"))?;
        if shape.as_aggregate().is_some_and(|aggregate| aggregate.depth > MAX_DEPTH) {
            return Err(self.too_deep());
        }
        Ok(shape)
    }

    fn struct_members(&mut self) -> Fallible<Vec<Shape>> {
        self.expect("{")?;
        self.list("}", |cursor| cursor.nested(Self::shape))
    }

    fn named_shape(&mut self) -> Fallible<Shape> {
        let token = self.advance();
        self.refuse_typed_pointer()?;
        let name = token.content();
        if let Some(shape) = self.index.shapes.borrow().get(&name) {
            return Ok(shape.clone());
        }
        let Some(tokens) = self.index.types.get(&name) else {
            return Err(token.position.error(format!("expected a type, found `{}`", token.text)));
        };
        let shape = self.at(tokens).shape()?;
        self.index.shapes.borrow_mut().insert(name, shape.clone());
        Ok(shape)
    }

    /// A scalar or a vector.
    pub fn value_type(&mut self) -> Fallible<Type> {
        let position = self.peek().position;
        if !self.eat("<") {
            return Ok(self.scalar()?.into());
        }
        if self.is_at("vscale") {
            return Err(position.error("scalable vectors are not supported"));
        }
        let lanes = self.number()?;
        self.expect("x")?;
        let ty = Type { lane: self.scalar()?, lanes };
        self.expect(">")?;
        if !VECTOR_LENGTHS.contains(&lanes) {
            let message =
                format!("a vector of {lanes} is not supported: it may have 2, 3, 4, 8 or 16 lanes");
            return Err(position.error(message));
        }
        if ty.is_wide() {
            return Err(position.error(format!("the type `{}` is not supported", ty.ir_name())));
        }
        Ok(ty)
    }

    fn scalar(&mut self) -> Fallible<Scalar> {
        let token = self.peek();
        if !self.is_at_type() {
            return Err(self.expected("a type"));
        }
        if token.kind != TokenKind::Word || token.text == "void" {
            return Err(self.expected("a scalar or a vector"));
        }
        self.advance();
        if token.text == "ptr" {
            return Ok(Scalar::Pointer(self.address_space()?));
        }
        self.refuse_typed_pointer()?;
        Scalar::from_ir_name(token.text).ok_or_else(|| {
            token.position.error(format!("the type `{}` is not supported", token.text))
        })
    }

    /// An optional `addrspace(n)`.
    pub fn address_space(&mut self) -> Fallible<u32> {
        if !self.eat("addrspace") {
            return Ok(GENERIC);
        }
        self.expect("(")?;
        let space = self.number()?;
        self.expect(")")?;
        Ok(space)
    }

    fn refuse_typed_pointer(&self) -> Fallible<()> {
        if self.is_at("*") || self.is_at("addrspace") {
            return Err(self
                .peek()
                .position
                .error("a typed pointer is not supported: write `ptr`"));
        }
        Ok(())
    }
}
