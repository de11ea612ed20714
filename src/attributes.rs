//! Refuses each attribute that would change behaviour or the ABI, unless the target honours it.

use crate::common::{Demand, Hint};
use crate::error::Fallible;
use crate::ir::{Attribute, Attributes, Signature};
use crate::target::Target;

pub(crate) fn check(target: &dyn Target, attributes: &Attributes) -> Fallible<()> {
    for Attribute { key, is_quoted, position, .. } in &attributes.0 {
        let fits = |pattern: &str| match pattern.strip_suffix('*') {
            Some(prefix) => key.starts_with(prefix),
            None => key == pattern,
        };
        // Anyone may make up an attribute in quotes, so those are harmless unless they are known not to be.
        let may_matter = !is_quoted || Demand::ALL.iter().any(|demand| fits(demand.text()));
        if may_matter && !Hint::ALL.iter().any(|hint| fits(hint.text())) && !target.honours(key) {
            return Err(
                position.error(format!("`{key}` is not supported on {}", target.processor()))
            );
        }
    }
    Ok(())
}

pub(crate) fn check_slots(target: &dyn Target, signature: &Signature) -> Fallible<()> {
    let mut slots = signature.parameters.iter().chain([&signature.result]);
    slots.try_for_each(|slot| check(target, &slot.attributes))
}
