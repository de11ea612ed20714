//! Shows TableGen records to people and to other programs: filters, tables, short forms of values,
//! and JSON. The `tdgen` command and its diff are built on it. A build script does not need it.
//!
//! ```
//! use tdgen_views::{Filter, write_table};
//!
//! let records = tdgen_dsl::Loader::new().load_str(
//!     "toy.td",
//!     "class Inst<int size> { int Size = size; }
//!      def ADD : Inst<2>; def ADDI : Inst<4>; def SUB : Inst<2>;",
//! )?;
//! let mut filter = Filter::default();
//! filter.names.push("ADD*".parse()?);
//!
//! let mut table = Vec::new();
//! write_table(&mut table, &records, &filter.select(&[&records])?)?;
//! assert!(table.starts_with(b"NAME  Size\nADD   2\nADDI  4\n"));
//! # Ok::<(), tdgen_dsl::Error>(())
//! ```

mod explain;
mod filter;
pub mod json;
mod table;
pub mod text;
mod unused;
mod uses;
mod view;

pub use explain::explain_expansions;
pub use filter::{Condition, Filter, Glob, Selection, SourceLine};
pub use table::write_table;
pub use unused::{Unused, unused};
pub use uses::{defs_in, write_uses};
pub use view::{OwnField, View, main_class};
