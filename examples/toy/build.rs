fn main() -> Result<(), tdgen_tables::Error> {
    tdgen_tables::Build::new("toy.td").records("Inst").searchable_tables().generate("toy.rs")
}
