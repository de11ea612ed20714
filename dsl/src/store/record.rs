//! Classes and defs, and who inherits from whom.

use rustc_hash::FxHashMap;

use super::{LayoutId, OriginId, Store, Symbol, TypeId, ValueId};
use crate::collecting::Collect;
use crate::sorting::Order;
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RecordId(pub(super) u32);

impl RecordId {
    /// Holds a def while it is worked on, before it is known whether it ever becomes a record.
    pub const WORKBENCH: RecordId = RecordId(0);

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A list of direct parents, shared by all records that have the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ParentsId(u32);

impl ParentsId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SignatureId(pub usize);

/// A class, a def, or a def that still waits inside a multiclass or a loop.
#[derive(Clone, Default)]
pub(crate) struct RecordData {
    /// A string once the record is finished, and maybe symbolic until then.
    pub name: ValueId,
    /// The value that stands for a finished def.
    pub as_value: ValueId,
    pub layout: LayoutId,
    pub parents: ParentsId,
    pub origin: OriginId,
    pub is_anonymous: bool,
    /// Whether it is a def whose fields will not change again.
    pub is_finished: bool,
    /// Whether an expression has read one of its fields with `.`.
    pub was_read: bool,
    /// One for each field of the layout.
    pub values: Vec<ValueId>,
    pub checks: Checks,
    pub class: Option<Box<ClassInfo>>,
}

impl RecordData {
    pub fn bytes_used(&self) -> usize {
        let ancestors = self.class.as_ref().map_or(0, |info| size_of_val(&*info.ancestors));
        size_of::<Self>() + size_of_val(&*self.values) + size_of_val(self.checks.all()) + ancestors
    }
}

#[derive(Clone)]
pub(crate) struct ClassInfo {
    pub signature: SignatureId,
    /// The type that the class's name stands for.
    pub ty: TypeId,
    /// Each superclass after its own. One that is reached by two paths is listed twice.
    pub ancestors: Vec<RecordId>,
    pub has_heirs: bool,
    /// Whether the source has named it, so that there may be values of its type.
    pub is_used: bool,
    /// What it gives to the parameters of its parents.
    pub parent_arguments: Vec<ParentArgument>,
}

#[derive(Clone, Copy)]
pub(crate) struct ParentArgument {
    /// The qualified name of the parameter.
    pub parameter: Symbol,
    pub value: ValueId,
    pub span: Span,
}

/// An `assert`, or with no condition a `dump`.
#[derive(Clone, Copy)]
pub(crate) struct Check {
    pub condition: Option<ValueId>,
    pub message: ValueId,
    pub span: Span,
}

/// The checks of a record. Few have any, so it takes the room of one pointer.
#[derive(Clone, Default)]
#[expect(clippy::box_collection, reason = "a bare `Vec` is three times the size")]
pub(crate) struct Checks(Option<Box<Vec<Check>>>);

impl Checks {
    #[inline(always)]
    pub fn all(&self) -> &[Check] {
        match &self.0 {
            Some(checks) => checks.as_slice(),
            None => &[],
        }
    }

    pub fn to_mut(&mut self) -> &mut Vec<Check> {
        self.0.get_or_insert_default()
    }

    #[inline]
    pub fn drop_dumps(&mut self) {
        if let Some(checks) = &mut self.0 {
            checks.retain(|check| check.condition.is_some());
        }
    }
}

/// The template parameters of a class or a multiclass.
#[cfg_attr(feature = "dependencies", derive(Clone))]
pub(crate) struct Signature {
    pub owner: Symbol,
    pub parameters: Vec<Parameter>,
    /// The implicit parameter `NAME`.
    pub name_variable: ValueId,
    /// By name and by qualified name, for the parameters past those that are searched.
    later_positions: FxHashMap<Symbol, usize>,
}

impl Signature {
    /// Up to this many parameters, a search is quicker than a table.
    pub const MOST_SEARCHED: usize = 32;

    pub fn new(owner: Symbol, name_variable: ValueId) -> Self {
        Signature {
            owner,
            parameters: Vec::new(),
            name_variable,
            later_positions: FxHashMap::default(),
        }
    }

    /// Returns its position.
    pub fn add(&mut self, parameter: Parameter) -> usize {
        let position = self.parameters.len();
        if position >= Self::MOST_SEARCHED {
            self.later_positions
                .extend([parameter.name, parameter.qualified_name].map(|name| (name, position)));
        }
        self.parameters.push(parameter);
        position
    }

    /// Of the parameter with this name or qualified name.
    #[inline]
    pub fn position_of(&self, name: Symbol) -> Option<usize> {
        let mut first = self.parameters.iter().take(Self::MOST_SEARCHED);
        let found = first.position(|it| it.name == name || it.qualified_name == name);
        found.or_else(|| self.later_positions.get(&name).copied())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Parameter {
    pub name: Symbol,
    /// With the owner's name in front, as in `Class:name`.
    pub qualified_name: Symbol,
    pub variable: ValueId,
    pub ty: TypeId,
    pub default: ValueId,
    pub span: Span,
    pub is_used: bool,
}

#[cfg_attr(feature = "dependencies", derive(Clone))]
struct Parents {
    classes: Vec<RecordId>,
    ty: TypeId,
}

#[cfg_attr(feature = "dependencies", derive(Clone))]
pub(crate) struct RecordTable {
    records: Vec<RecordData>,
    parents: Vec<Parents>,
    extended_parents: FxHashMap<(ParentsId, RecordId), ParentsId>,
    /// The length of all lists of parents together.
    parent_count: usize,
}

impl Default for RecordTable {
    fn default() -> Self {
        let none = Parents { classes: Vec::new(), ty: TypeId::ANY_RECORD };
        RecordTable {
            records: vec![RecordData::default()],
            parents: vec![none],
            extended_parents: FxHashMap::default(),
            parent_count: 0,
        }
    }
}

impl std::ops::Index<RecordId> for RecordTable {
    type Output = RecordData;

    #[inline(always)]
    fn index(&self, id: RecordId) -> &RecordData {
        &self.records.as_slice()[id.index()]
    }
}

impl std::ops::IndexMut<RecordId> for RecordTable {
    #[inline(always)]
    fn index_mut(&mut self, id: RecordId) -> &mut RecordData {
        &mut self.records.as_mut_slice()[id.index()]
    }
}

impl RecordTable {
    pub fn push(&mut self, record: RecordData) -> RecordId {
        self.records.push(record);
        RecordId(self.records.len() as u32 - 1)
    }

    pub fn ids(&self) -> impl ExactSizeIterator<Item = RecordId> + use<> {
        (0..self.records.len() as u32).map(RecordId)
    }

    pub fn count_of_parent_lists(&self) -> usize {
        self.parents.len()
    }

    pub fn bytes_of_parents(&self) -> usize {
        // Each stands in its list, in that list's type, and in the key of the type.
        3 * self.parent_count * size_of::<RecordId>()
    }

    pub fn parents_of(&self, record: RecordId) -> &[RecordId] {
        &self.parents[self[record].parents.0 as usize].classes
    }

    pub fn type_of(&self, record: RecordId) -> TypeId {
        self.parents[self[record].parents.0 as usize].ty
    }

    pub fn ancestors_of_class(&self, class: RecordId) -> &[RecordId] {
        self[class].class.as_ref().map_or(&[], |info| &info.ancestors)
    }

    /// Every superclass, each after its own.
    pub fn superclasses(
        &self,
        record: RecordId,
    ) -> impl DoubleEndedIterator<Item = RecordId> + Clone {
        self.parents_of(record)
            .iter()
            .flat_map(|&parent| self.ancestors_of_class(parent).iter().copied().chain([parent]))
    }

    /// Whether one of `classes` is `wanted` or inherits from it.
    #[inline]
    pub fn any_derives_from(&self, classes: &[RecordId], wanted: RecordId) -> bool {
        classes.contains(&wanted)
            || classes.iter().any(|&class| self.ancestors_of_class(class).contains(&wanted))
    }

    pub fn derives_from(&self, record: RecordId, class: RecordId) -> bool {
        self.any_derives_from(self.parents_of(record), class)
    }
}

#[cfg(feature = "session")]
impl RecordTable {
    pub(super) fn truncate(&mut self, records: usize, parent_lists: usize) {
        self.records.truncate(records);
        for parents in self.parents.drain(parent_lists..) {
            self.parent_count -= parents.classes.len();
        }
        self.extended_parents.retain(|_, extended| extended.index() < parent_lists);
    }
}

impl Store {
    pub fn add_parent(&mut self, record: RecordId, parent: RecordId) {
        let key = (self.records[record].parents, parent);
        self.records[record].parents =
            self.records.extended_parents.get(&key).copied().unwrap_or_else(|| {
                let classes = [self.records.parents_of(record), &[parent]].concat();
                let id = ParentsId(self.records.parents.len() as u32);
                let ty = self.record_type_with(self.records.type_of(record), parent);
                self.records.parent_count += classes.len();
                self.records.parents.push(Parents { classes, ty });
                self.records.extended_parents.insert(key, id);
                id
            });
        if self.records[record].class.is_some() {
            self.update_ancestors(record);
            self.records[parent].class.iter_mut().for_each(|info| info.has_heirs = true);
        }
    }

    /// Call after a class that was declared ahead gains parents: its heirs gain them too.
    pub fn update_heirs_of(&mut self, class: RecordId) {
        let ancestors = |heir| self.records.ancestors_of_class(heir);
        let mut heirs = self
            .classes
            .values()
            .copied()
            .filter(|&heir| ancestors(heir).contains(&class))
            .collect_vec();
        // A class had more ancestors than any of its parents, so this puts parents first.
        heirs.order_by_key(|&heir| ancestors(heir).len());
        heirs.into_iter().for_each(|heir| self.update_ancestors(heir));
    }

    fn update_ancestors(&mut self, class: RecordId) {
        let ancestors = self.records.superclasses(class).collect_vec();
        if let Some(info) = &mut self.records[class].class {
            info.ancestors = ancestors;
        }
    }

    pub fn defs_derived_from(&self, class: RecordId) -> Vec<RecordId> {
        let (table, mut defs) = (&self.records, Vec::new());
        let answers = &mut vec![None; table.parents.len()][..];
        let mut rest = self.defs.as_slice();
        while let [def, later @ ..] = rest {
            let answer = &mut answers[table[*def].parents.0 as usize];
            let derives = match *answer {
                Some(known) => known,
                None => *answer.insert(table.derives_from(*def, class)),
            };
            if derives {
                defs.push(*def);
            }
            rest = later;
        }
        defs
    }

    /// The template parameters of a class. A def has none.
    pub fn parameters_of(&self, record: RecordId) -> &[Parameter] {
        self.records[record]
            .class
            .as_ref()
            .map_or(&[], |info| &self.signatures[info.signature.0].parameters)
    }

    #[inline]
    pub fn slot_of(&self, record: RecordId, field: Symbol) -> Option<usize> {
        self.layouts[self.records[record].layout].slot(field)
    }

    pub fn fields_of(&self, record: RecordId) -> &[super::FieldDecl] {
        &self.layouts[self.records[record].layout].fields
    }

    /// Those declared with `field` come first.
    pub fn slots_as_printed(&self, record: RecordId) -> Vec<usize> {
        let fields = self.fields_of(record);
        let mut slots = (0..fields.len()).collect_vec();
        slots.order_by_key(|&slot| !fields[slot].may_stay_unresolved);
        slots
    }

    /// The slots of `record`, in the byte order of their fields' names.
    pub fn slots_by_name(&self, record: RecordId) -> Vec<usize> {
        let fields = self.fields_of(record);
        let mut slots = (0..fields.len()).collect_vec();
        slots.order_by_key(|&slot| self.values.bytes(fields[slot].name.value()));
        slots
    }

    /// Whether `def` was made by using a class as a value.
    pub fn is_class_value(&self, def: RecordId) -> bool {
        let data = &self.records[def];
        data.is_anonymous && self.origins.own_step(data.origin).kind == super::StepKind::Instance
    }

    /// What a class used as a value was given: each argument's position or qualified name, followed
    /// by its value.
    pub fn arguments_of(&self, def: RecordId) -> Option<&[ValueId]> {
        let index = self.instances.binary_search_by_key(&def, |&(record, _)| record).ok()?;
        Some(self.values.operands(self.instances[index].1))
    }

    /// Where `field` of `record` was last declared or set.
    pub fn field_span(&self, record: RecordId, field: Symbol) -> Span {
        let in_statements_of =
            |record: RecordId| self.origins.last_setting(self.records[record].origin, field);
        let found = in_statements_of(record)
            .or_else(|| self.records.superclasses(record).rev().find_map(in_statements_of));
        found.unwrap_or_else(|| self.origins.span(self.records[record].origin))
    }
}
