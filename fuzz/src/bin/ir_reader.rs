//! The backend's reader of LLVM IR text, and all that follows it on each target.

#![no_main]

use tdgen_backend::{Compiler, Module, Options};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for (triple, processor) in [("nvptx64", "sm_80"), ("amdgcn", "gfx942")] {
        let compiler = Compiler::new(&Options::new(triple, processor)).unwrap();
        if let Err(error) = Module::read("a.ll", text).and_then(|module| compiler.compile(&module))
        {
            assert!(error.to_string().contains("a.ll:"), "{error}");
        }
    }
});
