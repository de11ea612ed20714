//! What surrounds a place, told from the tokens before it alone. The statement that is being typed
//! seldom parses, so neither the tree nor the evaluator knows it.

use tdgen_dsl::lossless::{Token, TokenKind};
use tdgen_dsl::session::NameKind;

use crate::text::Text;

pub struct Scope<'t> {
    /// The file, and then each bracket that is open.
    frames: Vec<Frame<'t>>,
    pub offset: usize,
    /// The last token that counts.
    pub previous: Option<Token<'t>>,
}

/// A name that the text around a place declares.
#[derive(Clone, Copy)]
pub struct Local<'t> {
    pub name: Token<'t>,
    pub kind: NameKind,
    /// The class in its type.
    pub class: Option<&'t str>,
}

impl Local<'_> {
    /// Where the value of a variable ends, or the list that it runs over.
    pub fn end_of_value(self) -> Option<usize> {
        let after = std::iter::successors(self.name.next(), |token| token.next());
        let mut depth = 0_usize;
        for token in after.filter(|token| !token.kind().is_trivia()).skip(1) {
            match token.text() {
                "," | ";" | "in" if depth == 0 => return Some(token.range().start),
                "(" | "[" | "{" | "<" => depth += 1,
                ")" | "]" | "}" | ">" => depth = depth.checked_sub(1)?,
                _ => {}
            }
        }
        None
    }
}

/// The class, multiclass or operator in whose arguments a place is.
pub struct Call<'t> {
    pub callee: Token<'t>,
    pub argument: usize,
    /// That of the argument, as in `name = `.
    pub name: Option<&'t str>,
    pub is_multiclass: bool,
}

/// What can come next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expected {
    Statement,
    BodyItem,
    NewName,
    Type,
    Class,
    Multiclass,
    MulticlassOrClass,
    FieldToSet,
    FieldAfterDot,
    Value,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Bracket {
    #[default]
    Block,
    Body,
    Parameters,
    Arguments,
    /// After `list`, `bits` or an operator.
    Type,
    Operands,
    Other,
}

#[derive(Default)]
struct Frame<'t> {
    bracket: Bracket,
    /// The name or the operator before the bracket.
    head: Option<Token<'t>>,
    locals: Vec<Local<'t>>,
    commas: usize,
    statement: Statement<'t>,
    /// The latest `a.b.c`, `Class<…>.b` or `!cast<Class>(…).b`, without its brackets.
    chain: Vec<Token<'t>>,
    operator: Option<Token<'t>>,
}

/// A statement, an item of a body, or in other brackets what stands between two commas.
#[derive(Default)]
struct Statement<'t> {
    first: Option<Token<'t>>,
    has_equals: bool,
    has_colon: bool,
    parents: Vec<&'t str>,
    /// Its parameters, and the variables of the loops that it is the body of.
    locals: Vec<Local<'t>>,
}

impl<'t> Statement<'t> {
    fn keyword(&self) -> &'t str {
        self.first.filter(|first| first.kind() == TokenKind::Keyword).map_or("", Token::text)
    }
}

impl<'t> Scope<'t> {
    /// Reads the tokens that end at `offset` or before it.
    pub fn at(text: &'t Text, offset: usize) -> Scope<'t> {
        let mut scope = Scope { frames: vec![Frame::default()], offset, previous: None };
        let tokens = text.tree().into_iter().flat_map(|tree| tree.root().tokens());
        for token in tokens.take_while(|token| token.range().end <= offset) {
            if !token.kind().is_trivia() {
                scope.read(token);
                scope.previous = Some(token);
            }
        }
        scope
    }

    fn top(&self) -> &Frame<'t> {
        &self.frames[self.frames.len() - 1]
    }

    fn top_mut(&mut self) -> &mut Frame<'t> {
        let last = self.frames.len() - 1;
        &mut self.frames[last]
    }

    fn previous_text(&self) -> &'t str {
        self.previous.map_or("", Token::text)
    }

    fn read(&mut self, token: Token<'t>) {
        let text = token.text();
        if token.kind() == TokenKind::Keyword && starts_a_statement(text) {
            // Whatever came before it is over, even if it is unfinished.
            self.close_all_but_braces();
            if self.top().statement.first.is_some() {
                self.top_mut().statement = Statement::default();
            }
        }
        if token.kind() == TokenKind::Identifier {
            self.read_name(token);
        }
        self.top_mut().statement.first.get_or_insert(token);
        let holds_statements = matches!(self.top().bracket, Bracket::Block | Bracket::Body);
        match text {
            "(" | "[" | "{" | "<" => self.open(text),
            ")" | "]" | ">" if !holds_statements => self.close(),
            "}" if !holds_statements => self.close(),
            "}" if self.frames.len() > 1 => {
                self.frames.pop();
                self.top_mut().statement = Statement::default();
            }
            ";" => {
                self.close_all_but_braces();
                self.top_mut().statement = Statement::default();
            }
            "," if holds_statements => self.top_mut().statement.has_equals = false,
            "," => {
                self.top_mut().commas += 1;
                self.top_mut().statement = Statement::default();
            }
            "=" => self.top_mut().statement.has_equals = true,
            ":" => self.top_mut().statement.has_colon = true,
            "in" | "then" | "else" => {
                self.close_all_but_braces();
                let locals = std::mem::take(&mut self.top_mut().statement.locals);
                self.top_mut().statement = Statement { locals, ..Statement::default() };
            }
            _ if token.kind() == TokenKind::Operator => {
                self.top_mut().chain.clear();
                self.top_mut().operator = Some(token);
            }
            _ if token.kind() == TokenKind::String && self.previous_text() == "include" => {
                self.top_mut().statement = Statement::default();
            }
            _ if token.kind() == TokenKind::Keyword => self.top_mut().chain.clear(),
            _ => {}
        }
    }

    fn read_name(&mut self, name: Token<'t>) {
        let (expected, previous) = (self.expected(), self.previous_text());
        let class = self.top().chain.last().map(|class| class.text());
        let local = |kind, class| Local { name, kind, class };
        let outer = self.frames.len().saturating_sub(2);
        let frame = self.top_mut();
        match (expected, frame.bracket) {
            (Expected::Class | Expected::Multiclass | Expected::MulticlassOrClass, _) => {
                frame.statement.parents.push(name.text());
            }
            (Expected::NewName, _) if previous == "foreach" => {
                frame.statement.locals.push(local(NameKind::Variable, None));
            }
            (Expected::NewName, Bracket::Operands) => {
                frame.locals.push(local(NameKind::Variable, None))
            }
            (Expected::NewName, _) if previous == "defvar" => {
                frame.locals.push(local(NameKind::Variable, None));
            }
            (Expected::NewName, Bracket::Body) => frame.locals.push(local(NameKind::Field, class)),
            (Expected::NewName, Bracket::Parameters) => {
                self.frames[outer].statement.locals.push(local(NameKind::Parameter, class));
            }
            _ => {}
        }
        let frame = self.top_mut();
        if previous != "." {
            frame.chain.clear();
        }
        frame.chain.push(name);
        frame.operator = None;
    }

    fn open(&mut self, opener: &str) {
        let (frame, previous) = (self.top(), self.previous_text());
        let (keyword, in_block) = (frame.statement.keyword(), frame.bracket == Bracket::Block);
        let follows_a_name = self.previous.is_some_and(|it| it.kind() == TokenKind::Identifier);
        let bracket = match opener {
            "{" if in_block && matches!(keyword, "class" | "def") => Bracket::Body,
            "{" if in_block && matches!(keyword, "multiclass" | "defset") => Bracket::Block,
            "{" if matches!(previous, "in" | "then" | "else") => Bracket::Block,
            "<" if in_block
                && matches!(keyword, "class" | "multiclass")
                && !frame.statement.has_colon =>
            {
                Bracket::Parameters
            }
            "<" if follows_a_name => Bracket::Arguments,
            "<" => Bracket::Type,
            "(" if frame.operator.is_some() => Bracket::Operands,
            _ => Bracket::Other,
        };
        let head = if bracket == Bracket::Operands {
            self.top_mut().operator.take()
        } else {
            self.previous
        };
        self.frames.push(Frame { bracket, head, ..Frame::default() });
    }

    fn close(&mut self) {
        let Some(Frame { bracket, head, chain, .. }) = self.frames.pop() else { return };
        let is_list = bracket == Bracket::Other
            && head.is_some_and(|it| matches!(it.text(), "=" | "," | "("));
        if bracket == Bracket::Type || is_list {
            self.top_mut().chain = chain;
        }
    }

    fn close_all_but_braces(&mut self) {
        while !matches!(self.top().bracket, Bracket::Block | Bracket::Body) {
            self.frames.pop();
        }
    }

    pub fn expected(&self) -> Expected {
        let (frame, previous) = (self.top(), self.previous_text());
        let (statement, keyword) = (&frame.statement, frame.statement.keyword());
        let is_at_start = statement.first.is_none() || previous == "field";
        let is_declaration = !statement.has_equals && !matches!(keyword, "assert" | "dump");
        match frame.bracket {
            _ if previous == "." => Expected::FieldAfterDot,
            _ if matches!(previous, "class" | "multiclass" | "defvar" | "deftype" | "foreach") => {
                Expected::NewName
            }
            _ if matches!(previous, "def" | "defm") => Expected::NewName,
            Bracket::Block | Bracket::Body if keyword == "let" && !statement.has_equals => {
                Expected::FieldToSet
            }
            Bracket::Block if is_at_start => Expected::Statement,
            Bracket::Block if statement.has_colon && matches!(previous, ":" | ",") => match keyword
            {
                "defm" if previous == "," => Expected::MulticlassOrClass,
                "defm" | "multiclass" => Expected::Multiclass,
                _ => Expected::Class,
            },
            Bracket::Block if previous == "defset" || (keyword == "deftype" && previous == "=") => {
                Expected::Type
            }
            Bracket::Body if is_at_start => Expected::BodyItem,
            Bracket::Parameters if is_at_start => Expected::Type,
            Bracket::Body | Bracket::Parameters if is_declaration => Expected::NewName,
            Bracket::Type => Expected::Type,
            Bracket::Operands if is_at_start && binds_a_variable(frame) => Expected::NewName,
            _ => Expected::Value,
        }
    }

    /// The innermost first.
    pub fn locals(&self) -> impl Iterator<Item = Local<'t>> {
        let of_frame = |frame: &Frame<'t>| [&frame.locals[..], &frame.statement.locals].concat();
        self.frames.iter().flat_map(of_frame).rev()
    }

    /// What the record that is being defined inherits from, as far as that is written yet.
    pub fn parents(&self) -> &[&'t str] {
        let mut statements = self.frames.iter().rev().map(|frame| &frame.statement);
        let record = statements.find(|statement| matches!(statement.keyword(), "class" | "def"));
        record.map_or(&[], |statement| &statement.parents)
    }

    pub fn is_in_body(&self) -> bool {
        self.frames.iter().any(|frame| frame.bracket == Bracket::Body)
    }

    /// Whether `NAME` means anything here.
    pub fn is_in_template(&self) -> bool {
        self.frames.iter().any(|frame| matches!(frame.statement.keyword(), "class" | "multiclass"))
    }

    /// The names before a `.`.
    pub fn chain(&self) -> &[Token<'t>] {
        &self.top().chain
    }

    /// The innermost.
    pub fn call(&self) -> Option<Call<'t>> {
        let is_call =
            |frame: &Frame| matches!(frame.bracket, Bracket::Arguments | Bracket::Operands);
        let index = self.frames.iter().rposition(is_call)?;
        let (frame, outer) = (&self.frames[index], &self.frames[index - 1].statement);
        let name = frame.statement.first.filter(|_| frame.statement.has_equals).map(Token::text);
        let is_multiclass = matches!(outer.keyword(), "defm" | "multiclass");
        Some(Call { callee: frame.head?, argument: frame.commas, name, is_multiclass })
    }

    /// Whether an argument of a class or a multiclass starts here.
    pub fn is_at_argument(&self) -> bool {
        self.top().bracket == Bracket::Arguments && self.top().statement.first.is_none()
    }
}

fn starts_a_statement(keyword: &str) -> bool {
    keyword.starts_with("def")
        || matches!(keyword, "assert" | "class" | "dump" | "foreach" | "if" | "let" | "multiclass")
}

fn binds_a_variable(operands: &Frame<'_>) -> bool {
    match operands.head.map_or("", Token::text) {
        "!foreach" | "!filter" | "!sort" => operands.commas == 0,
        "!foldl" => matches!(operands.commas, 2 | 3),
        _ => false,
    }
}
