//! Reads PTX as td-llc lays it out: a statement on each line, or a few within braces.

use std::collections::HashMap;

#[derive(Default)]
pub struct Module<'a> {
    pub variables: Vec<Declaration<'a>>,
    pub functions: Vec<Function<'a>>,
}

#[derive(Default)]
pub struct Function<'a> {
    pub name: &'a str,
    pub is_kernel: bool,
    pub result: Option<Declaration<'a>>,
    pub parameters: Vec<Declaration<'a>>,
    pub statements: Vec<Statement<'a>>,
    /// The index of the statement after each.
    pub labels: HashMap<&'a str, usize>,
}

pub struct Declaration<'a> {
    pub name: &'a str,
    pub space: &'a str,
    pub alignment: u64,
    pub element_size: usize,
    pub size: usize,
    pub initializer: Vec<&'a str>,
}

pub enum Statement<'a> {
    Declaration(Declaration<'a>),
    Instruction(Instruction<'a>),
}

pub struct Instruction<'a> {
    pub text: &'a str,
    /// The predicate, and the value that it must have.
    pub guard: Option<(&'a str, bool)>,
    /// `add.rn.f32` is `add`, `rn` and `f32`.
    pub words: Vec<&'a str>,
    /// Each with any brackets around it.
    pub operands: Vec<&'a str>,
}

impl Instruction<'_> {
    pub fn has(&self, word: &str) -> bool {
        self.words[1..].contains(&word)
    }
}

pub fn module(text: &str) -> Module<'_> {
    let mut module = Module::default();
    // An empty line comes before each thing outside functions.
    for item in text.split("\n\n").skip(1).map(str::trim) {
        match item.split_once("\n{\n") {
            Some((head, body)) => module.functions.push(function(head, body)),
            None if item.contains(".func") || item.contains(".entry") => {}
            None => module.variables.push(declaration(item.trim_end_matches(';'))),
        }
    }
    module
}

fn function<'a>(head: &'a str, body: &'a str) -> Function<'a> {
    let (before, parameters) = head.rsplit_once('(').unwrap();
    let mut function = Function {
        name: before.rsplit(' ').next().unwrap(),
        is_kernel: before.contains(".entry"),
        result: before.split(['(', ')']).nth(1).map(declaration),
        parameters: members(parameters.split(')').next().unwrap())
            .into_iter()
            .map(declaration)
            .collect(),
        ..Function::default()
    };
    for text in body.split(['\n', ';']).map(|text| text.trim_start_matches(['{', '}', ' ', '\t'])) {
        if let Some(label) = text.strip_suffix(':') {
            function.labels.insert(label, function.statements.len());
        } else if text.starts_with(".local") || text.starts_with(".param") {
            function.statements.push(Statement::Declaration(declaration(text)));
        } else if !text.is_empty() && !text.starts_with(".reg") && !text.contains(".callprototype")
        {
            function.statements.push(Statement::Instruction(instruction(text)));
        }
    }
    function
}

fn declaration(text: &str) -> Declaration<'_> {
    let (text, initializer) = text.split_once(" = ").unwrap_or((text, ""));
    let words =
        text.split_whitespace().skip_while(|word| [".visible", ".weak", ".extern"].contains(word));
    let words: Vec<_> = words.collect();
    let [space, ref alignment @ .., ty, name] = words[..] else { panic!("cannot read `{text}`") };
    let element_size = ty[2..].parse::<usize>().unwrap() / 8;
    let (name, count) = name.trim_end_matches(']').split_once('[').unwrap_or((name, "1"));
    // A launch would give the size that is left out.
    let count = if count.is_empty() { 1024 } else { count.parse().unwrap() };
    Declaration {
        name,
        space: &space[1..],
        alignment: alignment.get(1).map_or(element_size as u64, |bytes| bytes.parse().unwrap()),
        element_size,
        size: element_size * count,
        initializer: members(initializer),
    }
}

fn instruction(text: &str) -> Instruction<'_> {
    let (guard, rest) = match text.strip_prefix('@').and_then(|rest| rest.split_once(' ')) {
        Some((guard, rest)) => {
            (Some((guard.trim_start_matches('!'), !guard.starts_with('!'))), rest)
        }
        None => (None, text),
    };
    let (mnemonic, operands) = rest.split_once(' ').unwrap_or((rest, ""));
    Instruction { text, guard, words: mnemonic.split('.').collect(), operands: split(operands) }
}

/// What is between the commas of a list, with or without brackets around it.
pub fn members(list: &str) -> Vec<&str> {
    split(if list.starts_with(['{', '[', '(']) { &list[1..list.len() - 1] } else { list })
}

/// Cuts at each comma that is in no brackets.
fn split(list: &str) -> Vec<&str> {
    let mut depth = 0;
    let parts = list.split(|c| {
        depth += i32::from(matches!(c, '{' | '[' | '(')) - i32::from(matches!(c, '}' | ']' | ')'));
        c == ',' && depth == 0
    });
    parts.map(str::trim).filter(|part| !part.is_empty()).collect()
}
