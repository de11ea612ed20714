//! The build-script API: the one place that talks to Cargo.

mod watch;

use std::io::Write;
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, Instant};

use tdgen_dsl::{Diagnostic, Error, ErrorKind, Limits, Loader, Records};

use crate::emit::{self, ClassEnums, SearchableTables, Section};
use crate::lint_tables;
use crate::options::Options;
use crate::output_file::{self, Replace};

/// Compiles one `.td` file from a build script.
///
/// Name the tables to emit, then call [`generate`](Self::generate). Paths are relative to the
/// package, since Cargo runs a build script there.
///
/// ```no_run
/// fn main() -> Result<(), tdgen_tables::Error> {
///     tdgen_tables::Build::new("defs/toy.td")
///         .include_dir("vendor/include")
///         .records("Register")
///         .searchable_tables()
///         .generate("toy.rs")
/// }
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing is generated until `generate` is called"]
pub struct Build {
    input: PathBuf,
    loader: Loader,
    classes: Vec<String>,
    searchable_tables: bool,
    options: Options,
    lint: bool,
    deny_warnings: bool,
    out_dir: Option<PathBuf>,
    cargo_directives: bool,
}

impl Build {
    /// A build of the file `input`, which can include the prelude. It uses no more threads than
    /// Cargo has jobs.
    pub fn new(input: impl AsRef<Path>) -> Self {
        let jobs = std::env::var("NUM_JOBS").ok().and_then(|jobs| jobs.parse().ok());
        Build {
            input: input.as_ref().to_owned(),
            loader: jobs.into_iter().fold(crate::loader(), Loader::threads),
            classes: Vec::new(),
            searchable_tables: false,
            options: Options::default(),
            lint: false,
            deny_warnings: false,
            out_dir: None,
            cargo_directives: true,
        }
    }

    /// Adds a folder to look for includes in, as `-I` does.
    pub fn include_dir(self, folder: impl AsRef<Path>) -> Self {
        Build { loader: self.loader.include_dir(folder), ..self }
    }

    /// Defines a macro for `#ifdef`, as `-D` does.
    pub fn define(self, name: impl Into<String>) -> Self {
        Build { loader: self.loader.define(name), ..self }
    }

    /// Replaces the default bounds on evaluation.
    pub fn limits(self, limits: Limits) -> Self {
        Build { loader: self.loader.limits(limits), ..self }
    }

    /// Whether an unused template argument gets a warning. By default it does.
    pub fn warn_on_unused_template_args(self, warn: bool) -> Self {
        Build { loader: self.loader.warn_on_unused_template_args(warn), ..self }
    }

    /// Whether a warning about the input fails the build. By default it does not.
    pub fn deny_warnings(self, deny: bool) -> Self {
        Build { loader: self.loader.deny_warnings(deny), deny_warnings: deny, ..self }
    }

    /// Whether [`generate`](Self::generate) also warns of what [`lint_tables`] finds. By default it
    /// does not.
    pub fn lint(self, lint: bool) -> Self {
        Build { lint, ..self }
    }

    /// Emits an enum with a variant for each def of `class` and a `const fn` for each of its fields.
    /// Call it once for each class.
    pub fn records(mut self, class: impl Into<String>) -> Self {
        self.classes.push(class.into());
        self
    }

    /// Emits each `GenericEnum`, `GenericTable`, `SearchIndex` and `SearchableTable`.
    pub fn searchable_tables(self) -> Self {
        Build { searchable_tables: true, ..self }
    }

    crate::option_methods!(options);

    /// Writes into `folder` instead of Cargo's `OUT_DIR`.
    pub fn out_dir(self, folder: impl AsRef<Path>) -> Self {
        Build { out_dir: Some(folder.as_ref().to_owned()), ..self }
    }

    /// Whether to tell Cargo, on standard output, the files that were read and any warnings.
    /// By default it is told, and then reruns the script only when one of those files changes,
    /// or a new file would hide one.
    pub fn cargo_directives(self, enabled: bool) -> Self {
        Build { cargo_directives: enabled, ..self }
    }

    /// Expands the input and writes the chosen tables to `file_name` in `OUT_DIR`.
    ///
    /// # Errors
    ///
    /// As for [`load`](Self::load) and [`write`](Self::write), or if the records lack or misuse
    /// something that a table needs.
    pub fn generate(&self, file_name: impl AsRef<Path>) -> Result<(), Error> {
        self.generate_with(file_name.as_ref(), &|records| self.tables(records))
    }

    fn tables(&self, records: &Records) -> Result<String, Error> {
        records.check_names()?;
        if self.lint {
            self.report(&lint_tables(records)?)?;
        }
        let (enums, tables) = (ClassEnums::new(records, &self.classes)?, SearchableTables(records));
        let mut sections: Vec<&dyn Section> = Vec::new();
        if !self.classes.is_empty() {
            sections.push(&enums);
        }
        if self.searchable_tables {
            sections.push(&tables);
        }
        emit::write_file(records, &sections, &self.options)
    }

    /// As [`generate`](Self::generate), but with your own function from the records to the text.
    ///
    /// # Errors
    ///
    /// As for [`load`](Self::load), `backend` and [`write`](Self::write).
    pub fn generate_with(
        &self,
        file_name: &Path,
        backend: &dyn Fn(&Records) -> Result<String, Error>,
    ) -> Result<(), Error> {
        let started = Instant::now();
        let records = self.load_without_hint()?;
        let code = backend(&records)?;
        output_file::check_not_an_input(&self.output_path(file_name)?, records.files())?;
        self.write(file_name, code)?;
        self.hint_if_slow(started.elapsed());
        Ok(())
    }

    /// Only expands the input: for a backend of your own.
    ///
    /// ```no_run
    /// let build = tdgen_tables::Build::new("toy.td");
    /// let records = build.load()?;
    /// build.write("count.rs", format!("const DEFS: usize = {};", records.defs().len()))?;
    /// # Ok::<(), tdgen_tables::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a file cannot be read or is not valid TableGen. Cargo still learns what was read.
    pub fn load(&self) -> Result<Records, Error> {
        let started = Instant::now();
        self.load_without_hint().inspect(|_| self.hint_if_slow(started.elapsed()))
    }

    fn hint_if_slow(&self, time: Duration) {
        if let Some(hint) = hint_for(time, env!("TDGEN_OPT_LEVEL")) {
            self.tell_cargo("warning", &hint);
        }
    }

    fn load_without_hint(&self) -> Result<Records, Error> {
        let loaded = self.loader.load_file(&self.input);
        let (files, warnings) = match &loaded {
            Ok(records) => (records.files(), records.diagnostics()),
            Err(error) => (error.files(), &[][..]),
        };
        for file in files {
            self.tell_cargo("rerun-if-changed", &file.to_string_lossy());
        }
        // Cargo runs a script that failed again anyway.
        if let (Ok(records), Some(out_dir)) = (&loaded, std::env::var_os("OUT_DIR"))
            && self.cargo_directives
        {
            for path in watch::stand_ins(records.paths_passed_over(), Path::new(&out_dir)) {
                self.tell_cargo("rerun-if-changed", &path.to_string_lossy());
            }
        }
        warnings.iter().for_each(|warning| self.warn(warning));
        loaded
    }

    /// Shows a backend's own diagnostic in Cargo's output, without failing the build.
    pub fn warn(&self, diagnostic: &Diagnostic) {
        diagnostic.to_string().lines().for_each(|line| self.tell_cargo("warning", line));
    }

    /// Shows each of `warnings`, as [`warn`](Self::warn) does.
    ///
    /// # Errors
    ///
    /// If there are any, and [warnings are denied](Self::deny_warnings).
    pub fn report(&self, warnings: &[Diagnostic]) -> Result<(), Error> {
        if self.deny_warnings {
            Error::deny(warnings)?;
        }
        warnings.iter().for_each(|warning| self.warn(warning));
        Ok(())
    }

    /// Writes `file_name` in `OUT_DIR`, unless it already holds `contents`.
    ///
    /// # Errors
    ///
    /// If there is no `OUT_DIR`, `file_name` leads out of it, or the file cannot be written. Any old
    /// file is then left whole.
    pub fn write(
        &self,
        file_name: impl AsRef<Path>,
        contents: impl AsRef<[u8]>,
    ) -> Result<(), Error> {
        let path = self.output_path(file_name.as_ref())?;
        let folder_made = path.parent().map_or(Ok(()), std::fs::create_dir_all);
        folder_made
            .and_then(|()| {
                output_file::write(&path, Replace::IfChanged, |out| {
                    out.write_all(contents.as_ref())
                })
            })
            .map_err(|error| output_file::failure(&path, error))
    }

    fn output_path(&self, name: &Path) -> Result<PathBuf, Error> {
        let folder = self
            .out_dir
            .clone()
            .or_else(|| std::env::var_os("OUT_DIR").map(PathBuf::from))
            .ok_or_else(|| {
                Error::new(ErrorKind::Io, "`OUT_DIR` is not set")
                    .with_help("outside a build script, name a folder with `out_dir`")
            })?;
        let is_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if name.file_name().is_none() || !name.components().all(is_inside) {
            let message = format!("`{}` is not a file inside the output folder", name.display());
            return Err(Error::new(ErrorKind::Invalid, message)
                .with_help("to write elsewhere, name that folder with `out_dir`"));
        }
        Ok(folder.join(name))
    }

    fn tell_cargo(&self, key: &str, value: &str) {
        if self.cargo_directives {
            // A line end would start a directive of its own. A path spelt wrong only causes reruns.
            let value = value.replace(['\n', '\r'], "?");
            // If Cargo has stopped listening, there is nobody to report that to.
            let _ = writeln!(std::io::stdout(), "cargo::{key}={value}");
        }
    }
}

/// What to tell the user of a run that took `time`, with tdgen built at `opt_level`.
fn hint_for(time: Duration, opt_level: &str) -> Option<String> {
    /// Below this, building tdgen optimised would take many reruns to pay off.
    const SLOW: Duration = Duration::from_secs(3);
    (opt_level == "0" && time >= SLOW).then(|| {
        format!(
            "tdgen took {} s because Cargo built it unoptimised. To speed it up, add `opt-level = 1` \
             under `[profile.dev.build-override]` and `[profile.release.build-override]` in Cargo.toml",
            time.as_secs()
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_slow_unoptimised_run_gets_the_hint() {
        let hint = |seconds, opt_level| hint_for(Duration::from_secs(seconds), opt_level);
        assert_eq!((hint(2, "0"), hint(60, "1")), (None, None));
        let hint = hint(7, "0").unwrap();
        assert!(
            hint.starts_with("tdgen took 7 s") && hint.contains("[profile.dev.build-override]")
        );
    }
}
