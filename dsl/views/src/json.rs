//! JSON with nothing in it that a terminal would obey.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{CharEscape, Formatter, Serializer};
use tdgen_dsl::{Diagnostic, Location};

use crate::text::is_unprintable;

/// Writes `value` on one line. Each control character is spelt as in `\u000a`, and so is each
/// character that ends a line or turns the text after it around.
///
/// ```
/// let mut json = Vec::new();
/// tdgen_views::json::write(&mut json, &["a\u{202E}b"])?;
/// assert_eq!(json, br#"["a\u202eb"]"#);
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
///
/// If `out` fails, or `value` cannot be JSON.
pub fn write(out: impl Write, value: &(impl Serialize + ?Sized)) -> io::Result<()> {
    Ok(value.serialize(&mut Serializer::with_formatter(out, TerminalSafe))?)
}

/// Writes `diagnostic` as one object, with the members that `docs/command.md` describes.
///
/// # Errors
///
/// If `out` fails.
pub fn write_diagnostic(out: impl Write, diagnostic: &Diagnostic) -> io::Result<()> {
    let rendered = Some(diagnostic.to_string());
    write(out, &DiagnosticObject { rendered, ..DiagnosticObject::new(diagnostic) })
}

/// Members may be added, but never changed.
#[derive(Serialize)]
struct DiagnosticObject<'d> {
    severity: String,
    message: &'d str,
    location: Option<LocationObject<'d>>,
    notes: Vec<DiagnosticObject<'d>>,
    /// A note has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    rendered: Option<String>,
}

impl<'d> DiagnosticObject<'d> {
    fn new(diagnostic: &'d Diagnostic) -> Self {
        DiagnosticObject {
            severity: diagnostic.severity().to_string(),
            message: diagnostic.message(),
            location: diagnostic.location().map(LocationObject::new),
            notes: diagnostic.notes().iter().map(DiagnosticObject::new).collect(),
            rendered: None,
        }
    }
}

#[derive(Serialize)]
struct LocationObject<'d> {
    file: Cow<'d, str>,
    line: usize,
    column: usize,
    end_column: usize,
}

impl<'d> LocationObject<'d> {
    fn new(location: &'d Location) -> Self {
        let width = location.line_text()[location.marked()].chars().count();
        LocationObject {
            file: location.path().to_string_lossy(),
            line: location.line(),
            column: location.column(),
            end_column: location.column() + width,
        }
    }
}

struct TerminalSafe;

impl Formatter for TerminalSafe {
    /// Gets the text that JSON itself would leave as it is.
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        const DELETE: u8 = 0x7f;
        let bytes = fragment.as_bytes();
        if bytes.is_ascii() && !bytes.contains(&DELETE) {
            return out.write_all(bytes);
        }
        for character in fragment.chars() {
            if is_unprintable(character) {
                write_code_point(out, character)?;
            } else {
                out.write_all(character.encode_utf8(&mut [0; 4]).as_bytes())?;
            }
        }
        Ok(())
    }

    fn write_char_escape<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        escape: CharEscape,
    ) -> io::Result<()> {
        match escape {
            CharEscape::Quote => out.write_all(b"\\\""),
            CharEscape::ReverseSolidus => out.write_all(b"\\\\"),
            CharEscape::Solidus => out.write_all(b"/"),
            CharEscape::Backspace => write_code_point(out, '\x08'),
            CharEscape::FormFeed => write_code_point(out, '\x0c'),
            CharEscape::LineFeed => write_code_point(out, '\n'),
            CharEscape::CarriageReturn => write_code_point(out, '\r'),
            CharEscape::Tab => write_code_point(out, '\t'),
            CharEscape::AsciiControl(byte) => write_code_point(out, byte.into()),
        }
    }
}

fn write_code_point(out: &mut (impl Write + ?Sized), character: char) -> io::Result<()> {
    write!(out, "\\u{:04x}", u32::from(character))
}
