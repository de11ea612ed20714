//! Each generated selector must answer as a plain scan of its patterns does.

mod adapter;

adapter::compare!(machine_as_code, "small/machine", 40);
adapter::compare!(machine_packed, "packed/machine", 2);
adapter::compare!(overlaps_as_code, "small/overlaps", 40);
adapter::compare!(overlaps_packed, "packed/overlaps", 3);

mod source_tree_19 {
    #[cfg(has_llvm19_tree)]
    crate::adapter::compare!(
        #[ignore = "takes a while"]
        back_end,
        "llvm19",
        6
    );

    #[cfg(not(has_llvm19_tree))]
    #[test]
    #[ignore = "needs an LLVM 19 source tree in LLVM_19_TREE"]
    fn back_end() {
        panic!("LLVM_19_TREE must name an LLVM 19 source tree");
    }
}
