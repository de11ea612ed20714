//! What a project says of its roots: in `tdgen.toml`, and in LLVM's compile commands.

use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};
use serde::Deserialize;
use tdgen_dsl::{Error, ErrorKind};

use crate::{Files, compile_commands};

const FILE_NAME: &str = Settings::FILE_NAME;

/// What is known of a project before its includes are read.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// Searched for every root, before its own.
    pub include_dirs: Vec<PathBuf>,
    /// Defined for every root.
    pub macros: Vec<String>,
    /// Globs of the fields that a diff leaves out.
    pub ignored_fields: Vec<String>,
    /// The includes that need no file, such as those of the prelude.
    pub built_in: Vec<String>,
    /// The roots that `tdgen.toml` names, and those of the compile commands.
    pub roots: Vec<ListedRoot>,
    /// The compile commands that were read.
    pub compile_commands: Option<PathBuf>,
    root_patterns: Vec<Pattern>,
    excluded: Vec<Pattern>,
    /// Whether `tdgen.toml` names the roots, so that none is inferred.
    pub(crate) is_complete: bool,
}

/// A root that is named, not inferred.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ListedRoot {
    /// Its file.
    #[serde(rename = "file")]
    pub path: PathBuf,
    /// Its own include folders.
    #[serde(default, rename = "include")]
    pub include_dirs: Vec<PathBuf>,
    /// Its own macros.
    #[serde(default, rename = "define")]
    pub macros: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Written {
    roots: Vec<String>,
    root: Vec<ListedRoot>,
    exclude: Vec<String>,
    include: Vec<PathBuf>,
    define: Vec<String>,
    ignore_fields: Vec<String>,
    compile_commands: Option<PathBuf>,
}

impl Settings {
    /// Of the file in the top folder.
    pub const FILE_NAME: &str = "tdgen.toml";

    /// Reads `tdgen.toml` in the top folder, if it is there. Unless that names the roots, this also
    /// reads the compile commands that it names or that a build folder has.
    ///
    /// # Errors
    ///
    /// If one of those files is wrong.
    pub fn read(files: &dyn Files) -> Result<Settings, Error> {
        Settings::read_with(files, None)
    }

    /// Like [`read`](Self::read), with the path of the compile commands if that is known.
    ///
    /// # Errors
    ///
    /// As for `read`.
    pub fn read_with(
        files: &dyn Files,
        compile_commands: Option<&Path>,
    ) -> Result<Settings, Error> {
        let path = Path::new(FILE_NAME);
        let mut written = Written::default();
        if files.resolve(path).is_some() {
            let text = text_of(path, files.read(path))?;
            written = toml::from_str(&text).map_err(|error| {
                let line =
                    error.span().map_or(1, |span| text[..span.start].matches('\n').count() + 1);
                invalid(format!("{FILE_NAME}:{line}: {}", error.message()))
            })?;
        }
        let mut settings = Settings {
            is_complete: !written.roots.is_empty() || !written.root.is_empty(),
            root_patterns: patterns(&written.roots)?,
            excluded: patterns(&written.exclude)?,
            include_dirs: written.include,
            macros: written.define,
            ignored_fields: written.ignore_fields,
            roots: written.root,
            ..Settings::default()
        };
        settings.check_roots(files)?;

        let named = compile_commands.map(Path::to_owned).or(written.compile_commands);
        let found = || compile_commands::find(files.top()).filter(|_| !settings.is_complete);
        if let Some(path) = named.or_else(found) {
            settings.add_compile_commands(files, &files.top().join(path))?;
        }
        Ok(settings)
    }

    /// A misspelt root would leave its edits unreviewed.
    fn check_roots(&self, files: &dyn Files) -> Result<(), Error> {
        if let Some(root) = self.roots.iter().find(|root| files.resolve(&root.path).is_none()) {
            return Err(invalid(format!(
                "{FILE_NAME}: there is no root `{}`",
                root.path.display()
            )));
        }
        let own = if self.root_patterns.is_empty() { Vec::new() } else { files.list()?.own };
        match self
            .root_patterns
            .iter()
            .find(|pattern| !own.iter().any(|path| matches(pattern, path)))
        {
            Some(pattern) => {
                Err(invalid(format!("{FILE_NAME}: no .td file matches the root `{pattern}`")))
            }
            None => Ok(()),
        }
    }

    fn add_compile_commands(&mut self, files: &dyn Files, path: &Path) -> Result<(), Error> {
        let inside = |path: &Path| {
            let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
            real.strip_prefix(files.top()).unwrap_or(&real).to_owned()
        };
        // A build folder belongs to no revision.
        let text = text_of(&inside(path), std::fs::read(path))?;
        let commands = compile_commands::parse(&text, path.parent().unwrap_or(path))
            .map_err(|message| invalid(format!("{}: {message}", inside(path).display())))?;
        for command in commands {
            // A root comes once for each file that is generated from it, and may since have gone.
            let Some(path) = files.resolve(&command.file).filter(|path| path.is_relative()) else {
                continue;
            };
            if !self.roots.iter().any(|root| root.path == path) {
                let include_dirs =
                    command.include_dirs.iter().map(|folder| inside(folder)).collect();
                self.roots.push(ListedRoot { path, include_dirs, macros: Vec::new() });
            }
        }
        self.compile_commands = Some(inside(path));
        Ok(())
    }

    pub(crate) fn is_root(&self, path: &Path) -> bool {
        self.root_patterns.iter().any(|pattern| matches(pattern, path))
    }

    /// Whether `path`, or a folder that it is in, is never to be taken for a root.
    pub fn excludes(&self, path: &Path) -> bool {
        path.ancestors().any(|path| self.excluded.iter().any(|pattern| matches(pattern, path)))
    }
}

fn matches(pattern: &Pattern, path: &Path) -> bool {
    pattern.matches_path_with(
        path,
        MatchOptions { require_literal_separator: true, ..MatchOptions::new() },
    )
}

fn patterns(texts: &[String]) -> Result<Vec<Pattern>, Error> {
    let pattern = |text: &String| {
        Pattern::new(text.trim_start_matches("./").trim_end_matches('/'))
            .map_err(|error| invalid(format!("{FILE_NAME}: `{text}` is no glob: {}", error.msg)))
    };
    texts.iter().map(pattern).collect()
}

fn text_of(path: &Path, bytes: std::io::Result<Vec<u8>>) -> Result<String, Error> {
    let failure = |why: &dyn std::fmt::Display| {
        Error::new(ErrorKind::Io, format!("cannot read `{}`: {why}", path.display()))
    };
    let bytes = bytes.map_err(|error| failure(&error))?;
    let (text, _, has_errors) = encoding_rs::UTF_8.decode(&bytes);
    if has_errors || text.contains('\0') {
        return Err(failure(&"it is not UTF-8"));
    }
    Ok(text.into_owned())
}

fn invalid(message: String) -> Error {
    Error::new(ErrorKind::Invalid, message)
}
