//! What will be generated, as plain data. Reading records ends here, and no Rust is written yet.

mod catalog;
mod column;
mod intrinsics;
mod machine;
mod records;
mod searchable;
mod values;

use tdgen_dsl::{Error, Records};

use crate::naming::{self, Case, Numbered};
use crate::parallel;
use crate::target::{defs_if_any, prelude_class};
use catalog::Catalog;
pub(crate) use column::{Cell, Column, Shape};
pub(crate) use intrinsics::{Intrinsics, PropertyVariant};
pub(crate) use machine::{Body, HookKind, HookMethod, Machine, Method, Selector, Subtarget};
pub(crate) use searchable::{Comparison, Index, KeyPart, Table};

/// The emitters that were asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Request {
    pub classes: Vec<String>,
    pub searchable_tables: bool,
    pub intrinsics: bool,
    /// Each of these four is set with those that it needs.
    pub register_info: bool,
    pub instr_info: bool,
    pub asm_writer: bool,
    pub dag_isel: bool,
    pub legalizer: bool,
    pub allows_unwritten_hooks: bool,
}

/// One generated file. Every `name` in it is a Rust identifier, and every `doc` one line of Markdown.
#[derive(Debug)]
pub(crate) struct Model {
    /// Without its folder, which differs between machines.
    pub input: String,
    pub enums: Vec<Enumeration>,
    pub intrinsics: Option<Intrinsics>,
    pub tables: Vec<Table>,
    pub machine: Option<Machine>,
}

/// An enum with a `const fn` for each column.
#[derive(Debug)]
pub(crate) struct Enumeration {
    pub name: String,
    pub doc: String,
    pub variants: Vec<Variant>,
    /// Each of these also gets a function from a value to the first variant that has it.
    pub keys: Vec<Column>,
    pub columns: Vec<Column>,
}

#[derive(Debug)]
pub(crate) struct Variant {
    pub name: String,
    pub doc: String,
}

/// Reads a model, and hands it to `write`.
///
/// Goes in three rounds, since any table may refer to any enum: types are named, then the variants
/// of enums, and only then are fields read.
pub(crate) fn read<T>(
    records: &Records,
    request: &Request,
    write: impl FnOnce(&Model) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut classes = request
        .classes
        .iter()
        .map(|class| records.require_class(class))
        .collect::<Result<Vec<_>, _>>()?;
    let mut reserved = naming::STANDARD_NAMES.to_vec();
    let intrinsics = request.intrinsics.then(|| intrinsics::Source::find(records)).transpose()?;
    if let Some(intrinsics) = &intrinsics {
        classes.push(intrinsics.value_type);
        reserved.extend(intrinsics::TYPE_NAMES);
    }
    let source =
        request.register_info.then(|| machine::Source::find(records, request)).transpose()?;
    let value_type =
        source.as_ref().map(|_| records.require_class(machine::VALUE_TYPE)).transpose()?;
    classes.extend(value_type);
    reserved.extend(machine::type_names(request));
    reserved.extend(request.legalizer.then_some("legalizer"));
    classes.sort_by_key(|class| class.name());
    classes.dedup();
    let searchable = request
        .searchable_tables
        .then(|| searchable::Source::find(records))
        .transpose()?
        .unwrap_or_default();

    // Of a table and a class with one name, the table keeps it.
    let wanted: Vec<_> = searchable
        .type_names()
        .chain(classes.iter().map(|class| class.name().to_owned()))
        .collect();
    let numbered = Numbered::new(records);
    let wanted = numbered.labels(&wanted, &[]);
    let type_names = naming::spell_all(&wanted, Case::UpperCamel, &reserved);
    let (searchable_names, class_names) = type_names.split_at(wanted.len() - classes.len());

    let class_members: Vec<_> = classes
        .iter()
        .zip(class_names)
        .map(|(&class, name)| {
            records::members(
                class,
                if Some(class) == value_type { machine::VALUE_TYPE } else { name },
            )
        })
        .collect();
    let intrinsic_members = intrinsics.as_ref().map(intrinsics::Source::members);
    let machine_members = source.iter().flat_map(machine::Source::members);
    let catalog =
        Catalog::new(machine_members.chain(&intrinsic_members).chain(&class_members).collect());

    let mut enums = class_members
        .iter()
        .map(|members| records::enumeration(members, &catalog))
        .collect::<Result<Vec<_>, _>>()?;
    let intrinsics = intrinsics
        .zip(intrinsic_members.as_ref())
        .map(|(source, members)| source.read(members, &catalog))
        .transpose()?;
    let (generic_enums, mut tables) = searchable.read(searchable_names, &catalog)?;
    searchable::name_lookups(&mut tables, &numbered, request);
    enums.extend(generic_enums);
    let value_types = value_type.and_then(|class| catalog.enum_for(class));
    let machine = source
        .as_ref()
        .zip(value_types)
        .map(|(source, types)| source.read(types, &mut enums))
        .transpose()?;
    let input = records.input_path().file_name().unwrap_or_default().to_string_lossy();
    let model = Model { input: code_span(&input), enums, intrinsics, tables, machine };
    // Freeing the patterns takes about as long as writing them.
    parallel::join(records.threads(), || drop(source), || write(&model)).1
}

/// Users' text as Markdown code, which nothing in it can end.
fn code_span(text: &str) -> String {
    if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
        return ["`", text, "`"].concat();
    }
    let escaped: String = text.chars().flat_map(char::escape_debug).collect();
    if text.is_empty() {
        "`\"\"`".to_owned()
    } else {
        format!("`{}`", escaped.replace('`', r"\u{60}"))
    }
}
