//! The same frames through both back ends.
//!
//! They agree if channels differ by at most 1.5 of 255 on average, and by more than 24 in at most 1% of pixels.
//! Drivers choose mip levels and place samples in their own ways, which accounts for that.

use std::sync::Arc;

use riser::{
    Film, Format, LevelFile, LevelShot, MapPlayer, ModelFile, Moment, Player, Shot,
    frame::*,
    glam::{Affine2, Affine3A, Vec2, Vec3, vec3, vec4},
    play::Rules,
    raster::{Rasterizer, Samples},
};
use riser_gpu::Offscreen;

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples");

#[track_caller]
fn agree(frame: &Frame, what: &str) {
    for samples in [1, 4] {
        let [mut cpu, mut gpu] = [Image::default(), Image::default()];
        Rasterizer::new(Samples::new(samples).unwrap(), 1).draw(frame, &mut cpu);
        Offscreen::new(samples.into()).unwrap().draw(frame, &mut gpu).unwrap();
        // Colour counts only as far as it shows.
        let shown = |pixel: &[u8; 4]| {
            [pixel[0], pixel[1], pixel[2], 255].map(|it| f32::from(it) * f32::from(pixel[3]) / 255.0)
        };
        let gaps = cpu
            .pixels()
            .iter()
            .zip(gpu.pixels())
            .map(|(a, b)| (0..4).map(|it| (shown(a)[it] - shown(b)[it]).abs()).fold(0.0, f32::max));
        let count = frame.size.area() as f32;
        let (mean, outliers) =
            (gaps.clone().sum::<f32>() / count, gaps.filter(|&gap| gap > 24.0).count() as f32 / count);
        let drawn = cpu.pixels().iter().filter(|&pixel| pixel != &cpu.pixels()[0]).count() as f32 / count;
        assert!(
            mean <= 1.5 && outliers <= 0.01 && drawn > 0.1,
            "{what}, {samples} samples: {mean} {outliers} {drawn}"
        );
    }
}

fn first_frame(mut film: impl Film) -> Frame {
    let mut frame = Frame::default();
    film.record_next(&mut frame);
    frame
}

/// A row of tilted, textured squares that overlap, each drawn as `adjust` leaves it.
fn squares(adjust: impl Fn(usize, &mut Draw)) -> Frame {
    let corners = [(-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0), (1.0, 1.0)];
    let mesh = Arc::new(Mesh {
        vertices: corners
            .map(|(y, z)| Vertex {
                position: vec3(0.0, y, z) * 90.0,
                normal: vec3(1.0, y, z).normalize(),
                matrix: 0,
            })
            .into(),
        uv_sets: vec![
            corners.map(|(y, z)| Vec2::new(y, -z) * 0.5 + 0.5).into(),
            corners.map(|(y, z)| Vec2::new(z, y)).into(),
        ],
        triangles: vec![[0, 1, 2], [0, 2, 3]],
        lines: Vec::new(),
    });
    let pattern = |x: u32, y: u32| [x * 8, y * 8, 255 - x * 4, 40 + (x + y) * 3].map(|channel| channel as u8);
    let texture = Arc::new(Texture::new(Image::from_fn(Size::new(32, 32).unwrap(), pattern)));
    let mut frame =
        Frame { size: Size::new(150, 110).unwrap(), background: Some([90, 120, 150]), ..Frame::default() };
    for index in 0..4 {
        let step = index as f32 - 1.5;
        frame.palette.push(
            Affine3A::from_translation(vec3(step * -40.0, step * 90.0, step * 30.0))
                * Affine3A::from_rotation_z(0.5),
        );
        let mut draw = Draw::new(
            Geometry::Mesh { mesh: mesh.clone(), palette: index..index + 1, uv: UvSource::Set(0) },
            texture.clone(),
        );
        adjust(index, &mut draw);
        frame.draws.push(draw);
    }
    frame
}

#[test]
#[ignore = "needs a Vulkan, Metal or DirectX 12 driver"]
fn every_blend_mode_agrees_over_color_and_over_nothing() {
    for blend in [Blend::Replace, Blend::Alpha, Blend::Add, Blend::Multiply, Blend::MultiplyTwice] {
        let frame = squares(|index, draw| {
            draw.state = State {
                blend,
                cutoff: if index == 1 { 0.5 } else { 0.0 },
                depth_write: index != 0,
                depth_test: index != 3,
                ..draw.state
            };
        });
        agree(&frame, &format!("{blend:?}"));
        agree(&Frame { background: None, ..frame }, &format!("{blend:?} over nothing"));
    }
}

#[test]
#[ignore = "needs a Vulkan, Metal or DirectX 12 driver"]
fn lights_fog_and_clipping_agree() {
    let mut frame = squares(|index, draw| {
        draw.lights = Some(index % 3..3);
        draw.color = vec4(0.9, 0.6, 0.8, 1.0);
        draw.state.fog = [Fogging::ToColor, Fogging::ToBlack, Fogging::Off, Fogging::ToColor][index];
    });
    let sources = [
        Source::Towards(vec3(0.6, 0.0, 0.8)),
        Source::At(vec3(80.0, -40.0, 0.0), Falloff::Polynomial { linear: 0.01, quadratic: 0.0001 }),
        Source::At(vec3(20.0, 100.0, 0.0), Falloff::Window { start: 110.0, end: 170.0 }),
    ];
    frame.lights = sources
        .map(|source| Light { source, diffuse: Vec3::splat(1.2), ambient: vec3(0.4, 0.3, 2.0) })
        .into();
    frame.fog = Some(Fog { color: vec3(1.0, 0.9, 0.2), start: 350.0, end: 700.0 });
    (frame.camera.near, frame.camera.far, frame.camera.roll) = (420.0, 570.0, 0.3);
    agree(&frame, "lights and fog");
}

#[test]
#[ignore = "needs a Vulkan, Metal or DirectX 12 driver"]
fn texture_coordinates_wrapping_and_culling_agree() {
    let mut frame = squares(|index, draw| {
        let Geometry::Mesh { uv, .. } = &mut draw.geometry else { return };
        *uv = [UvSource::Set(1), UvSource::SphereMap, UvSource::Set(0), UvSource::Set(0)][index];
        draw.wrap = [Wrap::Repeat, Wrap::Clamp];
        draw.uv_transform = Affine2::from_scale_angle_translation(Vec2::new(0.8, 1.3), 0.4, Vec2::X * 0.2);
        draw.state.two_sided = index == 2;
    });
    frame.palette[2..].iter_mut().for_each(|matrix| *matrix *= Affine3A::from_rotation_z(3.0));
    agree(&frame, "coordinates");
}

#[test]
#[ignore = "needs a Vulkan, Metal or DirectX 12 driver"]
fn instances_that_differ_in_color_and_flat_texture_share_one_call() {
    let frame = squares(|index, draw| {
        draw.texture = Arc::new(Texture::flat([index as u8 * 80, 200, 30, 255]));
        draw.color.z = index as f32 / 3.0;
    });
    assert_eq!(Offscreen::new(1).unwrap().submit(&frame).1, 1);
    agree(&frame, "instances");
}

#[test]
#[ignore = "needs a Vulkan, Metal or DirectX 12 driver"]
fn a_model_with_particles_ribbons_and_lights_agrees() {
    let beacon = ModelFile::open(&Default::default(), format!("{EXAMPLES}/beacon/beacon.mdx")).unwrap();
    for (sequence, rules) in [("stand", Rules::GAME), ("spell", Rules::OPENWCIII)] {
        let shot = Shot {
            moment: Moment { sequence: Some(sequence.into()), rules, ..Moment::default() },
            ..Shot::default()
        };
        agree(&first_frame(shot.film(&beacon, Format::Png).unwrap()), sequence);
    }
}

#[test]
#[ignore = "needs a Vulkan, Metal or DirectX 12 driver"]
fn a_level_agrees() {
    let hall = LevelFile::open(format!("{EXAMPLES}/stairs/hall.udmf")).unwrap();
    agree(&first_frame(LevelShot::default().film(&hall, &Shot::default(), Format::Png).unwrap()), "the hall");
}

#[test]
#[ignore = "needs a Vulkan, Metal or DirectX 12 driver"]
fn a_map_agrees() {
    let mut bridge = MapPlayer::open(&Default::default(), format!("{EXAMPLES}/bridge")).unwrap();
    let mut frame = Frame { camera: bridge.camera(Size::default()), ..Frame::default() };
    bridge.show_pathing(true);
    bridge.record(&mut frame);
    agree(&frame, "the bridge");
}

#[test]
fn unusual_anti_aliasing_is_refused_by_name() {
    assert_eq!(Offscreen::new(8).unwrap_err().to_string(), "the GPU draws with 1 or 4 samples, not 8");
}
