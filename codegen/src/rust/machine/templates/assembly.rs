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

impl Opcode {
    /// Its `AsmString` in the syntax `variant`.
    pub fn asm_pieces(self, variant: AsmVariant) -> impl Iterator<Item = AsmPiece> {
        let mut rest = self.__asm(variant);
        ::core::iter::from_fn(move || {
            let (piece, after) = if let Some(after) = rest.strip_prefix("$$") {
                (AsmPiece::Text("$"), after)
            } else if let Some(reference) = rest.strip_prefix("${") {
                let (inside, after) = reference.split_once('}')?;
                let (index, modifier) = inside.split_once(':').unwrap_or((inside, ""));
                let piece = index.parse().map_or(AsmPiece::Special(modifier), |index: usize| {
                    let first = self.operands()[index];
                    let kind = first.part_of.unwrap_or(first.kind);
                    let modifier = (!modifier.is_empty()).then_some(modifier);
                    AsmPiece::Operand(AsmOperand { index, kind, modifier, __future: () })
                });
                (piece, after)
            } else if rest.is_empty() {
                return None;
            } else {
                let (text, after) = rest.split_at(rest.find('$').unwrap_or(rest.len()));
                (AsmPiece::Text(text), after)
            };
            rest = after;
            Some(piece)
        })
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
