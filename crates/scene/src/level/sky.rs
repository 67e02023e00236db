//! The sky: a drum around the eye, and unseen screens that keep the rest of the map out of it.

use std::{f32::consts::TAU, sync::Arc};

use glam::{Vec2, Vec3, Vec4};
use riser_doom::{Art, Heights, Level, Name};
use riser_frame::{Blend, Corner, Draw, Frame, Image, Size, Texture, Wrap};

use super::{Plane, record_quads, sector_at, surface::image_of, walls};

const PANELS: u16 = 32;
/// Doom's sky goes round in this many texels, and meets the horizon this far down a picture.
const TEXELS_AROUND: f32 = 1024.0;
const HORIZON: f32 = 100.0 / 128.0;
/// How far the drum reaches up and down, in radii.
const REACH: f32 = 16.0;

/// The sky that Doom gives a map of this name, or a clear day.
pub(super) fn texture(map: &Name, art: &Art) -> Arc<Texture> {
    let number = match (map.as_str().as_bytes(), map.as_str().strip_prefix("MAP").map(str::parse::<u32>)) {
        ([b'E', episode @ b'1'..=b'4', b'M', ..], _) => episode - b'0',
        (_, Some(Ok(12..=20))) => 2,
        (_, Some(Ok(21..))) => 3,
        _ => 1,
    };
    let picture = art.wall(&Name::new(format!("SKY{number}"))).and_then(image_of);
    Texture::new(picture.unwrap_or_else(clear_day)).into()
}

fn clear_day() -> Image {
    const SIZE: Size = Size::new(4, 128).unwrap();
    let (zenith, haze) = (Vec3::new(84.0, 136.0, 204.0), Vec3::new(214.0, 228.0, 240.0));
    Image::from_fn(SIZE, |_, y| {
        zenith.lerp(haze, y as f32 / 127.0).extend(255.0).to_array().map(|it| it as u8)
    })
}

pub(super) fn record(texture: &Arc<Texture>, frame: &mut Frame) {
    let (camera, size) = (frame.camera, texture.size().as_vec2());
    let radius = camera.near * 32.0;
    let corner = |panel: u16, up: f32| {
        let turn = f32::from(panel) / f32::from(PANELS);
        let (sin, cos) = libm::sincosf(turn * TAU);
        let texel = Vec2::new(turn * TEXELS_AROUND, size.y * HORIZON - up * TEXELS_AROUND / TAU);
        Corner { position: camera.eye + Vec3::new(cos, sin, up) * radius, uv: texel / size, color: Vec4::ONE }
    };
    let panel = |n| [corner(n, REACH), corner(n, -REACH), corner(n + 1, -REACH), corner(n + 1, REACH)];
    record_quads(frame, (0..PANELS).map(panel), |geometry| {
        let mut draw = Draw { wrap: [Wrap::Repeat, Wrap::Clamp], ..Draw::new(geometry, texture.clone()) };
        draw.state.depth_write = false;
        draw
    });
}

/// From within a level, nothing but sky shows above an outer wall.
pub(super) fn record_screens(texture: &Arc<Texture>, level: &Level, heights: &[Heights], frame: &mut Frame) {
    let eye = frame.camera.eye;
    let room = sector_at(level, eye.truncate());
    if room.is_none_or(|sector| eye.z > Plane::Ceiling(sector).height(heights)) {
        return;
    }
    let summit = heights.iter().map(|it| it.ceiling as f32).fold(eye.z, f32::max);
    let outdoors = level.sector_ids().filter(|&sector| level[sector].ceiling_flat.is_sky());
    let faces = outdoors.flat_map(|sector| level.borders(sector)).flat_map(|&line| walls::faces(level, line));
    let screens = faces
        .filter(|face| {
            face.beyond.is_none() && walls::outward(face.ends).dot(eye.truncate() - face.ends[0]) > 0.0
        })
        .map(|face| {
            let (eaves, [left, right]) = (Plane::Ceiling(face.side.sector).height(heights), face.ends);
            [left.extend(summit), left.extend(eaves), right.extend(eaves), right.extend(summit)]
                .map(|position| Corner { position, ..Corner::default() })
        });
    // Wholly clear, so that they write depth and change no colour.
    record_quads(frame, screens, |geometry| {
        let mut draw = Draw::new(geometry, texture.clone());
        draw.state.blend = Blend::Alpha;
        draw
    });
}
