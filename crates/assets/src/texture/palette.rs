//! BLP's paletted levels: an index for each pixel, then a plane of alpha.

use super::{Image, Size};

#[derive(Clone, Debug)]
pub(super) struct Palette<'a> {
    /// Blue, green, red and an unused byte for each entry. Some files stop at the last one they use.
    colours: &'a [u8],
    alpha_bits: usize,
}

impl<'a> Palette<'a> {
    /// Where the declared depth is not a real one, or level 0 has no room for such a plane, the room
    /// that it does have decides.
    pub fn new(colours: &'a [u8], declared_depth: u8, size: Size, level_bytes: usize) -> Self {
        let declared = Self { colours, alpha_bits: declared_depth.into() };
        let real = matches!(declared_depth, 0 | 1 | 4 | 8);
        if real && level_bytes >= declared.level_bytes(size) {
            return declared;
        }
        let mut others = [8, 4, 1, 0].into_iter().map(|alpha_bits| Self { colours, alpha_bits });
        let fitting = others.find(|palette| level_bytes >= palette.level_bytes(size));
        fitting.unwrap_or(if real { declared } else { Self { colours, alpha_bits: 0 } })
    }

    pub fn has_alpha(&self) -> bool {
        self.alpha_bits != 0
    }

    pub fn level_bytes(&self, size: Size) -> usize {
        size.pixels() + (size.pixels() * self.alpha_bits).div_ceil(8)
    }

    pub fn decode(&self, level: &[u8], size: Size) -> Image {
        let base_alpha = if self.has_alpha() { 0 } else { 255 };
        let mut table = [0; 256];
        for (entry, &[b, g, r, _]) in table.iter_mut().zip(self.colours.as_chunks().0) {
            *entry = u32::from_le_bytes([r, g, b, base_alpha]);
        }
        let pixel = |index: u8, alpha: u8| (table[usize::from(index)] | u32::from(alpha) << 24).to_le_bytes();
        let (indices, plane) = level.split_at(size.pixels());
        size.filled_with(match self.alpha_bits {
            0 => indices.iter().map(|&index| pixel(index, 0)).collect(),
            8 => indices.iter().zip(plane).map(|(&index, &alpha)| pixel(index, alpha)).collect(),
            bits => {
                let full = (1 << bits) - 1;
                let scale = 255 / full;
                let alpha = |at: usize| (plane[at * bits / 8] >> (at * bits % 8) & full) * scale;
                indices.iter().enumerate().map(|(at, &index)| pixel(index, alpha(at))).collect()
            }
        })
    }
}
