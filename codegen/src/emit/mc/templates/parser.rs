/// An instruction that may have labels, with their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parsed<'t> {
    instruction: Instruction,
    labels: [&'t str; SLOT_COUNT],
}

impl<'t> Parsed<'t> {
    /// Encoding it gives a fixup for each label.
    pub fn instruction(&self) -> Instruction {
        self.instruction
    }

    /// The name of the label that is the operand at `index`.
    pub fn label(&self, index: usize) -> Option<&'t str> {
        self.labels.get(index).copied().filter(|name| !name.is_empty())
    }
}

impl Machine {
    /// The shortest instruction that `line` can be.
    ///
    /// # Errors
    ///
    /// If it is no instruction of this machine, or has a label.
    pub fn parse(&self, line: &str) -> Result<Instruction, ParseError> {
        self.parse_line(line, false).map(|parsed| parsed.instruction)
    }

    /// As [`parse`](Self::parse), but an address can be a label such as `start` or `table+4`. The
    /// instruction is then the one that reaches furthest.
    ///
    /// # Errors
    ///
    /// If it is no instruction of this machine.
    pub fn parse_with_labels<'t>(&self, line: &'t str) -> Result<Parsed<'t>, ParseError> {
        self.parse_line(line, true)
    }

    fn parse_line<'t>(&self, line: &'t str, allows_labels: bool) -> Result<Parsed<'t>, ParseError> {
        let mut cursor = Cursor { line, at: 0 };
        cursor.skip_spaces();
        let word = split_word(cursor.rest()).0.as_bytes();
        let mut error = ParseError::new(ParseErrorKind::UnknownMnemonic, cursor.at);
        if cursor.is_at_end() {
            error.kind = ParseErrorKind::Empty;
            return Err(error.located(line));
        }

        let mut best: Option<Parsed<'t>> = None;
        let shortest = if MNEMONICS_HOLD_OPERANDS { 0 } else { word.len() };
        for length in (shortest..=word.len().min(LONGEST_MNEMONIC)).rev() {
            let mnemonic = |&form: &u32| split_word(FORMS[form as usize].start.as_str()).0;
            for &form in equal_range(&PARSED_FORMS, mnemonic, &word[..length]) {
                let form = &FORMS[form as usize];
                let mut attempt = Attempt::new(self, form, cursor, allows_labels);
                match attempt.run() {
                    Ok(()) if best.is_none_or(|best| cost(&attempt.parsed) < cost(&best)) => {
                        best = Some(attempt.parsed);
                    }
                    Ok(()) => {}
                    // Such a form can start like any line at all.
                    Err(failure)
                        if length < word.len()
                            && failure.offset <= cursor.at + length
                            && !failure.is_close() => {}
                    Err(failure) => error.merge(failure, self.holds(form.condition)),
                }
            }
        }
        let is_unsupported =
            || !equal_range(&UNSUPPORTED_MNEMONICS, |text| text.as_str(), word).is_empty();
        if best.is_none() && is_unsupported() {
            error = ParseError::new(ParseErrorKind::Unsupported, cursor.at);
        }
        best.ok_or_else(|| error.located(line))
    }
}

/// Lower is better: without labels, the shorter; with them, the one that reaches further.
fn cost(parsed: &Parsed<'_>) -> (bool, ::core::cmp::Reverse<u64>, usize) {
    let instruction = &parsed.instruction;
    let types = instruction.operand_types().iter().enumerate();
    let labels = types.filter(|&(slot, _)| instruction.is_label(slot));
    let reach = labels.map(|(_, operand)| operand.kind().max.abs_diff(operand.kind().min)).min();
    // A macro of unknown size comes last.
    let size = instruction.size().wrapping_sub(1);
    (reach.is_some(), ::core::cmp::Reverse(reach.unwrap_or(0)), size)
}

/// Those of `rows` whose key is `wanted`. They are sorted by it, in lower case.
fn equal_range<T>(
    rows: &'static [T],
    key: impl Fn(&T) -> &'static str,
    wanted: &[u8],
) -> &'static [T] {
    let order = |row: &T| {
        let own = key(row).bytes().map(|byte| byte.to_ascii_lowercase());
        own.cmp(wanted.iter().map(u8::to_ascii_lowercase))
    };
    let later = &rows[rows.partition_point(|row| order(row).is_lt())..];
    &later[..later.iter().take_while(|row| order(row).is_eq()).count()]
}

/// Reads a line as one form.
struct Attempt<'m, 't> {
    machine: &'m Machine,
    form: &'static Form,
    cursor: Cursor<'t>,
    allows_labels: bool,
    parsed: Parsed<'t>,
    /// Where each slot is in the line, once it has been read.
    places: [Option<usize>; SLOT_COUNT],
}

impl<'m, 't> Attempt<'m, 't> {
    fn new(
        machine: &'m Machine,
        form: &'static Form,
        cursor: Cursor<'t>,
        allows_labels: bool,
    ) -> Self {
        let instruction = Instruction::of(form.opcode, [0; SLOT_COUNT]);
        let parsed = Parsed { instruction, labels: [""; SLOT_COUNT] };
        Attempt { machine, form, cursor, allows_labels, parsed, places: [None; SLOT_COUNT] }
    }

    fn run(&mut self) -> Result<(), ParseError> {
        let (form, start) = (self.form, self.cursor.at);
        self.cursor.literal(form.start.as_str())?;
        for (index, step) in form.steps.iter().enumerate() {
            let after = step.after.as_str();
            let is_glued = after.bytes().next().map_or(index + 1 < form.steps.len(), is_in_word);
            self.operand(step, is_glued)?;
            self.cursor.literal(after)?;
        }
        self.cursor.skip_spaces();
        if !self.cursor.is_at_end() {
            return Err(ParseError::expected(Expected::End, self.cursor.at));
        }
        self.fill_in_the_rest(start)?;

        if let Some(missing) = self.machine.missing(form.condition) {
            return Err(ParseError::new(ParseErrorKind::MissingFeatures(missing), start));
        }
        let (instruction, features) = (&self.parsed.instruction, &self.machine.features);
        let is_unparsed =
            Check::of(instruction).is_unparsed.is_some_and(|holds| holds(features, instruction));
        if is_unparsed || self.machine.is_invalid(instruction) {
            return Err(ParseError::new(ParseErrorKind::Invalid, start));
        }
        self.parsed.instruction = self.machine.compress(self.parsed.instruction);
        Ok(())
    }

    /// `is_glued` tells that the syntax goes on in the same word.
    fn operand(&mut self, step: &Step, is_glued: bool) -> Result<(), ParseError> {
        let (slot, at) = (usize::from(step.slot), self.cursor.at);
        let kind = &KINDS[step.kind as usize];
        let own = self.parsed.instruction.operand_types()[slot].kind();
        let takes_label = self.allows_labels && kind.takes_label && own.takes_label;
        let expected = |kind: &Kind| {
            let what = if takes_label { Expected::OperandOrLabel } else { Expected::Operand };
            ParseError::expected(what(kind.description), at)
        };
        let (value, label) =
            match self.cursor.value(self.machine, kind, is_glued, &self.parsed.instruction) {
                Reading::Value(value) => {
                    if let Some(narrower) =
                        [kind, own].iter().find(|kind| !self.machine.takes(kind, value))
                    {
                        return Err(expected(narrower).close());
                    }
                    (value, "")
                }
                Reading::Unavailable(missing) => {
                    return Err(ParseError::new(ParseErrorKind::MissingFeatures(missing), at))
                }
                Reading::OutOfRange => return Err(expected(kind).close()),
                Reading::Nothing if takes_label => {
                    let label = self.cursor.label().filter(|&(addend, _)| own.has_type_for(addend));
                    label.ok_or_else(|| expected(kind))?
                }
                Reading::Nothing => return Err(expected(kind)),
            };
        let Parsed { instruction, labels } = &mut self.parsed;
        if self.places[slot].is_some() && (instruction.value(slot), labels[slot]) != (value, label)
        {
            let name = instruction.operand_types()[slot].name;
            return Err(ParseError::expected(Expected::Again(name), at).close());
        }
        (instruction.slots[slot], labels[slot], self.places[slot]) =
            (value as Slot, label, Some(at));
        instruction.labels |= SlotSet::from(!label.is_empty()) << slot;
        Ok(())
    }

    /// Gives the slots that the text leaves out their values.
    fn fill_in_the_rest(&mut self, start: usize) -> Result<(), ParseError> {
        let Parsed { instruction, labels } = &mut self.parsed;
        for test in self.form.tests {
            let (slot, kind) = match *test {
                Test::Is(slot, value) => {
                    // A tied operand can be both written and fixed.
                    if let Some(at) = self.places[usize::from(slot)]
                        .filter(|_| instruction.slots[usize::from(slot)] != value)
                    {
                        return Err(ParseError::new(ParseErrorKind::Invalid, at));
                    }
                    instruction.slots[usize::from(slot)] = value;
                    continue;
                }
                Test::SameAs(slot, earlier) => {
                    let (slot, earlier) = (usize::from(slot), usize::from(earlier));
                    instruction.slots[slot] = instruction.slots[earlier];
                    instruction.labels |= SlotSet::from(instruction.is_label(earlier)) << slot;
                    (labels[slot], self.places[slot]) = (labels[earlier], self.places[earlier]);
                    (slot, instruction.operand_types()[slot].kind())
                }
                Test::Fits(slot, kind) => (slot.into(), &KINDS[kind as usize]),
            };
            let fits = if instruction.is_label(slot) {
                kind.takes_label && kind.has_type_for(instruction.value(slot))
            } else {
                self.machine.takes(kind, instruction.value(slot))
            };
            if !fits {
                let at = self.places[slot].unwrap_or(start);
                return Err(ParseError::expected(Expected::Operand(kind.description), at).close());
            }
        }
        Ok(())
    }
}
