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
    pub types: Vec<String>,
    pub children: Vec<Tree<'a>>,
    pub checks: Vec<Record<'a>>,
    pub name: Option<String>,
    pub demands: Demands<'a>,
}

/// What the head of a tree asks of a [`Node`](crate::graph::Node).
pub struct Demands<'a> {
    pub kind: Option<String>,
    pub constant: Option<i64>,
    pub splat: Option<i64>,
    pub names: Option<&'a str>,
    pub complex: Option<Record<'a>>,
    pub has_chain: bool,
    pub allows_more_operands: bool,
}

pub fn rules<'a>(records: &'a Records) -> Vec<Rule<'a>> {
    let listing = tdgen::Patterns::compile(records).unwrap().to_string();
    let rule = |text: &str| {
        let lines: Vec<_> = text.lines().collect();
        let condition = |text: &str| {
            let name = text.trim_start_matches("not ");
            (records.def(name).unwrap_or_else(|| class_value(records, name)), name == text)
        };
        let comment = lines[0].split("; ").next().unwrap();
        let conditions = comment.split_once(" if ").into_iter().flat_map(|(_, it)| it.split(", "));
        let tree = |line: &str| Reader { records, rest: &line["Src: ".len()..] }.tree();
        Rule {
            conditions: conditions.map(condition).collect(),
            source: tree(lines[1]),
            result: tree(lines[2]),
        }
    };
    listing.split("\n\n").map(rule).collect()
}

/// The predicate that is spelt as in `hasSM<80>`.
fn class_value<'a>(records: &'a Records, spelling: &str) -> Record<'a> {
    let (class, arguments) = spelling.strip_suffix('>').unwrap().split_once('<').unwrap();
    let is_it = |def: &Record| {
        let own: Vec<_> = def.class_arguments().iter().map(ToString::to_string).collect();
        def.parents().next() == records.class(class) && own.join(", ") == arguments
    };
    records.derived_from(class).unwrap().into_iter().find(is_it).expect(spelling)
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
        let (mut types, mut children, mut checks, mut name) =
            (vec![], Vec::<Tree>::new(), vec![], None);
        while self.take(":{ *:[") {
            types.push(match self.until(&[']']) {
                "Other" => "OtherVT".to_owned(),
                label => label.replace("Untyped", "untyped"),
            });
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
        let (def, number) = (self.records.def(head), head.parse::<i64>().ok());
        let def_of = |class| def.filter(|def| def.is_subclass_of(class));
        let node = def_of("SDNode");
        let properties =
            node.map_or(Vec::new(), |def| def.get::<Vec<Record>>("Properties").unwrap());
        let has = |name| properties.iter().any(|def| def.name() == name);
        let profile = node.map(|def| def.get::<Record>("TypeProfile").unwrap());
        let sign_extended = |number: i64| {
            let size: u32 = self.records.def(&types[0]).unwrap().get("Size").unwrap();
            let spare = if (1..64).contains(&size) { 64 - size } else { 0 };
            number << spare >> spare
        };
        let demands = Demands {
            kind: match head.starts_with("intrinsic_") {
                true => children.remove(0).number.map(|number| number.to_string()),
                false => node.map(|def| def.get("Opcode").unwrap()),
            },
            constant: number.map(sign_extended),
            splat: ["immAllZerosV", "immAllOnesV"]
                .iter()
                .position(|it| *it == head)
                .map(|at| -(at as i64)),
            names: def_of("CondCode")
                .or(def_of("ValueType").filter(|_| name.is_none()))
                .map(Record::name),
            complex: def_of("ComplexPattern"),
            has_chain: has("SDNPHasChain"),
            allows_more_operands: has("SDNPVariadic")
                || head.starts_with("intrinsic_")
                || profile.is_none_or(|profile| profile.get::<i64>("NumOperands").unwrap() >= 0),
        };
        Tree { def, number, types, children, checks, name, demands }
    }
}
