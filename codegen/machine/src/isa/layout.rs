//! Reads an instruction's `Inst`: which of its bits are fixed, and which come from which field.

use tdgen_dsl::{Bit, Bits, Dag, Error, Field, Record, Records, Value, ValueKind};

use super::{defs_in_source_order, is_set, misuse, optional};

pub(crate) const MOST_BITS: usize = 128;
/// A dag that shares its parts can be endless without adding a bit.
const MOST_PIECES: usize = 4 * MOST_BITS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source<'a> {
    Fixed(bool),
    /// `?`: anything when decoding, and 0 when encoding.
    Free,
    Field {
        name: &'a str,
        bit: usize,
    },
}

pub struct Layout<'a> {
    /// `Inst` itself.
    pub field: Field<'a>,
    /// From the least significant. There are as many as `Size` says.
    pub bits: Vec<Source<'a>>,
    /// The fixed bits in which a difference only makes the instruction unpredictable.
    pub soft_fail: u128,
    /// What keeps it from being a whole encoding. Its fixed bits are right even so.
    pub flaw: Option<Error>,
}

impl<'a> Layout<'a> {
    /// `None` if `def` has no `Inst`, or has not set a bit of it.
    #[cfg(feature = "cli")]
    pub fn read(def: Record<'a>) -> Result<Option<Self>, Error> {
        Layout::read_with(def, numbers_bits_from_the_top(def.records())?)
    }

    /// Likewise, given what [`numbers_bits_from_the_top`] says.
    pub fn read_with(def: Record<'a>, is_reversed: bool) -> Result<Option<Self>, Error> {
        let Some(field) = def.field("Inst") else { return Ok(None) };
        let mut reader = Reader { field, bits: Vec::new(), pieces: 0, flaw: None };
        if !field.value().is_unset() {
            reader.add(field.value())?;
        }
        let Reader { mut bits, mut flaw, .. } = reader;
        if flaw.is_none() && bits.iter().all(|&bit| bit == Source::Free) {
            return Ok(None);
        }
        if is_reversed {
            bits.reverse();
        }
        let (size, width) = (optional::<usize>(def, "Size")?.unwrap_or(0), bits.len());
        if size > width / 8 {
            let message = format!("`Size` is {size} bytes, but `Inst` has only {width} bits");
            return Err(misuse(def.require_field("Size")?, message));
        }
        if size > 0 {
            if let Some(lost) = (size * 8..width).find(|&at| !is_padding(bits[at])) {
                flaw = Some(misuse(
                    field,
                    format!("bit {lost} of `Inst` is set, but `Size` is {size}"),
                ));
            }
            bits.truncate(size * 8);
        }
        let wrong_width = || {
            misuse(
                field,
                format!("`Inst` has {width} bits, and needs 8 to {MOST_BITS} in whole bytes"),
            )
        };
        if !bits.len().is_multiple_of(8) {
            return Err(wrong_width());
        } else if bits.len() > MOST_BITS {
            flaw = Some(wrong_width());
            bits.truncate(MOST_BITS);
        }
        Ok(Some(Layout { field, soft_fail: soft_fail(def, &bits)?, bits, flaw }))
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        self.bits.len() / 8
    }
}

/// Whether bit 0 of each `Inst` is its most significant, as LLVM lets a back end say.
pub fn numbers_bits_from_the_top(records: &Records) -> Result<bool, Error> {
    let Some(target) = defs_in_source_order(records, "Target").pop() else { return Ok(false) };
    optional::<Record>(target, "InstructionSet")?
        .map_or(Ok(false), |set| is_set(set, "isLittleEndianEncoding"))
}

fn is_padding(bit: Source<'_>) -> bool {
    matches!(bit, Source::Free | Source::Fixed(false))
}

fn soft_fail(def: Record<'_>, layout: &[Source<'_>]) -> Result<u128, Error> {
    let Some(bits) = optional::<Bits>(def, "SoftFail")? else { return Ok(0) };
    let mut mask = 0;
    for (index, _) in bits.iter().enumerate().filter(|&(_, bit)| bit == Bit::One) {
        if !matches!(layout.get(index), Some(Source::Fixed(_))) {
            let message = format!("`SoftFail` has bit {index}, which is not 0 or 1 in `Inst`");
            return Err(misuse(def.require_field("SoftFail")?, message));
        }
        mask |= 1 << index;
    }
    Ok(mask)
}

struct Reader<'a> {
    field: Field<'a>,
    bits: Vec<Source<'a>>,
    pieces: usize,
    flaw: Option<Error>,
}

impl<'a> Reader<'a> {
    /// Puts `value` above the bits so far.
    fn add(&mut self, value: Value<'a>) -> Result<(), Error> {
        self.pieces += 1;
        if self.pieces > MOST_PIECES {
            return Err(misuse(self.field, format!("`Inst` has over {MOST_PIECES} pieces")));
        }
        match value.kind() {
            ValueKind::Bit(set) => self.bits.push(Source::Fixed(set)),
            ValueKind::Bits(bits) => {
                for bit in bits.iter() {
                    let source = self.source(bit);
                    self.bits.push(source);
                }
            }
            ValueKind::Dag(dag) => self.add_dag(dag)?,
            _ => return Err(self.wrong_piece()),
        }
        Ok(())
    }

    fn source(&mut self, bit: Bit<'a>) -> Source<'a> {
        match bit {
            Bit::Zero => Source::Fixed(false),
            Bit::One => Source::Fixed(true),
            Bit::Unset => Source::Free,
            Bit::Field { name, index } => Source::Field { name, bit: index },
            _ => {
                let (field, index) = (self.field, self.bits.len());
                self.flaw.get_or_insert_with(|| {
                    misuse(field, format!("bit {index} of `Inst` is computed from an operand"))
                        .with_help("compute it in the operand's `EncoderCode`")
                });
                Source::Free
            }
        }
    }

    fn add_dag(&mut self, dag: Dag<'a>) -> Result<(), Error> {
        let number = |index| {
            let number = dag.arg(index).and_then(|arg| arg.value().to::<usize>());
            number.filter(|&number| number <= MOST_BITS).ok_or_else(|| self.wrong_piece())
        };
        let range = match dag.operator().to().map(Record::name) {
            Some("ascend") => return dag.args().try_for_each(|arg| self.add(arg.value())),
            Some("descend") => return dag.args().rev().try_for_each(|arg| self.add(arg.value())),
            Some("operand") => 0..number(1)?,
            Some("slice") => number(1)?.min(number(2)?)..number(1)?.max(number(2)?) + 1,
            _ => return Err(self.wrong_piece()),
        };
        let name = dag.arg(0).and_then(|arg| arg.value().to::<&str>()?.strip_prefix('$'));
        let name = name.ok_or_else(|| self.wrong_piece())?;
        if dag.args().any(|arg| arg.value().to::<Dag>().is_some()) {
            self.flaw = Some(misuse(
                self.field,
                "a piece of `Inst` has an encoder or a decoder of its own",
            ));
        }
        self.bits.extend(range.map(|bit| Source::Field { name, bit }));
        Ok(())
    }

    fn wrong_piece(&self) -> Error {
        misuse(self.field, "`Inst` has a piece that is no bits and no operand").with_help(
            "write `0b0110`, `(operand \"$name\", width)`, `(slice \"$name\", high, low)`, \
             `(ascend ...)` or `(descend ...)`",
        )
    }
}
