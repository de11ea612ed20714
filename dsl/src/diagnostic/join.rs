//! Several errors as one, for a backend that goes on after the first.

use super::Error;

impl Error {
    /// This error's diagnostics, and then those of `later`. The kind stays this one's.
    #[must_use]
    pub fn and(self, later: Error) -> Error {
        let diagnostics = [self.diagnostics(), later.diagnostics()].concat();
        Error::from_parts(self.kind(), diagnostics, [self.files(), later.files()].concat())
    }
}
