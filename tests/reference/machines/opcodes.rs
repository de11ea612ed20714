//! Opcodes: their numbers, operands, implicit registers, sizes and flags.

use std::collections::BTreeMap;

use tdgen::dsl::Records;

use super::{Facts, Machine, cpp, sorted};

/// Each flag that both have: its name in LLVM's C++, and its field.
const FLAGS: [(&str, &str); 37] = [
    ("Add", "isAdd"),
    ("Authenticated", "isAuthenticated"),
    ("Barrier", "isBarrier"),
    ("Bitcast", "isBitcast"),
    ("Branch", "isBranch"),
    ("Call", "isCall"),
    ("CheapAsAMove", "isAsCheapAsAMove"),
    ("Commutable", "isCommutable"),
    ("Compare", "isCompare"),
    ("Convergent", "isConvergent"),
    ("ConvertibleTo3Addr", "isConvertibleToThreeAddress"),
    ("DelaySlot", "hasDelaySlot"),
    ("EHScopeReturn", "isEHScopeReturn"),
    ("ExtraDefRegAllocReq", "hasExtraDefRegAllocReq"),
    ("ExtraSrcRegAllocReq", "hasExtraSrcRegAllocReq"),
    ("ExtractSubreg", "isExtractSubreg"),
    ("FoldableAsLoad", "canFoldAsLoad"),
    ("HasPostISelHook", "hasPostISelHook"),
    ("IndirectBranch", "isIndirectBranch"),
    ("InsertSubreg", "isInsertSubreg"),
    ("MayLoad", "mayLoad"),
    ("MayRaiseFPException", "mayRaiseFPException"),
    ("MayStore", "mayStore"),
    ("Meta", "isMeta"),
    ("MoveImm", "isMoveImm"),
    ("MoveReg", "isMoveReg"),
    ("NotDuplicable", "isNotDuplicable"),
    ("PreISelOpcode", "isPreISelOpcode"),
    ("Pseudo", "isPseudo"),
    ("RegSequence", "isRegSequence"),
    ("Rematerializable", "isReMaterializable"),
    ("Return", "isReturn"),
    ("Select", "isSelect"),
    ("Terminator", "isTerminator"),
    ("Trap", "isTrap"),
    ("UnmodeledSideEffects", "hasSideEffects"),
    ("UsesCustomInserter", "usesCustomInserter"),
];

pub const PROGRAM: &str = r#"
    for &it in Opcode::ALL {
        println!("number {it:?}\t{}", it as usize);
        let (count, defs, size) = (it.operands().len(), it.def_count(), it.size_in_bytes());
        let mut words = vec![format!("operands={count}"), format!("defs={defs}")];
        words.push(format!("size={}", size.unwrap_or(0)));
        for (at, operand) in it.operands().iter().enumerate() {
            words.extend(operand.tied_to.map(|other| format!("tie:{at}={other}")));
            words.extend(operand.is_early_clobber.then(|| format!("early:{at}")));
        }
        words.extend(it.implicit_uses().iter().enumerate().map(|(at, r)| format!("use:{at}={r:?}")));
        words.extend(it.implicit_defs().iter().enumerate().map(|(at, r)| format!("def:{at}={r:?}")));
        words.extend(it.is_variadic().then(|| "variadic".to_owned()));
        for &flag in InstructionFlag::ALL {
            let is_ours_alone = ["hasCtrlDep", "isCodeGenOnly"].contains(&flag.name());
            words.extend((it.has(flag) && !is_ours_alone).then(|| flag.name().to_owned()));
        }
        println!("opcode {it:?}\t{}", sorted(words.iter()));
    }
"#;

pub fn theirs(machine: &Machine) -> Facts {
    let cpp = machine.reference("-gen-instr-info");
    let sections: Vec<_> = cpp::table(&cpp, "Descs = {").split("\n  }, {").collect();
    let mut constraints = Vec::new();
    let mut registers = Vec::new();
    // The releases order these sections differently.
    for section in &sections[1..] {
        if section.contains("MCOI::") {
            constraints = cpp::items(section).into_iter().skip(3).step_by(4).collect();
        } else if section.contains("/*") {
            registers = cpp::items(section).into_iter().map(cpp::unqualified).collect();
        }
    }

    let names = cpp::first_enum(&cpp, "INSTRUCTION_LIST_END");
    let mut facts = Facts::new();
    for line in sections[0].lines().filter(|line| line.contains("//")) {
        let row = cpp::items(line);
        let name = names[row[0].parse::<usize>().unwrap()];
        facts.insert(format!("number {name}"), row[0].to_owned());
        facts.insert(format!("opcode {name}"), sorted(words(&row, &constraints, &registers)));
    }
    facts
}

/// `constraints` and `registers` are the tables that `row` points into.
fn words(row: &[&str], constraints: &[&str], registers: &[&str]) -> Vec<String> {
    let number = |at: usize| row[at].rsplit(' ').next().unwrap().parse::<usize>().unwrap();
    let (first_register, first_operand) = match row[7].contains("ImpOpBase") {
        true => (number(7), number(8)),
        false => (number(8), number(7)),
    };
    let mut words = vec![
        format!("operands={}", row[1]),
        format!("defs={}", row[2]),
        format!("size={}", row[3]),
    ];
    for (at, constraint) in constraints[first_operand..][..number(1)].iter().enumerate() {
        if let Some(other) = constraint.strip_prefix("MCOI_TIED_TO(") {
            words.push(format!("tie:{at}={}", other.trim_end_matches(')')));
        } else if *constraint == "MCOI_EARLY_CLOBBER" {
            words.push(format!("early:{at}"));
        }
    }
    let (uses, rest) = registers[first_register..].split_at(number(5));
    words.extend(uses.iter().enumerate().map(|(at, name)| format!("use:{at}={name}")));
    words.extend(rest[..number(6)].iter().enumerate().map(|(at, name)| format!("def:{at}={name}")));
    for (flag, field) in FLAGS.into_iter().chain([("Variadic", "variadic")]) {
        if row[9].contains(&format!("MCID::{flag})")) {
            words.push(field.to_owned());
        }
    }
    words
}

/// Takes out of either side's facts what the two are not meant to agree on.
pub fn drop_incomparable(facts: &mut Facts, records: &Records) {
    // Releases number anonymous records differently, so names cannot pair them. They are counted.
    let mut anonymous = BTreeMap::new();
    facts.retain(|subject, fact| {
        if subject.starts_with("opcode anonymous_") {
            *anonymous.entry(format!("opcode with {fact}")).or_insert(0) += 1;
            return false;
        }
        let Some(name) = subject.strip_prefix("number ") else { return true };
        // The order of the opcodes that all targets have is in LLVM's C++.
        !name.starts_with("anonymous_")
            && records.def(name).unwrap().get::<&str>("Namespace").unwrap() != "TargetOpcode"
    });
    facts.extend(anonymous.into_iter().map(|(subject, count)| (subject, format!("{count}"))));
}
