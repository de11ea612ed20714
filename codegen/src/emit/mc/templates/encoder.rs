/// The bytes of one instruction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Encoded {
    bytes: [u8; size_of::<Word>()],
    instruction: Instruction,
}

/// An operand that is still zero in its instruction's bytes. [`Machine::apply`] fills it in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixup {
    instruction: Instruction,
    slot: u8,
}

/// Why an instruction has no bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EncodeError {
    /// An operand is out of its range or class.
    Operand(OperandError),
    /// The machine does not have the instruction.
    MissingFeatures(Opcode, Missing),
    /// Its operands do not go together.
    Invalid(Opcode),
    /// It is a pseudo-instruction.
    NoEncoding(Opcode),
    /// The bytes that a fixup was applied to do not start with its instruction.
    OtherBytes(Opcode),
    /// Never made. `non_exhaustive` does not bind the crate that includes this file, and this does.
    #[doc(hidden)]
    __Future,
}

struct Encoding {
    bits: Word,
    /// An index into `LAYOUTS`, which has the runs of each slot, or past them if there is no encoding.
    layout: u32,
    condition: u16,
    /// The row for the next hardware mode, or 0.
    next: u32,
}

const NO_ENCODING: Encoding = Encoding { bits: 0, layout: u32::MAX, condition: 0, next: 0 };

/// The lowest bit in an operand's field, the lowest in the word, and how many.
struct Run(u8, u8, u8);

impl Machine {
    /// The bytes of just this instruction. For a shorter one, [`compress`](Self::compress) it first.
    ///
    /// # Errors
    ///
    /// If the machine lacks it, or an operand does not fit. Nothing is ever cut to fit.
    pub fn encode(&self, instruction: Instruction) -> Result<Encoded, EncodeError> {
        let (opcode, (encoding, layout)) = (instruction.opcode(), self.encoding_of(&instruction)?);
        let mut word = encoding.bits;
        for (slot, (operand, runs)) in instruction.operand_types().iter().zip(layout).enumerate() {
            if !instruction.is_label(slot) {
                let (kind, value) = (operand.kind(), instruction.value(slot));
                let error = || match self.missing_for_name(kind, value) {
                    Some(missing) => EncodeError::MissingFeatures(opcode, missing),
                    None => {
                        EncodeError::Operand(instruction.error(slot, instruction.operand_in(slot)))
                    }
                };
                word |= place(self.field_of(kind, value).ok_or_else(error)?, runs);
            }
        }
        if self.is_invalid(&instruction) {
            return Err(EncodeError::Invalid(opcode));
        }
        if let Some(finish) = Check::of(&instruction).finish_encoding {
            word = finish(&self.features, &instruction, word.into()) as Word;
        }
        Ok(Encoded { bytes: word.to_le_bytes(), instruction })
    }

    /// Makes an operand refer to a label at `target`. `code` starts with its instruction, which is at
    /// `address`. It can be applied again, for another target.
    ///
    /// # Errors
    ///
    /// If the target is out of reach, or `code` holds something else. It is then unchanged.
    pub fn apply(
        &self,
        fixup: Fixup,
        code: &mut [u8],
        address: u64,
        target: u64,
    ) -> Result<(), EncodeError> {
        let (instruction, slot) = (fixup.instruction, usize::from(fixup.slot));
        let ((encoding, layout), size) = (self.encoding_of(&instruction)?, instruction.size());
        let other_bytes = EncodeError::OtherBytes(instruction.opcode());
        let code = code.get_mut(..size).ok_or(other_bytes)?;
        let mut bytes = [0; size_of::<Word>()];
        bytes[..size].copy_from_slice(code);
        let word = Word::from_le_bytes(bytes);
        let fixed = layout.iter().fold(word, |word, runs| word & !place(u64::MAX, runs));
        if fixed != encoding.bits && Check::of(&instruction).finish_encoding.is_none() {
            return Err(other_bytes);
        }

        let kind = instruction.operand_types()[slot].kind();
        let mut value = target.wrapping_add(instruction.value(slot) as u64) as i64;
        if kind.is_pc_relative {
            value = value.wrapping_sub((address & !(kind.pc_alignment - 1)) as i64);
            // The shorter way can lead past the end of memory, if both ends are in it.
            if (target | address) & !ADDRESS_MASK == 0 && !self.takes(kind, value) {
                let unused = ADDRESS_MASK.leading_zeros();
                value = value << unused >> unused;
            }
        }
        let error = || EncodeError::Operand(instruction.error(slot, Operand::Number(value)));
        let field = self.field_of(kind, value).ok_or_else(error)?;
        let word = word & !place(u64::MAX, layout[slot]) | place(field, layout[slot]);
        code.copy_from_slice(&word.to_le_bytes()[..size]);
        Ok(())
    }

    /// With the runs of each slot.
    #[inline]
    fn encoding_of(
        &self,
        instruction: &Instruction,
    ) -> Result<(&'static Encoding, &'static [&'static [Run]]), EncodeError> {
        let mut encoding = &ENCODINGS[instruction.opcode as usize];
        while encoding.next != 0 && !self.holds(encoding.condition) {
            encoding = &ENCODINGS[encoding.next as usize];
        }
        match (LAYOUTS.get(encoding.layout as usize), self.missing(encoding.condition)) {
            (None, _) => Err(EncodeError::NoEncoding(instruction.opcode())),
            (_, Some(missing)) => Err(EncodeError::MissingFeatures(instruction.opcode(), missing)),
            (Some(layout), None) => Ok((encoding, layout)),
        }
    }

    #[inline]
    fn field_of(&self, kind: &'static Kind, value: i64) -> Option<u64> {
        if !self.takes(kind, value) {
            return None;
        }
        let field = match &kind.coder {
            Some(coder) => self.coded(coder, value)?,
            None if kind.class == Class::Register => {
                match kind.codes.binary_search_by_key(&value, |it| it.0) {
                    Ok(at) => kind.codes[at].1,
                    Err(_) => Register::ALL[value as usize].encoding().into(),
                }
            }
            None if kind.scale == 1 => value.wrapping_sub(kind.bias) as u64,
            None => ((i128::from(value) - i128::from(kind.bias)) / i128::from(kind.scale)) as u64,
        };
        (field & kind.holes == 0).then_some(field)
    }
}

#[inline]
fn place(field: u64, runs: &[Run]) -> Word {
    let mut word = 0;
    for &Run(in_field, in_word, length) in runs {
        word |= ((field >> in_field & u64::MAX >> (64 - length)) as Word) << in_word;
    }
    word
}

impl Encoded {
    /// In the order of memory.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.instruction.size()]
    }

    /// One for each operand that is a label.
    pub fn fixups(&self) -> impl Iterator<Item = Fixup> {
        let instruction = self.instruction;
        let labels = (0..SLOT_COUNT).filter(move |&slot| instruction.is_label(slot));
        labels.map(move |slot| Fixup { instruction, slot: slot as u8 })
    }
}

impl fmt::Debug for Encoded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        ::core::write!(f, "{:02x?}", self.bytes())
    }
}

impl Fixup {
    /// The position of its operand among those of the instruction.
    pub fn operand_index(&self) -> usize {
        self.slot.into()
    }

    /// The instruction that it is in.
    pub fn instruction(&self) -> Instruction {
        self.instruction
    }
}

impl fmt::Display for EncodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Operand(error) => fmt::Display::fmt(error, f),
            Self::MissingFeatures(opcode, missing) => {
                ::core::write!(f, "{opcode:?} needs {missing}")
            }
            Self::Invalid(opcode) => {
                ::core::write!(f, "these operands of {opcode:?} do not go together")
            }
            Self::NoEncoding(opcode) => ::core::write!(f, "{opcode:?} has no encoding"),
            Self::OtherBytes(opcode) => {
                ::core::write!(f, "the code here is not the fixup's {opcode:?}")
            }
            Self::__Future => Ok(()),
        }
    }
}

impl ::core::error::Error for EncodeError {}
