//! The types of IR, and how they lie in memory: each scalar and vector is aligned to its own size.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use smallvec::SmallVec;

use crate::text::joined;
use crate::types::{Layout, Scalar, Type};

/// No size or offset overflows below this.
const MAX_SIZE: u64 = 1 << 48;

/// A type of IR. Its *fields* are the scalars and vectors in it, at any depth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Void,
    Value(Type),
    Aggregate(Arc<Aggregate>),
}

#[derive(Debug)]
pub(crate) struct Aggregate {
    pub kind: Kind,
    /// An array has only its first.
    pub members: Vec<Member>,
    layout: Layout,
    field_count: u64,
    /// How many members it has at all depths, which bounds the cost of a walk through it.
    pub weight: u64,
    pub depth: usize,
    /// Of its kind and its members.
    hash: u64,
}

/// Named types can share their members so that a walk through them would never end.
impl PartialEq for Aggregate {
    fn eq(&self, other: &Self) -> bool {
        (self.hash, self.kind, self.layout, self.field_count, self.weight)
            == (other.hash, other.kind, other.layout, other.field_count, other.weight)
    }
}

impl Eq for Aggregate {}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Array(u64),
    Struct,
    PackedStruct,
}

#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub shape: Shape,
    pub offset: u64,
    pub first_field: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Field {
    pub ty: Type,
    pub offset: u64,
}

type Fields = SmallVec<[Field; 1]>;

impl Shape {
    /// `None` if it is too large. An array is given its one type of member.
    pub fn aggregate(kind: Kind, shapes: Vec<Shape>) -> Option<Self> {
        let repeats = if let Kind::Array(length) = kind { length } else { 1 };
        let (mut size, mut alignment, mut field_count, mut weight) = (0_u64, 1, 0_u64, 0_u64);
        let mut depth = 0;
        let mut members = Vec::new();
        let mut hasher = DefaultHasher::new();
        kind.hash(&mut hasher);
        for shape in shapes {
            let own = shape.layout();
            let own_alignment = if kind == Kind::PackedStruct { 1 } else { own.alignment };
            let offset = size.next_multiple_of(own_alignment);
            size = own.size.checked_mul(repeats)?.checked_add(offset)?;
            if size > MAX_SIZE {
                return None;
            }
            alignment = alignment.max(own_alignment);
            let first_field = field_count;
            field_count += shape.field_count() * repeats;
            let inner = shape.as_aggregate();
            let own_weight = inner.map_or(0, |inner| inner.weight).saturating_add(1);
            weight = weight.saturating_add(own_weight.saturating_mul(repeats.max(1)));
            depth = depth.max(inner.map_or(0, |inner| inner.depth));
            (shape.ty(), inner.map(|inner| inner.hash)).hash(&mut hasher);
            members.push(Member { shape, offset, first_field });
        }
        let layout = Layout { size: size.next_multiple_of(alignment), alignment };
        let (depth, hash) = (depth + 1, hasher.finish());
        let aggregate = Aggregate { kind, members, layout, field_count, weight, depth, hash };
        Some(Self::Aggregate(Arc::new(aggregate)))
    }

    pub fn ty(&self) -> Option<Type> {
        if let Self::Value(ty) = *self { Some(ty) } else { None }
    }

    pub fn as_aggregate(&self) -> Option<&Aggregate> {
        if let Self::Aggregate(aggregate) = self { Some(aggregate) } else { None }
    }

    pub fn layout(&self) -> Layout {
        match self {
            Self::Void => Layout { size: 0, alignment: 1 },
            Self::Value(ty) => {
                let size = u64::from(ty.bits().div_ceil(8)).next_power_of_two();
                Layout { size, alignment: size }
            }
            Self::Aggregate(aggregate) => aggregate.layout,
        }
    }

    pub fn field_count(&self) -> u64 {
        match self {
            Self::Void => 0,
            Self::Value(_) => 1,
            Self::Aggregate(aggregate) => aggregate.field_count,
        }
    }

    /// `None` past the last, and for what is no aggregate.
    pub fn member(&self, index: u64) -> Option<Member> {
        let aggregate = self.as_aggregate()?;
        match aggregate.kind {
            Kind::Array(length) if index >= length => None,
            Kind::Array(_) => {
                let shape = aggregate.members[0].shape.clone();
                let (offset, first_field) =
                    (index * shape.layout().size, index * shape.field_count());
                Some(Member { shape, offset, first_field })
            }
            _ => aggregate.members.get(usize::try_from(index).ok()?).cloned(),
        }
    }

    /// Only for the shape of a value, whose weight the reader has limited.
    pub fn fields(&self) -> Fields {
        let mut fields = Fields::new();
        self.collect_fields(0, &mut fields);
        fields
    }

    fn collect_fields(&self, offset: u64, fields: &mut Fields) {
        fields.extend(self.ty().map(|ty| Field { ty, offset }));
        for member in (0..).map_while(|index| self.member(index)) {
            member.shape.collect_fields(offset + member.offset, fields);
        }
    }

    /// The shape of a value, with `change` made to the type of each field.
    pub fn with_fields(&self, change: &impl Fn(Type) -> Type) -> Self {
        let Some(Aggregate { kind, members, .. }) = self.as_aggregate() else {
            return self.ty().map_or(Self::Void, |ty| change(ty).into());
        };
        let members = members.iter().map(|member| member.shape.with_fields(change)).collect();
        Self::aggregate(*kind, members).unwrap_or(Self::Void)
    }
}

impl From<Type> for Shape {
    fn from(ty: Type) -> Self {
        Self::Value(ty)
    }
}

impl From<Scalar> for Shape {
    fn from(lane: Scalar) -> Self {
        Self::Value(lane.into())
    }
}

/// As IR spells it. The members of a long struct are left out.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Aggregate { kind, members, weight, .. }) = self.as_aggregate() else {
            return f.write_str(&self.ty().map_or("void".to_owned(), Type::ir_name));
        };
        let members = match kind {
            Kind::Struct | Kind::PackedStruct if *weight > 32 => "...".to_owned(),
            _ => joined(members.iter().map(|member| &member.shape)),
        };
        match kind {
            Kind::Array(length) => write!(f, "[{length} x {members}]"),
            Kind::Struct => write!(f, "{{ {members} }}"),
            Kind::PackedStruct => write!(f, "<{{ {members} }}>"),
        }
    }
}
