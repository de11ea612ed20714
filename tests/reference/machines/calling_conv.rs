//! Calling conventions against `llc`, and callee-saved registers against `llvm-tblgen`.

use std::fmt::Write;

use tdgen::Generator;

use super::{Facts, Machine, cpp, differences, facts_of, sorted};
use crate::programs::output_of;

const SIGNATURES: usize = 200;
const MOST_ARGUMENTS: usize = 14;

/// A back end whose conventions have no C++, and what its C++ does around them.
pub struct Target {
    pub back_end: &'static str,
    triple: &'static str,
    /// Each in LLVM's IR, and as a def.
    conventions: &'static [(&'static str, &'static str)],
    /// Each in the IR, and as the `ValueType` that the convention is given.
    types: &'static [(&'static str, &'static str)],
    /// The bytes of the stack that are taken before the first argument.
    reserved_bytes: usize,
    /// What is added to an offset, to give the one in the frame.
    frame_offset: usize,
    /// A smaller value can be read from within its slot.
    least_slot_bytes: usize,
}

pub const TARGETS: &[Target] = &[
    Target {
        back_end: "VE",
        triple: "ve",
        conventions: &[("ccc", "CC_VE_C"), ("fastcc", "CC_VE_Fast")],
        types: &[
            ("i8", "i32"),
            ("i16", "i32"),
            ("i32", "i32"),
            ("i64", "i64"),
            ("ptr", "i64"),
            ("float", "f32"),
            ("double", "f64"),
            ("fp128", "f128"),
        ],
        reserved_bytes: 64,
        frame_offset: 176,
        least_slot_bytes: 8,
    },
    Target {
        back_end: "Lanai",
        triple: "lanai",
        conventions: &[("ccc", "CC_Lanai32"), ("fastcc", "CC_Lanai32_Fast")],
        types: &[("i8", "i32"), ("i32", "i32"), ("ptr", "i32"), ("float", "i32")],
        reserved_bytes: 0,
        frame_offset: 0,
        least_slot_bytes: 4,
    },
];

/// Prints the register of each argument, or the offset of its slot in the frame.
const ASSIGN: &str = r#"
    use calling_conv::*;
    fn assign(signature: usize, convention: &str, reserved: usize, frame: usize, arguments: &[(&str, bool)]) {
        let mut state = State::new(Convention::from_name(convention).unwrap());
        state.allocate_stack(reserved, 1);
        for (position, &(ty, is_in_reg)) in arguments.iter().enumerate() {
            let argument = Argument { is_in_reg, ..Argument::new(ValueType::from_name(ty).unwrap()) };
            let place = match state.assign(argument, &()).unwrap().location {
                Location::Register(register) => register.name().to_lowercase(),
                Location::Stack { offset, .. } => (frame + offset).to_string(),
                other => panic!("{other:?}"),
            };
            println!("f{signature}_{position}\t{place}");
        }
    }
"#;

/// Each argument gets a function that uses no other, so that its place is the only one in the code.
pub fn compare_with_llc(machine: &Machine, target: &Target) -> Vec<String> {
    let (mut random, mut ir, mut program) =
        (fastrand::Rng::with_seed(15), String::new(), ASSIGN.to_owned());
    for signature in 0..SIGNATURES {
        let (keyword, convention) = random.choice(target.conventions).unwrap();
        let (mut types, mut parameters, mut arguments) = (Vec::new(), Vec::new(), Vec::new());
        for position in 0..random.usize(1..=MOST_ARGUMENTS) {
            let (&(ty, value_type), is_in_reg) =
                (random.choice(target.types).unwrap(), random.bool());
            types.push(ty);
            parameters.push(format!("{ty} {} %a{position}", if is_in_reg { "inreg" } else { "" }));
            arguments.push((value_type, is_in_reg));
        }
        for (position, ty) in types.iter().enumerate() {
            let head =
                format!("{keyword} void @f{signature}_{position}({})", parameters.join(", "));
            let body = format!("store volatile {ty} %a{position}, ptr null\nret void");
            writeln!(ir, "define {head} {{\n{body}\n}}").unwrap();
        }
        let Target { reserved_bytes, frame_offset, .. } = target;
        let frame = format!("{reserved_bytes}, {frame_offset}");
        writeln!(program, "assign({signature}, {convention:?}, {frame}, &{arguments:?});").unwrap();
    }

    // No hook may be left out here.
    let code = Generator::new().calling_conv().generate(&machine.records).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, ir).unwrap();
    let mut llc = machine.tool("llc");
    llc.args(["-mtriple", target.triple, "-stop-after=finalize-isel", "-o", "-"]).arg(file.path());
    let theirs: Facts =
        output_of(&mut llc).split("\nname:").skip(1).map(|it| place_in(it, target)).collect();
    let in_registers = theirs.values().filter(|place| place.parse::<usize>().is_err()).count();
    let (name, count) = (target.back_end, theirs.len());
    println!("{name}: {SIGNATURES} signatures, {count} arguments, {in_registers} in registers");
    differences(&facts_of(&code, &program), &theirs)
}

/// The name of a function in MIR, and the register that it reads or the offset of the slot that it does.
fn place_in(function: &str, target: &Target) -> (String, String) {
    let word_after = |text: &str, start: &str| {
        let rest = text.split_once(start)?.1.trim_start();
        rest.split(|it: char| !it.is_alphanumeric() && it != '_').next().map(str::to_owned)
    };
    let place = match word_after(function, "%fixed-stack.") {
        Some(id) => {
            let slot = function.split_once(&format!("{{ id: {id}, type:")).unwrap().1;
            let offset: usize = word_after(slot, "offset:").unwrap().parse().unwrap();
            (offset - offset % target.least_slot_bytes).to_string()
        }
        None => word_after(function, "{ reg: '$").unwrap(),
    };
    (word_after(function, "").unwrap(), place)
}

const CALLEE_SAVED: &str = r#"
    for &it in calling_conv::CalleeSaved::ALL {
        let saved: Vec<_> = it.registers().iter().map(|register| register.name()).collect();
        println!("{it:?} saves\t{}", saved.join(" "));
        let preserved = Register::ALL.iter().filter(|&&register| it.preserves(register));
        println!("{it:?} preserves\t{}", sorted(preserved.map(|register| register.name())));
    }
"#;

pub fn compare_callee_saved(machine: &Machine) -> Vec<String> {
    let ours = facts_of(&machine.generate(Generator::new().calling_conv()), CALLEE_SAVED);
    let (text, mut theirs) = (machine.reference("--gen-register-info"), Facts::new());
    let registers = cpp::first_enum(&text, "NUM_TARGET_REGS");
    for def in machine.records.derived_from("CalleeSavedRegs").unwrap() {
        let name = def.name();
        let list = |kind| {
            let rest = text.split_once(&format!(" {name}_{kind}[] = {{")).unwrap().1;
            cpp::items(rest.split_once('}').unwrap().0)
        };
        let saved = list("SaveList").into_iter().filter(|&it| it != "0").map(cpp::unqualified);
        theirs.insert(format!("{name} saves"), saved.collect::<Vec<_>>().join(" "));
        let words = list("RegMask").into_iter();
        let words: Vec<_> = words.map(|it| u32::from_str_radix(&it[2..], 16).unwrap()).collect();
        let is_set = |&number: &usize| words[number / 32] >> (number % 32) & 1 == 1;
        let preserved = (1..registers.len()).filter(is_set).map(|number| registers[number]);
        theirs.insert(format!("{name} preserves"), sorted(preserved));
    }
    println!("{} lists are compared", theirs.len());
    differences(&ours, &theirs)
}
