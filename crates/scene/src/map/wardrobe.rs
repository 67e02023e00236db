//! Finds the model and the texture of each object, or what stands in for them.

use std::{collections::HashMap, sync::Arc};

use glam::Vec3;
use riser_frame::Texture;
use riser_play::Rules;
use riser_warcraft::{Look, Map, Object, World};

use super::{StandIn, stand_ins, tiles::Tiles};
use crate::{Actor, Asset, Loader, Report};

/// Each frame asks for every file again, so the answers are kept by name.
#[derive(Debug)]
pub(super) struct Wardrobe {
    loader: Loader,
    models: HashMap<String, Option<Arc<Asset>>>,
    textures: HashMap<String, Option<Arc<Texture>>>,
    notes: Report,
}

impl Wardrobe {
    pub fn new(world: &World, effects: bool) -> Self {
        let mut loader = Loader::new(world.map().search.clone(), Rules::GAME);
        loader.effects = effects;
        let mut notes = Report::default();
        let nameless =
            world.objects().filter(|it| StandIn::of(it).is_none() && world.look(it).model.is_none());
        if let count @ 1.. = nameless.count() {
            notes.warn(format_args!(
                "{count} of its doodads, destructables and items are left out: \
                 only the game's tables name their models"
            ));
        }
        Self { loader, models: HashMap::new(), textures: HashMap::new(), notes }
    }

    pub fn tiles(&mut self, map: &Map) -> Tiles {
        let names = map.ground_textures().map_err(|error| self.notes.warn(error)).unwrap_or_default();
        Tiles::new(&map.terrain, &names, &mut self.loader)
    }

    pub fn report(&self) -> Report {
        let mut report = self.loader.report();
        self.notes.warnings.iter().for_each(|warning| report.warn(warning));
        report
    }

    /// An object's own model, or else its stand-in, if it has one.
    pub fn model(&mut self, object: &Object, look: &Look) -> Option<(Arc<Asset>, Option<StandIn>)> {
        let own = look.model.clone().and_then(|name| {
            self.models.entry(name).or_insert_with_key(|name| self.loader.model(name)).clone()
        });
        own.map(|asset| (asset, None)).or_else(|| StandIn::of(object).map(|it| (it.asset(), Some(it))))
    }

    /// Gives an actor the texture and the tint of its object.
    pub fn dress(&mut self, actor: &mut Actor, look: &Look, stand_in: Option<StandIn>) {
        actor.tint = Vec3::from(look.tint).extend(1.0);
        if stand_in.is_some() {
            actor.replace_texture(stand_ins::SURFACE, stand_ins::PLATE.clone());
        }
        let Some(wanted) = &look.texture else { return };
        let found = self.textures.entry(wanted.path.clone()).or_insert_with_key(|it| self.loader.texture(it));
        if let Some(texture) = found {
            actor.replace_texture(wanted.id, texture.clone());
        }
    }
}
