//! Keeps the committed parser in step with `grammar.pest`.
//!
//! It is committed so that no user has to compile pest's generator, which needs a C compiler.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use syn::visit_mut::{self, VisitMut};
use syn::{Expr, ExprClosure, ExprLit, ExprMethodCall, ItemFn, ItemMod, Lit, Stmt, parse_quote};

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
        #[inline(always)]
        fn next_byte(state: &State<'_>) -> u8 {
            let position = state.position();
            let (input, at) = (position.span(position).get_input().as_bytes(), position.pos());
            if at < input.len() { input[at] } else { u8::MAX }
        }
        #code
    };
    FewerClosures.visit_file_mut(&mut file);
    SingleCharacters.visit_file_mut(&mut file);
    LookFirst::for_tokens_of(&file).visit_file_mut(&mut file);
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
            items.insert(0, parse_quote! { use super::super::{Step, next_byte}; });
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

/// Most steps fail at their first token, for which pest has by then saved its state and decoded a
/// character. This looks at that token first. pest reports only named rules, so no error changes.
#[derive(Default)]
struct LookFirst {
    /// The rules that are only a choice of tokens.
    tokens: HashMap<String, Vec<u8>>,
}

impl LookFirst {
    fn for_tokens_of(file: &syn::File) -> LookFirst {
        struct Collector(LookFirst);
        impl VisitMut for Collector {
            fn visit_item_fn_mut(&mut self, function: &mut ItemFn) {
                visit_mut::visit_item_fn_mut(self, function);
                if let [Stmt::Expr(body, None)] = function.block.stmts.as_slice()
                    && let Some(tokens) = self.0.choice(body)
                {
                    self.0.tokens.insert(function.sig.ident.to_string(), tokens);
                }
            }
        }
        let mut collector = Collector(LookFirst::default());
        collector.visit_file_mut(&mut file.clone());
        collector.0
    }

    /// The tokens, if `step` takes any one of them and does nothing else.
    fn choice(&self, step: &Expr) -> Option<Vec<u8>> {
        match without_braces(step) {
            Expr::MethodCall(call) if call.method == "match_range" => {
                let Expr::Range(range) = &call.args[0] else { return None };
                let Expr::Lit(ExprLit { lit: Lit::Char(token), .. }) = range.start.as_deref()?
                else {
                    return None;
                };
                (range.start == range.end).then(|| vec![token.value() as u8])
            }
            Expr::Call(call) => {
                let Expr::Path(rule) = &*call.func else { return None };
                self.tokens.get(&rule.path.segments.last()?.ident.to_string()).cloned()
            }
            Expr::Match(choice) if choice.arms[0].pat == parse_quote!(Err(state)) => {
                Some([self.choice(&choice.expr)?, self.choice(&choice.arms[0].body)?].concat())
            }
            _ => None,
        }
    }

    /// The tokens without one of which `step` fails at once.
    fn first(&self, step: &Expr) -> Option<Vec<u8>> {
        match without_braces(step) {
            Expr::Match(sequence) if sequence.arms[0].pat == parse_quote!(Ok(state)) => {
                self.first(&sequence.expr)
            }
            step => self.choice(step),
        }
    }
}

impl VisitMut for LookFirst {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let is_next = |tokens: Vec<u8>| -> Expr {
            let tokens = tokens
                .into_iter()
                .map(|token| -> Lit { Lit::new(proc_macro2::Literal::byte_character(token)) });
            parse_quote!(matches!(next_byte(&state), #(#tokens)|*))
        };
        let (mut test, mut is_all) =
            (self.choice(expr).filter(|tokens| tokens.len() > 1).map(is_next), false);
        if test.is_some() {
            *expr = parse_quote!(state.skip(1));
        } else if let Expr::MethodCall(call) = &*expr
            && let Some(Expr::Closure(ExprClosure { body, .. })) = call.args.last()
        {
            if call.method == "sequence" {
                test = self.first(body).map(is_next);
            } else if call.method == "lookahead" && call.args[0] == parse_quote!(true) {
                test = self.choice(body).map(is_next);
                is_all = test.is_some();
            }
        }
        if is_all {
            *expr = parse_quote!(Ok(state));
        }
        visit_mut::visit_expr_mut(self, expr);
        if let Some(test) = test {
            *expr = parse_quote!(if #test { #expr } else { Err(state) });
        }
    }
}
