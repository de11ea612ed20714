//! Reads a function's header: its linkage, parameters and attributes.

use super::cursor::Cursor;
use super::instructions::Body;
use super::lexer::Kind;
use super::{Extension, Function, Linkage, Shape, Slot};
use crate::error::Fallible;

/// Reads from `define` to the closing brace. Also gives the attribute groups that the function names.
pub(super) fn read<'a>(cursor: &mut Cursor<'a>) -> Fallible<(Function, Vec<&'a str>)> {
    cursor.expect("define")?;
    let before_result = slot_attributes(cursor)?;
    let result = slot(cursor, |cursor| Ok((cursor.shape()?, before_result.clone())))?;
    let name = cursor.expect_kind(Kind::Named('@'), "the function's name")?;
    cursor.expect("(")?;

    let mut body = Body::default();
    let mut count = 0;
    let parameters = cursor.list(")", |cursor| {
        if cursor.is_at("...") {
            return Err(cursor.peek().position.error("variable arguments are not supported"));
        }
        if cursor.is_at("void") {
            return Err(cursor.expected("the type of a parameter"));
        }
        let parameter = slot(cursor, |cursor| Ok((cursor.shape()?, slot_attributes(cursor)?)))?;
        let name = (cursor.peek().kind == Kind::Named('%')).then(|| cursor.advance());
        body.define_parameter(name, count, &parameter.shape)?;
        count += 1;
        Ok(parameter)
    })?;

    let mut attributes = Vec::new();
    let mut groups = Vec::new();
    while !cursor.eat("{") {
        let token = cursor.peek();
        match (token.kind, token.text) {
            (Kind::Named('#'), group) => {
                groups.push(group);
                cursor.advance();
            }
            (Kind::Named('!'), _) => cursor.skip_metadata()?,
            (_, "prefix" | "prologue" | "personality" | "naked") => {
                return Err(token.position.error(format!("`{}` is not supported", token.text)));
            }
            (Kind::End | Kind::Label | Kind::Named(_), _) | (_, "define" | "ret" | "}") => {
                return Err(cursor.expected("`{`"));
            }
            _ => function_attribute(cursor, &mut attributes)?,
        }
    }
    let (body, returned) = body.read(cursor, &result.shape)?;
    let function = Function {
        name: name.content(),
        position: name.position,
        linkage: linkage(&before_result),
        convention: convention(&before_result),
        parameters,
        result,
        attributes,
        body,
        returned,
    };
    Ok((function, groups))
}

/// Keeps an attribute of the form `"key"="value"`, and skips any other.
pub(super) fn function_attribute(
    cursor: &mut Cursor,
    attributes: &mut Vec<(String, String)>,
) -> Fallible<()> {
    if cursor.peek().kind != Kind::String {
        return cursor.skip();
    }
    let key = cursor.advance().content();
    if cursor.eat("=") {
        attributes.push((key, cursor.expect_kind(Kind::String, "a string")?.content()));
    }
    Ok(())
}

fn slot<'a>(
    cursor: &mut Cursor<'a>,
    read: impl FnOnce(&mut Cursor<'a>) -> Fallible<(Shape, Vec<&'a str>)>,
) -> Fallible<Slot> {
    let position = cursor.peek().position;
    let (shape, words) = read(cursor)?;
    let extension = words.iter().find_map(|&word| match word {
        "zeroext" => Some(Extension::Zero),
        "signext" => Some(Extension::Sign),
        _ => None,
    });
    Ok(Slot { shape, position, in_register: words.contains(&"inreg"), extension })
}

/// Reads the keywords before a result's type, or between a parameter's type and its name or value.
pub(super) fn slot_attributes<'a>(cursor: &mut Cursor<'a>) -> Fallible<Vec<&'a str>> {
    let mut words = Vec::new();
    loop {
        let token = cursor.peek();
        if token.kind == Kind::String {
            function_attribute(cursor, &mut Vec::new())?;
            continue;
        }
        if token.kind != Kind::Word || cursor.is_at_type() || starts_constant(token.text) {
            return Ok(words);
        }
        words.push(cursor.advance().text);
        if cursor.is_at("(") {
            cursor.skip()?;
        } else if matches!(token.text, "align" | "cc") {
            words.push(cursor.advance().text);
        }
    }
}

fn starts_constant(word: &str) -> bool {
    const WORDS: [&str; 7] =
        ["true", "false", "undef", "poison", "zeroinitializer", "splat", "bitcast"];
    !word.starts_with(|c: char| c.is_ascii_alphabetic())
        || word.starts_with("u0x")
        || word.starts_with("s0x")
        || WORDS.contains(&word)
}

fn linkage(words: &[&str]) -> Linkage {
    let named = words.iter().find_map(|&word| match word {
        "private" | "internal" => Some(Linkage::Internal),
        "weak" | "weak_odr" | "linkonce" | "linkonce_odr" | "available_externally" => {
            Some(Linkage::Weak)
        }
        _ => None,
    });
    named.unwrap_or(Linkage::External)
}

fn convention(words: &[&str]) -> Option<String> {
    const PREFIXES: [&str; 4] = ["cc", "amdgpu_", "ptx_", "spir_"];
    let is_convention =
        |word: &&str| word.ends_with("cc") || PREFIXES.iter().any(|start| word.starts_with(start));
    let index = words.iter().position(is_convention)?;
    let length = if words[index] == "cc" { 2 } else { 1 };
    let name = words[index..].iter().take(length).copied().collect::<String>();
    (!matches!(name.as_str(), "ccc" | "cc0")).then_some(name)
}
