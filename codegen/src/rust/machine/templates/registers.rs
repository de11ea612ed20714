impl Register {
    /// Its part with this index, at any depth.
    pub fn sub_register(self, index: SubRegIndex) -> Option<Register> {
        let (indexes, parts) = (self.sub_register_indexes(), self.sub_registers());
        if parts.is_empty() {
            return None;
        }
        if let Some(position) = indexes.iter().position(|&other| other == index) {
            return Some(parts[position]);
        }
        let composed = || match *index.composed_of() {
            [outer, inner] => self.sub_register(outer)?.sub_register(inner),
            _ => None,
        };
        let inherited = || parts.iter().find_map(|part| part.sub_register(index));
        let joined = || {
            let wanted = || index.covered_by().iter().map(|&piece| self.sub_register(piece));
            let is_made_so = |whole: &Register| {
                *whole != self && whole.sub_registers().iter().copied().map(Some).eq(wanted())
            };
            wanted().next()??.super_registers().find(is_made_so)
        };
        composed().or_else(inherited).or_else(joined)
    }

    /// The registers that have this one as a part, at any depth. This looks at every register.
    pub fn super_registers(self) -> impl Iterator<Item = Register> {
        Self::ALL.iter().copied().filter(move |&whole| whole != self && whole.covers(self))
    }

    /// Whether `other` is this register, or is made only of its parts.
    pub fn covers(self, other: Register) -> bool {
        let (ours, theirs) = (self.sub_registers(), other.sub_registers());
        self == other
            || ours.iter().any(|part| part.covers(other))
            || theirs.len() > 1 && theirs.iter().all(|&part| self.covers(part))
    }

    /// Whether a write to one can change the other.
    pub fn overlaps(self, other: Register) -> bool {
        let touches = |a: Register, b: Register| a == b || a.aliases().contains(&b);
        self.__any_within(&|ours| {
            other.__any_within(&|theirs| touches(ours, theirs) || touches(theirs, ours))
        })
    }

    fn __any_within(self, holds: &dyn Fn(Register) -> bool) -> bool {
        holds(self) || self.sub_registers().iter().any(|part| part.__any_within(holds))
    }
}

impl RegisterClass {
    /// Whether `register` is among its [`members`](Self::members).
    pub fn contains(self, register: Register) -> bool {
        self.members().contains(&register)
    }
}
