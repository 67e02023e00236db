//! The render loop: from a film's frames to an encoded file.

use std::{
    io::{self, Write},
    path::Path,
};

use riser_export::{Apng, Gif, Timing, write_png};
use riser_frame::{Frame, Image, Size};
use riser_raster::Samples;

use crate::{Backend, backend::Cpu};

/// A GIF's palette is chosen from this many of its frames, drawn no larger than this.
const PALETTE_FRAMES: u32 = 12;
const PALETTE_SIDE: u32 = 192;

/// Frames are drawn in groups of about this many pixels, which bounds memory.
const PIXELS_AT_ONCE: usize = 1 << 22;
const MOST_AT_ONCE: usize = 16;

/// Frames that can be recorded one after another. A clone starts from the same place.
pub trait Film: Clone {
    /// How many frames it has, and how long they last.
    fn timing(&self) -> Timing;

    /// Records the next frame. All have the same size and background.
    fn record_next(&mut self, frame: &mut Frame);
}

/// A kind of picture file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// A still.
    #[default]
    Png,
    /// An animation in 255 colours.
    Gif,
    /// A lossless animation.
    Apng,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 3] = [Self::Png, Self::Gif, Self::Apng];

    /// Its file extension.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Gif => "gif",
            Self::Apng => "apng",
        }
    }

    /// The format with this extension, in any letter case.
    pub fn named(extension: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.extension().eq_ignore_ascii_case(extension))
    }

    /// The format that a path's extension names.
    pub fn of(path: &Path) -> Option<Self> {
        Self::named(path.extension()?.to_str()?)
    }
}

/// Draws films. It keeps its working memory, so use one for many.
#[derive(Debug)]
pub struct Renderer {
    backend: Box<dyn Backend>,
    frames: Vec<Frame>,
    pictures: Vec<Image>,
}

impl Default for Renderer {
    fn default() -> Self {
        Self::new(Samples::default(), rayon::current_num_threads())
    }
}

impl Renderer {
    /// A renderer on `threads` of the current rayon pool. The pixels do not depend on their number.
    pub fn new(samples: Samples, threads: usize) -> Self {
        Self::on(Cpu::new(samples, threads))
    }

    /// A renderer on another back end.
    pub fn on(backend: impl Backend + 'static) -> Self {
        Self { backend: Box::new(backend), frames: Vec::new(), pictures: Vec::new() }
    }

    /// Draws a film's first frame.
    pub fn still(&mut self, film: &impl Film) -> io::Result<&Image> {
        Ok(&self.draw(1, |frame| film.clone().record_next(frame))?[0])
    }

    /// Draws and encodes a film; for PNG, its first frame. `progress` hears how many frames are done.
    pub fn write(
        &mut self,
        film: &impl Film,
        format: Format,
        out: impl Write,
        progress: impl Fn(u32),
    ) -> io::Result<()> {
        if format == Format::Png {
            return write_png(out, self.still(film)?);
        }
        let mut first = Frame::default();
        film.clone().record_next(&mut first);
        let (size, timing) = (first.size, film.timing());
        if format == Format::Gif {
            let mut gif = Gif::new(out, size, timing, first.background, &self.palette_samples(film)?)?;
            self.play(film, size, progress, |pictures| gif.add(pictures))?;
            gif.finish()
        } else {
            let mut apng = Apng::new(out, size, timing, first.background.is_some())?;
            self.play(film, size, progress, |pictures| apng.add(pictures))?;
            apng.finish()
        }
    }

    fn play(
        &mut self,
        film: &impl Film,
        size: Size,
        progress: impl Fn(u32),
        mut take: impl FnMut(&[Image]) -> io::Result<()>,
    ) -> io::Result<()> {
        let (mut film, frames) = (film.clone(), film.timing().frames());
        let group = (PIXELS_AT_ONCE / size.area()).clamp(1, MOST_AT_ONCE);
        for start in (0..frames).step_by(group) {
            let count = group.min((frames - start) as usize);
            take(self.draw(count, |frame| film.record_next(frame))?)?;
            progress(start + count as u32);
        }
        Ok(())
    }

    fn palette_samples(&mut self, film: &impl Film) -> io::Result<Vec<Image>> {
        let (mut film, frames) = (film.clone(), film.timing().frames());
        let stride = frames.div_ceil(PALETTE_FRAMES);
        let samples = self.draw(frames.div_ceil(stride) as usize, |frame| {
            (0..stride).for_each(|_| film.record_next(frame));
            frame.size = frame.size.shrunk_to(PALETTE_SIDE);
        });
        Ok(samples?.to_vec())
    }

    /// Records `count` frames in turn, and draws them.
    fn draw(&mut self, count: usize, record: impl FnMut(&mut Frame)) -> io::Result<&[Image]> {
        if self.frames.len() < count {
            self.frames.resize_with(count, Frame::default);
            self.pictures.resize_with(count, Image::default);
        }
        let (frames, pictures) = (&mut self.frames[..count], &mut self.pictures[..count]);
        frames.iter_mut().for_each(record);
        self.backend.draw(frames, pictures)?;
        // Lets go of the meshes and textures.
        frames.iter_mut().for_each(Frame::clear);
        Ok(pictures)
    }
}
