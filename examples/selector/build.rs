fn main() -> Result<(), tdgen::Error> {
    tdgen::Build::new("isa.td").dag_isel().asm_writer().generate("isa.rs")
}
