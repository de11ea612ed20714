//! The patterns of bits that the immediates of logical instructions stand for.

/// `count` is from 1 to 64.
pub fn ones(count: u32) -> u64 {
    u64::MAX >> (64 - count)
}

pub fn sign_extended(bits: u64, width: u32) -> i64 {
    (bits as i64) << (64 - width) >> (64 - width)
}

/// A run of ones, rotated within an element, which is repeated. `field` is `N:immr:imms`.
pub fn bit_mask(field: i64) -> Option<u64> {
    let (wide, rotation, length) = (field >> 12 & 1, (field >> 6 & 63) as u32, (field & 63) as u32);
    // The element's size is told by where the ones at the top of `imms` end.
    let size = 1 << ((wide as u32) << 6 | !length & 63).checked_ilog2()?;
    let (length, rotation) = (length % size + 1, rotation % size);
    (length < size).then(|| (ones(length) * (u64::MAX / ones(size))).rotate_right(rotation))
}

/// Whether `field` stands for a mask that is the same in each element of `width` bits.
pub fn repeats(field: i64, width: u32) -> bool {
    bit_mask(field).is_some_and(|mask| mask.rotate_right(width) == mask)
}

/// Whether `dup` can make the mask too, from a signed byte that may be shifted by 8.
pub fn is_duplicable(field: i64) -> bool {
    let fits = |width| {
        let element = sign_extended(bit_mask(field).unwrap_or(0), width);
        i8::try_from(element).is_ok() || element % 256 == 0 && i16::try_from(element).is_ok()
    };
    [8, 16, 32, 64].into_iter().any(|width| repeats(field, width) && fits(width))
}

/// Whether `movz` can make `value`: only one of its quarters of 16 bits is not 0.
pub fn is_one_quarter(value: u64) -> bool {
    [0, 16, 32, 48].into_iter().any(|shift| value & !(0xFFFF << shift) == 0)
}
