//! Each rule of drawing, against pixels worked out by hand.

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3, Vec4, vec3, vec4};
use riser_frame::*;
use riser_raster::{Level, Rasterizer, Samples};

const SIDE: u32 = 32;
const GREY: [u8; 3] = [100, 100, 100];

/// Seen from 16 units along +X, one unit of the plane x = 0 is one pixel. +Y is right and +Z is up.
fn stage() -> Frame {
    let camera = Camera {
        eye: Vec3::X * 16.0,
        fov_y: 90f32.to_radians(),
        near: 1.0,
        far: 1000.0,
        ..Camera::default()
    };
    Frame { size: Size::new(SIDE, SIDE).unwrap(), camera, background: Some(GREY), ..Frame::default() }
}

/// The point that shows at pixel coordinates `x`, `y`, at `distance` from the eye.
fn at(x: f32, y: f32, distance: f32) -> Vec3 {
    vec3(16.0 - distance, (x - 16.0) * distance / 16.0, (16.0 - y) * distance / 16.0)
}

/// Adds a quad whose corners are its texture's top left, bottom left, bottom right and top right.
fn quad(frame: &mut Frame, corners: [Vec3; 4], texture: Texture) -> &mut Draw {
    let uvs = [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X];
    frame.quads.push([0, 1, 2, 3].map(|i| Corner { position: corners[i], uv: uvs[i], color: Vec4::ONE }));
    let quads = frame.quads.len() - 1..frame.quads.len();
    frame.draws.push(Draw::new(Geometry::Quads { quads, normal: Vec3::X }, Arc::new(texture)));
    frame.draws.last_mut().unwrap()
}

fn rectangle([left, top, right, bottom]: [f32; 4], distance: f32) -> [Vec3; 4] {
    [(left, top), (left, bottom), (right, bottom), (right, top)].map(|(x, y)| at(x, y, distance))
}

fn sheet(frame: &mut Frame, distance: f32, color: [u8; 4]) -> &mut Draw {
    quad(frame, rectangle([0.0, 0.0, 32.0, 32.0], distance), Texture::flat(color))
}

fn draw_with(frame: &Frame, samples: u8) -> Image {
    let mut picture = Image::default();
    Rasterizer::new(Samples::new(samples).unwrap(), 1).draw(frame, &mut picture);
    picture
}

fn center(frame: &Frame) -> [u8; 4] {
    draw_with(frame, 1).pixel(16, 16)
}

fn black_and_white() -> Texture {
    Texture::new(Image::new(Size::new(2, 1).unwrap(), vec![[0, 0, 0, 255], [255; 4]]).unwrap())
}

#[test]
fn each_blend_mode_has_its_factors() {
    for (blend, expected) in [
        (Blend::Replace, [200, 50, 0, 255]),
        (Blend::Alpha, [140, 80, 60, 255]),
        (Blend::Add, [180, 120, 100, 255]),
        (Blend::Multiply, [78, 20, 0, 255]),
        (Blend::MultiplyTwice, [156, 40, 0, 255]),
    ] {
        let mut frame = stage();
        sheet(&mut frame, 16.0, [200, 50, 0, 102]).state.blend = blend;
        assert_eq!(center(&frame), expected, "{blend:?}");
    }
}

#[test]
fn a_transparent_picture_keeps_added_light_and_shadow() {
    for (blend, color, expected) in [
        (Blend::Add, [100, 50, 0, 255], [255, 128, 0, 100]),
        (Blend::Add, [0, 0, 0, 255], [0; 4]),
        (Blend::Alpha, [255, 0, 0, 102], [255, 0, 0, 102]),
        (Blend::Multiply, [55, 55, 55, 255], [0, 0, 0, 200]),
        (Blend::MultiplyTwice, [128, 128, 128, 255], [0; 4]),
    ] {
        let mut frame = Frame { background: None, ..stage() };
        sheet(&mut frame, 16.0, color).state.blend = blend;
        assert_eq!(center(&frame), expected, "{blend:?}");
    }
}

#[test]
fn the_cutoff_drops_less_alpha_and_keeps_equal() {
    for (alpha, red) in [(191, 100), (192, 255)] {
        let mut frame = stage();
        sheet(&mut frame, 16.0, [255, 0, 0, alpha]).state.cutoff = 192.0 / 255.0;
        assert_eq!(center(&frame)[0], red);
    }
}

#[test]
fn depth_hides_what_is_farther_unless_switched_off() {
    let red_after_green = |distance, depth_test, depth_write| {
        let mut frame = stage();
        sheet(&mut frame, 16.0, [0, 255, 0, 255]).state.depth_write = depth_write;
        sheet(&mut frame, distance, [255, 0, 0, 255]).state.depth_test = depth_test;
        center(&frame)[0] == 255
    };
    assert!(!red_after_green(20.0, true, true));
    assert!(red_after_green(16.0, true, true));
    assert!(red_after_green(12.0, true, true));
    assert!(red_after_green(20.0, false, true));
    assert!(red_after_green(20.0, true, false));
}

#[test]
fn back_faces_show_only_when_two_sided() {
    for (two_sided, red) in [(false, 100), (true, 255)] {
        let mut frame = stage();
        quad(&mut frame, rectangle([32.0, 0.0, 0.0, 32.0], 16.0), Texture::flat([255; 4])).state.two_sided =
            two_sided;
        assert_eq!(center(&frame)[0], red);
    }
}

#[test]
fn a_pixel_center_on_a_top_or_left_edge_is_inside() {
    let mut frame = stage();
    quad(&mut frame, rectangle([2.5, 4.5, 6.5, 9.5], 16.0), Texture::flat([255; 4]));
    let expected = Image::from_fn(frame.size, |x, y| match (x, y) {
        (2..6, 4..9) => [255; 4],
        _ => [100, 100, 100, 255],
    });
    assert_eq!(draw_with(&frame, 1), expected);
}

#[test]
fn clipped_neighbors_cover_every_sample_once() {
    let mut frame = stage();
    let spoke = |i: u32| Vec2::from_angle((i % 14) as f32 * std::f32::consts::TAU / 14.0) * 30_000.0;
    // A tilted plane that runs behind the eye and far past the picture's sides.
    let point = |p: Vec2| vec3(p.x * 0.3, p.x + 0.5, p.y + 0.5);
    for i in (0..14).step_by(2) {
        let corners = [Vec2::ZERO, spoke(i), spoke(i + 1), spoke(i + 2)].map(point);
        quad(&mut frame, corners, Texture::flat([10, 10, 10, 255])).state.blend = Blend::Add;
    }
    for samples in [1, 4, 16] {
        assert!(draw_with(&frame, samples).pixels().iter().all(|&pixel| pixel == [110, 110, 110, 255]));
    }
}

#[test]
fn nothing_shows_outside_the_clip_distances() {
    for (distance, red) in [(0.9, 100), (1.1, 255), (999.0, 255), (1001.0, 100)] {
        let mut frame = stage();
        sheet(&mut frame, distance, [255; 4]);
        assert_eq!(center(&frame)[0], red, "at {distance}");
    }
}

#[test]
fn textures_are_bilinear_and_wrap_or_clamp() {
    for (wrap, first) in [(Wrap::Clamp, 0), (Wrap::Repeat, 120)] {
        let mut frame = stage();
        quad(&mut frame, rectangle([0.0, 0.0, 32.0, 32.0], 16.0), black_and_white()).wrap = [wrap; 2];
        let picture = draw_with(&frame, 1);
        // The texel centres are at x = 8 and 24.
        assert_eq!([0, 12, 20].map(|x| picture.pixel(x, 5)[0]), [first, 72, 199]);
    }
}

#[test]
fn textures_follow_perspective() {
    let mut frame = stage();
    let corners = [at(0.0, 0.0, 10.0), at(0.0, 32.0, 10.0), at(32.0, 32.0, 30.0), at(32.0, 0.0, 30.0)];
    quad(&mut frame, corners, black_and_white());
    let across = 24.5 / 32.0;
    let u = (across / 30.0) / ((1.0 - across) / 10.0 + across / 30.0);
    let expected: f32 = (u - 0.25) * 2.0 * 255.0;
    assert!((f32::from(draw_with(&frame, 1).pixel(24, 16)[0]) - expected).abs() <= 1.0);
}

#[test]
fn the_mip_level_follows_the_texels_in_a_pixel() {
    for (pixels, expected) in [(32.0, 50), (16.0, 100), (16.0 / 2f32.sqrt(), 125), (8.0, 150)] {
        let side = |level: usize| Size::new(64 >> level, 64 >> level).unwrap();
        let texture = Texture::with_levels(side(0), move |level| {
            Some(Image::from_fn(side(level), |_, _| [level as u8 * 50; 4]))
        });
        let mut frame = stage();
        quad(&mut frame, rectangle([0.0, 0.0, pixels, pixels], 16.0), texture);
        assert!(draw_with(&frame, 1).pixel(3, 3)[0].abs_diff(expected) <= 1, "over {pixels} pixels");
    }
}

#[test]
fn anti_aliasing_gives_the_share_that_is_covered() {
    let mut frame = stage();
    quad(&mut frame, rectangle([0.0, 0.0, 8.5, 32.0], 16.0), Texture::flat([200; 4]));
    for samples in [2, 4, 8, 16] {
        assert_eq!(draw_with(&frame, samples).pixel(8, 8)[0], 150, "{samples} samples");
    }
}

#[test]
fn lights_multiply_the_color_before_it_is_clamped() {
    let mut frame = stage();
    let source = Source::Towards(vec3(0.6, 0.0, 0.8));
    frame.lights.push(Light { source, diffuse: vec3(1.0, 2.0, 5.0), ambient: Vec3::splat(0.2) });
    let draw = sheet(&mut frame, 16.0, [200, 200, 200, 255]);
    (draw.lights, draw.color) = (Some(0..1), vec4(0.5, 0.5, 0.5, 1.0));
    assert_eq!(center(&frame), [80, 140, 200, 255]);
}

#[test]
fn fog_thickens_evenly() {
    for (fog, expected) in [
        (Fogging::Off, [200, 0, 0, 255]),
        (Fogging::ToColor, [150, 0, 64, 255]),
        (Fogging::ToBlack, [150, 0, 0, 255]),
    ] {
        let mut frame = Frame { fog: Some(Fog { color: Vec3::Z, start: 10.0, end: 50.0 }), ..stage() };
        sheet(&mut frame, 20.0, [200, 0, 0, 255]).state.fog = fog;
        assert_eq!(center(&frame), expected);
    }
}

#[test]
fn lines_and_points_are_one_pixel_wide() {
    let mut frame = stage();
    let vertices = [at(2.5, 3.5, 16.0), at(9.5, 3.5, 16.0), at(20.5, 20.5, 16.0)];
    let mesh = Mesh {
        vertices: vertices.map(|position| Vertex { position, ..Vertex::default() }).into(),
        uv_sets: vec![vec![Vec2::ZERO; 3]],
        lines: vec![[0, 1], [2, 2]],
        ..Mesh::default()
    };
    frame.palette.push(Affine3A::IDENTITY);
    let geometry = Geometry::Mesh { mesh: Arc::new(mesh), palette: 0..1, uv: UvSource::Set(0) };
    frame.draws.push(Draw::new(geometry, Arc::new(Texture::flat([255; 4]))));
    let expected = Image::from_fn(frame.size, |x, y| match (x, y) {
        (2..=9, 3) | (20, 20) => [255; 4],
        _ => [100, 100, 100, 255],
    });
    assert_eq!(draw_with(&frame, 1), expected);
}

/// Thousands of quads in every state, some of them not finite, in a picture that is no multiple of a block.
fn clutter(seed: u64) -> Frame {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut frame =
        Frame { size: Size::new(101, 75).unwrap(), background: (seed > 0).then_some(GREY), ..stage() };
    frame.fog = Some(Fog { color: Vec3::ONE, start: 20.0, end: 90.0 });
    for _ in 0..60 {
        let size = Size::new(random.u32(1..40), random.u32(1..40)).unwrap();
        let texture = Texture::new(Image::from_fn(size, |_, _| random.u32(..).to_le_bytes()));
        let first = frame.quads.len();
        for index in 0..40 {
            let mut wild = |reach: f32| match random.u32(..3000) {
                0 => f32::NAN,
                1 => f32::INFINITY,
                _ => (random.f32() * 2.0 - 1.0) * reach,
            };
            let (middle, reach) =
                (vec3(wild(10.0) - 5.0, wild(25.0), wild(20.0)), if index == 0 { 20.0 } else { 2.0 });
            frame.quads.push(std::array::from_fn(|_| Corner {
                position: middle + vec3(wild(reach), wild(reach), wild(reach)),
                uv: Vec2::new(wild(1.5), wild(1.5)),
                color: vec4(wild(0.5), wild(0.5), wild(0.5), wild(0.5)) + 0.6,
            }));
        }
        let mut draw = Draw::new(
            Geometry::Quads { quads: first..frame.quads.len(), normal: Vec3::X },
            Arc::new(texture),
        );
        draw.wrap = [(); 2].map(|()| if random.bool() { Wrap::Clamp } else { Wrap::Repeat });
        draw.state = State {
            blend: random
                .choice([Blend::Replace, Blend::Alpha, Blend::Add, Blend::Multiply, Blend::MultiplyTwice])
                .unwrap(),
            cutoff: if random.bool() { 0.3 } else { 0.0 },
            depth_test: random.bool(),
            depth_write: random.bool(),
            two_sided: random.bool(),
            fog: random.choice([Fogging::Off, Fogging::ToColor, Fogging::ToBlack]).unwrap(),
        };
        frame.draws.push(draw);
    }
    frame
}

/// The scalar fallback and every instruction set that this processor has.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let lesser = [
        best.as_sse2().map(Level::Sse2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let lesser: [Option<Level>; 0] = [];
    [Level::fallback(), best].into_iter().chain(lesser.into_iter().flatten()).collect()
}

#[test]
fn every_simd_level_and_thread_count_gives_the_same_pixels() {
    for (seed, samples) in [(0, 4), (1, 1)] {
        let (frame, mut picture) = (clutter(seed), Image::default());
        let expected = draw_with(&frame, samples);
        assert!(expected.pixels().iter().collect::<std::collections::HashSet<_>>().len() > 3000);
        for (level, threads) in
            levels().into_iter().flat_map(|level| [1, 2, 5].map(|threads| (level, threads)))
        {
            let mut rasterizer = Rasterizer::new(Samples::new(samples).unwrap(), threads);
            rasterizer.level = level;
            rasterizer.draw(&frame, &mut picture);
            assert!(picture == expected, "{level:?} on {threads} threads");
        }
    }
}
