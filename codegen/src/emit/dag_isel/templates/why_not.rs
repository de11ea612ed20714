/// How many patterns an [`Explanation`] has at most.
const MOST_SHOWN: usize = 5;

/// What [`select`] does at `root`, and the patterns that came closest. It tries them all, so it is
/// for debugging. A hook still sees only nodes that fit its pattern.
pub fn explain<H: Hooks + ?Sized>(dag: &H, root: H::Value, predicates: &Predicates) -> Explanation {
    let selected = select(dag, root, predicates).map(|found| found.pattern());
    let own = Form::all().find(|form| Some(form.pattern()) == selected).map(Form::origin);
    let state = &mut __SelectorState::new(dag, root, predicates);
    let mut explanation =
        Explanation { kind: dag.kind(root), selected, closest: [None; MOST_SHOWN] };
    for form in Form::all() {
        if Some(form.origin()) == own || !form.has_root(state) {
            continue;
        }
        match (form.miss(state), selected) {
            // It would have lost anyway.
            (Some(_), Some(winner)) if form.pattern() > winner => {}
            (Some(miss), _) => explanation.consider(miss),
            (None, Some(winner)) => {
                let distance = Distance { others: 1, ..Distance::default() };
                explanation.consider(Miss {
                    form,
                    distance,
                    path: &[],
                    reason: Reason::Outranked(winner),
                });
            }
            (None, None) => {}
        }
    }
    explanation
}

/// Why `pattern` does not match at `root`, or `None` if it does.
pub fn check<H: Hooks + ?Sized>(
    dag: &H,
    root: H::Value,
    predicates: &Predicates,
    pattern: Pattern,
) -> Option<Miss> {
    let state = &mut __SelectorState::new(dag, root, predicates);
    let misses = Form::all().filter(|form| form.pattern() == pattern).map(|form| form.miss(state));
    misses.min_by_key(|miss| miss.map(|miss| miss.distance))?
}

/// What [`explain`] found. `Display` words it.
#[derive(Clone, Copy)]
pub struct Explanation {
    kind: Option<NodeKind>,
    selected: Option<Pattern>,
    closest: [Option<Miss>; MOST_SHOWN],
}

impl Explanation {
    /// The pattern that [`select`] takes.
    pub fn selected(&self) -> Option<Pattern> {
        self.selected
    }

    /// Up to five others, the closest first. Each is the closest of its def's variants.
    pub fn misses(&self) -> impl Iterator<Item = Miss> {
        IntoIterator::into_iter(self.closest).flatten()
    }

    fn consider(&mut self, miss: Miss) {
        let is_sibling =
            |other: &Option<Miss>| other.is_some_and(|it| it.form.origin() == miss.form.origin());
        let place = self.closest.iter().position(is_sibling).unwrap_or(MOST_SHOWN - 1);
        if self.closest[place].is_none_or(|other| miss.distance < other.distance) {
            self.closest[place] = Some(miss);
            self.closest.sort_unstable_by_key(|it| {
                (it.is_none(), it.map(|it| (it.distance, it.pattern())))
            });
        }
    }
}

/// A pattern that was not taken, and the first test that it failed. `Display` words it.
#[derive(Clone, Copy)]
pub struct Miss {
    form: Form,
    distance: Distance,
    path: &'static [usize],
    reason: Reason,
}

impl Miss {
    /// Which one it is.
    pub fn pattern(&self) -> Pattern {
        self.form.pattern()
    }

    /// The operand numbers that lead from the root to the value that was tested.
    pub fn path(&self) -> &'static [usize] {
        self.path
    }

    /// What was wrong there.
    pub fn reason(&self) -> Reason {
        self.reason
    }
}

/// What a pattern wants and does not get.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Reason {
    /// There is no such operand.
    NoOperand,
    /// Another node.
    Node { wanted: NodeKind, found: Option<NodeKind> },
    /// Another type.
    Type { wanted: ValueType, found: Option<ValueType> },
    /// Another constant, or number of uses or operands.
    Number { what: &'static str, wanted: i64, found: Option<i64> },
    /// Another comparison, extension, ordering or type in memory.
    Differs { what: &'static str, wanted: &'static str, found: &'static str },
    /// A predicate that does not hold, as for a missing feature.
    Predicate(Predicate),
    /// Another hardware mode.
    Mode(HwMode),
    /// The method of `Hooks` with this name gave `false` or `None`.
    Hook(&'static str),
    /// The method of `Dag` with this name gave `None`, as it does until it is written.
    Unanswered(&'static str),
    /// `Dag::can_fold` gave `false`, as it does until it is written.
    CannotFold,
    /// Something else, in words that follow the name of the value.
    Other(&'static str),
    /// It matches, but this one is tried before it.
    Outranked(Pattern),
    /// Never made. `non_exhaustive` does not bind the crate that includes this file, and this does.
    #[doc(hidden)]
    __Future,
}

/// How many tests of each sort fail, the worst sort first, and how many hooks may.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    nodes: usize,
    types: usize,
    others: usize,
    hooks: usize,
}

/// A position in the packed forms. Each is its pattern, its origin, its list of actions, and a count
/// of tests, each a query and its answer.
#[derive(Clone, Copy)]
struct Form(usize);

impl Form {
    const HEAD: usize = 4;

    fn all() -> impl Iterator<Item = Form> {
        let next = |form: &Form| Some(Form(form.0 + Self::HEAD + 2 * form_word(form.0 + 3)));
        let first = Some(Form(0)).filter(|form| form.0 < FORM_WORDS);
        ::core::iter::successors(first, move |form| next(form).filter(|it| it.0 < FORM_WORDS))
    }

    fn pattern(self) -> Pattern {
        Pattern(form_word(self.0))
    }

    /// The same for all that one def makes.
    fn origin(self) -> usize {
        form_word(self.0 + 1)
    }

    /// The position of each.
    fn actions(self) -> impl Iterator<Item = usize> {
        let list = form_word(self.0 + 2);
        (0..Pattern::__action(list)).map(move |index| list + 1 + 3 * index)
    }

    fn tests(self) -> impl Iterator<Item = Test> {
        let test = |at| Test { query: form_word(at), answer: form_word(at + 1) };
        (0..form_word(self.0 + 3)).map(move |index| test(self.0 + Self::HEAD + 2 * index))
    }

    fn has_root<H: Hooks + ?Sized>(self, state: &__SelectorState<'_, H>) -> bool {
        let of_root =
            self.tests().find(|test| test.tag() == __QuestionTag::KIND && test.path().is_empty());
        of_root.is_none_or(|test| state.ask(test.query) == Some(test.answer))
    }

    fn miss<H: Hooks + ?Sized>(self, state: &mut __SelectorState<'_, H>) -> Option<Miss> {
        let hooks = self.actions().filter(|&at| hook_of(at).is_some()).count();
        let (mut distance, mut first) = (Distance { hooks, ..Distance::default() }, None);
        for test in self.tests().filter(|test| state.ask(test.query) != Some(test.answer)) {
            match test.tag() {
                __QuestionTag::KIND => distance.nodes += 1,
                __QuestionTag::TYPE | __QuestionTag::IS_POINTER | __QuestionTag::MODE => {
                    distance.types += 1
                }
                _ => distance.others += 1,
            }
            first.get_or_insert(test);
        }
        if let Some(test) = first {
            return Some(Miss {
                form: self,
                distance,
                path: test.path(),
                reason: test.reason(state),
            });
        }

        state.start();
        let at = self.actions().find(|&at| !state.act_at(at))?;
        let path_at = |offset| Pattern::__paths()[Pattern::__action(at + offset)];
        let (path, reason) = match (Pattern::__action(at), hook_of(at)) {
            (__ActionTag::HOOK_ON_NODE, Some(hook)) => (path_at(2), Reason::Hook(hook_name(hook))),
            (_, Some(hook)) => (&[][..], Reason::Hook(hook_name(hook))),
            (__ActionTag::SAME, _) => {
                (&[][..], Reason::Other("has different operands where a name is used twice"))
            }
            _ => (path_at(1), Reason::NoOperand),
        };
        Some(Miss {
            form: self,
            distance: Distance { others: 1, ..Distance::default() },
            path,
            reason,
        })
    }
}

/// That which the action at `at` calls.
fn hook_of(at: usize) -> Option<usize> {
    let tags = [__ActionTag::HOOK_ON_NODE, __ActionTag::HOOK_ON_OPERAND];
    tags.contains(&Pattern::__action(at)).then(|| Pattern::__action(at + 1))
}

#[derive(Clone, Copy)]
struct Test {
    query: usize,
    answer: usize,
}

impl Test {
    fn path(self) -> &'static [usize] {
        Pattern::__paths()[Pattern::__query(3 * self.query)]
    }

    fn tag(self) -> usize {
        Pattern::__query(3 * self.query + 1)
    }

    /// It has failed.
    fn reason<H: Hooks + ?Sized>(self, state: &__SelectorState<'_, H>) -> Reason {
        const EXTENSIONS: [&str; 4] = ["None", "Any", "Sign", "Zero"];
        const ORDERINGS: [&str; 7] = [
            "NotAtomic",
            "Unordered",
            "Monotonic",
            "Acquire",
            "Release",
            "AcquireRelease",
            "SequentiallyConsistent",
        ];
        let (path, argument, found) =
            (self.path(), Pattern::__query(3 * self.query + 2), state.ask(self.query));
        if state.at(path).is_none() {
            return Reason::NoOperand;
        }
        let number = |what, found| Reason::Number {
            what,
            wanted: Pattern::__constants()[self.answer],
            found,
        };
        let counted = |method, what, found: Option<i64>| {
            found.map_or(Reason::Unanswered(method), |_| number(what, found))
        };
        let differs = |method, what, name: fn(usize) -> &'static str| match found {
            Some(found) => Reason::Differs { what, wanted: name(self.answer), found: name(found) },
            None => Reason::Unanswered(method),
        };
        let either = |method, if_false, if_true| match found {
            Some(found) => Reason::Other(if found == 0 { if_false } else { if_true }),
            None => Reason::Unanswered(method),
        };
        let type_name = |index: usize| ValueType::ALL[index].name();
        match self.tag() {
            __QuestionTag::KIND => {
                Reason::Node { wanted: NodeKind::ALL[self.answer], found: state.kind(path) }
            }
            __QuestionTag::TYPE => Reason::Type {
                wanted: ValueType::ALL[self.answer],
                found: state.value_type(path, argument),
            },
            __QuestionTag::IS_POINTER => {
                Reason::Other("has a type that `Dag::is_pointer` does not take")
            }
            __QuestionTag::CONSTANT => number("constant", state.constant(path)),
            __QuestionTag::SPLAT => counted("splat", "splat", state.splat(path)),
            __QuestionTag::OPERAND_COUNT => number("number of operands", state.operand_count(path)),
            __QuestionTag::USE_COUNT => {
                counted("use_count", "number of uses", state.use_count(path))
            }
            __QuestionTag::COND_CODE => {
                differs("cond_code", "comparison", |index| CondCode::ALL[index].name())
            }
            __QuestionTag::NAMED_TYPE => differs("named_type", "named type", type_name),
            __QuestionTag::MEMORY_TYPE => differs("memory_type", "type in memory", type_name),
            __QuestionTag::MEMORY_LANE_TYPE => differs("memory_type", "lane in memory", type_name),
            __QuestionTag::EXTENSION => {
                differs("extension", "extension", |index| EXTENSIONS[index])
            }
            __QuestionTag::ORDERING => differs("ordering", "ordering", |index| ORDERINGS[index]),
            __QuestionTag::SAME_AS => {
                Reason::Other("is not the value that its name has elsewhere in the pattern")
            }
            __QuestionTag::CAN_FOLD => Reason::CannotFold,
            __QuestionTag::IS_ATOMIC => either("ordering", "is not atomic", "is atomic"),
            __QuestionTag::IS_UNINDEXED => either("is_indexed", "is indexed", "is not indexed"),
            __QuestionTag::IS_TRUNCATING => {
                either("is_truncating", "does not truncate", "truncates")
            }
            __QuestionTag::ACQUIRES => either("ordering", "does not acquire", "acquires"),
            __QuestionTag::RELEASES => either("ordering", "does not release", "releases"),
            __QuestionTag::IS_ALIGNED_TO => {
                either("alignment_in_bytes", "is not aligned enough", "is aligned")
            }
            __QuestionTag::IS_IN_ADDRESS_SPACES => either(
                "address_space",
                "is in another address space",
                "is in such an address space",
            ),
            __QuestionTag::PREDICATE => Reason::Predicate(Predicate::ALL[argument]),
            _ => Reason::Mode(HwMode::ALL[argument]),
        }
    }
}
