//! `--gen-intrinsics`: the defs of LLVM's `Intrinsic` class.

mod builtins;
mod properties;
mod signatures;
mod write;

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Record, Records};

use super::{Emitter, Input, Scope};
use crate::isa::{NamedIntrinsic, intrinsics_in_order, prelude_class};
use crate::rust::Output;
use crate::tables::catalog::{Catalog, Members};
use crate::tables::{Cell, Column, Enumeration, Shape};
use builtins::optional_text;
use properties::Properties;
use properties::PropertyVariant;
use signatures::Signatures;

const TYPE: &str = "IntrinsicType";
const PROPERTY: &str = "IntrinsicProperty";
const OPERAND: &str = "IntrinsicOperand";
const INTRINSIC: &str = "Intrinsic";

pub(crate) static EMITTER: Emitter = Emitter {
    flag: "gen-intrinsics",
    summary: "The Intrinsic enum, with names, signatures and properties",
    brings_value_types: true,
    reserved_types: &[INTRINSIC, TYPE, PROPERTY, OPERAND],
    declare,
    write,
    ..Emitter::PLAIN
};

fn declare<'a>(input: &Input<'a>, _: &[String]) -> Result<Vec<Members<'a>>, Error> {
    Ok(vec![Source::find(input.records)?.members()])
}

fn write(scope: &Scope<'_, '_>, out: &mut Output) -> Result<(), Error> {
    let intrinsics =
        Source::find(scope.records())?.read(scope.members(INTRINSIC), scope.catalog())?;
    out.add_enum(&intrinsics.enumeration)?;
    out.add(write::items(&intrinsics))
}

#[derive(Debug)]
struct Intrinsics {
    pub enumeration: Enumeration,
    /// The name of the enum of value types.
    pub value_type: String,
    pub properties: Vec<PropertyVariant>,
}

struct Source<'a> {
    class: Record<'a>,
    pub value_type: Record<'a>,
    intrinsics: Vec<NamedIntrinsic<'a>>,
}

impl<'a> Source<'a> {
    pub fn find(records: &'a Records) -> Result<Self, Error> {
        let class = prelude_class(records, "Intrinsic", "tdgen/Intrinsics.td")?;
        let value_type = prelude_class(records, "ValueType", "tdgen/ValueTypes.td")?;
        Ok(Source { class, value_type, intrinsics: intrinsics_in_order(records)? })
    }

    pub fn members(&self) -> Members<'a> {
        let defs = self.intrinsics.iter().map(|intrinsic| intrinsic.def).collect_vec();
        let labels = self.intrinsics.iter().map(|intrinsic| intrinsic.stem).collect_vec();
        Members::new(self.class, INTRINSIC, defs, &labels)
    }

    pub fn read(
        &self,
        members: &Members<'a>,
        catalog: &Catalog<'_, 'a>,
    ) -> Result<Intrinsics, Error> {
        builtins::check_distinct(&members.defs, "ClangBuiltinName")?;
        builtins::check_distinct(&members.defs, "MSBuiltinName")?;
        let records = self.class.records();
        let value_types = catalog
            .enum_for(self.value_type)
            .expect("the value types are emitted with the intrinsics");
        let (signatures, properties) =
            (Signatures::new(records, value_types)?, Properties::find(records, catalog)?);
        let signatures = members.defs.iter().map(|&def| signatures.of(def)).try_collect_vec()?;
        let property_lists =
            members.defs.iter().map(|&def| properties.of(def)).try_collect_vec()?;

        let types = |name, doc, lists: Vec<&Vec<Cell>>| {
            Column::new(
                name,
                doc,
                Shape::slice_of(TYPE),
                lists.into_iter().cloned().map(Cell::Slice),
            )
        };
        let columns = vec![
            types(
                "results",
                "The types of the results. Several are returned as one struct.",
                signatures.iter().map(|signature| &signature.results).collect_vec(),
            ),
            types(
                "params",
                "The types of the parameters.",
                signatures.iter().map(|signature| &signature.params).collect_vec(),
            ),
            Column::new(
                "is_overloaded",
                "Whether a call chooses some of the types, and adds them to the name.",
                Shape::Bool,
                signatures.iter().map(|signature| Cell::Bool(signature.is_overloaded)),
            ),
            Column::new(
                "properties",
                "The properties, with those that apply by default.",
                Shape::slice_of(PROPERTY),
                property_lists,
            ),
            optional_text(
                "target",
                "The target that it belongs to, such as `x86`.",
                &members.defs,
                "TargetPrefix",
            )?,
            optional_text(
                "clang_builtin",
                "The Clang builtin that it implements.",
                &members.defs,
                "ClangBuiltinName",
            )?,
            optional_text(
                "ms_builtin",
                "The MSVC builtin that it implements.",
                &members.defs,
                "MSBuiltinName",
            )?,
        ];
        let names = || self.intrinsics.iter().map(|intrinsic| intrinsic.name.as_str());
        let enumeration = Enumeration {
            name: members.type_name.clone(),
            doc: "The intrinsics: the generic ones, then those of each target, each group sorted by name.".to_owned(),
            variants: members.variants(names()),
            keys: vec![Column::of_texts("name", "The name in LLVM IR, without the types that an overloaded one adds.", names())],
            columns,
        };
        Ok(Intrinsics {
            enumeration,
            value_type: value_types.type_name.clone(),
            properties: properties.into_variants(),
        })
    }
}

fn variant<const N: usize>(ty: &'static str, name: &str, fields: [(&str, Cell); N]) -> Cell {
    Cell::Variant {
        ty,
        name: name.to_owned(),
        fields: fields.map(|(name, cell)| (name.to_owned(), cell)).into(),
    }
}
