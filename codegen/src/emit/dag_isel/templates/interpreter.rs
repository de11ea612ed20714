/// A position in the packed steps.
#[derive(Clone)]
struct __SelectorSteps(usize);

impl Iterator for __SelectorSteps {
    type Item = __SelectorStep;

    fn next(&mut self) -> Option<__SelectorStep> {
        let word = Pattern::__step(self.0);
        let (tag, number) = (word % (1 << __StepTag::BITS), word >> __StepTag::BITS);
        let step = match tag {
            __StepTag::INSTRUCTION => __SelectorStep::Instruction(Opcode::ALL[number]),
            __StepTag::TYPE => __SelectorStep::Type(ValueType::ALL[number]),
            __StepTag::END => __SelectorStep::End,
            __StepTag::CAPTURED => __SelectorStep::Captured(number),
            __StepTag::IMM => __SelectorStep::Fixed(Operand::Imm(Pattern::__constants()[number])),
            __StepTag::REGISTER => __SelectorStep::Fixed(Operand::Register(Register::ALL[number])),
            __StepTag::REGISTER_CLASS => {
                __SelectorStep::Fixed(Operand::RegisterClass(RegisterClass::ALL[number]))
            }
            __StepTag::SUB_REG_INDEX => {
                __SelectorStep::Fixed(Operand::SubRegIndex(SubRegIndex::ALL[number]))
            }
            __StepTag::PLACEHOLDER => {
                __SelectorStep::Fixed([Operand::NoRegister, Operand::Undefined][number])
            }
            __StepTag::REPLACED_BY_OUTPUT => {
                __SelectorStep::Replacement(Replacement::Output(number))
            }
            __StepTag::REPLACED_BY_REGISTER => {
                __SelectorStep::Replacement(Replacement::Register(Register::ALL[number]))
            }
            __StepTag::COPY_TO => __SelectorStep::CopyTo(Register::ALL[number]),
            __StepTag::COPIED => __SelectorStep::Copied(number),
            __StepTag::FOLDED => __SelectorStep::Folded(number),
            __StepTag::VARIADIC_FROM => __SelectorStep::VariadicFrom(number),
            _ => return None,
        };
        self.0 += 1;
        Some(step)
    }
}

impl<'s, H: Hooks + ?Sized> __SelectorState<'s, H> {
    /// A branch is a count of tests, each a query and its answer, and then a decision: `FINISH` with a
    /// pattern, its actions and its steps; `FIRST` with a count of branches to try in turn; or `SWITCH`
    /// with a query and its cases.
    fn run(&mut self, mut at: usize) -> Option<Match<H::Value>> {
        let word = Pattern::__tree;
        loop {
            let end = at + 1 + 2 * word(at);
            if !(at + 1..end).step_by(2).all(|test| self.ask(word(test)) == Some(word(test + 1))) {
                return None;
            }
            match word(end) {
                __DecisionTag::FINISH if self.act(word(end + 2)) => {
                    return self.finish(word(end + 1), __SelectorSteps(word(end + 3)));
                }
                __DecisionTag::FIRST => {
                    return (0..word(end + 1)).find_map(|next| self.run(word(end + 2 + next)));
                }
                __DecisionTag::SWITCH => at = Self::branch_for(self.ask(word(end + 1))?, end + 2)?,
                _ => return None,
            }
        }
    }

    /// `cases` is a count of sorted answers, each with its branch.
    #[inline]
    fn branch_for(answer: usize, cases: usize) -> Option<usize> {
        let word = Pattern::__tree;
        let (mut low, mut high) = (0, word(cases));
        while low < high {
            let middle = (low + high) / 2;
            match word(cases + 1 + 2 * middle).cmp(&answer) {
                ::core::cmp::Ordering::Less => low = middle + 1,
                ::core::cmp::Ordering::Greater => high = middle,
                ::core::cmp::Ordering::Equal => return Some(word(cases + 2 + 2 * middle)),
            }
        }
        None
    }

    /// A list is a count of actions, and then each of them.
    fn act(&mut self, list: usize) -> bool {
        self.start() && (0..Pattern::__action(list)).all(|index| self.act_at(list + 1 + 3 * index))
    }
}
