//! Folds shifts by 16 into instructions that can read or write the high half of a register.

use super::program::{Bank, Part, Program, Word};
use super::tables::{Gcn, Predicate};

pub(super) fn fold_halves(program: &mut Program) {
    if !program.holds(Predicate::HasSdwa) {
        return;
    }
    let mut writer = vec![None; program.words.len()];
    let mut readers = vec![Vec::new(); program.words.len()];
    let end = program.instructions.len();
    for (index, instruction) in program.instructions.iter().enumerate() {
        instruction.writes().for_each(|word| writer[word] = Some(index));
        instruction.reads().for_each(|word| readers[word].push(index));
    }
    for returned in &program.returned {
        if let Part::Word(word) = returned.part {
            readers[word].push(end);
        }
    }

    // In this form a mask has to be in vcc, so no other may be made while it is live.
    let makes_mask = |index: usize| {
        program.instructions[index].writes().any(|w| program.words[w].bank == Bank::Mask)
    };
    let is_alone = |mask: Word| match (writer[mask], readers[mask].last()) {
        (Some(first), Some(&last)) => !(first + 1..last).any(makes_mask),
        _ => true,
    };
    let mut is_able: Vec<_> = (program.instructions.iter())
        .map(|instruction| {
            instruction.gcn.has_sdwa_form() && program.masks(instruction).all(is_alone)
        })
        .collect();
    is_able.push(false);

    let mut is_folded = vec![false; end];
    for (index, is_folded) in is_folded.iter_mut().enumerate() {
        let shift = &program.instructions[index];
        let (Some(from), Some(to)) = (shift.reads().next(), shift.writes().next()) else {
            continue;
        };
        match (shift.gcn, writer[from]) {
            (Gcn::FromHighHalf, _) if readers[to].iter().all(|&reader| is_able[reader]) => {
                for &reader in &readers[to] {
                    for source in &mut program.instructions[reader].sources {
                        if source.parts == [Part::Word(to)] {
                            (source.parts[0], source.is_high_half) = (Part::Word(from), true);
                        }
                    }
                }
            }
            (Gcn::ToHighHalf, Some(maker)) if is_able[maker] && readers[from].len() == 1 => {
                let maker = &mut program.instructions[maker];
                (maker.results[0][0], maker.writes_high_half) = (to, true);
            }
            _ => continue,
        }
        *is_folded = true;
    }
    let mut is_folded = is_folded.into_iter();
    program.instructions.retain(|_| is_folded.next() == Some(false));
}
