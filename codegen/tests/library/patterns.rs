//! The examples that open the pages on patterns and on the legalizer, and the types of rewrites.

use tdgen::{Error, Generator, Patterns};

/// The first block of `page` in `language`.
fn block<'p>(page: &'p str, language: &str) -> &'p str {
    let (_, rest) = page.split_once(&format!("```{language}\n")).unwrap();
    rest.split_once("```").unwrap().0
}

fn legalizer(defs: &str) -> Result<String, Error> {
    let text = format!("include \"tdgen/Legalizer.td\"\n{defs}");
    Generator::new().legalizer().generate(&tdgen::loader().load_str("rules.td", &text).unwrap())
}

#[test]
fn the_page_on_patterns_shows_what_its_example_becomes() {
    let page = include_str!("../../../docs/patterns.md");
    let records = tdgen::loader().load_str("toy.td", block(page, "tablegen")).unwrap();
    assert_eq!(Patterns::compile(&records).unwrap().to_string(), block(page, "text"));
}

#[test]
fn the_page_on_the_legalizer_shows_what_its_example_becomes() {
    let page = include_str!("../../../docs/legalizer.md");
    let without_layout = |text: &str| text.replace([' ', '\n', ','], "");
    let generated = legalizer(block(page, "tablegen")).unwrap();
    assert!(without_layout(&generated).contains(&without_layout(block(page, "text"))));
}

#[test]
fn a_rewrite_must_meet_every_kind_of_constraint() {
    // A constraint on a result and an operand, two types that meet it, and two that do not.
    let cases = [
        ("SDTCisInt<1>", ["f32", "v2i8"], ["i32", "f32"]),
        ("SDTCisFP<1>", ["i32", "v2f16"], ["f32", "i32"]),
        ("SDTCisVec<1>", ["i32", "v2i8"], ["v2i8", "i32"]),
        ("SDTCisPtrTy<1>", ["f32", "i64"], ["i64", "f32"]),
        ("SDTCVecEltisVT<1, i8>", ["i32", "v4i8"], ["i8", "v4i16"]),
        ("SDTCisOpSmallerThanOp<0, 1>", ["f16", "f32"], ["f32", "f32"]),
        ("SDTCisEltOfVec<0, 1>", ["f16", "v2f16"], ["f32", "v2f16"]),
        ("SDTCisSubVecOfVec<0, 1>", ["v2i8", "v4i8"], ["v4i8", "v2i8"]),
        ("SDTCisSameNumEltsAs<0, 1>", ["v2i8", "v2f32"], ["v2i8", "v4i8"]),
        ("SDTCisSameSizeAs<0, 1>", ["i32", "v2f16"], ["i32", "f64"]),
    ];
    for (constraint, sound, broken) in cases {
        let with_types = |[result, operand]: [&str; 2]| {
            legalizer(&format!(
                r#"def op : SDNode<"op", SDTypeProfile<1, 1, [{constraint}]>>;
                   def : Combine<({result} (bitconvert {operand}:$a)), (op $a)>;"#
            ))
        };
        with_types(sound).expect(constraint);
        let message = with_types(broken).expect_err(constraint).to_string();
        assert!(message.starts_with("error: type contradiction"), "{message}");
    }
}

#[test]
fn a_rewrite_is_refused_only_if_no_types_fit_it() {
    // A pattern would take the inner values for integers.
    let grow = r#"def grow : SDNode<"grow", SDTypeProfile<1, 1, [SDTCisOpSmallerThanOp<1, 0>]>>;"#;
    legalizer(&format!("{grow} def : Combine<(fneg (grow (grow (grow $a)))), (grow $a)>;"))
        .unwrap();
    let message = legalizer("def : Combine<(fneg $a), (abs $a)>;").unwrap_err().to_string();
    assert!(message.starts_with("error: type contradiction"), "{message}");
}

#[test]
fn a_wrong_pat_still_tells_that_its_instruction_may_load() {
    let printer = |result: &str| {
        let text = format!(
            r#"include "tdgen/Target.td"
            def R0 : Register<"r0">;
            def GPR : RegisterClass<"M", [i32], 32, (add R0)>;
            let hasSideEffects = false in def LW : Inst<(outs GPR:$d), (ins GPR:$p), "lw">;
            def : Pat<(i32 (load GPR:$p)), {result}>;"#
        );
        let records = tdgen::loader().load_str("m.td", &text).unwrap();
        tdgen::Generator::new().instr_info().generate(&records).unwrap()
    };
    assert_eq!(printer("(LW $typo)"), printer("(LW $p)"));
}
