//! Surfaces of one or two dimensions.

/// Rows of bytes.
pub struct Surface {
    pub row_size: usize,
    pub bytes: Vec<u8>,
}

impl Surface {
    /// The `size` bytes at a byte of a row. Outside the surface, `mode` decides.
    pub(super) fn texel(&mut self, place: &[i32], size: usize, mode: &str) -> Option<&mut [u8]> {
        let (x, y) = (place[0], place.get(1).copied().unwrap_or(0));
        assert!(x % size as i32 == 0, "a texel of {size} bytes at {x} is not aligned");
        let (last_x, last_y) = (self.row_size - size, self.bytes.len() / self.row_size - 1);
        let nearest = (x.clamp(0, last_x as i32), y.clamp(0, last_y as i32));
        if nearest != (x, y) && mode != "clamp" {
            assert!(mode == "zero", "({x}, {y}) is outside the surface");
            return None;
        }
        Some(&mut self.bytes[nearest.1 as usize * self.row_size + nearest.0 as usize..][..size])
    }
}
