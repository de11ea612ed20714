fn main() -> Result<(), tdgen::Error> {
    tdgen::Build::new("toy.td").records("Inst").searchable_tables().generate("toy.rs")
}
