//! The example model: a crystal that floats over a plinth, between banners and braziers.

mod paint;
mod rig;
mod shape;

use std::{
    f32::consts::{FRAC_PI_2, PI, TAU},
    path::Path,
};

use anyhow::Result;
use rig::{CYCLE, Rig, idle, keys, spin, wave};
use riser::{
    glam::{Affine3A, Quat, Vec2, Vec3, vec3},
    mdx::{self, *},
};
use shape::{Finish, Shape, Sheet};

use crate::Generated;

const HEART: Vec3 = vec3(0.0, 0.0, 128.0);
const TOP_STEP: f32 = 30.0;
const BLUE: Rgb = [0.25, 0.65, 1.0];
const SPELL: [i32; 2] = [5000, 7000];
const DEATH: [i32; 2] = [8000, 10_000];
const BRAZIERS: [Vec3; 2] = [vec3(37.0, 89.0, 46.0), vec3(37.0, -89.0, 46.0)];
const POLES: [Vec3; 2] = [vec3(-36.0, 88.0, 0.0), vec3(-36.0, -88.0, 0.0)];
const LUMINOUS: LayerFlags = LayerFlags::UNSHADED.union(LayerFlags::TWO_SIDED);

/// The bones that effects hang from.
struct Mounts {
    root: ObjectId,
    heart: ObjectId,
    orbits: Vec<ObjectId>,
}

pub fn files() -> Result<Vec<Generated>> {
    let mut rig = Rig::default();
    let extent = Extent { radius: 170.0, min: [-110.0, -120.0, 0.0], max: [110.0, 120.0, 230.0] };
    rig.document.model =
        ModelInfo { name: "Beacon".parse()?, extent, blend_time: Millis(150), ..ModelInfo::default() };
    rig.document.global_sequences.push(Millis(CYCLE));
    for (name, [start, end]) in [("Stand", [0, CYCLE]), ("Spell", SPELL), ("Death", DEATH)] {
        let flags = if start == 0 { SequenceFlags::empty() } else { SequenceFlags::NON_LOOPING };
        rig.document.sequences.push(Sequence {
            name: name.parse()?,
            start: Millis(start),
            end: Millis(end),
            flags,
            extent,
            ..Sequence::default()
        });
    }

    // The game wants bones first, and then the other nodes kind by kind.
    let glow = rig.texture(&paint::GLOW, TextureFlags::empty())?;
    let mounts = meshes(&mut rig, glow)?;
    fittings(&mut rig, &mounts)?;
    effects(&mut rig, &mounts, glow)?;
    rig.document.geosets.iter_mut().for_each(|geoset| geoset.sequence_extents = vec![extent; 3]);

    rig.files.push(("beacon.mdx".into(), rig.document.to_mdx()));
    Ok(rig.files.into_iter().map(|(name, bytes)| (Path::new("examples/beacon").join(name), bytes)).collect())
}

fn at(place: Vec3) -> Affine3A {
    Affine3A::from_translation(place)
}

fn until_death() -> Option<Track<f32>> {
    keys([(DEATH[0], 1.0), (DEATH[0] + 500, 0.0), (DEATH[1], 0.0)])
}

fn meshes(rig: &mut Rig, glow: TextureId) -> Result<Mounts> {
    let root = rig.bone("Plinth", None, Vec3::ZERO, |_| {})?;
    let heart = rig.bone("Heart", Some(root), HEART, |node| {
        node.translation = idle(16, |along| [0.0, 0.0, 5.0 * wave(along)]);
        let sizes = [(SPELL[0], 1.0), (SPELL[0] + 500, 0.8), (SPELL[0] + 650, 1.3), (SPELL[1], 1.0)];
        let dying = [(DEATH[0], 1.0), (DEATH[0] + 400, 1.25), (DEATH[0] + 550, 0.0), (DEATH[1], 0.0)];
        node.scaling = keys(sizes.into_iter().chain(dying).map(|(time, size)| (time, [size; 3])));
    })?;
    masonry(rig, root)?;
    goldwork(rig, root, heart)?;
    crystal(rig, root, heart, glow)?;
    banners(rig, root)?;
    let axes = [vec3(0.35, 0.1, 1.0), vec3(-0.25, 0.3, -1.0)];
    let orbits =
        axes.map(|axis| rig.bone("Orbit", Some(heart), HEART, |node| node.rotation = spin(axis, 2.0)));
    Ok(Mounts { root, heart, orbits: orbits.into_iter().collect::<Result<_>>()? })
}

fn masonry(rig: &mut Rig, root: ObjectId) -> Result<()> {
    #[rustfmt::skip]
    let steps = [
        (0.0, TOP_STEP), (62.0, TOP_STEP), (64.0, 28.0), (64.0, 20.0), (82.0, 20.0), (84.0, 18.0), (84.0, 10.0),
        (108.0, 10.0), (110.0, 8.0), (112.0, 0.0),
    ];
    let pillar = Sheet::lathe(6, &[(6.0, -6.0), (8.0, -28.0), (12.0, -31.0), (12.0, -36.0)]);
    let parts = BRAZIERS.map(|place| pillar.moved(at(place))).into_iter().chain([Sheet::lathe(8, &steps)]);
    let shape = parts.fold(Shape::default(), |shape, part| shape.with(&part, Finish::Masonry(44.0), &[root]));
    let stone = rig.texture(&paint::STONE, TextureFlags::all())?;
    let material = rig.material(&[(stone, FilterMode::None, LayerFlags::empty())]);
    let plinth = rig.geoset(shape, material);
    // Lit colours are clamped, so only a dark base lets the lights show.
    rig.tint(plinth, [0.4; 3], None);
    Ok(())
}

fn goldwork(rig: &mut Rig, root: ObjectId, heart: ObjectId) -> Result<()> {
    let claw = Sheet::horn(10, |along| {
        (
            vec3(20.0 + 30.0 * libm::sinf(along * 2.3), 0.0, 26.0 + 66.0 * along * (0.4 + 0.6 * along)),
            7.5 * (1.0 - along * along),
        )
    });
    let claws =
        (0..4).map(|quarter| claw.moved(Affine3A::from_rotation_z(quarter as f32 * FRAC_PI_2 + 0.25)));
    let boss = Sheet::lathe(
        16,
        &[(0.0, 38.0), (12.0, 38.0), (16.0, 42.0), (19.0, 41.0), (22.0, 34.0), (26.0, TOP_STEP)],
    );
    let bowl =
        Sheet::lathe(12, &[(0.0, 0.0), (11.0, 2.0), (14.0, 4.0), (15.0, 2.0), (11.0, -4.0), (5.0, -8.0)]);
    let pole =
        Sheet::lathe(6, &[(0.0, 186.0), (4.0, 173.0), (1.8, 168.0), (1.8, 22.0), (5.0, 16.0), (6.0, 10.0)]);
    let bar =
        Sheet::lathe(6, &[(0.0, 26.0), (2.4, 23.0), (1.3, 21.0), (1.3, -21.0), (2.4, -23.0), (0.0, -26.0)]);
    let bars =
        POLES.map(|foot| bar.moved(at(foot + vec3(3.0, 0.0, 160.0)) * Affine3A::from_rotation_x(FRAC_PI_2)));
    let fixed = claws
        .chain([boss])
        .chain(BRAZIERS.map(|it| bowl.moved(at(it))))
        .chain(POLES.map(|it| pole.moved(at(it))))
        .chain(bars);
    let mut shape = fixed.fold(Shape::default(), |shape, part| shape.with(&part, Finish::Smooth, &[root]));

    for (radius, lean, turns) in [(38.0, 0.5, 1.0), (46.0, -0.32, -1.0)] {
        let band = [(-1.0, 2.6), (1.0, 2.6), (1.8, 0.0), (1.0, -2.6), (-1.0, -2.6), (-1.0, 2.6)]
            .map(|(out, up)| (radius + out, up));
        let ring = rig.bone("Ring", Some(heart), HEART, |node| node.rotation = spin(Vec3::Z, turns))?;
        shape = shape.with(
            &Sheet::lathe(28, &band).moved(at(HEART) * Affine3A::from_rotation_y(lean)),
            Finish::Smooth,
            &[ring],
        );
    }
    let gold = rig.texture(&paint::GOLD, TextureFlags::empty())?;
    let material = rig.material(&[(gold, FilterMode::None, LayerFlags::SPHERE_MAP | LayerFlags::UNSHADED)]);
    rig.geoset(shape, material);
    Ok(())
}

fn crystal(rig: &mut Rig, root: ObjectId, heart: ObjectId, glow: TextureId) -> Result<()> {
    let turning = rig.bone("Crystal", Some(heart), HEART, |node| node.rotation = spin(Vec3::Z, 0.5))?;
    let facets = Sheet::lathe(6, &[(0.0, 66.0), (17.0, 34.0), (23.0, -14.0), (0.0, -58.0)]).moved(at(HEART));
    let texture = rig.texture(&paint::CRYSTAL, TextureFlags::empty())?;
    let material = rig.material(&[(texture, FilterMode::None, LayerFlags::UNSHADED)]);
    rig.geoset(Shape::default().with(&facets, Finish::Cut, &[turning]), material);

    let facing = rig.bone("Halo", Some(heart), HEART, |node| {
        node.flags = NodeFlags::BILLBOARDED;
        node.scaling = idle(16, |along| [1.0 + 0.07 * wave(2.0 * along); 3]);
    })?;
    let card = Sheet::square(112.0).moved(at(HEART) * Affine3A::from_rotation_y(FRAC_PI_2));
    let material = rig.material(&[(glow, FilterMode::Additive, LUMINOUS)]);
    let halo = rig.geoset(Shape::default().with(&card, Finish::Smooth, &[facing]), material);
    rig.tint(halo, [0.14, 0.42, 0.9], until_death());

    let floor = Vec3::Z * (TOP_STEP + 0.5);
    let circling = rig.bone("Runes", Some(root), floor, |node| {
        node.scaling = keys([(SPELL[0], [1.0; 3]), (SPELL[0] + 650, [1.6; 3]), (SPELL[1], [1.0; 3])]);
    })?;
    let texture = rig.texture(&paint::RUNES, TextureFlags::empty())?;
    let material = rig.material(&[(texture, FilterMode::Additive, LUMINOUS)]);
    rig.document.materials[material.index()].layers[0].alpha.track =
        idle(16, |along| 0.8 + 0.2 * wave(2.0 * along));
    let runes = rig.geoset(
        Shape::default().with(&Sheet::square(57.0).moved(at(floor)), Finish::Smooth, &[circling]),
        material,
    );
    rig.tint(runes, [0.3, 0.85, 1.0], until_death());
    Ok(())
}

fn banners(rig: &mut Rig, root: ObjectId) -> Result<()> {
    const LINKS: usize = 6;
    let mut shape = Shape::default();
    for (side, foot) in POLES.into_iter().enumerate() {
        let point = |column: usize, row: usize| {
            let (aside, fold) = (column as f32 - 3.0, 1.6 * wave(column as f32 / 3.0 + 0.25));
            let tip = if row == LINKS { 12.0 - 4.0 * aside.abs() } else { 0.0 };
            foot + vec3(4.0 + fold, aside * 6.5, 159.0 - row as f32 * 13.0 - tip)
        };
        let mut chain = vec![root];
        for link in 0..LINKS {
            let sway = |along: f32| {
                (0.05 * wave(2.0 * along - link as f32 * 0.14 + side as f32 * 0.3) - 0.015)
                    * if link == 0 { 0.6 } else { 1.2 }
            };
            let hinge = point(3, link);
            chain.push(rig.bone("Cloth", chain.last().copied(), hinge, |node| {
                node.rotation = idle(24, |along| {
                    Quat::from_axis_angle(vec3(0.3, 1.0, 0.0).normalize(), sway(along)).to_array()
                });
            })?);
        }
        shape = shape.with(&Sheet::new(6, LINKS, point), Finish::Smooth, &chain);
    }
    let trim = rig.texture(&paint::BANNER, TextureFlags::empty())?;
    rig.document.textures.push(Texture { replaceable_id: 1, ..Texture::default() });
    let team = TextureId(rig.document.textures.len() as u32 - 1);
    let layers = [(team, FilterMode::None), (trim, FilterMode::Blend)];
    let material = rig.material(&layers.map(|(texture, mode)| (texture, mode, LayerFlags::TWO_SIDED)));
    rig.geoset(shape, material);
    Ok(())
}

fn fittings(rig: &mut Rig, mounts: &Mounts) -> Result<()> {
    let fires = BRAZIERS.map(|place| (mounts.root, place + Vec3::Z * 14.0, [1.0, 0.5, 0.15], 1.3));
    for (parent, place, color, intensity) in
        [(mounts.heart, HEART - Vec3::Z * 55.0, BLUE, 1.8)].into_iter().chain(fires)
    {
        let node = rig.node("Light", Some(parent), place)?;
        let light = Light {
            node,
            color: color.into(),
            intensity: intensity.into(),
            visibility: until_death(),
            ..Light::default()
        };
        rig.document.lights.push(Light {
            attenuation_start: 40.0.into(),
            attenuation_end: 200.0.into(),
            ..light
        });
    }
    for (slot, (name, place)) in
        (0..).zip([("Origin Ref", Vec3::ZERO), ("Chest Ref", HEART), ("Overhead Ref", Vec3::Z * 220.0)])
    {
        let node = rig.node(name, Some(mounts.root), place)?;
        rig.document.attachments.push(Attachment { node, slot, ..Attachment::default() });
    }
    rig.document.cameras.push(mdx::Camera {
        name: "Portrait".parse()?,
        position: [250.0, -70.0, 150.0],
        target: HEART.into(),
        field_of_view: 0.9,
        near_clip: 8.0,
        far_clip: 1000.0,
        ..Default::default()
    });
    Ok(())
}

fn effects(rig: &mut Rig, mounts: &Mounts, glow: TextureId) -> Result<()> {
    let star = rig.texture(&paint::STAR, TextureFlags::empty())?;
    let mut emitter = |name, parent, place, texture, adjust: &dyn Fn(&mut ParticleEmitter)| {
        let node = Node { flags: NodeFlags::UNSHADED, ..rig.node(name, Some(parent), place)? };
        let mut emitter = ParticleEmitter {
            node,
            texture: Some(texture),
            filter_mode: ParticleFilterMode::Additive,
            ..Default::default()
        };
        (emitter.middle_time, emitter.variation, emitter.visibility) = (0.3, 0.4.into(), until_death());
        (emitter.colors, emitter.alphas) = ([[1.0; 3], [0.6, 0.9, 1.0], BLUE], [0, 255, 0]);
        adjust(&mut emitter);
        rig.document.particle_emitters.push(emitter);
        anyhow::Ok(())
    };
    emitter("Motes", mounts.root, Vec3::Z * 40.0, star, &|it| {
        (it.emission_rate, it.life_span, it.speed, it.latitude) = (16.0.into(), 3.0, 46.0.into(), 8.0.into());
        (it.length, it.width, it.scales) = (90.0.into(), 90.0.into(), [2.0, 5.0, 1.5]);
    })?;
    emitter("Burst", mounts.root, HEART, star, &|it| {
        let bursts = [SPELL, DEATH]
            .into_iter()
            .flat_map(|[start, _]| [(start, 0.0), (start + 550, 160.0), (start + 600, 0.0)]);
        (it.squirt, it.emission_rate.track, it.visibility) = (true, keys(bursts), None);
        (it.life_span, it.speed, it.latitude, it.gravity) = (1.2, 120.0.into(), 180.0.into(), 110.0.into());
        (it.parts, it.tail_length, it.alphas, it.scales) =
            (ParticleParts::Both, 0.14, [255, 255, 0], [6.0, 4.0, 1.0]);
    })?;
    for place in BRAZIERS {
        emitter("Fire", mounts.root, place + Vec3::Z * 4.0, glow, &|it| {
            (it.emission_rate, it.life_span, it.speed, it.latitude) =
                (70.0.into(), 0.9, 22.0.into(), 14.0.into());
            (it.gravity, it.length, it.width, it.scales) =
                ((-44.0).into(), 11.0.into(), 11.0.into(), [11.0, 11.0, 2.5]);
            (it.colors, it.alphas) =
                ([[1.0, 0.75, 0.25], [1.0, 0.36, 0.05], [0.8, 0.08, 0.0]], [70, 190, 60]);
        })?;
    }
    let wisps: Vec<_> = mounts
        .orbits
        .iter()
        .zip([0.0, PI])
        .map(|(&orbit, angle)| (orbit, HEART + (Vec2::from_angle(angle) * 62.0).extend(0.0)))
        .collect();
    for &(orbit, place) in &wisps {
        emitter("Wisp", orbit, place, star, &|it| {
            it.node.flags |= NodeFlags::MODEL_SPACE;
            (it.emission_rate, it.life_span, it.scales) = (12.0.into(), 0.4, [7.0, 11.0, 7.0]);
        })?;
    }

    let trail = rig.texture(&paint::TRAIL, TextureFlags::empty())?;
    let material = rig.material(&[(trail, FilterMode::Additive, LUMINOUS)]);
    for (orbit, place) in wisps {
        // A ribbon spreads along its node's Y, which is to stand upright.
        let node = Node {
            rotation: idle(1, |_| Quat::from_rotation_x(TAU / 4.0).to_array()),
            ..rig.node("Trail", Some(orbit), place)?
        };
        let ribbon = Ribbon {
            node,
            material,
            color: [0.45, 0.85, 1.0].into(),
            visibility: until_death(),
            ..Ribbon::default()
        };
        rig.document.ribbons.push(Ribbon {
            height_above: 3.0.into(),
            height_below: 3.0.into(),
            life_span: 0.9,
            emission_rate: 50,
            ..ribbon
        });
    }
    Ok(())
}
