//! Both dumps, byte for byte. A file that the reference rejects must be rejected too.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{INSTALLED, REFERENCE, in_project};

fn td_files(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder)
        .unwrap_or_else(|error| panic!("cannot list {}: {error}", folder.display()));
    let mut files = Vec::new();
    for path in entries.map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            files.extend(td_files(&path));
        } else if path.extension().is_some_and(|extension| extension == "td") {
            files.push(path);
        }
    }
    files.sort();
    files
}

/// Returns how many of the files both accept.
fn compare(files: &[PathBuf], include_dir: &Path) -> usize {
    let (mut accepted, mut differences) = (0, Vec::new());
    for file in files {
        let folders = [include_dir, file.parent().unwrap()];
        let records = folders
            .iter()
            .fold(tdgen::loader(), |loader, folder| loader.include_dir(folder))
            .load_file(file)
            .ok();
        accepted += usize::from(records.is_some());
        for action in ["--print-records", "--dump-json"] {
            let ours = records.as_ref().map(|records| {
                let mut dump = Vec::new();
                if action == "--dump-json" {
                    records.write_json(&mut dump)
                } else {
                    records.write_text(&mut dump)
                }
                .unwrap();
                dump
            });
            let mut command = Command::new(REFERENCE);
            command.arg(action).arg("-I").arg(folders[0]).arg("-I").arg(folders[1]).arg(file);
            let theirs =
                command.output().unwrap_or_else(|error| panic!("cannot run {REFERENCE}: {error}"));
            if ours != theirs.status.success().then_some(theirs.stdout) {
                differences.push(format!("{command:?}"));
            }
        }
    }
    assert!(differences.is_empty(), "tdgen differs from:\n{}", differences.join("\n"));
    println!("{} files agree, of which {accepted} are accepted", files.len());
    accepted
}

#[test]
#[ignore = "needs llvm-22, llvm-22-dev and libmlir-22-dev"]
fn the_installed_files_expand_alike() {
    for project in ["llvm", "mlir"] {
        let files = td_files(&Path::new(INSTALLED).join(project));
        // The rest are fragments that only work when another file includes them.
        assert!(
            compare(&files, Path::new(INSTALLED)) >= 10,
            "too few files of {project} are installed"
        );
    }
}

#[test]
#[ignore = "needs llvm-22"]
fn our_own_descriptions_expand_alike() {
    for folder in ["defs", "codegen/prelude", "examples"] {
        let mut files = td_files(&in_project(folder));
        files.retain(|file| !is_a_part(file.strip_prefix(in_project("")).unwrap()));
        assert!(!files.is_empty());
        assert_eq!(compare(&files, &in_project("codegen/prelude")), files.len());
    }
}

/// Whether a file works only when another includes it, or only after one of LLVM's back ends.
fn is_a_part(file: &Path) -> bool {
    let parent = file.parent().unwrap().file_name().unwrap();
    let is_named = |name: &str| file.file_name().unwrap() == name;
    match file.iter().next().unwrap().to_str().unwrap() {
        "defs" => file.file_stem() != Some(parent),
        "examples" if parent == "isa" => !is_named("riscv.td"),
        "examples" => file.starts_with("examples/llvm-mc"),
        _ => parent == "target" || parent == "assembler" || is_named("Meanings.td"),
    }
}
