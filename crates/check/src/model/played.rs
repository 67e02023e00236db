//! What only playing shows.

use std::{sync::Arc, time::Duration};

use riser_frame::Frame;
use riser_play::{Instance, Model, Seed, SequenceId, Tags};
use riser_scene::{Actor, Loader, Stage};

use super::{
    Inspection, Role,
    extents::{Hull, overreach},
    part::Part,
    visible::Eye,
};
use crate::Code;

/// Each sequence is looked at this often, but no more than [`MOST_LOOKS`] times.
const STRIDE: Duration = Duration::from_millis(100);
const MOST_LOOKS: u32 = 40;
const MOST_PARTICLES: usize = 4000;
const LAYER: &str = "the colour or texture animation of a layer";

/// One pass through a sequence, or through a second at rest if the model has none.
#[derive(Clone, Copy)]
pub struct Take {
    pub sequence: Option<SequenceId>,
    length: Duration,
}

impl Take {
    pub fn all(model: &Model) -> Vec<Self> {
        let sequences = (0..)
            .zip(model.sequences())
            .map(|(id, it)| Self { sequence: Some(SequenceId(id)), length: it.length() });
        let at_rest = Self { sequence: None, length: Duration::from_secs(1) };
        sequences.chain(model.sequences().is_empty().then_some(at_rest)).collect()
    }

    pub fn part(self) -> Part {
        self.sequence.map_or(Part::Model, |id| Part::Sequence(id.index()))
    }

    /// The step to each look from the one before.
    pub fn steps(self) -> impl Iterator<Item = Duration> {
        let looks = (self.length.div_duration_f32(STRIDE).ceil() as u32).clamp(1, MOST_LOOKS);
        [Duration::ZERO].into_iter().chain(std::iter::repeat_n(self.length / looks, looks as usize))
    }

    pub fn start(self, model: &Arc<Model>) -> Instance {
        let mut instance = Instance::new(model.clone(), Seed(0));
        self.sequence.map(|id| instance.play(id));
        instance
    }
}

impl Inspection<'_> {
    /// Returns the most quads in one frame.
    pub(super) fn play(&mut self, model: &Arc<Model>) -> usize {
        let (takes, hulls, mut eye) = (Take::all(model), Hull::of_each(model), Eye::new(&self.file.search));
        let mut shows: Vec<_> =
            takes.iter().map(|&take| self.watch_mesh(model, take, &hulls, &mut eye)).collect();

        let mut most_quads = 0;
        let has_effects = !model.effect_life().is_zero()
            || !model.events().is_empty()
            || model.attachments().iter().any(|it| !it.path.is_empty());
        if has_effects {
            let asset = Loader::new(self.file.search.clone(), *model.rules()).load(self.document);
            let mut frame = Frame::default();
            for (&take, shows) in takes.iter().zip(&mut shows) {
                let quads = self.watch_effects(Actor::new(asset.clone(), Seed(0)), take, &mut frame);
                most_quads = most_quads.max(quads);
                *shows |= quads > 0;
            }
        }
        self.visibility(model, &shows);
        most_quads
    }

    /// Returns whether any of the mesh is seen.
    fn watch_mesh(&mut self, model: &Arc<Model>, take: Take, hulls: &[Hull], eye: &mut Eye) -> bool {
        let mut instance = take.start(model);
        instance.set_particle_limit(0);
        let (mut time, mut is_seen, mut excess) = (Duration::ZERO, false, None);
        for step in take.steps() {
            instance.step(step);
            time += step;
            let pose = instance.pose(None);
            if let Some(node) = model.node_indices().find(|&node| !pose.skin(node).is_finite()) {
                self.broke(take, time, &format!("the place of node \"{}\"", model.node(node).name));
                return true;
            }
            let mut layers =
                model.materials().iter().flat_map(|it| &it.layers).map(|layer| pose.layer(layer));
            if !layers.all(|it| it.alpha.is_finite() && it.uv_transform.is_finite())
                || !model.geosets().iter().all(|geoset| pose.tint(geoset).is_finite())
            {
                self.broke(take, time, LAYER);
                return true;
            }
            is_seen = is_seen || eye.sees(pose, hulls);
            excess = excess.or_else(|| overreach(pose, hulls));
        }
        if let Some([reach, radius]) = excess {
            let message = format_args!(
                "the mesh reaches {reach:.0} from the middle of an extent of radius {radius:.0}"
            );
            self.fold(Code::OutsideExtent, take.part(), message);
        }
        is_seen
    }

    /// Records frames with emitters, events and child models, without drawing them. Returns the most quads in one.
    fn watch_effects(&mut self, mut actor: Actor, take: Take, frame: &mut Frame) -> usize {
        take.sequence.map(|id| actor.instance.play(id));
        let mut stage = Stage::default();
        stage.culling = false;
        stage.actors.push(actor);
        let mut most_quads = 0;
        for step in take.steps() {
            stage.step(step);
            stage.record(frame);
            most_quads = most_quads.max(frame.quads.len());
            let instance = &stage.actors[0].instance;
            if stage.has_too_many_triangles() {
                let message = format_args!("it draws over {} triangles at once", riser_scene::MOST_TRIANGLES);
                self.fold(Code::NotChecked, take.part(), message);
                break;
            }
            if instance.particle_count() > MOST_PARTICLES || stage.is_over_budget() {
                self.runaway(take, instance, stage.time());
                break;
            }
            if let Some(what) = not_finite(frame) {
                if !self.has_found(Code::BreaksInPlay) {
                    self.broke(take, stage.time(), what);
                }
                break;
            }
        }
        most_quads
    }

    fn broke(&mut self, take: Take, time: Duration, what: &str) {
        self.fold(
            Code::BreaksInPlay,
            take.part(),
            format_args!("at {} ms, {what} is not a finite number", time.as_millis()),
        );
    }

    fn runaway(&mut self, take: Take, instance: &Instance, time: Duration) {
        let (model, pose) = (instance.model(), instance.posed());
        let quads = model
            .particle_emitters()
            .iter()
            .enumerate()
            .map(|(index, it)| (pose.particles(index).count(), it.node));
        let models = model
            .model_emitters()
            .iter()
            .enumerate()
            .map(|(index, it)| (pose.model_particles(index).len(), it.node));
        let busiest = quads
            .chain(models)
            .max()
            .map(|(count, node)| format!(", {count} of them from \"{}\"", model.node(node).name));
        let (count, time) = (instance.particle_count(), time.as_millis());
        let message =
            format_args!("after {time} ms, {count} particles are alive{}", busiest.unwrap_or_default());
        self.fold(Code::RunawayEmitter, take.part(), message);
    }

    /// A model with no faces is an emitter or a dummy, and one with a light may have a mesh only for the editor.
    fn visibility(&mut self, model: &Model, shows: &[bool]) {
        if model.geosets().iter().all(|geoset| geoset.triangles.is_empty())
            || self.has_found(Code::EmptyMaterial)
            || !self.document.lights.is_empty()
                && !matches!(self.role, Role::Unit | Role::Building | Role::Portrait)
        {
            return;
        }
        let stand = model.usual_sequence(Tags::of("stand")).filter(|_| self.role != Role::Effect);
        if !shows.contains(&true) {
            self.add(Code::Invisible, Part::Model, "nothing is drawn in any sequence");
        } else if let Some(stand) = stand.filter(|stand| !shows[stand.index()]) {
            self.add(
                Code::Invisible,
                Part::Sequence(stand.index()),
                format!("nothing of this {} is drawn", self.role),
            );
        }
    }
}

fn not_finite(frame: &Frame) -> Option<&'static str> {
    let mut corners = frame.quads.as_flattened().iter();
    if !frame.palette.iter().all(|matrix| matrix.is_finite()) {
        Some("the place of a mesh")
    } else if !corners.all(|it| it.position.is_finite() && it.uv.is_finite() && it.color.is_finite()) {
        Some("the place or colour of a particle")
    } else if !frame.draws.iter().all(|draw| draw.color.is_finite() && draw.uv_transform.is_finite()) {
        Some(LAYER)
    } else {
        None
    }
}
