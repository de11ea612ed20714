//! Random functions must compute the same after the rewrites as before, and the same again as
//! PTX or AMDGPU assembly, wherever their flags pin the result down. Any NaN stands for any other.

mod gcn;
mod graphs;
mod passing;

use fastrand::Rng;
use passing::Piece;
use tdgen_test_inputs::{programs, ptx};

use crate::dag::evaluate::Known;
use crate::dag::{Dag, Op, Value};
use crate::denormals::Denormals;
use crate::ir::Function;
use crate::trace::Trace;
use crate::types::{Scalar, Type};
use crate::{Compiler, Module, Options, lower};

const INPUTS: usize = 12;

/// `PROPERTY_SEEDS` asks for a longer run.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("PROPERTY_SEEDS").map_or(150, |count| count.parse().unwrap())
}

/// A random function as it was read, and the arguments to try it on.
struct Case {
    text: String,
    module: Module,
    read: Dag,
    inputs: Vec<Vec<Known>>,
    arguments: Vec<Piece>,
    /// The offset of each result, on NVPTX.
    result_offsets: Vec<usize>,
}

impl Case {
    fn function(&self) -> &Function {
        &self.module.contents.functions[0]
    }
}

/// Gives `check` each case, and counts the lanes that it says it compared.
fn for_each_case(processors: &[&str], check: impl Fn(&Compiler, &Case) -> usize) {
    for (&processor, offset) in processors.iter().zip((0..).step_by(1_000_000)) {
        let triple = if processor.starts_with("sm_") { "nvptx64" } else { "amdgcn" };
        let compiler = Compiler::new(&Options::new(triple, processor)).unwrap();
        let mut compared = 0;
        for seed in seeds().map(|seed| seed + offset) {
            let text = programs::function(processor, seed);
            let module = Module::read(processor, &text).unwrap();
            let function = &module.contents.functions[0];
            let read = lower::function(&module, function, &*compiler.target).unwrap();
            let (read, arguments, result_offsets) =
                passing::in_registers(read, function, processor);
            let mut random = Rng::with_seed(!seed);
            let inputs = (0..INPUTS)
                .map(|_| arguments.iter().map(|piece| input(&mut random, piece.ty)).collect())
                .collect();
            compared +=
                check(&compiler, &Case { text, module, read, inputs, arguments, result_offsets });
        }
        assert!(
            compared > seeds().count() * INPUTS,
            "only {compared} lanes were compared on {processor}"
        );
    }
}

fn input(random: &mut Rng, ty: Type) -> Known {
    let lane = |_| match ty.lane {
        Scalar::F16 => programs::float_bits(random, 16, 10),
        Scalar::BF16 => programs::float_bits(random, 16, 7),
        Scalar::F32 => programs::float_bits(random, 32, 23),
        // Beside a tie of a narrower type, where rounding twice goes wrong.
        Scalar::F64 if random.bool() => {
            (0x3ff << 52 | 1 << (51 - random.choice([7, 10, 23]).unwrap())) + random.u64(..3) - 1
        }
        Scalar::F64 => programs::float_bits(random, 64, 52),
        _ if random.bool() => (0x101 << random.u32(..56)) + random.u64(..3) - 1,
        _ => random.u64(..) >> random.u32(..64),
    };
    Known {
        lane: ty.lane,
        lanes: (0..ty.lanes).map(lane).map(|bits| bits & ty.lane.mask()).collect(),
    }
}

/// Compares the lanes that `case` pins down with `actual`, and counts them.
fn compare(
    compiler: &Compiler,
    case: &Case,
    input: &[Known],
    actual: &[graphs::Lanes],
    listing: &dyn Fn() -> String,
) -> usize {
    let scales = compiler.target.processor().get(..3) != Some("sm_");
    let flushes = Denormals::of(case.function()).floats.flushes_all();
    let expected = graphs::as_specified(&case.read, input, scales, flushes);
    let mut count = 0;
    for ((expected, actual), &result) in expected.iter().zip(actual).zip(&case.read.results) {
        let is_nan = |bits| {
            case.read.ty(result).lane.format().is_some_and(|format| format.decode(bits).is_nan())
        };
        for (&expected, &actual) in expected.iter().zip(actual) {
            let Some(expected) = expected else { continue };
            assert!(
                actual
                    .is_some_and(|actual| actual == expected || is_nan(actual) && is_nan(expected)),
                "{compiler:?} gives {actual:x?}, not {expected:x}, on {input:x?}\n{}{}",
                case.text,
                listing()
            );
            count += 1;
        }
    }
    count
}

#[test]
fn rewrites_keep_the_result() {
    for_each_case(&programs::PROCESSORS, |compiler, case| {
        let rules = compiler.target.rules(case.function());
        let rewritten = rules.apply(case.read.clone(), &mut Trace { function: "", observer: None });
        let rewritten =
            rewritten.unwrap_or_else(|problem| panic!("{}", case.module.locate(problem)));
        let check = |input: &Vec<Known>| {
            compare(compiler, case, input, &graphs::as_computed(&rewritten, input), &|| {
                rewritten.to_string()
            })
        };
        case.inputs.iter().map(check).sum()
    });
}

#[test]
fn amdgpu_assembly_keeps_the_result() {
    let processors: Vec<_> =
        programs::PROCESSORS.into_iter().filter(|name| !name.starts_with("sm_")).collect();
    for_each_case(&processors, |compiler, case| {
        let assembly = compiler.compile(&case.module).unwrap();
        let types: Vec<_> = case.read.results.iter().map(|&result| case.read.ty(result)).collect();
        let slots = &case.function().signature.parameters;
        let arguments =
            case.arguments.iter().map(|it| (it.ty, slots[it.parameter].attributes.has("inreg")));
        let arguments: Vec<_> = arguments.collect();
        let check = |input: &Vec<Known>| {
            let actual =
                gcn::run(compiler.target.processor(), &assembly, &arguments, input, &types);
            compare(compiler, case, input, &actual, &|| assembly.clone())
        };
        case.inputs.iter().map(check).sum()
    });
}

#[test]
fn ptx_keeps_the_result() {
    let processors: Vec<_> =
        programs::PROCESSORS.into_iter().filter(|name| name.starts_with("sm_")).collect();
    for_each_case(&processors, |compiler, case| {
        let assembly = compiler.compile(&case.module).unwrap();
        ptx::load(&assembly, |machine| {
            let check = |input: &Vec<Known>| {
                let mut arguments = vec![[0; 32]; case.function().signature.parameters.len()];
                for (piece, value) in case.arguments.iter().zip(input) {
                    let size = piece.ty.lane.bits() as usize / 8;
                    let places = arguments[piece.parameter][piece.offset..].chunks_mut(size);
                    places
                        .zip(&value.lanes)
                        .for_each(|(to, lane)| to.copy_from_slice(&lane.to_le_bytes()[..size]));
                }
                let arguments: Vec<_> = arguments.iter().map(|bytes| &bytes[..]).collect();
                let bytes = machine.call(&case.function().header.name, &arguments);
                let lanes = |(&result, &offset): (&Value, &usize)| {
                    let ty = case.read.ty(result);
                    let number = |lane: &[u8]| {
                        Some(lane.iter().rfold(0, |high, &low| high << 8 | u64::from(low)))
                    };
                    bytes[offset..]
                        .chunks(ty.lane.bits() as usize / 8)
                        .take(ty.lanes)
                        .map(number)
                        .collect()
                };
                let actual: Vec<_> =
                    case.read.results.iter().zip(&case.result_offsets).map(lanes).collect();
                compare(compiler, case, input, &actual, &|| assembly.clone())
            };
            case.inputs.iter().map(check).sum()
        })
    });
}

/// The evaluator also folds constants, so it is held against values worked out by other means.
#[test]
fn the_evaluator_rounds_once() {
    let fold = |name, to: Scalar, operands: &[(Scalar, u64)]| {
        let mut dag = Dag::default();
        let operands: Vec<_> =
            operands.iter().map(|&(lane, bits)| dag.splat(lane.into(), bits)).collect();
        let value: Value = dag.plain(name, to.into(), operands);
        if let Op::Constant(bits) = dag.node(value).op { Some(bits) } else { None }
    };
    assert_eq!(fold("sint_to_fp", Scalar::BF16, &[(Scalar::I32, 0x0101_0001)]), Some(0x4b81));
    assert_eq!(fold("sint_to_fp", Scalar::F16, &[(Scalar::I1, 1)]), Some(0xbc00));
    assert_eq!(fold("fp_to_uint", Scalar::I16, &[(Scalar::F16, 0xbc00)]), None);
    let mut random = Rng::with_seed(2);
    for _ in 0..2000 {
        let whole = (0x100_0001 << random.u32(..40)) + random.u64(..3) - 1;
        assert_eq!(
            fold("uint_to_fp", Scalar::F32, &[(Scalar::I64, whole)]),
            Some((whole as f32).to_bits().into())
        );
        let [a, b, c] = [(); 3].map(|()| f32::from_bits(random.u32(0x2000_0000..0x5000_0000)));
        let operands = [a, b, -c].map(|value| (Scalar::F32, value.to_bits().into()));
        assert_eq!(fold("fma", Scalar::F32, &operands), Some(a.mul_add(b, -c).to_bits().into()));
    }
}
