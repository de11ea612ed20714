//! Arithmetic.

use super::{TYPES, Type, Writer, integer};

impl Writer {
    /// A constant, the current value, or that of another type reshaped.
    pub(super) fn operand(&mut self, ty: Type) -> String {
        match self.random.u8(..6) {
            0 => {
                let (top, any) =
                    (1_i128 << (ty.width - 1).min(126), self.random.i128(..) >> (128 - ty.width));
                ty.splat(self.pick(&[0, -1, -top, top - 1, any, any]))
            }
            1 | 2 => self.current(ty),
            _ => {
                let other = self.pick(&TYPES);
                self.reshape(&self.current(other), other, ty)
            }
        }
    }

    /// An `i32` that depends on the input.
    pub(super) fn number_below(&mut self, limit: u32) -> String {
        let word = self.operand(integer(32));
        self.emit(format!("urem i32 {word}, {limit}"))
    }

    pub(super) fn comparison(&mut self, ty: Type) -> String {
        let predicate =
            self.pick(&["eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"]);
        let (a, b) = (self.operand(ty), self.operand(ty));
        self.emit(format!("icmp {predicate} {ty} {a}, {b}"))
    }

    pub(super) fn compute(&mut self) {
        let ty = self.pick(&TYPES);
        let (a, b, suffix) = (self.operand(ty), self.operand(ty), ty.suffix());
        let truths = Type { width: 1, ..ty };
        let instruction = match self.random.u8(..if ty.width > 64 { 4 } else { 15 }) {
            0 | 1 => {
                format!("{} {ty} {a}, {b}", self.pick(&["add", "sub", "mul", "and", "or", "xor"]))
            }
            2 => {
                // Any count that has only these bits is below the width.
                let mask = self.pick(&[(1 << ty.width.ilog2()) - 1, ty.width - 1]);
                let count = self.emit(format!("and {ty} {b}, {}", ty.splat(mask)));
                format!("{} {ty} {a}, {count}", self.pick(&["shl", "lshr", "ashr"]))
            }
            3 => format!("select {truths} {}, {ty} {a}, {ty} {b}", self.comparison(ty)),
            4 if ty.width > 1 => {
                let next = self.emit(format!("add {ty} {b}, {}", ty.splat(1)));
                let is_unfit = self.emit(format!("icmp ult {ty} {next}, {}", ty.splat(2)));
                let divisor = self
                    .emit(format!("select {truths} {is_unfit}, {ty} {}, {ty} {b}", ty.splat(3)));
                format!("{} {ty} {a}, {divisor}", self.pick(&["udiv", "sdiv", "urem", "srem"]))
            }
            5 | 6 => {
                let name = self.pick(&[
                    "smin", "smax", "umin", "umax", "uadd.sat", "sadd.sat", "usub.sat", "ssub.sat",
                ]);
                format!("call {ty} @llvm.{name}.{suffix}({ty} {a}, {ty} {b})")
            }
            7 => format!(
                "call {ty} @llvm.{}.{suffix}({ty} {a}, i1 false)",
                self.pick(&["abs", "ctlz", "cttz"])
            ),
            8 => {
                let names = ["ctpop", "bitreverse", "bswap"];
                let name = self.pick(&names[..if ty.width.is_multiple_of(16) { 3 } else { 2 }]);
                format!("call {ty} @llvm.{name}.{suffix}({ty} {a})")
            }
            9 => {
                let (name, count) = (self.pick(&["fshl", "fshr"]), self.operand(ty));
                format!("call {ty} @llvm.{name}.{suffix}({ty} {a}, {ty} {b}, {ty} {count})")
            }
            10 => {
                let name = self.pick(&["uadd", "sadd", "usub", "ssub", "umul", "smul"]);
                let pair = format!("{{ {ty}, {truths} }}");
                let both = self.emit(format!(
                    "call {pair} @llvm.{name}.with.overflow.{suffix}({ty} {a}, {ty} {b})"
                ));
                let flag = self.emit(format!("extractvalue {pair} {both}, 1"));
                let flags = self.reshape(&flag, truths, integer(8));
                self.keep(flags, integer(8));
                format!("extractvalue {pair} {both}, 0")
            }
            11 if ty.width > 1 => {
                let from = Type { width: self.pick(&[8, 32]), ..ty };
                let (a, b) = (self.reshape(&a, ty, from), self.reshape(&b, ty, from));
                let name = self.pick(&["ucmp", "scmp"]);
                format!("call {ty} @llvm.{name}.{suffix}.{}({from} {a}, {from} {b})", from.suffix())
            }
            12 | 13 if ty.lanes > 1 => {
                let (lane, index) = (integer(ty.width), self.number_below(ty.lanes));
                let name = self.pick(&["add", "xor", "smin", "umax"]);
                let total =
                    self.emit(format!("call {lane} @llvm.vector.reduce.{name}.{suffix}({ty} {a})"));
                format!("insertelement {ty} {b}, {lane} {total}, i32 {index}")
            }
            _ => return self.through_float(self.current(integer(64))),
        };
        let value = self.emit(instruction);
        self.keep(value, ty);
    }

    /// A float is made of an integer or of its bits, and becomes an integer again.
    fn through_float(&mut self, bits: String) {
        let (float, width) = self.pick(&[("float", 32), ("double", 64)]);
        let (from, to) = (self.pick(&TYPES[..8]), self.pick(&TYPES[..8]));
        let value = if self.random.bool() {
            let (sign, whole) = (self.pick(&["s", "u"]), self.operand(from));
            self.emit(format!("{sign}itofp {from} {whole} to {float}"))
        } else {
            // These leave zeros, denormals, infinities and NaNs.
            let fraction = if width == 32 { 23 } else { 52 };
            let exponent: i64 = (i64::MAX >> (64 - width)) >> fraction << fraction;
            let (kept, set) = (
                self.pick(&[-1, !exponent, -1 << fraction, -1 << (width - 1)]),
                self.pick(&[0, exponent]),
            );
            let bits = self.reshape(&bits, integer(64), integer(width));
            let bits = self.emit(format!("and i{width} {bits}, {kept}"));
            let bits = self.emit(format!("or i{width} {bits}, {set}"));
            self.emit(format!("bitcast i{width} {bits} to {float}"))
        };
        let classes = self.random.u16(..1024);
        let is_in =
            self.emit(format!("call i1 @llvm.is.fpclass.f{width}({float} {value}, i32 {classes})"));
        self.keep(is_in, integer(1));
        let sign = self.pick(&["s", "u"]);
        let whole = self.emit(format!(
            "call {to} @llvm.fpto{sign}i.sat.{}.f{width}({float} {value})",
            to.suffix()
        ));
        self.keep(whole, to);
    }
}
