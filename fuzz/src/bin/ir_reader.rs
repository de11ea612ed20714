//! The backend's reader of LLVM IR text.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Err(error) = tdgen_backend::Module::read("a.ll", text) {
        assert!(error.to_string().contains("a.ll:"), "{error}");
    }
});
