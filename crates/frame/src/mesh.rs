use glam::{Vec2, Vec3, Vec4};

/// Geometry that outlives the frame. Its indices must all be in range.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// The vertices.
    pub vertices: Vec<Vertex>,
    /// Sets of texture coordinates, each with one for every vertex. The origin is the top left.
    pub uv_sets: Vec<Vec<Vec2>>,
    /// Triangles, as indices of vertices.
    pub triangles: Vec<[u32; 3]>,
    /// Lines one pixel wide. A line from a vertex to itself is a point.
    pub lines: Vec<[u32; 2]>,
}

/// A vertex of a [`Mesh`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vertex {
    /// Where it rests.
    pub position: Vec3,
    /// Its normal at rest.
    pub normal: Vec3,
    /// Which matrix of the draw's palette range moves it.
    pub matrix: u32,
}

/// A corner of a quad that is made anew for each frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Corner {
    /// Where it is in the world.
    pub position: Vec3,
    /// Its texture coordinate.
    pub uv: Vec2,
    /// Its colour and alpha.
    pub color: Vec4,
}
