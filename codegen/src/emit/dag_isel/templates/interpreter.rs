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

    /// A query is a path, a question and an argument. A constant is answered by its position.
    fn ask(&self, query: usize) -> Option<usize> {
        let word = |offset| Pattern::__query(3 * query + offset);
        let (path, argument) = (Pattern::__paths()[word(0)], word(2));
        let number = |number: Option<i64>| Pattern::__constants().binary_search(&number?).ok();
        Some(match word(1) {
            __QuestionTag::KIND => self.kind(path)? as usize,
            __QuestionTag::TYPE => self.value_type(path, argument)? as usize,
            __QuestionTag::IS_POINTER => self.is_pointer(path, argument)? as usize,
            __QuestionTag::CONSTANT => number(self.constant(path))?,
            __QuestionTag::SPLAT => number(self.splat(path))?,
            __QuestionTag::COND_CODE => self.cond_code(path)? as usize,
            __QuestionTag::NAMED_TYPE => self.named_type(path)? as usize,
            __QuestionTag::OPERAND_COUNT => number(self.operand_count(path))?,
            __QuestionTag::USE_COUNT => number(self.use_count(path))?,
            __QuestionTag::SAME_AS => self.is_same(path, Pattern::__paths()[argument])? as usize,
            __QuestionTag::CAN_FOLD => self.can_fold(path)? as usize,
            __QuestionTag::MEMORY_TYPE => self.memory_type(path)? as usize,
            __QuestionTag::MEMORY_LANE_TYPE => self.memory_lane_type(path)? as usize,
            __QuestionTag::EXTENSION => self.extension(path)? as usize,
            __QuestionTag::ORDERING => self.ordering(path)? as usize,
            __QuestionTag::IS_UNINDEXED => self.is_unindexed(path)? as usize,
            __QuestionTag::IS_TRUNCATING => self.is_truncating(path)? as usize,
            __QuestionTag::ACQUIRES => self.acquires(path)? as usize,
            __QuestionTag::RELEASES => self.releases(path)? as usize,
            __QuestionTag::IS_ALIGNED_TO => self.is_aligned_to(path, argument)? as usize,
            __QuestionTag::IS_IN_ADDRESS_SPACES => {
                self.is_in_address_spaces(path, Pattern::__address_spaces()[argument])? as usize
            }
            __QuestionTag::PREDICATE => self.holds(Predicate::ALL[argument])? as usize,
            __QuestionTag::IS_ATOMIC => self.is_atomic(path)? as usize,
            __QuestionTag::MODE => self.is_in_mode(HwMode::ALL[argument])? as usize,
            _ => return None,
        })
    }

    /// A list is a count of actions, each a tag and two numbers.
    fn act(&mut self, list: usize) -> bool {
        let (word, paths) = (Pattern::__action, Pattern::__paths());
        self.start()
            && (0..word(list)).map(|index| list + 1 + 3 * index).all(|at| {
                let (first, second) = (word(at + 1), word(at + 2));
                match word(at) {
                    __ActionTag::CAPTURE_VALUE => self.capture_value(paths[first]),
                    __ActionTag::CAPTURE_IMM => self.capture_imm(paths[first]),
                    __ActionTag::CAPTURE_INLINE => self.capture_inline(paths[first]),
                    __ActionTag::NUMBER => self.number(Pattern::__constants()[first]),
                    __ActionTag::HOOK_ON_NODE => {
                        self.call(first, paths[second], self.value(paths[second]))
                    }
                    __ActionTag::HOOK_ON_OPERAND => self.call(first, &[], self.captured(second)),
                    __ActionTag::SAME => self.are_same(first, second),
                    _ => false,
                }
            })
    }
}
