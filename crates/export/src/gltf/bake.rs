//! Plays each sequence, and keeps enough moments of it for straight lines between them to be true.

use std::{io, sync::Arc, time::Duration};

use glam::{Affine3A, Mat3, Quat, Vec3, Vec4};
use riser_frame::Camera;
use riser_mdx::NodeFlags;
use riser_play::{Geoset, Instance, LayerState, LightState, Model, NodeIndex, Pose, Seed, SequenceId, Tags};

use super::limit;

/// How far a baked translation may stray, in units; a rotation, in radians; and a scale.
pub const TOLERANCES: [f32; 3] = [0.01, 0.001, 0.0005];

/// A clip's moments times its nodes stay below this, which bounds memory.
const MOST_TRANSFORMS: usize = 1 << 21;

const MILLISECOND: Duration = Duration::from_millis(1);

/// A transform as glTF animates it, still in the game's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trs {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Trs {
    pub const IDENTITY: Self = Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    fn matrix(self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }

    fn finite(self) -> Self {
        Some(self)
            .filter(|it| it.translation.is_finite() && it.rotation.is_finite() && it.scale.is_finite())
            .unwrap_or(Self::IDENTITY)
    }

    /// How many times its tolerance each part is off the straight way from `from` to `to`.
    pub fn errors(self, from: Self, to: Self, along: f32) -> [f32; 3] {
        let turned = if from.rotation == to.rotation {
            from.rotation
        } else {
            from.rotation.slerp(to.rotation, along)
        };
        let errors = [
            self.translation.distance(from.translation.lerp(to.translation, along)),
            2.0 * (self.rotation - turned).length().min((self.rotation + turned).length()),
            self.scale.distance(from.scale.lerp(to.scale, along)),
        ];
        [0, 1, 2].map(|part| errors[part] / TOLERANCES[part])
    }
}

pub struct Sample {
    pub time: Duration,
    /// Each node's, from its parent; then each camera's.
    pub transforms: Vec<Trs>,
    /// For each geoset.
    pub shown: Vec<bool>,
}

/// A sequence, if the model has any, and a time in it.
pub type Moment = (Option<SequenceId>, Duration);

pub struct Baked {
    /// Stand comes first.
    pub clips: Vec<(Option<SequenceId>, Vec<Sample>)>,
    /// For each geoset, the first moment at which it is most opaque.
    pub clearest: Vec<Option<Moment>>,
    /// Each light as it first shines.
    pub lights: Vec<LightState>,
    pub changing_looks: usize,
    pub changing_lights: usize,
    /// The farthest that a vertex is from its true place.
    pub worst_shear: Option<(f32, SequenceId)>,
}

/// What is noticed about the model while it is sampled.
struct Observer {
    instance: Instance,
    /// For each node, how far from its pivot its vertices lie.
    reaches: Vec<f32>,
    /// For each geoset, its greatest alpha so far and when that was.
    clearest: Vec<Option<(f32, Moment)>>,
    /// For each geoset, its first look, and whether it has had another.
    looks: Vec<Option<(Vec4, Vec<LayerState>, bool)>>,
    lights: Vec<(LightState, bool)>,
    worst_shear: Option<(f32, SequenceId)>,
}

impl Baked {
    pub fn new(model: &Arc<Model>) -> io::Result<Self> {
        let mut reaches = vec![0.0f32; model.nodes().len()];
        for geoset in model.geosets() {
            for (position, &group) in geoset.positions.iter().zip(&geoset.vertex_groups) {
                for &node in &geoset.groups[usize::from(group)] {
                    reaches[node.index()] =
                        reaches[node.index()].max(position.distance(model.node(node).pivot));
                }
            }
        }
        let (instance, count) = (Instance::new(model.clone(), Seed(0)), model.geosets().len());
        let mut observer = Observer {
            instance,
            reaches,
            clearest: vec![None; count],
            looks: vec![None; count],
            lights: Vec::new(),
            worst_shear: None,
        };

        let stand = model
            .usual_sequence(Tags::of("stand"))
            .or((!model.sequences().is_empty()).then_some(SequenceId(0)));
        let others =
            (0..model.sequences().len() as u32).map(|id| Some(SequenceId(id))).filter(|&id| id != stand);
        let (mut clips, mut moments) = (Vec::new(), 0);
        for sequence in [stand].into_iter().chain(others) {
            let samples = observer.clip(sequence);
            moments += samples.len();
            limit::TRANSFORMS.check(moments * breadth(model))?;
            clips.push((sequence, samples));
        }
        Ok(Self {
            clips,
            clearest: observer.clearest.iter().map(|it| it.map(|(_, moment)| moment)).collect(),
            changing_looks: observer.looks.iter().flatten().filter(|(.., changed)| *changed).count(),
            changing_lights: observer.lights.iter().filter(|(_, changed)| *changed).count(),
            lights: observer.lights.iter().map(|&(light, _)| light).collect(),
            worst_shear: observer.worst_shear,
        })
    }
}

/// The size of one [`Sample`], in transforms.
fn breadth(model: &Model) -> usize {
    model.nodes().len() + model.cameras().len() + model.geosets().len() + 1
}

impl Observer {
    fn clip(&mut self, sequence: Option<SequenceId>) -> Vec<Sample> {
        let model = self.instance.model().clone();
        let length = sequence
            .and_then(|id| self.instance.play(id))
            .map_or(Duration::ZERO, |id| model.sequences()[id.index()].length());
        let most = (MOST_TRANSFORMS / breadth(&model)).max(2);
        let finest = MILLISECOND * length.as_millis().div_ceil(most as u128).max(1) as u32;
        let mut samples = vec![self.sample(sequence, Duration::ZERO)];
        let mut time = Duration::ZERO;
        while time < length {
            self.instance.seek(time, time);
            let wait = self.instance.pose(None).until_next_key().map_or(length, |wait| wait.max(finest));
            let key = (time + wait).min(length);
            // A track may jump at a key, so the moment just before it is kept too.
            for next in [key.saturating_sub(finest), key].into_iter().filter(|&next| next > time) {
                let end = self.sample(sequence, next);
                self.reach(sequence, &mut samples, end, finest);
            }
            time = key;
        }
        samples
    }

    /// Adds `end`, after as many samples between as it takes.
    fn reach(
        &mut self,
        sequence: Option<SequenceId>,
        samples: &mut Vec<Sample>,
        end: Sample,
        finest: Duration,
    ) {
        let start = &samples[samples.len() - 1];
        let span = end.time - start.time;
        if span >= 2 * finest {
            // Not the very middle, where an S-shaped curve crosses its chord.
            let part = (MILLISECOND * (span.as_millis() * 2 / 5) as u32).max(finest);
            let between = self.sample(sequence, start.time + part);
            let (ends, along) = (start.transforms.iter().zip(&end.transforms), part.div_duration_f32(span));
            let strays = between
                .transforms
                .iter()
                .zip(ends)
                .any(|(it, (&from, &to))| it.errors(from, to, along).iter().any(|&error| error > 0.4));
            if strays || between.shown != start.shown || between.shown != end.shown {
                self.reach(sequence, samples, between, finest);
                return self.reach(sequence, samples, end, finest);
            }
        }
        samples.push(end);
    }

    fn sample(&mut self, sequence: Option<SequenceId>, time: Duration) -> Sample {
        self.instance.seek(time, time);
        let pose = self.instance.pose(None);
        let model = pose.model();

        let (mut transforms, mut worlds) = (Vec::new(), Vec::<Affine3A>::with_capacity(model.nodes().len()));
        for node in model.node_indices() {
            let parent = model.node(node).parent.map_or(Affine3A::IDENTITY, |parent| worlds[parent.index()]);
            let local = local(pose, node, &parent);
            let (world, truth) = (parent * local.matrix(), pose.frame(node));
            let turn = (0..3)
                .map(|axis| world.matrix3.col(axis).distance(truth.matrix3.col(axis)))
                .fold(0.0, f32::max);
            let stray = turn * self.reaches[node.index()] + world.translation.distance(truth.translation);
            if self.reaches[node.index()] > 0.0 && stray > self.worst_shear.map_or(0.0, |(worst, _)| worst) {
                self.worst_shear = sequence.map(|sequence| (stray, sequence));
            }
            transforms.push(local);
            worlds.push(world);
        }
        transforms.extend(model.cameras().iter().map(|camera| viewpoint(pose, camera)));

        for light in pose.lights() {
            match self.lights.iter_mut().find(|(first, _)| first.node == light.node) {
                Some((first, changed)) => *changed |= first.diffuse != light.diffuse,
                None => self.lights.push((light, false)),
            }
        }
        let seen = model.geosets().iter().zip(&mut self.clearest).zip(&mut self.looks).map(
            |((geoset, clearest), look)| {
                let (tint, layers) = (pose.tint(geoset), layers(pose, geoset));
                let alpha = layers.clone().map(|layer| layer.alpha * tint.w).fold(0.0, f32::max).min(1.0);
                let shown = alpha >= 0.5 / 255.0;
                if shown {
                    let (first_tint, first_layers, changed) =
                        look.get_or_insert_with(|| (tint, layers.clone().collect(), false));
                    *changed |= *first_tint != tint || !first_layers.iter().copied().eq(layers);
                    *clearest =
                        clearest.filter(|&(most, _)| most >= alpha).or(Some((alpha, (sequence, time))));
                }
                shown
            },
        );
        Sample { time, shown: seen.collect(), transforms }
    }
}

fn layers<'a>(pose: Pose<'a>, geoset: &Geoset) -> impl Iterator<Item = LayerState> + Clone + 'a {
    pose.model().materials()[geoset.material.index()].layers.iter().map(move |layer| pose.layer(layer))
}

/// A node's transform from its parent, which glTF will put at `parent`.
fn local(pose: Pose, index: NodeIndex, parent: &Affine3A) -> Trs {
    let (node, (scale, rotation, shift)) = (pose.model().node(index), pose.keyed(index));
    let rest = node.pivot - node.parent.map_or(Vec3::ZERO, |parent| pose.model().node(parent).pivot);
    let keyed = Trs { translation: rest + shift, rotation: rotation.normalize(), scale }.finite();
    let own_ways = NodeFlags::DONT_INHERIT_TRANSLATION
        | NodeFlags::DONT_INHERIT_ROTATION
        | NodeFlags::DONT_INHERIT_SCALING;
    let truth = pose.frame(index);
    if !node.flags.intersects(own_ways) && (*parent * keyed.matrix()).abs_diff_eq(truth, 1e-3) {
        return keyed;
    }
    // Inheritance flags, or a rotation that is not of unit length: the nearest that glTF can say.
    let (scale, rotation, translation) = (parent.inverse() * truth).to_scale_rotation_translation();
    let fitted = Trs { translation, rotation: rotation.normalize(), scale };
    if fitted == fitted.finite() { fitted } else { keyed }
}

/// glTF's cameras look along −Z with Y up, which in the game's axes are −X and Z.
fn viewpoint(pose: Pose, camera: &riser_play::Camera) -> Trs {
    let state = pose.camera(camera, 1.0);
    let basis =
        Camera { eye: state.eye, target: state.target, roll: state.roll, ..Camera::default() }.basis();
    let rotation = Quat::from_mat3(&Mat3::from_cols(-basis.forward, basis.right, basis.up)).normalize();
    Trs { translation: state.eye, rotation, scale: Vec3::ONE }.finite()
}
