/// The name of a rule, and the nodes and subtargets that it is for.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    /// The name of the def, or of its class if it has none.
    pub name: &'static str,
    /// The file that defines it, without its folder.
    pub file: &'static str,
    /// The types that the result may have. Empty allows any.
    pub types: &'static [&'static str],
    /// The predicates that must hold.
    pub requires: &'static [&'static str],
    /// The predicates that must not hold.
    pub unless: &'static [&'static str],
    /// Keeps users from naming every field. `non_exhaustive` would stop tables in other crates.
    #[doc(hidden)]
    pub __future: (),
}

impl Scope {
    /// Whether it is switched on, given which predicates hold.
    pub fn is_enabled(&self, holds: impl Fn(&str) -> bool) -> bool {
        self.requires.iter().all(|name| holds(name)) && !self.unless.iter().any(|name| holds(name))
    }

    /// Whether it is for a result of this type.
    pub fn covers(&self, result: &str) -> bool {
        self.types.is_empty() || self.types.contains(&result)
    }
}

/// What becomes of some operations on some types.
#[derive(Clone, Copy, Debug)]
pub struct Rule {
    /// Its name, types and predicates.
    pub scope: Scope,
    /// The opcodes that it claims.
    pub operations: &'static [&'static str],
    /// The types that the first operand may have. Empty allows any.
    pub sources: &'static [&'static str],
    /// Whether it yields to any other rule.
    pub is_fallback: bool,
    /// What to do.
    pub action: Action,
    /// Keeps users from naming every field. `non_exhaustive` would stop tables in other crates.
    #[doc(hidden)]
    pub __future: (),
}

impl Rule {
    /// Which of the enabled `rules` applies to a node, given the types of its result and its first operand.
    pub fn find<'a>(
        rules: impl IntoIterator<Item = &'a Rule>,
        operation: &str,
        result: &str,
        source: &str,
    ) -> Option<&'a Rule> {
        rules
            .into_iter()
            .filter(|rule| rule.operations.contains(&operation) && rule.scope.covers(result))
            .filter(|rule| rule.sources.is_empty() || rule.sources.contains(&source))
            .min_by_key(|rule| rule.is_fallback)
    }
}

/// How to make a node legal.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Action {
    /// It already is.
    Legal,
    /// Compute in this type.
    Widen(&'static str),
    /// Cut it into vectors of this many lanes.
    Split(usize),
    /// Compute each lane alone.
    Scalarize,
    /// Call a function.
    Libcall {
        /// Its name.
        callee: &'static str,
        /// Its name where a less exact result will do.
        approximate: &'static str,
    },
    /// Use the first of these that matches.
    Expand(&'static [Rewrite]),
    /// Never made. `non_exhaustive` does not bind the crate that includes this file, and this does.
    #[doc(hidden)]
    __Future,
}

/// An optional rewrite.
#[derive(Clone, Copy, Debug)]
pub struct Combine {
    /// Its name, types and predicates.
    pub scope: Scope,
    /// Whether to try it before legalizing.
    pub before_legalizing: bool,
    /// Whether to try it after legalizing.
    pub after_legalizing: bool,
    /// What it does.
    pub rewrite: Rewrite,
    /// Keeps users from naming every field. `non_exhaustive` would stop tables in other crates.
    #[doc(hidden)]
    pub __future: (),
}

/// A tree to match, and what to put in its place.
#[derive(Clone, Copy, Debug)]
pub struct Rewrite {
    /// The opcode at the root of `source`.
    pub operation: &'static str,
    /// How many values get numbers. Value 0 is the matched node.
    pub values: usize,
    /// The tree to match. The types in its nodes and constants mean nothing.
    pub source: Term,
    /// What to build, in order. The last is the result.
    pub steps: &'static [Term],
    /// Keeps users from naming every field. `non_exhaustive` would stop tables in other crates.
    #[doc(hidden)]
    pub __future: (),
}

/// A part of a rewrite.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Term {
    /// The value with this number. In a source, it takes the first that it meets.
    Value(usize),
    /// The term, whose value gets this number.
    Named(usize, &'static Term),
    /// An opcode, the types of its results, and its operands.
    Node(&'static str, &'static [TypeOf], &'static [Term]),
    /// In a source: a node whose first two operands may come in either order.
    Commutative(&'static str, &'static [Term]),
    /// In a step: another result of the term's node.
    Result(usize, &'static Term),
    /// In a source: the term, if the guard of this name holds.
    Guarded(&'static str, &'static Term),
    /// In a source: the term, if it has the type of this name.
    Typed(&'static str, &'static Term),
    /// A constant with these bits in each lane.
    Bits(i64, TypeOf),
    /// A constant with this value in each lane.
    Float(f64, TypeOf),
    /// The condition code of this name.
    Condition(&'static str),
    /// Never made. `non_exhaustive` does not bind the crate that includes this file, and this does.
    #[doc(hidden)]
    __Future,
}

/// The type of something that a step builds.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum TypeOf {
    /// The type of this name.
    Named(&'static str),
    /// That of the value with this number.
    Value(usize),
    /// Never made. `non_exhaustive` does not bind the crate that includes this file, and this does.
    #[doc(hidden)]
    __Future,
}
