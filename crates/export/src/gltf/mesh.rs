//! A geoset as a skinned mesh.

use glam::{Vec2, Vec3};
use riser_frame::UvSource;
use riser_play::Geoset;
use serde_json::json;

use super::{
    container::{Container, Target},
    material::Look,
    rig::Troupe,
    turned,
};

const VERTICES: Option<Target> = Some(Target::Vertices);

pub fn add(file: &mut Container, geoset: &Geoset, look: &Look, troupe: &Troupe) -> usize {
    let positions: Vec<_> = geoset
        .positions
        .iter()
        .map(|&it| if it.is_finite() { turned(it).to_array() } else { [0.0; 3] })
        .collect();
    let normals = || geoset.normals.iter().map(|normal| normal.normalize_or(Vec3::Z));
    let uvs: Vec<_> = match look.uv {
        UvSource::Set(set) => geoset.uv_sets[set].clone(),
        // As it is from in front.
        UvSource::SphereMap => {
            normals().map(|normal| Vec2::new(normal.y, normal.z) * normal.x + 0.5).collect()
        }
    };
    let uvs = uvs
        .into_iter()
        .map(|uv| look.uv_transform.transform_point2(uv))
        .map(|uv| if uv.is_finite() { uv.to_array() } else { [0.0; 2] });
    let mut attributes = json!({
        "POSITION": file.bounded_accessor(&positions, VERTICES),
        "NORMAL": file.accessor(&normals().map(|normal| turned(normal).to_array()).collect::<Vec<_>>(), VERTICES),
        "TEXCOORD_0": file.accessor(&uvs.collect::<Vec<_>>(), VERTICES),
    });

    let groups: Vec<_> = geoset.groups.iter().map(|nodes| influences(nodes, troupe)).collect();
    let of_vertices = || geoset.vertex_groups.iter().map(|&group| &groups[usize::from(group)]);
    for set in 0..of_vertices().map(Vec::len).max().unwrap_or(0).div_ceil(4) {
        let four = |group: &Vec<(u16, f32)>| {
            [0, 1, 2, 3].map(|at| group.get(4 * set + at).copied().unwrap_or_default())
        };
        let (joints, weights): (Vec<_>, Vec<_>) =
            of_vertices().map(four).map(|it| (it.map(|it| it.0), it.map(|it| it.1))).unzip();
        attributes[format!("JOINTS_{set}")] = file.accessor(&joints, VERTICES).into();
        attributes[format!("WEIGHTS_{set}")] = file.accessor(&weights, VERTICES).into();
    }
    let indices = file.accessor(geoset.triangles.as_flattened().as_chunks::<1>().0, Some(Target::Indices));
    let primitive = json!({"attributes": attributes, "indices": indices, "material": look.material});
    file.add("meshes", json!({"name": format!("Geoset {}", geoset.id), "primitives": [primitive]}))
}

/// Each joint of a group once, with its weight. Naming a bone twice is how the format gives it more.
fn influences(nodes: &[riser_play::NodeIndex], troupe: &Troupe) -> Vec<(u16, f32)> {
    let mut places: Vec<_> =
        nodes.iter().map(|node| troupe.joints[node.index()].unwrap_or(troupe.root).place).collect();
    places.resize(places.len().max(1), troupe.root.place);
    places.sort_unstable();
    let mut weighted: Vec<_> = places
        .chunk_by(|a, b| a == b)
        .map(|same| (same[0], same.len() as f32 / places.len() as f32))
        .collect();
    weighted.sort_by(|a, b| b.1.total_cmp(&a.1));
    weighted
}
