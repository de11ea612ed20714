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
