//! Joins the JSON reports of several roots into one of the same form, in which each item names its root.

use std::collections::BTreeMap;
use std::io::{self, Write};

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::value::RawValue;
use tdgen_views::json;

/// The members that are lists of objects, besides `groups`.
const LISTS: [&str; 8] =
    ["renamed", "following", "added", "removed", "moved", "flips", "patterns", "warnings"];
const RECORD_COUNTS: [&str; 6] = ["changed", "renamed", "added", "removed", "following", "same"];

#[derive(Deserialize)]
struct Group<'j> {
    #[serde(borrow)]
    sources: Vec<&'j RawValue>,
    changes: &'j RawValue,
    records: Vec<&'j RawValue>,
}

/// An object, and the name of its root as JSON.
type Item<'j> = (&'j str, &'j RawValue);

#[derive(Default)]
struct MergedGroup<'j> {
    changes: &'j str,
    sources: Vec<&'j str>,
    roots: Vec<&'j str>,
    records: Vec<Item<'j>>,
}

/// Writes the members from `counts` on, each after a comma. `reports` has the name of each root as
/// JSON, and its report.
pub(crate) fn write_merged(out: &mut dyn Write, reports: &[(String, &[u8])]) -> io::Result<()> {
    let mut counts: BTreeMap<&str, usize> =
        RECORD_COUNTS.into_iter().map(|name| (name, 0)).collect();
    let mut groups: Vec<MergedGroup> = Vec::new();
    let mut positions = FxHashMap::default();
    let mut lists: [Vec<Item>; LISTS.len()] = Default::default();
    let mut anonymous: BTreeMap<String, &RawValue> = BTreeMap::new();
    for (root, report) in reports {
        let members: BTreeMap<&str, &RawValue> = serde_json::from_slice(report)?;
        let member = |name, absent| members.get(name).map_or(absent, |raw| raw.get());
        for (name, count) in serde_json::from_str::<BTreeMap<&str, usize>>(member("counts", "{}"))?
        {
            *counts.entry(name).or_default() += count;
        }
        for group in serde_json::from_str::<Vec<Group>>(member("groups", "[]"))? {
            let position = *positions.entry(group.changes.get()).or_insert(groups.len());
            if position == groups.len() {
                groups.push(MergedGroup { changes: group.changes.get(), ..MergedGroup::default() });
            }
            groups[position].add(root, group);
        }
        for (name, list) in LISTS.iter().zip(&mut lists) {
            let items: Vec<&RawValue> = serde_json::from_str(member(name, "[]"))?;
            list.extend(items.into_iter().map(|item| (root.as_str(), item)));
        }
        anonymous.append(&mut serde_json::from_str(member("anonymous", "{}"))?);
    }

    out.write_all(b",\"counts\":")?;
    json::write(&mut *out, &counts)?;
    out.write_all(b",\n\"groups\":[")?;
    for (index, group) in groups.iter().enumerate() {
        out.write_all(if index == 0 { b"" } else { b"," })?;
        group.write(out)?;
    }
    out.write_all(b"]")?;
    for (name, list) in LISTS.iter().zip(&lists) {
        write!(out, ",\n\"{name}\":")?;
        write_items(out, list)?;
    }
    out.write_all(b",\n\"anonymous\":")?;
    json::write(out, &anonymous)
}

impl<'j> MergedGroup<'j> {
    fn add(&mut self, root: &'j str, group: Group<'j>) {
        for source in group.sources {
            if !self.sources.contains(&source.get()) {
                self.sources.push(source.get());
            }
        }
        if self.roots.last() != Some(&root) {
            self.roots.push(root);
        }
        self.records.extend(group.records.into_iter().map(|record| (root, record)));
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let MergedGroup { changes, sources, roots, records } = self;
        let (first, sources, roots) =
            (sources.first().unwrap_or(&"null"), sources.join(","), roots.join(","));
        write!(out, r#"{{"source":{first},"sources":[{sources}],"changes":{changes},"#)?;
        write!(out, r#""roots":[{roots}],"records":"#)?;
        write_items(out, records)?;
        out.write_all(b"}")
    }
}

fn write_items(out: &mut dyn Write, items: &[Item]) -> io::Result<()> {
    out.write_all(b"[")?;
    for (index, (root, object)) in items.iter().enumerate() {
        let comma = if index == 0 { "" } else { "," };
        write!(out, r#"{comma}{{"root":{root},{}"#, &object.get()[1..])?;
    }
    out.write_all(b"]")
}
