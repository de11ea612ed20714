/// Writes instructions as assembly. [`Machine::printer`] makes one.
#[derive(Clone, Copy, Debug)]
pub struct Printer<'m> {
    machine: &'m Machine,
    uses_aliases: bool,
    names: RegisterNames,
    address: Option<u64>,
}

/// A piece of an instruction's assembly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Piece {
    /// The first word.
    Mnemonic,
    /// Spaces, punctuation and other words.
    Text,
    /// A register.
    Register(Register),
    /// A number, or the name of one.
    Number(i64),
    /// Where a branch goes or an address points.
    Address(u64),
    /// An operand that is not known yet, with its addend.
    Label(i64),
    /// Never made. `non_exhaustive` does not bind the crate that includes this file, and this does.
    #[doc(hidden)]
    __Future,
}

/// What an operand's `PrintCode` writes to. Plain text goes through `write!`.
pub struct PrintOut<'o> {
    printer: &'o Printer<'o>,
    sink: &'o mut dyn Sink,
}

/// A way to write an instruction.
struct Form {
    opcode: OpcodeIndex,
    condition: u16,
    is_always_printed: bool,
    /// The text before the first operand.
    start: Text,
    short_start: Short,
    steps: &'static [Step],
    tests: &'static [Test],
    guard: &'static Guard,
}

/// An operand, and the text after it.
struct Step {
    slot: u8,
    kind: u32,
    after: Text,
    quick: Quick,
    short_after: Short,
}

/// The start and the length of a part of `TEXT`.
#[derive(Clone, Copy)]
struct Text(u32, u32);

impl Form {
    /// Whether it writes each label as one, and asks nothing of its value.
    #[cold]
    fn suits_labels_of(&self, instruction: &Instruction) -> bool {
        let is_label = |slot: u8| instruction.is_label(slot.into());
        let is_about_label = |test: &Test| match *test {
            Test::Is(slot, _) | Test::Fits(slot, _) => is_label(slot),
            Test::SameAs(slot, earlier) => is_label(slot) || is_label(earlier),
        };
        !self.tests.iter().any(is_about_label)
            && self
                .steps
                .iter()
                .all(|step| !is_label(step.slot) || KINDS[step.kind as usize].takes_label)
    }
}

impl Text {
    #[inline]
    fn as_str(self) -> &'static str {
        &TEXT[self.0 as usize..][..self.1 as usize]
    }
}

impl Machine {
    /// A printer that uses aliases and the usual names of registers, and gives branches as offsets.
    #[inline]
    pub fn printer(&self) -> Printer<'_> {
        Printer { machine: self, uses_aliases: true, names: USUAL_NAMES, address: None }
    }

    /// `instruction`, as that [`printer`](Self::printer) writes it.
    pub fn display(&self, instruction: Instruction) -> impl fmt::Display + '_ {
        self.printer().display(instruction)
    }
}

impl<'m> Printer<'m> {
    /// Whether it uses aliases, and writes a compressed instruction as the one that it stands for.
    #[must_use]
    pub fn aliases(self, uses_aliases: bool) -> Self {
        Printer { uses_aliases, ..self }
    }

    /// Which names it gives registers.
    #[must_use]
    pub fn register_names(self, names: RegisterNames) -> Self {
        Printer { names, ..self }
    }

    /// For an instruction at `address`. It then gives branches as the addresses that they go to.
    #[must_use]
    #[inline]
    pub fn at(self, address: u64) -> Self {
        Printer { address: Some(address), ..self }
    }

    /// Writes `instruction`, with no line end.
    ///
    /// # Errors
    ///
    /// Those of `out`.
    #[inline]
    pub fn write<W: fmt::Write>(&self, instruction: &Instruction, out: &mut W) -> fmt::Result {
        let expanded = self.expanded(instruction);
        let instruction = expanded.as_ref().unwrap_or(instruction);
        // A call of `write_str` for each piece takes far longer than one for the line.
        let mut room = [0; QUICK_ROOM];
        let line = self.quickly(instruction, Line(&mut room)).and_then(|length| {
            // No branch depends on the length if a fixed one is checked.
            let checked = if length <= 32 { &room[..32] } else { &room[..=LONGEST_QUICK_LINE] };
            ::core::str::from_utf8(checked).ok()?.get(..length)
        });
        match line {
            Some(text) => out.write_str(text),
            None => self.print(instruction, &mut Plain(out)),
        }
    }

    /// Puts the same text at the start of `room`, and gives its length, or `None` if it does not fit. It
    /// is the fastest way, given [`QUICK_ROOM`] bytes. Those after the text may change too.
    #[inline(always)]
    pub fn write_bytes(&self, instruction: &Instruction, room: &mut [u8]) -> Option<usize> {
        let expanded = self.expanded(instruction);
        let instruction = expanded.as_ref().unwrap_or(instruction);
        if let Some(length) =
            room.first_chunk_mut().and_then(|room| self.quickly(instruction, Line(room)))
        {
            return Some(length);
        }
        let mut bytes = Bytes { room, length: 0 };
        self.print(instruction, &mut Plain(&mut bytes)).ok()?;
        Some(bytes.length)
    }

    /// `instruction`, for `format!` and the like.
    pub fn display(self, instruction: Instruction) -> impl fmt::Display + 'm {
        Shown(self, instruction)
    }

    /// Calls `take` with each piece of `instruction` and its text, to colour them or to show symbols.
    ///
    /// # Errors
    ///
    /// Those of `take`.
    pub fn pieces(
        &self,
        instruction: &Instruction,
        take: impl FnMut(Piece, &str) -> fmt::Result,
    ) -> fmt::Result {
        self.print(&self.expanded(instruction).unwrap_or(*instruction), &mut Pieces(take))
    }

    #[inline(always)]
    fn expanded(&self, instruction: &Instruction) -> Option<Instruction> {
        if REWRITES.is_empty() || !self.uses_aliases {
            return None;
        }
        self.machine.rewrite(instruction, instruction.row().expansions)
    }

    #[inline(never)]
    fn print(&self, instruction: &Instruction, sink: &mut impl Sink) -> fmt::Result {
        let machine = self.machine;
        let check = Check::of(instruction);
        if let Some(alias) = check
            .alias
            .filter(|_| instruction.labels == 0 && (self.uses_aliases || check.is_always_aliased))
        {
            if let Some(result) =
                alias(&machine.features, instruction, &mut PrintOut { printer: self, sink })
            {
                return result;
            }
        }
        let form = self.best_form(instruction);
        sink.start(form.start)?;
        for step in form.steps {
            let slot = usize::from(step.slot);
            if instruction.is_label(slot) {
                print_label(instruction.value(slot), sink)?;
            } else {
                self.operand(&KINDS[step.kind as usize], instruction, slot, sink)?;
            }
            sink.stored(Piece::Text, step.after)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn best_form(&self, instruction: &Instruction) -> &'static Form {
        let (machine, row) = (self.machine, instruction.row());
        let own = row.form as usize;
        for form in &FORMS[own - usize::from(row.aliases)..own] {
            if machine.passes(instruction, form.guard)
                && (self.uses_aliases || form.is_always_printed)
                && machine.holds(form.condition)
                && (instruction.labels == 0 || form.suits_labels_of(instruction))
            {
                return form;
            }
        }
        &FORMS[own]
    }

    #[inline]
    fn register(&self, index: usize, sink: &mut (impl Sink + ?Sized)) -> fmt::Result {
        sink.stored(register_piece(index), REGISTER_NAMES[self.names as usize][index])
    }

    #[inline]
    fn operand(
        &self,
        kind: &'static Kind,
        instruction: &Instruction,
        slot: usize,
        sink: &mut impl Sink,
    ) -> fmt::Result {
        let value = instruction.value(slot);
        let piece = match kind.class {
            Class::Register => register_piece(value as usize),
            _ if kind.takes_label && !kind.is_pc_relative => Piece::Address(value as u64),
            _ => Piece::Number(value),
        };
        if let Some(name) = self.machine.name_of(kind, value, self.uses_aliases) {
            return sink.name(piece, name);
        } else if let Some(print) = kind.print {
            return print(
                &self.machine.features,
                value,
                instruction,
                slot,
                &mut PrintOut { printer: self, sink },
            );
        } else if kind.class == Class::Register {
            return self.register(value as usize, sink);
        }
        if let (true, Some(address)) = (kind.is_pc_relative, self.address) {
            let target = kind.target(address, value);
            return sink.number(Piece::Address(target), Digits::hex(target, false));
        }
        sink.stored(Piece::Text, kind.prefix)?;
        let is_negative = value < 0 && kind.class != Class::Unsigned;
        let magnitude = if is_negative { value.unsigned_abs() } else { value as u64 };
        if kind.is_hex {
            sink.number(piece, Digits::hex(magnitude, is_negative))
        } else {
            sink.number(piece, Digits::of(magnitude, is_negative))
        }
    }
}

#[inline]
fn register_piece(index: usize) -> Piece {
    Register::ALL.get(index).map_or(Piece::Text, |&register| Piece::Register(register))
}

fn print_label(addend: i64, sink: &mut dyn Sink) -> fmt::Result {
    sink.text(Piece::Label(addend), "<label>")?;
    if addend != 0 {
        sink.text(Piece::Text, if addend > 0 { "+" } else { "-" })?;
        sink.number(Piece::Number(addend), Digits::of(addend.unsigned_abs(), false))?;
    }
    Ok(())
}

impl PrintOut<'_> {
    /// Writes `text` as the mnemonic.
    ///
    /// # Errors
    ///
    /// Those of the printer's caller.
    pub fn mnemonic(&mut self, text: &str) -> fmt::Result {
        self.sink.text(Piece::Mnemonic, text)
    }

    /// Writes the name of `register`.
    ///
    /// # Errors
    ///
    /// Those of the printer's caller.
    pub fn register(&mut self, register: Register) -> fmt::Result {
        self.printer.register(register as usize, self.sink)
    }

    /// Writes `register` as `prefix` and its encoding.
    ///
    /// # Errors
    ///
    /// Those of the printer's caller.
    pub fn register_as(&mut self, register: Register, prefix: &str) -> fmt::Result {
        self.sink.text(Piece::Register(register), prefix)?;
        self.sink.number(Piece::Register(register), Digits::of(register.encoding().into(), false))
    }

    /// Writes `number` in decimal.
    ///
    /// # Errors
    ///
    /// Those of the printer's caller.
    pub fn number(&mut self, number: i64) -> fmt::Result {
        self.sink.number(Piece::Number(number), Digits::decimal(number))
    }

    /// Writes `number` in hexadecimal.
    ///
    /// # Errors
    ///
    /// Those of the printer's caller.
    pub fn hex(&mut self, number: u64) -> fmt::Result {
        self.sink.number(Piece::Number(number as i64), Digits::hex(number, false))
    }
}

impl fmt::Write for PrintOut<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.sink.text(Piece::Text, text)
    }
}

struct Shown<'m>(Printer<'m>, Instruction);

impl fmt::Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(width) = f.width() else { return self.0.write(&self.1, f) };
        let mut length = 0;
        self.0.pieces(&self.1, |_, text| {
            length += text.chars().count();
            Ok(())
        })?;
        let padding = width.saturating_sub(length);
        let before = match f.align() {
            Some(fmt::Alignment::Right) => padding,
            Some(fmt::Alignment::Center) => padding / 2,
            _ => 0,
        };
        (0..before).try_for_each(|_| f.write_char(f.fill()))?;
        self.0.write(&self.1, f)?;
        (before..padding).try_for_each(|_| f.write_char(f.fill()))
    }
}
