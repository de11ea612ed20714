//! `--print-patterns`: the rules, in the notation of the comments that `llvm-tblgen -gen-dag-isel` writes.

use std::fmt::{self, Write};

use super::compiled::Compiled;
use super::ids::Id;
use super::order::Rule;
use super::pattern::Form;
use super::problem::abridged;
use super::show::{Shown, escaped};
use super::spelling;
use super::tree::Op;

/// Each rule keeps its number, whichever others are wanted.
pub(super) fn write(
    out: &mut dyn Write,
    compiled: &Compiled<'_>,
    is_wanted: &dyn Fn(&Rule) -> bool,
) -> fmt::Result {
    let vocabulary = &compiled.vocabulary;
    let mut separator = "";
    for (index, rule) in compiled.rules.iter().enumerate().filter(|(_, rule)| is_wanted(rule)) {
        let (form, typing) = compiled.parts_of(rule);
        let (def, location) = (form.family.def, form.family.def.location());
        let file = location.path().file_name().unwrap_or_default().to_string_lossy();
        let (name, file) = (escaped(def.name()), escaped(&file));
        write!(out, "{separator}// {index}: {name} at {file}:{}", location.line())?;
        let conditions = spelling::conditions(compiled, rule);
        if !conditions.is_empty() {
            write!(out, " if {}", conditions.join(", "))?;
        }
        for meaning in meanings_of_numbers(compiled, form) {
            write!(out, "; {meaning}")?;
        }
        let tree = |node| Shown { vocabulary, typing: Some(typing), node };
        writeln!(out, "\nSrc: {} - Complexity = {}", tree(&form.source), rule.rank.complexity.0)?;
        writeln!(out, "Dst: {}", tree(&form.family.result))?;
        separator = "\n";
    }
    Ok(())
}

/// What each number in LLVM's notation stands for: an intrinsic, or an anonymous def.
fn meanings_of_numbers<'a>(compiled: &Compiled<'a>, form: &Form<'a>) -> Vec<String> {
    let mut meanings = Vec::new();
    for tree in [&form.source, &form.family.result] {
        tree.visit(&mut |node| {
            let mut own = Vec::new();
            if let Op::Intrinsic(id) = node.op {
                own.push(format!("{} is {}", id.index() + 1, escaped(node.def_name())));
            }
            let checks =
                node.checks.iter().map(|check| compiled.vocabulary.fragments[check.fragment].def);
            for def in checks.chain(node.def).chain(node.transform).filter(|def| def.is_anonymous())
            {
                own.push(format!("{} is {}", def.name(), abridged(spelling::name(def))));
            }
            own.retain(|meaning| !meanings.contains(meaning));
            meanings.append(&mut own);
        });
    }
    meanings
}
