//! BLP's JPEG levels, whose channels are blue, green, red and alpha with no colour transform.

use std::borrow::Cow;

use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{Image, MAX_TEXTURE_SIDE, Size};

const START_OF_IMAGE: &[u8] = b"\xff\xd8";
pub(super) const END_OF_IMAGE: &[u8] = b"\xff\xd9";

/// A block of 64 pixels takes at least one bit.
const MOST_PIXELS_PER_BYTE: usize = 64 * 8;

#[derive(Clone, Debug)]
pub(super) struct Jpeg<'a> {
    /// The bytes with which every level's stream begins.
    pub header: &'a [u8],
}

impl Jpeg<'_> {
    pub fn decode(&self, level: &[u8], size: Size) -> Result<Image, String> {
        decode(&self.stream(level), size)
    }

    fn stream<'a>(&self, level: &'a [u8]) -> Cow<'a, [u8]> {
        if self.header.is_empty() {
            return level.into();
        }
        // Some writers store the tables as a closed stream of their own, and open another in each level.
        match (self.header.strip_suffix(END_OF_IMAGE), level.strip_prefix(START_OF_IMAGE)) {
            (Some(tables), Some(frame)) => [tables, frame].concat().into(),
            _ => [self.header, level].concat().into(),
        }
    }
}

fn decode(stream: &[u8], size: Size) -> Result<Image, String> {
    let limit = MAX_TEXTURE_SIDE as usize;
    let options = DecoderOptions::new_fast().set_max_width(limit).set_max_height(limit);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(stream), options);
    decoder.decode_headers().map_err(complaint)?;
    let (Some((width, height)), Some(stored)) = (decoder.dimensions(), decoder.input_colorspace()) else {
        return Err("no frame header".into());
    };
    // A larger frame is cropped: one common writer stops halving a level too early.
    if width < size.width as usize || height < size.height as usize {
        return Err(format!("a {width}x{height} frame is smaller than the texture"));
    }
    if width * height > stream.len().saturating_mul(MOST_PIXELS_PER_BYTE) {
        return Err(format!("too few bytes for a {width}x{height} frame"));
    }

    // Asking for the stored colour space keeps the decoder from converting anything.
    decoder.set_options(options.jpeg_set_out_colorspace(stored));
    let mut samples = decoder.decode().map_err(complaint)?;
    let channels = stored.num_components();
    if (width, height) != (size.width as usize, size.height as usize) {
        let rows = samples.chunks(width * channels).take(size.height as usize);
        samples = rows.flat_map(|row| &row[..size.width as usize * channels]).copied().collect();
    }
    match channels {
        4 => {
            swap_red_and_blue(&mut samples);
            Ok(Image { width: size.width, height: size.height, rgba: samples })
        }
        3 => Ok(size.filled_with(samples.as_chunks().0.iter().map(|&[b, g, r]| [r, g, b, 255]).collect())),
        1 => Ok(size.filled_with(samples.iter().map(|&grey| [grey, grey, grey, 255]).collect())),
        _ => Err(format!("a frame of {channels} channels")),
    }
}

fn complaint(error: DecodeErrors) -> String {
    if error.is_recoverable_eof() {
        return "its JPEG stream ends before the picture is complete".into();
    }
    error.to_string().trim().to_owned()
}

fn swap_red_and_blue(samples: &mut [u8]) {
    for pixel in samples.as_chunks_mut::<4>().0 {
        let word = u32::from_le_bytes(*pixel);
        *pixel = (word & 0xff00_ff00 | (word & 0x00ff_00ff).rotate_left(16)).to_le_bytes();
    }
}
