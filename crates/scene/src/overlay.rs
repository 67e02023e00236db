//! Lines that show a model's insides.

use std::{f32::consts::TAU, sync::Arc};

use glam::{Affine3A, BVec3, Vec2, Vec3};
use riser_frame::{Draw, Frame, Geometry, Mesh, Texture, UvSource, Vertex};
use riser_mdx::{GeosetId, NodeKind, Shape};
use riser_play::Pose;

use crate::Actor;

/// Which helping lines are drawn over an actor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Overlays {
    /// A line from each bone to its parent.
    pub bones: bool,
    /// A cross at each attachment point.
    pub attachments: bool,
    /// The collision shapes.
    pub collision: bool,
    /// The stored extent by which the game culls it.
    pub extents: bool,
    /// The edges of all geosets that show.
    pub wireframe: bool,
    /// A geoset whose edges stand out.
    pub selected: Option<GeosetId>,
}

#[derive(Default)]
struct Lines(Vec<[Vec3; 2]>);

impl Overlays {
    /// Adds the lines to a frame in which `actor` has just been recorded.
    pub fn record(&self, actor: &Actor, frame: &mut Frame) {
        let pose = actor.instance.posed();
        // Marks keep their size in the picture.
        let mark = frame.camera.eye.distance(frame.camera.target) * frame.camera.spread(frame.size).y * 0.02;
        let shown = |id: GeosetId| !actor.hidden_geosets.contains(&id);
        let mut add = |wanted: bool, color, make: &dyn Fn(&mut Lines)| {
            let mut lines = Lines::default();
            wanted.then(|| make(&mut lines));
            lines.record(color, frame);
        };
        add(self.wireframe, [150, 160, 175], &|lines| lines.edges(pose, shown));
        add(self.selected.is_some(), [255, 170, 60], &|lines| {
            lines.edges(pose, |id| Some(id) == self.selected);
        });
        add(self.extents, [255, 120, 200], &|lines| {
            pose.bounds().into_iter().for_each(|it| lines.ball(&Affine3A::IDENTITY, it.center, it.radius));
        });
        add(self.collision, [90, 230, 120], &|lines| {
            pose.model().collision_shapes().iter().for_each(|it| lines.shape(&pose.skin(it.node), it.shape));
        });
        add(self.bones, [255, 230, 90], &|lines| lines.bones(pose, mark / 2.0));
        add(self.attachments, [80, 220, 255], &|lines| {
            pose.model()
                .attachments()
                .iter()
                .for_each(|it| lines.cross(pose.frame(it.node).translation.into(), mark));
        });
    }
}

impl Lines {
    fn cross(&mut self, middle: Vec3, reach: f32) {
        self.0.extend(Vec3::AXES.map(|axis| [middle - axis * reach, middle + axis * reach]));
    }

    fn bones(&mut self, pose: Pose, mark: f32) {
        for (node, frame) in
            pose.nodes().filter(|(node, _)| matches!(node.kind, NodeKind::Bone | NodeKind::Helper))
        {
            self.cross(frame.translation.into(), mark);
            self.0.extend(
                node.parent.map(|parent| [pose.frame(parent), frame].map(|it| it.translation.into())),
            );
        }
    }

    fn edges(&mut self, pose: Pose, wanted: impl Fn(GeosetId) -> bool) {
        for geoset in pose.model().geosets().iter().filter(|it| wanted(it.id) && pose.tint(it).w > 0.0) {
            let vertices: Vec<_> = pose.vertices(geoset).collect();
            let corners =
                geoset.triangles.iter().map(|corners| corners.map(|corner| vertices[corner as usize]));
            self.0.extend(corners.flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]));
        }
    }

    fn ring(&mut self, place: &Affine3A, middle: Vec3, axis: Vec3, radius: f32) {
        const SIDES: u8 = 32;
        let (across, along) = axis.any_orthonormal_pair();
        let point = |side: u8| {
            let turn = Vec2::from_angle(f32::from(side) * TAU / f32::from(SIDES)) * radius;
            place.transform_point3(middle + across * turn.x + along * turn.y)
        };
        self.0.extend((0..SIDES).map(|side| [point(side), point(side + 1)]));
    }

    fn ball(&mut self, place: &Affine3A, middle: Vec3, radius: f32) {
        Vec3::AXES.into_iter().for_each(|axis| self.ring(place, middle, axis, radius));
    }

    fn shape(&mut self, place: &Affine3A, shape: Shape) {
        match shape {
            Shape::Sphere { center, radius } => self.ball(place, center.into(), radius),
            Shape::Box { corners: [low, high] } | Shape::Plane { corners: [low, high] } => {
                let corner = |bits: u8| {
                    Vec3::select(BVec3::from([1, 2, 4].map(|bit| bits & bit != 0)), high.into(), low.into())
                };
                let edges = (0..8)
                    .flat_map(|from| [1, 2, 4].map(|bit| [from, from | bit]))
                    .filter(|[from, to]| from != to);
                self.0.extend(edges.map(|ends| ends.map(|end| place.transform_point3(corner(end)))));
            }
            Shape::Cylinder { ends, radius } => {
                let ends = ends.map(Vec3::from);
                let axis = (ends[1] - ends[0]).normalize_or(Vec3::Z);
                ends.into_iter().for_each(|end| self.ring(place, end, axis, radius));
                let (across, along) = axis.any_orthonormal_pair();
                self.0.extend(
                    [across, along, -across, -along]
                        .map(|out| ends.map(|end| place.transform_point3(end + out * radius))),
                );
            }
        }
    }

    fn record(self, [red, green, blue]: [u8; 3], frame: &mut Frame) {
        if self.0.is_empty() {
            return;
        }
        let mesh = Mesh {
            vertices: self
                .0
                .as_flattened()
                .iter()
                .map(|&position| Vertex { position, ..Vertex::default() })
                .collect(),
            uv_sets: vec![vec![Vec2::ZERO; 2 * self.0.len()]],
            lines: (0..self.0.len() as u32).map(|line| [2 * line, 2 * line + 1]).collect(),
            triangles: Vec::new(),
        };
        let geometry = Geometry::Mesh {
            mesh: Arc::new(mesh),
            palette: frame.palette.len()..frame.palette.len() + 1,
            uv: UvSource::Set(0),
        };
        frame.palette.push(Affine3A::IDENTITY);
        let mut draw = Draw::new(geometry, Arc::new(Texture::flat([red, green, blue, 255])));
        (draw.state.depth_test, draw.state.fog) = (false, riser_frame::Fogging::Off);
        frame.draws.push(draw);
    }
}
