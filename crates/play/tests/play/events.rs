use glam::{Vec4, vec2};
use riser_mdx::CellRange;

use super::*;

/// How long ago each event of a step fired.
fn fired(instance: &mut Instance, millis: u64) -> Vec<u128> {
    instance.step(ms(millis));
    instance.fired().iter().map(|it| it.ago().as_millis()).collect()
}

fn event(rules: Rules, track: &str) -> Instance {
    standing_by(rules, &format!(r#"EventObject "SNDxDPAL" {{ EventTrack {{ {track} }} }}"#))
}

#[test]
fn a_name_gives_the_kind_and_the_table_row() {
    let names = ["SNDxDPAL", "spn1ueGG ", "SPLxHBS1", "FPTxFBL2", "UBRaTHND", "Point01", "SN"];
    let instance = standing(&names.map(|name| format!(r#"EventObject "{name}" {{ }}"#)).concat());
    let (kinds, ids): (Vec<_>, Vec<_>) =
        instance.model().events().iter().map(|it| (it.kind, it.id.as_str())).unzip();
    use EventKind::*;
    assert_eq!(kinds, [Some(Sound), Some(Spawn), Some(Splat), Some(Footprint), Some(UberSplat), None, None]);
    assert_eq!(ids[..5], ["DPAL", "UEGG", "HBS1", "FBL2", "THND"]);
}

#[test]
fn key_times_are_on_the_timeline_and_each_fires_once() {
    let mut instance = event(Rules::GAME, "300, 1000, 1300, 3000, 4000");
    assert_eq!([0, 0, 299, 1, 1].map(|step| fired(&mut instance, step).len()), [1, 0, 0, 1, 0]);
    instance.play(DEATH);
    assert_eq!([500, 2000, 2000].map(|step| fired(&mut instance, step)), [vec![500], vec![1500], vec![]]);
    instance.seek(ms(0), ms(0));
    assert_eq!(fired(&mut instance, 10), [10]);
    instance.seek(ms(5000), ms(0));
    assert_eq!(fired(&mut instance, 10), []);
}

#[test]
fn a_long_step_misses_no_event() {
    let keys = r#"EventObject "a" { EventTrack { 1700, 1000 } } EventObject "b" { EventTrack { 1200 } }"#;
    for emitter in ["", r#"ParticleEmitter2 "p" { LifeSpan 0.4 }"#] {
        let mut instance = standing(&format!("{keys} {emitter}"));
        assert_eq!(fired(&mut instance, 2300), [2300, 2100, 1600, 1300, 1100, 600, 300, 100]);
        assert_eq!(instance.fired().iter().map(|it| it.event).collect::<Vec<_>>(), [0, 1, 0, 0, 1, 0, 0, 1]);
        instance.set_speed(2.0);
        assert_eq!(fired(&mut instance, 300), [100]);
    }
    let mut endless = event(Rules::GAME, "1000");
    assert_eq!((fired(&mut endless, 100_000_000).len(), endless.met_limit()), (65_536, true));
}

#[test]
fn by_openwciii_an_event_fires_when_its_latest_key_changes() {
    let mut instance = event(Rules::OPENWCIII, "1100, 1200, 1300, 3500");
    assert_eq!([50, 200, 10, 100, 700, 100].map(|step| fired(&mut instance, step).len()), [0, 1, 0, 1, 0, 1]);
    instance.play(STAND);
    assert_eq!(fired(&mut instance, 150).len(), 1);
    instance.seek(ms(250), ms(250));
    assert_eq!(fired(&mut instance, 10), []);
    let mut global = event(Rules::OPENWCIII, "GlobalSeqId 0, 100");
    assert_eq!([50, 100, 300, 100].map(|step| fired(&mut global, step).len()), [0, 1, 0, 1]);
}

#[test]
fn an_event_on_a_global_sequence_keeps_that_clock() {
    let mut instance = event(Rules::GAME, "GlobalSeqId 0, 0, 100");
    instance.set_speed(0.0);
    assert_eq!(
        [550, 240, 20].map(|step| fired(&mut instance, step)),
        [vec![550, 450, 150, 50], vec![], vec![10]]
    );
    instance.seek(ms(0), ms(4100));
    assert_eq!(fired(&mut instance, 10), [10]);
    assert_eq!(fired(&mut event(Rules::GAME, "GlobalSeqId 1, 0"), 500), []);
}

#[test]
fn an_event_fires_where_its_node_is() {
    let mut instance = standing(
        r#"EventObject "e" { Translation { Linear, 1000: { 0, 0, 0 }, 2000: { 100, 0, 0 } } EventTrack { 1300 } }"#,
    );
    instance.step(ms(300));
    close(instance.fired()[0].frame.translation, [30.0, 0.0, 0.0]);
}

#[test]
fn a_decal_lies_on_the_ground_and_fades_in_stages() {
    let cells = [(0, 1), (2, 3)].map(|(start, end)| CellRange { start, end, repeat: 1 });
    let colors = [Vec4::ZERO, Vec4::ONE, Vec4::X];
    let style = DecalStyle {
        reach: 10.0,
        birth: 2.0,
        pause: 3.0,
        decay: 4.0,
        colors,
        atlas: Atlas::new(1, 4),
        cells,
    };
    let node = Affine3A::from_translation(Vec3::new(100.0, 0.0, 50.0))
        * Affine3A::from_rotation_z(90f32.to_radians());
    let mut decal =
        Decal::new(style, &(node * Affine3A::from_scale(Vec3::splat(3.0))), |place| place.x / 50.0);
    let corners = decal.sprite().unwrap().corners;
    close(corners[0], [90.0, 10.0, 2.0]);
    close(corners[2], [110.0, -10.0, 2.0]);
    for (age, expected) in
        [(1.5, Some((0.75, 1))), (4.0, Some((1.0, 2))), (8.0, Some((0.25, 3))), (9.0, None)]
    {
        decal.age = age;
        assert_eq!(
            decal.sprite().map(|it| (it.color.w, it.cell[0])),
            expected.map(|(alpha, cell)| (alpha, vec2(cell as f32 / 4.0, 0.0)))
        );
    }
}

#[test]
fn a_sound_fades_between_its_distances() {
    let style = SoundStyle {
        gain: 0.8,
        pitch: 1.0,
        pitch_variance: 0.0,
        min_distance: 100.0,
        max_distance: 400.0,
        cutoff: 1000.0,
    };
    assert_eq!(
        [0.0, 100.0, 200.0, 1000.0, 1001.0].map(|distance| style.gain_at(distance)),
        [0.8, 0.8, 0.4, 0.2, 0.0]
    );
    assert_eq!(SoundStyle { cutoff: 0.0, ..style }.gain_at(50.0), 0.8);
}
