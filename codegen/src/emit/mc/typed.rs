//! What gives operands their types: `Operation`, the constructors in `make`, and the enums in `named`.

use rustc_hash::FxHashMap;
use tdgen_dsl::Records;
use tdgen_dsl::collecting::Collect;

use super::items::{Items, commas, string};
use crate::emit::Scope;
use crate::interner::Interner;
use crate::mc::MachineCode;
use crate::mc::compressions::{Compression, Source};
use crate::mc::instructions::{Instruction, Slot};
use crate::mc::kinds::{Kind, KindId, Name};
use crate::naming::{self, Case, Numbered};
use crate::tables::code_span;

/// rustc's time on a function grows faster than its arms.
const ARMS_IN_A_FUNCTION: usize = 128;

/// The Rust type of an operand.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Type {
    Register,
    Number(&'static str),
    Named(String),
}

impl Type {
    /// As a module within `mc` spells it.
    pub fn path(&self) -> String {
        match self {
            Type::Register => "super::Register".to_owned(),
            Type::Number(name) => (*name).to_owned(),
            Type::Named(name) => format!("super::named::{name}"),
        }
    }

    /// The value in `slot` of `owner`, an `Instruction`.
    pub fn read(&self, owner: &str, slot: usize) -> String {
        match self {
            Type::Register => format!("{owner}.register({slot})"),
            Type::Number(name) => format!("{owner}.slots[{slot}] as {name}"),
            Type::Named(_) => format!("{}::of({owner}.value({slot}))", self.path()),
        }
    }
}

pub(super) struct Types<'c, 'a> {
    records: &'a Records,
    code: &'c MachineCode<'a>,
    /// By opcode.
    variants: &'c [String],
    /// By kind.
    types: Vec<Type>,
    slot_count: usize,
}

impl<'c, 'a> Types<'c, 'a> {
    pub fn new(scope: &Scope<'c, 'a>, code: &'c MachineCode<'a>) -> Self {
        // One of LLVM's operands can have fields of several widths, and so several sets of names.
        let key =
            |kind: &Kind<'a>| (kind.def, kind.names.iter().map(|name| name.def).collect_vec());
        let mut keys = Interner::default();
        code.kinds
            .all
            .iter()
            .filter(|kind| kind.takes_only_names)
            .for_each(|kind| _ = keys.add(key(kind)));
        let defs = keys.items.iter().map(|&(def, _)| def).collect_vec();
        let labels = defs.iter().map(|def| def.name()).collect_vec();
        let labels = Numbered::new(scope.records()).labels(&labels, &defs);
        let names = naming::spell_all(&labels, Case::UpperCamel, naming::STANDARD_NAMES);
        let type_of = |kind: &Kind<'a>| match (
            &kind.number,
            keys.index_of(&key(kind)).filter(|_| kind.takes_only_names),
        ) {
            (None, _) => Type::Register,
            (_, Some(index)) => Type::Named(names[index].clone()),
            (Some(number), _) if number.is_u64 => Type::Number("u64"),
            _ if fits_i32(kind) => Type::Number("i32"),
            _ => Type::Number("i64"),
        };
        let slot_count = code.slot_count();
        let (variants, types) =
            (scope.members("Opcode").names(), code.kinds.all.iter().map(type_of).collect_vec());
        Types { records: scope.records(), code, variants, types, slot_count }
    }

    pub fn of(&self, kind: KindId) -> &Type {
        &self.types[kind.0]
    }

    pub fn write(&self, items: &mut Items) {
        self.write_sizes(items);
        let mut names: FxHashMap<&[Slot], Vec<String>> = FxHashMap::default();
        for (_, instruction) in self.code.instructions() {
            names.entry(&instruction.slots).or_insert_with(|| operand_names(instruction, &[]));
        }
        self.write_operation(&names, items);
        self.write_constructors(&names, items);
        self.write_named(items);
    }

    fn write_sizes(&self, items: &mut Items) {
        let code = self.code;
        let sizes =
            || code.instructions.iter().flatten().flat_map(|it| &it.encodings).map(|it| it.size);
        let (shortest, longest) = (sizes().min().unwrap_or(1), sizes().max().unwrap_or(1));
        let slot = if has_wide_slots(code) { "i64" } else { "i32" };
        let index = if code.instructions.len() <= 1 << 16 { "u16" } else { "u32" };
        let changes_type = |rule: &Compression| {
            let slots =
                |opcode: usize| code.instructions[opcode].as_ref().map_or(&[][..], |it| &it.slots);
            rule.sources.iter().zip(slots(rule.to)).any(|(source, to)| match *source {
                Source::Slot(from) => self.of(slots(rule.from)[from].kind) != self.of(to.kind),
                Source::Fixed(_) => false,
            })
        };
        items.item([
            "/// The size of the shortest instruction, in bytes.".to_owned(),
            format!("pub const MIN_SIZE: usize = {shortest};"),
            "/// The size of the longest instruction, in bytes.".to_owned(),
            format!("pub const MAX_SIZE: usize = {longest};"),
            "/// The bytes of an instruction, as a little-endian number.".to_owned(),
            format!("type Word = u{};", (8 * longest).next_power_of_two().max(32)),
            "/// A number, or the index of a register.".to_owned(),
            format!("type Slot = {slot};"),
            format!("const SLOT_COUNT: usize = {};", self.slot_count),
            "type Slots = [Slot; SLOT_COUNT];".to_owned(),
            format!("type SlotSet = u{};", self.slot_count.next_power_of_two().max(16)),
            format!("type OpcodeIndex = {index};"),
            format!(
                "const REWRITES_CAN_NARROW: bool = {};",
                code.compressions.iter().chain(&code.expansions).any(changes_type)
            ),
        ]);
    }

    fn write_operation(&self, names: &FxHashMap<&[Slot], Vec<String>>, items: &mut Items) {
        let fields = |instruction: &Instruction, value: &dyn Fn(usize, &Type) -> String| {
            let slots = instruction.slots.iter().zip(&names[&instruction.slots[..]]).enumerate();
            let fields = slots.map(|(index, (slot, name))| {
                format!("{name}: {}", value(index, self.of(slot.kind)))
            });
            if instruction.slots.is_empty() {
                String::new()
            } else {
                format!(" {{ {} }}", commas(fields))
            }
        };
        let from_mc = |code: String| code.replace("super::", "");
        items.template(
            "/// An [`Instruction`] with its operands by name, to `match` on.\n\
             #[derive(Clone, Copy)]\n#[non_exhaustive]\n#[allow(missing_docs)]\npub enum Operation {",
        );
        for (opcode, instruction) in self.code.instructions() {
            let fields = fields(instruction, &|_, ty| from_mc(ty.path()));
            items.add_wrapped(&format!("{}{fields},", self.variants[opcode]));
        }
        items.line("}".to_owned());

        let all = self.code.instructions().collect_vec();
        let groups =
            all.chunk_by(|a, b| a.0 / ARMS_IN_A_FUNCTION == b.0 / ARMS_IN_A_FUNCTION).collect_vec();
        let pattern = |number: usize, is_last: bool| {
            if is_last { "_".to_owned() } else { number.to_string() }
        };
        items.template(
            "impl Instruction {\n    /// Its operands by name and with their types. A label gives its addend.\n    \
             #[inline]\n    pub fn operation(&self) -> Operation {",
        );
        items.line(format!("        match self.opcode / {ARMS_IN_A_FUNCTION} {{"));
        for (index, group) in groups.iter().enumerate() {
            let pattern = pattern(group[0].0 / ARMS_IN_A_FUNCTION, index + 1 == groups.len());
            items.line(format!("            {pattern} => operation_{index}(self),"));
        }
        if groups.is_empty() {
            items.line("            _ => loop {}, // No instruction can be made.".to_owned());
        }
        ["        }", "    }", "}"].into_iter().for_each(|end| items.line(end.to_owned()));
        for (index, group) in groups.iter().enumerate() {
            items.item([
                "#[inline]".to_owned(),
                format!("fn operation_{index}(it: &Instruction) -> Operation {{"),
            ]);
            items.line("    match it.opcode {".to_owned());
            for (position, &(opcode, instruction)) in group.iter().enumerate() {
                let fields = fields(instruction, &|slot, ty| from_mc(ty.read("it", slot)));
                let pattern = pattern(opcode, position + 1 == group.len());
                items.add_wrapped(&format!(
                    "    {pattern} => Operation::{}{fields},",
                    self.variants[opcode]
                ));
            }
            items.line("    }".to_owned());
            items.line("}".to_owned());
        }
    }

    fn write_constructors(&self, names: &FxHashMap<&[Slot], Vec<String>>, items: &mut Items) {
        let defs = self.code.instructions().map(|(_, instruction)| instruction.def).collect_vec();
        let labels = defs.iter().map(|def| def.name()).collect_vec();
        let labels = Numbered::new(self.records).labels(&labels, &defs);
        let functions = naming::spell_all(&labels, Case::Snake, &[]);
        // Casts take rustc longer than a call, so constructors with the same types share them.
        let mut signatures = Interner::default();
        items.template("/// A constructor for each instruction.\npub mod make {\n    use super::{Instruction, Register};");
        for ((opcode, instruction), function) in self.code.instructions().zip(functions) {
            let types = instruction.slots.iter().map(|slot| self.of(slot.kind)).collect_vec();
            let names = &names[&instruction.slots[..]];
            let parameter = |(name, ty): (&String, &&Type)| {
                format!("{name}: {}", ty.path().replace("super::R", "R"))
            };
            let parameters = commas(names.iter().zip(&types).map(parameter));
            let arguments = commas([opcode.to_string()].iter().chain(names));
            let text =
                instruction.def.get::<&str>("AsmString").ok().filter(|text| !text.is_empty());
            items.line(format!(
                "    /// {}",
                code_span(&text.unwrap_or(instruction.def.name()).replace('\t', " "))
            ));
            items.line("    #[inline]".to_owned());
            items.add_wrapped(&format!("pub const fn {function}({parameters}) -> Instruction {{"));
            items.add_wrapped(&format!("    __make_{}({arguments})", signatures.add(types)));
            items.line("    }".to_owned());
        }
        for (index, types) in signatures.items.iter().enumerate() {
            let parameters =
                types.iter().enumerate().map(|(slot, ty)| format!("s{slot}: {}", ty.path()));
            let parameters =
                commas(["opcode: super::OpcodeIndex".to_owned()].into_iter().chain(parameters));
            let value = |slot| {
                if slot < types.len() { format!("s{slot} as super::Slot") } else { "0".to_owned() }
            };
            items.line("    #[inline]".to_owned());
            items.add_wrapped(&format!("const fn __make_{index}({parameters}) -> Instruction {{"));
            items.add_wrapped(&format!(
                "    Instruction::of(opcode, [{}])",
                commas((0..self.slot_count).map(value))
            ));
            items.line("    }".to_owned());
        }
        items.line("}".to_owned());
    }

    fn write_named(&self, items: &mut Items) {
        items.template("/// The operands that take only names.\npub mod named {");
        let mut written = Interner::default();
        for (kind, ty) in self.code.kinds.all.iter().zip(&self.types) {
            let Type::Named(name) = ty else { continue };
            if written.items.len() != written.add(name) {
                continue;
            }
            let mut values = Interner::default();
            let firsts =
                kind.names.iter().filter(|name| values.items.len() == values.add(name.value));
            let firsts = firsts.collect_vec();
            let label = |name: &&Name<'a>| match name.def {
                Some(def) if !def.is_anonymous() => def.name().to_owned(),
                _ if name.text.is_empty() => "Omitted".to_owned(),
                _ => name.text.clone(),
            };
            let texts = firsts.iter().map(label).collect_vec();
            let variants = naming::spell_all(&texts, Case::UpperCamel, &["ALL", "of", "name"]);
            let each = |line: &dyn Fn(&str, &str, i64) -> String| -> String {
                variants
                    .iter()
                    .zip(&firsts)
                    .map(|(variant, it)| line(variant, &it.text, it.value))
                    .collect()
            };
            let text = format!(
                "/// The values of {shown}.\n\
                 #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]\n\
                 #[repr({repr})]\npub enum {name} {{\n{declarations}}}\n\
                 impl {name} {{\n    /// Every variant.\n    pub const ALL: &'static [Self] = &[\n{all}    ];\n    \
                 /// Its name in assembly.\n    pub const fn name(self) -> &'static str {{\n        \
                 match self {{\n{names}        }}\n    }}\n    \
                 pub(super) const fn of(value: i64) -> Self {{\n        \
                 match value {{\n{arms}            _ => Self::ALL[0],\n        }}\n    }}\n}}",
                shown = code_span(kind.def.name()),
                repr = if fits_i32(kind) { "i32" } else { "i64" },
                declarations = each(&|variant, text, value| format!(
                    "    /// {}\n    {variant} = {value},\n",
                    code_span(text)
                )),
                all = each(&|variant, _, _| format!("        Self::{variant},\n")),
                names = each(&|variant, text, _| format!(
                    "            Self::{variant} => {},\n",
                    string(text)
                )),
                arms =
                    each(&|variant, _, value| format!("            {value} => Self::{variant},\n")),
            );
            text.lines().for_each(|line| items.line(format!("    {line}")));
        }
        items.line("}".to_owned());
    }
}

/// As parameters and fields.
pub(super) fn operand_names(instruction: &Instruction<'_>, reserved: &[&str]) -> Vec<String> {
    let names = instruction.slots.iter().map(|slot| slot.name).collect_vec();
    naming::spell_all(&names, Case::Snake, &[reserved, &["Some", "None", "Ok", "Err"]].concat())
}

fn has_wide_slots(code: &MachineCode<'_>) -> bool {
    !code.kinds.all.iter().all(fits_i32)
}

fn fits_i32(kind: &Kind<'_>) -> bool {
    i32::try_from(kind.values.min).is_ok() && i32::try_from(kind.values.max).is_ok()
}
