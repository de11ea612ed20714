//! Registers, classes and sub-register indexes. LLVM makes up further classes and indexes, which
//! are left out.

use std::collections::BTreeSet;

use tdgen::dsl::Record;

use super::{Facts, Machine, cpp, sorted};

/// Supers and overlaps are asked of every pair, so a larger machine has only a sample asked.
const MOST_PAIRS: usize = 1_000_000;
/// What LLVM writes for a size or an offset that is not known.
const UNKNOWN: i64 = u16::MAX as i64;

pub fn program(theirs: &Facts) -> String {
    let sample: Vec<_> = theirs.keys().filter_map(|key| key.strip_prefix("supers ")).collect();
    format!("let sample = {:?}; {PROGRAM}", sample.join(" "))
}

const PROGRAM: &str = r#"
    for &it in Register::ALL {
        println!("encoding {it:?}\t{}", it.encoding());
        let part = |&index: &SubRegIndex| Some(format!("{index:?}={:?}", it.sub_register(index)?));
        println!("parts {it:?}\t{}", sorted(SubRegIndex::ALL.iter().filter_map(part)));
    }
    for it in sample.split(' ').filter_map(Register::from_name) {
        println!("supers {it:?}\t{}", sorted(it.super_registers().map(Register::name)));
        let overlapping = Register::ALL.iter().filter(|&&other| it.overlaps(other));
        println!("overlaps {it:?}\t{}", sorted(overlapping.map(|other| other.name())));
    }
    for it in RegisterClass::ALL {
        let members: Vec<_> = it.members().iter().map(|member| member.name()).collect();
        println!("members {it:?}\t{}", members.join(" "));
    }
    for (number, &mode) in HwMode::ALL.iter().enumerate() {
        for it in RegisterClass::ALL {
            println!("size {it:?} {number}\t{:?}", it.size_in_bits_for(mode));
            println!("alignment {it:?} {number}\t{}", it.alignment_in_bits_for(mode));
        }
        for it in SubRegIndex::ALL {
            let (offset, size) = (it.offset_in_bits_for(mode), it.size_in_bits_for(mode));
            println!("range {it:?} {number}\toffset={offset:?} size={size:?}");
        }
    }
"#;

pub fn theirs(machine: &Machine) -> Facts {
    let cpp = machine.reference("-gen-register-info");
    let mut facts = Facts::new();
    let indexes = index_names(&cpp, machine);
    add_registers(&mut facts, &cpp, &indexes);
    for index in indexes.iter().flatten() {
        add_ranges(&mut facts, &cpp, index);
    }
    for class in machine.records.derived_from("RegisterClass").unwrap() {
        add_class(&mut facts, &cpp, class);
    }
    facts
}

/// By LLVM's number. Those that the description does not have are `None`.
fn index_names<'t>(cpp: &'t str, machine: &Machine) -> Vec<Option<&'t str>> {
    let line = cpp.lines().find(|line| line.contains("SubRegIndexNameTable[] =")).unwrap();
    let names = line.split('"').skip(1).step_by(2);
    let is_declared = |name: &&str| {
        machine.records.def(name).is_some_and(|def| def.is_subclass_of("SubRegIndex"))
    };
    [""].into_iter().chain(names).map(|name| Some(name).filter(is_declared)).collect()
}

fn add_registers(facts: &mut Facts, cpp: &str, indexes: &[Option<&str>]) {
    let names = cpp::first_enum(cpp, "NUM_TARGET_REGS");
    let encodings = cpp::numbers(cpp::table(cpp, "RegEncodingTable[] ="));
    let steps = cpp::numbers(cpp::table(cpp, "RegDiffLists[] ="));
    let index_lists = cpp::numbers(cpp::table(cpp, "SubRegIdxLists[] ="));
    let rows: Vec<_> = cpp::table(cpp, "RegDesc[] =").lines().map(cpp::numbers).collect();
    // A list is the steps from one number to the next, up to a step of 0.
    let after = |start: usize, list: i64| {
        let steps = steps[list as usize..].iter().take_while(|&&step| step != 0);
        steps.scan(start as i64, |number, step| {
            *number += step;
            Some(*number as usize)
        })
    };
    // Registers overlap if they share a unit.
    let units = |row: &Vec<i64>| {
        let first = row[4] as usize & 0xfff;
        after(first, row[4] >> 12).chain([first]).collect()
    };
    let units: Vec<BTreeSet<usize>> = rows.iter().map(units).collect();

    let stride = (names.len() * names.len()).div_ceil(MOST_PAIRS) | 1;
    for (number, (name, row)) in names.iter().zip(&rows).enumerate().skip(1) {
        facts.insert(format!("encoding {name}"), encodings[number].to_string());
        let mut parts = Vec::new();
        for (part, &index) in after(number, row[1]).zip(&index_lists[row[3] as usize..]) {
            parts.extend(indexes[index as usize].map(|index| format!("{index}={}", names[part])));
        }
        facts.insert(format!("parts {name}"), sorted(parts));
        if number % stride == 0 {
            let supers = after(number, row[2]).map(|whole| names[whole]);
            facts.insert(format!("supers {name}"), sorted(supers));
            let others = (1..names.len()).filter(|&it| !units[it].is_disjoint(&units[number]));
            facts.insert(format!("overlaps {name}"), sorted(others.map(|other| names[other])));
        }
    }
}

fn add_ranges(facts: &mut Facts, cpp: &str, index: &str) {
    let known = |number: i64| (number != UNKNOWN).then_some(number);
    for (mode, row) in rows_by_mode(cpp, "SubRegIdxRangeTable[] =", index).iter().enumerate() {
        let fact = format!("offset={:?} size={:?}", known(row[0]), known(row[1]));
        facts.insert(format!("range {index} {mode}"), fact);
    }
}

fn add_class(facts: &mut Facts, cpp: &str, class: Record<'_>) {
    let name = class.name();
    let members = cpp::items(cpp::table(cpp, &format!("const MCPhysReg {name}[] =")));
    let members: Vec<_> = members.into_iter().map(cpp::unqualified).collect();
    facts.insert(format!("members {name}"), members.join(" "));

    // LLVM says that such a class has 8 bits.
    let has_no_size = class.get::<Vec<Record>>("RegTypes").unwrap()[0].name() == "untyped"
        && class.get::<i64>("Size").unwrap() == 0
        && class.field("RegInfos").unwrap().value().is_unset();
    for (mode, row) in rows_by_mode(cpp, "RegClassInfos[] =", name).iter().enumerate() {
        let size = if has_no_size || row[0] == 0 { None } else { Some(row[0]) };
        facts.insert(format!("size {name} {mode}"), format!("{size:?}"));
        facts.insert(format!("alignment {name} {mode}"), row[2].to_string());
    }
}

/// The rows of a table whose comment is `name`. There is one for each mode.
fn rows_by_mode(cpp: &str, opening: &str, name: &str) -> Vec<Vec<i64>> {
    let ending = format!("// {name}");
    let rows = cpp::table(cpp, opening).lines().filter(|row| row.ends_with(&ending));
    rows.map(cpp::numbers).collect()
}
