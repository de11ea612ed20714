/// The instruction that some bytes start with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decoded {
    /// With its operands.
    pub instruction: Instruction,
    /// How many bytes it takes.
    pub size: usize,
    /// Whether the machine's manual leaves open what these bytes do.
    pub is_unpredictable: bool,
    /// Keeps the crate that includes this file from naming every field, as `non_exhaustive` cannot.
    #[doc(hidden)]
    pub __future: (),
}

/// Why some bytes do not start with an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DecodeError {
    /// No instruction of this machine starts so.
    Invalid,
    /// They end too soon. With more, they could be one.
    Incomplete,
    /// They have the fixed bits of this instruction, which needs a hook that is not written.
    Unsupported(Opcode),
    /// Never made. `non_exhaustive` does not bind the crate that includes this file, and this does.
    #[doc(hidden)]
    __Future,
}

/// An instruction that a leaf of the tree can be. Those of one leaf follow one another.
struct Candidate {
    mask: Word,
    bits: Word,
    /// An index into `FORMATS`, which take any operands out of a word. It is past them if it is unsupported.
    format: u32,
    opcode: OpcodeIndex,
    condition: u16,
    /// An index into `SOFT_FAILS`, which have a mask and its bits.
    soft_fail: u16,
    size: u8,
    /// Whether every word that it matches is this instruction.
    is_sure: bool,
    /// Whether it has soft bits, or code about all its operands.
    has_checks: bool,
    is_last: bool,
}

const NO_CANDIDATE: Candidate = Candidate {
    mask: 0,
    bits: 1,
    format: 0,
    opcode: 0,
    condition: 0,
    soft_fail: 0,
    size: 0,
    is_sure: false,
    has_checks: false,
    is_last: true,
};

/// Takes the usual operands out of a word with no branch.
#[repr(align(64))]
struct Recipe {
    lookups: [Lookup; RECIPE_SLOTS],
    /// For each byte, what it adds to the one operand that cannot be looked up.
    terms: &'static [[i32; 256]; 4],
    invalid_sum: i32,
    scale: Slot,
}

/// A slot's value or -1 for each value of eight bits, the factor that moves those bits to the top of a
/// `u32`, and -1 if the slot is the sum or else 0. A shift by a variable takes x86 more steps.
struct Lookup(&'static [i16; 256], u32, Slot);

impl Recipe {
    #[inline(always)]
    fn follow(&self, word: u32) -> Option<Slots> {
        let mut sum = 0_i32;
        for (terms, &byte) in self.terms.iter().zip(&word.to_le_bytes()) {
            sum = sum.wrapping_add(terms[usize::from(byte)]);
        }
        let mut wide = Slot::from(sum);
        if SUMS_ARE_SCALED {
            wide = wide.wrapping_mul(self.scale);
        }
        let (mut slots, mut signs) = ([0; SLOT_COUNT], 0);
        for (slot, &Lookup(values, factor, share)) in slots.iter_mut().zip(&self.lookups) {
            let value = Slot::from(values[(word.wrapping_mul(factor) >> 24) as usize]);
            signs |= value;
            *slot = value | wide & share;
        }
        (!RECIPES_CAN_FAIL || signs >= 0 && sum != self.invalid_sum).then_some(slots)
    }
}

/// An entry of `TREE`. It picks one of the entries from `first` on by some bits of the word.
///
/// A leaf looks at no bits, and picks itself. Its `first` is also an index into `CANDIDATES`.
#[derive(Clone, Copy)]
struct Node(u64);

impl Node {
    #[inline(always)]
    fn first(self) -> usize {
        (self.0 >> 32) as usize
    }

    #[inline(always)]
    fn is_leaf(self) -> bool {
        self.0 & 0xF_FF00 == 0
    }

    /// That of a leaf's first candidate. The leaf has it so that both can be loaded at once.
    #[inline(always)]
    fn recipe(self) -> Option<&'static Recipe> {
        RECIPES.get((self.0 as u32 >> 20) as usize)
    }

    #[inline(always)]
    fn index_in(self, word: Word) -> usize {
        let (low_bit, mask) = (self.0 as u8, (self.0 >> 8) as u16 & 0xFFF);
        (word.wrapping_shr(low_bit.into()) as u16 & mask).into()
    }

    #[inline(always)]
    fn child(self, index: usize) -> Node {
        Node(TREE[self.first() + index])
    }
}

impl Machine {
    /// The instruction at the start of `bytes`. After an error, [`MIN_SIZE`] bytes is the least to skip.
    ///
    /// # Errors
    ///
    /// If this machine has no such instruction, or `bytes` end within it.
    #[inline(always)]
    pub fn decode(&self, bytes: &[u8]) -> Result<Decoded, DecodeError> {
        let usual = self
            .by_recipe(bytes)
            .and_then(|(candidate, slots, word)| self.decoded(candidate, slots, word));
        let Decoded { instruction, size, is_unpredictable, .. } = match usual {
            Some(decoded) => decoded,
            None => self.search(bytes)?.piece_by_piece(),
        };
        Ok(Decoded { instruction, size, is_unpredictable, __future: () })
    }

    /// What [`decode`](Self::decode) gives, without asking whether it is unpredictable.
    ///
    /// # Errors
    ///
    /// The same.
    #[inline(always)]
    pub fn decode_instruction(&self, bytes: &[u8]) -> Result<(Instruction, usize), DecodeError> {
        Ok(match self.by_recipe(bytes) {
            Some((candidate, slots, word)) => {
                (Instruction::of(candidate.opcode, slots), candidate.size_in(word))
            }
            None => {
                let decoded = self.search(bytes)?.piece_by_piece();
                (decoded.instruction, decoded.size)
            }
        })
    }

    /// Only the opcode and the size of what [`decode`](Self::decode) gives, in less time.
    ///
    /// # Errors
    ///
    /// The same.
    #[inline(always)]
    pub fn decode_opcode(&self, bytes: &[u8]) -> Result<(Opcode, usize), DecodeError> {
        match self.first_candidate(bytes) {
            Some((_, candidate, word)) if candidate.is_sure => {
                Ok((Opcode::ALL[candidate.opcode as usize], candidate.size_in(word)))
            }
            _ => self.search(bytes).map(|decoded| (decoded.instruction.opcode(), decoded.size)),
        }
    }

    /// An instruction that code can call invalid has no recipe.
    #[inline(always)]
    fn by_recipe(&self, bytes: &[u8]) -> Option<(&'static Candidate, Slots, Word)> {
        let (leaf, candidate, word) = self.first_candidate(bytes)?;
        Some((candidate, leaf.recipe()?.follow(word as u32)?, word))
    }

    /// The first of the leaf, if it matches and there are bytes for any instruction.
    #[inline(always)]
    fn first_candidate(&self, bytes: &[u8]) -> Option<(Node, &'static Candidate, Word)> {
        let word = Word::from_le_bytes(*bytes.first_chunk()?);
        let leaf = leaf_of(word);
        let candidate = &CANDIDATES[leaf.first()];
        self.matches(candidate, word).then_some((leaf, candidate, word))
    }

    #[inline(always)]
    fn matches(&self, candidate: &Candidate, word: Word) -> bool {
        word & candidate.mask == candidate.bits && self.holds(candidate.condition)
    }

    /// `None` if the operands do not go together.
    #[inline(always)]
    fn decoded(&self, candidate: &Candidate, slots: Slots, word: Word) -> Option<Decoded> {
        let mut is_unpredictable = false;
        if (CHECKS.len() > 1 || SOFT_FAILS.len() > 1) && candidate.has_checks {
            is_unpredictable =
                self.check(candidate, &Instruction::of(candidate.opcode, slots), word)?;
        }
        let (instruction, size) =
            (Instruction::of(candidate.opcode, slots), candidate.size_in(word));
        Some(Decoded { instruction, size, is_unpredictable, __future: () })
    }

    /// Whether it is unpredictable, or `None` if it is invalid.
    #[inline(never)]
    fn check(&self, candidate: &Candidate, instruction: &Instruction, word: Word) -> Option<bool> {
        let ((mask, bits), code) =
            (SOFT_FAILS[usize::from(candidate.soft_fail)], Check::of(instruction).is_unpredictable);
        let is_unpredictable =
            || word & mask != bits || code.is_some_and(|holds| holds(&self.features, instruction));
        (!self.is_invalid(instruction)).then(is_unpredictable)
    }

    /// Tries each candidate of the leaf.
    #[inline(never)]
    fn search(&self, bytes: &[u8]) -> Result<Decoded, DecodeError> {
        let word =
            bytes.first_chunk().map_or_else(|| padded(bytes), |whole| Word::from_le_bytes(*whole));
        for candidate in leaf(leaf_of(word).first()) {
            if !self.matches(candidate, word) || usize::from(candidate.size) > bytes.len() {
                continue;
            }
            let Some(format) = FORMATS.get(candidate.format as usize) else {
                return Err(DecodeError::Unsupported(Opcode::ALL[candidate.opcode as usize]));
            };
            if let Some(decoded) =
                format(self, word).and_then(|slots| self.decoded(candidate, slots, word))
            {
                return Ok(decoded);
            }
        }
        if bytes.len() < MAX_SIZE {
            let known = !(Word::MAX << (8 * bytes.len()));
            let mut roots = agreeing(root_index(word), root_index(Word::MAX) & !root_index(known));
            if roots.any(|index| self.could_go_on(Node(ROOTS[index]), word, bytes.len())) {
                return Err(DecodeError::Incomplete);
            }
        }
        Err(DecodeError::Invalid)
    }

    /// Whether an instruction under `node` is longer than `length`, and has the fixed bits of `word`
    /// that far.
    #[cold]
    fn could_go_on(&self, node: Node, word: Word, length: usize) -> bool {
        let known = !(Word::MAX << (8 * length));
        if node.is_leaf() {
            let agrees = |it: &Candidate| {
                (word ^ it.bits) & it.mask & known == 0 && self.holds(it.condition)
            };
            return leaf(node.first()).any(|it| usize::from(it.size) > length && agrees(it));
        }
        let mut indexes = agreeing(node.index_in(word), node.index_in(!known));
        indexes.any(|index| self.could_go_on(node.child(index), word, length))
    }

    /// The value of an operand that not every field stands for. A register without code comes as its index.
    #[inline(always)]
    fn checked(&self, kind: usize, field: i64) -> Option<Slot> {
        let kind = &KINDS[kind];
        let value = match &kind.coder {
            Some(coder) => (coder.decode)(&self.features, field as u64)?,
            None => field.wrapping_mul(kind.scale).wrapping_add(kind.bias),
        };
        self.takes(kind, value).then_some(value as Slot)
    }
}

impl Decoded {
    /// A copy as a whole would keep the usual path's result in memory too, and reading back in wide
    /// pieces what was just written in narrow ones stalls the processor.
    #[inline(always)]
    fn piece_by_piece(&self) -> Decoded {
        let mut slots = [0; SLOT_COUNT];
        slots.iter_mut().zip(&self.instruction.slots).for_each(|(slot, &value)| *slot = value);
        Decoded { instruction: Instruction::of(self.instruction.opcode, slots), ..*self }
    }
}

impl Candidate {
    /// Where the word alone tells it, the caller's next step need not wait for the tree.
    #[inline(always)]
    fn size_in(&self, word: Word) -> usize {
        if MIN_SIZE == MAX_SIZE {
            MIN_SIZE
        } else if FIRST_BYTE_TELLS_SIZE {
            SIZES[usize::from(word as u8)].into()
        } else {
            self.size.into()
        }
    }
}

/// `index` with any of the bits of `unknown` set.
fn agreeing(index: usize, unknown: usize) -> impl Iterator<Item = usize> {
    let subsets =
        ::core::iter::successors(Some(unknown), move |&bits| Some(bits.checked_sub(1)? & unknown));
    subsets.map(move |bits| index | bits)
}

#[inline(always)]
fn leaf_of(word: Word) -> Node {
    let mut node = Node(ROOTS[root_index(word)]);
    // Most words are done after these steps, which need no branch.
    for _ in 0..USUAL_DEPTH {
        node = node.child(node.index_in(word));
    }
    while !node.is_leaf() {
        node = node.child(node.index_in(word));
    }
    node
}

#[inline]
fn leaf(first: usize) -> impl Iterator<Item = &'static Candidate> {
    let mut is_past_last = false;
    CANDIDATES[first..]
        .iter()
        .take_while(move |it| !::core::mem::replace(&mut is_past_last, it.is_last))
}

#[cold]
fn padded(bytes: &[u8]) -> Word {
    bytes.iter().rev().fold(0, |word, &byte| word << 8 | Word::from(byte))
}

/// `length` bits of `word`, from `low_bit` up.
#[inline(always)]
fn bits(word: Word, low_bit: u32, length: u32) -> i64 {
    ((word >> low_bit) as u64 & u64::MAX >> (64 - length)) as i64
}

#[inline(always)]
fn signed(field: i64, width: u32) -> i64 {
    field << (64 - width) >> (64 - width)
}

/// `registers` has the index of the register with each code, or -1.
#[inline(always)]
fn listed(registers: &[i32], code: i64) -> Option<Slot> {
    registers
        .get(usize::try_from(code).ok()?)
        .filter(|&&index| index >= 0)
        .map(|&index| index.into())
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Incomplete => f.write_str("the bytes end within an instruction"),
            Self::Unsupported(opcode) => {
                ::core::write!(f, "this may be {opcode:?}, which is not supported")
            }
            _ => f.write_str("invalid instruction encoding"),
        }
    }
}

impl ::core::error::Error for DecodeError {}
