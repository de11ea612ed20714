//! Lowers the intrinsics that all targets share, each by the `Form` that `defs/common/` gives it.

use smallvec::smallvec;

use super::{Contents, Lowering, Place, check_signature, float_result};
use crate::common::{Form, Spelling};
use crate::dag::{Node, Op, Value};
use crate::error::Fallible;
use crate::float::Format;
use crate::ir::{Call, Instruction};
use crate::target::Fields;
use crate::types::{Extension, GENERIC, Scalar, Type};

impl Lowering<'_> {
    pub(super) fn intrinsic(
        &mut self,
        name: &str,
        call: &Call,
        instruction: &Instruction,
    ) -> Fallible<Fields> {
        let spelling = self.spelling(name)?;
        check_types(name, spelling, instruction)?;
        let (meaning, form) = (spelling.meaning(), spelling.form());
        if let Form::Copies | Form::Moves | Form::Fills = form {
            self.fill_memory(name, form, call, instruction)?;
            return Ok(Fields::new());
        }
        let mut operands = self.values(&instruction.operands)?;
        let Some(from) = instruction.operands.first().map(|first| first.ty()) else {
            self.memory(name)?;
            self.node(Op::Effect(meaning), operands, instruction);
            return Ok(Fields::new());
        };
        let to = instruction.shape.ty().unwrap_or(from);
        let value = match form {
            Form::Identity => operands[0],
            Form::IsNeverKnown => self.dag.splat(to, 0),
            Form::MasksPointer => self.dag.binary(meaning, operands[0], operands[1]),
            Form::Classifies => {
                let classes = self.constant_operand(instruction, 1)?;
                self.classify(operands[0], classes)
            }
            Form::Overflows => {
                let value =
                    self.compute(spelling.companion(), operands.clone(), from, from, instruction)?;
                let truth = from.with_lane(Scalar::I1);
                return Ok(smallvec![
                    value,
                    self.compute(meaning, operands, from, truth, instruction)?
                ]);
            }
            Form::Saturates if to.is_wide() => return Err(self.no_wide_rule(meaning, to)),
            Form::Saturates => self.saturate(meaning, operands[0], to, instruction),
            Form::Reduces | Form::ReducesFromStart => {
                let mut lanes = Vec::new();
                operands.into_iter().for_each(|operand| lanes.extend(self.dag.lanes(operand)));
                lanes[1..].iter().try_fold(lanes[0], |sum, &lane| {
                    self.compute(meaning, smallvec![sum, lane], to, to, instruction)
                })?
            }
            _ => {
                operands.truncate(spelling.operands() as usize);
                self.compute(meaning, operands, from, to, instruction)?
            }
        };
        Ok(smallvec![value])
    }

    fn constant_operand(&self, instruction: &Instruction, index: usize) -> Fallible<u128> {
        let operand = &instruction.operands[index];
        operand.number().ok_or_else(|| operand.position.error("expected a constant"))
    }

    fn fill_memory(
        &mut self,
        name: &str,
        form: Form,
        call: &Call,
        instruction: &Instruction,
    ) -> Fallible<()> {
        let is_volatile = self.constant_operand(instruction, 3)? == 1;
        let place = |this: &mut Self, index: usize| {
            let place = this.place(name, &instruction.operands[index], index == 0)?;
            let alignment = call.signature.parameters[index].attributes.number("align");
            Ok(Place { alignment: alignment.unwrap_or(1), is_volatile, ..place })
        };
        let destination = place(self, 0)?;
        let contents = match form {
            Form::Copies => Contents::Copied(place(self, 1)?),
            Form::Moves => Contents::Moved(place(self, 1)?),
            _ => Contents::Repeated(self.value(&instruction.operands[1])?),
        };
        let (length, ty) = (self.value(&instruction.operands[2])?, instruction.operands[2].ty());
        let length = self.dag.convert(length, ty, Scalar::I64.into(), Extension::Zero);
        self.dag.fill_memory(destination, contents, length);
        Ok(())
    }

    /// Converts to the type that holds `to`, and then keeps to the range of `to`.
    fn saturate(
        &mut self,
        name: &'static str,
        float: Value,
        to: Type,
        instruction: &Instruction,
    ) -> Value {
        let held = to.with_lane(Scalar::holding(to.lane.bits()));
        let mut value = self.dag.add(Node::new(name, held, vec![float], instruction.flags));
        let all = to.lane.mask();
        let limits = match name {
            _ if held == to => Vec::new(),
            "fp_to_uint_sat" => vec![("umin", all)],
            _ => vec![("smin", all >> 1), ("smax", !(all >> 1))],
        };
        for (name, limit) in limits {
            value = self.dag.with_constant(name, value, limit);
        }
        self.dag.convert(value, held, to, Extension::Any)
    }

    /// Each class is a range of bit patterns, so no denormal mode can change the answer.
    fn classify(&mut self, float: Value, classes: u128) -> Value {
        let ty = self.dag.ty(float);
        let format = ty.lane.format().unwrap_or(Format::DOUBLE);
        let (sign, infinity, normal) =
            (format.sign_bit(), format.infinity(), format.least_normal());
        let quiet = infinity + normal / 2;
        // The magnitudes of each kind, and its bit in `classes` when it is positive and when negative.
        let kinds = [
            (0..1, 6, 5),
            (1..normal, 7, 4),
            (normal..infinity, 8, 3),
            (infinity..infinity + 1, 9, 2),
            (infinity + 1..quiet, 0, 0),
            (quiet..sign, 1, 1),
        ];
        let bits = self.dag.reinterpret(float, Scalar::holding(ty.lane.bits()));
        let mut tests = Vec::new();
        for (range, positive, negative) in kinds {
            let (subject, first) = match [positive, negative].map(|bit| classes >> bit & 1 == 1) {
                [true, true] => (self.dag.with_constant("and", bits, sign - 1), range.start),
                [true, false] => (bits, range.start),
                [false, true] => (bits, range.start + sign),
                [false, false] => continue,
            };
            let place = self.dag.with_constant("sub", subject, first);
            tests.push(self.dag.compare_with("SETULT", place, range.end - range.start));
        }
        let any = tests.into_iter().reduce(|a, b| self.dag.binary("or", a, b));
        any.unwrap_or_else(|| self.dag.splat(ty.with_lane(Scalar::I1), 0))
    }
}

/// Works out the signature from the types that the call may choose, and holds the call to it.
fn check_types(name: &str, spelling: Spelling, call: &Instruction) -> Fallible<()> {
    // The call's choice if it is of the right kind, or else an example for the message.
    let choice = |given: Option<Type>, fits: fn(Type) -> bool, example: Scalar| {
        given.filter(|&ty| fits(ty)).unwrap_or(example.into())
    };
    let operand = |index: usize| call.operands.get(index).and_then(|operand| operand.shape.ty());
    let integer = |given| choice(given, Type::is_integer, Scalar::I32);
    let float = |given| choice(given, Type::is_float, Scalar::F32);
    let pointer = |given| {
        choice(given, |ty| ty.space().is_some() && !ty.is_vector(), Scalar::Pointer(GENERIC))
    };
    let (count, truth, whole) =
        (spelling.operands() as usize, Type::from(Scalar::I1), integer(operand(0)));
    let integer_like = |ty: Type| ty.with_lane(integer(call.shape.ty()).lane);
    let (results, parameters) = match spelling.form() {
        Form::OnFloats => {
            let ty = float_result(name, call)?;
            (vec![ty], vec![ty; count])
        }
        Form::OnIntegers => (vec![whole], vec![whole; count]),
        Form::OnIntegerWithPromise => (vec![whole], vec![whole, truth]),
        Form::Overflows => (vec![whole, whole.with_lane(Scalar::I1)], vec![whole; 2]),
        Form::Orders => (vec![integer_like(whole)], vec![whole; 2]),
        Form::ToInteger | Form::Saturates => {
            (vec![integer_like(float(operand(0)))], vec![float(operand(0))])
        }
        Form::Classifies => (
            vec![float(operand(0)).with_lane(Scalar::I1)],
            vec![float(operand(0)), Scalar::I32.into()],
        ),
        Form::Reduces => {
            let vector =
                if spelling.meaning().starts_with('f') { float(operand(0)) } else { whole };
            (vec![vector.lane.into()], vec![vector])
        }
        Form::ReducesFromStart => {
            let vector = float(operand(1));
            (vec![vector.lane.into()], vec![vector.lane.into(), vector])
        }
        Form::Copies | Form::Moves | Form::Fills => {
            let source = if spelling.form() == Form::Fills {
                Scalar::I8.into()
            } else {
                pointer(operand(1))
            };
            (Vec::new(), vec![pointer(operand(0)), source, integer(operand(2)).lane.into(), truth])
        }
        Form::MasksPointer => {
            (vec![pointer(operand(0))], vec![pointer(operand(0)), Scalar::I64.into()])
        }
        Form::Identity | Form::IsNeverKnown => {
            let parameters: Vec<_> =
                (0..count).map(|index| operand(index).unwrap_or(whole)).collect();
            (
                vec![if spelling.form() == Form::Identity { parameters[0] } else { truth }],
                parameters,
            )
        }
        Form::HasEffect => (Vec::new(), Vec::new()),
    };
    check_signature(name, call, &results, &parameters)
}
