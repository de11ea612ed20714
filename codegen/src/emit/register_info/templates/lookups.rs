/// The names of a [`Register`] in assembly.
pub trait RegisterLookup {
    /// Those beside its [`asm_name`](Register::asm_name), such as `a0` for `x10`.
    fn alt_names(self) -> &'static [&'static str];

    /// The register with exactly this name or alternative name. Of several, it is the one in the
    /// most classes; to choose, ask a [class](RegisterClassLookup::from_asm_name).
    fn from_asm_name(name: &str) -> Option<Register>;
}

impl RegisterLookup for Register {
    fn alt_names(self) -> &'static [&'static str] {
        self.__alt_names()
    }

    fn from_asm_name(name: &str) -> Option<Register> {
        Register::__all_named(name).next()
    }
}

/// Finds a member of a [`RegisterClass`].
pub trait RegisterClassLookup {
    /// The first whose [`encoding`](Register::encoding) is this.
    fn from_encoding(self, encoding: u16) -> Option<Register>;

    /// The one with exactly this name or alternative name.
    fn from_asm_name(self, name: &str) -> Option<Register>;
}

impl RegisterClassLookup for RegisterClass {
    fn from_encoding(self, encoding: u16) -> Option<Register> {
        self.members().iter().copied().find(|register| register.encoding() == encoding)
    }

    fn from_asm_name(self, name: &str) -> Option<Register> {
        Register::__all_named(name).find(|&register| self.contains(register))
    }
}
