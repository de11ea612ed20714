//! How the code in a description becomes methods. `compiled/` runs them.

use tdgen::{Error, Generator};

const MACHINE: &str = r#"
    include "tdgen/Target.td"
    def R0 : Register<"r0">;
    def GPR : RegisterClass<"M", [i32], 32, (add R0)>;
    def tested : PatLeaf<(i32 imm), CODE>;
    def LI : Inst<(outs GPR:$d), (ins i32imm:$n), "", [(set GPR:$d, tested:$n)]>;
"#;

/// The trait `Hooks`. Unless `is_rust`, the classes lack their mark, as LLVM's do.
fn hooks(code: &str, is_rust: bool, generator: Generator) -> Result<String, Error> {
    let patterns = include_str!("../../prelude/tdgen/target/Patterns.td");
    let folder = tempfile::tempdir().unwrap();
    if !is_rust {
        let unmarked = patterns.replace("SDPatternOperator, HoldsRust", "SDPatternOperator");
        std::fs::create_dir_all(folder.path().join("tdgen/target")).unwrap();
        std::fs::write(folder.path().join("tdgen/target/Patterns.td"), unmarked).unwrap();
    }
    let text = MACHINE.replace("CODE>;", code);
    let records = tdgen::loader().include_dir(folder.path()).load_str("machine.td", &text)?;
    let code = generator.dag_isel().generate(&records)?;
    let from_trait = &code[code.find("pub trait Hooks").unwrap()..];
    Ok(from_trait.split_inclusive("\n}\n").next().unwrap().to_owned())
}

#[test]
fn foreign_code_is_the_doc_of_a_method_to_write() {
    let code = "[{\n  // ``` */ \u{202E}\n  if (N)\n\treturn BULK_0;\n  return false;\n}]>;";
    expect_test::expect![[r#"
        pub trait Hooks: Dag {
            /// The `PredicateCode` of `tested`.
            ///
            /// ````text
            /// // ``` */ \u{202e}
            ///  if (N)
            /// return BULK_0;
            ///  return false;
            /// ````
            fn tested(&self, node: Self::Value) -> bool;
        }
    "#]]
    .assert_eq(&hooks(code, false, Generator::new()).unwrap());
}

#[test]
fn an_unwritten_hook_can_default_to_never_matching() {
    let generator = Generator::new().allow_unwritten_hooks(true);
    expect_test::expect![[r#"
        pub trait Hooks: Dag {
            /// The `PredicateCode` of `tested`.
            ///
            /// ```text
            /// return true;
            /// ```
            fn tested(&self, node: Self::Value) -> bool {
                false
            }
        }
    "#]]
    .assert_eq(&hooks("[{ return true; }]>;", false, generator).unwrap());
}

#[test]
fn a_literal_over_several_lines_is_not_indented() {
    let code = "[{ self.is_called(\"two\n  lines\") // Not an end: }\n }]>;
        def : HookBound<\"crate::Names<Self::Value>\">;";
    expect_test::expect![[r#"
        pub trait Hooks: Dag + crate::Names<Self::Value> {
            /// The `PredicateCode` of `tested`.
            fn tested(&self, node: Self::Value) -> bool {
                // machine.td:5
                self.is_called("two
          lines") // Not an end: }
            }
        }
    "#]]
    .assert_eq(&hooks(code, true, Generator::new()).unwrap());
}

#[test]
fn deep_code_is_checked_or_refused_without_a_crash() {
    for (open, close) in
        [("(", ")"), ("!", ""), ("|| ", ""), ("{ ", " }"), ("a::<", ">"), ("return ", "")]
    {
        let nested = |depth| format!("[{{ {}a{} }}]>;", open.repeat(depth), close.repeat(depth));
        assert!(hooks(&nested(2000), true, Generator::new()).is_ok(), "{open}");
        let error = hooks(&nested(100_000), true, Generator::new()).unwrap_err();
        assert!(error.to_string().starts_with("error: code can have at most 10000 tokens"));
    }
}

#[test]
fn a_deep_bound_is_generated_or_refused_without_a_crash() {
    for (open, close, deepest) in [("a<", ">", 14), ("&", "", 29), ("[", "]", 14), ("fn(", ")", 14)]
    {
        let nested = |depth| {
            let argument = format!("{}a{}", open.repeat(depth), close.repeat(depth));
            let code = format!("\"true\">; def : HookBound<\"a<{argument}>\">;");
            hooks(&code, true, Generator::new())
        };
        assert!(nested(deepest).is_ok(), "{open}");
        let error = nested(deepest + 1).unwrap_err();
        assert!(error.to_string().starts_with("error: a path can have at most 32 tokens"));
    }
}

/// The methods of `Subtarget` for anonymous predicates with these conditions, in their order.
fn predicate_methods(conditions: &[&str]) -> Vec<String> {
    let defs = conditions.iter().map(|code| format!("def : Predicate<[{{{code}}}]>;"));
    let text = format!("include \"tdgen/Target.td\" {}", defs.collect::<String>());
    let records = tdgen::loader().load_str("machine.td", &text).unwrap();
    let code = Generator::new().instr_info().generate(&records).unwrap();
    let methods = code.split("The `CondString` of an anonymous def.\n    fn ").skip(1);
    methods.map(|method| method.split_once('(').unwrap().0.to_owned()).collect()
}

#[test]
fn an_anonymous_predicate_is_named_after_its_code_in_any_order() {
    let mut cases = [
        ("hasX()", "has_x"),
        ("!hasX()", "not_has_x"),
        ("sm >= 80", "sm_ge_80"),
        ("sm < 80", "sm_lt_80"),
        ("a!=b || c <= d", "a_ne_b_or_c_le_d"),
        ("a == b && c > 1 << 2", "a_eq_b_and_c_gt_1_shl"),
        ("matches!(a, B)", "matches_a_b"),
        ("is(a + 1)", "is_a_1_aeb6629d"),
        ("is(a\r\n  - 1)", "is_a_1_b57dcc47"),
    ];
    for _ in 0..2 {
        assert_eq!(predicate_methods(&cases.map(|case| case.0)), cases.map(|case| case.1));
        cases.reverse();
    }
}
