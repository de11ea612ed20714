//! Reads the text of `--print-patterns`, and looks up what each name in it means.

use tdgen::dsl::{Record, Records};

pub struct Rule<'a> {
    /// Predicates and modes, and whether each must hold.
    pub conditions: Vec<(Record<'a>, bool)>,
    pub source: Tree<'a>,
    pub result: Tree<'a>,
}

pub struct Tree<'a> {
    /// `None` for a number and for `?`.
    pub def: Option<Record<'a>>,
    pub number: Option<i64>,
    /// As in [`Node::kind`](crate::graph::Node::kind).
    pub kind: Option<String>,
    pub is_chained_intrinsic: bool,
    pub types: Vec<String>,
    pub children: Vec<Tree<'a>>,
    pub checks: Vec<Record<'a>>,
    pub name: Option<String>,
}

impl<'a> Tree<'a> {
    pub fn def_of(&self, class: &str) -> Option<Record<'a>> {
        self.def.filter(|def| def.is_subclass_of(class))
    }

    pub fn has_property(&self, name: &str) -> bool {
        let properties = self.def_of("SDNode").map(|def| def.get::<Vec<Record>>("Properties"));
        properties.is_some_and(|list| list.unwrap().iter().any(|def| def.name() == name))
    }

    pub fn splat(&self) -> Option<i64> {
        match self.def?.name() {
            "immAllZerosV" => Some(0),
            "immAllOnesV" => Some(-1),
            _ => None,
        }
    }
}

pub fn rules<'a>(records: &'a Records) -> Vec<Rule<'a>> {
    let listing = tdgen::Patterns::compile(records).unwrap().to_string();
    let rule = |text: &str| {
        let lines: Vec<_> = text.lines().collect();
        let condition = |text: &str| {
            let name = text.trim_start_matches("not ");
            (records.def(name).unwrap(), name == text)
        };
        let conditions = lines[0].split_once(" if ").into_iter().flat_map(|(_, it)| it.split(", "));
        let tree = |line: &str| Reader { records, rest: &line["Src: ".len()..] }.tree();
        Rule {
            conditions: conditions.map(condition).collect(),
            source: tree(lines[1]),
            result: tree(lines[2]),
        }
    };
    listing.split("\n\n").map(rule).collect()
}

struct Reader<'t, 'a> {
    records: &'a Records,
    rest: &'t str,
}

impl<'t, 'a> Reader<'t, 'a> {
    fn take(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    fn until(&mut self, ends: &[char]) -> &'t str {
        let (word, rest) = self.rest.split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
        self.rest = rest;
        word
    }

    fn word(&mut self) -> &'t str {
        self.until(&[':', ',', ' ', ')', '<'])
    }

    fn tree(&mut self) -> Tree<'a> {
        let (has_children, head) = (self.take("("), self.word());
        let (mut types, mut children, mut checks, mut name) = (vec![], vec![], vec![], None);
        while self.take(":{ *:[") {
            types
                .push(self.until(&[']']).replace("Untyped", "untyped").replace("Other", "OtherVT"));
            self.take("] }");
        }
        while has_children && !self.take(")") {
            assert!(self.take(" ") || self.take(", "), "{}", self.rest);
            children.push(self.tree());
        }
        while self.take("<<") {
            let fragment = self.until(&['>']).split_once("Predicate_");
            checks.extend(fragment.map(|(_, name)| self.records.def(name).unwrap()));
            self.take(">>");
        }
        while self.take(":$") {
            match self.take("pred:") {
                true => _ = self.until(&[',', ' ', ')']),
                false => name = Some(self.word().to_owned()),
            }
        }
        let def = self.records.def(head);
        let kind = match def.filter(|def| def.is_subclass_of("SDNode")) {
            _ if head.starts_with("intrinsic_") => children.remove(0).number.map(|n| n.to_string()),
            node => node.map(|def| def.get("Opcode").unwrap()),
        };
        let is_chained_intrinsic = head == "intrinsic_w_chain";
        Tree {
            def,
            number: head.parse().ok(),
            kind,
            is_chained_intrinsic,
            types,
            children,
            checks,
            name,
        }
    }
}
