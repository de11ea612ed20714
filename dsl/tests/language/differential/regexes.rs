//! Generates programs that try one regular expression on several strings.
//!
//! The reference misses matches where an anchor is repeated or meets a back-reference, so no
//! pattern here has either.

use fastrand::Rng;

use crate::common::Choose;

const ATOMS: &str = r"a b a b c . - ] } { é () \\. \\a [ab] [^a] []a] [^]-] [a-c] [+--] [\\a]
    [[:alpha:]] [^[:space:]b] [[:punct:]] [[.hyphen.]a] [[.a.]-c] [[=b=]] [[.space.]]";
const REPETITIONS: &str = "* + ? {2} {0} {1,} {0,2}";
const SLIPS: &str = r"( ) | [ * ^* {1 {2,1} {256} [c-a] [a-c-e] [[:x:]] [[.x]] \\ \\9";

pub fn generate(seed: u64) -> String {
    let random = &mut Rng::with_seed(seed);
    let pattern = match random.usize(..10) {
        0 => pattern(random, 1) + random.word_of(SLIPS) + &pattern(random, 0),
        1..=3 => format!(r"({})({})\\1", pattern(random, 0), pattern(random, 0)),
        4..=6 => format!(
            "{}{}{}",
            random.word_of("^ [[:<:]]"),
            pattern(random, 2),
            random.word_of("$ [[:>:]]")
        ),
        _ => pattern(random, 2),
    };
    let mut string = || {
        let pieces =
            (0..random.usize(..7)).map(|_| random.pick(&['a', 'b', 'a', 'b', 'c', '-', ' ', 'é']));
        format!("\"{}\"", pieces.flatten().collect::<String>())
    };
    let strings = [(); 16].map(|()| string()).join(", ");
    format!("def d {{ list<bit> m = !foreach(s, [{strings}], !match(s, \"{pattern}\")); }}")
}

fn pattern(random: &mut Rng, depth: usize) -> String {
    let mut text = String::new();
    for index in 0..1 + random.usize(..3) {
        text += if index > 0 && random.percent(20) { "|" } else { "" };
        text += &match depth > 0 && random.percent(30) {
            true => format!("({})", pattern(random, depth - 1)),
            false => random.word_of(ATOMS).to_owned(),
        };
        text += if random.percent(35) { random.word_of(REPETITIONS) } else { "" };
    }
    text
}
