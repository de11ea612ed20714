//! Tables that take the usual operands out of a word with no branch. A call of a format's function
//! is mispredicted about every other time, which costs more than all the rest of decoding.
//!
//! A recipe looks each slot up by eight bits of the word. One number can be wider, or negative: it is
//! then a sum, with a term for each of the first four bytes.

use rustc_hash::FxHashMap;
use tdgen_dsl::collecting::Collect;

use super::items::{Items, commas};
use crate::interner::Interner;
use crate::mc::MachineCode;
use crate::mc::encodings::Field;
use crate::mc::kinds::{Kind, KindId, Number, Values};
use crate::mc::words::weight;

/// The bits that a recipe sees.
const WORD_BITS: u32 = 32;
/// Each slot of a recipe costs every instruction time, so they have only enough for this share.
const SHARE_WITH_RECIPES: f64 = 0.85;
const MOST_SLOTS: usize = 5;
/// Past this many tables of values or of terms, formats go without.
const MOST_TABLES: usize = 256;
const MOST_SUMS: usize = 128;
/// The highest that a leaf has room for.
pub(super) const NO_RECIPE: usize = 0xFFF;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Lookup {
    low_bit: u32,
    table: usize,
    is_sum: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Sum {
    table: usize,
    invalid: i32,
    scale: i64,
}

const NO_SUM: Sum = Sum { table: 0, invalid: i32::MIN, scale: 1 };

pub(super) struct Recipes {
    slot_count: usize,
    /// Whether they look for invalid operands. If not, only what is always valid gets one.
    can_fail: bool,
    recipes: Interner<(Vec<Lookup>, Sum)>,
    /// In both, the first has only zeros.
    values: Interner<Vec<i16>>,
    terms: Interner<[Vec<i32>; 4]>,
    lookups: FxHashMap<(KindId, Field), Option<Lookup>>,
    sums: FxHashMap<(KindId, Field, bool), Option<Sum>>,
}

/// A slot, and whether it is valid in every word that gets this far.
pub(super) struct Ingredient<'f> {
    pub kind: KindId,
    pub field: &'f Field,
    pub is_always_valid: bool,
}

impl Recipes {
    /// `unsure_share` of the instructions can have an invalid operand.
    pub fn new(code: &MachineCode<'_>, unsure_share: f64) -> Self {
        let mut shares = [0.0; MOST_SLOTS + 1];
        for (_, instruction) in code.instructions() {
            let share: f64 =
                instruction.encodings.iter().map(|encoding| weight(encoding.fixed)).sum();
            shares[instruction.slots.len().min(MOST_SLOTS)] += share;
        }
        let enough = SHARE_WITH_RECIPES * shares.iter().sum::<f64>();
        let slot_count =
            (0..MOST_SLOTS).find(|&count| shares[..=count].iter().sum::<f64>() >= enough);
        let mut recipes = Recipes {
            slot_count: slot_count.unwrap_or(MOST_SLOTS),
            can_fail: unsure_share > 1.0 - SHARE_WITH_RECIPES,
            recipes: Interner::default(),
            values: Interner::default(),
            terms: Interner::default(),
            lookups: FxHashMap::default(),
            sums: FxHashMap::default(),
        };
        recipes.values.add(vec![0; 256]);
        recipes.terms.add([(); 4].map(|()| vec![0; 256]));
        recipes
    }

    /// The index of the recipe for these slots, if they can have one.
    pub fn add(&mut self, code: &MachineCode<'_>, slots: &[Ingredient<'_>]) -> Option<usize> {
        if slots.len() > self.slot_count
            || !self.can_fail && slots.iter().any(|slot| !slot.is_always_valid)
        {
            return None;
        }
        let (mut lookups, mut sum) = (Vec::new(), None);
        for slot in slots {
            let kind = &code.kinds[slot.kind];
            if kind.is_opaque()
                || !slot.field.repeats.is_empty()
                || slot.field.place(u64::MAX) >> WORD_BITS != 0
            {
                return None;
            }
            lookups.push(match self.lookup(kind, slot) {
                Some(lookup) => lookup,
                None if sum.is_some() => return None,
                None => {
                    sum = Some(self.sum(kind, slot)?);
                    Lookup { is_sum: true, ..Lookup::default() }
                }
            });
        }
        lookups.resize(self.slot_count, Lookup::default());
        Some(self.recipes.add((lookups, sum.unwrap_or(NO_SUM)))).filter(|&index| index < NO_RECIPE)
    }

    fn lookup(&mut self, kind: &Kind<'_>, slot: &Ingredient<'_>) -> Option<Lookup> {
        *self.lookups.entry((slot.kind, slot.field.clone())).or_insert_with(|| {
            let bits = slot.field.place(u64::MAX);
            let low_bit = (bits.trailing_zeros() % u128::BITS).min(WORD_BITS - 8);
            if bits >> low_bit > 0xFF || self.values.items.len() == MOST_TABLES {
                return None;
            }
            let value = |byte: u128| match kind.value_in(slot.field, byte << low_bit) {
                Some(value) => i16::try_from(value).ok().filter(|&value| value >= 0),
                None => Some(-1),
            };
            let table = self.values.add((0..256).map(value).collect::<Option<_>>()?);
            Some(Lookup { low_bit, table, is_sum: false })
        })
    }

    fn sum(&mut self, kind: &Kind<'_>, slot: &Ingredient<'_>) -> Option<Sum> {
        *self.sums.entry((slot.kind, slot.field.clone(), slot.is_always_valid)).or_insert_with(
            || {
                let number = kind.number.as_ref()?;
                let all = if slot.is_always_valid {
                    kind.values.clone()
                } else {
                    number.formula_values()?
                };
                // The lowest `i32` stands for no invalid sum.
                let bias = i16::try_from(number.bias.checked_div(number.scale)?).ok()?;
                let fits = slot.field.width() < i32::BITS - 1
                    && i32::try_from(number.scale).is_ok()
                    && number.bias % number.scale == 0;
                let but_zero = Values { excludes_zero: true, ..all.clone() };
                let without_ends =
                    Values { min: if all.min == 0 { all.step } else { all.min }, ..but_zero };
                let is_checked = slot.is_always_valid
                    || number.fills(slot.field) && without_ends.is_within(&kind.values);
                if !fits || !is_checked || self.terms.items.len() == MOST_SUMS {
                    return None;
                }
                // A field is linear in the bits of the word, sign and all. The first byte's terms have the bias.
                let unscaled = Number::plain(number.width, number.is_signed);
                let terms = [0, 1, 2, 3].map(|byte| {
                    let bias = if byte == 0 { bias.into() } else { 0 };
                    let term = |bits: u128| {
                        unscaled.value_in(slot.field, bits << (8 * byte)) as i32 + bias
                    };
                    (0..256).map(term).collect_vec()
                });
                let makes_zero =
                    !slot.is_always_valid && all.contains(0) && !kind.values.contains(0);
                let invalid = if makes_zero { 0 } else { i32::MIN };
                Some(Sum { table: self.terms.add(terms), invalid, scale: number.scale })
            },
        )
    }

    pub fn write(self, items: &mut Items) {
        items.item([format!("const RECIPE_SLOTS: usize = {};", self.slot_count)]);
        let lookup = |it: &Lookup| {
            format!(
                "Lookup(&LOOKED_UP_{}, {}, {})",
                it.table,
                1_u32 << (WORD_BITS - 8 - it.low_bit),
                -i32::from(it.is_sum)
            )
        };
        let recipe = |(lookups, Sum { table, invalid, scale }): &(Vec<Lookup>, Sum)| {
            let lookups = commas(lookups.iter().map(lookup));
            format!(
                "Recipe {{ lookups: [{lookups}], terms: &SUM_{table}, invalid_sum: {invalid}, scale: {scale} }}"
            )
        };
        let recipes = &self.recipes.items[..self.recipes.items.len().min(NO_RECIPE)];
        items.line(format!("const RECIPES_CAN_FAIL: bool = {};", self.can_fail));
        items.line(format!(
            "const SUMS_ARE_SCALED: bool = {};",
            recipes.iter().any(|(_, sum)| sum.scale != 1)
        ));
        items.table("RECIPES", "Recipe", recipes.iter().map(recipe));
        for (index, values) in self.values.items.iter().enumerate() {
            items.list(&format!("LOOKED_UP_{index}"), "i16", values);
        }
        for (index, terms) in self.terms.items.iter().enumerate() {
            let names = [0, 1, 2, 3].map(|byte| format!("TERMS_{index}_{byte}"));
            for (name, terms) in names.iter().zip(terms) {
                items.list(name, "i32", terms);
            }
            items.line(format!("static SUM_{index}: [[i32; 256]; 4] = [{}];", commas(names)));
        }
    }
}
