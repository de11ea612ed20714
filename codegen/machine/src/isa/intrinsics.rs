//! The order of intrinsics, and the mistakes in them that concern every emitter.

use rustc_hash::FxHashMap;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::sorting::Order;
use tdgen_dsl::{Error, Record, Records};
use tdgen_reading::intrinsic_names::NAME_PREFIX;

use super::{NamedIntrinsic, Schema, defs_in_source_order};
use crate::blame::error_in_list;

const NO_COMMON_MEMORY: [&str; 2] = ["IntrArgMemOnly", "IntrInaccessibleMemOnly"];

/// In LLVM's order: the generic ones, then by target, each group by name.
pub fn intrinsics_in_order(records: &Records) -> Result<Vec<NamedIntrinsic<'_>>, Error> {
    let schema = Schema::detect(records)?;
    let defs = defs_in_source_order(records, "Intrinsic").into_iter();
    let mut intrinsics = defs.map(NamedIntrinsic::read).try_collect_vec()?;
    let mut by_name = FxHashMap::default();
    for intrinsic in &intrinsics {
        if let Some(other) = by_name.insert(intrinsic.name.as_str(), intrinsic.def) {
            let error =
                intrinsic.def.error(format!("two intrinsics are called `{}`", intrinsic.name));
            return Err(
                error.with_note_at(format!("the other is `{}`", other.name()), other.location())
            );
        }
        check_memory_properties(intrinsic.def)?;
    }
    // LLVM's own files have both mistakes up to release 19.
    if !matches!(schema, Schema::Llvm17 | Schema::Llvm19) {
        check_generic_names(&intrinsics)?;
        check_overloads(&intrinsics, &by_name)?;
    }
    intrinsics.order_by(|a, b| (a.target, &a.name).cmp(&(b.target, &b.name)));
    Ok(intrinsics)
}

/// A lookup goes to the intrinsics of a target by the word after `llvm.`.
fn check_generic_names(intrinsics: &[NamedIntrinsic]) -> Result<(), Error> {
    let by_target: FxHashMap<_, _> =
        intrinsics.iter().rev().map(|it| (it.target, it.def)).collect();
    for generic in intrinsics.iter().filter(|intrinsic| intrinsic.target.is_empty()) {
        let word = first_word(&generic.name[NAME_PREFIX.len()..]);
        if let Some(other) = by_target.get(word).filter(|_| !word.is_empty()) {
            let message =
                format!("`{}` is named like an intrinsic of the target `{word}`", generic.name);
            return Err(generic
                .def
                .error(message)
                .with_note_at(format!("`{}` is one of those", other.name()), other.location())
                .with_help(format!("rename it, or set its `TargetPrefix` to \"{word}\"")));
        }
    }
    Ok(())
}

/// A call of an overloaded intrinsic adds its types to the name, which must not give another's.
fn check_overloads(
    intrinsics: &[NamedIntrinsic],
    by_name: &FxHashMap<&str, Record>,
) -> Result<(), Error> {
    for NamedIntrinsic { def, name, .. } in intrinsics {
        for (dot, _) in name.match_indices('.') {
            let (stem, word) = (&name[..dot], first_word(&name[dot + 1..]));
            if looks_like_a_type(word)
                && let Some(&other) = by_name.get(stem)
                && has_overloaded_type(other)?
            {
                return Err(def
                    .error(format!("`{name}` would hide the overload of `{stem}` for `{word}`"))
                    .with_note_at(format!("`{stem}` is overloaded"), other.location()));
            }
        }
    }
    Ok(())
}

fn first_word(name: &str) -> &str {
    name.split_once('.').map_or(name, |(word, _)| word)
}

/// Whether `word` can be how a type starts in the name of an overload.
fn looks_like_a_type(word: &str) -> bool {
    const NAMED: [&str; 10] =
        ["f16", "bf16", "f32", "f64", "f80", "f128", "ppcf128", "x86amx", "isVoid", "Metadata"];
    let (letters, rest) = word.split_at(word.find(|it: char| it.is_ascii_digit()).unwrap_or(0));
    let is_scalar = matches!(letters, "i" | "p") && rest.bytes().all(|it| it.is_ascii_digit());
    let is_sequence = matches!(letters, "a" | "v" | "nxv");
    // Structs and functions have a `_`.
    is_scalar || is_sequence || word.contains('_') || NAMED.contains(&word)
}

fn has_overloaded_type(intrinsic: Record) -> Result<bool, Error> {
    for field in ["RetTypes", "ParamTypes"] {
        for ty in intrinsic.get::<Vec<Record>>(field)? {
            if NamedIntrinsic::is_overloaded_type(ty)? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// `IntrReadMem` and `IntrWriteMem` each narrow what earlier properties allow, and must leave
/// something.
fn check_memory_properties(intrinsic: Record) -> Result<(), Error> {
    let mut earlier = Vec::new();
    for property in intrinsic.get::<Vec<Record>>("IntrProperties")? {
        let rivals: &[&[&str]] = match property.name() {
            "IntrReadMem" => &[&["IntrNoMem"], &["IntrWriteMem"], &NO_COMMON_MEMORY],
            "IntrWriteMem" => &[&["IntrNoMem"], &["IntrReadMem"], &NO_COMMON_MEMORY],
            _ => &[],
        };
        if let Some(rival) = rivals.iter().find(|all| all.iter().all(|it| earlier.contains(it))) {
            let message = format!("`{}` contradicts `{}`", property.name(), rival.join("` with `"));
            return Err(error_in_list(intrinsic, "IntrProperties", property, message)
                .with_help("an intrinsic that both reads and writes needs neither property"));
        }
        earlier.push(property.name());
    }
    Ok(())
}
