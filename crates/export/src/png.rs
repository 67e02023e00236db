//! PNG and animated PNG.

use std::io::{self, Write};

use png::{ColorType, Compression, Encoder, Filter, Writer};
use riser_frame::{Image, Size};

use crate::{MAKER, Timing, change::Area};

fn encoder<W: Write>(out: W, size: Size, opaque: bool) -> io::Result<Encoder<'static, W>> {
    let mut encoder = Encoder::new(out, size.width(), size.height());
    encoder.set_color(if opaque { ColorType::Rgb } else { ColorType::Rgba });
    encoder.set_compression(Compression::Fast);
    encoder.set_filter(Filter::Paeth);
    encoder.add_text_chunk("Software".into(), MAKER.into())?;
    Ok(encoder)
}

/// The bytes of some lines of pixels, without alpha if they are `opaque`.
fn samples<'a>(lines: impl Iterator<Item = &'a [[u8; 4]]>, opaque: bool) -> Vec<u8> {
    let mut bytes = Vec::new();
    for line in lines {
        if opaque {
            // Each whole pixel is one store, whose last byte the next one overwrites.
            let start = bytes.len();
            bytes.resize(start + line.len() * 3 + 1, 0);
            for (pixel, at) in line.iter().zip((start..).step_by(3)) {
                bytes[at..at + 4].copy_from_slice(pixel);
            }
            bytes.pop();
        } else {
            bytes.extend_from_slice(line.as_flattened());
        }
    }
    bytes
}

/// Writes a picture as PNG, with an alpha channel only if it needs one.
pub fn write_png(out: impl Write, picture: &Image) -> io::Result<()> {
    let opaque =
        picture.pixels().iter().fold(u32::MAX, |all, &pixel| all & u32::from_le_bytes(pixel)) >> 24 == 255;
    let mut writer = encoder(out, picture.size(), opaque)?.write_header()?;
    writer.write_image_data(&samples([picture.pixels()].into_iter(), opaque))?;
    Ok(writer.finish()?)
}

/// Writes a looping animated PNG, frame by frame.
pub struct Apng<W: Write> {
    writer: Writer<W>,
    timing: Timing,
    opaque: bool,
    written: u32,
    last: Image,
}

impl<W: Write> Apng<W> {
    /// Starts an animation. If it is `opaque`, alpha is left out.
    pub fn new(out: W, size: Size, timing: Timing, opaque: bool) -> io::Result<Self> {
        let mut encoder = encoder(out, size, opaque)?;
        encoder.set_animated(timing.frames(), 0)?;
        Ok(Self { writer: encoder.write_header()?, timing, opaque, written: 0, last: Image::default() })
    }

    /// Adds the next frames. Only the part of each that changed is stored.
    pub fn add(&mut self, pictures: &[Image]) -> io::Result<()> {
        for (index, picture) in pictures.iter().enumerate() {
            let (width, before) =
                (picture.size().width() as usize, pictures[..index].last().unwrap_or(&self.last));
            let area = match self.written {
                0 => Area::whole(width, picture.size().height() as usize),
                _ => Area::of_change(before.pixels(), picture.pixels(), width),
            };
            self.writer.reset_frame_position()?;
            self.writer.set_frame_dimension(area.columns.len() as u32, area.rows.len() as u32)?;
            self.writer.set_frame_position(area.columns.start as u32, area.rows.start as u32)?;
            self.writer.set_frame_delay(self.timing.ticks(self.written, 1000), 1000)?;
            self.writer.write_image_data(&samples(area.lines(picture.pixels(), width), self.opaque))?;
            self.written += 1;
        }
        pictures.last().into_iter().for_each(|last| self.last.clone_from(last));
        Ok(())
    }

    /// Ends the file.
    pub fn finish(self) -> io::Result<()> {
        Ok(self.writer.finish()?)
    }
}
