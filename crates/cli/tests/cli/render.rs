use super::*;

const FRONT: &str = "--eye 20,0,0 --target 0,0,0 --fov 90 --size 40";

#[test]
fn with_no_options_a_model_becomes_a_png_of_its_name() {
    let desk = Desk::new();
    let run = desk.ok("render BEACON");
    assert_eq!((run.text(), run.said.as_str()), ("beacon.png: Stand at 0 ms\n", ""));
    let picture = image::open(desk.path("beacon.png")).unwrap().into_rgba8();
    assert_eq!((picture.dimensions(), picture[(0, 511)].0), ((512, 512), BACKGROUND));
    desk.ok("render BEACON");
    assert_eq!(desk.names(), ["beacon.png"]);
}

#[test]
fn the_bytes_do_not_depend_on_the_threads_but_do_on_the_seed() {
    let bytes = |options: &str, threads| {
        Desk::new()
            .run_with(&format!("render BEACON --size 96 -o - {options}"), &[("RAYON_NUM_THREADS", threads)])
            .out
    };
    for format in ["--format png", "--format gif --fps 3", "--format apng --fps 3"] {
        assert!(bytes(format, "1").len() > 1000 && bytes(format, "1") == bytes(format, "3"), "{format}");
    }
    assert!(bytes("--seed 1", "1") != bytes("--seed 2", "1"));
    assert!(bytes("--seed 1 --no-effects", "1") == bytes("--seed 2 --no-effects", "1"));
}

#[test]
fn a_placed_camera_team_and_background_are_obeyed() {
    let desk = Desk::new().with("a.mdl", plain_square());
    assert_eq!(outline(&desk.picture(&format!("a.mdl {FRONT}"))), Some([10, 10, 30, 30]));
    assert_eq!(outline(&desk.picture(&format!("a.mdl {FRONT} --clip 1,19"))), None);
    assert_eq!(outline(&desk.picture("a.mdl --eye -20,0,0 --size 40")), None);
    for (background, corner) in [("#010203", [1, 2, 3, 255]), ("transparent", [0; 4]), ("white", [255; 4])] {
        let picture = desk.picture(&format!("a.mdl {FRONT} --team Teal --background {background}"));
        assert_eq!([picture[(0, 0)].0, picture[(20, 20)].0], [corner, [27, 230, 186, 255]]);
    }
}

const CAMERAS: &str = r#"Camera "Face" { Position { 20, 0, 0 }, FieldOfView 2.2214415, NearClip 1, FarClip 100, Target { Position { 0, 0, 0 } } }
    Camera "Tilted" { Position { 40, 10, 0 }, FieldOfView 2.2214415, NearClip 1, FarClip 100, Rotation { Linear, 0: 1.5707964 } Target { Position { 0, 10, 0 } } }
    Camera "Short" { Position { 20, 0, 0 }, FieldOfView 1, NearClip 1, FarClip 19, Target { Position { 0, 0, 0 } } }"#;

#[test]
fn a_models_camera_is_chosen_by_name_or_number_with_its_roll_and_clip() {
    let desk = Desk::new().with("a.mdl", square(STAND, "", CAMERAS));
    // π/√2 on the diagonal of a square is 90° up and down. A roll of 90° tips the camera to its right, so what was left goes down.
    let seen = ["face", "1", "Short"]
        .map(|camera| outline(&desk.picture(&format!("a.mdl --size 40 --camera {camera}"))));
    assert_eq!(seen, [Some([10, 10, 30, 30]), Some([15, 20, 25, 30]), None]);
    desk.refuses(
        "render a.mdl --camera 3",
        r#"no camera "3"; the choices are 0 "Face", 1 "Tilted", 2 "Short""#,
    );
}

#[test]
fn a_portrait_comes_from_its_own_file_and_first_camera() {
    let talking = r#"Anim "Portrait Talk" { Interval { 0, 10 } } Anim "Portrait" { Interval { 20, 30 } }"#;
    let desk = Desk::new()
        .with("knight.mdl", plain_square())
        .with("Knight_Portrait.mdl", square(talking, "", CAMERAS));
    for arguments in ["knight.mdl --portrait", "Knight_Portrait.mdl"] {
        assert_eq!(outline(&desk.picture(&format!("{arguments} --size 40"))), Some([10, 10, 30, 30]));
        assert_eq!(desk.json(&format!("render {arguments} --size 8"))["pictures"][0]["sequence"], "Portrait");
    }
    Desk::new().with("a.mdl", plain_square()).refuses("render a.mdl --portrait", "the file has no cameras");
}

#[test]
fn another_model_hangs_from_a_named_point() {
    let hand = r#"Attachment "Hand Right Ref" { Translation { Linear, 0: { 0, 10, 10 } } }"#;
    let desk = Desk::new().with("a.mdl", square(STAND, "", hand)).with("props/sword.mdl", plain_square());
    assert_eq!(
        outline(&desk.picture(&format!("a.mdl {FRONT} --attach 'hand_right=props/sword.mdl'"))),
        Some([10, 0, 40, 30])
    );
    let lost = desk.ok("render a.mdl --size 8 --attach foot=props/sword.mdl").said;
    assert!(lost.contains(r#"no attachment point is called "foot" (it has "Hand Right Ref")"#), "{lost}");
}

#[test]
fn one_warning_lists_what_is_missing_and_how_to_supply_it() {
    let text = square(STAND, "", r#"Attachment "a" { Path "orb.mdl" }"#)
        .replace("ReplaceableId 1", r#"Image "Textures\Skin.blp""#);
    let desk = Desk::new()
        .with("m/a.mdl", text)
        .with("one/textures/skin.tga", dot([1; 3]))
        .with("two.mpq", archive(&[(r"Textures\Skin.tga", &dot([2; 3]))]));
    let said = desk.ok("render m/a.mdl --size 8").said;
    assert_eq!(said.matches("warning").count(), 1, "{said}");
    assert!(
        [r"texture Textures\Skin.blp", "model   orb.mdl", "--data PATH"]
            .iter()
            .all(|words| said.contains(words)),
        "{said}"
    );

    assert_eq!(
        desk.picture(&format!("m/a.mdl {FRONT} --data one --data two.mpq"))[(20, 20)].0,
        [2, 2, 2, 255]
    );
    let by_environment = desk.run_with("info m/a.mdl", &[("RISER_DATA", "one")]);
    assert!(by_environment.text().contains("skin.tga") && by_environment.text().contains("missing"));
}

#[test]
fn runaway_effects_meet_their_budget_with_a_warning() {
    let desk = Desk::new().with(
        "a.mdl",
        square(STAND, "", r#"ParticleEmitter2 "p" { static EmissionRate 5e6, LifeSpan 1, static Speed 30 }"#),
    );
    assert!(desk.ok(&format!("render a.mdl {FRONT}")).said.contains("held to 32768 particles"));
}

#[test]
fn sound_events_are_mixed_at_their_time_gain_and_pitch() {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: 22_050,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut tone = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut tone, spec).unwrap();
    (0..4411).for_each(|_| writer.write_sample(16_000i16).unwrap());
    writer.finalize().unwrap();
    let table = "ID;P\nC;X1;Y1;K\"Name\"\nC;X2;K\"AnimationEventCode\"\nC;X3;K\"FileNames\"\nC;X4;K\"Volume\"\nC;X5;K\"Pitch\"\n\
        C;X1;Y2;K\"Hit\"\nC;X2;K\"AHIT\"\nC;X3;K\"hit.wav\"\nC;X4;K63.5\nC;X5;K2\nE\n";
    let desk = Desk::new()
        .with("a.mdl", square(STAND, "", r#"EventObject "SNDxAHIT" { EventTrack { 500 } }"#))
        .with("UI/SoundInfo/AnimSounds.slk", table)
        .with("hit.wav", tone.into_inner());
    desk.ok("render a.mdl --size 8 -o a.gif --audio a.wav");
    let mixed: Vec<i16> =
        hound::WavReader::open(desk.path("a.wav")).unwrap().into_samples().map(Result::unwrap).collect();
    // A fifth of a second, twice as fast and half as loud.
    assert_eq!(mixed, [vec![0; 22_050], vec![8000; 4410], vec![0; 17_640]].concat());
    assert!(
        desk.with("hit.wav", "noise").ok("render a.mdl --size 8 --audio a.wav").said.contains("hit.wav: ")
    );
}

#[test]
fn a_cut_off_model_names_chunk_and_offset_and_leaves_no_file() {
    let whole = fs::read(BEACON).unwrap();
    let geosets = whole.windows(4).position(|tag| tag == b"GEOS").unwrap();
    let desk = Desk::new().with("cut.mdx", &whole[..geosets + 100]);
    for command in [
        "render cut.mdx",
        "render cut.mdx -o new/a.gif",
        "convert cut.mdx a.mdl",
        "info cut.mdx",
        "pose cut.mdx",
    ] {
        desk.refuses(command, &format!("cut.mdx: the file is cut off: chunk GEOS at offset {geosets:#x}"));
    }
}

#[test]
fn bad_requests_are_refused_with_the_choices() {
    let desk = Desk::new().with("a.mdl", plain_square()).with("t.tga", dot([0; 3]));
    for (line, words) in [
        ("render a.mdl --sequence walk", r#"no sequence "walk"; the choices are 0 "Stand""#),
        ("render a.mdl -o a.jpg", ".png, .gif or .apng"),
        ("render a.mdl -o a.png --format gif", "does not end in .gif"),
        ("render a.mdl --size 9000x1", "from 1 to 8192"),
        ("render a.mdl --team beige", "red, blue, teal"),
        ("render a.mdl -o a.apng --duration 3600 --fps 100", "the limit is 18000"),
        ("render a.mdl --data nowhere", "--data nowhere: no such file"),
        ("render b.mdl", "b.mdl: no such file"),
        ("render t.tga", "this is a texture, not a model"),
    ] {
        desk.refuses(line, words);
    }
}

#[test]
fn an_artists_own_picture_is_never_replaced_unasked() {
    let desk = Desk::new()
        .with("a.mdl", plain_square().replace("ReplaceableId 1", r#"Image "skin.png""#))
        .with("a.png", "art")
        .with("t.tga", dot([9; 3]));
    desk.ok("convert t.tga skin.png");
    desk.refuses("render a.mdl", "a.png exists and was not drawn by Riser");
    desk.refuses("render a.mdl -o skin.png", "skin.png is also an input");
    assert_eq!(desk.read("a.png"), b"art");
    desk.ok("render a.mdl -o a.png --size 8");
}
