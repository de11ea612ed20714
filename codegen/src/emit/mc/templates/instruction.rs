/// An instruction with its operands. [`make`] has a constructor for each, and
/// [`operation`](Self::operation) takes one apart.
///
/// Its numbers can be out of range and its registers of the wrong class. Encoding it tells.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
// With the opcode first, an error in a `Result` overlaps no slot, and the slots can stay in registers.
#[repr(C)]
pub struct Instruction {
    opcode: OpcodeIndex,
    /// A bit for each slot that is a label. The slot then holds the addend.
    labels: SlotSet,
    slots: Slots,
}

/// One operand of an [`Instruction`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Operand {
    /// A register.
    Register(Register),
    /// A number, or the value of a name. One that is a `u64` is given bit for bit.
    Number(i64),
    /// An address that is not known yet, with a number to add to it.
    Label(i64),
    /// Never made. `non_exhaustive` does not bind the crate that includes this file, and this does.
    #[doc(hidden)]
    __Future,
}

/// An operand's name, and what it takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct OperandType {
    name: &'static str,
    kind: u32,
}

/// An operand was given something that it does not take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OperandError {
    /// Whose operand it is.
    pub opcode: Opcode,
    /// Which one.
    pub operand: OperandType,
    /// What it was given.
    pub given: Operand,
    /// Keeps the crate that includes this file from naming every field, as `non_exhaustive` cannot.
    #[doc(hidden)]
    pub __future: (),
}

/// Why [`Instruction::new`] failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BuildError {
    /// The opcode is no machine code, or needs a hook that is not written.
    Opcode(Opcode),
    /// There are too many operands, or too few.
    OperandCount(Opcode),
    /// An operand is of the wrong sort, or too large for its type.
    Operand(OperandError),
    /// Never made. `non_exhaustive` does not bind the crate that includes this file, and this does.
    #[doc(hidden)]
    __Future,
}

struct OpcodeRow {
    /// An index into `SHAPES`, or past them if no `Instruction` has this opcode.
    shape: u32,
    size: u8,
    condition: u16,
    /// An index into `CHECKS`, of which the first checks nothing.
    check: u16,
    /// Its own form, which follows the aliases that are printed.
    form: u32,
    aliases: u16,
    expansions: Span,
    compressions: Span,
}

const NONE: Span = Span(0, 0);
const NO_OPCODE: OpcodeRow = OpcodeRow {
    shape: u32::MAX,
    size: 0,
    condition: 0,
    check: 0,
    form: 0,
    aliases: 0,
    expansions: NONE,
    compressions: NONE,
};

/// The start and the length of some rows.
#[derive(Clone, Copy)]
struct Span(u32, u32);

impl Span {
    #[inline]
    fn of<T>(self, rows: &'static [T]) -> &'static [T] {
        &rows[self.0 as usize..][..self.1 as usize]
    }
}

impl Instruction {
    /// The instruction `opcode` with one operand for each of its [`operand_types`](Self::operand_types).
    ///
    /// # Errors
    ///
    /// If they are not of the types that its constructor in [`make`] takes.
    pub fn new(opcode: Opcode, operands: &[Operand]) -> Result<Self, BuildError> {
        let shape = OPCODES[opcode as usize].shape;
        let types = SHAPES.get(shape as usize).ok_or(BuildError::Opcode(opcode))?;
        if types.len() != operands.len() {
            return Err(BuildError::OperandCount(opcode));
        }
        let mut instruction = Instruction::of(opcode as OpcodeIndex, [0; SLOT_COUNT]);
        for (index, &operand) in operands.iter().enumerate() {
            instruction = instruction.with_operand(index, operand)?;
        }
        Ok(instruction)
    }

    #[inline]
    const fn of(opcode: OpcodeIndex, slots: Slots) -> Self {
        Instruction { opcode, labels: 0, slots }
    }

    /// Which instruction it is.
    #[inline]
    pub const fn opcode(&self) -> Opcode {
        Opcode::ALL[self.opcode as usize]
    }

    /// In bytes. It is 0 for a pseudo-instruction that states none.
    #[inline]
    pub fn size(&self) -> usize {
        self.row().size.into()
    }

    /// Its `outs` and then its `ins`. A compound operand is taken apart, and a tied one comes once.
    #[inline]
    pub fn operand_types(&self) -> &'static [OperandType] {
        SHAPES[self.row().shape as usize]
    }

    /// One for each of its [`operand_types`](Self::operand_types).
    pub fn operands(self) -> impl ExactSizeIterator<Item = Operand> {
        (0..self.operand_types().len()).map(move |slot| self.operand_in(slot))
    }

    /// The operand of this name.
    pub fn operand(&self, name: &str) -> Option<Operand> {
        let slot = self.operand_types().iter().position(|it| it.name == name)?;
        Some(self.operand_in(slot))
    }

    /// A copy with another operand at `index`.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn with_operand(mut self, index: usize, given: Operand) -> Result<Self, BuildError> {
        let Some(operand) = self.operand_types().get(index) else {
            return Err(BuildError::OperandCount(self.opcode()));
        };
        let kind = operand.kind();
        let value = match (given, kind.class) {
            (Operand::Register(register), Class::Register) => Some(register as i64),
            (Operand::Number(number), Class::Number | Class::Unsigned) => Some(number),
            (Operand::Number(number), Class::Named) if kind.contains(number) => Some(number),
            (Operand::Label(addend), _) if kind.takes_label => Some(addend),
            _ => None,
        };
        let Some(value) = value.filter(|&value| kind.has_type_for(value)) else {
            return Err(BuildError::Operand(self.error(index, given)));
        };
        self.slots[index] = value as Slot;
        self.labels &= !(1 << index);
        self.labels |= SlotSet::from(matches!(given, Operand::Label(_))) << index;
        Ok(self)
    }

    /// A copy in which the first operand that can be a label is one, with its number as the addend.
    /// `None` if it has no such operand.
    pub fn to_label(mut self) -> Option<Self> {
        let types = self.operand_types();
        self.labels |= 1 << types.iter().position(|operand| operand.takes_label())?;
        Some(self)
    }

    #[inline]
    fn row(&self) -> &'static OpcodeRow {
        &OPCODES[self.opcode as usize]
    }

    #[inline]
    fn value(&self, slot: usize) -> i64 {
        self.slots[slot].into()
    }

    #[inline]
    fn register(&self, slot: usize) -> Register {
        Register::ALL[self.slots[slot] as usize]
    }

    #[inline]
    fn is_label(&self, slot: usize) -> bool {
        self.labels >> slot & 1 == 1
    }

    fn operand_in(&self, slot: usize) -> Operand {
        if self.is_label(slot) {
            Operand::Label(self.value(slot))
        } else if self.operand_types()[slot].is_register() {
            Operand::Register(self.register(slot))
        } else {
            Operand::Number(self.value(slot))
        }
    }

    fn error(&self, slot: usize, given: Operand) -> OperandError {
        let (opcode, operand) = (self.opcode(), self.operand_types()[slot]);
        OperandError { opcode, operand, given, __future: () }
    }
}

impl fmt::Debug for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct(self.opcode().name());
        for (operand_type, operand) in self.operand_types().iter().zip(self.operands()) {
            match operand {
                Operand::Register(register) => fields.field(operand_type.name, &register),
                Operand::Number(number) if operand_type.kind().class == Class::Unsigned => {
                    fields.field(operand_type.name, &(number as u64))
                }
                Operand::Number(number) => fields.field(operand_type.name, &number),
                _ => fields.field(operand_type.name, &operand),
            };
        }
        fields.finish()
    }
}

impl OperandType {
    /// Without the `$`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it takes, as in "a multiple of 2 from -4096 to 4094".
    pub fn description(&self) -> &'static str {
        self.kind().description
    }

    /// Whether it takes a register, and not a number.
    pub fn is_register(&self) -> bool {
        self.kind().class == Class::Register
    }

    /// Whether its number is a distance from the start of the instruction.
    pub fn is_pc_relative(&self) -> bool {
        self.kind().is_pc_relative
    }

    /// Whether it can be an [`Operand::Label`].
    pub fn takes_label(&self) -> bool {
        self.kind().takes_label
    }

    #[inline]
    fn kind(&self) -> &'static Kind {
        &KINDS[self.kind as usize]
    }
}

impl fmt::Debug for OperandType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        ::core::write!(f, "${} ({})", self.name, self.description())
    }
}

impl fmt::Display for OperandError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let OperandError { opcode, operand, .. } = self;
        let (name, description) = (operand.name, operand.description());
        ::core::write!(f, "`{name}` of {opcode:?} must be {description}, not ")?;
        match self.given {
            Operand::Register(register) => {
                let name = REGISTER_NAMES[USUAL_NAMES as usize][register as usize];
                ::core::write!(f, "`{}`", name.as_str())
            }
            Operand::Number(number) if operand.kind().class == Class::Unsigned => {
                ::core::write!(f, "{}", number as u64)
            }
            Operand::Number(number) => ::core::write!(f, "{number}"),
            _ => f.write_str("a label"),
        }
    }
}

impl fmt::Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Opcode(opcode) => {
                ::core::write!(f, "{opcode:?} is not supported as machine code")
            }
            Self::OperandCount(opcode) => {
                let shape = SHAPES.get(OPCODES[*opcode as usize].shape as usize);
                match shape.map_or(0, |it| it.len()) {
                    1 => ::core::write!(f, "{opcode:?} takes 1 operand"),
                    count => ::core::write!(f, "{opcode:?} takes {count} operands"),
                }
            }
            Self::Operand(error) => fmt::Display::fmt(error, f),
            Self::__Future => Ok(()),
        }
    }
}

impl ::core::error::Error for OperandError {}
impl ::core::error::Error for BuildError {}
