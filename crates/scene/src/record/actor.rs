//! The draws of one actor.

use std::ops::Range;

use glam::{Vec3, Vec4};
use riser_frame::{Blend, Draw, Fogging, Frame, Geometry, UvSource};
use riser_mdx::{GeosetId, LayerFlags, MaterialFlags, NodeFlags};
use riser_play::{DrawOrder, Layer, Material, Pose, Rules, View};

use super::{Recorder, Turn, state};
use crate::{
    Actor,
    asset::{Image, Look},
    stand_in::{self, Surface},
};

/// An alpha below this rounds to nothing in eight bits.
const INVISIBLE: f32 = 0.5 / 255.0;

pub(super) struct Subject<'a> {
    pub actor: &'a Actor,
    /// Its asset's number in this frame.
    pub asset: u32,
    pub pose: Pose<'a>,
    pub rules: &'a Rules,
    pub view: View,
    pub lights: Range<usize>,
}

/// Something that is drawn once for each layer of a material.
struct Layered<'a> {
    material: &'a Material,
    surface: Surface,
    /// Its colour, of which the actor's alpha is a factor.
    color: Vec4,
    actor_alpha: f32,
    /// The distance of its sort point from the eye.
    distance: f32,
    /// `None` for a ribbon.
    geoset: Option<GeosetId>,
}

impl Subject<'_> {
    pub fn record(&self, recorder: &mut Recorder, frame: &mut Frame) {
        self.geosets(recorder, frame);
        self.particles(recorder, frame);
        self.ribbons(recorder, frame);
    }

    fn geosets(&self, recorder: &mut Recorder, frame: &mut Frame) {
        let model = self.pose.model();
        for (geoset, (mesh, surface)) in model.geosets().iter().zip(&self.actor.asset.geosets) {
            let color = self.pose.tint(geoset) * self.actor.tint;
            if color.w <= 0.0 || self.actor.hidden_geosets.contains(&geoset.id) {
                continue;
            }
            let first = frame.palette.len();
            frame.palette.extend(self.pose.palette(geoset));
            let material = &model.materials()[geoset.material.index()];
            let towards = |flag| f32::from(u8::from(material.flags.contains(flag))) * geoset.bounds.radius;
            let distance = self.distance_to(geoset.bounds.center) + towards(MaterialFlags::SORT_FAR_Z)
                - towards(MaterialFlags::SORT_NEAR_Z);
            let layered = Layered {
                material,
                surface: *surface,
                color,
                actor_alpha: self.actor.tint.w,
                distance,
                geoset: Some(geoset.id),
            };
            self.layers(recorder, &layered, |layer| {
                let uv = match layer.uv_set {
                    _ if layer.flags.contains(LayerFlags::SPHERE_MAP) => UvSource::SphereMap,
                    set if set < mesh.uv_sets.len() => UvSource::Set(set),
                    _ => UvSource::Set(0),
                };
                Geometry::Mesh { mesh: mesh.clone(), palette: first..frame.palette.len(), uv }
            });
        }
    }

    fn ribbons(&self, recorder: &mut Recorder, frame: &mut Frame) {
        let model = self.pose.model();
        for (index, ribbon) in model.ribbons().iter().enumerate() {
            if !self.actor.hidden_emitters.contains(&ribbon.node) {
                self.pose.ribbon_sprites(index, &mut recorder.sprites);
            }
            let Some(quads) = recorder.take_quads(frame) else { continue };
            let layered = Layered {
                material: &model.materials()[ribbon.material.index()],
                surface: Surface::Cells(ribbon.atlas),
                color: Vec4::ONE,
                actor_alpha: 1.0,
                distance: self.distance_to(model.node(ribbon.node).pivot),
                geoset: None,
            };
            self.layers(recorder, &layered, |_| quads.clone());
        }
    }

    fn layers(&self, recorder: &mut Recorder, it: &Layered, geometry: impl Fn(&Layer) -> Geometry) {
        let (plane, mut is_opaque) = (it.material.priority_plane, None);
        for (number, layer) in (0..).zip(&it.material.layers) {
            let now = self.pose.layer(layer);
            let alpha = it.color.w * now.alpha;
            if alpha < INVISIBLE {
                continue;
            }
            let geometry = geometry(layer);
            if !recorder.affords(&geometry) {
                return;
            }
            let mut draw = Draw::new(geometry, stand_in::WHITE.clone());
            (draw.color, draw.uv_transform) = (it.color.with_w(alpha), now.uv_transform);
            draw.state = state::of_layer(layer.filter_mode, layer.flags, alpha, it.actor_alpha, self.rules);
            draw.state.two_sided |= it.geoset.is_none();
            draw.lights = (it.geoset.is_some() && !layer.flags.contains(LayerFlags::UNSHADED))
                .then(|| self.lights.clone());

            let opaque = it.geoset.map(|geoset| Turn::Opaque([self.asset, geoset.0, number]));
            let (solid, covers) = (draw.state.blend == Blend::Replace, is_opaque.is_some());
            let begins_opaque = *is_opaque.get_or_insert(solid && draw.state.depth_test);
            let (early, rank) = match self.rules.draw_order {
                DrawOrder::ByDistance => (begins_opaque, -it.distance),
                DrawOrder::ByFilterMode => (solid, u32::from(layer.filter_mode) as f32),
            };
            let turn = opaque.filter(|_| early).unwrap_or(Turn::Sorted(plane, rank));
            let missing = Look::missing();
            self.wear(
                &mut draw,
                now.texture.map_or(&missing, |id| &self.actor.asset.textures[id.index()]),
                it.surface,
                covers,
            );
            recorder.add(turn, draw);
        }
    }

    fn particles(&self, recorder: &mut Recorder, frame: &mut Frame) {
        let model = self.pose.model();
        for (index, (emitter, look)) in
            model.particle_emitters().iter().zip(&self.actor.asset.particle_emitters).enumerate()
        {
            if !self.actor.hidden_emitters.contains(&emitter.node) {
                self.pose.particle_sprites(index, &self.view, &mut recorder.sprites);
            }
            let Some(quads) = recorder.take_quads(frame) else { continue };
            let node = model.node(emitter.node);
            let mut draw = Draw::new(quads, stand_in::WHITE.clone());
            draw.state = state::of_particles(emitter.filter_mode, self.rules);
            if node.flags.contains(NodeFlags::UNFOGGED) {
                draw.state.fog = Fogging::Off;
            }
            draw.lights = (!node.flags.contains(NodeFlags::UNSHADED)).then(|| self.lights.clone());
            let rank = match self.rules.draw_order {
                DrawOrder::ByDistance => -self.distance_to(node.pivot),
                DrawOrder::ByFilterMode => u32::from(emitter.filter_mode) as f32 + 2.0,
            };
            self.wear(&mut draw, look, Surface::Cells(emitter.atlas), false);
            recorder.add(Turn::Sorted(emitter.priority_plane, rank), draw);
        }
    }

    /// The distance from the eye to a point in model space.
    fn distance_to(&self, point: Vec3) -> f32 {
        self.pose.transform().transform_point3(point).distance(self.view.eye)
    }

    /// Gives a draw this actor's version of a texture.
    fn wear(&self, draw: &mut Draw, look: &Look, surface: Surface, covers: bool) {
        let Actor { asset, team, replacements, .. } = self.actor;
        let replacement = replacements.iter().find(|&&(id, _)| id == look.replaceable_id && id != 0);
        let own = match (replacement, &look.image) {
            (Some((_, texture)), _) => texture,
            (None, Image::TeamColor) => asset.teams.color(*team),
            (None, Image::TeamGlow) => asset.teams.glow(*team),
            (None, Image::Missing(_))
                if surface == Surface::Body && matches!(draw.state.blend, Blend::Replace | Blend::Alpha) =>
            {
                // Without its texture, only light can show an unshaded body's shape.
                draw.lights = Some(self.lights.clone());
                return super::wear(draw, look, surface, covers);
            }
            (None, _) => return super::wear(draw, look, surface, covers),
        };
        (draw.texture, draw.wrap) = (own.clone(), look.wrap);
    }
}
