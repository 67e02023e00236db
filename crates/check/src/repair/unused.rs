//! Removes what nothing uses, and renumbers the rest.

use riser_mdx::Document;

use super::Workshop;
use crate::model::{part::Part, tracks, usage};

/// Keeps the marked items of a list. Returns a function that turns an old place into the new one.
pub fn retain<T, List: Fn(&mut Document) -> &mut Vec<T>>(
    shop: &mut Workshop,
    marks: &[bool],
    part: fn(usize) -> Part,
    list: List,
) -> impl Fn(&mut u32) + use<T, List> {
    let removed: Vec<_> = usage::unused(marks).collect();
    removed.iter().for_each(|&index| shop.did(part(index), "removed it"));
    let mut marks = marks.iter();
    list(shop.document).retain(|_| marks.next() == Some(&true));
    move |id| *id -= removed.partition_point(|&index| index < *id as usize) as u32
}

/// Materials go first, since they use the others.
pub fn remove(shop: &mut Workshop) {
    let renumber = retain(shop, &usage::materials(shop.document), Part::Material, |it| &mut it.materials);
    shop.document.geosets.iter_mut().for_each(|geoset| renumber(&mut geoset.material.0));
    shop.document.ribbons.iter_mut().for_each(|ribbon| renumber(&mut ribbon.material.0));

    let marks = usage::texture_animations(shop.document);
    let renumber_motion = retain(shop, &marks, Part::TextureAnimation, |it| &mut it.texture_animations);
    let renumber = retain(shop, &usage::textures(shop.document), Part::Texture, |it| &mut it.textures);
    for layer in shop.document.materials.iter_mut().flat_map(|material| &mut material.layers) {
        layer.texture_animation.iter_mut().for_each(|id| renumber_motion(&mut id.0));
        let keyed =
            layer.texture.track.iter_mut().flat_map(|track| &mut track.keys).map(|key| &mut key.value);
        keyed.chain([&mut layer.texture.value]).flatten().for_each(|id| renumber(&mut id.0));
    }
    shop.document
        .particle_emitters
        .iter_mut()
        .flat_map(|it| &mut it.texture)
        .for_each(|id| renumber(&mut id.0));

    let marks = usage::global_sequences(shop.document);
    let renumber = retain(shop, &marks, Part::GlobalSequence, |it| &mut it.global_sequences);
    shop.document.events.iter_mut().flat_map(|it| &mut it.global_sequence).for_each(|id| renumber(&mut id.0));
    tracks::each_mut(shop.document, |_, track| {
        track.clock_mut().iter_mut().for_each(|id| renumber(&mut id.0));
    });
}
