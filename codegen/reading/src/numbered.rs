//! Names that hold the number of an anonymous def.
//!
//! That number changes with every def before it, and is then another def's. So no Rust name holds
//! one: a hash of the def's classes and fields takes its place.

use std::borrow::Cow;
use std::cell::RefCell;

use rustc_hash::FxHashMap;
use tdgen_dsl::sorting::Order;
use tdgen_dsl::{NumberedDefs, Record, Records};

const PREFIX: &str = "anonymous_";

pub struct Numbered<'a> {
    records: &'a Records,
    /// Made only if a number turns up.
    defs: RefCell<Option<NumberedDefs<'a>>>,
}

impl<'a> Numbered<'a> {
    pub fn new(records: &'a Records) -> Self {
        Numbered { records, defs: RefCell::new(None) }
    }

    /// `labels` without numbers. Each is about the def at its position in `defs`, if there is one.
    /// Defs with the same content are counted in source order.
    pub fn labels<'t>(
        &self,
        labels: &'t [impl AsRef<str>],
        defs: &[Record<'a>],
    ) -> Vec<Cow<'t, str>> {
        let mut replaced = Vec::with_capacity(labels.len());
        let mut positions_by_label: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for (position, label) in labels.iter().enumerate() {
            let label = self.replace(label.as_ref(), defs.get(position).copied());
            if let Cow::Owned(label) = &label {
                positions_by_label.entry(label.clone()).or_default().push(position);
            }
            replaced.push(label);
        }
        for mut twins in positions_by_label.into_values().filter(|positions| positions.len() > 1) {
            twins.order_by_key(|&position| defs.get(position).map(|def| def.sequence()));
            for (count, position) in (1..).zip(twins) {
                replaced[position] = format!("{}_{count}", replaced[position]).into();
            }
        }
        replaced
    }

    /// `text` with a hash for each number. `owner` is the def that the text is about.
    pub fn replace<'t>(&self, text: &'t str, owner: Option<Record<'a>>) -> Cow<'t, str> {
        if !text.contains(PREFIX) {
            return text.into();
        }
        let mut defs = self.defs.borrow_mut();
        let defs = defs.get_or_insert_with(|| NumberedDefs::new(self.records));
        let whole = self.records.def(text);
        let mut pieces = text.split(PREFIX);
        let mut replaced = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            replaced += PREFIX;
            let after_number = piece.trim_start_matches(|letter: char| letter.is_ascii_digit());
            let def = whole.or_else(|| self.def_at_start(piece)).or(owner);
            match def.filter(|_| after_number != piece).and_then(|def| defs.fingerprint(def)) {
                // As many digits as a stable dump shows.
                Some(hash) => replaced += &format!("{:012x}{after_number}", hash >> 16),
                None => replaced += piece,
            }
        }
        if replaced == text { text.into() } else { replaced.into() }
    }

    /// The def with the longest name that is the prefix and then whole words of `piece`. The name of
    /// a register tuple, for one, joins the names of several defs.
    fn def_at_start(&self, piece: &str) -> Option<Record<'a>> {
        const MOST_WORDS: usize = 16;
        let separators = piece.match_indices(|letter: char| !letter.is_ascii_alphanumeric());
        let ends = separators.map(|(end, _)| end).chain([piece.len()]).take(MOST_WORDS);
        ends.filter_map(|end| self.records.def(&format!("{PREFIX}{}", &piece[..end]))).last()
    }
}
