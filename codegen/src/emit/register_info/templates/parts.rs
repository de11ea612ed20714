impl Register {
    /// Its part with this index, at any depth.
    pub fn sub_register(self, index: SubRegIndex) -> Option<Register> {
        let (indexes, parts) = (self.sub_register_indexes(), self.sub_registers());
        if let Some(position) = indexes.iter().position(|&other| other == index) {
            return Some(parts[position]);
        }
        let found = self.__further_parts().chunks(3).find(|entry| entry[0] == index as i64)?;
        let start = if found[1] == 0 { self } else { parts[found[1] as usize - 1] };
        Some(Self::ALL[(start as i64 + found[2]) as usize])
    }

    /// The registers that have this one as a part, at any depth. This looks at every register.
    ///
    /// Of two registers that are made of the same parts, neither is a part of the other.
    pub fn super_registers(self) -> impl Iterator<Item = Register> {
        Self::ALL.iter().copied().filter(move |&whole| whole != self && whole.__holds(self))
    }

    /// Whether `other` is this register, or is made only of its parts.
    pub fn covers(self, other: Register) -> bool {
        self.__any_within(&|part| part == other)
            || other.__is_filled() && other.sub_registers().iter().all(|&part| self.covers(part))
    }

    /// Whether a write to one can change the other.
    pub fn overlaps(self, other: Register) -> bool {
        self.__any_within(&|ours| other.__any_within(&|theirs| ours == theirs))
            || self.__touches().iter().any(|&alias| other.covers(alias))
    }

    /// Whether `other` is this register or a sub-register of it.
    fn __holds(self, other: Register) -> bool {
        let can_be_joined = other.__is_joinable() && other.__is_filled();
        let has_parts_of = |whole: Register, other: Register| {
            other.sub_registers().iter().all(|&part| whole.__holds(part))
        };
        let is_twin = |whole: Register| other.covers(whole) && has_parts_of(other, whole);
        let joins = |whole: Register| {
            whole.__is_joinable() && has_parts_of(whole, other) && !is_twin(whole)
        };
        self.__any_within(&|part| part == other) || can_be_joined && self.__any_within(&joins)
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

    /// The size of a register in `mode`, if that is known.
    pub const fn size_in_bits_for(self, mode: HwMode) -> Option<usize> {
        self.__sizes()[mode as usize]
    }

    /// The alignment of a register in memory, in `mode`.
    pub const fn alignment_in_bits_for(self, mode: HwMode) -> usize {
        self.__alignments()[mode as usize]
    }
}

impl SubRegIndex {
    /// How many bits it has in `mode`, if that is known.
    pub const fn size_in_bits_for(self, mode: HwMode) -> Option<usize> {
        self.__sizes()[mode as usize]
    }

    /// Its first bit in `mode`, if that is known.
    pub const fn offset_in_bits_for(self, mode: HwMode) -> Option<usize> {
        self.__offsets()[mode as usize]
    }
}
