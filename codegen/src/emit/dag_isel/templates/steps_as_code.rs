#[derive(Clone)]
struct __SelectorSteps(&'static [__SelectorStep]);

impl Iterator for __SelectorSteps {
    type Item = __SelectorStep;

    fn next(&mut self) -> Option<__SelectorStep> {
        let (first, rest) = self.0.split_first()?;
        self.0 = rest;
        Some(*first)
    }
}

/// Shorter ways to write the commonest lines of [`select`], on which rustc is quicker too.
impl<'s, H: Dag + ?Sized> __SelectorState<'s, H> {
    #[inline]
    fn is_kind(&self, path: &[usize], kind: NodeKind) -> bool {
        self.kind(path) == Some(kind)
    }

    #[inline]
    fn has_type(&self, path: &[usize], ty: ValueType) -> bool {
        self.value_type(path, 0) == Some(ty)
    }

    #[inline]
    fn capture_values(&mut self, paths: &[&[usize]]) -> bool {
        paths.iter().all(|path| self.capture_value(path))
    }

    fn choose(&self, rule: __Rule, steps: &'static [__SelectorStep]) -> Option<Match<H::Value>> {
        self.finish(rule as usize, __SelectorSteps(steps))
    }
}
