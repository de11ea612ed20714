//! What a generated program has defined so far, and the types of those things.

use std::fmt;

use tdgen_dsl::{Field, Record, Records, TypeKind};

#[derive(Clone, PartialEq, Eq)]
pub enum Type {
    Bit,
    Bits(usize),
    Int,
    String,
    Dag,
    List(Box<Type>),
    Class(String),
}

impl Type {
    pub fn list(&self) -> Type {
        Type::List(Box::new(self.clone()))
    }

    fn of(ty: tdgen_dsl::Type) -> Type {
        match ty.kind() {
            TypeKind::Bit => Type::Bit,
            TypeKind::Bits(width) => Type::Bits(width),
            TypeKind::Int => Type::Int,
            TypeKind::String => Type::String,
            TypeKind::Dag => Type::Dag,
            TypeKind::List(element) => Type::of(element).list(),
            _ => Type::Class(ty.to_string()),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Type::Bit => f.write_str("bit"),
            Type::Bits(width) => write!(f, "bits<{width}>"),
            Type::Int => f.write_str("int"),
            Type::String => f.write_str("string"),
            Type::Dag => f.write_str("dag"),
            Type::List(element) => write!(f, "list<{element}>"),
            Type::Class(name) => f.write_str(name),
        }
    }
}

/// A field, a parameter or a variable.
#[derive(Clone)]
pub struct Named {
    pub name: String,
    pub ty: Type,
    pub has_value: bool,
}

/// A class, a multiclass or a def.
#[derive(Clone, Default)]
pub struct Shape {
    pub name: String,
    pub parameters: Vec<Named>,
    pub fields: Vec<Named>,
    pub superclasses: Vec<String>,
}

impl Shape {
    pub fn is_a(&self, class: &str) -> bool {
        self.name == class || self.superclasses.iter().any(|name| name == class)
    }

    fn of(record: Record) -> Shape {
        let named = |field: Field| Named {
            name: field.name().to_owned(),
            ty: Type::of(field.ty()),
            has_value: !field.value().is_unset(),
        };
        Shape {
            name: record.name().to_owned(),
            parameters: record.template_args().map(named).collect(),
            fields: record.fields().map(named).collect(),
            superclasses: record.superclasses().iter().map(|it| it.name().to_owned()).collect(),
        }
    }
}

#[derive(Clone, Default)]
pub struct World {
    pub classes: Vec<Shape>,
    pub defs: Vec<Shape>,
    pub multiclasses: Vec<Shape>,
    /// Innermost last.
    pub variables: Vec<Named>,
    pub aliases: Vec<Named>,
}

impl World {
    /// Takes the classes and defs from the expanded program, which saves expanding it here.
    pub fn learn(&mut self, records: &Records) {
        let is_identifier = |def: &Record| {
            def.name().starts_with(|first: char| first.is_ascii_alphabetic())
                && def.name().bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        };
        self.classes = records.classes().map(Shape::of).collect();
        self.defs = records.defs().filter(is_identifier).take(30).map(Shape::of).collect();
    }

    pub fn declare(&mut self, name: &str, ty: &Type) {
        self.variables.push(Named { name: name.to_owned(), ty: ty.clone(), has_value: true });
    }
}
