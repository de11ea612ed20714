//! Collects errors, so that one run reports several, and each once.

use tdgen_dsl::Error;

/// More than a reader would look at.
const MOST_ERRORS: usize = 20;

#[derive(Default)]
pub(super) struct Mistakes(Vec<Error>);

impl Mistakes {
    /// Fails once there are enough. A mistake in a class or an operand comes again with each use.
    pub fn add(&mut self, error: Error) -> Result<(), Error> {
        let place = |error: &Error| error.diagnostics().first().map(|it| it.to_short_string());
        if !self.0.iter().any(|known| place(known) == place(&error)) {
            self.0.push(error);
        }
        if self.0.len() < MOST_ERRORS { Ok(()) } else { std::mem::take(self).finish() }
    }

    /// The value, or `None` with the error kept.
    pub fn keep<T>(&mut self, result: Result<T, Error>) -> Result<Option<T>, Error> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(error) => self.add(error).map(|()| None),
        }
    }

    pub fn finish(mut self) -> Result<(), Error> {
        let place = |error: &Error| {
            error.diagnostics().first()?.location().map(|it| (it.path().to_owned(), it.line()))
        };
        self.0.sort_by_key(place);
        self.0.into_iter().reduce(Error::and).map_or(Ok(()), Err)
    }
}
