// @generated from grammar.pest. To refresh it, run: UPDATE_EXPECT=1 cargo test -p tdgen-dsl --test language grammar

type State<'i> = Box<pest::ParserState<'i, Rule>>;
type Step<'i> = fn(State<'i>) -> pest::ParseResult<State<'i>>;
pub struct Grammar;
#[inline(always)]
fn next_byte(state: &State<'_>) -> u8 {
    let position = state.position();
    let (input, at) = (position.span(position).get_input().as_bytes(), position.pos());
    if at < input.len() { input[at] } else { u8::MAX }
}
#[allow(dead_code, non_camel_case_types, clippy::upper_case_acronyms)]
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub enum Rule {
    ///End-of-input
    EOI,
    r#chunk,
    r#one_statement,
    r#one_body_item,
    r#whole_statement,
    r#whole_body_item,
    r#known_def,
    r#known_let,
    r#statement,
    r#block,
    r#inner,
    r#class,
    r#def,
    r#multiclass,
    r#defm,
    r#defvar,
    r#defset,
    r#deftype,
    r#let_in,
    r#foreach,
    r#if_then,
    r#assert,
    r#dump,
    r#parameters,
    r#parents,
    r#class_use,
    r#arguments,
    r#argument,
    r#body,
    r#body_item,
    r#declaration,
    r#keyword_field,
    r#binding,
    r#let_mode,
    r#type_name,
    r#value,
    r#suffix,
    r#name,
    r#name_operand,
    r#trailing_paste,
    r#second_value,
    r#simple,
    r#list,
    r#bit_list,
    r#dag,
    r#dag_argument,
    r#operation,
    r#clause,
    r#trailing_comma,
    r#slice,
    r#ranges,
    r#range,
    r#identifier,
    r#field_name,
    r#integer,
    r#strings,
    r#code,
    r#label,
    r#lone_label,
    r#unset,
    r#word,
    r#CODE,
    r#ELLIPSIS,
    r#LABEL,
    r#NUMBER,
    r#OPERATOR,
    r#STRING,
    r#WORD,
    r#ASSERT,
    r#CLASS,
    r#DEF,
    r#DEFM,
    r#DEFSET,
    r#DEFTYPE,
    r#DEFVAR,
    r#DUMP,
    r#FOREACH,
    r#IF,
    r#LET,
    r#MULTICLASS,
    r#ELSE,
    r#FIELD,
    r#IN,
    r#THEN,
    r#LET_MODE,
    r#KNOWN_DEF,
    r#KNOWN_LET,
    r#equals,
    r#semicolon,
    r#close_angle,
    r#close_brace,
    r#close_bracket,
    r#close_paren,
    r#never,
    r#want_body,
    r#want_close_angle,
    r#want_close_brace,
    r#want_close_bracket,
    r#want_close_paren,
    r#want_colon,
    r#want_comma,
    r#want_equals,
    r#want_in,
    r#want_item_or_brace,
    r#want_open_brace,
    r#want_open_paren,
    r#want_semicolon,
    r#want_statement,
    r#want_statement_or_brace,
    r#want_then,
    r#want_value,
}
impl Rule {
    pub fn all_rules() -> &'static [Rule] {
        &[
            Rule::r#chunk,
            Rule::r#one_statement,
            Rule::r#one_body_item,
            Rule::r#whole_statement,
            Rule::r#whole_body_item,
            Rule::r#known_def,
            Rule::r#known_let,
            Rule::r#statement,
            Rule::r#block,
            Rule::r#inner,
            Rule::r#class,
            Rule::r#def,
            Rule::r#multiclass,
            Rule::r#defm,
            Rule::r#defvar,
            Rule::r#defset,
            Rule::r#deftype,
            Rule::r#let_in,
            Rule::r#foreach,
            Rule::r#if_then,
            Rule::r#assert,
            Rule::r#dump,
            Rule::r#parameters,
            Rule::r#parents,
            Rule::r#class_use,
            Rule::r#arguments,
            Rule::r#argument,
            Rule::r#body,
            Rule::r#body_item,
            Rule::r#declaration,
            Rule::r#keyword_field,
            Rule::r#binding,
            Rule::r#let_mode,
            Rule::r#type_name,
            Rule::r#value,
            Rule::r#suffix,
            Rule::r#name,
            Rule::r#name_operand,
            Rule::r#trailing_paste,
            Rule::r#second_value,
            Rule::r#simple,
            Rule::r#list,
            Rule::r#bit_list,
            Rule::r#dag,
            Rule::r#dag_argument,
            Rule::r#operation,
            Rule::r#clause,
            Rule::r#trailing_comma,
            Rule::r#slice,
            Rule::r#ranges,
            Rule::r#range,
            Rule::r#identifier,
            Rule::r#field_name,
            Rule::r#integer,
            Rule::r#strings,
            Rule::r#code,
            Rule::r#label,
            Rule::r#lone_label,
            Rule::r#unset,
            Rule::r#word,
            Rule::r#CODE,
            Rule::r#ELLIPSIS,
            Rule::r#LABEL,
            Rule::r#NUMBER,
            Rule::r#OPERATOR,
            Rule::r#STRING,
            Rule::r#WORD,
            Rule::r#ASSERT,
            Rule::r#CLASS,
            Rule::r#DEF,
            Rule::r#DEFM,
            Rule::r#DEFSET,
            Rule::r#DEFTYPE,
            Rule::r#DEFVAR,
            Rule::r#DUMP,
            Rule::r#FOREACH,
            Rule::r#IF,
            Rule::r#LET,
            Rule::r#MULTICLASS,
            Rule::r#ELSE,
            Rule::r#FIELD,
            Rule::r#IN,
            Rule::r#THEN,
            Rule::r#LET_MODE,
            Rule::r#KNOWN_DEF,
            Rule::r#KNOWN_LET,
            Rule::r#equals,
            Rule::r#semicolon,
            Rule::r#close_angle,
            Rule::r#close_brace,
            Rule::r#close_bracket,
            Rule::r#close_paren,
            Rule::r#never,
            Rule::r#want_body,
            Rule::r#want_close_angle,
            Rule::r#want_close_brace,
            Rule::r#want_close_bracket,
            Rule::r#want_close_paren,
            Rule::r#want_colon,
            Rule::r#want_comma,
            Rule::r#want_equals,
            Rule::r#want_in,
            Rule::r#want_item_or_brace,
            Rule::r#want_open_brace,
            Rule::r#want_open_paren,
            Rule::r#want_semicolon,
            Rule::r#want_statement,
            Rule::r#want_statement_or_brace,
            Rule::r#want_then,
            Rule::r#want_value,
        ]
    }
}
#[allow(clippy::all)]
impl ::pest::Parser<Rule> for Grammar {
    fn parse<'i>(
        rule: Rule,
        input: &'i str,
    ) -> ::std::result::Result<
        ::pest::iterators::Pairs<'i, Rule>,
        ::pest::error::Error<Rule>,
    > {
        mod rules {
            #![allow(clippy::upper_case_acronyms)]
            pub mod hidden {
                use super::super::Rule;
                #[inline]
                #[allow(dead_code, non_snake_case, unused_variables)]
                pub fn skip(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    Ok(state)
                }
            }
            pub mod visible {
                use super::super::{Step, next_byte};
                use super::super::Rule;
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#chunk(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .sequence::<
                            Step,
                        >(|state| {
                            match match self::r#SOI(state) {
                                Ok(state) => {
                                    state
                                        .optional::<
                                            Step,
                                        >(|state| {
                                            match self::r#statement(state) {
                                                Ok(state) => {
                                                    state.repeat::<Step>(|state| { self::r#statement(state) })
                                                }
                                                failed => failed,
                                            }
                                        })
                                }
                                failed => failed,
                            } {
                                Ok(state) => {
                                    match self::r#EOI(state) {
                                        Err(state) => self::r#want_statement(state),
                                        matched => matched,
                                    }
                                }
                                failed => failed,
                            }
                        })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#one_statement(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    let state = state.check_stack_limit()?;
                    match self::r#statement(state) {
                        Err(state) => self::r#want_statement(state),
                        matched => matched,
                    }
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#one_body_item(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    let state = state.check_stack_limit()?;
                    match self::r#body_item(state) {
                        Err(state) => self::r#want_item_or_brace(state),
                        matched => matched,
                    }
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#whole_statement(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .sequence::<
                            Step,
                        >(|state| {
                            match match self::r#def(state) {
                                Err(state) => self::r#defm(state),
                                matched => matched,
                            } {
                                Ok(state) => self::r#EOI(state),
                                failed => failed,
                            }
                        })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#whole_body_item(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .sequence::<
                            Step,
                        >(|state| {
                            match self::r#body_item(state) {
                                Ok(state) => self::r#EOI(state),
                                failed => failed,
                            }
                        })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#known_def(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(Rule::r#known_def, |state| { self::r#KNOWN_DEF(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#known_let(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(Rule::r#known_let, |state| { self::r#KNOWN_LET(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#statement(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    let state = state.check_stack_limit()?;
                    match match match match match match match match match match match match self::r#known_def(
                        state,
                    ) {
                        Err(state) => self::r#def(state),
                        matched => matched,
                    } {
                        Err(state) => self::r#defm(state),
                        matched => matched,
                    } {
                        Err(state) => self::r#let_in(state),
                        matched => matched,
                    } {
                        Err(state) => self::r#class(state),
                        matched => matched,
                    } {
                        Err(state) => self::r#foreach(state),
                        matched => matched,
                    } {
                        Err(state) => self::r#multiclass(state),
                        matched => matched,
                    } {
                        Err(state) => self::r#defvar(state),
                        matched => matched,
                    } {
                        Err(state) => self::r#if_then(state),
                        matched => matched,
                    } {
                        Err(state) => self::r#defset(state),
                        matched => matched,
                    } {
                        Err(state) => self::r#deftype(state),
                        matched => matched,
                    } {
                        Err(state) => self::r#assert(state),
                        matched => matched,
                    } {
                        Err(state) => self::r#dump(state),
                        matched => matched,
                    }
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#block(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(
                            Rule::r#block,
                            |state| {
                                if matches!(next_byte(& state), b'{') {
                                    state
                                        .sequence::<
                                            Step,
                                        >(|state| {
                                            match match state.match_range('{'..'{') {
                                                Ok(state) => {
                                                    state
                                                        .optional::<
                                                            Step,
                                                        >(|state| {
                                                            match self::r#statement(state) {
                                                                Ok(state) => {
                                                                    state.repeat::<Step>(|state| { self::r#statement(state) })
                                                                }
                                                                failed => failed,
                                                            }
                                                        })
                                                }
                                                failed => failed,
                                            } {
                                                Ok(state) => {
                                                    match state.match_range('}'..'}') {
                                                        Err(state) => self::r#want_statement_or_brace(state),
                                                        matched => matched,
                                                    }
                                                }
                                                failed => failed,
                                            }
                                        })
                                } else {
                                    Err(state)
                                }
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#inner(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    let state = state.check_stack_limit()?;
                    match match self::r#block(state) {
                        Err(state) => self::r#statement(state),
                        matched => matched,
                    } {
                        Err(state) => self::r#want_statement(state),
                        matched => matched,
                    }
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#class(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(
                            Rule::r#class,
                            |state| {
                                if matches!(next_byte(& state), b'B') {
                                    state
                                        .sequence::<
                                            Step,
                                        >(|state| {
                                            match match match match self::r#CLASS(state) {
                                                Ok(state) => self::r#identifier(state),
                                                failed => failed,
                                            } {
                                                Ok(state) => {
                                                    state
                                                        .optional::<
                                                            Step,
                                                        >(|state| {
                                                            if matches!(next_byte(& state), b'<') {
                                                                state
                                                                    .sequence::<
                                                                        Step,
                                                                    >(|state| {
                                                                        match state.match_range('<'..'<') {
                                                                            Ok(state) => self::r#parameters(state),
                                                                            failed => failed,
                                                                        }
                                                                    })
                                                            } else {
                                                                Err(state)
                                                            }
                                                        })
                                                }
                                                failed => failed,
                                            } {
                                                Ok(state) => {
                                                    state
                                                        .optional::<
                                                            Step,
                                                        >(|state| {
                                                            if matches!(next_byte(& state), b':') {
                                                                state
                                                                    .sequence::<
                                                                        Step,
                                                                    >(|state| {
                                                                        match state.match_range(':'..':') {
                                                                            Ok(state) => self::r#parents(state),
                                                                            failed => failed,
                                                                        }
                                                                    })
                                                            } else {
                                                                Err(state)
                                                            }
                                                        })
                                                }
                                                failed => failed,
                                            } {
                                                Ok(state) => self::r#body(state),
                                                failed => failed,
                                            }
                                        })
                                } else {
                                    Err(state)
                                }
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#def(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(
                            Rule::r#def,
                            |state| {
                                if matches!(next_byte(& state), b'C') {
                                    state
                                        .sequence::<
                                            Step,
                                        >(|state| {
                                            match match match self::r#DEF(state) {
                                                Ok(state) => {
                                                    state.optional::<Step>(|state| { self::r#name(state) })
                                                }
                                                failed => failed,
                                            } {
                                                Ok(state) => {
                                                    state
                                                        .optional::<
                                                            Step,
                                                        >(|state| {
                                                            if matches!(next_byte(& state), b':') {
                                                                state
                                                                    .sequence::<
                                                                        Step,
                                                                    >(|state| {
                                                                        match state.match_range(':'..':') {
                                                                            Ok(state) => self::r#parents(state),
                                                                            failed => failed,
                                                                        }
                                                                    })
                                                            } else {
                                                                Err(state)
                                                            }
                                                        })
                                                }
                                                failed => failed,
                                            } {
                                                Ok(state) => self::r#body(state),
                                                failed => failed,
                                            }
                                        })
                                } else {
                                    Err(state)
                                }
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#multiclass(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(
                            Rule::r#multiclass,
                            |state| {
                                if matches!(next_byte(& state), b'L') {
                                    state
                                        .sequence::<
                                            Step,
                                        >(|state| {
                                            match match match match self::r#MULTICLASS(state) {
                                                Ok(state) => self::r#identifier(state),
                                                failed => failed,
                                            } {
                                                Ok(state) => {
                                                    state
                                                        .optional::<
                                                            Step,
                                                        >(|state| {
                                                            if matches!(next_byte(& state), b'<') {
                                                                state
                                                                    .sequence::<
                                                                        Step,
                                                                    >(|state| {
                                                                        match state.match_range('<'..'<') {
                                                                            Ok(state) => self::r#parameters(state),
                                                                            failed => failed,
                                                                        }
                                                                    })
                                                            } else {
                                                                Err(state)
                                                            }
                                                        })
                                                }
                                                failed => failed,
                                            } {
                                                Ok(state) => {
                                                    state
                                                        .optional::<
                                                            Step,
                                                        >(|state| {
                                                            if matches!(next_byte(& state), b':') {
                                                                state
                                                                    .sequence::<
                                                                        Step,
                                                                    >(|state| {
                                                                        match state.match_range(':'..':') {
                                                                            Ok(state) => self::r#parents(state),
                                                                            failed => failed,
                                                                        }
                                                                    })
                                                            } else {
                                                                Err(state)
                                                            }
                                                        })
                                                }
                                                failed => failed,
                                            } {
                                                Ok(state) => {
                                                    match match self::r#block(state) {
                                                        Err(state) => state.match_range(';'..';'),
                                                        matched => matched,
                                                    } {
                                                        Err(state) => self::r#want_body(state),
                                                        matched => matched,
                                                    }
                                                }
                                                failed => failed,
                                            }
                                        })
                                } else {
                                    Err(state)
                                }
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#defm(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(
                            Rule::r#defm,
                            |state| {
                                if matches!(next_byte(& state), b'D') {
                                    state
                                        .sequence::<
                                            Step,
                                        >(|state| {
                                            match match match match self::r#DEFM(state) {
                                                Ok(state) => {
                                                    state.optional::<Step>(|state| { self::r#name(state) })
                                                }
                                                failed => failed,
                                            } {
                                                Ok(state) => {
                                                    match state.match_range(':'..':') {
                                                        Err(state) => self::r#want_colon(state),
                                                        matched => matched,
                                                    }
                                                }
                                                failed => failed,
                                            } {
                                                Ok(state) => self::r#parents(state),
                                                failed => failed,
                                            } {
                                                Ok(state) => self::r#semicolon(state),
                                                failed => failed,
                                            }
                                        })
                                } else {
                                    Err(state)
                                }
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#defvar(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(
                            Rule::r#defvar,
                            |state| {
                                if matches!(next_byte(& state), b'G') {
                                    state
                                        .sequence::<
                                            Step,
                                        >(|state| {
                                            match match match match self::r#DEFVAR(state) {
                                                Ok(state) => self::r#identifier(state),
                                                failed => failed,
                                            } {
                                                Ok(state) => self::r#equals(state),
                                                failed => failed,
                                            } {
                                                Ok(state) => self::r#value(state),
                                                failed => failed,
                                            } {
                                                Ok(state) => self::r#semicolon(state),
                                                failed => failed,
                                            }
                                        })
                                } else {
                                    Err(state)
                                }
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#defset(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(
                            Rule::r#defset,
                            |state| {
                                if matches!(next_byte(& state), b'E') {
                                    state
                                        .sequence::<
                                            Step,
                                        >(|state| {
                                            match match match match self::r#DEFSET(state) {
                                                Ok(state) => self::r#type_name(state),
                                                failed => failed,
                                            } {
                                                Ok(state) => self::r#identifier(state),
                                                failed => failed,
                                            } {
                                                Ok(state) => self::r#equals(state),
                                                failed => failed,
                                            } {
                                                Ok(state) => {
                                                    match self::r#block(state) {
                                                        Err(state) => self::r#want_open_brace(state),
                                                        matched => matched,
                                                    }
                                                }
                                                failed => failed,
                                            }
                                        })
                                } else {
                                    Err(state)
                                }
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#deftype(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(
                            Rule::r#deftype,
                            |state| {
                                if matches!(next_byte(& state), b'F') {
                                    state
                                        .sequence::<
                                            Step,
                                        >(|state| {
                                            match match match match self::r#DEFTYPE(state) {
                                                Ok(state) => self::r#identifier(state),
                                                failed => failed,
                                            } {
                                                Ok(state) => self::r#equals(state),
                                                failed => failed,
                                            } {
                                                Ok(state) => self::r#type_name(state),
                                                failed => failed,
                                            } {
                                                Ok(state) => self::r#semicolon(state),
                                                failed => failed,
                                            }
                                        })
                                } else {
                                    Err(state)
                                }
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#let_in(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(
                            Rule::r#let_in,
                            |state| {
                                if matches!(next_byte(& state), b'K') {
                                    state
                                        .sequence::<
                                            Step,
                                        >(|state| {
                                            match match match match self::r#LET(state) {
                                                Ok(state) => self::r#binding(state),
                                                failed => failed,
                                            } {
                                                Ok(state) => {
                                                    state
                                                        .optional::<
                                                            Step,
                                                        >(|state| {
                                                            match if matches!(next_byte(& state), b',') {
                                                                state
                                                                    .sequence::<
                                                                        Step,
                                                                    >(|state| {
                                                                        match state.match_range(','..',') {
                                                                            Ok(state) => self::r#binding(state),
                                                                            failed => failed,
                                                                        }
                                                                    })
                                                            } else {
                                                                Err(state)
                                                            } {
                                                                Ok(state) => {
                                                                    state
                                                                        .repeat::<
                                                                            Step,
                                                                        >(|state| {
                                                                            if matches!(next_byte(& state), b',') {
                                                                                state
                                                                                    .sequence::<
                                                                                        Step,
                                                                                    >(|state| {
                                                                                        match state.match_range(','..',') {
                                                                                            Ok(state) => self::r#binding(state),
                                                                                            failed => failed,
                                                                                        }
                                                                                    })
                                                                            } else {
                                                                                Err(state)
                                                                            }
                                                                        })
                                                                }
                                                                failed => failed,
                                                            }
                                                        })
                                                }
                                                failed => failed,
                                            } {
                                                Ok(state) => {
                                                    match self::r#IN(state) {
                                                        Err(state) => self::r#want_in(state),
                                                        matched => matched,
                                                    }
                                                }
                                                failed => failed,
                                            } {
                                                Ok(state) => self::r#inner(state),
                                                failed => failed,
                                            }
                                        })
                                } else {
                                    Err(state)
                                }
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#foreach(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(
                            Rule::r#foreach,
                            |state| {
                                if matches!(next_byte(& state), b'I') {
                                    state
                                        .sequence::<
                                            Step,
                                        >(|state| {
                                            match match match match match self::r#FOREACH(state) {
                                                Ok(state) => self::r#identifier(state),
                                                failed => failed,
                                            } {
                                                Ok(state) => self::r#equals(state),
                                                failed => failed,
                                            } {
                                                Ok(state) => {
                                                    match if matches!(next_byte(& state), b'{') {
                                                        state
                                                            .sequence::<
                                                                Step,
                                                            >(|state| {
                                                                match match state.match_range('{'..'{') {
                                                                    Ok(state) => self::r#ranges(state),
                                                                    failed => failed,
                                                                } {
                                                                    Ok(state) => self::r#close_brace(state),
                                                                    failed => failed,
                                                                }
                                                            })
                                                    } else {
                                                        Err(state)
                                                    } {
                                                        Err(state) => self::r#range(state),
                                                        matched => matched,
                                                    }
                                                }
                                                failed => failed,
                                            } {
                                                Ok(state) => {
                                                    match self::r#IN(state) {
                                                        Err(state) => self::r#want_in(state),
                                                        matched => matched,
                                                    }
                                                }
                                                failed => failed,
                                            } {
                                                Ok(state) => self::r#inner(state),
                                                failed => failed,
                                            }
                                        })
                                } else {
                                    Err(state)
                                }
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#if_then(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(
                            Rule::r#if_then,
                            |state| {
                                if matches!(next_byte(& state), b'J') {
                                    state
                                        .sequence::<
                                            Step,
                                        >(|state| {
                                            match match match match self::r#IF(state) {
                                                Ok(state) => self::r#value(state),
                                                failed => failed,
                                            } {
                                                Ok(state) => {
                                                    match self::r#THEN(state) {
                                                        Err(state) => self::r#want_then(state),
                                                        matched => matched,
                                                    }
                                                }
                                                failed => failed,
                                            } {
                                                Ok(state) => self::r#inner(state),
                                                failed => failed,
                                            } {
                                                Ok(state) => {
                                                    state
                                                        .optional::<
                                                            Step,
                                                        >(|state| {
                                                            if matches!(next_byte(& state), b'M') {
                                                                state
                                                                    .sequence::<
                                                                        Step,
                                                                    >(|state| {
                                                                        match self::r#ELSE(state) {
                                                                            Ok(state) => self::r#inner(state),
                                                                            failed => failed,
                                                                        }
                                                                    })
                                                            } else {
                                                                Err(state)
                                                            }
                                                        })
                                                }
                                                failed => failed,
                                            }
                                        })
                                } else {
                                    Err(state)
                                }
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#assert(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(
                            Rule::r#assert,
                            |state| {
                                if matches!(next_byte(& state), b'A') {
                                    state
                                        .sequence::<
                                            Step,
                                        >(|state| {
                                            match match match match self::r#ASSERT(state) {
                                                Ok(state) => self::r#value(state),
                                                failed => failed,
                                            } {
                                                Ok(state) => {
                                                    match state.match_range(','..',') {
                                                        Err(state) => self::r#want_comma(state),
                                                        matched => matched,
                                                    }
                                                }
                                                failed => failed,
                                            } {
                                                Ok(state) => self::r#value(state),
                                                failed => failed,
                                            } {
                                                Ok(state) => self::r#semicolon(state),
                                                failed => failed,
                                            }
                                        })
                                } else {
                                    Err(state)
                                }
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#dump(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(
                            Rule::r#dump,
                            |state| {
                                if matches!(next_byte(& state), b'H') {
                                    state
                                        .sequence::<
                                            Step,
                                        >(|state| {
                                            match match self::r#DUMP(state) {
                                                Ok(state) => self::r#value(state),
                                                failed => failed,
                                            } {
                                                Ok(state) => self::r#semicolon(state),
                                                failed => failed,
                                            }
                                        })
                                } else {
                                    Err(state)
                                }
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#parameters(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(
                            Rule::r#parameters,
                            |state| {
                                state
                                    .sequence::<
                                        Step,
                                    >(|state| {
                                        match match self::r#declaration(state) {
                                            Ok(state) => {
                                                state
                                                    .optional::<
                                                        Step,
                                                    >(|state| {
                                                        match if matches!(next_byte(& state), b',') {
                                                            state
                                                                .sequence::<
                                                                    Step,
                                                                >(|state| {
                                                                    match state.match_range(','..',') {
                                                                        Ok(state) => self::r#declaration(state),
                                                                        failed => failed,
                                                                    }
                                                                })
                                                        } else {
                                                            Err(state)
                                                        } {
                                                            Ok(state) => {
                                                                state
                                                                    .repeat::<
                                                                        Step,
                                                                    >(|state| {
                                                                        if matches!(next_byte(& state), b',') {
                                                                            state
                                                                                .sequence::<
                                                                                    Step,
                                                                                >(|state| {
                                                                                    match state.match_range(','..',') {
                                                                                        Ok(state) => self::r#declaration(state),
                                                                                        failed => failed,
                                                                                    }
                                                                                })
                                                                        } else {
                                                                            Err(state)
                                                                        }
                                                                    })
                                                            }
                                                            failed => failed,
                                                        }
                                                    })
                                            }
                                            failed => failed,
                                        } {
                                            Ok(state) => self::r#close_angle(state),
                                            failed => failed,
                                        }
                                    })
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#parents(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .atomic::<
                            Step,
                        >(
                            ::pest::Atomicity::CompoundAtomic,
                            |state| {
                                state
                                    .rule::<
                                        Step,
                                    >(
                                        Rule::r#parents,
                                        |state| {
                                            state
                                                .sequence::<
                                                    Step,
                                                >(|state| {
                                                    match self::r#class_use(state) {
                                                        Ok(state) => {
                                                            state
                                                                .repeat::<
                                                                    Step,
                                                                >(|state| {
                                                                    if matches!(next_byte(& state), b',') {
                                                                        state
                                                                            .sequence::<
                                                                                Step,
                                                                            >(|state| {
                                                                                match state.match_range(','..',') {
                                                                                    Ok(state) => self::r#class_use(state),
                                                                                    failed => failed,
                                                                                }
                                                                            })
                                                                    } else {
                                                                        Err(state)
                                                                    }
                                                                })
                                                        }
                                                        failed => failed,
                                                    }
                                                })
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#class_use(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .sequence::<
                            Step,
                        >(|state| {
                            match self::r#identifier(state) {
                                Ok(state) => {
                                    state
                                        .optional::<
                                            Step,
                                        >(|state| {
                                            if matches!(next_byte(& state), b'<') {
                                                state
                                                    .sequence::<
                                                        Step,
                                                    >(|state| {
                                                        match state.match_range('<'..'<') {
                                                            Ok(state) => self::r#arguments(state),
                                                            failed => failed,
                                                        }
                                                    })
                                            } else {
                                                Err(state)
                                            }
                                        })
                                }
                                failed => failed,
                            }
                        })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#arguments(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .atomic::<
                            Step,
                        >(
                            ::pest::Atomicity::CompoundAtomic,
                            |state| {
                                state
                                    .rule::<
                                        Step,
                                    >(
                                        Rule::r#arguments,
                                        |state| {
                                            match state.match_range('>'..'>') {
                                                Err(state) => {
                                                    state
                                                        .sequence::<
                                                            Step,
                                                        >(|state| {
                                                            match match self::r#argument(state) {
                                                                Ok(state) => {
                                                                    state
                                                                        .repeat::<
                                                                            Step,
                                                                        >(|state| {
                                                                            if matches!(next_byte(& state), b',') {
                                                                                state
                                                                                    .sequence::<
                                                                                        Step,
                                                                                    >(|state| {
                                                                                        match state.match_range(','..',') {
                                                                                            Ok(state) => self::r#argument(state),
                                                                                            failed => failed,
                                                                                        }
                                                                                    })
                                                                            } else {
                                                                                Err(state)
                                                                            }
                                                                        })
                                                                }
                                                                failed => failed,
                                                            } {
                                                                Ok(state) => self::r#close_angle(state),
                                                                failed => failed,
                                                            }
                                                        })
                                                }
                                                matched => matched,
                                            }
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#argument(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .sequence::<
                            Step,
                        >(|state| {
                            match self::r#value(state) {
                                Ok(state) => {
                                    state
                                        .optional::<
                                            Step,
                                        >(|state| {
                                            if matches!(next_byte(& state), b'=') {
                                                state
                                                    .sequence::<
                                                        Step,
                                                    >(|state| {
                                                        match state.match_range('='..'=') {
                                                            Ok(state) => self::r#second_value(state),
                                                            failed => failed,
                                                        }
                                                    })
                                            } else {
                                                Err(state)
                                            }
                                        })
                                }
                                failed => failed,
                            }
                        })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#body(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    let state = state.check_stack_limit()?;
                    match match state.match_range(';'..';') {
                        Err(state) => {
                            if matches!(next_byte(& state), b'{') {
                                state
                                    .sequence::<
                                        Step,
                                    >(|state| {
                                        match match state.match_range('{'..'{') {
                                            Ok(state) => {
                                                state
                                                    .optional::<
                                                        Step,
                                                    >(|state| {
                                                        match self::r#body_item(state) {
                                                            Ok(state) => {
                                                                state.repeat::<Step>(|state| { self::r#body_item(state) })
                                                            }
                                                            failed => failed,
                                                        }
                                                    })
                                            }
                                            failed => failed,
                                        } {
                                            Ok(state) => {
                                                match state.match_range('}'..'}') {
                                                    Err(state) => self::r#want_item_or_brace(state),
                                                    matched => matched,
                                                }
                                            }
                                            failed => failed,
                                        }
                                    })
                            } else {
                                Err(state)
                            }
                        }
                        matched => matched,
                    } {
                        Err(state) => self::r#want_body(state),
                        matched => matched,
                    }
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#body_item(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    let state = state.check_stack_limit()?;
                    match match match match match self::r#known_let(state) {
                        Err(state) => {
                            if matches!(next_byte(& state), b'K') {
                                state
                                    .sequence::<
                                        Step,
                                    >(|state| {
                                        match match self::r#LET(state) {
                                            Ok(state) => self::r#binding(state),
                                            failed => failed,
                                        } {
                                            Ok(state) => self::r#semicolon(state),
                                            failed => failed,
                                        }
                                    })
                            } else {
                                Err(state)
                            }
                        }
                        matched => matched,
                    } {
                        Err(state) => self::r#defvar(state),
                        matched => matched,
                    } {
                        Err(state) => self::r#assert(state),
                        matched => matched,
                    } {
                        Err(state) => self::r#dump(state),
                        matched => matched,
                    } {
                        Err(state) => {
                            state
                                .sequence::<
                                    Step,
                                >(|state| {
                                    match self::r#declaration(state) {
                                        Ok(state) => self::r#semicolon(state),
                                        failed => failed,
                                    }
                                })
                        }
                        matched => matched,
                    }
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#declaration(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(
                            Rule::r#declaration,
                            |state| {
                                state
                                    .sequence::<
                                        Step,
                                    >(|state| {
                                        match match match state
                                            .optional::<
                                                Step,
                                            >(|state| {
                                                state
                                                    .sequence::<
                                                        Step,
                                                    >(|state| {
                                                        match if matches!(next_byte(& state), b'N') {
                                                            Ok(state)
                                                        } else {
                                                            Err(state)
                                                        } {
                                                            Ok(state) => self::r#keyword_field(state),
                                                            failed => failed,
                                                        }
                                                    })
                                            })
                                        {
                                            Ok(state) => self::r#type_name(state),
                                            failed => failed,
                                        } {
                                            Ok(state) => self::r#identifier(state),
                                            failed => failed,
                                        } {
                                            Ok(state) => {
                                                state
                                                    .optional::<
                                                        Step,
                                                    >(|state| {
                                                        if matches!(next_byte(& state), b'=') {
                                                            state
                                                                .sequence::<
                                                                    Step,
                                                                >(|state| {
                                                                    match state.match_range('='..'=') {
                                                                        Ok(state) => self::r#value(state),
                                                                        failed => failed,
                                                                    }
                                                                })
                                                        } else {
                                                            Err(state)
                                                        }
                                                    })
                                            }
                                            failed => failed,
                                        }
                                    })
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#keyword_field(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(Rule::r#keyword_field, |state| { self::r#FIELD(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#binding(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(
                            Rule::r#binding,
                            |state| {
                                state
                                    .sequence::<
                                        Step,
                                    >(|state| {
                                        match match match match state
                                            .optional::<
                                                Step,
                                            >(|state| {
                                                state
                                                    .sequence::<
                                                        Step,
                                                    >(|state| {
                                                        match if matches!(next_byte(& state), b'Q') {
                                                            Ok(state)
                                                        } else {
                                                            Err(state)
                                                        } {
                                                            Ok(state) => self::r#let_mode(state),
                                                            failed => failed,
                                                        }
                                                    })
                                            })
                                        {
                                            Ok(state) => self::r#identifier(state),
                                            failed => failed,
                                        } {
                                            Ok(state) => {
                                                state
                                                    .optional::<
                                                        Step,
                                                    >(|state| {
                                                        match if matches!(next_byte(& state), b'{') {
                                                            state
                                                                .sequence::<
                                                                    Step,
                                                                >(|state| {
                                                                    match match state.match_range('{'..'{') {
                                                                        Ok(state) => self::r#ranges(state),
                                                                        failed => failed,
                                                                    } {
                                                                        Ok(state) => self::r#close_brace(state),
                                                                        failed => failed,
                                                                    }
                                                                })
                                                        } else {
                                                            Err(state)
                                                        } {
                                                            Err(state) => {
                                                                if matches!(next_byte(& state), b'<') {
                                                                    state
                                                                        .sequence::<
                                                                            Step,
                                                                        >(|state| {
                                                                            match match state.match_range('<'..'<') {
                                                                                Ok(state) => self::r#ranges(state),
                                                                                failed => failed,
                                                                            } {
                                                                                Ok(state) => self::r#close_angle(state),
                                                                                failed => failed,
                                                                            }
                                                                        })
                                                                } else {
                                                                    Err(state)
                                                                }
                                                            }
                                                            matched => matched,
                                                        }
                                                    })
                                            }
                                            failed => failed,
                                        } {
                                            Ok(state) => self::r#equals(state),
                                            failed => failed,
                                        } {
                                            Ok(state) => self::r#value(state),
                                            failed => failed,
                                        }
                                    })
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#let_mode(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(
                            Rule::r#let_mode,
                            |state| {
                                if matches!(next_byte(& state), b'Q') {
                                    state
                                        .sequence::<
                                            Step,
                                        >(|state| {
                                            match self::r#LET_MODE(state) {
                                                Ok(state) => {
                                                    state
                                                        .lookahead::<
                                                            Step,
                                                        >(
                                                            true,
                                                            |state| {
                                                                match self::r#word(state) {
                                                                    Err(state) => self::r#NUMBER(state),
                                                                    matched => matched,
                                                                }
                                                            },
                                                        )
                                                }
                                                failed => failed,
                                            }
                                        })
                                } else {
                                    Err(state)
                                }
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#type_name(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(
                            Rule::r#type_name,
                            |state| {
                                state
                                    .sequence::<
                                        Step,
                                    >(|state| {
                                        match self::r#identifier(state) {
                                            Ok(state) => {
                                                state
                                                    .optional::<
                                                        Step,
                                                    >(|state| {
                                                        if matches!(next_byte(& state), b'<') {
                                                            state
                                                                .sequence::<
                                                                    Step,
                                                                >(|state| {
                                                                    match match state.match_range('<'..'<') {
                                                                        Ok(state) => {
                                                                            match self::r#integer(state) {
                                                                                Err(state) => self::r#type_name(state),
                                                                                matched => matched,
                                                                            }
                                                                        }
                                                                        failed => failed,
                                                                    } {
                                                                        Ok(state) => self::r#close_angle(state),
                                                                        failed => failed,
                                                                    }
                                                                })
                                                        } else {
                                                            Err(state)
                                                        }
                                                    })
                                            }
                                            failed => failed,
                                        }
                                    })
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#value(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .atomic::<
                            Step,
                        >(
                            ::pest::Atomicity::CompoundAtomic,
                            |state| {
                                state
                                    .rule::<
                                        Step,
                                    >(
                                        Rule::r#value,
                                        |state| {
                                            match if matches!(next_byte(& state), b'w') {
                                                state
                                                    .sequence::<
                                                        Step,
                                                    >(|state| {
                                                        match self::r#WORD(state) {
                                                            Ok(state) => {
                                                                if matches!(
                                                                    next_byte(& state), b',' | b']' | b'>' | b':' | b')' | b';'
                                                                ) {
                                                                    Ok(state)
                                                                } else {
                                                                    Err(state)
                                                                }
                                                            }
                                                            failed => failed,
                                                        }
                                                    })
                                            } else {
                                                Err(state)
                                            } {
                                                Err(state) => {
                                                    state
                                                        .sequence::<
                                                            Step,
                                                        >(|state| {
                                                            match self::r#simple(state) {
                                                                Ok(state) => {
                                                                    match if matches!(
                                                                        next_byte(& state), b',' | b']' | b'>' | b':' | b')' | b';'
                                                                    ) {
                                                                        Ok(state)
                                                                    } else {
                                                                        Err(state)
                                                                    } {
                                                                        Err(state) => {
                                                                            state
                                                                                .sequence::<
                                                                                    Step,
                                                                                >(|state| {
                                                                                    match state
                                                                                        .repeat::<Step>(|state| { self::r#suffix(state) })
                                                                                    {
                                                                                        Ok(state) => {
                                                                                            state
                                                                                                .repeat::<
                                                                                                    Step,
                                                                                                >(|state| {
                                                                                                    if matches!(next_byte(& state), b'#') {
                                                                                                        state
                                                                                                            .sequence::<
                                                                                                                Step,
                                                                                                            >(|state| {
                                                                                                                match state.match_range('#'..'#') {
                                                                                                                    Ok(state) => {
                                                                                                                        match self::r#trailing_paste(state) {
                                                                                                                            Err(state) => {
                                                                                                                                state
                                                                                                                                    .sequence::<
                                                                                                                                        Step,
                                                                                                                                    >(|state| {
                                                                                                                                        match self::r#simple(state) {
                                                                                                                                            Ok(state) => {
                                                                                                                                                state.repeat::<Step>(|state| { self::r#suffix(state) })
                                                                                                                                            }
                                                                                                                                            failed => failed,
                                                                                                                                        }
                                                                                                                                    })
                                                                                                                            }
                                                                                                                            matched => matched,
                                                                                                                        }
                                                                                                                    }
                                                                                                                    failed => failed,
                                                                                                                }
                                                                                                            })
                                                                                                    } else {
                                                                                                        Err(state)
                                                                                                    }
                                                                                                })
                                                                                        }
                                                                                        failed => failed,
                                                                                    }
                                                                                })
                                                                        }
                                                                        matched => matched,
                                                                    }
                                                                }
                                                                failed => failed,
                                                            }
                                                        })
                                                }
                                                matched => matched,
                                            }
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#suffix(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    let state = state.check_stack_limit()?;
                    match match if matches!(next_byte(& state), b'.') {
                        state
                            .sequence::<
                                Step,
                            >(|state| {
                                match state.match_range('.'..'.') {
                                    Ok(state) => self::r#field_name(state),
                                    failed => failed,
                                }
                            })
                    } else {
                        Err(state)
                    } {
                        Err(state) => {
                            if matches!(next_byte(& state), b'[') {
                                state
                                    .sequence::<
                                        Step,
                                    >(|state| {
                                        match state.match_range('['..'[') {
                                            Ok(state) => self::r#slice(state),
                                            failed => failed,
                                        }
                                    })
                            } else {
                                Err(state)
                            }
                        }
                        matched => matched,
                    } {
                        Err(state) => {
                            if matches!(next_byte(& state), b'{') {
                                state
                                    .sequence::<
                                        Step,
                                    >(|state| {
                                        match match state.match_range('{'..'{') {
                                            Ok(state) => self::r#ranges(state),
                                            failed => failed,
                                        } {
                                            Ok(state) => self::r#close_brace(state),
                                            failed => failed,
                                        }
                                    })
                            } else {
                                Err(state)
                            }
                        }
                        matched => matched,
                    }
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#name(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .atomic::<
                            Step,
                        >(
                            ::pest::Atomicity::CompoundAtomic,
                            |state| {
                                state
                                    .rule::<
                                        Step,
                                    >(
                                        Rule::r#name,
                                        |state| {
                                            state
                                                .sequence::<
                                                    Step,
                                                >(|state| {
                                                    match match state
                                                        .lookahead::<
                                                            Step,
                                                        >(false, |state| { state.match_range('{'..'{') })
                                                    {
                                                        Ok(state) => self::r#name_operand(state),
                                                        failed => failed,
                                                    } {
                                                        Ok(state) => {
                                                            match if matches!(next_byte(& state), b':') {
                                                                Ok(state)
                                                            } else {
                                                                Err(state)
                                                            } {
                                                                Err(state) => {
                                                                    state
                                                                        .repeat::<
                                                                            Step,
                                                                        >(|state| {
                                                                            if matches!(next_byte(& state), b'#') {
                                                                                state
                                                                                    .sequence::<
                                                                                        Step,
                                                                                    >(|state| {
                                                                                        match state.match_range('#'..'#') {
                                                                                            Ok(state) => {
                                                                                                match self::r#trailing_paste(state) {
                                                                                                    Err(state) => self::r#name_operand(state),
                                                                                                    matched => matched,
                                                                                                }
                                                                                            }
                                                                                            failed => failed,
                                                                                        }
                                                                                    })
                                                                            } else {
                                                                                Err(state)
                                                                            }
                                                                        })
                                                                }
                                                                matched => matched,
                                                            }
                                                        }
                                                        failed => failed,
                                                    }
                                                })
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#name_operand(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .sequence::<
                            Step,
                        >(|state| {
                            match self::r#simple(state) {
                                Ok(state) => {
                                    state
                                        .optional::<
                                            Step,
                                        >(|state| {
                                            match match if matches!(next_byte(& state), b'.') {
                                                state
                                                    .sequence::<
                                                        Step,
                                                    >(|state| {
                                                        match state.match_range('.'..'.') {
                                                            Ok(state) => self::r#field_name(state),
                                                            failed => failed,
                                                        }
                                                    })
                                            } else {
                                                Err(state)
                                            } {
                                                Err(state) => {
                                                    if matches!(next_byte(& state), b'[') {
                                                        state
                                                            .sequence::<
                                                                Step,
                                                            >(|state| {
                                                                match state.match_range('['..'[') {
                                                                    Ok(state) => self::r#slice(state),
                                                                    failed => failed,
                                                                }
                                                            })
                                                    } else {
                                                        Err(state)
                                                    }
                                                }
                                                matched => matched,
                                            } {
                                                Ok(state) => {
                                                    state
                                                        .repeat::<
                                                            Step,
                                                        >(|state| {
                                                            state
                                                                .sequence::<
                                                                    Step,
                                                                >(|state| {
                                                                    match if matches!(next_byte(& state), b'.') {
                                                                        state
                                                                            .sequence::<
                                                                                Step,
                                                                            >(|state| {
                                                                                match state.match_range('.'..'.') {
                                                                                    Ok(state) => self::r#field_name(state),
                                                                                    failed => failed,
                                                                                }
                                                                            })
                                                                    } else {
                                                                        Err(state)
                                                                    } {
                                                                        Err(state) => {
                                                                            if matches!(next_byte(& state), b'[') {
                                                                                state
                                                                                    .sequence::<
                                                                                        Step,
                                                                                    >(|state| {
                                                                                        match state.match_range('['..'[') {
                                                                                            Ok(state) => self::r#slice(state),
                                                                                            failed => failed,
                                                                                        }
                                                                                    })
                                                                            } else {
                                                                                Err(state)
                                                                            }
                                                                        }
                                                                        matched => matched,
                                                                    }
                                                                })
                                                        })
                                                }
                                                failed => failed,
                                            }
                                        })
                                }
                                failed => failed,
                            }
                        })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#trailing_paste(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(
                            Rule::r#trailing_paste,
                            |state| {
                                if matches!(next_byte(& state), b':' | b';' | b'{') {
                                    Ok(state)
                                } else {
                                    Err(state)
                                }
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#second_value(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(Rule::r#second_value, |state| { self::r#value(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#simple(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    let state = state.check_stack_limit()?;
                    match match match match match match match match match self::r#class_use(
                        state,
                    ) {
                        Err(state) => {
                            if matches!(next_byte(& state), b'(') {
                                state
                                    .sequence::<
                                        Step,
                                    >(|state| {
                                        match state.match_range('('..'(') {
                                            Ok(state) => self::r#dag(state),
                                            failed => failed,
                                        }
                                    })
                            } else {
                                Err(state)
                            }
                        }
                        matched => matched,
                    } {
                        Err(state) => {
                            if matches!(next_byte(& state), b'[') {
                                state
                                    .sequence::<
                                        Step,
                                    >(|state| {
                                        match state.match_range('['..'[') {
                                            Ok(state) => self::r#list(state),
                                            failed => failed,
                                        }
                                    })
                            } else {
                                Err(state)
                            }
                        }
                        matched => matched,
                    } {
                        Err(state) => self::r#strings(state),
                        matched => matched,
                    } {
                        Err(state) => self::r#integer(state),
                        matched => matched,
                    } {
                        Err(state) => {
                            if matches!(next_byte(& state), b'o') {
                                state
                                    .sequence::<
                                        Step,
                                    >(|state| {
                                        match self::r#OPERATOR(state) {
                                            Ok(state) => self::r#operation(state),
                                            failed => failed,
                                        }
                                    })
                            } else {
                                Err(state)
                            }
                        }
                        matched => matched,
                    } {
                        Err(state) => {
                            if matches!(next_byte(& state), b'{') {
                                state
                                    .sequence::<
                                        Step,
                                    >(|state| {
                                        match state.match_range('{'..'{') {
                                            Ok(state) => self::r#bit_list(state),
                                            failed => failed,
                                        }
                                    })
                            } else {
                                Err(state)
                            }
                        }
                        matched => matched,
                    } {
                        Err(state) => self::r#code(state),
                        matched => matched,
                    } {
                        Err(state) => self::r#unset(state),
                        matched => matched,
                    } {
                        Err(state) => self::r#want_value(state),
                        matched => matched,
                    }
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#list(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .atomic::<
                            Step,
                        >(
                            ::pest::Atomicity::CompoundAtomic,
                            |state| {
                                state
                                    .rule::<
                                        Step,
                                    >(
                                        Rule::r#list,
                                        |state| {
                                            state
                                                .sequence::<
                                                    Step,
                                                >(|state| {
                                                    match match state
                                                        .optional::<
                                                            Step,
                                                        >(|state| {
                                                            state
                                                                .sequence::<
                                                                    Step,
                                                                >(|state| {
                                                                    match match self::r#value(state) {
                                                                        Ok(state) => {
                                                                            state
                                                                                .repeat::<
                                                                                    Step,
                                                                                >(|state| {
                                                                                    if matches!(next_byte(& state), b',') {
                                                                                        state
                                                                                            .sequence::<
                                                                                                Step,
                                                                                            >(|state| {
                                                                                                match match state.match_range(','..',') {
                                                                                                    Ok(state) => {
                                                                                                        state
                                                                                                            .lookahead::<
                                                                                                                Step,
                                                                                                            >(false, |state| { state.match_range(']'..']') })
                                                                                                    }
                                                                                                    failed => failed,
                                                                                                } {
                                                                                                    Ok(state) => self::r#value(state),
                                                                                                    failed => failed,
                                                                                                }
                                                                                            })
                                                                                    } else {
                                                                                        Err(state)
                                                                                    }
                                                                                })
                                                                        }
                                                                        failed => failed,
                                                                    } {
                                                                        Ok(state) => {
                                                                            state
                                                                                .optional::<Step>(|state| { state.match_range(','..',') })
                                                                        }
                                                                        failed => failed,
                                                                    }
                                                                })
                                                        })
                                                    {
                                                        Ok(state) => self::r#close_bracket(state),
                                                        failed => failed,
                                                    } {
                                                        Ok(state) => {
                                                            state
                                                                .optional::<
                                                                    Step,
                                                                >(|state| {
                                                                    if matches!(next_byte(& state), b'<') {
                                                                        state
                                                                            .sequence::<
                                                                                Step,
                                                                            >(|state| {
                                                                                match match state.match_range('<'..'<') {
                                                                                    Ok(state) => self::r#type_name(state),
                                                                                    failed => failed,
                                                                                } {
                                                                                    Ok(state) => self::r#close_angle(state),
                                                                                    failed => failed,
                                                                                }
                                                                            })
                                                                    } else {
                                                                        Err(state)
                                                                    }
                                                                })
                                                        }
                                                        failed => failed,
                                                    }
                                                })
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#bit_list(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(
                            Rule::r#bit_list,
                            |state| {
                                match state.match_range('}'..'}') {
                                    Err(state) => {
                                        state
                                            .sequence::<
                                                Step,
                                            >(|state| {
                                                match match self::r#value(state) {
                                                    Ok(state) => {
                                                        state
                                                            .optional::<
                                                                Step,
                                                            >(|state| {
                                                                match if matches!(next_byte(& state), b',') {
                                                                    state
                                                                        .sequence::<
                                                                            Step,
                                                                        >(|state| {
                                                                            match state.match_range(','..',') {
                                                                                Ok(state) => self::r#value(state),
                                                                                failed => failed,
                                                                            }
                                                                        })
                                                                } else {
                                                                    Err(state)
                                                                } {
                                                                    Ok(state) => {
                                                                        state
                                                                            .repeat::<
                                                                                Step,
                                                                            >(|state| {
                                                                                if matches!(next_byte(& state), b',') {
                                                                                    state
                                                                                        .sequence::<
                                                                                            Step,
                                                                                        >(|state| {
                                                                                            match state.match_range(','..',') {
                                                                                                Ok(state) => self::r#value(state),
                                                                                                failed => failed,
                                                                                            }
                                                                                        })
                                                                                } else {
                                                                                    Err(state)
                                                                                }
                                                                            })
                                                                    }
                                                                    failed => failed,
                                                                }
                                                            })
                                                    }
                                                    failed => failed,
                                                } {
                                                    Ok(state) => self::r#close_brace(state),
                                                    failed => failed,
                                                }
                                            })
                                    }
                                    matched => matched,
                                }
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#dag(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .atomic::<
                            Step,
                        >(
                            ::pest::Atomicity::CompoundAtomic,
                            |state| {
                                state
                                    .rule::<
                                        Step,
                                    >(
                                        Rule::r#dag,
                                        |state| {
                                            state
                                                .sequence::<
                                                    Step,
                                                >(|state| {
                                                    match match self::r#value(state) {
                                                        Ok(state) => {
                                                            state
                                                                .optional::<
                                                                    Step,
                                                                >(|state| {
                                                                    if matches!(next_byte(& state), b':') {
                                                                        state
                                                                            .sequence::<
                                                                                Step,
                                                                            >(|state| {
                                                                                match state.match_range(':'..':') {
                                                                                    Ok(state) => self::r#label(state),
                                                                                    failed => failed,
                                                                                }
                                                                            })
                                                                    } else {
                                                                        Err(state)
                                                                    }
                                                                })
                                                        }
                                                        failed => failed,
                                                    } {
                                                        Ok(state) => {
                                                            match state.match_range(')'..')') {
                                                                Err(state) => {
                                                                    state
                                                                        .sequence::<
                                                                            Step,
                                                                        >(|state| {
                                                                            match match self::r#dag_argument(state) {
                                                                                Ok(state) => {
                                                                                    state
                                                                                        .repeat::<
                                                                                            Step,
                                                                                        >(|state| {
                                                                                            if matches!(next_byte(& state), b',') {
                                                                                                state
                                                                                                    .sequence::<
                                                                                                        Step,
                                                                                                    >(|state| {
                                                                                                        match state.match_range(','..',') {
                                                                                                            Ok(state) => self::r#dag_argument(state),
                                                                                                            failed => failed,
                                                                                                        }
                                                                                                    })
                                                                                            } else {
                                                                                                Err(state)
                                                                                            }
                                                                                        })
                                                                                }
                                                                                failed => failed,
                                                                            } {
                                                                                Ok(state) => self::r#close_paren(state),
                                                                                failed => failed,
                                                                            }
                                                                        })
                                                                }
                                                                matched => matched,
                                                            }
                                                        }
                                                        failed => failed,
                                                    }
                                                })
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#dag_argument(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    let state = state.check_stack_limit()?;
                    match state
                        .sequence::<
                            Step,
                        >(|state| {
                            match self::r#value(state) {
                                Ok(state) => {
                                    state
                                        .optional::<
                                            Step,
                                        >(|state| {
                                            if matches!(next_byte(& state), b':') {
                                                state
                                                    .sequence::<
                                                        Step,
                                                    >(|state| {
                                                        match state.match_range(':'..':') {
                                                            Ok(state) => self::r#label(state),
                                                            failed => failed,
                                                        }
                                                    })
                                            } else {
                                                Err(state)
                                            }
                                        })
                                }
                                failed => failed,
                            }
                        })
                    {
                        Err(state) => self::r#lone_label(state),
                        matched => matched,
                    }
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#operation(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(
                            Rule::r#operation,
                            |state| {
                                state
                                    .sequence::<
                                        Step,
                                    >(|state| {
                                        match match state
                                            .optional::<
                                                Step,
                                            >(|state| {
                                                if matches!(next_byte(& state), b'<') {
                                                    state
                                                        .sequence::<
                                                            Step,
                                                        >(|state| {
                                                            match match state.match_range('<'..'<') {
                                                                Ok(state) => self::r#type_name(state),
                                                                failed => failed,
                                                            } {
                                                                Ok(state) => self::r#close_angle(state),
                                                                failed => failed,
                                                            }
                                                        })
                                                } else {
                                                    Err(state)
                                                }
                                            })
                                        {
                                            Ok(state) => {
                                                match state.match_range('('..'(') {
                                                    Err(state) => self::r#want_open_paren(state),
                                                    matched => matched,
                                                }
                                            }
                                            failed => failed,
                                        } {
                                            Ok(state) => {
                                                match state.match_range(')'..')') {
                                                    Err(state) => {
                                                        state
                                                            .sequence::<
                                                                Step,
                                                            >(|state| {
                                                                match match self::r#clause(state) {
                                                                    Ok(state) => {
                                                                        state
                                                                            .optional::<
                                                                                Step,
                                                                            >(|state| {
                                                                                match if matches!(next_byte(& state), b',') {
                                                                                    state
                                                                                        .sequence::<
                                                                                            Step,
                                                                                        >(|state| {
                                                                                            match state.match_range(','..',') {
                                                                                                Ok(state) => {
                                                                                                    match state
                                                                                                        .sequence::<
                                                                                                            Step,
                                                                                                        >(|state| {
                                                                                                            match if matches!(next_byte(& state), b')') {
                                                                                                                Ok(state)
                                                                                                            } else {
                                                                                                                Err(state)
                                                                                                            } {
                                                                                                                Ok(state) => self::r#trailing_comma(state),
                                                                                                                failed => failed,
                                                                                                            }
                                                                                                        })
                                                                                                    {
                                                                                                        Err(state) => self::r#clause(state),
                                                                                                        matched => matched,
                                                                                                    }
                                                                                                }
                                                                                                failed => failed,
                                                                                            }
                                                                                        })
                                                                                } else {
                                                                                    Err(state)
                                                                                } {
                                                                                    Ok(state) => {
                                                                                        state
                                                                                            .repeat::<
                                                                                                Step,
                                                                                            >(|state| {
                                                                                                if matches!(next_byte(& state), b',') {
                                                                                                    state
                                                                                                        .sequence::<
                                                                                                            Step,
                                                                                                        >(|state| {
                                                                                                            match state.match_range(','..',') {
                                                                                                                Ok(state) => {
                                                                                                                    match state
                                                                                                                        .sequence::<
                                                                                                                            Step,
                                                                                                                        >(|state| {
                                                                                                                            match if matches!(next_byte(& state), b')') {
                                                                                                                                Ok(state)
                                                                                                                            } else {
                                                                                                                                Err(state)
                                                                                                                            } {
                                                                                                                                Ok(state) => self::r#trailing_comma(state),
                                                                                                                                failed => failed,
                                                                                                                            }
                                                                                                                        })
                                                                                                                    {
                                                                                                                        Err(state) => self::r#clause(state),
                                                                                                                        matched => matched,
                                                                                                                    }
                                                                                                                }
                                                                                                                failed => failed,
                                                                                                            }
                                                                                                        })
                                                                                                } else {
                                                                                                    Err(state)
                                                                                                }
                                                                                            })
                                                                                    }
                                                                                    failed => failed,
                                                                                }
                                                                            })
                                                                    }
                                                                    failed => failed,
                                                                } {
                                                                    Ok(state) => self::r#close_paren(state),
                                                                    failed => failed,
                                                                }
                                                            })
                                                    }
                                                    matched => matched,
                                                }
                                            }
                                            failed => failed,
                                        }
                                    })
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#clause(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .sequence::<
                            Step,
                        >(|state| {
                            match self::r#value(state) {
                                Ok(state) => {
                                    state
                                        .optional::<
                                            Step,
                                        >(|state| {
                                            if matches!(next_byte(& state), b':') {
                                                state
                                                    .sequence::<
                                                        Step,
                                                    >(|state| {
                                                        match state.match_range(':'..':') {
                                                            Ok(state) => self::r#second_value(state),
                                                            failed => failed,
                                                        }
                                                    })
                                            } else {
                                                Err(state)
                                            }
                                        })
                                }
                                failed => failed,
                            }
                        })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#trailing_comma(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(Rule::r#trailing_comma, |state| { state.match_string("") })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#slice(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(
                            Rule::r#slice,
                            |state| {
                                state
                                    .sequence::<
                                        Step,
                                    >(|state| {
                                        match match self::r#range(state) {
                                            Ok(state) => {
                                                state
                                                    .optional::<
                                                        Step,
                                                    >(|state| {
                                                        match if matches!(next_byte(& state), b',') {
                                                            state
                                                                .sequence::<
                                                                    Step,
                                                                >(|state| {
                                                                    match state.match_range(','..',') {
                                                                        Ok(state) => {
                                                                            match state
                                                                                .sequence::<
                                                                                    Step,
                                                                                >(|state| {
                                                                                    match if matches!(next_byte(& state), b']') {
                                                                                        Ok(state)
                                                                                    } else {
                                                                                        Err(state)
                                                                                    } {
                                                                                        Ok(state) => self::r#trailing_comma(state),
                                                                                        failed => failed,
                                                                                    }
                                                                                })
                                                                            {
                                                                                Err(state) => self::r#range(state),
                                                                                matched => matched,
                                                                            }
                                                                        }
                                                                        failed => failed,
                                                                    }
                                                                })
                                                        } else {
                                                            Err(state)
                                                        } {
                                                            Ok(state) => {
                                                                state
                                                                    .repeat::<
                                                                        Step,
                                                                    >(|state| {
                                                                        if matches!(next_byte(& state), b',') {
                                                                            state
                                                                                .sequence::<
                                                                                    Step,
                                                                                >(|state| {
                                                                                    match state.match_range(','..',') {
                                                                                        Ok(state) => {
                                                                                            match state
                                                                                                .sequence::<
                                                                                                    Step,
                                                                                                >(|state| {
                                                                                                    match if matches!(next_byte(& state), b']') {
                                                                                                        Ok(state)
                                                                                                    } else {
                                                                                                        Err(state)
                                                                                                    } {
                                                                                                        Ok(state) => self::r#trailing_comma(state),
                                                                                                        failed => failed,
                                                                                                    }
                                                                                                })
                                                                                            {
                                                                                                Err(state) => self::r#range(state),
                                                                                                matched => matched,
                                                                                            }
                                                                                        }
                                                                                        failed => failed,
                                                                                    }
                                                                                })
                                                                        } else {
                                                                            Err(state)
                                                                        }
                                                                    })
                                                            }
                                                            failed => failed,
                                                        }
                                                    })
                                            }
                                            failed => failed,
                                        } {
                                            Ok(state) => self::r#close_bracket(state),
                                            failed => failed,
                                        }
                                    })
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#ranges(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(
                            Rule::r#ranges,
                            |state| {
                                state
                                    .sequence::<
                                        Step,
                                    >(|state| {
                                        match self::r#range(state) {
                                            Ok(state) => {
                                                state
                                                    .optional::<
                                                        Step,
                                                    >(|state| {
                                                        match if matches!(next_byte(& state), b',') {
                                                            state
                                                                .sequence::<
                                                                    Step,
                                                                >(|state| {
                                                                    match state.match_range(','..',') {
                                                                        Ok(state) => self::r#range(state),
                                                                        failed => failed,
                                                                    }
                                                                })
                                                        } else {
                                                            Err(state)
                                                        } {
                                                            Ok(state) => {
                                                                state
                                                                    .repeat::<
                                                                        Step,
                                                                    >(|state| {
                                                                        if matches!(next_byte(& state), b',') {
                                                                            state
                                                                                .sequence::<
                                                                                    Step,
                                                                                >(|state| {
                                                                                    match state.match_range(','..',') {
                                                                                        Ok(state) => self::r#range(state),
                                                                                        failed => failed,
                                                                                    }
                                                                                })
                                                                        } else {
                                                                            Err(state)
                                                                        }
                                                                    })
                                                            }
                                                            failed => failed,
                                                        }
                                                    })
                                            }
                                            failed => failed,
                                        }
                                    })
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#range(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(
                            Rule::r#range,
                            |state| {
                                state
                                    .sequence::<
                                        Step,
                                    >(|state| {
                                        match self::r#value(state) {
                                            Ok(state) => {
                                                state
                                                    .optional::<
                                                        Step,
                                                    >(|state| {
                                                        match if matches!(next_byte(& state), b'e' | b'-') {
                                                            state
                                                                .sequence::<
                                                                    Step,
                                                                >(|state| {
                                                                    match if matches!(next_byte(& state), b'e' | b'-') {
                                                                        state.skip(1)
                                                                    } else {
                                                                        Err(state)
                                                                    } {
                                                                        Ok(state) => self::r#value(state),
                                                                        failed => failed,
                                                                    }
                                                                })
                                                        } else {
                                                            Err(state)
                                                        } {
                                                            Err(state) => {
                                                                state
                                                                    .sequence::<
                                                                        Step,
                                                                    >(|state| {
                                                                        match if matches!(next_byte(& state), b'n') {
                                                                            Ok(state)
                                                                        } else {
                                                                            Err(state)
                                                                        } {
                                                                            Ok(state) => self::r#integer(state),
                                                                            failed => failed,
                                                                        }
                                                                    })
                                                            }
                                                            matched => matched,
                                                        }
                                                    })
                                            }
                                            failed => failed,
                                        }
                                    })
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#identifier(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(Rule::r#identifier, |state| { self::r#word(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#field_name(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(Rule::r#field_name, |state| { self::r#word(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#integer(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<Step>(Rule::r#integer, |state| { self::r#NUMBER(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#strings(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .atomic::<
                            Step,
                        >(
                            ::pest::Atomicity::CompoundAtomic,
                            |state| {
                                state
                                    .rule::<
                                        Step,
                                    >(
                                        Rule::r#strings,
                                        |state| {
                                            if matches!(next_byte(& state), b's') {
                                                state
                                                    .sequence::<
                                                        Step,
                                                    >(|state| {
                                                        match self::r#STRING(state) {
                                                            Ok(state) => {
                                                                state.repeat::<Step>(|state| { self::r#STRING(state) })
                                                            }
                                                            failed => failed,
                                                        }
                                                    })
                                            } else {
                                                Err(state)
                                            }
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#code(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.rule::<Step>(Rule::r#code, |state| { self::r#CODE(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#label(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.rule::<Step>(Rule::r#label, |state| { self::r#LABEL(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#lone_label(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(Rule::r#lone_label, |state| { self::r#LABEL(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#unset(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(Rule::r#unset, |state| { state.match_range('?'..'?') })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#word(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    let state = state.check_stack_limit()?;
                    if matches!(next_byte(& state), b'w' | b'Q') {
                        state.skip(1)
                    } else {
                        Err(state)
                    }
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#CODE(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.match_range('c'..'c')
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#ELLIPSIS(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.match_range('e'..'e')
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#LABEL(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.match_range('l'..'l')
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#NUMBER(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.match_range('n'..'n')
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#OPERATOR(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.match_range('o'..'o')
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#STRING(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.match_range('s'..'s')
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#WORD(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.match_range('w'..'w')
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#ASSERT(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.match_range('A'..'A')
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#CLASS(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.match_range('B'..'B')
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#DEF(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.match_range('C'..'C')
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#DEFM(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.match_range('D'..'D')
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#DEFSET(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.match_range('E'..'E')
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#DEFTYPE(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.match_range('F'..'F')
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#DEFVAR(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.match_range('G'..'G')
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#DUMP(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.match_range('H'..'H')
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#FOREACH(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.match_range('I'..'I')
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#IF(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.match_range('J'..'J')
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#LET(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.match_range('K'..'K')
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#MULTICLASS(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.match_range('L'..'L')
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#ELSE(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.match_range('M'..'M')
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#FIELD(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.match_range('N'..'N')
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#IN(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.match_range('O'..'O')
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#THEN(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.match_range('P'..'P')
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#LET_MODE(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.match_range('Q'..'Q')
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#KNOWN_DEF(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.match_range('d'..'d')
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#KNOWN_LET(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.match_range('k'..'k')
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#equals(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    let state = state.check_stack_limit()?;
                    match state.match_range('='..'=') {
                        Err(state) => self::r#want_equals(state),
                        matched => matched,
                    }
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#semicolon(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    let state = state.check_stack_limit()?;
                    match state.match_range(';'..';') {
                        Err(state) => self::r#want_semicolon(state),
                        matched => matched,
                    }
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#close_angle(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    let state = state.check_stack_limit()?;
                    match state.match_range('>'..'>') {
                        Err(state) => self::r#want_close_angle(state),
                        matched => matched,
                    }
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#close_brace(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    let state = state.check_stack_limit()?;
                    match state.match_range('}'..'}') {
                        Err(state) => self::r#want_close_brace(state),
                        matched => matched,
                    }
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#close_bracket(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    let state = state.check_stack_limit()?;
                    match state.match_range(']'..']') {
                        Err(state) => self::r#want_close_bracket(state),
                        matched => matched,
                    }
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#close_paren(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    let state = state.check_stack_limit()?;
                    match state.match_range(')'..')') {
                        Err(state) => self::r#want_close_paren(state),
                        matched => matched,
                    }
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#never(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.match_range('\0'..'\0')
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#want_body(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(Rule::r#want_body, |state| { self::r#never(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#want_close_angle(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(Rule::r#want_close_angle, |state| { self::r#never(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#want_close_brace(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(Rule::r#want_close_brace, |state| { self::r#never(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#want_close_bracket(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(Rule::r#want_close_bracket, |state| { self::r#never(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#want_close_paren(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(Rule::r#want_close_paren, |state| { self::r#never(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#want_colon(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(Rule::r#want_colon, |state| { self::r#never(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#want_comma(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(Rule::r#want_comma, |state| { self::r#never(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#want_equals(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(Rule::r#want_equals, |state| { self::r#never(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#want_in(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.rule::<Step>(Rule::r#want_in, |state| { self::r#never(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#want_item_or_brace(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(Rule::r#want_item_or_brace, |state| { self::r#never(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#want_open_brace(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(Rule::r#want_open_brace, |state| { self::r#never(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#want_open_paren(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(Rule::r#want_open_paren, |state| { self::r#never(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#want_semicolon(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(Rule::r#want_semicolon, |state| { self::r#never(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#want_statement(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(Rule::r#want_statement, |state| { self::r#never(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#want_statement_or_brace(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(
                            Rule::r#want_statement_or_brace,
                            |state| { self::r#never(state) },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#want_then(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(Rule::r#want_then, |state| { self::r#never(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#want_value(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule::<
                            Step,
                        >(Rule::r#want_value, |state| { self::r#never(state) })
                }
                #[inline]
                #[allow(dead_code, non_snake_case, unused_variables)]
                pub fn EOI(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.rule::<Step>(Rule::EOI, |state| state.end_of_input())
                }
                #[inline]
                #[allow(dead_code, non_snake_case, unused_variables)]
                pub fn SOI(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.start_of_input()
                }
            }
            pub use self::visible::*;
        }
        ::pest::state(
            input,
            |state| {
                match rule {
                    Rule::r#chunk => rules::r#chunk(state),
                    Rule::r#one_statement => rules::r#one_statement(state),
                    Rule::r#one_body_item => rules::r#one_body_item(state),
                    Rule::r#whole_statement => rules::r#whole_statement(state),
                    Rule::r#whole_body_item => rules::r#whole_body_item(state),
                    Rule::r#known_def => rules::r#known_def(state),
                    Rule::r#known_let => rules::r#known_let(state),
                    Rule::r#statement => rules::r#statement(state),
                    Rule::r#block => rules::r#block(state),
                    Rule::r#inner => rules::r#inner(state),
                    Rule::r#class => rules::r#class(state),
                    Rule::r#def => rules::r#def(state),
                    Rule::r#multiclass => rules::r#multiclass(state),
                    Rule::r#defm => rules::r#defm(state),
                    Rule::r#defvar => rules::r#defvar(state),
                    Rule::r#defset => rules::r#defset(state),
                    Rule::r#deftype => rules::r#deftype(state),
                    Rule::r#let_in => rules::r#let_in(state),
                    Rule::r#foreach => rules::r#foreach(state),
                    Rule::r#if_then => rules::r#if_then(state),
                    Rule::r#assert => rules::r#assert(state),
                    Rule::r#dump => rules::r#dump(state),
                    Rule::r#parameters => rules::r#parameters(state),
                    Rule::r#parents => rules::r#parents(state),
                    Rule::r#class_use => rules::r#class_use(state),
                    Rule::r#arguments => rules::r#arguments(state),
                    Rule::r#argument => rules::r#argument(state),
                    Rule::r#body => rules::r#body(state),
                    Rule::r#body_item => rules::r#body_item(state),
                    Rule::r#declaration => rules::r#declaration(state),
                    Rule::r#keyword_field => rules::r#keyword_field(state),
                    Rule::r#binding => rules::r#binding(state),
                    Rule::r#let_mode => rules::r#let_mode(state),
                    Rule::r#type_name => rules::r#type_name(state),
                    Rule::r#value => rules::r#value(state),
                    Rule::r#suffix => rules::r#suffix(state),
                    Rule::r#name => rules::r#name(state),
                    Rule::r#name_operand => rules::r#name_operand(state),
                    Rule::r#trailing_paste => rules::r#trailing_paste(state),
                    Rule::r#second_value => rules::r#second_value(state),
                    Rule::r#simple => rules::r#simple(state),
                    Rule::r#list => rules::r#list(state),
                    Rule::r#bit_list => rules::r#bit_list(state),
                    Rule::r#dag => rules::r#dag(state),
                    Rule::r#dag_argument => rules::r#dag_argument(state),
                    Rule::r#operation => rules::r#operation(state),
                    Rule::r#clause => rules::r#clause(state),
                    Rule::r#trailing_comma => rules::r#trailing_comma(state),
                    Rule::r#slice => rules::r#slice(state),
                    Rule::r#ranges => rules::r#ranges(state),
                    Rule::r#range => rules::r#range(state),
                    Rule::r#identifier => rules::r#identifier(state),
                    Rule::r#field_name => rules::r#field_name(state),
                    Rule::r#integer => rules::r#integer(state),
                    Rule::r#strings => rules::r#strings(state),
                    Rule::r#code => rules::r#code(state),
                    Rule::r#label => rules::r#label(state),
                    Rule::r#lone_label => rules::r#lone_label(state),
                    Rule::r#unset => rules::r#unset(state),
                    Rule::r#word => rules::r#word(state),
                    Rule::r#CODE => rules::r#CODE(state),
                    Rule::r#ELLIPSIS => rules::r#ELLIPSIS(state),
                    Rule::r#LABEL => rules::r#LABEL(state),
                    Rule::r#NUMBER => rules::r#NUMBER(state),
                    Rule::r#OPERATOR => rules::r#OPERATOR(state),
                    Rule::r#STRING => rules::r#STRING(state),
                    Rule::r#WORD => rules::r#WORD(state),
                    Rule::r#ASSERT => rules::r#ASSERT(state),
                    Rule::r#CLASS => rules::r#CLASS(state),
                    Rule::r#DEF => rules::r#DEF(state),
                    Rule::r#DEFM => rules::r#DEFM(state),
                    Rule::r#DEFSET => rules::r#DEFSET(state),
                    Rule::r#DEFTYPE => rules::r#DEFTYPE(state),
                    Rule::r#DEFVAR => rules::r#DEFVAR(state),
                    Rule::r#DUMP => rules::r#DUMP(state),
                    Rule::r#FOREACH => rules::r#FOREACH(state),
                    Rule::r#IF => rules::r#IF(state),
                    Rule::r#LET => rules::r#LET(state),
                    Rule::r#MULTICLASS => rules::r#MULTICLASS(state),
                    Rule::r#ELSE => rules::r#ELSE(state),
                    Rule::r#FIELD => rules::r#FIELD(state),
                    Rule::r#IN => rules::r#IN(state),
                    Rule::r#THEN => rules::r#THEN(state),
                    Rule::r#LET_MODE => rules::r#LET_MODE(state),
                    Rule::r#KNOWN_DEF => rules::r#KNOWN_DEF(state),
                    Rule::r#KNOWN_LET => rules::r#KNOWN_LET(state),
                    Rule::r#equals => rules::r#equals(state),
                    Rule::r#semicolon => rules::r#semicolon(state),
                    Rule::r#close_angle => rules::r#close_angle(state),
                    Rule::r#close_brace => rules::r#close_brace(state),
                    Rule::r#close_bracket => rules::r#close_bracket(state),
                    Rule::r#close_paren => rules::r#close_paren(state),
                    Rule::r#never => rules::r#never(state),
                    Rule::r#want_body => rules::r#want_body(state),
                    Rule::r#want_close_angle => rules::r#want_close_angle(state),
                    Rule::r#want_close_brace => rules::r#want_close_brace(state),
                    Rule::r#want_close_bracket => rules::r#want_close_bracket(state),
                    Rule::r#want_close_paren => rules::r#want_close_paren(state),
                    Rule::r#want_colon => rules::r#want_colon(state),
                    Rule::r#want_comma => rules::r#want_comma(state),
                    Rule::r#want_equals => rules::r#want_equals(state),
                    Rule::r#want_in => rules::r#want_in(state),
                    Rule::r#want_item_or_brace => rules::r#want_item_or_brace(state),
                    Rule::r#want_open_brace => rules::r#want_open_brace(state),
                    Rule::r#want_open_paren => rules::r#want_open_paren(state),
                    Rule::r#want_semicolon => rules::r#want_semicolon(state),
                    Rule::r#want_statement => rules::r#want_statement(state),
                    Rule::r#want_statement_or_brace => {
                        rules::r#want_statement_or_brace(state)
                    }
                    Rule::r#want_then => rules::r#want_then(state),
                    Rule::r#want_value => rules::r#want_value(state),
                    Rule::EOI => rules::EOI(state),
                }
            },
        )
    }
}
