//! Turns a file and its includes into chunks for the parser.
//!
//! An `include` is spliced in wherever it stands, even inside a statement.

#[cfg(feature = "session")]
mod checkpoint;

use std::sync::Arc;

use super::ast::TextId;
use super::chunk::{Chunk, ChunkBuilder};
use super::cursor::{Cursor, Scanned};
use super::directives::{Directive, Macros, Regions};
use super::recovery::{Piece, pieces_of};
use super::shapes::Shapes;
use super::texts::Texts;
use super::token::{Token, symbol};
use crate::Limits;
use crate::collecting::Collect;
use crate::diagnostic::Problem;
use crate::memory::has_room;
use crate::sorting::Order;
use crate::source::{IncludeSearch, SourceFile, SourceMap, Span};

#[cfg(feature = "session")]
pub(crate) use checkpoint::Checkpoint;

pub(crate) struct Preprocessor {
    pub sources: SourceMap,
    pub search: IncludeSearch,
    limits: Limits,
    macros: Macros,
    /// The file being read is last, after those that include it.
    open_files: Vec<OpenFile>,
    builder: ChunkBuilder,
    texts: Texts,
    shapes: Shapes,
    source_length: usize,
}

/// Opening a file takes time and memory, however short it is.
const LEAST_LENGTH_OF_INCLUDE: usize = 1 << 10;

struct OpenFile {
    file: Arc<SourceFile>,
    base: u32,
    offset: usize,
    regions: Regions,
    /// Macros are never undefined, so an equal count means an equal set.
    macros_at_start: usize,
}

/// Why reading a file paused.
enum Pause {
    Full(Chunk),
    Include(String, Span),
    End,
}

impl Preprocessor {
    pub fn new(search: IncludeSearch, macros: &[String], limits: Limits) -> Self {
        let mut sources = SourceMap::default();
        sources.macros = macros.to_vec();
        sources.limits = limits;
        Preprocessor {
            sources,
            search,
            limits,
            macros: macros.iter().map(|name| name.clone().into_bytes()).collect(),
            open_files: Vec::new(),
            builder: ChunkBuilder::default(),
            texts: Texts::default(),
            shapes: Shapes::default(),
            source_length: 0,
        }
    }

    pub fn into_sources(mut self) -> SourceMap {
        let mut tried = self.search.into_paths_tried();
        for path in self.sources.paths_on_disk() {
            tried.remove(&path);
        }
        self.sources.passed_over = tried.into_iter().collect_vec();
        self.sources.passed_over.order();
        self.sources
    }

    pub fn open(&mut self, file: Arc<SourceFile>, included_at: Option<Span>) -> Scanned<()> {
        let span = included_at.unwrap_or_default();
        let macros_at_start = self.macros.len();
        let repeats = |open: &OpenFile| {
            open.macros_at_start == macros_at_start && open.file.path == file.path
        };
        if let Some(first) = self.open_files.iter().position(repeats) {
            let mut cycle = String::new();
            for open in &self.open_files[first..] {
                cycle += &format!("{} -> ", open.file.path.display());
            }
            let message =
                format!("files include each other without end: {cycle}{}", file.path.display());
            return Err(Problem::error(span, message)
                .help("guard a file with `#ifndef`, `#define` and `#endif`"));
        }
        if self.open_files.len() > self.limits.include_depth {
            return Err(Problem::over_limit(
                span,
                "includes nest too deeply",
                "include_depth",
                self.limits.include_depth,
            ));
        }
        self.source_length += match included_at {
            Some(_) => file.text.len().max(LEAST_LENGTH_OF_INCLUDE),
            None => file.text.len(),
        };
        let limit = self.limits.most_source_bytes();
        let base = match self.sources.add(file.clone(), included_at) {
            Some(base) if self.source_length <= limit => base,
            _ => {
                let what = "the input and its includes have too many bytes";
                return Err(Problem::over_limit(span, what, "source_length", limit));
            }
        };
        self.open_files.push(OpenFile {
            file,
            base,
            offset: 0,
            regions: Regions::default(),
            macros_at_start,
        });
        Ok(())
    }

    /// Parses the next chunk. `None` at the end, which a fatal piece brings about too.
    pub fn next_pieces(&mut self) -> Option<Vec<Piece>> {
        match self.next_chunk() {
            Ok(chunk) => Some(pieces_of(&chunk?, &mut self.texts, &mut self.shapes)),
            Err(problem) => {
                self.open_files.clear();
                let whole = self.builder.take_whole_statements();
                let mut pieces = pieces_of(&whole, &mut self.texts, &mut self.shapes);
                pieces.push(Piece::fatal(problem));
                Some(pieces)
            }
        }
    }

    pub fn next_chunk(&mut self) -> Scanned<Option<Chunk>> {
        while let Some(open) = self.open_files.last_mut() {
            match open.read(&mut self.builder, &mut self.texts, &mut self.macros, &self.limits)? {
                Pause::Full(chunk) => return Ok(Some(chunk)),
                Pause::Include(name, span) => {
                    let file = self.search.find(&name, &open.file, span)?;
                    self.open(file, Some(span))?;
                }
                Pause::End => {
                    open.regions.check_all_closed()?;
                    let end = open.base + open.offset as u32;
                    self.open_files.pop();
                    if self.open_files.is_empty() {
                        return Ok(Some(self.builder.take(end)));
                    }
                }
            }
        }
        Ok(None)
    }
}

impl OpenFile {
    fn read(
        &mut self,
        builder: &mut ChunkBuilder,
        texts: &mut Texts,
        macros: &mut Macros,
        limits: &Limits,
    ) -> Scanned<Pause> {
        let mut cursor = Cursor::new(&self.file.text, self.base, self.offset);
        let mut at_line_start = self.offset == 0;
        let pause = loop {
            cursor.skip_blanks()?;
            match cursor.rest() {
                [] => break Pause::End,
                [b'\n', ..] => {
                    cursor.take(1);
                    at_line_start = true;
                    continue;
                }
                [b'#', b'i', b'f', b' ' | b'\t', ..] if at_line_start => {
                    let problem = cursor.error("there is no `#if` directive");
                    return Err(problem.help("use `#ifdef` or `#ifndef`"));
                }
                rest if at_line_start => {
                    if let Some(directive) = Directive::at_start_of(rest) {
                        self.regions.obey(directive, &mut cursor, macros)?;
                        continue;
                    }
                }
                _ => {}
            }
            let position = cursor.position();
            let (symbol, text) = cursor.token(texts)?;
            if (symbol, text) == (symbol::WORD, TextId::INCLUDE) {
                break include(&mut cursor)?;
            }
            let token = Token { span: Span { start: position, end: cursor.position() }, text };
            if builder.should_end_before(symbol) {
                let full = builder.take(position);
                builder.push(symbol, token);
                break Pause::Full(full);
            }
            builder.push(symbol, token);
            if builder.nesting() > limits.nesting {
                return Err(Problem::over_limit(
                    Span::token(position),
                    "the text nests too deeply",
                    "nesting",
                    limits.nesting,
                ));
            }
            if builder.has_reached_a_megabyte() {
                check_statement_size(builder.megabytes(), limits, Span::token(position))?;
            }
            at_line_start = false;
        };
        self.offset = cursor.offset;
        Ok(pause)
    }
}

#[cold]
fn check_statement_size(megabytes: usize, limits: &Limits, span: Span) -> Scanned<()> {
    if megabytes > limits.megabytes {
        let what = "this statement needs too many megabytes";
        return Err(Problem::over_limit(span, what, "megabytes", limits.megabytes));
    }
    // The parser's lists grow by doubling.
    if !has_room(megabytes.saturating_mul(2 << 20)) {
        return Err(Problem::out_of_memory(span, "this statement needs", megabytes));
    }
    Ok(())
}

fn include(cursor: &mut Cursor) -> Scanned<Pause> {
    cursor.skip_blanks_and_line_ends()?;
    if !cursor.rest().starts_with(b"\"") {
        return Err(cursor.error("expected a file name in quotes after `include`"));
    }
    let start = cursor.position();
    let name = String::from_utf8_lossy(&cursor.string()?).into_owned();
    Ok(Pause::Include(name, Span { start, end: cursor.position() }))
}
