/// What [`lower`] asks of a compiler whose IR has values of type `V`.
pub trait Lowering<V> {
    /// The register that holds `value`. If there is none yet, select and lower it first.
    fn register_of(&mut self, value: V) -> Result<Register, LoweringError>;

    /// A register of `class` that is free.
    fn new_register(&mut self, class: super::RegisterClass) -> Result<Register, LoweringError>;

    /// Takes the next instruction.
    fn push(&mut self, instruction: Instruction);

    /// What stands for a block, a symbol or a float constant, such as an [`Operand::Label`].
    fn inline(&mut self, value: V) -> Result<Operand, LoweringError> {
        Err(LoweringError::Unwritten("inline"))
    }

    /// Pushes a copy. An instruction that overwrites an input works on one.
    fn copy(&mut self, to: Register, from: Register) -> Result<(), LoweringError> {
        Err(LoweringError::Unwritten("copy"))
    }
}

/// Why [`lower`] failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoweringError {
    /// For your methods: no pattern matches a value.
    NoPattern,
    /// For your methods: no register is free.
    NoRegister,
    /// The result needs this method of [`Lowering`].
    Unwritten(&'static str),
    /// The result needs more than registers and numbers in order: values in fixed registers, any
    /// number of operands, or an operand such as a sub-register index.
    Unsupported(super::Pattern),
    /// An operand does not suit its instruction.
    Build(BuildError),
    /// Never made. `non_exhaustive` does not bind the crate that includes this file, and this does.
    #[doc(hidden)]
    __Future,
}

/// Pushes the instructions of what the selector found. Returns the register with its first result.
///
/// # Errors
///
/// Those of `compiler`, or if the result is not plain machine code.
pub fn lower<V: Copy, L: Lowering<V>>(
    found: &super::Match<V>,
    compiler: &mut L,
) -> Result<Option<Register>, LoweringError> {
    let unsupported = LoweringError::Unsupported(found.pattern());
    if found.copies().next().is_some() || found.variadic_from().is_some() {
        return Err(unsupported);
    }
    let result = match (found.result(), found.replacements().next()) {
        (super::Output::Instruction(node), replacement) => {
            let instruction = lower_node(&node, compiler, unsupported)?;
            match replacement {
                Some(super::Replacement::Output(index)) => instruction.operands().nth(index),
                Some(super::Replacement::Register(register)) => return Ok(Some(register)),
                _ => return Ok(None),
            }
        }
        (operand, _) => Some(lower_operand(operand, compiler, unsupported)?),
    };
    match result {
        Some(Operand::Register(register)) => Ok(Some(register)),
        _ => Err(unsupported),
    }
}

fn lower_operand<V: Copy>(
    output: super::Output<'_, V>,
    compiler: &mut dyn Lowering<V>,
    unsupported: LoweringError,
) -> Result<Operand, LoweringError> {
    match output {
        super::Output::Instruction(node) if node.opcode().def_count() > 0 => {
            lower_node(&node, compiler, unsupported)?.operands().next().ok_or(unsupported)
        }
        super::Output::Operand(super::Operand::Value(value)) => {
            compiler.register_of(value).map(Operand::Register)
        }
        super::Output::Operand(super::Operand::Inline(value)) => compiler.inline(value),
        super::Output::Operand(super::Operand::Imm(number)) => Ok(Operand::Number(number)),
        super::Output::Operand(super::Operand::Register(register)) => {
            Ok(Operand::Register(register))
        }
        _ => Err(unsupported),
    }
}

fn lower_node<V: Copy>(
    node: &super::MachineNode<'_, V>,
    compiler: &mut dyn Lowering<V>,
    unsupported: LoweringError,
) -> Result<Instruction, LoweringError> {
    let infos = node.opcode().operands();
    let result_count = infos.len().checked_sub(node.operands().count()).ok_or(unsupported)?;
    // Each slot is one machine operand, or two that are tied.
    let mut all = [Operand::Number(0); 2 * SLOT_COUNT];
    let all = all.get_mut(..infos.len()).ok_or(unsupported)?;
    for (operand, input) in all[result_count..].iter_mut().zip(node.operands()) {
        *operand = lower_operand(input, compiler, unsupported)?;
    }
    for (operand, info) in all.iter_mut().zip(&infos[..result_count]) {
        let class = info.kind.register_class().ok_or(unsupported)?;
        *operand = Operand::Register(compiler.new_register(class)?);
    }
    let mut count = 0;
    for (position, info) in infos.iter().enumerate() {
        match (info.tied_to.map(|output| all[output]), all[position]) {
            (None, operand) => {
                all[count] = operand;
                count += 1;
            }
            (Some(Operand::Register(to)), Operand::Register(from)) => compiler.copy(to, from)?,
            _ => return Err(unsupported),
        }
    }
    let instruction =
        Instruction::new(node.opcode(), &all[..count]).map_err(LoweringError::Build)?;
    compiler.push(instruction);
    Ok(instruction)
}

impl fmt::Display for LoweringError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoPattern => f.write_str("no pattern matches"),
            Self::NoRegister => f.write_str("no register is free"),
            Self::Unwritten(method) => ::core::write!(f, "this needs `Lowering::{method}`"),
            Self::Unsupported(pattern) => {
                ::core::write!(f, "{pattern:?} gives no plain machine code")
            }
            Self::Build(error) => fmt::Display::fmt(error, f),
            Self::__Future => Ok(()),
        }
    }
}

impl ::core::error::Error for LoweringError {}
