//! Kinds of operand: the values that each takes, how they are stored, and how they are written.

use std::ops::Index;

use rustc_hash::FxHashMap;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Field, Record};

use super::conditions::ConditionId;
use super::meanings::{Hook, HookName, Job};
pub use super::numbers::Number;
pub use super::values::Values;

const MOST_SHOWN: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KindId(pub usize);

pub struct Kind<'a> {
    pub def: Record<'a>,
    pub values: Values,
    /// `None` for a register.
    pub number: Option<Number>,
    /// For a register: each member, and its field. Sorted.
    pub codes: Vec<(i64, u64)>,
    /// How many bits its field has.
    pub width: u32,
    pub names: Vec<Name<'a>>,
    pub takes_only_names: bool,
    /// What comes before a number.
    pub prefix: &'a str,
    /// How it is written around `$value`, and another way that is only parsed.
    pub templates: [Option<Field<'a>>; 2],
    pub hooks: OperandHooks<'a>,
    /// What it lacks to be used at all, or just to be parsed.
    pub unwritten: Vec<HookName>,
    /// For an error, if the description gives one.
    pub description: Option<&'a str>,
}

#[derive(Clone)]
pub struct Name<'a> {
    pub def: Option<Record<'a>>,
    pub text: String,
    pub value: i64,
    pub condition: ConditionId,
    pub is_alias: bool,
}

#[derive(Default)]
pub struct OperandHooks<'a> {
    pub decoder: Option<Hook<'a>>,
    pub encoder: Option<Hook<'a>>,
    pub predicate: Option<Hook<'a>>,
    pub printer: Option<Hook<'a>>,
    pub parser: Option<Hook<'a>>,
}

impl OperandHooks<'_> {
    /// Whether code, and not the formula, leads between its value and its field.
    pub fn is_coded(&self) -> bool {
        self.decoder.is_some() || self.encoder.is_some()
    }
}

impl Kind<'_> {
    pub fn is_register(&self) -> bool {
        self.number.is_none()
    }

    /// Whether all that it lacks, if anything, is for the parser.
    pub fn is_usable(&self) -> bool {
        self.unwritten.iter().all(|hook| hook.job == Job::Parse)
    }

    pub fn takes_label(&self) -> bool {
        self.number.as_ref().is_some_and(|number| number.takes_label)
    }

    /// Whether it is always written as its prefix and a decimal number.
    pub fn is_decimal(&self) -> bool {
        let has_own_text =
            !self.names.is_empty() || self.hooks.printer.is_some() || self.hooks.parser.is_some();
        let is_plain =
            |it: &Number| !(it.is_pc_relative || it.takes_label || it.is_hex || it.is_u64);
        !has_own_text && self.number.as_ref().is_some_and(is_plain)
    }

    /// Whether code or features can rule out some of its `values`.
    pub fn is_opaque(&self) -> bool {
        let is_conditional = self.names.iter().any(|name| name.condition != ConditionId::ALWAYS);
        self.hooks.is_coded()
            || self.hooks.predicate.is_some()
            || self.takes_only_names && is_conditional
    }

    /// Whether `other` takes every value that it does.
    pub fn is_within(&self, other: &Kind<'_>) -> bool {
        std::ptr::eq(self, other) || !other.is_opaque() && self.values.is_within(&other.values)
    }

    pub fn only_value(&self) -> Option<i64> {
        (self.values.min == self.values.max).then_some(self.values.min)
    }

    /// The field for `value`, unless code decides that.
    pub fn field_of(&self, value: i64) -> u64 {
        match &self.number {
            Some(number) => number.field_of(value),
            None => {
                self.codes.binary_search_by_key(&value, |it| it.0).map_or(0, |at| self.codes[at].1)
            }
        }
    }

    /// Whether the bits of `value`, which is among its values, are all stored.
    pub fn has_field_for(&self, value: i64) -> bool {
        self.number.as_ref().is_none_or(|number| number.field_of(value) & number.holes == 0)
    }

    /// Its value in `word`, if that is valid. Any code is ignored.
    pub fn value_in(&self, field: &super::encodings::Field, word: u128) -> Option<i64> {
        match &self.number {
            _ if field.runs.is_empty() => self.only_value(),
            Some(number) => {
                Some(number.value_in(field, word)).filter(|&value| self.values.contains(value))
            }
            None => self
                .codes
                .iter()
                .find(|(_, code)| code & field.stored() == field.extract(word))
                .map(|it| it.0),
        }
    }

    /// What it takes, for an error. `register_names` has a name for each register.
    pub fn describe(&self, register_names: &[String]) -> String {
        let listed = |names: &[&str]| {
            let shown = names.iter().take(MOST_SHOWN).map(|name| format!("`{name}`")).collect_vec();
            let more = if names.len() > MOST_SHOWN { ", ..." } else { "" };
            if let [only] = &shown[..] {
                only.clone()
            } else {
                format!("one of {}{more}", shown.join(", "))
            }
        };
        let texts =
            self.names.iter().map(|name| &*name.text).filter(|text| !text.is_empty()).collect_vec();
        match (self.description, &self.number) {
            (Some(given), _) => given.to_owned(),
            _ if self.takes_only_names => listed(&texts),
            _ if self.hooks.is_coded() && self.values.min == i64::MIN => {
                format!("a value of {}", self.def.name())
            }
            (_, Some(number)) => {
                let example = texts.first().map(|text| format!(" or a name such as `{text}`"));
                self.values.describe(number.is_u64) + &example.unwrap_or_default()
            }
            (_, None) => {
                let names =
                    self.values.iter().map(|index| &*register_names[index as usize]).collect_vec();
                let class = self.def.name();
                match names[..] {
                    _ if names.len() <= MOST_SHOWN / 2 => listed(&names),
                    [first, .., last] if self.values.only.is_empty() => {
                        format!("a register of {class} (`{first}` to `{last}`)")
                    }
                    _ => format!("a register of {class} (`{}`, ...)", names[..3].join("`, `")),
                }
            }
        }
    }
}

/// An operand's def in its place. In the prelude, nearly all follows from the def alone.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Subject<'a> {
    pub def: Record<'a>,
    /// The def of the operand that it is a part of, and which part.
    pub whole: Option<(Record<'a>, usize)>,
    /// The bits of its field that are stored.
    pub stored: u64,
    /// The others, if the instruction sets any.
    pub implied: Option<u64>,
    /// Of the instruction, in bytes.
    pub size: usize,
}

#[derive(Default)]
pub struct Kinds<'a> {
    pub all: Vec<Kind<'a>>,
    pub(super) known: FxHashMap<Subject<'a>, Option<KindId>>,
}

impl<'a> Index<KindId> for Kinds<'a> {
    type Output = Kind<'a>;

    fn index(&self, id: KindId) -> &Kind<'a> {
        &self.all[id.0]
    }
}

impl<'a> Kinds<'a> {
    pub(super) fn add(&mut self, subject: Subject<'a>, kind: Option<Kind<'a>>) -> Option<KindId> {
        let id = kind.is_some().then_some(KindId(self.all.len()));
        self.all.extend(kind);
        self.known.insert(subject, id);
        id
    }
}

/// An error for a field of `def` that a kind cannot be made with.
pub(super) fn refuse<T>(
    field: Option<Field<'_>>,
    def: Record<'_>,
    message: &str,
) -> Result<T, Error> {
    Err(field.map_or_else(|| def.error(message), |field| crate::blame::misuse(field, message)))
}
