//! Reads one instruction, and checks the types of its operands.

use super::body::Body;
use super::cursor::Cursor;
use super::lexer::Kind;
use super::{Instruction, Operand, Operation, Shape, Source};
use crate::error::Fallible;
use crate::flags::Flags;
use crate::types::{Scalar, Type};

const ARITHMETIC: [&str; 19] = [
    "fneg", "fadd", "fsub", "fmul", "fdiv", "frem", "add", "sub", "mul", "udiv", "sdiv", "urem",
    "srem", "shl", "lshr", "ashr", "and", "or", "xor",
];
const CASTS: [&str; 14] = [
    "trunc",
    "zext",
    "sext",
    "fptrunc",
    "fpext",
    "fptoui",
    "fptosi",
    "uitofp",
    "sitofp",
    "bitcast",
    "ptrtoint",
    "ptrtoaddr",
    "inttoptr",
    "addrspacecast",
];
const OTHERS: [&str; 19] = [
    "fcmp",
    "icmp",
    "select",
    "freeze",
    "extractelement",
    "insertelement",
    "shufflevector",
    "extractvalue",
    "insertvalue",
    "alloca",
    "load",
    "store",
    "getelementptr",
    "call",
    "phi",
    "br",
    "switch",
    "ret",
    "unreachable",
];
const UNSUPPORTED: [&str; 14] = [
    "fence",
    "cmpxchg",
    "atomicrmw",
    "indirectbr",
    "invoke",
    "callbr",
    "resume",
    "va_arg",
    "landingpad",
    "catchswitch",
    "catchpad",
    "catchret",
    "cleanuppad",
    "cleanupret",
];
const FLOAT_PREDICATES: [&str; 16] = [
    "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult",
    "ule", "une", "true",
];
const INTEGER_PREDICATES: [&str; 10] =
    ["eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle"];
/// Promises about integers and addresses, which nothing here makes use of.
const PROMISES: [&str; 8] =
    ["nuw", "nsw", "exact", "disjoint", "nneg", "samesign", "inbounds", "nusw"];

/// What differs from one kind of instruction to another.
pub(super) struct Parts {
    pub operation: Operation,
    pub operands: Vec<Operand>,
    pub shape: Shape,
}

impl Parts {
    pub fn new(operation: Operation, operands: Vec<Operand>, shape: impl Into<Shape>) -> Self {
        Self { operation, operands, shape: shape.into() }
    }
}

fn opcode_named(word: &str) -> Option<&'static str> {
    ARITHMETIC.iter().chain(&OTHERS).chain(&CASTS).copied().find(|&opcode| opcode == word)
}

pub(super) fn starts_instruction(word: &str) -> bool {
    opcode_named(word).is_some()
        || UNSUPPORTED.contains(&word)
        || matches!(word, "tail" | "musttail" | "notail")
}

impl Body {
    /// `result` is what the function returns.
    pub fn instruction(&mut self, cursor: &mut Cursor, result: &Shape) -> Fallible<Instruction> {
        let _is_hinted_call = cursor.eat("tail") || cursor.eat("notail");
        let token = cursor.peek();
        let position = token.position;
        if UNSUPPORTED.contains(&token.text) || token.text == "musttail" {
            return Err(position.error(format!("`{}` is not supported", token.text)));
        }
        let opcode = opcode_named(token.text).filter(|_| token.kind == Kind::Word);
        let opcode = opcode.ok_or_else(|| cursor.expected("an instruction"))?;
        cursor.advance();
        let flags = flags(cursor)?;
        let Parts { operation, operands, shape } = match opcode {
            "ret" => self.ret(cursor, result)?,
            _ => self.parts(cursor, opcode)?,
        };
        Ok(Instruction { opcode, operation, flags, operands, shape, defines: None, position })
    }

    /// An instruction as a constant, with its operands in parentheses.
    pub fn expression(&mut self, cursor: &mut Cursor) -> Fallible<Instruction> {
        let position = cursor.peek().position;
        let opcode = opcode_named(cursor.advance().text).unwrap_or_default();
        let flags = flags(cursor)?;
        cursor.expect("(")?;
        let was_in_constant = std::mem::replace(&mut self.is_in_constant, true);
        let Parts { operation, operands, shape } = self.parts(cursor, opcode)?;
        self.is_in_constant = was_in_constant;
        cursor.expect(")")?;
        Ok(Instruction { opcode, operation, flags, operands, shape, defines: None, position })
    }

    fn parts(&mut self, cursor: &mut Cursor, opcode: &str) -> Fallible<Parts> {
        match opcode {
            "fcmp" => self.compare(cursor, opcode, &FLOAT_PREDICATES),
            "icmp" => self.compare(cursor, opcode, &INTEGER_PREDICATES),
            "select" => self.select(cursor),
            "extractelement" | "insertelement" => self.lane_access(cursor, opcode),
            "shufflevector" => self.shuffle(cursor),
            "extractvalue" | "insertvalue" => self.member_access(cursor, opcode),
            "alloca" => self.alloca(cursor),
            "load" | "store" => self.access(cursor, opcode),
            "getelementptr" => self.address(cursor),
            "call" => self.call(cursor),
            "phi" => self.phi(cursor),
            "br" => self.branch(cursor),
            "switch" => self.switch(cursor),
            "unreachable" => Ok(Parts::new(Operation::Plain, Vec::new(), Shape::Void)),
            _ if CASTS.contains(&opcode) => self.cast(cursor, opcode),
            _ => {
                let operands = match opcode {
                    "freeze" => vec![self.typed(cursor)?],
                    _ => self.alike(cursor, opcode)?,
                };
                let shape = operands[0].shape.clone();
                Ok(Parts::new(Operation::Plain, operands, shape))
            }
        }
    }

    /// The operands of arithmetic or of a comparison, which share one type.
    fn alike(&mut self, cursor: &mut Cursor, opcode: &str) -> Fallible<Vec<Operand>> {
        let (kind, fits): (_, fn(Type) -> bool) = match opcode {
            "icmp" => ("an integer or a pointer", |ty| !ty.is_float()),
            _ if opcode.starts_with('f') => ("a floating-point", Type::is_float),
            _ => ("an integer", Type::is_integer),
        };
        let first = self.operand(cursor, &format!("{kind} type for `{opcode}`"), fits)?;
        if opcode == "fneg" {
            return Ok(vec![first]);
        }
        let second = if self.is_in_constant {
            self.next_of_shape(cursor, &first.shape)?
        } else {
            cursor.expect(",")?;
            self.value(cursor, &first.shape)?
        };
        Ok(vec![first, second])
    }

    fn compare(
        &mut self,
        cursor: &mut Cursor,
        opcode: &str,
        predicates: &[&'static str],
    ) -> Fallible<Parts> {
        let Some(predicate) = predicates.iter().find(|name| cursor.eat(name)) else {
            return Err(cursor.expected(&format!("a predicate of `{opcode}`")));
        };
        let operands = self.alike(cursor, opcode)?;
        let result = operands[0].ty().with_lane(Scalar::I1);
        Ok(Parts::new(Operation::Compare(predicate), operands, result))
    }

    fn cast(&mut self, cursor: &mut Cursor, opcode: &str) -> Fallible<Parts> {
        let operand = self.operand(cursor, "a value", |_| true)?;
        cursor.expect("to")?;
        let position = cursor.peek().position;
        let (from, to) = (operand.ty(), cursor.value_type()?);
        let (integers, floats) =
            (from.is_integer() && to.is_integer(), from.is_float() && to.is_float());
        let fits = match opcode {
            "trunc" => integers && from.bits() > to.bits(),
            "zext" | "sext" => integers && from.bits() < to.bits(),
            "fptrunc" => floats && from.bits() > to.bits(),
            "fpext" => floats && from.bits() < to.bits(),
            "fptoui" | "fptosi" => from.is_float() && to.is_integer(),
            "uitofp" | "sitofp" => from.is_integer() && to.is_float(),
            "ptrtoint" | "ptrtoaddr" => from.space().is_some() && to.is_integer(),
            "inttoptr" => from.is_integer() && to.space().is_some(),
            "addrspacecast" => from.space().zip(to.space()).is_some_and(|(from, to)| from != to),
            _ => from.bits() == to.bits() && from.space() == to.space(),
        };
        if !fits || (opcode != "bitcast" && from.lanes != to.lanes) {
            let (from, to) = (from.ir_name(), to.ir_name());
            return Err(position.error(format!("`{opcode}` cannot turn `{from}` into `{to}`")));
        }
        Ok(Parts::new(Operation::Plain, vec![operand], to))
    }

    fn select(&mut self, cursor: &mut Cursor) -> Fallible<Parts> {
        let condition =
            self.operand(cursor, "`i1` or a vector of it", |ty| ty.lane == Scalar::I1)?;
        cursor.expect(",")?;
        let if_true = match condition.ty().lanes {
            1 => self.typed(cursor)?,
            lanes => {
                self.operand(cursor, "as many lanes as the condition has", |ty| ty.lanes == lanes)?
            }
        };
        let shape = if_true.shape.clone();
        let if_false = self.next_of_shape(cursor, &shape)?;
        Ok(Parts::new(Operation::Plain, vec![condition, if_true, if_false], shape))
    }

    fn lane_access(&mut self, cursor: &mut Cursor, opcode: &str) -> Fallible<Parts> {
        let mut operands = vec![self.operand(cursor, "a vector", Type::is_vector)?];
        let mut result = operands[0].ty();
        if opcode == "insertelement" {
            operands.push(self.next_of_shape(cursor, &result.lane.into())?);
        } else {
            result.lanes = 1;
        }
        cursor.expect(",")?;
        operands.push(self.integer(cursor)?);
        Ok(Parts::new(Operation::Plain, operands, result))
    }

    fn shuffle(&mut self, cursor: &mut Cursor) -> Fallible<Parts> {
        let first = self.operand(cursor, "a vector", Type::is_vector)?;
        let second = self.next_of_shape(cursor, &first.shape)?;
        cursor.expect(",")?;
        let position = cursor.peek().position;
        let mask = self.operand(cursor, "a vector", Type::is_vector)?;
        let limit = 2 * first.ty().lanes as u128;
        let pick =
            |index: usize| {
                let lane = match &mask.source {
                    Source::Elements(lanes) => &lanes[index],
                    Source::Splat(lane) => lane,
                    _ => &mask,
                };
                match lane.number() {
                    Some(number) if number < limit && mask.ty().lane == Scalar::I32 => {
                        Ok(Some(number as u64))
                    }
                    None if matches!(lane.source, Source::Undefined) => Ok(None),
                    _ => Err(position
                        .error(format!("expected a vector of `i32` constants below {limit}"))),
                }
            };
        let picks = (0..mask.ty().lanes).map(pick).collect::<Fallible<_>>()?;
        let result = mask.ty().with_lane(first.ty().lane);
        Ok(Parts::new(Operation::Shuffle(picks), vec![first, second], result))
    }

    fn member_access(&mut self, cursor: &mut Cursor, opcode: &str) -> Fallible<Parts> {
        let mut operands = vec![self.typed(cursor)?];
        cursor.expect(",")?;
        if opcode == "insertvalue" {
            operands.push(self.typed(cursor)?);
            cursor.expect(",")?;
        }
        let (mut shape, mut first_field) = (operands[0].shape.clone(), 0);
        loop {
            let position = cursor.peek().position;
            let index = cursor.number()?;
            let member = shape.member(index);
            let member =
                member.ok_or_else(|| position.error(format!("`{shape}` has no field {index}")))?;
            (shape, first_field) = (member.shape, first_field + member.first_field as usize);
            if !cursor.eat_comma() {
                break;
            }
        }
        if let [whole, inserted] = &operands[..] {
            if inserted.shape != shape {
                let message = format!("expected `{shape}`, found `{}`", inserted.shape);
                return Err(inserted.position.error(message));
            }
            shape = whole.shape.clone();
        }
        Ok(Parts::new(Operation::Member(first_field), operands, shape))
    }

    fn phi(&mut self, cursor: &mut Cursor) -> Fallible<Parts> {
        let shape = cursor.value_shape()?;
        let (mut operands, mut blocks) = (Vec::new(), Vec::new());
        while cursor.is_at("[") || cursor.eat_comma() {
            cursor.expect("[")?;
            operands.push(self.value(cursor, &shape)?);
            cursor.expect(",")?;
            blocks.push(self.block_name(cursor)?);
            cursor.expect("]")?;
        }
        Ok(Parts::new(Operation::Phi(blocks), operands, shape))
    }

    fn branch(&mut self, cursor: &mut Cursor) -> Fallible<Parts> {
        let (mut operands, mut targets) = (Vec::new(), Vec::new());
        if !cursor.is_at("label") {
            operands.push(self.operand(cursor, "`i1`", |ty| ty == Scalar::I1.into())?);
            cursor.expect(",")?;
            targets.push(self.branch_target(cursor)?);
            cursor.expect(",")?;
        }
        targets.push(self.branch_target(cursor)?);
        Ok(Parts::new(Operation::Branch(targets), operands, Shape::Void))
    }

    fn switch(&mut self, cursor: &mut Cursor) -> Fallible<Parts> {
        let mut operands = vec![self.integer(cursor)?];
        let shape = operands[0].shape.clone();
        cursor.expect(",")?;
        let mut targets = vec![self.branch_target(cursor)?];
        cursor.expect("[")?;
        while !cursor.eat("]") {
            let case = self.typed(cursor)?;
            if case.shape != shape || case.number().is_none() {
                return Err(case.position.error(format!("expected a number of type `{shape}`")));
            }
            operands.push(case);
            cursor.expect(",")?;
            targets.push(self.branch_target(cursor)?);
        }
        Ok(Parts::new(Operation::Switch(targets), operands, Shape::Void))
    }

    fn ret(&mut self, cursor: &mut Cursor, result: &Shape) -> Fallible<Parts> {
        let position = cursor.peek().position;
        let shape = cursor.shape_or_void()?;
        if shape != *result {
            return Err(position.error(format!("the function returns `{result}`, not `{shape}`")));
        }
        let operands =
            if shape == Shape::Void { Vec::new() } else { vec![self.value(cursor, &shape)?] };
        Ok(Parts::new(Operation::Plain, operands, Shape::Void))
    }

    /// Any type, and a value of it.
    pub fn typed(&mut self, cursor: &mut Cursor) -> Fallible<Operand> {
        let shape = cursor.value_shape()?;
        self.value(cursor, &shape)
    }

    /// A type that `fits`, and a value of it.
    pub fn operand(
        &mut self,
        cursor: &mut Cursor,
        what: &str,
        fits: impl Fn(Type) -> bool,
    ) -> Fallible<Operand> {
        let position = cursor.peek().position;
        let ty = cursor.value_type()?;
        if !fits(ty) {
            return Err(position.error(format!("expected {what}, found `{}`", ty.ir_name())));
        }
        self.value(cursor, &ty.into())
    }

    pub fn integer(&mut self, cursor: &mut Cursor) -> Fallible<Operand> {
        self.operand(cursor, "an integer", |ty| ty.is_integer() && !ty.is_vector())
    }

    fn next_of_shape(&mut self, cursor: &mut Cursor, shape: &Shape) -> Fallible<Operand> {
        cursor.expect(",")?;
        let position = cursor.peek().position;
        let found = cursor.value_shape()?;
        if found != *shape {
            return Err(position.error(format!("expected `{shape}`, found `{found}`")));
        }
        self.value(cursor, shape)
    }
}

fn flags(cursor: &mut Cursor) -> Fallible<Flags> {
    let mut flags = Flags::default();
    loop {
        if cursor.eat("inrange") {
            cursor.skip()?;
        }
        match Flags::from_name(cursor.peek().text) {
            _ if cursor.peek().kind != Kind::Word => return Ok(flags),
            Some(flag) => flags = flags | flag,
            None if PROMISES.contains(&cursor.peek().text) => {}
            None => return Ok(flags),
        }
        cursor.advance();
    }
}
