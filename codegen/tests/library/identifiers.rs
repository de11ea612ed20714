//! Generated code compiles whatever things are called.
//!
//! Every identifier in it is made the name of every kind of thing, in tables of both forms. rustc
//! then checks the result, together with the calls that the manual shows.

mod machine_code;

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use heck::{ToSnakeCase, ToUpperCamelCase};
use proc_macro2::{TokenStream, TokenTree};
use tdgen::Generator;

const INCLUDES: &str = r#"
    include "tdgen/Legalizer.td"
    include "tdgen/Pseudos.td"
    include "tdgen/SearchableTable.td"
"#;

/// What each description starts with. Its own names have a `Q`, so that they are in nobody's way.
const MACHINE: &str = r#"
    def QR : Register<"r">;
    def QGpr : RegisterClass<"M", [i32], 32, (add QR)>;
    def QLoad : Inst<(outs QGpr:$d), (ins i32imm:$n), "li $d, $n", [(set QGpr:$d, imm:$n)]>;
    def int_q : Intrinsic<[]>;
    class QRow { string QKey = NAME; int QNumber = 0; }
    def Qq : QRow;
    def QQ : QRow;
    def QRows : GenericTable { let FilterClass = "QRow"; let Fields = ["QKey", "QNumber"]; }
"#;

/// A predicate or a variant that took the place of one of these functions would have another type.
const CALLS: &str = r#"
    pub fn q_calls(feature: Feature, processor: Processor) -> Option<HwMode> {
        let mut features: Features = Features::of(processor).with_flags("+a").ok()?;
        features.enable(feature);
        features.disable(Feature::from_flag("a")?);
        features.insert(feature);
        features.remove(feature);
        features.extend(Features::default().iter());
        let by_reference = &features;
        let _: usize = by_reference.iter().count();
        let _: Features = by_reference.with_flags("-a").ok()?;
        let _: bool = features.contains(feature) && features.contains_all(Feature::ALL);
        let _ = (Register::from_name("a")?, Intrinsic::lookup("a")?, Opcode::from_name("a")?);
        Some(HwMode::of(&Predicates::of(&features)))
    }
"#;

/// Lower than usual, so that there are enough identifiers to fill a packed table.
const MOST_ROWS_AS_CODE: usize = 512;

/// With the prelude's own defs, this many still make `match` code, and fit among the value types.
const MOST_NAMES_AS_CODE: usize = 280;

/// The words that TableGen keeps from classes and fields.
const KEYWORDS: &str = "NAME assert bit bits class code dag def defm defset deftype defvar dump else \
                        false field foreach if in include int let list multiclass string then true";

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Code,
    Packed,
}

fn all_emitters() -> Generator {
    Generator::new().searchable_tables().intrinsics().asm_writer().dag_isel().legalizer()
}

fn generate(text: &str, generator: Generator) -> String {
    let text = [INCLUDES, MACHINE, text].concat();
    generator
        .pack_above(MOST_ROWS_AS_CODE)
        .generate(&tdgen::loader().load_str("names.td", &text).unwrap())
        .unwrap()
}

/// Each def is a variant of many enums at once, since defs cannot share a name.
fn variants(names: &[String], form: Form) -> String {
    // A machine can have only so many value types.
    let few = if form == Form::Code { "ValueType<8>," } else { "" };
    let def = |name| {
        format!(
            r#"def "{name}" : {few} Register<"">, SubRegIndex<8>, SubtargetFeature<"{name}">,
                 Processor<"{name}">, Predicate<"true">, CondCode, AsmWriter, IntrinsicProperty,
                 SDNode<"q{name}", SDTypeProfile<1, 0, []>>, Instruction;"#
        )
    };
    generate(&names.iter().map(def).collect::<String>(), all_emitters())
}

/// Operands would mistake a register class for one of the other kinds.
fn register_classes(names: &[String]) -> String {
    let mut text = String::new();
    let mut operands = Vec::new();
    for (number, name) in names.iter().enumerate() {
        text += &format!(r#"def "{name}" : RegisterClass<"M", [i32], 32, (add QR)>;"#);
        operands.push(format!(r#"!cast<RegisterClass>("{name}"):$q{number}"#));
    }
    for operands in operands.chunks(20) {
        text += &format!(r#"def : Inst<(outs), (ins {}), "">;"#, operands.join(", "));
    }
    generate(&text, Generator::new().instr_info().intrinsics())
}

/// Each hook is in one pattern, and all of them together are enough for a packed selector. Each
/// name is that of an intrinsic too.
fn hooks_and_modes(names: &[String]) -> String {
    let def = |(number, name)| {
        format!(
            r#"def "{name}" : ImmLeaf<i32, "imm == 1">, HwMode<[]>;
               def : Pat<(sub (i32 {number}), !cast<ImmLeaf>("{name}"):$n), (QLoad imm:$n)>;
               def "int_{name}" : Intrinsic<[], [], [], "llvm.q{number}">;"#
        )
    };
    generate(&names.iter().enumerate().map(def).collect::<String>(), all_emitters())
}

/// These are written alike in both forms.
fn lookups_and_guards(names: &[String]) -> String {
    let def = |name| {
        format!(
            r#"def "{name}" : Guard, SearchIndex {{ let Table = QRows; let Key = ["QNumber"]; }}
               def : Combine<(!cast<Guard>("{name}") (fneg $a)), (value $a)>;"#
        )
    };
    generate(&names.iter().map(def).collect::<String>(), all_emitters())
}

/// Classes, enums and tables share one namespace, so they take turns.
fn types(names: &[String]) -> String {
    let (mut text, mut generator) = (String::new(), all_emitters());
    let records = tdgen::loader().load_str("names.td", INCLUDES).unwrap();
    for (turn, name) in names.iter().enumerate() {
        if turn % 3 == 0 && !is_keyword(name) && records.class(name).is_none() {
            text += &format!("class {name};");
            generator = generator.records(name);
        } else if turn % 3 == 1 {
            text += &format!(
                r#"def "{name}" : GenericTable {{ let FilterClass = "QRow"; let Fields = ["QKey"]; }}"#
            );
        } else {
            text += &format!(r#"def "{name}" : GenericEnum {{ let FilterClass = "QRow"; }}"#);
        }
    }
    generate(&text, generator)
}

/// A lookup is no def, so it can have the name of one in the prelude.
fn primary_keys<'n>(names: impl Iterator<Item = &'n String>) -> String {
    let def = |name| {
        format!(
            r#"def : GenericTable {{ let FilterClass = "QRow"; let Fields = ["QKey"];
                                     let PrimaryKey = Fields; let PrimaryKeyName = "{name}"; }}"#
        )
    };
    generate(&names.map(def).collect::<String>(), all_emitters())
}

/// As functions of an enum, columns, keys, and arguments of a property. The packed form
/// has enough rows for a hash table.
fn fields(names: &[String], form: Form) -> String {
    const MOST_FIELDS: usize = 300;
    const MOST_KEY_FIELDS: usize = 64;
    let (row_count, padding) = if form == Form::Code { (1, 0) } else { (26, 4000) };
    let names: Vec<_> = names.iter().map(String::as_str).filter(|name| !is_keyword(name)).collect();
    let (mut text, mut generator) = (String::new(), all_emitters());
    for (group, names) in names.chunks(MOST_FIELDS).enumerate() {
        let fields: String = names.iter().map(|name| format!("bit {name} = 0;")).collect();
        text += &format!(
            r#"class QFields{group} {{ {fields} }}
               class QWide{group} : QFields{group} {{
                 string QName = NAME;
                 list<int> QPadding = !range({padding});
               }}
               foreach i = 1...{row_count} in def Qa{group}_ # i : QWide{group};
               def QA{group}_1 : QWide{group};
               def QTable{group} : GenericTable {{
                 let FilterClass = "QWide{group}";
                 let Fields = {names:?} # ["QName", "QPadding"];
                 let PrimaryKey = ["QName"];
                 let PrimaryKeyName = "qFind{group}";
                 let PrimaryKeyReturnRange = true;
               }}
               class QProperty{group} : IntrinsicProperty, QFields{group};"#
        );
        for key in names.chunks(MOST_KEY_FIELDS - 1) {
            text += &format!(
                r#"def : SearchIndex {{ let Table = QTable{group}; let Key = {key:?} # ["QName"]; }}"#
            );
        }
        generator = generator.records(format!("QWide{group}"));
    }
    generate(&text, generator)
}

fn is_keyword(name: &str) -> bool {
    KEYWORDS.split_whitespace().any(|keyword| keyword == name)
}

fn is_packed(code: &str) -> bool {
    code.contains("static BOUNDS")
}

fn collect_identifiers(tokens: TokenStream, found: &mut BTreeSet<String>) {
    for token in tokens {
        match token {
            TokenTree::Ident(identifier) => _ = found.insert(identifier.to_string()),
            TokenTree::Group(group) => collect_identifiers(group.stream(), found),
            _ => {}
        }
    }
}

/// Each group has the spellings of one word. They clash, so each stays as it is.
fn groups_of_names() -> Vec<Vec<String>> {
    let numbered: Vec<_> = (0..=MOST_ROWS_AS_CODE).map(|number| format!("Q{number}")).collect();
    let samples = [
        hooks_and_modes(&numbered),
        hooks_and_modes(&numbered[..1]),
        variants(&numbered[..20], Form::Code),
        fields(&numbered[..2], Form::Code),
        fields(&numbered[..2], Form::Packed),
        CALLS.to_owned(),
        "BULK_0".to_owned(),
    ];
    groups_in(&samples)
}

fn groups_in(samples: &[String]) -> Vec<Vec<String>> {
    let mut identifiers = BTreeSet::new();
    for sample in samples {
        collect_identifiers(sample.parse().unwrap(), &mut identifiers);
    }

    // Generated code has these only because the prelude has the defs.
    let prelude = tdgen::loader().load_str("names.td", INCLUDES).unwrap();
    for class in ["SDNode", "ValueType", "CondCode", "Operand"] {
        for def in prelude.derived_from(class).unwrap() {
            identifiers.remove(&def.name().to_upper_camel_case());
        }
    }

    let mut groups: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for identifier in identifiers {
        let word = identifier.to_snake_case();
        let is_from_sample = word.starts_with('q') || word.starts_with("int_q");
        if !is_from_sample && !word.is_empty() {
            let spellings = [identifier.to_upper_camel_case(), word.clone(), identifier];
            groups.entry(word).or_default().extend(spellings);
        }
    }
    groups.into_values().map(Vec::from_iter).collect()
}

/// The names that a def can have beside the prelude's, each still with a twin.
fn names_for_defs(groups: &[Vec<String>]) -> Vec<String> {
    names_beside(INCLUDES, groups)
}

fn names_beside(includes: &str, groups: &[Vec<String>]) -> Vec<String> {
    let prelude = tdgen::loader().load_str("names.td", includes).unwrap();
    let mut names = Vec::new();
    for group in groups {
        let free: Vec<_> = group.iter().filter(|name| prelude.def(name).is_none()).collect();
        if let [only] = free[..] {
            names.push(format!("{only}__"));
        }
        names.extend(free.into_iter().cloned());
    }
    names
}

/// The groups of those names that generated code declares at its top level.
fn groups_of_items(groups: &[Vec<String>]) -> Vec<Vec<String>> {
    let code = generate("", all_emitters());
    let declarations = code.lines().filter(|line| line.starts_with("pub "));
    let is_separator = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let words: BTreeSet<_> = declarations.flat_map(|line| line.split(is_separator)).collect();
    let has_item = |group: &&Vec<String>| group.iter().any(|name| words.contains(name.as_str()));
    groups.iter().filter(has_item).cloned().collect()
}

/// Each of these is a whole item, so many take long to compile.
fn items(groups: &[Vec<String>]) -> [String; 3] {
    let (all, for_defs) = (groups.concat(), names_for_defs(groups));
    let others = all.iter().filter(|name| !for_defs.contains(name));
    [types(&for_defs), lookups_and_guards(&for_defs), primary_keys(others)]
}

#[test]
fn every_identifier_can_name_a_member_of_a_packed_table() {
    let groups = groups_of_names();
    let (all, for_defs) = (groups.concat(), names_for_defs(&groups));
    for name in ["enable", "Iter", "other", "legalizer", "from_flag", "BOUNDS", "select"] {
        assert!(all.iter().any(|found| found == name), "`{name}` was not collected");
    }
    let mut modules = vec![
        variants(&for_defs, Form::Packed),
        register_classes(&for_defs),
        hooks_and_modes(&for_defs),
        fields(&all, Form::Packed),
    ];
    assert!(modules.iter().all(|code| is_packed(code)) && modules[2].contains("fn __tree"));
    modules.extend(items(&groups_of_items(&groups)));
    compile(&modules);
}

#[test]
#[ignore = "takes half a minute"]
fn every_identifier_can_name_an_item_or_a_member_of_a_small_table() {
    let groups = groups_of_names();
    let mut modules = vec![fields(&groups.concat(), Form::Code)];
    // Most words have two spellings.
    for groups in groups.chunks(MOST_NAMES_AS_CODE / 2) {
        let names = names_for_defs(groups);
        modules.push(variants(&names, Form::Code));
        modules.push(register_classes(&names));
        modules.push(hooks_and_modes(&names));
    }
    assert!(!modules[1..].iter().any(|code| is_packed(code)));
    modules.extend(items(&groups));
    compile(&modules);
}

fn compile(modules: &[String]) {
    compile_in("2021", modules);
}

/// In one run of rustc, where a warning is an error.
fn compile_in(edition: &str, modules: &[String]) {
    let folder = tempfile::tempdir().unwrap();
    let mut root = String::from("#![no_std]\n");
    for (number, module) in modules.iter().enumerate() {
        std::fs::write(folder.path().join(format!("m{number}.rs")), module).unwrap();
        root += &format!(
            "pub mod m{number} {{
                 include!(\"m{number}.rs\");
                 #[allow(bindings_with_variant_name)] {CALLS}
             }}\n"
        );
    }
    std::fs::write(folder.path().join("names.rs"), root).unwrap();
    let flags = format!(
        "names.rs --edition={edition} --crate-type=lib --emit=metadata -Dwarnings --error-format=short"
    );
    let run = Command::new("rustc").current_dir(&folder).args(flags.split(' ')).output().unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
}
