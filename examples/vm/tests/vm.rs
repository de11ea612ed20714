//! The machine, and what the real serde makes of the generated types.

use serde_json::json;
use vm::{Branch, Op};

#[test]
fn the_command_counts_down() {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_vm")).output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(printed.starts_with(r#"[{"op":"push","operands":[3]},"#), "{printed}");
    assert!(printed.ends_with("[01, 03, 02, 03, 01, 01, 11, 02, 21, 02, 00] gives [3, 2, 1]\n"));
}

#[test]
fn each_operation_survives_json() {
    for &op in Op::ALL {
        assert_eq!(json!(op), op.name().to_lowercase());
        assert_eq!(serde_json::from_value::<Op>(json!(op)).unwrap(), op);
    }
    assert_eq!(json!(Branch::Jz.inverse()), "Jnz");
}

#[test]
fn a_dag_can_be_serialized() {
    let target = json!({"name": "target", "value": {"Operand": "Address"}});
    let dag = json!({"operator": {"Def": "operands"}, "name": null, "args": [target]});
    assert_eq!(json!(Op::Jz.operands()), dag);
}

#[test]
fn mistakes_are_errors() {
    assert_eq!(vm::parse("POP").unwrap_err().to_string(), "no `Op` has this name");
    assert_eq!(vm::parse("JZ").unwrap_err().to_string(), r#"JZ takes ["target"]"#);
    assert_eq!(vm::run(&[0xFF]).unwrap_err().to_string(), "255 is no `Op`");
}
