//! The node tree.
//!
//! Core glTF cannot hide a skinned mesh, except by shrinking all its joints to one point. So geosets that show at
//! the same times form a troupe, with a skeleton of its own under a root that shrinks to nothing. The largest troupe
//! has the whole skeleton; the others have copies of just the bones that they need.

use std::{f32::consts::FRAC_PI_2, io};

use glam::{Mat4, Quat, Vec3};
use riser_mdx::LightKind;
use riser_play::{Instance, Model, Seed};
use serde_json::{Value, json};

use super::{
    bake::Baked,
    container::{Container, push},
    limit, turned,
};

const LIGHTS: &str = "KHR_lights_punctual";

/// An omnidirectional light's `1 / (0.0005 d²)` as glTF's `1 / d²`.
const CANDELA: f32 = 2000.0;

pub struct Rig {
    pub top: usize,
    pub skin: usize,
    pub troupes: Vec<Troupe>,
    /// The node of each camera.
    pub cameras: Vec<usize>,
}

pub struct Troupe {
    pub geosets: Vec<usize>,
    pub root: Joint,
    /// For each of the model's nodes, this troupe's copy.
    pub joints: Vec<Option<Joint>>,
}

#[derive(Clone, Copy)]
pub struct Joint {
    pub node: usize,
    /// Its place in the skin.
    pub place: u16,
}

#[derive(Default)]
struct Skin {
    nodes: Vec<usize>,
    inverse_binds: Vec<[f32; 16]>,
}

impl Skin {
    fn add(
        &mut self,
        file: &mut Container,
        parent: Option<usize>,
        node: Value,
        pivot: Vec3,
    ) -> io::Result<Joint> {
        limit::JOINTS.check(self.nodes.len() + 1)?;
        self.nodes.push(add_child(file, parent, node));
        self.inverse_binds.push(Mat4::from_translation(-turned(pivot)).to_cols_array());
        Ok(Joint { node: self.nodes[self.nodes.len() - 1], place: self.nodes.len() as u16 - 1 })
    }
}

fn add_child(file: &mut Container, parent: Option<usize>, node: Value) -> usize {
    let child = file.add("nodes", node);
    parent.map(|parent| push(&mut file.json["nodes"][parent]["children"], child.into()));
    child
}

impl Rig {
    pub fn new(
        file: &mut Container,
        name: &str,
        model: &std::sync::Arc<Model>,
        baked: &Baked,
    ) -> io::Result<Self> {
        let mut skin = Skin::default();
        let top = skin.add(file, None, json!({"name": name}), Vec3::ZERO)?.node;
        let mut troupes = Vec::new();
        for (number, geosets) in cast(model, baked).into_iter().enumerate() {
            let suffix = if number == 0 { String::new() } else { format!(" #{number}") };
            let shown = geosets.first().is_none_or(|&geoset| baked.clips[0].1[0].shown[geoset]);
            let root = json!({"name": format!("Visibility{suffix}"), "scale": ([u8::from(shown); 3])});
            let root = skin.add(file, Some(top), root, Vec3::ZERO)?;
            let mut joints: Vec<Option<Joint>> = Vec::new();
            for (node, needed) in model.nodes().iter().zip(needed_by(model, &geosets)) {
                let (parent, anchor) = node
                    .parent
                    .map_or((Some(root), Vec3::ZERO), |it| (joints[it.index()], model.node(it).pivot));
                let joint = json!({"name": format!("{}{suffix}", node.name.trim()), "translation": turned(node.pivot - anchor).to_array()});
                joints.push(
                    parent
                        .filter(|_| needed || number == 0)
                        .map(|parent| skin.add(file, Some(parent.node), joint, node.pivot))
                        .transpose()?,
                );
            }
            troupes.push(Troupe { geosets, root, joints });
        }
        lights(file, baked, &troupes[0]);
        let inverse_binds = file.accessor(&skin.inverse_binds, None);
        let skin = file.add(
            "skins",
            json!({"joints": skin.nodes, "skeleton": top, "inverseBindMatrices": inverse_binds}),
        );
        Ok(Self { top, skin, troupes, cameras: cameras(file, top, model, baked) })
    }

    pub fn joints_of(&self, geoset: usize) -> &Troupe {
        self.troupes.iter().find(|troupe| troupe.geosets.contains(&geoset)).unwrap_or(&self.troupes[0])
    }
}

/// The geosets of each troupe, the largest first. There is always one.
fn cast(model: &Model, baked: &Baked) -> Vec<Vec<usize>> {
    let mut troupes = std::collections::BTreeMap::<Vec<bool>, Vec<usize>>::new();
    for geoset in (0..model.geosets().len()).filter(|&geoset| baked.clearest[geoset].is_some()) {
        let times = baked.clips.iter().flat_map(|(_, samples)| samples).map(|sample| sample.shown[geoset]);
        troupes.entry(times.collect()).or_default().push(geoset);
    }
    let mut troupes: Vec<_> = troupes.into_values().collect();
    troupes.sort_by_key(|geosets| {
        std::cmp::Reverse(geosets.iter().map(|&it| model.geosets()[it].triangles.len()).sum::<usize>())
    });
    troupes.resize(troupes.len().max(1), Vec::new());
    troupes
}

/// For each node, whether it or a node below it moves one of these geosets.
fn needed_by(model: &Model, geosets: &[usize]) -> Vec<bool> {
    let mut needed = vec![false; model.nodes().len()];
    geosets
        .iter()
        .flat_map(|&it| &model.geosets()[it].groups)
        .flatten()
        .for_each(|node| needed[node.index()] = true);
    for (index, node) in model.nodes().iter().enumerate().rev() {
        if let Some(parent) = node.parent {
            needed[parent.index()] |= needed[index];
        }
    }
    needed
}

fn lights(file: &mut Container, baked: &Baked, troupe: &Troupe) {
    for light in
        baked.lights.iter().filter(|light| light.diffuse.is_finite() && light.diffuse.max_element() > 0.0)
    {
        let (kind, unit) =
            if light.kind == LightKind::Omnidirectional { ("point", CANDELA) } else { ("directional", 1.0) };
        let peak = light.diffuse.max_element();
        let entry = json!({"type": kind, "color": (light.diffuse / peak).to_array(), "intensity": (peak * unit).min(1e12)});
        let index = push(&mut file.json.entry("extensions").or_insert(Value::Null)[LIGHTS]["lights"], entry);
        file.uses_extension(LIGHTS);
        // glTF's lights shine along −Z, and the game's downwards.
        let node = json!({"name": "Light", "rotation": Quat::from_rotation_x(-FRAC_PI_2).to_array(), "extensions": {LIGHTS: {"light": index}}});
        add_child(file, troupe.joints[light.node.index()].map(|joint| joint.node), node);
    }
}

fn cameras(file: &mut Container, top: usize, model: &std::sync::Arc<Model>, baked: &Baked) -> Vec<usize> {
    let (rest, places) =
        (Instance::new(model.clone(), Seed(0)), &baked.clips[0].1[0].transforms[model.nodes().len()..]);
    let add = |(camera, place): (&riser_play::Camera, &super::bake::Trs)| {
        let state = rest.posed().camera(camera, 1.0);
        let sound = |value: f32, least: f32, most: f32| value.max(least).min(most);
        let near = sound(state.clip[0], 0.01, 1e9);
        let lens = json!({"yfov": sound(state.fov_y, 0.01, 3.1), "znear": near, "zfar": sound(state.clip[1], 2.0 * near, 1e10)});
        let lens = file
            .add("cameras", json!({"name": camera.name.trim(), "type": "perspective", "perspective": lens}));
        let (translation, rotation) =
            (turned(place.translation).to_array(), super::clips::turned_rotation(place.rotation));
        add_child(
            file,
            Some(top),
            json!({"name": camera.name.trim(), "camera": lens, "translation": translation, "rotation": rotation}),
        )
    };
    model.cameras().iter().zip(places).map(add).collect()
}
