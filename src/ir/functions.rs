//! Reads a function's header: its linkage, parameters and attributes.

use super::body::Body;
use super::cursor::Cursor;
use super::lexer::Kind;
use super::{Function, Header, Linkage, Signature, Slot};
use crate::error::Fallible;

/// The keywords before the result's type that are about the function, not about its result.
const OF_THE_FUNCTION: [&str; 6] =
    ["hidden", "protected", "default", "dllimport", "dllexport", "extern_weak"];

/// Reads a `declare`, or from `define` to the closing brace.
pub(super) fn read(cursor: &mut Cursor) -> Fallible<Function> {
    let is_defined = cursor.advance().text == "define";
    skip_metadata(cursor)?;
    let mut keywords = cursor.slot_attributes()?;
    let (linkage, convention) = (keywords.take_linkage(), keywords.take_convention());
    let own_keywords = keywords.take(|word| OF_THE_FUNCTION.contains(&word));
    let position = cursor.peek().position;
    let result = Slot { shape: cursor.shape_or_void()?, position, attributes: keywords };
    let (id, name) = cursor.global("the function's name")?;

    let mut body = Body::default();
    cursor.expect("(")?;
    let parameters = cursor.list(")", |cursor| {
        let parameter = parameter(cursor)?;
        let name = (cursor.peek().kind == Kind::Named('%')).then(|| cursor.advance());
        body.define(name, &parameter.shape)?;
        Ok(parameter)
    })?;

    let mut attributes = cursor.attributes_while(|cursor| {
        let is_attribute =
            matches!(cursor.peek().kind, Kind::Word | Kind::String | Kind::Named('#'));
        is_attribute && !cursor.is_at_entity() && !cursor.is_at("ret")
    })?;
    attributes.0.extend(own_keywords);
    let linkage = if is_defined { linkage } else { Linkage::Elsewhere };
    let header = Header { id, name: name.content(), position: name.position, linkage, attributes };
    let signature = Signature { convention, parameters, result };
    let mut function = Function { header, signature, blocks: Vec::new(), use_counts: Vec::new() };
    if is_defined {
        skip_metadata(cursor)?;
        body.read(cursor, &mut function)?;
    }
    Ok(function)
}

/// The type and the attributes of a parameter or of an argument.
pub(super) fn parameter(cursor: &mut Cursor) -> Fallible<Slot> {
    let position = cursor.peek().position;
    if cursor.is_at("...") {
        return Err(position.error("variable arguments are not supported"));
    }
    let slot =
        Slot { shape: cursor.value_shape()?, position, attributes: cursor.slot_attributes()? };
    let is_pointer = slot.shape.ty().is_some_and(|ty| ty.space().is_some() && !ty.is_vector());
    if slot.by_value().is_some() && !is_pointer {
        return Err(position.error("`byval` is only for a pointer"));
    }
    Ok(slot)
}

fn skip_metadata(cursor: &mut Cursor) -> Fallible<()> {
    while cursor.peek().kind == Kind::Named('!') {
        cursor.skip_metadata()?;
    }
    Ok(())
}
