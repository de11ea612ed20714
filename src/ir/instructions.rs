//! Reads the one block of a function, and checks the types of its instructions.

use std::collections::HashMap;

use super::cursor::Cursor;
use super::functions::{function_attribute, slot_attributes};
use super::lexer::{Kind, Token};
use super::{Instruction, Operand, Operation, Shape, Source};
use crate::error::{Fallible, Position};
use crate::flags::Flags;
use crate::types::{Scalar, Type};

const FLOAT_ARITHMETIC: [&str; 6] = ["fneg", "fadd", "fsub", "fmul", "fdiv", "frem"];
const INTEGER_ARITHMETIC: [&str; 13] = [
    "add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr", "and", "or", "xor",
];
const CASTS: [&str; 10] = [
    "trunc", "zext", "sext", "fptrunc", "fpext", "fptoui", "fptosi", "uitofp", "sitofp", "bitcast",
];
const FLOAT_PREDICATES: [&str; 16] = [
    "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult",
    "ule", "une", "true",
];
const INTEGER_PREDICATES: [&str; 10] =
    ["eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle"];
/// Promises about integers, which nothing here makes use of.
const INTEGER_FLAGS: [&str; 6] = ["nuw", "nsw", "exact", "disjoint", "nneg", "samesign"];
const UNSUPPORTED: [&str; 24] = [
    "br",
    "switch",
    "indirectbr",
    "invoke",
    "callbr",
    "resume",
    "unreachable",
    "phi",
    "alloca",
    "load",
    "store",
    "fence",
    "cmpxchg",
    "atomicrmw",
    "getelementptr",
    "ptrtoint",
    "ptrtoaddr",
    "inttoptr",
    "addrspacecast",
    "va_arg",
    "landingpad",
    "catchswitch",
    "catchpad",
    "cleanuppad",
];

/// A value of any shape, as one operand for each field.
type Fields = (Shape, Vec<Operand>);

#[derive(Default)]
pub(super) struct Body {
    values: HashMap<String, Fields>,
    /// The number that the next value without a name gets.
    next_number: u64,
    instructions: Vec<Instruction>,
}

impl Body {
    pub fn define_parameter(
        &mut self,
        name: Option<Token>,
        index: usize,
        shape: &Shape,
    ) -> Fallible<()> {
        self.define(name, fields(shape.clone(), |field| Source::Parameter { index, field }))
    }

    /// Reads from after `{` to after `}`. Gives the instructions and what is returned.
    pub fn read(
        mut self,
        cursor: &mut Cursor,
        result: &Shape,
    ) -> Fallible<(Vec<Instruction>, Vec<Operand>)> {
        let label = (cursor.peek().kind == Kind::Label).then(|| cursor.advance());
        self.claim_name(label);
        while !cursor.is_at("ret") {
            if cursor.peek().text.starts_with("#dbg_") {
                cursor.advance();
                cursor.skip()?;
                continue;
            }
            let name = (cursor.peek().kind == Kind::Named('%')).then(|| cursor.advance());
            if name.is_some() {
                cursor.expect("=")?;
            }
            let value = self.instruction(cursor)?;
            skip_attachments(cursor)?;
            match (name, value.1.is_empty()) {
                (Some(name), true) => {
                    return Err(name.position.error("this call has no result to name"));
                }
                (None, true) => {}
                (_, false) => self.define(name, value)?,
            }
        }
        cursor.advance();
        let position = cursor.peek().position;
        let (shape, returned) = self.typed(cursor)?;
        if shape != *result {
            return Err(position.error(format!("the function returns `{result}`, not `{shape}`")));
        }
        skip_attachments(cursor)?;
        if cursor.peek().kind == Kind::Label {
            return Err(cursor.peek().position.error("a second block is not supported"));
        }
        cursor.expect("}")?;
        Ok((self.instructions, returned))
    }

    /// The key of a new value or block. One without a name takes the next number.
    fn claim_name(&mut self, name: Option<Token>) -> String {
        let number = name.map_or(Some(self.next_number), |name| number_of(&name));
        if let Some(number) = number {
            self.next_number = number.saturating_add(1);
        }
        name.map_or_else(|| format!("#{}", number.unwrap_or_default()), |name| key(&name))
    }

    fn define(&mut self, name: Option<Token>, value: Fields) -> Fallible<()> {
        if let Some(name) = name
            && number_of(&name).is_some_and(|number| number < self.next_number)
        {
            let message = format!(
                "`{}` is out of order: the next number is %{}",
                name.text, self.next_number
            );
            return Err(name.position.error(message));
        }
        let key = self.claim_name(name);
        match (self.values.insert(key, value), name) {
            (Some(_), Some(name)) => {
                Err(name.position.error(format!("`{}` is defined twice", name.text)))
            }
            _ => Ok(()),
        }
    }

    fn instruction(&mut self, cursor: &mut Cursor) -> Fallible<Fields> {
        let _is_tail_call = ["tail", "musttail", "notail"].iter().any(|word| cursor.eat(word));
        let start = *cursor;
        let Token { text: opcode, position, .. } =
            cursor.expect_kind(Kind::Word, "an instruction")?;
        let flags = flags(cursor);
        let among = |names: &[&'static str]| names.iter().copied().find(|&name| name == opcode);
        let (operation, operands, result) = match opcode {
            "extractvalue" | "insertvalue" => return self.field_access(cursor, opcode),
            "freeze" => return self.freeze(cursor, position),
            "call" => self.call(cursor)?,
            "fcmp" => self.compare(cursor, "fcmp", &FLOAT_PREDICATES)?,
            "icmp" => self.compare(cursor, "icmp", &INTEGER_PREDICATES)?,
            "select" => self.select(cursor)?,
            "extractelement" | "insertelement" => self.lane_access(cursor, opcode)?,
            "shufflevector" => self.shuffle(cursor)?,
            _ => {
                if let Some(opcode) = among(&FLOAT_ARITHMETIC).or(among(&INTEGER_ARITHMETIC)) {
                    let operands = self.alike(cursor, opcode)?;
                    let result = operands[0].ty.into();
                    (Operation::Plain(opcode), operands, result)
                } else if let Some(opcode) = among(&CASTS) {
                    self.cast(cursor, opcode)?
                } else if UNSUPPORTED.contains(&opcode) {
                    let scope = "a function is one block that does not touch memory";
                    return Err(position.error(format!("`{opcode}` is not supported: {scope}")));
                } else {
                    return Err(start.expected("an instruction"));
                }
            }
        };
        if matches!(&operation, Operation::Call(callee) if callee.starts_with("llvm.dbg.")) {
            return Ok(Fields::default());
        }
        let index = self.instructions.len();
        let results = result.fields.clone();
        self.instructions.push(Instruction { operation, flags, operands, results, position });
        Ok(fields(result, |field| Source::Instruction { index, field }))
    }

    /// The operands of arithmetic or of a comparison, which share one type.
    fn alike(&self, cursor: &mut Cursor, opcode: &str) -> Fallible<Vec<Operand>> {
        let needs_float = opcode.starts_with('f');
        let kind = if needs_float { "a floating-point" } else { "an integer" };
        let what = format!("{kind} type for `{opcode}`");
        let mut operands = vec![self.operand(cursor, &what, |ty| ty.is_float() == needs_float)?];
        if opcode != "fneg" {
            cursor.expect(",")?;
            operands.extend(self.value(cursor, &operands[0].ty.into())?);
        }
        Ok(operands)
    }

    fn compare(
        &self,
        cursor: &mut Cursor,
        opcode: &'static str,
        predicates: &[&'static str],
    ) -> Fallible<Parts> {
        let Some(predicate) = predicates.iter().find(|name| cursor.eat(name)) else {
            return Err(cursor.expected(&format!("a predicate of `{opcode}`")));
        };
        let operands = self.alike(cursor, opcode)?;
        let result = operands[0].ty.with_lane(Scalar::I1);
        Ok((Operation::Compare(opcode, predicate), operands, result.into()))
    }

    fn cast(&self, cursor: &mut Cursor, opcode: &'static str) -> Fallible<Parts> {
        let operand = self.operand(cursor, "a value", |_| true)?;
        cursor.expect("to")?;
        let position = cursor.peek().position;
        let (from, to) = (operand.ty, cursor.value_type()?);
        let kinds = (from.is_float(), to.is_float());
        let fits = match opcode {
            "trunc" => kinds == (false, false) && from.bits() > to.bits(),
            "zext" | "sext" => kinds == (false, false) && from.bits() < to.bits(),
            "fptrunc" => kinds == (true, true) && from.bits() > to.bits(),
            "fpext" => kinds == (true, true) && from.bits() < to.bits(),
            "fptoui" | "fptosi" => kinds == (true, false),
            "uitofp" | "sitofp" => kinds == (false, true),
            _ => from.bits() == to.bits(),
        };
        if !fits || (opcode != "bitcast" && from.lanes != to.lanes) {
            let (from, to) = (from.ir_name(), to.ir_name());
            return Err(position.error(format!("`{opcode}` cannot turn `{from}` into `{to}`")));
        }
        Ok((Operation::Plain(opcode), vec![operand], to.into()))
    }

    fn select(&self, cursor: &mut Cursor) -> Fallible<Parts> {
        let condition =
            self.operand(cursor, "`i1` or a vector of it", |ty| ty.lane == Scalar::I1)?;
        cursor.expect(",")?;
        let fits = |ty: Type| !condition.ty.is_vector() || condition.ty.lanes == ty.lanes;
        let if_true = self.operand(cursor, "as many lanes as the condition has", fits)?;
        let if_false = self.next_of_type(cursor, if_true.ty)?;
        let result = if_true.ty.into();
        Ok((Operation::Plain("select"), vec![condition, if_true, if_false], result))
    }

    fn lane_access(&self, cursor: &mut Cursor, opcode: &str) -> Fallible<Parts> {
        let mut operands = vec![self.operand(cursor, "a vector", Type::is_vector)?];
        let vector = operands[0].ty;
        let (opcode, result) = if opcode == "insertelement" {
            operands.push(self.next_of_type(cursor, vector.lane.into())?);
            ("insertelement", vector)
        } else {
            ("extractelement", vector.lane.into())
        };
        cursor.expect(",")?;
        operands.push(self.operand(cursor, "an integer", |ty| !ty.is_float() && !ty.is_vector())?);
        Ok((Operation::Plain(opcode), operands, result.into()))
    }

    fn shuffle(&self, cursor: &mut Cursor) -> Fallible<Parts> {
        let first = self.operand(cursor, "a vector", Type::is_vector)?;
        let second = self.next_of_type(cursor, first.ty)?;
        cursor.expect(",")?;
        let position = cursor.peek().position;
        let ty = cursor.value_type()?;
        let mask = cursor.lanes(ty)?;
        let limit = 2 * first.ty.lanes as u64;
        if ty.lane != Scalar::I32 || !ty.is_vector() || mask.iter().any(|&lane| lane >= Some(limit))
        {
            return Err(
                position.error(format!("expected a vector of `i32` constants below {limit}"))
            );
        }
        let result = ty.with_lane(first.ty.lane).into();
        Ok((Operation::Shuffle(mask), vec![first, second], result))
    }

    fn call(&self, cursor: &mut Cursor) -> Fallible<Parts> {
        slot_attributes(cursor)?;
        let result = cursor.shape()?;
        if cursor.is_at("(") {
            cursor.skip()?;
        }
        if cursor.is_at("asm") || cursor.peek().kind == Kind::Named('%') {
            let position = cursor.peek().position;
            return Err(position.error("inline assembly and indirect calls are not supported"));
        }
        let callee = cursor.expect_kind(Kind::Named('@'), "the name of a function")?.content();
        let mut operands = Vec::new();
        if callee.starts_with("llvm.dbg.") {
            cursor.skip()?;
        } else {
            cursor.expect("(")?;
            let arguments = cursor.list(")", |cursor| {
                let ty = cursor.value_type()?;
                slot_attributes(cursor)?;
                self.value(cursor, &ty.into())
            })?;
            operands = arguments.concat();
        }
        while is_at_call_attribute(cursor) {
            function_attribute(cursor, &mut Vec::new())?;
        }
        if cursor.is_at("[") {
            return Err(cursor.peek().position.error("operand bundles are not supported"));
        }
        Ok((Operation::Call(callee), operands, result))
    }

    fn field_access(&self, cursor: &mut Cursor, opcode: &str) -> Fallible<Fields> {
        let (shape, mut fields) = self.typed(cursor)?;
        cursor.expect(",")?;
        let mut inserted = None;
        if opcode == "insertvalue" {
            inserted = Some(self.operand(cursor, "a value", |_| true)?);
            cursor.expect(",")?;
        }
        let position = cursor.peek().position;
        let index = cursor.number()?;
        let Some(field) = fields.get_mut(index).filter(|_| shape.is_struct) else {
            return Err(position.error(format!("`{shape}` has no field {index}")));
        };
        match inserted {
            None => return Ok((field.ty.into(), vec![field.clone()])),
            Some(value) if value.ty == field.ty => *field = value,
            Some(value) => {
                return Err(mismatch(
                    position,
                    &format!("field {index}"),
                    &field.ty.into(),
                    &value.ty.into(),
                ));
            }
        }
        Ok((shape, fields))
    }

    /// Each field is frozen by an instruction of its own.
    fn freeze(&mut self, cursor: &mut Cursor, position: Position) -> Fallible<Fields> {
        let (shape, mut fields) = self.typed(cursor)?;
        for field in &mut fields {
            let (operands, results) = (vec![field.clone()], vec![field.ty]);
            field.source = Source::Instruction { index: self.instructions.len(), field: 0 };
            let (operation, flags) = (Operation::Plain("freeze"), Flags::default());
            self.instructions.push(Instruction { operation, flags, operands, results, position });
        }
        Ok((shape, fields))
    }

    fn typed(&self, cursor: &mut Cursor) -> Fallible<Fields> {
        let shape = cursor.shape()?;
        let fields = if shape.fields.is_empty() { Vec::new() } else { self.value(cursor, &shape)? };
        Ok((shape, fields))
    }

    /// A type that `fits`, and a value of it.
    fn operand(
        &self,
        cursor: &mut Cursor,
        what: &str,
        fits: impl Fn(Type) -> bool,
    ) -> Fallible<Operand> {
        let position = cursor.peek().position;
        let ty = cursor.value_type()?;
        if !fits(ty) {
            return Err(position.error(format!("expected {what}, found `{}`", ty.ir_name())));
        }
        Ok(self.value(cursor, &ty.into())?.remove(0))
    }

    fn next_of_type(&self, cursor: &mut Cursor, ty: Type) -> Fallible<Operand> {
        cursor.expect(",")?;
        self.operand(cursor, &format!("`{}`", ty.ir_name()), |found| found == ty)
    }

    fn value(&self, cursor: &mut Cursor, shape: &Shape) -> Fallible<Vec<Operand>> {
        if cursor.peek().kind != Kind::Named('%') {
            return cursor.constant(shape);
        }
        let name = cursor.advance();
        match self.values.get(&key(&name)) {
            Some((found, fields)) if found == shape => Ok(fields.clone()),
            Some((found, _)) => {
                Err(mismatch(name.position, &format!("`{}`", name.text), found, shape))
            }
            None => Err(name.position.error(format!("`{}` is not defined before this", name.text))),
        }
    }
}

/// What an instruction does, its operands, and its result.
type Parts = (Operation, Vec<Operand>, Shape);

fn mismatch(position: Position, what: &str, is: &Shape, not: &Shape) -> crate::error::Problem {
    position.error(format!("{what} has the type `{is}`, not `{not}`"))
}

fn fields(shape: Shape, source: impl Fn(usize) -> Source) -> Fields {
    let operands =
        shape.fields.iter().enumerate().map(|(field, &ty)| Operand { ty, source: source(field) });
    let operands = operands.collect();
    (shape, operands)
}

fn number_of(name: &Token) -> Option<u64> {
    name.text.trim_start_matches('%').parse().ok()
}

/// `%0` and `%"0"` are different values, but `%a` and `%"a"` are the same.
fn key(name: &Token) -> String {
    number_of(name).map_or_else(|| format!("%{}", name.content()), |number| format!("#{number}"))
}

fn flags(cursor: &mut Cursor) -> Flags {
    let mut flags = Flags::default();
    loop {
        match Flags::from_name(cursor.peek().text) {
            Some(flag) => flags = flags | flag,
            None if INTEGER_FLAGS.contains(&cursor.peek().text) => {}
            None => return flags,
        }
        cursor.advance();
    }
}

/// Nothing marks the end of a call, so its attributes are whatever cannot start an instruction.
fn is_at_call_attribute(cursor: &Cursor) -> bool {
    const OTHER_STARTS: [&str; 14] = [
        "ret",
        "call",
        "tail",
        "musttail",
        "notail",
        "fcmp",
        "icmp",
        "select",
        "freeze",
        "extractelement",
        "insertelement",
        "shufflevector",
        "extractvalue",
        "insertvalue",
    ];
    let opcodes = [&OTHER_STARTS[..], &FLOAT_ARITHMETIC, &INTEGER_ARITHMETIC, &CASTS, &UNSUPPORTED];
    let token = cursor.peek();
    match token.kind {
        Kind::Word => {
            !cursor.is_at_type() && !opcodes.iter().any(|names| names.contains(&token.text))
        }
        Kind::Named('#') => !token.text.starts_with("#dbg_"),
        kind => kind == Kind::String || token.text == "(",
    }
}

/// Skips what follows an instruction, such as `, !dbg !7`.
fn skip_attachments(cursor: &mut Cursor) -> Fallible<()> {
    while cursor.eat(",") {
        cursor.expect_kind(Kind::Named('!'), "metadata")?;
        cursor.skip_metadata()?;
    }
    Ok(())
}
