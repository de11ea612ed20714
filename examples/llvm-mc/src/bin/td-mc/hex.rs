//! Reads bytes that are written as numbers.

pub enum Token {
    Byte(u8),
    /// `[`, which starts bytes that are decoded by themselves.
    Open,
    Close,
    Wrong,
}

/// The value of each hexadecimal digit. A table spares the branches that random digits mislead.
const DIGITS: [Option<u8>; 256] = {
    let (mut digits, mut byte) = ([None; 256], 0_u8);
    while byte.is_ascii() {
        if let Some(digit) = (byte as char).to_digit(16) {
            digits[byte as usize] = Some(digit as u8);
        }
        byte += 1;
    }
    digits
};

/// Each token of a text, with its offset. `#` starts a comment.
pub struct Tokens<'t> {
    text: &'t str,
    at: usize,
}

impl<'t> Tokens<'t> {
    pub fn of(text: &'t str) -> Self {
        Tokens { text, at: 0 }
    }

    /// Takes the bytes from here on that are written in the usual way, as nearly all are.
    pub fn take_usual_bytes(&mut self, taken: &mut Vec<u8>) {
        const LENGTH: usize = " 0x00".len();
        let before = taken.len();
        for written in self.text.as_bytes()[self.at..].chunks_exact(LENGTH) {
            let &[b' ' | b'\n' | b',', b'0', b'x', high, low] = written else { break };
            let (Some(high), Some(low)) = (DIGITS[usize::from(high)], DIGITS[usize::from(low)])
            else {
                break;
            };
            taken.push(high << 4 | low);
        }
        // The last may be only the start of a longer word, so it is left to be read again.
        taken.truncate(before.max(taken.len().saturating_sub(1)));
        self.at += (taken.len() - before) * LENGTH;
    }

    fn skip_while(&mut self, is_skipped: impl Fn(u8) -> bool) {
        self.at +=
            self.text.as_bytes()[self.at..].iter().take_while(|&&byte| is_skipped(byte)).count();
    }
}

impl Iterator for Tokens<'_> {
    type Item = (usize, Token);

    fn next(&mut self) -> Option<(usize, Token)> {
        let is_gap = |byte: u8| byte.is_ascii_whitespace() || byte == b',';
        loop {
            let (start, first) = (self.at, *self.text.as_bytes().get(self.at)?);
            self.at += 1;
            let token = match first {
                b'[' => Token::Open,
                b']' => Token::Close,
                b'#' => {
                    self.skip_while(|byte| byte != b'\n');
                    continue;
                }
                byte if is_gap(byte) => continue,
                _ => {
                    self.skip_while(|byte| !is_gap(byte) && !b"[]#".contains(&byte));
                    let byte = number(&self.text[start..self.at]).and_then(|it| it.try_into().ok());
                    byte.map_or(Token::Wrong, Token::Byte)
                }
            };
            return Some((start, token));
        }
    }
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
