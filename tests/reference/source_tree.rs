//! Tables and a selector from the back ends of an LLVM 21 source tree, compiled and run.
//! `LLVM_TREE` names the tree, and each check fails without it.

use std::path::PathBuf;

use crate::programs::run_against;
use crate::tables::compare_rows;

/// The folder of includes and the file of a back end.
fn paths_of(back_end: &str) -> (PathBuf, PathBuf) {
    let tree = PathBuf::from(
        std::env::var_os("LLVM_TREE").expect("LLVM_TREE must name an LLVM 21 source tree"),
    );
    (tree.join("llvm/include"), tree.join(format!("llvm/lib/Target/{back_end}/{back_end}.td")))
}

/// The reference refuses AMDGPU and RISCV, whose instructions it reads by the rules of its own release.
#[test]
#[ignore = "needs llvm-22, and an LLVM 21 source tree in LLVM_TREE"]
fn rows_are_those_of_the_reference() {
    for back_end in ["AArch64", "ARM", "SPIRV", "Sparc"] {
        let (include_dir, input) = paths_of(back_end);
        compare_rows(&input, &include_dir);
    }
}

/// Checks that each lookup finds every row by that row's own key, then runs `known_rows`.
fn check(back_end: &str, known_rows: &str) {
    let (include_dir, input) = paths_of(back_end);
    let records = tdgen::loader().include_dir(include_dir).load_file(input).unwrap();
    let tables = tdgen::Generator::new().searchable_tables().generate(&records).unwrap();

    let searches: Vec<_> = tables.split("\npub fn ").skip(1).map(search_for_every_row).collect();
    let primary_keys = records
        .derived_from("GenericTable")
        .unwrap()
        .into_iter()
        .filter(|table| table.get::<&str>("PrimaryKeyName").is_ok());
    assert_eq!(
        searches.len(),
        primary_keys.count() + records.derived_from("SearchIndex").unwrap().len()
    );
    let statements =
        format!("let mut count = 0; {} {known_rows} print!(\"{{count}}\");", searches.concat());
    let count: usize = run_against(&tables, &statements).parse().unwrap();
    assert!(count > 0);
    println!("{back_end}: {} lookups found {count} rows", searches.len());
}

/// `function` is the text of a generated lookup, from its name on.
fn search_for_every_row(function: &str) -> String {
    let (name, rest) = function.split_once('(').unwrap();
    let (parameters, rest) = rest.split_once(") -> ").unwrap();
    let result = rest.split_once(" {").unwrap().0;
    let table = result.rsplit_once("Row>").unwrap().0.rsplit(['<', ' ']).next().unwrap();
    let key = parameters.split(',').filter_map(|parameter| parameter.split_once(':'));
    let key: Vec<_> = key.map(|(field, _)| field.trim()).collect();
    let key_of = |row| key.iter().map(|field| format!("{row}.{field},")).collect::<String>();
    let (wanted, found) = (key_of("row"), key_of("found"));
    // Through text, since strings are equal in any case.
    let same_key = format!(
        r#"format!("{{:?}}", ({found})).eq_ignore_ascii_case(&format!("{{:?}}", ({wanted})))"#
    );
    let is_found = match result.starts_with("Option") {
        true => format!("{name}({wanted}).is_some_and(|found| {same_key})"),
        false => format!("{name}({wanted}).any(|found| found == row)"),
    };
    format!(
        "for row in {table}::rows() {{ assert!({is_found}, \"{name}: {{row:?}}\"); count += 1; }}\n"
    )
}

macro_rules! back_ends {
    ($($test:ident $back_end:literal $known_rows:literal)*) => {
        $(#[test]
        #[ignore = "needs an LLVM 21 source tree in LLVM_TREE"]
        fn $test() {
            check($back_end, $known_rows);
        })*
    };
}

// The known rows are from the architectures' manuals.
back_ends! {
    aarch64 "AArch64" r#"
        let thread_pointer = lookup_sys_reg_by_name("tpidr_el0").unwrap();
        assert_eq!(thread_pointer.encoding, 0b11_011_1101_0000_010);
        assert!(thread_pointer.readable && thread_pointer.writeable);
        assert_eq!(lookup_db_by_encoding(0xF).unwrap().name, "sy");"#
    amdgpu "AMDGPU" r#"
        let cube = get_mimg_dim_info_by_asm_suffix("CUBE").unwrap();
        assert_eq!((cube.encoding, cube.num_coords), (3, 3));"#
    arm "ARM" r#"
        assert_eq!(lookup_m_class_sys_reg_by_name("control").unwrap().encoding & 0xFF, 20);"#
    riscv "RISCV" r#"
        assert_eq!(lookup_sys_reg_by_name("mstatus").unwrap().encoding, 0x300);
        assert!(lookup_sys_reg_by_encoding(0x180).any(|row| row.name == "satp"));"#
    sparc "Sparc" r#"
        assert_eq!(lookup_asi_tag_by_name("ASI_P").unwrap().encoding, 0x80);"#
    spirv "SPIRV" r#"
        assert_eq!(Capability::Kernel.value(), 6);
        assert_eq!(lookup_extended_builtin("acos", InstructionSet::OpenClStd).unwrap().number, 0);"#
}

/// No predicate and no hook is written, and the value 0 is a product of two others.
const MULTIPLY: &str = r#"
    struct Product(ValueType);
    impl Hooks for Product {}
    impl Dag for Product {
        type Value = usize;
        fn kind(&self, value: usize) -> Option<NodeKind> { (value == 0).then_some(NodeKind::Mul) }
        fn operand(&self, value: usize, index: usize) -> Option<usize> { (value == 0 && index < 2).then_some(index + 1) }
        fn value_type(&self, _: usize, _: usize) -> Option<ValueType> { Some(self.0) }
        fn constant(&self, _: usize) -> Option<i64> { None }
    }
    for (ty, flags) in [(ValueType::I32, "+m"), (ValueType::I64, "+m,+64bit"), (ValueType::I64, "+64bit")] {
        let predicates = Predicates::of(&Features::EMPTY.with_flags(flags).unwrap());
        match select(&Product(ty), 0, &predicates).as_ref().map(Match::result) {
            Some(Output::Instruction(node)) => println!("{:?}", node.opcode()),
            _ => println!("{}", why_not::explain(&Product(ty), 0, &predicates)),
        }
    }
    assert_eq!(Register::from_asm_name("a0"), Some(Register::X10));
    assert_eq!(RegisterClass::Fpr32.from_asm_name("fa0"), RegisterClass::Fpr32.from_encoding(10));
"#;

#[test]
#[ignore = "needs an LLVM 21 source tree in LLVM_TREE"]
fn riscv_selects_by_its_features() {
    let (include_dir, input) = paths_of("RISCV");
    let records = tdgen::loader().include_dir(include_dir).load_file(input).unwrap();
    let generator = tdgen::Generator::new().why_not().allow_unwritten_hooks(true);
    let printed = run_against(&generator.generate(&records).unwrap(), MULTIPLY);
    println!("{printed}");
    let lines: Vec<_> = printed.lines().collect();
    assert_eq!(lines[..3], ["MUL", "MUL", "No pattern matches this `mul`. These came closest:"]);
    assert!(
        lines[3]
            .ends_with("(for MUL): it needs `HasStdExtZmmul`, which asks for +zmmul (part of +m)")
    );
}
