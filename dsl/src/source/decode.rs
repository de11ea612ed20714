//! Brings a file, as any editor saved it, to UTF-8 with `\n` line ends.
//!
//! Bytes that are not UTF-8 stay: they are harmless in a comment, and the preprocessor reports
//! them anywhere else.

pub(super) fn normalize(bytes: Vec<u8>) -> Vec<u8> {
    let text = match bytes.as_slice() {
        [0xEF, 0xBB, 0xBF, rest @ ..] => rest.to_vec(),
        [0xFF, 0xFE, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        _ => bytes,
    };
    if text.contains(&b'\r') { with_unix_line_ends(&text) } else { text }
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Vec<u8> {
    /// Never part of UTF-8, so a broken character is reported like any other bad byte.
    const INVALID: u8 = 0xFF;
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = Vec::with_capacity(pairs.len());
    for decoded in char::decode_utf16(pairs.iter().copied().map(unit)) {
        match decoded {
            Ok(character) => text.extend(character.encode_utf8(&mut [0; 4]).bytes()),
            Err(_) => text.push(INVALID),
        }
    }
    text.extend(odd_byte.iter().map(|_| INVALID));
    text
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
