//! What lets a later release add to generated code without breaking the crate that includes it.

const MACHINE: &str = include_str!(concat!(env!("OUT_DIR"), "/small/machine.rs"));
const PACKED_MACHINE: &str = include_str!(concat!(env!("OUT_DIR"), "/packed/machine.rs"));
const MACHINE_CODE: &str = include_str!(concat!(env!("OUT_DIR"), "/mc/byte.rs"));
const LEGALIZER: &str = include_str!(concat!(env!("OUT_DIR"), "/alone/legalizer.rs"));

/// The types that have a member called `member`, in order.
fn types_with<'a>(code: &'a str, member: &str) -> Vec<&'a str> {
    let name_before = |(at, _): (usize, &str)| {
        let start = code[..at].rfind("pub enum ").max(code[..at].rfind("pub struct ")).unwrap();
        code[start..].split([' ', '<']).nth(2).unwrap()
    };
    code.match_indices(member).map(name_before).collect()
}

#[test]
fn types_that_can_grow_have_a_hidden_member() {
    let (variant, field) = ("    __Future,", "    pub __future:");
    assert_eq!(
        types_with(MACHINE, variant),
        ["IntrinsicType", "AsmPiece", "Operand", "Replacement"]
    );
    assert_eq!(types_with(MACHINE, field), ["OperandInfo", "AsmOperand"]);
    assert_eq!(types_with(LEGALIZER, variant), ["Action", "Term", "TypeOf"]);
    assert_eq!(
        types_with(LEGALIZER, field),
        ["OperandInfo", "Scope", "Rule", "Combine", "Rewrite"]
    );
}

#[test]
fn so_have_those_of_machine_code() {
    let module = MACHINE_CODE.split_once("pub mod mc").unwrap().1;
    assert_eq!(
        types_with(module, "    __Future,"),
        ["Operand", "BuildError", "Piece", "EncodeError", "DecodeError", "ParseErrorKind"]
    );
    assert_eq!(types_with(module, "    pub __future:"), ["OperandError", "Decoded"]);
}

#[test]
fn private_items_have_the_reserved_prefix() {
    for code in [MACHINE, PACKED_MACHINE] {
        let private = code.lines().filter_map(|line| {
            let (keyword, rest) = line.split_once(' ')?;
            ["const", "enum", "fn", "static", "struct", "trait"].contains(&keyword).then_some(rest)
        });
        let (reserved, others): (Vec<_>, Vec<_>) = private.partition(|it| it.starts_with("__"));
        assert!(!reserved.is_empty() && others.is_empty(), "{others:?}");
    }
}
