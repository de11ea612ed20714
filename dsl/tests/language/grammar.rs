//! Keeps the committed parser in step with `grammar.pest`.
//!
//! It is committed so that no user has to compile pest's generator, which needs a C compiler.

use std::fs;
use std::path::Path;

use syn::visit_mut::{self, VisitMut};
use syn::{Expr, ExprClosure, ExprLit, ExprMethodCall, ItemMod, Lit, Stmt, parse_quote};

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
    SingleCharacters.visit_file_mut(&mut file);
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
        let (first, body) = (&*call.receiver, without_braces(body));
        let is_one_step = matches!(body, Expr::Call(_) | Expr::MethodCall(_));
        *expr = match call.method.to_string().as_str() {
            "and_then" if skips_blanks(body) => first.clone(),
            "and_then" if skips_blanks(first) => body.clone(),
            "and_then" => parse_quote!(match #first { Ok(state) => #body, failed => failed }),
            "or_else" => parse_quote!(match #first { Err(state) => #body, matched => matched }),
            // A step that fails has taken nothing, so there is nothing to undo.
            "sequence" if is_one_step => body.clone(),
            _ => {
                call.turbofish = Some(parse_quote!(::<Step>));
                return;
            }
        };
    }
}

/// The grammar's input has none.
fn skips_blanks(expr: &Expr) -> bool {
    if let Expr::Call(call) = expr
        && let Expr::Path(function) = &*call.func
    {
        return function.path.segments.iter().any(|segment| segment.ident == "hidden");
    }
    false
}

fn without_braces(expr: &Expr) -> &Expr {
    if let Expr::Block(braced) = expr
        && let [Stmt::Expr(only, None)] = braced.block.stmts.as_slice()
    {
        return only;
    }
    expr
}

/// Each token is one character, which is quicker to match as a range than as a string.
struct SingleCharacters;

impl VisitMut for SingleCharacters {
    fn visit_expr_method_call_mut(&mut self, call: &mut ExprMethodCall) {
        visit_mut::visit_expr_method_call_mut(self, call);
        if call.method == "match_string"
            && let Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) = &call.args[0]
            && let Ok(character) = text.value().parse::<char>()
        {
            // pest's ranges include their end.
            *call = parse_quote!(state.match_range(#character..#character));
        }
    }
}
