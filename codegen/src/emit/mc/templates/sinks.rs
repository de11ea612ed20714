/// Where the pieces of an instruction go.
trait Sink {
    fn text(&mut self, piece: Piece, text: &str) -> fmt::Result;

    fn stored(&mut self, piece: Piece, text: Text) -> fmt::Result {
        self.text(piece, text.as_str())
    }

    /// The mnemonic, and what follows it up to the first operand.
    fn start(&mut self, text: Text) -> fmt::Result {
        let (mnemonic, rest) = split_word(text.as_str());
        self.text(Piece::Mnemonic, mnemonic)?;
        self.text(Piece::Text, rest)
    }

    /// The name of an operand that can be left out starts with its comma.
    fn name(&mut self, piece: Piece, text: Text) -> fmt::Result {
        let name = text.as_str().trim_start_matches([',', ' ']);
        self.text(Piece::Text, &text.as_str()[..text.as_str().len() - name.len()])?;
        self.text(piece, name)
    }

    fn number(&mut self, piece: Piece, digits: Digits) -> fmt::Result {
        let mut bytes = [0; Digits::ROOM];
        let length = digits.write(&mut bytes);
        self.text(piece, ::core::str::from_utf8(&bytes[..length]).map_err(|_| fmt::Error)?)
    }
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.') || !byte.is_ascii()
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().position(|byte| !is_in_word(byte)).unwrap_or(text.len()))
}

struct Pieces<F>(F);

impl<F: FnMut(Piece, &str) -> fmt::Result> Sink for Pieces<F> {
    fn text(&mut self, piece: Piece, text: &str) -> fmt::Result {
        if text.is_empty() {
            return Ok(());
        }
        (self.0)(piece, text)
    }
}

struct Plain<'o, W>(&'o mut W);

impl<W: fmt::Write> Sink for Plain<'_, W> {
    fn text(&mut self, _: Piece, text: &str) -> fmt::Result {
        self.0.write_str(text)
    }

    fn start(&mut self, text: Text) -> fmt::Result {
        self.0.write_str(text.as_str())
    }

    fn name(&mut self, _: Piece, text: Text) -> fmt::Result {
        self.0.write_str(text.as_str())
    }
}

struct Bytes<'r> {
    room: &'r mut [u8],
    length: usize,
}

impl fmt::Write for Bytes<'_> {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let room = self.room.get_mut(self.length..self.length + text.len()).ok_or(fmt::Error)?;
        room.copy_from_slice(text.as_bytes());
        self.length += text.len();
        Ok(())
    }
}

/// A number to write.
#[derive(Clone, Copy)]
struct Digits {
    magnitude: u64,
    is_negative: bool,
    is_hex: bool,
}

impl Digits {
    /// For a sign, and 20 digits or a prefix and 16.
    const ROOM: usize = 24;

    #[inline]
    fn of(magnitude: u64, is_negative: bool) -> Self {
        Digits { magnitude, is_negative, is_hex: false }
    }

    #[inline]
    fn decimal(number: i64) -> Self {
        Digits::of(number.unsigned_abs(), number < 0)
    }

    #[inline]
    fn hex(magnitude: u64, is_negative: bool) -> Self {
        Digits { magnitude, is_negative, is_hex: true }
    }

    /// Returns how many bytes it takes.
    #[inline(always)]
    fn write(self, room: &mut [u8; Self::ROOM]) -> usize {
        room[0] = b'-';
        let start = usize::from(self.is_negative);
        if self.is_hex || self.magnitude >= 100_000_000 {
            return start + self.write_any(&mut room[start..]);
        }
        // Eight digits at once, in the bytes of one word, so that no branch depends on their count.
        let halves = (self.magnitude / 10_000) | (self.magnitude % 10_000) << 32;
        let hundreds = (halves * 10_486) >> 20 & 0x7F_0000_007F;
        let pairs = hundreds | (halves - hundreds * 100) << 16;
        let tens = (pairs * 103) >> 10 & 0xF_000F_000F_000F;
        let digits = tens | (pairs - tens * 10) << 8;
        let zeros = (digits | 1 << 56).trailing_zeros() / 8;
        let text = (digits | 0x3030_3030_3030_3030) >> (zeros * 8);
        room[start..start + 8].copy_from_slice(&text.to_le_bytes());
        start + 8 - zeros as usize
    }

    fn write_any(self, room: &mut [u8]) -> usize {
        let mut rest = self.magnitude;
        let (prefix, count) = if self.is_hex {
            (HEX_PREFIX, rest.max(1).ilog2() / 4 + 1)
        } else {
            ("", rest.max(1).ilog10() + 1)
        };
        room[..prefix.len()].copy_from_slice(prefix.as_bytes());
        for place in room[prefix.len()..][..count as usize].iter_mut().rev() {
            let digit;
            (rest, digit) =
                if self.is_hex { (rest / 16, rest % 16) } else { (rest / 10, rest % 10) };
            *place = b"0123456789abcdef"[digit as usize];
        }
        prefix.len() + count as usize
    }
}
