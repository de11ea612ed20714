//! `--print-patterns`: the rules, in the notation of the comments that `llvm-tblgen -gen-dag-isel` writes.

use std::fmt::{self, Write};

use super::Compiled;
use super::infer::Typing;
use super::tree::{Leaf, Node, Op};
use super::vocabulary::Vocabulary;
use crate::isa::{TypeSet, release};

pub(super) fn write_all(out: &mut impl Write, compiled: &Compiled<'_>) -> fmt::Result {
    let vocabulary = &compiled.vocabulary;
    for (index, rule) in compiled.rules.iter().enumerate() {
        let (form, typing) = compiled.parts_of(rule);
        let location = form.family.def.location();
        write!(out, "{}// {index}: ", if index == 0 { "" } else { "\n" })?;
        let file = location.path().file_name().unwrap_or_default().to_string_lossy();
        write!(out, "{} at {}:{}", shown(form.family.def.name()), shown(&file), location.line())?;
        let predicates = form.family.predicates.iter().map(|&predicate| (predicate, true));
        let modes =
            rule.modes.iter().map(|&(mode, holds)| (vocabulary.isa.modes.defs[mode.0], holds));
        for (position, (def, holds)) in predicates.chain(modes).enumerate() {
            let separator = if position == 0 { " if " } else { ", " };
            write!(out, "{separator}{}{}", if holds { "" } else { "not " }, shown(def.name()))?;
        }
        let tree = |node| Shown { vocabulary, typing: Some(typing), node };
        writeln!(out, "\nSrc: {} - Complexity = {}", tree(&form.source), rule.rank.complexity.0)?;
        writeln!(out, "Dst: {}", tree(&form.family.result))?;
    }
    Ok(())
}

/// A name cannot start a line of its own, or reach the terminal as an escape.
fn shown(name: &str) -> std::borrow::Cow<'_, str> {
    if name.contains(|letter| !matches!(letter, ' '..='~')) {
        name.escape_debug().to_string().into()
    } else {
        name.into()
    }
}

pub(super) struct Shown<'n, 'a> {
    pub vocabulary: &'n Vocabulary<'a>,
    /// Without one, the tree is shown much as it would be written.
    pub typing: Option<&'n Typing>,
    pub node: &'n Node<'a>,
}

impl fmt::Display for Shown<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Shown { vocabulary, typing, node } = *self;
        let types = &vocabulary.isa.types;
        let write_types = |f: &mut fmt::Formatter, set: TypeSet| {
            let mut before = ":{ *:[";
            for ty in set.iter() {
                f.write_str(std::mem::replace(&mut before, " "))?;
                f.write_str(&shown(types[ty].label))?;
            }
            f.write_str("] }")
        };
        let intrinsic = if let (Op::Intrinsic(index), Some(_)) = (node.op, typing) {
            Some(index)
        } else {
            None
        };
        match (node.op, node.def) {
            _ if intrinsic.is_some() => {
                let kind = if node.slots.is_empty() {
                    0
                } else if vocabulary.properties(node.op).has_chain {
                    1
                } else {
                    2
                };
                write!(f, "({}", release::INTRINSIC_NODES[kind])?;
            }
            (Op::Leaf(Leaf::Int(number)), _) => write!(f, "{number}")?,
            (_, None) => f.write_str("?")?,
            (Op::Leaf(_), Some(def)) => f.write_str(&shown(def.name()))?,
            (_, Some(def)) => write!(f, "({}", shown(def.name()))?,
        }
        for slot in node.slots.clone() {
            typing
                .and_then(|typing| typing.set_at(slot))
                .map_or(Ok(()), |set| write_types(f, set))?;
        }
        let mut separator = " ";
        if let Some(index) = intrinsic {
            write!(f, " {}", index + 1)?;
            write_types(f, TypeSet::of(types.pointer))?;
            separator = ", ";
        }
        for node in &node.children {
            write!(f, "{}{}", std::mem::replace(&mut separator, ", "), Shown { node, ..*self })?;
        }
        f.write_str(if node.is_leaf() { "" } else { ")" })?;

        for check in &node.checks {
            let scope = if check.scope == 0 || typing.is_none() {
                String::new()
            } else {
                format!("{}:", check.scope)
            };
            write!(
                f,
                "<<P:{scope}Predicate_{}>>",
                shown(vocabulary.fragments[check.fragment].def.name())
            )?;
        }
        if let Some(transform) = node.transform {
            write!(f, "<<X:{}>>", shown(transform.name()))?;
        }
        if let Some(name) = node.name {
            write!(f, ":${}", shown(name))?;
        }
        let mut check_operands = node.check_operands.iter().filter(|_| typing.is_some());
        check_operands.try_for_each(|(scope, name)| write!(f, ":$pred:{scope}:{}", shown(name)))
    }
}
