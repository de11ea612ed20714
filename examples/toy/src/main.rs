include!(concat!(env!("OUT_DIR"), "/toy.rs"));

fn main() {
    for inst in Inst::ALL {
        let operand = if inst.has_immediate() { "imm" } else { "rs2" };
        println!("{:04b}  {:<4} rd, rs1, {operand}", inst.opcode(), inst.mnemonic());
    }
    if let Some(row) = decode(Inst::SubRi.opcode()) {
        println!("{:04b} decodes to {}", row.opcode, row.mnemonic);
    }
}
