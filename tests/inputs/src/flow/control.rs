//! Branches, switches, loops and calls.

use super::{State, TYPES, Type, Writer, integer};

/// The types of a [`State`].
fn types() -> impl Iterator<Item = Type> {
    TYPES.into_iter().chain([integer(64)])
}

impl Writer {
    fn start(&mut self, block: &str) {
        self.body += &format!("{}:\n", &block[1..]);
        self.block = block.to_owned();
    }

    /// Starts `block` with a phi for each value that differs between the edges into it.
    fn merge(&mut self, block: &str, edges: &[(String, State)]) {
        self.start(block);
        self.state.clone_from(&edges[0].1);
        for (index, ty) in types().enumerate() {
            if edges.iter().any(|(_, state)| state[index] != self.state[index]) {
                let sources: Vec<_> = edges
                    .iter()
                    .map(|(from, state)| format!("[{}, {from}]", state[index]))
                    .collect();
                self.state[index] = self.emit(format!("phi {ty} {}", sources.join(", ")));
            }
        }
    }

    fn edge(&self) -> (String, State) {
        (self.block.clone(), self.state.clone())
    }

    /// With or without an `else`, which may also return.
    pub(super) fn choice(&mut self, depth: usize) {
        let ty = self.pick(&TYPES[..10]);
        let (condition, before) = (self.comparison(ty), self.edge());
        let [then, otherwise, end] = ["then", "else", "end"].map(|stem| self.name(stem));
        let kind = self.random.u8(..8);
        let mut targets = [&then, if kind < 3 { &end } else { &otherwise }];
        self.random.shuffle(&mut targets);
        self.line(format!("br i1 {condition}, label {}, label {}", targets[0], targets[1]));
        let mut edges = if kind < 3 { vec![before.clone()] } else { Vec::new() };
        for arm in targets.into_iter().filter(|&arm| *arm != end) {
            self.merge(arm, std::slice::from_ref(&before));
            self.statements(2, depth);
            if kind == 7 && *arm == otherwise {
                self.finish();
            } else {
                self.line(format!("br label {end}"));
                edges.push(self.edge());
            }
        }
        self.merge(&end, &edges);
    }

    /// Two cases share the first arm, which falls into the second. The default cannot be reached.
    pub(super) fn switch(&mut self, depth: usize) {
        let (ty, number) = (self.pick(&TYPES[1..10]), self.number_below(4));
        let number = self.emit(format!("sub i32 {number}, 2"));
        let wide = self.emit(format!("sext i32 {number} to i128"));
        let (subject, before) = (self.reshape(&wide, integer(128), ty), self.edge());
        let [first, second, never, end] =
            ["case", "case", "never", "end"].map(|stem| self.name(stem));
        let cases = format!(
            "{ty} -2, label {first} {ty} 1, label {first} {ty} -1, label {second} {ty} 0, label {end}"
        );
        self.line(format!("switch {ty} {subject}, label {never} [{cases}]"));
        self.start(&never);
        self.line("unreachable".to_owned());
        self.start(&first);
        self.statements(2, depth);
        self.line(format!("br label {second}"));
        self.merge(&second, &[before.clone(), self.edge()]);
        self.statements(1, depth);
        self.line(format!("br label {end}"));
        self.merge(&end, &[before, self.edge()]);
    }

    /// Two of its phis trade values in each round, and what follows the loop still needs the phis.
    pub(super) fn repeat(&mut self, depth: usize) {
        let (rounds, first, second) =
            (self.number_below(4), self.operand(integer(16)), self.operand(integer(16)));
        let (from, before) = self.edge();
        let [head, end, round, a, b] =
            ["loop", "end", "round", "a", "b"].map(|stem| self.name(stem));
        self.line(format!("br label {head}"));
        self.start(&head);
        let phis: State = types().map(|_| self.name("phi")).collect();
        let place = self.body.len();
        self.state.clone_from(&phis);
        self.statements(3, depth);
        let next = self.emit(format!("add i32 {round}, 1"));
        let goes_on = self.emit(format!("icmp ult i32 {round}, {rounds}"));
        self.line(format!("br i1 {goes_on}, label {head}, label {end}"));

        let last = &self.block;
        let phi = |name, ty, entering, again| {
            format!("  {name} = phi {ty} [{entering}, {from}], [{again}, {last}]\n")
        };
        let zero = "0".to_owned();
        let mut text = phi(&round, integer(32), &zero, &next)
            + &phi(&a, integer(16), &first, &b)
            + &phi(&b, integer(16), &second, &a);
        text.extend(
            types().enumerate().map(|(at, ty)| phi(&phis[at], ty, &before[at], &self.state[at])),
        );
        self.body.insert_str(place, &text);
        self.start(&end);
        self.keep(a, integer(16));
        self.keep(phis[5].clone(), TYPES[5]);
    }

    /// The callee changes its copy of some memory, and returns its arguments in a struct or alone.
    pub(super) fn call(&mut self) {
        let (first, second) = (self.pick(&TYPES), self.pick(&TYPES));
        let extension = if first.lanes == 1 { self.pick(&["", "zeroext", "signext"]) } else { "" };
        self.count += 1;
        let callee = format!("@g{}_{}", self.seed, self.count);
        let inner = format!("{{ {second}, [2 x i16] }}");
        let shape = format!("{{ {first}, {inner} }}");
        let copied = format!("ptr byval([{} x i16]) align 2", self.random.u8(3..30));
        self.outside += &format!(
            "define internal {first} {callee}.same({first} {extension} %a) {{ ret {first} %a }}
            define {shape} {callee}({first} {extension} %a, {copied} %copy, {second} %b) {{
              %at = getelementptr i16, ptr %copy, i32 2
              %old = load i16, ptr %at
              store i16 7, ptr %at
              %same = call {first} {callee}.same({first} {extension} %a)
              %1 = insertvalue {shape} zeroinitializer, {first} %same, 0
              %2 = insertvalue {shape} %1, {second} %b, 1, 0
              %3 = insertvalue {shape} %2, i16 %old, 1, 1, 1
              ret {shape} %3
            }}\n"
        );
        let (a, b) = (self.operand(first), self.operand(second));
        let callee =
            if self.random.bool() { callee } else { self.emit(format!("freeze ptr {callee}")) };
        let result = self.emit(format!(
            "call {shape} {callee}({first} {extension} {a}, {copied} %stack, {second} {b})"
        ));
        for (path, ty) in [("0", first), ("1, 0", second), ("1, 1, 1", integer(16))] {
            let value = self.emit(format!("extractvalue {shape} {result}, {path}"));
            self.keep(value, ty);
        }
    }
}
