//! `check`. Each code has its cases in the `check` crate.

use super::*;

#[test]
fn check_plays_every_sequence_and_finds_what_is_not_finite() {
    let sequences = format!(r#"{STAND} Anim "Death" {{ Interval {{ 2000, 3000 }} }}"#);
    let overflowing = square(&sequences, "Rotation { Linear, 2000: { 1e30, 0, 0, 1 } }", "");
    let good = plain_square();
    let members = [
        ("good.mdl", good.as_bytes()),
        ("wild.mdl", overflowing.as_bytes()),
        ("cut.mdx", &fs::read(BEACON).unwrap()[..999]),
    ];
    let desk = Desk::new().with("all.mpq", archive(&members));
    let (read, played) = (desk.run("check all.mpq"), desk.run("check --play all.mpq"));
    assert!(read.status == 1 && read.text().contains("3 models: 1 error, 0 severe"), "{}", read.text());
    let broken =
        r#"all.mpq:wild.mdl:1: error[breaks-in-play]: sequence "Death": at 0 ms, the place of node "root""#;
    assert!(played.text().contains(broken), "{}", played.text());
    assert!(played.text().contains("3 models, 3 sequences played: 2 errors"), "{}", played.text());
    assert!(desk.json("check --play BEACON")["files"][0]["most_quads"].as_u64().unwrap() > 300);
}

#[test]
fn allowed_codes_do_not_fail_the_run() {
    let desk = Desk::new().with("a.mdl", square(STAND, "ObjectId 0, Parent 0", ""));
    assert_eq!(desk.run("check a.mdl").status, 1);
    let found = &desk.json("check a.mdl --allow Parent_Loop")["files"][0]["findings"];
    assert_eq!((&found[0]["code"], &found[0]["fixable"]), (&"no-extent".into(), &true.into()));
    desk.refuses("check a.mdl --allow loop", "parent-loop");
    desk.refuses("check b.mdl", "b.mdl: no such file");
}

#[test]
fn fix_writes_a_new_file_unless_told_and_loses_nothing() {
    let text = format!("// By me.\n{}", plain_square());
    let desk = Desk::new().with("a.mdl", &text).with("b.mdl", plain_square() + "// Keep this.");
    assert!(desk.ok("check a.mdl --fix").text().contains("a.mdl: fixed[no-extent]"));
    assert!(desk.read("a.mdl") == text.as_bytes() && desk.read("a.fixed.mdl").starts_with(b"// By me.\n"));
    assert!(!desk.ok("check a.fixed.mdl --fix").text().contains("fixed["));

    let run = desk.run("check a.mdl b.mdl --fix --in-place");
    assert!(run.status == 1 && run.said.contains("b.mdl: not replaced, since that would lose its comments"));
    assert_eq!(desk.read("a.mdl"), desk.read("a.fixed.mdl"));
    assert_eq!(desk.names(), ["a.fixed.mdl", "a.mdl", "b.mdl"]);
}

#[test]
fn a_map_is_checked_with_its_files_and_never_changed() {
    let model = plain_square().replace("ReplaceableId 1", r#"Image "skin.tga""#);
    let members = [
        ("war3map.j", &b"function main takes nothing returns nothing\nset = 1"[..]),
        ("a.mdl", model.as_bytes()),
        (r"war3mapImported\skin.tga", &dot([9; 3])),
    ];
    let desk = Desk::new().with("m.w3x", archive(&members));
    let run = desk.run("check m.w3x --fix -o out");
    for words in
        ["m.w3x:war3map.j:2: error[script-error]", "error[import-prefix]", "m.w3x:a.mdl: note[unused-import]"]
    {
        assert!(run.text().contains(words), "{words}: {}", run.text());
    }
    assert!(desk.path("out/a.mdl").exists() && desk.read("m.w3x") == archive(&members));
}
