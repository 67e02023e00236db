//! The parts of a model that draw nothing themselves.

use glam::Vec3;
use riser_mdx::{FilePath, LightKind, NodeKind, Shape};

use super::{Compiler, Model, NodeIndex, Tree};
use crate::{
    tags::words,
    track::{BeatId, Slot},
};

#[derive(Clone, Debug)]
pub(crate) struct Light {
    pub node: NodeIndex,
    pub kind: LightKind,
    pub attenuation: [Slot<f32>; 2],
    pub color: Slot<Vec3>,
    pub intensity: Slot<f32>,
    pub ambient_color: Slot<Vec3>,
    pub ambient_intensity: Slot<f32>,
    pub visibility: Slot<f32>,
}

/// A point that carries other models.
#[derive(Clone, Debug)]
pub struct Attachment {
    /// Where it is, and its name.
    pub node: NodeIndex,
    /// The model that it always carries, unless empty.
    pub path: FilePath,
    /// Its slot number.
    pub slot: u32,
    pub(crate) visibility: Slot<f32>,
}

/// A viewpoint. [`Pose::camera`](crate::Pose::camera) says where it is.
#[derive(Clone, Debug)]
pub struct Camera {
    /// Its name, for display.
    pub name: String,
    pub(crate) eye: (Vec3, Slot<Vec3>),
    pub(crate) target: (Vec3, Slot<Vec3>),
    pub(crate) roll: Slot<f32>,
    pub(crate) diagonal_fov: f32,
    pub(crate) clip: [f32; 2],
}

/// A node that fires a sound, a decal or a model.
#[derive(Clone, Debug)]
pub struct Event {
    /// Where it is, and its full name.
    pub node: NodeIndex,
    /// What it fires, if its name says.
    pub kind: Option<EventKind>,
    /// The row of the game's table for that kind: `DPAL` in `SNDxDPAL`.
    pub id: String,
    pub(crate) beats: BeatId,
}

/// What an [`Event`] fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EventKind {
    /// `SND`: a sound.
    Sound,
    /// `SPN`: a model that plays once.
    Spawn,
    /// `SPL`: a splat of blood.
    Splat,
    /// `FPT`: a footprint.
    Footprint,
    /// `UBR`: a large mark on the ground.
    UberSplat,
}

/// Something that the pointer can hit.
#[derive(Clone, Debug)]
pub struct CollisionShape {
    /// What moves it.
    pub node: NodeIndex,
    /// Its form at rest, in model space.
    pub shape: Shape,
}

impl Model {
    /// The attachment point whose name has all of `request`'s words and the fewest others, as an index into
    /// [`attachments`](Self::attachments). The game falls back on `origin` where there is none.
    pub fn find_attachment(&self, request: &str) -> Option<usize> {
        let names =
            self.attachments.iter().map(|attachment| words(&self.node(attachment.node).name)).enumerate();
        let fitting = names.filter(|(_, name)| {
            words(request).all(|word| name.clone().any(|it| it.eq_ignore_ascii_case(word)))
        });
        fitting.min_by_key(|(_, name)| name.clone().count()).map(|(index, _)| index)
    }
}

impl Compiler<'_> {
    pub(super) fn lights(&mut self, tree: &Tree) -> Vec<Light> {
        let tracks = &mut self.tracks;
        tree.pair(NodeKind::Light, &self.document.lights)
            .map(|(node, light)| Light {
                node,
                kind: light.kind,
                attenuation: [&light.attenuation_start, &light.attenuation_end]
                    .map(|it| tracks.animated(it, 0.0)),
                color: tracks.animated(&light.color, Vec3::ZERO),
                intensity: tracks.animated(&light.intensity, 0.0),
                ambient_color: tracks.animated(&light.ambient_color, Vec3::ZERO),
                ambient_intensity: tracks.animated(&light.ambient_intensity, 0.0),
                visibility: tracks.visibility(light.visibility.as_ref()),
            })
            .collect()
    }

    pub(super) fn attachments(&mut self, tree: &Tree) -> Vec<Attachment> {
        tree.pair(NodeKind::Attachment, &self.document.attachments)
            .map(|(node, it)| Attachment {
                node,
                path: it.path,
                slot: it.slot,
                visibility: self.tracks.visibility(it.visibility.as_ref()),
            })
            .collect()
    }

    pub(super) fn cameras(&mut self) -> Vec<Camera> {
        let tracks = &mut self.tracks;
        let compile = |it: &riser_mdx::Camera| Camera {
            name: it.name.to_string(),
            eye: (it.position.into(), tracks.add(it.translation.as_ref(), Vec3::ZERO, Vec3::from)),
            target: (it.target.into(), tracks.add(it.target_translation.as_ref(), Vec3::ZERO, Vec3::from)),
            roll: tracks.add(it.roll.as_ref(), 0.0, f32::from),
            diagonal_fov: it.field_of_view,
            clip: [it.near_clip, it.far_clip],
        };
        self.document.cameras.iter().map(compile).collect()
    }

    pub(super) fn events(&mut self, tree: &Tree) -> Vec<Event> {
        tree.pair(NodeKind::Event, &self.document.events)
            .map(|(node, event)| {
                let name = event.node.name.to_string().to_ascii_uppercase();
                let kind = match name.get(..3) {
                    Some("SND") => Some(EventKind::Sound),
                    Some("SPN") => Some(EventKind::Spawn),
                    Some("SPL") => Some(EventKind::Splat),
                    Some("FPT") => Some(EventKind::Footprint),
                    Some("UBR") => Some(EventKind::UberSplat),
                    _ => None,
                };
                Event {
                    node,
                    kind,
                    id: name.get(4..).unwrap_or_default().trim().into(),
                    beats: self.tracks.event(event),
                }
            })
            .collect()
    }

    pub(super) fn collision_shapes(&mut self, tree: &Tree) -> Vec<CollisionShape> {
        let shapes = tree.pair(NodeKind::CollisionShape, &self.document.collision_shapes);
        shapes.map(|(node, it)| CollisionShape { node, shape: it.shape }).collect()
    }
}
