//! Stores a program as JSON, and runs what it reads back.

const COUNTDOWN: &str = "
    PUSH 3
    DUP
    OUT
    PUSH 1
    SUB
    DUP
    JNZ 2
    HALT
";

fn main() -> Result<(), vm::Error> {
    let json = serde_json::to_string(&vm::parse(COUNTDOWN)?)?;
    println!("{json}");
    let program: Vec<vm::Instruction> = serde_json::from_str(&json)?;
    let code = vm::encode(&program);
    println!("{code:02x?} gives {:?}", vm::run(&code)?);
    Ok(())
}
