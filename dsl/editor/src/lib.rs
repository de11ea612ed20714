//! The language server of `tdgen --lsp`. It has no API for other programs, and may change in any release.
//!
//! Each open document belongs to one *root*, and each such root has an *expansion*, which follows the
//! edits. One thread takes turns between messages and evaluation, so a feature sees either a finished
//! expansion or, in completion, one that has reached the cursor.

// Each module uses only those before it:
//
// 1. `text`, `uris` and `documents` hold what the client has sent.
// 2. `roots` finds the roots of a file, and `expansion` expands one.
// 3. `diagnostics` puts errors in the client's terms.
// 4. `editor` keeps all those in step, and `view` is what it shows a feature.
// 5. `features` answer requests. They know the protocol's data, but send nothing.
// 6. `server` reads and writes messages.

mod diagnostics;
mod documents;
mod editor;
mod expansion;
mod features;
mod roots;
mod server;
mod text;
mod uris;
mod view;

use std::path::Path;

use tdgen_dsl::{Diagnostic, Loader, Record, Records};

pub use server::{Ending, serve};

/// What the server needs to know beyond the language.
pub trait Host: Send + Sync {
    /// What every root is loaded with, before its own folders and macros.
    fn loader(&self) -> Loader;

    /// The name and the text of each file that the loader embeds.
    fn prelude(&self) -> &'static [(&'static str, &'static str)];

    /// The slower errors and warnings. The paths in `records` are from the folder `top`.
    fn check(&self, records: &Records, top: &Path) -> Vec<Diagnostic>;

    /// A picture of an instruction's bits.
    fn draw_encoding(&self, def: Record<'_>) -> Option<String>;
}
