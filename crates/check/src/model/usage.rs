//! Which textures, materials, texture animations and global sequences are in use.

use riser_mdx::Document;

use super::{
    Inspection,
    part::Part,
    references::{layers, textures_of},
    tracks,
};
use crate::Code;

fn marked(count: usize, used: impl IntoIterator<Item = usize>) -> Vec<bool> {
    let mut marks = vec![false; count];
    used.into_iter().filter(|&index| index < count).for_each(|index| marks[index] = true);
    marks
}

pub fn materials(document: &Document) -> Vec<bool> {
    let used =
        document.geosets.iter().map(|it| it.material).chain(document.ribbons.iter().map(|it| it.material));
    marked(document.materials.len(), used.map(|id| id.index()))
}

pub fn texture_animations(document: &Document) -> Vec<bool> {
    let used = layers(document).filter_map(|(_, layer)| layer.texture_animation);
    marked(document.texture_animations.len(), used.map(|id| id.index()))
}

pub fn textures(document: &Document) -> Vec<bool> {
    let by_layers = layers(document).flat_map(|(_, layer)| textures_of(layer));
    let named = by_layers.chain(document.particle_emitters.iter().filter_map(|it| it.texture));
    // A track gives texture 0 wherever it has no key.
    let by_default = layers(document).any(|(_, layer)| layer.texture.track.is_some()).then_some(0);
    marked(document.textures.len(), named.map(|id| id.index()).chain(by_default))
}

pub fn global_sequences(document: &Document) -> Vec<bool> {
    let mut used: Vec<_> = document.events.iter().filter_map(|event| event.global_sequence).collect();
    tracks::each(document, |_, track| used.extend(track.clock()));
    marked(document.global_sequences.len(), used.into_iter().map(|id| id.index()))
}

/// The places that are not marked.
pub fn unused(marks: &[bool]) -> impl Iterator<Item = usize> {
    (0..marks.len()).filter(|&index| !marks[index])
}

impl Inspection<'_> {
    pub(super) fn usage(&mut self) {
        let document = self.document;
        let lists = [
            (textures(document), Part::Texture as fn(usize) -> Part),
            (materials(document), Part::Material),
            (texture_animations(document), Part::TextureAnimation),
            (global_sequences(document), Part::GlobalSequence),
        ];
        for (marks, part) in lists {
            unused(&marks).for_each(|index| self.fold(Code::UnusedObject, part(index), "nothing uses it"));
        }
    }
}
