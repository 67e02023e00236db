//! Frames a camera by what really shows. Vertices cannot tell that: much of a model's geometry is clear, or
//! black and additive, so small pictures are drawn and measured.

use glam::Vec2;
use riser_frame::{Blend, Camera, Frame, Image, Size};
use riser_raster::{Rasterizer, Samples};
use riser_scene::Cloud;

/// The longer side of the pictures that are measured.
const PROOF_SIDE: u32 = 80;

/// The share of all light that may be cut off at each side, so that a stray spark does not shrink the model.
const SPILL: f32 = 0.006;

/// Less alpha than this is not noticed.
const FAINT: u8 = 6;

/// The picture is this many times as large as what shows.
const MARGIN: f32 = 1.1;

pub(super) struct Fit {
    pub camera: Camera,
    /// For each frame, how much of the picture it covers.
    pub presence: Vec<f32>,
}

/// Moves `camera` along, without turning it much, until what the frames show fills a picture of `size`.
pub(super) fn fit(frames: &mut [Frame], camera: Camera, size: Size) -> Option<Fit> {
    let mut camera = Cloud::of(frames, |_| true).fit(camera, size)?;
    let solid = Cloud::of(frames, |draw| draw.state.blend == Blend::Replace);
    let size = size.shrunk_to(PROOF_SIDE);
    let mut rasterizer = Rasterizer::new(Samples::new(2)?, 1);
    for attempts_left in (0..3).rev() {
        let proof = Proof::of(frames, camera, size, &mut rasterizer);
        let body = solid.outline(&camera, size);
        let [mut min, mut max] = match (proof.outline(SPILL), proof.outline(0.0), body) {
            // No part of a solid body is cut off, however thin; but its clear parts do not count.
            (Some([min, max]), Some(seen), Some(body)) => {
                let seen = [seen[0] - 3.0, seen[1] + 3.0];
                [min.min(body[0].max(seen[0])), max.max(body[1].min(seen[1]))]
            }
            (Some(outline), ..) => outline,
            // A body that is lost among huge, unseen things may be too small for a single pixel.
            (None, _, Some(body)) if attempts_left > 0 && (body[1] - body[0]).max_element() < 4.0 => body,
            (None, ..) => return None,
        };
        let rough = ((max - min) / size.as_vec2()).max_element() < 0.4 && attempts_left > 0;
        if rough {
            (min, max) = (min - 2.0, max + 2.0);
        }
        camera = zoomed(camera, [min, max], size);
        if !rough {
            return Some(Fit { camera, presence: proof.presence });
        }
    }
    None
}

/// The camera turned and narrowed to show a rectangle of its picture.
fn zoomed(camera: Camera, [min, max]: [Vec2; 2], size: Size) -> Camera {
    let share = ((max - min) / size.as_vec2()).max_element() * MARGIN;
    let target =
        camera.eye + camera.direction_through(min.midpoint(max), size) * camera.eye.distance(camera.target);
    Camera { target, fov_y: 2.0 * libm::atanf(camera.spread(size).y * share), ..camera }
}

/// The alpha of some frames, added up by column, by row and by frame.
struct Proof {
    lines: [Vec<f32>; 2],
    presence: Vec<f32>,
}

impl Proof {
    fn of(frames: &mut [Frame], camera: Camera, size: Size, rasterizer: &mut Rasterizer) -> Self {
        let mut lines = [size.width(), size.height()].map(|side| vec![0.0; side as usize]);
        let mut picture = Image::default();
        let measure = |frame: &mut Frame| {
            (frame.camera, frame.size, frame.background) = (camera, size, None);
            rasterizer.draw(frame, &mut picture);
            let mut total = 0.0;
            for (y, row) in picture.pixels().chunks(size.width() as usize).enumerate() {
                for (x, &[.., alpha]) in row.iter().enumerate().filter(|(_, pixel)| pixel[3] >= FAINT) {
                    lines[0][x] += f32::from(alpha);
                    lines[1][y] += f32::from(alpha);
                    total += f32::from(alpha);
                }
            }
            total / 255.0 / size.area() as f32
        };
        let presence = frames.iter_mut().map(measure).collect();
        Self { lines, presence }
    }

    /// The rectangle that holds all but a share `spill` of the alpha on each side.
    fn outline(&self, spill: f32) -> Option<[Vec2; 2]> {
        let [across, down] = self.lines.each_ref().map(|line| {
            let allowed = line.iter().sum::<f32>() * spill;
            let passes = |sum: &mut f32, alpha: &f32| {
                *sum += alpha;
                Some(*sum > allowed)
            };
            let first = line.iter().scan(0.0, passes).position(|passed| passed)?;
            let last = line.iter().rev().scan(0.0, passes).position(|passed| passed)?;
            Some([first as f32, (line.len() - last) as f32])
        });
        let ([left, right], [top, bottom]) = (across?, down?);
        Some([Vec2::new(left, top), Vec2::new(right, bottom)])
    }
}
