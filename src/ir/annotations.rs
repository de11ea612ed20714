//! Turns `!nvvm.annotations` into the conventions and attributes that newer IR has in their place.

use super::cursor::Cursor;
use super::lexer::{Kind, Token};
use super::{Attribute, Attributes, Contents, Definition, Function};
use crate::error::{Fallible, Position};

pub(super) fn apply(cursor: &Cursor, contents: &mut Contents) -> Fallible<()> {
    for tokens in cursor.index.metadata.get("!nvvm.annotations").into_iter().flatten() {
        let mut list = cursor.at(tokens);
        open(&mut list)?;
        list.list("}", |list| annotation(&mut follow(list)?, contents))?;
    }
    Ok(())
}

fn open(cursor: &mut Cursor) -> Fallible<()> {
    cursor.eat("distinct");
    cursor.expect("!")?;
    cursor.expect("{")
}

/// Steps over a node or a reference to one, and gives a cursor at its first member.
fn follow<'a>(cursor: &mut Cursor<'a>) -> Fallible<Cursor<'a>> {
    let mut node = *cursor;
    if !cursor.is_at("!") {
        let tokens = cursor.index.metadata.get(cursor.peek().text);
        node = cursor.at(tokens.ok_or_else(|| cursor.expected("metadata that is defined"))?[0]);
    }
    cursor.skip_metadata()?;
    open(&mut node)?;
    Ok(node)
}

/// As in `!{ptr @f, !"kernel", i32 1, !"maxntidx", i32 256}`.
fn annotation(cursor: &mut Cursor, contents: &mut Contents) -> Fallible<()> {
    // An optimiser has removed the function.
    if cursor.is_at("null") || cursor.is_at("}") {
        return Ok(());
    }
    cursor.value_type()?;
    let (id, name) = cursor.global("a function or a variable")?;
    while cursor.eat(",") {
        let key = cursor.expect_kind(Kind::Named('!'), "a key such as `!\"kernel\"`")?;
        cursor.expect(",")?;
        let numbers = match cursor.peek().kind {
            Kind::Named('!') => follow(cursor)?.list("}", typed_number)?,
            _ => vec![typed_number(cursor)?],
        };
        for number in numbers {
            match contents.globals[id.0].definition {
                Definition::Function(index) => {
                    annotate(&mut contents.functions[index], key, number)?
                }
                Definition::Variable(index) => {
                    let attribute = quoted(&key.content(), number.to_string(), key.position);
                    contents.variables[index].header.attributes.0.push(attribute);
                }
                Definition::Unreadable(_) => {}
                Definition::Missing => {
                    return Err(name.position.error(format!("`{}` is not declared", name.text)));
                }
            }
        }
    }
    cursor.expect("}")
}

fn typed_number(cursor: &mut Cursor) -> Fallible<usize> {
    cursor.value_type()?;
    cursor.number()
}

fn quoted(name: &str, value: String, position: Position) -> Attribute {
    Attribute { key: format!("nvvm.{name}"), value, is_quoted: true, shape: None, position }
}

fn annotate(function: &mut Function, key: Token, number: usize) -> Fallible<()> {
    let (name, position) = (key.content(), key.position);
    let attribute = |name: &str, number: usize| quoted(name, number.to_string(), position);
    let (attributes, signature) = (&mut function.header.attributes, &mut function.signature);
    // Slots count from the result.
    let mut slots = std::iter::once(&mut signature.result).chain(&mut signature.parameters);
    let misfit = || position.error(format!("`{name}` cannot be {number} for this function"));
    match name.as_str() {
        "kernel" if number == 0 => {}
        "kernel" => signature.convention = Some("ptx_kernel".to_owned()),
        "align" => {
            let bytes = Some(number & 0xffff).filter(|bytes| bytes.is_power_of_two());
            let (slot, bytes) = slots.nth(number >> 16).zip(bytes).ok_or_else(misfit)?;
            let key = "alignstack".to_owned();
            slot.attributes.0.push(Attribute { key, is_quoted: false, ..attribute("", bytes) });
        }
        "grid_constant" => {
            slots.nth(number).ok_or_else(misfit)?.attributes.0.push(attribute(&name, 1));
        }
        "cluster_max_blocks" => attributes.0.push(attribute("maxclusterrank", number)),
        _ => match name.split_at_checked(name.len().saturating_sub(1)) {
            Some((stem @ ("maxntid" | "reqntid" | "cluster_dim_"), axis @ ("x" | "y" | "z"))) => {
                let axis = "xyz".find(axis).unwrap_or_default();
                set_axis(attributes, attribute(stem.trim_end_matches('_'), number), axis);
            }
            _ => attributes.0.push(attribute(&name, number)),
        },
    }
    Ok(())
}

/// Puts the value of `new` into the list that its key has. The sizes before it are 1 until they are set.
fn set_axis(attributes: &mut Attributes, new: Attribute, axis: usize) {
    let mut sizes: Vec<_> = attributes.value(&new.key).unwrap_or("1").split(',').collect();
    sizes.resize(sizes.len().max(axis + 1), "1");
    sizes[axis] = &new.value;
    let value = sizes.join(",");
    attributes.0.push(Attribute { value, ..new });
}
