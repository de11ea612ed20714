//! The types of typed dags.

use quote::quote;
use tdgen_dsl::Error;

use super::derives::TypeKind;
use super::{Output, doc, ident};
use crate::tables::catalog::Catalog;
use crate::tables::dags::{ARGUMENT, NODE, VALUE, variant_for};

pub fn write(catalog: &Catalog<'_, '_>, out: &mut Output) -> Result<(), Error> {
    let [node, argument, value] =
        [NODE, ARGUMENT, VALUE].map(|name| out.attributes(name, TypeKind::WithSlices));
    let (node, argument, value) = (node?, argument?, value?);
    let enums = catalog.all().map(|members| {
        let (variant, ty) = (ident(&variant_for(members)), ident(&members.type_name));
        let summary = doc(&format!("A def that is a variant of [`{ty}`]."));
        quote!(#summary #variant(#ty))
    });
    out.add(quote! {
        /// A dag, such as `(ins GPR:$a, 4)`.
        #node
        #[non_exhaustive]
        pub struct DagNode {
            /// What comes first in it.
            pub operator: DagValue,
            /// The name after the operator, without the `$`.
            pub name: Option<&'static str>,
            /// The rest.
            pub args: &'static [DagArg],
        }

        impl DagNode {
            /// The value of the first argument that is called `$name`.
            pub fn arg(&self, name: &str) -> Option<DagValue> {
                self.args.iter().find(|arg| arg.name == Some(name)).map(|arg| arg.value)
            }
        }

        /// An argument of a [`DagNode`].
        #argument
        #[non_exhaustive]
        pub struct DagArg {
            /// Without the `$`.
            pub name: Option<&'static str>,
            /// What comes before the name.
            pub value: DagValue,
        }

        /// The operator or an argument of a [`DagNode`].
        #value
        #[non_exhaustive]
        pub enum DagValue {
            /// `?`, or a name that stands alone.
            Unset,
            /// An `int`, a `bit`, or `bits` that are all known.
            Int(i64),
            /// A string or code.
            Text(&'static str),
            /// A list.
            List(&'static [DagValue]),
            /// A dag within it.
            Dag(&'static DagNode),
            /// The name of a def that no enum has.
            Def(&'static str),
            /// Anything else, as a dump shows it.
            Other(&'static str),
            #(#enums,)*
        }
    })
}
