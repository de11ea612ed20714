//! Random functions of IR, made of what the backend says it compiles.

use fastrand::Rng;

/// Each float type, its width, and the width of its fraction.
const FLOATS: [(&str, u32, u32); 4] =
    [("half", 16, 10), ("float", 32, 23), ("double", 64, 52), ("bfloat", 16, 7)];
const PREDICATES: [&str; 14] = [
    "oeq", "one", "olt", "ole", "ogt", "oge", "ord", "ueq", "une", "ult", "ule", "ugt", "uge",
    "uno",
];
const ROUNDINGS: [&str; 8] =
    ["floor", "ceil", "trunc", "rint", "nearbyint", "roundeven", "round", "sqrt"];

pub const PROCESSORS: [&str; 11] = [
    "sm_50", "sm_53", "sm_80", "sm_86", "sm_90", "tahiti", "fiji", "gfx900", "gfx942", "gfx950",
    "gfx1200",
];

/// NaN, zeros, infinities, denormals, the constants that rules look for, and ordinary values.
pub fn float_bits(random: &mut Rng, width: u32, fraction: u32) -> u64 {
    let infinity = ((1 << (width - 1 - fraction)) - 1) << fraction;
    let one = infinity >> (fraction + 1) << fraction;
    let magnitude = match random.u8(..14) {
        0 => infinity | 1 << (fraction - 1),
        1 => infinity,
        2 | 3 => 0,
        4 => random.u64(1..1 << fraction),
        5 => random.u64(..infinity),
        6 | 7 => one,
        8 => one + (random.u64(..4) << fraction) - (1 << fraction),
        9 => one + (random.u64(..16) << (fraction - 2)),
        _ => one + random.u64(..8 << fraction) - (4 << fraction),
    };
    magnitude | u64::from(random.bool()) << (width - 1)
}

/// The function `@f<seed>`.
pub fn function(processor: &str, seed: u64) -> String {
    let mut random = Rng::with_seed(seed);
    let is_ptx = processor.starts_with("sm_");
    let float = FLOATS[random.usize(..if is_ptx { 4 } else { 3 })];
    let lanes = [1, 1, 1, 2, 2, 3, 4][random.usize(..7)];
    let values = ["%a", "%b", "%c"].map(str::to_owned).to_vec();
    let mut writer =
        Writer { random, processor, float, lanes, values, body: String::new(), count: 0 };
    let ty = writer.of(float.0);

    // The float puts doubles into odd registers.
    let mut parameters = vec![("float".to_owned(), "%x")];
    parameters.extend(["%a", "%b", "%c"].map(|name| (ty.clone(), name)));
    parameters.extend([("i32".to_owned(), "%index"), ("i64".to_owned(), "%long")]);
    if is_ptx {
        parameters.extend([(writer.of("i64"), "%whole"), (writer.of("double"), "%wide")]);
    }
    let declare = |(ty, name)| {
        format!("{ty} {}{name}", if writer.random.u8(..4) == 0 { "inreg " } else { "" })
    };
    let parameters: Vec<_> = parameters.into_iter().map(declare).collect();
    for _ in 0..writer.random.usize(1..8) {
        let value = writer.step(is_ptx);
        writer.values.push(value);
    }
    let (last, other) = (writer.values[writer.values.len() - 1].clone(), writer.operand());
    let pair = format!("{{ {ty}, {ty} }}");
    let first = writer.emit(format!("insertvalue {pair} poison, {ty} {last}, 0"));
    let both = writer.emit(format!("insertvalue {pair} {first}, {ty} {other}, 1"));
    let mode = writer.pick(&["", "", r#""denormal-fp-math-f32"="preserve-sign" "#]);
    let result = if writer.random.bool() { first } else { both };
    format!(
        "define {pair} @f{seed}({}) {mode}{{\n{}  ret {pair} {result}\n}}\n",
        parameters.join(", "),
        writer.body
    )
}

struct Writer<'a> {
    random: Rng,
    processor: &'a str,
    float: (&'static str, u32, u32),
    lanes: usize,
    /// All have the function's type.
    values: Vec<String>,
    body: String,
    count: usize,
}

impl Writer<'_> {
    fn of(&self, lane: &str) -> String {
        if self.lanes == 1 { lane.to_owned() } else { format!("<{} x {lane}>", self.lanes) }
    }

    fn emit(&mut self, instruction: String) -> String {
        self.count += 1;
        self.body += &format!("  %t{} = {instruction}\n", self.count);
        format!("%t{}", self.count)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    fn scalar(&mut self) -> String {
        let (name, width, fraction) = self.float;
        let bits = float_bits(&mut self.random, width, fraction);
        match name {
            "half" => format!("0xH{bits:04X}"),
            "bfloat" => format!("0xR{bits:04X}"),
            "float" => format!("0x{:016X}", f64::from(f32::from_bits(bits as u32)).to_bits()),
            _ => format!("0x{bits:016X}"),
        }
    }

    fn operand(&mut self) -> String {
        let name = self.float.0;
        match self.random.u8(..10) {
            0 | 1 if self.lanes == 1 => self.scalar(),
            0 => format!("splat ({name} {})", self.scalar()),
            1 => {
                let lanes: Vec<_> =
                    (0..self.lanes).map(|_| format!("{name} {}", self.scalar())).collect();
                format!("<{}>", lanes.join(", "))
            }
            2..6 => self.values[self.values.len() - 1].clone(),
            _ => self.values[self.random.usize(..self.values.len())].clone(),
        }
    }

    fn step(&mut self, is_ptx: bool) -> String {
        let (name, width, _) = self.float;
        let ty = self.of(name);
        let flags = self.pick(&[
            "", "", "", "", "", "contract", "contract", "nnan", "nsz", "nnan nsz", "afn", "arcp",
        ]);
        let [a, b, c] = [(); 3].map(|()| self.operand());
        let call = |callee: &str, count: usize| {
            let arguments = [&a, &b, &c].map(|value| format!("{ty} {value}"))[..count].join(", ");
            format!("call {flags} {ty} @llvm.{callee}({arguments})")
        };
        let instruction = match self.random.u8(..if is_ptx { 24 } else { 17 }) {
            0 | 1 => format!("fneg {ty} {a}"),
            2 => call("fabs", 1),
            3 if name != "half" || self.processor != "tahiti" => call("fma", 3),
            4..8 => call(self.pick(&["minimum", "minimum", "maximum"]), 2),
            8 => {
                let predicate = self.pick(&PREDICATES);
                let all = if self.lanes == 1 { "true" } else { "splat (i1 true)" };
                let truth = self.emit(format!("fcmp {flags} {predicate} {ty} {a}, {b}"));
                let negated = self.emit(format!("xor {} {truth}, {all}", self.of("i1")));
                let truth = self.pick(&[&truth, &truth, &negated]);
                format!("select {} {truth}, {ty} {c}, {ty} {}", self.of("i1"), self.operand())
            }
            9 if self.lanes > 1 => {
                let mask: Vec<_> = (0..self.lanes)
                    .map(|_| format!("i32 {}", self.random.usize(..2 * self.lanes)))
                    .collect();
                format!(
                    "shufflevector {ty} {a}, {ty} {b}, {} <{}>",
                    self.of("i32"),
                    mask.join(", ")
                )
            }
            10 if self.lanes > 1 => {
                let variable = format!("i32 {}", self.emit("and i32 %index, 1".to_owned()));
                let is_long = self.emit("icmp eq i64 %long, 1".to_owned());
                let long =
                    format!("i64 {}", self.emit(format!("select i1 {is_long}, i64 %long, i64 0")));
                let [from, to] =
                    [(); 2].map(|()| self.pick(&["i32 0", "i64 1", &variable, &long]).to_owned());
                let lane = self.emit(format!("extractelement {ty} {a}, {from}"));
                format!("insertelement {ty} {b}, {name} {lane}, {to}")
            }
            11 => {
                let (other, there, back) = match width {
                    64 => (self.of("float"), "fptrunc", "fpext"),
                    32 => (self.of("half"), "fptrunc", "fpext"),
                    _ => (self.of("float"), "fpext", "fptrunc"),
                };
                let converted = self.emit(format!("{there} {ty} {a} to {other}"));
                format!(
                    "{back} {other} {} to {ty}",
                    self.emit(format!("fmul {other} {converted}, {converted}"))
                )
            }
            17 => call(self.pick(&["minnum", "maxnum"]), 2),
            18 => call(self.pick(&ROUNDINGS), 1),
            23 => {
                // The sign of a computed NaN is open.
                format!("call {ty} @llvm.copysign({ty} {a}, {ty} %b)")
            }
            19 if width < 64 => format!("fptrunc {} %wide to {ty}", self.of("double")),
            20..23 => {
                let integer = self.pick(&["i1", "i16", "i32", "i64"]);
                let (sign, whole) = (self.pick(&["s", "u"]), self.of(integer));
                let value = match (self.random.bool(), integer) {
                    (true, _) => self.emit(format!("fpto{sign}i {ty} {a} to {whole}")),
                    (false, "i64") => "%whole".to_owned(),
                    (false, _) => self.emit(format!("trunc {} %whole to {whole}", self.of("i64"))),
                };
                format!("{sign}itofp {whole} {value} to {ty}")
            }
            _ => format!("{} {flags} {ty} {a}, {b}", self.pick(&["fadd", "fsub", "fmul", "fdiv"])),
        };
        self.emit(instruction)
    }
}
