//! Uncompressed levels whose channels are bit fields of each pixel.

use super::{Image, Size};

#[derive(Clone, Debug)]
pub(super) struct Packed {
    /// From 1 to 4.
    pub pixel_bytes: usize,
    /// The bits of red, green, blue and alpha; zero for a channel that is absent.
    pub masks: [u32; 4],
}

impl Packed {
    pub const RGBA: Self = Self { pixel_bytes: 4, masks: [0xff, 0xff00, 0xff_0000, 0xff00_0000] };

    pub fn bgra(alpha: bool) -> Self {
        Self { pixel_bytes: 4, masks: [0xff_0000, 0xff00, 0xff, if alpha { 0xff00_0000 } else { 0 }] }
    }

    pub fn decode(&self, level: &[u8], size: Size) -> Image {
        let [red, green, blue, alpha] = self.masks;
        let pixels = level.chunks_exact(self.pixel_bytes).map(|bytes| {
            let word = bytes.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte));
            [
                channel(word, red, 0),
                channel(word, green, 0),
                channel(word, blue, 0),
                channel(word, alpha, 255),
            ]
        });
        size.filled_with(pixels.collect())
    }
}

fn channel(word: u32, mask: u32, absent: u8) -> u8 {
    if mask == 0 {
        return absent;
    }
    let [value, full] = [word & mask, mask].map(|bits| u64::from(bits >> mask.trailing_zeros()));
    (if full == 255 { value } else { (value * 255 + full / 2) / full }) as u8
}
