//! The enums of `--gen-instr-info` that tell of instructions.

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::sorting::Order;
use tdgen_dsl::{Error, Record};

use super::docs;
use crate::emit::machine::{
    enumeration, labelled_enumeration, list_column, number_column, optional_texts,
};
use crate::emit::{Scope, VALUE_TYPE};
use crate::interner::Interner;
use crate::isa::{Operand, Options, Signature, is_set, optional, release};
use crate::patterns::Flags;
use crate::tables::catalog::Members;
use crate::tables::{Cell, Column, Enumeration, Shape};

/// Adds `Opcode` to `out`, after the enums that it answers in.
pub(super) fn add_enums<'a>(
    scope: &Scope<'_, 'a>,
    out: &mut Vec<Enumeration>,
) -> Result<(), Error> {
    let (instructions, opcodes) = (&scope.isa().instructions, scope.members("Opcode"));
    let defs: &Vec<_> = &instructions.all.iter().map(|it| it.described_by).collect_vec();
    let kinds = operand_kinds(scope);
    out.push(operand_kind(scope, &kinds)?);
    let flags = Members::of_labels(opcodes.class, "InstructionFlag", &release::INSTRUCTION_FLAGS);
    let doc = "What [`Opcode::has`] tells: the `bit` fields of `Instruction`.";
    out.push(labelled_enumeration(&flags, doc, &release::INSTRUCTION_FLAGS, Vec::new()));

    let of_signature = |name, doc, shape, cell: &dyn Fn(&Signature<'a>) -> Cell| {
        let keys = instructions.all.iter().map(|instruction| instruction.signature);
        Column::by_key(name, doc, shape, keys, |row| cell(instructions.signature(row)))
    };
    let registers =
        |name, doc, field| list_column(name, doc, defs, field, scope.members("Register"));
    let positions = flag_positions(opcodes.class);
    let flags = defs.iter().zip(scope.flags());
    let flags = flags.map(|(&def, &inferred)| {
        flag_bits(def, &positions, inferred, &instructions.options).map(Cell::Unsigned)
    });
    let columns = vec![
        of_signature(
            "operands",
            "Its machine operands: the `outs` and then the `ins`, each taken apart if it has parts.",
            Shape::slice_of("OperandInfo"),
            &|signature| operand_infos(signature, &kinds),
        ),
        of_signature(
            "def_count",
            "How many of its [`operands`](Self::operands) are `outs`.",
            Shape::Index,
            &|signature| Cell::Index(signature.outputs().last().map_or(0, Operand::end)),
        ),
        of_signature(
            "is_variadic",
            "Whether it can take further operands.",
            Shape::Bool,
            &|signature| Cell::Bool(signature.is_variadic),
        ),
        registers("implicit_uses", "The registers that it reads without naming them.", "Uses")?,
        registers("implicit_defs", "The registers that it writes without naming them.", "Defs")?,
        list_column(
            "predicates",
            "What must hold for it to exist.",
            defs,
            "Predicates",
            scope.members("Predicate"),
        )?,
        number_column("size_in_bytes", "Its `Size`, if that is known.", defs, |def| {
            Ok(optional(def, "Size")?.filter(|&size| size != 0))
        })?,
        Column::new(
            "__flags",
            "A bit for each `InstructionFlag`.",
            Shape::Unsigned(64),
            flags.try_collect_vec()?,
        ),
    ];
    let doc = "The instructions: pseudo-instructions first, and each group by name.";
    let mut opcode = enumeration(opcodes, doc, columns);
    docs::add(instructions, &mut opcode.variants);
    out.push(opcode);
    Ok(())
}

/// The defs that describe some instruction's operands.
fn operand_kinds<'a>(scope: &Scope<'_, 'a>) -> Members<'a> {
    let mut kinds = Interner::default();
    for operand in scope.isa().instructions.signatures.iter().flat_map(|it| &it.operands) {
        kinds.add(operand.def);
        operand.parts.iter().for_each(|part| _ = kinds.add(part.def));
    }
    kinds.items.order_by_key(|def| def.sequence());
    let labels = kinds.items.iter().map(|def| def.name()).collect_vec();
    Members::new(scope.members("Opcode").class, "OperandKind", kinds.items, &labels)
}

fn operand_kind<'a>(scope: &Scope<'_, 'a>, kinds: &Members<'a>) -> Result<Enumeration, Error> {
    let member = |name, doc, field, of: &Members<'a>| {
        // Another class of operand may have a field of this name, and mean something else.
        let cell = |&def: &Record<'a>| Cell::optional(of.cell(def.get(field).unwrap_or(def)));
        Column::new(
            name,
            doc,
            Shape::Named(of.type_name.clone()).optional(),
            kinds.defs.iter().map(cell),
        )
    };
    let methods = kinds.defs.iter().map(|&def| optional(def, "PrintMethod"));
    let methods = methods.try_collect_vec()?;
    let columns = vec![
        member(
            "register_class",
            "Its class, if it is a register.",
            "RegClass",
            scope.members("RegisterClass"),
        ),
        member("value_type", "Its type, if it is an `Operand`.", "Type", scope.members(VALUE_TYPE)),
        optional_texts(
            "print_method",
            "Its `PrintMethod`, if it has one.",
            methods.into_iter().map(Option::unwrap_or_default),
        ),
    ];
    Ok(enumeration(kinds, "The classes and `Operand`s that instructions take.", columns))
}

fn operand_infos<'a>(signature: &Signature<'a>, kinds: &Members<'a>) -> Cell {
    let mut infos = Vec::new();
    for operand in &signature.operands {
        let mut add = |name: String, def, whole: Option<Record<'a>>| {
            let position = infos.len();
            let tie = signature.ties.iter().find(|(later, _)| *later == position);
            let mut fields = vec![("name", Cell::Text(name))];
            fields.extend(kinds.cell(def).map(|kind| ("kind", kind)));
            fields.extend([
                ("part_of", Cell::optional(whole.and_then(|whole| kinds.cell(whole)))),
                ("tied_to", Cell::optional(tie.map(|(_, earlier)| Cell::Index(*earlier)))),
                ("is_early_clobber", Cell::Bool(signature.early_clobbers.contains(&position))),
                ("__future", Cell::optional(None)),
            ]);
            infos.push(Cell::Struct { ty: "OperandInfo", fields });
        };
        if operand.parts.is_empty() {
            add(operand.name.to_owned(), operand.def, None);
        }
        for (index, part) in operand.parts.iter().enumerate() {
            let own = part.alias.or(part.name).map_or_else(|| index.to_string(), str::to_owned);
            add(format!("{}.{own}", operand.name), part.def, Some(operand.def));
        }
    }
    Cell::Slice(infos)
}

/// Where each flag is among the fields of `class`, and so among those of nearly all its defs.
fn flag_positions(class: Record<'_>) -> Vec<usize> {
    let position = |flag| class.fields().position(|field| field.name() == flag).unwrap_or(0);
    release::INSTRUCTION_FLAGS.into_iter().map(position).collect_vec()
}

fn flag_bits(
    def: Record<'_>,
    positions: &[usize],
    inferred: Flags,
    options: &Options,
) -> Result<u128, Error> {
    let mut bits = 0;
    for (bit, &flag) in release::INSTRUCTION_FLAGS.iter().enumerate() {
        let is_stated = || match def.nth_field(positions[bit]) {
            Some(field) if field.name() == flag => Ok(field.get::<Option<bool>>()? == Some(true)),
            _ => is_set(def, flag),
        };
        let holds = match flag {
            "mayLoad" => inferred.effects.may_load,
            "mayStore" => inferred.effects.may_store,
            "hasSideEffects" => inferred.effects.has_side_effects,
            "isBitcast" => inferred.is_bitcast,
            "hasExtraDefRegAllocReq" | "hasExtraSrcRegAllocReq" => {
                !options.allows_register_renaming || is_stated()?
            }
            _ => is_stated()?,
        };
        bits |= u128::from(holds) << bit;
    }
    Ok(bits)
}
