//! Source text and positions in it.
//!
//! Each inclusion of a file gets its own range of one address space, so a position is one `u32`
//! that also tells through which `include` lines the text was reached.

mod decode;
#[cfg(feature = "session")]
mod editing;
mod search;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::Limits;
use crate::diagnostic::Location;
use crate::memory::has_room;
#[cfg(feature = "session")]
pub(crate) use search::is_absent;
pub(crate) use search::{FileReader, IncludeSearch};

/// A range of source text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// The token that starts at `start`. Its end is found only if the span is ever shown.
    pub fn token(start: u32) -> Span {
        Span { start, end: start }
    }

    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }
}

/// The text of one file, with `\n` line ends. Comments may hold bytes that are not UTF-8.
pub(crate) struct SourceFile {
    pub path: PathBuf,
    pub text: Vec<u8>,
    /// Whether the text was read from `path`, and so can change between runs.
    pub on_disk: bool,
    line_starts: Vec<u32>,
}

impl SourceFile {
    pub fn new(path: PathBuf, bytes: Vec<u8>, on_disk: bool) -> Arc<SourceFile> {
        let text = decode::normalize(bytes);
        let mut line_starts = vec![0];
        for end in memchr::memchr_iter(b'\n', &text) {
            line_starts.push((end + 1) as u32);
        }
        Arc::new(SourceFile { path, text, on_disk, line_starts })
    }

    /// Fails if there is no memory to decode `bytes` and index their lines.
    pub fn check_room(bytes: &[u8]) -> io::Result<()> {
        const SMALL: usize = 1 << 20;
        if bytes.len() <= SMALL {
            return Ok(());
        }
        let lines = memchr::memchr2_iter(b'\n', b'\r', bytes).count();
        // In decoding, an invalid byte becomes three for a while.
        let copies = if bytes.is_ascii() { 1 } else { 4 };
        let index = lines.saturating_mul(2 * size_of::<u32>());
        let needed = bytes.len().saturating_mul(copies).saturating_add(index);
        if has_room(needed) { Ok(()) } else { Err(io::ErrorKind::OutOfMemory.into()) }
    }

    /// The line that holds `offset`, counted from 1, and the offset at which that line starts.
    fn line_at(&self, offset: u32) -> (usize, usize) {
        let line = self.line_starts.partition_point(|&start| start <= offset);
        (line, self.line_starts[line - 1] as usize)
    }
}

struct Inclusion {
    start: u32,
    file: Arc<SourceFile>,
    included_at: Option<Span>,
}

/// Every file that was read, in the order of reading.
#[derive(Default)]
pub(crate) struct SourceMap {
    inclusions: Vec<Inclusion>,
    /// Where an include was looked for, and not taken from.
    pub passed_over: Vec<PathBuf>,
    /// What reading began with, so that the text can be parsed again.
    pub macros: Vec<String>,
    pub limits: Limits,
    /// Whether each file gets spare positions, so that an edit need not move the files after it.
    pub leaves_room: bool,
    end: u32,
}

impl SourceMap {
    /// Gives `file` its positions and returns the first, or `None` if there are too few left.
    pub fn add(&mut self, file: Arc<SourceFile>, included_at: Option<Span>) -> Option<u32> {
        let start = self.end;
        let spare = if self.leaves_room { file.text.len() / 4 + 4096 } else { 0 };
        // One more for the end of the file, where errors point too.
        self.end = start.checked_add(u32::try_from(file.text.len() + spare + 1).ok()?)?;
        self.inclusions.push(Inclusion { start, file, included_at });
        Some(start)
    }

    fn inclusion_at(&self, position: u32) -> Option<&Inclusion> {
        let after = self.inclusions.partition_point(|inclusion| inclusion.start <= position);
        self.inclusions.get(after.checked_sub(1)?)
    }

    pub fn root_path(&self) -> &Path {
        self.inclusions.first().map_or(Path::new(""), |root| &root.file.path)
    }

    /// The files that came from disk, each once.
    pub fn paths_on_disk(&self) -> Vec<PathBuf> {
        let (mut paths, mut seen) = (Vec::new(), rustc_hash::FxHashSet::default());
        for Inclusion { file, .. } in &self.inclusions {
            if file.on_disk && seen.insert(file.path.clone()) {
                paths.push(file.path.clone());
            }
        }
        paths
    }

    pub fn text_of(&self, path: &Path) -> Option<&[u8]> {
        let mut files = self.inclusions.iter().map(|inclusion| &inclusion.file);
        files.find(|file| file.path == path).map(|file| file.text.as_slice())
    }

    /// The text from `position` to the end of its file.
    pub fn text_from(&self, position: u32) -> &[u8] {
        match self.inclusion_at(position) {
            Some(inclusion) => &inclusion.file.text[(position - inclusion.start) as usize..],
            None => &[],
        }
    }

    /// The text from the start of its file to `position`.
    pub fn text_before(&self, position: u32) -> &[u8] {
        match self.inclusion_at(position) {
            Some(inclusion) => &inclusion.file.text[..(position - inclusion.start) as usize],
            None => &[],
        }
    }

    /// The `include` lines that led to `span`, innermost first.
    pub fn include_chain(&self, mut span: Span) -> Vec<Span> {
        let mut chain = Vec::new();
        while let Some(&Inclusion { included_at: Some(includer), .. }) =
            self.inclusion_at(span.start)
        {
            chain.push(includer);
            span = includer;
        }
        chain
    }

    pub fn path_and_line(&self, span: Span) -> (&Path, usize) {
        match self.inclusion_at(span.start) {
            Some(at) => (&at.file.path, at.file.line_at(span.start - at.start).0),
            None => (Path::new(""), 1),
        }
    }

    pub fn locate(&self, span: Span) -> Location {
        let Some(Inclusion { start, file, .. }) = self.inclusion_at(span.start) else {
            return Location::new(PathBuf::new(), 1, &[], 0..0);
        };
        let mut offset = ((span.start - start) as usize).min(file.text.len());
        // The end of a file is shown on its last line, not on the empty one after it.
        if offset == file.text.len() {
            offset = file.text.trim_ascii_end().len();
        }
        let (line, line_start) = file.line_at(offset as u32);
        let line_end =
            file.line_starts.get(line).map_or(file.text.len(), |&next| next as usize - 1);
        let text = &file.text[line_start..line_end];
        let from = offset - line_start;
        let length = match span.end.saturating_sub(span.start) {
            0 => token_length(&text[from..]),
            length => length as usize,
        };
        Location::new(file.path.clone(), line, text, from..(from + length).min(text.len()))
    }
}

#[cfg(feature = "dependencies")]
impl SourceMap {
    /// The root, and then the file of each `include` that was carried out.
    pub fn files_in_order(&self) -> Vec<Arc<SourceFile>> {
        self.inclusions.iter().map(|inclusion| inclusion.file.clone()).collect()
    }

    /// The file that holds `position`, the line from 1, and the byte in that line from 0.
    pub fn line_and_byte(&self, position: u32) -> Option<(&Path, usize, usize)> {
        let Inclusion { start, file, .. } = self.inclusion_at(position)?;
        let (line, line_start) = file.line_at(position - start);
        Some((&file.path, line, (position - start) as usize - line_start))
    }

    /// The position of a byte of a line, where the file at `path` was first included.
    pub fn position_of(&self, path: &Path, line: usize, byte: usize) -> Option<u32> {
        let Inclusion { start, file, .. } =
            self.inclusions.iter().find(|inclusion| inclusion.file.path == path)?;
        let offset = *file.line_starts.get(line.checked_sub(1)?)? as usize + byte;
        Some(start + offset.min(file.text.len()) as u32)
    }
}

/// Whether `byte` can be part of an identifier, a keyword or a number.
#[inline]
pub(crate) fn is_word_byte(byte: u8) -> bool {
    static BY_BYTE: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0_u8);
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    BY_BYTE[usize::from(byte)]
}

/// `None` if `text` does not start with valid UTF-8.
pub(crate) fn first_character(text: &[u8]) -> Option<char> {
    const LONGEST: usize = 4;
    text[..text.len().min(LONGEST)].utf8_chunks().next()?.valid().chars().next()
}

fn token_length(text: &[u8]) -> usize {
    match text {
        [first, rest @ ..] if is_word_byte(*first) || matches!(first, b'!' | b'$') => {
            1 + rest.iter().take_while(|&&byte| is_word_byte(byte)).count()
        }
        _ => first_character(text).map_or(1, char::len_utf8),
    }
}
