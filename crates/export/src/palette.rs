//! One palette for a whole animation, and a dither that stands still, so that nothing flickers.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use quantette::{
    PaletteSize,
    deps::palette::Srgb,
    wu::{BinnerU8x3, WuU8x3},
};
use riser_frame::Image;

/// The index that shows what is behind it.
pub const CLEAR: u8 = 0;

/// The index of the background's exact colour.
const BACKGROUND: u8 = 1;

/// Colours are looked up by this many bits of each channel.
const BITS: u32 = 6;

const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

pub struct Palette {
    colors: Vec<[u8; 3]>,
    background: Option<[u8; 4]>,
    /// The nearest index for each cell of the colour cube, or [`CLEAR`] until it is first needed.
    nearest: Vec<AtomicU8>,
}

impl Palette {
    /// The palette that suits some frames of an animation.
    pub fn new(samples: &[Image], background: Option<[u8; 3]>) -> Self {
        let backdrop = background.map(|[red, green, blue]| [red, green, blue, 255]);
        let shown = samples
            .iter()
            .flat_map(Image::pixels)
            .filter(|&&pixel| Some(pixel) != backdrop && pixel[3] >= 16);
        let pixels: Vec<_> = shown.map(|&[red, green, blue, _]| Srgb::new(red, green, blue)).collect();
        let chosen = WuU8x3::run_slice(&pixels, BinnerU8x3::rgb())
            .map(|wu| wu.palette(PaletteSize::from_u8_clamped(254)));
        let mut colors = vec![background.unwrap_or_default(); 2];
        colors.extend(
            chosen
                .iter()
                .flat_map(|palette| palette.iter())
                .map(|color| [color.red, color.green, color.blue]),
        );
        Self {
            colors,
            background: backdrop,
            nearest: (0..1 << (3 * BITS)).map(|_| AtomicU8::new(CLEAR)).collect(),
        }
    }

    pub fn bytes(&self) -> &[u8] {
        self.colors.as_flattened()
    }

    /// The index of each pixel. Partial alpha becomes a pattern of clear pixels, which keeps glows.
    pub fn indices(&self, picture: &Image) -> Vec<u8> {
        let mut indices = Vec::with_capacity(picture.pixels().len());
        for (line, pattern) in
            picture.pixels().chunks(picture.size().width() as usize).zip(BAYER.iter().cycle())
        {
            indices.extend(line.iter().enumerate().map(|(x, &pixel)| match (pixel, pattern[x % 4]) {
                _ if Some(pixel) == self.background => BACKGROUND,
                ([.., alpha], level) if alpha < level * 16 + 8 => CLEAR,
                ([red, green, blue, _], level) => {
                    self.index([red, green, blue].map(|it| it.saturating_add_signed(level as i8 / 2 - 4)))
                }
            }));
        }
        indices
    }

    #[inline]
    fn index(&self, color: [u8; 3]) -> u8 {
        let cell = &self.nearest
            [color.iter().fold(0, |cell, &channel| cell << BITS | usize::from(channel >> (8 - BITS)))];
        match cell.load(Relaxed) {
            CLEAR => {
                // Threads that race here work out the same answer.
                let found = self.search(color.map(|channel| channel & !3 | 2));
                cell.store(found, Relaxed);
                found
            }
            known => known,
        }
    }

    #[cold]
    fn search(&self, wanted: [u8; 3]) -> u8 {
        let error = |color: &[u8; 3]| -> u32 {
            (0..3).map(|it| u32::from(color[it].abs_diff(wanted[it])).pow(2) * [3, 4, 2][it]).sum()
        };
        let scored = self.colors.iter().zip(0u32..).skip(1).map(|(color, index)| error(color) << 8 | index);
        scored.min().map_or(BACKGROUND, |best| best as u8)
    }
}
