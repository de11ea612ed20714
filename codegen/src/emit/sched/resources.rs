//! The units that instructions occupy, and groups of them.

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Record, Records};

use super::definitions::{ByModel, model_of};
use crate::blame::misuse;
use crate::emit::machine::{enumeration, number_column};
use crate::isa::{defs_in_source_order, list_if_any, optional};
use crate::tables::catalog::Members;
use crate::tables::{Cell, Column, Enumeration, Shape};

/// Resources refer to one another by their positions among the `members`.
pub(super) struct Resources<'a> {
    pub members: Members<'a>,
    all: Vec<Resource<'a>>,
    /// The `ProcResourceUnits` of a `ProcResourceKind` that is no resource itself.
    by_kind: ByModel<'a>,
}

struct Resource<'a> {
    model: Option<Record<'a>>,
    /// Those of a group.
    parts: Vec<usize>,
    /// Its `Super`.
    parent: Option<usize>,
}

impl<'a> Resources<'a> {
    pub fn read(records: &'a Records, class: Record<'a>) -> Result<Self, Error> {
        let mut defs = defs_in_source_order(records, "ProcResourceUnits");
        let mut by_kind = ByModel::default();
        for &def in &defs {
            by_kind.add((def.get("Kind")?, model_of(def)?), def)?;
        }
        defs.extend(defs_in_source_order(records, "ProcResGroup"));
        defs.sort_by_key(|def| def.sequence());
        let members = Members::of_defs(class, "Resource", defs.clone());
        let mut resources = Resources { members, all: Vec::new(), by_kind };
        for def in defs {
            let (model, mut parts) = (model_of(def)?, Vec::new());
            for part in list_if_any(def, "Resources")? {
                parts.push(resources.find(part, model, def)?);
            }
            let parent = optional(def, "Super")?.map(|kind| resources.find(kind, model, def));
            resources.all.push(Resource { model, parts, parent: parent.transpose()? });
        }
        for (position, def) in resources.members.defs.iter().enumerate() {
            if resources.with_parents(position).nth(resources.all.len()).is_some() {
                return Err(def.error(format!("the `Super`s of `{}` never end", def.name())));
            }
        }
        Ok(resources)
    }

    /// The resource that `user` means by `kind`.
    pub fn find(
        &self,
        kind: Record<'a>,
        model: Option<Record<'a>>,
        user: Record<'a>,
    ) -> Result<usize, Error> {
        let def = model.and_then(|model| self.by_kind.get(kind, model)).unwrap_or(kind);
        let message = || format!("`{}` has no `ProcResourceUnits` in this model", kind.name());
        self.members.index_of(def).ok_or_else(|| user.error(message()))
    }

    fn with_parents(&self, resource: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(resource), |&resource| self.all[resource].parent)
    }

    /// Those that are declared for `model`, or that its `writes` name.
    pub fn of_model(&self, model: Record<'a>, writes: &[Record<'a>]) -> Result<Vec<usize>, Error> {
        let mut is_in = self.all.iter().map(|it| it.model == Some(model)).collect_vec();
        for &write in writes {
            for kind in write.get::<Vec<Record>>("ProcResources")? {
                let resource = self.find(kind, Some(model), write)?;
                for &named in self.all[resource].parts.iter().chain([&resource]) {
                    self.with_parents(named).for_each(|it| is_in[it] = true);
                }
            }
        }
        Ok((0..is_in.len()).filter(|&resource| is_in[resource]).collect_vec())
    }

    /// All that is busy when `resource` is: itself, its `Super`s, and the groups `among` those of a
    /// model that take it in.
    pub fn occupied_by(&self, resource: usize, among: &[usize]) -> Vec<usize> {
        let own = [resource];
        let parts = &self.all[resource].parts;
        let units = if parts.is_empty() { &own[..] } else { parts };
        let takes_it_in = |&group: &usize| {
            group != resource && units.iter().all(|unit| self.all[group].parts.contains(unit))
        };
        self.with_parents(resource).chain(among.iter().copied().filter(takes_it_in)).collect_vec()
    }

    pub fn enumeration(&self) -> Result<Enumeration, Error> {
        let defs = &self.members.defs;
        let mut counts = Vec::new();
        for (resource, &def) in self.all.iter().zip(defs) {
            let mut count = optional::<u16>(def, "NumUnits")?.map_or(0, usize::from);
            for &part in &resource.parts {
                count += usize::from(defs[part].get::<u16>("NumUnits")?);
            }
            if let (0, Some(field)) = (count, def.field("Resources")) {
                return Err(misuse(field, "a group needs at least one unit"));
            }
            counts.push(Cell::Index(count));
        }
        let parts = self.all.iter().map(|it| self.members.slice_at(it.parts.iter().copied()));
        let parent = |it: &Resource| Cell::optional(it.parent.map(|at| self.members.cell_at(at)));
        let buffer_doc =
            "How many micro-ops can wait for it, if it does not share the model's buffer.";
        let columns = vec![
            Column::new("units", "How many instructions can use it at once.", Shape::Index, counts),
            Column::new("members", "Those of a group.", Shape::slice_of("Resource"), parts),
            Column::new(
                "parent",
                "Its `Super`, of whose units it has some.",
                Shape::Named("Resource".to_owned()).optional(),
                self.all.iter().map(parent),
            ),
            number_column("buffer_size", buffer_doc, defs, |def| optional(def, "BufferSize"))?,
        ];
        Ok(enumeration(
            &self.members,
            "The resources of all the models, and groups of them.",
            columns,
        ))
    }
}
