//! `--print-patterns`: the rules, in the notation of the comments that `llvm-tblgen -gen-dag-isel` writes.

use std::fmt::{self, Write};

use super::compiled::Compiled;
use super::show::{Shown, escaped};

pub(super) fn write_all(out: &mut impl Write, compiled: &Compiled<'_>) -> fmt::Result {
    let vocabulary = &compiled.vocabulary;
    for (index, rule) in compiled.rules.iter().enumerate() {
        let (form, typing) = compiled.parts_of(rule);
        let location = form.family.def.location();
        write!(out, "{}// {index}: ", if index == 0 { "" } else { "\n" })?;
        let file = location.path().file_name().unwrap_or_default().to_string_lossy();
        write!(
            out,
            "{} at {}:{}",
            escaped(form.family.def.name()),
            escaped(&file),
            location.line()
        )?;
        let predicates = form.family.predicates.iter().map(|&predicate| (predicate, true));
        let modes =
            rule.modes.iter().map(|&(mode, holds)| (vocabulary.isa.modes.defs[mode.0], holds));
        for (position, (def, holds)) in predicates.chain(modes).enumerate() {
            let separator = if position == 0 { " if " } else { ", " };
            write!(out, "{separator}{}{}", if holds { "" } else { "not " }, escaped(def.name()))?;
        }
        let tree = |node| Shown { vocabulary, typing: Some(typing), node };
        writeln!(out, "\nSrc: {} - Complexity = {}", tree(&form.source), rule.rank.complexity.0)?;
        writeln!(out, "Dst: {}", tree(&form.family.result))?;
    }
    Ok(())
}
