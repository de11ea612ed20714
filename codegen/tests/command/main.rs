//! The `tdgen` command, run as a user would.

#[cfg(unix)]
mod depfiles;
mod diff;
mod diff_edits;
mod diff_git;
mod diff_lines;
mod diff_numbers;
mod diff_order;
mod diff_patterns;
mod diff_properties;
mod diff_repository;
mod editor;
mod encodings;
mod errors;
mod formats;
mod formatter;
mod input;
mod inspect;
mod lints;
mod llvm_hooks;
#[cfg(target_os = "linux")]
mod memory;
mod messages;
mod output;
mod queries;
mod source_tree_19;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

/// How one run ended.
struct Run {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Run {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Run {
    /// The standard output of a run that must have succeeded.
    #[track_caller]
    fn output(self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        self.stdout
    }

    /// The standard error of a run that must have failed.
    #[track_caller]
    fn failure(self) -> String {
        assert_eq!((self.status, self.stdout.as_str()), (Some(1), ""), "{}", self.stderr);
        self.stderr
    }

    /// The report of a diff whose sides must differ.
    #[track_caller]
    fn differences(self) -> String {
        assert_eq!((self.status, self.stderr.as_str()), (Some(1), ""));
        self.stdout
    }

    /// The standard error of a diff that must have failed.
    #[track_caller]
    fn trouble(self) -> String {
        assert_eq!((self.status, self.stdout.as_str()), (Some(2), ""), "{}", self.stderr);
        self.stderr
    }
}

fn command(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tdgen"));
    command.current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run_in(folder: &Path, args: &[&str], stdin: &str) -> Run {
    let mut child = command(folder).args(args).spawn().unwrap();
    // A run that never reads its input may have ended already.
    let _ = child.stdin.take().unwrap().write_all(stdin.as_bytes());
    Run::from(child.wait_with_output().unwrap())
}

/// A temporary folder of files.
struct Project(tempfile::TempDir);

impl Project {
    fn with(files: &[(&str, &str)]) -> Project {
        let project = Project(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap()
    }

    #[track_caller]
    fn json_report(&self, args: &str) -> serde_json::Value {
        self.run(&format!("{args} --format json")).differences().parse().unwrap()
    }

    /// Runs a script for `sh`, in which `$0` is the command.
    #[cfg(unix)]
    fn shell(&self, script: &str) -> Run {
        let mut shell = Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_tdgen")]).current_dir(self.path());
        Run::from(shell.output().unwrap())
    }

    /// `args` are split at spaces.
    fn run(&self, args: &str) -> Run {
        run_in(self.path(), &args.split_whitespace().collect::<Vec<_>>(), "")
    }
}
