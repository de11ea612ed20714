//! Reads each action of a convention as a `Rule` of the template: its tests, and then one step.

use rustc_hash::FxHashMap;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Record};

use super::conditions::{self, Condition};
use super::{CUSTOM, variant};
use crate::blame::misuse;
use crate::emit::machine::hooks::{Hook, Hooks};
use crate::emit::{Scope, VALUE_TYPE};
use crate::isa::{Code, defs_in_source_order, is_set, list_if_any};
use crate::tables::Cell;
use crate::tables::catalog::Members;

/// Of conditions around one action, and of conventions that delegate to one another.
const MOST_DEPTH: usize = 64;

/// The classes that change a value's type, and the step of each.
const CONVERSIONS: [(&str, &str); 5] = [
    ("CCPromoteToType", "Promote"),
    ("CCPromoteToUpperBitsInType", "PromoteToUpperBits"),
    ("CCBitConvertToType", "BitConvert"),
    ("CCTruncToType", "Truncate"),
    ("CCPassIndirect", "PassIndirect"),
];

pub(super) struct Reader<'s, 'a> {
    scope: &'s Scope<'s, 'a>,
    conventions: &'s Members<'a>,
    pub hooks: Hooks<'a>,
    /// The enum `ConventionId`, and what its variants are named after.
    pub ids: Members<'a>,
    pub id_labels: Vec<String>,
    /// Whether some slot leaves its alignment to the type.
    pub needs_alignments: bool,
    registers_by_name: FxHashMap<&'s str, usize>,
    /// The conventions that the one being read delegates to.
    delegates: Vec<usize>,
}

impl<'s, 'a> Reader<'s, 'a> {
    pub fn new(scope: &'s Scope<'s, 'a>, conventions: &'s Members<'a>) -> Result<Self, Error> {
        let mut ids = Vec::new();
        for def in defs_in_source_order(scope.records(), "CCPredicateAction") {
            if let Condition::Convention(id) = conditions::read(def)? {
                ids.push(id);
            }
        }
        ids.retain(|&id| id != "C" && id != "Other");
        ids.sort_unstable();
        ids.dedup();
        let ids = [&["C", "Other"], &ids[..]].concat();
        let names = scope.isa().registers.all.iter().map(|register| &*register.name);
        Ok(Reader {
            scope,
            conventions,
            hooks: Hooks::default(),
            ids: Members::of_labels(conventions.class, "ConventionId", &ids),
            id_labels: ids.into_iter().map(str::to_owned).collect_vec(),
            needs_alignments: false,
            registers_by_name: names.zip(0..).collect(),
            delegates: Vec::new(),
        })
    }

    /// The rules of each convention.
    pub fn read_all(&mut self) -> Result<Vec<Cell>, Error> {
        let (mut lists, mut delegates) = (Vec::new(), Vec::new());
        for &def in &self.conventions.defs {
            let mut rules = Vec::new();
            if is_set(def, "Custom")? {
                let mut code = Code::read(def, "FuncName")?;
                code.field = "Custom";
                rules.push(rule(Vec::new(), self.custom(code)));
            }
            for action in def.get::<Vec<Record>>("Actions")? {
                rules.push(self.rule(action)?);
            }
            lists.push(Cell::Slice(rules));
            delegates.push(std::mem::take(&mut self.delegates));
        }
        self.check_delegation(&delegates)?;
        Ok(lists)
    }

    /// The generated code recurses, so every chain must end.
    fn check_delegation(&self, delegates: &[Vec<usize>]) -> Result<(), Error> {
        let mut goes_on = vec![true; delegates.len()];
        for _ in 0..MOST_DEPTH {
            goes_on = delegates.iter().map(|next| next.iter().any(|&it| goes_on[it])).collect_vec();
        }
        let Some(endless) = goes_on.iter().position(|&goes_on| goes_on) else { return Ok(()) };
        let def = self.conventions.defs[endless];
        let name = def.name();
        Err(def.error(format!("`{name}` delegates in a circle, or {MOST_DEPTH} times in a row")))
    }

    fn rule(&mut self, mut action: Record<'a>) -> Result<Cell, Error> {
        let mut tests = Vec::new();
        while action.is_subclass_of("CCPredicateAction") {
            if tests.len() == MOST_DEPTH {
                return Err(action.error(format!("conditions can nest at most {MOST_DEPTH} deep")));
            }
            tests.push(self.test(action)?);
            action = action.get("SubAction")?;
        }
        Ok(rule(tests, self.step(action)?))
    }

    fn test(&mut self, def: Record<'a>) -> Result<Cell, Error> {
        let (name, fields) = match conditions::read(def)? {
            Condition::Types(types) => ("Type", vec![self.scope.members(VALUE_TYPE).slice(types)]),
            Condition::Flag { name, is_set } => {
                (if is_set { "Is" } else { "IsNot" }, vec![variant("Flag", name, Vec::new())])
            }
            Condition::Convention(id) => {
                let position = self.id_labels.iter().position(|label| label == id);
                ("Id", position.map(|it| self.ids.cell_at(it)).into_iter().collect_vec())
            }
            Condition::AddressSpace(space) => ("AddressSpace", vec![Cell::Index(space as usize)]),
            Condition::Hook(hook) => ("Hook", vec![Cell::Index(self.hooks.add(hook))]),
        };
        Ok(variant("Test", name, fields))
    }

    fn step(&mut self, def: Record<'a>) -> Result<Cell, Error> {
        let is = |class| def.is_subclass_of(class);
        let (name, fields) = if is("CCAssignToRegAndStack") {
            let [size, alignment] = self.slot(def)?;
            ("RegisterAndStack", vec![self.registers(def, "RegList")?, size, alignment])
        } else if is("CCAssignToRegTuple") {
            ("Register", vec![self.named_registers(def)?, Cell::Slice(Vec::new())])
        } else if is("CCAssignToReg") || is("CCAssignToRegWithShadow") {
            check_shadows(def)?;
            let shadows = self.registers(def, "ShadowRegList")?;
            ("Register", vec![self.registers(def, "RegList")?, shadows])
        } else if is("CCAssignToStack") || is("CCAssignToStackWithShadow") {
            let [size, alignment] = self.slot(def)?;
            ("Stack", vec![size, alignment, self.registers(def, "ShadowRegList")?])
        } else if is("CCPassByVal") {
            ("ByVal", slot_numbers(def)?.map(Cell::Index).to_vec())
        } else if is("CCDelegateTo") {
            let delegate = self.conventions.index_of(def.get("CC")?);
            let delegate = delegate.ok_or_else(|| def.error("`CC` must be a `CallingConv`"))?;
            self.delegates.push(delegate);
            ("Delegate", vec![self.conventions.cell_at(delegate)])
        } else if is("CCCustom") {
            return Ok(self.custom(Code::read(def, "FuncName")?));
        } else if let Some((_, step)) = CONVERSIONS.iter().find(|(class, _)| is(class)) {
            (*step, vec![self.destination(def)?])
        } else {
            return Err(def
                .error("this action is of no known kind")
                .with_help("derive it from a class such as `CCAssignToReg`, or use `CCCustom`"));
        };
        Ok(variant("Step", name, fields))
    }

    fn custom(&mut self, code: Code<'a>) -> Cell {
        variant("Step", "Custom", vec![Cell::Index(self.hooks.add(Hook::new(&CUSTOM, code)))])
    }

    fn destination(&self, def: Record<'a>) -> Result<Cell, Error> {
        let field = def.require_field("DestTy")?;
        let ty: Record = field.get()?;
        if def.is_subclass_of("CCPromoteToUpperBitsInType") && is_set(ty, "isFP")? {
            return Err(misuse(field, "only an integer has upper bits to promote to"));
        }
        let cell = self.scope.members(VALUE_TYPE).cell(ty);
        cell.ok_or_else(|| misuse(field, "this must be a `ValueType`"))
    }

    fn slot(&mut self, def: Record<'a>) -> Result<[Cell; 2], Error> {
        let [size, alignment] = slot_numbers(def)?;
        self.needs_alignments |= alignment == 0;
        Ok([size, alignment].map(Cell::Index))
    }

    fn registers(&self, def: Record<'a>, field: &str) -> Result<Cell, Error> {
        Ok(self.scope.members("Register").slice(list_if_any(def, field)?))
    }

    fn named_registers(&self, def: Record<'a>) -> Result<Cell, Error> {
        let (field, mut cells) = (def.require_field("RegList")?, Vec::new());
        for name in field.get::<Vec<&str>>()? {
            let bare = name.rsplit("::").next().unwrap_or(name);
            let Some(&register) = self.registers_by_name.get(bare) else {
                let name = name.escape_debug();
                return Err(misuse(field, format!("no register or tuple is called `{name}`")));
            };
            cells.push(self.scope.members("Register").cell_at(register));
        }
        Ok(Cell::Slice(cells))
    }
}

fn rule(tests: Vec<Cell>, step: Cell) -> Cell {
    Cell::Struct { ty: "Rule", fields: vec![("tests", Cell::Slice(tests)), ("step", step)] }
}

fn check_shadows(def: Record<'_>) -> Result<(), Error> {
    let count = |field| list_if_any::<Record>(def, field).map(|list| list.len());
    let (registers, shadows) = (count("RegList")?, count("ShadowRegList")?);
    if shadows == 0 || shadows == registers {
        return Ok(());
    }
    let message = format!("each register needs one shadow, but {registers} have {shadows}");
    Err(misuse(def.require_field("ShadowRegList")?, message))
}

/// The size and the alignment.
fn slot_numbers(def: Record<'_>) -> Result<[usize; 2], Error> {
    let (size, alignment): (u32, u32) = (def.get("Size")?, def.get("Align")?);
    if alignment != 0 && !alignment.is_power_of_two() {
        let message = format!("an alignment must be a power of 2, which {alignment} is not");
        return Err(misuse(def.require_field("Align")?, message));
    }
    Ok([size as usize, alignment as usize])
}
