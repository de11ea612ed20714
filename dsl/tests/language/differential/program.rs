//! Generates programs, one top-level statement at a time.

use fastrand::Rng;

use super::world::{Named, Shape, Type, World};
use crate::common::Choose;

const PRELUDE: &str = "class Op; def op : Op; def alt : Op;\n";

pub struct Generator {
    pub random: Rng,
    pub world: World,
    /// How many values in a hundred are of a type picked at random.
    pub slip_percent: usize,
    names_made: usize,
    /// The enclosing loops' variables, which a name needs if it is to differ on each turn.
    loop_variables: Vec<String>,
    /// The class that the enclosing `let` or `defset` needs each def to have.
    needed_class: Option<Shape>,
    in_multiclass: bool,
    in_loop: bool,
}

/// A statement that we reject is mostly tried again, or one slip would hide all that follows it.
/// At times it ends the program instead, so that rejections are compared too.
pub fn generate(seed: u64) -> String {
    let mut generator = Generator {
        random: Rng::with_seed(seed),
        world: World::default(),
        slip_percent: if seed.is_multiple_of(3) { 12 } else { 1 },
        names_made: 0,
        loop_variables: Vec::new(),
        needed_class: None,
        in_multiclass: false,
        in_loop: false,
    };
    let mut program = PRELUDE.to_owned();
    generator.world.learn(&super::load(&program).unwrap());
    for index in 0..6 + generator.random.usize(..12) {
        let before = generator.world.clone();
        let statement = if index < 2 { generator.class() } else { generator.statement(3) };
        let longer = format!("{program}{statement}\n");
        match super::load(&longer) {
            Ok(records) => {
                generator.world.learn(&records);
                program = longer;
            }
            Err(_) if generator.random.percent(4) => return longer,
            Err(_) => generator.world = before,
        }
    }
    program
}

impl Generator {
    pub fn fresh(&mut self, prefix: &str) -> String {
        self.names_made += 1;
        format!("{prefix}{}", self.names_made)
    }

    /// Now and then one that is in use, to try shadowing.
    pub fn variable_name(&mut self, prefix: &str) -> String {
        match self.random.pick(&self.world.variables) {
            Some(taken) if self.random.percent(4 + self.slip_percent) => taken.name,
            _ => self.fresh(prefix),
        }
    }

    pub fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer_count = self.world.variables.len();
        let result = work(self);
        self.world.variables.truncate(outer_count);
        result
    }

    /// From `least` to `most` results of `item`.
    pub fn several(
        &mut self,
        (least, most): (usize, usize),
        separator: &str,
        mut item: impl FnMut(&mut Self) -> String,
    ) -> String {
        let count = least + self.random.usize(..most - least + 1);
        (0..count).map(|_| item(self)).collect::<Vec<_>>().join(separator)
    }

    fn statement(&mut self, depth: usize) -> String {
        let is_top = !self.in_multiclass && !self.in_loop;
        match self.random.usize(..24) {
            0..=3 if is_top => self.class(),
            4..=6 if is_top && depth > 0 => self.multiclass(depth - 1),
            7..=10 if !self.world.multiclasses.is_empty() => self.defm(),
            11 | 12 if depth > 0 => self.foreach(depth - 1),
            13 | 14 if depth > 0 => self.if_then(depth - 1),
            15 if depth > 0 => self.let_in(depth - 1),
            16 if depth > 0 && !self.in_multiclass => self.defset(depth - 1),
            17 | 18 => self.defvar(),
            19 => self.check(),
            20 if is_top => {
                let (name, ty) = (self.fresh("T"), self.any_type());
                self.world.aliases.push(Named {
                    name: name.clone(),
                    ty: ty.clone(),
                    has_value: true,
                });
                format!("deftype {name} = {ty};")
            }
            _ => self.def(),
        }
    }

    fn block(&mut self, depth: usize) -> String {
        let body = self.scoped(|this| this.several((1, 3), "\n", |this| this.statement(depth)));
        format!("{{\n{body}\n}}")
    }

    fn block_or_statement(&mut self, depth: usize) -> String {
        match self.random.percent(70) {
            true => self.block(depth),
            false => self.scoped(|this| this.statement(depth)),
        }
    }

    fn class(&mut self) -> String {
        let name = self.fresh("C");
        let ahead = if self.random.percent(5) { format!("class {name};\n") } else { String::new() };
        self.scoped(|this| {
            this.world.declare("NAME", &Type::String);
            let (parameters, _) = this.parameters();
            format!("{ahead}class {name}{parameters}{}", this.record_body(None))
        })
    }

    fn parameters(&mut self) -> (String, Vec<Named>) {
        let mut declared = Vec::new();
        let list = self.several((0, 3), ", ", |this| {
            let (name, ty) = (this.variable_name("p"), this.any_type());
            let has_value = this.random.percent(35);
            let default =
                if has_value { format!(" = {}", this.loose(&ty, 2)) } else { String::new() };
            this.world.declare(&name, &ty);
            let text = format!("{} {name}{default}", this.spell(&ty));
            declared.push(Named { name, ty, has_value });
            text
        });
        (if list.is_empty() { list } else { format!("<{list}>") }, declared)
    }

    fn spell(&mut self, ty: &Type) -> String {
        match self.world.aliases.iter().find(|alias| alias.ty == *ty) {
            Some(alias) => alias.name.clone(),
            None if *ty == Type::String && self.random.percent(15) => "code".to_owned(),
            None => ty.to_string(),
        }
    }

    /// `own_name` is that of a def that may refer to itself.
    fn record_body(&mut self, own_name: Option<&str>) -> String {
        let mut parents: Vec<Shape> = self.needed_class.iter().cloned().collect();
        for _ in 0..self.random.usize(..3) {
            let class = self.random.pick(&self.world.classes).unwrap();
            if !parents.iter().any(|parent| parent.is_a(&class.name)) {
                parents.push(class);
            }
        }
        let (mut text, mut fields) = (String::new(), Vec::new());
        for (index, parent) in parents.iter().enumerate() {
            text += if index == 0 { " : " } else { ", " };
            text += &self.class_use(parent, 2);
            fields.extend(parent.fields.iter().cloned());
            self.world.variables.extend(parent.fields.iter().cloned());
        }
        if let (Some(name), Some(parent)) = (own_name, parents.first()) {
            self.world.declare(name, &Type::Class(parent.name.clone()));
        }
        match self.several((0, 4), "\n  ", |this| this.body_item(&mut fields)).as_str() {
            "" => text + ";",
            items => format!("{text} {{\n  {items}\n}}"),
        }
    }

    fn body_item(&mut self, fields: &mut Vec<Named>) -> String {
        match (self.random.usize(..14), self.random.pick(fields)) {
            (0..=3, Some(field)) => format!("let {};", self.binding(&field, "{", "}")),
            (4, _) => self.defvar(),
            (5, _) => self.check(),
            // A dag takes any value, gives it no type to aim for, and shows it unconverted.
            (7 | 8, _) => {
                let (name, ty) = (self.fresh("f"), self.any_type());
                format!("field dag {name} = (op:$o {});", self.exact(&ty, 3))
            }
            (6, Some(Named { name, ty, .. })) => format!("{ty} {name} = {};", self.loose(&ty, 2)),
            _ => {
                let (name, ty) = (self.variable_name("f"), self.any_type());
                let keyword = if self.random.percent(20) { "field " } else { "" };
                let has_value = self.random.percent(88);
                let value =
                    if has_value { format!(" = {}", self.loose(&ty, 3)) } else { String::new() };
                let text = format!("{keyword}{} {name}{value};", self.spell(&ty));
                self.world.declare(&name, &ty);
                fields.push(Named { name, ty, has_value });
                text
            }
        }
    }

    fn binding(&mut self, Named { name, ty, .. }: &Named, open: &str, close: &str) -> String {
        match *ty {
            Type::Bits(width @ 1..) if self.random.percent(60) => {
                let count = 1 + self.random.usize(..width);
                let range = self.bit_range(count, width);
                format!("{name}{open}{range}{close} = {}", self.loose(&Type::Bits(count), 2))
            }
            _ => format!("{name} = {}", self.loose(ty, 3)),
        }
    }

    fn record_name(&mut self, prefix: &str) -> String {
        let mut name = self.fresh(prefix);
        match self.random.usize(..12) {
            0..=2 => return String::new(),
            3 => name = format!("\"{name}\""),
            4 if self.in_multiclass => name = format!("NAME # {name}"),
            5 if self.in_multiclass => name = format!("{name} # NAME"),
            6 => name = format!("{name} # {}", self.exact(&Type::String, 1)),
            7 if self.random.percent(30) => name = self.exact(&Type::String, 1),
            _ => {}
        }
        self.loop_variables.iter().fold(name, |name, variable| format!("{name} # _ # {variable}"))
    }

    fn def(&mut self) -> String {
        let name = self.record_name("d");
        let is_plain = name.starts_with('d') && !name.contains('#') && !self.in_multiclass;
        let body = self.scoped(|this| this.record_body(is_plain.then_some(&name)));
        format!("def {name}{body}")
    }

    fn multiclass_uses(&mut self, least: usize) -> String {
        self.several((least, 1 + usize::from(self.names_made.is_multiple_of(4))), ", ", |this| {
            let multiclass = this.random.pick(&this.world.multiclasses).unwrap();
            this.class_use(&multiclass, 2)
        })
    }

    fn multiclass(&mut self, depth: usize) -> String {
        let name = self.fresh("M");
        self.in_multiclass = true;
        let (text, parameters) = self.scoped(|this| {
            this.world.declare("NAME", &Type::String);
            let (mut text, parameters) = this.parameters();
            let inherits = !this.world.multiclasses.is_empty() && this.random.percent(40);
            if inherits {
                text += &format!(" : {}", this.multiclass_uses(1));
            }
            let body =
                if inherits && this.random.percent(30) { ";".into() } else { this.block(depth) };
            (format!("multiclass {name}{text} {body}"), parameters)
        });
        self.in_multiclass = false;
        self.world.multiclasses.push(Shape { name, parameters, ..Shape::default() });
        text
    }

    fn defm(&mut self) -> String {
        let mut text = format!("defm {} : {}", self.record_name("m"), self.multiclass_uses(1));
        let extra = self.random.pick(&self.world.classes).filter(|_| self.random.percent(25));
        if let Some(class) = self.needed_class.clone().or(extra) {
            text += &format!(", {}", self.class_use(&class, 2));
        }
        text + ";"
    }

    fn defvar(&mut self) -> String {
        let (name, ty) = (self.variable_name("v"), self.any_type());
        let value = self.exact(&ty, 3);
        self.world.declare(&name, &ty);
        format!("defvar {name} = {value};")
    }

    fn check(&mut self) -> String {
        let message = self.exact(&Type::String, 2);
        match self.random.usize(..3) {
            0 => format!("dump {message};"),
            1 => format!("assert {}, {message};", self.loose(&Type::Bit, 2)),
            _ => format!("assert !or({}, 1), {message};", self.loose(&Type::Int, 2)),
        }
    }

    fn loop_body(&mut self, depth: usize) -> String {
        let outer = std::mem::replace(&mut self.in_loop, true);
        let body = self.block_or_statement(depth);
        self.in_loop = outer;
        body
    }

    fn foreach(&mut self, depth: usize) -> String {
        let (name, mut ty) = (self.variable_name("i"), Type::Int);
        let domain = if self.random.percent(30) {
            self.random.word(&["0...2", "2-1", "{0-1, 5}", "{3, 1...0}", "1", "[1, 2]"]).to_owned()
        } else {
            ty = self.any_type();
            self.exact(&ty.list(), 2)
        };
        let outer_count = self.loop_variables.len();
        if !matches!(ty, Type::Dag | Type::List(_)) {
            self.loop_variables.push(name.clone());
        }
        let body = self.scoped(|this| {
            this.world.declare(&name, &ty);
            this.loop_body(depth)
        });
        self.loop_variables.truncate(outer_count);
        format!("foreach {name} = {domain} in {body}")
    }

    fn if_then(&mut self, depth: usize) -> String {
        let text = format!("if {} then {}", self.loose(&Type::Bit, 2), self.loop_body(depth));
        if self.random.percent(50) {
            format!("{text} else {}", self.loop_body(depth))
        } else {
            text
        }
    }

    fn needing_class(&mut self, work: impl FnOnce(&mut Self, &Shape) -> String) -> String {
        let outer = self.needed_class.clone();
        let class = outer.clone().or_else(|| self.random.pick(&self.world.classes)).unwrap();
        self.needed_class = Some(class.clone());
        let text = work(self, &class);
        self.needed_class = outer;
        text
    }

    fn let_in(&mut self, depth: usize) -> String {
        self.needing_class(|this, class| {
            if class.fields.is_empty() {
                return this.def();
            }
            let bindings = this.several((1, 2), ", ", |this| {
                let field = this.random.pick(&class.fields).unwrap();
                this.binding(&field, "<", ">")
            });
            format!("let {bindings} in {}", this.block_or_statement(depth))
        })
    }

    fn defset(&mut self, depth: usize) -> String {
        self.needing_class(|this, class| {
            let (name, ty) = (this.fresh("s"), Type::Class(class.name.clone()).list());
            let text = format!("defset {ty} {name} = {}", this.block(depth));
            this.world.declare(&name, &ty);
            text
        })
    }
}
