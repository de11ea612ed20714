//! A memory so small that accesses often overlap, and a record of those.

const SIZE: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    Word,
    AtomicWord,
    SignedByte,
    UnsignedByte,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    Load(u32, Access),
    Store(u32, Access),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Memory {
    bytes: [u8; SIZE],
    events: Vec<Event>,
}

/// All that can be seen of a run.
#[derive(Debug, PartialEq)]
pub struct Outcome {
    values: Vec<u32>,
    memory: Memory,
}

impl Access {
    fn width(self) -> usize {
        match self {
            Access::Word | Access::AtomicWord => 4,
            Access::SignedByte | Access::UnsignedByte => 1,
        }
    }
}

impl Memory {
    pub fn random(random: &mut fastrand::Rng) -> Self {
        Memory { bytes: std::array::from_fn(|_| random.u8(..)), events: Vec::new() }
    }

    pub fn load(&mut self, address: u32, access: Access) -> u32 {
        self.events.push(Event::Load(address, access));
        let bytes = std::array::from_fn(|at| self.bytes[(address as usize + at) % SIZE]);
        match access {
            Access::Word | Access::AtomicWord => u32::from_le_bytes(bytes),
            Access::SignedByte => bytes[0] as i8 as u32,
            Access::UnsignedByte => bytes[0].into(),
        }
    }

    pub fn store(&mut self, address: u32, access: Access, value: u32) {
        self.events.push(Event::Store(address, access));
        for (at, &byte) in value.to_le_bytes()[..access.width()].iter().enumerate() {
            self.bytes[(address as usize + at) % SIZE] = byte;
        }
    }

    /// Loads may pass one another, so the order of events does not count.
    pub fn into_outcome(mut self, values: Vec<u32>) -> Outcome {
        self.events.sort();
        Outcome { values, memory: self }
    }
}
