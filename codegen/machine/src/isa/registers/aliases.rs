//! An alias of a register is also one of each register that covers it.

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_dsl::Error;
use tdgen_dsl::sorting::Order;

use super::{Register, Registers, positions_in};

/// Sets `touches`.
pub(super) fn spread(registers: &mut Registers<'_>) -> Result<(), Error> {
    let mut aliases = vec![Vec::new(); registers.all.len()];
    let mut wholes = vec![Vec::new(); registers.all.len()];
    for (position, register) in registers.all.iter().enumerate() {
        for alias in positions_in(register.def, "Aliases", &registers.positions)? {
            aliases[position].push(alias);
            aliases[alias].push(position);
        }
        for part in &register.parts {
            wholes[part.register].push(position);
        }
    }
    for (position, aliases) in aliases.iter().enumerate() {
        if !aliases.is_empty() {
            for whole in covering(position, &registers.all, &wholes, &mut FxHashMap::default()) {
                registers.all[whole].touches.extend(aliases);
            }
        }
    }
    for register in &mut registers.all {
        register.touches.order();
        register.touches.dedup();
    }
    Ok(())
}

/// The registers that cover `register`: those built on it, and those that cover all that fills it.
fn covering(
    register: usize,
    all: &[Register<'_>],
    wholes: &[Vec<usize>],
    memo: &mut FxHashMap<usize, FxHashSet<usize>>,
) -> FxHashSet<usize> {
    if let Some(known) = memo.get(&register) {
        return known.clone();
    }
    let mut found = FxHashSet::default();
    if let [first, others @ ..] = &all[register].parts[..]
        && all[register].is_filled
    {
        found = covering(first.register, all, wholes, memo);
        for part in others {
            found = &found & &covering(part.register, all, wholes, memo);
        }
    } else {
        let mut waiting = vec![register];
        while let Some(next) = waiting.pop() {
            if found.insert(next) {
                waiting.extend(&wholes[next]);
            }
        }
    }
    memo.insert(register, found.clone());
    found
}
