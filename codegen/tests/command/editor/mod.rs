//! `--lsp`, through a small client. In a text that a test gives, `¦` marks the cursor.

mod client;
mod completion;
mod diagnostics;
mod names;
mod neovim;
mod protocol;
mod rename;
mod source_tree;
mod views;

use crate::Project;
use client::Client;

/// A root and two parts. `insts.td` does not stand alone.
fn machine() -> Project {
    Project::with(&[
        ("m/m.td", "include \"base/formats.td\"\ninclude \"insts.td\"\ndef Last : Uses<SUB_ri>;\n"),
        ("include/base/formats.td", FORMATS),
        ("m/insts.td", INSTS),
    ])
}

const FORMATS: &str = "\
// One instruction.
class Inst<string mnemonic, int size = 4> {
  string Mnemonic = mnemonic;
  int Size = size;  // In bytes.
  Inst Twin = ?;
}
class Uses<Inst inst> { int Bytes = inst.Size; }
multiclass Alu<string mnemonic> {
  def _rr : Inst<mnemonic>;
  let Size = 8 in
  def _ri : Inst<mnemonic # \"i\">;
}
";

const INSTS: &str = "\
defm ADD : Alu<\"add\">;
defm SUB : Alu<\"sub\">;
def NOP : Inst<\"nop\", size = 2> { let Twin = ADD_rr; }
def ByName : Uses<!cast<Inst>(\"ADD_ri\")>;
foreach i = 0...1 in
def R#i : Inst<\"r\" # i>;
";

/// With `insts.td` open.
fn editing() -> Client {
    let mut client = Client::start(machine());
    client.open("m/insts.td");
    client
}
