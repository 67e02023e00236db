//! How many of each thing a model has.

use super::Document;

macro_rules! counts {
    (|$document:ident| $($name:ident: $count:expr,)*) => {
        /// How many of each thing a model has. `prem` and `pre2` are the model and particle emitters.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct Counts {
            $(#[doc = concat!("The number of `", stringify!($name), "`.")] pub $name: usize,)*
        }

        impl Counts {
            /// Each field's name and value.
            pub fn entries(&self) -> impl Iterator<Item = (&'static str, usize)> + use<> {
                [$((stringify!($name), self.$name)),*].into_iter()
            }
        }

        impl Document {
            /// How many of each thing the model has.
            pub fn counts(&self) -> Counts {
                let $document = self;
                Counts { $($name: $count),* }
            }
        }
    };
}

counts! { |document|
    sequences: document.sequences.len(),
    global_sequences: document.global_sequences.len(),
    geosets: document.geosets.len(),
    vertices: document.geosets.iter().map(|geoset| geoset.vertices.len()).sum(),
    triangles: document.geosets.iter().map(|geoset| geoset.indices.len() / 3).sum(),
    geoset_anims: document.geoset_animations.len(),
    materials: document.materials.len(),
    layers: document.materials.iter().map(|material| material.layers.len()).sum(),
    textures: document.textures.len(),
    texture_anims: document.texture_animations.len(),
    bones: document.bones.len(),
    lights: document.lights.len(),
    helpers: document.helpers.len(),
    attachments: document.attachments.len(),
    prem: document.model_emitters.len(),
    pre2: document.particle_emitters.len(),
    ribbons: document.ribbons.len(),
    events: document.events.len(),
    collision_shapes: document.collision_shapes.len(),
    cameras: document.cameras.len(),
    pivots: document.pivots.len(),
}
