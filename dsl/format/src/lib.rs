//! Formats TableGen the way that LLVM's files are written.
//!
//! Only blanks change. Each line keeps its number and its tokens, so line breaks are the author's,
//! and so are columns that are aligned as a table.
//!
//! ```
//! let text = "class Lamp<int watts>{\nint Watts=watts ;\n}\n";
//! assert_eq!(tdgen_format::format("a.td", text)?, "class Lamp<int watts> {\n  int Watts = watts;\n}\n");
//! # Ok::<(), tdgen_dsl::Error>(())
//! ```

mod branches;
mod indent;
mod lines;
mod spacing;
mod tables;

use std::ops::Range;
use std::path::Path;

use tdgen_dsl::Error;
use tdgen_dsl::lossless::{SyntaxTree, TokenKind};

use indent::Indenter;
use lines::{Line, Lines};

/// All of `text`, formatted. `path` is only for errors.
///
/// # Errors
///
/// If `text` has a syntax error, or is over the default limit on a source's length.
pub fn format(path: impl AsRef<Path>, text: &str) -> Result<String, Error> {
    format_lines(path, text, &|_| true)
}

/// As [`format()`], for the lines that `is_chosen`. It gets their numbers, counted from 1, and several
/// at once where code or a comment joins them. The chosen lines are fitted to those around them.
///
/// # Errors
///
/// The same, wherever in `text` they are.
pub fn format_lines(
    path: impl AsRef<Path>,
    text: &str,
    is_chosen: &dyn Fn(Range<usize>) -> bool,
) -> Result<String, Error> {
    let path = path.as_ref();
    format_as_one(path, text, is_chosen).or_else(|error| {
        branches::format_apart(text, &|text| format_as_one(path, text, is_chosen))
            .unwrap_or(Err(error))
    })
}

/// Reads both sides of an `#ifdef` one after the other.
fn format_as_one(
    path: &Path,
    text: &str,
    is_chosen: &dyn Fn(Range<usize>) -> bool,
) -> Result<String, Error> {
    let tree = SyntaxTree::parse(text)?;
    if let Some(error) = tree.diagnostics(path).into_iter().map(Error::from).reduce(Error::and) {
        return Err(error);
    }
    let Lines { mark, lines, mut words } = Lines::of(&tree);
    let is_in_table = tables::rows(&lines, &words);
    let usual_end =
        lines.first().map(|line| line.end).filter(|end| !end.is_empty()).unwrap_or("\n");

    for (line, is_row) in lines.iter().zip(is_in_table) {
        if !is_row && is_chosen(line.numbers.clone()) {
            spacing::fix(&mut words[line.words.clone()]);
        }
    }

    let (mut out, mut indenter) = (String::from(mark), Indenter::new(&lines, &words));
    for (index, line) in lines.iter().enumerate() {
        let is_formatted = is_chosen(line.numbers.clone());
        let indent = indenter.place(index, is_formatted);
        if is_formatted {
            write(line, &words, indent, &mut out);
            out += if line.end.is_empty() && !line.words.is_empty() { usual_end } else { line.end };
        } else {
            out.extend([&text[line.bytes.clone()], line.end]);
        }
    }
    Ok(out)
}

fn write(line: &Line<'_>, words: &[lines::Word<'_>], indent: usize, out: &mut String) {
    for (position, word) in words[line.words.clone()].iter().enumerate() {
        out.extend(std::iter::repeat_n(' ', if position == 0 { indent } else { word.gap }));
        let is_comment = word.kind == TokenKind::LineComment;
        out.push_str(if is_comment { word.text.trim_end_matches([' ', '\t']) } else { word.text });
    }
}
