//! Reads constants, in each of their spellings.

use super::cursor::Cursor;
use super::lexer::Kind;
use super::{Operand, Shape, Source};
use crate::error::Fallible;
use crate::float::Format;
use crate::types::{Scalar, Type};

impl Cursor<'_> {
    /// A constant of any shape: one operand for each field.
    pub fn constant(&mut self, shape: &Shape) -> Fallible<Vec<Operand>> {
        let operand = |ty, lanes| Operand { ty, source: Source::Constant(lanes) };
        if let Some(lane) = self.filler() {
            return Ok(shape.fields.iter().map(|&ty| operand(ty, vec![lane; ty.lanes])).collect());
        }
        if shape.is_struct {
            self.expect("{")?;
        }
        let mut fields = Vec::new();
        for &ty in &shape.fields {
            if !fields.is_empty() {
                self.expect(",")?;
            }
            if shape.is_struct {
                self.expect_type(ty)?;
            }
            fields.push(operand(ty, self.lanes(ty)?));
        }
        if shape.is_struct {
            self.expect("}")?;
        }
        Ok(fields)
    }

    /// A constant that any type has, as the value of every lane.
    fn filler(&mut self) -> Option<Option<u64>> {
        if self.eat("undef") || self.eat("poison") {
            return Some(None);
        }
        self.eat("zeroinitializer").then_some(Some(0))
    }

    pub fn expect_type(&mut self, expected: Type) -> Fallible<()> {
        let position = self.peek().position;
        let found = self.value_type()?;
        if found == expected {
            return Ok(());
        }
        Err(position.error(format!(
            "expected `{}`, found `{}`",
            expected.ir_name(),
            found.ir_name()
        )))
    }

    pub fn lanes(&mut self, ty: Type) -> Fallible<Vec<Option<u64>>> {
        if let Some(lane) = self.filler() {
            return Ok(vec![lane; ty.lanes]);
        }
        if !ty.is_vector() {
            return Ok(vec![Some(self.number_of(ty.lane)?)]);
        }
        let typed_lane = |cursor: &mut Self| {
            cursor.expect_type(ty.lane.into())?;
            Ok(cursor.lanes(ty.lane.into())?[0])
        };
        if self.eat("splat") {
            self.expect("(")?;
            let lane = typed_lane(self)?;
            self.expect(")")?;
            return Ok(vec![lane; ty.lanes]);
        }
        let position = self.peek().position;
        if !self.eat("<") {
            return Err(self.expected(&format!("a value of type `{}`", ty.ir_name())));
        }
        let lanes = self.list(">", typed_lane)?;
        if lanes.len() != ty.lanes {
            return Err(position.error(format!(
                "expected {} lanes, found {}",
                ty.lanes,
                lanes.len()
            )));
        }
        Ok(lanes)
    }

    fn number_of(&mut self, scalar: Scalar) -> Fallible<u64> {
        let token = self.peek();
        let name = Type::from(scalar).ir_name();
        if token.kind == Kind::Word && self.peek_second().text == "(" {
            let message = format!("the constant expression `{}` is not supported", token.text);
            return Err(token.position.error(message));
        }
        let bits = match scalar.format() {
            None => integer(token.text, scalar),
            Some(format) => match (short_float(token.text, scalar), double(token.text)) {
                (Some(bits), _) => Some(bits),
                (None, Some(value)) => Some(format.encode_exactly(value).ok_or_else(|| {
                    let nearest = format.decode(format.encode(value)).to_bits();
                    token.position.error(format!(
                        "`{name}` cannot hold {} exactly; the nearest value is 0x{nearest:016X}",
                        token.text
                    ))
                })?),
                (None, None) => None,
            },
        };
        let bits = bits.ok_or_else(|| self.expected(&format!("a value of type `{name}`")))?;
        self.advance();
        Ok(bits)
    }
}

fn hexadecimal(digits: &str) -> Option<u64> {
    u64::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))
}

/// As in LLVM, a number too wide for its type loses its high bits.
fn integer(text: &str, scalar: Scalar) -> Option<u64> {
    let value = if let Some(digits) = text.strip_prefix("u0x") {
        hexadecimal(digits)?
    } else if let Some(digits) = text.strip_prefix("s0x") {
        // The highest bit that is set is the sign.
        let value = hexadecimal(digits)?;
        value.checked_ilog2().map_or(0, |sign| value | u64::MAX << sign)
    } else if let (Scalar::I1, Ok(truth)) = (scalar, text.parse::<bool>()) {
        truth.into()
    } else {
        text.parse::<i128>().ok()? as u64
    };
    Some(value & scalar.mask())
}

fn short_float(text: &str, scalar: Scalar) -> Option<u64> {
    let digits = match scalar {
        Scalar::F16 => text.strip_prefix("0xH")?,
        Scalar::BF16 => text.strip_prefix("0xR")?,
        _ => return None,
    };
    hexadecimal(digits).filter(|&bits| bits <= scalar.mask())
}

/// A constant of any float type may be written as the `double` of the same value.
fn double(text: &str) -> Option<f64> {
    match text.strip_prefix("0x") {
        Some(digits) => hexadecimal(digits).map(|bits| Format::DOUBLE.decode(bits)),
        None => text.parse().ok().filter(|_| text.contains('.')),
    }
}
