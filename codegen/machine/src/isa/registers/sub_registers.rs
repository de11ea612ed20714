//! Works out which sub-register each index names in each register.
//!
//! An index names, in this order of precedence:
//!
//! 1. a part that the register states;
//! 2. what it names in the first such part that has it;
//! 3. what its `ComposedOf` lead to;
//! 4. a register that is put together from the right pieces, as `Q0` is in `D0_D1_D2`.
//!
//! For the last, each index is spelt as a row of atoms, the indexes that are made of no others. A
//! register's spelling within a larger one is that of its parts, end to end.

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_dsl::Error;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::sorting::Order;

use super::{Index, Register, order};
use crate::isa::misuse;

/// Far above what LLVM's back ends need. It also bounds how deep generated code recurses.
const MOST_PARTS: usize = 1024;

#[derive(Clone, Copy)]
pub struct SubRegister {
    pub index: usize,
    pub register: usize,
    /// Which of the largest parts it is or lies in, unless it was put together.
    pub within: Option<usize>,
}

/// Sets `sub_registers`.
pub(super) fn find(
    all: &mut [Register<'_>],
    indexes: &[Index<'_>],
    parts_first: &[usize],
) -> Result<(), Error> {
    let mut table = Table::new(indexes);
    // For each register, its stated parts at any depth.
    let mut trees = vec![Vec::new(); all.len()];
    // How many undivided pieces each has.
    let mut extents = vec![0; all.len()];
    for &position in parts_first {
        let register = &all[position];
        name_stated_parts(all, register, &mut table);
        trees[position] = tree(all, register, &trees, &table)?;
        table.compose(all);
        let in_parts: usize = register.parts.iter().map(|part| extents[part.register]).sum();
        extents[position] = in_parts + usize::from(!register.is_filled);
        all[position].sub_registers = table.take();
    }

    let mut joiner = Joiner::new(all, indexes, extents);
    // A part's joined sub-registers may lie elsewhere in the whole, so they are not inherited.
    for &position in parts_first {
        if all[position].is_joinable && trees[position].len() > 1 {
            for &found in &all[position].sub_registers {
                table.add(found);
            }
            joiner.join(all, position, &mut table);
            table.compose(all);
            all[position].sub_registers = table.take();
        }
    }
    Ok(())
}

/// The sub-registers of one register, while they are being found.
struct Table {
    found: Vec<SubRegister>,
    /// For each index.
    is_taken: Vec<bool>,
    /// For each index, those that have it as their outer one.
    compositions: Vec<Vec<Composition>>,
}

#[derive(Clone, Copy)]
struct Composition {
    inner: usize,
    result: usize,
}

impl Table {
    fn new(indexes: &[Index<'_>]) -> Self {
        let mut compositions = vec![Vec::new(); indexes.len()];
        for (result, index) in indexes.iter().enumerate() {
            if let Some([outer, inner]) = index.composed_of {
                compositions[outer].push(Composition { inner, result });
            }
        }
        Table { found: Vec::new(), is_taken: vec![false; indexes.len()], compositions }
    }

    /// The first meaning of an index stays.
    fn add(&mut self, found: SubRegister) {
        if !self.is_taken[found.index] {
            self.is_taken[found.index] = true;
            self.found.push(found);
        }
    }

    fn compose(&mut self, all: &[Register<'_>]) {
        let mut next = 0;
        while let Some(&outer) = self.found.get(next) {
            for at in 0..self.compositions[outer.index].len() {
                let Composition { inner, result } = self.compositions[outer.index][at];
                if let Some(register) = all[outer.register].sub_register(inner) {
                    self.add(SubRegister { index: result, register, within: outer.within });
                }
            }
            next += 1;
        }
    }

    /// Leaves the table empty.
    fn take(&mut self) -> Vec<SubRegister> {
        let mut found = std::mem::take(&mut self.found);
        for entry in &found {
            self.is_taken[entry.index] = false;
        }
        found.order_by_key(|entry| entry.index);
        found
    }
}

fn name_stated_parts(all: &[Register<'_>], register: &Register<'_>, table: &mut Table) {
    for (at, part) in register.parts.iter().enumerate() {
        table.add(SubRegister { index: part.index, register: part.register, within: Some(at) });
    }
    for (at, part) in register.parts.iter().enumerate() {
        for &inner in &all[part.register].sub_registers {
            table.add(SubRegister { within: Some(at), ..inner });
        }
    }
}

/// The stated parts of `register` at any depth, sorted. One that has an index can be there only once.
fn tree(
    all: &[Register<'_>],
    register: &Register<'_>,
    trees: &[Vec<usize>],
    table: &Table,
) -> Result<Vec<usize>, Error> {
    let mut tree = Vec::new();
    for part in &register.parts {
        tree.push(part.register);
        tree.extend(&trees[part.register]);
        if tree.len() > MOST_PARTS {
            let message = format!("a register can have at most {MOST_PARTS} parts, at all depths");
            return Err(misuse(register.def.require_field("SubRegs")?, message));
        }
    }
    tree.order();
    for pair in tree.windows(2) {
        if pair[0] == pair[1] && table.found.iter().any(|found| found.register == pair[0]) {
            let (part, whole) = (&all[pair[0]].name, &register.name);
            let message = format!("`{part}` is a part of `{whole}` twice");
            return Err(misuse(register.def.require_field("SubRegs")?, message));
        }
    }
    Ok(tree)
}

struct Joiner {
    /// For each index.
    spellings: Vec<Vec<usize>>,
    /// The indexes that are no atoms, by their spelling.
    indexes: FxHashMap<Vec<usize>, Vec<usize>>,
    /// For each index, whether it has `CoveringSubRegIndices`.
    states_pieces: Vec<bool>,
    /// For each register, those that can be put together and start with it.
    starts: Vec<Vec<usize>>,
    extents: Vec<usize>,
    /// For each register that lies in the one at hand, its spelling there, as a range of `atoms`.
    places: Vec<Option<std::ops::Range<usize>>>,
    atoms: Vec<usize>,
}

impl Joiner {
    fn new(all: &[Register<'_>], indexes: &[Index<'_>], extents: Vec<usize>) -> Self {
        let spellings = spellings(pieces(all, indexes));
        let mut by_spelling: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (index, spelling) in spellings.iter().enumerate() {
            if spelling.len() > 1 {
                by_spelling.entry(spelling.clone()).or_default().push(index);
            }
        }
        let mut starts = vec![Vec::new(); all.len()];
        for (position, register) in all.iter().enumerate() {
            if register.is_joinable && register.is_filled {
                starts[register.parts[0].register].push(position);
            }
        }
        Joiner {
            spellings,
            indexes: by_spelling,
            states_pieces: indexes.iter().map(|index| !index.covered_by.is_empty()).collect_vec(),
            starts,
            extents,
            places: vec![None; all.len()],
            atoms: Vec::new(),
        }
    }

    /// Adds to `table` what can be put together from the sub-registers of `whole` that it has.
    fn join(&mut self, all: &[Register<'_>], whole: usize, table: &mut Table) {
        let mut placed = Vec::new();
        for found in &table.found {
            if self.places[found.register].is_none() {
                let start = self.atoms.len();
                self.atoms.extend(&self.spellings[found.index]);
                self.places[found.register] = Some(start..self.atoms.len());
                placed.push(found.register);
            }
        }
        let mut waiting = placed.iter().flat_map(|&it| &self.starts[it]).copied().collect_vec();
        // One may wait for a later part that is itself put together.
        while !waiting.is_empty() {
            let placed_before = placed.len();
            for candidate in std::mem::take(&mut waiting) {
                if self.extents[candidate] >= self.extents[whole] {
                    continue;
                }
                let Some(place) = self.spell(&all[candidate]) else {
                    waiting.push(candidate);
                    continue;
                };
                let is_new = self.places[candidate].is_none();
                for &index in self.indexes.get(&self.atoms[place.clone()]).into_iter().flatten() {
                    // Unrelated indexes can be spelt alike, so a second name has to be asked for.
                    if is_new || self.states_pieces[index] {
                        table.add(SubRegister { index, register: candidate, within: None });
                    }
                }
                if is_new {
                    self.places[candidate] = Some(place);
                    placed.push(candidate);
                    waiting.extend(&self.starts[candidate]);
                }
            }
            if placed.len() == placed_before {
                break;
            }
        }
        for register in placed {
            self.places[register] = None;
        }
        self.atoms.clear();
    }

    /// The spelling of `register`, if all its parts have their places.
    fn spell(&mut self, register: &Register<'_>) -> Option<std::ops::Range<usize>> {
        // The last part is the likeliest to lie outside.
        if register.parts.iter().rev().any(|part| self.places[part.register].is_none()) {
            return None;
        }
        let start = self.atoms.len();
        for part in &register.parts {
            self.atoms.extend_from_within(self.places[part.register].clone()?);
        }
        Some(start..self.atoms.len())
    }
}

/// The indexes that each index is made of. If it does not state them, a register that uses it shows
/// them: the parts of the part that it names have indexes there too.
fn pieces(all: &[Register<'_>], indexes: &[Index<'_>]) -> Vec<Vec<usize>> {
    let mut pieces = indexes.iter().map(|index| index.covered_by.clone()).collect_vec();
    let mut tried = FxHashSet::default();
    for whole in all {
        for part in &whole.parts {
            let named = &all[part.register];
            let is_wanted = pieces[part.index].is_empty() && named.is_joinable && named.is_filled;
            if !is_wanted || !tried.insert((part.index, whole.def)) {
                continue;
            }
            let index_of = |inner: &super::Part| {
                let mut found = whole.sub_registers.iter();
                found.find(|it| it.register == inner.register).map(|it| it.index)
            };
            if let Some(shown) = named.parts.iter().map(index_of).collect() {
                pieces[part.index] = shown;
            }
        }
    }
    pieces
}

fn spellings(mut pieces: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    // Registers that use indexes in opposite ways show nothing of them.
    let pieces_first = loop {
        match order::needs_first(&pieces) {
            Ok(order) => break order,
            Err(index) => pieces[index].clear(),
        }
    };
    let mut spellings = vec![Vec::new(); pieces.len()];
    for index in pieces_first {
        let atoms = pieces[index].iter().flat_map(|&piece| &spellings[piece]);
        let spelling: Vec<usize> = atoms.copied().take(MOST_PARTS + 1).collect_vec();
        let is_atom = spelling.is_empty() || spelling.len() > MOST_PARTS;
        spellings[index] = if is_atom { vec![index] } else { spelling };
    }
    spellings
}
