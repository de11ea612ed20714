//! One change.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;
use tdgen_dsl::Field;

use crate::side::{Both, Side};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Value,
    Type,
    FieldAdded,
    FieldRemoved,
    Classes,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Mark {
    Same,
    Removed,
    Added,
}

impl Mark {
    /// The mark of what only this side has.
    pub fn only_in(side: Side) -> Mark {
        match side {
            Side::Old => Mark::Removed,
            Side::New => Mark::Added,
        }
    }
}

/// Text that both sides have, or only one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Piece {
    pub mark: Mark,
    pub text: String,
}

impl Piece {
    pub fn new(mark: Mark, text: impl Into<String>) -> Piece {
        Piece { mark, text: text.into() }
    }
}

/// The old and the new version of a field. It is absent from at most one side.
pub(crate) type Versions<'a> = Both<Option<Field<'a>>>;

pub(crate) struct Change<'a> {
    pub kind: Kind,
    /// As in `Properties[2].Align` or `Inst{7-4}`. It is empty for the classes of the def itself.
    pub path: String,
    /// Both versions in one: leave out what was added or what was removed, and one of them remains.
    pub pieces: Vec<Piece>,
    /// The fields at the end of the path. A change of classes has none.
    pub fields: Versions<'a>,
    pub edit: EditKey,
}

impl Change<'_> {
    /// The def's own field that the path starts with.
    pub fn field(&self) -> &str {
        match self.path.split(['.', '[', '{']).next() {
            None | Some("") => "classes",
            Some(name) => name,
        }
    }

    /// The name of each field on the path.
    pub fn field_names(&self) -> impl Iterator<Item = &str> {
        self.path.split('.').filter_map(|step| step.split(['[', '{']).next())
    }

    pub fn last_field(&self) -> &str {
        self.field_names().last().unwrap_or_default()
    }

    /// The bits that the path ends in, if it does.
    pub fn bits(&self) -> Vec<usize> {
        let range = self.path.strip_suffix('}').and_then(|path| path.rsplit_once('{'));
        let Some((_, range)) = range else { return Vec::new() };
        let (high, low) = range.split_once('-').unwrap_or((range, range));
        match (low.parse(), high.parse()) {
            (Ok(low), Ok(high)) => (low..=high).collect(),
            _ => Vec::new(),
        }
    }

    pub fn texts_marked(&self, mark: Mark) -> impl Iterator<Item = &str> {
        self.pieces.iter().filter(move |piece| piece.mark == mark).map(|piece| piece.text.as_str())
    }
}

/// Equal for changes that are the same edit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct EditKey(u64);

impl EditKey {
    /// The positions in `path`, as in `[2]`, do not count.
    pub(super) fn new(kind: Kind, path: &str, content: impl Hash) -> EditKey {
        let names = path.as_bytes().split(|byte| matches!(byte, b'[' | b']')).step_by(2);
        let path = names.fold(0, |hash, name| FxBuildHasher.hash_one((hash, name)));
        EditKey(FxBuildHasher.hash_one((kind, path, content)))
    }

    /// Another key, for a repeat of this edit in the same field.
    pub(super) fn repeated(self, count: usize) -> EditKey {
        EditKey(FxBuildHasher.hash_one((self.0, count)))
    }
}

/// As it stands before the field's name in the source.
pub(crate) fn declared_type(field: Field) -> String {
    format!("{}{}", if field.has_field_keyword() { "field " } else { "" }, field.ty())
}
