//! Lights, attachment points and cameras.

use riser_mdx::LightKind;

use super::*;

fn light(fields: &str) -> Option<LightState> {
    at(&mut standing(&format!(r#"Light "l" {{ {fields} }} PivotPoints {{ {{ 1, 2, 3 }} }}"#)), 500)
        .lights()
        .next()
}

#[test]
fn a_light_has_its_kind_colors_and_attenuation() {
    let state = light(
        "Directional, static Color { 0, 0.5, 1 }, static Intensity 2, static AmbColor { 1, 0, 0 }, static AmbIntensity 0.5,
        static AttenuationStart 80, static AttenuationEnd 200, Rotation { Linear, 1000: { 0, 0.70710678, 0, 0.70710678 } }",
    );
    let state = state.unwrap();
    assert_eq!((state.kind, state.attenuation), (LightKind::Directional, [80.0, 200.0]));
    close(state.position, [1.0, 2.0, 3.0]);
    close(state.towards, [1.0, 0.0, 0.0]);
    close(state.diffuse, [2.0, 1.0, 0.0]);
    close(state.ambient, [0.0, 0.0, 0.5]);
    assert_eq!(light("static Intensity -3").unwrap().diffuse, Vec3::ZERO);
}

#[test]
fn every_track_of_a_light_plays() {
    let state = light(
        "Color { Linear, 1000: { 0, 0, 0 }, 2000: { 1, 0, 0 } } Intensity { Linear, GlobalSeqId 0, 0: 0, 400: 16 }
        AmbColor { Linear, 1000: { 0, 0, 0 }, 2000: { 0, 0, 1 } } AmbIntensity { Linear, 1000: 0, 2000: 2 }
        AttenuationStart { Linear, 1000: 0, 2000: 20 } AttenuationEnd { Linear, 1000: 0, 2000: 60 }",
    );
    assert_eq!(
        state.map(|it| (it.diffuse, it.ambient, it.attenuation)),
        Some((Vec3::Z * 2.0, Vec3::X * 0.5, [10.0, 30.0]))
    );
    assert_eq!(light("Visibility { DontInterp, 1000: 1, 1400: 0 }"), None);
}

#[test]
fn visibility_steps_whatever_the_file_says() {
    let ramp = "Visibility { Linear, 1000: 0, 1900: 1 }";
    let mut instance = standing(&format!(
        r#"Light "l" {{ {ramp} }} Attachment "a" {{ {ramp} }}
        ParticleEmitter "m" {{ {ramp} static EmissionRate 100, static LifeSpan 9 }}
        ParticleEmitter2 "p" {{ {ramp} static EmissionRate 100, LifeSpan 9 }} RibbonEmitter "r" {{ {ramp} EmissionRate 100 }}"#
    ));
    for (step, on) in [(850, false), (100, true)] {
        instance.step(ms(step));
        let (pose, mut trail) = (instance.pose(None), Vec::new());
        pose.ribbon_sprites(0, &mut trail);
        let counts =
            [pose.lights().count(), pose.model_particles(0).len(), pose.particles(0).count(), trail.len()];
        assert_eq!(
            (counts.map(|count| count > 0), pose.shows(&pose.model().attachments()[0])),
            ([on; 4], on)
        );
    }
}

#[test]
fn an_attachment_point_shows_above_a_tenth() {
    for (visibility, shows) in [(0.1, false), (0.11, true)] {
        let mut instance = standing(&format!(
            r#"Attachment "a" {{ AttachmentID 4, Visibility {{ DontInterp, 1000: {visibility} }} }}"#
        ));
        let pose = instance.pose(None);
        assert_eq!(
            (pose.shows(&pose.model().attachments()[0]), pose.model().attachments()[0].slot),
            (shows, 4)
        );
    }
}

#[test]
fn a_point_is_found_by_whole_words_with_the_fewest_extras() {
    let names =
        ["Overhead Ref", "Hand Right Alternate Ref", "hand left ref ", "Right Hand Ref", "Head - Ref"];
    let instance = standing(&names.map(|name| format!(r#"Attachment "{name}" {{ }}"#)).concat());
    let found = ["hand right", "HAND,LEFT", "head", "hand alternate", "foot"]
        .map(|request| instance.model().find_attachment(request));
    assert_eq!(found, [Some(3), Some(2), Some(4), Some(1), None]);
}

#[test]
fn a_camera_follows_its_tracks_and_has_a_diagonal_field_of_view() {
    let mut instance = standing(
        r#"Camera "First" { } Camera "Second" { Position { 100, 0, 50 }, FieldOfView 1, FarClip 900, NearClip 8,
            Translation { Linear, 1000: { 0, 0, 0 }, 2000: { 0, 20, 0 } } Rotation { Linear, GlobalSeqId 0, 0: 0, 400: 2 }
            Target { Position { 0, 0, 60 }, Translation { Linear, 1000: { 0, 0, 0 }, 2000: { 0, 0, 8 } } } }"#,
    );
    instance.set_transform(Affine3A::from_translation(Vec3::X));
    let pose = at(&mut instance, 500);
    let (camera, state) = (&pose.model().cameras()[1], pose.camera(&pose.model().cameras()[1], 4.0 / 3.0));
    assert_eq!((camera.name.as_str(), state.roll, state.clip), ("Second", 0.5, [8.0, 900.0]));
    close(state.eye, [101.0, 10.0, 50.0]);
    close(state.target, [1.0, 0.0, 64.0]);
    near(state.fov_y, 0.6);
}
