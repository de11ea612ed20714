//! `--gen-asm-writer`: a template for each instruction in each syntax.

use std::collections::BTreeSet;

use tdgen_dsl::Error;

use super::{Reader, enumeration};
use crate::model::catalog::Members;
use crate::model::{Cell, Column, Enumeration, Shape};
use crate::target::{asm_template, defs_in_source_order};

impl Reader<'_, '_> {
    /// Adds the templates to `opcode`, and returns each syntax with the name of its column.
    pub fn assembly(
        &self,
        opcode: &mut Enumeration,
        out: &mut Vec<Enumeration>,
    ) -> Result<Vec<(Cell, String)>, Error> {
        let (records, instructions) = (self.target.records, &self.target.instructions);
        let writers = defs_in_source_order(records, "AsmWriter");
        let numbers = writers.iter().map(|def| def.get("Variant"));
        let numbers = numbers.collect::<Result<Vec<usize>, _>>()?;
        let labels: Vec<_> = writers.iter().map(|def| def.name()).collect();
        let writers =
            Members::new(records.require_class("AsmWriter")?, "AsmVariant", writers, &labels);
        out.push(enumeration(
            &writers,
            "The syntaxes of assembly: the defs of `AsmWriter`.",
            Vec::new(),
        ));

        let fields = instructions.all.iter().map(|it| it.def.require_field("AsmString"));
        let fields = fields.collect::<Result<Vec<_>, _>>()?;
        let column_name = |number| format!("__asm_{number}");
        for &number in BTreeSet::from_iter(&numbers) {
            let keys = instructions.all.iter().zip(&fields);
            opcode.columns.push(Column::try_by_key(
                &column_name(number),
                &format!("Its assembly in variant {number}, with operands by position."),
                Shape::Text,
                keys.map(|(instruction, field)| (instruction.signature, field.value())),
                |row| {
                    asm_template(fields[row], instructions.signature(row), number).map(Cell::Text)
                },
            )?);
        }
        Ok(writers.cells().into_iter().zip(numbers.into_iter().map(column_name)).collect())
    }
}
