//! Brings a file, as any editor saved it, to UTF-8 with `\n` line ends.
//!
//! What is not valid text stays invalid: it is harmless in a comment, and the lexer reports it
//! anywhere else.

pub(super) fn normalize(bytes: Vec<u8>) -> Vec<u8> {
    let text = decode(bytes);
    if text.contains(&b'\r') { with_unix_line_ends(&text) } else { text }
}

/// Goes by the byte order mark, and takes a file without one for UTF-8.
fn decode(bytes: Vec<u8>) -> Vec<u8> {
    const NEVER_IN_UTF8: u8 = 0xFF;
    let (text, _, has_errors) = encoding_rs::UTF_8.decode(&bytes);
    if !has_errors {
        return text.into_owned().into_bytes();
    }
    // A replacement character in a string would pass for the user's own text.
    let mut marked = Vec::new();
    for valid in text.split(char::REPLACEMENT_CHARACTER) {
        marked.extend_from_slice(valid.as_bytes());
        marked.push(NEVER_IN_UTF8);
    }
    marked.pop();
    marked
}

fn with_unix_line_ends(text: &[u8]) -> Vec<u8> {
    let mut result = Vec::with_capacity(text.len());
    let mut previous = 0;
    for &byte in text {
        match (previous, byte) {
            (b'\r', b'\n') => {}
            (_, b'\r') => result.push(b'\n'),
            _ => result.push(byte),
        }
        previous = byte;
    }
    result
}
