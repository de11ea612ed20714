//! A rule as texts that stay the same however it is written: in an instruction or in a `Pat`, with
//! any names for its operands, and after any number of anonymous defs and intrinsics.
//!
//! A register class in a source tests only the type, so only the type is given.

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Field, Record};
use tdgen_review::{Aspect, Rule as ComparedRule};

use crate::isa::{AsmPiece, asm_pieces_with};
use crate::patterns::compiled::Compiled;
use crate::patterns::operands::{self, Input};
use crate::patterns::order::Rule;
use crate::patterns::pattern::Typing;
use crate::patterns::spelling::{self, CODE_FIELDS};
use crate::patterns::tree::{Leaf, Node, Op, Replacement};
use crate::patterns::vocabulary::Vocabulary;

/// What else decides which nodes a def matches.
const OTHER_FIELDS: [&str; 7] = [
    "Opcode",
    "Features",
    "RootNodes",
    "MemoryVT",
    "ScalarMemoryVT",
    "AddressSpaces",
    "MinAlignment",
];

pub(super) fn of_rule<'a>(
    compiled: &Compiled<'a>,
    rule: &Rule,
    is_selected: bool,
) -> ComparedRule<'a> {
    let (form, typing) = compiled.parts_of(rule);
    let (family, vocabulary) = (&form.family, &compiled.vocabulary);
    let fields =
        |names: &[&str]| names.iter().filter_map(|name| family.def.field(name)).collect_vec();
    let writer =
        Writer { vocabulary, typing, operands: operand_names(&form.source, &family.result) };

    let mut conditions = spelling::conditions(compiled, rule);
    conditions.sort_unstable();
    conditions.dedup();
    let mut result = writer.result(&family.result, Notation::Tree);
    let mut outputs = family.replacements.iter().enumerate();
    if outputs
        .any(|(position, it)| matches!(it, Replacement::Output(output) if *output != position))
    {
        result += &format!(" giving {:?}", family.replacements);
    }
    let instructions = family.result.instructions().into_iter().filter_map(|(_, node)| node.def);
    let rank = rule.rank;
    let rank =
        format!("complexity {}, cost {}, size {}", rank.complexity.0, rank.cost, rank.code_size);
    ComparedRule {
        def: family.def,
        is_selected,
        source: Aspect {
            text: writer.source(&form.source),
            fields: fields(&["PatternToMatch", "Pattern"]),
        },
        predicates: Aspect { text: conditions.join(", "), fields: fields(&["Predicates"]) },
        result: Aspect {
            text: result,
            fields: fields(&["ResultInstrs", "Pattern", "InOperandList"]),
        },
        assembly: Aspect {
            text: writer.result(&family.result, Notation::Assembly),
            fields: instructions.filter_map(|def| def.field("AsmString")).collect_vec(),
        },
        rank: Aspect { text: rank, fields: fields(&["AddedComplexity", "CodeSize"]) },
        code: code(compiled, rule),
    }
}

/// The names that the rule uses again, in the order of its source.
fn operand_names<'a>(source: &Node<'a>, result: &Node<'a>) -> Vec<&'a str> {
    let (mut names, repeated) = (Vec::new(), source.repeated_names());
    source.visit(&mut |node| {
        if let Some(name) = node.name
            && !names.contains(&name)
            && (repeated.contains(&name) || result.has(&|used| used.name == Some(name)))
        {
            names.push(name);
        }
    });
    names
}

/// The code and the conditions of each def that the rule names, by the names of those.
fn code<'a>(compiled: &Compiled<'a>, rule: &Rule) -> Aspect<'a> {
    let form = &compiled.forms[rule.form];
    let mut defs = form.family.predicates.clone();
    defs.extend(rule.modes.iter().map(|(mode, _)| compiled.vocabulary.isa.modes.defs[mode.0]));
    form.source.visit(&mut |node| {
        defs.extend(
            node.checks.iter().map(|check| compiled.vocabulary.fragments[check.fragment].def),
        );
        defs.extend(
            node.def.filter(|_| node.complex().is_some() || matches!(node.op, Op::Node(_))),
        );
    });
    form.family.result.visit(&mut |node| {
        defs.extend(
            node.transform.into_iter().chain(node.def.filter(|_| node.op == Op::Transform)),
        );
    });

    let (mut texts, mut fields) = (Vec::new(), Vec::new());
    for def in defs {
        for field in def.fields().filter(|&field| says_what_matches(def, field)) {
            texts.push(format!(
                "{}.{} = {}",
                spelling::name(def),
                field.name(),
                spelling::value(field.value())
            ));
            fields.push(field);
        }
    }
    texts.sort_unstable();
    texts.dedup();
    Aspect { text: texts.join("; "), fields }
}

fn says_what_matches(def: Record<'_>, field: Field<'_>) -> bool {
    let (name, value) = (field.name(), field.value());
    let is_empty =
        value.is_unset() || value.to::<&str>().is_some_and(|text| text.trim().is_empty());
    let is_condition = || {
        let is_set = value.to::<bool>() == Some(true);
        def.is_subclass_of("PatFrags")
            && (name.starts_with("Is") || (name.starts_with("Has") && is_set))
    };
    !is_empty && (CODE_FIELDS.contains(&name) || OTHER_FIELDS.contains(&name) || is_condition())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Notation {
    Tree,
    Assembly,
}

struct Writer<'w, 'a> {
    vocabulary: &'w Vocabulary<'a>,
    typing: &'w Typing,
    /// Each is written as its position.
    operands: Vec<&'a str>,
}

impl<'a> Writer<'_, 'a> {
    fn operand(&self, node: &Node<'a>) -> Option<String> {
        let position = self.operands.iter().position(|&name| node.name == Some(name))?;
        Some(format!("${position}"))
    }

    fn types(&self, node: &Node<'a>) -> String {
        let types = &self.vocabulary.isa.types;
        let own = node.slots.iter().filter_map(|slot| *self.typing.types.get(slot)?);
        own.filter(|&ty| ty != types.other).map(|ty| format!(":{}", types[ty].label)).collect()
    }

    fn source(&self, node: &Node<'a>) -> String {
        let name = self.operand(node);
        let is_any_value = match node.op {
            Op::Leaf(Leaf::ValueType) => node.name.is_some(),
            op => matches!(
                op,
                Op::Leaf(Leaf::Argument | Leaf::RegisterClass(_) | Leaf::Operand | Leaf::Ignored)
            ),
        };
        let mut text = match (node.op, node.def) {
            (Op::Leaf(Leaf::Int(number)), _) => number.to_string(),
            (_, Some(def)) if !is_any_value => spelling::name(def),
            _ => name.clone().unwrap_or_else(|| "?".to_owned()),
        };
        text += &self.types(node);
        if !node.is_leaf() {
            text = call(&text, node.children.iter().map(|child| self.source(child)));
        }
        for check in &node.checks {
            text +=
                &format!("<<{}>>", spelling::name(self.vocabulary.fragments[check.fragment].def));
        }
        if let (Some(name), false) = (name, is_any_value) {
            text += &format!(":{name}");
        }
        text
    }

    fn result(&self, node: &Node<'a>, notation: Notation) -> String {
        let text = match (self.operand(node), node.op, node.def) {
            (Some(operand), ..) => operand,
            (_, Op::Leaf(Leaf::Int(number)), _) => number.to_string(),
            (_, Op::Instruction(instruction), Some(def)) => {
                self.instruction(node, instruction, def, notation)
            }
            (_, Op::Leaf(_), Some(def)) => spelling::name(def),
            (_, _, def) => {
                let head = def.map(spelling::name).unwrap_or_default();
                call(&head, node.children.iter().map(|child| self.result(child, notation)))
            }
        };
        match node.transform {
            Some(transform) => call(&spelling::name(transform), [text].into_iter()),
            None => text,
        }
    }

    fn instruction(
        &self,
        node: &Node<'a>,
        instruction: usize,
        def: Record<'a>,
        notation: Notation,
    ) -> String {
        // Each with the name of the operand that it is, or is a part of.
        let mut inputs: Vec<(&str, String)> = Vec::new();
        for input in operands::inputs(self.vocabulary, instruction, node).unwrap_or_default() {
            inputs.push(match input {
                Input::Given { child, operand, def } => {
                    (operand.name, self.input(child, def, notation))
                }
                Input::Default(operand) => {
                    let parts = operand.default.into_iter().flat_map(|dag| dag.args());
                    (
                        operand.name,
                        parts.map(|arg| spelling::value(arg.value())).collect_vec().join(", "),
                    )
                }
                Input::Extra(child) => ("", self.result(child, notation)),
            });
        }
        if notation == Notation::Assembly
            && let Some(line) =
                self.assembly(instruction, def, &inputs).filter(|line| !line.is_empty())
        {
            return line;
        }
        call(&(spelling::name(def) + &self.types(node)), inputs.into_iter().map(|(_, text)| text))
    }

    /// `place` is the def of the operand that `node` fills.
    fn input(&self, node: &Node<'a>, place: Record<'a>, notation: Notation) -> String {
        let text = self.result(node, notation);
        match node.op {
            Op::Instruction(_) if notation == Notation::Assembly && !text.starts_with('(') => {
                format!("[{text}]")
            }
            // Only `imm:$x` makes a number of a constant where a register would do.
            Op::Node(_) if node.name.is_some() && !place.is_subclass_of("Operand") => {
                format!("{}:{text}", node.def_name())
            }
            _ => text,
        }
    }

    /// The first variant of the `AsmString`, with the inputs in their places. `None` if it is wrong.
    fn assembly(
        &self,
        instruction: usize,
        def: Record<'a>,
        inputs: &[(&str, String)],
    ) -> Option<String> {
        let (field, signature) =
            (def.field("AsmString")?, self.vocabulary.isa.instructions.signature(instruction));
        let mut operands = Vec::new();
        let mut position_of = |name: &str| {
            let parts =
                inputs.iter().filter(|input| input.0 == name).map(|input| &*input.1).collect_vec();
            operands.push(
                match signature.outputs().iter().position(|output| output.name == name) {
                    Some(output) => format!("$out{output}"),
                    None if parts.is_empty() => format!("${name}"),
                    None => parts.join(", "),
                },
            );
            Ok(operands.len() - 1)
        };
        let mut line = String::new();
        for piece in asm_pieces_with(field, 0, &mut position_of).ok()? {
            line += &match piece {
                AsmPiece::Text(text) => text,
                AsmPiece::Operand { position, modifier: None } => operands[position].clone(),
                AsmPiece::Operand { position, modifier: Some(modifier) } => {
                    format!("{}:{modifier}", operands[position])
                }
                AsmPiece::Special(word) => format!("${{:{word}}}"),
            };
        }
        Some(spelling::on_one_line(&line))
    }
}

fn call(head: &str, operands: impl Iterator<Item = String>) -> String {
    let operands = operands.collect_vec().join(", ");
    if operands.is_empty() { format!("({head})") } else { format!("({head} {operands})") }
}
