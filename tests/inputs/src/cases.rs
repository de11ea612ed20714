//! The IR in `tests/ir/`, and IR for each row of `tests/data/libdevice.tsv`.

use std::path::PathBuf;

use tdgen_backend::Options;

/// A file, and the flags of one of its `; TARGET:` lines.
pub struct Run {
    pub path: PathBuf,
    pub text: String,
    pub flags: Vec<String>,
}

impl Run {
    pub fn flag(&self, name: &str) -> &str {
        let value = self.flags.iter().find_map(|flag| flag.strip_prefix(name)?.strip_prefix('='));
        value.unwrap_or_default()
    }

    pub fn options(&self) -> Options {
        Options::new(self.flag("-mtriple"), self.flag("-mcpu")).features(self.flag("-mattr"))
    }

    pub fn label(&self) -> String {
        format!("{} {}", self.path.file_stem().unwrap().display(), self.flag("-mcpu"))
    }
}

pub fn runs() -> Vec<Run> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../ir")).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let mut runs = Vec::new();
    for path in paths {
        let text = std::fs::read_to_string(&path).unwrap();
        for line in text.lines().filter_map(|line| line.strip_prefix("; TARGET:")) {
            let flags = line.split_whitespace().map(str::to_owned).collect();
            runs.push(Run { path: path.clone(), text: text.clone(), flags });
        }
    }
    assert!(!runs.is_empty());
    runs
}

/// For each row that IR can spell and that becomes a call: a function `@f<row>`, its callee, and whether it goes through f32.
pub fn libdevice_functions(lanes: usize) -> Vec<(String, &'static str, bool)> {
    const ONLY_IN_C: [&str; 8] =
        ["acosh", "asinh", "atanh", "cbrt", "erf", "expm1", "log1p", "rsqrt"];
    let function = |(number, row): (usize, &'static str)| {
        let [op, lane, flags, callee, extended] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("not five columns: {row}");
        };
        let (name, count) = match op.split_once('.').unwrap().1 {
            "absf" => ("fabs", 1),
            "powf" => ("pow", 2),
            "fpowi" => ("powi", 1),
            "fma" => ("fma", 3),
            name @ ("atan2" | "copysign" | "remf") => (name, 2),
            name => (name, 1),
        };
        let names = [("f16", "half"), ("bf16", "bfloat"), ("f32", "float"), ("f64", "double")];
        let scalar = names.iter().find(|known| known.0 == lane).unwrap().1;
        let (ty, suffix) = match lanes {
            1 => (scalar.to_owned(), lane.to_owned()),
            _ => (format!("<{lanes} x {scalar}>"), format!("v{lanes}{lane}")),
        };
        let flags = if flags == "afn" { "afn" } else { "" };
        let arguments = ["%a", "%b", "%c"].map(|name| format!("{ty} {name}"))[..count].join(", ");
        let call = |callee: String, more| format!("call {flags} {ty} @{callee}({arguments}{more})");
        let instruction = match name {
            "remf" => format!("frem {flags} {ty} %a, %b"),
            "powi" => call(format!("llvm.powi.{suffix}.i32"), ", i32 %n"),
            _ if !ONLY_IN_C.contains(&name) => call(format!("llvm.{name}.{suffix}"), ""),
            _ if ty == "float" => call(format!("{name}f"), ""),
            _ if ty == "double" => call(name.to_owned(), ""),
            _ => return None,
        };
        // Through float it would round twice, so it is no call.
        if name == "fma" && extended == "yes" {
            return None;
        }
        let text = format!(
            "define {ty} @f{number}({arguments}, i32 %n) {{\n%r = {instruction}\nret {ty} %r\n}}\n"
        );
        Some((text, callee, extended == "yes"))
    };
    include_str!("../../data/libdevice.tsv")
        .lines()
        .skip(1)
        .enumerate()
        .filter_map(function)
        .collect()
}
