//! Numbers may be written signed or unsigned: in 8 bits, 255 is -1.

/// How many bits of an `i64` lie above `width`. A width of 0 is one that is not known.
fn spare_bits(width: u32) -> u32 {
    if width == 0 { 0 } else { i64::BITS.saturating_sub(width) }
}

/// The low `width` bits of `number`, sign-extended.
pub(crate) fn sign_extended(number: i64, width: u32) -> i64 {
    number << spare_bits(width) >> spare_bits(width)
}

pub fn fits(number: i64, width: u32) -> bool {
    sign_extended(number, width) == number || number >> width == 0
}
