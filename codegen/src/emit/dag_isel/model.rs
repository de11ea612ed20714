//! The selector as plain data: the normal forms, and a Rust value for each number in them.

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Record, parallel};

use super::hooks::{self, HookMethod};
use crate::emit::machine::{enumeration, labelled_enumeration, methods, optional_texts};
use crate::emit::{Scope, VALUE_TYPE};
use crate::patterns::ids::{
    AddressSpacesId, CondCodeId, HookId, IdVec, KindId, OutcomeId, PathId, QueryId, RuleId,
};
use crate::patterns::normal_form::{NormalForm, Query, Step};
use crate::patterns::{Compiled, Op, Selection};
use crate::tables::catalog::Members;
use crate::tables::{Cell, Column, Enumeration, Shape};

/// Past this, code is more than a reviewer would read, and slow to compile.
const MOST_CONDITIONS_AS_CODE: usize = 100;

#[derive(Debug)]
pub(crate) struct Selector {
    pub forms: Vec<NormalForm>,
    pub paths: IdVec<PathId, Vec<usize>>,
    pub queries: IdVec<QueryId, Query>,
    pub outcomes: IdVec<OutcomeId, Vec<Step>>,
    pub address_spaces: IdVec<AddressSpacesId, Vec<u32>>,
    pub most_operands: usize,
    pub hooks: IdVec<HookId, HookMethod>,
    pub bounds: Vec<String>,
    /// Each has a row for each rule.
    pub patterns: Vec<Column>,
    /// The source of each rule, if the selector is small enough to be written as code.
    pub summaries: Option<IdVec<RuleId, String>>,
    pub variants: Variants,
}

/// The variant for each index in a normal form.
#[derive(Debug)]
pub(crate) struct Variants {
    pub kinds: IdVec<KindId, Cell>,
    pub types: Vec<Cell>,
    pub cond_codes: IdVec<CondCodeId, Cell>,
    pub opcodes: Vec<Cell>,
    pub registers: Vec<Cell>,
    pub classes: Vec<Cell>,
    pub indexes: Vec<Cell>,
    pub predicates: Vec<Cell>,
    pub modes: Vec<Cell>,
}

/// Adds its enums to `out`.
pub(super) fn selector<'a>(
    scope: &Scope<'_, 'a>,
    compiled: &Compiled<'a>,
    out: &mut Vec<Enumeration>,
) -> Result<Selector, Error> {
    let has_line_numbers = scope.has_line_numbers();
    let (patterns, selection) = parallel::join(
        scope.records().threads(),
        || pattern_columns(compiled, has_line_numbers),
        || Selection::new(compiled),
    );
    let selection = selection?;
    let (node_kind, kinds) = node_kind(scope, compiled, &selection);
    out.push(node_kind);
    out.push(enumeration(scope.members("CondCode"), "The comparisons of `setcc`.", Vec::new()));

    let is_short =
        |form: &NormalForm| form.tests.len() + form.actions.len() <= MOST_CONDITIONS_AS_CODE;
    let mut summaries = None;
    if !scope.packing().packs_selector(selection.forms.len())
        && selection.forms.iter().all(is_short)
    {
        let summary = |rule| without_numbers(&compiled.summary(rule));
        summaries = Some(compiled.rules.iter().map(summary).collect());
    }
    let types = &scope.isa().types;
    Ok(Selector {
        hooks: hooks::hooks(scope, compiled, &selection.hooks.into_list())?,
        bounds: methods::bounds(scope.isa(), "HookBound")?,
        patterns,
        summaries,
        forms: selection.forms,
        paths: selection.paths.into_list(),
        queries: selection.queries.into_list(),
        outcomes: selection.outcomes.into_list(),
        address_spaces: compiled.vocabulary.address_spaces.clone(),
        most_operands: selection.most_operands,
        variants: Variants {
            kinds: kinds.into(),
            types: types
                .iter()
                .filter_map(|ty| scope.members(VALUE_TYPE).cell(types[ty].def))
                .collect_vec(),
            cond_codes: scope.members("CondCode").cells().into(),
            opcodes: scope.members("Opcode").cells(),
            registers: scope.members("Register").cells(),
            classes: scope.members("RegisterClass").cells(),
            indexes: scope.members("SubRegIndex").cells(),
            predicates: scope.members("Predicate").cells(),
            modes: scope.members("HwMode").cells(),
        },
    })
}

/// The number of an anonymous def changes with every def before it.
fn without_numbers(text: &str) -> String {
    let mut pieces = text.split("anonymous_");
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|letter: char| letter.is_ascii_digit());
        plain.extend([if rest == piece { "anonymous_" } else { "anonymous" }, rest]);
    }
    plain
}

fn node_kind<'a>(
    scope: &Scope<'_, 'a>,
    compiled: &Compiled<'a>,
    selection: &Selection<'a>,
) -> (Enumeration, Vec<Cell>) {
    let vocabulary = &compiled.vocabulary;
    let (labels, names): (Vec<_>, Vec<_>) = (selection.kinds.iter())
        .filter_map(|&op| match op {
            Op::Node(index) => Some(vocabulary.nodes[index].def.name()).map(|name| (name, name)),
            Op::Intrinsic(index) => {
                let intrinsic = &vocabulary.intrinsics[index];
                Some((intrinsic.def.name(), intrinsic.name.as_str()))
            }
            _ => None,
        })
        .unzip();
    let kinds = Members::of_labels(scope.members("Opcode").class, "NodeKind", &labels);
    let opcode = |&op: &Op| match op {
        Op::Node(index) => vocabulary.nodes[index].opcode,
        _ => "",
    };
    let opcodes = optional_texts(
        "opcode",
        "The `Opcode` that its `SDNode`s share. An intrinsic has none.",
        selection.kinds.iter().map(opcode),
    );
    let doc = "What a node does: the first `SDNode` of each opcode, then each intrinsic that a \
               pattern has, by its IR name.";
    (labelled_enumeration(&kinds, doc, &names, vec![opcodes]), kinds.cells())
}

fn pattern_columns(compiled: &Compiled<'_>, has_line_numbers: bool) -> Vec<Column> {
    let defs = compiled.rules.iter().map(|it| compiled.forms[it.form].family.def).collect_vec();
    let of_def = |name, doc, shape, cell: &dyn Fn(Record<'_>) -> Cell| {
        Column::by_key(name, doc, shape, defs.iter(), |row| cell(defs[row]))
    };
    vec![
        of_def(
            "__name",
            "Empty for none, since plain text packs better than an `Option`.",
            Shape::Text,
            &|def| Cell::Text(if def.is_anonymous() { "" } else { def.name() }.to_owned()),
        ),
        of_def("file", "The name of the file of that def.", Shape::Text, &|def| {
            Cell::Text(
                def.location().path().file_name().unwrap_or_default().to_string_lossy().into(),
            )
        }),
        of_def(
            "line",
            "The line of that def, or 0 if line numbers were left out.",
            Shape::Index,
            &|def| Cell::Index(if has_line_numbers { def.location().line() } else { 0 }),
        ),
        Column::new(
            "complexity",
            "How much it covers, with its `AddedComplexity`. The higher is tried first.",
            Shape::Int,
            compiled.rules.iter().map(|rule| Cell::Int(rule.rank.complexity.0)),
        ),
    ]
}
