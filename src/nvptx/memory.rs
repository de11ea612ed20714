//! PTX's address spaces, and the addresses of what is in them.

use super::tables::Space;
use super::{Nvptx, convention, inline};
use crate::attributes;
use crate::dag::{Dag, Symbol, Value};
use crate::error::Fallible;
use crate::ir::{Call, Callee, Entity, GlobalId, Module, Variable};
use crate::target::{Fields, Memory};
use crate::types::{GENERIC, Layout};

impl Space {
    pub(super) fn of(number: u32) -> Option<Self> {
        Self::ALL.iter().copied().find(|space| space.number() == number)
    }

    /// Where a variable is kept. One that IR has in the generic space is in the global one.
    pub(super) fn holding(variable: &Variable) -> Fallible<Self> {
        let space =
            if variable.space == GENERIC { Some(Self::Global) } else { Self::of(variable.space) };
        space.filter(|space| space.has_variables()).ok_or_else(|| {
            let message = format!("a variable cannot be in address space {}", variable.space);
            variable.header.position.error(message)
        })
    }
}

impl Memory for Nvptx {
    fn can_access(&self, space: u32, writes: bool) -> bool {
        Space::of(space)
            .is_some_and(|space| space != Space::Param && (space.is_writable() || !writes))
    }

    fn address_of(&self, dag: &mut Dag, module: &Module, id: GlobalId) -> Fallible<Value> {
        let entity = module.entity(id, dag.origin.position)?;
        attributes::check(self, &entity.header().attributes)?;
        match entity {
            Entity::Function(function) => {
                attributes::check_slots(self, &function.signature)?;
                Ok(dag.symbol(Symbol::Global(id), None))
            }
            Entity::Variable(variable) => {
                let space = Space::holding(variable)?.number();
                let address = dag.symbol(Symbol::Global(id), Some(space));
                Ok(dag.change_space(address, space, variable.space))
            }
        }
    }

    fn allocate(&self, dag: &mut Dag, layout: Layout, space: u32) -> Fallible<Value> {
        let address = new_object(dag, layout);
        from_local(dag, address, space)
    }

    fn call(
        &self,
        dag: &mut Dag,
        module: &Module,
        call: &Call,
        pointer: Option<Value>,
        arguments: &[Fields],
    ) -> Fallible<Fields> {
        match &call.callee {
            Callee::Assembly { template, constraints } => {
                inline::assembly(dag, template, constraints, &call.signature, arguments)
            }
            _ => convention::call(self, dag, module, call, pointer, arguments),
        }
    }
}

/// Its address in the local space.
pub(super) fn new_object(dag: &mut Dag, layout: Layout) -> Value {
    dag.frame.objects.push(layout);
    dag.symbol(Symbol::Object(dag.frame.objects.len() - 1), Some(Space::Local.number()))
}

/// An address on the stack, as a pointer into `space`.
pub(super) fn from_local(dag: &mut Dag, address: Value, space: u32) -> Fallible<Value> {
    if !matches!(Space::of(space), Some(Space::Generic | Space::Local)) {
        return Err(dag
            .origin
            .position
            .error(format!("the stack is not in address space {space}")));
    }
    Ok(dag.change_space(address, Space::Local.number(), space))
}

/// With other pointers than ours, the IR would have other offsets in mind.
pub(super) fn check_data_layout(module: &Module) -> Fallible<()> {
    let Some((layout, position)) = &module.contents.data_layout else { return Ok(()) };
    for part in layout.split('-') {
        let mut words = part.split(':');
        let space = words.next().and_then(|word| word.strip_prefix('p'));
        let space = space.and_then(|number| Space::of(number.parse().unwrap_or(GENERIC)));
        if part == "E" || space.is_some() && words.next() != Some("64") {
            let message = format!(
                "`{part}` is not supported: nvptx64 is little-endian, with pointers of 64 bits"
            );
            return Err(position.error(message));
        }
    }
    Ok(())
}
