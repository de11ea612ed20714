//! The regular expressions of `instregex`, which are POSIX's extended ones.
//!
//! A back end has thousands of them, and of instructions. So the names make a trie, and an expression
//! goes from one set of its nodes to the next. That visits a shared start of names once.

use tdgen_dsl::collecting::Collect;

/// Ends each name in the trie, and is what `$` matches.
const END: u8 = 0;
const MOST_DEPTH: usize = 32;
const MOST_REPEATS: usize = 255;
/// Repetitions within repetitions take exponential time.
const MOST_STEPS: usize = 100_000;

pub(super) struct Names {
    /// The root comes first.
    nodes: Vec<Node>,
    /// The position that each name was given at, in the order of the names.
    positions: Vec<usize>,
}

struct Node {
    byte: u8,
    children: Vec<usize>,
    /// Those that start with the way here, as a range of `positions`.
    names: std::ops::Range<usize>,
}

enum Regex {
    Byte { ranges: Vec<(u8, u8)>, is_negated: bool },
    Start,
    End,
    Sequence(Vec<Regex>),
    Choice(Vec<Regex>),
    Repeat { inner: Box<Regex>, least: usize, most: usize },
}

type Outcome<T> = Result<T, &'static str>;

impl Names {
    pub fn new(names: &[&str]) -> Self {
        let mut positions = (0..names.len()).collect_vec();
        positions.sort_by_key(|&position| names[position]);
        let mut nodes = vec![Node { byte: b'^', children: Vec::new(), names: 0..names.len() }];
        for (rank, &position) in positions.iter().enumerate() {
            let mut node = 0;
            for byte in names[position].bytes().chain([END]) {
                // The names are sorted, so only the last child can have this byte.
                node = match nodes[node].children.last() {
                    Some(&child) if nodes[child].byte == byte => child,
                    _ => {
                        let child = nodes.len();
                        nodes[node].children.push(child);
                        nodes.push(Node { byte, children: Vec::new(), names: rank..rank });
                        child
                    }
                };
                nodes[node].names.end = rank + 1;
            }
        }
        Names { nodes, positions }
    }

    /// The positions of the names that start with a match, perhaps several times. An expression that
    /// starts with `^` is taken as it is, so that in `^a|b` the `b` can be anywhere.
    pub fn matching(&self, text: &str) -> Outcome<Vec<usize>> {
        let mut parser = Parser { rest: text.as_bytes() };
        let choices = parser.choices(0)?;
        if !parser.rest.is_empty() {
            return Err("a `)` has no `(`");
        }
        let (mut found, mut steps) = (Vec::new(), 0);
        for choice in &choices {
            let is_anchored = !text.starts_with('^') || choice.is_anchored();
            let starts = (0..if is_anchored { 1 } else { self.nodes.len() }).collect_vec();
            for node in self.advance(choice, starts, &mut steps)? {
                found.extend(&self.positions[self.nodes[node].names.clone()]);
            }
        }
        Ok(found)
    }

    /// The nodes at which a match can end that starts at one of `nodes`. Both are sorted.
    fn advance(
        &self,
        regex: &Regex,
        mut nodes: Vec<usize>,
        steps: &mut usize,
    ) -> Outcome<Vec<usize>> {
        if nodes.is_empty() {
            return Ok(nodes);
        }
        *steps += 1;
        if *steps > MOST_STEPS {
            return Err("it takes too long to match");
        }
        let mut reached = Vec::new();
        match regex {
            Regex::Byte { ranges, is_negated } => {
                for &child in nodes.iter().flat_map(|&node| &self.nodes[node].children) {
                    let byte = self.nodes[child].byte;
                    let is_listed = ranges.iter().any(|&(low, high)| low <= byte && byte <= high);
                    if byte != END && is_listed != *is_negated {
                        reached.push(child);
                    }
                }
            }
            Regex::Start => reached.extend(nodes.contains(&0).then_some(0)),
            Regex::End => {
                for node in nodes {
                    let next = self.nodes[node].children.first().copied().unwrap_or(node);
                    reached.extend((self.nodes[next].byte == END).then_some(next));
                }
            }
            Regex::Sequence(parts) => {
                reached =
                    parts.iter().try_fold(nodes, |nodes, it| self.advance(it, nodes, steps))?;
            }
            Regex::Choice(choices) => {
                for choice in choices {
                    reached.extend(self.advance(choice, nodes.clone(), steps)?);
                }
            }
            Regex::Repeat { inner, least, most } => {
                for _ in 0..*least {
                    nodes = self.advance(inner, nodes, steps)?;
                }
                reached.clone_from(&nodes);
                let mut count = *least;
                while count < *most && !nodes.is_empty() {
                    nodes = self.advance(inner, nodes, steps)?;
                    nodes.retain(|node| reached.binary_search(node).is_err());
                    reached.extend(&nodes);
                    reached.sort_unstable();
                    count += 1;
                }
            }
        }
        reached.sort_unstable();
        reached.dedup();
        Ok(reached)
    }
}

impl Regex {
    fn is_anchored(&self) -> bool {
        matches!(self, Regex::Sequence(parts) if matches!(parts.first(), Some(Regex::Start)))
    }

    fn byte(byte: u8) -> Regex {
        Regex::Byte { ranges: vec![(byte, byte)], is_negated: false }
    }
}

struct Parser<'t> {
    rest: &'t [u8],
}

impl Parser<'_> {
    fn eat(&mut self, text: &str) -> bool {
        let rest = self.rest.strip_prefix(text.as_bytes());
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn next(&mut self, otherwise: &'static str) -> Outcome<u8> {
        let (&byte, rest) = self.rest.split_first().ok_or(otherwise)?;
        self.rest = rest;
        Ok(byte)
    }

    fn choices(&mut self, depth: usize) -> Outcome<Vec<Regex>> {
        if depth > MOST_DEPTH {
            return Err("its groups nest too deeply");
        }
        let mut choices = Vec::new();
        loop {
            let mut parts = Vec::new();
            while !matches!(self.rest.first(), None | Some(b'|' | b')')) {
                let atom = self.atom(depth)?;
                parts.push(match self.repetition()? {
                    Some((least, most)) => Regex::Repeat { inner: Box::new(atom), least, most },
                    None => atom,
                });
            }
            choices.push(Regex::Sequence(parts));
            if !self.eat("|") {
                return Ok(choices);
            }
        }
    }

    fn atom(&mut self, depth: usize) -> Outcome<Regex> {
        Ok(match self.next("it ends early")? {
            b'(' => {
                let choices = self.choices(depth + 1)?;
                self.next("a `(` is not closed")?;
                Regex::Choice(choices)
            }
            b'[' => self.bracket()?,
            b'.' => Regex::Byte { ranges: Vec::new(), is_negated: true },
            b'^' => Regex::Start,
            b'$' => Regex::End,
            b'*' | b'+' | b'?' | b'{' => return Err("a repetition has nothing to repeat"),
            b'\\' => match self.next("it ends in a backslash")? {
                byte if byte.is_ascii_alphanumeric() => {
                    return Err("a backslash can only quote a sign; for digits, write `[0-9]`");
                }
                byte => Regex::byte(byte),
            },
            byte => Regex::byte(byte),
        })
    }

    fn bracket(&mut self) -> Outcome<Regex> {
        const CLASSES: [(&str, &[(u8, u8)]); 5] = [
            ("[:digit:]", &[(b'0', b'9')]),
            ("[:lower:]", &[(b'a', b'z')]),
            ("[:upper:]", &[(b'A', b'Z')]),
            ("[:alpha:]", &[(b'a', b'z'), (b'A', b'Z')]),
            ("[:alnum:]", &[(b'a', b'z'), (b'A', b'Z'), (b'0', b'9')]),
        ];
        const OPEN: &str = "a `[` is not closed";
        let (is_negated, mut ranges) = (self.eat("^"), Vec::new());
        while ranges.is_empty() || !self.eat("]") {
            if self.rest.starts_with(b"[:") {
                let class = CLASSES.iter().find(|(name, _)| self.eat(name));
                ranges.extend(class.ok_or("it has an unknown class of characters")?.1);
                continue;
            }
            let low = self.next(OPEN)?;
            let is_range = !self.rest.starts_with(b"-]") && self.eat("-");
            let high = if is_range { self.next(OPEN)? } else { low };
            if high < low {
                return Err("a range runs backwards");
            }
            ranges.push((low, high));
        }
        Ok(Regex::Byte { ranges, is_negated })
    }

    /// The least and the most times.
    fn repetition(&mut self) -> Outcome<Option<(usize, usize)>> {
        for (sign, counts) in [("*", (0, usize::MAX)), ("+", (1, usize::MAX)), ("?", (0, 1))] {
            if self.eat(sign) {
                return Ok(Some(counts));
            }
        }
        if !self.eat("{") {
            return Ok(None);
        }
        let least = self.count();
        let most = if self.eat(",") { self.count().or(Some(usize::MAX)) } else { least };
        match (least, most) {
            (Some(least), Some(most)) if least <= most.min(MOST_REPEATS) && self.eat("}") => {
                Ok(Some((least, most)))
            }
            _ => Err("a count must be written as in `{2}`, `{2,}` or `{2,4}`"),
        }
    }

    fn count(&mut self) -> Option<usize> {
        let length = self.rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let (digits, rest) = self.rest.split_at(length);
        self.rest = rest;
        std::str::from_utf8(digits).ok()?.parse().ok()
    }
}

#[cfg(test)]
mod tests {
    use super::Names;

    const NAMES: [&str; 7] = ["SUB", "ADD", "ADDI", "ADD32", "FADD", "ADDD", "A.B"];

    fn matching(regex: &str) -> Result<String, &'static str> {
        let mut found = Names::new(&NAMES).matching(regex)?;
        found.sort_unstable();
        found.dedup();
        Ok(found.into_iter().map(|position| NAMES[position]).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn a_match_starts_a_name() {
        for (regex, expected) in [
            ("ADD", "ADD ADDI ADD32 ADDD"),
            ("ADD$", "ADD"),
            ("ADD$$", "ADD"),
            ("F?ADD$", "ADD FADD"),
            ("SUB|ADD$", "SUB ADD"),
            ("^SUB|ADD$", "SUB ADD FADD"),
            ("(SU|FA).", "SUB FADD"),
            ("ADD.", "ADDI ADD32 ADDD"),
            ("ADD[^0-9I]", "ADDD"),
            ("ADD[[:digit:]]+$", "ADD32"),
            ("AD{2}$", "ADD"),
            ("AD{1,3}$", "ADD ADDD"),
            ("AD{3,}", "ADDD"),
            ("(A|D*)*$", "ADD ADDD"),
            (".*B$", "SUB A.B"),
            (r"A\.", "A.B"),
            ("A[].-]B", "A.B"),
            ("MUL", ""),
        ] {
            assert_eq!(matching(regex).as_deref(), Ok(expected), "{regex}");
        }
    }

    #[test]
    fn a_wrong_expression_is_refused() {
        let slow = "(((.?){255}){255}){255}";
        let deep = "(".repeat(100_000);
        for regex in ["(A", "A)", "[A", "*A", "A**", "A{2", "A{3,2}", r"\d", "[z-a]", slow, &deep] {
            assert!(matching(regex).is_err(), "{regex}");
        }
    }
}
