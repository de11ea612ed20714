//! Reads calls.

use super::body::Body;
use super::cursor::Cursor;
use super::functions::parameter;
use super::instructions::{Parts, starts_instruction};
use super::lexer::Kind;
use super::{Call, Callee, Operation, Signature, Slot};
use crate::common::is_marker;
use crate::error::Fallible;
use crate::types::{GENERIC, Scalar};

impl Body {
    pub fn call(&mut self, cursor: &mut Cursor) -> Fallible<Parts> {
        let mut keywords = cursor.slot_attributes()?;
        let convention = keywords.take_convention();
        let position = cursor.peek().position;
        let shape = cursor.shape_or_void()?;
        let result = Slot { shape: shape.clone(), position, attributes: keywords };
        let is_variadic = skip_parameter_types(cursor)?;

        // A marker may take metadata and bundles, which nothing else can.
        let is_marker = cursor.peek().text.strip_prefix('@').is_some_and(is_marker);
        let callee = self.callee(cursor)?;
        let (mut parameters, mut operands) = (Vec::new(), Vec::new());
        if is_marker {
            cursor.skip()?;
        } else if is_variadic {
            return Err(position.error("variable arguments are not supported"));
        } else {
            cursor.expect("(")?;
            parameters = cursor.list(")", |cursor| {
                let slot = parameter(cursor)?;
                operands.push(self.value(cursor, &slot.shape)?);
                Ok(slot)
            })?;
        }
        let attributes = cursor.attributes_while(is_at_call_attribute)?;
        if cursor.is_at("[") {
            if !is_marker {
                return Err(cursor.peek().position.error("operand bundles are not supported"));
            }
            cursor.skip()?;
        }
        let call =
            Call { callee, signature: Signature { convention, parameters, result }, attributes };
        Ok(Parts::new(Operation::Call(Box::new(call)), operands, shape))
    }

    fn callee(&mut self, cursor: &mut Cursor) -> Fallible<Callee> {
        if cursor.peek().kind == Kind::Named('@') {
            return Ok(Callee::Named(cursor.global("a function")?.0));
        }
        if !cursor.eat("asm") {
            return Ok(Callee::Pointer(self.value(cursor, &Scalar::Pointer(GENERIC).into())?));
        }
        // All assembly is taken to have side effects.
        cursor.eat("sideeffect");
        let template = cursor.expect_kind(Kind::String, "a string")?.content();
        cursor.expect(",")?;
        let constraints = cursor.expect_kind(Kind::String, "a string")?.content();
        Ok(Callee::Assembly { template, constraints })
    }
}

/// Skips the optional list after a call's result, and says whether it ends in `...`.
fn skip_parameter_types(cursor: &mut Cursor) -> Fallible<bool> {
    let mut inside = *cursor;
    if cursor.is_at("(") {
        cursor.skip()?;
    }
    while inside.peek().position != cursor.peek().position {
        if inside.advance().text == "..." {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Nothing marks the end of a call, so its attributes are whatever cannot start an instruction.
fn is_at_call_attribute(cursor: &Cursor) -> bool {
    let token = cursor.peek();
    match token.kind {
        Kind::Word => !cursor.is_at_type() && !starts_instruction(token.text),
        Kind::Named('#') => !token.text.starts_with("#dbg_"),
        kind => kind == Kind::String,
    }
}
