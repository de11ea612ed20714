//! Comments and fields as rustdoc, and the places in rustc's errors.

use std::process::{Command, Output};

use tdgen::Generator;

fn generate(text: &str, generator: Generator) -> String {
    generator.generate(&tdgen::loader().load_str("isa.td", text).unwrap()).unwrap()
}

fn run(program: &str, args: &[&str], code: &str) -> Output {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("generated.rs"), code).unwrap();
    let mut command = Command::new(program);
    command.current_dir(folder.path()).args(["--edition=2021", "--crate-type=lib", "generated.rs"]);
    command.args(args).output().unwrap()
}

/// The doc comment above the first line that starts with `item`.
fn doc_of(code: &str, item: &str) -> String {
    let above: Vec<_> =
        code.lines().map(str::trim).take_while(|line| !line.starts_with(item)).collect();
    let lines = above.iter().rev().skip_while(|line| line.starts_with('#'));
    let mut doc: Vec<_> = lines.map_while(|line| line.strip_prefix("///")).map(str::trim).collect();
    doc.reverse();
    doc.join("\n")
}

#[test]
fn a_comment_documents_what_it_stands_above() {
    let text = r#"
        /// An operation.
        class Base { int Unrelated = 0;
          /// In cycles.
          int Cost;
          string Summary = "";
        }
        /// Not for the fields.
        class Op : Base {
          /// Not the field's.
          let Cost = 1;
        }
        multiclass Both {
          /// On a number.
          def _i : Op;
          def _r : Op { let Cost = ?; }
        }
        /// Adds.
        // Not this.
        defm ADD : Both;
        /// A heading.

        //////////
        def PLAIN : Op;
        /// Stops.
        let Summary = "For good." in
        def HALT : Op; def NEXT : Op;
        /// One of two.
        foreach n = {0, 1} in def R # n : Op;
    "#;
    for text in [text.to_owned(), text.replace('\n', "\r\n")] {
        let code = generate(&text, Generator::new().records("Base").doc("Base.Summary"));
        for (item, doc) in [
            (
                "pub enum Base",
                "An operation.\n\nThe defs of the class `Base`, in the order of their definitions.",
            ),
            ("AddI,", "Adds.\n\nOn a number.\n\n`ADD_i`"),
            ("AddR,", "Adds.\n\n`ADD_r`"),
            ("Plain,", "`PLAIN`"),
            ("Halt,", "For good.\n\nStops.\n\n`HALT`"),
            ("Next,", "`NEXT`"),
            ("R1,", "One of two.\n\n`R1`"),
            ("pub const fn unrelated", "The field `Unrelated`."),
        ] {
            assert_eq!(doc_of(&code, item), doc);
        }
        assert_eq!(
            doc_of(&generate(&text, Generator::new().records("Op")), "pub const fn cost"),
            "In cycles.\n\nThe field `Cost`.\nThere is an `Option` because `ADD_r` leaves it unset."
        );
    }
}

#[test]
fn an_opcode_shows_its_assembly_and_operands() {
    let text = r#"
        include "tdgen/Target.td"
        def R0 : Register<"r0">;
        def GPR : RegisterClass<"M", [i32], 32, (add R0)>;
        /// Adds a number.
        def ADDI : Inst<(outs GPR:$d), (ins GPR:$a, i32imm:$n), "addi\t$d, $a, $n">;
    "#;
    assert_eq!(
        doc_of(&generate(text, Generator::new().instr_info()), "Addi,"),
        "Adds a number.\n\n`ADDI` is `addi $d, $a, $n` with outs `GPR:$d` and ins `GPR:$a`, `i32imm:$n`"
    );
}

#[test]
fn random_text_makes_no_warning_and_no_doctest() {
    const PIECES: &[&str] = &[
        "\n",
        "\n",
        "\n\n",
        " ",
        "    ",
        "\t",
        "`",
        "``",
        "```",
        "~~~",
        "rust",
        "a",
        "- ",
        "* ",
        "+ ",
        "1. ",
        "2) ",
        "> ",
        "#",
        "[",
        "]",
        "(",
        ")",
        ":",
        "<b>",
        "<",
        "*/",
        "/*",
        "\\",
        "\"",
        "|",
        "---",
        "_",
        "&",
        "\u{202E}",
        "\u{1}",
        "\u{A0}",
        "https://example.com",
        "BULK_0;",
        " = 0,",
        "[^a]",
        "é",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let (mut fields, mut defs) = (String::new(), String::new());
    for number in 0..400 {
        let doc: String =
            (0..random.usize(1..12)).map(|_| PIECES[random.usize(..PIECES.len())]).collect();
        let comment = format!("/// {}\n", doc.replace('\n', "\n/// "));
        defs += &format!("{comment}def D{number} : Op {{ let Text = [{{{doc}}}]; }}\n");
        if number % 8 == 0 {
            fields += &format!("{comment}int F{number} = 0;\n");
        }
    }
    let text = format!("class Op {{ string Text;\n{fields}}}\n{defs}");
    let code = generate(&text, Generator::new().records("Op").doc("Op.Text"));
    let documented = run("rustdoc", &["-Dwarnings"], &code);
    assert!(documented.status.success(), "{}", String::from_utf8_lossy(&documented.stderr));
    let tested = String::from_utf8(run("rustdoc", &["--test"], &code).stdout).unwrap();
    assert!(tested.contains("running 0 tests"), "{tested}");
}

#[test]
fn a_type_error_in_a_hook_shows_its_line_in_the_description() {
    let text = r#"include "tdgen/Target.td"
        def R0 : Register<"r0">;
        def GPR : RegisterClass<"M", [i32], 32, (add R0)>;
        def small : ImmLeaf<i32, [{
          let limit = 16_u8;

          imm < limit
        }]>;
        def Fast : Predicate<"features + 1">;
        class Above<string least> : ImmLeaf<i32, "imm > " # least>;
        def large : Above<"1.5">;
        def LI : Inst<(outs GPR:$d), (ins i32imm:$n), "", [(set GPR:$d, small:$n)]>;
        def : Pat<(large:$n), (LI $n)>;
    "#;
    let errors =
        run("rustc", &["--emit=metadata"], &generate(text, Generator::new().dag_isel())).stderr;
    let errors = String::from_utf8(errors).unwrap();
    for line in ["imm < limit // isa.td:7", "features + 1 // isa.td:9", "imm > 1.5 // isa.td:11"] {
        assert!(errors.contains(line), "no {line:?} in {errors}");
    }
}
