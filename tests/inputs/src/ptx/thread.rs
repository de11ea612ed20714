//! One thread: its calls, branches, registers and accesses.

use std::collections::HashMap;

use super::memory::{GENERIC, number};
use super::parse::{Function, Instruction, Statement, members};
use super::{FUNCTION_SIZE, Machine, arithmetic};

/// Ends a loop that a wrong branch has made endless.
const MAX_STEPS: usize = 10_000_000;

#[derive(PartialEq, Eq)]
pub enum State {
    Running,
    AtBarrier,
    Finished,
}

pub struct Thread<'a> {
    /// The x and y of `%tid` and the like.
    special: [(&'static str, [u32; 2]); 4],
    frames: Vec<Frame<'a>>,
    /// What the last function to return has given.
    pub result: Vec<u8>,
}

struct Frame<'a> {
    function: &'a Function<'a>,
    next: usize,
    /// Its registers, and the addresses of its variables.
    values: HashMap<&'a str, u64>,
    /// The caller's variable for the result.
    returns_to: Option<u64>,
}

impl<'a> Thread<'a> {
    pub fn new(
        machine: &mut Machine<'a>,
        name: &str,
        arguments: &[&[u8]],
        special: [(&'static str, [u32; 2]); 4],
    ) -> Self {
        let function = machine.module.functions.iter().find(|it| it.name == name).expect(name);
        let cut =
            arguments.iter().zip(&function.parameters).map(|(bytes, it)| bytes[..it.size].to_vec());
        let frame = Frame::new(machine, function, cut.collect(), None);
        Self { special, frames: vec![frame], result: Vec::new() }
    }

    pub fn run(&mut self, machine: &mut Machine<'a>) -> State {
        for _ in 0..MAX_STEPS {
            let frame = self.frame();
            let statement =
                frame.function.statements.get(frame.next).expect("a function has no end");
            frame.next += 1;
            let state = match statement {
                Statement::Instruction(instruction) => self.step(machine, instruction),
                Statement::Declaration(variable) => {
                    frame.values.insert(variable.name, machine.memory.allocate(variable));
                    State::Running
                }
            };
            if state != State::Running {
                return state;
            }
        }
        panic!("a thread does not end");
    }

    fn frame(&mut self) -> &mut Frame<'a> {
        self.frames.last_mut().unwrap()
    }

    fn read(&mut self, machine: &Machine, text: &str) -> u64 {
        if let Some(&value) = self.frame().values.get(text).or_else(|| machine.symbols.get(text)) {
            return value;
        }
        if let Some((name, axis)) = text.strip_prefix('%').and_then(|name| name.split_once('.')) {
            let (_, [x, y]) = self.special.iter().find(|it| it.0 == name).expect(text);
            return [*x, *y, name.starts_with('n').into()]["xyz".find(axis).unwrap()].into();
        }
        let value = match text.split_at_checked(2) {
            Some(("0x" | "0f" | "0d", digits)) => u64::from_str_radix(digits, 16),
            _ => text.parse::<i64>().map(i64::cast_unsigned),
        };
        value.unwrap_or_else(|_| panic!("`{text}` is read before it is written"))
    }

    /// As in `[%rd1+-4]`.
    fn address(&mut self, machine: &Machine, operand: &str) -> u64 {
        let terms = members(operand)[0].split('+');
        terms.fold(0, |sum, term| sum.wrapping_add(self.read(machine, term)))
    }

    fn step(&mut self, machine: &mut Machine<'a>, instruction: &Instruction<'a>) -> State {
        let Instruction { text, guard, words, operands } = instruction;
        if guard.is_some_and(|(name, wanted)| (self.read(machine, name) & 1 == 1) != wanted) {
            return State::Running;
        }
        let spaces = ["global", "shared", "const", "local", "param"];
        let space = spaces.into_iter().find(|space| instruction.has(space)).unwrap_or_default();
        let size = || words[words.len() - 1][1..].parse::<usize>().expect(text) / 8;
        let results = match words[0] {
            "bar" if instruction.has("sync") => return State::AtBarrier,
            "ret" => return self.leave(machine),
            "exit" | "trap" => panic!("`{text}` is reached"),
            "bra" => {
                self.frame().next = self.frame().function.labels[operands[0]];
                Vec::new()
            }
            "call" => self.call(machine, operands),
            "ld" => {
                let address = self.address(machine, operands[1]);
                vec![number(machine.memory.bytes(space, address, size()))]
            }
            "st" => {
                let (address, value) =
                    (self.address(machine, operands[0]), self.read(machine, operands[1]));
                assert_ne!(machine.memory.space_of(address), "const", "{text}");
                machine
                    .memory
                    .bytes(space, address, size())
                    .copy_from_slice(&value.to_le_bytes()[..size()]);
                Vec::new()
            }
            "cvta" => {
                let address = self.read(machine, operands[1]);
                machine.memory.check_space(if instruction.has("to") { "" } else { space }, address);
                assert_eq!(machine.memory.space_of(address), space, "{text}");
                vec![address ^ GENERIC]
            }
            "suld" | "sust" => self.surface_access(machine, instruction),
            "mov" if self.is_function_parameter(operands[1]) => {
                // As the manual says, this copies it to the stack.
                let parameter =
                    self.frame().function.parameters.iter().find(|it| it.name == operands[1]);
                let bytes = machine.memory.whole(self.read(machine, operands[1])).to_vec();
                vec![machine.memory.add("local", parameter.unwrap().alignment, bytes)]
            }
            _ => {
                let sources = operands[1..].iter().flat_map(|operand| members(operand));
                let sources: Vec<_> = sources.map(|source| self.read(machine, source)).collect();
                arithmetic::results(instruction, &sources)
            }
        };
        if !results.is_empty() {
            let names = members(operands[0]).into_iter().flat_map(|name| name.split('|'));
            self.frame().values.extend(names.zip(results));
        }
        State::Running
    }

    fn is_function_parameter(&mut self, name: &str) -> bool {
        let function = self.frame().function;
        !function.is_kernel && function.parameters.iter().any(|parameter| parameter.name == name)
    }

    fn call(&mut self, machine: &mut Machine<'a>, operands: &[&'a str]) -> Vec<u64> {
        let (result, rest) = operands.split_at(usize::from(operands[0].starts_with('(')));
        let returns_to = result.first().map(|result| self.address(machine, result));
        let arguments = members(rest[1]).into_iter().map(|name| self.read(machine, name));
        let arguments: Vec<_> =
            arguments.map(|address| machine.memory.whole(address).to_vec()).collect();
        if rest[0].starts_with('%') || machine.symbols.contains_key(rest[0]) {
            let callee = &machine.module.functions
                [(self.read(machine, rest[0]) / FUNCTION_SIZE) as usize - 1];
            self.frames.push(Frame::new(machine, callee, arguments, returns_to));
        } else {
            let numbers: Vec<_> = arguments.iter().map(|bytes| number(bytes)).collect();
            let (value, address) = ((machine.library)(rest[0], &numbers), returns_to.unwrap());
            let size = machine.memory.whole(address).len();
            machine
                .memory
                .bytes("param", address, size)
                .copy_from_slice(&value.to_le_bytes()[..size]);
        }
        Vec::new()
    }

    fn leave(&mut self, machine: &mut Machine<'a>) -> State {
        let frame = self.frames.pop().unwrap();
        if let Some(result) = &frame.function.result {
            self.result = machine.memory.whole(frame.values[result.name]).to_vec();
        }
        if let Some(address) = frame.returns_to {
            assert_eq!(machine.memory.whole(address).len(), self.result.len());
            for (&byte, offset) in self.result.iter().zip(0..) {
                machine.memory.bytes("param", address + offset, 1)[0] = byte;
            }
        }
        if self.frames.is_empty() { State::Finished } else { State::Running }
    }

    /// As in `suld.b.2d.b16.clamp {%rs1}, [%rd1, {%r1, %r2}]`, with one lane.
    fn surface_access(
        &mut self,
        machine: &mut Machine<'a>,
        instruction: &Instruction<'a>,
    ) -> Vec<u64> {
        let [verb, "b", "1d" | "2d", ty, mode] = instruction.words[..] else {
            panic!("no model of `{}`", instruction.text);
        };
        let (is_load, size) = (verb == "suld", ty[1..].parse::<usize>().unwrap() / 8);
        let at = members(instruction.operands[usize::from(is_load)]);
        let place: Vec<_> =
            members(at[1]).into_iter().map(|it| self.read(machine, it) as i32).collect();
        let stored = if is_load { 0 } else { self.address(machine, instruction.operands[1]) };
        let handle = self.read(machine, at[0]) as usize;
        match machine.surfaces[handle].texel(&place, size, mode) {
            texel if is_load => return vec![texel.map_or(0, |bytes| number(bytes))],
            Some(bytes) => bytes.copy_from_slice(&stored.to_le_bytes()[..size]),
            None => {}
        }
        Vec::new()
    }
}

impl<'a> Frame<'a> {
    fn new(
        machine: &mut Machine<'a>,
        function: &'a Function<'a>,
        arguments: Vec<Vec<u8>>,
        returns_to: Option<u64>,
    ) -> Self {
        assert_eq!(arguments.len(), function.parameters.len(), "{}", function.name);
        let mut values = HashMap::new();
        for (parameter, bytes) in function.parameters.iter().zip(arguments) {
            assert_eq!(bytes.len(), parameter.size, "{}", parameter.name);
            values.insert(parameter.name, machine.memory.add("param", parameter.alignment, bytes));
        }
        values.extend(
            function.result.iter().map(|result| (result.name, machine.memory.allocate(result))),
        );
        Self { function, next: 0, values, returns_to }
    }
}
