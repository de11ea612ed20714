//! The flags of a comparison.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

#[derive(Args)]
#[command(next_help_heading = "Compare")]
pub(crate) struct DiffFlags {
    /// Compare the records of FILE with those of NEW_FILE
    #[arg(long, group = "compare", requires = "new_file")]
    pub diff: bool,
    /// Compare a git revision with the work tree, or A..B or A...B: each root that the edits reach, or FILE
    #[arg(long, value_name = "REV", group = "compare")]
    pub diff_git: Option<String>,
    /// Like -I, for the old side only
    #[arg(long, value_name = "FOLDER")]
    pub old_include: Vec<PathBuf>,
    /// Like -I, for the new side only
    #[arg(long, value_name = "FOLDER")]
    pub new_include: Vec<PathBuf>,
    /// The form of the report [default: text]
    #[arg(long)]
    pub format: Option<Format>,
    /// In a text report, list every group, change and record
    #[arg(long)]
    pub full: bool,
    /// Count every def that has moved as a difference
    #[arg(long)]
    pub order: bool,
    /// Take the roots from this tablegen_compile_commands.yml [default: that of a build folder]
    #[arg(long, value_name = "FILE", requires = "diff_git")]
    pub compile_commands: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Format {
    Text,
    Markdown,
    Json,
}

impl DiffFlags {
    pub fn any_chosen(&self) -> bool {
        self.diff || self.diff_git.is_some()
    }

    pub fn has_settings(&self) -> bool {
        self.format.is_some() || self.full || self.order || self.has_own_includes()
    }

    pub fn has_own_includes(&self) -> bool {
        !self.old_include.is_empty() || !self.new_include.is_empty()
    }
}
