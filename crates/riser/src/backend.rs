//! What turns frames into pictures.

use std::{fmt::Debug, io, sync::Mutex};

use rayon::prelude::*;
use riser_frame::{Frame, Image};
use riser_raster::{Rasterizer, Samples};

/// Turns frames into pictures, for a [`Renderer`](crate::Renderer).
pub trait Backend: Debug + Send {
    /// Draws each frame into the picture at the same place.
    fn draw(&mut self, frames: &[Frame], pictures: &mut [Image]) -> io::Result<()>;
}

/// A rasterizer for each thread.
#[derive(Debug)]
pub(crate) struct Cpu(Vec<Rasterizer>);

impl Cpu {
    pub fn new(samples: Samples, threads: usize) -> Self {
        Self((0..threads.max(1)).map(|_| Rasterizer::new(samples, 1)).collect())
    }
}

impl Backend for Cpu {
    /// Frames are drawn side by side; if they are fewer than the threads, each gets several.
    fn draw(&mut self, frames: &[Frame], pictures: &mut [Image]) -> io::Result<()> {
        let (threads, busy) = (self.0.len(), self.0.len().min(frames.len()));
        let queue = Mutex::new(frames.iter().zip(pictures));
        let next = || queue.lock().ok()?.next();
        let work = |rasterizer: &mut Rasterizer| {
            rasterizer.threads = threads / busy;
            while let Some((frame, picture)) = next() {
                rasterizer.draw(frame, picture);
            }
        };
        match &mut self.0[..busy] {
            [only] => work(only),
            several => several.par_iter_mut().for_each(work),
        }
        Ok(())
    }
}
