//! What PTX calls each symbol.

use crate::dag::Symbol;
use crate::error::Fallible;
use crate::ir::{Header, Linkage, Module};

/// A name that no other file sees is changed if PTX does not allow it.
pub(super) fn global(module: &Module, header: &Header) -> Fallible<String> {
    let Header { id, name, position, linkage, .. } = header;
    let is_allowed = name.chars().all(is_in_identifier)
        && !name.starts_with(|c: char| c.is_ascii_digit())
        && !matches!(name.as_str(), "" | "_" | "$" | "WARP_SZ");
    if is_allowed {
        return Ok(name.clone());
    }
    if *linkage != Linkage::Internal {
        return Err(position.error(format!("PTX does not allow the name `{name}`")));
    }
    Ok(unused(module, format!("${}${}", name.replace(|c| !is_in_identifier(c), "_"), id.0)))
}

fn is_in_identifier(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '$')
}

/// A name of ours, made longer until it hides none of the module's.
pub(super) fn unused(module: &Module, mut name: String) -> String {
    while module.contents.global_ids.contains_key(&name) {
        name.push('_');
    }
    name
}

/// `function` is the name of the one that it is used in.
pub(super) fn symbol(module: &Module, function: &str, symbol: Symbol) -> Fallible<String> {
    let name = match symbol {
        Symbol::Global(id) => {
            return global(module, module.entity(id, Default::default())?.header());
        }
        Symbol::Library(name) => return Ok(name.to_owned()),
        Symbol::Object(number) => format!("__local{number}"),
        Symbol::Parameter(number) => format!("{function}_param_{number}"),
        Symbol::Result => "func_retval0".to_owned(),
        Symbol::Argument(number) => format!("param{number}"),
        Symbol::Returned => "retval0".to_owned(),
    };
    Ok(unused(module, name))
}

pub(super) fn label(module: &Module, number: usize) -> String {
    unused(module, format!("$L{number}"))
}
