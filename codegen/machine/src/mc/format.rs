//! What holds for a whole machine: its `MachineCodeFormat`.

use rustc_hash::FxHashSet;
use tdgen_dsl::{Error, Record, Records};

use super::meanings::matches;
use crate::blame::misuse;
use crate::isa::{defs_if_any, defs_in_source_order};

pub(super) const CLASS: &str = "MachineCodeFormat";

pub struct Format<'a> {
    pub is_big_endian: bool,
    swapped_word_size: usize,
    pub address_width: u32,
    namespaces: Vec<&'a str>,
    pub variant: usize,
    pub register_names: Option<Record<'a>>,
    pub register_prefix: &'a str,
    pub number_prefix: &'a str,
    pub hex_prefix: &'a str,
    pub comment: &'a str,
}

impl<'a> Format<'a> {
    pub fn read(records: &'a Records) -> Result<Self, Error> {
        let def = match defs_in_source_order(records, CLASS)[..] {
            [] => return Ok(Format::usual()),
            [only] => only,
            [first, second, ..] => {
                let error = second.error(format!("a description can have only one `{CLASS}`"));
                return Err(error.with_note_at("the other is here", first.location()));
            }
        };
        let format = Format {
            is_big_endian: def.get("IsBigEndian")?,
            swapped_word_size: def.get("SwappedWordSize")?,
            address_width: def.get("AddressWidth")?,
            namespaces: def.get("DecoderNamespaces")?,
            variant: def.get("Variant")?,
            register_names: def.get("RegisterNames")?,
            register_prefix: def.get("RegisterPrefix")?,
            number_prefix: def.get("NumberPrefix")?,
            hex_prefix: def.get("HexPrefix")?,
            comment: def.get("CommentString")?,
        };
        if !(1..=64).contains(&format.address_width) {
            return Err(misuse(def.require_field("AddressWidth")?, "an address has 1 to 64 bits"));
        }
        let is_prefix = |text: &str| {
            (1..=4).contains(&text.len()) && !text.bytes().all(|byte| byte.is_ascii_hexdigit())
        };
        if !is_prefix(format.hex_prefix) {
            let message = "`HexPrefix` needs 1 to 4 bytes, of which one is no hexadecimal digit";
            return Err(misuse(def.require_field("HexPrefix")?, message));
        }
        let encodings = defs_if_any(records, "Instruction")
            .into_iter()
            .chain(defs_if_any(records, "InstructionEncoding"));
        let used: FxHashSet<&str> =
            encodings.filter_map(|def| def.field("DecoderNamespace")?.value().to()).collect();
        let is_used =
            |pattern: &&str| pattern.is_empty() || used.iter().any(|name| matches(pattern, name));
        if let Some(unused) = format.namespaces.iter().copied().find(|pattern| !is_used(pattern)) {
            let message = format!("no instruction is in the namespace `{}`", unused.escape_debug());
            return Err(misuse(def.require_field("DecoderNamespaces")?, message));
        }
        Ok(format)
    }

    fn usual() -> Self {
        Format {
            is_big_endian: false,
            swapped_word_size: 0,
            address_width: 64,
            namespaces: Vec::new(),
            variant: 0,
            register_names: None,
            register_prefix: "",
            number_prefix: "",
            hex_prefix: "0x",
            comment: "",
        }
    }

    /// Whether an instruction of `size` bytes is a whole number of words.
    pub fn allows_size(&self, size: usize) -> bool {
        size.is_multiple_of(self.swapped_word_size.max(1))
    }

    /// Where `bit` of an `Inst` of `size` bytes is, if its bytes are read as a little-endian number.
    pub fn place_in_memory(&self, bit: usize, size: usize) -> u32 {
        let mut byte = if self.is_big_endian { size - 1 - bit / 8 } else { bit / 8 };
        if self.swapped_word_size > 0 {
            let within = byte % self.swapped_word_size;
            byte = byte - within + (self.swapped_word_size - 1 - within);
        }
        (byte * 8 + bit % 8) as u32
    }

    /// Sorts namespaces into the order in which they are tried.
    pub fn namespace_key<'n>(&self, name: &'n str) -> (usize, bool, &'n str) {
        (self.rank_of_namespace(name).unwrap_or(self.namespaces.len()), name.is_empty(), name)
    }

    /// Its place in `DecoderNamespaces`, if that has it.
    pub fn rank_of_namespace(&self, name: &str) -> Option<usize> {
        self.namespaces.iter().position(|pattern| matches(pattern, name))
    }
}
