//! TGA and PNG, which the `image` crate decodes.

use std::io::{Cursor, ErrorKind, Read};
use std::iter;

use image::codecs::png::PngDecoder;
use image::codecs::tga::TgaDecoder;
use image::{DynamicImage, ImageDecoder, ImageError, ImageResult};

use super::{Codec, Image, Size, Texture, TextureError, TextureFormat, cut_off};

const TGA_HEADER_BYTES: usize = 18;
const TGA_KIND: usize = 2;
const TGA_DESCRIPTOR: usize = 17;
/// The descriptor's count of alpha bits.
const TGA_ALPHA_BITS: u8 = 0x0f;

/// TGA has no signature, so its header is judged by the few values that its fields can take.
pub(super) fn looks_like_tga(bytes: &[u8]) -> bool {
    matches!(
        bytes.first_chunk::<TGA_HEADER_BYTES>(),
        Some([_, 0 | 1, 1..=3 | 9..=11, .., 8 | 15 | 16 | 24 | 32, _])
    )
}

pub(super) fn parse(bytes: &[u8], format: TextureFormat) -> Result<Texture<'_>, TextureError> {
    let decoder = decoder(bytes, format).map_err(|error| explain(bytes, &error, "header"))?;
    let (width, height) = decoder.dimensions();
    let size = Size::new(width, height)?;
    let (encoding, most_pixels_per_byte) = match (format, bytes[TGA_KIND]) {
        (TextureFormat::Png, _) => ("deflate", 8 * 1032),
        (_, 1..=3) => ("uncompressed", 1),
        _ => ("run-length", 64),
    };
    if size.pixels() > bytes.len().saturating_mul(most_pixels_per_byte) {
        return Err(cut_off(bytes, "pixels"));
    }
    let alpha = decoder.color_type().has_alpha();
    let levels = iter::once(0..bytes.len()).collect();
    Ok(Texture { bytes, format, size, alpha, codec: Codec::Common(encoding), levels })
}

pub(super) fn decode(bytes: &[u8], format: TextureFormat) -> Result<Image, TextureError> {
    let decoded = decoder(bytes, format).and_then(DynamicImage::from_decoder);
    let pixels = decoded.map_err(|error| explain(bytes, &error, "pixels"))?.into_rgba8();
    let mut image = Image { width: pixels.width(), height: pixels.height(), rgba: pixels.into_raw() };
    // A blank fourth byte that the header does not call alpha is padding.
    if format == TextureFormat::Tga && bytes[TGA_DESCRIPTOR] & TGA_ALPHA_BITS == 0 && image.is_invisible() {
        image.make_opaque();
    }
    Ok(image)
}

fn decoder(bytes: &[u8], format: TextureFormat) -> ImageResult<Box<dyn ImageDecoder + '_>> {
    if format == TextureFormat::Png {
        return Ok(Box::new(PngDecoder::new(Cursor::new(bytes))?));
    }
    let (header, rest) = bytes.split_at(TGA_HEADER_BYTES);
    let mut header = header.to_vec();
    // Writers miscount the alpha bits of colour images, whose depth says all that is needed.
    if !matches!(header[TGA_KIND], 3 | 11) {
        header[TGA_DESCRIPTOR] &= !TGA_ALPHA_BITS;
    }
    Ok(Box::new(TgaDecoder::new(Cursor::new(header).chain(rest))?))
}

fn explain(bytes: &[u8], error: &ImageError, part: &'static str) -> TextureError {
    match error {
        ImageError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => cut_off(bytes, part),
        _ => TextureError::Damaged { offset: 0, reason: error.to_string() },
    }
}
