//! Reads global variables.

use super::body::Body;
use super::cursor::Cursor;
use super::lexer::Kind;
use super::{Header, Linkage, Variable};
use crate::error::Fallible;
use crate::types::{GENERIC, Layout};

pub(super) fn read(cursor: &mut Cursor) -> Fallible<Variable> {
    let (id, name) = cursor.global("a variable")?;
    cursor.expect("=")?;
    let mut attributes = cursor.attributes_while(|cursor| {
        let token = cursor.peek();
        token.kind == Kind::Word && !matches!(token.text, "global" | "constant" | "alias" | "ifunc")
    })?;
    if cursor.is_at("alias") || cursor.is_at("ifunc") {
        let token = cursor.peek();
        return Err(token.position.error(format!("an `{}` is not supported", token.text)));
    }
    if !cursor.eat("constant") {
        cursor.expect("global")?;
    }
    let is_declared = attributes.has("external") || attributes.has("extern_weak");
    let linkage = attributes.take_linkage();
    let linkage = if is_declared { Linkage::Elsewhere } else { linkage };
    let space = attributes.take(|word| word == "addrspace").pop();
    let space = space.and_then(|space| space.value.parse().ok()).unwrap_or(GENERIC);

    let shape = cursor.shape()?;
    let initializer =
        if is_declared { None } else { Some(Body::default().constant(cursor, &shape)?) };
    while cursor.eat_comma() {
        attributes.0.push(cursor.attribute()?);
    }
    cursor.skip_attachments()?;
    let rest =
        cursor.attributes_while(|c| matches!(c.peek().kind, Kind::String | Kind::Named('#')))?;
    attributes.0.extend(rest.0);

    let alignment = attributes.number("align").unwrap_or(shape.layout().alignment);
    let header = Header { id, name: name.content(), position: name.position, linkage, attributes };
    Ok(Variable { header, space, layout: Layout { alignment, ..shape.layout() }, initializer })
}
