//! Levels compressed in blocks of 4x4 pixels, as DDS and BLP2 hold them.

use super::{Image, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Blocks {
    Dxt1,
    Dxt3,
    Dxt5,
    /// Two channels, for normal maps.
    Bc5,
    Bc7,
}

impl Blocks {
    pub fn name(self) -> &'static str {
        match self {
            Self::Dxt1 => "DXT1",
            Self::Dxt3 => "DXT3",
            Self::Dxt5 => "DXT5",
            Self::Bc5 => "BC5",
            Self::Bc7 => "BC7",
        }
    }

    fn block_bytes(self) -> usize {
        if self == Self::Dxt1 { 8 } else { 16 }
    }

    pub fn level_bytes(self, size: Size) -> usize {
        size.width.div_ceil(4) as usize * size.height.div_ceil(4) as usize * self.block_bytes()
    }

    pub fn decode(self, level: &[u8], size: Size) -> Image {
        let decode_block: fn(&[u8], &mut [u8], usize) = match self {
            Self::Dxt1 => bcdec_rs::bc1,
            Self::Dxt3 => bcdec_rs::bc2,
            Self::Dxt5 => bcdec_rs::bc3,
            Self::Bc5 => bc5_as_rgba,
            Self::Bc7 => bcdec_rs::bc7,
        };
        let across = size.width.div_ceil(4) as usize;
        let pitch = across * 16;
        let mut strip = vec![0; pitch * 4];
        let mut rgba = Vec::with_capacity(size.pixels() * 4);
        for (blocks, top) in level.chunks(across * self.block_bytes()).zip((0..size.height).step_by(4)) {
            for (column, block) in blocks.chunks(self.block_bytes()).enumerate() {
                decode_block(block, &mut strip[column * 16..], pitch);
            }
            for row in strip.chunks(pitch).take((size.height - top) as usize) {
                rgba.extend_from_slice(&row[..size.width as usize * 4]);
            }
        }
        Image { width: size.width, height: size.height, rgba }
    }
}

fn bc5_as_rgba(block: &[u8], out: &mut [u8], pitch: usize) {
    let mut pairs = [0; 32];
    bcdec_rs::bc5(block, &mut pairs, 8, false);
    for (at, &[red, green]) in pairs.as_chunks().0.iter().enumerate() {
        out[at / 4 * pitch + at % 4 * 4..][..4].copy_from_slice(&[red, green, 0, 255]);
    }
}
