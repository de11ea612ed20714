//! `--dump-json`: one line, with the keys of every object in byte order.

use std::io::{self, Write};
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::repeats::Repeats;
use super::shared::{Part, Shared};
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

/// What one thread keeps from one def to the next.
#[derive(Default)]
struct ThreadState {
    repeats: Repeats,
    shared: Shared,
    pending: Vec<Piece>,
}

struct JsonWriter<'w, 'p> {
    dump: &'w Dump<'w>,
    store: &'w Store,
    out: &'w mut Printer<'p>,
    /// Next piece last. Values nest too deeply to recurse on the caller's stack.
    pending: &'w mut Vec<Piece>,
}

#[inline]
pub(super) fn write(dump: &Dump, defs: Vec<RecordId>, out: &mut dyn Write) -> io::Result<()> {
    let store = &dump.records.store;
    // A def can be called anything. Of members with one key, the first in this order is kept.
    let mut members = vec![(b"!instanceof".as_slice(), Member::InstanceOf)];
    members.extend(defs.iter().map(|&def| (store.name_of(def), Member::Def(def))));
    members.push((b"!tablegen_json_version", Member::Version));
    members.order_by_key(|&(key, _)| key);
    members.dedup_by_key(|&mut (key, _)| key);

    let first = members[0].0;
    let write = |out: &mut Printer, state: &mut ThreadState, &(key, member): &_| {
        let ThreadState { repeats, shared, pending } = state;
        let mut writer = JsonWriter { dump, store, out, pending };
        writer.out.text(if key == first { "{" } else { "," });
        writer.key(key);
        match member {
            Member::InstanceOf => writer.instance_of(&defs)?,
            Member::Version => writer.out.text("1"),
            Member::Def(def) => writer.def(def, repeats, shared)?,
        }
        Ok(())
    };
    blocks::write_all(store, &members, dump.records.threads(), out, write)?;
    out.write_all(b"}\n")
}

impl JsonWriter<'_, '_> {
    #[inline]
    fn instance_of(&mut self, defs: &[RecordId]) -> io::Result<()> {
        let store = self.store;
        // Neighbours mostly share their classes, so a class has a few long runs of the list of all names.
        let mut runs: FxHashMap<RecordId, Vec<Range<usize>>> = FxHashMap::default();
        let names = store.print_whole(|names| {
            for &def in defs {
                let start = names.position();
                names.text(",");
                write_string(names, store.name_of(def));
                for class in store.records.superclasses(def) {
                    let runs = runs.entry(class).or_default();
                    match runs.last_mut() {
                        Some(last) if last.end == start => last.end = names.position(),
                        _ => runs.push(start..names.position()),
                    }
                }
            }
            Ok(())
        });
        self.out.text("{");
        for (index, class) in self.dump.records.classes().enumerate() {
            self.out.text(if index == 0 { "" } else { "," });
            self.key(store.name_of(class.id));
            self.out.text("[");
            for (index, run) in runs.get(&class.id).into_iter().flatten().enumerate() {
                let past_comma = if index == 0 { run.start + 1 } else { run.start };
                self.out.text(&names[past_comma..run.end]);
                self.out.flush_if_full()?;
            }
            self.out.text("]");
        }
        self.out.text("}");
        Ok(())
    }

    #[inline]
    fn def(&mut self, def: RecordId, repeats: &mut Repeats, shared: &mut Shared) -> io::Result<()> {
        let (dump, store) = (self.dump, self.store);
        let (data, fields) = (&store.records[def], store.fields_of(def));
        let name_at = |slot: usize| store.values.bytes(fields[slot].name.value());
        self.out.text(if data.is_anonymous {
            r#"{"!anonymous":true,"!fields":"#
        } else {
            r#"{"!anonymous":false,"!fields":"#
        });
        shared.write(self.out, Part::MarkedFields(data.layout), |out| {
            let is_listed =
                |&slot: &usize| fields[slot].may_stay_unresolved && dump.shows(fields[slot].name);
            write_strings(out, (0..fields.len()).filter(is_listed).map(name_at));
        });
        self.out.text(r#","!locs":"#);
        self.locations(def, shared);
        self.out.text(r#","!name":"#);
        self.string(store.name_of(def));
        self.out.text(r#","!superclasses":"#);
        shared.write(self.out, Part::Superclasses(data.parents), |out| {
            write_strings(out, store.records.superclasses(def).map(|class| store.name_of(class)));
        });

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
    #[inline]
    fn locations(&mut self, def: RecordId, shared: &mut Shared) {
        let (origins, sources) = (&self.store.origins, &self.dump.records.sources);
        let expansions = origins.expansions(self.store.records[def].origin);
        let listed = expansions.into_iter().map(|step| origins.step(step)).filter(|step| {
            matches!(step.kind, StepKind::Def | StepKind::Instance | StepKind::Defm { .. })
        });
        self.out.text("[");
        for (index, step) in listed.enumerate() {
            self.out.text(if index == 0 { "" } else { "," });
            shared.write(self.out, Part::Location(step.span), |out| {
                let (path, line) = sources.path_and_line(step.span);
                let name = path.file_name().unwrap_or_default().display();
                write_string(out, format!("{name}:{line}").as_bytes());
            });
        }
        self.out.text("]");
    }

    #[inline]
    fn value(&mut self, value: ValueId) -> io::Result<()> {
        self.begin(value);
        while let Some(piece) = self.pending.pop() {
            match piece {
                Piece::Value(value) => self.begin(value),
                Piece::Text(text) => self.out.text(text),
                Piece::Printable(value) => {
                    let text = self.store.print_whole(|printer| printer.value(value));
                    self.string(&text);
                }
            }
            self.out.flush_if_full()?;
        }
        Ok(())
    }

    /// Writes the start of `value` and leaves the rest pending.
    #[inline]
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
                    if index > 0 {
                        self.out.text(",");
                    }
                    match bit {
                        ValueId::ZERO_BIT => self.out.text("0"),
                        ValueId::ONE_BIT => self.out.text("1"),
                        _ => self.begin(bit),
                    }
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
    #[inline]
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

    fn string(&mut self, text: &[u8]) {
        write_string(self.out, text);
    }
}

fn write_strings<'a>(out: &mut Printer, strings: impl Iterator<Item = &'a [u8]>) {
    out.text("[");
    for (index, string) in strings.enumerate() {
        out.text(if index == 0 { "" } else { "," });
        write_string(out, string);
    }
    out.text("]");
}

fn write_string(out: &mut Printer, text: &[u8]) {
    let is_plain = |byte: u8| (b' '..=0x7F).contains(&byte) & (byte != b'"') & (byte != b'\\');
    out.text("\"");
    if text.iter().fold(true, |plain, &byte| plain & is_plain(byte)) {
        out.text(text);
    } else {
        for byte in String::from_utf8_lossy(text).bytes() {
            match byte {
                b'"' | b'\\' => out.text([b'\\', byte]),
                b'\t' => out.text("\\t"),
                b'\n' => out.text("\\n"),
                b'\r' => out.text("\\r"),
                ..b' ' => out.text(format!("\\u{byte:04x}")),
                _ => out.text([byte]),
            }
        }
    }
    out.text("\"");
}
