//! Writes the items of the report's lists: groups, pairs and defs.

use std::io::{self, Write};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use tdgen_dsl::{Field, Record, Type, Value, ValueKind};
use tdgen_views::json;
use tdgen_views::text::shortened;

use super::schema;
use crate::blame::{Sources, lines_of_group};
use crate::changes::{ChangeId, declared_type};
use crate::report::{Group, Report};
use crate::side::{Both, Pair, Side};

/// A value that shares its parts can be longer as text than any disk.
const LONGEST_VALUE: usize = 16 << 20;
const LONGEST_CACHED: usize = 2 << 10;
const BYTES_IN_BLOCK: usize = 64 << 10;

/// What one thread keeps from one block of items to the next.
#[derive(Default)]
pub(super) struct ThreadState<'a> {
    /// The JSON of objects that come up again and again. Most of a large report is copied from here.
    objects: FxHashMap<ObjectKey<'a>, Box<[u8]>>,
    value_texts: FxHashMap<Value<'a>, Arc<str>>,
    /// The values that were searched for anonymous defs.
    searched: FxHashSet<Value<'a>>,
    /// The anonymous defs that the values written so far refer to.
    pub found: Vec<Anonymous<'a>>,
    /// What is not in the sink yet.
    buffer: Vec<u8>,
}

#[derive(PartialEq, Eq, Hash)]
enum ObjectKey<'a> {
    Field { name: &'a str, ty: Type<'a>, has_field_keyword: bool, value: Value<'a> },
    Values(ChangeId),
    Pair { new: Record<'a> },
    Classes { parents: Vec<Record<'a>> },
}

pub(super) struct Anonymous<'a> {
    pub label: String,
    pub side: Side,
    pub def: Record<'a>,
}

pub(super) struct Writer<'w, 'a> {
    pub sink: &'w mut dyn Write,
    pub report: &'w Report<'a>,
    pub sources: &'w Sources<'a>,
    pub state: &'w mut ThreadState<'a>,
}

impl<'a> Writer<'_, 'a> {
    /// With commas between the items.
    pub fn write_all<T>(
        mut self,
        items: &[T],
        write: impl Fn(&mut Self, &T) -> io::Result<()>,
    ) -> io::Result<()> {
        self.separated(items, write)?;
        self.flush()
    }

    /// One record of a group. The first opens the group and the last closes it, so that threads can
    /// share a large one.
    pub fn group_member(&mut self, group: &Group<'a>, index: usize) -> io::Result<()> {
        if index == 0 {
            self.open_group(group)?;
        }
        self.open_pair(group.pairs[index])?;
        self.put(r#","values":["#);
        self.separated(&group.edits, |this, edit| this.values(edit.changes[index]))?;
        self.put("]}");
        if index + 1 == group.pairs.len() {
            self.put("]}");
        }
        Ok(())
    }

    pub fn pair(&mut self, pair: Pair<'a>) -> io::Result<()> {
        self.open_pair(pair)?;
        self.put("}");
        Ok(())
    }

    pub fn renamed(&mut self, pair: Pair<'a>) -> io::Result<()> {
        self.open_pair(pair)?;
        let hidden = self.report.hidden_differences(pair);
        if !hidden.is_empty() {
            self.put(r#","also_changed":"#);
            self.serialize(&hidden)?;
        }
        self.put("}");
        Ok(())
    }

    pub fn flip(&mut self, winners: Both<Pair<'a>>) -> io::Result<()> {
        self.put(r#"{"old_winner":"#);
        self.pair(winners.old)?;
        self.put(r#","new_winner":"#);
        self.pair(winners.new)?;
        self.put("}");
        Ok(())
    }

    pub fn unpaired_def(&mut self, side: Side, def: Record<'a>) -> io::Result<()> {
        let selection = &self.report.selection;
        self.open_def(side, def, None)?;
        self.put(",");
        self.close_with_content(side, def, def.fields().filter(|&field| selection.has_field(field)))
    }

    /// A member of the object `anonymous`.
    pub fn anonymous_def(&mut self, anonymous: &Anonymous<'a>) -> io::Result<()> {
        self.serialize(&anonymous.label)?;
        self.put(":{");
        self.close_with_content(anonymous.side, anonymous.def, anonymous.def.fields())
    }

    fn open_group(&mut self, group: &Group<'a>) -> io::Result<()> {
        let examples = self.report.examples(group, usize::MAX);
        let lines = lines_of_group(self.report, self.sources, group, &examples);
        let start = schema::Group {
            source: lines.first().map(schema::Source::new),
            sources: lines.iter().map(schema::Source::new).collect(),
            changes: examples.iter().map(schema::Change::new).collect(),
        };
        open_object(&mut self.state.buffer, &start)?;
        self.put(r#","records":["#);
        Ok(())
    }

    fn open_pair(&mut self, pair: Pair<'a>) -> io::Result<()> {
        self.cached(ObjectKey::Pair { new: pair.new }, |this| {
            this.open_def(Side::New, pair.new, Some(pair.old.name()))
        })
    }

    fn open_def(&mut self, side: Side, def: Record<'a>, old_name: Option<&str>) -> io::Result<()> {
        let location = def.location();
        let start = schema::Def {
            name: def.name(),
            anonymous: self.report.views[side].stable().is_numbered(def),
            file: location.path().to_string_lossy(),
            line: location.line(),
            old_name,
        };
        open_object(&mut self.state.buffer, &start)
    }

    fn values(&mut self, id: ChangeId) -> io::Result<()> {
        let change = &self.report.changes[id];
        self.cached(ObjectKey::Values(id), |this| {
            let Both { old, new } =
                Both::from_fn(|side| Some(this.value_text(side, change.fields[side]?.value())));
            let (old, new) = (old.as_deref(), new.as_deref());
            this.serialize(&schema::Values { path: &change.path, old, new })
        })
    }

    fn close_with_content(
        &mut self,
        side: Side,
        def: Record<'a>,
        fields: impl Iterator<Item = Field<'a>>,
    ) -> io::Result<()> {
        self.put(r#""classes":"#);
        self.cached(ObjectKey::Classes { parents: def.parents().collect() }, |this| {
            let names: Vec<_> = def.superclasses().into_iter().map(Record::name).collect();
            this.serialize(&names)
        })?;
        self.put(r#","fields":["#);
        self.separated(fields, |this, field| this.field(side, field))?;
        self.put("]}");
        Ok(())
    }

    fn field(&mut self, side: Side, field: Field<'a>) -> io::Result<()> {
        let (name, ty, value) = (field.name(), field.ty(), field.value());
        let has_field_keyword = field.has_field_keyword();
        self.cached(ObjectKey::Field { name, ty, has_field_keyword, value }, |this| {
            let value = this.value_text(side, value);
            this.serialize(&schema::Field { name, ty: &declared_type(field), value: &value })
        })
    }

    /// Also notes the anonymous defs in `value`.
    fn value_text(&mut self, side: Side, value: Value<'a>) -> Arc<str> {
        if let Some(text) = self.state.value_texts.get(&value) {
            return text.clone();
        }
        self.find_anonymous_defs(side, value);
        let shown = self.report.views[side].stable().display(value);
        let text: Arc<str> = match value.kind() {
            ValueKind::Code(_) => shown.to_string().into(),
            _ => shortened(shown, LONGEST_VALUE).into(),
        };
        if text.len() <= LONGEST_CACHED {
            self.state.value_texts.insert(value, text.clone());
        }
        text
    }

    fn find_anonymous_defs(&mut self, side: Side, value: Value<'a>) {
        let stable = self.report.views[side].stable();
        let mut pending = vec![value];
        while let Some(part) = pending.pop() {
            if !self.state.searched.insert(part) {
                continue;
            }
            match part.kind() {
                ValueKind::List(list) => pending.extend(list.iter()),
                ValueKind::Dag(dag) => {
                    pending.extend(dag.args().map(|arg| arg.value()));
                    pending.push(dag.operator());
                }
                ValueKind::Def(def) if stable.is_numbered(def) => {
                    let label = stable.display(part).to_string();
                    self.state.found.push(Anonymous { label, side, def });
                }
                _ => {}
            }
        }
    }

    /// Runs `write`, which must not flush, or repeats what it wrote for this key before.
    fn cached(
        &mut self,
        key: ObjectKey<'a>,
        write: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        if let Some(json) = self.state.objects.get(&key) {
            self.state.buffer.extend_from_slice(json);
            return Ok(());
        }
        let start = self.state.buffer.len();
        write(self)?;
        let json = &self.state.buffer[start..];
        if json.len() <= LONGEST_CACHED {
            self.state.objects.insert(key, json.into());
        }
        Ok(())
    }

    fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> io::Result<()>,
    ) -> io::Result<()> {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.put(",");
            }
            write(self, item)?;
            if self.state.buffer.len() >= BYTES_IN_BLOCK {
                self.flush()?;
            }
        }
        Ok(())
    }

    fn serialize(&mut self, value: &impl Serialize) -> io::Result<()> {
        json::write(&mut self.state.buffer, value)
    }

    fn put(&mut self, punctuation: &str) {
        self.state.buffer.extend_from_slice(punctuation.as_bytes());
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.write_all(&self.state.buffer)?;
        self.state.buffer.clear();
        Ok(())
    }
}

/// Writes `object` without its closing brace, so that more members can follow.
pub(crate) fn open_object(buffer: &mut Vec<u8>, object: &impl Serialize) -> io::Result<()> {
    json::write(&mut *buffer, object)?;
    buffer.pop();
    Ok(())
}
