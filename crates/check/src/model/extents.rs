//! The stored bounds by which the game decides whether to draw a model.

use glam::Vec3;
use riser_mdx::{Document, Extent};
use riser_play::{Geoset, Model, Pose};

use super::{Inspection, part::Part};
use crate::{Code, counted};

/// Exporters mark "nothing here" with a box from the largest number to the smallest.
const MARKER: f32 = 1e30;
/// A mesh may reach this many times as far as its extent, and a little more, before it is seen to vanish.
const SLACK: (f32, f32) = (1.5, 16.0);

pub fn is_inverted(extent: &Extent) -> bool {
    extent.min.iter().zip(extent.max).any(|(&min, max)| min > max && min.abs() < MARKER)
}

pub fn is_empty(extent: &Extent) -> bool {
    let radius = Vec3::from(extent.min).distance(extent.max.into()).max(extent.radius);
    !(radius > 0.0 && radius.is_finite())
}

/// The model's extent and each sequence's.
fn outer(document: &Document) -> impl Iterator<Item = (Part, &Extent)> {
    let sequences =
        document.sequences.iter().enumerate().map(|(index, it)| (Part::Sequence(index), &it.extent));
    [(Part::Model, &document.model.extent)].into_iter().chain(sequences)
}

/// Whether a mesh is drawn, at some time, with no extent to go by.
pub fn is_unbounded(document: &Document) -> bool {
    document.geosets.iter().any(|geoset| !geoset.indices.is_empty())
        && is_empty(&document.model.extent)
        && (document.sequences.is_empty() || document.sequences.iter().any(|it| is_empty(&it.extent)))
}

/// The outermost vertices of each matrix group: enough to tell how far a posed geoset reaches.
pub struct Hull(Vec<Option<[Vec3; 6]>>);

impl Hull {
    pub fn of_each(model: &Model) -> Vec<Self> {
        model.geosets().iter().map(Self::of).collect()
    }

    fn of(geoset: &Geoset) -> Self {
        let mut groups = vec![None; geoset.groups.len()];
        let vertices = geoset.positions.iter().zip(&geoset.vertex_groups).filter(|(it, _)| it.is_finite());
        for (&vertex, &group) in vertices.filter(|_| !geoset.triangles.is_empty() || !geoset.lines.is_empty())
        {
            let ends = groups[usize::from(group)].get_or_insert([vertex; 6]);
            for (axis, [low, high]) in ends.as_chunks_mut().0.iter_mut().enumerate() {
                *low = if vertex[axis] < low[axis] { vertex } else { *low };
                *high = if vertex[axis] > high[axis] { vertex } else { *high };
            }
        }
        Self(groups)
    }

    pub fn posed(&self, pose: Pose, geoset: &Geoset) -> impl Iterator<Item = [Vec3; 6]> {
        let groups = pose.palette(geoset).zip(&self.0);
        groups.filter_map(|(matrix, ends)| Some(ends.as_ref()?.map(|end| matrix.transform_point3(end))))
    }
}

/// How far a pose's mesh reaches and how far its extent does, if the first is too much for the second.
pub fn overreach(pose: Pose, hulls: &[Hull]) -> Option<[f32; 2]> {
    let bounds = pose.bounds()?;
    let shown = pose.model().geosets().iter().zip(hulls).filter(|(geoset, _)| pose.tint(geoset).w > 0.0);
    let points = shown.flat_map(|(geoset, hull)| hull.posed(pose, geoset)).flatten();
    let reach = points.map(|point| point.distance_squared(bounds.center)).fold(0.0, f32::max).sqrt();
    (reach.is_finite() && reach > bounds.radius * SLACK.0 + SLACK.1).then_some([reach, bounds.radius])
}

impl Inspection<'_> {
    pub(super) fn extents(&mut self) {
        let document = self.document;
        let geosets = document.geosets.iter().enumerate();
        let inner = geosets.clone().map(|(index, it)| (Part::Geoset(index), &it.extent));
        for (part, Extent { min, max, .. }) in outer(document).chain(inner).filter(|(_, it)| is_inverted(it))
        {
            self.fold(
                Code::BadExtent,
                part.at("MinimumExtent"),
                format_args!("{min:?} exceeds the maximum, {max:?}"),
            );
        }
        if is_unbounded(document) {
            self.add(Code::NoExtent, Part::Model, "the model has no extent");
        }
        for (index, count) in geosets.map(|(index, it)| (index, it.sequence_extents.len())) {
            if count != 0 && count != document.sequences.len() {
                let (extents, sequences) =
                    (counted(count, "extent"), counted(document.sequences.len(), "sequence"));
                self.fold(
                    Code::ExtentCount,
                    Part::Geoset(index),
                    format_args!("it has {extents} for {sequences}"),
                );
            }
        }
    }
}
