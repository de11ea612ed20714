//! How names from `.td` files are spelt in Rust. No other module decides that.
//!
//! 1. The name is converted with `heck`: `UpperCamelCase` for types and variants, else `snake_case`.
//!    A `_` stays between two digits.
//! 2. A result that starts with a digit gets `_` in front; a keyword or a reserved name gets `_` after.
//! 3. Names that would then be the same keep their own spellings instead, with `_` for each
//!    character that Rust does not allow and for a leading `__`. Any that still clash get `_2`, `_3`
//!    and so on.

use heck::ToSnakeCase;
use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::sorting::Order;

pub use tdgen_reading::numbered::Numbered;

#[derive(Clone, Copy)]
pub enum Case {
    UpperCamel,
    Snake,
}

/// Generated code keeps the names that start with this for itself.
pub const PRIVATE_PREFIX: &str = "__";

/// Of every edition, so that a name does not depend on the including crate.
const KEYWORDS: &[&str] = &[
    "Self", "abstract", "as", "async", "await", "become", "box", "break", "const", "continue",
    "crate", "do", "dyn", "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if",
    "impl", "in", "let", "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub",
    "ref", "return", "self", "static", "struct", "super", "trait", "true", "try", "type", "typeof",
    "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

/// A generated item of one of these names would hide it from the generated code, or from the user's.
pub const STANDARD_NAMES: &[&str] = &[
    "AsMut",
    "AsRef",
    "Box",
    "Clone",
    "Copy",
    "Default",
    "DoubleEndedIterator",
    "Drop",
    "Eq",
    "Err",
    "ExactSizeIterator",
    "Extend",
    "Fn",
    "FnMut",
    "FnOnce",
    "From",
    "FromIterator",
    "Into",
    "IntoIterator",
    "Iterator",
    "None",
    "Ok",
    "Option",
    "Ord",
    "PartialEq",
    "PartialOrd",
    "Result",
    "Send",
    "Sized",
    "Some",
    "String",
    "Sync",
    "ToOwned",
    "ToString",
    "TryFrom",
    "TryInto",
    "Unpin",
    "Vec",
    "bool",
    "char",
    "core",
    "f32",
    "f64",
    "i128",
    "i16",
    "i32",
    "i64",
    "i8",
    "isize",
    "std",
    "str",
    "u128",
    "u16",
    "u32",
    "u64",
    "u8",
    "usize",
];

/// Distinct identifiers for `names`, which share a namespace with `reserved`.
pub fn spell_all(names: &[impl AsRef<str>], case: Case, reserved: &[&str]) -> Vec<String> {
    let barred: FxHashSet<&str> = KEYWORDS.iter().chain(reserved).copied().collect();
    let legal = |mut name: String| {
        if name.bytes().all(|byte| byte == b'_') {
            name = convert("unnamed", case) + &name;
        }
        if name.starts_with(PRIVATE_PREFIX) {
            name = format!("_{}", name.trim_start_matches('_'));
        }
        if name.starts_with(|first: char| first.is_ascii_digit()) {
            name.insert(0, '_');
        }
        if barred.contains(name.as_str()) {
            name.push('_');
        }
        name
    };
    let mut spellings =
        names.iter().map(|name| legal(convert(&ascii_word(name.as_ref()), case))).collect_vec();

    let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
    spellings.iter().for_each(|spelling| *uses.entry(spelling).or_default() += 1);
    let (alone, mut clashing): (Vec<_>, Vec<_>) =
        (0..names.len()).partition(|&index| uses[spellings[index].as_str()] == 1);
    let mut taken: FxHashSet<String> =
        alone.into_iter().map(|index| spellings[index].clone()).collect();
    // By name, so that moving a def within its file renames nothing. Those that need no `_` go first.
    clashing.order_by_key(|&index| {
        let name = names[index].as_ref();
        (name != ascii_word(name) || name.starts_with(PRIVATE_PREFIX), name)
    });
    let mut numbers: FxHashMap<String, usize> = FxHashMap::default();
    for index in clashing {
        let own = legal(ascii_word(names[index].as_ref()));
        let number = numbers.entry(own.clone()).or_insert(1);
        let mut spelling = own.clone();
        while !taken.insert(spelling.clone()) {
            *number += 1;
            spelling = format!("{own}_{number}");
        }
        spellings[index] = spelling;
    }
    spellings
}

/// Distinct names for a function's parameters. No caller sees them, so none keeps its own spelling,
/// which could be that of a constant.
pub fn spell_parameters(names: &[&str], reserved: &[&str]) -> Vec<String> {
    let words = names.iter().map(|name| convert(&ascii_word(name), Case::Snake)).collect_vec();
    spell_all(&words, Case::Snake, reserved)
}

fn convert(word: &str, case: Case) -> String {
    let words = word.to_snake_case();
    if let Case::Snake = case {
        return words;
    }
    let mut joined = String::new();
    for word in words.split('_') {
        // `X8664` would be another number than `X86_64`.
        let is_digit = |character: char| character.is_ascii_digit();
        if joined.ends_with(is_digit) && word.starts_with(is_digit) {
            joined.push('_');
        }
        let (first, rest) = word.split_at(word.len().min(1));
        joined.extend(first.chars().map(|letter| letter.to_ascii_uppercase()));
        joined += rest;
    }
    joined
}

fn ascii_word(name: &str) -> String {
    name.replace(|character: char| !character.is_ascii_alphanumeric(), "_")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn variants(names: &[&str]) -> Vec<String> {
        spell_all(names, Case::UpperCamel, &["ALL"])
    }

    /// Users' code has these spellings, and their lock files choose the version of `heck`.
    #[test]
    fn spellings_never_change() {
        let table = [
            ("ADD_rr", "AddRr", "add_rr"),
            ("ADDrr", "AdDrr", "ad_drr"),
            ("ADD32rr", "Add32rr", "add32rr"),
            ("MOV8ri_ND", "Mov8riNd", "mov8ri_nd"),
            ("VADDPSZ128rmbk", "Vaddpsz128rmbk", "vaddpsz128rmbk"),
            ("V_ADD_F32_e64", "VAddF32E64", "v_add_f32_e64"),
            ("AsmString", "AsmString", "asm_string"),
            ("isFP", "IsFp", "is_fp"),
            ("HWEncoding", "HwEncoding", "hw_encoding"),
            ("isAsCheapAsAMove", "IsAsCheapAsAMove", "is_as_cheap_as_a_move"),
            ("iPTR", "IPtr", "i_ptr"),
            ("v2f16", "V2f16", "v2f16"),
            ("F32Imm", "F32Imm", "f32_imm"),
            ("f32Imm", "F32Imm", "f32_imm"),
            ("R0R1", "R0r1", "r0r1"),
            ("r0R1", "R0R1", "r0_r1"),
            ("R0_R1", "R0R1", "r0_r1"),
            ("R1_2", "R1_2", "r1_2"),
            ("X86_64", "X86_64", "x86_64"),
            ("int_x86", "IntX86", "int_x86"),
            ("sm_90a", "Sm90a", "sm_90a"),
            ("__a__b_", "AB", "a_b"),
            ("llvm.fma.f16", "LlvmFmaF16", "llvm_fma_f16"),
            ("cortex-a53", "CortexA53", "cortex_a53"),
            ("3DNow", "_3dNow", "_3d_now"),
        ];
        for (name, upper_camel, snake) in table {
            assert_eq!(variants(&[name]), [upper_camel]);
            assert_eq!(spell_all(&[name], Case::Snake, &[]), [snake]);
        }
    }

    #[test]
    fn repairs_what_rust_would_refuse() {
        assert_eq!(
            variants(&["2d", "self", "", "caf\u{e9} au lait"]),
            ["_2d", "Self_", "Unnamed", "CafAuLait"]
        );
        assert_eq!(
            spell_all(&["Type", "Name", "gen"], Case::Snake, &["name"]),
            ["type_", "name_", "gen_"]
        );
    }

    #[test]
    fn clashing_names_keep_their_own_spellings() {
        assert_eq!(variants(&["ALL", "all", "Other"]), ["ALL_", "all", "Other"]);
        assert_eq!(
            variants(&["Step-2", "Step2", "Step_2", "Step+2"]),
            ["Step_2_3", "Step2", "Step_2", "Step_2_2"]
        );
        assert_eq!(variants(&["", "_", "-"]), ["Unnamed", "Unnamed_", "Unnamed__2"]);
        assert_eq!(variants(&["__x", "_x", "x"]), ["_x_2", "_x", "x"]);
    }

    #[test]
    fn any_names_give_distinct_identifiers_in_any_order() {
        let pieces = ["", "a", "A", "_", "2", "-", "self", "Self", "ALL", "_2", "fn"];
        let mut names: Vec<_> = pieces
            .iter()
            .flat_map(|a| pieces.iter().flat_map(move |b| pieces.map(|c| format!("{a}{b}{c}"))))
            .collect();
        names.sort();
        names.dedup();
        for case in [Case::UpperCamel, Case::Snake] {
            let spellings = spell_all(&names, case, &["ALL"]);
            assert_eq!(spellings.iter().collect::<FxHashSet<_>>().len(), names.len());
            for spelling in &spellings {
                assert!(
                    spelling != "ALL"
                        && !spelling.starts_with(PRIVATE_PREFIX)
                        && syn::parse_str::<syn::Ident>(spelling).is_ok(),
                    "{spelling}"
                );
            }
            let reversed: Vec<_> = names.iter().rev().collect();
            assert!(spell_all(&reversed, case, &["ALL"]).iter().eq(spellings.iter().rev()));
        }
    }
}
