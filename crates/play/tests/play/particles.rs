use std::f32::consts::PI;

use super::*;

fn emitter(rules: Rules, fields: &str) -> Instance {
    standing_by(rules, &format!(r#"ParticleEmitter2 "p" {{ {fields} }}"#))
}

fn after(instance: &mut Instance, millis: u64) -> Vec<Particle> {
    instance.step(ms(millis));
    instance.pose(None).particles(0).collect()
}

/// Two thousand particles at the moment of their birth.
fn burst(fields: &str) -> Vec<Particle> {
    after(&mut emitter(Rules::GAME, &format!("Squirt, static EmissionRate 2000, LifeSpan 9, {fields}")), 0)
}

/// Asserts that some values fill a range.
#[track_caller]
fn spans(values: impl Iterator<Item = f32> + Clone, least: f32, most: f32) {
    let (min, max) = (values.clone().fold(f32::MAX, f32::min), values.fold(f32::MIN, f32::max));
    let slack = (most - least) * 0.02 + 1e-3;
    assert!(
        (-1e-3..slack).contains(&(min - least)) && (-1e-3..slack).contains(&(most - max)),
        "from {min} to {max}"
    );
}

#[test]
fn particles_are_born_at_the_rate_and_die_at_their_life_span() {
    for (rules, counts) in BOTH.into_iter().zip([[0, 2, 10], [1, 3, 11]]) {
        let mut instance = emitter(rules, "static EmissionRate 10, LifeSpan 2");
        assert_eq!([30, 220, 800].map(|step| after(&mut instance, step).len()), counts);
    }
    let mut instance = emitter(Rules::GAME, "static EmissionRate 1000, LifeSpan 0.5");
    spans(after(&mut instance, 20).iter().map(|it| it.age * 0.1), 0.0, 0.002);
    for long in [2000, 3_600_000] {
        let alive = after(&mut instance, long);
        assert!(alive.len().abs_diff(500) < 20 && alive.len() == instance.particle_count());
        spans(alive.iter().map(|it| it.age), 0.0, 0.5);
    }
    assert_eq!(instance.model().effect_life(), ms(500));
}

#[test]
fn hiding_stops_births_only_and_the_end_of_a_sequence_stops_nothing() {
    let mut instance = emitter(
        Rules::GAME,
        "static EmissionRate 100, LifeSpan 9, Visibility { DontInterp, 1000: 1, 1210: 0 }",
    );
    assert_eq!([205, 400].map(|step| after(&mut instance, step).len()), [20, 20]);
    instance.play(DEATH);
    assert_eq!(after(&mut instance, 2000).len(), 220);
}

#[test]
fn the_rate_follows_its_track() {
    let keyed = "LifeSpan 9, EmissionRate { DontInterp, 1000: 0, 1410: 200 }";
    let mut instance = emitter(Rules::GAME, keyed);
    assert_eq!([400, 102].map(|step| after(&mut instance, step).len()), [0, 20]);
    instance.play(DEATH);
    assert_eq!(after(&mut instance, 500).len(), 20);
    let mut global =
        emitter(Rules::GAME, "LifeSpan 9, EmissionRate { DontInterp, GlobalSeqId 0, 0: 0, 210: 200 }");
    assert_eq!([200, 102].map(|step| after(&mut global, step).len()), [0, 20]);
}

#[test]
fn the_birth_area_is_length_along_x_by_width_along_y() {
    for area in
        ["static Length 40, static Width 10", "Length { Linear, 1000: 40 } Width { Linear, 1000: 10 }"]
    {
        let born = burst(&format!("{area}, Translation {{ Linear, 1000: {{ 0, 0, 7 }} }}"));
        spans(born.iter().map(|it| it.position.x), -20.0, 20.0);
        spans(born.iter().map(|it| it.position.y), -5.0, 5.0);
        spans(born.iter().map(|it| it.position.z), 7.0, 7.0);
    }
}

#[test]
fn particles_leave_in_a_cone_at_a_varied_speed() {
    for cone in [
        "static Speed 100, static Variation 0.25, static Latitude 30",
        "Speed { Linear, 1000: 100 } Variation { Linear, 1000: 0.25 } Latitude { Linear, 1000: 30 }",
    ] {
        let born = burst(cone);
        spans(born.iter().map(|it| it.velocity.length()), 75.0, 125.0);
        spans(born.iter().map(|it| it.velocity.angle_between(Vec3::Z).to_degrees()), 0.0, 30.0);
        spans(born.iter().map(|it| it.velocity.normalize().x), -0.5, 0.5);
        spans(born.iter().map(|it| it.velocity.normalize().y), -0.5, 0.5);
    }
}

#[test]
fn a_line_emitter_fans_out_in_its_yz_plane() {
    let born = burst("LineEmitter, static Speed 100, static Latitude 30");
    spans(born.iter().map(|it| it.velocity.x), 0.0, 0.0);
    spans(born.iter().map(|it| it.velocity.y), -50.0, 50.0);
}

#[test]
fn gravity_pulls_down_and_is_scaled_only_by_openwciii() {
    let fields = "Squirt, static EmissionRate 1, LifeSpan 9, static Speed 10, static Gravity 8, Scaling { Linear, 1000: { 3, 3, 3 } }";
    for (rules, gravity) in BOTH.into_iter().zip([8.0, 24.0]) {
        let mut instance = emitter(rules, fields);
        instance.step(ms(0));
        let particle = after(&mut instance, 500)[0];
        close(particle.position, [0.0, 0.0, 15.0 - gravity / 8.0]);
        close(particle.velocity, [0.0, 0.0, 30.0 - gravity / 2.0]);
    }
    // A change of gravity reaches the particles that are already in flight.
    let mut instance = emitter(
        Rules::GAME,
        "Squirt, static EmissionRate 1, LifeSpan 9, Gravity { DontInterp, 1000: 0, 1110: 10 }",
    );
    instance.step(ms(0));
    assert_eq!(after(&mut instance, 100)[0].velocity.z, 0.0);
    near(after(&mut instance, 500)[0].velocity.z, -5.0);
}

#[test]
fn particles_in_model_space_follow_their_emitter() {
    let moving = "Squirt, static EmissionRate 1, LifeSpan 9, static Gravity 8,
        Translation { Linear, 1000: { 0, 0, 0 }, 2000: { 100, 0, 0 } } Rotation { Linear, 1000: { 1, 0, 0, 0 } }";
    for (flag, expected) in [("", [0.0, 0.0, -1.0]), ("ModelSpace,", [50.0, 0.0, 1.0])] {
        let mut instance = emitter(Rules::GAME, &format!("{flag} {moving}"));
        instance.step(ms(0));
        close(after(&mut instance, 500)[0].position, expected);
    }
}

#[test]
fn a_squirt_fires_when_its_rate_rises_or_at_each_change_of_key() {
    let keys = "Squirt, LifeSpan 9, EmissionRate { Linear, 1000: 0, 1100: 5.9, 1200: 7, 1300: 0, 1400: 20, 1405: 0 }";
    // The last burst falls between two updates.
    for (rules, counts) in BOTH.into_iter().zip([[0, 5, 5, 25, 30], [0, 5, 12, 12, 17]]) {
        let mut instance = emitter(rules, keys);
        assert_eq!([90, 60, 100, 260, 640].map(|step| after(&mut instance, step).len()), counts);
    }
}

#[test]
fn a_squirt_is_rearmed_by_each_loop_and_needs_to_be_visible() {
    for (fields, expected) in [
        ("EmissionRate { DontInterp, 1000: 3 }", 9),
        ("EmissionRate { DontInterp, 1300: 0, 1600: 3 }", 15),
        ("EmissionRate { DontInterp, 1000: 3 } Visibility { DontInterp, 1000: 0 }", 0),
        ("EmissionRate { DontInterp, 1000: 0, 1600: 3 }", 6),
        ("static EmissionRate 3", 3),
    ] {
        assert_eq!(
            after(&mut emitter(Rules::GAME, &format!("Squirt, LifeSpan 9, {fields}")), 2500).len(),
            expected,
            "{fields}"
        );
    }
}

const FOUNTAIN: &str =
    "static EmissionRate 50, LifeSpan 0.8, static Speed 90, static Latitude 40, static Gravity 30";

#[test]
fn playback_speed_applies_to_effects_as_to_the_skeleton() {
    let text = format!(
        r#"Bone "b" {{ Translation {{ Linear, 1000: {{ 0, 0, 0 }}, 2000: {{ 100, 0, 0 }} }} }}
        ParticleEmitter2 "p" {{ Parent 0, {FOUNTAIN} }} RibbonEmitter "r" {{ Parent 0, EmissionRate 30, static HeightAbove 5 }}"#
    );
    let [slow, full] = [(0.5, 2000), (1.0, 1000)].map(|(speed, millis)| {
        let (mut instance, mut trail) = (standing(&text), Vec::new());
        instance.set_speed(speed);
        let particles = after(&mut instance, millis);
        instance.posed().ribbon_sprites(0, &mut trail);
        (particles, trail)
    });
    assert!(slow.0.len() > 30 && slow.1.len() > 5);
    assert_eq!(slow, full);
}

#[test]
fn a_seed_fixes_the_particles_and_reseeding_repeats_them() {
    let twins =
        standing(&format!(r#"ParticleEmitter2 "p" {{ {FOUNTAIN} }} ParticleEmitter2 "q" {{ {FOUNTAIN} }}"#));
    let seeded = |seed| {
        let mut instance = Instance::new(twins.model().clone(), Seed(seed));
        instance.step(ms(500));
        [0, 1].map(|emitter| instance.posed().particles(emitter).collect::<Vec<_>>())
    };
    assert!(seeded(1) == seeded(1) && seeded(1) != seeded(2) && seeded(1)[0] != seeded(1)[1]);

    let lap = |instance: &mut Instance| (instance.reseed(Seed(3)), after(instance, 333)).1;
    let mut instance = emitter(Rules::GAME, FOUNTAIN);
    let laps: Vec<_> = (0..5).map(|_| lap(&mut instance)).collect();
    assert!(laps[3] == laps[4] && laps[3].len() > 30);
    let mut slow = emitter(Rules::GAME, "static EmissionRate 0.4, LifeSpan 9");
    assert_eq!((0..5).map(|_| lap(&mut slow).len()).collect::<Vec<_>>(), [0, 0, 0, 1, 1]);
}

#[test]
fn emitters_are_held_to_a_limit() {
    let mut instance = emitter(Rules::GAME, "static EmissionRate 1e9, LifeSpan 9");
    assert!(!instance.met_limit());
    assert_eq!(after(&mut instance, 100).len(), 32_768);
    assert!(instance.met_limit());

    let mut modest = emitter(Rules::GAME, FOUNTAIN);
    modest.set_particle_limit(0);
    assert_eq!(after(&mut modest, 500), []);
    modest.set_particle_limit(100);
    assert!(!after(&mut modest, 500).is_empty() && !modest.met_limit());
}

#[test]
fn emitters_share_one_limit() {
    let mut pair =
        standing(&r#"ParticleEmitter2 "p" { Squirt, static EmissionRate 70, LifeSpan 9 }"#.repeat(2));
    pair.set_particle_limit(100);
    pair.step(ms(0));
    assert_eq!([0, 1].map(|emitter| pair.posed().particles(emitter).count()), [70, 30]);
}

#[test]
fn particles_do_not_outlive_a_step_that_is_too_long_to_simulate() {
    let mut instance = emitter(Rules::GAME, "Squirt, static EmissionRate 70, LifeSpan 600");
    assert_eq!([10, 3_600_000].map(|step| after(&mut instance, step).len()), [70, 0]);
}

fn emitted(rules: Rules, fields: &str, millis: u64) -> Vec<ModelParticle> {
    let mut instance = standing_by(
        rules,
        &format!(r#"ParticleEmitter "m" {{ EmitterUsesMDL, {fields} }} PivotPoints {{ {{ 5, 0, 0 }} }}"#),
    );
    instance.step(ms(millis));
    instance.posed().model_particles(0).to_vec()
}

#[test]
fn emitted_models_fly_by_every_track() {
    let keyed = [("EmissionRate", 2000.0), ("LifeSpan", 0.5), ("InitVelocity", 50.0), ("Gravity", 20.0)];
    let forms = [
        keyed.map(|(name, value)| format!("static {name} {value},")),
        keyed.map(|(name, value)| format!("{name} {{ Linear, 1000: {value} }}")),
    ];
    for fields in forms {
        let alive = emitted(
            Rules::GAME,
            &format!("{} Scaling {{ Linear, 1000: {{ 2, 2, 2 }} }}", fields.concat()),
            900,
        );
        assert!(alive.len().abs_diff(1000) < 30 && alive.is_sorted_by(|a, b| a.serial < b.serial));
        spans(alive.iter().map(|it| it.age), 0.0, 0.5);
        spans(alive.iter().map(|it| it.transform().x_axis.truncate().to_angle()), -PI, PI);
        for particle in alive {
            close(
                particle.transform().translation,
                [5.0, 0.0, 100.0 * particle.age - 10.0 * particle.age * particle.age],
            );
            near(particle.transform().x_axis.length(), 2.0);
        }
    }
}

#[test]
fn emitted_models_keep_within_their_longitude_only_by_the_games_rules() {
    let fields = "static EmissionRate 5000, static LifeSpan 9, static InitVelocity 1, Latitude { Linear, 1000: 0.6 } Longitude { Linear, 1000: 0.3 }";
    for (rules, reach) in BOTH.into_iter().zip([0.3, PI / 2.0]) {
        let alive = emitted(rules, fields, 500);
        spans(alive.iter().map(|it| it.velocity.z.acos()), 0.0, 0.6);
        spans(alive.iter().map(|it| (it.velocity.y / it.velocity.x).atan()), -reach, reach);
    }
}

#[test]
fn an_emitter_of_images_is_left_out_with_a_warning() {
    let instance = standing(
        r#"ParticleEmitter "dust" { EmitterUsesTGA } ParticleEmitter "both" { EmitterUsesMDL, EmitterUsesTGA }"#,
    );
    assert_eq!(instance.model().model_emitters().len(), 1);
    assert_eq!(
        warnings(&instance),
        [r#"emitter "dust" emits images, which no known renderer draws; it is left out"#]
    );
}

#[test]
fn a_long_step_runs_emitters_for_a_whole_life() {
    let mut instance = emitter(Rules::GAME, "static EmissionRate 10000, LifeSpan 0.2");
    // The oldest hundredth of a second is as full as any other.
    let oldest = after(&mut instance, 5000).iter().filter(|it| it.age > 0.19).count();
    assert!((70..130).contains(&oldest), "{oldest}");
}
