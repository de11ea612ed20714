//! Narrows two versions of a field to what differs, following it into anonymous records.

use std::collections::VecDeque;
use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHashSet};
use tdgen::dsl::{Bit, Bits, Field, Record, Stable, Value, ValueKind};

use super::edits::{self, Aligner, Hunk, Token};
use crate::view::{View, cut, cut_display, family, harmless};

const LONGEST_VALUE: usize = 1 << 20;
/// Bit vectors up to this width, and strings in a list up to this length, read best whole.
const NARROW_BITS: usize = 8;
const SHORT_STRING: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Value,
    Type,
    FieldAdded,
    FieldRemoved,
    Classes,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Mark {
    Same,
    Removed,
    Added,
}

pub(super) struct Change<'a> {
    pub kind: Kind,
    /// As in `Properties[2].Align` or `Inst{7-4}`.
    pub path: String,
    /// Both versions in one: leave out what was added or what was removed, and one of them remains.
    pub pieces: Vec<(Mark, String)>,
    /// The fields at the end of the path, where there are any.
    pub fields: [Option<Field<'a>>; 2],
    /// Equal for the same edit, whatever is around it.
    pub key: u64,
}

impl Change<'_> {
    /// The def's own field that the path starts with.
    pub fn field(&self) -> &str {
        self.path.split(['.', '[', '{']).next().filter(|name| !name.is_empty()).unwrap_or("classes")
    }
}

pub(super) type Versions<'a> = [Option<Field<'a>>; 2];

/// Visits the fields that are not the same in both defs, each with a key for that very difference.
pub(super) fn differing_fields<'a>(
    views: [&View<'a>; 2],
    defs: [Record<'a>; 2],
    visit: impl FnMut(Versions<'a>, [u64; 2]),
) {
    Stable::differing_fields(views.map(|view| &view.stable), defs, visit);
}

/// If the superclasses differ, a key for that very difference.
pub(super) fn classes_key<'a>(views: [&View<'a>; 2], defs: [Record<'a>; 2]) -> Option<[u64; 2]> {
    Some([0, 1].map(|side| views[side].stable.classes_fingerprint(defs[side])))
        .filter(|[old, new]| old != new)
}

pub(super) fn of_classes<'a>(path: &str, defs: [Record<'a>; 2]) -> Vec<Change<'a>> {
    let [old, new] =
        defs.map(|def| -> Vec<_> { def.superclasses().iter().map(|it| it.name()).collect() });
    let only_in = |mark, these: &[&str], others: &[&str]| {
        let others: FxHashSet<_> = others.iter().collect();
        let names: Vec<_> = these.iter().filter(|name| !others.contains(name)).copied().collect();
        (!names.is_empty()).then(|| (mark, names.join(" ")))
    };
    let pieces = [only_in(Mark::Removed, &old, &new), only_in(Mark::Added, &new, &old)];
    let pieces: Vec<_> = pieces.into_iter().flatten().collect();
    let key = FxBuildHasher.hash_one((Kind::Classes, hash_without_positions(path), &pieces));
    let change =
        Change { kind: Kind::Classes, path: path.to_owned(), pieces, fields: [None; 2], key };
    Vec::from_iter((!change.pieces.is_empty()).then_some(change))
}

/// Most changes are only counted, so their `pieces` may be left empty.
pub(super) fn of_field<'a>(
    views: [&View<'a>; 2],
    fields: Versions<'a>,
    with_pieces: bool,
    aligner: &mut Aligner,
) -> Vec<Change<'a>> {
    let mut narrowing = Narrowing {
        views,
        aligner,
        with_pieces,
        fields,
        pending: VecDeque::new(),
        entered: FxHashSet::default(),
        changes: Vec::new(),
    };
    narrowing.field("", fields);
    // Anonymous records nest too deeply to recurse.
    while let Some((path, defs)) = narrowing.pending.pop_front() {
        if classes_key(views, defs).is_some() {
            narrowing.changes.extend(of_classes(&path, defs));
        }
        differing_fields(views, defs, |fields, _| narrowing.field(&path, fields));
    }
    // One field can have the same edit at several positions.
    let (mut keys, count) = (FxHashSet::default(), narrowing.changes.len());
    for change in narrowing.changes.iter_mut().filter(|_| count > 1) {
        while !keys.insert(change.key) {
            change.key = FxBuildHasher.hash_one((change.key, keys.len()));
        }
    }
    narrowing.changes
}

struct Narrowing<'v, 'a> {
    views: [&'v View<'a>; 2],
    aligner: &'v mut Aligner,
    with_pieces: bool,
    /// The field being looked at.
    fields: Versions<'a>,
    pending: VecDeque<(String, [Record<'a>; 2])>,
    /// A pair that is reached by several paths is reported on the shortest.
    entered: FxHashSet<[Record<'a>; 2]>,
    changes: Vec<Change<'a>>,
}

impl<'a> Narrowing<'_, 'a> {
    fn field(&mut self, outer: &str, fields: Versions<'a>) {
        self.fields = fields;
        let path = joined(outer, fields[0].or(fields[1]).map_or("", Field::name));
        let [old, new] = match fields {
            [Some(old), Some(new)] => [old, new],
            _ => {
                let (side, kind, mark) = match fields[0] {
                    Some(_) => (0, Kind::FieldRemoved, Mark::Removed),
                    None => (1, Kind::FieldAdded, Mark::Added),
                };
                let Some(field) = fields[side] else { return };
                let value = field.value();
                let text = match self.with_pieces {
                    true => format!(
                        "{} {path} = {}",
                        declared_type(field),
                        self.whole_text(side, value)
                    ),
                    false => String::new(),
                };
                // The value of a field that is gone makes no other edit.
                let added = fields[1].map(|_| self.views[1].stable.value_fingerprint(value));
                return self.push(
                    kind,
                    path,
                    vec![(mark, text)],
                    (self.type_key(side, field), added),
                );
            }
        };
        let types = [self.type_key(0, old), self.type_key(1, new)];
        if types[0] != types[1] {
            self.replaced(Kind::Type, path.clone(), [old, new].map(declared_type), types);
        }
        let values = [old.value(), new.value()];
        if !values.iter().all(|value| value.is_unset()) {
            self.value(path, values);
        }
    }

    fn type_key(&self, side: usize, field: Field<'a>) -> (bool, u64) {
        (field.has_field_keyword(), self.views[side].stable.type_fingerprint(field.ty()))
    }

    fn value(&mut self, path: String, values: [Value<'a>; 2]) {
        let views = self.views;
        let fingerprints = [0, 1].map(|side| views[side].stable.value_fingerprint(values[side]));
        if fingerprints[0] == fingerprints[1] {
            return;
        }
        if let Some(defs) = self.same_kind_of_anonymous(values) {
            if self.entered.insert(defs) {
                self.pending.push_back((path, defs));
            }
            return;
        }
        let count = self.changes.len() + self.entered.len();
        match values.map(Value::kind) {
            [ValueKind::Bits(old), ValueKind::Bits(new)]
                if old.width() == new.width() && old.width() > NARROW_BITS =>
            {
                self.bits(&path, [old, new])
            }
            [ValueKind::List(_) | ValueKind::Dag(_), ValueKind::List(_) | ValueKind::Dag(_)] => {
                return self.tokens(&path, values.map(edits::tokens_of_value));
            }
            kinds
                if kinds
                    .iter()
                    .all(|kind| matches!(kind, ValueKind::String(_) | ValueKind::Code(_))) =>
            {
                // Whatever a string was, emptying it is one edit.
                if values[1].to::<&str>() == Some("") {
                    let texts = [0, 1].map(|side| self.whole_text(side, values[side]));
                    return self.replaced(Kind::Value, path, texts, fingerprints[1]);
                }
                let texts = [0, 1].map(|side| {
                    let shown = views[side].stable.display(values[side]);
                    match kinds[side] {
                        // Its line ends are about to become `\n`, which it may also hold as such.
                        ValueKind::Code(_) => harmless(shown.to_string().replace('\\', r"\\")),
                        _ => harmless(shown),
                    }
                });
                self.text(&path, &texts)
            }
            [ValueKind::Unresolved, ValueKind::Unresolved] => {
                let text = |side: usize| {
                    cut_display(views[side].stable.display(values[side]), LONGEST_VALUE)
                };
                self.text(&path, &[0, 1].map(text))
            }
            _ => {}
        }
        if self.changes.len() + self.entered.len() == count {
            let texts = [0, 1].map(|side| self.whole_text(side, values[side]));
            self.replaced(Kind::Value, path, texts, fingerprints);
        }
    }

    fn whole_text(&self, side: usize, value: Value<'a>) -> String {
        if self.with_pieces { self.views[side].text(value, 400) } else { String::new() }
    }

    fn same_kind_of_anonymous(&self, values: [Value<'a>; 2]) -> Option<[Record<'a>; 2]> {
        let (old, new) =
            (self.views[0].numbered_def(values[0])?, self.views[1].numbered_def(values[1])?);
        (family(old) == family(new)).then_some([old, new])
    }

    /// One change for each run of bits that differ.
    fn bits(&mut self, path: &str, bits: [Bits<'a>; 2]) {
        /// Runs with fewer bits than this between them are most likely one number.
        const GAP: usize = 3;
        let views = self.views;
        let differs = |&index: &usize| match bits.map(|bits| bits.get(index)) {
            [Some(Bit::Unresolved(old)), Some(Bit::Unresolved(new))] => {
                views[0].stable.value_fingerprint(old) != views[1].stable.value_fingerprint(new)
            }
            [old, new] => old != new,
        };
        let differing: Vec<_> = (0..bits[0].width()).rev().filter(differs).collect();
        for run in differing.chunk_by(|high, low| high - low <= GAP) {
            let (high, low) = (run[0], run[run.len() - 1]);
            let path = if high == low {
                format!("{path}{{{low}}}")
            } else {
                format!("{path}{{{high}-{low}}}")
            };
            let texts = [0, 1].map(|side| {
                cut(LONGEST_VALUE, |out| views[side].write_bits(out, bits[side], low..high + 1))
            });
            self.replaced(Kind::Value, path, texts.clone(), texts);
        }
    }

    fn text(&mut self, path: &str, texts: &[String; 2]) {
        let tokens = texts.each_ref().map(|text| edits::tokens_of_text(text));
        let hunks = self.hunks(&tokens);
        self.edited(path, &tokens, &hunks);
    }

    fn tokens(&mut self, path: &str, tokens: [Vec<Token<'_, 'a>>; 2]) {
        let mut hunks = self.hunks(&tokens);
        hunks.retain(|hunk| {
            !self.goes_deeper(path, &tokens[0][hunk.old.clone()], &tokens[1][hunk.new.clone()])
        });
        self.edited(path, &tokens, &hunks);
    }

    fn hunks(&mut self, tokens: &[Vec<Token<'_, 'a>>; 2]) -> Vec<Hunk> {
        let views = self.views;
        let keys = |side: usize| tokens[side].iter().map(move |token| token.key(views[side]));
        self.aligner.hunks(keys(0), keys(1))
    }

    /// Looks inside the leaves, if each was replaced by one that is worth comparing with it.
    fn goes_deeper(&mut self, path: &str, old: &[Token<'_, 'a>], new: &[Token<'_, 'a>]) -> bool {
        let is_long =
            |value: Value| value.to::<&str>().is_some_and(|text| text.len() > SHORT_STRING);
        let mut leaves = Vec::new();
        for tokens in old.iter().zip(new) {
            match tokens {
                (Token::Text(old), Token::Text(new)) if old == new => {}
                (&Token::Leaf(old, _), &Token::Leaf(new, position))
                    if self.same_kind_of_anonymous([old, new]).is_some()
                        || is_long(old) && is_long(new) =>
                {
                    leaves.push((position, [old, new]))
                }
                _ => return false,
            }
        }
        for (position, values) in leaves.into_iter().filter(|_| old.len() == new.len()) {
            match position {
                edits::OPERATOR => self.value(format!("{path}[operator]"), values),
                _ => self.value(format!("{path}[{position}]"), values),
            }
        }
        old.len() == new.len()
    }

    fn edited(&mut self, path: &str, tokens: &[Vec<Token<'_, 'a>>; 2], hunks: &[Hunk]) {
        if hunks.is_empty() {
            return;
        }
        let mut edit = FxBuildHasher.build_hasher();
        for hunk in hunks {
            let runs = [&tokens[0][hunk.old.clone()], &tokens[1][hunk.new.clone()]];
            for (side, run) in edits::essence(runs).into_iter().enumerate() {
                run.into_iter()
                    .for_each(|token| (side, token.key(self.views[side])).hash(&mut edit));
            }
        }
        let pieces = if self.with_pieces { self.pieces(tokens, hunks) } else { Vec::new() };
        self.push(Kind::Value, path.to_owned(), pieces, edit.finish());
    }

    fn pieces(&self, tokens: &[Vec<Token<'_, 'a>>; 2], hunks: &[Hunk]) -> Vec<(Mark, String)> {
        let (mut pieces, mut done) = (Vec::new(), 0);
        let mut add = |mark, side: usize, range: std::ops::Range<usize>| {
            let (view, tokens, mut text) = (self.views[side], &tokens[side][range], String::new());
            tokens.iter().for_each(|token| token.write(view, mark == Mark::Same, &mut text));
            pieces.extend((!text.is_empty()).then_some((mark, text)));
        };
        for hunk in hunks {
            add(Mark::Same, 1, done..hunk.new.start);
            add(Mark::Removed, 0, hunk.old.clone());
            add(Mark::Added, 1, hunk.new.clone());
            done = hunk.new.end;
        }
        add(Mark::Same, 1, done..tokens[1].len());
        pieces
    }

    fn replaced(&mut self, kind: Kind, path: String, [old, new]: [String; 2], edit: impl Hash) {
        self.push(kind, path, vec![(Mark::Removed, old), (Mark::Added, new)], edit);
    }

    fn push(&mut self, kind: Kind, path: String, pieces: Vec<(Mark, String)>, edit: impl Hash) {
        let key = FxBuildHasher.hash_one((kind, hash_without_positions(&path), edit));
        self.changes.push(Change { kind, path, pieces, fields: self.fields, key });
    }
}

pub(super) fn declared_type(field: Field) -> String {
    format!("{}{}", if field.has_field_keyword() { "field " } else { "" }, field.ty())
}

/// A long path loses its middle.
fn joined(outer: &str, name: &str) -> String {
    const LONGEST: usize = 70;
    match outer.split_once('.').filter(|_| outer.len() > LONGEST) {
        Some((first, _)) => format!("{first}.….{name}"),
        None if outer.is_empty() => name.to_owned(),
        None => [outer, ".", name].concat(),
    }
}

fn hash_without_positions(path: &str) -> u64 {
    let names = path.as_bytes().split(|byte| matches!(byte, b'[' | b']')).step_by(2);
    names.fold(0, |hash, name| FxBuildHasher.hash_one((hash, name)))
}
