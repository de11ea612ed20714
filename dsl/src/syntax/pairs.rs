//! pest's pairs as plain slices. Its own count references at each step down the tree.

use std::ops::Range;

use pest::Token;
use pest::iterators::Pairs;

use super::grammar::Rule;

/// One match of a rule. Those inside it come right after it.
#[derive(Clone, Copy)]
pub(super) struct Match {
    pub rule: Rule,
    pub start: u32,
    pub end: u32,
    /// How many are inside it, at any depth.
    pub descendants: u32,
}

/// `offset` is where in its chunk the text of `pairs` starts.
pub(super) fn flatten(pairs: Pairs<Rule>, offset: usize) -> Vec<Match> {
    let tokens = pairs.tokens();
    let (mut matches, mut open) = (Vec::with_capacity(tokens.len() / 2), Vec::new());
    for token in tokens {
        match token {
            Token::Start { rule, pos } => {
                open.push(matches.len());
                let start = (offset + pos.pos()) as u32;
                matches.push(Match { rule, start, end: 0, descendants: 0 });
            }
            Token::End { pos, .. } => {
                let Some(index) = open.pop() else { break };
                matches[index].descendants = (matches.len() - index - 1) as u32;
                matches[index].end = (offset + pos.pos()) as u32;
            }
        }
    }
    matches
}

#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    whole: &'a Match,
    inside: &'a [Match],
}

impl<'a> Pair<'a> {
    pub fn rule(self) -> Rule {
        self.whole.rule
    }

    /// Of the chunk's tokens.
    pub fn range(self) -> Range<usize> {
        self.whole.start as usize..self.whole.end as usize
    }

    pub fn children(self) -> Children<'a> {
        Children(self.inside)
    }
}

/// Sibling pairs, taken in the order that the grammar gives them.
#[derive(Clone)]
pub(super) struct Children<'a>(pub &'a [Match]);

impl<'a> Children<'a> {
    pub fn take_if(&mut self, rule: Rule) -> Option<Pair<'a>> {
        self.take_when(|next| next == rule)
    }

    pub fn take_when(&mut self, wanted: impl FnOnce(Rule) -> bool) -> Option<Pair<'a>> {
        if wanted(self.0.first()?.rule) { self.next() } else { None }
    }

    /// A child that the grammar guarantees.
    pub fn required(&mut self) -> Pair<'a> {
        self.next().expect("the grammar requires this child")
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn remaining(&self) -> usize {
        self.clone().count()
    }
}

impl<'a> Iterator for Children<'a> {
    type Item = Pair<'a>;

    #[inline]
    fn next(&mut self) -> Option<Pair<'a>> {
        let (whole, rest) = self.0.split_first()?;
        let (inside, later) = rest.split_at(whole.descendants as usize);
        self.0 = later;
        Some(Pair { whole, inside })
    }
}
