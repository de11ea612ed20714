//! Semantic tokens. They cover keywords, strings and comments too, for clients that have no grammar.

use gen_lsp_types::{Position, SemanticToken, SemanticTokens};
use rustc_hash::FxHashMap;
use tdgen_dsl::lossless::TokenKind;
use tdgen_dsl::session::{Mention, NameKind};

use super::statements;
use crate::view::View;

pub const TYPES: [&str; 13] = [
    "keyword",
    "comment",
    "string",
    "number",
    "operator",
    "macro",
    "class",
    "function",
    "enumMember",
    "type",
    "property",
    "parameter",
    "variable",
];
pub const MODIFIERS: [&str; 1] = ["declaration"];

pub fn tokens(view: View<'_>) -> SemanticTokens {
    let mentions = view.mentions_in(0..view.text.as_str().len());
    let mentions: FxHashMap<_, _> =
        mentions.into_iter().map(|it| (it.place().offset, it)).collect();
    let (mut data, mut previous) = (Vec::new(), Position::default());
    for token in view.text.tree().into_iter().flat_map(|tree| tree.root().tokens()) {
        let mention = mentions.get(&token.range().start).copied();
        let mut is_declaration = mention.is_some_and(Mention::is_declaration);
        let name = match (token.kind(), mention.map(Mention::kind)) {
            (TokenKind::Keyword, _) => "keyword",
            (TokenKind::LineComment | TokenKind::BlockComment, _) => "comment",
            (TokenKind::String | TokenKind::Code, _) => "string",
            (TokenKind::Number, _) => "number",
            (TokenKind::Operator, _) => "operator",
            (TokenKind::Directive | TokenKind::MacroName, _) => "macro",
            (TokenKind::Label, _) | (_, Some(NameKind::Variable | NameKind::Global)) => "variable",
            (_, Some(NameKind::Class)) => "class",
            (_, Some(NameKind::Multiclass)) => "function",
            (_, Some(NameKind::Def)) => "enumMember",
            (_, Some(NameKind::Type)) => "type",
            (_, Some(NameKind::Field)) => "property",
            (_, Some(NameKind::Parameter)) => "parameter",
            (_, Some(NameKind::Text)) => {
                is_declaration = statements::maker_named_by(token).is_some();
                if is_declaration { "enumMember" } else { "string" }
            }
            (_, None) => continue,
        };
        let token_type = TYPES.iter().position(|&known| known == name).unwrap_or(0) as u32;
        // Few clients take a token of several lines.
        let mut offset = token.range().start;
        for line in token.text().split('\n') {
            let range = view.text.range(offset..offset + line.len());
            offset += line.len() + 1;
            if line.is_empty() {
                continue;
            }
            let delta_line = range.start.line - previous.line;
            data.push(SemanticToken {
                delta_line,
                delta_start: range.start.character
                    - if delta_line == 0 { previous.character } else { 0 },
                length: range.end.character - range.start.character,
                token_type,
                token_modifiers_bitset: u32::from(is_declaration),
            });
            previous = range.start;
        }
    }
    SemanticTokens { result_id: None, data }
}
