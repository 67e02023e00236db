//! Geosets and their materials.

use std::collections::{HashMap, HashSet};

use glam::Vec3;
use riser_mdx::{FilterMode, Geoset, LayerFlags, Material, MaterialFlags, NodeKind, ObjectId, Primitive};

use super::{Inspection, part::Part, references::layers, tracks::is_finite, usage};
use crate::{Code, counted};

const MOST_GROUPS: usize = 256;
/// The estimate of mdx-m3-viewer's authors, who saw 7,394 drawn properly.
const TOO_MANY_VERTICES: usize = 7433;

impl Inspection<'_> {
    pub(super) fn meshes(&mut self) {
        let document = self.document;
        let mut kinds = HashMap::new();
        document.nodes().for_each(|(kind, node)| _ = kinds.entry(node.id).or_insert(kind));
        for (index, geoset) in document.geosets.iter().enumerate() {
            let part = Part::Geoset(index);
            if geoset.indices.is_empty() {
                self.fold(Code::EmptyGeoset, part, "it has no faces");
                continue;
            }
            let material = document.materials.get(geoset.material.index());
            self.faces(part, geoset);
            self.vertex_data(part, geoset, material);
            self.skin(part, geoset, &kinds);
            material.into_iter().for_each(|material| self.lighting(part, geoset, material));
        }

        for (index, (material, is_used)) in
            document.materials.iter().zip(usage::materials(document)).enumerate()
        {
            if is_used && material.layers.is_empty() {
                self.add(Code::EmptyMaterial, Part::Material(index), "it has no layers");
            }
        }
        for (part, layer) in layers(document) {
            if let FilterMode::Unknown(mode) = layer.filter_mode {
                self.fold(Code::UnknownMode, part.at("FilterMode"), format_args!("it is {mode}"));
            }
            self.settings(part, &[&layer.alpha], &[]);
        }
        let mut animated = HashSet::new();
        for (index, animation) in document.geoset_animations.iter().enumerate() {
            let part = Part::GeosetAnimation(index);
            self.settings(part, &[&animation.alpha], &[]);
            if let Some(geoset) = animation.geoset.filter(|&geoset| !animated.insert(geoset)) {
                self.fold(Code::RivalAnimations, part, format_args!("geoset {geoset} already has one"));
            }
        }
    }

    fn faces(&mut self, part: Part, geoset: &Geoset) {
        let count = geoset.vertices.len();
        if let Some(last) = geoset.indices.iter().copied().max().filter(|&last| usize::from(last) >= count) {
            let has = counted(count, "vertex");
            self.add(
                Code::BadFace,
                part.at("Faces"),
                format_args!("a face names vertex {last}, but the geoset has {has}"),
            );
        }
        for (primitive, run) in geoset.primitives() {
            match primitive {
                Primitive::Triangles if run.len() % 3 != 0 => {
                    let corners = counted(run.len(), "corner");
                    self.add(
                        Code::BadFace,
                        part.at("Faces"),
                        format_args!("{corners} make no whole number of triangles"),
                    );
                }
                Primitive::Unknown(kind) => {
                    self.fold(Code::UnknownMode, part.at("Faces"), format_args!("their kind is {kind}"));
                }
                _ => {}
            }
        }
        if count >= TOO_MANY_VERTICES {
            self.fold(Code::HugeGeoset, part, format_args!("it has {count} vertices"));
        }
    }

    fn vertex_data(&mut self, part: Part, geoset: &Geoset, material: Option<&Material>) {
        let count = geoset.vertices.len();
        let coordinates = geoset.uv_sets.first().map_or(&[][..], Vec::as_slice);
        let is_mapped =
            material.is_none_or(|it| it.layers.iter().any(|it| !it.flags.contains(LayerFlags::SPHERE_MAP)));
        let lists = [
            ("Normals", geoset.normals.len()),
            ("TVertices", if is_mapped { coordinates.len() } else { count }),
            ("VertexGroup", geoset.vertex_groups.len()),
        ];
        for (field, length) in lists.into_iter().filter(|&(_, length)| length < count) {
            self.add(
                Code::VertexData,
                part.at(field),
                format_args!("there are {length} for {}", counted(count, "vertex")),
            );
        }
        if let Some(vertex) = geoset.vertices.iter().position(|it| !is_finite(it)) {
            self.add(
                Code::NotFinite,
                part.at("Vertices"),
                format_args!("vertex {vertex} is not a finite number"),
            );
        }
        if let Some(vertex) = coordinates.iter().position(|it| !is_finite(it)) {
            self.fold(
                Code::BadCoordinates,
                part.at("TVertices"),
                format_args!("those of vertex {vertex} are not finite"),
            );
        }
    }

    fn skin(&mut self, part: Part, geoset: &Geoset, kinds: &HashMap<ObjectId, NodeKind>) {
        let groups: Vec<_> = geoset.bone_groups().collect();
        if groups.len() > MOST_GROUPS {
            self.add(Code::TooManyGroups, part.at("Groups"), format_args!("there are {}", groups.len()));
        }
        let mut sizes = [0; MOST_GROUPS];
        geoset.vertex_groups.iter().for_each(|&group| sizes[usize::from(group)] += 1);
        let used = (0..MOST_GROUPS).filter(|&group| sizes[group] > 0);
        let bones = |group: usize| groups.get(group).copied().unwrap_or_default();
        let missing = |group| bones(group).iter().find(|id| !kinds.contains_key(id));

        let loose: Vec<_> =
            used.clone().filter(|&group| bones(group).is_empty() || missing(group).is_some()).collect();
        if let Some(&first) = loose.first() {
            let vertices = counted(loose.iter().map(|&group| sizes[group]).sum(), "vertex");
            let why = match missing(first) {
                Some(id) => format!("names node {id}, which does not exist"),
                None if first < groups.len() => "is empty".into(),
                None => "does not exist".into(),
            };
            self.fold(
                Code::LooseVertices,
                part.at("Groups"),
                format_args!("no bone for {vertices}: group {first} {why}"),
            );
        }
        if let Some(id) =
            used.flat_map(bones).find(|id| kinds.get(id).is_some_and(|&kind| kind != NodeKind::Bone))
        {
            self.fold(Code::BoundToNonBone, part.at("Groups"), format_args!("node {id} is not a bone"));
        }
    }

    fn lighting(&mut self, part: Part, geoset: &Geoset, material: &Material) {
        let mut lit =
            material.layers.iter().filter(|layer| !layer.flags.contains(LayerFlags::UNSHADED)).peekable();
        if lit.peek().is_none() || geoset.normals.len() < geoset.vertices.len() {
            return;
        }
        let bad = geoset.normals.iter().filter(|&&it| it == [0.0; 3] || !is_finite(&it)).count();
        if bad > 0 {
            self.fold(
                Code::BadNormals,
                part.at("Normals"),
                format_args!("{bad} of {} have no direction", geoset.normals.len()),
            );
        }
        if material.flags.contains(MaterialFlags::TWO_SIDED)
            || lit.any(|it| it.flags.contains(LayerFlags::TWO_SIDED))
        {
            return;
        }
        let is_reversed = |corners: &[u16; 3]| {
            let [a, b, c] =
                corners.map(|corner| geoset.vertices.get(usize::from(corner)).copied().map(Vec3::from));
            let (a, b, c) = (a?, b?, c?);
            Some((b - a).cross(c - a).dot(geoset.normals[usize::from(corners[0])].into()) < 0.0)
        };
        let triangles = geoset.indices.as_chunks().0;
        let mut upright = triangles.iter().filter(|corners| is_reversed(corners) != Some(true));
        if !triangles.is_empty() && upright.nth(triangles.len() / 10).is_none() {
            self.fold(Code::InsideOut, part, "its faces and its normals point opposite ways");
        }
    }
}
