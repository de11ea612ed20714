//! Runs a graph, with models of the targets' own nodes. No model flushes denormals.

use crate::dag::evaluate::{self, Known, sum_rounded_to_odd};
use crate::dag::{BITCAST, BUILD_VECTOR, Dag, EXTRACT_LANE, Node, Op, Value};
use crate::float::Format;
use crate::types::{Scalar, Type};

/// `None` where the value could be anything.
pub(super) type Lanes = Vec<Option<u64>>;

/// What the source pins down. If division `scales`, that leaves out the ends of the range, where
/// the model of `div_scale` does not go. If the function `flushes` floats, it leaves out their denormals.
pub(super) fn as_specified(
    dag: &Dag,
    arguments: &[Known],
    scales: bool,
    flushes: bool,
) -> Vec<Lanes> {
    run(dag, arguments, &|name, node, values, result| {
        let has = |flag| node.flags.has(flag);
        let all = || values.iter().chain(&result);
        let is_extreme = |x: &f64| x.is_finite() && *x != 0.0 && !(1e-9..1e9).contains(&x.abs());
        let format = node.types[0].lane.format();
        let is_denormal = |x: &f64| *x != 0.0 && x.abs() <= f32::MIN_POSITIVE.into();
        let mut types = node.operands.iter().map(|&operand| dag.ty(operand)).chain([node.types[0]]);
        let is_on_floats =
            types.any(|ty| ty.lane == Scalar::F32) && !matches!(name, "fneg" | "fabs");
        flushes && is_on_floats && all().any(is_denormal)
            || has("nnan") && all().any(|x| x.is_nan())
            || has("nsz") && all().any(|&x| x == 0.0)
            || matches!(name, "fminnum" | "fmaxnum") && values.iter().all(|&x| x == 0.0)
            || name == "fdiv" && (has("afn") || has("arcp") || scales && values.iter().any(is_extreme))
            // A product that is fused is not rounded.
            || name == "fmul" && has("contract") && format.is_some() && {
                let product = result.unwrap_or_default();
                values.iter().all(|x| x.is_finite() && *x != 0.0)
                    && (!product.is_normal() || product.abs() < 1e-200 || values[0].mul_add(values[1], -product) != 0.0)
            }
    })
}

pub(super) fn as_computed(dag: &Dag, arguments: &[Known]) -> Vec<Lanes> {
    run(dag, arguments, &|_, _, _, _| false)
}

/// Says from a node's float operands and its float result whether it might have given another.
type IsOpen<'a> = dyn Fn(&str, &Node, &[f64], Option<f64>) -> bool + 'a;

fn run(dag: &Dag, arguments: &[Known], is_open: &IsOpen) -> Vec<Lanes> {
    let mut results: Vec<Vec<Lanes>> = Vec::new();
    for node in (0..dag.len()).map(|index| dag.node(Value::of(index))) {
        let lanes_of = |value: &Value| &results[value.node][value.result];
        let (ty, operands) = (node.types[0], &node.operands);
        let name = match node.op {
            Op::Named(name) => name,
            leaf => {
                results.push(vec![match leaf {
                    Op::Argument(number) => {
                        arguments[number].lanes.iter().copied().map(Some).collect()
                    }
                    Op::Constant(bits) => vec![Some(bits)],
                    _ => vec![None],
                }]);
                continue;
            }
        };
        let condition = operands.iter().find_map(|&operand| match dag.node(operand).op {
            Op::Condition(name) => Some(name),
            _ => None,
        });
        let operands = &operands[..operands.len() - usize::from(condition.is_some())];
        let lane = |name: &str, index: usize| {
            let at = |operand: &Value| lanes_of(operand)[index % lanes_of(operand).len()];
            if name == "select" {
                return at(&operands[2 - at(&operands[0])? as usize]);
            }
            let inputs = operands.iter().map(|operand| Some((dag.ty(*operand).lane, at(operand)?)));
            let inputs: Vec<_> = inputs.collect::<Option<_>>()?;
            let bits = scalar(name, condition.unwrap_or_default(), &inputs, ty.lane)?;
            let float = |&(lane, bits): &(Scalar, u64)| Some(lane.format()?.decode(bits));
            let values: Vec<_> = inputs.iter().filter_map(float).collect();
            (!is_open(name, node, &values, float(&(ty.lane, bits)))).then_some(bits)
        };
        let computed = match name {
            BUILD_VECTOR => vec![operands.iter().map(|operand| lanes_of(operand)[0]).collect()],
            EXTRACT_LANE => {
                vec![vec![lanes_of(&operands[0])[lanes_of(&operands[1])[0].unwrap() as usize]]]
            }
            BITCAST => {
                let lanes = lanes_of(&operands[0]).iter().copied().collect::<Option<_>>();
                let whole = lanes.map(|lanes| Known { lane: dag.ty(operands[0]).lane, lanes });
                let cast = whole.and_then(|whole| evaluate::operation(BITCAST, "", &[whole], ty));
                vec![(0..ty.lanes).map(|index| Some(cast.as_ref()?.lanes[index])).collect()]
            }
            "compare_pairs" => vec![vec![lane("setcc", 0)], vec![lane("setcc", 1)]],
            "div_scale" => vec![lanes_of(&operands[0]).clone(), vec![Some(0)]],
            _ => vec![(0..ty.lanes).map(|index| lane(name, index)).collect()],
        };
        results.push(computed);
    }
    dag.results.iter().map(|value| results[value.node][value.result].clone()).collect()
}

/// One lane of any operation. The estimate of a reciprocal is taken to be rounded correctly.
pub(super) fn scalar(
    name: &str,
    condition: &str,
    inputs: &[(Scalar, u64)],
    to: Scalar,
) -> Option<u64> {
    let common = |name: &str, inputs: &[(Scalar, u64)]| {
        let inputs: Vec<_> =
            inputs.iter().map(|&(lane, bits)| Known { lane, lanes: vec![bits] }).collect();
        Some(evaluate::operation(name, condition, &inputs, Type::from(to))?.lanes[0])
    };
    let value = |index: usize| Some(inputs[index].0.format()?.decode(inputs[index].1));
    match name {
        "min_of_numbers" => common("fminnum", inputs),
        "max_of_numbers" => common("fmaxnum", inputs),
        "rcp" => common("fdiv", &[(to, to.format()?.encode(1.0)), inputs[0]]),
        "keep_denormals" | "flush_denormals" => Some(inputs[0].1),
        "fmad" => common("fadd", &[(to, common("fmul", &inputs[..2])?), inputs[2]]),
        "div_fmas" => common("fma", &inputs[..3]).filter(|_| inputs[3].1 == 0),
        "div_fixup" => {
            let (denominator, numerator) = (value(1)?, value(2)?);
            let is_ordinary = [denominator, numerator].iter().all(|x| x.is_finite() && *x != 0.0);
            let quotient = numerator / denominator;
            Some(to.format()?.encode(if is_ordinary {
                value(0)?.copysign(quotient)
            } else {
                quotient
            }))
        }
        _ => match name.rsplit_once('_') {
            Some((operation, direction @ ("rm" | "rp"))) => {
                let whole = |whole: i128| {
                    sum_rounded_to_odd((whole & !0xffff_ffff) as f64, (whole & 0xffff_ffff) as f64)
                };
                // Rounding down differs from the other directions in the sign of an exact zero.
                let sign = if direction == "rm" { -1.0 } else { 1.0 };
                let exact = match operation {
                    "fma" => {
                        sign * sum_rounded_to_odd(sign * value(0)? * value(1)?, sign * value(2)?)
                    }
                    "sint_to_fp" => whole(evaluate::signed(inputs[0].1, inputs[0].0).into()),
                    _ => whole(inputs[0].1.into()),
                };
                let nearest = exact as f32;
                let rounded = match direction {
                    "rm" if f64::from(nearest) > exact => nearest.next_down(),
                    "rp" if f64::from(nearest) < exact => nearest.next_up(),
                    _ => nearest,
                };
                Some(Format::SINGLE.encode(rounded.into()))
            }
            _ => common(name, inputs),
        },
    }
}
