//! What a model is for, and what that asks of it.

use riser_play::{Model, Tags};
use serde::Serialize;

use super::{Inspection, part::Part};
use crate::Code;

/// What a model is for. It displays and parses in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display, strum::EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Role {
    /// It walks, fights and dies.
    Unit,
    /// It stands, works and dies.
    Building,
    /// A spell or a missile, which may show in only some sequences.
    Effect,
    /// A weapon or the like, which a unit carries.
    Attachment,
    /// Scenery, or an item on the ground.
    Doodad,
    /// What the portrait frame shows.
    Portrait,
}

fn has(model: &Model, words: &str) -> bool {
    model.sequences().iter().any(|sequence| sequence.tags.contains(Tags::of(words)))
}

fn has_emitters(model: &Model) -> bool {
    !(model.particle_emitters().is_empty() && model.model_emitters().is_empty() && model.ribbons().is_empty())
}

impl Role {
    /// Judges by a model's sequences and parts, and its file's name without the extension.
    pub fn infer(model: &Model, name: &str) -> Self {
        let is_solid = !model.geosets().is_empty();
        // Wings and weapons copy their wearer's sequences, but nothing attaches to them.
        let is_actor = is_solid && !(model.attachments().is_empty() && model.collision_shapes().is_empty());
        let is_all_portrait = model.sequences().iter().all(|it| it.tags.contains(Tags::of("portrait")));
        let heights = model.geosets().iter().flat_map(|geoset| &geoset.positions).map(|position| position.z);
        if is_solid
            && (name.to_lowercase().ends_with("_portrait") || is_all_portrait && has(model, "portrait"))
        {
            Self::Portrait
        } else if is_actor && has(model, "walk") {
            Self::Unit
        } else if is_actor && ["stand work", "upgrade", "attack"].iter().any(|words| has(model, words)) {
            Self::Building
        } else if !is_solid || has_emitters(model) || has(model, "birth") {
            Self::Effect
        } else if heights.clone().fold(0.0, f32::min) < -0.25 * heights.fold(0.0, f32::max) {
            // It is held by its middle, and does not stand on the ground.
            Self::Attachment
        } else {
            Self::Doodad
        }
    }
}

impl Inspection<'_> {
    pub(super) fn role(&mut self, model: &Model) {
        let role = self.role;
        let is_actor = matches!(role, Role::Unit | Role::Building);
        let dies = has(model, "death") || has(model, "dissipate");
        let loops =
            model.usual_sequence(Tags::of("stand")).is_some_and(|id| model.sequences()[id.index()].loops);
        let has_origin =
            model.attachments().iter().any(|it| model.node(it.node).name.to_lowercase().contains("origin"));
        let is_clickable =
            !model.collision_shapes().is_empty() || model.geosets().iter().any(|it| it.selectable);
        let needs = [
            (Code::NoStand, is_actor && !has(model, "stand"), "no Stand"),
            (Code::NoDeath, is_actor && !dies, "no Death"),
            (
                Code::LingeringEffect,
                role == Role::Effect && has_emitters(model) && loops && !dies,
                "no Death",
            ),
            (Code::NoOrigin, is_actor && !has_origin, "no attachment point named Origin Ref"),
            (Code::Unclickable, is_actor && !is_clickable, "nothing for the pointer to hit"),
            (
                Code::NoCamera,
                (role == Role::Portrait || is_actor && has(model, "portrait")) && model.cameras().is_empty(),
                "no camera",
            ),
        ];
        for (code, _, lack) in needs.into_iter().filter(|(_, applies, _)| *applies) {
            self.add(code, Part::Model, format_args!("this {role} has {lack}"));
        }
    }
}
