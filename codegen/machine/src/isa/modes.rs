//! Hardware modes, such as 32-bit and 64-bit, and types that differ between them.

use rustc_hash::FxHashSet;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::sorting::Order;
use tdgen_dsl::{Error, Record, Records};

use super::{TypeSet, defs_if_any, misuse, optional};

/// An index into [`Modes::defs`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mode(pub usize);

impl Mode {
    pub const DEFAULT: Mode = Mode(0);
}

pub struct Modes<'a> {
    /// The default, and then the others by name.
    pub defs: Vec<Record<'a>>,
}

impl<'a> Modes<'a> {
    pub fn read(records: &'a Records) -> Result<Self, Error> {
        let default = records.require_def("DefaultMode")?;
        let others = defs_if_any(records, "HwMode").into_iter().filter(|&def| def != default);
        Ok(Modes { defs: [default].into_iter().chain(others).collect_vec() })
    }

    /// The choices of a `HwModeSelect`.
    pub fn choices(&self, select: Record<'a>) -> Result<Vec<(Mode, Record<'a>)>, Error> {
        let (modes, objects): (Vec<Record>, Vec<Record>) =
            (select.get("Modes")?, select.get("Objects")?);
        if modes.len() != objects.len() {
            let field = select.require_field("Objects")?;
            return Err(misuse(field, "there must be one choice for each mode"));
        }
        let mut seen = FxHashSet::default();
        if let Some(mode) = modes.iter().find(|&&mode| !seen.insert(mode)) {
            let message = format!("there are two choices for `{}`", mode.name());
            return Err(misuse(select.require_field("Modes")?, message));
        }
        let choice = |(def, object): (Record<'a>, Record<'a>)| {
            let mode = self.defs.iter().position(|&other| other == def);
            Ok((Mode(mode.ok_or_else(|| def.error("this is not a `HwMode`"))?), object))
        };
        modes.into_iter().zip(objects).map(choice).try_collect_vec()
    }

    /// What the `HwModeSelect` in `field`, if there is one, gives in each mode.
    pub fn choice_in_each(
        &self,
        def: Record<'a>,
        field: &str,
    ) -> Result<Vec<Option<Record<'a>>>, Error> {
        let mut chosen = vec![None; self.defs.len()];
        if let Some(select) = optional(def, field)? {
            for (mode, object) in self.choices(select)? {
                chosen[mode.0] = Some(object);
            }
        }
        let default = chosen[Mode::DEFAULT.0];
        Ok(chosen.into_iter().map(|object| object.or(default)).collect_vec())
    }
}

/// A set of types for each mode.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ByMode {
    /// Also for any mode that is not among `others`.
    pub default: TypeSet,
    /// Sorted by mode.
    pub others: Vec<(Mode, TypeSet)>,
}

impl ByMode {
    pub fn always(types: TypeSet) -> ByMode {
        ByMode { default: types, others: Vec::new() }
    }

    pub fn get(&self, mode: Mode) -> &TypeSet {
        if mode != Mode::DEFAULT {
            for (other, types) in &self.others {
                if *other == mode {
                    return types;
                }
            }
        }
        &self.default
    }

    pub fn in_any_mode(&self) -> TypeSet {
        self.others.iter().fold(self.default, |all, (_, types)| all | *types)
    }

    pub fn union(&self, other: &ByMode) -> ByMode {
        let modes = self.others.iter().chain(&other.others).map(|(mode, _)| *mode);
        let both = |mode| (mode, *self.get(mode) | *other.get(mode));
        modes.chain([Mode::DEFAULT]).map(both).collect()
    }
}

impl FromIterator<(Mode, TypeSet)> for ByMode {
    fn from_iter<I: IntoIterator<Item = (Mode, TypeSet)>>(sets: I) -> Self {
        let mut by_mode = ByMode::default();
        for (mode, types) in sets {
            match mode {
                Mode::DEFAULT => by_mode.default = types,
                _ => by_mode.others.push((mode, types)),
            }
        }
        by_mode.others.order_by_key(|(mode, _)| *mode);
        by_mode.others.dedup_by_key(|(mode, _)| *mode);
        by_mode
    }
}
