//! Writes the heads of functions, and the declarations of what they use.

use super::tables::Directive;
use super::{Nvptx, convention, names, variables};
use crate::dag::{Passing, Prototype, Symbol};
use crate::denormals::Denormals;
use crate::error::Fallible;
use crate::ir::{Attribute, Entity, Function, Header, Linkage, Module};
use crate::target::Target;
use crate::text::joined;

/// No function starts at an address that is less aligned.
const FUNCTION_ALIGNMENT: u64 = 8;

pub(super) fn linkage(header: &Header) -> &'static str {
    match header.linkage {
        Linkage::External if !header.attributes.has("comdat") => ".visible ",
        Linkage::External | Linkage::Weak => ".weak ",
        Linkage::Internal => "",
        Linkage::Elsewhere => ".extern ",
    }
}

/// Only the parameters of a kernel say what kind of number they hold.
pub(super) fn parameter(passing: Passing, name: &str, is_kernel: bool) -> String {
    match passing {
        Passing::Bytes(layout) => {
            format!(".param .align {} .b8 {name}[{}]", layout.alignment, layout.size)
        }
        Passing::Scalar(lane) if !is_kernel => format!(".param .b{} {name}", lane.bits()),
        Passing::Scalar(lane) if lane.format().is_some() => {
            format!(".param .f{} {name}", lane.bits())
        }
        Passing::Scalar(lane) => format!(".param .u{} {name}", lane.bits()),
    }
}

/// A function's kind, result, name and parameters. `gap` goes before each parameter.
fn signature(
    module: &Module,
    name: &str,
    prototype: &Prototype,
    is_kernel: bool,
    gap: &str,
) -> Fallible<String> {
    let declare =
        |passing, symbol| Ok(parameter(passing, &names::symbol(module, name, symbol)?, is_kernel));
    let mut parameters = Vec::new();
    for (index, &passing) in prototype.parameters.iter().enumerate() {
        parameters.push(declare(passing, Symbol::Parameter(index))?);
    }
    let kind = match prototype.result {
        _ if is_kernel => ".entry".to_owned(),
        Some(passing) => format!(".func ({})", declare(passing, Symbol::Result)?),
        None => ".func".to_owned(),
    };
    if gap.is_empty() {
        return Ok(format!("{kind} {name}({})", joined(parameters)));
    }
    let lines: Vec<_> = parameters.iter().map(|parameter| format!("{gap}{parameter}")).collect();
    Ok(format!("{kind} {name}({}\n)", lines.join(",")))
}

fn function_signature(module: &Module, function: &Function, gap: &str) -> Fallible<String> {
    let is_kernel = convention::is_kernel(&function.signature, function.header.position)?;
    let prototype = convention::prototype(&function.signature, is_kernel)?;
    let name = names::global(module, &function.header)?;
    Ok(linkage(&function.header).to_owned()
        + &signature(module, &name, &prototype, is_kernel, gap)?)
}

/// All that comes before the body of a function.
pub(super) fn head(target: &Nvptx, module: &Module, function: &Function) -> Fallible<String> {
    let Header { attributes, position, .. } = &function.header;
    if attributes.number("align") > Some(FUNCTION_ALIGNMENT) {
        return Err(
            position.error(format!("a function's `align` can be {FUNCTION_ALIGNMENT} at most"))
        );
    }
    let mut head = function_signature(module, function, "\n\t")?;
    // These are about a launch, so on another function they say nothing.
    if convention::is_kernel(&function.signature, *position)? {
        for &directive in Directive::ALL {
            if let Some(attribute) = attributes.get(directive.attribute()) {
                head += &launch_bound(target, function, directive, attribute)?;
            }
        }
    }
    Ok(head)
}

fn launch_bound(
    target: &Nvptx,
    function: &Function,
    directive: Directive,
    attribute: &Attribute,
) -> Fallible<String> {
    let error = |what: String| Err(attribute.position.error(format!("`{}` {what}", attribute.key)));
    if !target.predicates(Denormals::default()).contains_all(directive.predicates()) {
        return error(format!("is not supported on {}", target.processor()));
    }
    if let Some(other) =
        directive.excludes().filter(|it| function.header.attributes.has(it.attribute()))
    {
        return error(format!("cannot be given with `{}`", other.attribute()));
    }
    let numbers = attribute.value.split(',').map(|word| word.trim().parse::<u32>().ok());
    let numbers = numbers.collect::<Option<Vec<_>>>().unwrap_or_default();
    let before = directive.before().map(|text| format!("\n{text}"));
    let most = directive.most_numbers() as usize;
    match before {
        _ if !(1..=most).contains(&numbers.len()) => {}
        Some(before) if numbers.iter().all(|&number| number == 0) => return Ok(before),
        _ if numbers.contains(&0) => {}
        _ => {
            return Ok(format!(
                "{}\n{} {}",
                before.unwrap_or_default(),
                directive.text(),
                joined(numbers)
            ));
        }
    }
    let expected = if most == 1 { "a number".to_owned() } else { format!("up to {most} numbers") };
    error(format!("takes {expected} above 0, not `{}`", attribute.value))
}

/// What must come before any use of a function or a variable. Variables are defined before their uses.
pub(super) fn of_global(module: &Module, entity: Entity) -> Fallible<Option<String>> {
    let text = match entity {
        Entity::Function(function) => function_signature(module, function, "")?,
        Entity::Variable(variable) if variable.header.linkage == Linkage::Elsewhere => {
            variables::extern_declaration(module, variable)?
        }
        Entity::Variable(_) => return Ok(None),
    };
    Ok(Some(format!("\n{text};\n")))
}

pub(super) fn of_library(module: &Module, name: &str, prototype: &Prototype) -> Fallible<String> {
    Ok(format!("\n.extern {};\n", signature(module, name, prototype, false, "")?))
}

/// What a call through a pointer says of its callee.
pub(super) fn of_pointer(prototype: &Prototype) -> String {
    let unnamed = |&passing: &Passing| parameter(passing, "_", false);
    let result = prototype.result.as_ref().map(|result| format!("({}) ", unnamed(result)));
    let parameters = joined(prototype.parameters.iter().map(unnamed));
    format!(".callprototype {}_ ({parameters});", result.unwrap_or_default())
}
