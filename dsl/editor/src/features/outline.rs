//! Symbols and folding.

use std::ops::Range;

use gen_lsp_types::{
    BaseSymbolInformation, DocumentSymbol, FoldingRange, FoldingRangeKind, SymbolInformation,
    SymbolKind,
};
use tdgen_dsl::lossless::{Node, NodeKind, TokenKind};
use tdgen_dsl::session::{NameKind, Place};
use tdgen_views::text::shortened;

use super::statements;
use crate::documents::Documents;
use crate::expansion::Expansion;
use crate::text::Text;

/// Clients read the symbols by recursion.
const DEEPEST: usize = 30;
const MOST_FOUND: usize = 200;

pub fn document_symbols(text: &Text) -> Vec<DocumentSymbol> {
    text.tree().map(|tree| symbols_in(text, tree.root(), 0)).unwrap_or_default()
}

/// What a `let` or an `if` holds stands in its place.
fn symbols_in(text: &Text, parent: Node<'_>, depth: usize) -> Vec<DocumentSymbol> {
    let mut symbols = Vec::new();
    for node in parent.children().filter(|_| depth < DEEPEST) {
        let kind = match node.kind() {
            NodeKind::Class => SymbolKind::Class,
            NodeKind::Multiclass => SymbolKind::Function,
            NodeKind::Def | NodeKind::Defm => SymbolKind::EnumMember,
            NodeKind::Defvar => SymbolKind::Variable,
            NodeKind::Defset | NodeKind::Foreach => SymbolKind::Array,
            NodeKind::Deftype => SymbolKind::TypeParameter,
            NodeKind::Field => SymbolKind::Field,
            NodeKind::Block | NodeKind::Body | NodeKind::Error | NodeKind::If | NodeKind::Let => {
                symbols.append(&mut symbols_in(text, node, depth + 1));
                continue;
            }
            _ => continue,
        };
        let Some(name) = statements::name(node).map(statements::on_one_line) else { continue };
        let detail = node
            .child(NodeKind::Parents)
            .or(node.child(NodeKind::Type))
            .map(statements::on_one_line);
        #[expect(deprecated, reason = "the type has no default for it")]
        symbols.push(DocumentSymbol {
            name: if node.kind() == NodeKind::Foreach { format!("foreach {name}") } else { name },
            detail: detail.map(|detail| shortened(detail, 80)),
            kind,
            tags: None,
            deprecated: None,
            range: text.range(node.range()),
            selection_range: text.range(statements::name_bytes(node)),
            children: Some(symbols_in(text, node, depth + 1)),
        });
    }
    symbols
}

struct Found<'a> {
    name: &'a str,
    kind: SymbolKind,
    expansion: &'a Expansion,
    place: Place<'a>,
}

/// Those whose names hold `query`, in any case, and the shortest first. A def is at the outermost
/// statement that made it.
pub fn workspace_symbols<'a>(
    expansions: impl Iterator<Item = &'a Expansion>,
    documents: &Documents,
    query: &str,
) -> Vec<SymbolInformation> {
    let query = query.to_ascii_lowercase();
    let matches = |name: &str| name.to_ascii_lowercase().contains(&query);
    let mut found = Vec::new();
    for expansion in expansions {
        for mention in expansion.session.mentions().filter(|it| it.is_declaration()) {
            let kind = match mention.kind() {
                NameKind::Class => SymbolKind::Class,
                NameKind::Multiclass => SymbolKind::Function,
                NameKind::Global => SymbolKind::Variable,
                NameKind::Type => SymbolKind::TypeParameter,
                _ => continue,
            };
            if matches(mention.name()) {
                found.push(Found { name: mention.name(), kind, expansion, place: mention.place() });
            }
        }
        let defs = expansion.session.records().defs_in_source_order();
        for def in defs.filter(|def| !def.is_anonymous() && matches(def.name())) {
            let Some(outermost) = def.origins().pop() else { continue };
            let place = expansion.session.place(outermost.position());
            found.push(Found { name: def.name(), kind: SymbolKind::EnumMember, expansion, place });
        }
    }
    found.sort_by_key(|it| (it.name.len(), it.name, it.place.offset));
    found.dedup_by_key(|it| (it.name, it.expansion.id(it.place.path), it.place.offset));
    let symbol = |Found { name, kind, expansion, place }: Found| {
        let base =
            BaseSymbolInformation { name: name.to_owned(), kind, tags: None, container_name: None };
        let location = expansion.span(place, 0).location(documents)?;
        #[expect(deprecated, reason = "the type has no default for it")]
        Some(SymbolInformation { deprecated: None, location, base_symbol_information: base })
    };
    found.into_iter().take(MOST_FOUND).filter_map(symbol).collect()
}

/// Brackets, code, comments and `#ifdef` regions. The line that closes one stays in view.
pub fn folds(text: &Text) -> Vec<FoldingRange> {
    let mut folds = Vec::new();
    let mut add = |lines: Range<usize>, kind| {
        let (start_line, end_line) = (lines.start as u32, lines.end.saturating_sub(1) as u32);
        if start_line < end_line {
            folds.push(FoldingRange { start_line, end_line, kind, ..FoldingRange::default() });
        }
    };
    let (mut brackets, mut regions, mut comment) = (Vec::new(), Vec::new(), 0..0);
    for token in text.tree().into_iter().flat_map(|tree| tree.root().tokens()) {
        let (line, last) = (text.line_of(token.range().start), text.line_of(token.range().end));
        match (token.kind(), token.text()) {
            (TokenKind::Punctuation, "{" | "[") => brackets.push(line),
            (TokenKind::Punctuation, "}" | "]") => add(brackets.pop().unwrap_or(line)..line, None),
            (TokenKind::Code, _) => add(line..last, None),
            (TokenKind::BlockComment, _) => add(line..last + 1, Some(FoldingRangeKind::Comment)),
            (TokenKind::LineComment, _)
                if text.as_str()[text.line(line)].trim_start().starts_with("//") =>
            {
                if line != comment.end {
                    add(
                        std::mem::replace(&mut comment, line..line),
                        Some(FoldingRangeKind::Comment),
                    );
                }
                comment.end = line + 1;
            }
            (TokenKind::Directive, directive) => {
                if matches!(directive, "#else" | "#endif") {
                    add(regions.pop().unwrap_or(line)..line, Some(FoldingRangeKind::Region));
                }
                if matches!(directive, "#ifdef" | "#ifndef" | "#else") {
                    regions.push(line);
                }
            }
            _ => {}
        }
    }
    add(comment, Some(FoldingRangeKind::Comment));
    folds.sort_by_key(|fold| fold.start_line);
    folds
}
