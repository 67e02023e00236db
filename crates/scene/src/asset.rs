//! A model together with everything that it needs.

use std::sync::Arc;

use glam::Vec3;
use riser_assets::Origin;
use riser_frame::{Mesh, Texture, Vertex, Wrap};
use riser_mdx::ParticleFilterMode;
use riser_play::{DecalStyle, Geoset, Model, SoundStyle};

use crate::{load::TeamTextures, stand_in::Surface};

/// A loaded model, shared by its [`Actor`](crate::Actor)s. Each list follows the model's list of that name.
#[derive(Debug)]
pub struct Asset {
    pub(crate) model: Arc<Model>,
    pub(crate) geosets: Vec<(Arc<Mesh>, Surface)>,
    pub(crate) textures: Vec<Look>,
    pub(crate) particle_emitters: Vec<Look>,
    pub(crate) model_emitters: Vec<Option<Arc<Asset>>>,
    pub(crate) attachments: Vec<Option<Arc<Asset>>>,
    pub(crate) events: Vec<Option<Outcome>>,
    /// Whether any of those events does anything.
    pub(crate) has_outcomes: bool,
    pub(crate) teams: Arc<TeamTextures>,
    /// Whether emitters run and lights shine.
    pub(crate) effects: bool,
}

impl Asset {
    /// The model itself.
    pub fn model(&self) -> &Arc<Model> {
        &self.model
    }

    /// The mesh that frames draw for the geoset at this place in the model's list.
    pub fn mesh(&self, geoset: usize) -> &Arc<Mesh> {
        &self.geosets[geoset].0
    }
}

/// A texture as a model names it.
#[derive(Clone, Debug)]
pub(crate) struct Look {
    /// The id under which an actor may replace it, or 0.
    pub replaceable_id: u32,
    pub image: Image,
    pub wrap: [Wrap; 2],
}

#[derive(Clone, Debug)]
pub(crate) enum Image {
    Loaded(Arc<Texture>),
    TeamColor,
    TeamGlow,
    /// With the hue that its name suggests.
    Missing(Option<Vec3>),
}

/// What an event does.
#[derive(Clone, Debug)]
pub(crate) enum Outcome {
    Spawn(Arc<Asset>),
    Decal(Arc<DecalKind>),
    /// One of these files plays.
    Sound(SoundStyle, Vec<Arc<SoundFile>>),
}

#[derive(Debug)]
pub(crate) struct DecalKind {
    pub style: DecalStyle,
    pub filter_mode: ParticleFilterMode,
    pub look: Look,
}

/// A sound that an event may play.
#[derive(Clone, Debug, PartialEq)]
pub struct SoundFile {
    /// The path that the game's table gives.
    pub name: String,
    /// Where it was found, if it was.
    pub origin: Option<Origin>,
}

pub(crate) fn mesh_of(geoset: &Geoset) -> Mesh {
    let vertices = geoset.positions.iter().zip(&geoset.normals).zip(&geoset.vertex_groups);
    Mesh {
        vertices: vertices
            .map(|((&position, &normal), &group)| Vertex { position, normal, matrix: group.into() })
            .collect(),
        uv_sets: geoset.uv_sets.clone(),
        triangles: geoset.triangles.clone(),
        lines: geoset.lines.clone(),
    }
}
