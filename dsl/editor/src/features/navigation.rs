//! Definition and references.

use std::collections::BTreeSet;
use std::path::Path;

use gen_lsp_types as lsp;
use tdgen_dsl::lossless::{NodeKind, Token};
use tdgen_dsl::session::NameKind;

use super::statements;
use super::subject::{Subject, names_in_lookups};
use crate::documents::FileId;
use crate::expansion::{Expansion, Span};
use crate::roots::Root;
use crate::view::{Interrupted, View};

pub fn definition(view: View<'_>, offset: usize) -> Vec<lsp::Location> {
    let Some(token) = view.text.token_at(offset) else { return Vec::new() };
    if let Some(file) = included_file(view, token) {
        let location = |uri| lsp::Location { uri, range: lsp::Range::default() };
        return view.documents.uri(&file).map(location).into_iter().collect();
    }
    let subjects = Subject::at(view, token);
    let spans = subjects.iter().flat_map(|subject| subject.declarations(view));
    spans.filter_map(|span| span.location(view.documents)).collect()
}

/// By the loader's order of search.
fn included_file(view: View<'_>, token: Token<'_>) -> Option<FileId> {
    statements::token_before(token).filter(|keyword| keyword.text() == "include")?;
    let (name, root) = (Path::new(statements::unquoted(token)?), &view.expansion.root);
    let beside = view.path.unwrap_or(view.file.path()).parent();
    let folders =
        root.include_dirs.iter().map(|it| it.as_path()).chain(beside).chain([root.top.as_path()]);
    let files = folders.map(|folder| view.expansion.id(&root.top.join(folder).join(name)));
    let mut files =
        files.filter(|file| file.path().is_file() || view.documents.open.contains_key(file));
    files.next().or_else(|| view.documents.in_prelude(name))
}

/// What the references at a place are to.
pub struct Search {
    subjects: Vec<Subject>,
    declarations: Vec<Span>,
}

impl Search {
    /// At a `def` or a `defm`, it is all the defs that the statement makes.
    pub fn at(view: View<'_>, offset: usize) -> Option<Search> {
        let token = view.text.token_at(offset)?;
        let mut subjects = Subject::at(view, token);
        subjects.retain(|subject| subject.kind != NameKind::Text);
        if let Some(maker) =
            statements::maker_named_by(token).filter(|it| it.kind() != NodeKind::Foreach)
            && subjects.is_empty()
        {
            let defs = view.defs_made_in(statements::header(maker));
            let subjects =
                defs.iter().map(|def| Subject::global(NameKind::Def, def.name())).collect();
            return Some(Search {
                subjects,
                declarations: vec![view.span(statements::name_bytes(maker))],
            });
        }
        let declarations = subjects.iter().flat_map(|subject| subject.declarations(view)).collect();
        Some(Search { subjects, declarations })
    }

    /// Another root can mention it only if it includes this file.
    pub fn home(&self) -> Option<&FileId> {
        let is_local = self.subjects.iter().all(|subject| subject.kind == NameKind::Variable);
        self.declarations.first().filter(|_| !is_local).map(|span| &span.file)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.subjects.iter().map(|subject| subject.name.as_str())
    }

    /// `other_roots` are expanded for it.
    pub fn run(
        &self,
        view: View<'_>,
        other_roots: Vec<Root>,
        with_declarations: bool,
    ) -> Result<Vec<lsp::Location>, Interrupted> {
        let mut spans = self.spans_in(view.expansion, with_declarations);
        for root in other_roots {
            let expansion = view.expand(root, view.documents.buffers.clone())?;
            spans.extend(self.spans_in(&expansion, with_declarations));
        }
        if with_declarations {
            spans.extend(self.declarations.iter().cloned());
        }
        spans.sort_by(|a, b| (&a.file, a.bytes.start).cmp(&(&b.file, b.bytes.start)));
        spans.dedup_by(|a, b| a.file == b.file && a.bytes == b.bytes);
        Ok(spans.iter().filter_map(|span| span.location(view.documents)).collect())
    }

    fn spans_in(&self, expansion: &Expansion, with_declarations: bool) -> Vec<Span> {
        let (defs, others): (Vec<_>, Vec<_>) =
            self.subjects.iter().partition(|it| it.kind == NameKind::Def);
        let mut mentions: Vec<_> =
            others.iter().flat_map(|subject| subject.mentions(expansion)).collect();
        let mut spans = Vec::new();
        if !defs.is_empty() {
            let names: BTreeSet<_> = defs.iter().map(|def| def.name.as_str()).collect();
            let all = expansion.session.mentions();
            mentions
                .extend(all.filter(|it| it.kind() == NameKind::Def && names.contains(it.name())));
            spans = names_in_lookups(expansion);
            spans.retain(|span| names.contains(&span.text.as_str()[span.bytes.clone()]));
        }
        mentions.retain(|mention| with_declarations || !mention.is_declaration());
        spans.extend(mentions.iter().map(|it| expansion.span(it.place(), it.name().len())));
        spans
    }
}
