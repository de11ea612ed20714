//! The flags of a comparison.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

#[derive(Args)]
#[command(next_help_heading = "Compare")]
pub(crate) struct DiffFlags {
    /// Compare the records of FILE with those of NEW_FILE
    #[arg(long, groups = ["dump", "compare"], requires = "new_file")]
    pub diff: bool,
    /// Compare FILE at a git revision with the work tree, or at A..B or A...B
    #[arg(long, value_name = "REV", groups = ["dump", "compare"], requires = "file")]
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
        self.format.is_some()
            || self.full
            || !self.old_include.is_empty()
            || !self.new_include.is_empty()
    }
}
