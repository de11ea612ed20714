//! The distinct words and strings of an input, each under one [`TextId`].

use super::ast::TextId;
use super::token::KNOWN_WORDS;
use crate::collecting::Collect;
use crate::hash_index::{HashIndex, WordHash};

/// Texts end to end. Each is UTF-8.
pub(crate) struct TextList {
    bytes: Vec<u8>,
    /// Where each starts, and then where the last ends.
    bounds: Vec<u32>,
}

impl TextList {
    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.bounds.len() - 1).map(|index| self.get(index))
    }

    /// True if one of the texts holds `part`, and seldom otherwise.
    pub fn may_hold(&self, part: &str) -> bool {
        memchr::memmem::find(&self.bytes, part.as_bytes()).is_some()
    }

    #[inline]
    fn get(&self, index: usize) -> &[u8] {
        &self.bytes[self.bounds[index] as usize..self.bounds[index + 1] as usize]
    }
}

pub(super) struct Texts {
    list: TextList,
    index: HashIndex,
    handed_over: usize,
}

impl Default for Texts {
    fn default() -> Self {
        let list = TextList { bytes: Vec::new(), bounds: vec![0] };
        let mut texts = Texts { list, index: HashIndex::new(), handed_over: 0 };
        for (word, _) in KNOWN_WORDS {
            texts.id(word.as_bytes());
        }
        texts
    }
}

impl Texts {
    #[inline]
    pub fn id(&mut self, text: &[u8]) -> TextId {
        let found = self
            .index
            .find(WordHash::of_text(text).finish(), |id| self.list.get(id as usize) == text);
        match found {
            Ok(id) => TextId(id),
            Err(vacancy) => {
                let id = self.list.bounds.len() as u32 - 1;
                self.list.bytes.extend_from_slice(text);
                self.list.bounds.push(self.list.bytes.len() as u32);
                self.index.insert(vacancy, id);
                TextId(id)
            }
        }
    }

    pub fn spelling(&self, id: TextId) -> &str {
        str::from_utf8(self.list.get(id.0 as usize)).unwrap_or_default()
    }

    /// Those that were met since the last call, in the order of their ids.
    pub fn take_new(&mut self) -> TextList {
        let TextList { bytes, bounds } = &self.list;
        let first_new = self.handed_over;
        self.handed_over = bounds.len() - 1;
        let bounds = &bounds[first_new..];
        TextList {
            bytes: bytes[bounds[0] as usize..].to_vec(),
            bounds: bounds.iter().map(|bound| bound - bounds[0]).collect_vec(),
        }
    }
}

#[cfg(feature = "session")]
#[derive(Clone, Copy)]
pub(super) struct Mark {
    count: usize,
    handed_over: usize,
}

#[cfg(feature = "session")]
impl Texts {
    pub fn mark(&self) -> Mark {
        Mark { count: self.list.bounds.len() - 1, handed_over: self.handed_over }
    }

    pub fn roll_back(&mut self, mark: Mark) {
        self.list.bounds.truncate(mark.count + 1);
        self.list.bytes.truncate(self.list.bounds[mark.count] as usize);
        self.index.keep_ids_below(mark.count as u32);
        self.handed_over = mark.handed_over;
    }
}
