//! How one record came to be, as text.

use std::fmt::{self, Write};

use crate::source::Span;
use crate::stable::escaped;
use crate::store::{RecordId, Symbol, ValueId};
use crate::syntax::ast::LetMode;
use crate::{Error, ErrorKind, Records};

/// What the evaluator found out about the subject of [`Loader::explain`](crate::Loader::explain).
pub(crate) struct Retraced {
    pub record: RecordId,
    pub slot: Option<usize>,
    /// Each entry before those below it.
    pub tree: Vec<Entry>,
    /// In the order in which they took effect.
    pub sets: Vec<Set>,
}

pub(crate) struct Entry {
    pub depth: usize,
    pub act: Act,
    pub span: Span,
    pub arguments: Vec<(Symbol, ValueId)>,
}

impl Entry {
    pub fn new(act: Act, span: Span) -> Entry {
        Entry { depth: 0, act, span, arguments: Vec::new() }
    }
}

pub(crate) enum Act {
    Defm(ValueId),
    Multiclass(Symbol),
    Foreach(Symbol, ValueId),
    If,
    Def(RecordId),
    ClassValue(RecordId),
    Class(RecordId),
}

/// A declaration or a `let` of the field.
pub(crate) struct Set {
    /// The entry of the tree that it belongs to.
    pub owner: usize,
    pub span: Span,
    /// `None` for a declaration.
    pub mode: Option<LetMode>,
    /// Lowest first, and empty for all.
    pub bits: Vec<usize>,
    pub value: ValueId,
}

/// How a record came to be. `Display` shows it for people, in words that may change.
pub struct Explanation<'a> {
    records: &'a Records,
    retraced: &'a Retraced,
}

impl Records {
    /// The answer to [`Loader::explain`](crate::Loader::explain).
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Absent`] if there is no such record or field, or if nothing was asked.
    pub fn explanation(&self) -> Result<Explanation<'_>, Error> {
        let Some((subject, retraced)) = &self.explained else {
            return Err(Error::new(
                ErrorKind::Absent,
                "the loader was not asked to explain a record",
            ));
        };
        if let Some(retraced) = retraced {
            return Ok(Explanation { records: self, retraced });
        }
        let (name, field) = subject.rsplit_once('.').unwrap_or((subject, ""));
        // One of these lookups fails, with an error that suggests a near name.
        let record = match self.def(name).or_else(|| self.class(name)) {
            Some(record) => record,
            None => self.require_def(name)?,
        };
        record.require_field(field)?;
        Err(Error::new(ErrorKind::Absent, format!("there is no record `{subject}`")))
    }
}

impl fmt::Display for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tree(f)?;
        self.retraced.slot.map_or(Ok(()), |slot| self.field(f, slot))
    }
}

impl fmt::Debug for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Explanation<'_> {
    fn tree(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// Deeper levels are not indented further, which keeps the text linear in the tree.
        const DEEPEST: usize = 40;
        let tree = &self.retraced.tree;
        // Going backwards tells which levels still have an entry to come.
        let (mut goes_on, mut margins) = (Vec::new(), Vec::new());
        for entry in tree.iter().rev() {
            let depth = entry.depth.min(DEEPEST);
            goes_on.resize(depth + 2, false);
            margins.push(goes_on[1..].to_vec());
            goes_on.truncate(depth);
            goes_on.push(true);
        }
        for (entry, margin) in tree.iter().zip(margins.iter().rev()) {
            let bars = |levels: &[bool]| -> String {
                levels.iter().map(|&goes_on| if goes_on { "│  " } else { "   " }).collect()
            };
            if let [outer @ .., has_sibling, _] = margin.as_slice() {
                write!(f, "{}{}", bars(outer), if *has_sibling { "├─ " } else { "└─ " })?;
            }
            writeln!(f, "{}  {}", self.title(entry), self.place(entry.span))?;
            for &(name, value) in &entry.arguments {
                writeln!(
                    f,
                    "{} {} = {}",
                    bars(margin),
                    self.word(name.value()),
                    self.value(value)
                )?;
            }
        }
        Ok(())
    }

    fn title(&self, entry: &Entry) -> String {
        let name_of = |record: RecordId| self.word(self.records.store.records[record].name);
        match entry.act {
            Act::Defm(name) => format!("defm {}", self.word(name)).trim_end().to_owned(),
            Act::Multiclass(name) => format!("multiclass {}", self.word(name.value())),
            Act::Foreach(variable, value) => {
                format!("foreach {} = {}", self.word(variable.value()), self.value(value))
            }
            Act::If => "if".to_owned(),
            Act::Def(def) => format!("def {}", name_of(def)),
            Act::ClassValue(def) => format!("value {}", name_of(def)),
            Act::Class(class) => format!("class {}", name_of(class)),
        }
    }

    fn field(&self, f: &mut fmt::Formatter<'_>, slot: usize) -> fmt::Result {
        let Retraced { record, tree, sets, .. } = self.retraced;
        let field = self.records.record(*record).field_at(slot);
        writeln!(f, "\n{} {} = {}", field.ty(), field.name(), self.value(field.value().id))?;
        let width = self.records.store.types.width(self.records.store.fields_of(*record)[slot].ty);
        let counts = still_counting(sets, width.unwrap_or(0));
        let is_shared = counts.iter().filter(|&&counts| counts).count() > 1;
        for (index, (set, counts)) in sets.iter().zip(counts).enumerate() {
            let keyword = match set.mode {
                None => field.ty().to_string(),
                Some(LetMode::Replace) => "let".to_owned(),
                Some(LetMode::Append) => "let append".to_owned(),
                Some(LetMode::Prepend) => "let prepend".to_owned(),
            };
            let mark = match (counts, is_shared) {
                (false, _) => "",
                (true, false) => "  <- wins",
                (true, true) => "  <- wins in part",
            };
            let (name, bits, value) = (field.name(), ranges(&set.bits), self.value(set.value));
            writeln!(f, "{:3}. {keyword} {name}{bits} = {value}{mark}", index + 1)?;
            writeln!(f, "     for {}  {}", self.title(&tree[set.owner]), self.place(set.span))?;
        }
        Ok(())
    }

    fn place(&self, span: Span) -> String {
        let (path, line) = self.records.sources.path_and_line(span);
        format!("{}:{line}", one_line(&path.to_string_lossy()))
    }

    fn word(&self, name: ValueId) -> String {
        one_line(&self.records.store.values.as_bytes(name).map_or_else(
            || self.records.store.describe(name),
            |text| String::from_utf8_lossy(text).into_owned(),
        ))
    }

    fn value(&self, value: ValueId) -> String {
        const LONGEST: usize = 400;
        match self.records.store.print_up_to(LONGEST, |printer| printer.value(value)) {
            Ok(text) => one_line(&String::from_utf8_lossy(&text)),
            Err(start) => one_line(&String::from_utf8_lossy(&start)) + "…",
        }
    }
}

fn one_line(text: &str) -> String {
    escaped(text, true).replace('\n', "\\n").replace('\t', "\\t")
}

/// For each of `sets`, whether any of it is left in the final value.
fn still_counting(sets: &[Set], width: usize) -> Vec<bool> {
    // By bit, whether a later statement replaces it. A value that has no bits counts as one.
    let mut is_replaced = vec![false; width.max(1)];
    let mut counts = vec![false; sets.len()];
    for (set, counts) in sets.iter().zip(&mut counts).rev() {
        if matches!(set.mode, Some(LetMode::Append | LetMode::Prepend)) {
            *counts = !is_replaced[0];
        } else if set.bits.is_empty() {
            *counts = is_replaced.contains(&false);
            is_replaced.fill(true);
        } else {
            for &bit in &set.bits {
                if is_replaced.get(bit) == Some(&false) {
                    is_replaced[bit] = true;
                    *counts = true;
                }
            }
        }
    }
    counts
}

/// As in `{7-4, 0}`.
fn ranges(bits: &[usize]) -> String {
    let mut text = String::new();
    for run in bits.chunk_by(|&low, &high| low + 1 == high).rev() {
        text += if text.is_empty() { "{" } else { ", " };
        let _ = match run {
            [low, .., high] => write!(text, "{high}-{low}"),
            _ => write!(text, "{}", run[0]),
        };
    }
    if text.is_empty() { text } else { text + "}" }
}
