//! The assembler's emitters on every back end of an LLVM 21 source tree, with no hook written.
//! `LLVM_TREE` names the tree, and `LLVM_BACK_ENDS=ARM,Mips` some of its back ends.

use std::path::PathBuf;

use tdgen::Generator;

use crate::programs::check_library;

const WITHOUT_ENCODINGS: [&str; 3] = ["DirectX", "NVPTX", "X86"];

#[test]
#[ignore = "needs an LLVM 21 source tree in LLVM_TREE"]
fn every_back_end_compiles_or_is_refused() {
    let tree = std::env::var_os("LLVM_TREE").expect("LLVM_TREE must name an LLVM 21 source tree");
    let llvm = PathBuf::from(tree).join("llvm");
    let chosen = std::env::var("LLVM_BACK_ENDS").ok();
    let mut count = 0;
    for entry in llvm.join("lib/Target").read_dir().unwrap() {
        let folder = entry.unwrap().path();
        let name = folder.file_name().unwrap().to_str().unwrap();
        if !folder.is_dir()
            || chosen.as_ref().is_some_and(|list| !list.split(',').any(|it| it == name))
        {
            continue;
        }
        let stem = if name == "PowerPC" { "PPC" } else { name };
        for overlay in ["", "include \"tdgen/Meanings.td\""] {
            let loader = tdgen::loader().include_dir(llvm.join("include")).include_dir(&folder);
            let records =
                loader.load_str("main.td", &format!("include \"{stem}.td\"\n{overlay}")).unwrap();
            let binary = Generator::new().code_emitter().disassembler().allow_unwritten_hooks(true);
            for generator in [binary.clone(), binary.asm_matcher()] {
                let generated = generator.generate(&records);
                if WITHOUT_ENCODINGS.contains(&name) {
                    let message = generated.map(drop).expect_err(name).to_string();
                    assert!(message.contains("no instruction has an encoding"), "{message}");
                } else {
                    check_library(&generated.unwrap());
                }
            }
        }
        println!("{name}");
        count += 1;
    }
    assert!(count > 0);
}
