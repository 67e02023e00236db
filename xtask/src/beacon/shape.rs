//! Builds geosets from grids of points.

use std::f32::consts::TAU;

use riser::{
    glam::{Affine3A, Vec2, Vec3, vec2, vec3},
    mdx::{Extent, Geoset, MaterialId, ObjectId},
};

/// Rows of points that make a surface. Its front is where columns run right and rows run down.
#[derive(Clone)]
pub struct Sheet(Vec<Vec<Vec3>>);

impl Sheet {
    pub fn new(columns: usize, rows: usize, point: impl Fn(usize, usize) -> Vec3) -> Self {
        Self((0..=rows).map(|row| (0..=columns).map(|column| point(column, row)).collect()).collect())
    }

    /// A profile of radii and heights, from the top down, turned about Z.
    pub fn lathe(sides: usize, profile: &[(f32, f32)]) -> Self {
        Self::new(sides, profile.len() - 1, |side, row| {
            let (radius, height) = profile[row];
            (Vec2::from_angle(((side % sides) as f32 + 0.5) * TAU / sides as f32) * radius).extend(height)
        })
    }

    /// A square-sectioned horn along a path in the XZ plane, with its thickness at each point.
    pub fn horn(steps: usize, path: impl Fn(f32) -> (Vec3, f32)) -> Self {
        Self::new(4, steps, |side, step| {
            let along = 1.0 - step as f32 / steps as f32;
            let ((middle, thickness), ahead) =
                (path(along), (path(along + 0.01).0 - path(along).0).normalize());
            let around = Vec2::from_angle((side % 4) as f32 * TAU / 4.0) * thickness;
            middle + Vec3::Y.cross(ahead) * around.x + Vec3::Y * around.y * 0.7
        })
    }

    /// A square around the origin that faces `Z`.
    pub fn square(reach: f32) -> Self {
        Self::new(1, 1, |column, row| vec3(column as f32 * 2.0 - 1.0, 1.0 - row as f32 * 2.0, 0.0) * reach)
    }

    pub fn moved(&self, transform: Affine3A) -> Self {
        Self(
            self.0
                .iter()
                .map(|row| row.iter().map(|&point| transform.transform_point3(point)).collect())
                .collect(),
        )
    }

    /// The normal at a point, from its neighbours.
    fn normal(&self, column: usize, row: usize) -> Vec3 {
        let (line, last) = (&self.0[row], self.0[row].len() - 1);
        let closed = line[0] == line[last];
        let left = line[if column > 0 { column - 1 } else { usize::from(closed) * (last - 1) }];
        let right = line[if column < last {
            column + 1
        } else if closed {
            1
        } else {
            last
        }];
        let down = self.0[(row + 1).min(self.0.len() - 1)][column] - self.0[row.saturating_sub(1)][column];
        down.cross(right - left).normalize_or(Vec3::Z)
    }
}

/// How a sheet is lit and textured.
#[derive(Clone, Copy)]
pub enum Finish {
    /// Rounded, with the texture once over all of it.
    Smooth,
    /// Flat faces, with the texture once on each.
    Cut,
    /// Flat faces, with the texture repeating at this many units.
    Masonry(f32),
}

#[derive(Default)]
pub struct Shape(Geoset);

impl Shape {
    /// Adds a sheet whose rows are shared out evenly among `bones`.
    pub fn with(mut self, sheet: &Sheet, finish: Finish, bones: &[ObjectId]) -> Self {
        let cells = vec2(sheet.0[0].len() as f32, sheet.0.len() as f32) - 1.0;
        let mut descent = 0.0;
        for row in 0..sheet.0.len() - 1 {
            let drop = sheet.0[row][0].distance(sheet.0[row + 1][0]);
            for column in 0..sheet.0[row].len() - 1 {
                let corners = [(column, row), (column, row + 1), (column + 1, row + 1), (column + 1, row)];
                let points = corners.map(|(column, row)| sheet.0[row][column]);
                let flat = (points[2] - points[0]).cross(points[3] - points[1]).normalize_or(Vec3::Z);
                let across = (points[2] - points[1] + points[3] - points[0]).normalize_or_zero();
                let first = self.0.vertices.len() as u16;
                self.0.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
                for ((x, y), point) in corners.into_iter().zip(points) {
                    let (normal, uv) = match finish {
                        Finish::Smooth => (sheet.normal(x, y), vec2(x as f32, y as f32) / cells),
                        Finish::Cut => (flat, vec2((x - column) as f32, y as f32 / cells.y)),
                        Finish::Masonry(size) => {
                            (flat, vec2(point.dot(across), descent + (y - row) as f32 * drop) / size)
                        }
                    };
                    self.add(point, normal, uv, bones[y * bones.len() / sheet.0.len()]);
                }
            }
            descent += drop;
        }
        self
    }

    fn add(&mut self, position: Vec3, normal: Vec3, uv: Vec2, bone: ObjectId) {
        let geoset = &mut self.0;
        let group = geoset.group_bones.iter().position(|&known| known == bone).unwrap_or_else(|| {
            geoset.group_bones.push(bone);
            geoset.group_sizes.push(1);
            geoset.group_bones.len() - 1
        });
        geoset.uv_sets.resize(1, Vec::new());
        geoset.uv_sets[0].push(uv.into());
        geoset.vertices.push(position.into());
        geoset.normals.push(normal.into());
        geoset.vertex_groups.push(group as u8);
    }

    pub fn in_material(self, material: MaterialId) -> Geoset {
        let points = || self.0.vertices.iter().copied().map(Vec3::from);
        let (min, max) = (points().fold(Vec3::MAX, Vec3::min), points().fold(Vec3::MIN, Vec3::max));
        Geoset {
            material,
            extent: Extent { radius: min.distance(max) / 2.0, min: min.into(), max: max.into() },
            ..self.0
        }
    }
}
