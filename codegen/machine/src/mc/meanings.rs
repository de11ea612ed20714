//! Finds what a description says about an operand, an instruction or one of LLVM's hooks.

use rustc_hash::FxHashMap;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Field, FromValue, Record, Records};

use crate::isa::{Code, defs_in_source_order, optional};

/// What a hook does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Job {
    Decode,
    Encode,
    Print,
    Parse,
    DecodeInstruction,
    FinishEncoding,
    /// Something that no method can do.
    Declare,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HookName {
    pub job: Job,
    pub name: String,
}

#[derive(Clone)]
pub enum Hook<'a> {
    Written(Code<'a>),
    /// The user writes it, as a method.
    Method(HookName),
}

/// What has become of a hook that LLVM's records name.
pub(super) enum Fate {
    Declared,
    Method(HookName),
    Unwritten(HookName),
}

/// Defs that each set some fields. A later one wins.
#[derive(Clone, Default)]
pub(super) struct Layers<'a> {
    pub defs: Vec<Record<'a>>,
    /// Has what a def has in a field that it does not set.
    plain: Option<Record<'a>>,
}

impl<'a> Layers<'a> {
    pub fn only(def: Record<'a>) -> Self {
        Layers { defs: vec![def], plain: None }
    }

    pub fn field(&self, name: &str) -> Option<Field<'a>> {
        let unset = self.plain.and_then(|plain| plain.field(name)).map(Field::value);
        let mut fields = self.defs.iter().rev().filter_map(|def| def.field(name));
        fields.find(|field| Some(field.value()) != unset)
    }

    pub fn get<T: FromValue<'a>>(&self, name: &str) -> Result<Option<T>, Error> {
        self.field(name).map(Field::get).transpose()
    }

    pub fn is_set(&self, name: &str) -> Result<bool, Error> {
        Ok(self.get(name)?.unwrap_or(false))
    }

    pub fn text(&self, name: &str) -> Option<Field<'a>> {
        self.field(name).filter(|field| field.value().to() != Some(""))
    }

    pub fn code(&self, name: &'static str) -> Result<Option<Hook<'a>>, Error> {
        let Some(field) = self.field(name) else { return Ok(None) };
        let code = Code::read(field.record(), name)?;
        Ok(code.is_written().then_some(Hook::Written(code)))
    }
}

/// The defs of one class, by the names in their `Hooks`.
pub(super) struct Index<'a> {
    exact: FxHashMap<String, Vec<Record<'a>>>,
    patterns: Vec<(String, Record<'a>)>,
    plain: Option<Record<'a>>,
}

impl<'a> Index<'a> {
    fn read(records: &'a Records, class: &str, plain: &str) -> Result<Self, Error> {
        let mut index =
            Index { exact: FxHashMap::default(), patterns: Vec::new(), plain: records.def(plain) };
        for def in defs_in_source_order(records, class) {
            for name in def.get::<Vec<&str>>("Hooks")?.into_iter().map(without_spaces) {
                if name.contains('*') {
                    index.patterns.push((name, def));
                } else {
                    index.exact.entry(name).or_default().push(def);
                }
            }
        }
        Ok(index)
    }

    fn about(&self, name: &str) -> Vec<Record<'a>> {
        let name = without_spaces(name);
        let matching = self.patterns.iter().filter(|(pattern, _)| matches(pattern, &name));
        let exact = self.exact.get(&name).into_iter().flatten().copied();
        exact.chain(matching.map(|&(_, def)| def)).collect_vec()
    }

    /// Those that are about any of `names`.
    pub fn layers<'n>(&self, names: impl IntoIterator<Item = &'n str>) -> Layers<'a> {
        let mut defs = names.into_iter().flat_map(|name| self.about(name)).collect_vec();
        defs.sort_by_key(|def| def.sequence());
        defs.dedup();
        Layers { defs, plain: self.plain }
    }
}

pub(super) struct Meanings<'a> {
    pub operands: Index<'a>,
    pub instructions: Index<'a>,
    methods: Index<'a>,
    allows_unwritten: bool,
}

impl<'a> Meanings<'a> {
    pub fn read(records: &'a Records, allows_unwritten: bool) -> Result<Self, Error> {
        Ok(Meanings {
            operands: Index::read(records, "OperandMeaning", "__PlainOperand")?,
            instructions: Index::read(records, "InstructionMeaning", "__PlainInstruction")?,
            methods: Index::read(records, "WrittenInRust", "")?,
            allows_unwritten,
        })
    }

    /// That of `hook`, which `owner` has. A def of `index` that is about `owner` covers all its hooks.
    pub fn fate(&self, index: &Index<'a>, owner: Record<'a>, hook: &HookName) -> Fate {
        let is_declared =
            [&hook.name, owner.name()].iter().any(|name| !index.about(name).is_empty());
        if is_declared && self.methods.about(&hook.name).is_empty() {
            return Fate::Declared;
        }
        self.fate_without_declaration(hook.clone())
    }

    pub fn fate_without_declaration(&self, hook: HookName) -> Fate {
        let is_method = !self.allows_unwritten || !self.methods.about(&hook.name).is_empty();
        if is_method && hook.job != Job::Declare {
            Fate::Method(hook)
        } else {
            Fate::Unwritten(hook)
        }
    }
}

/// The C++ that one of LLVM's operands names.
pub(super) fn operand_hooks(def: Record<'_>) -> Result<Vec<HookName>, Error> {
    let fields = [
        (Job::Decode, "DecoderMethod"),
        (Job::Encode, "EncoderMethod"),
        (Job::Print, "PrintMethod"),
    ];
    let mut hooks = named_in(def, &fields)?;
    // These two are what an operand has unless it says otherwise.
    hooks.retain(|hook| hook.name != "printOperand");
    if let Some(class) =
        optional::<Record>(def, "ParserMatchClass")?.filter(|it| it.name() != "ImmAsmOperand")
    {
        let name = optional(class, "Name")?.unwrap_or(class.name());
        hooks.push(HookName { job: Job::Parse, name: name.to_owned() });
    }
    Ok(hooks)
}

pub(super) fn named_in(def: Record<'_>, fields: &[(Job, &str)]) -> Result<Vec<HookName>, Error> {
    let mut hooks = Vec::new();
    for &(job, field) in fields {
        let name = optional::<&str>(def, field)?.filter(|name| !name.is_empty());
        hooks.extend(name.map(|name| HookName { job, name: name.to_owned() }));
    }
    Ok(hooks)
}

fn without_spaces(name: &str) -> String {
    name.split_whitespace().collect()
}

/// In `pattern`, `*` stands for any text.
pub(super) fn matches(pattern: &str, name: &str) -> bool {
    let mut parts = pattern.split('*');
    let Some(mut rest) = parts.next().and_then(|first| name.strip_prefix(first)) else {
        return false;
    };
    let Some(last) = parts.next_back() else { return rest.is_empty() };
    for part in parts {
        let Some((_, after)) = rest.split_once(part) else { return false };
        rest = after;
    }
    rest.ends_with(last)
}
