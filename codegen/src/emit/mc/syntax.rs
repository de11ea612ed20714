//! The tables that the printer and the parser read.

use std::collections::BTreeSet;

use tdgen_dsl::collecting::Collect;

use super::items::{Items, commas, string};
use super::shorts::{Shorts, short};
use crate::mc::encodings::low_bits;
use crate::mc::forms::{Form, Role};
use crate::mc::instructions::Instruction;
use crate::mc::kinds::Values;
use crate::mc::syntax::Syntax;
use crate::mc::{MachineCode, Test};
use crate::naming::{self, Case};
use crate::tables::code_span;

pub(super) const ALWAYS_PRINTED: &str = "AlwaysPrinted";
const OWN_NAMES: &str = "AsmName";

pub(super) fn write_forms(code: &MachineCode<'_>, items: &mut Items) {
    let mut shorts = Shorts::new(code);
    let forms = code.forms.iter().map(|it| form(code, it, &mut shorts, items)).collect_vec();
    shorts.write(items);
    items.table("FORMS", "Form", forms);

    let names = &code.register_names;
    let labels = names.alternatives.iter().map(|def| def.name()).collect_vec();
    let variants = naming::spell_all(&labels, Case::UpperCamel, &[OWN_NAMES]);
    items.template(
        "/// The sets of names that registers have.\n\
         #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]\n#[non_exhaustive]\n\
         pub enum RegisterNames {\n    /// Each register's own.\n    AsmName,",
    );
    for (label, variant) in labels.iter().zip(&variants) {
        items.line(format!("    /// {}", code_span(label)));
        items.line(format!("    {variant},"));
    }
    items.line("}".to_owned());
    let usual = names.usual.checked_sub(1).map_or(OWN_NAMES, |index| &variants[index]);
    items.item([
        format!("const USUAL_NAMES: RegisterNames = RegisterNames::{usual};"),
        format!("const HAS_NUMBER_PREFIX: bool = {};", !code.format.number_prefix.is_empty()),
        format!("const HEX_PREFIX: &str = {};", string(code.format.hex_prefix)),
        format!("const ADDRESS_MASK: u64 = {:#x};", low_bits(code.format.address_width)),
    ]);
    let mut sets = Vec::new();
    for set in &names.sets {
        let texts = set.iter().map(|name| items.text(name));
        sets.push(format!("[{}]", commas(texts)));
    }
    items.table("REGISTER_NAMES", &format!("[Text; {}]", names.sets[0].len()), sets);
}

fn form(code: &MachineCode<'_>, form: &Form<'_>, shorts: &mut Shorts, items: &mut Items) -> String {
    let mut steps = Vec::new();
    for step in &form.syntax.steps {
        let (slot, kind, after) = (step.slot, step.kind.0, items.text(&step.after));
        let (quick, short) = (shorts.quick(code, step.kind), short(&step.after));
        steps.push(format!("Step {{ slot: {slot}, kind: {kind}, after: {after}, quick: {quick}, short_after: {short} }}"));
    }
    format!(
        "Form {{ opcode: {}, condition: {}, start: {}, short_start: {}, \
         is_always_printed: {}, steps: {}, tests: {}, guard: {} }}",
        form.opcode,
        form.condition.0,
        items.text(&form.syntax.start),
        short(&form.syntax.start),
        form.def.is_subclass_of(ALWAYS_PRINTED),
        items.shared("STEPS", "Step", steps),
        tests(&form.tests, items),
        guard(code, &form.tests, items),
    )
}

fn tests(tests: &[Test], items: &mut Items) -> String {
    let test = |test: &Test| match *test {
        Test::Is { slot, value } => format!("Test::Is({slot}, {value})"),
        Test::SameAs { slot, earlier } => format!("Test::SameAs({slot}, {earlier})"),
        Test::Fits { slot, kind } => format!("Test::Fits({slot}, {})", kind.0),
    };
    items.shared("TESTS", "Test", tests.iter().map(test).collect_vec())
}

/// The expression for `all` as a `&Guard`.
pub(super) fn guard(code: &MachineCode<'_>, all: &[Test], items: &mut Items) -> String {
    let as_range = |test: Test| match test {
        Test::Is { slot, value } => Some(format!("Range({slot}, 0, 0, {value}, 0)")),
        Test::SameAs { slot, earlier } => Some(format!("Range({slot}, {earlier}, -1, 0, 0)")),
        Test::Fits { slot, kind } => {
            let Values { min, max, step, excludes_zero, ref only } = code.kinds[kind].values;
            let span = i32::try_from(max.abs_diff(min)).ok()?;
            let is_range =
                step == 1 && !excludes_zero && only.is_empty() && !code.kinds[kind].is_opaque();
            is_range.then(|| format!("Range({slot}, 0, 0, {min}, {span})"))
        }
    };
    let (mut ranges, mut rest) = (Vec::new(), Vec::new());
    for &test in all {
        match as_range(test).filter(|_| ranges.len() < 2) {
            Some(range) => ranges.push(range),
            None => rest.push(test),
        }
    }
    ranges.resize(2, "ALWAYS".to_owned());
    let guard = format!("Guard {{ ranges: [{}], rest: {} }}", commas(ranges), tests(&rest, items));
    items.shared("GUARD", "Guard", vec![guard]) + "[0]"
}

/// Those by which the parser finds a mnemonic and a register.
pub(super) fn write_indexes(code: &MachineCode<'_>, items: &mut Items) {
    let mut forms = code.forms.iter().enumerate().filter(|(_, form)| form.is_parsed).collect_vec();
    // Of two that fit and are as short, the first wins: the one that spells more out.
    forms.sort_by_cached_key(|(_, form)| {
        (
            form.syntax.mnemonic().to_ascii_lowercase(),
            form.syntax.steps.len(),
            form.role != Role::Own,
        )
    });
    items.list("PARSED_FORMS", "u32", forms.iter().map(|(index, _)| index));
    let mut registers = code.register_names.all.clone();
    registers.sort_by_cached_key(|(name, _)| name.to_ascii_lowercase());
    let rows = registers
        .iter()
        .map(|(name, index)| format!("({}, {index})", items.text(name)))
        .collect_vec();
    items.list("PARSED_REGISTERS", "(Text, u32)", rows);

    let unparsed = code
        .instructions
        .iter()
        .flatten()
        .filter(|it| !it.unwritten.is_empty() || it.flaw.is_some());
    let mnemonic = |it: &Instruction| {
        let start = it.def.get::<&str>("AsmString").unwrap_or_default().trim_start().to_owned();
        Syntax { start, steps: Vec::new() }.mnemonic().to_ascii_lowercase()
    };
    let mnemonics: BTreeSet<_> = unparsed.map(mnemonic).filter(|it| !it.is_empty()).collect();
    let mnemonics = mnemonics.iter().map(|mnemonic| items.text(mnemonic)).collect_vec();
    items.list("UNSUPPORTED_MNEMONICS", "Text", mnemonics);

    let syntaxes = || forms.iter().map(|(_, form)| &form.syntax);
    let holds_operand = syntaxes().any(|it| it.mnemonic() == it.start && !it.steps.is_empty());
    items.item([
        format!("const MNEMONICS_HOLD_OPERANDS: bool = {holds_operand};"),
        format!(
            "const LONGEST_MNEMONIC: usize = {};",
            syntaxes().map(|it| it.mnemonic().len()).max().unwrap_or(0)
        ),
        format!(
            "const LONGEST_REGISTER_NAME: usize = {};",
            registers.iter().map(|it| it.0.len()).max().unwrap_or(0)
        ),
        format!("const COMMENT: &str = {};", string(code.format.comment)),
    ]);
}
