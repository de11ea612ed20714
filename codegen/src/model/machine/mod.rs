//! `--gen-register-info`, `--gen-instr-info`, `--gen-asm-writer` and `--gen-dag-isel`.
//!
//! Each needs those before it, but for the last two, which do not need one another.

mod assembly;
mod hooks;
mod instructions;
mod methods;
mod registers;
mod selector;
mod subtargets;

use tdgen_dsl::{Error, Record, Records};

use super::catalog::Members;
use super::{Cell, Column, Enumeration, Request, Shape};
use crate::parallel;
use crate::patterns::Compiled;
use crate::target::{Target, defs_in_source_order};
pub(crate) use hooks::{HookKind, HookMethod};
pub(crate) use methods::{Body, Method};
pub(crate) use registers::Resolution;
pub(crate) use selector::Selector;
pub(crate) use subtargets::Subtarget;

pub(super) const VALUE_TYPE: &str = "ValueType";

// A name that is added to one of these lists would rename a user's class.
const REGISTER_INFO_NAMES: &[&str] =
    &[VALUE_TYPE, "HwMode", "Register", "RegisterClass", "SubRegIndex"];
const INSTR_INFO_NAMES: &[&str] = &[
    "Feature",
    "Features",
    "InstructionFlag",
    "Opcode",
    "OperandInfo",
    "OperandKind",
    "Predicate",
    "Predicates",
    "Processor",
    "Subtarget",
];
const ASM_WRITER_NAMES: &[&str] = &["AsmOperand", "AsmPiece", "AsmVariant"];
const DAG_ISEL_NAMES: &[&str] = &[
    "AtomicOrdering",
    "CondCode",
    "Dag",
    "Extension",
    "Hooks",
    "MachineNode",
    "Match",
    "NodeKind",
    "Operand",
    "Output",
    "Pattern",
    "Replacement",
];

/// What a machine's enums do not tell.
#[derive(Debug)]
pub(crate) struct Machine {
    pub resolutions: Vec<Resolution>,
    /// With the instructions.
    pub subtarget: Option<Subtarget>,
    /// Each `AsmVariant`, and the column of `Opcode` that has its templates.
    pub asm_columns: Option<Vec<(Cell, String)>>,
    pub selector: Option<Selector>,
}

/// The types that `request` makes, which no class or table can be named after.
pub(super) fn type_names(request: &Request) -> Vec<&'static str> {
    let groups = [
        (request.register_info, REGISTER_INFO_NAMES),
        (request.instr_info, INSTR_INFO_NAMES),
        (request.asm_writer, ASM_WRITER_NAMES),
        (request.dag_isel, DAG_ISEL_NAMES),
    ];
    groups
        .into_iter()
        .filter(|(is_made, _)| *is_made)
        .flat_map(|(_, names)| names)
        .copied()
        .collect()
}

enum Description<'a> {
    Registers(Box<Target<'a>>),
    /// Patterns tell some of an instruction's flags, so instructions come with them.
    Whole(Box<Compiled<'a>>),
}

impl<'a> Description<'a> {
    fn target(&self) -> &Target<'a> {
        match self {
            Description::Registers(target) => target,
            Description::Whole(compiled) => &compiled.vocabulary.target,
        }
    }
}

/// The variants of the enums that other tables can refer to.
struct Enums<'a> {
    registers: Members<'a>,
    classes: Members<'a>,
    indexes: Members<'a>,
    modes: Members<'a>,
    opcodes: Members<'a>,
    predicates: Members<'a>,
    features: Members<'a>,
    cond_codes: Members<'a>,
}

pub(super) struct Source<'a> {
    request: Request,
    description: Description<'a>,
    enums: Enums<'a>,
}

impl<'a> Source<'a> {
    pub fn find(records: &'a Records, request: &Request) -> Result<Self, Error> {
        let description = match request.instr_info {
            true => Description::Whole(Box::new(Compiled::new(Target::read(records)?)?)),
            false => Description::Registers(Box::new(Target::without_instructions(records)?)),
        };
        let target = description.target();
        let members = |class, name, defs: Vec<Record<'a>>| {
            let labels: Vec<_> = defs.iter().map(|def| def.name()).collect();
            Ok::<_, Error>(Members::new(records.require_class(class)?, name, defs, &labels))
        };
        let whole = |class, name| members(class, name, defs_in_source_order(records, class));
        let opcodes = target.instructions.all.iter().map(|instruction| instruction.def).collect();
        let enums = Enums {
            registers: registers::members(target)?,
            classes: whole("RegisterClass", "RegisterClass")?,
            indexes: whole("SubRegIndex", "SubRegIndex")?,
            modes: members("HwMode", "HwMode", target.modes.defs.clone())?,
            opcodes: members("Instruction", "Opcode", opcodes)?,
            predicates: subtargets::predicate_members(target)?,
            features: whole("SubtargetFeature", "Feature")?,
            cond_codes: whole("CondCode", "CondCode")?,
        };
        Ok(Source { request: request.clone(), description, enums })
    }

    pub fn members(&self) -> Vec<&Members<'a>> {
        let Enums { registers, classes, indexes, modes, opcodes, predicates, features, cond_codes } =
            &self.enums;
        let mut members = vec![registers, classes, indexes, modes];
        members.extend(
            self.request
                .instr_info
                .then_some([opcodes, predicates, features])
                .into_iter()
                .flatten(),
        );
        members.extend(self.request.dag_isel.then_some(cond_codes));
        members
    }

    /// Adds the machine's enums to `out`.
    pub fn read(&self, types: &Members<'a>, out: &mut Vec<Enumeration>) -> Result<Machine, Error> {
        let (target, request) = (self.description.target(), &self.request);
        let reader = Reader { target, enums: &self.enums, types, request };
        let compiled = match &self.description {
            Description::Whole(compiled) => Some(&**compiled),
            Description::Registers(_) => None,
        };
        let mut selector_enums = Vec::new();
        let selector = || {
            let wanted = compiled.filter(|_| request.dag_isel);
            wanted.map(|compiled| reader.selector(compiled, &mut selector_enums)).transpose()
        };
        let (selector, machine) =
            parallel::join(target.records.threads(), selector, || reader.tables(compiled, out));
        out.append(&mut selector_enums);
        Ok(Machine { selector: selector?, ..machine? })
    }
}

struct Reader<'r, 'a> {
    target: &'r Target<'a>,
    enums: &'r Enums<'a>,
    types: &'r Members<'a>,
    request: &'r Request,
}

impl<'a> Reader<'_, 'a> {
    /// All but the selector. Adds its enums to `out`.
    fn tables(
        &self,
        compiled: Option<&Compiled<'a>>,
        out: &mut Vec<Enumeration>,
    ) -> Result<Machine, Error> {
        out.extend([
            self.register()?,
            self.register_class()?,
            self.sub_reg_index()?,
            self.hw_mode()?,
        ]);
        let resolutions = self.resolutions();
        let mut machine =
            Machine { resolutions, subtarget: None, asm_columns: None, selector: None };
        if let Some(compiled) = compiled {
            machine.subtarget = Some(self.subtarget(out)?);
            let mut opcode = self.opcode(compiled, out)?;
            let assembly = || self.assembly(&mut opcode, out);
            machine.asm_columns = self.request.asm_writer.then(assembly).transpose()?;
            out.push(opcode);
        }
        Ok(machine)
    }
}

/// An enum whose variants have the names of their defs.
fn enumeration(members: &Members<'_>, doc: &str, columns: Vec<Column>) -> Enumeration {
    let names: Vec<_> = members.defs.iter().map(|def| def.name()).collect();
    labelled_enumeration(members, doc, &names, columns)
}

fn labelled_enumeration(
    members: &Members<'_>,
    doc: &str,
    names: &[&str],
    columns: Vec<Column>,
) -> Enumeration {
    Enumeration {
        name: members.type_name.clone(),
        doc: doc.to_owned(),
        variants: members.variants(names.iter().copied()),
        keys: vec![Column::of_texts("name", "Its name in the description.", names.iter().copied())],
        columns,
    }
}

/// A column of `field`, which is a list of defs that `of` has, or is missing.
fn list_column<'a>(
    name: &str,
    doc: &str,
    defs: &[Record<'a>],
    field: &str,
    of: &Members<'a>,
) -> Result<Column, Error> {
    let values = defs.iter().map(|def| def.field(field).map(|field| field.value()));
    Column::try_by_key(name, doc, Shape::slice_of(&of.type_name), values, |row| {
        Ok(of.slice(crate::target::list_if_any(defs[row], field)?))
    })
}

/// A column of a number that a def may lack.
fn number_column(
    name: &str,
    doc: &str,
    defs: &[Record<'_>],
    number: impl Fn(Record<'_>) -> Result<Option<i64>, Error>,
) -> Result<Column, Error> {
    let cell = |&def| {
        let known = number(def)?.and_then(|number| u32::try_from(number).ok());
        Ok(Cell::optional(known.map(|number| Cell::Index(number as usize))))
    };
    let cells = defs.iter().map(cell).collect::<Result<Vec<_>, Error>>()?;
    Ok(Column::new(name, doc, Shape::Index.optional(), cells))
}

/// A column of texts, in which an empty one is `None`.
fn optional_texts<'t>(name: &str, doc: &str, texts: impl IntoIterator<Item = &'t str>) -> Column {
    let cell = |text: &str| Cell::optional((!text.is_empty()).then(|| Cell::Text(text.to_owned())));
    Column::new(name, doc, Shape::Text.optional(), texts.into_iter().map(cell))
}
