// Features, processors, and the predicates that switch patterns on.

// Marks a def whose code is Rust. Any other code is taken for C++, and left for you to write.
class HoldsRust;

// Makes `trait` a supertrait of the generated `Subtarget`, so that predicates can call its methods.
class SubtargetBound<string trait> : HoldsRust { string Trait = trait; }

class SubtargetFeature<string name, string description = "", list<SubtargetFeature> implies = []> {
  string Name = name;
  string Desc = description;
  list<SubtargetFeature> Implies = implies;
}

class Processor<string name, list<SubtargetFeature> features = []> {
  string Name = name;
  list<SubtargetFeature> Features = features;
}

// `condition` gives a `bool`. It sees `self`, a `Subtarget`, and its `features`.
class Predicate<code condition> : HoldsRust {
  string CondString = condition;
  // If this is set, it must hold too.
  dag FeatureCondition = ?;
}

// As in `FeaturePredicate<(all_of Vector, (none_of Tiny, Slow))>`.
class FeaturePredicate<dag condition> : Predicate<""> { let FeatureCondition = condition; }
def all_of;
def any_of;
def none_of;

// A further parent for an instruction or a pattern.
class Requires<list<Predicate> predicates> { list<Predicate> Predicates = predicates; }

// A mode holds when it has predicates and all of them do, and `DefaultMode` when no other does.
class HwMode<list<Predicate> predicates> { list<Predicate> Predicates = predicates; }
def DefaultMode : HwMode<[]>;

class HwModeSelect<list<HwMode> modes> { list<HwMode> Modes = modes; }

// A type such as that of a machine word, which differs between modes.
class ValueTypeByHwMode<list<HwMode> modes, list<ValueType> types>
  : HwModeSelect<modes>, ValueType<0> {
  list<ValueType> Objects = types;
}
