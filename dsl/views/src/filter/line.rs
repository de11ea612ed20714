//! `FILE:LINE`, and the defs that such a line made.

use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use rustc_hash::FxHashMap;
use tdgen_dsl::lossless::{Node, NodeKind, SyntaxTree};
use tdgen_dsl::{Error, ErrorKind, Location, Record, Records, closest_name};

use super::suggest::absent;

/// A line of a file. Make one with [`str::parse`], from `FILE:LINE`. The end of the path is enough.
///
/// It stands for the statements that start on it, or else for the innermost that it is a part of.
/// Those made the defs that came through them or through a statement inside them. A class made the
/// defs that inherit from it.
#[derive(Clone, Debug)]
pub struct SourceLine {
    path: PathBuf,
    number: usize,
}

impl FromStr for SourceLine {
    type Err = Error;

    fn from_str(text: &str) -> Result<SourceLine, Error> {
        let split = |text: &str| {
            let (path, number) = text.rsplit_once(':')?;
            Some((path.to_owned(), number.trim().parse().ok().filter(|&number| number > 0)?))
        };
        let Some(last) = split(text) else {
            return Err(Error::new(ErrorKind::Invalid, "write it as FILE:LINE"));
        };
        // A place that is copied from an error has a column too.
        let (path, number) = split(&last.0).unwrap_or(last);
        Ok(SourceLine { path: path.into(), number })
    }
}

impl SourceLine {
    pub(super) fn defs_made<'a>(&self, inputs: &[&'a Records]) -> Result<Vec<Record<'a>>, Error> {
        let (mut defs, mut has_file) = (Vec::new(), false);
        for &records in inputs {
            for path in self.files_in(records) {
                has_file = true;
                let text = records.text_of_file(path).unwrap_or_default();
                if let Some(lines) = self.lines_of_statements(&text)? {
                    defs.extend(defs_from(records, path, lines));
                }
            }
        }
        let path = self.path.display();
        if !has_file {
            let files = inputs.iter().flat_map(|records| records.files());
            let names = files.filter_map(|path| path.file_name()?.to_str());
            let name = self.path.file_name().unwrap_or_default().to_string_lossy();
            let near = closest_name(&name, names);
            return Err(absent(format!("`{path}` is not part of the input"), near.as_slice()));
        }
        if defs.is_empty() {
            return Err(absent(format!("`{path}:{}` makes no def", self.number), &[]));
        }
        Ok(defs)
    }

    fn files_in<'a>(&self, records: &'a Records) -> Vec<&'a Path> {
        let mut all: Vec<_> = records.files().iter().map(PathBuf::as_path).collect();
        if !all.contains(&records.input_path()) {
            all.push(records.input_path());
        }
        let real = self.path.canonicalize().ok();
        let is_same_file = |path: &&Path| real.is_some() && path.canonicalize().ok() == real;
        let same: Vec<_> = all.iter().copied().filter(is_same_file).collect();
        if !same.is_empty() {
            return same;
        }
        all.retain(|path| path.ends_with(&self.path));
        all
    }

    /// From the first line of the statements that it stands for to their last.
    fn lines_of_statements(&self, text: &str) -> Result<Option<RangeInclusive<usize>>, Error> {
        let starts: Vec<_> = text.match_indices('\n').map(|(offset, _)| offset + 1).collect();
        let line_of = |offset| starts.partition_point(|&start| start <= offset) + 1;
        let lines_of = |Range { start, end }| line_of(start)..=line_of(end - 1);
        let tree = SyntaxTree::parse(text)?;
        let statements = tree.root().descendants().filter(|&node| is_statement(node));
        let around: Vec<_> = statements
            .map(|node| lines_of(node.range()))
            .filter(|lines| lines.contains(&self.number))
            .collect();
        let starting = around.iter().filter(|lines| *lines.start() == self.number);
        Ok(starting.max_by_key(|lines| lines.end()).or(around.last()).cloned())
    }
}

fn is_statement(node: Node) -> bool {
    matches!(node.parent().map(Node::kind), Some(NodeKind::File | NodeKind::Block))
        || matches!(node.kind(), NodeKind::Def | NodeKind::Defm | NodeKind::Class)
}

fn defs_from<'a>(
    records: &'a Records,
    path: &Path,
    lines: RangeInclusive<usize>,
) -> Vec<Record<'a>> {
    let is_there = |location: Location| lines.contains(&location.line()) && location.path() == path;
    let classes: Vec<_> = records.classes().filter(|class| is_there(class.location())).collect();
    let mut known = FxHashMap::default();
    let mut defs: Vec<_> = records.defs_in_source_order().collect();
    defs.retain(|def| {
        let mut origins = def.origins().into_iter();
        origins.any(|it| *known.entry(it.position()).or_insert_with(|| is_there(it.location())))
            || classes.iter().any(|&class| def.inherits_from(class))
    });
    defs
}
