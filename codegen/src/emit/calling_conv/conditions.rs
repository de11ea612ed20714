//! What a `CCPredicateAction` asks.
//!
//! LLVM writes even its standard conditions as C++. Those are known here by their exact text, and any
//! other text is a hook.

use tdgen_dsl::{Error, Record};

use super::CONDITION;
use crate::emit::machine::hooks::Hook;
use crate::isa::{Code, optional};

pub(super) enum Condition<'a> {
    Types(Vec<Record<'a>>),
    /// With a variant of the template's `Flag`.
    Flag {
        name: &'a str,
        is_set: bool,
    },
    Convention(&'a str),
    AddressSpace(u32),
    Hook(Hook<'a>),
}

/// The `X` of each `ArgFlags.isX()` that an `Argument` has a field for.
const ARGUMENT_FLAGS: [&str; 15] = [
    "ByVal",
    "CFGuardTarget",
    "InConsecutiveRegs",
    "InReg",
    "Nest",
    "Pointer",
    "Preallocated",
    "Returned",
    "SExt",
    "SRet",
    "Split",
    "SwiftAsync",
    "SwiftError",
    "SwiftSelf",
    "ZExt",
];
const VAR_ARG: &str = "VarArg";

pub(super) fn read(def: Record<'_>) -> Result<Condition<'_>, Error> {
    if def.is_subclass_of("CCIfType") {
        return Ok(Condition::Types(def.get("VTs")?));
    }
    if def.is_subclass_of("CCIf") {
        return of_code(Code::read(def, "Predicate")?);
    }
    if def.is_subclass_of("CCIfCC") {
        return Ok(Condition::Convention(unqualified(def.get("Id")?)));
    }
    if def.is_subclass_of("CCIfPtrAddrSpace") {
        return Ok(Condition::AddressSpace(def.get("AddressSpace")?));
    }
    match optional::<&str>(def, "Flag")? {
        Some(name) if name == VAR_ARG || ARGUMENT_FLAGS.contains(&name) => {
            Ok(Condition::Flag { name, is_set: def.get("IsSet")? })
        }
        _ => Err(def
            .error("this condition is of no known kind")
            .with_help("derive it from a class such as `CCIfType`, or write Rust in a `CCIf`")),
    }
}

fn of_code(code: Code<'_>) -> Result<Condition<'_>, Error> {
    let mut hook = Hook::new(&CONDITION, code);
    if code.is_written() {
        return Ok(Condition::Hook(hook));
    }
    let text = code.text.trim();
    let (positive, is_set) = text.strip_prefix('!').map_or((text, true), |rest| (rest, false));
    let flag = between(positive, "ArgFlags.is", "()").filter(|it| ARGUMENT_FLAGS.contains(it));
    if let Some(name) = flag.or((positive == "State.isVarArg()").then_some(VAR_ARG)) {
        return Ok(Condition::Flag { name, is_set });
    }
    if let Some(id) = text.strip_prefix("State.getCallingConv() == ").map(unqualified)
        && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    {
        return Ok(Condition::Convention(id));
    }
    let space = between(text, "(ArgFlags.isPointer() && ArgFlags.getPointerAddrSpace() == ", ")");
    if let Some(space) = space.and_then(|number| number.parse().ok()) {
        return Ok(Condition::AddressSpace(space));
    }
    // Most start with the same long way to the subtarget, which would leave nothing to a name.
    let after = text.split_once("getSubtarget").and_then(|(_, rest)| rest.split_once('.'));
    if let Some((_, question)) = after {
        hook.words = format!("{}{question}", if is_set { "" } else { "!" });
    }
    Ok(Condition::Hook(hook))
}

fn between<'t>(text: &'t str, start: &str, end: &str) -> Option<&'t str> {
    text.strip_prefix(start)?.strip_suffix(end)
}

fn unqualified(id: &str) -> &str {
    id.strip_prefix("CallingConv::").unwrap_or(id)
}
