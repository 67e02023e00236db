//! Finding a place in a level from which its stairs are seen well.

use std::{
    collections::{BTreeMap, BTreeSet},
    f32::consts::TAU,
};

use glam::{Vec2, Vec3};
use riser_doom::{Heights, Level, SectorId, Slab};
use riser_frame::{Camera, Size};

use super::{Plane, point, sector_at, walls};
use crate::Cloud;

const BEARINGS: u16 = 36;
/// How far from the stairs' middle the camera is tried, in their radii.
const DISTANCES: [f32; 7] = [0.5, 0.8, 1.1, 1.4, 1.8, 2.3, 3.0];
/// How high it is tried, as the slope down to that middle.
const SLOPES: [f32; 3] = [0.25, 0.45, 0.7];
/// Half the vertical field of view, as a slope: at its narrowest and at its widest.
const SPREADS: [f32; 2] = [0.42, 0.85];
/// How much wider than the stairs the picture is.
const MARGIN: f32 = 1.3;
/// The room that the camera keeps to floors and ceilings.
const CLEARANCE: f32 = 12.0;
const MOST_PATCHES: usize = 400;
/// Flights farther apart than this do not fit one picture.
const NEARBY: f32 = 1024.0;

/// A small piece of a tread or a riser.
struct Patch {
    at: Vec3,
    normal: Vec3,
    area: f32,
    /// The sector that it belongs to.
    step: SectorId,
}

/// A camera with a clear view of the planes that differ between `before` and `after`, or else of `otherwise`.
///
/// It stands within the level if it can see most steps from there, and looks in from above if not.
pub fn vantage(
    level: &Level,
    slabs: &[Slab],
    [before, after]: [&[Heights]; 2],
    otherwise: Option<SectorId>,
    size: Size,
    fov_y: Option<f32>,
) -> Camera {
    let moved = |sector: SectorId| before[sector.index()] != after[sector.index()];
    let floors = level.sector_ids().filter(|&sector| moved(sector)).map(|it| (it, Plane::Floor(it)));
    let floating = slabs.iter().filter(|slab| moved(slab.control)).map(|it| (it.host, Plane::of_slab(it)[1]));
    let mut steps: Vec<_> = floors.chain(floating).collect();
    if steps.is_empty() {
        steps.extend(otherwise.map(|sector| (sector, Plane::Floor(sector))));
    }
    let survey = Survey::new(level, [before, after], in_largest_area(level, steps), size, fov_y);
    let best =
        survey.stands().filter_map(|(eye, room)| survey.judge(eye, room)).max_by(|a, b| a.0.total_cmp(&b.0));
    let camera = best.map_or_else(|| survey.overhead(), |(_, camera)| camera);
    Camera { near: 2.0, far: f32::MAX, ..camera }
}

/// Leaves out control sectors, which lie apart from the part of the map that is played.
fn in_largest_area(level: &Level, mut steps: Vec<(SectorId, Plane)>) -> Vec<(SectorId, Plane)> {
    let (mut reached, mut largest) = (BTreeSet::new(), BTreeSet::new());
    for &(first, _) in &steps {
        let (mut area, mut pending) = (BTreeSet::new(), vec![first]);
        while let Some(sector) = pending.pop() {
            if reached.insert(sector) {
                area.insert(sector);
                pending.extend(level.neighbors(sector).map(|(_, beyond)| beyond));
            }
        }
        if area.len() > largest.len() {
            largest = area;
        }
    }
    steps.retain(|(sector, _)| largest.contains(sector));
    steps
}

struct Survey<'a> {
    level: &'a Level,
    before: &'a [Heights],
    after: &'a [Heights],
    patches: Vec<Patch>,
    /// The corners of the steps, before and after.
    corners: Cloud,
    middle: Vec3,
    size: Size,
    fov_y: Option<f32>,
}

impl<'a> Survey<'a> {
    fn new(
        level: &'a Level,
        [before, after]: [&'a [Heights]; 2],
        steps: Vec<(SectorId, Plane)>,
        size: Size,
        fov_y: Option<f32>,
    ) -> Self {
        let (mut patches, mut corners) = (Vec::new(), Vec::new());
        for &(step, plane) in &steps {
            let faces = level.borders(step).iter().flat_map(|&line| walls::faces(level, line));
            for face in faces.filter(|face| face.side.sector == step) {
                let ([left, right], inward) = (face.ends, walls::outward(face.ends));
                let (middle, length, top) = (left.midpoint(right), left.distance(right), plane.height(after));
                if corners.first().is_some_and(|first: &Vec3| first.truncate().distance(middle) > NEARBY) {
                    continue;
                }
                corners.extend([left.extend(plane.height(before)), left.extend(top)]);
                let at = (middle + inward * 2.0).extend(top + 0.5);
                patches.push(Patch { at, normal: Vec3::Z, area: length * 8.0, step });
                let drop = face.beyond.map_or(0.0, |beyond| top - Plane::Floor(beyond).height(after));
                // The flanks of a flight are tall, but it is the risers that make it read as stairs.
                let is_riser = face.beyond.is_some_and(|it| before[it.index()] != after[it.index()]);
                let (normal, height) =
                    (-inward * drop.signum(), drop.abs().min(if is_riser { 24.0 } else { 8.0 }));
                let at = (middle + normal).extend(top - drop.signum() * height / 2.0);
                patches.push(Patch { at, normal: normal.extend(0.0), area: length * height * 2.0, step });
            }
        }
        // An odd stride takes treads and risers alike.
        let stride = (patches.len() / MOST_PATCHES) | 1;
        let patches = patches.into_iter().step_by(stride).collect();
        let bound = |pick: fn(Vec3, Vec3) -> Vec3| corners.iter().copied().reduce(pick).unwrap_or_default();
        let middle = bound(Vec3::min).midpoint(bound(Vec3::max));
        Self { level, before, after, patches, corners: Cloud(corners), middle, size, fov_y }
    }

    /// Places in the open air around the stairs, each with its sector.
    fn stands(&self) -> impl Iterator<Item = (Vec3, SectorId)> {
        let radius = (self.corners.extent().unwrap_or_default().length() / 2.0).max(96.0);
        let places = (0..BEARINGS).flat_map(move |bearing| {
            // Off the axes, where the lines of a map tend to lie.
            let (sin, cos) = libm::sincosf((f32::from(bearing) + 0.4) / f32::from(BEARINGS) * TAU);
            DISTANCES.map(|distance| Vec2::new(cos, sin) * distance * radius)
        });
        let stands = places.filter_map(move |offset| {
            let at = self.middle.truncate() + offset;
            let room = sector_at(self.level, at)?;
            let [[floor, ceiling], [raised, lowered]] = [self.before, self.after].map(|it| span(room, it));
            let (lowest, highest) = (floor.max(raised) + 2.0 * CLEARANCE, ceiling.min(lowered) - CLEARANCE);
            let eye =
                move |slope: f32| at.extend((self.middle.z + slope * offset.length()).clamp(lowest, highest));
            (lowest <= highest).then(|| SLOPES.map(|slope| (eye(slope), room)))
        });
        stands.flatten()
    }

    /// A camera at `eye` and how well it does, unless it misses half the steps.
    fn judge(&self, eye: Vec3, room: SectorId) -> Option<(f32, Camera)> {
        let mut camera = Camera { eye, target: self.middle, ..Camera::default() };
        let (view, aspect) = (camera.view(), self.size.aspect());
        let spread_for = |at: Vec3| {
            let seen = view.transform_point3(at);
            if seen.z > 0.0 { (seen.x.abs() / aspect).max(seen.y.abs()) / seen.z } else { f32::INFINITY }
        };
        let needed = self.corners.0.iter().map(|&at| spread_for(at)).fold(0.0, f32::max) * MARGIN;
        let spread = self.fov_y.map_or(needed.clamp(SPREADS[0], SPREADS[1]), |fov| libm::tanf(fov / 2.0));
        camera.fov_y = 2.0 * libm::atanf(spread);

        let (mut shares, mut clear, mut facing) = (BTreeMap::<_, f32>::new(), 0.0, 0.0);
        for patch in &self.patches {
            let (toward, distance) = (eye - patch.at).normalize_and_length();
            let (share, slant) = (shares.entry(patch.step).or_default(), patch.normal.dot(toward));
            if slant > 0.0 {
                let in_view = spread_for(patch.at) < spread;
                let seen = if in_view { self.clearness(eye, room, patch.at) } else { 0.0 };
                *share += seen * patch.area * slant / (distance * spread).powi(2);
                (clear, facing) = (clear + seen, facing + 1.0);
            }
        }
        let steps_seen = shares.values().filter(|&&share| share > 0.0).count() as f32 / shares.len() as f32;
        // The root makes many middling steps worth more than a huge near one.
        let prominence: f32 = shares.values().map(|share| share.sqrt().sqrt()).sum();
        let (whole, distortion) = ((spread / needed).clamp(0.6, 1.0), spread.sqrt().sqrt());
        let score = prominence * steps_seen.powi(2) * clear / facing * whole / distortion;
        (steps_seen >= 0.5).then_some((score, camera))
    }

    /// How much of `to` shows from `from`, which lies in `room`: 1, less through gratings, or 0.
    fn clearness(&self, from: Vec3, mut room: SectorId, to: Vec3) -> f32 {
        let (ray, mut travelled, mut clearness) = (to - from, 0.0, 1.0);
        loop {
            let crossings = self.level.borders(room).iter().filter_map(|&line| {
                let [a, b] = self.level.ends(line).map(point);
                let (start, across) = (a - from.truncate(), ray.truncate().perp_dot(b - a));
                let (on_ray, on_line) =
                    (start.perp_dot(b - a) / across, start.perp_dot(ray.truncate()) / across);
                (on_ray > travelled && on_ray < 1.0 && (0.0..=1.0).contains(&on_line))
                    .then_some((on_ray, line))
            });
            let Some((at, line)) = crossings.min_by(|a, b| a.0.total_cmp(&b.0)) else { return clearness };
            let face = walls::faces(self.level, line).find(|face| face.side.sector == room);
            let Some((beyond, side)) = face.and_then(|face| Some((face.beyond?, face.side))) else {
                return 0.0;
            };
            let is_open = |[floor, ceiling]: [f32; 2]| (floor..=ceiling).contains(&(from.z + ray.z * at));
            if !is_open(span(room, self.after)) || !is_open(span(beyond, self.after)) {
                return 0.0;
            }
            clearness *= if side.middle.is_blank() { 1.0 } else { 0.5 };
            (room, travelled) = (beyond, at);
        }
    }

    /// Ceilings and outer walls do not show from behind, so this sees into any room.
    fn overhead(&self) -> Camera {
        let usual = Camera::default();
        let (eye, fov_y) = (Vec3::new(0.2, -0.45, 1.0), self.fov_y.unwrap_or(usual.fov_y));
        let steep = Camera { eye, target: Vec3::ZERO, fov_y, ..usual };
        let fitted = self.corners.fit(steep, self.size).unwrap_or(steep);
        Camera { eye: fitted.target.lerp(fitted.eye, 1.3), ..fitted }
    }
}

fn span(sector: SectorId, heights: &[Heights]) -> [f32; 2] {
    [Plane::Floor(sector), Plane::Ceiling(sector)].map(|plane| plane.height(heights))
}
