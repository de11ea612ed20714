//! Reads what stands outside functions.

use std::collections::{HashMap, HashSet};

use super::cursor::Cursor;
use super::lexer::{self, Kind};
use super::{Function, functions};
use crate::error::Fallible;

/// The target triple and the functions.
pub(super) fn read(text: &str) -> Fallible<(Option<String>, Vec<Function>)> {
    let tokens = lexer::tokens(text)?;
    // A type may be named after its first use.
    let named_types = (tokens.windows(3).enumerate())
        .filter(|(_, t)| t[0].kind == Kind::Named('%') && t[1].text == "=" && t[2].text == "type")
        .map(|(index, t)| (t[0].content(), &tokens[index + 3..]))
        .collect();
    let mut cursor = Cursor::new(&tokens, &named_types);
    let mut triple = None;
    let mut definitions = Vec::new();
    let mut names = HashSet::new();
    let mut groups: HashMap<&str, Vec<_>> = HashMap::new();
    loop {
        let token = cursor.peek();
        let unsupported =
            |what: &str| Err(token.position.error(format!("{what} is not supported")));
        match (token.kind, token.text) {
            (Kind::End, _) => break,
            (Kind::Word, "define") => {
                let (function, used_groups) = functions::read(&mut cursor)?;
                if !names.insert(function.name.clone()) {
                    let message = format!("`@{}` is defined twice", function.name);
                    return Err(function.position.error(message));
                }
                definitions.push((function, used_groups));
            }
            (Kind::Word, "attributes") => {
                cursor.advance();
                let group = cursor.expect_kind(Kind::Named('#'), "a group such as `#0`")?;
                attribute_group(&mut cursor, groups.entry(group.text).or_default())?;
            }
            (Kind::Word, "target" | "source_filename") => {
                cursor.advance();
                let is_triple = token.text == "target" && cursor.advance().text == "triple";
                cursor.expect("=")?;
                let value = cursor.expect_kind(Kind::String, "a string")?;
                if is_triple {
                    triple = Some(value.content());
                }
            }
            (Kind::Word, "module") => return unsupported("inline assembly"),
            (Kind::Named('@'), name) => return unsupported(&format!("the global `{name}`")),
            // Skipping these would turn a kernel into a plain function.
            (_, "!nvvm.annotations") if tokens.iter().any(|token| token.text == r#"!"kernel""#) => {
                return unsupported("a kernel in `!nvvm.annotations`, unlike `define ptx_kernel`,");
            }
            _ if starts_entity(&cursor) => skip_entity(&mut cursor)?,
            _ => return Err(cursor.expected("a definition or a declaration")),
        }
    }
    let with_groups = |(mut function, used): (Function, Vec<&str>)| {
        let shared = used.iter().filter_map(|group| groups.get(group)).flatten().cloned();
        function.attributes.extend(shared);
        function
    };
    Ok((triple, definitions.into_iter().map(with_groups).collect()))
}

fn attribute_group(cursor: &mut Cursor, attributes: &mut Vec<(String, String)>) -> Fallible<()> {
    cursor.expect("=")?;
    cursor.expect("{")?;
    while !cursor.eat("}") {
        if cursor.peek().kind == Kind::End {
            return Err(cursor.expected("`}`"));
        }
        functions::function_attribute(cursor, attributes)?;
    }
    Ok(())
}

fn starts_entity(cursor: &Cursor) -> bool {
    const KEYWORDS: [&str; 6] =
        ["define", "declare", "attributes", "target", "source_filename", "module"];
    match cursor.peek().kind {
        Kind::End => true,
        Kind::Named(sigil) => sigil != '#' && cursor.peek_second().text == "=",
        _ => KEYWORDS.iter().any(|word| cursor.is_at(word)) && cursor.peek_second().text != "(",
    }
}

/// Skips a declaration, metadata, a comdat or the definition of a type.
fn skip_entity(cursor: &mut Cursor) -> Fallible<()> {
    cursor.advance();
    while !starts_entity(cursor) {
        cursor.skip()?;
    }
    Ok(())
}
