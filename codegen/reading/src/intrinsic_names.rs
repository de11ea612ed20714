//! The names of intrinsics in LLVM IR, by which tables sort them.

use tdgen_dsl::{Error, Record};

const DEF_PREFIX: &str = "int_";
pub const NAME_PREFIX: &str = "llvm.";
/// The value types that a call chooses among.
const OVERLOADED: [&str; 6] = ["Any", "iAny", "fAny", "vAny", "pAny", "iPTRAny"];

pub struct NamedIntrinsic<'a> {
    pub def: Record<'a>,
    /// The def's name without `int_`.
    pub stem: &'a str,
    pub target: &'a str,
    /// In LLVM IR.
    pub name: String,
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

    /// Whether a call chooses `ty`, which is an `LLVMType`.
    pub fn is_overloaded_type(ty: Record) -> Result<bool, Error> {
        Ok(OVERLOADED.contains(&ty.get::<Record>("VT")?.name()) || ty.is_subclass_of("LLVMAnyType"))
    }
}

/// What orders `def` among the intrinsics, if it is one: its target, and then its name.
pub fn intrinsic_sort_key(def: Record<'_>) -> Option<(&str, String)> {
    if !def.is_subclass_of("Intrinsic") {
        return None;
    }
    let NamedIntrinsic { target, name, .. } = NamedIntrinsic::read(def).ok()?;
    Some((target, name))
}
