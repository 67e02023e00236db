//! A band of rows: cleared, filled with its triangles, and resolved into the picture.

use std::ops::Range;

use fearless_simd::{Level, dispatch, f32x16, prelude::*, u8x64, u32x16};
use riser_frame::Frame;

use crate::{Samples, batch::Batch, color::Colors, fill};

/// Rows of pixels in a band.
pub const ROWS: usize = 32;

/// Pixels along the side of a block.
pub const SIDE: usize = 4;

/// One sample of each pixel of a block, row by row.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Block {
    /// Colour already multiplied by alpha, red in the low byte.
    pub color: [u32; SIDE * SIDE],
    /// See [`Triangle::nearness`](crate::triangle::Triangle::nearness).
    pub nearness: [f32; SIDE * SIDE],
}

/// Which band of which frame to draw.
pub struct Job<'a> {
    pub frame: &'a Frame,
    pub batches: &'a [Batch],
    pub samples: Samples,
    pub index: usize,
}

/// The working memory of one thread. It holds only the columns that the band's triangles touch.
#[derive(Debug, Default)]
pub struct Band {
    blocks: Vec<Block>,
    /// In blocks.
    columns: Range<usize>,
    samples: usize,
}

impl Band {
    pub fn draw(&mut self, job: &Job, level: Level, pixels: &mut [[u8; 4]]) {
        let background = job.frame.background.map_or([0; 4], |[r, g, b]| [r, g, b, 255]);
        pixels.fill(background);

        let triangles = || job.batches.iter().flat_map(|batch| batch.in_band(job.index));
        let reaches = triangles().map(|triangle| (triangle.columns.start, triangle.columns.end));
        let Some((left, right)) = reaches.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else { return };
        self.columns = usize::from(left) / SIDE..usize::from(right).div_ceil(SIDE);
        self.samples = job.samples.count();
        let clear = Block { color: [u32::from_le_bytes(background); 16], nearness: [0.0; 16] };
        self.blocks.clear();
        self.blocks.resize(ROWS / SIDE * self.columns.len() * self.samples, clear);

        dispatch!(level, simd => {
            for triangle in triangles() {
                fill::triangle(simd, job, triangle, self);
            }
            self.resolve(simd, job.frame, pixels);
        });
    }

    /// Every sample of the block in `column` of the picture and `row` of the band.
    #[inline(always)]
    pub fn block(&mut self, column: usize, row: usize) -> &mut [Block] {
        let start = (row * self.columns.len() + column - self.columns.start) * self.samples;
        &mut self.blocks[start..start + self.samples]
    }

    #[inline(always)]
    fn resolve<S: Simd>(&mut self, simd: S, frame: &Frame, pixels: &mut [[u8; 4]]) {
        let width = frame.size.width() as usize;
        for (row, lines) in pixels.chunks_mut(SIDE * width).enumerate() {
            for column in self.columns.clone() {
                let mut color = mean(simd, self.block(column, row));
                if frame.background.is_none() {
                    color = straighten(simd, color);
                }
                let block: [[[u8; 4]; SIDE]; SIDE] = bytemuck::cast(color.bitcast::<u8x64<S>>().to_array());
                let mut at = column * SIDE;
                let shown = SIDE.min(width - at);
                for four in &block {
                    match lines.get_mut(at..at + shown) {
                        // The constant length makes this one store.
                        Some(line) if shown == SIDE => line[..SIDE].copy_from_slice(four),
                        Some(line) => line.copy_from_slice(&four[..shown]),
                        None => break,
                    }
                    at += width;
                }
            }
        }
    }
}

#[inline(always)]
fn mean<S: Simd>(simd: S, samples: &[Block]) -> u32x16<S> {
    let mut sum = Colors::splat(simd, [samples.len() as u8 / 2; 4]);
    for sample in samples {
        sum = sum.plus(Colors::unpack(u32x16::load_array_ref(simd, &sample.color)));
    }
    sum.shifted_down(samples.len().ilog2()).pack()
}

/// Divides colour by alpha, first raising alpha to the brightest channel so that added light survives.
#[inline(always)]
fn straighten<S: Simd>(simd: S, color: u32x16<S>) -> u32x16<S> {
    let (red, green, blue) = (color & 255, color >> 8 & 255, color >> 16 & 255);
    let alpha = (color >> 24).max(red).max(green).max(blue);
    let gain = f32x16::splat(simd, 255.0) / alpha.max(1).cast_signed().to_float::<f32x16<S>>();
    let mut straight = alpha << 24;
    for (channel, shift) in [(red, 0), (green, 8), (blue, 16)] {
        let raised = channel.cast_signed().to_float::<f32x16<S>>() * gain + 0.5;
        straight |= raised.to_int::<fearless_simd::i32x16<S>>().cast_unsigned() << shift;
    }
    straight
}
