//! The tables of `InstrMapping`s.

use tdgen::Generator;

use super::{Facts, Machine, cpp, differences, facts_of};

const PROGRAM: &str = r#"
    for &mapping in mappings::Mapping::ALL {
        for &key in Opcode::ALL {
            for column in 0..mapping.column_count() {
                if let Some(related) = mapping.get(key, column) {
                    println!("{mapping:?} {key:?} {column}\t{related:?}");
                }
            }
        }
    }
"#;

pub fn compare(machine: &Machine) -> Vec<String> {
    let ours = facts_of(&machine.generate(Generator::new().instr_mappings()), PROGRAM);
    let (text, mut theirs) = (machine.reference("--gen-instr-info"), Facts::new());
    let functions = text.split_once("#ifdef GET_INSTRMAP_INFO").map_or("", |(_, rest)| rest);
    let mappings = machine.records.derived_from("InstrMapping").unwrap();
    for name in mappings.iter().map(|def| def.name()) {
        let function = functions.split_once(&format!("// {name}\n")).unwrap().1;
        // One that relates nothing has no table.
        let function = function.split_once("\n}\n").unwrap().0;
        for row in cpp::table(function, "Table[][").lines() {
            let [key, related @ ..] = &cpp::items(row)[..] else { continue };
            for (column, related) in related.iter().enumerate() {
                if !related.contains("-1") && !related.contains("INSTRUCTION_LIST_END") {
                    let subject = format!("{name} {} {column}", cpp::unqualified(key));
                    theirs.insert(subject, cpp::unqualified(related).to_owned());
                }
            }
        }
    }
    println!("{} mappings with {} pairs are compared", mappings.len(), theirs.len());
    differences(&ours, &theirs)
}
