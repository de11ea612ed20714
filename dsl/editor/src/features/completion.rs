//! What can be written at the cursor.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use gen_lsp_types::{CompletionItem, CompletionItemKind as Kind, CompletionList, TextEdit};
use tdgen_dsl::Record;
use tdgen_dsl::lossless::STATEMENT_KEYWORDS;
use tdgen_dsl::lossless::{NodeKind, TokenKind};
use tdgen_dsl::session::{self, NameKind};

use super::scope::{Expected, Scope};
use super::signatures::Signature;
use super::statements;
use super::subject::{parents, receivers};
use crate::view::View;

const MOST_ITEMS: usize = 300;
const TYPES: [&str; 7] = ["bit", "bits", "code", "dag", "int", "list", "string"];
const BODY_ITEMS: [&str; 5] = ["assert", "defvar", "dump", "field", "let"];

pub fn complete(view: View<'_>, offset: usize) -> CompletionList {
    let before = &view.text.as_str()[view.text.line(view.text.line_of(offset)).start..offset];
    if let Some((_, path)) = before.rsplit_once('"').filter(|(start, _)| start.trim() == "include")
    {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let mut offers = Offers::new(view, offset - name.len()..offset);
        offers.files(Path::new(folder));
        return offers.finish();
    }
    let rest = before.trim_end_matches(|it: char| it.is_ascii_alphanumeric() || it == '_');
    let start = offset - (before.len() - rest.len());
    let mut offers = Offers::new(view, start..offset);
    if is_in_text(view, offset) || rest.ends_with('$') {
        return offers.finish();
    }
    if rest.ends_with('!') {
        for (name, _) in session::operators() {
            offers.add(name, Kind::Operator, String::new);
        }
    } else {
        offers.names(&Scope::at(view.text, start));
    }
    offers.finish()
}

/// In a comment, a string or code, or after the start of one that does not end.
fn is_in_text(view: View<'_>, offset: usize) -> bool {
    let token =
        view.text.tree().zip(offset.checked_sub(1)).and_then(|(tree, last)| tree.token_at(last));
    token.is_some_and(|token| match token.kind() {
        TokenKind::LineComment | TokenKind::Invalid => true,
        TokenKind::BlockComment | TokenKind::String | TokenKind::Code => offset < token.range().end,
        _ => false,
    })
}

/// How well a name matches what is typed. The lesser is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Start,
    StartInOtherCase,
    Inside,
}

struct Offers<'a> {
    view: View<'a>,
    replaced: Range<usize>,
    /// The nearer scopes first.
    items: Vec<(Fit, CompletionItem)>,
    labels: BTreeSet<String>,
    counts: [usize; 3],
}

impl<'a> Offers<'a> {
    fn new(view: View<'a>, replaced: Range<usize>) -> Self {
        Offers { view, replaced, items: Vec::new(), labels: BTreeSet::new(), counts: [0; 3] }
    }

    fn fit(&self, label: &str) -> Option<Fit> {
        let (label, typed) =
            (label.as_bytes(), &self.view.text.as_str().as_bytes()[self.replaced.clone()]);
        if label.starts_with(typed) {
            return Some(Fit::Start);
        }
        let at = label.windows(typed.len()).position(|part| part.eq_ignore_ascii_case(typed))?;
        Some(if at == 0 { Fit::StartInOtherCase } else { Fit::Inside })
    }

    fn add(&mut self, label: &str, kind: Kind, detail: impl FnOnce() -> String) {
        let Some(fit) = self.fit(label) else { return };
        if self.counts[fit as usize] > MOST_ITEMS || !self.labels.insert(label.to_owned()) {
            return;
        }
        self.counts[fit as usize] += 1;
        let edit = TextEdit {
            range: self.view.text.range(self.replaced.clone()),
            new_text: label.to_owned(),
        };
        let item = CompletionItem {
            label: label.to_owned(),
            kind: Some(kind),
            detail: Some(detail()).filter(|detail| !detail.is_empty()),
            text_edit: Some(edit.into()),
            ..CompletionItem::default()
        };
        self.items.push((fit, item));
    }

    fn finish(mut self) -> CompletionList {
        self.items.sort_by_key(|(fit, _)| *fit);
        let is_incomplete = self.items.len() > MOST_ITEMS;
        let ranked =
            |(rank, (_, item))| CompletionItem { sort_text: Some(format!("{rank:03}")), ..item };
        let items = self.items.into_iter().take(MOST_ITEMS).enumerate().map(ranked).collect();
        CompletionList { is_incomplete, items, ..CompletionList::default() }
    }

    fn names(&mut self, scope: &Scope<'_>) {
        let view = self.view;
        match scope.expected() {
            Expected::NewName => {}
            Expected::Statement => self.keywords(&STATEMENT_KEYWORDS),
            Expected::BodyItem => {
                self.keywords(&BODY_ITEMS);
                self.types();
            }
            Expected::Type => self.types(),
            Expected::Class => self.declared(NameKind::Class),
            Expected::Multiclass => self.declared(NameKind::Multiclass),
            Expected::MulticlassOrClass => {
                self.declared(NameKind::Multiclass);
                self.declared(NameKind::Class);
            }
            Expected::FieldAfterDot => self.fields(&receivers(view, scope)),
            Expected::FieldToSet if scope.is_in_body() => {
                self.locals(scope, &[NameKind::Field]);
                self.fields(&parents(view, scope));
            }
            // Which defs it is for is not written yet.
            Expected::FieldToSet => self.declared(NameKind::Field),
            Expected::Value => self.values(scope),
        }
    }

    fn values(&mut self, scope: &Scope<'_>) {
        let view = self.view;
        self.locals(scope, &[NameKind::Variable, NameKind::Parameter, NameKind::Field]);
        if scope.is_in_template() {
            self.add("NAME", Kind::Variable, String::new);
        }
        let call = scope.call().filter(|_| scope.is_at_argument());
        for parameter in
            call.and_then(|call| Signature::of(view, &call)).iter().flat_map(|it| &it.parameters)
        {
            self.add(&format!("{} = ", parameter.name), Kind::Property, || parameter.text.clone());
        }
        self.fields(&parents(view, scope));
        self.keywords(&["true", "false"]);
        self.declared(NameKind::Global);
        for def in view.records().defs_in_source_order().filter(|def| !def.is_anonymous()) {
            self.add(def.name(), Kind::EnumMember, || {
                def.parents().next().map_or("", Record::name).to_owned()
            });
        }
        self.declared(NameKind::Class);
    }

    fn keywords(&mut self, words: &[&str]) {
        for word in words {
            self.add(word, Kind::Keyword, String::new);
        }
    }

    fn types(&mut self) {
        self.keywords(&TYPES);
        self.declared(NameKind::Type);
        self.declared(NameKind::Class);
    }

    fn locals(&mut self, scope: &Scope<'_>, kinds: &[NameKind]) {
        for local in scope.locals().filter(|local| kinds.contains(&local.kind)) {
            self.add(local.name.text(), item_kind(local.kind), || {
                local.class.unwrap_or_default().to_owned()
            });
        }
    }

    fn fields(&mut self, records: &[Record<'_>]) {
        for field in records.iter().flat_map(|record| record.fields()) {
            self.add(field.name(), Kind::Field, || field.ty().to_string());
        }
    }

    /// The latest first, since those are the nearest.
    fn declared(&mut self, kind: NameKind) {
        let view = self.view;
        let node_kind = match kind {
            NameKind::Class => Some(NodeKind::Class),
            NameKind::Multiclass => Some(NodeKind::Multiclass),
            _ => None,
        };
        // These count even if an error has kept evaluation from them.
        let nodes = view.text.tree().into_iter().flat_map(|tree| tree.root().descendants());
        let above = nodes.filter(|node| {
            Some(node.kind()) == node_kind && node.range().start < self.replaced.start
        });
        for name in above.filter_map(statements::name).collect::<Vec<_>>().into_iter().rev() {
            self.add(name.text(), item_kind(kind), String::new);
        }
        for mention in view.expansion.session.mentions().rev() {
            if mention.is_declaration() && mention.kind() == kind {
                self.add(mention.name(), item_kind(kind), String::new);
            }
        }
    }

    /// What `folder` holds in each place where an include is looked for.
    fn files(&mut self, folder: &Path) {
        let view = self.view;
        let beside = view.file.path().parent().filter(|parent| parent.is_absolute());
        let root = &view.expansion.root;
        let places = beside.into_iter().chain(root.include_dirs.iter().map(|it| it.as_path()));
        let entries =
            places.filter_map(|place| place.join(folder).read_dir().ok()).flatten().flatten();
        let mut names = BTreeSet::new();
        for entry in entries {
            let name = entry.file_name().to_string_lossy().into_owned();
            if entry.path().is_dir() && !name.starts_with('.') {
                names.insert(name + "/");
            } else if name.ends_with(".td") && entry.path() != view.file.path() {
                names.insert(name);
            }
        }
        for (embedded, _) in view.documents.prelude {
            let mut parts = Path::new(embedded).strip_prefix(folder).into_iter().flatten();
            let Some(name) = parts.next().map(|name| name.to_string_lossy()) else { continue };
            names.insert(if parts.next().is_some() {
                format!("{name}/")
            } else {
                name.into_owned()
            });
        }
        for name in names {
            self.add(
                &name,
                if name.ends_with('/') { Kind::Folder } else { Kind::File },
                String::new,
            );
        }
    }
}

fn item_kind(kind: NameKind) -> Kind {
    match kind {
        NameKind::Class | NameKind::Type => Kind::Class,
        NameKind::Multiclass => Kind::Function,
        NameKind::Field => Kind::Field,
        _ => Kind::Variable,
    }
}
