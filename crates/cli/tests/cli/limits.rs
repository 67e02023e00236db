//! Small files that ask for a great deal, and runs that are cut short.

use super::*;

fn numbered(count: usize, each: impl Fn(usize) -> String) -> String {
    (0..count).map(each).collect()
}

#[test]
fn a_huge_file_is_refused_unread() {
    let desk = Desk::new();
    fs::File::create(desk.path("a.mdx")).unwrap().set_len((512 << 20) + 1).unwrap();
    desk.refuses("pose a.mdx", "limit of 512 MiB");
}

#[test]
fn an_event_in_every_millisecond_of_an_hour_is_listed_in_part() {
    let event =
        r#"GlobalSequences { Duration 1 } EventObject "SNDxTICK" { EventTrack { GlobalSeqId 0, 0 } }"#;
    let desk = Desk::new().with("a.mdl", square(r#"Anim "Stand" { Interval { 0, 3600000 } }"#, "", event));
    assert_eq!(desk.json("pose a.mdl")["events"].as_array().unwrap().len(), 10_000);
    assert!(desk.ok("pose a.mdl").said.contains("only the first 10000 events"));
}

#[test]
fn layers_do_not_multiply_triangles_without_end() {
    let model = plain_square()
        .replace("Layer { Unshaded }", &"Layer { Unshaded }".repeat(1100))
        .replace("0, 2, 3 }", &format!("0, 2, 3 {} }}", ", 0, 0, 0".repeat(1000)));
    let desk = Desk::new().with("a.mdl", model);
    desk.refuses("convert a.mdl a.glb", "limit of 1048576 triangles");
    let run = desk.ok("render a.mdl --size 8 -t 0 --eye 99,0,0 --target 0,0,0");
    assert!(run.said.contains("1048576 triangles"), "{}", run.said);
}

#[test]
fn textures_that_unpack_to_gigabytes_are_left_out() {
    // Run-length TGAs whose headers say 8192 by 8192, which is 256 MiB.
    let texture = [&[0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32, 0, 32, 32, 8][..], &[255; 5 << 19]].concat();
    let bitmaps = numbered(3, |it| format!(r#"Bitmap {{ Image "{it}.tga" }}"#));
    let layers = numbered(3, |it| format!("Layer {{ static TextureID {it} }}"));
    let model =
        plain_square().replace("Bitmap { ReplaceableId 1 }", &bitmaps).replace("Layer { Unshaded }", &layers);
    let desk = (0..3).fold(Desk::new(), |desk, it| desk.with(&format!("{it}.tga"), &texture));
    let said = desk.with("a.mdl", model).ok("info a.mdl").said;
    assert!(said.contains("2.tga is left out") && !said.contains("1.tga"), "{said}");
}

#[test]
fn gltf_is_refused_where_counts_multiply() {
    let sequences = numbered(500, |it| format!(r#"Anim "Stand" {{ Interval {{ {it}, {it} }} }}"#));
    let bones = r#"Bone "b" { Translation { Linear, 0: { 1, 0, 0 } } }"#.repeat(500);
    let desk = Desk::new().with("a.mdl", square(&sequences, "", &bones));
    desk.refuses("convert a.mdl a.glb", "a.mdl: as glTF it passes the limit of 200000 animation channels");
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_leaves_nothing_behind() {
    let desk = Desk::new();
    let mut run = Command::new(env!("CARGO_BIN_EXE_riser"))
        .args(["render", BEACON, "--size", "64", "--duration", "60", "-o", "a.apng"])
        .current_dir(desk.path(""))
        .spawn()
        .unwrap();
    while desk.names().is_empty() {
        assert_eq!(run.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", run.id())]).status().unwrap();
    assert_eq!(run.wait().unwrap().code(), Some(130));
    assert_eq!(desk.names(), [""; 0]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    Desk::new().refuses("render BEACON --size 8 --format png -o /dev/full", "cannot write /dev/full");
}

#[test]
fn a_trace_of_endless_stairs_is_refused() {
    let step = |it| {
        format!(
            r#"sector {{ heightceiling = 30000; texturefloor = "A"; textureceiling = "A"; id = {}; }}
            sidedef {{ sector = {it}; }}"#,
            it + 1
        )
    };
    let riser = |it| {
        format!("linedef {{ v1 = 0; v2 = 1; sidefront = {it}; sideback = {}; twosided = true; }}", it + 1)
    };
    let start = r#"namespace = "zdoom"; vertex { x = 0.0; y = 0.0; } vertex { x = 8.0; y = 0.0; }
        linedef { v1 = 0; v2 = 1; sidefront = 0; special = 217; arg0 = 1; arg1 = 1; arg2 = 8; playeruse = true; }"#;
    let level = [start.into(), numbered(1000, step), numbered(999, riser)].concat();
    Desk::new().with("a.udmf", level).refuses("stairs a.udmf --use 0 --csv", "limit of 16000000 times");
}
