/// What a branch of the packed tree does once its tests have passed.
enum __DecisionTag {}

impl __DecisionTag {
    const FINISH: usize = 0;
    const FIRST: usize = 1;
    const SWITCH: usize = 2;
}

/// What a packed query asks.
enum __QuestionTag {}

impl __QuestionTag {
    const KIND: usize = 0;
    const TYPE: usize = 1;
    const IS_POINTER: usize = 2;
    const CONSTANT: usize = 3;
    const SPLAT: usize = 4;
    const COND_CODE: usize = 5;
    const NAMED_TYPE: usize = 6;
    const OPERAND_COUNT: usize = 7;
    const USE_COUNT: usize = 8;
    const SAME_AS: usize = 9;
    const CAN_FOLD: usize = 10;
    const MEMORY_TYPE: usize = 11;
    const MEMORY_LANE_TYPE: usize = 12;
    const EXTENSION: usize = 13;
    const ORDERING: usize = 14;
    const IS_UNINDEXED: usize = 15;
    const IS_TRUNCATING: usize = 16;
    const ACQUIRES: usize = 17;
    const RELEASES: usize = 18;
    const IS_ALIGNED_TO: usize = 19;
    const IS_IN_ADDRESS_SPACES: usize = 20;
    const PREDICATE: usize = 21;
    const IS_ATOMIC: usize = 22;
    const MODE: usize = 23;
}

/// What a packed action does.
enum __ActionTag {}

impl __ActionTag {
    const CAPTURE_VALUE: usize = 0;
    const CAPTURE_IMM: usize = 1;
    const CAPTURE_INLINE: usize = 2;
    const NUMBER: usize = 3;
    const HOOK_ON_NODE: usize = 4;
    const HOOK_ON_OPERAND: usize = 5;
    const SAME: usize = 6;
}

/// What a packed step is. A step has this in its low `BITS` bits, and a number above them.
enum __StepTag {}

impl __StepTag {
    const BITS: usize = 4;
    const INSTRUCTION: usize = 0;
    const TYPE: usize = 1;
    const END: usize = 2;
    const CAPTURED: usize = 3;
    const IMM: usize = 4;
    const REGISTER: usize = 5;
    const REGISTER_CLASS: usize = 6;
    const SUB_REG_INDEX: usize = 7;
    /// With 0 for no register, and 1 for an undefined one.
    const PLACEHOLDER: usize = 8;
    const REPLACED_BY_OUTPUT: usize = 9;
    const REPLACED_BY_REGISTER: usize = 10;
    const COPY_TO: usize = 11;
    const COPIED: usize = 12;
    const FOLDED: usize = 13;
    const VARIADIC_FROM: usize = 14;
    const NO_MORE: usize = 15;
}
