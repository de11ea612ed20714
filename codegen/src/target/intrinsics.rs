//! The names of intrinsics, and their order.

use rustc_hash::FxHashMap;
use tdgen_dsl::{Error, Record, Records};

use super::defs_in_source_order;

const DEF_PREFIX: &str = "int_";
const NAME_PREFIX: &str = "llvm.";

pub(crate) struct NamedIntrinsic<'a> {
    pub def: Record<'a>,
    /// The def's name without `int_`.
    pub stem: &'a str,
    pub target: &'a str,
    /// In LLVM IR.
    pub name: String,
}

/// In LLVM's order: the generic ones, then by target, each group by name.
pub(crate) fn intrinsics_in_order(records: &Records) -> Result<Vec<NamedIntrinsic<'_>>, Error> {
    let defs = defs_in_source_order(records, "Intrinsic").into_iter();
    let mut intrinsics = defs.map(NamedIntrinsic::read).collect::<Result<Vec<_>, _>>()?;
    let mut by_name = FxHashMap::default();
    for intrinsic in &intrinsics {
        if let Some(other) = by_name.insert(&intrinsic.name, intrinsic.def) {
            let error =
                intrinsic.def.error(format!("two intrinsics are called `{}`", intrinsic.name));
            return Err(
                error.with_note_at(format!("the other is `{}`", other.name()), other.location())
            );
        }
    }
    intrinsics.sort_by(|a, b| (a.target, &a.name).cmp(&(b.target, &b.name)));
    Ok(intrinsics)
}

impl<'a> NamedIntrinsic<'a> {
    pub fn read(def: Record<'a>) -> Result<Self, Error> {
        let Some(stem) = def.name().strip_prefix(DEF_PREFIX) else {
            return Err(def.error(format!(
                "the name of the intrinsic `{}` must start with `{DEF_PREFIX}`",
                def.name()
            )));
        };
        let name = match def.get("LLVMName")? {
            "" => format!("{NAME_PREFIX}{}", stem.replace('_', ".")),
            given => given.to_owned(),
        };
        let target: &str = def.get("TargetPrefix")?;
        let start = match target {
            "" => NAME_PREFIX.to_owned(),
            _ => format!("{NAME_PREFIX}{target}."),
        };
        if !name.starts_with(&start) {
            return Err(def.error(format!("the name `{name}` must start with `{start}`")));
        }
        Ok(NamedIntrinsic { def, stem, target, name })
    }
}
