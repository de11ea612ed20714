//! The defs of `ValueType`: each is a type, another name for one, or a choice by hardware mode.

use rustc_hash::FxHashMap;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::sorting::grouped;
use tdgen_dsl::{Error, Record, Records};

use super::{ByMode, Modes, Schema, TypeSet, Vt, defs_in_source_order, is_set, release};

pub struct TypeInfo<'a> {
    pub def: Record<'a>,
    /// What LLVM prints for it.
    pub label: &'a str,
    /// In bits.
    pub size: u32,
    pub is_integer: bool,
    pub is_float: bool,
    pub vector: Option<Vector>,
}

#[derive(Clone, Copy)]
pub struct Vector {
    pub element: Vt,
    pub lanes: u32,
    pub is_scalable: bool,
}

pub struct ValueTypes<'a> {
    /// By LLVM's numbers where they have them, since inference prefers the earlier.
    all: Vec<TypeInfo<'a>>,
    meanings: FxHashMap<Record<'a>, ByMode>,
    pub pointer: Vt,
    pub other: Vt,
}

impl<'a> ValueTypes<'a> {
    pub fn read(records: &'a Records, schema: Schema, modes: &Modes<'a>) -> Result<Self, Error> {
        let (selects, plain): (Vec<_>, Vec<_>) = defs_in_source_order(records, "ValueType")
            .into_iter()
            .partition(|def| def.is_subclass_of("HwModeSelect"));
        let synonyms = synonyms(plain, schema)?;
        if let Some(defs) = synonyms.get(TypeSet::CAPACITY) {
            let most = TypeSet::CAPACITY;
            return Err(defs[0].error(format!("a target can have at most {most} value types")));
        }
        let numbered = synonyms.iter().zip((0..).map(Vt));
        let types: FxHashMap<Record, Vt> =
            numbered.flat_map(|(defs, ty)| defs.iter().map(move |&def| (def, ty))).collect();
        let type_of = |def: Record<'a>| {
            let message = || format!("`{}` must be one value type in every mode", def.name());
            types.get(&def).copied().ok_or_else(|| def.error(message()))
        };

        let mut meanings: FxHashMap<_, _> =
            types.iter().map(|(&def, &ty)| (def, ByMode::always(TypeSet::of(ty)))).collect();
        for def in selects {
            let choice = |(mode, ty)| Ok((mode, TypeSet::of(type_of(ty)?)));
            let by_mode = modes.choices(def)?.into_iter().map(choice);
            meanings.insert(def, by_mode.collect::<Result<_, Error>>()?);
        }
        Ok(ValueTypes {
            all: synonyms.iter().map(|defs| info(defs[0], type_of)).try_collect_vec()?,
            meanings,
            pointer: type_of(records.require_def(release::POINTER_TYPE)?)?,
            other: type_of(records.require_def(release::OTHER_TYPE)?)?,
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = Vt> + use<> {
        (0..self.all.len() as u16).map(Vt)
    }

    pub fn those(&self, holds: impl Fn(&TypeInfo<'a>) -> bool) -> TypeSet {
        self.iter().filter(|&ty| holds(&self[ty])).collect()
    }

    /// Empty unless `def` is a `ValueType`.
    pub fn meaning(&self, def: Record<'a>) -> ByMode {
        self.meanings.get(&def).cloned().unwrap_or_default()
    }

    pub fn union(&self, defs: &[Record<'a>]) -> ByMode {
        defs.iter().fold(ByMode::default(), |all, &def| all.union(&self.meaning(def)))
    }
}

impl<'a> std::ops::Index<Vt> for ValueTypes<'a> {
    type Output = TypeInfo<'a>;

    fn index(&self, ty: Vt) -> &TypeInfo<'a> {
        &self.all[ty.index()]
    }
}

/// The defs that stand for each type, in the order of the types. A pointer such as AMDGPU's `p0` is
/// another name for an integer type.
fn synonyms(defs: Vec<Record<'_>>, schema: Schema) -> Result<Vec<Vec<Record<'_>>>, Error> {
    let mut placed = Vec::new();
    let mut places_by_name = FxHashMap::default();
    for (position, def) in (0..).zip(defs) {
        let place = match schema {
            Schema::Prelude => position,
            Schema::Llvm17 | Schema::Llvm19 | Schema::Llvm20 => def.get("Value")?,
            Schema::Llvm22 => *places_by_name.entry(label(def)).or_insert(position),
        };
        placed.push((place, def));
    }
    Ok(grouped(placed).into_iter().map(|(_, defs)| defs).collect_vec())
}

fn label(def: Record<'_>) -> &str {
    // `LLVMName` is `NAME` by default, which an anonymous def leaves unresolved.
    def.get("LLVMName").unwrap_or(def.name())
}

fn info<'a>(
    def: Record<'a>,
    type_of: impl Fn(Record<'a>) -> Result<Vt, Error>,
) -> Result<TypeInfo<'a>, Error> {
    let vector = || {
        Ok::<_, Error>(Vector {
            element: type_of(def.get("ElementType")?)?,
            lanes: def.get("nElem")?,
            is_scalable: is_set(def, "isScalable")?,
        })
    };
    Ok(TypeInfo {
        def,
        label: label(def),
        size: def.get("Size")?,
        is_integer: is_set(def, "isInteger")?,
        is_float: is_set(def, "isFP")?,
        vector: is_set(def, "isVector")?.then(vector).transpose()?,
    })
}
