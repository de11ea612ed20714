//! The tables of conditions, of kinds of operand, and of what each opcode has.

use tdgen_dsl::{Error, ErrorKind, Record};

use super::hooks::Hooks;
use super::items::{Items, commas, slice, string};
use super::syntax::tests;
use crate::emit::Scope;
use crate::interner::Interner;
use crate::isa::FeatureCondition;
use crate::mc::MachineCode;
use crate::mc::compressions::{Compression, Source};
use crate::mc::forms::Role;
use crate::mc::instructions::Instruction;
use crate::mc::kinds::Kind;
use crate::tables::catalog::Members;

/// The generated tables keep such an index in a `u16`.
const MOST_ROWS: usize = u16::MAX as usize;

pub(super) fn write<'a>(
    scope: &Scope<'_, 'a>,
    code: &MachineCode<'a>,
    hooks: &Hooks<'a>,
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

    let kinds: Vec<_> = code.kinds.all.iter().map(|it| kind(code, it, hooks, items)).collect();
    items.table("KINDS", "Kind", kinds);
    let rewrites: Vec<_> =
        code.expansions.iter().chain(&code.compressions).map(|rule| rewrite(rule, items)).collect();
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
            parts.iter().map(|part| test(part, features)).collect::<Vec<_>>().join(operator)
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
    code: &MachineCode<'a>,
    kind: &Kind<'a>,
    hooks: &Hooks<'a>,
    items: &mut Items,
) -> String {
    let (values, names) = (&kind.values, &code.register_names);
    let description = string(&kind.describe(|register| names.sets[names.usual][register]));
    let mut fields =
        vec![format!("description: {description}, min: {}, max: {}", values.min, values.max)];
    let mut add = |is_needed: bool, field: String| fields.extend(is_needed.then_some(field));
    add(values.step != 1, format!("step: {}", values.step));
    add(values.excludes_zero, "excludes_zero: true".to_owned());
    let only = items.shared("VALUES", "i64", values.only.iter().map(i64::to_string).collect());
    add(!values.only.is_empty(), format!("only: {only}"));
    add(kind.is_register(), "class: Class::Register".to_owned());
    if let Some(number) = &kind.number {
        add(number.takes_only_names, "class: Class::Named".to_owned());
        add(number.is_u64() && !number.takes_only_names, "class: Class::Unsigned".to_owned());
        add(number.scale != 1, format!("scale: {}", number.scale));
        add(number.bias != 0, format!("bias: {}", number.bias));
        add(number.is_pc_relative, "is_pc_relative: true".to_owned());
        add(number.takes_label, "takes_label: true".to_owned());
        add(number.is_hex, "is_hex: true".to_owned());
        let mut names: Vec<_> = number.names.iter().collect();
        names.sort_by_key(|name| name.value);
        let names = names.into_iter().map(|name| {
            format!(
                "Name {{ value: {}, text: {}, condition: {} }}",
                name.value,
                items.text(name.text),
                name.condition.0
            )
        });
        let names = names.collect();
        add(!number.names.is_empty(), format!("names: {}", items.shared("NAMES", "Name", names)));
        if let Some((decoder, encoder)) = number.decoder.zip(number.encoder) {
            let (width, decode, encode) = (number.width, hooks.path(decoder), hooks.path(encoder));
            fields.push(format!(
                "coder: Some(Coder {{ width: {width}, decode: {decode}, encode: {encode} }})"
            ));
        }
        fields.extend(number.printer.map(|code| format!("print: Some({})", hooks.path(code))));
        fields.extend(number.parser.map(|code| format!("parse: Some({})", hooks.path(code))));
    }
    format!("Kind {{ {}, ..Kind::PLAIN }}", commas(fields))
}

fn rewrite(rule: &Compression, items: &mut Items) -> String {
    let source = |source: &Source| match source {
        Source::Fixed(value) => format!("Source::Fixed({value})"),
        Source::Slot(slot) => format!("Source::Slot({slot})"),
    };
    let sources = items.shared("SOURCES", "Source", rule.sources.iter().map(source).collect());
    let (to, condition, tests) = (rule.to, rule.condition.0, tests(&rule.tests, items));
    format!("Rewrite {{ to: {to}, condition: {condition}, tests: {tests}, sources: {sources} }}")
}

fn write_opcodes<'a>(
    code: &MachineCode<'a>,
    hooks: &Hooks<'a>,
    items: &mut Items,
) -> Result<(), Error> {
    let (mut shapes, mut checks, mut rows) = (Interner::default(), Interner::default(), Vec::new());
    checks.add(check(None, hooks));
    for (opcode, instruction) in code.instructions.iter().enumerate() {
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
        let instruction = instruction.as_ref();
        rows.push(format!(
            "OpcodeRow {{ shape: {}, size: {}, condition: {}, check: {}, form: {own_form}, aliases: {}, expansions: {}, compressions: {} }}",
            instruction.map_or("u32::MAX".to_owned(), |it| shapes.add(&it.slots[..]).to_string()),
            instruction.map_or(0, |it| it.size),
            instruction.map_or(0, |it| it.condition.0),
            checks.add(check(instruction, hooks)),
            own_form - first_form,
            rules(&code.expansions, 0),
            rules(&code.compressions, code.expansions.len()),
        ));
    }
    check_count(checks.items.len(), "conditions on operands")?;
    items.item(["const NONE: Span = Span(0, 0);".to_owned()]);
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

fn check<'a>(instruction: Option<&Instruction<'a>>, hooks: &Hooks<'a>) -> String {
    let soft = instruction.and_then(|it| Some(it.encoding.as_ref()?.soft)).unwrap_or_default();
    let function =
        |code: Option<_>| code.map_or("|_, _| false".to_owned(), |code| hooks.path(code));
    format!(
        "Check {{ soft_mask: {:#x}, soft_bits: {:#x}, is_invalid: {}, is_unpredictable: {} }}",
        soft.mask,
        soft.bits,
        function(instruction.and_then(|it| it.invalid_when)),
        function(instruction.and_then(|it| it.unpredictable_when)),
    )
}
