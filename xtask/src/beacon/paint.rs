//! The beacon's textures, each a function from a point of the unit square to a colour.

use std::f32::consts::TAU;

use anyhow::Result;
use image::{ExtendedColorType, codecs::tga::TgaEncoder};
use riser::{
    glam::{Vec2, Vec3, Vec4, vec2, vec3},
    play::{Random, Seed},
};

pub struct Painting {
    pub name: &'static str,
    side: u32,
    color: fn(Vec2) -> Vec4,
}

pub const STONE: Painting = Painting { name: "stone.tga", side: 128, color: stone };
pub const GOLD: Painting = Painting { name: "gold.tga", side: 64, color: gold };
pub const CRYSTAL: Painting = Painting { name: "crystal.tga", side: 64, color: crystal };
pub const RUNES: Painting = Painting { name: "runes.tga", side: 256, color: runes };
pub const BANNER: Painting = Painting { name: "banner.tga", side: 128, color: banner };
pub const GLOW: Painting = Painting { name: "glow.tga", side: 64, color: glow };
pub const STAR: Painting = Painting { name: "star.tga", side: 64, color: star };
pub const TRAIL: Painting = Painting { name: "trail.tga", side: 32, color: trail };

impl Painting {
    pub fn tga(&self) -> Result<Vec<u8>> {
        let centers = (0..self.side * self.side)
            .map(|at| (vec2((at % self.side) as f32, (at / self.side) as f32) + 0.5) / self.side as f32);
        let pixels: Vec<_> = centers
            .flat_map(|at| (self.color)(at).to_array().map(|channel| (channel * 255.0 + 0.5) as u8))
            .collect();
        let mut file = Vec::new();
        TgaEncoder::new(&mut file).encode(&pixels, self.side, self.side, ExtendedColorType::Rgba8)?;
        Ok(file)
    }
}

/// 0 up to `from`, 1 from `to` on, and smooth between.
fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let along = ((value - from) / (to - from)).clamp(0.0, 1.0);
    along * along * (3.0 - 2.0 * along)
}

fn chance(cell: Vec2) -> f32 {
    Random::new(Seed(cell.x as u64).child(cell.y as u64)).unit()
}

/// Smooth noise that tiles, with `cells` bumps along each side.
fn noise(at: Vec2, cells: f32) -> f32 {
    let (cell, within) = ((at * cells).floor(), (at * cells).fract().map(|it| ramp(0.0, 1.0, it)));
    let row = |y: f32| [0.0, 1.0].map(|x| chance((cell + vec2(x, y)) % cells));
    let [top, bottom] = [0.0, 1.0].map(row).map(|[left, right]| left + (right - left) * within.x);
    top + (bottom - top) * within.y
}

fn stone(at: Vec2) -> Vec4 {
    let row = (at.y * 4.0).floor();
    let place = vec2((at.x * 2.0 + row * 0.5) % 2.0, at.y * 4.0);
    let within = place.fract();
    let from_joint = (within.min(1.0 - within) * vec2(2.0, 1.0)).min_element() + 0.05 * noise(at, 16.0);
    let grain = 0.5 * noise(at, 8.0) + 0.3 * noise(at, 32.0) + 0.2 * noise(at, 64.0);
    let worn_edge = 0.2 * ramp(0.2, 0.08, within.y);
    let light = (0.62 + 0.22 * chance(place.floor()) + 0.36 * grain + worn_edge)
        * (0.4 + 0.6 * ramp(0.03, 0.11, from_joint));
    (vec3(0.78, 0.77, 0.8) * light).extend(1.0)
}

/// What polished gold reflects, for a sphere map.
fn gold(at: Vec2) -> Vec4 {
    let sky = ramp(0.15, 0.75, at.y);
    let glint = ramp(0.3, 0.0, at.distance(vec2(0.68, 0.78)));
    (vec3(0.42, 0.22, 0.05).lerp(vec3(1.0, 0.78, 0.3), sky) + glint * vec3(0.3, 0.3, 0.5)).extend(1.0)
}

fn crystal(at: Vec2) -> Vec4 {
    let edge = ramp(0.4, 0.5, (at.x - 0.5).abs());
    let depth = 0.55 * at.x + 0.3 * noise(at, 4.0) + 0.35 * (1.0 - at.y);
    vec3(0.04, 0.16, 0.62).lerp(vec3(0.25, 0.8, 1.0), depth).lerp(Vec3::ONE, 0.65 * edge).extend(1.0)
}

/// Two rings with a band of made-up letters between them, around a star.
fn runes(at: Vec2) -> Vec4 {
    let offset = at * 2.0 - 1.0;
    let (radius, turn) = (offset.length(), libm::atan2f(offset.y, offset.x) / TAU + 0.5);
    let line = |distance: f32| ramp(0.016, 0.004, distance.abs());
    let (letter, within) = ((turn * 24.0).floor(), vec2((turn * 24.0).fract() - 0.5, (radius - 0.84) / 0.2));
    let strokes = [
        within.x,
        within.y - 0.22,
        within.y + 0.22,
        within.x - within.y,
        within.x + within.y,
        within.x.abs() - 0.24,
    ];
    let drawn =
        (0..).zip(strokes).filter(|&(stroke, _)| stroke == 0 || chance(vec2(letter, stroke as f32)) > 0.6);
    let letters = drawn.map(|(_, distance)| line(distance * 0.2)).fold(0.0, f32::max)
        * ramp(0.32, 0.27, within.abs().max_element());
    let chords = (0..8).map(|side| line(offset.dot(Vec2::from_angle(side as f32 * TAU / 8.0)) - 0.5));
    let star = chords.fold(0.0, f32::max) * ramp(0.72, 0.7, radius);
    Vec3::ONE.extend(line(radius - 0.96).max(line(radius - 0.72)).max(letters).max(star))
}

/// The banner's trim, over team colour.
fn banner(at: Vec2) -> Vec4 {
    let lozenge = ((at - vec2(0.5, 0.38)).abs() * vec2(1.0, 1.3)).element_sum();
    let inside = (at.min(1.0 - at) * vec2(1.0, 2.2)).min_element();
    let trim = ramp(0.1, 0.085, inside)
        .max(ramp(0.035, 0.02, (lozenge - 0.24).abs()))
        .max(ramp(0.12, 0.105, lozenge));
    let weave = 0.12 + 0.25 * at.y + 0.12 * noise(at, 32.0);
    Vec4::W.with_w(weave).lerp(vec3(1.0, 0.8, 0.36).extend(1.0), trim)
}

fn glow(at: Vec2) -> Vec4 {
    let fade = ramp(0.5, 0.0, at.distance(Vec2::splat(0.5)));
    Vec3::ONE.extend(fade * fade)
}

fn star(at: Vec2) -> Vec4 {
    let offset = (at * 2.0 - 1.0).abs();
    let rays = ramp(0.05, 0.0, offset.x * offset.y) * ramp(1.0, 0.0, offset.length());
    Vec3::ONE.extend(rays.max(ramp(0.4, 0.0, offset.length())))
}

fn trail(at: Vec2) -> Vec4 {
    Vec3::ONE.extend(ramp(0.5, 0.0, (at.y - 0.5).abs()) * ramp(1.0, 0.0, at.x))
}
