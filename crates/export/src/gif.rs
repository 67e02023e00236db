//! Animated GIF.

use std::{
    io::{self, Write},
    iter,
};

use gif::{DisposalMethod, Encoder, Extension, Frame, Repeat};
use rayon::prelude::*;
use riser_frame::{Image, Size};

use crate::{
    MAKER, Timing,
    change::Area,
    palette::{CLEAR, Palette},
};

/// Browsers slow any shorter delay down to a tenth of a second.
const SHORTEST_DELAY: u16 = 2;

/// The most frames a second at which a GIF plays.
pub const GIF_TOP_RATE: f32 = 100.0 / SHORTEST_DELAY as f32;

/// Writes a looping GIF, frame by frame, with one palette.
pub struct Gif<W: Write> {
    encoder: Encoder<W>,
    palette: Palette,
    size: Size,
    timing: Timing,
    opaque: bool,
    written: u32,
    /// What the screen shows before the next frame.
    shown: Vec<u8>,
}

impl<W: Write> Gif<W> {
    /// Starts an animation whose palette suits `samples`: some of its frames, at any size.
    pub fn new(
        out: W,
        size: Size,
        timing: Timing,
        background: Option<[u8; 3]>,
        samples: &[Image],
    ) -> io::Result<Self> {
        let palette = Palette::new(samples, background);
        let mut encoder =
            Encoder::new(out, size.width() as u16, size.height() as u16, palette.bytes()).map_err(failure)?;
        encoder.set_repeat(Repeat::Infinite).map_err(failure)?;
        encoder.write_raw_extension(Extension::Comment.into(), &[MAKER.as_bytes()]).map_err(failure)?;
        Ok(Self {
            encoder,
            palette,
            size,
            timing,
            opaque: background.is_some(),
            written: 0,
            shown: vec![CLEAR; size.area()],
        })
    }

    /// Adds the next frames, encoding them in parallel.
    pub fn add(&mut self, pictures: &[Image]) -> io::Result<()> {
        let Self { palette, size, timing, opaque, written, shown, .. } = self;
        let mut indexed: Vec<_> = pictures.par_iter().map(|picture| palette.indices(picture)).collect();
        // An opaque frame is drawn over the last. One with holes has to start from a cleared screen.
        let befores =
            iter::once(&*shown).chain(indexed.iter().map(|last| if *opaque { last } else { &*shown }));
        let mut frames: Vec<_> =
            (*written..).zip(befores.zip(&indexed)).map(|step| (step, Frame::default())).collect();
        frames.par_iter_mut().for_each(|((number, (before, after)), frame)| {
            *frame = difference(before, after, size.width() as usize);
            frame.delay = timing.ticks(*number, 100).max(SHORTEST_DELAY);
            frame.dispose = if *opaque { DisposalMethod::Keep } else { DisposalMethod::Background };
            frame.make_lzw_pre_encoded();
        });
        frames
            .iter()
            .try_for_each(|(_, frame)| self.encoder.write_lzw_pre_encoded_frame(frame))
            .map_err(failure)?;
        self.written += pictures.len() as u32;
        if let Some(last) = indexed.pop().filter(|_| self.opaque) {
            self.shown = last;
        }
        Ok(())
    }

    /// Ends the file.
    pub fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map_err(failure)?.flush()
    }
}

/// The frame that turns `before` into `after`.
fn difference(before: &[u8], after: &[u8], width: usize) -> Frame<'static> {
    let area = Area::of_change(before, after, width);
    let mut buffer = Vec::with_capacity(area.columns.len() * area.rows.len());
    for (before, after) in area.lines(before, width).zip(area.lines(after, width)) {
        buffer.extend(
            before.iter().zip(after).map(|(before, &after)| if *before == after { CLEAR } else { after }),
        );
    }
    Frame {
        left: area.columns.start as u16,
        top: area.rows.start as u16,
        width: area.columns.len() as u16,
        height: area.rows.len() as u16,
        transparent: Some(CLEAR),
        buffer: buffer.into(),
        ..Frame::default()
    }
}

fn failure(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
