//! What each instruction does to memory: what its def states, and what its patterns add.
//!
//! A scheduler trusts these flags, so one that contradicts a pattern is an error.

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Record};

use super::pattern::Form;
use super::problem::Problem;
use super::read::dag::WrittenPattern;
use super::read::inline::Fragments;
use super::report::Problems;
use super::tree::{Node, Op};
use super::vocabulary::{Effects, Vocabulary};
use crate::isa::{is_set, optional, release};

/// The flags of an instruction that patterns have a say in.
#[derive(Clone, Copy)]
pub struct Flags {
    pub effects: Effects,
    pub is_bitcast: bool,
}

/// The effects as a def states them. `None` leaves one to its patterns.
struct Stated {
    may_load: Option<bool>,
    may_store: Option<bool>,
    has_side_effects: Option<bool>,
}

impl Stated {
    fn read(def: Record<'_>) -> Result<Self, Error> {
        Ok(Stated {
            may_load: optional(def, "mayLoad")?,
            may_store: optional(def, "mayStore")?,
            has_side_effects: optional(def, "hasSideEffects")?,
        })
    }

    fn first_unset(&self) -> Option<&'static str> {
        let fields = [
            ("mayLoad", self.may_load),
            ("mayStore", self.may_store),
            ("hasSideEffects", self.has_side_effects),
        ];
        fields.into_iter().find(|(_, value)| value.is_none()).map(|(name, _)| name)
    }

    /// An instruction may load or have side effects that its pattern does not show, as when it takes
    /// a constant from a pool or can trap. It cannot store in that way.
    fn contradiction(&self, pattern: Effects) -> Option<&'static str> {
        if pattern.may_load && self.may_load == Some(false) {
            Some("loads, but `mayLoad` is false")
        } else if pattern.may_store && self.may_store == Some(false) {
            Some("stores, but `mayStore` is false")
        } else if !pattern.may_store && self.may_store == Some(true) {
            Some("does not store, but `mayStore` is true")
        } else if pattern.has_side_effects && self.has_side_effects == Some(false) {
            Some("has side effects, but `hasSideEffects` is false")
        } else {
            None
        }
    }
}

/// One instruction, while the patterns are gone through.
struct Inference<'a> {
    stated: Stated,
    flags: Flags,
    /// The first pattern that has it as its only instruction settles the flags that are unset.
    settled_by: Option<Record<'a>>,
}

/// The flags of each instruction, and the defs that contradict them. `forms` has those of
/// instructions first.
pub(super) fn infer<'a>(
    vocabulary: &Vocabulary<'a>,
    forms: &[Form<'a>],
) -> Result<(Vec<Flags>, Problems<'a>), Error> {
    let instructions = &vocabulary.isa.instructions.all;
    let mut inferences = Vec::with_capacity(instructions.len());
    for instruction in instructions {
        let stated = Stated::read(instruction.described_by)?;
        let effects = Effects {
            may_load: stated.may_load == Some(true),
            may_store: stated.may_store == Some(true),
            has_side_effects: stated.has_side_effects == Some(true),
        };
        let flags = Flags { effects, is_bitcast: is_set(instruction.described_by, "isBitcast")? };
        inferences.push(Inference { stated, flags, settled_by: None });
    }

    let mut problems = Vec::new();
    for form in forms {
        let [(only, _)] = form.family.result.instructions()[..] else { continue };
        if let Some(problem) =
            inferences[only].add_pattern(vocabulary, form, instructions[only].def)
        {
            problems.push((form.family.def, problem));
        }
    }

    let may_guess = vocabulary.isa.instructions.options.may_guess_flags;
    for (inference, instruction) in inferences.iter_mut().zip(instructions) {
        let (None, Some(unset)) = (inference.settled_by, inference.stated.first_unset()) else {
            continue;
        };
        inference.flags.effects.has_side_effects |= inference.stated.has_side_effects.is_none();
        if !may_guess {
            let problem = Problem::new(format!("`{unset}` is unset, and no pattern tells it"));
            problems.push((
                instruction.def,
                problem.with_help("set it, or `guessInstructionProperties`"),
            ));
        }
    }

    for form in forms {
        if let Some(problem) = missing_flag(vocabulary, form, &inferences) {
            problems.push((form.family.def, problem));
        }
    }
    Ok((inferences.into_iter().map(|inference| inference.flags).collect_vec(), problems))
}

/// For each instruction, whether a pattern without effects can still change or contradict its flags,
/// once the `forms` of instructions are known.
pub(super) fn open_instructions<'a>(
    vocabulary: &Vocabulary<'a>,
    forms: &[Form<'a>],
) -> Result<Vec<bool>, Error> {
    let mut has_pattern = vec![false; vocabulary.isa.instructions.all.len()];
    for form in forms {
        if let Op::Instruction(instruction) = form.family.result.op {
            has_pattern[instruction] = true;
        }
    }
    let mut is_open = Vec::new();
    for (instruction, has_pattern) in vocabulary.isa.instructions.all.iter().zip(has_pattern) {
        let stated = Stated::read(instruction.described_by)?;
        is_open.push(match stated.first_unset() {
            Some(_) => !has_pattern,
            None => stated.may_store == Some(true),
        });
    }
    Ok(is_open)
}

/// Whether [`infer`] could make anything of `written`. `is_open` is from [`open_instructions`].
pub(super) fn may_bear_on_flags<'a>(
    vocabulary: &Vocabulary<'a>,
    fragments: &Fragments<'a>,
    is_open: &[bool],
    written: &WrittenPattern<'a>,
) -> bool {
    let has_effects = |node: &Node| !vocabulary.properties(node.op).effects.is_empty();
    let is_open = |node: &Node| matches!(node.op, Op::Instruction(index) if is_open[index]);
    fragments.any_node(&written.source, &has_effects)
        || fragments.any_node(&written.result, &is_open)
}

/// Gives each instruction of a pattern that is wrong the effects of its source. A flag too many only
/// holds a scheduler back, whereas a missing one lets it move a load past a store.
pub(super) fn add_possible<'a>(
    vocabulary: &Vocabulary<'a>,
    fragments: &Fragments<'a>,
    written: &WrittenPattern<'a>,
    flags: &mut [Flags],
) {
    let has = |effect: fn(Effects) -> bool| {
        fragments.any_node(&written.source, &|node| effect(vocabulary.properties(node.op).effects))
    };
    let effects = Effects {
        may_load: has(|it| it.may_load),
        may_store: has(|it| it.may_store),
        has_side_effects: has(|it| it.has_side_effects),
    };
    written.result.visit(&mut |node| {
        if let Op::Instruction(instruction) = node.op {
            flags[instruction].effects |= effects;
        }
    });
}

impl<'a> Inference<'a> {
    /// `form` has `instruction` as its only one.
    fn add_pattern(
        &mut self,
        vocabulary: &Vocabulary<'a>,
        form: &Form<'a>,
        instruction: Record<'a>,
    ) -> Option<Problem> {
        if self.settled_by.is_some() {
            return None;
        }
        if self.stated.first_unset().is_some() {
            self.settled_by = Some(form.family.def);
        }
        let (source, effects) = (&form.source, effects_of(vocabulary, &form.source));
        self.flags.effects |= effects;
        self.flags.is_bitcast |= form.family.def == instruction
            && effects.is_empty()
            && matches!(&source.children[..], [only] if only.is_leaf())
            && vocabulary.is_node(source.op, release::BITCAST);

        let contradiction = self.stated.contradiction(effects)?;
        let problem =
            Problem::new(format!("this pattern {contradiction} for `{}`", instruction.name()));
        Some(citing(problem, form, instruction))
    }
}

/// Some instruction of the result must have a flag for each effect of the source. Side effects stand for
/// a store, and a store for a load, since an intrinsic that has the one has the other.
fn missing_flag<'a>(
    vocabulary: &Vocabulary<'a>,
    form: &Form<'a>,
    inferences: &[Inference<'a>],
) -> Option<Problem> {
    let needed = effects_of(vocabulary, &form.source);
    if needed.is_empty() {
        return None;
    }
    let instructions = form.family.result.instructions();
    let mut flagged = Effects::default();
    for &(index, _) in &instructions {
        flagged |= inferences[index].flags.effects;
    }
    let (action, flag) = if needed.has_side_effects && !flagged.has_side_effects {
        ("has side effects", "hasSideEffects")
    } else if needed.may_store && !needed.has_side_effects && !flagged.may_store {
        ("stores", "mayStore")
    } else if needed.may_load && !needed.may_store && !flagged.may_load {
        ("loads", "mayLoad")
    } else {
        return None;
    };
    // A result that is only a value does away with the effect, as for a hint that is dropped.
    let &(first, _) = instructions.first()?;
    let instruction = vocabulary.isa.instructions.all[first].def;
    let problem = Problem::new(format!(
        "this pattern {action}, but no instruction of its result has `{flag}`"
    ));
    let mut problem = citing(problem, form, instruction);
    if let Some(other) = inferences[first].settled_by.filter(|&other| other != instruction) {
        problem = problem.with_note_at("its unset flags follow from this pattern", other);
    }
    Some(problem.with_help(format!("add `let {flag} = true` to the instruction that does so")))
}

fn citing<'a>(problem: Problem, form: &Form<'a>, instruction: Record<'a>) -> Problem {
    if form.family.def == instruction {
        return problem;
    }
    problem.with_note_at(format!("`{}` is defined here", instruction.name()), instruction)
}

fn effects_of<'a>(vocabulary: &Vocabulary<'a>, source: &Node<'a>) -> Effects {
    let mut effects = Effects::default();
    source.visit(&mut |node| effects |= vocabulary.properties(node.op).effects);
    effects
}
