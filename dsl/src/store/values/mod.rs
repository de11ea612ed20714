//! Values, each stored once: two are equal exactly when their ids are.
//!
//! A value may be symbolic, such as `!add(A:x, 1)` in the body of a class. Nothing here folds.

mod habit;
mod id;
mod long;
mod node;
#[cfg(feature = "session")]
pub(super) mod rollback;
mod strings;

use std::borrow::Cow;

pub(crate) use habit::Habit;
pub(crate) use id::{Symbol, ValueId};
pub(crate) use long::{End, LONG_OPERANDS, LONG_TEXT};
pub(super) use node::Facts;
pub(crate) use node::{Kind, Memo, Node};
pub(crate) use strings::ANONYMOUS_PREFIX;

use super::{Mask, RecordId, TypeId};
use crate::hash_index::{HashIndex, Vacancy, WordHash};
use crate::source::Span;

#[cfg_attr(feature = "dependencies", derive(Clone))]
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
    /// The latest first.
    growing: Vec<long::Growing>,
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
            growing: Vec::new(),
        }
    }
}

impl std::ops::Index<ValueId> for Values {
    type Output = Node;

    #[inline(always)]
    fn index(&self, id: ValueId) -> &Node {
        // A slice is indexed without a call, even in the unoptimised build that a build script gets.
        &self.nodes.as_slice()[id.index()]
    }
}

impl Values {
    /// The operands of a value that is not a number or a string.
    #[inline]
    pub fn operands(&self, id: ValueId) -> &[ValueId] {
        &self.operands.as_slice()[self[id].range()]
    }

    /// With `?` for those that it does not have.
    #[inline]
    pub fn first_three_operands(&self, node: &Node) -> [ValueId; 3] {
        match self.operands.as_slice()[node.range()] {
            [] => [ValueId::UNSET; 3],
            [first] => [first, ValueId::UNSET, ValueId::UNSET],
            [first, second] => [first, second, ValueId::UNSET],
            [first, second, third, ..] => [first, second, third],
        }
    }

    /// As [`Node::extent`].
    #[inline(always)]
    pub fn extent(&self, id: ValueId) -> usize {
        if id.is_literal() { 0 } else { self[id].extent() }
    }

    /// The operands of `id`, if it is of this kind.
    #[inline]
    pub fn operands_if(&self, kind: Kind, id: ValueId) -> Option<&[ValueId]> {
        if self[id].kind == kind { Some(self.operands(id)) } else { None }
    }

    #[inline]
    pub fn as_bytes(&self, id: ValueId) -> Option<&[u8]> {
        let node = &self[id];
        match node.kind {
            Kind::String | Kind::Code => Some(&self.text.as_slice()[node.range()]),
            _ => None,
        }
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

    /// The number that an `int`, a `bit` or fully known `bits` stand for. There is none for `bits`
    /// with a 1 past bit 63.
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
                    ValueId::ONE_BIT => Some(int | 1_i64.checked_shl(index)?),
                    _ => None,
                })
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub fn remember(&mut self, id: ValueId, memo: Memo) {
        self.nodes.as_mut_slice()[id.index()].memo = memo;
    }

    /// As [`Habit::count`].
    #[inline(always)]
    pub fn count_substitution(&mut self, id: ValueId) -> bool {
        self.nodes.as_mut_slice()[id.index()].habit.count()
    }

    pub(super) fn note_fact(&mut self, id: ValueId, fact: Facts) {
        self.nodes[id.index()].facts.set(fact, true);
    }

    pub fn set_habit(&mut self, id: ValueId, habit: Habit) {
        self.nodes[id.index()].habit = habit;
    }

    pub fn forget_memos(&mut self) {
        let open = self.nodes.iter_mut().filter(|node| node.mask != Mask::NONE);
        open.for_each(|node| node.memo = Memo::default());
    }

    /// An operand of `node`, which has more than `index`.
    #[inline(always)]
    pub fn operand(&self, node: &Node, index: usize) -> ValueId {
        self.operands.as_slice()[node.start as usize + index]
    }

    /// The value that `bit` is one bit of, and which.
    #[inline(always)]
    pub fn source_of_bit(&self, bit: ValueId) -> Option<(ValueId, usize)> {
        let node = &self[bit];
        match node.kind {
            Kind::BitOf(position) => Some((self.operand(node, 0), position as usize)),
            _ => None,
        }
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
    pub fn ids(&self) -> impl Iterator<Item = ValueId> {
        self.nodes.iter().enumerate().map(|(index, node)| ValueId::of(node, index))
    }

    #[inline]
    pub fn int(&mut self, int: i64) -> ValueId {
        match int {
            0..SMALL_INTS => ValueId::concrete((FIRST_SMALL_INT + int) as usize),
            _ => self.large_int(int),
        }
    }

    fn large_int(&mut self, int: i64) -> ValueId {
        let hash = WordHash::of(int.cast_unsigned()).finish();
        match self.find(hash, |node| node.kind == Kind::Int && node.int() == int) {
            Ok(id) => id,
            Err(vacancy) => self.insert(
                vacancy,
                Node::leaf(Kind::Int, TypeId::INT, int as u32, (int >> 32) as u32),
            ),
        }
    }

    /// A def is made once and its record keeps the id, so it need not be indexed.
    pub fn def(&mut self, record: RecordId, ty: TypeId) -> ValueId {
        self.push(Node::leaf(Kind::Def(record), ty, 0, 0))
    }

    pub fn variable(&mut self, name: Symbol, ty: TypeId, mask: Mask) -> ValueId {
        self.intern(Kind::Variable(name), ty, &[], |_, node| Node {
            mask,
            facts: Facts::COMPLETE,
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
                && ValueId::are_equal(&self.operands[node.range()], operands)
        };
        let (hash, newest) = match operands.len() {
            LONG_OPERANDS.. => (long::hash_long(kind, ty, operands), None),
            _ => hash_and_newest(kind, ty, operands),
        };
        let tag = (hash >> 24) as u8;
        let vacancy = match newest.map(|newest| &self[newest]) {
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
        let newest = &mut self.nodes[newest.unwrap_or_default().index()];
        (newest.first_user, newest.first_user_tag) = (id, tag);
        id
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

    #[inline(always)]
    fn push(&mut self, node: Node) -> ValueId {
        let id = ValueId::of(&node, self.nodes.len());
        self.nodes.push(node);
        id
    }
}

/// Takes operands two at a time, which halves the chain of multiplications for a wide `bits`.
#[inline(always)]
fn hash_and_newest(kind: Kind, ty: TypeId, operands: &[ValueId]) -> (u64, Option<ValueId>) {
    let (mut hash, mut newest, mut rest) = (kind.hash_with(ty), 0, operands);
    while let [first, second, later @ ..] = rest {
        hash = hash.and((first.0 as u64) << 32 | second.0 as u64);
        let newer = if first.0 > second.0 { first.0 } else { second.0 };
        newest = if newer > newest { newer } else { newest };
        rest = later;
    }
    if let [last] = rest {
        hash = hash.and(last.0 as u64 + 1);
        newest = if last.0 > newest { last.0 } else { newest };
    }
    (hash.finish(), if operands.is_empty() { None } else { Some(ValueId(newest)) })
}
