//! `--dump-json`: one line, with the keys of every object in byte order.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::repeats::Repeats;
use super::{Dump, blocks};
use crate::sorting::Order;
use crate::store::{Kind, Printer, RecordId, StepKind, Store, ValueId};

/// A key of the outermost object.
#[derive(Clone, Copy)]
enum Member {
    InstanceOf,
    Version,
    Def(RecordId),
}

/// What remains to be written of a value.
enum Piece {
    Value(ValueId),
    Text(&'static str),
    /// The value as a dump shows it, in a string.
    Printable(ValueId),
}

struct JsonWriter<'w, 'p> {
    dump: &'w Dump<'w>,
    store: &'w Store,
    out: &'w mut Printer<'p>,
    /// Next piece last. Values nest too deeply to recurse on the caller's stack.
    pending: &'w mut Vec<Piece>,
}

pub(super) fn write(dump: &Dump, defs: Vec<RecordId>, out: &mut dyn Write) -> io::Result<()> {
    let store = &dump.records.store;
    // A def can be called anything. Of members with one key, the first in this order is kept.
    let mut members = vec![(b"!instanceof".as_slice(), Member::InstanceOf)];
    members.extend(defs.iter().map(|&def| (store.name_of(def), Member::Def(def))));
    members.push((b"!tablegen_json_version", Member::Version));
    members.order_by_key(|&(key, _)| key);
    members.dedup_by_key(|&mut (key, _)| key);

    let first = members[0].0;
    let write = |out: &mut Printer, (repeats, pending): &mut (Repeats, _), &(key, member): &_| {
        let mut writer = JsonWriter { dump, store, out, pending };
        writer.out.text(if key == first { "{" } else { "," });
        writer.key(key);
        match member {
            Member::InstanceOf => writer.instance_of(&defs)?,
            Member::Version => writer.out.text("1"),
            Member::Def(def) => writer.def(def, repeats)?,
        }
        Ok(())
    };
    blocks::write_all(store, &members, dump.records.threads(), out, write)?;
    out.write_all(b"}\n")
}

impl JsonWriter<'_, '_> {
    fn instance_of(&mut self, defs: &[RecordId]) -> io::Result<()> {
        let store = self.store;
        let mut instances: FxHashMap<RecordId, Vec<RecordId>> = FxHashMap::default();
        for &def in defs {
            store
                .records
                .superclasses(def)
                .for_each(|class| instances.entry(class).or_default().push(def));
        }
        self.out.text("{");
        for (index, class) in self.dump.records.classes().enumerate() {
            self.out.text(if index == 0 { "" } else { "," });
            self.key(store.name_of(class.id));
            self.strings(
                instances.get(&class.id).into_iter().flatten().map(|&def| store.name_of(def)),
            );
            self.out.flush_if_full()?;
        }
        self.out.text("}");
        Ok(())
    }

    fn def(&mut self, def: RecordId, repeats: &mut Repeats) -> io::Result<()> {
        let store = self.store;
        let (data, fields) = (&store.records[def], store.fields_of(def));
        let name_at = |slot: usize| store.values.bytes(fields[slot].name.value());
        self.out.text(if data.is_anonymous {
            r#"{"!anonymous":true,"!fields":"#
        } else {
            r#"{"!anonymous":false,"!fields":"#
        });
        let dump = self.dump;
        let is_shown = |slot: &usize| dump.shows(fields[*slot].name);
        let marked = (0..fields.len()).filter(|&slot| fields[slot].may_stay_unresolved);
        self.strings(marked.filter(is_shown).map(name_at));
        self.out.text(r#","!locs":"#);
        self.strings(self.locations(def).iter().map(String::as_bytes));
        self.out.text(r#","!name":"#);
        self.string(store.name_of(def));
        self.out.text(r#","!superclasses":"#);
        self.strings(store.records.superclasses(def).map(|class| store.name_of(class)));

        let slots = || dump.shown(def, store.slots_by_name(def));
        repeats.write_fields(self.out, data, slots, |out, slot| {
            // The name of a field needs no escapes.
            out.text(",\"");
            out.text(name_at(slot));
            out.text("\":");
            JsonWriter { dump, store, out, pending: self.pending }.value(data.values[slot])
        })?;
        self.out.text("}");
        self.out.flush_if_full()
    }

    /// The def's statement, and each `defm` that copied it. One that found the def inside a loop or
    /// an `if` is not listed.
    fn locations(&self, def: RecordId) -> Vec<String> {
        let origins = &self.store.origins;
        let steps = origins
            .expansions(self.store.records[def].origin)
            .into_iter()
            .map(|step| origins.step(step));
        let listed = steps.filter(|step| {
            matches!(step.kind, StepKind::Def | StepKind::Instance | StepKind::Defm { .. })
        });
        let places = listed.map(|step| self.dump.records.sources.path_and_line(step.span));
        places
            .map(|(path, line)| {
                format!("{}:{line}", path.file_name().unwrap_or_default().display())
            })
            .collect()
    }

    fn value(&mut self, value: ValueId) -> io::Result<()> {
        self.begin(value);
        while let Some(piece) = self.pending.pop() {
            match piece {
                Piece::Value(value) => self.begin(value),
                Piece::Text(text) => self.out.text(text),
                Piece::Printable(value) => {
                    let (Ok(text) | Err(text)) =
                        self.store.print_up_to(usize::MAX, |printer| printer.value(value));
                    self.string(&text);
                }
            }
            self.out.flush_if_full()?;
        }
        Ok(())
    }

    /// Writes the start of `value` and leaves the rest pending.
    fn begin(&mut self, value: ValueId) {
        let store = self.store;
        match store.values[value].kind {
            Kind::Unset => self.out.text("null"),
            Kind::Bit(set) => self.out.text(if set { "1" } else { "0" }),
            Kind::Int => self.out.number(store.values.as_int(value).unwrap_or_default()),
            Kind::String | Kind::Code => self.string(store.values.bytes(value)),
            Kind::Def(def) => {
                self.out.text(r#"{"def":"#);
                self.string(store.name_of(def));
                self.out.text(r#","kind":"def","printable":"#);
                self.string(store.name_of(def));
                self.out.text("}");
            }
            Kind::Bits if value.is_concrete() => {
                self.out.text("[");
                for (index, &bit) in store.values.operands(value).iter().enumerate() {
                    self.out.text(if index == 0 { "" } else { "," });
                    self.begin(bit);
                }
                self.out.text("]");
            }
            _ => {
                let first = self.pending.len();
                self.begin_compound(value);
                self.pending[first..].reverse();
            }
        }
    }

    /// Pushes the pieces in reading order.
    fn begin_compound(&mut self, value: ValueId) {
        use Piece::{Printable, Text, Value};
        let values = &self.store.values;
        let operands = values.operands(value);
        let separator = |index: usize| Text(if index == 0 { "" } else { "," });
        match values[value].kind {
            Kind::Bits | Kind::List => {
                self.out.text("[");
                self.pending.extend(
                    operands
                        .iter()
                        .enumerate()
                        .flat_map(|(index, &element)| [separator(index), Value(element)]),
                );
                self.pending.push(Text("]"));
            }
            Kind::Dag => {
                self.out.text(r#"{"args":["#);
                for (index, part) in operands[2..].chunks_exact(2).enumerate() {
                    self.pending.extend([
                        separator(index),
                        Text("["),
                        Value(part[0]),
                        Text(","),
                        Value(part[1]),
                        Text("]"),
                    ]);
                }
                self.pending.push(Text(r#"],"kind":"dag""#));
                if operands[1] != ValueId::UNSET {
                    self.pending.extend([Text(r#","name":"#), Value(operands[1])]);
                }
                self.pending.extend([
                    Text(r#","operator":"#),
                    Value(operands[0]),
                    Text(r#","printable":"#),
                    Printable(value),
                    Text("}"),
                ]);
            }
            Kind::Variable(_) => self.pending.extend([
                Text(r#"{"kind":"var","printable":"#),
                Printable(value),
                Text(r#","var":"#),
                Printable(value),
                Text("}"),
            ]),
            Kind::BitOf(index) if matches!(values[operands[0]].kind, Kind::Variable(_)) => {
                self.out.text(r#"{"index":"#);
                self.out.number(index.into());
                self.pending.extend([
                    Text(r#","kind":"varbit","printable":"#),
                    Printable(value),
                    Text(r#","var":"#),
                    Printable(operands[0]),
                    Text("}"),
                ]);
            }
            _ => self.pending.extend([
                Text(r#"{"kind":"complex","printable":"#),
                Printable(value),
                Text("}"),
            ]),
        }
    }

    fn key(&mut self, key: &[u8]) {
        self.string(key);
        self.out.text(":");
    }

    fn strings<'a>(&mut self, strings: impl Iterator<Item = &'a [u8]>) {
        self.out.text("[");
        for (index, string) in strings.enumerate() {
            self.out.text(if index == 0 { "" } else { "," });
            self.string(string);
        }
        self.out.text("]");
    }

    fn string(&mut self, text: &[u8]) {
        let is_plain = |byte: u8| (b' '..=0x7F).contains(&byte) & (byte != b'"') & (byte != b'\\');
        self.out.text("\"");
        if text.iter().fold(true, |plain, &byte| plain & is_plain(byte)) {
            self.out.text(text);
        } else {
            for byte in String::from_utf8_lossy(text).bytes() {
                match byte {
                    b'"' | b'\\' => self.out.text([b'\\', byte]),
                    b'\t' => self.out.text("\\t"),
                    b'\n' => self.out.text("\\n"),
                    b'\r' => self.out.text("\\r"),
                    ..b' ' => self.out.text(format!("\\u{byte:04x}")),
                    _ => self.out.text([byte]),
                }
            }
        }
        self.out.text("\"");
    }
}
