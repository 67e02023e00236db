//! Draws a [`Frame`] on the CPU.
//!
//! Geometry is lit, clipped and sorted into bands of rows; each band is then shaded in blocks of four by four
//! pixels by one kernel, compiled for every SIMD level. The kernel uses only integer and exactly rounded
//! arithmetic, and bands are independent, so every level and thread count gives the same pixels.
//!
//! ```
//! use riser_frame::{Frame, Image};
//! use riser_raster::Rasterizer;
//!
//! let frame = Frame { background: Some([0, 0, 64]), ..Frame::default() };
//! let mut picture = Image::default();
//! Rasterizer::default().draw(&frame, &mut picture);
//! assert_eq!(picture.pixel(0, 0), [0, 0, 64, 255]);
//! ```

mod band;
mod batch;
mod clip;
mod color;
mod fill;
mod sampler;
mod samples;
mod shade;
mod triangle;
mod vertex;

use std::sync::Mutex;

pub use fearless_simd::Level;
use rayon::prelude::*;
use riser_frame::{Frame, Image};
pub use samples::Samples;

use band::Band;
use batch::Batch;

/// The CPU back end. It keeps its working memory, so that a warm frame allocates nothing.
#[derive(Debug)]
pub struct Rasterizer {
    /// Anti-aliasing.
    pub samples: Samples,
    /// The instruction set; by default the best that this processor has.
    pub level: Level,
    /// How many threads of the current rayon pool share a frame. With 1, the default, no pool is used.
    pub threads: usize,
    batches: Vec<Batch>,
    bands: Vec<Band>,
}

impl Default for Rasterizer {
    fn default() -> Self {
        Self::new(Samples::default(), 1)
    }
}

impl Rasterizer {
    /// A rasterizer with this anti-aliasing and number of threads.
    pub fn new(samples: Samples, threads: usize) -> Self {
        Self { samples, level: Level::new(), threads, batches: Vec::new(), bands: Vec::new() }
    }

    /// Draws `frame` into `picture`, which takes the frame's size.
    ///
    /// On a transparent background, light that was added to nothing gets the least alpha that can carry it.
    ///
    /// # Panics
    ///
    /// If a draw or a mesh holds an index or a range that is out of bounds.
    pub fn draw(&mut self, frame: &Frame, picture: &mut Image) {
        let threads = self.threads.max(1);
        self.batches.resize_with(threads, Batch::default);
        self.bands.resize_with(threads, Band::default);

        let shares = batch::share_out(frame, &mut self.batches);
        each(&mut self.batches[..shares], |batch| batch.prepare(frame));

        let (batches, level, samples) = (&self.batches[..shares], self.level, self.samples);
        let rows = picture.reset(frame.size).chunks_mut(band::ROWS * frame.size.width() as usize);
        let queue = Mutex::new(rows.enumerate());
        let next = || queue.lock().ok()?.next();
        each(&mut self.bands, |band| {
            while let Some((index, pixels)) = next() {
                band.draw(&band::Job { frame, batches, samples, index }, level, pixels);
            }
        });
    }
}

fn each<T: Send>(workers: &mut [T], work: impl Fn(&mut T) + Send + Sync) {
    match workers {
        [only] => work(only),
        _ => workers.par_iter_mut().for_each(work),
    }
}
