use glam::{Vec2, Vec3};
use riser_mdx::{GeosetAnimationFlags, GeosetId, MaterialId, Primitive, SelectionFlags};

use super::{Bounds, Compiler, NodeIndex, Tree, Warning};
use crate::track::Slot;

/// A skinned mesh. Its lists of vertex data are all of one length, and its indices are all in range.
#[derive(Clone, Debug)]
pub struct Geoset {
    /// Its place in the file.
    pub id: GeosetId,
    /// Where each vertex rests, in model space.
    pub positions: Vec<Vec3>,
    /// Each vertex's normal at rest.
    pub normals: Vec<Vec3>,
    /// One set of texture coordinates or more.
    pub uv_sets: Vec<Vec<Vec2>>,
    /// Each vertex's place in [`groups`](Self::groups).
    pub vertex_groups: Vec<u16>,
    /// The nodes that move each group, with equal weight. A group of none follows the instance.
    pub groups: Vec<Vec<NodeIndex>>,
    /// Front faces run counter-clockwise.
    pub triangles: Vec<[u32; 3]>,
    /// Lines; a point is a line from a vertex to itself.
    pub lines: Vec<[u32; 2]>,
    /// What it is drawn with.
    pub material: MaterialId,
    /// Whether the pointer can hit it.
    pub selectable: bool,
    /// The stored extent, or the vertices' if that is empty.
    pub bounds: Bounds,
    pub(crate) tint: Option<Tint>,
}

/// The slots of a geoset animation.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tint {
    pub alpha: Slot<f32>,
    pub color: Option<Slot<Vec3>>,
}

/// A vertex names its group in one byte.
const MOST_GROUPS: usize = 256;

impl Compiler<'_> {
    pub(super) fn tints(&mut self) -> Vec<Tint> {
        let animations = self.document.geoset_animations.iter();
        animations
            .map(|it| {
                let colored = it.flags.contains(GeosetAnimationFlags::USE_COLOR) || it.color.track.is_some();
                let color = colored.then(|| self.tracks.animated(&it.color, Vec3::ZERO));
                Tint { alpha: self.tracks.animated(&it.alpha, 1.0), color }
            })
            .collect()
    }

    pub(super) fn geosets(&mut self, tree: &Tree, tints: &[Tint]) -> Vec<Geoset> {
        let document = self.document;
        let mut geosets: Vec<_> =
            (0..).zip(&document.geosets).map(|(id, it)| self.geoset(GeosetId(id), it, tree)).collect();
        // The last animation that names a geoset wins; one that names none serves all the others.
        let mut for_all = None;
        for (animation, (stored, &tint)) in document.geoset_animations.iter().zip(tints).enumerate() {
            match stored.geoset.map(|id| geosets.get_mut(id.index())) {
                Some(Some(geoset)) => geoset.tint = Some(tint),
                Some(None) => self.warnings.push(Warning::MissingGeoset { animation }),
                None => for_all = Some(tint),
            }
        }
        geosets.iter_mut().for_each(|geoset| geoset.tint = geoset.tint.or(for_all));
        geosets
    }

    fn geoset(&mut self, id: GeosetId, stored: &riser_mdx::Geoset, tree: &Tree) -> Geoset {
        let count = stored.vertices.len();
        let positions: Vec<Vec3> = stored.vertices.iter().map(|&it| it.into()).collect();
        let (triangles, lines) = self.faces(id, stored, &positions);
        let (vertex_groups, groups) = self.groups(id, stored, tree);
        // A set that is far too short would cost memory that the file never paid for.
        let usable = stored.uv_sets.iter().skip(1).take_while(|set| set.len() >= count);
        let first = stored.uv_sets.first().map_or(&[][..], Vec::as_slice);
        let uv_sets = [first].into_iter().chain(usable.map(Vec::as_slice));
        let finite = positions.iter().copied().filter(|position| position.is_finite());
        let measured = || {
            Bounds::around(
                finite.clone().reduce(Vec3::min).unwrap_or_default(),
                finite.clone().reduce(Vec3::max).unwrap_or_default(),
            )
        };
        Geoset {
            id,
            normals: self.for_each_vertex(id, "normals", &stored.normals, count, Vec3::Z),
            uv_sets: uv_sets
                .map(|set| self.for_each_vertex(id, "texture coordinates", set, count, Vec2::ZERO))
                .collect(),
            vertex_groups,
            groups,
            triangles,
            lines,
            material: self.sound_material(stored.material, || format!("geoset {id}")),
            selectable: !stored.selection_flags.contains(SelectionFlags::UNSELECTABLE),
            bounds: Bounds::stored(&stored.extent).unwrap_or_else(measured),
            tint: None,
            positions,
        }
    }

    fn for_each_vertex<const N: usize, T: Copy + From<[f32; N]>>(
        &mut self,
        geoset: GeosetId,
        list: &'static str,
        stored: &[[f32; N]],
        count: usize,
        plain: T,
    ) -> Vec<T> {
        if stored.len() < count {
            self.warnings.push(Warning::ShortList { geoset, list });
        }
        let mut values: Vec<_> = stored
            .iter()
            .map(|&it| if it.iter().all(|x| x.is_finite()) { it.into() } else { plain })
            .collect();
        values.resize(count, plain);
        values
    }

    fn groups(
        &mut self,
        geoset: GeosetId,
        stored: &riser_mdx::Geoset,
        tree: &Tree,
    ) -> (Vec<u16>, Vec<Vec<NodeIndex>>) {
        let stored_groups = stored.bone_groups().take(MOST_GROUPS);
        let mut groups: Vec<Vec<_>> =
            stored_groups.map(|ids| ids.iter().filter_map(|&id| tree.find(id)).collect()).collect();
        let spare = groups.len() as u16;
        groups.push(Vec::new());
        let mut vertex_groups: Vec<_> =
            stored.vertex_groups.iter().map(|&group| u16::from(group).min(spare)).collect();
        vertex_groups.resize(stored.vertices.len(), spare);
        let count = vertex_groups.iter().filter(|&&group| groups[usize::from(group)].is_empty()).count();
        if count > 0 {
            self.warnings.push(Warning::LooseVertices { geoset, count });
        }
        (vertex_groups, groups)
    }

    fn faces(
        &mut self,
        geoset: GeosetId,
        stored: &riser_mdx::Geoset,
        positions: &[Vec3],
    ) -> (Vec<[u32; 3]>, Vec<[u32; 2]>) {
        let (mut triangles, mut lines) = (Vec::with_capacity(stored.indices.len() / 3), Vec::new());
        for (primitive, run) in stored.primitives() {
            let count = run.len();
            let triangle = |corners: [usize; 3]| corners.map(|corner| u32::from(run[corner]));
            let line = |ends: [usize; 2]| ends.map(|end| u32::from(run[end]));
            match primitive {
                Primitive::Points => lines.extend((0..count).map(|i| line([i, i]))),
                Primitive::Lines => lines.extend((0..count / 2).map(|i| line([2 * i, 2 * i + 1]))),
                Primitive::LineLoop => lines.extend((0..count).map(|i| line([i, (i + 1) % count]))),
                Primitive::LineStrip => lines.extend((1..count).map(|i| line([i - 1, i]))),
                Primitive::Triangles => {
                    triangles.extend(run.as_chunks().0.iter().map(|corners| corners.map(u32::from)));
                }
                Primitive::TriangleStrip | Primitive::QuadStrip => {
                    triangles.extend((2..count).map(|i| triangle([i - 2 + i % 2, i - 1 - i % 2, i])));
                }
                Primitive::TriangleFan | Primitive::Polygon => {
                    triangles.extend((2..count).map(|i| triangle([0, i - 1, i])));
                }
                Primitive::Quads => triangles.extend((0..count / 4 * 2).map(|half| {
                    let first = half / 2 * 4;
                    triangle([first, first + 1 + half % 2, first + 2 + half % 2])
                })),
                Primitive::Unknown(code) => self.warnings.push(Warning::UnknownPrimitive { geoset, code }),
            }
        }
        let sound =
            |corner: &u32| positions.get(*corner as usize).is_some_and(|position| position.is_finite());
        let count = triangles.extract_if(.., |it| !it.iter().all(sound)).count()
            + lines.extract_if(.., |it| !it.iter().all(sound)).count();
        if count > 0 {
            self.warnings.push(Warning::BadFaces { geoset, count });
        }
        (triangles, lines)
    }
}
