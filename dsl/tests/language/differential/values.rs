//! Generates values of a wanted type.

use super::program::Generator;
use super::world::{Shape, Type};
use crate::common::Choose;

const INTS: &[&str] = &[
    "0",
    "1",
    "0",
    "1",
    "2",
    "3",
    "2",
    "5",
    "-1",
    "-2",
    "7",
    "0x1F",
    "+4",
    "64",
    "true",
    "false",
    "9223372036854775807",
    "-9223372036854775808",
];
const STRINGS: &[&str] = &[
    r#""""#,
    r#""a""#,
    r#""b""#,
    r#""ab""#,
    r#""aBc" "a""#,
    r#""op""#,
    r#""alt""#,
    r#""d5""#,
    r#""é\n\"""#,
    "[{a}]",
    "[{ x; }]",
];
const PATTERNS: &[&str] =
    &[r#""a""#, r#""^d[0-9]+$""#, r#""o|l""#, r#""^.?b*""#, r#""_.{1,2}$""#, r#""(.).*\\1""#];
const LABELS: &[&str] = &["", "", ":$a", ":$b"];
const KEYS: &[&str] = &["0", "0", "1", r#""a""#, r#""b""#];

impl Generator {
    pub fn any_type(&mut self) -> Type {
        match self.random.usize(..17) {
            0..=3 => Type::Int,
            4..=6 => Type::String,
            7 | 8 => Type::Bit,
            9 | 10 => Type::Bits(self.random.pick(&[1, 1, 2, 2, 3, 4, 4, 4, 65]).unwrap()),
            11 => Type::Dag,
            12 | 13 => self.class_type(),
            _ => self.any_type().list(),
        }
    }

    fn class_type(&mut self) -> Type {
        Type::Class(self.random.pick(&self.world.classes).unwrap().name)
    }

    /// A value that has the type, or may convert to it. Rarely it is of any type at all.
    pub fn loose(&mut self, ty: &Type, depth: usize) -> String {
        let near = match (self.random.usize(..100), ty) {
            (0..=2, _) => return "?".to_owned(),
            _ if depth > 0 && self.random.percent(self.slip_percent) => self.handy_type(),
            (4..=28, _) => self.near_type(ty, depth),
            _ => ty.clone(),
        };
        self.exact(&near, depth)
    }

    fn near_type(&mut self, ty: &Type, depth: usize) -> Type {
        match ty {
            Type::Int => self.random.pick(&[Type::Bit, Type::Bits(2), Type::Bits(4)]).unwrap(),
            Type::Bit => self.random.pick(&[Type::Int, Type::Bits(1)]).unwrap(),
            Type::Bits(1) => Type::Bit,
            Type::Bits(_) => Type::Int,
            Type::List(element) => self.near_type(element, depth).list(),
            Type::Class(name) if depth > 0 => Type::Class(self.heir_of(name).name),
            _ => ty.clone(),
        }
    }

    fn heir_of(&mut self, class: &str) -> Shape {
        let heirs: Vec<_> = self.world.classes.iter().filter(|heir| heir.is_a(class)).collect();
        self.random.pick(&heirs).unwrap().clone()
    }

    pub fn exact(&mut self, ty: &Type, depth: usize) -> String {
        let variables: Vec<_> = self.world.variables.iter().filter(|it| it.ty == *ty).collect();
        if let Some(variable) = self.random.pick(&variables)
            && self.random.percent(if depth == 0 { 75 } else { 30 })
        {
            return variable.name.clone();
        }
        match self.random.usize(..10) {
            _ if depth == 0 => self.literal(ty, 0),
            0 | 1 => self.literal(ty, depth - 1),
            2..=4 => self.operation_of_any_type(ty, depth - 1),
            _ => self.operation(ty, depth - 1),
        }
    }

    /// Prefers the type of a variable, so that more values stay symbolic.
    fn handy_type(&mut self) -> Type {
        match self.random.pick(&self.world.variables) {
            Some(variable) if self.random.percent(60) => variable.ty,
            _ => self.any_type(),
        }
    }

    fn element_type(&mut self) -> Type {
        match self.handy_type() {
            Type::List(element) => *element,
            other => other,
        }
    }

    fn literal(&mut self, ty: &Type, depth: usize) -> String {
        match ty {
            Type::Int => self.random.word(INTS).to_owned(),
            Type::Bit => self.random.word(&["0", "1", "true", "!eq(1, 1)", "!lt(1, 0)"]).to_owned(),
            Type::String => self.random.word(STRINGS).to_owned(),
            &Type::Bits(width) if width > 8 => format!("!cast<{ty}>({})", self.random.word(INTS)),
            &Type::Bits(width) if self.random.percent(50) => {
                format!(
                    "0b{}",
                    self.several((width, width), "", |it| it.random.usize(..2).to_string())
                )
            }
            &Type::Bits(width @ 3..) if self.random.percent(50) => {
                let low = self.exact(&Type::Bits(width - 1), 0);
                format!("{{ {}, {low} }}", self.loose(&Type::Bit, depth))
            }
            &Type::Bits(width) => {
                let bits = self.several((width, width), ", ", |it| it.loose(&Type::Bit, depth));
                format!("{{ {bits} }}")
            }
            Type::List(element) if self.random.percent(8) => format!("[]<{element}>"),
            Type::List(element) => {
                let elements = self.several((1, 3), ", ", |this| this.loose(element, depth));
                let written =
                    if self.random.percent(20) { format!("<{element}>") } else { String::new() };
                format!("[ {elements}]{written}")
            }
            Type::Dag => self.dag(depth),
            Type::Class(class) => {
                let defs: Vec<_> = self.world.defs.iter().filter(|def| def.is_a(class)).collect();
                match self.random.pick(&defs) {
                    Some(def) if self.random.percent(70) => def.name.clone(),
                    _ => self.instance(class, depth),
                }
            }
        }
    }

    fn dag(&mut self, depth: usize) -> String {
        let operator = match self.random.usize(..10) {
            0 => "?".to_owned(),
            1 => {
                let class = self.class_type();
                self.exact(&class, 0)
            }
            _ => "op".to_owned(),
        };
        let arguments = self.several((0, 3), ", ", |this| {
            if this.random.percent(15) {
                return "$a".to_owned();
            }
            let ty = if depth == 0 { Type::Int } else { this.handy_type() };
            this.loose(&ty, depth) + this.random.word(LABELS)
        });
        // Without a label between them, a bracket would be a suffix of the operator.
        let label =
            if arguments.starts_with(['[', '{']) { ":$o" } else { self.random.word(LABELS) };
        format!("({operator}{label} {arguments})")
    }

    fn instance(&mut self, class: &str, depth: usize) -> String {
        // An heir could need a value of its own ancestor, and so on without end.
        let itself = self.world.classes.iter().find(|shape| shape.name == class).cloned();
        let class = itself.filter(|_| depth == 0).unwrap_or_else(|| self.heir_of(class));
        let text = self.class_use(&class, depth.saturating_sub(1));
        if text.ends_with('>') { text } else { text + "<>" }
    }

    pub fn class_use(&mut self, class: &Shape, depth: usize) -> String {
        let (mut arguments, mut by_name) = (Vec::new(), Vec::new());
        let mut is_named = false;
        for parameter in &class.parameters {
            let is_left_out = parameter.has_value && self.random.percent(50);
            is_named |= is_left_out || self.random.percent(8);
            if !is_left_out {
                let value = self.loose(&parameter.ty, depth);
                match is_named {
                    true => by_name.insert(0, format!("{} = {value}", parameter.name)),
                    false => arguments.push(value),
                }
            }
        }
        arguments.append(&mut by_name);
        if arguments.is_empty() {
            class.name.clone()
        } else {
            format!("{}<{}>", class.name, arguments.join(", "))
        }
    }

    /// Names `count` of `width` bits.
    pub fn bit_range(&mut self, count: usize, width: usize) -> String {
        let low = self.random.usize(..width - count + 1);
        let high = low + count - 1;
        match self.random.usize(..4) {
            _ if count == 1 => low.to_string(),
            0 => format!("{low}...{high}"),
            1 => format!("{high}-{low}"),
            2 => format!("{low}, {high} - {}", low + 1),
            _ => format!("{high}...{low}"),
        }
    }

    fn operation_of_any_type(&mut self, ty: &Type, depth: usize) -> String {
        let form = match self.random.usize(..14) {
            0..=2 => "!if(%b, %t, %t)",
            // The casts keep clear of arms that need a late one, which the reference cannot take.
            3 if matches!(ty, Type::String | Type::Class(_)) => "!cond(%b : %t, %b : %t)",
            3 => "!cond(%b : !cast<%=>(%t), true : !cast<%=>(%t))",
            4 => "!cond(%b : !cast<%=>(%t), %b : ?, 1 : !cast<%=>(%t))",
            5 => "!head(%L)",
            6 => self.random.word(&["%L[0]", "%L[0]", "%L[1]", "%L[%I]"]),
            7 => self.random.word(&[
                "!cast<%=>(%t)",
                "!cast<%=>(%t)",
                "!cast<%=>(%a)",
                "!subst(%t, %t, %t)",
            ]),
            8 => self.random.word(&["!getdagarg<%=>(%d, %k)", "!getdagarg<%=>((op:$o %t:$a), 0)"]),
            9 => {
                let element = self.element_type();
                let (start, list) = (self.exact(ty, depth), self.exact(&element.list(), depth));
                let (total, item) = (self.variable_name("a"), self.variable_name("x"));
                return self.scoped(|this| {
                    this.world.declare(&total, ty);
                    this.world.declare(&item, &element);
                    format!("!foldl({start}, {list}, {total}, {item}, {})", this.exact(ty, depth))
                });
            }
            _ => return self.field_access(ty, depth).unwrap_or_else(|| self.operation(ty, depth)),
        };
        self.fill(form, ty, depth)
    }

    fn field_access(&mut self, ty: &Type, depth: usize) -> Option<String> {
        let of_def = self.random.percent(30);
        let owners = if of_def { &self.world.defs } else { &self.world.classes };
        let fields: Vec<_> = owners
            .iter()
            .flat_map(|owner| owner.fields.iter().map(move |field| (owner, field)))
            .filter(|(_, field)| field.ty == *ty)
            .map(|(owner, field)| (owner.name.clone(), field.name.clone()))
            .collect();
        let (owner, field) = self.random.pick(&fields)?;
        let record = if of_def { owner } else { self.exact(&Type::Class(owner), depth) };
        Some(format!("{record}.{field}"))
    }

    fn operation(&mut self, ty: &Type, depth: usize) -> String {
        let forms: &[_] = match ty {
            Type::Int => &[
                "!add(%i, %i)",
                "!add(%i, %i, %i)",
                "!sub(%i, %i)",
                "!mul(%i, %i)",
                "!div(%i, 2)",
                "!div(%i, %i)",
                "!and(%i, %i)",
                "!and(%b, %b, %b)",
                "!or(%i, %i)",
                "!xor(%i, %i)",
                "!shl(%i, 2)",
                "!sra(%i, %b)",
                "!srl(%i, %i)",
                "!not(%i)",
                "!logtwo(!or(%i, 1))",
                "!size(%l)",
                "!size(%s)",
                "!size(%d)",
                "!empty(%l)",
                "!empty(%s)",
                "!empty(%d)",
                "!find(%s, %s)",
                "!find(%s, %s, %I)",
                "!isa<%C>(%r)",
                "!isa<%Y>(%a)",
                "!exists<%C>(%s)",
                "!initialized(%a)",
            ],
            Type::Bit => &[
                "!eq(%i, %i)",
                "!ne(%i, %i)",
                "!lt(%i, %i)",
                "!le(%s, %s)",
                "!gt(%i, %i)",
                "!ge(%i, %b)",
                "!eq(%s, %s)",
                "!ne(%r, %r)",
                "!eq(%r, %r)",
                "!eq(%b, %b)",
                "!match(%s, %p)",
                "!not(%b)",
                "!exists<%C>(%s)",
                "!isa<%C>(%r)",
                "!empty(%l)",
            ],
            Type::String => &[
                "!strconcat(%s, %s)",
                "!strconcat(%s, %s, %s)",
                "%s # %s",
                "%s # %i",
                "%i # %s # %r",
                "!cast<string>(%i)",
                "!cast<string>(%r)",
                "!substr(%s, 0, %I)",
                "!substr(%s, %I)",
                "!subst(\"a\", %s, %s)",
                "!subst(%s, %s, %s)",
                "!tolower(%s)",
                "!toupper(%s)",
                "!repr(%a)",
                "!interleave(%L, %s)",
                "!interleave(%N, %s)",
                "!getdagname(%d, %I)",
                "!getdagopname(!setdagopname(%d, \"n\"))",
            ],
            Type::Dag if self.random.percent(20) => {
                return self.mapping("foreach", ty, ty, ty, depth);
            }
            Type::Dag => &[
                "!con(%d, %d)",
                "!con(%d, %d, %d)",
                "!dag(%r, %l, ?)",
                "!dag(op, ?, %S)",
                "!dag(op, [ %i, %i], [ %s, %s])",
                "!setdagop(%d, %r)",
                "!setdagopname(%d, %s)",
                "!setdagarg(%d, %k, %a)",
                "!setdagname(%d, %k, %s)",
                "!subst(%r, %r, %d)",
                "!foreach(n, %d, !subst(op, alt, n))",
            ],
            &Type::Bits(count) => {
                let width = count + self.random.usize(..3);
                let whole = if self.random.percent(15) { Type::Int } else { Type::Bits(width) };
                return format!(
                    "{}{{{}}}",
                    self.exact(&whole, depth),
                    self.bit_range(count, width)
                );
            }
            Type::Class(class) if self.random.percent(50) => return self.instance(class, depth),
            Type::Class(_) => &[
                "!cast<%=>(%s)",
                "!cast<%=>(!cast<string>(%t))",
                "!cast<%=>(%r)",
                "!getdagop<%=>(%d)",
                "!cast<%=>(!getdagop(%d))",
                "!subst(%t, %t, %t)",
            ],
            Type::List(element) => match (self.random.usize(..10), &**element) {
                (0 | 1, _) => {
                    let from = self.element_type();
                    return self.mapping("foreach", &from.list(), &from, element, depth);
                }
                (2, _) => return self.mapping("filter", ty, element, &Type::Bit, depth),
                (3 | 4, Type::Int) => {
                    &["!range(%n)", "!range(%l)", "!range(%n, %n)", "!range(%n, %n, %n)"]
                }
                (3, Type::Class(_)) => &["!instances<%E>()", "!instances<%E>(%p)"],
                _ => &[
                    "!listconcat(%t, %t)",
                    "!listconcat(%t, %t, %t)",
                    "%t # %t",
                    "!tail(%t)",
                    "!listsplat(%e, %n)",
                    "!listremove(%t, %t)",
                    "!listflatten(%L)",
                    "!listflatten(%t)",
                    "%t[0,]",
                    "%t[0...%n]",
                    "%t[1-0, 0]",
                    "%t[%N]",
                    "%t[0, %N, %n]",
                ],
            },
        };
        let form = self.random.word(forms);
        self.fill(form, ty, depth)
    }

    fn mapping(
        &mut self,
        operator: &str,
        of: &Type,
        item: &Type,
        body: &Type,
        depth: usize,
    ) -> String {
        let (name, sequence) = (self.variable_name("x"), self.exact(of, depth));
        self.scoped(|this| {
            this.world.declare(&name, item);
            format!("!{operator}({name}, {sequence}, {})", this.loose(body, depth))
        })
    }

    /// Replaces each `%` and its letter in a `form` whose result is a `ty`.
    fn fill(&mut self, form: &str, ty: &Type, depth: usize) -> String {
        let element = if let Type::List(element) = ty { element } else { ty };
        let mut pieces = form.split('%');
        let mut text = pieces.next().unwrap().to_owned();
        for piece in pieces {
            let (class, any) = (self.class_type(), self.handy_type());
            text += &match &piece[..1] {
                "t" => self.loose(ty, depth),
                "e" => self.loose(element, depth),
                "a" => self.loose(&any, depth),
                "b" => self.loose(&Type::Bit, depth),
                "i" => self.loose(&Type::Int, depth),
                "s" => self.loose(&Type::String, depth),
                "d" => self.loose(&Type::Dag, depth),
                "r" => self.loose(&class, depth),
                "I" => self.loose(&Type::Int, 0),
                "L" => self.loose(&ty.list(), depth),
                "N" => self.loose(&Type::Int.list(), depth),
                "S" => self.loose(&Type::String.list(), depth),
                "l" => {
                    let element = self.element_type();
                    self.exact(&element.list(), depth)
                }
                // A small count, since a large one would exhaust the reference's memory.
                "n" if self.random.percent(50) => format!("!and({}, 3)", self.exact(&Type::Int, 0)),
                "n" => self.random.word(&["0", "1", "1", "2", "3", "-1"]).to_owned(),
                "k" => self.random.word(KEYS).to_owned(),
                "p" => self.random.word(PATTERNS).to_owned(),
                "=" => ty.to_string(),
                "E" => element.to_string(),
                "C" => class.to_string(),
                "Y" => any.to_string(),
                other => panic!("unknown placeholder `{other}`"),
            };
            text += &piece[1..];
        }
        text
    }
}
