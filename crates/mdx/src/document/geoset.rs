//! Meshes, and what fades and tints them.

use super::{Animated, Extent, GeosetId, MaterialId, ObjectId, Rgb, Vec3, WHITE};

code_enum! {
    /// What a run of indices draws.
    Primitive {
        /// One index each.
        Points = 0,
        /// Two indices each.
        Lines = 1,
        /// A closed chain of lines.
        LineLoop = 2,
        /// A chain of lines.
        LineStrip = 3,
        /// Three indices each, counter-clockwise.
        #[default]
        Triangles = 4,
        /// Each index makes a triangle with the two before it.
        TriangleStrip = 5,
        /// Each index makes a triangle with the one before it and the first.
        TriangleFan = 6,
        /// Four indices each.
        Quads = 7,
        /// A chain of quads.
        QuadStrip = 8,
        /// One outline.
        Polygon = 9,
    }
}

/// A stretch of [`Geoset::indices`], starting where the one before ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PrimitiveRun {
    /// What it draws.
    pub primitive: Primitive,
    /// How many indices it takes.
    pub index_count: u32,
}

bitflags::bitflags! {
    /// How a [`Geoset`] takes part in picking.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct SelectionFlags: u32 {
        /// The pointer passes through.
        const UNSELECTABLE = 0x4;
    }

    /// Options of a [`GeosetAnimation`].
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct GeosetAnimationFlags: u32 {
        /// No known effect.
        const DROP_SHADOW = 0x1;
        /// The colour applies.
        const USE_COLOR = 0x2;
    }
}

/// A skinned mesh with one material.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Geoset {
    /// Rest positions, in model space.
    pub vertices: Vec<Vec3>,
    /// One for each vertex.
    pub normals: Vec<Vec3>,
    /// Sets of one coordinate for each vertex, from the top left.
    pub uv_sets: Vec<Vec<[f32; 2]>>,
    /// How the indices divide into primitives. Empty means that all are triangles.
    pub runs: Vec<PrimitiveRun>,
    /// Places in `vertices`.
    pub indices: Vec<u16>,
    /// For each vertex, its place in [`bone_groups`](Self::bone_groups).
    pub vertex_groups: Vec<u8>,
    /// How many of `group_bones` each group takes.
    pub group_sizes: Vec<u32>,
    /// The bones of all groups, end to end.
    pub group_bones: Vec<ObjectId>,
    /// What it is drawn with.
    pub material: MaterialId,
    /// No visual effect.
    pub selection_group: u32,
    /// Picking.
    pub selection_flags: SelectionFlags,
    /// Bounds at rest.
    pub extent: Extent,
    /// Bounds in each sequence. Real files often have too few or too many.
    pub sequence_extents: Vec<Extent>,
}

impl Geoset {
    /// The bones of each group, which move its vertices with equal weight.
    pub fn bone_groups(&self) -> impl ExactSizeIterator<Item = &[ObjectId]> {
        let mut rest = self.group_bones.as_slice();
        self.group_sizes.iter().map(move |&size| take_up_to(&mut rest, size))
    }

    /// The indices of each run. The last run takes all that remain, whatever its count says.
    pub fn primitives(&self) -> impl Iterator<Item = (Primitive, &[u16])> {
        let (last, leading) = match self.runs.split_last() {
            Some((last, leading)) => (Some(last.primitive), leading),
            None => ((!self.indices.is_empty()).then_some(Primitive::Triangles), [].as_slice()),
        };
        let last = last.map(|primitive| PrimitiveRun { primitive, index_count: u32::MAX });
        let mut rest = self.indices.as_slice();
        leading
            .iter()
            .copied()
            .chain(last)
            .map(move |run| (run.primitive, take_up_to(&mut rest, run.index_count)))
    }

    /// The runs with counts that add up, whatever edits the indices have had.
    pub(crate) fn exact_runs(&self) -> impl Iterator<Item = PrimitiveRun> {
        self.primitives()
            .map(|(primitive, indices)| PrimitiveRun { primitive, index_count: indices.len() as u32 })
    }
}

fn take_up_to<'a, T>(rest: &mut &'a [T], count: u32) -> &'a [T] {
    let (taken, left) = rest.split_at(rest.len().min(count as usize));
    *rest = left;
    taken
}

/// The opacity and tint of a geoset.
#[derive(Clone, Debug, PartialEq)]
pub struct GeosetAnimation {
    /// 0 hides the geoset.
    pub alpha: Animated<f32>,
    /// Options.
    pub flags: GeosetAnimationFlags,
    /// Multiplies every layer.
    pub color: Animated<Rgb>,
    /// What it applies to.
    pub geoset: Option<GeosetId>,
}

impl Default for GeosetAnimation {
    fn default() -> Self {
        Self { alpha: 1.0.into(), flags: GeosetAnimationFlags::empty(), color: WHITE.into(), geoset: None }
    }
}
