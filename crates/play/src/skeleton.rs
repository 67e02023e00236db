//! From each node's own translation, rotation and scale to its place in the world.

use glam::{Affine3A, Mat3A, Quat, Vec3, Vec3A};
use riser_mdx::NodeFlags;

use crate::{
    FRAME_FLAGS, Model, Motion, Node,
    track::{Values, slerp},
};

/// Where the viewer is, for billboards and particles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// Its position.
    pub eye: Vec3,
    /// The unit vector into the picture.
    pub forward: Vec3,
    /// The unit vector towards the top of the picture.
    pub up: Vec3,
}

/// A node's own transform.
#[derive(Clone, Copy, Debug)]
struct Local {
    translation: Vec3,
    rotation: Quat,
    scaling: Vec3,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Skeleton {
    /// For each node, the matrix that takes its vertices from rest to the world.
    pub skins: Vec<Affine3A>,
    /// For each node, whether no gate above it is shut.
    pub open: Vec<bool>,
    /// The moving nodes' transforms at the last change of sequence.
    frozen: Vec<Local>,
}

/// What the nodes are posed from.
pub(crate) struct Inputs<'a> {
    pub values: &'a Values,
    pub root: &'a Affine3A,
    pub view: Option<&'a View>,
    /// How far the blend from the frozen pose has come, while there is one.
    pub blend: Option<f32>,
}

impl Local {
    #[inline]
    fn sampled(motion: &Motion, values: &Values) -> Self {
        Self {
            translation: values[motion.translation],
            rotation: values[motion.rotation],
            scaling: values[motion.scaling],
        }
    }

    fn towards(&self, live: Self, share: f32) -> Self {
        Self {
            translation: self.translation.lerp(live.translation, share),
            rotation: slerp(self.rotation, live.rotation, share),
            scaling: self.scaling.lerp(live.scaling, share),
        }
    }
}

impl Skeleton {
    /// Keeps the present pose, part-blended or not, to blend from.
    pub fn freeze(&mut self, model: &Model, values: &Values, blend: Option<f32>) {
        let live = model
            .nodes
            .iter()
            .filter_map(|node| node.motion.as_ref())
            .map(|motion| Local::sampled(motion, values));
        match blend {
            Some(share) => self
                .frozen
                .iter_mut()
                .zip(live)
                .for_each(|(frozen, live)| *frozen = frozen.towards(live, share)),
            None => {
                self.frozen.clear();
                self.frozen.extend(live);
            }
        }
    }

    pub fn pose(&mut self, model: &Model, inputs: &Inputs) {
        self.skins.resize(model.nodes.len(), Affine3A::IDENTITY);
        self.open.resize(model.nodes.len(), true);
        let mut frozen = self.frozen.iter();
        for (index, node) in model.nodes.iter().enumerate() {
            let parent = node.parent.map_or(inputs.root, |parent| &self.skins[parent.index()]);
            self.skins[index] = match &node.motion {
                None => *parent,
                Some(motion) => {
                    let mut local = Local::sampled(motion, inputs.values);
                    if let Some((share, frozen)) =
                        inputs.blend.and_then(|share| Some((share, frozen.next()?)))
                    {
                        local = frozen.towards(local, share);
                    }
                    let (axes, origin) = if node.flags.intersects(FRAME_FLAGS) {
                        flagged_frame(model, node, parent, &local, inputs)
                    } else {
                        let origin = parent.transform_point3a((node.pivot + local.translation).into());
                        (scaled(parent.matrix3 * Mat3A::from_quat(local.rotation), local.scaling), origin)
                    };
                    Affine3A { matrix3: axes, translation: origin - axes * Vec3A::from(node.pivot) }
                }
            };
            let above = node.parent.is_none_or(|parent| self.open[parent.index()]);
            self.open[index] = above & node.gate.is_none_or(|alpha| inputs.values[alpha] > 0.0);
        }
    }
}

/// The axes and the origin of a node that drops part of its inheritance or minds the viewer.
#[cold]
fn flagged_frame(
    model: &Model,
    node: &Node,
    parent: &Affine3A,
    local: &Local,
    inputs: &Inputs,
) -> (Mat3A, Vec3A) {
    let (has, root) = (|flag| node.flags.contains(flag), inputs.root);
    let mut axes = parent.matrix3;
    if has(NodeFlags::DONT_INHERIT_ROTATION) {
        axes = scaled(unscaled(root.matrix3), scale_of(axes));
    }
    if has(NodeFlags::DONT_INHERIT_SCALING) {
        axes = scaled(unscaled(axes), scale_of(root.matrix3));
    }
    let offset = Vec3A::from(node.pivot + local.translation);
    let mut origin = if has(NodeFlags::DONT_INHERIT_TRANSLATION) {
        root.translation + axes * offset
    } else {
        parent.transform_point3a(offset)
    };

    let rotation = Mat3A::from_quat(local.rotation);
    let Some(view) = inputs.view else { return (scaled(axes * rotation, local.scaling), origin) };
    if has(NodeFlags::CAMERA_ANCHORED) {
        let anchor = parent
            .transform_point3a(node.parent.map_or(Vec3A::ZERO, |parent| model.node(parent).pivot.into()));
        origin = anchor + (Vec3A::from(view.eye) - anchor).normalize_or_zero() * origin.distance(anchor);
    }
    (scaled(billboarded(node.flags, axes, rotation, (-view.forward).into()), local.scaling), origin)
}

/// Only the first billboard flag applies. A full billboard spins after facing; a locked one faces after turning.
fn billboarded(flags: NodeFlags, inherited: Mat3A, rotation: Mat3A, to_viewer: Vec3A) -> Mat3A {
    if flags.contains(NodeFlags::BILLBOARDED) {
        let y = Vec3A::new(-to_viewer.y, to_viewer.x, 0.0).normalize_or(Vec3A::X);
        return scaled(Mat3A::from_cols(to_viewer, y, to_viewer.cross(y)), scale_of(inherited)) * rotation;
    }
    let turned = inherited * rotation;
    let Mat3A { x_axis: x, y_axis: y, z_axis: z } = unscaled(turned);
    let across =
        |a: Vec3A, b: Vec3A| Some(a.cross(b)).filter(|it| it.length_squared() > 1e-10).map(Vec3A::normalize);
    let facing = if flags.contains(NodeFlags::BILLBOARDED_LOCK_X) {
        // A mirror image, as in the engine.
        across(to_viewer, x).map(|z| Mat3A::from_cols(x, x.cross(z), z))
    } else if flags.contains(NodeFlags::BILLBOARDED_LOCK_Y) {
        across(to_viewer, y).map(|z| Mat3A::from_cols(y.cross(z), y, z))
    } else if flags.contains(NodeFlags::BILLBOARDED_LOCK_Z) {
        across(z, to_viewer).map(|y| Mat3A::from_cols(y.cross(z), y, z))
    } else {
        None
    };
    facing.map_or(turned, |axes| scaled(axes, scale_of(turned)))
}

#[inline]
fn scaled(axes: Mat3A, scale: Vec3) -> Mat3A {
    Mat3A::from_cols(axes.x_axis * scale.x, axes.y_axis * scale.y, axes.z_axis * scale.z)
}

fn unscaled(axes: Mat3A) -> Mat3A {
    Mat3A::from_cols(
        axes.x_axis.normalize_or(Vec3A::X),
        axes.y_axis.normalize_or(Vec3A::Y),
        axes.z_axis.normalize_or(Vec3A::Z),
    )
}

/// The length of each axis.
pub(crate) fn scale_of(axes: Mat3A) -> Vec3 {
    Vec3::new(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length())
}
