//! Repairs of numbers that name nothing. Each writes down what the player does with them anyway.

use riser_mdx::{GeosetAnimationId, NodeKind, Primitive};

use super::{Workshop, unused::retain};
use crate::{
    counted,
    model::{
        nodes::parent_faults,
        part::{Part, Spot, numbered},
        tracks,
    },
};

/// An id this far past the last pivot is damage, and no reason to grow the file.
const MOST_NEW_PIVOTS: usize = 1 << 16;

pub fn clear_stale(shop: &mut Workshop) {
    let geosets = shop.document.geosets.len();
    let animations = shop.document.geoset_animations.iter();
    let kept: Vec<_> = animations.map(|it| it.geoset.is_none_or(|id| id.index() < geosets)).collect();
    let (document, mut cleared) = (&mut *shop.document, Vec::<Spot>::new());

    let motions = document.texture_animations.len();
    for (material, it) in document.materials.iter_mut().enumerate() {
        for (index, layer) in it.layers.iter_mut().enumerate() {
            let stale = layer.texture_animation.take_if(|id| id.index() >= motions);
            cleared.extend(stale.map(|_| Part::Layer(material, index).at("TVertexAnimId")));
        }
    }
    for (index, bone) in document.bones.iter_mut().enumerate() {
        let part = Part::Node(NodeKind::Bone, index);
        cleared.extend(bone.geoset.take_if(|id| id.index() >= geosets).map(|_| part.at("GeosetId")));
        let stale = bone.geoset_animation.take_if(|id| kept.get(id.index()) != Some(&true));
        cleared.extend(stale.map(|_| part.at("GeosetAnimId")));
    }
    let clocks = document.global_sequences.len();
    for (index, event) in document.events.iter_mut().enumerate() {
        let stale = event.global_sequence.take_if(|id| id.index() >= clocks);
        cleared.extend(stale.map(|_| Spot::from(Part::Node(NodeKind::Event, index))));
    }
    tracks::each_mut(document, |spot, track| {
        cleared.extend(track.clock_mut().take_if(|id| id.index() >= clocks).map(|_| spot));
    });
    cleared.into_iter().for_each(|spot| shop.did(spot, "cleared the reference"));

    let renumber = retain(shop, &kept, Part::GeosetAnimation, |document| &mut document.geoset_animations);
    for GeosetAnimationId(id) in shop.document.bones.iter_mut().flat_map(|bone| &mut bone.geoset_animation) {
        renumber(id);
    }
}

/// Serves both the missing parent and the loop.
pub fn make_roots(shop: &mut Workshop) {
    let faults = parent_faults(shop.document);
    let blamed =
        numbered(shop.document.nodes_mut()).zip(faults).filter(|(_, fault)| *fault == Some(shop.code));
    let roots: Vec<_> = blamed.filter_map(|((part, node), _)| Some((part, node.parent.take()?))).collect();
    roots.into_iter().for_each(|(part, parent)| {
        shop.did(part, format_args!("made it a root, in place of parent {parent}"));
    });
}

pub fn add_pivots(shop: &mut Workshop) {
    let present = shop.document.pivots.len();
    let needed = shop.document.nodes().map(|(_, node)| node.id.index() + 1).max().unwrap_or(0);
    if (present + 1..present + MOST_NEW_PIVOTS).contains(&needed) {
        shop.document.pivots.resize(needed, [0.0; 3]);
        shop.did(Part::Model, format_args!("added {} at the origin", counted(needed - present, "pivot")));
    }
}

/// Strips and fans are left alone, since each of their corners serves several faces.
pub fn drop_bad_faces(shop: &mut Workshop) {
    for index in 0..shop.document.geosets.len() {
        let geoset = &mut shop.document.geosets[index];
        if geoset.primitives().any(|(primitive, _)| primitive != Primitive::Triangles) {
            continue;
        }
        let triangles = geoset.primitives().flat_map(|(_, run)| run.as_chunks::<3>().0);
        let sound = triangles
            .filter(|corners| corners.iter().all(|&corner| usize::from(corner) < geoset.vertices.len()));
        let indices: Vec<_> = sound.flatten().copied().collect();
        let dropped = (geoset.indices.len() - indices.len()).div_ceil(3);
        if dropped > 0 {
            (geoset.indices, geoset.runs) = (indices, Vec::new());
            shop.did(Part::Geoset(index), format_args!("removed {}", counted(dropped, "face")));
        }
    }
}
