//! Drives the window as a user does. Only the ignored test needs a graphics driver.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use eframe::egui::{Key, Modifiers, Role};
use egui_kittest::{Harness, HarnessBuilder, kittest::Queryable};
use riser::mdx::Document;
use riser_viewer::Viewer;

type Window = Harness<'static, Viewer>;

fn example(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples").join(path)
}

fn build(builder: HarnessBuilder<Viewer>, path: Option<PathBuf>) -> Window {
    let builder = builder.with_size([1000.0, 900.0]).with_step_dt(0.01).allow_missing_glyphs();
    let mut window = builder.build_eframe(|setup| Viewer::new(setup, path));
    settle(&mut window);
    window
}

fn open(path: PathBuf) -> Window {
    build(Harness::builder(), Some(path))
}

/// Runs frames until something holds. Loading is on another thread, so it cannot be counted in frames.
fn until(window: &mut Window, what: &str, holds: impl Fn(&Window) -> bool) {
    for _ in 0..6000 {
        window.step();
        if holds(window) {
            return;
        }
        thread::sleep(Duration::from_millis(10));
    }
    panic!("never saw {what:?} in\n{:#?}", window.root());
}

fn settle(window: &mut Window) {
    window.run_steps(2);
    until(window, "the work end", |window| !window.state().is_busy());
    window.run_steps(2);
}

fn shows(window: &Window, text: &str) -> bool {
    window.query_all_by_label_contains(text).next().is_some()
}

fn click(window: &mut Window, label: &str) {
    window.get_by_label_contains(label).click();
    settle(window);
}

fn press(window: &mut Window, keys: &[Key]) {
    for &key in keys {
        window.key_press(key);
        settle(window);
    }
}

/// Stops at the start of the timeline.
fn rewind(window: &mut Window) {
    press(window, &[Key::ArrowLeft, Key::Home]);
}

fn copy_of_the_beacon() -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    for entry in fs::read_dir(example("beacon")).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    let model = folder.path().join("beacon.mdx");
    (folder, model)
}

#[test]
fn an_empty_window_offers_the_examples_and_closing_returns_to_them() {
    let mut window = build(Harness::builder(), None);
    click(&mut window, "A Warcraft III model");
    assert!(shows(&window, "1920 triangles"));

    window.key_press_modifiers(Modifiers::COMMAND, Key::W);
    settle(&mut window);
    click(&mut window, "Doom stairs");
    assert!(shows(&window, "Stairs_BuildUpDoom"));
}

#[test]
fn a_model_plays_pauses_steps_and_changes_sequence() {
    let mut window = open(example("beacon/beacon.mdx"));
    assert!(shows(&window, "Pause"));
    rewind(&mut window);
    window.get_by_label("0 / 4000 ms");
    press(&mut window, &[Key::ArrowRight, Key::ArrowRight]);
    window.get_by_label("66 / 4000 ms");

    click(&mut window, "Spell");
    window.get_by_label("0 / 2000 ms");
    press(&mut window, &[Key::Space]);
    assert!(window.query_by_label("0 / 2000 ms").is_none());
}

#[test]
fn a_paused_window_asks_for_no_more_frames() {
    let mut window = open(example("beacon/beacon.mdx"));
    assert!(window.try_run().is_err());
    rewind(&mut window);
    window.run_steps(100);
    assert!(window.try_run().is_ok());
}

#[test]
fn a_click_on_the_model_names_the_geoset() {
    let mut window = open(example("beacon/beacon.mdx"));
    rewind(&mut window);
    assert!(!shows(&window, "Picked"));
    window.get_by_role_and_label(Role::Image, "View").click();
    settle(&mut window);
    assert!(shows(&window, "Picked: geoset"));
}

#[test]
fn a_save_reloads_at_the_same_time_and_a_broken_one_keeps_the_model() {
    let (_folder, path) = copy_of_the_beacon();
    let mut window = open(path.clone());
    click(&mut window, "Spell");
    rewind(&mut window);
    press(&mut window, &[Key::ArrowRight]);

    let mut model = Document::read(&fs::read(&path).unwrap()).unwrap().document;
    model.sequences[2].name = "Crumble".parse().unwrap();
    let edited = model.to_mdx();
    fs::write(&path, &edited).unwrap();
    until(&mut window, "the new name", |window| shows(window, "Crumble"));
    window.get_by_label("33 / 2000 ms");

    fs::write(&path, &edited[..1000]).unwrap();
    until(&mut window, "the error", |window| shows(window, "Dismiss"));
    assert!(shows(&window, "Crumble"));

    fs::write(&path, &edited).unwrap();
    until(&mut window, "the error go", |window| !shows(window, "Dismiss"));
}

#[test]
fn a_texture_that_is_deleted_shows_as_missing() {
    let (folder, path) = copy_of_the_beacon();
    let mut window = open(path);
    assert!(!shows(&window, "missing"));
    fs::remove_file(folder.path().join("gold.tga")).unwrap();
    until(&mut window, "the loss", |window| shows(window, "1 missing"));
    fs::copy(example("beacon/gold.tga"), folder.path().join("gold.tga")).unwrap();
    until(&mut window, "its return", |window| !shows(window, "1 missing"));
}

#[test]
fn a_texture_is_described() {
    let window = open(example("beacon/gold.tga"));
    assert!(shows(&window, "TGA") && shows(&window, "Colour and alpha"));
}

#[test]
fn a_folder_is_searched() {
    let mut window = open(example("beacon"));
    window.get_by_label("9 of 9 files");
    window.get_by_role(Role::TextInput).click();
    settle(&mut window);
    window.get_by_role(Role::TextInput).type_text("MDX");
    settle(&mut window);
    window.get_by_label("1 of 9 files");
    click(&mut window, "beacon.mdx");
    assert!(shows(&window, "1920 triangles"));
}

#[test]
fn an_archive_is_listed_and_its_members_open() {
    let folder = tempfile::tempdir().unwrap();
    let (path, model) = (folder.path().join("pack.mpq"), fs::read(example("beacon/beacon.mdx")).unwrap());
    let mut writer = wc3::mpq::ArchiveWriter::new(File::create(&path).unwrap(), Default::default()).unwrap();
    writer.add_file(b"Doodads\\Beacon.mdx", model.len() as u32, &mut &model[..], Default::default()).unwrap();
    writer.finish().unwrap();

    let mut window = open(path);
    click(&mut window, "Beacon.mdx");
    assert!(shows(&window, "1920 triangles") && shows(&window, "8 missing"));
}

#[test]
fn a_level_plays_by_the_tic_and_says_why_its_stairs_stop() {
    let mut window = open(example("stairs/hall.udmf"));
    assert!(shows(&window, "the floor of sector 1,"));
    click(&mut window, "Stairs_BuildUpSync");
    assert!(shows(&window, "the floor of sector 17,"));
    rewind(&mut window);
    press(&mut window, &[Key::ArrowRight; 3]);
    window.get_by_label("tic 3 / 64");
}

#[test]
fn a_maps_trigger_is_set_off_and_forgotten() {
    let mut window = open(example("bridge"));
    let raised = |window: &Window| window.query_all_by_label("level 3, height 512").count();
    rewind(&mut window);
    click(&mut window, "West_Plate");
    assert_eq!(raised(&window), 0);
    press(&mut window, &[Key::ArrowRight; 11]);
    assert_eq!(raised(&window), 3);

    click(&mut window, "Reset");
    press(&mut window, &[Key::ArrowRight; 11]);
    assert_eq!(raised(&window), 0);
}

#[test]
fn a_file_of_no_known_kind_gets_an_error() {
    let window = open(example("stairs/README.md"));
    assert!(shows(&window, "Dismiss") && shows(&window, "README.md"));
}

#[test]
fn the_view_is_saved_at_its_own_size() {
    let folder = tempfile::tempdir().unwrap();
    let (mut window, path) = (open(example("beacon/beacon.mdx")), folder.path().join("view.png"));
    window.state_mut().save_view(path.clone());
    settle(&mut window);
    assert!(shows(&window, "Saved"));

    let view = window.get_by_role_and_label(Role::Image, "View").rect().size().round();
    assert_eq!(image::image_dimensions(path).unwrap(), (view.x as u32, view.y as u32));
}

#[test]
#[ignore = "needs a graphics driver"]
fn the_window_shows_the_same_picture_that_it_saves() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["beacon/beacon.mdx", "bridge", "stairs/hall.udmf"] {
        let mut window = build(Harness::builder().wgpu(), Some(example(name)));
        rewind(&mut window);
        let path = folder.path().join("view.png");
        window.state_mut().save_view(path.clone());
        settle(&mut window);

        let corner = window.get_by_role_and_label(Role::Image, "View").rect().min;
        let (shown, saved) = (window.render().unwrap(), image::open(path).unwrap().into_rgba8());
        let difference = saved.enumerate_pixels().map(|(x, y, saved)| {
            let shown = shown.get_pixel(x + corner.x.round() as u32, y + corner.y.round() as u32);
            (0..3).map(|channel| u32::from(shown[channel].abs_diff(saved[channel]))).max().unwrap()
        });
        let unlike = difference.filter(|&it| it > 24).count() as f64 / (saved.len() / 4) as f64;
        assert!(unlike < 0.02, "{name}: {unlike} of the pixels differ");
    }
}
