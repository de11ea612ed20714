//! Runs the chosen emitters over one set of records.

use tdgen_dsl::{Error, ErrorKind, Records};

use crate::model::{self, Request};
use crate::rust;

/// A choice of emitters, whose tables go into one Rust file and can refer to one another.
///
/// ```
/// let records = tdgen::loader().load_str(
///     "colors.td",
///     "class Color<int rgb> { bits<24> Rgb = rgb; } def Red : Color<0xFF0000>;",
/// )?;
/// let code = tdgen::Generator::new().records("Color").generate(&records)?;
/// assert!(code.contains("pub const fn rgb(self) -> u32"));
/// # Ok::<(), tdgen::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use = "nothing is generated until `generate` is called"]
pub struct Generator {
    request: Request,
}

impl Generator {
    /// A generator with no emitter chosen yet.
    pub fn new() -> Self {
        Generator::default()
    }

    /// Emits an enum with a variant for each def of `class` and a `const fn` for each of its fields,
    /// as `--gen-records --class` does. Call it once for each class.
    pub fn records(mut self, class: impl Into<String>) -> Self {
        self.request.classes.push(class.into());
        self
    }

    /// Emits each `GenericEnum`, `GenericTable`, `SearchIndex` and `SearchableTable`, as
    /// `--gen-searchable-tables` does.
    pub fn searchable_tables(mut self) -> Self {
        self.request.searchable_tables = true;
        self
    }

    /// Emits the enum `Intrinsic` and the types of its signatures, as `--gen-intrinsics` does.
    pub fn intrinsics(mut self) -> Self {
        self.request.intrinsics = true;
        self
    }

    /// The text of the Rust file. Equal records give equal text.
    ///
    /// # Errors
    ///
    /// If no emitter was chosen, or the records lack or misuse something that one needs.
    pub fn generate(&self, records: &Records) -> Result<String, Error> {
        if self.request == Request::default() {
            let error = Error::new(ErrorKind::Invalid, "there is nothing to generate");
            return Err(
                error.with_help("call `records`, `searchable_tables` or `intrinsics` first")
            );
        }
        rust::write(&model::read(records, &self.request)?)
    }
}
