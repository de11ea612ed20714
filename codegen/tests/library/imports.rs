//! In some folders, no file may import itself through others. Their files can then be read in order.
//!
//! Only `use` items at the top level of a file count, and only those that start at `crate`, `super`,
//! `self` or a module that the file declares.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::{Item, UseTree};

/// A crate's `src`, from this package, and the module in it to check. `""` is the whole crate.
const FOLDERS: &[(&str, &str)] =
    &[("machine/src", "patterns"), ("src", "emit/legalizer"), ("../dsl/review/src", "")];

/// The names that lead from the root of a crate to a module or an item.
type ModulePath = Vec<String>;
type Imports = BTreeMap<ModulePath, BTreeSet<ModulePath>>;

#[test]
fn files_do_not_import_one_another() {
    for (src, folder) in FOLDERS {
        let module = folder.split_terminator('/').map(str::to_owned).collect();
        let mut texts = BTreeMap::new();
        read(&Path::new(env!("CARGO_MANIFEST_DIR")).join(src).join(folder), &module, &mut texts);
        let imports = imports(&texts);
        assert!(imports.values().any(|used| !used.is_empty()), "{src}/{folder} has no imports");
        assert_eq!(cycle(&imports), None, "in {src}/{folder}");
    }
}

#[test]
fn a_cycle_through_a_reexport_is_found() {
    let cycle_with = |inner: &str| {
        let files = [
            ("top", "mod a; mod b; pub use a::{A as Renamed};"),
            ("top::a", "use crate::top::b::{self, B};"),
            ("top::b", inner),
        ];
        let path = |name: &str| name.split("::").map(str::to_owned).collect();
        cycle(&imports(&files.map(|(name, text)| (path(name), text.to_owned())).into()))
    };
    assert_eq!(cycle_with("use crate::other::C; use std::fmt;"), None);
    assert_eq!(cycle_with("use super::Renamed;").unwrap(), "top -> top::a -> top::b -> top");
    assert_eq!(cycle_with("use super::a::*;").unwrap(), "top::a -> top::b -> top::a");
}

/// Adds the text of each module in `folder`.
fn read(folder: &Path, module: &ModulePath, texts: &mut BTreeMap<ModulePath, String>) {
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let mut inner = module.clone();
        if !["mod", "lib"].contains(&name) {
            inner.push(name.to_owned());
        }
        if path.is_dir() && name != "templates" {
            read(&path, &inner, texts);
        } else if path.extension().is_some_and(|end| end == "rs") {
            texts.insert(inner, std::fs::read_to_string(&path).unwrap());
        }
    }
}

fn imports(texts: &BTreeMap<ModulePath, String>) -> Imports {
    let mut imports = Imports::new();
    for (module, text) in texts {
        let mut paths = Vec::new();
        for item in syn::parse_file(text).unwrap().items {
            if let Item::Use(item) = item {
                add_paths(&item.tree, module.clone(), &mut paths);
            }
        }
        let used = imports.entry(module.clone()).or_default();
        for path in paths {
            // An item belongs to the innermost file on its path. One of another crate has been
            // taken for an item of this file, and so adds nothing.
            let file =
                (0..=path.len()).rev().map(|end| &path[..end]).find(|it| texts.contains_key(*it));
            used.extend(file.map(<[String]>::to_vec));
        }
        used.remove(module);
    }
    imports
}

/// Adds each path in `tree`, which starts at `path`.
fn add_paths(tree: &UseTree, mut path: ModulePath, paths: &mut Vec<ModulePath>) {
    let name = match tree {
        UseTree::Path(step) => &step.ident,
        UseTree::Name(last) => &last.ident,
        UseTree::Rename(last) => &last.ident,
        UseTree::Glob(_) => return paths.push(path),
        UseTree::Group(group) => {
            for tree in &group.items {
                add_paths(tree, path.clone(), paths);
            }
            return;
        }
    };
    if name == "crate" {
        path.clear();
    } else if name == "super" {
        path.pop();
    } else if name != "self" {
        path.push(name.to_string());
    }
    match tree {
        UseTree::Path(step) => add_paths(&step.tree, path, paths),
        _ => paths.push(path),
    }
}

/// Some cycle, in words.
fn cycle(imports: &Imports) -> Option<String> {
    // Drop the files that import none of the rest, until each that is left imports another.
    let mut left: BTreeSet<_> = imports.keys().collect();
    while let Some(&leaf) =
        left.iter().find(|&&file| !imports[file].iter().any(|used| left.contains(used)))
    {
        left.remove(leaf);
    }
    let mut walk = vec![*left.first()?];
    loop {
        let next = imports[walk[walk.len() - 1]].iter().find(|used| left.contains(used)).unwrap();
        let start = walk.iter().position(|&file| file == next);
        walk.push(next);
        if let Some(start) = start {
            let names: Vec<_> = walk[start..].iter().map(|file| file.join("::")).collect();
            return Some(names.join(" -> "));
        }
    }
}
