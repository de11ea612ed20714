//! Assembles a program with labels, lists it, and runs it.

mod assembler;
mod emulator;

use std::error::Error;

use riscv::mc::Machine;
use riscv::{Features, Processor};

fn main() -> Result<(), Box<dyn Error>> {
    let machine = Machine::new(Features::of(Processor::Rv64gc));
    let code = assembler::assemble(&machine, include_str!("../../../factorial.s"))?;

    let mut address = 0;
    while address < code.len() {
        let decoded = machine.decode(&code[address..])?;
        let bytes: String =
            code[address..][..decoded.size].iter().map(|it| format!("{it:02x}")).collect();
        let text = machine.printer().at(address as u64).display(decoded.instruction).to_string();
        println!("{address:2x}:  {bytes:8}  {}", text.replace('\t', " "));
        address += decoded.size;
    }
    println!("a0 = {}", emulator::run(&machine, code)?);
    Ok(())
}
