//! Keeps the committed parser in step with `grammar.pest`.
//!
//! It is committed so that no user has to compile pest's generator, which needs a C compiler.

use std::fs;
use std::path::Path;

use syn::visit_mut::{self, VisitMut};
use syn::{Expr, ExprClosure, ItemMod, parse_quote};

const REFRESH: &str = "UPDATE_EXPECT=1 cargo test -p tdgen-dsl --test language grammar";

#[test]
fn the_committed_parser_is_fresh() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/syntax/grammar.rs");
    let fresh = fresh_parser();
    if fs::read_to_string(&path).is_ok_and(|committed| committed == fresh) {
        return;
    }
    assert!(std::env::var_os("UPDATE_EXPECT").is_some(), "grammar.rs is stale. Run: {REFRESH}");
    fs::write(&path, fresh).unwrap();
}

fn fresh_parser() -> String {
    let input = r#"#[grammar = "src/syntax/grammar.pest"] struct Grammar;"#;
    let code = pest_generator::derive_parser(input.parse().unwrap(), false);
    let mut file: syn::File = parse_quote! {
        type State<'i> = Box<pest::ParserState<'i, Rule>>;
        type Step<'i> = fn(State<'i>) -> pest::ParseResult<State<'i>>;
        pub struct Grammar;
        #code
    };
    FewerClosures.visit_file_mut(&mut file);
    let code = prettyplease::unparse(&file);
    format!("// @generated from grammar.pest. To refresh it, run: {REFRESH}\n\n{code}")
}

/// pest writes a closure for each step of a rule, and rustc compiles pest's methods again for each
/// closure. This keeps the meaning of the code, and makes it several times quicker to compile.
struct FewerClosures;

impl VisitMut for FewerClosures {
    fn visit_item_mod_mut(&mut self, module: &mut ItemMod) {
        visit_mut::visit_item_mod_mut(self, module);
        if let Some((_, items)) = &mut module.content
            && module.ident == "visible"
        {
            items.insert(0, parse_quote! { use super::super::Step; });
        }
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        let Expr::MethodCall(call) = expr else { return };
        let Some(Expr::Closure(ExprClosure { body, .. })) = call.args.last() else { return };
        let first = &call.receiver;
        if call.method == "and_then" {
            *expr = parse_quote!(match #first { Ok(state) => #body, failed => failed });
        } else if call.method == "or_else" {
            *expr = parse_quote!(match #first { Err(state) => #body, matched => matched });
        } else {
            call.turbofish = Some(parse_quote!(::<Step>));
        }
    }
}
