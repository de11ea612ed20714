/// A text of up to 15 bytes of ASCII, and then its length, so that it is copied in one step.
#[derive(Clone, Copy)]
struct Short([u8; 16]);

/// For a value whose text is not short, or depends on features or on the printer.
const NO_SHORT: Short = Short([0xFF; 16]);

/// What a step writes when it need not tell its pieces.
#[derive(Clone, Copy)]
enum Quick {
    /// The first of its texts in `SHORTS`, the value that this is for, and how many there are. The last
    /// has all bits set if they depend on the printer's names of registers.
    Listed(u32, i32, u32, u32),
    /// The index in `SHORTS` of what comes before it, and whether it can be given as an address instead.
    Number(u32, bool),
}

const SLOW: Quick = Quick::Listed(0, 0, 0, 0);

/// With this many bytes, [`Printer::write_bytes`] takes a quicker way for most lines.
pub const QUICK_ROOM: usize = LONGEST_QUICK_LINE + 33;
/// One less than a power of two.
const LONGEST_QUICK_LINE: usize = 63;

struct Line<'l>(&'l mut [u8; QUICK_ROOM]);

impl Line<'_> {
    /// Returns the new length. If that is too long, the line is of no use.
    #[inline(always)]
    fn put(&mut self, length: usize, text: &Short) -> usize {
        self.0[length & LONGEST_QUICK_LINE..][..16].copy_from_slice(&text.0);
        length + usize::from(text.0[15])
    }

    #[inline(always)]
    fn put_number(&mut self, length: usize, digits: Digits) -> usize {
        let room = self.0[length & LONGEST_QUICK_LINE..].first_chunk_mut();
        length + room.map_or(QUICK_ROOM, |room| digits.write(room))
    }
}

impl Printer<'_> {
    /// The length of the line, or `None` if that needs more than tables and plain numbers.
    #[inline(always)]
    fn quickly(&self, instruction: &Instruction, mut line: Line<'_>) -> Option<usize> {
        if instruction.labels != 0 || Check::of(instruction).alias.is_some() {
            return None;
        }
        let form = self.best_form(instruction);
        let first_register = self.names as u32 * Register::ALL.len() as u32;
        let mut length = line.put(0, &form.short_start);
        for step in form.steps {
            let value = instruction.value(step.slot.into());
            length = match step.quick {
                Quick::Listed(first, lowest, count, by_printer) => {
                    let index = value.wrapping_sub(lowest.into()) as u64;
                    if index >= count.into() {
                        return None;
                    }
                    line.put(
                        length,
                        SHORTS
                            .get((first + index as u32 + (first_register & by_printer)) as usize)?,
                    )
                }
                Quick::Number(prefix, is_relative) => match self.address.filter(|_| is_relative) {
                    Some(address) => line.put_number(
                        length,
                        Digits::hex(KINDS[step.kind as usize].target(address, value), false),
                    ),
                    None => {
                        let length = if HAS_NUMBER_PREFIX {
                            line.put(length, SHORTS.get(prefix as usize)?)
                        } else {
                            length
                        };
                        line.put_number(length, Digits::decimal(value))
                    }
                },
            };
            length = line.put(length, &step.short_after);
        }
        (length <= LONGEST_QUICK_LINE).then_some(length)
    }
}
