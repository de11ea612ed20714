//! Reads the blocks of a function, and gives their names and those of values numbers.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::cursor::Cursor;
use super::lexer::{Kind, Token};
use super::{Block, BlockId, Function, Instruction, LocalId, Operand, Operation, Shape, Source};
use crate::error::{Fallible, Position};

/// `%0` and `%"0"` are different values, but `%a` and `%"a"` are the same.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Name {
    Number(u64),
    Text(SmallVec<[u8; 16]>),
}

impl Name {
    fn of(token: &Token) -> Self {
        let text = token.text.strip_prefix('%').unwrap_or(token.text);
        match text.parse() {
            Ok(number) => Self::Number(number),
            Err(_) if text.starts_with('"') => Self::Text(token.bytes().into()),
            Err(_) => Self::Text(text.as_bytes().into()),
        }
    }
}

/// A value or a block. It may be used before it is defined.
struct Local {
    /// `Void` for a block.
    shape: Shape,
    /// The index of its id.
    number: usize,
    is_defined: bool,
    first_mention: Position,
}

#[derive(Default)]
pub(super) struct Body {
    locals: FxHashMap<Name, Local>,
    use_counts: Vec<usize>,
    blocks: Vec<Block>,
    /// The number that the next value or block without a name gets.
    next_number: u64,
    /// Whether a constant expression is being read, which cannot name a value.
    pub is_in_constant: bool,
}

impl Body {
    /// Reads from `{` to `}`.
    pub fn read(mut self, cursor: &mut Cursor, function: &mut Function) -> Fallible<()> {
        cursor.expect("{")?;
        while self.blocks.is_empty() || !cursor.eat("}") {
            let label = (cursor.peek().kind == Kind::Label).then(|| cursor.advance());
            let number = self.define(label, &Shape::Void)?;
            self.blocks[number] = self.block(cursor, &function.signature.result.shape)?;
        }
        let undefined = self.locals.iter().filter(|(_, local)| !local.is_defined);
        if let Some((name, local)) = undefined.min_by_key(|(_, local)| local.first_mention.0) {
            let name = match name {
                Name::Number(number) => number.to_string(),
                Name::Text(text) => String::from_utf8_lossy(text).into_owned(),
            };
            return Err(local.first_mention.error(format!("`%{name}` is not defined")));
        }
        (function.blocks, function.use_counts) = (self.blocks, self.use_counts);
        Ok(())
    }

    fn block(&mut self, cursor: &mut Cursor, result: &Shape) -> Fallible<Block> {
        let mut instructions: Vec<Instruction> = Vec::new();
        loop {
            if cursor.peek().text.starts_with("#dbg_") {
                cursor.advance();
                cursor.skip()?;
                continue;
            }
            let name = (cursor.peek().kind == Kind::Named('%')).then(|| cursor.advance());
            if name.is_some() {
                cursor.expect("=")?;
            }
            let mut instruction = self.instruction(cursor, result)?;
            cursor.skip_attachments()?;
            let Instruction { opcode, position, .. } = instruction;
            match (name, &instruction.shape) {
                (Some(name), Shape::Void) => {
                    return Err(name
                        .position
                        .error(format!("this {opcode} has no result to name")));
                }
                (None, Shape::Void) => {}
                (_, shape) => instruction.defines = Some(LocalId(self.define(name, shape)?)),
            }
            let is_phi = |it: &Instruction| matches!(it.operation, Operation::Phi(_));
            if is_phi(&instruction) && !instructions.last().is_none_or(is_phi) {
                return Err(position.error("a `phi` must come before the rest of its block"));
            }
            instructions.push(instruction);
            if matches!(opcode, "ret" | "br" | "switch" | "unreachable") {
                instructions.shrink_to_fit();
                return Ok(Block { instructions });
            }
        }
    }

    /// Defines a value, or with `Void` a block, and gives its number.
    pub fn define(&mut self, token: Option<Token>, shape: &Shape) -> Fallible<usize> {
        let name = token.map_or(Name::Number(self.next_number), |token| Name::of(&token));
        let (text, position) = token.map_or(("", Position::default()), |t| (t.text, t.position));
        if let Name::Number(number) = name {
            if number < self.next_number {
                let next = self.next_number;
                let message = format!("`{text}` is out of order: the next number is %{next}");
                return Err(position.error(message));
            }
            self.next_number = number.saturating_add(1);
        }
        let local = self.local(name, shape, position);
        if local.is_defined {
            return Err(position.error(format!("`{text}` is defined twice")));
        }
        if local.shape != *shape {
            let message = format!("this is {}, not {}", described(shape), described(&local.shape));
            return Err(local.first_mention.error(message));
        }
        local.is_defined = true;
        Ok(local.number)
    }

    fn local(&mut self, name: Name, shape: &Shape, position: Position) -> &mut Local {
        self.locals.entry(name).or_insert_with(|| {
            let number = if *shape == Shape::Void {
                self.blocks.push(Block::default());
                self.blocks.len() - 1
            } else {
                self.use_counts.push(0);
                self.use_counts.len() - 1
            };
            Local { shape: shape.clone(), number, is_defined: false, first_mention: position }
        })
    }

    /// Reads a `%name`, which must have this shape.
    fn mention(&mut self, cursor: &mut Cursor, shape: &Shape) -> Fallible<usize> {
        let token = cursor.expect_kind(Kind::Named('%'), "a name such as `%a`")?;
        let local = self.local(Name::of(&token), shape, token.position);
        if local.shape != *shape {
            let (is, not) = (described(&local.shape), described(shape));
            return Err(token.position.error(format!("`{}` is {is}, not {not}", token.text)));
        }
        Ok(local.number)
    }

    pub fn block_name(&mut self, cursor: &mut Cursor) -> Fallible<BlockId> {
        self.mention(cursor, &Shape::Void).map(BlockId)
    }

    /// Reads `label %name`.
    pub fn branch_target(&mut self, cursor: &mut Cursor) -> Fallible<BlockId> {
        cursor.expect("label")?;
        let position = cursor.peek().position;
        match self.block_name(cursor)? {
            BlockId(0) => Err(position.error("no branch may lead to the first block")),
            block => Ok(block),
        }
    }

    pub fn value(&mut self, cursor: &mut Cursor, shape: &Shape) -> Fallible<Operand> {
        let Token { kind, position, .. } = cursor.peek();
        if kind != Kind::Named('%') || self.is_in_constant {
            return self.constant(cursor, shape);
        }
        let number = self.mention(cursor, shape)?;
        self.use_counts[number] += 1;
        Ok(Operand { shape: shape.clone(), source: Source::Local(LocalId(number)), position })
    }
}

fn described(shape: &Shape) -> String {
    if *shape == Shape::Void { "a block".to_owned() } else { format!("of type `{shape}`") }
}
