//! Values, each stored once: two are equal exactly when their ids are.
//!
//! A value may be symbolic, such as `!add(A:x, 1)` in the body of a class. Nothing here folds.

use std::borrow::Cow;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{Mask, RecordId, TypeId, push_number};
use crate::hash_index::{HashIndex, Vacancy};
use crate::source::Span;
use crate::syntax::Operator;

/// The low bit tells whether substitution could change the value, so the many fields that are
/// already settled are skipped without a look at their nodes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ValueId(u32);

impl ValueId {
    pub const UNSET: ValueId = ValueId(0);
    pub const ZERO_BIT: ValueId = ValueId(2);
    pub const ONE_BIT: ValueId = ValueId(4);

    pub fn bit(set: bool) -> ValueId {
        if set { ValueId::ONE_BIT } else { ValueId::ZERO_BIT }
    }

    #[inline]
    pub fn is_open(self) -> bool {
        self.0 & 1 != 0
    }

    /// True of `?`, the bits and small integers. Cheaper than asking the node whether it is concrete.
    #[inline]
    pub fn is_literal(self) -> bool {
        self.index() < END_OF_LITERALS as usize
    }

    #[inline]
    pub fn index(self) -> usize {
        (self.0 >> 1) as usize
    }
}

/// A name: a string value that is not marked as code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Symbol(ValueId);

impl Symbol {
    pub fn value(self) -> ValueId {
        self.0
    }
}

/// What a value is. The comments list the operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Unset,
    Bit(bool),
    Int,
    String,
    Code,
    Def(RecordId),
    /// The bits, least significant first.
    Bits,
    /// The elements.
    List,
    /// The operator and each argument, each followed by its label or `?`.
    Dag,
    /// A field, a template parameter or a loop variable.
    Variable(Symbol),
    /// The name of an anonymous def, which gets a new number if a multiclass repeats the def.
    AnonymousName(u32),
    /// The value that this is one bit of.
    BitOf(u32),
    /// The record that this is a field of.
    FieldOf(Symbol),
    /// For each argument of the class, its position or its name, and then its value.
    Instance(RecordId),
    /// The list and the index.
    Element,
    /// The list and a list of indexes.
    Slice,
    /// The two ends of `a...b` in a slice.
    Interval,
    /// As written. An operator that takes any number of operands is split into pairs.
    Operation(Operator),
    /// An operator that asks about a type: its one operand.
    TypeQuery(Operator, TypeId),
    /// An error in an arm of a `!cond`, which counts only if that arm is taken.
    Fault(u32),
}

/// What the latest substitution made of a node. None reaches a string, so there it holds the def of
/// that name instead: its record, and its value.
#[derive(Clone, Copy, Default)]
pub(crate) struct Memo {
    pub epoch: u32,
    pub result: ValueId,
}

#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub kind: Kind,
    pub ty: TypeId,
    /// Where the operands or the text lie, or the two halves of an integer.
    start: u32,
    len: u32,
    pub mask: Mask,
    pub memo: Memo,
    /// Where an expression like this one was written. It is no part of the value's identity.
    site: u32,
    /// The first value that was made with this as its newest operand, or `?`. Most values are used only
    /// once and soon, so finding those here spares the index most of its size and its cache misses.
    first_user: ValueId,
    /// Some bits of the hash of that one.
    first_user_tag: u8,
    pub has_free_variable: bool,
    /// Holds nothing but literals, defs and `?`.
    pub is_concrete: bool,
    /// Fit to be a default argument: holds no `?`, in the places where the language looks.
    pub is_complete: bool,
}

impl Node {
    fn leaf(kind: Kind, ty: TypeId, start: u32, len: u32) -> Node {
        let is_complete = kind != Kind::Unset;
        Node {
            kind,
            ty,
            start,
            len,
            mask: Mask::NONE,
            memo: Memo::default(),
            site: 0,
            first_user: ValueId::UNSET,
            first_user_tag: 0,
            has_free_variable: false,
            is_concrete: true,
            is_complete,
        }
    }

    #[inline]
    fn range(&self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }

    #[inline]
    fn int(&self) -> i64 {
        (u64::from(self.len) << 32 | u64::from(self.start)).cast_signed()
    }

    /// How much there is to read in the value itself: its operands, or its text in words of 8 bytes.
    #[inline]
    pub fn extent(&self) -> usize {
        match self.kind {
            Kind::Int => 0,
            Kind::String | Kind::Code => self.len as usize / 8,
            _ => self.len as usize,
        }
    }

    /// Of a value that is not a number or a string.
    #[inline]
    pub fn operand_count(&self) -> usize {
        self.len as usize
    }

    /// Whether bit 0 of the value is spelt as the value itself, and not as `value{0}`.
    #[inline]
    pub fn is_its_own_bit(&self) -> bool {
        matches!(self.ty, TypeId::BIT | TypeId::UNTYPED) && !self.is_cond_or_foldl()
    }

    #[inline]
    pub(super) fn is_cond_or_foldl(&self) -> bool {
        matches!(self.kind, Kind::Operation(Operator::Cond | Operator::Foldl))
    }

    pub fn site(&self) -> Span {
        Span::token(self.site)
    }
}

pub(crate) struct Values {
    nodes: Vec<Node>,
    operands: Vec<ValueId>,
    text: Vec<u8>,
    index: HashIndex,
    /// The string `anonymous_N` by `N`, or `?`. These are many and come in order, so keeping them
    /// out of the index spares a cache miss for each.
    anonymous_strings: Vec<ValueId>,
    /// The extents of all values that were asked for, whether or not they were new.
    extent_built: usize,
}

/// Small integers come right after `?` and the two bits, so their ids need no lookup.
const FIRST_SMALL_INT: i64 = 3;
const SMALL_INTS: i64 = 257;
const END_OF_LITERALS: i64 = FIRST_SMALL_INT + SMALL_INTS;

impl Default for Values {
    fn default() -> Self {
        let mut nodes = vec![Node::leaf(Kind::Unset, TypeId::UNTYPED, 0, 0)];
        nodes.extend([false, true].map(|set| Node::leaf(Kind::Bit(set), TypeId::BIT, 0, 0)));
        nodes.extend((0..SMALL_INTS as u32).map(|int| Node::leaf(Kind::Int, TypeId::INT, int, 0)));
        Values {
            nodes,
            operands: Vec::new(),
            text: Vec::new(),
            index: HashIndex::new(),
            anonymous_strings: Vec::new(),
            extent_built: 0,
        }
    }
}

impl std::ops::Index<ValueId> for Values {
    type Output = Node;

    #[inline]
    fn index(&self, id: ValueId) -> &Node {
        &self.nodes[id.index()]
    }
}

impl Values {
    /// The operands of a value that is not a number or a string.
    #[inline]
    pub fn operands(&self, id: ValueId) -> &[ValueId] {
        &self.operands[self[id].range()]
    }

    /// With `?` for those that it does not have.
    #[inline]
    pub fn first_three_operands(&self, node: &Node) -> [ValueId; 3] {
        match self.operands[node.range()] {
            [] => [ValueId::UNSET; 3],
            [first] => [first, ValueId::UNSET, ValueId::UNSET],
            [first, second] => [first, second, ValueId::UNSET],
            [first, second, third, ..] => [first, second, third],
        }
    }

    /// As [`Node::extent`].
    #[inline]
    pub fn extent(&self, id: ValueId) -> usize {
        if id.is_literal() { 0 } else { self[id].extent() }
    }

    /// The operands of `id`, if it is of this kind.
    #[inline]
    pub fn operands_if(&self, kind: Kind, id: ValueId) -> Option<&[ValueId]> {
        (self[id].kind == kind).then(|| self.operands(id))
    }

    #[inline]
    pub fn as_bytes(&self, id: ValueId) -> Option<&[u8]> {
        let node = &self[id];
        matches!(node.kind, Kind::String | Kind::Code).then(|| &self.text[node.range()])
    }

    /// The text of a value that is known to be a string.
    #[inline]
    pub fn bytes(&self, id: ValueId) -> &[u8] {
        self.as_bytes(id).unwrap_or_default()
    }

    pub fn spelling(&self, symbol: Symbol) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(symbol.0))
    }

    /// The value, only if it is an `int`.
    #[inline]
    pub fn as_int(&self, id: ValueId) -> Option<i64> {
        let node = &self[id];
        matches!(node.kind, Kind::Int).then(|| node.int())
    }

    /// The number that an `int`, a `bit` or fully known `bits` stand for. Bits past 63 wrap around.
    #[inline]
    pub fn to_int(&self, id: ValueId) -> Option<i64> {
        match id.index() as i64 {
            bit @ 1..FIRST_SMALL_INT => Some(bit - 1),
            int @ FIRST_SMALL_INT..END_OF_LITERALS => Some(int - FIRST_SMALL_INT),
            _ => self.to_int_from_node(id),
        }
    }

    fn to_int_from_node(&self, id: ValueId) -> Option<i64> {
        let node = &self[id];
        match node.kind {
            Kind::Int => Some(node.int()),
            Kind::Bits => {
                (0..).zip(self.operands(id)).try_fold(0, |int, (index, &bit)| match bit {
                    ValueId::ZERO_BIT => Some(int),
                    ValueId::ONE_BIT => Some(int | 1_i64.wrapping_shl(index)),
                    _ => None,
                })
            }
            _ => None,
        }
    }

    #[inline]
    pub fn remember(&mut self, id: ValueId, memo: Memo) {
        self.nodes[id.index()].memo = memo;
    }

    pub fn forget_memos(&mut self) {
        let open = self.nodes.iter_mut().filter(|node| node.mask != Mask::NONE);
        open.for_each(|node| node.memo = Memo::default());
    }

    /// The def with this name, and the value that stands for it.
    #[inline]
    pub fn def_named(&self, name: Symbol) -> Option<(RecordId, ValueId)> {
        let Memo { epoch, result } = self[name.0].memo;
        (result != ValueId::UNSET).then_some((RecordId(epoch), result))
    }

    pub fn set_def_named(&mut self, name: Symbol, def: Option<(RecordId, ValueId)>) {
        let memo = def.map(|(record, result)| Memo { epoch: record.0, result });
        self.remember(name.0, memo.unwrap_or_default());
    }

    /// An operand of `node`, which has more than `index`.
    #[inline]
    pub fn operand(&self, node: &Node, index: usize) -> ValueId {
        self.operands[node.start as usize + index]
    }

    pub fn set_site(&mut self, id: ValueId, site: Span) {
        self.nodes[id.index()].site = site.start;
    }

    /// One more than the highest index of a value.
    pub fn count(&self) -> usize {
        self.nodes.len()
    }

    pub fn bytes_used(&self) -> usize {
        size_of_val(self.nodes.as_slice())
            + size_of_val(self.operands.as_slice())
            + self.text.len()
            + self.index.bytes()
            + size_of_val(self.anonymous_strings.as_slice())
    }

    #[inline]
    pub fn extent_built(&self) -> usize {
        self.extent_built
    }

    /// Every value, each after its operands.
    pub fn ids(&self) -> impl Iterator<Item = ValueId> + use<> {
        (0..self.nodes.len() as u32).map(|index| ValueId(index << 1))
    }

    /// The strings that are not UTF-8, which only `!substr` inside a character can lead to.
    pub fn broken_strings(&self) -> impl Iterator<Item = ValueId> {
        self.ids().filter(|&id| self.as_bytes(id).is_some_and(|text| str::from_utf8(text).is_err()))
    }

    #[inline]
    pub fn int(&mut self, int: i64) -> ValueId {
        match int {
            0..SMALL_INTS => ValueId(((FIRST_SMALL_INT + int) as u32) << 1),
            _ => self.large_int(int),
        }
    }

    fn large_int(&mut self, int: i64) -> ValueId {
        match self
            .find(FxBuildHasher.hash_one(int), |node| node.kind == Kind::Int && node.int() == int)
        {
            Ok(id) => id,
            Err(vacancy) => self.insert(
                vacancy,
                Node::leaf(Kind::Int, TypeId::INT, int as u32, (int >> 32) as u32),
            ),
        }
    }

    pub fn string(&mut self, text: &[u8], is_code: bool) -> ValueId {
        let kind = if is_code { Kind::Code } else { Kind::String };
        self.extent_built = self.extent_built.saturating_add(text.len() / 8);
        if let Some(number) = listed_anonymous_number(text).filter(|_| !is_code) {
            return self.anonymous_string(number);
        }
        self.find_string(text, kind).unwrap_or_else(|vacancy| {
            let node = Node::leaf(kind, TypeId::STRING, self.text.len() as u32, text.len() as u32);
            self.text.extend_from_slice(text);
            self.insert(vacancy, node)
        })
    }

    pub fn anonymous_string(&mut self, number: u32) -> ValueId {
        if let Some(known) = self.find_anonymous_string(number) {
            return known;
        }
        if number >= LISTED_ANONYMOUS_STRINGS {
            return self.string(format!("{ANONYMOUS_PREFIX}{number}").as_bytes(), false);
        }
        let start = self.text.len();
        self.text.extend_from_slice(ANONYMOUS_PREFIX.as_bytes());
        push_number(&mut self.text, number.into());
        let length = (self.text.len() - start) as u32;
        let id = self.push(Node::leaf(Kind::String, TypeId::STRING, start as u32, length));
        if self.anonymous_strings.len() <= number as usize {
            self.anonymous_strings.resize(number as usize + 1, ValueId::UNSET);
        }
        self.anonymous_strings[number as usize] = id;
        id
    }

    fn find_anonymous_string(&self, number: u32) -> Option<ValueId> {
        self.anonymous_strings.get(number as usize).copied().filter(|&id| id != ValueId::UNSET)
    }

    /// Each number is given out once, so it need not be indexed.
    pub fn anonymous_name(&mut self, number: u32) -> ValueId {
        self.push(
            self.summarize(Node::leaf(Kind::AnonymousName(number), TypeId::STRING, 0, 0), &[]),
        )
    }

    /// Call for many strings in a row before making them, so that their cache misses overlap.
    #[inline]
    pub fn prefetch_string(&self, text: &[u8]) {
        self.index.prefetch(FxBuildHasher.hash_one(text));
    }

    pub fn symbol(&mut self, text: &[u8]) -> Symbol {
        Symbol(self.string(text, false))
    }

    /// The symbol for `text`, if anything has ever been called that.
    pub fn find_symbol(&self, text: &[u8]) -> Option<Symbol> {
        match listed_anonymous_number(text) {
            Some(number) => self.find_anonymous_string(number),
            None => self.find_string(text, Kind::String).ok(),
        }
        .map(Symbol)
    }

    pub fn as_symbol(&self, id: ValueId) -> Option<Symbol> {
        (self[id].kind == Kind::String).then_some(Symbol(id))
    }

    /// The name that a string or code value spells.
    #[inline]
    pub fn symbol_spelt_by(&mut self, id: ValueId) -> Option<Symbol> {
        match self[id].kind {
            Kind::String => Some(Symbol(id)),
            Kind::Code => Some(self.symbol_of_code(id)),
            _ => None,
        }
    }

    #[cold]
    fn symbol_of_code(&mut self, code: ValueId) -> Symbol {
        let text = self.bytes(code).to_vec();
        self.symbol(&text)
    }

    /// A def is made once and its record keeps the id, so it need not be indexed.
    pub fn def(&mut self, record: RecordId, ty: TypeId) -> ValueId {
        self.push(Node::leaf(Kind::Def(record), ty, 0, 0))
    }

    pub fn variable(&mut self, name: Symbol, ty: TypeId, mask: Mask) -> ValueId {
        self.intern(Kind::Variable(name), ty, &[], |_, node| Node {
            mask,
            has_free_variable: true,
            is_concrete: false,
            ..node
        })
    }

    /// Any value that is not a literal, a def or a variable.
    #[inline]
    pub fn compound(
        &mut self,
        kind: Kind,
        ty: TypeId,
        operands: &[ValueId],
        site: Span,
    ) -> ValueId {
        self.intern(kind, ty, operands, |values, node| {
            values.summarize(Node { site: site.start, ..node }, operands)
        })
    }

    #[inline]
    fn intern(
        &mut self,
        kind: Kind,
        ty: TypeId,
        operands: &[ValueId],
        complete: impl FnOnce(&Self, Node) -> Node,
    ) -> ValueId {
        self.extent_built = self.extent_built.saturating_add(operands.len());
        let same = |node: &Node| {
            node.kind == kind
                && node.ty == ty
                && node.len as usize == operands.len()
                && self.operands[node.range()]
                    .iter()
                    .zip(operands)
                    .fold(true, |same, (a, b)| same & (a == b))
        };
        let hash = hash_compound(kind, ty, operands);
        let (newest, tag) = (operands.iter().map(|operand| operand.0).max(), (hash >> 24) as u8);
        let vacancy = match newest.map(|newest| &self[ValueId(newest)]) {
            Some(newest) if newest.first_user == ValueId::UNSET => None,
            Some(newest) if newest.first_user_tag == tag && same(&self[newest.first_user]) => {
                return newest.first_user;
            }
            _ => match self.find(hash, same) {
                Ok(id) => return id,
                Err(vacancy) => Some(vacancy),
            },
        };
        let node = Node::leaf(kind, ty, self.operands.len() as u32, operands.len() as u32);
        let node = complete(self, node);
        self.operands.extend_from_slice(operands);
        if let Some(vacancy) = vacancy {
            return self.insert(vacancy, node);
        }
        let id = self.push(node);
        let newest = &mut self.nodes[ValueId(newest.unwrap_or_default()).index()];
        (newest.first_user, newest.first_user_tag) = (id, tag);
        id
    }

    fn find_string(&self, text: &[u8], kind: Kind) -> Result<ValueId, Vacancy> {
        self.find(FxBuildHasher.hash_one(text), |node| {
            node.kind == kind && &self.text[node.range()] == text
        })
    }

    #[inline]
    fn find(&self, hash: u64, same: impl Fn(&Node) -> bool) -> Result<ValueId, Vacancy> {
        self.index.find(hash, |id| same(&self[ValueId(id)])).map(ValueId)
    }

    fn insert(&mut self, vacancy: Vacancy, node: Node) -> ValueId {
        let id = self.push(node);
        self.index.insert(vacancy, id.0);
        id
    }

    fn push(&mut self, node: Node) -> ValueId {
        self.nodes.push(node);
        ValueId((self.nodes.len() as u32 - 1) << 1 | u32::from(node.mask != Mask::NONE))
    }
}

pub(crate) const ANONYMOUS_PREFIX: &str = "anonymous_";
/// The source can spell out any number, which must not make the list huge.
const LISTED_ANONYMOUS_STRINGS: u32 = 1 << 20;

#[inline]
fn listed_anonymous_number(text: &[u8]) -> Option<u32> {
    let digits = text.strip_prefix(ANONYMOUS_PREFIX.as_bytes())?;
    let number = str::from_utf8(digits).ok()?.parse().ok()?;
    (matches!(digits, [b'0'] | [b'1'..=b'9', ..]) && number < LISTED_ANONYMOUS_STRINGS)
        .then_some(number)
}

/// Takes operands two at a time, which halves the chain of multiplications for a wide `bits`.
#[inline]
fn hash_compound(kind: Kind, ty: TypeId, operands: &[ValueId]) -> u64 {
    use std::hash::{Hash, Hasher};
    let mut hasher = FxBuildHasher.build_hasher();
    (kind, ty).hash(&mut hasher);
    let (pairs, last) = operands.as_chunks();
    for [first, second] in pairs {
        hasher.write_u64(u64::from(first.0) << 32 | u64::from(second.0));
    }
    hasher.write_u32(last.first().map_or(u32::MAX, |last| last.0));
    hasher.finish()
}
