//! What the hook or the predicate of a def is named after.
//!
//! The number of an anonymous def would change with every def before it, so such a def goes by its
//! code. No label depends on the order of defs. Users write these names, so the rule cannot change.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use tdgen_dsl::Record;
use tdgen_dsl::collecting::Collect;

use crate::numbered::Numbered;

const MOST_WORDS: usize = 8;

/// The longer come first. One without a word is passed over.
const OPERATORS: [(&str, Option<&str>); 13] = [
    ("->", None),
    ("=>", None),
    ("<<", Some("shl")),
    (">>", Some("shr")),
    ("==", Some("eq")),
    ("!=", Some("ne")),
    ("<=", Some("le")),
    (">=", Some("ge")),
    ("&&", Some("and")),
    ("||", Some("or")),
    ("<", Some("lt")),
    (">", Some("gt")),
    ("!", Some("not")),
];

/// A label for each def, given its code. Two are equal only if their code is.
pub fn labels<T: AsRef<str>>(codes: &[(Record<'_>, T)]) -> Vec<String> {
    let Some((first, _)) = codes.first() else { return Vec::new() };
    // A condition may name an anonymous feature.
    let numbered = Numbered::new(first.records());
    let codes =
        codes.iter().map(|(def, code)| (*def, numbered.replace(code.as_ref(), None))).collect_vec();
    let plain = |(def, code): &(Record, Cow<str>)| match def.is_anonymous() {
        true => first_words(code),
        false => def.name().to_owned(),
    };
    let plain = codes.iter().map(plain).collect_vec();
    let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
    plain.iter().for_each(|label| *uses.entry(label).or_default() += 1);
    let distinct = |((def, code), label): (&(Record, Cow<str>), &String)| match def.is_anonymous()
        && uses[label.as_str()] > 1
    {
        true => format!("{label}_{:08x}", hash(code)),
        false => label.clone(),
    };
    codes.iter().zip(&plain).map(distinct).collect_vec()
}

fn first_words(mut code: &str) -> String {
    let mut words = Vec::new();
    while let Some(first) = code.chars().next().filter(|_| words.len() < MOST_WORDS) {
        let end = code.find(|letter: char| !letter.is_ascii_alphanumeric()).unwrap_or(code.len());
        let (word, rest) = code.split_at(end);
        code = if !word.is_empty() {
            words.push(word);
            // The `!` of a macro negates nothing.
            rest.strip_prefix('!').filter(|after| !after.starts_with('=')).unwrap_or(rest)
        } else if let Some((sign, word)) = OPERATORS.iter().find(|it| code.starts_with(it.0)) {
            words.extend(word);
            &code[sign.len()..]
        } else {
            &code[first.len_utf8()..]
        };
    }
    words.join("_")
}

/// FNV-1a, with one space after each run of other characters, so that indents and line ends do not count.
fn hash(code: &str) -> u32 {
    let bytes = code.split_ascii_whitespace().flat_map(|run| run.bytes().chain([b' ']));
    bytes.fold(0x811C_9DC5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
