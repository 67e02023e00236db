//! Each rule of play, on a small model written for it, against numbers worked out by hand.

mod events;
mod fixtures;
mod geometry;
mod nodes;
mod particles;
mod picking;
mod ribbons;
mod sequences;
mod sprites;
mod tracks;

use std::{sync::Arc, time::Duration};

use glam::{Affine3A, Vec3};
use riser_mdx::Document;
use riser_play::*;

const BOTH: [Rules; 2] = [Rules::GAME, Rules::OPENWCIII];

/// Stand runs from 1000 to 2000 and loops; Death runs from 3000 to 4000 and does not.
const SEQUENCES: &str = r#"Sequences { Anim "Stand" { Interval { 1000, 2000 } } Anim "Death" { Interval { 3000, 4000 }, NonLooping } }
    GlobalSequences { Duration 400, Duration 0 }"#;
const STAND: SequenceId = SequenceId(0);
const DEATH: SequenceId = SequenceId(1);

/// From +X, with +Y to the right.
const FRONT: View = View { eye: Vec3::new(100.0, 0.0, 0.0), forward: Vec3::NEG_X, up: Vec3::Z };

/// A quarter turn about Z, as text.
const QUARTER_Z: &str = "{ 0, 0, 0.70710678, 0.70710678 }";

fn document(text: &str) -> Document {
    Document::read(format!("Version {{ FormatVersion 800 }} {text}").as_bytes()).unwrap().document
}

fn instance_of(document: &Document, rules: Rules) -> Instance {
    Instance::new(Arc::new(Model::compile(document, rules)), Seed(7))
}

/// An instance at the start of Stand.
fn standing_by(rules: Rules, text: &str) -> Instance {
    let mut instance = instance_of(&document(&format!("{SEQUENCES} {text}")), rules);
    instance.play(STAND);
    instance
}

fn standing(text: &str) -> Instance {
    standing_by(Rules::GAME, text)
}

fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// The pose at a time of both the sequence and the global clock.
fn at(instance: &mut Instance, millis: u64) -> Pose<'_> {
    instance.seek(ms(millis), ms(millis));
    instance.pose(None)
}

fn frame(pose: Pose, name: &str) -> Affine3A {
    pose.nodes().find(|(node, _)| node.name == name).unwrap().1
}

fn place(pose: Pose, name: &str) -> Vec3 {
    frame(pose, name).translation.into()
}

fn warnings(instance: &Instance) -> Vec<String> {
    instance.model().warnings().iter().map(ToString::to_string).collect()
}

#[track_caller]
fn close(got: impl Into<Vec3>, expected: [f32; 3]) {
    let got = got.into();
    assert!(got.abs_diff_eq(expected.into(), 2e-3), "{got} is not {expected:?}");
}

#[track_caller]
fn near(got: f32, expected: f32) {
    assert!((got - expected).abs() < 2e-3, "{got} is not {expected}");
}

#[test]
fn a_warm_frame_allocates_nothing() {
    let beacon = std::fs::read("../../examples/beacon/beacon.mdx").unwrap();
    let mut instance = instance_of(&Document::read(&beacon).unwrap().document, Rules::GAME);
    let mut sprites = Vec::with_capacity(1000);
    let mut play_through = || {
        for request in ["stand", "spell", "death"] {
            instance.reseed(Seed(1));
            instance.play(Tags::of(request));
            for _ in 0..300 {
                instance.step(ms(16));
                let pose = instance.pose(Some(FRONT));
                sprites.clear();
                pose.particle_sprites(0, &FRONT, &mut sprites);
                pose.ribbon_sprites(0, &mut sprites);
            }
        }
    };
    assert!(allocation_counter::measure(&mut play_through).count_total > 0);
    play_through();
    assert_eq!(allocation_counter::measure(play_through).count_total, 0);
}

#[test]
fn the_rule_sets_hold_their_published_numbers() {
    let [game, open] = BOTH.map(|rules| *standing_by(rules, "").model().rules());
    assert_eq!(
        [game.cutoffs.keyed, game.cutoffs.blended, game.cutoffs.modulated].map(|it| it * 255.0),
        [192.0, 4.0, 4.0]
    );
    let [linear, quadratic] = open.omni_falloff;
    assert_eq!(
        [64.0, 128.0].map(|distance| 1.0 + linear * distance + quadratic * distance * distance),
        [4.0, 9.0]
    );
}
