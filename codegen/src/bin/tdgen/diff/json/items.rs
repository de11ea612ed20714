//! The items of the report's lists as JSON: groups, pairs and defs.

use std::io::{self, Write};

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen::dsl::{Field, Record, Type, Value, ValueKind};

use crate::diff::changes::{Change, Kind, Mark, declared_type};
use crate::diff::pairing::Pair;
use crate::diff::report::{Group, Report};
use crate::json_string::Quoted;
use crate::view::cut_display;

/// A value that shares its parts can be longer as text than any disk.
const LONGEST_VALUE: usize = 16 << 20;

/// A piece of the report that comes up again and again.
#[derive(PartialEq, Eq, Hash)]
enum Piece<'a> {
    Value(Value<'a>),
    Field(&'a str, Type<'a>, bool, Value<'a>),
    /// By its position among the report's changes.
    Values(usize),
    /// By its new def.
    Pair(Record<'a>),
    /// By the parents.
    Classes(Vec<Record<'a>>),
}

/// What one writer passes on to a later one.
#[derive(Default)]
pub(super) struct Memory<'a> {
    known: FxHashMap<Piece<'a>, Box<[u8]>>,
    /// The values that were searched for anonymous defs.
    searched: FxHashSet<Value<'a>>,
    pub found: Vec<Anonymous<'a>>,
    /// What is not in the sink yet.
    out: Vec<u8>,
}

pub(super) struct Anonymous<'a> {
    pub label: String,
    pub side: usize,
    pub def: Record<'a>,
}

pub(super) struct Writer<'w, 'r, 'a> {
    sink: &'w mut dyn Write,
    report: &'w Report<'r, 'a>,
    out: &'w mut Vec<u8>,
    known: &'w mut FxHashMap<Piece<'a>, Box<[u8]>>,
    searched: &'w mut FxHashSet<Value<'a>>,
    found: &'w mut Vec<Anonymous<'a>>,
}

impl<'w, 'r, 'a> Writer<'w, 'r, 'a> {
    pub fn new(
        sink: &'w mut dyn Write,
        report: &'w Report<'r, 'a>,
        Memory { known, searched, found, out }: &'w mut Memory<'a>,
    ) -> Self {
        out.clear();
        Writer { sink, report, out, known, searched, found }
    }

    /// With commas between the items.
    pub fn write_all<T>(
        mut self,
        items: &[T],
        write: impl Fn(&mut Self, &T) -> io::Result<()>,
    ) -> io::Result<()> {
        self.separated(items, write)?;
        self.sink.write_all(self.out)
    }

    /// One record of a group. The first opens the group, and the last closes it.
    pub fn member(&mut self, group: &Group<'a>, index: usize) -> io::Result<()> {
        if index == 0 {
            self.open_group(group)?;
        }
        self.pair(group.pairs[index])?;
        self.list(r#","values":"#, &group.changes, |this, versions| {
            let change = &this.report.changes[versions[index]];
            this.once(Piece::Values(versions[index]), |this| this.values(change))
        })?;
        self.put(if index + 1 == group.pairs.len() { "}]}" } else { "}" })
    }

    pub fn bare_pair(&mut self, pair: Pair<'a>) -> io::Result<()> {
        self.pair(pair)?;
        self.put("}")
    }

    pub fn anonymous_def(&mut self, anonymous: &Anonymous<'a>) -> io::Result<()> {
        write!(self.out, "{}:{{", Quoted(&anonymous.label))?;
        self.content(anonymous.side, anonymous.def, |_| true)
    }

    fn open_group(&mut self, group: &Group<'a>) -> io::Result<()> {
        let edits = self.report.edits_of(group, usize::MAX);
        match self.report.source_of(group, &edits) {
            None => self.put(r#"{"source":null"#)?,
            Some(line) => write!(
                self.out,
                r#"{{"source":{{"side":"{}","file":{},"line":{},"text":{}}}"#,
                ["old", "new"][line.side],
                Quoted(line.path.display()),
                line.number,
                Quoted(&line.text)
            )?,
        }
        self.list(r#","changes":"#, &edits, Self::edit)?;
        self.put(r#","records":["#)
    }

    fn edit(&mut self, change: &Change) -> io::Result<()> {
        let kind = match change.kind {
            Kind::Value => "value",
            Kind::Type => "type",
            Kind::FieldAdded => "field_added",
            Kind::FieldRemoved => "field_removed",
            Kind::Classes => "classes",
        };
        write!(self.out, r#"{{"kind":"{kind}","path":{}"#, Quoted(&change.path))?;
        for (key, mark) in [(r#","removed":"#, Mark::Removed), (r#","added":"#, Mark::Added)] {
            let pieces = change.pieces.iter().filter(|piece| piece.0 == mark);
            self.list(key, pieces, |this, piece| write!(this.out, "{}", Quoted(&piece.1)))?;
        }
        self.put("}")
    }

    fn values(&mut self, change: &Change<'a>) -> io::Result<()> {
        write!(self.out, r#"{{"path":{}"#, Quoted(&change.path))?;
        for (side, key) in [r#","old":"#, r#","new":"#].into_iter().enumerate() {
            self.put(key)?;
            match change.fields[side] {
                Some(field) => self.value(side, field.value())?,
                None => self.put("null")?,
            }
        }
        self.put("}")
    }

    /// Leaves the object open.
    fn pair(&mut self, pair: Pair<'a>) -> io::Result<()> {
        self.once(Piece::Pair(pair.new), |this| {
            this.identity(1, pair.new)?;
            write!(this.out, r#","old_name":{}"#, Quoted(pair.old.name()))
        })
    }

    /// Leaves the object open.
    fn identity(&mut self, side: usize, def: Record<'a>) -> io::Result<()> {
        let location = def.location();
        write!(
            self.out,
            r#"{{"name":{},"anonymous":{},"file":{},"line":{}"#,
            Quoted(def.name()),
            self.report.views[side].stable.is_numbered(def),
            Quoted(location.path().display()),
            location.line()
        )
    }

    pub fn whole_def(&mut self, side: usize, def: Record<'a>) -> io::Result<()> {
        let choice = self.report.choice;
        self.identity(side, def)?;
        self.put(",")?;
        self.content(side, def, |field| choice.has_field(field.name()))
    }

    /// Closes the object.
    fn content(
        &mut self,
        side: usize,
        def: Record<'a>,
        shows: impl Fn(&Field) -> bool,
    ) -> io::Result<()> {
        self.once(Piece::Classes(def.parents().collect()), |this| {
            let names =
                def.superclasses().into_iter().map(|class| Quoted(class.name()).to_string());
            write!(this.out, r#""classes":[{}]"#, Vec::from_iter(names).join(","))
        })?;
        self.list(r#","fields":"#, def.fields().filter(shows), |this, field| {
            let (name, value) = (field.name(), field.value());
            this.once(Piece::Field(name, field.ty(), field.has_field_keyword(), value), |this| {
                write!(
                    this.out,
                    r#"{{"name":"{name}","type":"{}","value":"#,
                    declared_type(field)
                )?;
                this.value(side, value)?;
                this.put("}")
            })
        })?;
        self.put("}")
    }

    /// Runs `write`, which writes no list, or repeats what it wrote for this piece before.
    fn once(
        &mut self,
        piece: Piece<'a>,
        write: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        const LONGEST_KEPT: usize = 2 << 10;
        if let Some(text) = self.known.get(&piece) {
            return self.out.write_all(text);
        }
        let start = self.out.len();
        write(self)?;
        if self.out.len() - start <= LONGEST_KEPT {
            self.known.insert(piece, self.out[start..].into());
        }
        Ok(())
    }

    fn value(&mut self, side: usize, value: Value<'a>) -> io::Result<()> {
        self.once(Piece::Value(value), |this| this.new_value(side, value))
    }

    fn new_value(&mut self, side: usize, value: Value<'a>) -> io::Result<()> {
        let stable = &self.report.views[side].stable;
        let mut pending = vec![value];
        while let Some(part) = pending.pop() {
            match part.kind() {
                _ if !self.searched.insert(part) => {}
                ValueKind::List(list) => pending.extend(list.iter()),
                ValueKind::Dag(dag) => {
                    pending.extend(dag.args().map(|arg| arg.value()).chain([dag.operator()]))
                }
                ValueKind::Def(def) if stable.is_numbered(def) => {
                    self.found.push(Anonymous {
                        label: stable.display(part).to_string(),
                        side,
                        def,
                    });
                }
                _ => {}
            }
        }
        match value.kind() {
            ValueKind::Code(_) => write!(self.out, "{}", Quoted(stable.display(value))),
            _ => write!(self.out, "{}", Quoted(cut_display(stable.display(value), LONGEST_VALUE))),
        }
    }

    fn list<T>(
        &mut self,
        key: &str,
        items: impl IntoIterator<Item = T>,
        write: impl FnMut(&mut Self, T) -> io::Result<()>,
    ) -> io::Result<()> {
        self.put(key)?;
        self.put("[")?;
        self.separated(items, write)?;
        self.put("]")
    }

    fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> io::Result<()>,
    ) -> io::Result<()> {
        const BLOCK: usize = 64 << 10;
        for (index, item) in items.into_iter().enumerate() {
            self.out.write_all(if index == 0 { b"" } else { b"," })?;
            write(self, item)?;
            if self.out.len() >= BLOCK {
                self.sink.write_all(self.out)?;
                self.out.clear();
            }
        }
        Ok(())
    }

    fn put(&mut self, text: &str) -> io::Result<()> {
        self.out.write_all(text.as_bytes())
    }
}
