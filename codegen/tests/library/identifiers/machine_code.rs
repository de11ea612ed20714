//! The same for the module `mc`, whose instructions need encodings.

use tdgen::Generator;

use super::{compile, compile_in, groups_in, is_keyword, names_beside};

const INCLUDES: &str = r#"
    include "tdgen/Assembler.td"
    include "tdgen/SearchableTable.td"
"#;

/// It has each kind of code, so that `mc` has all its parts.
const MACHINE: &str = r#"
    def QR : Register<"r">;
    def QGpr : RegisterClass<"M", [i32], 32, (add QR)>;
    def QCoded : CodedImm<8, 0, 255, [{ Some(field as i64) }], [{ Some(value as u64) }]> {
      let PrintCode = [{ write!(out, "{value}") }];
      let ParserCode = [{ Some((text.parse().ok()?, text.len())) }];
    }
    def QNamed : NamedImm<1, [NamedValue<"q", 0>]>;
    class QInst<int number, dag inputs, string text = "">
        : EncodedInst<(outs), inputs, "q" # number # " " # text> {
      bits<16> QNumber = number;
      dag Inst = (descend QNumber, 0b00000000);
    }
    def QLoad : QInst<0xFFFF, (ins QGpr:$qr, QNamed:$qm, QCoded:$qn), "$qn"> {
      let Inst = (descend QNumber, (operand "$qn", 8));
      let InvalidWhen = "qn == 1";
    }
    class QRow { string QKey = NAME; }
    def Qq : QRow;
"#;

const CALLS: &str = r#"
    pub fn q_machine_code(line: &str) -> Option<mc::Operation> {
        let machine = mc::Machine::new(Features::EMPTY);
        let _ = machine.printer().register_names(mc::RegisterNames::AsmName);
        let _: &str = mc::named::QNamed::ALL[0].name();
        let encoded = machine.encode(machine.parse(line).ok()?).ok()?;
        Some(machine.decode(encoded.bytes()).ok()?.instruction.operation())
    }
"#;

fn all_emitters() -> Generator {
    Generator::new()
        .code_emitter()
        .disassembler()
        .asm_matcher()
        .dag_isel()
        .searchable_tables()
        .intrinsics()
}

fn generate(text: &str, generator: Generator) -> String {
    let records = tdgen::loader().load_str("names.td", &[INCLUDES, MACHINE, text].concat());
    generator.generate(&records.unwrap()).unwrap() + CALLS
}

fn instructions_and_registers(names: &[String]) -> String {
    let def = |(number, name)| {
        format!(
            r#"def "{name}" : QInst<{number}, (ins)>, Register<"{name}">, SubtargetFeature<"{name}">;"#
        )
    };
    generate(&names.iter().enumerate().map(def).collect::<String>(), all_emitters())
}

/// As parameters, as fields, and as variables of code.
fn operands(names: &[String]) -> String {
    let def = |(number, names): (usize, &[String])| {
        let operands: Vec<_> = names.iter().map(|name| format!("QGpr:${name}")).collect();
        format!(
            r#"def : QInst<{number}, (ins {})> {{ let InvalidWhen = "features.iter().count() > 1"; }}"#,
            operands.join(", ")
        )
    };
    generate(&names.chunks(64).enumerate().map(def).collect::<String>(), all_emitters())
}

fn named_values_and_sets_of_names(names: &[String]) -> String {
    let values =
        names.iter().enumerate().map(|(at, name)| format!(r#"NamedValue<"{name}", {at}>"#));
    let mut text = format!(
        r#"def QAll : NamedImm<16, [{}]>;
           def : QInst<0, (ins QAll:$q), "$q"> {{ let Inst = (descend QNumber, (operand "$q", 16)); }}"#,
        values.collect::<Vec<_>>().join(", ")
    );
    text.extend(names.iter().map(|name| format!(r#"def "{name}" : RegAltNameIndex;"#)));
    generate(&text, all_emitters())
}

/// Each becomes an enum in `named`.
fn named_operands(names: &[String]) -> String {
    let def = |(number, name)| {
        format!(
            r#"def "{name}" : NamedImm<1, [NamedValue<"q", 0>]>;
               def : QInst<{number}, (ins !cast<Operand>("{name}"):$q)> {{ let InvalidWhen = "false"; }}"#
        )
    };
    generate(&names.iter().enumerate().map(def).collect::<String>(), all_emitters())
}

/// The code of a description sees these, and `mc` is beside them.
fn types(names: &[String]) -> String {
    let prelude = tdgen::loader().load_str("names.td", INCLUDES).unwrap();
    let (mut text, mut generator) = (String::new(), all_emitters());
    for name in names.iter().filter(|name| !is_keyword(name) && prelude.class(name).is_none()) {
        text += &format!("class {name};");
        generator = generator.records(name);
    }
    generate(&text, generator)
}

/// The groups of the names in the part of `code` from `start` on.
fn groups_from(code: &str, start: &str) -> Vec<Vec<String>> {
    groups_in(&[code[code.find(start).unwrap()..].to_owned()])
}

#[test]
fn every_identifier_can_name_a_part_of_an_instruction() {
    let groups = groups_from(&generate("", all_emitters()), "pub mod mc");
    let (all, for_defs) = (groups.concat(), names_beside(INCLUDES, &groups));
    for name in ["Slot", "features", "AsmName", "ALL", "of", "hooks", "Lowering", "fmt"] {
        assert!(all.iter().any(|found| found == name), "`{name}` was not collected");
    }
    // Types take long to compile, so these are only the names that the code around them uses.
    let words = "mc named make hooks fmt core super Self Option Some None Result Ok Write PrintOut \
                 Features Register Instruction Slot str i32 i64 u64 usize bool ALL value text out";
    let few = names_beside(INCLUDES, &groups_in(&[words.to_owned()]));
    compile(&[
        instructions_and_registers(&for_defs),
        operands(&all),
        named_values_and_sets_of_names(&for_defs),
        named_operands(&few),
        types(&few),
    ]);
}

#[test]
#[ignore = "is slow"]
fn every_identifier_can_name_a_type_beside_machine_code() {
    let groups = groups_from(&generate("", all_emitters()), "pub mod mc");
    let names = names_beside(INCLUDES, &groups);
    compile(&[named_operands(&names), types(&names)]);
}

#[test]
fn machine_code_compiles_in_the_oldest_edition() {
    compile_in("2018", &[generate("", all_emitters())]);
}
