//! Long lists, dags and strings, which a `!foldl` or a run of `let append` makes a piece at a time.
//!
//! Storing and hashing each step anew would take the square of the length. So a value that has just grown
//! gets spare room around it, the next step shares its storage, and the hash of a whole follows from those
//! of its parts.

use std::cell::Cell;
use std::ops::Range;

use super::{Kind, Node, TypeId, ValueId, Values};
use crate::source::Span;

/// From these lengths on a value is long.
pub(crate) const LONG_OPERANDS: usize = 256;
pub(crate) const LONG_TEXT: usize = 2048;

/// How many values can grow by turns.
const MOST_GROWING: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    Front,
    Back,
}

/// The content as the digits of a number, whose base is [`Digest::BASE`].
#[derive(Clone, Copy)]
struct Digest {
    number: u64,
    /// The base to the power of the length.
    scale: u64,
}

impl Digest {
    const BASE: u64 = 0x9E37_79B9_7F4A_7C15;

    fn of<T: Element>(content: &[T]) -> Digest {
        let mut digest = Digest { number: 0, scale: 1 };
        for element in content {
            digest = digest.followed_by(Digest { number: element.digit(), scale: Digest::BASE });
        }
        digest
    }

    fn followed_by(self, rest: Digest) -> Digest {
        Digest {
            number: self.number.wrapping_mul(rest.scale).wrapping_add(rest.number),
            scale: self.scale.wrapping_mul(rest.scale),
        }
    }

    fn hash(self, kind: Kind, ty: TypeId) -> u64 {
        kind.hash_with(ty).and(self.number).and(self.scale).finish()
    }
}

pub(super) trait Element: Copy + Default + PartialEq {
    fn digit(self) -> u64;
}

impl Element for u8 {
    fn digit(self) -> u64 {
        self.into()
    }
}

impl Element for ValueId {
    fn digit(self) -> u64 {
        self.0.into()
    }
}

pub(super) fn hash_long<T: Element>(kind: Kind, ty: TypeId, content: &[T]) -> u64 {
    Digest::of(content).hash(kind, ty)
}

/// A value that has lately grown.
#[derive(Clone)]
pub(super) struct Growing {
    value: ValueId,
    digest: Digest,
    /// Where its content is, among the operands or in the text.
    content: Range<usize>,
    /// That, and around it what no value uses.
    room: Range<usize>,
}

impl Growing {
    /// Adds to the content in `pool`, which moves if it must. Tells how many elements were copied.
    fn extend<T: Element>(&mut self, pool: &mut Vec<T>, added: &[T], end: End) -> usize {
        let fits = match end {
            End::Front => self.content.start - self.room.start >= added.len(),
            End::Back => self.room.end - self.content.end >= added.len(),
        };
        let (length, mut copied) = (self.content.len(), added.len());
        if !fits {
            let (start, spare) = (pool.len(), added.len() + length / 4);
            pool.resize(start + spare, T::default());
            pool.extend_from_within(self.content.clone());
            pool.resize(start + spare + length + spare, T::default());
            (self.content, self.room) = (start + spare..start + spare + length, start..pool.len());
            copied += length;
        }
        let at = match end {
            End::Front => {
                self.digest = Digest::of(added).followed_by(self.digest);
                self.content.start -= added.len();
                self.content.start
            }
            End::Back => {
                self.digest = self.digest.followed_by(Digest::of(added));
                self.content.end += added.len();
                self.content.end - added.len()
            }
        };
        pool[at..at + added.len()].copy_from_slice(added);
        copied
    }

    /// Whether the content, which grew from what lies at `base`, is also at `other`. Adds the number of
    /// elements that it reads to `read`.
    fn is_at<T: Element>(
        &self,
        pool: &[T],
        other: Range<usize>,
        (base, end): (Range<usize>, End),
        read: &Cell<usize>,
    ) -> bool {
        if other.len() != self.content.len() {
            return false;
        }
        // A value that is built a second time meets the steps of the first, which share their storage.
        let unknown = match end {
            End::Back if other.start == base.start => base.len()..other.len(),
            End::Front if other.end == base.end => 0..other.len() - base.len(),
            _ => 0..other.len(),
        };
        read.set(read.get() + unknown.len());
        pool[other][unknown.clone()] == pool[self.content.clone()][unknown]
    }
}

impl Values {
    /// A long list or dag with more operands.
    pub fn extended(
        &mut self,
        long: ValueId,
        added: &[ValueId],
        end: End,
        ty: TypeId,
        site: Span,
    ) -> ValueId {
        let mut growing = self.take_growing(long);
        let copied = growing.extend(&mut self.operands, added, end);
        let (content, read) = (growing.content.clone(), Cell::new(0));
        let node = Node {
            site: site.start,
            ..Node::leaf(self[long].kind, ty, content.start as u32, content.len() as u32)
        };
        let node = self.summarize(self.summarize(node, &[long]), added);
        let found = self.find(growing.digest.hash(node.kind, ty), |other| {
            other.kind == node.kind
                && other.ty == ty
                && growing.is_at(&self.operands, other.range(), (self[long].range(), end), &read)
        });
        let work = copied + read.get() / 8;
        growing.value = found.unwrap_or_else(|vacancy| self.insert(vacancy, node));
        self.keep_growing(growing, work)
    }

    /// A long string with more text.
    pub fn extended_string(
        &mut self,
        long: ValueId,
        added: &[u8],
        end: End,
        is_code: bool,
    ) -> ValueId {
        let mut growing = self.take_growing(long);
        let copied = growing.extend(&mut self.text, added, end) / 8;
        let (content, read) = (growing.content.clone(), Cell::new(0));
        let kind = if is_code { Kind::Code } else { Kind::String };
        let node = Node::leaf(kind, TypeId::STRING, content.start as u32, content.len() as u32);
        let found = self.find(growing.digest.hash(kind, TypeId::STRING), |other| {
            other.kind == kind
                && growing.is_at(&self.text, other.range(), (self[long].range(), end), &read)
        });
        let work = copied + read.get() / 64;
        growing.value = found.unwrap_or_else(|vacancy| self.insert(vacancy, node));
        self.keep_growing(growing, work)
    }

    /// Whether `value` was lately made by [`extended`](Self::extended) or its like.
    pub fn is_growing(&self, value: ValueId) -> bool {
        self.growing.iter().any(|growing| growing.value == value)
    }

    /// Has `value` share its storage with what is next made by adding to it.
    pub fn start_growing(&mut self, value: ValueId) {
        let growing = self.take_growing(value);
        self.keep_growing(growing, 0);
    }

    fn take_growing(&mut self, value: ValueId) -> Growing {
        if let Some(index) = self.growing.iter().position(|growing| growing.value == value) {
            return self.growing.remove(index);
        }
        let digest =
            self.as_bytes(value).map_or_else(|| Digest::of(self.operands(value)), Digest::of);
        Growing { value, digest, content: self[value].range(), room: self[value].range() }
    }

    fn keep_growing(&mut self, growing: Growing, work: usize) -> ValueId {
        self.extent_built = self.extent_built.saturating_add(work);
        let value = growing.value;
        self.growing.truncate(MOST_GROWING - 1);
        self.growing.insert(0, growing);
        value
    }

    /// Where the operands of `value` lie. Those of long values can overlap.
    pub fn place_of_operands(&self, value: ValueId) -> Range<usize> {
        self[value].range()
    }
}
