//! What a feature sees: one open document, and the expansion of its root.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use tdgen_dsl::session::{Interrupt, Mention};
use tdgen_dsl::{Record, Records};

use crate::Host;
use crate::documents::{Buffers, Documents, FileId};
use crate::expansion::{Expansion, Span};
use crate::roots::Root;
use crate::text::Text;

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub interrupt: &'a Interrupt,
    pub host: &'a dyn Host,
    pub documents: &'a Documents,
    pub expansion: &'a Expansion,
    pub file: &'a FileId,
    /// What the expansion calls the file. `None` if an error has kept it from getting there.
    pub path: Option<&'a Path>,
    pub text: &'a Arc<Text>,
}

/// An edit has come, which outdates the answer.
pub struct Interrupted;

impl From<Interrupted> for String {
    fn from(_: Interrupted) -> String {
        "The text has changed since.".to_owned()
    }
}

impl<'a> View<'a> {
    /// Another expansion, to its end.
    pub fn expand(self, root: Root, buffers: Buffers) -> Result<Expansion, Interrupted> {
        let mut expansion = Expansion::new(self.host, root, buffers, self.interrupt.clone());
        while !expansion.session.is_done() {
            if (self.interrupt)() {
                return Err(Interrupted);
            }
            expansion.session.advance();
        }
        Ok(expansion)
    }

    pub fn records(self) -> &'a Records {
        self.expansion.session.records()
    }

    pub fn span(self, bytes: Range<usize>) -> Span {
        Span { file: self.file.clone(), text: self.text.clone(), bytes }
    }

    pub fn mentions_in(self, bytes: Range<usize>) -> Vec<Mention<'a>> {
        self.path.map(|path| self.expansion.session.mentions_in(path, bytes)).unwrap_or_default()
    }

    pub fn defs_made_in(self, bytes: Range<usize>) -> Vec<Record<'a>> {
        self.path.map(|path| self.expansion.session.defs_made_in(path, bytes)).unwrap_or_default()
    }
}
