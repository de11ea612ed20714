//! Values, types and records as text, in `llvm-tblgen`'s notation. `!repr` and the dumps share it.
//!
//! Nothing here recurses, so a value of any depth prints on any stack.

use std::borrow::Cow;
use std::io::{self, Write};

use super::{FieldDecl, Kind, RecordId, Store, TypeData, TypeId, ValueId};
use crate::syntax::Operator;

/// What remains to be written of a value.
#[derive(Clone, Copy)]
enum Piece {
    Value(ValueId),
    /// A string without its quotes.
    Bare(ValueId),
    Text(&'static str),
    Number(u32),
}

pub(crate) trait Spelling {
    /// Other text for the name of a def, or for the inside of a string.
    fn spell(&self, value: ValueId) -> Cow<'_, str>;
}

/// Collects text, and hands it to `sink` in large blocks.
pub(crate) struct Printer<'a> {
    store: &'a Store,
    sink: &'a mut dyn Write,
    buffer: Vec<u8>,
    flushed: usize,
    block_size: usize,
    spelling: Option<&'a dyn Spelling>,
    /// Next piece last.
    pending: Vec<Piece>,
}

impl<'a> Printer<'a> {
    pub const BLOCK_SIZE: usize = 64 << 10;

    pub fn new(store: &'a Store, sink: &'a mut dyn Write) -> Self {
        Printer {
            store,
            sink,
            buffer: Vec::new(),
            flushed: 0,
            block_size: Self::BLOCK_SIZE,
            spelling: None,
            pending: Vec::new(),
        }
    }

    pub fn with_blocks_up_to(self, size: usize) -> Self {
        Printer { block_size: size.min(self.block_size), ..self }
    }

    pub fn with_spelling(self, spelling: &'a dyn Spelling) -> Self {
        Printer { spelling: Some(spelling), ..self }
    }

    #[inline]
    pub fn text(&mut self, text: impl AsRef<[u8]>) {
        self.buffer.extend_from_slice(text.as_ref());
    }

    pub fn number(&mut self, number: i64) {
        push_number(&mut self.buffer, number);
    }

    #[inline]
    pub fn flush_if_full(&mut self) -> io::Result<()> {
        if self.buffer.len() >= self.block_size { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        let written = self.sink.write_all(&self.buffer);
        self.flushed += self.buffer.len();
        self.buffer.clear();
        written
    }

    /// How many bytes it has been given.
    #[inline]
    pub fn position(&self) -> usize {
        self.flushed + self.buffer.len()
    }

    /// What came after `position`, unless some of that has gone to the sink.
    pub fn unflushed_since(&self, position: usize) -> Option<&[u8]> {
        self.buffer.get(position.checked_sub(self.flushed)?..)
    }

    /// A class or a def, without its keyword.
    pub fn record(&mut self, record: RecordId) -> io::Result<()> {
        let store = self.store;
        self.heading(record)?;
        for slot in store.slots_as_printed(record) {
            self.field(&store.fields_of(record)[slot], store.records[record].values[slot])?;
        }
        self.text("}\n");
        self.flush_if_full()
    }

    /// All that comes before the first field.
    pub fn heading(&mut self, record: RecordId) -> io::Result<()> {
        let store = self.store;
        self.text(store.name_of(record));
        let parameters = store.parameters_of(record);
        for (index, parameter) in parameters.iter().enumerate() {
            self.text(if index == 0 { "<" } else { ", " });
            self.declaration(parameter.ty, parameter.qualified_name.value(), parameter.default)?;
        }
        self.text(if parameters.is_empty() { " {" } else { "> {" });
        self.superclasses(record);
        Ok(())
    }

    /// The comment that ends the first line of a record.
    pub fn superclasses(&mut self, record: RecordId) {
        let store = self.store;
        for (index, class) in store.records.superclasses(record).enumerate() {
            self.text(if index == 0 { "\t// " } else { " " });
            self.text(store.name_of(class));
        }
        self.text("\n");
    }

    #[inline]
    pub fn field(&mut self, field: &FieldDecl, value: ValueId) -> io::Result<()> {
        self.text(if field.may_stay_unresolved { "  field " } else { "  " });
        self.declaration(field.ty, field.name.value(), value)?;
        self.text(";\n");
        Ok(())
    }

    fn declaration(&mut self, ty: TypeId, name: ValueId, value: ValueId) -> io::Result<()> {
        if ty == TypeId::STRING && self.store.values[value].kind == Kind::Code {
            self.text("code");
        } else {
            self.ty(ty);
        }
        self.text(" ");
        self.text(self.store.values.bytes(name));
        self.text(" = ");
        self.value(value)
    }

    pub fn ty(&mut self, ty: TypeId) {
        let store = self.store;
        let (depth, innermost) = store.types.peel(ty);
        (0..depth).for_each(|_| self.text("list<"));
        match &store.types[innermost] {
            TypeData::Untyped | TypeData::List(_) => self.text("?"),
            TypeData::Bit => self.text("bit"),
            TypeData::Int => self.text("int"),
            TypeData::String => self.text("string"),
            TypeData::Dag => self.text("dag"),
            TypeData::Bits(width) => {
                self.text("bits<");
                self.number(*width as i64);
                self.text(">");
            }
            TypeData::Record(classes) => {
                let braced = classes.len() != 1;
                self.text(if braced { "{" } else { "" });
                for (index, &class) in classes.iter().enumerate() {
                    self.text(if index == 0 { "" } else { ", " });
                    self.text(store.name_of(class));
                }
                self.text(if braced { "}" } else { "" });
            }
        }
        (0..depth).for_each(|_| self.text(">"));
    }

    pub fn value(&mut self, value: ValueId) -> io::Result<()> {
        self.begin(value);
        while let Some(piece) = self.pending.pop() {
            match piece {
                Piece::Value(value) => self.begin(value),
                Piece::Bare(string) => self.spelt(string, self.store.values.bytes(string)),
                Piece::Text(text) => self.text(text),
                Piece::Number(number) => self.number(number.into()),
            }
            self.flush_if_full()?;
        }
        Ok(())
    }

    /// Writes the start of `value` and leaves the rest pending.
    #[inline]
    fn begin(&mut self, value: ValueId) {
        let store = self.store;
        match store.values[value].kind {
            Kind::Unset => self.text("?"),
            Kind::Bit(set) => self.text(if set { "1" } else { "0" }),
            Kind::Int => self.number(store.values.as_int(value).unwrap_or_default()),
            Kind::String => self.enclosed("\"", value, "\""),
            Kind::Code => self.enclosed("[{", value, "}]"),
            Kind::Def(record) => self.spelt(value, store.name_of(record)),
            Kind::AnonymousName(_) if self.spelling.is_some() => self.spelt(value, &[]),
            Kind::Variable(name) => self.text(store.values.bytes(name.value())),
            // An undecided `!cond` can count as concrete, but it leaves its bits open.
            Kind::Bits if value.is_concrete() && !value.is_open() => self.plain_bits(value),
            _ => {
                let first = self.pending.len();
                self.begin_compound(value);
                self.pending[first..].reverse();
            }
        }
    }

    fn enclosed(&mut self, open: &str, string: ValueId, close: &str) {
        self.text(open);
        self.spelt(string, self.store.values.bytes(string));
        self.text(close);
    }

    #[inline]
    fn spelt(&mut self, value: ValueId, usual: &[u8]) {
        match self.spelling {
            None => self.text(usual),
            Some(spelling) => self.text(&*spelling.spell(value)),
        }
    }

    /// Most of a dump's bytes are these.
    fn plain_bits(&mut self, value: ValueId) {
        let bits = self.store.values.operands(value);
        self.text("{ ");
        let start = self.buffer.len();
        self.buffer.resize(start + 3 * bits.len(), b' ');
        for (text, &bit) in self.buffer[start..].chunks_exact_mut(3).zip(bits.iter().rev()) {
            text[0] = match bit {
                ValueId::ZERO_BIT => b'0',
                ValueId::ONE_BIT => b'1',
                _ => b'?',
            };
            text[1] = b',';
        }
        self.buffer.truncate((self.buffer.len() - 2).max(start));
        self.text(" }");
    }

    /// Pushes the pieces in reading order.
    fn begin_compound(&mut self, value: ValueId) {
        use Piece::{Bare, Number, Text, Value};
        let store = self.store;
        let (node, operands) = (&store.values[value], store.values.operands(value));
        let singles = operands.iter().map(|&operand| [Value(operand)]);
        let pairs =
            operands.chunks_exact(2).map(|pair| [Value(pair[0]), Text(": "), Value(pair[1])]);
        match node.kind {
            Kind::Bits => self.listed("{ ", singles.rev(), " }"),
            Kind::List => self.listed("[", singles, "]"),
            Kind::Dag => {
                for (index, part) in operands.chunks_exact(2).enumerate() {
                    self.pending.extend([Text(["(", " ", ", "][index.min(2)]), Value(part[0])]);
                    if part[1] != ValueId::UNSET {
                        self.pending.extend([Text(":$"), Bare(part[1])]);
                    }
                }
                self.pending.push(Text(")"));
            }
            Kind::AnonymousName(number) => {
                self.pending.extend([Text("anonymous_"), Number(number)])
            }
            Kind::BitOf(index) => {
                self.pending.extend([Value(operands[0]), Text("{"), Number(index), Text("}")])
            }
            Kind::FieldOf(field) => {
                self.pending.extend([Value(operands[0]), Text("."), Bare(field.value())])
            }
            Kind::Element | Kind::Slice => {
                self.pending.extend([Value(operands[0]), Text("["), Value(operands[1]), Text("]")])
            }
            Kind::Interval => {
                self.pending.extend([Value(operands[0]), Text("..."), Value(operands[1])])
            }
            Kind::Instance(class) => {
                self.text(store.name_of(class));
                self.listed("<", pairs, ">");
            }
            Kind::Operation(Operator::Cond) => self.listed("!cond(", pairs, ")"),
            Kind::Operation(operator @ (Operator::Cast | Operator::GetDagArg)) => {
                self.operation(operator, Some(node.ty), operands)
            }
            Kind::Operation(operator) => self.operation(operator, None, operands),
            Kind::TypeQuery(operator, ty) => self.operation(operator, Some(ty), operands),
            _ => self.text("<error>"),
        }
    }

    fn operation(&mut self, operator: Operator, ty: Option<TypeId>, operands: &[ValueId]) {
        self.text("!");
        self.text(operator.name());
        if let Some(ty) = ty {
            self.text("<");
            self.ty(ty);
            self.text(">");
        }
        let names = operator.bound_variables();
        let piece = |(index, &operand)| {
            [if names.contains(&index) { Piece::Bare(operand) } else { Piece::Value(operand) }]
        };
        self.listed("(", operands.iter().enumerate().map(piece), ")");
    }

    fn listed<const N: usize>(
        &mut self,
        open: &str,
        items: impl Iterator<Item = [Piece; N]>,
        close: &'static str,
    ) {
        self.text(open);
        for (index, item) in items.enumerate() {
            if index > 0 {
                self.pending.push(Piece::Text(", "));
            }
            self.pending.extend(item);
        }
        self.pending.push(Piece::Text(close));
    }
}

/// In decimal, without the cost of a formatter.
pub(crate) fn push_number(text: &mut Vec<u8>, number: i64) {
    let mut digits = [0; 20];
    let (mut start, mut rest) = (digits.len(), number.unsigned_abs());
    loop {
        start -= 1;
        (digits[start], rest) = (b'0' + (rest % 10) as u8, rest / 10);
        if rest == 0 {
            break;
        }
    }
    text.extend((number < 0).then_some(b'-'));
    text.extend_from_slice(&digits[start..]);
}
