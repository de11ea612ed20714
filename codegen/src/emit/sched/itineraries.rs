//! LLVM's older kind of model, which gives the stages that a class of instructions goes through.

use rustc_hash::FxHashMap;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Record};

use super::classes::Classes;
use crate::interner::Interner;
use crate::isa::{list_if_any, optional};
use crate::tables::catalog::Members;

pub(super) struct Itineraries<'a> {
    pub units: Members<'a>,
    /// Each distinct one once, as Rust.
    pub rows: Interner<String>,
}

impl<'a> Itineraries<'a> {
    /// For each class, 0 if it has none in `model`, and else its row from 1.
    pub fn of_model(
        &mut self,
        model: Record<'a>,
        classes: &Classes<'a>,
    ) -> Result<Vec<usize>, Error> {
        let itineraries = optional(model, "Itineraries")?.unwrap_or(model);
        let mut rows: FxHashMap<Record, usize> = FxHashMap::default();
        for data in list_if_any::<Record>(itineraries, "IID")? {
            let row = self.row(data)?;
            rows.insert(data.get("TheClass")?, self.rows.add(row) + 1);
        }
        let row = |class| rows.get(&class).copied();
        Ok(classes.all.iter().map(|class| class.itinerary.and_then(row).unwrap_or(0)).collect_vec())
    }

    fn row(&self, data: Record<'a>) -> Result<String, Error> {
        let (mut stages, mut start) = (Vec::new(), 0);
        for stage in data.get::<Vec<Record>>("Stages")? {
            let mut units = Vec::new();
            for unit in stage.get::<Vec<Record>>("Units")? {
                let name = self.units.index_of(unit).map(|unit| &self.units.names()[unit]);
                units.extend(name.map(|name| format!("FuncUnit::{name}")));
            }
            let (cycles, units): (u16, _) = (stage.get("Cycles")?, units.join(", "));
            let is_reserved = stage.get::<i64>("Kind")? != 0;
            stages.push(format!("Stage({start}, {cycles}, {is_reserved}, &[{units}])"));
            // A negative step stands for the stage's own length.
            start += u32::from(u16::try_from(stage.get::<i64>("TimeInc")?).unwrap_or(cycles));
        }
        let micro_ops = u16::try_from(data.get::<i64>("NumMicroOps")?).ok();
        let operand_cycles: Vec<i32> = data.get("OperandCycles")?;
        Ok(format!("Itinerary({micro_ops:?}, &[{}], &{operand_cycles:?})", stages.join(", ")))
    }
}
