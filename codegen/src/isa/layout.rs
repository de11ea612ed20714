//! Reads an instruction's `Inst`: which of its bits are fixed, and which come from which field.

use tdgen_dsl::{Bit, Bits, Dag, Error, Field, Record, Value, ValueKind};

use super::{misuse, optional};

pub(crate) const MOST_BITS: usize = 128;
/// A dag that shares its parts can be endless without adding a bit.
const MOST_PIECES: usize = 4 * MOST_BITS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source<'a> {
    Fixed(bool),
    /// `?`: anything when decoding, and 0 when encoding.
    Free,
    Field {
        name: &'a str,
        bit: usize,
    },
}

pub(crate) struct Layout<'a> {
    /// `Inst` itself.
    pub field: Field<'a>,
    /// From the least significant. There are as many as `Size` says.
    pub bits: Vec<Source<'a>>,
    /// The fixed bits in which a difference only makes the instruction unpredictable.
    pub soft_fail: u128,
}

impl<'a> Layout<'a> {
    /// `None` if `def` has no `Inst`, or has not set a bit of it.
    pub fn read(def: Record<'a>) -> Result<Option<Self>, Error> {
        let Some(field) = def.field("Inst") else { return Ok(None) };
        let mut reader = Reader { field, bits: Vec::new(), pieces: 0 };
        if !field.value().is_unset() {
            reader.add(field.value())?;
        }
        let mut bits = reader.bits;
        if bits.iter().all(|&bit| bit == Source::Free) {
            return Ok(None);
        }
        let (size, width) = (optional::<usize>(def, "Size")?.unwrap_or(0), bits.len());
        if size > width / 8 {
            let message = format!("`Size` is {size} bytes, but `Inst` has only {width} bits");
            return Err(misuse(def.require_field("Size")?, message));
        }
        if size > 0 {
            if let Some(lost) = (size * 8..width).find(|&at| !is_padding(bits[at])) {
                let message = format!("bit {lost} of `Inst` is set, but `Size` is {size}");
                return Err(misuse(field, message));
            }
            bits.truncate(size * 8);
        }
        if !bits.len().is_multiple_of(8) || bits.len() > MOST_BITS {
            let message =
                format!("`Inst` has {width} bits, and needs 8 to {MOST_BITS} in whole bytes");
            return Err(misuse(field, message));
        }
        Ok(Some(Layout { field, soft_fail: soft_fail(def, &bits)?, bits }))
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        self.bits.len() / 8
    }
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
                    self.bits.push(self.source(bit)?);
                }
            }
            ValueKind::Dag(dag) => self.add_dag(dag)?,
            _ => return Err(self.wrong_piece()),
        }
        Ok(())
    }

    fn source(&self, bit: Bit<'a>) -> Result<Source<'a>, Error> {
        match bit {
            Bit::Zero => Ok(Source::Fixed(false)),
            Bit::One => Ok(Source::Fixed(true)),
            Bit::Unset => Ok(Source::Free),
            Bit::Field { name, index } => Ok(Source::Field { name, bit: index }),
            _ => {
                let message =
                    format!("bit {} of `Inst` is computed from an operand", self.bits.len());
                Err(misuse(self.field, message)
                    .with_help("compute it in the operand's `EncoderCode`"))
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
