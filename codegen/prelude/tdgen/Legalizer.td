// The classes that `--gen-legalizer` reads: what becomes of each operation on each type, and which
// expressions have a better form.

#ifndef TDGEN_LEGALIZER
#define TDGEN_LEGALIZER

include "tdgen/Target.td"

// Rewrites

// `source` is a tree of nodes. It becomes the last of `steps`, which are built in order. A step
// such as `(fmul:$square $a, $a)` has a name for later ones to use, and `(value $a)` is just `$a`.
// Types follow from the nodes' profiles, and from casts such as `(f32 (fpextend $a))`.
class Rewrite<dag source, list<dag> steps> {
  dag Source = source;
  list<dag> Steps = steps;
}

def value : SDPatternOperator;

// A constant such as `Float<"-0.0">` or `Float<"NaN">`, in every lane. A plain number gives the bits.
class Float<string text> { string Text = text; }

// `(Result<1> $pair)` is the second result of a step.
class Result<int index> { int Index = index; }

// In a source, `(g x)` matches as `x` does, if your compiler finds that the guard `g` holds of it.
class Guard;

// Rules

class __Conditional {
  // All of these must hold, and none of those.
  list<Predicate> Predicates = [];
  list<Predicate> Unless = [];
}

// Claims `operations` whose result has one of `types`, and whose first operand has one of `Sources`.
// An empty list allows any type. Two rules may claim the same only if one of them is a fallback, or
// if one has among its `Predicates` what the other has in `Unless`.
class LegalizeRule<list<SDNode> operations, list<ValueType> types> : __Conditional {
  list<SDNode> Operations = operations;
  list<ValueType> Types = types;
  list<ValueType> Sources = [];
  bit IsFallback = false;
}

// Further parents, as in `def : Legal<[fpextend], [f32]>, From<[f16]>, When<[HasHalf]>`.
class From<list<ValueType> sources> { list<ValueType> Sources = sources; }
class When<list<Predicate> predicates, list<Predicate> unless = []> {
  list<Predicate> Predicates = predicates;
  list<Predicate> Unless = unless;
}
// The rule applies only where no other does.
class Fallback { bit IsFallback = true; }

// A pattern selects it as it is.
class Legal<list<SDNode> operations, list<ValueType> types> : LegalizeRule<operations, types>;

// Computed in `wide`, in place of the narrowest float among its operands and its result.
class Widen<list<SDNode> operations, list<ValueType> types, ValueType wide>
  : LegalizeRule<operations, types> {
  ValueType Wide = wide;
}

// Cut into vectors of `lanes`. The last is filled up with undefined lanes.
class Split<list<SDNode> operations, list<ValueType> types, int lanes>
  : LegalizeRule<operations, types> {
  int Lanes = lanes;
}

// Computed lane by lane.
class Scalarize<list<SDNode> operations, list<ValueType> types> : LegalizeRule<operations, types>;

// A call of `callee`, or of `approximate` where the node's flags allow a less exact result.
class Libcall<SDNode operation, list<ValueType> types, string callee, string approximate = callee>
  : LegalizeRule<[operation], types> {
  string Callee = callee;
  string ApproximateCallee = approximate;
}

// Replaced by the first of `cases` that matches. What that builds is legalized in turn.
class Expand<SDNode operation, list<ValueType> types, list<Rewrite> cases>
  : LegalizeRule<[operation], types> {
  list<Rewrite> Cases = cases;
}

// An optional rewrite. Of those that match a node, the first to be defined is used.
class Combine<dag source, dag result, list<ValueType> types = []>
  : Rewrite<source, [result]>, __Conditional {
  list<ValueType> Types = types;
  bit BeforeLegalizing = true;
  bit AfterLegalizing = true;
}

// Uses the types of the generated module at `path`, so that one compiler can read several tables.
class SharedLegalizerTypes<string path> { string Path = path; }

#endif
