//! Registers by their names and their encodings.
//!
//! These are traits, so that a user's own `impl Register` can have methods of the same names.

use quote::quote;
use tdgen_dsl::Error;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::sorting::Order;

use crate::emit::Scope;
use crate::isa::list_if_any;
use crate::rust::{Output, cells, enums, listed, packed};
use crate::tables::{Cell, Column, Shape};

pub(super) fn write(scope: &Scope<'_, '_>, out: &mut Output) -> Result<(), Error> {
    let (registers, members) = (&scope.isa().registers, scope.members("Register"));
    let mut class_counts = vec![0_usize; registers.all.len()];
    for class in &registers.classes {
        class.members.iter().for_each(|&member| class_counts[member] += 1);
    }
    let (mut alt_names, mut by_name) = (Vec::new(), Vec::new());
    for (index, register) in registers.all.iter().enumerate() {
        let mut names: Vec<&str> =
            if register.is_tuple { Vec::new() } else { list_if_any(register.def, "AltNames")? };
        names.retain(|name| !name.is_empty());
        alt_names
            .push(Cell::Slice(names.iter().map(|&name| Cell::Text(name.to_owned())).collect_vec()));
        for name in names.into_iter().chain([register.asm_name]).filter(|name| !name.is_empty()) {
            by_name.push((name, std::cmp::Reverse(class_counts[index]), index));
        }
    }
    by_name.order();
    by_name.dedup();
    let alt_names = Column::new(
        "__alt_names",
        "Its `AltNames`.",
        Shape::Slice(Box::new(Shape::Text)),
        alt_names,
    );
    let alt_names = enums::further_columns(members, &[alt_names], &mut out.bulk);

    let named = by_name.iter().map(|&(.., index)| members.cell_at(index));
    let columns = [
        Column::of_texts("name", "", by_name.iter().map(|&(name, ..)| name)),
        Column::new("register", "", Shape::Named(members.type_name.clone()), named),
    ];
    let bulk = &mut out.bulk;
    let row = if bulk.packing.packs_table(by_name.len(), 2 * by_name.len()) {
        let [name, register] = columns.map(|column| packed::read(&column, &quote!(index), bulk));
        quote!(({ #name }, { #register }))
    } else {
        let rows = listed::rows(by_name.len(), &columns, bulk);
        quote!(#rows ROWS[index])
    };
    let (count, support) = (cells::index(by_name.len()), bulk.support.for_bisecting());
    out.add(quote! {
        #alt_names

        impl Register {
            /// Each name with its register, in order.
            fn __named_at(index: usize) -> (&'static str, Register) { #row }

            /// Those that have `name`, the one in the most classes first.
            fn __all_named(name: &str) -> impl Iterator<Item = Register> + '_ {
                let start = #support::count_before(#count, |index| Self::__named_at(index).0 < name);
                let rows = (start..#count).map(Self::__named_at);
                rows.take_while(move |row| row.0 == name).map(|row| row.1)
            }
        }
    })?;
    out.add_template(include_str!("templates/lookups.rs"))
}
