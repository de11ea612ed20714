//! Reads what stands outside functions.

use super::cursor::{Cursor, Index};
use super::lexer::{self, Kind};
use super::{Contents, Definition, Global, Header, annotations, functions, variables};
use crate::error::Fallible;

pub(super) fn read(text: &str) -> Fallible<Contents> {
    let tokens = lexer::tokens(text)?;
    let index = Index::of(&tokens);
    let mut names: Vec<_> = index.globals.iter().collect();
    names.sort_unstable_by_key(|(_, id)| id.0);
    let missing =
        |(name, _): (&String, _)| Global { name: name.clone(), definition: Definition::Missing };
    let mut contents = Contents {
        globals: names.into_iter().map(missing).collect(),
        global_ids: index.globals.clone(),
        ..Contents::default()
    };
    let mut cursor = Cursor::new(&tokens, &index);
    while cursor.peek().kind != Kind::End {
        entity(&mut cursor, &mut contents)?;
    }
    annotations::apply(&cursor, &mut contents)?;
    Ok(contents)
}

fn entity(cursor: &mut Cursor, contents: &mut Contents) -> Fallible<()> {
    let token = cursor.peek();
    let unsupported = |what: &str| Err(token.position.error(format!("{what} is not supported")));
    match (token.kind, token.text) {
        (Kind::Word, "define") => function(cursor, contents)?,
        (Kind::Word, "declare") => declaration(cursor, contents)?,
        (Kind::Word, "attributes") => {
            cursor.advance();
            cursor.expect_kind(Kind::Named('#'), "a group such as `#0`")?;
            cursor.expect("=")?;
            cursor.attribute_group()?;
        }
        (Kind::Word, "target" | "source_filename") => {
            cursor.advance();
            let subject = if token.text == "target" { cursor.advance().text } else { "" };
            cursor.expect("=")?;
            let value = cursor.expect_kind(Kind::String, "a string")?;
            match subject {
                "triple" => contents.triple = Some(value.content()),
                "datalayout" => contents.data_layout = Some((value.content(), value.position)),
                _ => {}
            }
        }
        (Kind::Word, "module") => return unsupported("assembly outside a function"),
        // These only keep an optimiser from dropping what they list.
        (_, "@llvm.used" | "@llvm.compiler.used") => skip_entity(cursor)?,
        (_, name) if name.starts_with("@llvm.") => return unsupported(&format!("`{name}`")),
        (Kind::Named('@'), _) => {
            let variable = variables::read(cursor)?;
            define(contents, &variable.header, Definition::Variable(contents.variables.len()))?;
            contents.variables.push(variable);
        }
        (Kind::Named('$'), _) => {
            cursor.advance();
            cursor.expect("=")?;
            cursor.expect("comdat")?;
            if !cursor.eat("any") {
                return unsupported(&format!("a comdat of the kind `{}`", cursor.peek().text));
            }
        }
        _ if cursor.is_at_entity() => skip_entity(cursor)?,
        _ => return Err(cursor.expected("a definition or a declaration")),
    }
    Ok(())
}

fn function(cursor: &mut Cursor, contents: &mut Contents) -> Fallible<()> {
    let function = functions::read(cursor)?;
    define(contents, &function.header, Definition::Function(contents.functions.len()))?;
    contents.functions.push(function);
    Ok(())
}

/// Files declare much that they do not use, so what is wrong with a declaration waits for a use.
fn declaration(cursor: &mut Cursor, contents: &mut Contents) -> Fallible<()> {
    let mut start = *cursor;
    let Err(problem) = function(cursor, contents) else { return Ok(()) };
    *cursor = start;
    skip_entity(cursor)?;
    while start.peek().kind != Kind::Named('@') && start.peek().position != cursor.peek().position {
        start.advance();
    }
    let Ok((id, _)) = start.global("a name") else { return Err(problem) };
    let definition = &mut contents.globals[id.0].definition;
    if !matches!(definition, Definition::Missing) {
        return Err(problem);
    }
    *definition = Definition::Unreadable(problem);
    Ok(())
}

fn define(contents: &mut Contents, header: &Header, definition: Definition) -> Fallible<()> {
    let known = &mut contents.globals[header.id.0].definition;
    if !matches!(known, Definition::Missing) {
        return Err(header.position.error(format!("`@{}` is defined twice", header.name)));
    }
    *known = definition;
    Ok(())
}

fn skip_entity(cursor: &mut Cursor) -> Fallible<()> {
    cursor.advance();
    while !cursor.is_at_entity() {
        cursor.skip()?;
    }
    Ok(())
}
