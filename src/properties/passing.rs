//! Finds the arguments and the results of a graph, however its target passes them.

use crate::dag::{Dag, Op, Symbol, Value};
use crate::ir::Function;
use crate::types::{Scalar, Type};

/// One register's worth of a parameter.
pub(super) struct Piece {
    pub ty: Type,
    pub parameter: usize,
    /// In bytes, on NVPTX.
    pub offset: usize,
}

/// A graph that has an `Argument` for each piece and that lists its results, as on AMDGPU. Also
/// gives the pieces, and on NVPTX the offset of each result.
pub(super) fn in_registers(
    dag: Dag,
    function: &Function,
    processor: &str,
) -> (Dag, Vec<Piece>, Vec<usize>) {
    if !processor.starts_with("sm_") {
        return (dag, amdgpu_pieces(function, processor), Vec::new());
    }
    let (mut pieces, mut results, mut offsets) = (Vec::new(), Vec::new(), Vec::new());
    let rebuilt = dag.rebuild(|dag, _, node, _| {
        let place = |dag: &Dag, address: Value| {
            let (base, offset) = dag.as_sum(address).unwrap_or((address, 0));
            (dag.node(base).op, offset as usize)
        };
        Ok(match node.op {
            Op::Load(_) => {
                let (Op::Symbol(Symbol::Parameter(parameter), _), offset) =
                    place(dag, node.operands[0])
                else {
                    panic!("a load is of no parameter");
                };
                pieces.push(Piece { ty: node.types[0], parameter, offset });
                dag.leaf(Op::Argument(pieces.len() - 1), node.types[0])
            }
            Op::Store(_) => {
                results.push(node.operands[0]);
                offsets.push(place(dag, node.operands[1]).1);
                node.operands[0]
            }
            Op::Effect(_) => Value::of(0),
            _ => dag.add(node),
        })
    });
    let mut dag = rebuilt.unwrap();
    dag.results = results;
    (dag, pieces, offsets)
}

/// Each lane is one, but for halves, which come in pairs on all but the oldest processor.
fn amdgpu_pieces(function: &Function, processor: &str) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for (parameter, slot) in function.signature.parameters.iter().enumerate() {
        let ty = slot.shape.ty().unwrap();
        let lanes =
            if ty.lane == Scalar::F16 && ty.is_vector() && processor != "tahiti" { 2 } else { 1 };
        let piece = |_| Piece { ty: Type { lanes, ..ty }, parameter, offset: 0 };
        pieces.extend((0..ty.lanes.div_ceil(lanes)).map(piece));
    }
    pieces
}
