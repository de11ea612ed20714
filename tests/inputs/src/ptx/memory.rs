//! Memory as separate objects, each in its address space.

use super::parse::Declaration;

/// Set in a generic address, and in no other.
pub const GENERIC: u64 = 1 << 62;

/// The bits of an address above these are the number of its object.
const OBJECT_BITS: u32 = 24;

/// What is in memory that nothing has written.
const JUNK: u8 = 0xcd;

#[derive(Default)]
pub struct Memory<'a> {
    objects: Vec<Object<'a>>,
}

struct Object<'a> {
    space: &'a str,
    address: u64,
    bytes: Vec<u8>,
}

impl<'a> Memory<'a> {
    pub fn allocate(&mut self, variable: &Declaration<'a>) -> u64 {
        let byte = if matches!(variable.space, "global" | "const") { 0 } else { JUNK };
        self.add(variable.space, variable.alignment, vec![byte; variable.size])
    }

    /// The address has the alignment that is asked for, and no more.
    pub fn add(&mut self, space: &'a str, alignment: u64, bytes: Vec<u8>) -> u64 {
        let address = ((self.objects.len() as u64 + 1) << OBJECT_BITS) + (1 << 20) + alignment;
        self.objects.push(Object { space, address, bytes });
        address
    }

    pub fn forget(&mut self, space: &str) {
        self.objects.iter_mut().filter(|it| it.space == space).for_each(|it| it.bytes.fill(JUNK));
    }

    fn index(&self, address: u64) -> usize {
        let number = ((address & !GENERIC) >> OBJECT_BITS) as usize;
        assert!((1..=self.objects.len()).contains(&number), "{address:#x} is in no object");
        number - 1
    }

    pub fn space_of(&self, address: u64) -> &'a str {
        self.objects[self.index(address)].space
    }

    pub fn whole(&self, address: u64) -> &[u8] {
        &self.objects[self.index(address)].bytes
    }

    /// `space` is empty for a generic address.
    pub fn bytes(&mut self, space: &str, address: u64, size: usize) -> &mut [u8] {
        self.check_space(space, address);
        assert!(
            address.is_multiple_of(size as u64),
            "{size} bytes at {address:#x} are not aligned"
        );
        let index = self.index(address);
        let object = &mut self.objects[index];
        let start = (address & !GENERIC).wrapping_sub(object.address) as usize;
        let bytes = object.bytes.get_mut(start..).and_then(|rest| rest.get_mut(..size));
        bytes.unwrap_or_else(|| panic!("{size} bytes at {address:#x} are out of bounds"))
    }

    pub fn check_space(&self, space: &str, address: u64) {
        let own = if address & GENERIC == 0 { self.space_of(address) } else { "" };
        assert!(own == space, "an address in the space `{own}` is used in `{space}`");
    }
}

/// The number that little-endian bytes stand for.
pub fn number(bytes: &[u8]) -> u64 {
    bytes.iter().rfold(0, |high, &byte| high << 8 | u64::from(byte))
}
