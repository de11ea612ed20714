//! Loads, stores and copies, in each address space and at each alignment.

use super::{TYPES, Writer, integer};

/// Of each object, in bytes.
const SIZE: u32 = 128;

/// Where an access is.
struct Pointer {
    /// With its type before it.
    text: String,
    space: u32,
    alignment: u32,
}

impl Writer {
    /// Each object and its space. The last cannot be written.
    fn objects(&self) -> [(String, u32); 5] {
        let named = |stem: &str, space| (format!("@{stem}{}", self.seed), space);
        [
            ("%stack".to_owned(), 0),
            named("plain", 0),
            named("global", 1),
            named("shared", 3),
            named("constant", 4),
        ]
    }

    pub(super) fn prepare_memory(&mut self) {
        let [_, plain, global, shared, constant] = self.objects().map(|(name, _)| name);
        let mut words = |count| {
            (0..count)
                .map(|_| format!("i32 {}", self.random.i32(..)))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let (all, some) = (words(SIZE / 4), words(4));
        self.outside += &format!(
            "{plain} = internal global [{SIZE} x i8] zeroinitializer, align 16
            {global} = addrspace(1) global <{{ i8, <4 x i32>, i16, [109 x i8] }}>
                <{{ i8 -3, <4 x i32> <{some}>, i16 513, [109 x i8] zeroinitializer }}>, align 16
            {shared} = internal addrspace(3) global [{SIZE} x i8] undef, align 16
            {constant} = addrspace(4) constant [32 x i32] [{all}], align 16\n"
        );
        self.line(format!("%stack = alloca [{SIZE} x i8], align 16"));
        self.line("%odd = alloca i128".to_owned());
        self.line(format!("call void @llvm.memcpy.p0.p0.i32(ptr align 16 %stack, ptr align 8 %in, i32 {SIZE}, i1 false)"));
        self.line(format!(
            "call void @llvm.memset.p3.i64(ptr addrspace(3) {shared}, i8 90, i64 {SIZE}, i1 false)"
        ));
    }

    /// Somewhere in the first half of an object, in its own space or in the generic one.
    fn pointer(&mut self, writes: bool) -> Pointer {
        let (base, mut space) =
            self.objects()[self.random.usize(..if writes { 4 } else { 5 })].clone();
        let alignment = self.pick(&[1, 2, 4, 8, 16]);
        let (index, step) = (self.number_below(48 / alignment), self.random.u32(..2));
        let ty = format!("ptr addrspace({space})");
        let sum = self.emit(format!("getelementptr [{alignment} x i8], {ty} {base}, i32 {index}"));
        let mut name =
            self.emit(format!("getelementptr [{alignment} x i8], {ty} {sum}, i8 {step}"));
        if space != 0 && self.random.bool() {
            name = self.emit(format!("addrspacecast {ty} {name} to ptr"));
            if self.random.u8(..3) == 0 {
                name = self.emit(format!("addrspacecast ptr {name} to {ty}"));
            } else {
                space = 0;
            }
        }
        Pointer { text: format!("ptr addrspace({space}) {name}"), space, alignment }
    }

    pub(super) fn access(&mut self) {
        let (ty, volatile) = (self.pick(&TYPES), self.pick(&["", "", "volatile"]));
        // What is in the rest of a byte is open, so such a type is only read back as it was written.
        let is_odd = ty.bits() % 8 != 0;
        let writes = is_odd || self.random.bool();
        let Pointer { mut text, alignment, .. } = self.pointer(writes);
        if is_odd {
            text = "ptr %odd".to_owned();
        }
        if writes {
            let value = self.operand(ty);
            self.line(format!("store {volatile} {ty} {value}, {text}, align {alignment}"));
        }
        if is_odd || !writes {
            let value = self.emit(format!("load {volatile} {ty}, {text}, align {alignment}"));
            self.keep(value, ty);
        }
    }

    pub(super) fn copy(&mut self) {
        let length = if self.random.bool() {
            self.number_below(SIZE / 2)
        } else {
            self.random.u32(..=SIZE / 2).to_string()
        };
        let aligned = |it: &Pointer| it.text.replace(") ", &format!(") align {} ", it.alignment));
        let to = self.pointer(true);
        let (name, source) = if self.random.bool() {
            (format!("memset.p{}", to.space), format!("i8 {}", self.operand(integer(8))))
        } else {
            let from = self.pointer(false);
            (format!("memmove.p{}.p{}", to.space, from.space), aligned(&from))
        };
        self.line(format!(
            "call void @llvm.{name}.i32({}, {source}, i32 {length}, i1 false)",
            aligned(&to)
        ));
    }

    /// Writes out the hash and the objects, and returns.
    pub(super) fn finish(&mut self) {
        self.line(format!("store i64 {}, ptr %out", self.state[TYPES.len()]));
        for ((name, space), index) in self.objects().into_iter().zip(1..) {
            let to = self.emit(format!("getelementptr [{SIZE} x i8], ptr %out, i32 {index}"));
            let from = format!("ptr addrspace({space}) align 16 {name}");
            self.line(format!("call void @llvm.memcpy.p0.p{space}.i32(ptr align 8 {to}, {from}, i32 {SIZE}, i1 false)"));
        }
        self.line("ret void".to_owned());
    }
}
