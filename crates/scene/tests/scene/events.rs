use glam::{Vec2, vec3, vec4};
use riser_frame::{Blend, Geometry};

use super::*;

/// An SLK table from a line of column names and a line for each row, with `|` between cells.
fn table(lines: &[&str]) -> String {
    let cells = lines.iter().zip(1..).flat_map(|(line, y)| {
        line.split('|').zip(1..).map(move |(cell, x)| format!("C;X{x};Y{y};K\"{cell}\"\n"))
    });
    format!("ID;P\n{}E\n", cells.collect::<String>())
}

/// A model whose event, at (5, 0, 40), fires at 100 ms.
fn firing(name: &str) -> String {
    let event = format!(
        r#"EventObject "{name}" {{ EventTrack {{ 100 }} }} PivotPoints {{ {{ 0, 0, 0 }}, {{ 5, 0, 40 }} }}"#
    );
    model(&[], &event).replace("1000 }", "1000 }, NonLooping")
}

const COLOR_COLUMNS: &str = "StartR|StartG|StartB|StartA|MiddleR|MiddleG|MiddleB|MiddleA|EndR|EndG|EndB|EndA";
const COLORS: &str = "255|0|0|0|0|255|0|255|0|0|255|0";

#[test]
fn events_are_reported_without_the_tables() {
    let (studio, text) = (game(), firing("SPLxHBS1"));
    let mut stage = studio.stage(&[&text]);
    stage.step(ms(50));
    stage.step(ms(500));
    let seen: Vec<_> =
        stage.happenings().iter().map(|it| (it.event().id.as_str(), it.time, it.position)).collect();
    assert_eq!(seen, [("HBS1", ms(100), vec3(5.0, 0.0, 40.0))]);
    assert_eq!(
        studio.report(&text).missing().map(|file| &file.name).collect::<Vec<_>>(),
        [r"Splats\SplatData.slk"]
    );
    studio.write("Splats/SplatData.slk", table(&["Name", "ELSE"]));
    assert_eq!(studio.report(&text).warnings, [r#"event "HBS1" is not in Splats\SplatData.slk"#]);
}

#[test]
fn a_spawned_model_plays_its_first_sequence_once_where_it_appeared() {
    let studio = game();
    studio.write("Splats/SpawnData.slk", table(&["Name|Model", r"GIBS|Objects\gibs.mdl", "BARE|bare.mdl"]));
    studio.write("Objects/gibs.mdl", painted(&["red.tga"], &[""], ""));
    studio.write("bare.mdl", format!("Version {{ FormatVersion 800 }} {}", wall(0, 0, "")));
    let mut stage = studio.stage(&[&firing("SPNxGIBS"), &firing("SPNxBARE")]);
    let mut places = |step| {
        stage.step(ms(step));
        shift(&mut stage, 0, Vec3::Y * step as f32);
        recorded(&mut stage).palette.first().map(|matrix| Vec3::from(matrix.translation))
    };
    let spawned = Some(vec3(5.0, 90.0, 40.0));
    assert_eq!([places(90), places(20), places(980), places(20)], [None, spawned, spawned, None]);
}

#[test]
fn splats_and_footprints_lie_on_the_ground_and_run_through_their_cells() {
    let studio = game();
    let columns = "Name|Dir|file|Rows|Columns|BlendMode|Scale|Lifespan|Decay|UVLifespanStart|UVLifespanEnd|LifespanRepeat|UVDecayStart|UVDecayEnd|DecayRepeat";
    studio.write(
        "Splats/SplatData.slk",
        table(&[
            &format!("{columns}|{COLOR_COLUMNS}"),
            &format!("HBS1|Marks|blood|2|4|1|10|2|4|0|3|1|6|7|1|{COLORS}"),
        ]),
    );
    studio.paint("Marks/blood.blp", &[[9; 4]]);
    for name in ["SPLxHBS1", "FPTxHBS1"] {
        let mut stage = studio.stage(&[&firing(name)]);
        stage.set_ground(|place| place.x * 2.0);
        for (step, color, cell) in
            [(1100, vec4(0.5, 0.5, 0.0, 0.5), [0.5, 0.0]), (4000, vec4(0.0, 0.25, 0.75, 0.25), [0.75, 0.5])]
        {
            stage.step(ms(step));
            let frame = recorded(&mut stage);
            let (corner, draw) = (frame.quads[0][0], &frame.draws[0]);
            assert_eq!(
                (corner.position, corner.color, corner.uv),
                (vec3(15.0, 10.0, 10.5), color, Vec2::from(cell))
            );
            assert_eq!((draw.state.blend, draw.texture.level(0).pixel(0, 0)), (Blend::Add, [9; 4]));
            assert!(matches!(draw.geometry, Geometry::Quads { normal: Vec3::Z, .. }));
        }
        stage.step(ms(1000));
        assert!(recorded(&mut stage).draws.is_empty());
    }
}

#[test]
fn an_ubersplat_is_born_pauses_and_decays_with_its_whole_texture() {
    let studio = game();
    let columns = format!("Name|Dir|file|BlendMode|Scale|BirthTime|PauseTime|Decay|{COLOR_COLUMNS}");
    studio.write(
        "Splats/UberSplatData.slk",
        table(&[&columns, &format!("THND|Marks|crater|0|30|1|5|2|{COLORS}")]),
    );
    studio.paint("Marks/crater.blp", &[[9; 4]]);
    let mut stage = studio.stage(&[&firing("UBRxTHND")]);
    stage.set_ground(|_| -7.0);
    let mut look = |step| {
        stage.step(ms(step));
        recorded(&mut stage).quads.first().map(|quad| (quad[0].color.w, quad[2].uv, quad[2].position))
    };
    let expected = [Some(0.5), Some(1.0), Some(0.5), None]
        .map(|alpha| alpha.map(|alpha| (alpha, Vec2::ONE, vec3(-25.0, -30.0, -6.5))));
    assert_eq!([look(600), look(5000), look(1500), look(1000)], expected);
}

#[test]
fn a_sound_cue_has_a_file_gain_pitch_and_distances() {
    let columns =
        "SoundName|FileNames|DirectoryBase|Volume|Pitch|PitchVariance|MinDistance|MaxDistance|DistanceCutoff";
    let row = r"Death|a.wav,b.wav|Units\Knight\|63.5|1.5|0.25|600|10000|3000";
    for coded in [false, true] {
        let studio = game();
        if coded {
            studio.write(
                "UI/SoundInfo/AnimSounds.slk",
                table(&[&format!("{columns}|AnimationEventCode"), &format!("{row}|DKNI")]),
            );
        } else {
            studio.write("UI/SoundInfo/AnimSounds.slk", table(&[columns, row]));
            studio.write("UI/SoundInfo/AnimLookups.slk", table(&["AnimSoundEvent|SoundLabel", "DKNI|Death"]));
        }
        studio.write("Units/Knight/a.wav", "");
        let mut loader = studio.loader();
        loader.sounds = true;
        let mut stage = stage_of(&mut loader, &[&firing("SNDxDKNI").replace(", NonLooping", "")]);
        stage.step(ms(200_000));

        let (cues, style) = (stage.sounds(), stage.sounds()[0].style);
        assert_eq!((cues.len(), cues[3].time, cues[3].position), (200, ms(3100), vec3(5.0, 0.0, 40.0)));
        assert_eq!(
            [style.gain, style.min_distance, style.max_distance, style.cutoff],
            [0.5, 600.0, 10_000.0, 3000.0]
        );
        let (lowest, highest) =
            cues.iter().fold((9.0, 0.0), |(low, high), cue| (cue.pitch.min(low), cue.pitch.max(high)));
        assert!((1.25..1.27).contains(&lowest) && (1.73..1.75).contains(&highest), "{lowest} to {highest}");
        let firsts = cues
            .iter()
            .filter(|cue| cue.file.name == r"Units\Knight\a.wav" && cue.file.origin.is_some())
            .count();
        assert!((80..120).contains(&firsts));
        assert_eq!(
            loader.report().missing().map(|file| &file.name).collect::<Vec<_>>(),
            [r"Units\Knight\b.wav"]
        );
    }
}
