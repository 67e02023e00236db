//! Repairs of extents, which are measured by playing.

use std::sync::Arc;

use glam::Vec3;
use riser_mdx::{Document, Extent};
use riser_play::Model;

use super::Workshop;
use crate::model::{
    extents::{Hull, is_empty, is_inverted, is_unbounded, overreach},
    part::Part,
    played::Take,
};

fn extent_of(document: &mut Document, part: Part) -> &mut Extent {
    match part {
        Part::Sequence(index) => &mut document.sequences[index].extent,
        Part::Geoset(index) => &mut document.geosets[index].extent,
        _ => &mut document.model.extent,
    }
}

pub fn turn_right_way(shop: &mut Workshop) {
    let (sequences, geosets) = (0..shop.document.sequences.len(), 0..shop.document.geosets.len());
    for part in
        [Part::Model].into_iter().chain(sequences.map(Part::Sequence)).chain(geosets.map(Part::Geoset))
    {
        let extent = extent_of(shop.document, part);
        if is_inverted(extent) {
            let (min, max) = (Vec3::from(extent.min), Vec3::from(extent.max));
            (extent.min, extent.max) = (min.min(max).into(), min.max(max).into());
            shop.did(part, "swapped the extent's minimum and maximum");
        }
    }
}

pub fn match_sequences(shop: &mut Workshop) {
    let wanted = shop.document.sequences.len();
    for index in 0..shop.document.geosets.len() {
        let geoset = &mut shop.document.geosets[index];
        if ![0, wanted].contains(&geoset.sequence_extents.len()) {
            geoset.sequence_extents.resize(wanted, geoset.extent);
            shop.did(Part::Geoset(index), "gave it one extent for each sequence");
        }
    }
}

pub fn fill(shop: &mut Workshop) {
    if !is_unbounded(shop.document) {
        return;
    }
    let model = Arc::new(Model::compile(shop.document, shop.options.rules));
    let measured: Vec<_> = Take::all(&model)
        .into_iter()
        .filter_map(|take| Some((take.part(), measure(&model, take)?)))
        .collect();
    let whole = around(measured.iter().flat_map(|(_, extent)| [extent.min, extent.max]).map(Vec3::from));
    for (part, extent) in whole.map(|extent| (Part::Model, extent)).into_iter().chain(measured) {
        if is_empty(extent_of(shop.document, part)) {
            set(shop, part, extent);
        }
    }
}

pub fn widen(shop: &mut Workshop) {
    let model = Arc::new(Model::compile(shop.document, shop.options.rules));
    let hulls = Hull::of_each(&model);
    for take in Take::all(&model) {
        let mut instance = take.start(&model);
        instance.set_particle_limit(0);
        let overreaches = take.steps().any(|step| {
            instance.step(step);
            overreach(instance.pose(None), &hulls).is_some()
        });
        if let Some(extent) = overreaches.then(|| measure(&model, take)).flatten() {
            set(shop, take.part(), extent);
        }
    }
}

fn set(shop: &mut Workshop, part: Part, extent: Extent) {
    *extent_of(shop.document, part) = extent;
    shop.did(part, format_args!("measured the extent: radius {:.0}", extent.radius));
}

/// The box that holds all vertices and particles that show during a take.
fn measure(model: &Arc<Model>, take: Take) -> Option<Extent> {
    let mut instance = take.start(model);
    let boxes = take.steps().filter_map(|step| {
        instance.step(step);
        let pose = instance.pose(None);
        let shown = model.geosets().iter().filter(|geoset| pose.tint(geoset).w > 0.0);
        let particles = (0..model.particle_emitters().len()).flat_map(|index| pose.particles(index));
        around(shown.flat_map(|geoset| pose.vertices(geoset)).chain(particles.map(|it| it.position)))
    });
    around(boxes.flat_map(|extent| [extent.min, extent.max]).map(Vec3::from))
}

/// A unit of margin keeps even a single point's extent from being empty.
fn around(points: impl Iterator<Item = Vec3>) -> Option<Extent> {
    let corners = points.filter(|point| point.is_finite()).map(|point| (point, point));
    let (min, max) = corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    let extent = Extent { radius: (min.distance(max) / 2.0).max(1.0), min: min.into(), max: max.into() };
    (!is_empty(&extent)).then_some(extent)
}
