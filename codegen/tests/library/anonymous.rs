//! What is named after an anonymous def keeps its meaning when other defs come and go.

use std::collections::BTreeSet;

use tdgen::Generator;

const DESCRIPTION: &str = r#"
    multiclass Wide<string name> {
      def _lo : Register<name # "l">;
      def _hi : Register<name # "h">;
    }
    defm : Wide<"a">;
    defm : Wide<"b">;
    def : Register<"c">;
    def : Register<"c">;
    def low : SubRegIndex<32>;
    def : SubRegIndex<16>;
    def GPR : RegisterClass<"M", [i32], 32, (add !instances<Register>())>;
    def : RegisterTuples<[low, SubRegIndex<32, 32>], [(trunc GPR, 2), (shl GPR, 2)]>;

    defvar Fast = SubtargetFeature<"fast">;
    def : FeaturePredicate<(all_of Fast)>;
    def : HwMode<[]>;
    def : CondCode;
    def : AsmWriter<1>;
    def : SDNode<"twice", SDTypeProfile<1, 1, []>>;
    def : Inst<(outs), (ins Operand<i8>:$a), "byte $a">;

    multiclass Family<int limit> {
      def _allowed : Predicate<"true">;
      def _small : ImmLeaf<i32, "imm < " # limit>;
      def _ri : Inst<(outs GPR:$d), (ins i32imm:$n), "li" # limit,
                     [(set GPR:$d, !cast<ImmLeaf>(NAME # "_small"):$n)]>;
      def _property : IntrinsicProperty;
      def int_ # NAME : Intrinsic<[], [], [], "llvm.family" # limit>;
    }
    defm : Family<8>;

    class Color<int rgb> { int Rgb = rgb; string Name = NAME; }
    multiclass Shade<int rgb> { def _dark : Color<rgb>; }
    defm : Shade<1>;
    defm : Shade<2>;
    def : GenericEnum { let FilterClass = "Color"; let NameField = "Name"; let ValueField = "Rgb"; }
    def Colors : GenericTable { let FilterClass = "Color"; let Fields = ["Rgb"]; }
    def : SearchIndex { let Table = Colors; let Key = ["Rgb"]; }
"#;

fn generate(text: &str, generator: Generator) -> String {
    let text = format!("include \"tdgen/Target.td\" include \"tdgen/SearchableTable.td\" {text}");
    generator.generate(&tdgen::loader().load_str("anonymous.td", &text).unwrap()).unwrap()
}

/// The lines that are no comment and hold no string, where the names of the records do show.
fn lines_with_anonymous_identifiers(unrelated_defs: usize) -> BTreeSet<String> {
    let generator = Generator::new().records("Color").searchable_tables().intrinsics();
    let text = "def;".repeat(unrelated_defs) + DESCRIPTION;
    let code = generate(&text, generator.asm_writer().dag_isel());
    let is_code = |line: &&str| !line.contains("//") && !line.contains('"');
    let lines = code.lines().filter(is_code);
    lines.filter(|line| line.to_lowercase().contains("anonymous")).map(str::to_owned).collect()
}

#[test]
fn unrelated_defs_change_no_identifier_and_no_value() {
    let alone = lines_with_anonymous_identifiers(0);
    assert!(alone.len() > 50, "{alone:#?}");
    for unrelated_defs in [1, 95] {
        let moved = lines_with_anonymous_identifiers(unrelated_defs);
        assert_eq!(alone.symmetric_difference(&moved).collect::<Vec<_>>(), [""; 0]);
    }
}

#[test]
fn a_variant_follows_its_def_and_name_gives_the_record() {
    let colors = |defs| {
        let text = format!("class Color<int rgb> {{ int Rgb = rgb; }} {defs}");
        generate(&text, Generator::new().records("Color"))
    };
    let (before, after) =
        (colors("def : Color<1>; def : Color<2>;"), colors("def : Color<7>; def : Color<1>;"));
    let arm = before.lines().find(|line| line.ends_with("=> 1,")).unwrap();
    assert!(after.contains(arm));
    // The names are listed in the order of `ALL`.
    let number_in = |code: &str| {
        let after = |start| code.split_once(start).unwrap().1.lines().skip(1).map(str::trim);
        let variant = arm.trim().replace(" => 1", "");
        let position = after("const ALL").position(|line| line == variant).unwrap();
        let name = after("static VALUES").nth(position).unwrap().trim_matches(['"', ',']);
        name.strip_prefix("anonymous_").unwrap().parse::<usize>().unwrap()
    };
    assert_eq!(number_in(&after), number_in(&before) + 1);
}

#[test]
fn a_name_that_only_looks_numbered_is_kept() {
    let code = generate(
        "class C; def anonymous_9000 : C; def anonymous_x : C;",
        Generator::new().records("C"),
    );
    assert!(code.contains("C::Anonymous9000,") && code.contains("C::AnonymousX,"));
}
