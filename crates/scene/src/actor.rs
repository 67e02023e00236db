//! One playing copy of a loaded model, with all that hangs from it.

use std::{collections::BTreeSet, sync::Arc, time::Duration};

use glam::Vec4;
use riser_frame::Texture;
use riser_mdx::GeosetId;
use riser_play::{Instance, NodeIndex, Random, Seed, SequenceId, Tags};

use crate::{
    Asset, Team,
    family::{Attached, Family, News},
};

/// One playing copy of an [`Asset`]. A [`Stage`](crate::Stage) steps it, with the models that it attaches,
/// emits and spawns.
#[derive(Clone, Debug)]
pub struct Actor {
    /// Its clocks, its place and its pose.
    pub instance: Instance,
    /// Whose colour it wears. Its children wear the same.
    pub team: Team,
    /// Multiplies the colour and alpha of its geosets, and of those attached to it.
    pub tint: Vec4,
    /// Geosets that are not drawn.
    pub hidden_geosets: BTreeSet<GeosetId>,
    /// The nodes of particle emitters and ribbons that run but are not drawn.
    pub hidden_emitters: BTreeSet<NodeIndex>,
    pub(crate) asset: Arc<Asset>,
    pub(crate) replacements: Vec<(u32, Arc<Texture>)>,
    pub(crate) family: Family,
    pub(crate) news: News,
    pub(crate) random: Random,
}

impl Actor {
    /// An actor at the origin, with no sequence playing.
    pub fn new(asset: Arc<Asset>, seed: Seed) -> Self {
        let mut instance = Instance::new(asset.model.clone(), seed);
        if !asset.effects {
            instance.set_particle_limit(0);
        }
        let random = Random::new(seed.child(u64::MAX));
        Self {
            instance,
            team: Team::default(),
            tint: Vec4::ONE,
            hidden_geosets: BTreeSet::new(),
            hidden_emitters: BTreeSet::new(),
            family: Family::new(&asset),
            asset,
            replacements: Vec::new(),
            news: News::default(),
            random,
        }
    }

    /// What it plays.
    pub fn asset(&self) -> &Arc<Asset> {
        &self.asset
    }

    /// Gives this actor its own image for a replaceable id, as the game does for trees and cliffs.
    pub fn replace_texture(&mut self, replaceable_id: u32, texture: Arc<Texture>) {
        self.replacements.retain(|&(id, _)| id != replaceable_id);
        self.replacements.push((replaceable_id, texture));
    }

    /// Hangs a model from the point that `request` names, such as "hand right". Where there is none it goes to the
    /// origin, as in the game, and the result is `false`. The child loops its Stand.
    pub fn attach(&mut self, request: &str, child: Arc<Asset>) -> bool {
        let model = &self.asset.model;
        let named = model.find_attachment(request);
        let sequence = child.model.usual_sequence(Tags::of("stand")).unwrap_or(SequenceId(0));
        self.family.attached.push(Attached::new(
            named.or_else(|| model.find_attachment("origin")),
            child,
            sequence,
        ));
        named.is_some()
    }

    /// How long it takes for its effects, and those of its children, to reach their full number.
    pub fn warm_up_time(&self) -> Duration {
        let attached =
            self.family.attached.iter().map(|it| &it.asset).chain(self.asset.model_emitters.iter().flatten());
        let own = if self.asset.effects { self.asset.model.effect_life() } else { Duration::ZERO };
        attached.map(|asset| asset.model.effect_life()).fold(own, Duration::max)
    }

    /// Starts its random choices afresh, and fits its global sequences and its children's into `period`.
    /// Called once a period, it makes everything repeat.
    pub fn repeat_every(&mut self, period: Duration, seed: Seed) {
        self.instance.reseed(seed);
        self.instance.fit_global_sequences(Some(period));
        self.random = Random::new(seed.child(u64::MAX));
        for (part, attached) in (0..).zip(&mut self.family.attached) {
            attached.actor.iter_mut().for_each(|child| child.repeat_every(period, seed.child(part)));
        }
    }

    /// Calls `visit` with this actor and with all its descendants.
    pub(crate) fn each(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        self.family.children().for_each(|child| child.each(visit));
    }
}
