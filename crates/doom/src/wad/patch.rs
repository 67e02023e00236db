//! Pixels: flats, patches and PNG files.

use super::{offset_at, signed_at};

/// The widest and tallest picture that is decoded.
const LARGEST_SIDE: u32 = 4096;

pub(super) type Palette = [[u8; 3]; 256];

/// A flat or wall texture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// Texels in a row.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// Red, green, blue and alpha, row by row from the top. Alpha is 0 where no patch covers a texel.
    pub pixels: Vec<[u8; 4]>,
}

impl Picture {
    pub(super) fn clear(width: i16, height: i16) -> Option<Self> {
        let side = |side| u32::try_from(side).ok().filter(|side| (1..=LARGEST_SIDE).contains(side));
        let (width, height) = (side(width)?, side(height)?);
        Some(Self { width, height, pixels: vec![[0; 4]; (width * height) as usize] })
    }

    pub(super) fn png(lump: &[u8]) -> Option<Self> {
        let mut reader = image::ImageReader::with_format(std::io::Cursor::new(lump), image::ImageFormat::Png);
        let mut limits = image::Limits::default();
        (limits.max_image_width, limits.max_image_height) = (Some(LARGEST_SIDE), Some(LARGEST_SIDE));
        reader.limits(limits);
        let image = reader.decode().ok()?.into_rgba8();
        Some(Self { width: image.width(), height: image.height(), pixels: image.as_chunks().0.to_vec() })
    }

    /// A flat is a bare square of palette indices. Heretic and Hexen add rows to some, which are never seen.
    pub(super) fn flat(lump: &[u8], palette: &Palette) -> Option<Self> {
        let side = lump.len().isqrt();
        let side = if side * side == lump.len() { side } else { 64 };
        let pixels =
            lump.get(..side * side).filter(|_| side > 0)?.iter().map(|&index| opaque(palette, index));
        Some(Self { width: side as u32, height: side as u32, pixels: pixels.collect() })
    }

    /// A patch is columns of posts: a row, a length, and that many palette indices between two spare bytes.
    pub(super) fn patch(lump: &[u8], palette: &Palette) -> Option<Self> {
        let header = lump.get(..8)?;
        let mut picture = Self::clear(signed_at(header, 0), signed_at(header, 2))?;
        let width = picture.width as usize;
        for x in 0..width {
            let mut posts = lump.get(offset_at(lump, 8 + 4 * x)?..)?;
            let mut above = None;
            while let &[row @ ..=254, length, _, ref rest @ ..] = posts {
                // In a tall patch, a row that does not advance counts from the post above.
                let row = usize::from(row);
                let top = above.filter(|&above| row <= above).unwrap_or(0) + row;
                let column = picture.pixels.iter_mut().skip(top * width + x).step_by(width);
                for (pixel, &index) in column.zip(rest.get(..length.into())?) {
                    *pixel = opaque(palette, index);
                }
                (above, posts) = (Some(top), rest.get(usize::from(length) + 1..)?);
            }
        }
        Some(picture)
    }

    /// Draws `patch` with its top left corner at `left`, `top`.
    pub(super) fn draw(&mut self, patch: &Self, left: i16, top: i16) {
        for (y, row) in (i32::from(top)..).zip(patch.pixels.chunks(patch.width as usize)) {
            for (x, &pixel) in (i32::from(left)..).zip(row) {
                if pixel[3] != 0
                    && (0..self.width as i32).contains(&x)
                    && (0..self.height as i32).contains(&y)
                {
                    self.pixels[(y * self.width as i32 + x) as usize] = pixel;
                }
            }
        }
    }
}

fn opaque(palette: &Palette, index: u8) -> [u8; 4] {
    let [red, green, blue] = palette[usize::from(index)];
    [red, green, blue, 255]
}
