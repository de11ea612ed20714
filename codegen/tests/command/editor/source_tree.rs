//! The server on the `.td` files of LLVM 21, which `LLVM_TREE` names.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::Client;
use crate::Project;

fn tree() -> PathBuf {
    Path::new(&std::env::var_os("LLVM_TREE").expect("set LLVM_TREE")).canonicalize().unwrap()
}

/// Each is opened alone, so that it has to find a root of its own.
#[test]
#[ignore = "needs LLVM's sources"]
fn every_file_of_a_back_end_opens_with_no_error() {
    let (tree, mut files) = (tree(), BTreeSet::new());
    for folder in
        tree.join("llvm/lib/Target").read_dir().unwrap().map(|entry| entry.unwrap().path())
    {
        let name = folder.file_name().unwrap().to_str().unwrap().replace("PowerPC", "PPC");
        let root = folder.join(format!("{name}.td"));
        if root.exists() {
            let loader =
                tdgen::loader().include_dir(tree.join("llvm/include")).include_dir(&folder);
            files.extend(
                loader
                    .load_file(root)
                    .unwrap()
                    .files()
                    .iter()
                    .map(|file| file.canonicalize().unwrap()),
            );
        }
    }
    assert!(files.len() > 500, "{}", files.len());
    let (mut client, mut errors) = (Client::start_in(Project::with(&[]), &tree), Vec::new());
    for file in &files {
        client.open(file.strip_prefix(&tree).unwrap().to_str().unwrap());
        errors.extend(client.errors().first().map(|error| format!("{}: {error}", file.display())));
        client.close();
    }
    println!("{} files", files.len());
    assert_eq!(errors, [""; 0]);
}

#[test]
#[ignore = "needs LLVM's sources"]
#[cfg(target_os = "linux")]
fn memory_does_not_grow_with_the_edits() {
    let mut client = Client::start_in(Project::with(&[]), &tree());
    client.open("llvm/lib/Target/X86/X86InstrAVX512.td");
    let starts: Vec<_> =
        client.text.match_indices("\ndefm ").map(|(at, _)| at + "\ndefm ".len()).collect();
    let (mut random, mut kilobytes) = (fastrand::Rng::with_seed(3), Vec::new());
    for round in 0..500 {
        let (at, typed) = (
            starts[random.usize(..starts.len())],
            format!("Q{round}{}", ["", ";", " "][round % 3]),
        );
        for (bytes, text) in [(at..at, typed.as_str()), (at..at + typed.len(), "")] {
            client.edit(bytes, text);
            client.settle();
            let status =
                std::fs::read_to_string(format!("/proc/{}/status", client.server.id())).unwrap();
            let resident =
                status.split("VmRSS:").nth(1).unwrap().split_whitespace().next().unwrap();
            kilobytes.push(resident.parse::<u64>().unwrap());
        }
    }
    let (first, last) = (kilobytes[0], kilobytes[kilobytes.len() - 1]);
    println!("{first} kB after the first edit, {last} kB after {}", kilobytes.len());
    assert!(2 * last <= 3 * first && client.errors().is_empty());
}
