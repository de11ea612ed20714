//! Ordered sets of registers, as `(add (sequence "R%u", 0, 7), SP)` writes them.

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Dag, Error, Field, Record, Value, ValueKind};

use super::misuse;

/// Far above what LLVM's back ends need.
const MOST_DEPTH: usize = 64;
const MOST_IN_SEQUENCE: u64 = 1 << 20;

/// Indexes of registers, each once.
pub(super) type Set = Vec<usize>;

/// Tells what a def in a set stands for.
pub(super) trait Members<'a> {
    fn members(&mut self, def: Record<'a>, depth: usize) -> Option<Result<Set, Error>>;
    /// A dag that shares its parts would otherwise take exponential time.
    fn memo(&mut self) -> &mut FxHashMap<Value<'a>, Set>;
}

/// `value` is that of `field`, or a part of it.
pub(super) fn evaluate<'a>(
    members: &mut impl Members<'a>,
    field: Field<'a>,
    value: Value<'a>,
    depth: usize,
) -> Result<Set, Error> {
    if let Some(known) = members.memo().get(&value) {
        return Ok(known.clone());
    }
    if depth > MOST_DEPTH {
        return Err(misuse(
            field,
            format!("this set contains itself, or is nested more than {MOST_DEPTH} deep"),
        ));
    }
    let mut each = |values: &mut dyn Iterator<Item = Value<'a>>| {
        values.map(|value| evaluate(members, field, value, depth + 1)).try_collect_vec()
    };
    let set = match value.kind() {
        ValueKind::Def(def) => members.members(def, depth + 1).unwrap_or_else(|| {
            Err(misuse(field, format!("`{}` is no register, class or tuple", def.name())))
        })?,
        ValueKind::List(list) => union(each(&mut list.iter())?),
        ValueKind::Dag(dag) => {
            let operator = dag.operator().to().map_or("", Record::name);
            let mut arguments = dag.args().map(|arg| arg.value());
            let misused = |usage| misuse(field, format!("write `({operator} {usage})`"));
            match operator {
                "add" => union(each(&mut arguments)?),
                "interleave" => interleave(each(&mut arguments)?),
                "sub" | "and" => {
                    let sets: Vec<Set> = each(&mut arguments)?;
                    let Some((first, others @ [_, ..])) = sets.split_first() else {
                        return Err(misused("set, set"));
                    };
                    if operator == "and" && others.len() > 1 {
                        return Err(misused("set, set"));
                    }
                    filter(first, others, operator == "and")
                }
                "shl" | "trunc" | "rotl" | "rotr" | "decimate" => {
                    let (Some(set), Some(count), None) =
                        (arguments.next(), arguments.next().and_then(Value::to), arguments.next())
                    else {
                        return Err(misused("set, number"));
                    };
                    let set = union(each(&mut [set].into_iter())?);
                    by_count(operator, set, count)
                        .ok_or_else(|| misuse(field, format!("`{operator}` cannot take {count}")))?
                }
                "sequence" => union(each(&mut sequence(field, dag)?.into_iter())?),
                _ => {
                    let message = format!("`{}` is not an operator of sets", dag.operator());
                    return Err(misuse(field, message).with_help(
                        "use `add`, `sub`, `and`, `sequence`, `trunc`, `shl`, `rotl`, `rotr`, \
                         `decimate` or `interleave`",
                    ));
                }
            }
        }
        _ => return Err(misuse(field, format!("`{value}` is no register, class or tuple"))),
    };
    members.memo().insert(value, set.clone());
    Ok(set)
}

fn union(sets: Vec<Set>) -> Set {
    let mut seen = FxHashSet::default();
    sets.into_iter().flatten().filter(|&member| seen.insert(member)).collect_vec()
}

fn interleave(sets: Vec<Set>) -> Set {
    let longest = sets.iter().map(Vec::len).max().unwrap_or(0);
    let row = |at| sets.iter().filter_map(|set| set.get(at).copied()).collect_vec();
    union((0..longest).map(row).collect_vec())
}

/// The members of `first` that are in all of `others`, or else in none.
fn filter(first: &Set, others: &[Set], is_kept: bool) -> Set {
    let others: Vec<FxHashSet<_>> = others.iter().map(|set| set.iter().collect()).collect_vec();
    let passes = |member: &usize| others.iter().all(|set| set.contains(member) == is_kept);
    first.iter().copied().filter(passes).collect_vec()
}

fn by_count(operator: &str, mut set: Set, count: i64) -> Option<Set> {
    let (length, unsigned) = (set.len(), usize::try_from(count).ok());
    let turn = count.rem_euclid(length.max(1) as i64) as usize;
    match operator {
        "shl" => drop(set.drain(..unsigned?.min(length))),
        "trunc" => set.truncate(unsigned?),
        "rotl" => set.rotate_left(turn),
        "rotr" => set.rotate_right(turn),
        _ => set = set.into_iter().step_by(unsigned.filter(|&step| step > 0)?).collect_vec(),
    }
    Some(set)
}

/// The defs that `(sequence "R%u", first, last, step)` names.
fn sequence<'a>(field: Field<'a>, dag: Dag<'a>) -> Result<Vec<Value<'a>>, Error> {
    let misused = || {
        misuse(field, "write `(sequence \"R%u\", first, last)`")
            .with_help("the numbers count from 0, and a step may follow them")
    };
    let format = dag.arg(0).and_then(|arg| arg.value().to::<&str>()).ok_or_else(misused)?;
    let numbers: Option<Vec<u32>> = dag.args().skip(1).map(|arg| arg.value().to()).collect();
    let (first, last, step) = match numbers.as_deref() {
        Some(&[first, last]) => (first, last, 1),
        Some(&[first, last, step]) if step > 0 => (first, last, step),
        _ => return Err(misused()),
    };
    let count = u64::from(first.abs_diff(last) / step) + 1;
    if count > MOST_IN_SEQUENCE {
        return Err(misuse(
            field,
            format!("a sequence can have at most {MOST_IN_SEQUENCE} members"),
        ));
    }
    let member = |position: u32| {
        let number = if first <= last { first + position * step } else { first - position * step };
        let name = formatted(format, number).ok_or_else(misused)?;
        let def = field.record().records().def(&name).and_then(Record::as_value);
        def.ok_or_else(|| {
            misuse(field, format!("this sequence names `{name}`, which is not defined"))
        })
    };
    (0..count as u32).map(member).try_collect_vec()
}

/// `format` with `number` for its `%u`, `%d` or `%x`, which may have a width as in `%02u`.
fn formatted(format: &str, number: u32) -> Option<String> {
    let (before, rest) = format.split_once('%')?;
    let (width, rest) = rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit())?);
    let width = if width.is_empty() { 0 } else { width.parse::<u8>().ok()?.into() };
    let digits = match rest.chars().next()? {
        'u' | 'd' | 'i' => format!("{number:0width$}"),
        'x' => format!("{number:0width$x}"),
        'X' => format!("{number:0width$X}"),
        _ => return None,
    };
    Some([before, &digits, &rest[1..]].concat())
}
