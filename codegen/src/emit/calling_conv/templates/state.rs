/// The registers and the stack that the arguments of one call have taken so far. Results need a
/// state of their own.
#[derive(Clone, Debug)]
pub struct State {
    /// The convention that assigns the next argument.
    pub convention: Convention,
    /// That of the function, for `CCIfCC`. At first it is `C`.
    pub id: ConventionId,
    /// Whether the function is variadic, for `CCIfVarArg` and `CCIfNotVarArg`.
    pub is_var_arg: bool,
    /// What a `ValueTypeByHwMode` stands for. At first it is the default.
    pub mode: HwMode,
    count: usize,
    stack_size: usize,
    stack_alignment: usize,
    /// The registers that are taken, with their parts.
    taken: RegisterSet,
    /// The `Aliases` of those.
    aliased: RegisterSet,
}

impl State {
    /// With nothing taken.
    pub const fn new(convention: Convention) -> Self {
        State {
            convention,
            id: ConventionId::ALL[0],
            is_var_arg: false,
            mode: HwMode::ALL[0],
            count: 0,
            stack_size: 0,
            stack_alignment: 1,
            taken: RegisterSet::EMPTY,
            aliased: RegisterSet::EMPTY,
        }
    }

    /// Finds the location of the next argument, which is an [`Argument`] or just a type. `hooks` can
    /// be `&()` if none of [`Hooks`] is left to write.
    ///
    /// # Errors
    ///
    /// If no action takes it, or if it meets a hook that has no answer.
    pub fn assign(
        &mut self,
        argument: impl Into<Argument>,
        hooks: &(impl Hooks + ?Sized),
    ) -> Result<Assignment, AssignError> {
        let argument: Argument = argument.into();
        let value = Value {
            argument,
            position: self.count,
            ty: self.mode.resolve(argument.ty),
            conversion: Conversion::Unchanged,
            __future: None,
        };
        let assignment = self.follow(self.convention, value, hooks)?;
        self.count += assignment.is_some() as usize;
        assignment.ok_or(AssignError::NoLocation)
    }

    /// The bytes of stack that are taken.
    pub const fn stack_size(&self) -> usize {
        self.stack_size
    }

    /// The largest alignment of a slot, in bytes.
    pub const fn stack_alignment(&self) -> usize {
        self.stack_alignment
    }

    /// Whether `register`, or one that overlaps it, is taken.
    pub fn is_allocated(&self, register: Register) -> bool {
        self.taken.contains(register)
            || self.aliased.contains(register)
            || register.aliases().iter().any(|&alias| self.taken.contains(alias))
            || register.sub_registers().iter().any(|&part| self.is_allocated(part))
    }

    /// Takes `register`, whether or not it is free.
    pub fn reserve(&mut self, register: Register) {
        self.taken.insert(register);
        register.aliases().iter().for_each(|&alias| self.aliased.insert(alias));
        register.sub_registers().iter().for_each(|&part| self.reserve(part));
    }

    /// Takes the first of `registers` that is free.
    pub fn allocate_register(&mut self, registers: &[Register]) -> Option<Register> {
        self.allocate_with_shadow(registers, &[])
    }

    /// Takes the next `size` bytes at a multiple of `alignment`, and gives their offset. It is `None`
    /// only if that overflows.
    pub fn allocate_stack(&mut self, size: usize, alignment: usize) -> Option<usize> {
        let offset = self.stack_size.checked_next_multiple_of(alignment.max(1))?;
        self.stack_size = offset.checked_add(size)?;
        self.stack_alignment = self.stack_alignment.max(alignment);
        Some(offset)
    }

    fn allocate_with_shadow(
        &mut self,
        registers: &[Register],
        shadows: &[Register],
    ) -> Option<Register> {
        let position = registers.iter().position(|&register| !self.is_allocated(register))?;
        self.reserve(registers[position]);
        if let Some(&shadow) = shadows.get(position) {
            self.reserve(shadow);
        }
        Some(registers[position])
    }

    /// `value` is a copy, so a convention that finds no location leaves its type alone.
    fn follow(
        &mut self,
        convention: Convention,
        mut value: Value,
        hooks: &(impl Hooks + ?Sized),
    ) -> Result<Option<Assignment>, AssignError> {
        for rule in convention.__rules() {
            if !self.passes(rule.tests, &value, hooks)? {
                continue;
            }
            if let Step::Delegate(other) = rule.step {
                if let Some(assignment) = self.follow(other, value, hooks)? {
                    return Ok(Some(assignment));
                }
            } else if let Some(location) = self.take(rule.step, &mut value, hooks)? {
                let Value { ty, conversion, .. } = value;
                return Ok(Some(Assignment { location, ty, conversion, __future: None }));
            }
        }
        Ok(None)
    }

    /// A hook without an answer does not matter if another test fails.
    fn passes(
        &self,
        tests: &[Test],
        value: &Value,
        hooks: &(impl Hooks + ?Sized),
    ) -> Result<bool, AssignError> {
        let mut outcome = Ok(true);
        for test in tests {
            let answer = match *test {
                Test::Type(types) => Ok(types.iter().any(|&ty| self.mode.resolve(ty) == value.ty)),
                Test::Is(flag) => Ok(self.has(flag, &value.argument)),
                Test::IsNot(flag) => Ok(!self.has(flag, &value.argument)),
                Test::Id(id) => Ok(self.id == id),
                Test::AddressSpace(space) => Ok(value.argument.address_space == Some(space)),
                // An outer condition may be what makes an inner one safe to ask.
                Test::Hook(_) if outcome.is_err() => continue,
                Test::Hook(hook) => __holds(hooks, hook, value, self),
            };
            match answer {
                Ok(true) => {}
                Ok(false) => return Ok(false),
                Err(hook) => outcome = Err(AssignError::Unsupported(hook)),
            }
        }
        outcome
    }

    fn has(&self, flag: Flag, argument: &Argument) -> bool {
        match flag {
            Flag::ByVal => argument.by_val.is_some(),
            Flag::CFGuardTarget => argument.is_cf_guard_target,
            Flag::InConsecutiveRegs => argument.is_in_consecutive_registers,
            Flag::InReg => argument.is_in_reg,
            Flag::Nest => argument.is_nest,
            Flag::Pointer => argument.address_space.is_some(),
            Flag::Preallocated => argument.is_preallocated,
            Flag::Returned => argument.is_returned,
            Flag::SExt => argument.is_sign_extended,
            Flag::SRet => argument.is_struct_return,
            Flag::Split => argument.is_split,
            Flag::SwiftAsync => argument.is_swift_async,
            Flag::SwiftError => argument.is_swift_error,
            Flag::SwiftSelf => argument.is_swift_self,
            Flag::VarArg => self.is_var_arg,
            Flag::ZExt => argument.is_zero_extended,
        }
    }

    fn take(
        &mut self,
        step: Step,
        value: &mut Value,
        hooks: &(impl Hooks + ?Sized),
    ) -> Result<Option<Location>, AssignError> {
        let extension = match value.argument {
            Argument { is_sign_extended: true, .. } => Extension::Sign,
            Argument { is_zero_extended: true, .. } => Extension::Zero,
            _ => Extension::Any,
        };
        let (ty, conversion) = match step {
            Step::Promote(ty) if self.mode.resolve(ty).__is_float() => {
                (ty, Conversion::FloatExtended)
            }
            Step::Promote(ty) => (ty, Conversion::Extended(extension)),
            Step::PromoteToUpperBits(ty) => (ty, Conversion::InUpperBits(extension)),
            Step::BitConvert(ty) => (ty, Conversion::Bitcast),
            Step::Truncate(ty) => (ty, Conversion::Truncated),
            Step::PassIndirect(ty) => (ty, Conversion::Indirect),
            _ => return self.place(step, value, hooks),
        };
        value.ty = self.mode.resolve(ty);
        value.conversion = conversion;
        Ok(None)
    }

    fn place(
        &mut self,
        step: Step,
        value: &mut Value,
        hooks: &(impl Hooks + ?Sized),
    ) -> Result<Option<Location>, AssignError> {
        Ok(match step {
            Step::Register(registers, shadows) => {
                self.allocate_with_shadow(registers, shadows).map(Location::Register)
            }
            Step::RegisterAndStack(registers, size, alignment) => {
                if registers.iter().any(|&register| !self.is_allocated(register)) {
                    self.slot_for(value.ty, size, alignment, hooks)?;
                }
                self.allocate_register(registers).map(Location::Register)
            }
            Step::Stack(size, alignment, shadows) => {
                let slot = self.slot_for(value.ty, size, alignment, hooks)?;
                shadows.iter().for_each(|&shadow| self.reserve(shadow));
                Some(slot)
            }
            Step::ByVal(least_size, least_alignment) => {
                let (size, alignment) = value.argument.by_val.unwrap_or((0, 1));
                let size = size.max(least_size).checked_next_multiple_of(least_alignment.max(1));
                Some(self.slot(size.ok_or(AssignError::TooLarge)?, alignment.max(least_alignment))?)
            }
            Step::Custom(hook) => match __place(hooks, hook, value, self) {
                Ok(Placement::At(location)) => Some(location),
                Ok(Placement::Next) => None,
                Err(hook) => return Err(AssignError::Unsupported(hook)),
            },
            _ => None,
        })
    }

    /// A size or an alignment of 0 stands for that of `ty`.
    fn slot_for(
        &mut self,
        ty: ValueType,
        mut size: usize,
        mut alignment: usize,
        hooks: &(impl Hooks + ?Sized),
    ) -> Result<Location, AssignError> {
        if size == 0 {
            size = Hooks::abi_size(hooks, ty).ok_or(AssignError::Unsupported("abi_size"))?;
        }
        if alignment == 0 {
            alignment =
                Hooks::abi_alignment(hooks, ty).ok_or(AssignError::Unsupported("abi_alignment"))?;
        }
        self.slot(size, alignment)
    }

    fn slot(&mut self, size: usize, alignment: usize) -> Result<Location, AssignError> {
        let offset = self.allocate_stack(size, alignment).ok_or(AssignError::TooLarge)?;
        Ok(Location::Stack { offset, size })
    }
}

impl ValueType {
    pub(super) const fn __unpadded_size(self) -> Option<usize> {
        self.__size()
    }
}

#[derive(Clone, Debug)]
struct RegisterSet([u64; Register::ALL.len() / 64 + 1]);

impl RegisterSet {
    const EMPTY: Self = RegisterSet([0; Register::ALL.len() / 64 + 1]);

    fn contains(&self, register: Register) -> bool {
        self.0[register as usize / 64] >> (register as usize % 64) & 1 == 1
    }

    fn insert(&mut self, register: Register) {
        self.0[register as usize / 64] |= 1 << (register as usize % 64);
    }
}

/// One action of a convention, with the conditions around it.
struct Rule {
    tests: &'static [Test],
    step: Step,
}

enum Test {
    Type(&'static [ValueType]),
    Is(Flag),
    IsNot(Flag),
    Id(ConventionId),
    AddressSpace(u32),
    Hook(usize),
}

#[derive(Clone, Copy)]
enum Flag {
    ByVal,
    CFGuardTarget,
    InConsecutiveRegs,
    InReg,
    Nest,
    Pointer,
    Preallocated,
    Returned,
    SExt,
    SRet,
    Split,
    SwiftAsync,
    SwiftError,
    SwiftSelf,
    VarArg,
    ZExt,
}

/// Two numbers are a size and an alignment, and a further list of registers has the shadows.
#[derive(Clone, Copy)]
enum Step {
    Register(&'static [Register], &'static [Register]),
    RegisterAndStack(&'static [Register], usize, usize),
    Stack(usize, usize, &'static [Register]),
    ByVal(usize, usize),
    Promote(ValueType),
    PromoteToUpperBits(ValueType),
    BitConvert(ValueType),
    Truncate(ValueType),
    PassIndirect(ValueType),
    Delegate(Convention),
    Custom(usize),
}
