#[derive(Clone)]
struct SelectorSteps(&'static [SelectorStep]);

impl Iterator for SelectorSteps {
    type Item = SelectorStep;

    fn next(&mut self) -> Option<SelectorStep> {
        let (first, rest) = self.0.split_first()?;
        self.0 = rest;
        Some(*first)
    }
}
