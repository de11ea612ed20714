//! Takes values apart into runs of bits, and puts others together from them: for a `bitcast` between
//! lanes of different widths, and for an access to memory that cannot be made at once.

use crate::dag::{Dag, Value};
use crate::types::{Extension, Scalar, Type};

/// The low `width` bits of an integer. In a list, the lowest bits come first.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub value: Value,
    pub width: u32,
}

/// The width of each lane that a graph has for `ty`.
fn lane_widths(ty: Type) -> Vec<u32> {
    if ty.is_wide() { vec![64, ty.bits() - 64] } else { vec![ty.lane.bits(); ty.lanes] }
}

impl Dag {
    pub(super) fn regroup(&mut self, value: Value, from: Type, to: Type) -> Value {
        let runs = self.runs(value, from);
        self.assemble(&runs, to)
    }

    /// The bits of a value of the type `ty` of IR.
    pub(super) fn runs(&mut self, value: Value, ty: Type) -> Vec<Run> {
        let lanes = self.lanes(value);
        let run = |(lane, width)| {
            let value = match ty.lane {
                Scalar::I1 => self.resize(lane, 1, Scalar::I16, Extension::Zero),
                _ if ty.is_float() => self.reinterpret(lane, Scalar::holding(width)),
                _ => lane,
            };
            Run { value, width }
        };
        lanes.into_iter().zip(lane_widths(ty)).map(run).collect()
    }

    /// A value of the type `ty` of IR, from the first bits of `runs`.
    pub(super) fn assemble(&mut self, runs: &[Run], ty: Type) -> Value {
        let lane = ty.in_graph().lane;
        let (mut lanes, mut start) = (Vec::new(), 0);
        for width in lane_widths(ty) {
            let bits = self.take(runs, start, width);
            lanes.push(match ty.is_float() {
                true => self.reinterpret(bits, lane),
                false => self.resize(bits, width, lane, Extension::Any),
            });
            start += width;
        }
        self.join(lanes)
    }

    /// An integer whose low bits are the `width` bits of `runs` from `start` on.
    pub(super) fn take(&mut self, runs: &[Run], start: u32, width: u32) -> Value {
        let (lane, end) = (Scalar::holding(width), start + width);
        let (mut parts, mut run_start) = (Vec::new(), 0);
        for run in runs {
            let (from, to) = (start.max(run_start), end.min(run_start + run.width));
            if from < to {
                let part = self.shift("srl", run.value, from - run_start);
                let extension = if to == end { Extension::Any } else { Extension::Zero };
                let part = self.resize(part, to - from, lane, extension);
                parts.push(self.shift("shl", part, from - start));
            }
            run_start += run.width;
        }
        let whole = parts.into_iter().reduce(|low, high| self.binary("or", low, high));
        whole.unwrap_or_else(|| self.splat(lane.into(), 0))
    }
}
