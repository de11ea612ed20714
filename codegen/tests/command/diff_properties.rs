//! Seeded descriptions, each written in two ways: rewriting shows as no change, and every edit shows.
//!
//! These call the libraries, since starting the command a thousand times would take most of their time.

use fastrand::Rng;
use tdgen::dsl::{Loader, Records};
use tdgen_review::Comparison;

const SEEDS: u64 = 60;
const FIELDS: [&str; 5] = ["Cost", "Text", "Code", "Parts", "Tree"];
const CLASSES: &str = "
    class Part; def red : Part; def green : Part; def blue : Part; def op;
    class Box<int size, list<Part> inside> : Part { int Size = size; list<Part> Inside = inside; }
    class Twice<int n> { int Result = !mul(n, 2); }
    class Item<int cost = 0, string text = \"\", bits<24> word = 0, list<Part> parts = [], dag tree = (op)> {
      int Cost = cost; string Text = text; bits<24> Code = word; list<Part> Parts = parts; dag Tree = tree;
    }
    multiclass Make<int cost, string text, bits<24> word, list<Part> parts, dag tree> {
      def NAME : Item<cost, text, word, parts, tree>;
    }
    multiclass MakeAnonymous<int cost, string text, bits<24> word, list<Part> parts, dag tree> {
      def : Item<cost, text, word, parts, tree>;
    }
    multiclass MakeSuffixed<int cost, string text, bits<24> word, list<Part> parts, dag tree> {
      defm _inner : Make<cost, text, word, parts, tree>;
    }
";

#[derive(Clone)]
enum Value {
    Int(usize),
    Text(Vec<usize>),
    Color(usize),
    Box(usize, Vec<Value>),
    List(Vec<Value>),
    /// Each argument has a label.
    Dag(Vec<Value>, Vec<usize>),
}

#[derive(Clone)]
struct Item {
    name: Option<String>,
    values: [Value; 5],
}

fn parts(random: &mut Rng, depth: usize) -> Vec<Value> {
    let part = |random: &mut Rng| match depth > 0 && random.bool() {
        true => Value::Box(random.usize(..3), parts(random, depth - 1)),
        false => Value::Color(random.usize(..3)),
    };
    (0..random.usize(..4)).map(|_| part(random)).collect()
}

fn dag(random: &mut Rng, depth: usize) -> Value {
    let mut args = parts(random, 1);
    args.extend((0..random.usize(..=depth)).map(|_| dag(random, depth - 1)).collect::<Vec<_>>());
    let labels = args.iter().map(|_| random.usize(..3)).collect();
    Value::Dag(args, labels)
}

fn items(random: &mut Rng) -> Vec<Item> {
    let item = |index| Item {
        name: random.bool().then(|| format!("Item{index}")),
        values: [
            Value::Int(1 + random.usize(..1000)),
            Value::Text((0..1 + random.usize(..30)).map(|_| random.usize(..9)).collect()),
            Value::Int(random.usize(..1 << 23)),
            Value::List(parts(random, 3)),
            dag(random, 2),
        ],
    };
    (0..8).map(item).collect()
}

/// Makes one small change, at any depth.
fn edit(value: &mut Value, random: &mut Rng) {
    let edit_among = |values: &mut Vec<Value>, random: &mut Rng| {
        let at = random.usize(..=values.len());
        match values.get_mut(at) {
            Some(value) if random.u8(..100) < 80 => edit(value, random),
            Some(_) => drop(values.remove(at)),
            None => values.insert(random.usize(..=at), Value::Color(0)),
        }
    };
    match value {
        Value::Int(number) => *number ^= 1 << random.usize(..23),
        Value::Text(words) => {
            let at = random.usize(..words.len());
            words[at] += 1;
        }
        Value::Color(color) => *color = (*color + 1) % 3,
        Value::Box(size, _) if random.u8(..100) < 40 => *size += 1,
        Value::Dag(_, labels) if !labels.is_empty() && random.u8(..100) < 20 => labels[0] += 1,
        Value::Box(_, values) | Value::List(values) => edit_among(values, random),
        Value::Dag(args, labels) => {
            edit_among(args, random);
            labels.resize(args.len(), 0);
        }
    }
}

/// One of the ways to write `value`.
fn spell(value: &Value, random: &mut Rng) -> String {
    let mut each =
        |values: &[Value]| -> Vec<_> { values.iter().map(|it| spell(it, random)).collect() };
    match value {
        Value::Box(size, inside) => {
            let inside = each(inside).join(", ");
            match random.bool() {
                true => format!("Box<{size}, [{inside}]>"),
                false => format!("Box<inside = [{inside}], size = {size}>"),
            }
        }
        Value::List(values) => format!("[{}]", each(values).join(", ")),
        Value::Dag(args, labels) => {
            let args =
                each(args).into_iter().zip(labels).map(|(arg, label)| format!("{arg}:$x{label}"));
            format!("(op {})", args.collect::<Vec<_>>().join(", "))
        }
        Value::Int(number) if number % 2 == 0 && random.bool() => {
            format!("Twice<{}>.Result", number / 2)
        }
        Value::Int(number) => number.to_string(),
        Value::Color(color) => ["red", "green", "blue"][*color].to_owned(),
        Value::Text(words) => {
            let words: Vec<_> = words.iter().map(|word| format!("w{word} ")).collect();
            format!("\"{}\"", words.join(if random.bool() { "" } else { "\" # \"" }))
        }
    }
}

/// One of the ways to write `items`, in any order.
fn write(items: &[Item], random: &mut Rng) -> String {
    let (mut text, mut items) = (CLASSES.to_owned(), items.to_vec());
    while !items.is_empty() {
        let item = items.swap_remove(random.usize(..items.len()));
        let values = item.values.each_ref().map(|value| spell(value, random));
        let (name, args) = (item.name.as_deref().unwrap_or(""), values.join(", "));
        let [cost, rest @ ..] = &values;
        let rest = rest.join(", ");
        text += &match random.usize(..6) {
            0 => format!("def {name} : Item<{args}>;\n"),
            1 => {
                let lets =
                    FIELDS.iter().zip(&values).map(|(field, it)| format!("let {field} = {it};"));
                format!("def {name} : Item {{ {} }}\n", lets.rev().collect::<String>())
            }
            2 => format!("let Cost = {cost} in def {name} : Item<7, {rest}>;\n"),
            3 => format!("foreach cost = [{cost}] in def {name} : Item<cost, {rest}>;\n"),
            _ if item.name.is_some() => format!("defm {name} : Make<{args}>;\n"),
            4 => format!("defm : MakeSuffixed<{args}>;\n"),
            _ => format!("defm : MakeAnonymous<{args}>;\n"),
        };
    }
    text
}

/// Writes `items` in one of the ways, and expands that.
fn expand(items: &[Item], random: &mut Rng) -> Records {
    let loader = Loader::new().threads(std::num::NonZero::<usize>::MIN);
    loader.load_str("a.td", &write(items, random)).unwrap()
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn rewrites_that_keep_the_meaning_are_no_difference() {
    let mut renumbered = 0;
    for seed in 0..SEEDS {
        let random = &mut Rng::with_seed(seed);
        let items = items(random);
        let sides = [expand(&items, random), expand(&items, random)];
        let diff = Comparison::new(&sides[0], &sides[1]).run().unwrap();
        assert!(!diff.differs(), "seed {seed}");
        let [first, second] =
            sides.each_ref().map(|side| written(|out| side.dump().write_stable(out)));
        let plain = sides.each_ref().map(|side| written(|out| side.write_text(out)));
        assert_eq!(first, second, "seed {seed}");
        renumbered += u64::from(plain[0] != plain[1]);
    }
    assert!(renumbered > SEEDS / 2, "only {renumbered} rewrites changed the plain dump");
}

#[test]
fn every_change_to_a_value_is_reported_at_its_record_and_field() {
    for seed in 0..3 * SEEDS {
        let random = &mut Rng::with_seed(seed);
        let old = items(random);
        let mut new = old.clone();
        let (item, field) = (&mut new[random.usize(..old.len())], random.usize(..FIELDS.len()));
        edit(&mut item.values[field], random);
        let name = item.name.clone();

        let (old, new) = (expand(&old, random), expand(&new, random));
        let diff = Comparison::new(&old, &new).run().unwrap();
        assert!(diff.differs(), "seed {seed}");
        let report: serde_json::Value = written(|out| diff.write_json(out)).parse().unwrap();
        let counts =
            ["changed", "renamed", "added", "removed"].map(|key| report["counts"][key].clone());
        assert_eq!(counts, [1, 0, 0, 0], "seed {seed}");
        let record = &report["groups"][0]["records"][0];
        assert_eq!(record["anonymous"], name.is_none(), "seed {seed}");
        assert!(name.is_none_or(|name| record["name"] == name), "seed {seed}");
        for values in record["values"].as_array().unwrap() {
            assert!(values["path"].as_str().unwrap().starts_with(FIELDS[field]), "seed {seed}");
            assert_ne!(values["old"], values["new"], "seed {seed}");
        }
    }
}
