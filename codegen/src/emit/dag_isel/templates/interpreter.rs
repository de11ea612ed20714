/// A position in the packed steps. Each is a tag in its low four bits, and a number above them.
#[derive(Clone)]
struct __SelectorSteps(usize);

impl Iterator for __SelectorSteps {
    type Item = __SelectorStep;

    fn next(&mut self) -> Option<__SelectorStep> {
        let (tag, number) = (Pattern::__step(self.0) & 15, Pattern::__step(self.0) >> 4);
        let step = match tag {
            0 => __SelectorStep::Instruction(Opcode::ALL[number]),
            1 => __SelectorStep::Type(ValueType::ALL[number]),
            2 => __SelectorStep::End,
            3 => __SelectorStep::Captured(number),
            4 => __SelectorStep::Fixed(Operand::Imm(Pattern::__constants()[number])),
            5 => __SelectorStep::Fixed(Operand::Register(Register::ALL[number])),
            6 => __SelectorStep::Fixed(Operand::RegisterClass(RegisterClass::ALL[number])),
            7 => __SelectorStep::Fixed(Operand::SubRegIndex(SubRegIndex::ALL[number])),
            8 => __SelectorStep::Fixed([Operand::NoRegister, Operand::Undefined][number]),
            9 => __SelectorStep::Replacement(Replacement::Output(number)),
            10 => __SelectorStep::Replacement(Replacement::Register(Register::ALL[number])),
            11 => __SelectorStep::CopyTo(Register::ALL[number]),
            12 => __SelectorStep::Copied(number),
            13 => __SelectorStep::Folded(number),
            14 if number > 0 => __SelectorStep::VariadicFrom(number - 1),
            _ => return None,
        };
        self.0 += 1;
        Some(step)
    }
}

impl<'s, H: Hooks + ?Sized> __SelectorState<'s, H> {
    /// A branch is a count of tests, each a query and its answer, and then a tag: 0 with a pattern,
    /// its actions and its steps; 1 with a count of branches to try in turn; 2 with a query and a
    /// count of sorted answers, each with its branch.
    fn run(&mut self, mut at: usize) -> Option<Match<H::Value>> {
        let word = Pattern::__tree;
        loop {
            let end = at + 1 + 2 * word(at);
            if !(at + 1..end).step_by(2).all(|test| self.ask(word(test)) == Some(word(test + 1))) {
                return None;
            }
            match word(end) {
                0 if !self.act(word(end + 2)) => return None,
                0 => return self.finish(word(end + 1), __SelectorSteps(word(end + 3))),
                1 => return (0..word(end + 1)).find_map(|next| self.run(word(end + 2 + next))),
                _ => {
                    let (answer, mut low, mut high) = (self.ask(word(end + 1))?, 0, word(end + 2));
                    at = loop {
                        if low == high {
                            return None;
                        }
                        let middle = (low + high) / 2;
                        match word(end + 3 + 2 * middle).cmp(&answer) {
                            ::core::cmp::Ordering::Less => low = middle + 1,
                            ::core::cmp::Ordering::Greater => high = middle,
                            ::core::cmp::Ordering::Equal => break word(end + 4 + 2 * middle),
                        }
                    };
                }
            }
        }
    }

    /// A query is a path, a question and an argument. A constant is answered by its position.
    fn ask(&self, query: usize) -> Option<usize> {
        let word = |offset| Pattern::__query(3 * query + offset);
        let (path, argument) = (Pattern::__paths()[word(0)], word(2));
        let number = |number: Option<i64>| Pattern::__constants().binary_search(&number?).ok();
        Some(match word(1) {
            0 => self.kind(path)? as usize,
            1 => self.value_type(path, argument)? as usize,
            2 => self.is_pointer(path, argument)? as usize,
            3 => number(self.constant(path))?,
            4 => number(self.splat(path))?,
            5 => self.cond_code(path)? as usize,
            6 => self.named_type(path)? as usize,
            7 => number(self.operand_count(path))?,
            8 => number(self.use_count(path))?,
            9 => self.is_same(path, Pattern::__paths()[argument])? as usize,
            10 => self.can_fold(path)? as usize,
            11 => self.memory_type(path)? as usize,
            12 => self.memory_lane_type(path)? as usize,
            13 => self.extension(path)? as usize,
            14 => self.ordering(path)? as usize,
            15 => self.is_unindexed(path)? as usize,
            16 => self.is_truncating(path)? as usize,
            17 => self.acquires(path)? as usize,
            18 => self.releases(path)? as usize,
            19 => self.is_aligned_to(path, argument)? as usize,
            20 => self.is_in_address_spaces(path, Pattern::__address_spaces()[argument])? as usize,
            21 => self.holds(Predicate::ALL[argument])? as usize,
            22 => self.is_atomic(path)? as usize,
            _ => self.is_in_mode(HwMode::ALL[argument])? as usize,
        })
    }

    /// A list is a count of actions, each a tag and two numbers.
    fn act(&mut self, list: usize) -> bool {
        let (word, paths) = (Pattern::__action, Pattern::__paths());
        self.start()
            && (0..word(list)).map(|index| list + 1 + 3 * index).all(|at| {
                let (first, second) = (word(at + 1), word(at + 2));
                match word(at) {
                    0 => self.capture_value(paths[first]),
                    1 => self.capture_imm(paths[first]),
                    2 => self.capture_inline(paths[first]),
                    3 => self.number(Pattern::__constants()[first]),
                    4 => self.call(first, paths[second], self.value(paths[second])),
                    5 => self.call(first, &[], self.captured(second)),
                    _ => self.are_same(first, second),
                }
            })
    }
}
