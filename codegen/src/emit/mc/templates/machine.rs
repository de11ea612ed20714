/// A processor with some features. Make one and keep it, since that asks each condition.
#[derive(Clone)]
pub struct Machine {
    features: Features,
    /// Its length is a power of two, so that an index needs no check.
    holds: [bool; CONDITION_ROOM],
}

const CONDITION_ROOM: usize = (CONDITION_COUNT | 0xFF).next_power_of_two();

/// What a machine lacks for an instruction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Missing {
    features: Features,
    condition: u16,
}

struct Requirement {
    holds: fn(&Features) -> bool,
    description: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Register,
    Number,
    /// A `u64`.
    Unsigned,
    Named,
}

/// What an operand takes. A value is a number, or the index of a register.
struct Kind {
    class: Class,
    description: &'static str,
    min: i64,
    max: i64,
    step: u64,
    excludes_zero: bool,
    /// If not empty, it takes just these.
    only: &'static [i64],
    /// A value is `field * scale + bias`, unless it has a `coder`.
    scale: i64,
    bias: i64,
    /// Bits that a field cannot have.
    holes: u64,
    /// If not empty, the field for each register, in place of its encoding.
    codes: &'static [(i64, u64)],
    coder: Option<Coder>,
    accepts: Option<fn(&Features, i64) -> bool>,
    is_pc_relative: bool,
    pc_alignment: u64,
    takes_label: bool,
    is_hex: bool,
    /// What comes before a number.
    prefix: Text,
    /// By value.
    names: &'static [Name],
    print: Option<fn(&Features, i64, &Instruction, usize, &mut PrintOut<'_>) -> fmt::Result>,
    parse: Option<fn(&Features, &str, &Instruction) -> Option<(i64, usize)>>,
}

struct Coder {
    width: u32,
    decode: fn(&Features, u64) -> Option<i64>,
    encode: fn(&Features, i64) -> Option<u64>,
}

struct Name {
    value: i64,
    text: Text,
    condition: u16,
    is_alias: bool,
}

/// The code that is about a whole instruction.
struct Check {
    is_invalid: Option<fn(&Features, &Instruction) -> bool>,
    is_unpredictable: Option<fn(&Features, &Instruction) -> bool>,
    is_unparsed: Option<fn(&Features, &Instruction) -> bool>,
    alias: Option<fn(&Features, &Instruction, &mut PrintOut<'_>) -> Option<fmt::Result>>,
    is_always_aliased: bool,
    finish_encoding: Option<fn(&Features, &Instruction, u128) -> u128>,
}

impl Check {
    const PLAIN: Check = Check {
        is_invalid: None,
        is_unpredictable: None,
        is_unparsed: None,
        alias: None,
        is_always_aliased: false,
        finish_encoding: None,
    };

    #[inline]
    fn of(instruction: &Instruction) -> &'static Check {
        &CHECKS[if CHECKS.len() == 1 { 0 } else { instruction.row().check.into() }]
    }
}

/// What one slot holds in an alias, or in an instruction that has a twin of another length.
#[derive(Clone, Copy)]
enum Test {
    Is(u8, Slot),
    SameAs(u8, u8),
    Fits(u8, u32),
}

/// Some tests, in the form that is quickest to make.
struct Guard {
    /// These cover the first two of them, or always hold.
    ranges: [Range; 2],
    rest: &'static [Test],
}

/// A slot, another with a mask for the value to take from it, and the least and the span of what is left.
struct Range(u8, u8, Slot, Slot, u64);

const ALWAYS: Range = Range(0, 0, -1, 0, 0);

/// One direction of a `CompressPat`.
struct Rewrite {
    to: OpcodeIndex,
    condition: u16,
    guard: &'static Guard,
    sources: &'static [Source; SLOT_COUNT],
}

/// A slot of the old instruction, a mask for its value, and a value to add.
struct Source(u8, Slot, Slot);

impl Kind {
    const PLAIN: Kind = Kind {
        class: Class::Number,
        description: "",
        min: 0,
        max: 0,
        step: 1,
        excludes_zero: false,
        only: &[],
        scale: 1,
        bias: 0,
        holes: 0,
        codes: &[],
        coder: None,
        accepts: None,
        is_pc_relative: false,
        pc_alignment: 1,
        takes_label: false,
        is_hex: false,
        prefix: Text(0, 0),
        names: &[],
        print: None,
        parse: None,
    };

    /// Its code and its names may rule out more.
    #[inline(always)]
    fn contains(&self, value: i64) -> bool {
        let (distance, step) = (value.abs_diff(self.min), self.step);
        (self.min..=self.max).contains(&value)
            && if step.is_power_of_two() {
                distance & (step - 1) == 0
            } else {
                distance % step == 0
            }
            && !(self.excludes_zero && value == 0)
            && (self.only.is_empty() || self.only.binary_search(&value).is_ok())
    }

    #[inline]
    fn names_of(&'static self, value: i64) -> impl Iterator<Item = &'static Name> {
        let names = self.names;
        // Mostly each value from the first on has one name.
        let guess = value.wrapping_sub(names.first().map_or(0, |name| name.value)) as usize;
        let is_at = |at: usize| names.get(at).is_some_and(|name| name.value == value);
        let is_guessed = is_at(guess) && !is_at(guess.wrapping_sub(1));
        let first =
            if is_guessed { guess } else { names.partition_point(|name| name.value < value) };
        names[first..].iter().take_while(move |name| name.value == value)
    }

    /// Where a distance of `value` leads from an instruction at `address`.
    #[inline]
    fn target(&self, address: u64, value: i64) -> u64 {
        (address & !(self.pc_alignment - 1)).wrapping_add(value as u64) & ADDRESS_MASK
    }

    /// Whether `value` fits the type that the operand has in an `Operation`.
    fn has_type_for(&self, value: i64) -> bool {
        [self.min, self.max].iter().any(|&limit| i32::try_from(limit).is_err())
            || i32::try_from(value).is_ok()
    }
}

impl Machine {
    /// A machine with these features.
    pub fn new(features: Features) -> Self {
        let holds = |index| {
            index < CONDITION_COUNT
                && Missing { features, condition: index as u16 }.iter().next().is_none()
        };
        Machine { features, holds: ::core::array::from_fn(holds) }
    }

    /// Those that it was made with.
    pub fn features(&self) -> Features {
        self.features
    }

    /// What it lacks for `opcode`, if anything.
    pub fn missing_for(&self, opcode: Opcode) -> Option<Missing> {
        self.missing(OPCODES[opcode as usize].condition)
    }

    /// The shortest instruction that a `CompressPat` makes of `instruction`, or else that itself.
    #[inline]
    pub fn compress(&self, instruction: Instruction) -> Instruction {
        self.rewrite(&instruction, instruction.row().compressions).unwrap_or(instruction)
    }

    /// The long instruction that `instruction` stands for by a `CompressPat`, or else that itself.
    #[inline]
    pub fn expand(&self, instruction: Instruction) -> Instruction {
        self.rewrite(&instruction, instruction.row().expansions).unwrap_or(instruction)
    }

    #[inline(always)]
    fn rewrite(&self, old: &Instruction, rules: Span) -> Option<Instruction> {
        // How far a label is, and so whether it fits, is not known.
        if old.labels != 0 {
            return None;
        }
        for rule in rules.of(&REWRITES) {
            if self.holds(rule.condition) && self.passes(old, rule.guard) {
                let mut new = Instruction::of(rule.to, [0; SLOT_COUNT]);
                for (slot, source) in new.slots.iter_mut().zip(rule.sources) {
                    *slot = old.slots[usize::from(source.0)] & source.1 | source.2;
                }
                if self.is_well_typed(&new) && !self.is_invalid(&new) {
                    return Some(new);
                }
            }
        }
        None
    }

    /// A number that was out of range can land in a slot of a narrower type.
    #[inline]
    fn is_well_typed(&self, instruction: &Instruction) -> bool {
        let is_sound = |(operand, &value): (&OperandType, &Slot)| {
            let (kind, value) = (operand.kind(), i64::from(value));
            if kind.class == Class::Named {
                kind.contains(value)
            } else {
                kind.has_type_for(value)
            }
        };
        !REWRITES_CAN_NARROW
            || instruction.operand_types().iter().zip(&instruction.slots).all(is_sound)
    }

    #[inline]
    fn holds(&self, condition: u16) -> bool {
        self.holds[usize::from(condition) % CONDITION_ROOM]
    }

    fn missing(&self, condition: u16) -> Option<Missing> {
        (!self.holds(condition)).then_some(Missing { features: self.features, condition })
    }

    #[inline(always)]
    fn passes(&self, instruction: &Instruction, guard: &Guard) -> bool {
        let holds = |&Range(slot, other, mask, least, span): &Range| {
            let rest = instruction.slots[usize::from(slot)]
                .wrapping_sub(instruction.slots[usize::from(other)] & mask);
            i64::from(rest.wrapping_sub(least)) as u64 <= span
        };
        holds(&guard.ranges[0]) & holds(&guard.ranges[1])
            && (guard.rest.is_empty() || self.passes_all(instruction, guard.rest))
    }

    #[inline(never)]
    fn passes_all(&self, instruction: &Instruction, tests: &[Test]) -> bool {
        let value = |slot: u8| instruction.slots[usize::from(slot)];
        tests.iter().all(|test| match *test {
            Test::Is(slot, fixed) => value(slot) == fixed,
            Test::SameAs(slot, earlier) => value(slot) == value(earlier),
            Test::Fits(slot, kind) => self.takes(&KINDS[kind as usize], value(slot).into()),
        })
    }

    #[inline]
    fn is_invalid(&self, instruction: &Instruction) -> bool {
        Check::of(instruction).is_invalid.is_some_and(|holds| holds(&self.features, instruction))
    }

    #[inline(always)]
    fn takes(&self, kind: &'static Kind, value: i64) -> bool {
        kind.contains(value)
            && (kind.class != Class::Named || self.name_of(kind, value, true).is_some())
            && kind.accepts.is_none_or(|accepts| accepts(&self.features, value))
            && kind.coder.as_ref().is_none_or(|coder| {
                self.coded(coder, value).is_some_and(|field| field & kind.holes == 0)
            })
    }

    /// The field for `value`. Code that would lose some of it is not believed.
    fn coded(&self, coder: &Coder, value: i64) -> Option<u64> {
        let field = (coder.encode)(&self.features, value)?;
        let fits = field.checked_shr(coder.width).unwrap_or(0) == 0;
        (fits && (coder.decode)(&self.features, field) == Some(value)).then_some(field)
    }

    #[inline]
    fn name_of(&self, kind: &'static Kind, value: i64, uses_aliases: bool) -> Option<Text> {
        let mut names = kind.names_of(value);
        names
            .find(|name| self.holds(name.condition) && (uses_aliases || !name.is_alias))
            .map(|name| name.text)
    }

    /// What it lacks for a value that is just a name, if that is all that is wrong with it.
    fn missing_for_name(&self, kind: &'static Kind, value: i64) -> Option<Missing> {
        let name = kind.names_of(value).next().filter(|_| kind.class == Class::Named)?;
        self.missing(name.condition).filter(|_| self.name_of(kind, value, true).is_none())
    }
}

impl fmt::Debug for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Machine").field(&self.features).finish()
    }
}

impl Missing {
    /// Each requirement that is not met, as in "`c` or `zca`".
    pub fn iter(self) -> impl Iterator<Item = &'static str> {
        let indexes = CONDITIONS[usize::from(self.condition)].iter();
        let all = indexes.map(|&index| &REQUIREMENTS[usize::from(index)]);
        all.filter(move |it| !(it.holds)(&self.features)).map(|it| it.description)
    }
}

impl fmt::Display for Missing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, description) in self.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { ", and " })?;
            f.write_str(description)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Missing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
