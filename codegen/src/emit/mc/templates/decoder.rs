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
    /// Never made. `non_exhaustive` does not bind the crate that includes this file, and this does.
    #[doc(hidden)]
    __Future,
}

/// An instruction that a leaf of the tree can be. Those of one leaf follow one another.
struct Candidate {
    mask: Word,
    bits: Word,
    /// An index into `FORMATS`, which take the operands out of a word.
    format: u32,
    opcode: OpcodeIndex,
    condition: u16,
    size: u8,
    has_check: bool,
    is_last: bool,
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
        self.0 as u32 == 0
    }

    #[inline(always)]
    fn index_in(self, word: Word) -> usize {
        let (low_bit, mask) = (self.0 as u8, (self.0 >> 16) as u16);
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
    #[inline]
    pub fn decode(&self, bytes: &[u8]) -> Result<Decoded, DecodeError> {
        let word = match bytes.first_chunk() {
            Some(whole) => Word::from_le_bytes(*whole),
            None => padded(bytes),
        };
        let mut node = ROOT;
        // Most words are done after these steps, which need no branch.
        for _ in 0..USUAL_DEPTH {
            node = node.child(node.index_in(word));
        }
        while !node.is_leaf() {
            node = node.child(node.index_in(word));
        }
        for candidate in &CANDIDATES[node.first()..] {
            let size = usize::from(candidate.size);
            if word & candidate.mask == candidate.bits
                && size <= bytes.len()
                && self.holds(candidate.condition)
            {
                if let Some(slots) = FORMATS[candidate.format as usize](self, word) {
                    let instruction = Instruction::of(candidate.opcode, slots);
                    let mut decoded =
                        Decoded { instruction, size, is_unpredictable: false, __future: () };
                    if CHECKS.len() == 1 || !candidate.has_check || self.check(&mut decoded, word) {
                        return Ok(decoded);
                    }
                }
            }
            if candidate.is_last {
                break;
            }
        }
        if bytes.len() < MAX_SIZE && self.could_go_on(ROOT, word, bytes.len()) {
            return Err(DecodeError::Incomplete);
        }
        Err(DecodeError::Invalid)
    }

    /// Whether `decoded` is valid. It learns whether it is unpredictable.
    fn check(&self, decoded: &mut Decoded, word: Word) -> bool {
        let (instruction, features) = (&decoded.instruction, &self.features);
        let check = &CHECKS[usize::from(instruction.row().check)];
        decoded.is_unpredictable = word & check.soft_mask != check.soft_bits
            || (check.is_unpredictable)(features, instruction);
        !(check.is_invalid)(features, instruction)
    }

    /// Whether an instruction under `node` is longer than `length`, and has the fixed bits of `word`
    /// that far.
    #[cold]
    fn could_go_on(&self, node: Node, word: Word, length: usize) -> bool {
        let known = !(Word::MAX << (8 * length));
        if node.is_leaf() {
            let later = &CANDIDATES[node.first()..];
            let count =
                later.iter().position(|candidate| candidate.is_last).map_or(0, |last| last + 1);
            return later[..count].iter().any(|it| {
                usize::from(it.size) > length
                    && (word ^ it.bits) & it.mask & known == 0
                    && self.holds(it.condition)
            });
        }
        let agrees = |index: &usize| index & node.index_in(known) == node.index_in(word);
        let mut indexes = (0..=node.index_in(Word::MAX)).filter(agrees);
        indexes.any(|index| self.could_go_on(node.child(index), word, length))
    }

    /// The value of an operand that not every field stands for.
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
        f.write_str(match self {
            Self::Incomplete => "the bytes end within an instruction",
            _ => "invalid instruction encoding",
        })
    }
}

impl ::core::error::Error for DecodeError {}
