//! Runs the grammar on one statement at a time, and finds where to go on when that fails.
//!
//! A statement that fails is split into its *head* and its *contents*: a block, a body, or what
//! follows `in` or `then`. The grammar then gets the head alone, and each item of the contents. No
//! value holds a `;` or a statement's keyword, so those show where a broken part ends.

use pest::Parser;
use pest::error::Error;

use super::nodes::NodeBuilder;
use super::tokenize::Lexed;
use super::{MOST_FAILURES, NodeData, NodeKind, TokenKind};
use crate::diagnostic::Problem;
use crate::syntax::expected::{failed_at, syntax_error};
use crate::syntax::grammar::{Grammar, Rule};
use crate::syntax::pairs::{self, Children, Match};
use crate::syntax::token::symbol;

/// Each broken statement around an error has been read in vain. This bounds that work, as a multiple
/// of the file's length.
const MOST_REREADINGS: usize = 32;

pub(super) fn parse(lexed: &Lexed, problems: &mut Vec<Problem>) -> Vec<NodeData> {
    let (symbols, nodes) = (lexed.chunk.symbols.as_slice(), NodeBuilder::new(lexed));
    let mut reader =
        Reader { lexed, symbols, at: 0, failures: 0, read_in_vain: 0, nodes, problems };
    while reader.at < symbols.len() {
        reader.item(Rule::one_statement);
    }
    reader.nodes.finish()
}

struct Reader<'a> {
    lexed: &'a Lexed,
    symbols: &'a [u8],
    at: usize,
    failures: usize,
    read_in_vain: usize,
    nodes: NodeBuilder<'a>,
    problems: &'a mut Vec<Problem>,
}

/// Where the head of a statement, or an item of a body, cannot go on.
struct Stop {
    at: usize,
    symbol: Option<u8>,
    /// The outermost `{` that is still open there, and so is no part of a value.
    open_brace: Option<usize>,
}

impl Reader<'_> {
    fn peek(&self) -> Option<u8> {
        self.symbols.get(self.at).copied()
    }

    /// Takes at least one symbol. `rule` is that for a statement, or for an item of a body.
    fn item(&mut self, rule: Rule) {
        if self.failures >= MOST_FAILURES
            || self.read_in_vain / MOST_REREADINGS > self.symbols.len()
        {
            self.report_here("there are too many errors to read on");
            return self.skip_to(self.symbols.len());
        }
        let shown = &self.symbols[self.at..self.horizon(self.at)];
        match run(rule, shown, self.at) {
            Ok(matches) => self.at = self.nodes.item(Children(&matches).required()),
            Err(error) => {
                self.failures += 1;
                self.read_in_vain += shown.len();
                self.report(*syntax_error(&self.lexed.chunk, &self.lexed.texts, &error, self.at));
                match rule {
                    Rule::one_statement => self.broken_statement(),
                    _ => self.broken_body_item(self.at + failed_at(&error)),
                }
            }
        }
    }

    /// How far the grammar must see from `start`. pest's errors copy all that it was shown.
    fn horizon(&self, start: usize) -> usize {
        let mut depth = 0_usize;
        for at in start..self.symbols.len() - 1 {
            match self.symbols[at] {
                b'{' => depth += 1,
                b'}' => depth = depth.saturating_sub(1),
                _ => {}
            }
            let next = self.symbols[at + 1];
            let has_ended = match self.symbols[at] {
                b';' => next != symbol::ELSE,
                b'}' => symbol::STATEMENT_KEYWORDS.contains(&next),
                _ => false,
            };
            if depth == 0 && has_ended {
                return at + 2;
            }
        }
        self.symbols.len()
    }

    fn next_stop(&self) -> Stop {
        let (mut depth, mut open_brace) = (0_usize, None);
        for at in self.at..self.symbols.len() {
            let symbol = self.symbols[at];
            let is_keyword = at > self.at && symbol::STATEMENT_KEYWORDS.contains(&symbol);
            let is_stray_brace = symbol == b'}' && depth == 0;
            if is_keyword || is_stray_brace || matches!(symbol, b';' | symbol::IN | symbol::THEN) {
                return Stop { at, symbol: Some(symbol), open_brace };
            }
            match symbol {
                b'{' => depth += 1,
                b'}' => depth -= 1,
                _ => {}
            }
            open_brace = if depth == 0 { None } else { open_brace.or(Some(at)) };
        }
        Stop { at: self.symbols.len(), symbol: None, open_brace }
    }

    /// Where a broken part without contents ends.
    fn end_at(&self, stop: &Stop) -> usize {
        if stop.symbol == Some(b';') || stop.at == self.at { stop.at + 1 } else { stop.at }
    }

    fn broken_body_item(&mut self, failed_at: usize) {
        let end = self.end_at(&self.next_stop());
        // Where only a `;` is missing, the next item starts at the failure.
        let next_is_whole = (self.at + 1..end).contains(&failed_at)
            && run(Rule::one_body_item, &self.symbols[failed_at..end], failed_at).is_ok();
        self.skip_to(if next_is_whole { failed_at } else { end });
    }

    fn broken_statement(&mut self) {
        let (kind, stop) = (kind_of_statement(self.symbols[self.at]), self.next_stop());
        self.nodes.open(kind, self.at);
        if matches!(stop.symbol, Some(symbol::IN | symbol::THEN)) {
            self.head(kind, stop.at + 1, b"{}");
            self.branch();
            if kind == NodeKind::If && self.peek() == Some(symbol::ELSE) {
                self.at += 1;
                self.branch();
            }
        } else if let Some(brace) = stop.open_brace
            && let Some(contents) = contents_of(kind, &stop)
        {
            self.head(kind, brace, b"{}");
            self.braces(contents);
        } else {
            self.head(kind, self.end_at(&stop), b";");
        }
        self.nodes.close(self.at);
    }

    /// Reads up to `end`, as a statement that `ending` would make whole.
    fn head(&mut self, kind: NodeKind, end: usize, ending: &[u8]) {
        if kind != NodeKind::Error {
            let whole = [&self.symbols[self.at..end], ending].concat();
            match run(Rule::one_statement, &whole, self.at) {
                Ok(matches) => self.nodes.add_all(Children(&matches).required().children(), end),
                Err(_) => self.nodes.leaf(NodeKind::Error, self.at..end),
            }
        }
        self.at = end;
    }

    /// What follows `in`, `then` or `else`.
    fn branch(&mut self) {
        match self.peek() {
            Some(b'{') => self.braces(NodeKind::Block),
            None | Some(b'}') => self.report_here("expected a statement"),
            Some(_) => self.item(Rule::one_statement),
        }
    }

    /// `kind` is `Block` or `Body`.
    fn braces(&mut self, kind: NodeKind) {
        self.nodes.open(kind, self.at);
        self.at += 1;
        while self.peek().is_some_and(|next| next != b'}') {
            match kind {
                NodeKind::Block => self.item(Rule::one_statement),
                _ if self.is_past_body() => break,
                _ => self.item(Rule::one_body_item),
            }
        }
        if self.peek() == Some(b'}') {
            self.at += 1;
        } else {
            self.report_here("expected `}`");
        }
        self.nodes.close(self.at);
    }

    /// Whether what starts here can only be a statement.
    fn is_past_body(&self) -> bool {
        match kind_of_statement(self.symbols[self.at]) {
            NodeKind::Let => self.next_stop().symbol == Some(symbol::IN),
            kind => never_stands_in_a_body(kind),
        }
    }

    fn skip_to(&mut self, end: usize) {
        self.nodes.leaf(NodeKind::Error, self.at..end);
        self.at = end;
    }

    fn report_here(&mut self, message: &str) {
        self.report(*Problem::error(self.lexed.chunk.span(self.at, self.at), message));
    }

    /// The lexer has already said what is wrong with an invalid token.
    fn report(&mut self, problem: Problem) {
        let tokens = &self.lexed.tokens;
        let index = tokens.partition_point(|token| token.bytes.end <= problem.span.start as usize);
        if tokens.get(index).is_none_or(|token| token.kind != TokenKind::Invalid) {
            self.problems.push(problem);
        }
    }
}

/// Matches `rule` at the start of `symbols`, which start at `offset` in the chunk.
fn run(rule: Rule, symbols: &[u8], offset: usize) -> Result<Vec<Match>, Box<Error<Rule>>> {
    let symbols = String::from_utf8_lossy(symbols);
    Ok(pairs::flatten(Grammar::parse(rule, &symbols)?, offset))
}

/// What the braces of such a statement hold.
fn contents_of(kind: NodeKind, stop: &Stop) -> Option<NodeKind> {
    use NodeKind::{Block, Body, Class, Def, Defset, Error, Foreach, If, Let, Multiclass};
    match (kind, stop.symbol.map(kind_of_statement)) {
        (Error, Some(first)) if never_stands_in_a_body(first) => Some(Block),
        (Class | Def | Error, _) => Some(Body),
        (Defset | Foreach | If | Let | Multiclass, _) => Some(Block),
        _ => None,
    }
}

fn never_stands_in_a_body(kind: NodeKind) -> bool {
    use NodeKind::{Class, Def, Defm, Defset, Deftype, Foreach, If, Multiclass};
    matches!(kind, Class | Def | Defm | Defset | Deftype | Foreach | If | Multiclass)
}

fn kind_of_statement(keyword: u8) -> NodeKind {
    match keyword {
        symbol::ASSERT => NodeKind::Assert,
        symbol::CLASS => NodeKind::Class,
        symbol::DEF => NodeKind::Def,
        symbol::DEFM => NodeKind::Defm,
        symbol::DEFSET => NodeKind::Defset,
        symbol::DEFTYPE => NodeKind::Deftype,
        symbol::DEFVAR => NodeKind::Defvar,
        symbol::DUMP => NodeKind::Dump,
        symbol::FOREACH => NodeKind::Foreach,
        symbol::IF => NodeKind::If,
        symbol::LET => NodeKind::Let,
        symbol::MULTICLASS => NodeKind::Multiclass,
        _ => NodeKind::Error,
    }
}
