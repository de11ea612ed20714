//! Strings and names, and the defs that names stand for.

use super::{Kind, LONG_TEXT, Memo, Node, Symbol, ValueId, Values, long};
use crate::hash_index::{Vacancy, WordHash};
use crate::store::{RecordId, TypeId, push_number};

pub(crate) const ANONYMOUS_PREFIX: &str = "anonymous_";
/// The source can spell out any number, which must not make the list huge.
const LISTED_ANONYMOUS_STRINGS: u32 = 1 << 20;

impl Values {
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
        self.index.prefetch(WordHash::of_text(text).finish());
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

    /// The strings that are not UTF-8, which only `!substr` inside a character can lead to.
    pub fn broken_strings(&self) -> impl Iterator<Item = ValueId> {
        self.ids().filter(|&id| self.as_bytes(id).is_some_and(|text| str::from_utf8(text).is_err()))
    }

    fn find_string(&self, text: &[u8], kind: Kind) -> Result<ValueId, Vacancy> {
        let hash = match text.len() {
            LONG_TEXT.. => long::hash_long(kind, TypeId::STRING, text),
            _ => WordHash::of_text(text).finish(),
        };
        self.find(hash, |node| node.kind == kind && &self.text[node.range()] == text)
    }
}

#[inline]
fn listed_anonymous_number(text: &[u8]) -> Option<u32> {
    let digits = text.strip_prefix(ANONYMOUS_PREFIX.as_bytes())?;
    let number = str::from_utf8(digits).ok()?.parse().ok()?;
    (matches!(digits, [b'0'] | [b'1'..=b'9', ..]) && number < LISTED_ANONYMOUS_STRINGS)
        .then_some(number)
}
