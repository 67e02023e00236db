//! What an instance looks like at one moment.

use std::time::Duration;

use glam::{Affine2, Affine3A, Mat2, Mat3A, Quat, Vec2, Vec3, Vec4};
use riser_mdx::{LightKind, TextureId};

use crate::{
    Attachment, Bounds, Camera, Geoset, Instance, Layer, Model, Node, NodeIndex, skeleton::scale_of,
    track::Slot,
};

/// An attachment point shows while its visibility is above this.
const ATTACHMENT_THRESHOLD: f32 = 0.1;

/// Where everything of an [`Instance`] is, in the world. Its methods take the parts of that instance's model.
#[derive(Clone, Copy, Debug)]
pub struct Pose<'a>(pub(crate) &'a Instance);

/// The part of a [`Layer`] that changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LayerState {
    /// Its texture, if it has one.
    pub texture: Option<TextureId>,
    /// Not clamped above: real files use more than 1 to make up for a faint geoset.
    pub alpha: f32,
    /// Applied to its texture coordinates.
    pub uv_transform: Affine2,
}

/// A light that is on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LightState {
    /// Its node.
    pub node: NodeIndex,
    /// How it shines.
    pub kind: LightKind,
    /// Where it is.
    pub position: Vec3,
    /// The unit vector against which a directional light travels.
    pub towards: Vec3,
    /// Colour times intensity.
    pub diffuse: Vec3,
    /// Ambient colour times ambient intensity.
    pub ambient: Vec3,
    /// The authored start and end of its fading.
    pub attenuation: [f32; 2],
}

/// Where one of a model's cameras is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraState {
    /// Its position.
    pub eye: Vec3,
    /// What it looks at.
    pub target: Vec3,
    /// Its turn about the view axis, in radians.
    pub roll: f32,
    /// The vertical field of view, in radians.
    pub fov_y: f32,
    /// The distances of the near and the far plane.
    pub clip: [f32; 2],
}

impl<'a> Pose<'a> {
    /// The model that is posed.
    pub fn model(self) -> &'a Model {
        &self.0.model
    }

    /// From model space to the world.
    pub fn transform(self) -> Affine3A {
        self.0.transform
    }

    /// The matrix that takes a node's vertices from rest to the world.
    pub fn skin(self, node: NodeIndex) -> Affine3A {
        self.0.skeleton.skins[node.index()]
    }

    /// A node's own axes, with their origin at its pivot.
    pub fn frame(self, node: NodeIndex) -> Affine3A {
        let skin = self.skin(node);
        Affine3A { translation: skin.transform_point3a(self.model().node(node).pivot.into()), ..skin }
    }

    /// A node's own scale, rotation and translation, as its tracks give them: before blending and its flags.
    pub fn keyed(self, node: NodeIndex) -> (Vec3, Quat, Vec3) {
        let (motion, values) = (self.model().node(node).motion, &self.0.values);
        motion.map_or((Vec3::ONE, Quat::IDENTITY, Vec3::ZERO), |it| {
            (values[it.scaling], values[it.rotation], values[it.translation])
        })
    }

    /// How long every track keeps to its present formula: until a key, or until a global sequence starts again.
    pub fn until_next_key(self) -> Option<Duration> {
        let (clip, clocks) = (self.model().clip(self.0.playback.sequence), &self.0.clocks);
        let cycles = &self.model().tracks.global_sequences;
        let restarts = clip.clocks().flatten().map(|id| cycles[id.index()].0 as f32 - clocks[id.index() + 1]);
        let millis = restarts.filter(|&wait| wait > 0.0).fold(clip.until_next_key(clocks), f32::min);
        millis.is_finite().then(|| Duration::from_micros((f64::from(millis) * 1e3).round() as u64))
    }

    /// Every node with its [`frame`](Self::frame).
    pub fn nodes(self) -> impl Iterator<Item = (&'a Node, Affine3A)> {
        self.model().node_indices().map(move |index| (self.model().node(index), self.frame(index)))
    }

    /// The matrix of each of a geoset's [`groups`](Geoset::groups).
    pub fn palette(self, geoset: &Geoset) -> impl Iterator<Item = Affine3A> {
        geoset.groups.iter().map(move |group| match group.as_slice() {
            [] => self.transform(),
            [only] => self.skin(*only),
            several => {
                let (skins, share) =
                    (several.iter().map(|&node| self.skin(node)), 1.0 / several.len() as f32);
                Affine3A {
                    matrix3: skins.clone().map(|skin| skin.matrix3).sum::<Mat3A>() * share,
                    translation: skins.map(|skin| skin.translation).sum::<glam::Vec3A>() * share,
                }
            }
        })
    }

    /// Where each of a geoset's vertices is.
    pub fn vertices(self, geoset: &Geoset) -> impl Iterator<Item = Vec3> {
        let palette: Vec<_> = self.palette(geoset).collect();
        let vertices = geoset.positions.iter().zip(&geoset.vertex_groups);
        vertices.map(move |(&position, &group)| palette[usize::from(group)].transform_point3(position))
    }

    /// The colour and alpha that multiply all of a geoset's layers. An alpha of 0 hides it.
    pub fn tint(self, geoset: &Geoset) -> Vec4 {
        let Some(tint) = geoset.tint else { return Vec4::ONE };
        tint.color
            .map_or(Vec3::ONE, |color| self.0.values[color])
            .extend(self.value(tint.alpha))
            .max(Vec4::ZERO)
    }

    /// The part of a layer that changes.
    pub fn layer(self, layer: &Layer) -> LayerState {
        let values = &self.0.values;
        let uv_transform = layer.uv_motion.map_or(Affine2::IDENTITY, |motion| {
            let rotation = values[motion.rotation];
            let turn = Mat2::from_angle(2.0 * libm::atan2f(rotation.z, rotation.w));
            let scale = Mat2::from_diagonal(values[motion.scaling].truncate());
            let matrix = if self.model().rules.uv_scale_first { turn * scale } else { scale * turn };
            let middle = Vec2::splat(0.5);
            Affine2::from_mat2_translation(
                matrix,
                matrix * (values[motion.translation].truncate() - middle) + middle,
            )
        });
        LayerState {
            texture: Some(TextureId(values[layer.texture]))
                .filter(|id| id.index() < self.model().textures.len()),
            alpha: values[layer.alpha].max(0.0),
            uv_transform,
        }
    }

    /// Whether what hangs from an attachment point shows.
    pub fn shows(self, attachment: &Attachment) -> bool {
        self.is_on(attachment.node, attachment.visibility)
            && self.value(attachment.visibility) > ATTACHMENT_THRESHOLD
    }

    /// The lights that are on.
    pub fn lights(self) -> impl Iterator<Item = LightState> {
        let lit = self.model().lights.iter().filter(move |light| self.is_on(light.node, light.visibility));
        lit.map(move |light| {
            let frame = self.frame(light.node);
            let glow = |color: Slot<Vec3>, intensity| {
                self.0.values[color].max(Vec3::ZERO) * self.value(intensity).max(0.0)
            };
            LightState {
                node: light.node,
                kind: light.kind,
                position: frame.translation.into(),
                towards: frame.z_axis.normalize_or_zero().into(),
                diffuse: glow(light.color, light.intensity),
                ambient: glow(light.ambient_color, light.ambient_intensity),
                attenuation: light.attenuation.map(|slot| self.value(slot)),
            }
        })
    }

    /// One of the model's cameras, for a picture that is `aspect` times as wide as it is high.
    pub fn camera(self, camera: &Camera, aspect: f32) -> CameraState {
        let place = |(rest, offset): (Vec3, Slot<Vec3>)| {
            self.0.transform.transform_point3(rest + self.0.values[offset])
        };
        CameraState {
            eye: place(camera.eye),
            target: place(camera.target),
            roll: self.value(camera.roll),
            fov_y: camera.diagonal_fov / Vec2::new(1.0, aspect).length(),
            clip: camera.clip,
        }
    }

    /// The stored extent by which the game culls: the sequence's, else the model's, else none.
    pub fn bounds(self) -> Option<Bounds> {
        let own = self.0.playback.sequence.and_then(|id| self.model().sequences[id.index()].bounds);
        own.or(self.model().bounds).map(|Bounds { center, radius }| Bounds {
            center: self.0.transform.transform_point3(center),
            radius: radius * scale_of(self.0.transform.matrix3).max_element(),
        })
    }

    pub(crate) fn value(self, slot: Slot<f32>) -> f32 {
        self.0.values[slot]
    }

    /// Whether a node is visible and no bone above it has shut its gate.
    pub(crate) fn is_on(self, node: NodeIndex, visibility: Slot<f32>) -> bool {
        self.value(visibility) > 0.0 && self.0.skeleton.open[node.index()]
    }
}
