//! The derives and attributes that the user adds to enums, rows and dags.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::quote;
use syn::parse::Parser;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, ErrorKind, closest_name};

use super::template;
use crate::options::{Addition, Options};

/// The traits that tdgen writes itself.
const WRITTEN: [&str; 3] = ["Display", "FromStr", "From"];
const OF_ENUMS: &str = "Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash";
const OF_OTHERS: &str = "Clone, Copy, Debug, PartialEq, Eq, Hash";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TypeKind {
    /// One whose variants hold nothing.
    Enum,
    Row,
    /// A row or a dag that holds a `&'static [T]`.
    WithSlices,
}

/// Each text has been checked, and each derive is one path.
#[derive(Default)]
pub struct Derives {
    derives: Vec<Addition>,
    attributes: Vec<Addition>,
}

impl Derives {
    pub fn read(options: &Options) -> Result<Self, Error> {
        let mut derives = Vec::new();
        for Addition { type_name, text } in &options.derives {
            for path in text.split(',').map(str::trim).filter(|path| !path.is_empty()) {
                if syn::Path::parse_mod_style.parse_str(path).is_err() {
                    let error = invalid(format!("cannot derive `{}`", path.escape_debug()));
                    return Err(
                        error.with_help("name a trait by its path, as in `serde::Serialize`")
                    );
                }
                derives.push(Addition { type_name: type_name.clone(), text: path.to_owned() });
            }
        }
        if let Some(wrong) = options.attributes.iter().find(|it| !is_attribute(&it.text)) {
            let error = invalid(format!("`{}` is not one attribute", wrong.text.escape_debug()));
            return Err(error.with_help("write it as in `#[serde(rename_all = \"lowercase\")]`"));
        }
        Ok(Derives { derives, attributes: options.attributes.clone() })
    }

    /// Whether the enum `type_name` is to have `written`, which is one of [`WRITTEN`].
    pub fn has(&self, type_name: &str, written: &str) -> bool {
        self.derives.iter().any(|it| it.text == written && is_for(it, type_name))
    }

    /// All the attributes of a type, with the derives that it always has.
    pub(super) fn attributes(&self, type_name: &str, kind: TypeKind) -> Result<TokenStream, Error> {
        let own = if kind == TypeKind::Enum { OF_ENUMS } else { OF_OTHERS };
        let mut paths = own.split(", ").collect_vec();
        for addition in self.derives.iter().filter(|it| is_for(it, type_name)) {
            let (path, is_for_all) = (addition.text.as_str(), addition.type_name.is_none());
            let is_written = WRITTEN.contains(&path);
            if is_written && kind != TypeKind::Enum && !is_for_all {
                return Err(invalid(format!(
                    "`{path}` is only for enums of defs, and `{type_name}` is none"
                )));
            }
            // Nothing that is read at run time can be such a slice.
            let cannot_be =
                kind == TypeKind::WithSlices && path.ends_with("Deserialize") && is_for_all;
            if !is_written && !cannot_be && path != "Debug" && !paths.contains(&path) {
                paths.push(path);
            }
        }
        let paths = paths.into_iter().map(template).try_collect_vec()?;
        let mut attributes = quote!(#[derive(#(#paths),*)]);
        for addition in self.attributes.iter().filter(|it| is_for(it, type_name)) {
            attributes.extend(template(&addition.text)?);
        }
        Ok(attributes)
    }

    /// Fails if something is for a type that is not among `declared`.
    pub fn check_types(&self, declared: &[String]) -> Result<(), Error> {
        for name in
            self.derives.iter().chain(&self.attributes).filter_map(|it| it.type_name.as_ref())
        {
            if !declared.contains(name) {
                let error = invalid(format!("there is no enum or row `{}`", name.escape_debug()));
                let row = format!("{name}Row");
                let names = declared.iter().map(String::as_str);
                return Err(
                    match closest_name(name, names).or(declared.contains(&row).then_some(&row)) {
                        Some(meant) => error.with_help(format!("did you mean `{meant}`?")),
                        None => error.with_help("give the name that the type has in Rust"),
                    },
                );
            }
        }
        Ok(())
    }
}

fn is_for(addition: &Addition, type_name: &str) -> bool {
    addition.type_name.as_ref().is_none_or(|name| name == type_name)
}

/// `syn` would take any expression after `=`, and recurse on it.
fn is_attribute(text: &str) -> bool {
    const MOST_BRACKETS: usize = 64;
    if text.matches(['(', '[', '{']).count() > MOST_BRACKETS {
        return false;
    }
    let tokens = text.parse::<TokenStream>().into_iter().flatten().collect_vec();
    let [TokenTree::Punct(hash), TokenTree::Group(group)] = &tokens[..] else { return false };
    let inside = group.stream().into_iter().collect_vec();
    let path = match &inside[..] {
        [path @ .., TokenTree::Punct(sign), TokenTree::Literal(_)] if sign.as_char() == '=' => path,
        [path @ .., TokenTree::Group(_)] | path => path,
    };
    hash.as_char() == '#'
        && group.delimiter() == Delimiter::Bracket
        && syn::Path::parse_mod_style.parse2(path.iter().cloned().collect()).is_ok()
}

fn invalid(message: String) -> Error {
    Error::new(ErrorKind::Invalid, message)
}
