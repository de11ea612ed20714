//! The Rust types that a value can be read as.

use super::{Bits, Dag, List, Record, Value, ValueKind};

/// A Rust type that [`Record::get`] can read a value as.
///
/// | Rust | TableGen |
/// |---|---|
/// | `bool` | a `bit`, or any number that is 0 or 1 |
/// | any integer type | an `int`, a `bit` or fully known `bits`, if the number fits |
/// | `&str`, `String` | a string or code |
/// | [`Record`] | a def |
/// | [`Bits`], [`List`], [`Dag`] | those |
/// | `Vec<T>` | a list whose elements are all `T` |
/// | `Option<T>` | `?` or a `T` |
/// | [`Value`] | anything |
///
/// `bits` are unsigned, with one exception: as in the language, 64 of them wrap into an `i64`.
pub trait FromValue<'a>: Sized {
    /// `value` as this type, if it is one.
    fn from_value(value: Value<'a>) -> Option<Self>;

    /// What an error says that the value should be, such as "a string".
    fn description() -> String;
}

macro_rules! from_kinds {
    ($($ty:ty, $description:literal, $pattern:pat => $result:expr;)*) => {
        $(impl<'a> FromValue<'a> for $ty {
            fn from_value(value: Value<'a>) -> Option<Self> {
                if let $pattern = value.kind() { Some($result) } else { None }
            }

            fn description() -> String {
                $description.to_owned()
            }
        })*
    };
}

from_kinds! {
    &'a str, "a string", ValueKind::String(text) | ValueKind::Code(text) => text;
    String, "a string", ValueKind::String(text) | ValueKind::Code(text) => text.to_owned();
    Record<'a>, "a def", ValueKind::Def(def) => def;
    Bits<'a>, "bits", ValueKind::Bits(bits) => bits;
    List<'a>, "a list", ValueKind::List(list) => list;
    Dag<'a>, "a dag", ValueKind::Dag(dag) => dag;
}

macro_rules! from_numbers {
    ($($ty:ty),*) => {
        $(impl<'a> FromValue<'a> for $ty {
            fn from_value(value: Value<'a>) -> Option<Self> {
                match value.kind() {
                    ValueKind::Bit(set) => Some(set.into()),
                    ValueKind::Int(int) => Self::try_from(int).ok(),
                    ValueKind::Bits(bits) if Self::BITS == 64 && bits.width() == 64 => bits.to_u128().map(|number| number as Self),
                    ValueKind::Bits(bits) => Self::try_from(bits.to_u128()?).ok(),
                    _ => None,
                }
            }

            fn description() -> String {
                concat!("a number that fits in `", stringify!($ty), "`").to_owned()
            }
        })*
    };
}

from_numbers!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

impl<'a> FromValue<'a> for bool {
    fn from_value(value: Value<'a>) -> Option<Self> {
        u8::from_value(value).filter(|&number| number <= 1).map(|number| number == 1)
    }

    fn description() -> String {
        "0 or 1".to_owned()
    }
}

impl<'a> FromValue<'a> for Value<'a> {
    fn from_value(value: Value<'a>) -> Option<Self> {
        Some(value)
    }

    fn description() -> String {
        "a value".to_owned()
    }
}

impl<'a, T: FromValue<'a>> FromValue<'a> for Option<T> {
    fn from_value(value: Value<'a>) -> Option<Self> {
        if value.is_unset() { Some(None) } else { T::from_value(value).map(Some) }
    }

    fn description() -> String {
        format!("{} or `?`", T::description())
    }
}

impl<'a, T: FromValue<'a>> FromValue<'a> for Vec<T> {
    fn from_value(value: Value<'a>) -> Option<Self> {
        List::from_value(value)?.iter().map(T::from_value).collect()
    }

    fn description() -> String {
        format!("a list in which each element is {}", T::description())
    }
}
