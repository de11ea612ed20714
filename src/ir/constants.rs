//! Reads constants, in each of their spellings.

use super::body::Body;
use super::cursor::Cursor;
use super::lexer::Kind as TokenKind;
use super::shapes::Kind;
use super::{Operand, Shape, Source};
use crate::error::Fallible;
use crate::float::Format;
use crate::types::{Scalar, Type};

/// The instructions that can be written as constants.
const EXPRESSIONS: [&str; 10] = [
    "getelementptr",
    "addrspacecast",
    "ptrtoint",
    "ptrtoaddr",
    "inttoptr",
    "bitcast",
    "trunc",
    "add",
    "sub",
    "xor",
];

/// Whether a word ends the attributes of an argument.
pub(super) fn starts_constant(word: &str) -> bool {
    const WORDS: [&str; 8] =
        ["true", "false", "undef", "poison", "zeroinitializer", "splat", "null", "c"];
    !word.starts_with(|c: char| c.is_ascii_alphabetic())
        || word.starts_with("u0x")
        || word.starts_with("s0x")
        || WORDS.contains(&word)
        || EXPRESSIONS.contains(&word)
}

impl Body {
    pub fn constant(&mut self, cursor: &mut Cursor, shape: &Shape) -> Fallible<Operand> {
        let position = cursor.peek().position;
        let source = cursor.nested(|cursor| self.constant_source(cursor, shape))?;
        Ok(Operand { shape: shape.clone(), source, position })
    }

    fn constant_source(&mut self, cursor: &mut Cursor, shape: &Shape) -> Fallible<Source> {
        let token = cursor.peek();
        if cursor.eat("undef") || cursor.eat("poison") {
            return Ok(Source::Undefined);
        }
        if cursor.eat("zeroinitializer") {
            return Ok(Source::Zero);
        }
        if EXPRESSIONS.contains(&token.text) {
            let expression = self.expression(cursor)?;
            if expression.shape != *shape {
                let message = format!("expected `{shape}`, found `{}`", expression.shape);
                return Err(token.position.error(message));
            }
            return Ok(Source::Expression(Box::new(expression)));
        }
        if token.kind == TokenKind::Word
            && token.text != "splat"
            && cursor.peek_second().text == "("
        {
            let message = format!("the constant expression `{}` is not supported", token.text);
            return Err(token.position.error(message));
        }
        match shape.ty() {
            None => self.aggregate(cursor, shape),
            Some(ty) if ty.is_vector() => self.vector(cursor, ty),
            Some(ty) if ty.space().is_none() => Ok(Source::Bits(number(cursor, ty.lane)?)),
            Some(_) if cursor.eat("null") => Ok(Source::Zero),
            Some(_) => Ok(Source::Global(cursor.global("a pointer")?.0)),
        }
    }

    fn vector(&mut self, cursor: &mut Cursor, ty: Type) -> Fallible<Source> {
        if cursor.eat("splat") {
            cursor.expect("(")?;
            let lane = self.element(cursor, &ty.lane.into())?;
            cursor.expect(")")?;
            return Ok(Source::Splat(Box::new(lane)));
        }
        let position = cursor.peek().position;
        if !cursor.eat("<") {
            return Err(cursor.expected(&format!("a value of type `{}`", ty.ir_name())));
        }
        let lanes = cursor.list(">", |cursor| self.element(cursor, &ty.lane.into()))?;
        if lanes.len() != ty.lanes {
            let message = format!("expected {} lanes, found {}", ty.lanes, lanes.len());
            return Err(position.error(message));
        }
        Ok(Source::Elements(lanes))
    }

    fn aggregate(&mut self, cursor: &mut Cursor, shape: &Shape) -> Fallible<Source> {
        let position = cursor.peek().position;
        let misfit = || position.error(format!("this has not as many members as `{shape}`"));
        let kind = shape.as_aggregate().ok_or_else(misfit)?.kind;
        if let Kind::Array(length) = kind
            && shape.member(0).is_none_or(|first| first.shape == Scalar::I8.into())
            && cursor.eat("c")
        {
            let bytes = cursor.expect_kind(TokenKind::String, "a string")?.bytes();
            return if bytes.len() as u64 == length {
                Ok(Source::Bytes(bytes))
            } else {
                Err(misfit())
            };
        }
        if kind == Kind::PackedStruct {
            cursor.expect("<")?;
        }
        let (open, close) = if let Kind::Array(_) = kind { ("[", "]") } else { ("{", "}") };
        cursor.expect(open)?;
        let mut members = (0..).map_while(|index| shape.member(index));
        let elements = cursor.list(close, |cursor| {
            self.element(cursor, &members.next().ok_or_else(misfit)?.shape)
        })?;
        if members.next().is_some() {
            return Err(misfit());
        }
        if kind == Kind::PackedStruct {
            cursor.expect(">")?;
        }
        Ok(Source::Elements(elements))
    }

    /// A lane or a member, with its type before it.
    fn element(&mut self, cursor: &mut Cursor, expected: &Shape) -> Fallible<Operand> {
        let position = cursor.peek().position;
        let found = cursor.shape()?;
        if found != *expected {
            return Err(position.error(format!("expected `{expected}`, found `{found}`")));
        }
        self.constant(cursor, expected)
    }
}

fn number(cursor: &mut Cursor, scalar: Scalar) -> Fallible<u128> {
    let token = cursor.peek();
    let name = || Type::from(scalar).ir_name();
    let bits = match (scalar.format(), short_float(token.text, scalar)) {
        (None, _) => integer(token.text, scalar),
        (_, Some(bits)) => Some(bits.into()),
        (Some(format), None) => match double(token.text) {
            None => None,
            Some(value) => {
                let bits = format.encode_exactly(value).ok_or_else(|| {
                    let nearest = format.decode(format.encode(value)).to_bits();
                    token.position.error(format!(
                        "`{}` cannot hold {} exactly; the nearest value is 0x{nearest:016X}",
                        name(),
                        token.text
                    ))
                })?;
                Some(bits.into())
            }
        },
    };
    let bits = bits.ok_or_else(|| cursor.expected(&format!("a value of type `{}`", name())))?;
    cursor.advance();
    Ok(bits)
}

fn hexadecimal(digits: &str) -> Option<u128> {
    u128::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))
}

/// As in LLVM, a number too wide for its type loses its high bits.
fn integer(text: &str, scalar: Scalar) -> Option<u128> {
    let value = if let Some(digits) = text.strip_prefix("u0x") {
        hexadecimal(digits)?
    } else if let Some(digits) = text.strip_prefix("s0x") {
        // The highest bit that is set is the sign.
        let value = hexadecimal(digits)?;
        value.checked_ilog2().map_or(0, |sign| value | u128::MAX << sign)
    } else if let (Scalar::I1, Ok(truth)) = (scalar, text.parse::<bool>()) {
        truth.into()
    } else {
        text.parse().or(text.parse::<i128>().map(i128::cast_unsigned)).ok()?
    };
    Some(value & u128::MAX >> (128 - scalar.bits()))
}

fn short_float(text: &str, scalar: Scalar) -> Option<u64> {
    let digits = match scalar {
        Scalar::F16 => text.strip_prefix("0xH")?,
        Scalar::BF16 => text.strip_prefix("0xR")?,
        _ => return None,
    };
    u16::try_from(hexadecimal(digits)?).ok().map(u64::from)
}

/// A constant of any float type may be written as the `double` of the same value.
fn double(text: &str) -> Option<f64> {
    match text.strip_prefix("0x") {
        Some(digits) => Some(Format::DOUBLE.decode(hexadecimal(digits)?.try_into().ok()?)),
        None => text.parse().ok().filter(|_| text.contains('.')),
    }
}
