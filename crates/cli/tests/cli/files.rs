//! `convert` and `extract`.

use super::*;

#[test]
fn a_model_keeps_its_pose_through_text_and_its_bytes_as_binary() {
    let desk = Desk::new();
    for line in ["convert BEACON a.MDL", "convert a.MDL b.mdx"] {
        desk.ok(line);
    }
    assert!(desk.read("a.MDL").starts_with(b"Version"));
    assert_eq!(desk.ok("pose b.mdx --time 777 --json").out, desk.ok("pose BEACON --time 777 --json").out);
    desk.ok("convert BEACON c.mdx");
    assert!(desk.read("c.mdx") == fs::read(BEACON).unwrap());
}

#[test]
fn what_text_cannot_carry_is_announced() {
    let desk = Desk::new().with("a.mdx", [&fs::read(BEACON).unwrap()[..], b"XTRA\x01\0\0\0!"].concat());
    assert!(desk.ok("convert a.mdx a.mdl").said.contains("XTRA"));
    assert_eq!(desk.ok("convert a.mdx b.mdx").said, "");
}

#[test]
fn a_texture_becomes_a_png_and_nothing_else_is_guessed() {
    let desk = Desk::new().with("t.tga", dot([1, 2, 3])).with("a.mdl", plain_square());
    desk.ok("convert t.tga t.png");
    assert_eq!(image::open(desk.path("t.png")).unwrap().into_rgb8().into_raw(), [1, 2, 3]);
    desk.refuses("convert t.tga t.mdx", "a texture converts to .png");
    desk.refuses("convert a.mdl a.png", "use `riser render`");
    desk.refuses("convert a.mdl ./a.mdl", "is also an input");
}

#[test]
fn members_are_unpacked_inside_the_output_folder() {
    let desk = Desk::new().with("map.w3x", archive(&[(r"Units\a.txt", b"a"), (r"..\..\escape.txt", b"b")]));
    assert_eq!(desk.ok("extract map.w3x units/A.TXT -o -").out, b"a");
    let written = desk.json("extract map.w3x")["files"].as_array().unwrap().len();
    assert!(written >= 2 && desk.read("map/Units/a.txt") == b"a");
    assert_eq!(desk.names(), ["map", "map.w3x"]);
    desk.refuses("extract map.w3x", "map exists");
    desk.refuses("extract map.w3x b.txt -o out", "has no file called b.txt");
    let cut = desk.read("map.w3x")[..60].to_vec();
    desk.with("cut.w3x", cut).refuses("extract cut.w3x", "cut off");
}

#[test]
fn a_folder_or_an_archive_is_converted_whole() {
    let desk = Desk::new()
        .with("in/deep/a.mdl", plain_square())
        .with("in/bad.mdx", "MDLX")
        .with("all.mpq", archive(&[(r"UI\t.blp", &dot([5; 3]))]));
    let run = desk.run("convert in out --format glb");
    assert_eq!((run.status, run.text()), (1, "out: 1 file; 1 failed\n"));
    assert!(desk.read("out/deep/a.glb").starts_with(b"glTF"));
    desk.ok("convert all.mpq out --format png");
    assert_eq!(image::open(desk.path("out/UI/t.png")).unwrap().into_rgb8().into_raw(), [5; 3]);
    desk.refuses("convert in other", "with --format");
    assert!(desk.run("convert in in --format mdl").said.contains("a.mdl is also an input"));
    assert_eq!(desk.read("in/deep/a.mdl"), plain_square().as_bytes());
}

#[test]
fn a_git_lfs_pointer_is_named_as_one() {
    let desk =
        Desk::new().with("a.mdx", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n");
    desk.refuses("render a.mdx", "a.mdx: this is only a Git LFS pointer");
}
