//! Narrows one difference to its changes, following it into anonymous defs.

use std::collections::VecDeque;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashSet};
use tdgen_dsl::{Bit, Bits, Field, Record, Value, ValueKind};
use tdgen_views::text::{printable, shortened};

use super::align::{Aligner, Hunk};
use super::change::{Change, EditKey, Kind, Mark, Piece, Versions, declared_type};
use super::fields::{differing_classes, differing_fields};
use super::tokens::{self, Token};
use crate::side::{Both, Pair, Side, Views, root_class};

const LONGEST_VALUE: usize = 1 << 20;
/// Bit vectors up to this width, and strings in a list up to this length, read best whole.
const NARROW_BITS: usize = 8;
const SHORT_STRING: usize = 40;

/// Most changes are only counted, so their pieces may be left empty.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    KeysOnly,
    WithPieces,
}

/// The superclasses that only one of `defs` has.
pub(super) fn classes<'a>(path: &str, defs: Pair<'a>) -> Option<Change<'a>> {
    let names: Both<Vec<_>> =
        defs.map(|def| def.superclasses().into_iter().map(Record::name).collect());
    let mut pieces = Vec::new();
    for side in Side::BOTH {
        let others: FxHashSet<_> = names[side.other()].iter().collect();
        let own: Vec<_> =
            names[side].iter().filter(|name| !others.contains(name)).copied().collect();
        if !own.is_empty() {
            pieces.push(Piece::new(Mark::only_in(side), own.join(" ")));
        }
    }
    if pieces.is_empty() {
        return None;
    }
    let edit = EditKey::new(Kind::Classes, path, &pieces);
    Some(Change {
        kind: Kind::Classes,
        path: path.to_owned(),
        pieces,
        fields: Both::default(),
        edit,
    })
}

pub(super) fn field<'a>(
    views: &Views<'a>,
    fields: Versions<'a>,
    detail: Detail,
    aligner: &mut Aligner,
) -> Vec<Change<'a>> {
    let mut narrowing = Narrowing {
        views,
        aligner,
        detail,
        fields,
        pending: VecDeque::new(),
        entered: FxHashSet::default(),
        changes: Vec::new(),
    };
    narrowing.field("", fields);
    // Anonymous defs nest too deeply to recurse.
    while let Some((path, defs)) = narrowing.pending.pop_front() {
        if differing_classes(views, defs).is_some() {
            narrowing.changes.extend(classes(&path, defs));
        }
        differing_fields(views, defs, |fields, _| narrowing.field(&path, fields));
    }
    let mut changes = narrowing.changes;
    if changes.len() > 1 {
        tell_repeats_apart(&mut changes);
    }
    changes
}

/// One field can have the same edit at several positions, and each must be reported.
fn tell_repeats_apart(changes: &mut [Change]) {
    let mut seen = FxHashSet::default();
    for change in changes {
        while !seen.insert(change.edit) {
            change.edit = change.edit.repeated(seen.len());
        }
    }
}

type Tokens<'t, 'a> = Both<Vec<Token<'t, 'a>>>;

struct Narrowing<'v, 'a> {
    views: &'v Views<'a>,
    aligner: &'v mut Aligner,
    detail: Detail,
    /// The field being looked at.
    fields: Versions<'a>,
    /// The anonymous defs still to be compared, each with its path.
    pending: VecDeque<(String, Pair<'a>)>,
    /// A pair that is reached by several paths is reported on the shortest.
    entered: FxHashSet<Pair<'a>>,
    changes: Vec<Change<'a>>,
}

impl<'a> Narrowing<'_, 'a> {
    fn field(&mut self, outer_path: &str, fields: Versions<'a>) {
        self.fields = fields;
        let path = joined(outer_path, fields.old.or(fields.new).map_or("", Field::name));
        match (fields.old, fields.new) {
            (Some(old), Some(new)) => self.field_of_both(path, Both { old, new }),
            (Some(old), None) => self.field_of_one(path, Side::Old, old),
            (None, Some(new)) => self.field_of_one(path, Side::New, new),
            (None, None) => {}
        }
    }

    fn field_of_one(&mut self, path: String, side: Side, field: Field<'a>) {
        let mut text = String::new();
        if self.detail == Detail::WithPieces {
            let value = self.whole_text(side, field.value());
            text = format!("{} {path} = {value}", declared_type(field));
        }
        let pieces = vec![Piece::new(Mark::only_in(side), text)];
        let ty = self.type_key(side, field);
        match side {
            // Removing a field is one edit, whatever its value was.
            Side::Old => self.push(Kind::FieldRemoved, path, pieces, ty),
            Side::New => {
                let value = self.views.new.stable().value_fingerprint(field.value());
                self.push(Kind::FieldAdded, path, pieces, (ty, value))
            }
        }
    }

    fn field_of_both(&mut self, path: String, fields: Both<Field<'a>>) {
        let types = Both::from_fn(|side| self.type_key(side, fields[side]));
        if types.differ() {
            self.push_replacement(Kind::Type, path.clone(), fields.map(declared_type), types);
        }
        let values = fields.map(Field::value);
        if !(values.old.is_unset() && values.new.is_unset()) {
            self.value(path, values);
        }
    }

    fn type_key(&self, side: Side, field: Field<'a>) -> (bool, u64) {
        (field.has_field_keyword(), self.views[side].stable().type_fingerprint(field.ty()))
    }

    fn fingerprints(&self, values: Both<Value<'a>>) -> Both<u64> {
        Both::from_fn(|side| self.views[side].stable().value_fingerprint(values[side]))
    }

    fn value(&mut self, path: String, values: Both<Value<'a>>) {
        use ValueKind::{Bits, Code, Dag, List, String, Unresolved};
        let fingerprints = self.fingerprints(values);
        if !fingerprints.differ() {
            return;
        }
        if let Some(defs) = self.related_anonymous_defs(values) {
            if self.entered.insert(defs) {
                self.pending.push_back((path, defs));
            }
            return;
        }
        let changes_before = self.changes.len();
        match (values.old.kind(), values.new.kind()) {
            (List(_) | Dag(_), List(_) | Dag(_)) => {
                return self.tokens(&path, values.map(tokens::of_value));
            }
            // Whatever a string was, emptying it is one edit.
            (String(_) | Code(_), String("") | Code("")) => {
                return self.push_whole_values(path, values, fingerprints.new);
            }
            (String(_) | Code(_), String(_) | Code(_)) => {
                self.text(&path, Both::from_fn(|side| self.string_on_one_line(side, values[side])))
            }
            (Bits(old), Bits(new)) if old.width() == new.width() && old.width() > NARROW_BITS => {
                self.bits(&path, Both { old, new })
            }
            (Unresolved, Unresolved) => {
                let text = |side: Side| {
                    shortened(self.views[side].stable().display(values[side]), LONGEST_VALUE)
                };
                self.text(&path, Both::from_fn(text))
            }
            _ => {}
        }
        if self.changes.len() == changes_before {
            self.push_whole_values(path, values, fingerprints);
        }
    }

    fn string_on_one_line(&self, side: Side, string: Value<'a>) -> String {
        let shown = self.views[side].stable().display(string);
        match string.kind() {
            // Its line ends are about to become `\n`, which it may also hold as such.
            ValueKind::Code(_) => printable(shown.to_string().replace('\\', r"\\")),
            _ => printable(shown),
        }
    }

    fn whole_text(&self, side: Side, value: Value<'a>) -> String {
        match self.detail {
            Detail::KeysOnly => String::new(),
            Detail::WithPieces => self.views[side].text(value, 400),
        }
    }

    /// The defs that `values` are, if they are worth comparing field by field.
    fn related_anonymous_defs(&self, values: Both<Value<'a>>) -> Option<Pair<'a>> {
        let old = self.views.old.numbered_def(values.old)?;
        let new = self.views.new.numbered_def(values.new)?;
        (root_class(old) == root_class(new)).then_some(Pair { old, new })
    }

    /// One change for each run of bits that differ.
    fn bits(&mut self, path: &str, bits: Both<Bits<'a>>) {
        /// Runs with fewer bits than this between them are most likely one number.
        const GAP: usize = 3;
        let differs = |&index: &usize| match (bits.old.get(index), bits.new.get(index)) {
            (Some(Bit::Unresolved(old)), Some(Bit::Unresolved(new))) => {
                self.fingerprints(Both { old, new }).differ()
            }
            (old, new) => old != new,
        };
        let differing: Vec<_> = (0..bits.old.width()).rev().filter(differs).collect();
        for run in differing.chunk_by(|high, low| high - low <= GAP) {
            let (high, low) = (run[0], run[run.len() - 1]);
            let path = if high == low {
                format!("{path}{{{low}}}")
            } else {
                format!("{path}{{{high}-{low}}}")
            };
            let texts = Both::from_fn(|side| {
                self.views[side].bits_text(bits[side], low..high + 1, LONGEST_VALUE)
            });
            let content = FxBuildHasher.hash_one(&texts);
            self.push_replacement(Kind::Value, path, texts, content);
        }
    }

    fn text(&mut self, path: &str, texts: Both<String>) {
        let tokens = texts.as_ref().map(|text| tokens::of_text(text));
        let hunks = self.hunks(&tokens);
        self.push_hunks(path, &tokens, &hunks);
    }

    fn tokens(&mut self, path: &str, tokens: Tokens<'_, 'a>) {
        let mut hunks = self.hunks(&tokens);
        hunks.retain(|hunk| !self.narrow_leaves(path, runs_of(&tokens, hunk)));
        self.push_hunks(path, &tokens, &hunks);
    }

    fn hunks(&mut self, tokens: &Tokens<'_, 'a>) -> Vec<Hunk> {
        let views = self.views;
        self.aligner.hunks(Both::from_fn(|side| {
            tokens[side].iter().map(move |token| token.fingerprint(&views[side]))
        }))
    }

    /// Looks inside the leaves of a hunk, if each was replaced by one that is worth comparing with
    /// it. Tells whether it did.
    fn narrow_leaves(&mut self, path: &str, runs: Both<&[Token<'_, 'a>]>) -> bool {
        if runs.old.len() != runs.new.len() {
            return false;
        }
        let is_long =
            |value: Value| value.to::<&str>().is_some_and(|text| text.len() > SHORT_STRING);
        let mut leaves = Vec::new();
        for tokens in runs.old.iter().zip(runs.new) {
            match tokens {
                (Token::Text(old), Token::Text(new)) if old == new => {}
                (&Token::Leaf(old, _), &Token::Leaf(new, position))
                    if self.related_anonymous_defs(Both { old, new }).is_some()
                        || (is_long(old) && is_long(new)) =>
                {
                    leaves.push((position, Both { old, new }))
                }
                _ => return false,
            }
        }
        for (position, values) in leaves {
            self.value(format!("{path}[{position}]"), values);
        }
        true
    }

    /// All the hunks of one value are one change.
    fn push_hunks(&mut self, path: &str, tokens: &Tokens<'_, 'a>, hunks: &[Hunk]) {
        if hunks.is_empty() {
            return;
        }
        let mut content = FxBuildHasher.build_hasher();
        for hunk in hunks {
            let runs = tokens::without_context(runs_of(tokens, hunk));
            for side in Side::BOTH {
                for token in &runs[side] {
                    (side, token.fingerprint(&self.views[side])).hash(&mut content);
                }
            }
        }
        let pieces = match self.detail {
            Detail::KeysOnly => Vec::new(),
            Detail::WithPieces => self.pieces(tokens, hunks),
        };
        self.push(Kind::Value, path.to_owned(), pieces, content.finish());
    }

    fn pieces(&self, tokens: &Tokens<'_, 'a>, hunks: &[Hunk]) -> Vec<Piece> {
        let mut pieces = Vec::new();
        let mut add = |mark, side: Side, range: Range<usize>| {
            let mut text = String::new();
            for token in &tokens[side][range] {
                token.write(&self.views[side], mark, &mut text);
            }
            if !text.is_empty() {
                pieces.push(Piece { mark, text });
            }
        };
        let mut done = 0;
        for hunk in hunks {
            add(Mark::Same, Side::New, done..hunk.new.start);
            add(Mark::Removed, Side::Old, hunk.old.clone());
            add(Mark::Added, Side::New, hunk.new.clone());
            done = hunk.new.end;
        }
        add(Mark::Same, Side::New, done..tokens.new.len());
        pieces
    }

    fn push_whole_values(&mut self, path: String, values: Both<Value<'a>>, content: impl Hash) {
        let texts = Both::from_fn(|side| self.whole_text(side, values[side]));
        self.push_replacement(Kind::Value, path, texts, content);
    }

    fn push_replacement(
        &mut self,
        kind: Kind,
        path: String,
        texts: Both<String>,
        content: impl Hash,
    ) {
        let pieces = vec![Piece::new(Mark::Removed, texts.old), Piece::new(Mark::Added, texts.new)];
        self.push(kind, path, pieces, content);
    }

    /// `content` is what tells this edit from others of the same kind and path.
    fn push(&mut self, kind: Kind, path: String, pieces: Vec<Piece>, content: impl Hash) {
        let edit = EditKey::new(kind, &path, content);
        self.changes.push(Change { kind, path, pieces, fields: self.fields, edit });
    }
}

fn runs_of<'s, 't, 'a>(tokens: &'s Tokens<'t, 'a>, hunk: &Hunk) -> Both<&'s [Token<'t, 'a>]> {
    Both::from_fn(|side| &tokens[side][hunk[side].clone()])
}

/// A long path loses its middle.
fn joined(outer_path: &str, name: &str) -> String {
    const LONGEST: usize = 70;
    if outer_path.is_empty() {
        return name.to_owned();
    }
    match outer_path.split_once('.') {
        Some((first, _)) if outer_path.len() > LONGEST => format!("{first}.….{name}"),
        _ => [outer_path, ".", name].concat(),
    }
}
