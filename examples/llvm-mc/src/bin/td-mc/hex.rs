//! Reads bytes that are written as numbers.

pub enum Token {
    Byte(u8),
    /// `[`, which starts bytes that are decoded by themselves.
    Open,
    Close,
    Wrong,
}

/// Each token of `text`, with its offset. `#` starts a comment.
pub fn tokens(text: &str) -> impl Iterator<Item = (usize, Token)> + '_ {
    let (bytes, mut at) = (text.as_bytes(), 0);
    let is_gap = |byte: u8| byte.is_ascii_whitespace() || byte == b',';
    std::iter::from_fn(move || loop {
        let start = at;
        at += 1;
        let token = match *bytes.get(start)? {
            b'[' => Token::Open,
            b']' => Token::Close,
            b'#' => {
                at += bytes[at..].iter().take_while(|&&byte| byte != b'\n').count();
                continue;
            }
            byte if is_gap(byte) => continue,
            _ => {
                at += bytes[at..]
                    .iter()
                    .take_while(|&&byte| !is_gap(byte) && !b"[]#".contains(&byte))
                    .count();
                number(&text[start..at])
                    .and_then(|it| it.try_into().ok())
                    .map_or(Token::Wrong, Token::Byte)
            }
        };
        return Some((start, token));
    })
}

pub fn number(text: &str) -> Option<u64> {
    let (digits, radix) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&text[2..], 16),
        [b'0', b'b' | b'B', ..] => (&text[2..], 2),
        [b'0', _, ..] => (text, 8),
        _ => (text, 10),
    };
    u64::from_str_radix(digits, radix).ok()
}
