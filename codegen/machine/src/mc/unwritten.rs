//! What the hooks of one of LLVM's back ends still lack: `--list-hooks`, and the error for it.

#[cfg(feature = "cli")]
use std::cmp::Reverse;

use tdgen_dsl::Error;
use tdgen_dsl::collecting::Collect;

use super::instructions::Instructions;
use super::meanings::Job;
use super::mistakes::Mistakes;

/// Without `--allow-unwritten-hooks`, every instruction must be usable.
pub(super) fn refuse_any(instructions: &mut Instructions<'_>) -> Result<(), Error> {
    let mut mistakes = Mistakes::default();
    let mut reported = rustc_hash::FxHashSet::default();
    for instruction in instructions.iter_mut().flatten() {
        let def = instruction.def;
        let unwritten = instruction.unwritten.iter().filter(|&hook| reported.insert(hook.clone()));
        let errors = unwritten.map(|hook| {
            let class =
                if hook.job == Job::Parse { "a declaration" } else { "an `OperandMeaning`" };
            def.error(format!(
                "`{}` needs {class} for `{}`, which no method can stand for",
                def.name(),
                hook.name
            ))
        });
        for error in errors.chain(instruction.flaw.take()).collect_vec() {
            mistakes.add(error.with_help(
                "with `--allow-unwritten-hooks`, it is reported as unsupported instead",
            ))?;
        }
    }
    mistakes.finish()
}

/// A table of the hooks that nothing declares, with those first that would make most instructions usable.
///
/// # Errors
///
/// If the records are no machine, or a declaration is wrong.
#[cfg(feature = "cli")]
pub fn list_hooks(records: &tdgen_dsl::Records) -> Result<String, Error> {
    let isa = crate::isa::Isa::read(records)?;
    let code = super::MachineCode::read(
        &isa,
        super::Options { allows_unwritten_hooks: true, has_parser: true },
    )?;
    code.require_encodings()?;
    let all = || code.instructions.iter().flatten();
    // For each hook: how many lack only that, and how many lack it at all.
    let mut counts: rustc_hash::FxHashMap<_, (usize, usize)> = Default::default();
    for instruction in all() {
        let is_for_parser = |job| job == Job::Parse;
        for hook in &instruction.unwritten {
            let others = instruction.unwritten.iter().filter(|other| *other != hook);
            let is_alone = others
                .into_iter()
                .all(|other| is_for_parser(other.job) && !is_for_parser(hook.job));
            let (alone, needed) = counts.entry(hook).or_default();
            *alone += usize::from(is_alone && instruction.flaw.is_none());
            *needed += 1;
        }
    }
    let mut rows = counts.into_iter().collect_vec();
    rows.sort_by_key(|&(hook, counts)| (hook.job == Job::Parse, Reverse(counts), hook));

    let mut text = String::new();
    if !rows.is_empty() {
        text += "UNLOCKS  NEEDED BY  JOB          HOOK\n";
    }
    for (hook, (alone, needed)) in rows {
        let job = match hook.job {
            Job::Decode => "decode",
            Job::Encode => "encode",
            Job::Print => "print",
            Job::Parse => "parse",
            Job::DecodeInstruction | Job::FinishEncoding => "instruction",
            Job::Declare => "declaration",
        };
        text += &format!(
            "{alone:7}  {needed:9}  {job:11}  {}\n",
            hook.name.replace(char::is_control, " ")
        );
    }
    let usable = all().filter(|it| it.is_supported()).count();
    let parsed = all().filter(|it| it.is_supported() && it.unwritten.is_empty()).count();
    text += &format!(
        "{usable} of {} instructions can be decoded, printed and encoded, and {parsed} also parsed.\n",
        all().count()
    );
    let flaws = all().filter_map(|it| it.flaw.as_ref()?.diagnostics().first()).collect_vec();
    if let Some(first) = flaws.first() {
        text += &format!("{} need more than hooks. The first: {}\n", flaws.len(), first.message());
    }
    if crate::isa::defs_if_any(records, super::format::CLASS).is_empty() {
        text +=
            "No `MachineCodeFormat` gives the byte order, which is so taken to be little-endian.\n";
    }
    Ok(text)
}
