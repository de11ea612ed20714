//! Reads `alloca`, `load`, `store` and `getelementptr`.

use super::body::Body;
use super::cursor::Cursor;
use super::instructions::Parts;
use super::shapes::Kind;
use super::{Operand, Operation, Shape};
use crate::error::Fallible;
use crate::types::{GENERIC, Scalar};

impl Body {
    pub fn alloca(&mut self, cursor: &mut Cursor) -> Fallible<Parts> {
        refuse_any_of(cursor, &["inalloca", "swifterror"])?;
        let mut layout = cursor.shape()?.layout();
        let (mut operands, mut space) = (Vec::new(), GENERIC);
        while cursor.eat_comma() {
            if cursor.eat("align") {
                layout.alignment = cursor.alignment()?;
            } else if cursor.is_at("addrspace") {
                space = cursor.address_space()?;
            } else {
                operands = vec![self.integer(cursor)?];
            }
        }
        Ok(Parts::new(Operation::Allocate(layout), operands, Scalar::Pointer(space)))
    }

    pub fn access(&mut self, cursor: &mut Cursor, opcode: &str) -> Fallible<Parts> {
        refuse_any_of(cursor, &["atomic"])?;
        let is_volatile = cursor.eat("volatile");
        let shape = cursor.value_shape()?;
        let mut operands = Vec::new();
        if opcode == "store" {
            operands.push(self.value(cursor, &shape)?);
        }
        cursor.expect(",")?;
        operands.push(self.pointer(cursor)?);
        let mut alignment = shape.layout().alignment;
        if cursor.eat_comma() {
            cursor.expect("align")?;
            alignment = cursor.alignment()?;
        }
        let result = if opcode == "store" { Shape::Void } else { shape };
        Ok(Parts::new(Operation::Access { alignment, is_volatile }, operands, result))
    }

    pub fn address(&mut self, cursor: &mut Cursor) -> Fallible<Parts> {
        let mut shape = cursor.shape()?;
        cursor.expect(",")?;
        let mut operands = vec![self.pointer(cursor)?];
        let (mut offset, mut strides) = (0_u64, Vec::new());
        while cursor.eat_comma() {
            let index = self.integer(cursor)?;
            let misfit = || index.position.error(format!("`{shape}` has no such member"));
            match (&shape, strides.is_empty()) {
                // The first index steps over whole objects.
                (_, true) => {}
                (Shape::Value(ty), _) if ty.is_vector() => shape = ty.lane.into(),
                (Shape::Aggregate(array), _) if matches!(array.kind, Kind::Array(_)) => {
                    shape = array.members[0].shape.clone();
                }
                _ => {
                    let number = index.number().and_then(|number| number.try_into().ok());
                    let member =
                        number.and_then(|number| shape.member(number)).ok_or_else(misfit)?;
                    (shape, offset) = (member.shape, offset.wrapping_add(member.offset));
                    continue;
                }
            }
            strides.push(shape.layout().size);
            operands.push(index);
        }
        let result = operands[0].ty();
        Ok(Parts::new(Operation::Address { offset, strides }, operands, result))
    }

    fn pointer(&mut self, cursor: &mut Cursor) -> Fallible<Operand> {
        self.operand(cursor, "a pointer", |ty| ty.space().is_some() && !ty.is_vector())
    }
}

fn refuse_any_of(cursor: &Cursor, keywords: &[&str]) -> Fallible<()> {
    match keywords.iter().find(|keyword| cursor.is_at(keyword)) {
        Some(keyword) => Err(cursor.peek().position.error(format!("`{keyword}` is not supported"))),
        None => Ok(()),
    }
}
