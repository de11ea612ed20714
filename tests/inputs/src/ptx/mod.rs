//! Runs PTX from its text. It knows nothing of `defs/` or of the backend's code.
//!
//! It is stricter than a GPU, and panics at a register that was never written, at an access that is
//! out of bounds or not aligned, and at an address that is used in another space than its own.

mod arithmetic;
mod floats;
mod memory;
mod parse;
mod surfaces;
mod thread;

use std::collections::HashMap;

pub use floats::Float;
use memory::Memory;
use parse::{Declaration, Module};
pub use surfaces::Surface;
use thread::{State, Thread};

/// Addresses of functions are this far apart. C++ keeps a flag in the lowest bit of one.
const FUNCTION_SIZE: u64 = 16;

/// Computes a function that the module only declares, from the bits of its arguments.
pub type Library = fn(&str, &[u64]) -> u64;

/// A device with one module loaded. Its variables keep their values from one launch to the next.
pub struct Machine<'a> {
    module: &'a Module<'a>,
    memory: Memory<'a>,
    /// The address of each variable and function.
    symbols: HashMap<&'a str, u64>,
    /// The handle of each is its index.
    pub surfaces: Vec<Surface>,
    pub library: Library,
}

/// Loads `ptx`, and gives the machine to `run`.
pub fn load<T>(ptx: &str, run: impl FnOnce(&mut Machine) -> T) -> T {
    let module = parse::module(ptx);
    let mut machine = Machine {
        module: &module,
        memory: Memory::default(),
        symbols: module
            .functions
            .iter()
            .zip(1..)
            .map(|(it, number)| (it.name, number * FUNCTION_SIZE))
            .collect(),
        surfaces: Vec::new(),
        library: |name, _| panic!("`{name}` is not defined"),
    };
    module.variables.iter().for_each(|variable| machine.define(variable));
    run(&mut machine)
}

impl<'a> Machine<'a> {
    fn define(&mut self, variable: &Declaration<'a>) {
        let address = self.memory.allocate(variable);
        for (element, index) in variable.initializer.iter().zip(0..) {
            let (base, offset) = element.split_once('+').unwrap_or((element, "0"));
            let value = match base.strip_prefix("generic(") {
                Some(name) => memory::GENERIC | self.symbols[name.trim_end_matches(')')],
                None => base.parse().unwrap_or_else(|_| self.symbols[base]),
            };
            let value = value.wrapping_add_signed(offset.parse().unwrap());
            let size = variable.element_size;
            let bytes = self.memory.bytes(variable.space, address + index * size as u64, size);
            bytes.copy_from_slice(&value.to_le_bytes()[..size]);
        }
        self.symbols.insert(variable.name, address);
    }

    /// Copies `bytes` to global memory, and gives their generic address.
    pub fn upload(&mut self, bytes: &[u8]) -> u64 {
        memory::GENERIC | self.memory.add("global", 256, bytes.to_vec())
    }

    pub fn download(&self, address: u64) -> Vec<u8> {
        self.memory.whole(address).to_vec()
    }

    /// Runs a kernel on `grid` blocks of `block` threads. Each argument is cut to its parameter's size.
    pub fn launch(&mut self, name: &str, grid: [u32; 2], block: [u32; 2], arguments: &[&[u8]]) {
        let places = |[width, height]: [u32; 2]| {
            (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]))
        };
        for block_place in places(grid) {
            self.memory.forget("shared");
            let start = |place| {
                let special =
                    [("tid", place), ("ntid", block), ("ctaid", block_place), ("nctaid", grid)];
                Thread::new(self, name, arguments, special)
            };
            let mut threads: Vec<_> = places(block).map(start).collect();
            // Each thread runs as far as it can, and they take turns at going first, so a barrier
            // that is missing shows.
            while !threads.is_empty() {
                threads.retain_mut(|thread| thread.run(self) == State::AtBarrier);
                threads.reverse();
            }
        }
    }

    /// Calls a function, and gives the bytes of its result.
    pub fn call(&mut self, name: &str, arguments: &[&[u8]]) -> Vec<u8> {
        let mut thread = Thread::new(self, name, arguments, Default::default());
        assert!(thread.run(self) == State::Finished);
        thread.result
    }
}
