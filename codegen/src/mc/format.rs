//! What holds for a whole machine: its `MachineCodeFormat`.

use tdgen_dsl::{Error, Record, Records};

use crate::blame::misuse;
use crate::isa::defs_in_source_order;

pub(super) const CLASS: &str = "MachineCodeFormat";

pub(crate) struct Format<'a> {
    is_big_endian: bool,
    swapped_word_size: usize,
    pub address_width: u32,
    namespaces: Vec<&'a str>,
    pub variant: usize,
    pub register_names: Option<Record<'a>>,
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
        let listed = self.namespaces.iter().position(|&listed| listed == name);
        (listed.unwrap_or(self.namespaces.len()), name.is_empty(), name)
    }
}
