//! Rename. Each root that includes the declaration is expanded before and after, and must differ in the
//! name alone. Where that cannot be shown, the answer is a refusal with its reason.

mod verify;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use gen_lsp_types::{self as lsp, TextEdit, WorkspaceEdit};
use tdgen_dsl::Record;
use tdgen_dsl::lossless::{NodeKind, TokenKind, significant_tokens};
use tdgen_dsl::session::NameKind;

use super::statements;
use super::subject::{Subject, makers, names_in_lookups};
use crate::documents::FileId;
use crate::expansion::{Expansion, Span};
use crate::roots::Root;
use crate::text::Text;
use crate::view::View;

/// Why not, as a sentence for the user.
type Refusal = String;

pub struct Rename {
    old: String,
    what: What,
    /// The file that declares it.
    home: FileId,
    /// The name under the cursor.
    pub range: lsp::Range,
}

enum What {
    Name(Subject),
    /// A word in the name of a `def` or a `defm`, and so in the names of all that it makes.
    Piece {
        word: Span,
        header: std::ops::Range<usize>,
        is_defm: bool,
    },
}

/// By file, and by the offset of what each replaces.
#[derive(Default)]
struct Edits(BTreeMap<FileId, BTreeMap<usize, Edit>>);

struct Edit {
    length: usize,
    range: lsp::Range,
    new_text: String,
}

/// What the roots have in common so far.
#[derive(Default)]
struct Findings {
    edits: Edits,
    /// Where the old name means something else.
    others: BTreeSet<(FileId, usize)>,
    /// The files of the roots that do not expand, each with its root's first error.
    doubtful: BTreeMap<FileId, (Arc<Text>, String)>,
    /// Those of the other roots.
    texts: BTreeMap<FileId, Arc<Text>>,
}

impl Rename {
    pub fn at(view: View<'_>, offset: usize) -> Result<Rename, Refusal> {
        let token =
            view.text.token_at(offset).filter(|token| token.kind() == TokenKind::Identifier);
        let token = token.ok_or("There is no name here.")?;
        let (old, range) = (token.text().to_owned(), view.text.range(token.range()));
        if let Some(error) = view.expansion.errors().next() {
            return Err(format!("Mend the errors first: {}", error.to_short_string()));
        }
        let mention = view.mentions_in(token.range()).first().copied();
        let mention =
            mention.ok_or(format!("This `{old}` is not evaluated, so its uses are not known."))?;
        let subject = Subject::of(mention, view.expansion);
        let word = match (subject.kind, view.records().def(&old)) {
            (NameKind::Text, _) => view.span(token.range()),
            (NameKind::Def, Some(def)) => own_name(view.expansion, def)?,
            _ => {
                let declaration = subject.declarations(view).into_iter().next();
                let home = declaration.ok_or(format!("`{old}` is built in."))?.file;
                return Ok(Rename { old, what: What::Name(subject), home, range });
            }
        };
        let maker = word.text.token_at(word.bytes.start).and_then(statements::maker_named_by);
        let maker = maker.ok_or(format!("This `{old}` is text that is pasted, and no name."))?;
        let (header, is_defm) = (statements::header(maker), maker.kind() == NodeKind::Defm);
        Ok(Rename {
            old,
            home: word.file.clone(),
            what: What::Piece { word, header, is_defm },
            range,
        })
    }

    /// Each root that includes this file must be checked.
    pub fn home(&self) -> &FileId {
        &self.home
    }

    pub fn run(
        &self,
        view: View<'_>,
        other_roots: Vec<Root>,
        new: &str,
    ) -> Result<WorkspaceEdit, Refusal> {
        if significant_tokens(new) != [(TokenKind::Identifier, 0..new.len())] {
            return Err(format!("`{new}` cannot be a name."));
        }
        let top = &view.expansion.root.top;
        let is_writable = |file: &FileId| match file {
            FileId::Disk(path) => path.starts_with(top) || file == view.file,
            FileId::Untitled(_) => true,
            FileId::Prelude(_) => false,
        };
        if !is_writable(&self.home) {
            return Err(format!(
                "`{}` is declared outside the project, in {}.",
                self.old,
                self.home.name()
            ));
        }
        let mut findings = Findings::default();
        self.check_root(view, view.expansion, new, &mut findings)?;
        for root in other_roots {
            let expansion = view.expand(root, view.documents.buffers.clone())?;
            self.check_root(view, &expansion, new, &mut findings)?;
        }
        self.check_all_known(&findings)?;

        let mut changes = HashMap::new();
        for (file, edits) in findings.edits.0 {
            let uri = view.documents.uri(&file).filter(|_| is_writable(&file));
            let uri = uri.ok_or(format!(
                "`{}` is used outside the project, in {}.",
                self.old,
                file.name()
            ))?;
            let edits = edits
                .into_values()
                .map(|Edit { range, new_text, .. }| TextEdit { range, new_text });
            changes.insert(uri, edits.collect());
        }
        Ok(WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() })
    }

    fn check_root(
        &self,
        view: View<'_>,
        before: &Expansion,
        new: &str,
        findings: &mut Findings,
    ) -> Result<(), Refusal> {
        if let Some(error) = before.errors().next().map(|error| error.to_short_string()) {
            if before.root.is_listed {
                return Err(format!("Mend the errors first: {error}"));
            }
            // It may be no root at all, and so matters only if it has the name.
            let files = before
                .paths()
                .into_iter()
                .map(|it| (before.id(it), (before.text(it), error.clone())));
            findings.doubtful.extend(files);
            return Ok(());
        }
        for path in before.paths() {
            findings.texts.entry(before.id(path)).or_insert_with(|| before.text(path));
        }
        if before.path_of(&self.home).is_none() {
            return Ok(());
        }
        let defs = self.renamed_defs(before, new)?;
        let edits = self.edits(before, new, &defs);

        for mention in before.session.mentions().filter(|it| self.may_be_meant_by(it.name())) {
            let (file, offset) = (before.id(mention.place().path), mention.place().offset);
            let is_it = match &self.what {
                What::Name(subject) => Subject::of(mention, before) == *subject,
                What::Piece { .. } => edits.has(&file, offset),
            };
            if !is_it {
                findings.others.insert((file, offset));
            }
        }

        let buffers = view.documents.buffers.copy();
        for (file, edits) in &edits.0 {
            buffers.set(file.path(), Some(Arc::new(apply(&findings.texts[file], edits))));
        }
        let after = view.expand(before.root.clone(), buffers)?;
        let subject = match &self.what {
            What::Name(subject) => Some((subject, new)),
            What::Piece { .. } => None,
        };
        verify::differ_in_names_alone(before, &after, &verify::Renamed { subject, defs: &defs })?;
        if !self.is_local() {
            verify::emitters_accept(view.host, before, &after)?;
        }
        for (file, mut edits) in edits.0 {
            findings.edits.0.entry(file).or_default().append(&mut edits);
        }
        Ok(())
    }

    /// The new name of each def, by its old one.
    fn renamed_defs<'a>(
        &self,
        expansion: &'a Expansion,
        new: &str,
    ) -> Result<BTreeMap<&'a str, String>, Refusal> {
        let mut renamed = BTreeMap::new();
        let What::Piece { word, header, is_defm } = &self.what else { return Ok(renamed) };
        let made = expansion
            .path_of(&word.file)
            .map(|path| expansion.session.defs_made_in(path, header.clone()));
        for name in made.into_iter().flatten().filter(|def| !def.is_anonymous()).map(Record::name) {
            // If the word is in a name twice, this is a guess, and the check tells whether it is right.
            let at = if *is_defm { name.find(&self.old) } else { name.rfind(&self.old) };
            let at = at.ok_or(format!(
                "The def `{name}` has its name from `{}` in another form.",
                self.old
            ))?;
            renamed.insert(name, [&name[..at], new, &name[at + self.old.len()..]].concat());
        }
        Ok(renamed)
    }

    fn edits(&self, expansion: &Expansion, new: &str, defs: &BTreeMap<&str, String>) -> Edits {
        let mut edits = Edits::default();
        let word = match &self.what {
            What::Name(subject) => {
                for mention in subject.mentions(expansion) {
                    edits.add(&expansion.span(mention.place(), self.old.len()), new);
                }
                return edits;
            }
            What::Piece { word, .. } => word,
        };
        edits.add(word, new);
        let mentions = expansion
            .session
            .mentions()
            .filter(|it| it.kind() == NameKind::Def && defs.contains_key(it.name()));
        let spans = mentions.map(|mention| expansion.span(mention.place(), mention.name().len()));
        for span in spans.chain(names_in_lookups(expansion)) {
            if let Some(new) = defs.get(&span.text.as_str()[span.bytes.clone()]) {
                edits.add(&span, new);
            }
        }
        edits
    }

    fn is_local(&self) -> bool {
        matches!(&self.what, What::Name(it) if matches!(it.kind, NameKind::Variable | NameKind::Parameter))
    }

    fn may_be_meant_by(&self, name: &str) -> bool {
        match self.what {
            What::Name(_) => name == self.old,
            What::Piece { .. } => name.contains(&self.old),
        }
    }

    /// Each time that a name which may change is written, evaluation must have told what it means.
    fn check_all_known(
        &self,
        Findings { edits, others, doubtful, texts }: &Findings,
    ) -> Result<(), Refusal> {
        for (file, (text, error)) in doubtful {
            let mut words =
                text.as_str().split(|it: char| !it.is_ascii_alphanumeric() && it != '_');
            if !self.is_local()
                && !texts.contains_key(file)
                && words.any(|it| self.may_be_meant_by(it))
            {
                return Err(format!("{} may use it, but does not expand: {error}", file.name()));
            }
        }
        for (file, text) in texts {
            if (self.is_local() && *file != self.home) || !text.as_str().contains(&self.old) {
                continue;
            }
            for (kind, bytes) in significant_tokens(text.as_str()) {
                let name = &text.as_str()[bytes.clone()];
                if kind != TokenKind::Identifier || !self.may_be_meant_by(name) {
                    continue;
                }
                let (is_edited, is_other) =
                    (edits.has(file, bytes.start), others.contains(&(file.clone(), bytes.start)));
                let place = Span { file: file.clone(), text: text.clone(), bytes }.label();
                match (is_edited, is_other) {
                    (true, true) => {
                        return Err(format!("At {place}, `{name}` also means something else."));
                    }
                    (false, false) => {
                        return Err(format!(
                            "At {place}, `{name}` is not evaluated, so it may or may not be a use."
                        ));
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }
}

/// The name in a def's statement, if that is all of its name.
fn own_name(expansion: &Expansion, def: Record<'_>) -> Result<Span, Refusal> {
    let mut spans = makers(expansion, def);
    let is_whole = |span: &Span| span.text.as_str().get(span.bytes.clone()) == Some(def.name());
    if let Some(index) = spans.iter().position(is_whole) {
        return Ok(spans.swap_remove(index));
    }
    let places: Vec<_> = spans.iter().map(Span::label).collect();
    Err(format!(
        "The name `{}` is pasted together. Rename a piece of it, at {}.",
        def.name(),
        places.join(" or ")
    ))
}

impl Edits {
    fn add(&mut self, span: &Span, new: &str) {
        let edit = Edit { length: span.bytes.len(), range: span.range(), new_text: new.to_owned() };
        self.0.entry(span.file.clone()).or_default().insert(span.bytes.start, edit);
    }

    fn has(&self, file: &FileId, offset: usize) -> bool {
        self.0.get(file).is_some_and(|edits| edits.contains_key(&offset))
    }
}

fn apply(text: &Text, edits: &BTreeMap<usize, Edit>) -> Text {
    let (mut edited, mut done) = (String::new(), 0);
    for (&at, edit) in edits {
        edited.extend([&text.as_str()[done..at], &edit.new_text]);
        done = at + edit.length;
    }
    Text::new(edited + &text.as_str()[done..])
}
