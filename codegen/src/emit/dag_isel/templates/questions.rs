impl<'s, H: Hooks + ?Sized> __SelectorState<'s, H> {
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

    /// An action is a tag and two numbers.
    #[inline]
    fn act_at(&mut self, at: usize) -> bool {
        let (word, paths) = (Pattern::__action, Pattern::__paths());
        let (first, second) = (word(at + 1), word(at + 2));
        match word(at) {
            __ActionTag::CAPTURE_VALUE => self.capture_value(paths[first]),
            __ActionTag::CAPTURE_IMM => self.capture_imm(paths[first]),
            __ActionTag::CAPTURE_INLINE => self.capture_inline(paths[first]),
            __ActionTag::NUMBER => self.number(Pattern::__constants()[first]),
            __ActionTag::HOOK_ON_NODE => self.call(first, paths[second], self.value(paths[second])),
            __ActionTag::HOOK_ON_OPERAND => self.call(first, &[], self.captured(second)),
            __ActionTag::SAME => self.are_same(first, second),
            _ => false,
        }
    }
}
