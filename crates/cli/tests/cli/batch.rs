use super::*;

#[test]
fn a_folder_keeps_its_shape_and_one_bad_model_does_not_stop_it() {
    let desk = Desk::new()
        .with("in/a.mdl", plain_square())
        .with("in/A.mdx", plain_square())
        .with("in/deep/a.mdl", plain_square())
        .with("in/bad.mdx", "MDLX");
    let run = desk.run("render in -o out --size 8");
    assert_eq!((run.status, run.text()), (1, "out: 3 pictures; 1 failed\n"));
    assert!(run.said.contains("bad.mdx: the file is cut off"));
    assert!(["out/A.png", "out/a-2.png", "out/deep/a.png"].iter().all(|name| desk.path(name).is_file()));
    assert_eq!(desk.read("out/deep/a.png"), desk.ok("render in/a.mdl --size 8 -o -").out);
    desk.refuses("render in -o all.png", "several models go to a folder");
}

#[test]
fn an_archive_or_one_of_its_members_is_drawn() {
    let textured = plain_square().replace("ReplaceableId 1", r#"Image "skin.blp""#);
    let desk = Desk::new()
        .with("map.w3x", archive(&[(r"units\a.mdl", textured.as_bytes()), ("skin.tga", &dot([7; 3]))]));
    assert_eq!(desk.ok("render map.w3x --format gif --size 8").text(), "pictures: 1 picture\n");
    assert!(desk.path("pictures/units/a.gif").is_file());
    desk.ok(r"render map.w3x:Units\A.mdx --size 16");
    assert_eq!(image::open(desk.path("A.png")).unwrap().into_rgb8()[(8, 8)].0, [7; 3]);
}

#[test]
fn a_folder_gets_a_page_in_which_names_stay_text() {
    let hostile = plain_square().replace(r#""Stand""#, r#""<script>x</script>""#);
    assert_ne!(hostile, plain_square());
    let hostile = hostile.replace("ReplaceableId 1", r#"Image "lost.blp""#);
    let desk = Desk::new().with("in/deep/#1&2.mdl", hostile).with("in/bad.mdx", "MDLX");
    assert_eq!(desk.run("render in -o out --size 8").status, 1);

    let page = String::from_utf8(desk.read("out/index.html")).unwrap();
    for wanted in [
        "<h2>#1&amp;2.mdl</h2>",
        r#"src="deep/%231%262.png""#,
        "<li>&lt;script&gt;x&lt;/script&gt; </li>",
        "2 triangles",
        r#"<b class="error">error missing-texture </b>"#,
        "the file is cut off",
    ] {
        assert!(page.contains(wanted), "no {wanted} in {page}");
    }
    assert!(desk.path("out/deep/#1&2.png").is_file());
}

#[test]
fn only_our_own_page_is_replaced() {
    let desk = Desk::new().with("in/a.mdl", plain_square()).with("site/index.html", "<h1>Riser is fun</h1>");
    desk.ok("render in -o out --size 8");
    desk.ok("render in -o out --size 8");
    desk.refuses("render in -o site", "index.html exists and was not written by Riser");
    assert_eq!(desk.read("site/index.html"), b"<h1>Riser is fun</h1>");
}
