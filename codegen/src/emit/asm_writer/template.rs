/// A piece of an instruction's assembly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AsmPiece {
    /// Text to write as it is.
    Text(&'static str),
    /// `$name` or `${name:modifier}`.
    Operand(AsmOperand),
    /// The word of `${:word}`, which is about no operand.
    Special(&'static str),
    /// Never made. `non_exhaustive` does not bind the crate that includes this file, and this does.
    #[doc(hidden)]
    __Future,
}

/// An operand to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct AsmOperand {
    /// Its position in [`Opcode::operands`]. If it has parts, that of the first.
    pub index: usize,
    /// What it is as a whole.
    pub kind: OperandKind,
    /// The word after the colon of `${name:modifier}`.
    pub modifier: Option<&'static str>,
    /// Keeps the crate that includes this file from naming every field, as `non_exhaustive` cannot.
    #[doc(hidden)]
    pub __future: (),
}

/// An [`AsmPiece`] without the kind of its operand, so that more instructions share it.
#[derive(Clone, Copy)]
enum __AsmPiece {
    Text(&'static str),
    Operand(usize),
    Modified(usize, &'static str),
    Special(&'static str),
}

impl Opcode {
    /// Its `AsmString` in the syntax `variant`.
    pub fn asm_pieces(self, variant: AsmVariant) -> impl Iterator<Item = AsmPiece> {
        let (start, rest) = self.__asm(variant);
        let operand = move |index: usize, modifier| {
            let first = self.operands()[index];
            let kind = first.part_of.unwrap_or(first.kind);
            AsmPiece::Operand(AsmOperand { index, kind, modifier, __future: () })
        };
        let start = (!start.is_empty()).then_some(AsmPiece::Text(start));
        start.into_iter().chain(rest.iter().map(move |piece| match *piece {
            __AsmPiece::Text(text) => AsmPiece::Text(text),
            __AsmPiece::Operand(index) => operand(index, None),
            __AsmPiece::Modified(index, modifier) => operand(index, Some(modifier)),
            __AsmPiece::Special(word) => AsmPiece::Special(word),
        }))
    }

    /// Writes its assembly, and calls `write_operand` for each operand in it. Any `${:word}` is
    /// written as that; [`asm_pieces`](Self::asm_pieces) lets you replace it.
    ///
    /// # Errors
    ///
    /// Those of `out` and of `write_operand`.
    pub fn write_asm<W: ::core::fmt::Write + ?Sized>(
        self,
        out: &mut W,
        variant: AsmVariant,
        mut write_operand: impl FnMut(&mut W, AsmOperand) -> ::core::fmt::Result,
    ) -> ::core::fmt::Result {
        self.asm_pieces(variant).try_for_each(|piece| match piece {
            AsmPiece::Text(text) => out.write_str(text),
            AsmPiece::Operand(operand) => write_operand(out, operand),
            AsmPiece::Special(word) => {
                ["${:", word, "}"].iter().try_for_each(|text| out.write_str(text))
            }
            AsmPiece::__Future => Ok(()),
        })
    }
}
