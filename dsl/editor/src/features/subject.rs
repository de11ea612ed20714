//! What a name means, and where that is declared and mentioned.

use tdgen_dsl::lossless::{NodeKind, Token, TokenKind, significant_tokens};
use tdgen_dsl::session::{Mention, NameKind};
use tdgen_dsl::{OriginKind, Record};

use super::scope::{Expected, Scope};
use super::statements;
use crate::documents::FileId;
use crate::expansion::{Expansion, Span};
use crate::view::View;

/// Something that has a name. It is the same in each root that includes its declaration.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subject {
    pub kind: NameKind,
    pub name: String,
    /// The first declaration of a field, a parameter or a variable.
    pub declared_at: Option<(FileId, usize)>,
}

impl Subject {
    pub fn global(kind: NameKind, name: &str) -> Subject {
        Subject { kind, name: name.to_owned(), declared_at: None }
    }

    pub fn of(mention: Mention<'_>, expansion: &Expansion) -> Subject {
        let declared_at = mention.declared_at().map(|at| (expansion.id(at.path), at.offset));
        Subject { kind: mention.kind(), name: mention.name().to_owned(), declared_at }
    }

    /// Usually one. A `let` around defs of different classes can mean several fields.
    pub fn at(view: View<'_>, token: Token<'_>) -> Vec<Subject> {
        if let Some(name) =
            statements::unquoted(token).filter(|name| view.records().def(name).is_some())
        {
            return vec![Subject::global(NameKind::Def, name)];
        }
        if token.kind() != TokenKind::Identifier {
            return Vec::new();
        }
        let mut subjects = Vec::new();
        for mention in view.mentions_in(token.range()) {
            let subject = Subject::of(mention, view.expansion);
            if !subjects.contains(&subject) {
                subjects.push(subject);
            }
        }
        if subjects.is_empty() {
            subjects.extend(Subject::guess(view, token));
        }
        subjects
    }

    /// For a name that was not evaluated: it is in a broken statement, or under an `#ifdef`.
    fn guess(view: View<'_>, token: Token<'_>) -> Option<Subject> {
        let (name, before) = (token.text(), Scope::at(view.text, token.range().start));
        let field_of = |record: Record<'_>| Subject::field(view.expansion, record, name);
        let kinds: &[NameKind] = match before.expected() {
            Expected::Multiclass | Expected::MulticlassOrClass => {
                &[NameKind::Multiclass, NameKind::Class]
            }
            Expected::Class | Expected::Type | Expected::BodyItem => {
                &[NameKind::Class, NameKind::Type]
            }
            Expected::FieldAfterDot => {
                return receivers(view, &before).into_iter().find_map(field_of);
            }
            _ => {
                let scope = Scope::at(view.text, token.range().end);
                if let Some(local) = scope.locals().find(|local| local.name.text() == name) {
                    let declared_at = Some((view.file.clone(), local.name.range().start));
                    return Some(Subject { kind: local.kind, name: name.to_owned(), declared_at });
                }
                if let Some(field) = parents(view, &scope).into_iter().find_map(field_of) {
                    return Some(field);
                }
                &[NameKind::Def, NameKind::Global, NameKind::Class, NameKind::Multiclass]
            }
        };
        let mut subjects = kinds.iter().map(|&kind| Subject::global(kind, name));
        subjects.find(|subject| !subject.declarations(view).is_empty())
    }

    fn field(expansion: &Expansion, record: Record<'_>, name: &str) -> Option<Subject> {
        let owners = record.superclasses().into_iter().chain([record]);
        let owner = owners.into_iter().find(|owner| owner.field(name).is_some())?;
        let start = expansion.session.place(owner.origins().first()?.position());
        let mut mentions = expansion.session.mentions_named(name);
        let is_first_after_start = |mention: &Mention| {
            let at = mention.place();
            mention.kind() == NameKind::Field && at.path == start.path && at.offset > start.offset
        };
        Some(Subject::of(mentions.find(is_first_after_start)?, expansion))
    }

    pub fn mentions<'a>(&self, expansion: &'a Expansion) -> Vec<Mention<'a>> {
        let named = expansion.session.mentions_named(&self.name);
        named.filter(|&it| it.kind() == self.kind && Subject::of(it, expansion) == *self).collect()
    }

    /// For a def, each `defm` that led to it and then its `def`. For a class that is declared ahead, its
    /// definition comes first.
    pub fn declarations(&self, view: View<'_>) -> Vec<Span> {
        let (expansion, length) = (view.expansion, self.name.len());
        let mut spans = Vec::new();
        if let Some((file, offset)) = &self.declared_at {
            let text = if file == view.file {
                Some(view.text.clone())
            } else {
                expansion.path_of(file).map(|it| expansion.text(it))
            };
            return Vec::from_iter(text.map(|text| Span {
                file: file.clone(),
                text,
                bytes: *offset..offset + length,
            }));
        } else if self.kind == NameKind::Def {
            spans.extend(
                view.records().def(&self.name).iter().flat_map(|&def| makers(expansion, def)),
            );
        } else {
            let declarations =
                self.mentions(expansion).into_iter().rev().filter(|it| it.is_declaration());
            spans.extend(declarations.map(|mention| expansion.span(mention.place(), length)));
        }
        if spans.is_empty() {
            spans.extend(self.declaration_in_text(view));
        }
        spans
    }

    /// An error can keep evaluation from the rest of the document, but its tree still has that.
    fn declaration_in_text(&self, view: View<'_>) -> Option<Span> {
        let kinds: &[NodeKind] = match self.kind {
            NameKind::Class => &[NodeKind::Class],
            NameKind::Multiclass => &[NodeKind::Multiclass],
            NameKind::Def => &[NodeKind::Def],
            NameKind::Global => &[NodeKind::Defvar, NodeKind::Defset],
            _ => return None,
        };
        let nodes =
            view.text.tree()?.root().descendants().filter(|node| kinds.contains(&node.kind()));
        let name = nodes.filter_map(statements::name).find(|name| name.text() == self.name)?;
        Some(view.span(name.range()))
    }
}

/// The names of the `defm`s that led to `def`, the outermost first, and then that of its own statement.
pub fn makers(expansion: &Expansion, def: Record<'_>) -> Vec<Span> {
    let mut spans = Vec::new();
    for origin in def.origins().into_iter().rev() {
        let kind = match origin.kind() {
            OriginKind::Defm { .. } => NodeKind::Defm,
            OriginKind::Def => NodeKind::Def,
            _ => continue,
        };
        let span = expansion.span(expansion.session.place(origin.position()), 0);
        let bytes =
            statements::around(&span, &[kind]).map_or(span.bytes.clone(), statements::name_bytes);
        spans.push(Span { bytes, ..span });
    }
    spans
}

/// Each name of a def that is looked up as a plain string, as in `!cast<Instruction>("ADD_rr")`.
pub fn names_in_lookups(expansion: &Expansion) -> Vec<Span> {
    let mut spans = Vec::new();
    for path in expansion.paths() {
        let (file, text) = (expansion.id(path), expansion.text(path));
        if !text.as_str().contains("!cast") && !text.as_str().contains("!exists") {
            continue;
        }
        for tokens in significant_tokens(text.as_str()).windows(7) {
            let spelt = |index: usize| &text.as_str()[tokens[index].1.clone()];
            if let [
                (TokenKind::Operator, _),
                _,
                (TokenKind::Identifier, _),
                _,
                _,
                (TokenKind::String, name),
                _,
            ] = tokens
                && matches!(spelt(0), "!cast" | "!exists")
                && spelt(6) == ")"
            {
                spans.push(Span {
                    file: file.clone(),
                    text: text.clone(),
                    bytes: name.start + 1..name.end - 1,
                });
            }
        }
    }
    spans
}

pub fn parents<'a>(view: View<'a>, scope: &Scope<'_>) -> Vec<Record<'a>> {
    scope.parents().iter().filter_map(|name| view.records().class(name)).collect()
}

/// The def or the classes whose fields can follow the `.` that `scope` ends with.
pub fn receivers<'a>(view: View<'a>, scope: &Scope<'_>) -> Vec<Record<'a>> {
    let Some((first, fields)) = scope.chain().split_first() else { return Vec::new() };
    let (records, name) = (view.records(), first.text());
    let through = |owners: Vec<Record<'a>>, field: &str| {
        let field = owners.into_iter().find_map(|owner| owner.field(field))?;
        Some(field.value().to::<Record>().map_or_else(|| classes_in(field.ty()), |def| vec![def]))
    };
    let mut owners = match scope.locals().find(|local| local.name.text() == name) {
        Some(local) => {
            let evaluated =
                view.mentions_in(local.name.range()).first().and_then(|it| it.value().ty());
            let end = local
                .end_of_value()
                .filter(|&end| local.kind == NameKind::Variable && end < scope.offset);
            let written = || match end {
                Some(end) => receivers(view, &Scope::at(view.text, end)),
                None => local.class.and_then(|class| records.class(class)).into_iter().collect(),
            };
            evaluated.map_or_else(written, classes_in)
        }
        None => through(parents(view, scope), name)
            .or_else(|| Some(vec![records.def(name)?]))
            .or_else(|| Some(classes_in(records.global(name)?.ty()?)))
            .unwrap_or_else(|| records.class(name).into_iter().collect()),
    };
    for field in fields {
        owners = through(owners, field.text()).unwrap_or_default();
    }
    owners
}

/// Those of a record, or of the elements of a list.
fn classes_in(mut ty: tdgen_dsl::Type<'_>) -> Vec<Record<'_>> {
    loop {
        match ty.kind() {
            tdgen_dsl::TypeKind::List(element) => ty = element,
            tdgen_dsl::TypeKind::Record(classes) => return classes,
            _ => return Vec::new(),
        }
    }
}
