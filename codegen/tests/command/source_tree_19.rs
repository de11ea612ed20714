//! Reviews of edits to LLVM's own files. `LLVM_19_TREE` names a source tree of LLVM 19, and each
//! check fails without it.

use std::path::{Path, PathBuf};

use crate::{Project, Run, run_in};

const NVPTX: &str = "lib/Target/NVPTX/NVPTX.td";

fn in_tree(path: &str) -> PathBuf {
    let tree = std::env::var_os("LLVM_19_TREE").expect("LLVM_19_TREE must name a source tree");
    std::path::absolute(Path::new(&tree).join("llvm").join(path)).unwrap()
}

fn tdgen(args: &[&str]) -> Run {
    run_in(&in_tree(""), &[&["-I", "include"], args].concat(), "")
}

#[test]
#[ignore = "needs an LLVM 19 source tree in LLVM_19_TREE"]
fn one_more_anonymous_def_is_a_short_report() {
    let old = "class Note<int n> { int N = n; }\ninclude \"llvm/IR/Intrinsics.td\"";
    let project =
        Project::with(&[("a.td", old), ("b.td", &old.replace('\n', "\ndef : Note<1>;\n"))]);
    let [old, new] = ["a.td", "b.td"].map(|name| project.path().join(name).display().to_string());
    let report = tdgen(&["--diff", &old, &new]).differences();
    assert!(report.starts_with("Records: 0 changed, 0 renamed, 1 added, 0 removed"), "{report}");
    assert!(report.lines().count() <= 25, "{report}");
}

#[test]
#[ignore = "needs an LLVM 19 source tree in LLVM_19_TREE"]
fn an_edit_to_a_class_is_one_group() {
    let text = std::fs::read_to_string(in_tree("lib/Target/NVPTX/NVPTXIntrinsics.td")).unwrap();
    let (before, class) = text.split_at(text.find("class SULD_1D_base").unwrap());
    let edited = before.to_owned() + &class.replacen("[$s,", "[$s + 0,", 1);
    let project = Project::with(&[("NVPTXIntrinsics.td", &edited)]);
    let folder = project.path().to_str().unwrap();
    let report = tdgen(&["--diff", NVPTX, NVPTX, "--new-include", folder]).differences();
    let blocks: Vec<_> = report.split("\n\n").skip(1).collect();
    assert!(blocks.len() == 1 && blocks[0].starts_with("24 records: AsmString"), "{report}");
    assert!(report.contains("inst # ") && report.lines().count() <= 60, "{report}");

    let tree = tdgen(&[NVPTX, "--explain", "SULD_1D_I8_CLAMP_R.AsmString"]).output();
    for step in ["defm SULD_1D_I8_CLAMP ", "def SULD_1D_I8_CLAMP_R ", "class SULD_1D_base "] {
        assert!(tree.contains(step), "{tree}");
    }
}
