//! A released file of the prelude keeps its classes and defs. Any that it gains or loses can break a
//! description, since TableGen has one namespace. A class may gain fields, but lose none. So
//! `UPDATE_EXPECT` does not rewrite `prelude-names.txt`, to which a release adds what is new.

use std::collections::BTreeSet;
use std::path::Path;

use tdgen::Generator;
use tdgen::dsl::{Field, Record, Records};

const RELEASED: &str = include_str!("../prelude-names.txt");
const LLVM_HEADERS: &str = include_str!("../compiled/td/llvm/headers.td");

fn load(file: &str) -> Records {
    tdgen::loader().load_str("main.td", &format!("include \"{file}\"")).unwrap()
}

fn is_public(record: &Record) -> bool {
    !record.is_anonymous() && !record.name().starts_with("__")
}

fn declaration(field: Field) -> String {
    format!("{} {}", field.ty(), field.name().rsplit(':').next().unwrap())
}

/// Those that `file` adds to what it must follow.
fn names_in(file: &str) -> BTreeSet<String> {
    let before = if file == "tdgen/Meanings.td" { LLVM_HEADERS } else { "" };
    let names = |text: &str| names_of(&tdgen::loader().load_str("main.td", text).unwrap());
    &names(&format!("{before}include \"{file}\"")) - &names(before)
}

/// A line for each class, each of its fields, and each def.
fn names_of(records: &Records) -> BTreeSet<String> {
    let mut lines = BTreeSet::new();
    for record in records.classes().chain(records.defs()).filter(is_public) {
        let (name, parents) = (record.name(), record.superclasses().into_iter().filter(is_public));
        let parents: String = parents.map(|parent| format!(" : {}", parent.name())).collect();
        if record.is_class() {
            let arguments = record.template_args().map(declaration).collect::<Vec<_>>().join(", ");
            lines.insert(format!("class {name}<{arguments}>{parents}"));
            lines.extend(record.fields().map(|it| format!("field {name}: {}", declaration(it))));
        } else {
            lines.insert(format!("def {name}{parents}"));
        }
    }
    lines
}

/// A section is the name of a file, and then its lines. `include` stands for those of another.
fn released_names(file: &str) -> BTreeSet<String> {
    let section = RELEASED.split("# ").find_map(|section| section.strip_prefix(file));
    let names = |line: &str| match line.strip_prefix("include ") {
        Some(other) => released_names(other),
        None => BTreeSet::from([line.to_owned()]),
    };
    section.expect(file).lines().filter(|line| !line.is_empty()).flat_map(names).collect()
}

#[test]
fn each_file_has_the_names_that_it_was_released_with() {
    let prelude = Path::new(env!("CARGO_MANIFEST_DIR")).join("prelude");
    for folder in ["tdgen", "llvm/TableGen"] {
        let paths = prelude.join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
        for path in paths.filter(|path| path.is_file()) {
            let file = format!("{folder}/{}", path.file_name().unwrap().display());
            let (now, released) = (names_in(&file), released_names(&file));
            assert_eq!(Vec::from_iter(released.difference(&now)), [""; 0], "{file} lost these");
            let gained = now.difference(&released).filter(|line| !line.starts_with("field "));
            assert_eq!(Vec::from_iter(gained), [""; 0], "{file} gained these");
        }
    }
}

#[test]
fn every_generated_flag_is_a_field_of_instruction() {
    let records = load("tdgen/Target.td");
    let code = Generator::new().instr_info().generate(&records).unwrap();
    let variants =
        code.split_once("pub enum InstructionFlag").unwrap().1.split_once('}').unwrap().0;
    let fields = records.require_class("Instruction").unwrap().fields();
    let bits = fields.filter(|field| field.ty().to_string() == "bit").map(Field::name);
    assert_eq!(variants.split('`').skip(1).step_by(2).collect::<BTreeSet<_>>(), bits.collect());
}
