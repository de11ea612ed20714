/// One run of [`select`]. A path is the operand numbers that lead from the root to a value.
struct __SelectorState<'s, H: Dag + ?Sized> {
    dag: &'s H,
    root: H::Value,
    predicates: &'s Predicates,
    operands: [Operand<H::Value>; __SELECTOR_OPERANDS],
    operand_count: usize,
}

/// Questions, which change nothing.
impl<'s, H: Dag + ?Sized> __SelectorState<'s, H> {
    fn new(dag: &'s H, root: H::Value, predicates: &'s Predicates) -> Self {
        let operands = [Operand::Undefined; __SELECTOR_OPERANDS];
        __SelectorState { dag, root, predicates, operands, operand_count: 0 }
    }

    #[inline]
    fn at(&self, path: &[usize]) -> Option<H::Value> {
        path.iter().try_fold(self.root, |value, &index| self.dag.operand(value, index))
    }

    fn value(&self, path: &[usize]) -> Option<Operand<H::Value>> {
        self.at(path).map(Operand::Value)
    }

    fn captured(&self, at: usize) -> Option<Operand<H::Value>> {
        Some(self.operands[at])
    }

    fn number_in(&self, operand: Option<Operand<H::Value>>) -> Option<i64> {
        match operand? {
            Operand::Imm(imm) => Some(imm),
            Operand::Value(value) | Operand::Inline(value) => self.dag.constant(value),
            _ => None,
        }
    }

    fn kind(&self, path: &[usize]) -> Option<NodeKind> {
        self.dag.kind(self.at(path)?)
    }

    fn value_type(&self, path: &[usize], result: usize) -> Option<ValueType> {
        self.dag.value_type(self.at(path)?, result)
    }

    fn is_pointer(&self, path: &[usize], result: usize) -> Option<bool> {
        Some(self.dag.is_pointer(self.value_type(path, result)?))
    }

    fn constant(&self, path: &[usize]) -> Option<i64> {
        self.dag.constant(self.at(path)?)
    }

    fn splat(&self, path: &[usize]) -> Option<i64> {
        self.dag.splat(self.at(path)?)
    }

    fn cond_code(&self, path: &[usize]) -> Option<CondCode> {
        self.dag.cond_code(self.at(path)?)
    }

    fn named_type(&self, path: &[usize]) -> Option<ValueType> {
        self.dag.named_type(self.at(path)?)
    }

    fn operand_count(&self, path: &[usize]) -> Option<i64> {
        let value = self.at(path)?;
        Some((0..).map_while(|index| self.dag.operand(value, index)).count() as i64)
    }

    fn use_count(&self, path: &[usize]) -> Option<i64> {
        Some(self.dag.use_count(self.at(path)?)? as i64)
    }

    fn is_same(&self, path: &[usize], other: &[usize]) -> Option<bool> {
        Some(self.at(path)? == self.at(other)?)
    }

    fn can_fold(&self, path: &[usize]) -> Option<bool> {
        Some(self.dag.can_fold(self.at(path)?, self.root))
    }

    fn memory_type(&self, path: &[usize]) -> Option<ValueType> {
        self.dag.memory_type(self.at(path)?)
    }

    fn memory_lane_type(&self, path: &[usize]) -> Option<ValueType> {
        self.memory_type(path).map(|ty| ty.element_type().unwrap_or(ty))
    }

    fn extension(&self, path: &[usize]) -> Option<Extension> {
        self.dag.extension(self.at(path)?)
    }

    fn ordering(&self, path: &[usize]) -> Option<AtomicOrdering> {
        self.dag.ordering(self.at(path)?)
    }

    fn is_atomic(&self, path: &[usize]) -> Option<bool> {
        let ordering = self.dag.ordering(self.at(path)?);
        Some(ordering.is_some_and(|ordering| ordering != AtomicOrdering::NotAtomic))
    }

    fn is_unindexed(&self, path: &[usize]) -> Option<bool> {
        Some(!self.dag.is_indexed(self.at(path)?)?)
    }

    fn is_truncating(&self, path: &[usize]) -> Option<bool> {
        self.dag.is_truncating(self.at(path)?)
    }

    fn acquires(&self, path: &[usize]) -> Option<bool> {
        let ordering = self.ordering(path)?;
        Some(ordering == AtomicOrdering::Acquire || ordering as u8 > AtomicOrdering::Release as u8)
    }

    fn releases(&self, path: &[usize]) -> Option<bool> {
        Some(self.ordering(path)? as u8 >= AtomicOrdering::Release as u8)
    }

    fn is_aligned_to(&self, path: &[usize], bytes: usize) -> Option<bool> {
        Some(self.dag.alignment_in_bytes(self.at(path)?)? >= bytes)
    }

    fn is_in_address_spaces(&self, path: &[usize], spaces: &[u32]) -> Option<bool> {
        Some(spaces.contains(&self.dag.address_space(self.at(path)?)?))
    }

    fn holds(&self, predicate: Predicate) -> Option<bool> {
        Some(self.predicates.contains(predicate))
    }

    fn is_in_mode(&self, mode: HwMode) -> Option<bool> {
        Some(self.predicates.contains_all(mode.predicates()))
    }
}

/// Actions, which add to the captured operands and tell whether they succeeded.
impl<'s, H: Dag + ?Sized> __SelectorState<'s, H> {
    fn start(&mut self) -> bool {
        self.operand_count = 0;
        true
    }

    fn push(&mut self, operand: Option<Operand<H::Value>>) -> bool {
        if let Some(operand) = operand {
            self.operands[self.operand_count] = operand;
            self.operand_count += 1;
        }
        operand.is_some()
    }

    fn capture_value(&mut self, path: &[usize]) -> bool {
        self.push(self.value(path))
    }

    fn capture_inline(&mut self, path: &[usize]) -> bool {
        self.push(self.at(path).map(Operand::Inline))
    }

    /// A constant that is too wide for a number stays a node.
    fn capture_imm(&mut self, path: &[usize]) -> bool {
        self.push(self.constant(path).map(Operand::Imm)) || self.capture_inline(path)
    }

    fn number(&mut self, number: i64) -> bool {
        self.push(Some(Operand::Imm(number)))
    }

    fn are_same(&mut self, first: usize, second: usize) -> bool {
        self.operands[first] == self.operands[second]
    }

    fn check(&self, subject: Option<Operand<H::Value>>, hook: fn(&H, H::Value) -> bool) -> bool {
        match subject {
            Some(Operand::Value(value) | Operand::Inline(value)) => hook(self.dag, value),
            _ => false,
        }
    }

    fn check_imm(&self, subject: Option<Operand<H::Value>>, hook: fn(&H, i64) -> bool) -> bool {
        self.number_in(subject).is_some_and(|imm| hook(self.dag, imm))
    }

    /// The operands are the last that were captured.
    fn check_operands<const N: usize>(
        &mut self,
        path: &[usize],
        hook: fn(&H, H::Value, [H::Value; N]) -> bool,
    ) -> bool {
        let operand = |index: usize| match self.operands[self.operand_count - N + index] {
            Operand::Value(value) => value,
            _ => self.root,
        };
        self.at(path).is_some_and(|value| hook(self.dag, value, ::core::array::from_fn(operand)))
    }

    /// `hook` takes the value, the root and the parent.
    fn complex<const N: usize>(
        &mut self,
        path: &[usize],
        hook: fn(&H, H::Value, H::Value, Option<H::Value>) -> Option<[Operand<H::Value>; N]>,
    ) -> bool {
        let parent = path.split_last().and_then(|(_, above)| self.at(above));
        let operands = self.at(path).and_then(|value| hook(self.dag, value, self.root, parent));
        operands.is_some_and(|operands| operands.iter().all(|&operand| self.push(Some(operand))))
    }

    fn transform(
        &mut self,
        subject: Option<Operand<H::Value>>,
        hook: fn(&H, Operand<H::Value>) -> Option<Operand<H::Value>>,
    ) -> bool {
        self.push(subject.and_then(|operand| hook(self.dag, operand)))
    }

    fn transform_imm(
        &mut self,
        subject: Option<Operand<H::Value>>,
        hook: fn(&H, i64) -> i64,
    ) -> bool {
        self.push(self.number_in(subject).map(|imm| Operand::Imm(hook(self.dag, imm))))
    }

    fn finish(&self, pattern: usize, steps: __SelectorSteps) -> Option<Match<H::Value>> {
        Some(Match { pattern: Pattern(pattern), steps, operands: self.operands })
    }
}
