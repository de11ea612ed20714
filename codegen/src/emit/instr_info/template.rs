/// One machine operand of an [`Opcode`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct OperandInfo {
    /// Without the `$`. A part of an operand is called as in `address.base`.
    pub name: &'static str,
    /// What it takes.
    pub kind: OperandKind,
    /// The operand that it is a part of.
    pub part_of: Option<OperandKind>,
    /// The position of an earlier operand that must be the same register.
    pub tied_to: Option<usize>,
    /// Whether it is written before every input has been read.
    pub is_early_clobber: bool,
    /// Keeps the crate that includes this file from naming every field, as `non_exhaustive` cannot.
    #[doc(hidden)]
    pub __future: Option<::core::convert::Infallible>,
}

impl Opcode {
    /// Whether `flag` is set for it, or follows from its patterns.
    pub const fn has(self, flag: InstructionFlag) -> bool {
        self.__flags() >> flag as u32 & 1 == 1
    }

    /// The position of the operand called `name`, or of its first part.
    pub fn operand_index(self, name: &str) -> Option<usize> {
        let is_meant = |own: &str| own == name || own.split('.').next() == Some(name);
        self.operands().iter().position(|operand| is_meant(operand.name))
    }

    /// Whether all its [`predicates`](Self::predicates) are among those that hold.
    pub fn is_available(self, predicates: &Predicates) -> bool {
        Predicates::contains_all(predicates, self.predicates())
    }
}

impl Features {
    /// The features of `processor`.
    pub fn of(processor: Processor) -> Self {
        processor.features().iter().copied().collect()
    }

    /// Adds `feature` and all that it implies.
    pub fn enable(&mut self, feature: Feature) {
        for &implied in feature.implies() {
            Self::insert(self, implied);
        }
        Self::insert(self, feature);
    }

    /// Removes `feature` and all that imply it.
    pub fn disable(&mut self, feature: Feature) {
        let needs_it = |other: &Feature| *other == feature || other.implies().contains(&feature);
        Self::iter(*self).filter(needs_it).for_each(|other| Self::remove(self, other));
    }

    /// Enables and disables features as a list such as `+fast,-tiny` says, from left to right.
    ///
    /// # Errors
    ///
    /// The first item that has no sign, or is no feature's [`flag`](Feature::flag).
    pub fn with_flags(mut self, list: &str) -> ::core::result::Result<Self, &str> {
        for item in list.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            let after = |sign: char| {
                item.strip_prefix(sign).filter(|flag| !flag.is_empty()).and_then(Feature::from_flag)
            };
            match (after('+'), after('-')) {
                (Some(feature), _) => Self::enable(&mut self, feature),
                (_, Some(feature)) => Self::disable(&mut self, feature),
                _ => return Err(item),
            }
        }
        Ok(self)
    }
}

impl HwMode {
    /// The first mode whose predicates all hold, or else the default.
    pub fn of(predicates: &Predicates) -> Self {
        let holds = |mode: &Self| Predicates::contains_all(predicates, mode.predicates());
        Self::ALL[1..].iter().copied().find(holds).unwrap_or(Self::ALL[0])
    }
}
