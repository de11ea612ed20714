//! The tables of conditions, of kinds of operand, and of what each opcode has.

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, ErrorKind, Record};

use super::hooks::{Hooks, Use};
use super::items::{Items, commas, slice, string};
use super::syntax::{ALWAYS_PRINTED, guard};
use crate::emit::Scope;
use crate::interner::Interner;
use crate::isa::FeatureCondition;
use crate::mc::MachineCode;
use crate::mc::compressions::{Compression, Source};
use crate::mc::encodings::low_bits;
use crate::mc::forms::Role;
use crate::mc::instructions::Instruction;
use crate::mc::kinds::{Kind, Name, Values};
use crate::mc::meanings::Hook;
use crate::tables::catalog::Members;

/// The generated tables keep such an index in a `u16`.
const MOST_ROWS: usize = u16::MAX as usize;
const PLAIN_CHECK: &str = "Check::PLAIN";

pub(super) fn write<'a>(
    scope: &Scope<'_, 'a>,
    code: &MachineCode<'a>,
    hooks: &mut Hooks<'_, 'a>,
    items: &mut Items,
) -> Result<(), Error> {
    let conditions = &code.conditions;
    check_count(
        conditions.sets.items.len().max(conditions.requirements.items.len()),
        "sets of predicates",
    )?;
    let requirements = conditions.requirements.items.iter().map(|requirement| {
        let (holds, description) = (
            test(&requirement.condition, scope.members("Feature")),
            string(&requirement.description),
        );
        format!("Requirement {{ holds: |it| {holds}, description: {description} }}")
    });
    items.table("REQUIREMENTS", "Requirement", requirements);
    items.list("CONDITIONS", "&[u16]", conditions.sets.items.iter().map(slice));
    items.line(format!("const CONDITION_COUNT: usize = {};", conditions.sets.items.len()));

    let kinds = code.kinds.all.iter().map(|it| kind(scope, code, it, hooks, items)).collect_vec();
    items.table("KINDS", "Kind", kinds);
    let slot_count = code.slot_count();
    let rewrites = code
        .expansions
        .iter()
        .chain(&code.compressions)
        .map(|rule| rewrite(code, rule, slot_count, items))
        .collect_vec();
    items.table("REWRITES", "Rewrite", rewrites);
    write_opcodes(code, hooks, items)
}

fn check_count(count: usize, what: &str) -> Result<(), Error> {
    if count > MOST_ROWS {
        return Err(Error::new(
            ErrorKind::Invalid,
            format!("a machine can have at most {MOST_ROWS} {what}"),
        ));
    }
    Ok(())
}

fn test<'a>(condition: &FeatureCondition<Record<'a>>, features: &Members<'a>) -> String {
    let joined = |parts: &[FeatureCondition<Record<'a>>], operator: &str, empty: &str| match parts {
        [] => empty.to_owned(),
        [only] => test(only, features),
        _ => format!(
            "({})",
            parts.iter().map(|part| test(part, features)).collect_vec().join(operator)
        ),
    };
    match condition {
        FeatureCondition::Has(feature) => match features.index_of(*feature) {
            Some(index) => format!("Features::contains(it, Feature::{})", features.names()[index]),
            None => "false".to_owned(),
        },
        FeatureCondition::All(parts) => joined(parts, " && ", "true"),
        FeatureCondition::Any(parts) => joined(parts, " || ", "false"),
        FeatureCondition::None(parts) => format!("!{}", joined(parts, " || ", "false")),
    }
}

/// Only the fields that differ from `Kind::PLAIN` are written.
fn kind<'a>(
    scope: &Scope<'_, 'a>,
    code: &MachineCode<'a>,
    kind: &Kind<'a>,
    hooks: &mut Hooks<'_, 'a>,
    items: &mut Items,
) -> String {
    let (values, names) = (&kind.values, &code.register_names);
    let description = string(&kind.describe(&names.sets[names.usual]));
    let mut fields =
        vec![format!("description: {description}, min: {}, max: {}", values.min, values.max)];
    let mut add = |is_needed: bool, field: String| fields.extend(is_needed.then_some(field));
    add(values.step != 1, format!("step: {}", values.step));
    add(values.excludes_zero, "excludes_zero: true".to_owned());
    let only = items.shared("VALUES", "i64", values.only.iter().map(i64::to_string).collect_vec());
    add(!values.only.is_empty(), format!("only: {only}"));
    add(kind.is_register(), "class: Class::Register".to_owned());
    add(kind.takes_only_names, "class: Class::Named".to_owned());
    let is_own_code = |&(index, code): &(i64, u64)| {
        code == u64::from(scope.isa().registers.all[index as usize].encoding)
    };
    if !kind.codes.iter().all(is_own_code) {
        let codes =
            kind.codes.iter().map(|(index, code)| format!("({index}, {code})")).collect_vec();
        add(true, format!("codes: {}", items.shared("CODES", "(i64, u64)", codes)));
    }
    if let Some(number) = &kind.number {
        add(number.is_u64 && !kind.takes_only_names, "class: Class::Unsigned".to_owned());
        add(number.scale != 1, format!("scale: {}", number.scale));
        add(number.bias != 0, format!("bias: {}", number.bias));
        // The formula keeps to the alignment, but code may not.
        let holes =
            number.holes | if kind.hooks.is_coded() { number.alignment as u64 - 1 } else { 0 };
        add(holes != 0, format!("holes: {holes:#x}"));
        add(number.is_pc_relative, "is_pc_relative: true".to_owned());
        add(number.pc_alignment != 1, format!("pc_alignment: {}", number.pc_alignment));
        add(number.takes_label, "takes_label: true".to_owned());
        add(number.is_hex, "is_hex: true".to_owned());
        // The text before a decimal number has the prefix already.
        add(
            !kind.prefix.is_empty() && !kind.is_decimal(),
            format!("prefix: {}", items.text(kind.prefix)),
        );
    }
    let mut names = kind.names.iter().collect_vec();
    names.sort_by_key(|name| name.value);
    let name = |Name { value, text, condition, is_alias, .. }: &Name| {
        format!(
            "Name {{ value: {value}, text: {}, condition: {}, is_alias: {is_alias} }}",
            items.text(text),
            condition.0
        )
    };
    let names = names.into_iter().map(name).collect_vec();
    add(!kind.names.is_empty(), format!("names: {}", items.shared("NAMES", "Name", names)));

    fields.extend(coder(kind, hooks));
    let own = &kind.hooks;
    for (field, hook, purpose) in [
        ("accepts", &own.predicate, Use::Accept),
        ("print", &own.printer, Use::Print),
        ("parse", &own.parser, Use::Parse),
    ] {
        fields.extend(
            hooks.of_operand(kind, hook, purpose).map(|path| format!("{field}: Some({path})")),
        );
    }
    format!("Kind {{ {}, ..Kind::PLAIN }}", commas(fields))
}

/// Where LLVM has a hook for only one direction, the other is what its tables do.
fn coder<'a>(kind: &Kind<'a>, hooks: &mut Hooks<'_, 'a>) -> Option<String> {
    let decode = hooks.of_operand(kind, &kind.hooks.decoder, Use::Decode);
    let encode = hooks.of_operand(kind, &kind.hooks.encoder, Use::Encode);
    let (width, Values { min, max, .. }) = (kind.width.max(1), &kind.values);
    let (mask, unused) = (low_bits(width), 64 - width);
    let (decode, encode) = match (decode, encode) {
        (None, None) => return None,
        (Some(decode), Some(encode)) => (decode, encode),
        (Some(decode), None) if kind.is_register() => (
            decode,
            format!(
                "|_, value| Some(u64::from(Register::ALL[value as usize].encoding()) & {mask:#x})"
            ),
        ),
        (Some(decode), None) => (decode, format!("|_, value| Some(value as u64 & {mask:#x})")),
        (None, Some(encode)) if kind.is_register() => (
            format!(
                "|it, field| ({min}..={max}).find(|&value| {encode}(it, value) == Some(field))"
            ),
            encode,
        ),
        (None, Some(encode)) if kind.number.as_ref().is_some_and(|number| number.is_signed) => {
            (format!("|_, field| Some((field as i64) << {unused} >> {unused})"), encode)
        }
        (None, Some(encode)) => ("|_, field| Some(field as i64)".to_owned(), encode),
    };
    Some(format!("coder: Some(Coder {{ width: {width}, decode: {decode}, encode: {encode} }})"))
}

fn rewrite(
    code: &MachineCode<'_>,
    rule: &Compression,
    slot_count: usize,
    items: &mut Items,
) -> String {
    let source = |source: &Source| match source {
        Source::Fixed(value) => format!("Source(0, 0, {value})"),
        Source::Slot(slot) => format!("Source({slot}, -1, 0)"),
    };
    let mut sources = rule.sources.iter().map(source).collect_vec();
    sources.resize(slot_count, source(&Source::Fixed(0)));
    let sources = items.shared("SOURCES", "Source", sources);
    let (to, condition, guard) = (rule.to, rule.condition.0, guard(code, &rule.tests, items));
    format!("Rewrite {{ to: {to}, condition: {condition}, guard: {guard}, sources: {sources} }}")
}

fn write_opcodes<'a>(
    code: &MachineCode<'a>,
    hooks: &mut Hooks<'_, 'a>,
    items: &mut Items,
) -> Result<(), Error> {
    let (mut shapes, mut checks, mut rows) = (Interner::default(), Interner::default(), Vec::new());
    checks.add(PLAIN_CHECK.to_owned());
    for opcode in 0..code.instructions.len() {
        let Some(instruction) = code.supported(opcode) else {
            rows.push("NO_OPCODE".to_owned());
            continue;
        };
        let rules = |rules: &[Compression], offset: usize| {
            let start = rules.partition_point(|rule| rule.from < opcode);
            match rules.partition_point(|rule| rule.from <= opcode) - start {
                0 => "NONE".to_owned(),
                count => format!("Span({}, {count})", offset + start),
            }
        };
        let first_form = code.forms.partition_point(|form| form.opcode < opcode);
        let own_form =
            code.forms.partition_point(|form| (form.opcode, form.role) < (opcode, Role::Own));
        check_count(own_form - first_form, "aliases of one instruction")?;
        rows.push(format!(
            "OpcodeRow {{ shape: {}, size: {}, condition: {}, check: {}, form: {own_form}, aliases: {}, \
             expansions: {}, compressions: {} }}",
            shapes.add(&instruction.slots[..]),
            instruction.size,
            instruction.condition.0,
            checks.add(check(instruction, hooks)),
            own_form - first_form,
            rules(&code.expansions, 0),
            rules(&code.compressions, code.expansions.len()),
        ));
    }
    check_count(checks.items.len(), "conditions on operands")?;
    items.table("OPCODES", "OpcodeRow", rows);
    let shapes = shapes.items.iter().map(|slots| {
        slice(slots.iter().map(|slot| {
            format!("OperandType {{ name: {}, kind: {} }}", string(slot.name), slot.kind.0)
        }))
    });
    items.table("SHAPES", "&[OperandType]", shapes);
    items.table("CHECKS", "Check", checks.items);
    Ok(())
}

fn check<'a>(instruction: &Instruction<'a>, hooks: &mut Hooks<'_, 'a>) -> String {
    let own = &instruction.hooks;
    let mut fields = Vec::new();
    for (field, hook, purpose) in [
        ("is_invalid", &own.invalid_when, Use::Check),
        ("is_unpredictable", &own.unpredictable_when, Use::Check),
        ("is_unparsed", &own.unparsed_when, Use::Check),
        ("alias", &own.alias, Use::Alias),
        ("finish_encoding", &own.finish_encoding, Use::Finish),
    ] {
        fields.extend(
            hooks
                .of_instruction(instruction, hook, purpose)
                .map(|path| format!("{field}: Some({path})")),
        );
    }
    if matches!(&own.alias, Some(Hook::Written(code)) if code.def.is_subclass_of(ALWAYS_PRINTED)) {
        fields.push("is_always_aliased: true".to_owned());
    }
    if fields.is_empty() {
        PLAIN_CHECK.to_owned()
    } else {
        format!("Check {{ {}, ..{PLAIN_CHECK} }}", commas(fields))
    }
}
