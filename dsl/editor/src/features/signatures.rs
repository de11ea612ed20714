//! Signature help, and hints that name arguments.

use std::ops::Range;

use gen_lsp_types::{
    ActiveParameter, InlayHint, InlayHintKind, ParameterInformation, ParameterInformationLabel,
    SignatureHelp, SignatureInformation,
};
use rustc_hash::FxHashMap;
use tdgen_dsl::lossless::{Node, NodeKind, Token, TokenKind};
use tdgen_dsl::session::{self, NameKind};

use super::scope::{Call, Scope};
use super::statements;
use super::subject::Subject;
use crate::view::View;

pub struct Signature {
    pub parameters: Vec<Parameter>,
    comment: String,
}

pub struct Parameter {
    pub name: String,
    /// With its type and its default.
    pub text: String,
}

impl Signature {
    pub fn of(view: View<'_>, call: &Call<'_>) -> Option<Signature> {
        match call.callee.text().strip_prefix('!') {
            Some(operator) => Signature::of_operator(operator),
            None => Signature::of_template(view, call.callee.text(), call.is_multiclass),
        }
    }

    /// A `defm` can name classes after its multiclasses.
    fn of_template(view: View<'_>, name: &str, may_be_multiclass: bool) -> Option<Signature> {
        let kinds = [NameKind::Multiclass, NameKind::Class];
        let mut kinds = kinds.into_iter().skip(usize::from(!may_be_multiclass));
        let span = kinds
            .find_map(|kind| Subject::global(kind, name).declarations(view).into_iter().next())?;
        let template = statements::around(&span, &[NodeKind::Class, NodeKind::Multiclass])?;
        let parameter = |node| Parameter {
            name: statements::name(node).map_or("", Node::text).to_owned(),
            text: statements::on_one_line(node),
        };
        let parameters = statements::parameters(template).into_iter().map(parameter).collect();
        Some(Signature { parameters, comment: statements::comment(template) })
    }

    fn of_operator(name: &str) -> Option<Signature> {
        let (_, count) = session::operators().find(|(operator, _)| *operator == name)?;
        let operands = match name {
            "cond" => "test : value, …",
            "dag" => "operator, arguments, names",
            "filter" => "item, list, test",
            "find" => "text, part, start?",
            "foldl" => "start, list, total, item, next_total",
            "foreach" => "item, sequence, result",
            "getdagarg" | "getdagname" => "dag, key",
            "getdagop" | "getdagopname" => "dag",
            "exists" => "name",
            "head" | "tail" | "listflatten" => "list",
            "if" => "test, if_true, if_false",
            "instances" => "regex?",
            "interleave" => "list, separator",
            "listremove" => "list, unwanted",
            "listsplat" => "value, count",
            "match" => "text, regex",
            "range" => "start?, end, step?",
            "setdagarg" => "dag, key, argument",
            "setdagname" => "dag, key, name",
            "setdagop" => "dag, operator",
            "setdagopname" => "dag, name",
            "shl" | "sra" | "srl" => "value, count",
            "sort" => "item, list, key",
            "subst" => "target, replacement, value",
            "substr" => "text, start, length?",
            "switch" => "key, case : value, …",
            _ if *count.end() == 1 => "value",
            _ if *count.end() == 2 => "a, b",
            _ => "a, b, …",
        };
        let parameter = |text: &str| Parameter { name: text.to_owned(), text: text.to_owned() };
        Some(Signature {
            parameters: operands.split(", ").map(parameter).collect(),
            comment: String::new(),
        })
    }
}

pub fn help(view: View<'_>, offset: usize) -> Option<SignatureHelp> {
    let call = Scope::at(view.text, offset).call()?;
    let Signature { parameters, comment } = Signature::of(view, &call)?;
    let (open, close) =
        if call.callee.kind() == TokenKind::Operator { ('(', ')') } else { ('<', '>') };
    let (mut label, mut marks) = (format!("{}{open}", call.callee.text()), Vec::new());
    for parameter in &parameters {
        if !marks.is_empty() {
            label += ", ";
        }
        let start = label.encode_utf16().count() as u32;
        label += &parameter.text;
        let mark = ParameterInformationLabel::Tuple((start, label.encode_utf16().count() as u32));
        marks.push(ParameterInformation { label: mark, documentation: None });
    }
    label.push(close);
    let active = match call.name {
        Some(name) => parameters.iter().position(|parameter| parameter.name == name),
        None if parameters.last().is_some_and(|last| last.name == "…") => {
            Some(call.argument.min(parameters.len() - 1))
        }
        None => Some(call.argument),
    };
    let signature = SignatureInformation {
        label,
        documentation: (!comment.is_empty()).then(|| comment.into()),
        parameters: Some(marks),
        active_parameter: None,
    };
    let active_parameter = active.map(|index| ActiveParameter::Int(index as u32));
    Some(SignatureHelp { signatures: vec![signature], active_signature: Some(0), active_parameter })
}

/// An argument that is named, or that is spelt like its parameter, gets none.
pub fn hints(view: View<'_>, bytes: Range<usize>) -> Vec<InlayHint> {
    let (mut hints, mut signatures) = (Vec::new(), FxHashMap::default());
    for node in view.text.tree().into_iter().flat_map(|tree| tree.root().descendants()) {
        let is_in_view = node.range().start <= bytes.end && bytes.start <= node.range().end;
        let (NodeKind::ClassUse, true) = (node.kind(), is_in_view) else { continue };
        let (Some(name), Some(arguments)) =
            (statements::name(node), node.child(NodeKind::Arguments))
        else {
            continue;
        };
        let statement =
            node.parent().filter(|it| it.kind() == NodeKind::Parents).and_then(Node::parent);
        let may_be_multiclass =
            statement.is_some_and(|it| matches!(it.kind(), NodeKind::Defm | NodeKind::Multiclass));
        let signature = signatures
            .entry((name.text(), may_be_multiclass))
            .or_insert_with(|| Signature::of_template(view, name.text(), may_be_multiclass));
        let positional = arguments.children().take_while(|&argument| !is_a_name(argument));
        for (argument, parameter) in positional.zip(signature.iter().flat_map(|it| &it.parameters))
        {
            if !argument.text().eq_ignore_ascii_case(&parameter.name) {
                hints.push(InlayHint {
                    position: view.text.position(argument.range().start),
                    label: format!("{} =", parameter.name).into(),
                    kind: Some(InlayHintKind::Parameter),
                    text_edits: None,
                    tooltip: None,
                    padding_left: None,
                    padding_right: Some(true),
                    data: None,
                });
            }
        }
    }
    hints
}

fn is_a_name(argument: Node<'_>) -> bool {
    let after = std::iter::successors(argument.tokens().next_back(), |token| token.next());
    after.skip(1).find(|token| !token.kind().is_trivia()).map(Token::text) == Some("=")
}
