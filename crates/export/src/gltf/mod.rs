//! A model as binary glTF 2.0, with its skin, clips, materials, attachment points, cameras and lights.

mod bake;
mod clips;
mod container;
mod limit;
mod material;
mod mesh;
mod rig;

use std::{io, sync::Arc};

use glam::Vec3;
use riser_mdx::{LayerFlags, NodeFlags};
use riser_play::Model;
use riser_scene::{Asset, Team};
use serde_json::json;

use container::Container;

/// The result of [`to_glb`].
#[derive(Clone, Debug)]
pub struct Glb {
    /// The file.
    pub bytes: Vec<u8>,
    /// What the model has and the file does not, one sentence for each kind.
    pub losses: Vec<String>,
}

/// From the game's axes (X ahead, Y left, Z up) to glTF's (Z ahead, X left, Y up). Units stay as they are.
fn turned(vector: Vec3) -> Vec3 {
    Vec3::new(vector.y, vector.z, vector.x)
}

/// Exports a model in a team's colour. One that is past a limit gives [`io::ErrorKind::FileTooLarge`].
pub fn to_glb(name: &str, asset: &Arc<Asset>, team: Team) -> io::Result<Glb> {
    let (model, mut file) = (asset.model(), Container::default());
    limit::GEOSETS.check(model.geosets().len())?;
    let baked = bake::Baked::new(model)?;
    let rig = rig::Rig::new(&mut file, name, model, &baked)?;
    let mut materials = material::Materials::default();
    let mut scene = vec![rig.top];
    for (index, geoset) in
        model.geosets().iter().enumerate().filter(|(_, geoset)| !geoset.triangles.is_empty())
    {
        // A geoset that never shows has no look to export.
        let Some(moment) = baked.clearest[index] else { continue };
        let Some(look) = materials.add(&mut file, asset, team, index, moment)? else { continue };
        let mesh = mesh::add(&mut file, geoset, &look, rig.joints_of(index));
        scene.push(
            file.add("nodes", json!({"name": format!("Geoset {index}"), "mesh": mesh, "skin": rig.skin})),
        );
    }
    clips::add(&mut file, model, &baked, &rig)?;
    file.add("scenes", json!({"nodes": scene}));
    Ok(Glb { bytes: file.finish(), losses: losses(model, &baked) })
}

fn losses(model: &Model, baked: &bake::Baked) -> Vec<String> {
    let layers = || model.materials().iter().flat_map(|material| &material.layers);
    let facing = NodeFlags::BILLBOARDED
        | NodeFlags::BILLBOARDED_LOCK_X
        | NodeFlags::BILLBOARDED_LOCK_Y
        | NodeFlags::BILLBOARDED_LOCK_Z
        | NodeFlags::CAMERA_ANCHORED;
    let glowing = |layer: &&riser_play::Layer| u32::from(layer.filter_mode) > 2;
    let unseen = model
        .geosets()
        .iter()
        .zip(&baked.clearest)
        .filter(|(geoset, seen)| seen.is_none() && !geoset.triangles.is_empty());
    let counted = [
        (
            model.particle_emitters().len() + model.model_emitters().len(),
            "particle emitters, whose nodes are kept",
        ),
        (model.ribbons().len(), "ribbons, whose nodes are kept"),
        (model.events().len(), "events, whose nodes are kept"),
        (model.collision_shapes().len(), "collision shapes, whose nodes are kept"),
        (model.attachments().iter().filter(|it| !it.path.is_empty()).count(), "built-in attached models"),
        (
            model.nodes().iter().filter(|it| it.flags.intersects(facing)).count(),
            "billboards, which no longer turn to the viewer",
        ),
        (layers().filter(glowing).count(), "additive or modulating layers, which are blended instead"),
        (
            layers().filter(|it| it.flags.contains(LayerFlags::SPHERE_MAP)).count(),
            "sphere maps, which no longer follow the viewer",
        ),
        (
            baked.changing_looks,
            "geosets that fade, change colour or move their texture; each keeps its clearest look",
        ),
        (baked.changing_lights, "lights that change; each keeps its first look"),
        (model.geosets().iter().filter(|it| !it.lines.is_empty()).count(), "geosets' lines and points"),
        (unseen.count(), "geosets that never show"),
    ];
    let kinds = counted
        .into_iter()
        .filter(|&(count, _)| count > 0)
        .map(|(count, what)| format!("glTF cannot carry {what} ({count})"));
    let sheared = baked.worst_shear.filter(|&(distance, _)| distance > 0.1).map(|(distance, sequence)| {
        let name = model.sequences()[sequence.index()].name.trim();
        format!("glTF cannot carry sheared bones: in {name:?}, vertices stray by up to {distance:.1} units")
    });
    kinds.chain(sheared).collect()
}
