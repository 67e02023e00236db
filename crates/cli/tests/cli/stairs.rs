//! `riser stairs`, on a corridor whose heights and places are known by construction.

use serde_json::json;

use crate::Desk;

/// Five rooms in a row to the east, each 64 long and 128 wide, with floors at 0 and ceilings at 128.
/// Line 0 is the west wall, and builds steps of 16 at one unit a tic from sector 1. Lines 1 to 4 lie between the
/// rooms and face west, but for the last, so that sectors 1 to 3 rise. Line 5 is the east wall.
pub fn corridor() -> String {
    let mut text = String::from("namespace = \"zdoom\";\n");
    for x in 0..6 {
        text += &format!("vertex {{ x = {0}; y = 0; }} vertex {{ x = {0}; y = 128; }}\n", x * 64);
    }
    for sector in 0..5 {
        text += &format!(
            r#"sector {{ heightceiling = 128; texturefloor = "GROUND"; textureceiling = "F_SKY1"; lightlevel = 255; id = {}; }}
            sidedef {{ sector = {sector}; texturebottom = "BANDS"; }}
            "#,
            u8::from(sector == 1)
        );
    }
    let mut line = |v1, v2, front, more: &str| {
        text += &format!("linedef {{ v1 = {v1}; v2 = {v2}; sidefront = {front}; {more} }}\n");
    };
    line(0, 1, 0, "special = 217; arg0 = 1; arg1 = 8; arg2 = 16; playeruse = true;");
    for n in 1..4 {
        line(2 * n + 1, 2 * n, n - 1, &format!("sideback = {n}; twosided = true;"));
    }
    line(8, 9, 4, "sideback = 3; twosided = true;");
    line(11, 10, 4, "");
    for n in 0..5 {
        line(2 * n + 2, 2 * n, n, "");
        line(2 * n + 1, 2 * n + 3, n, "");
    }
    text
}

pub fn wad(lumps: &[(&str, &[u8])]) -> Vec<u8> {
    let (mut body, mut directory) = (Vec::new(), Vec::new());
    for (name, bytes) in lumps {
        directory.extend([12 + body.len(), bytes.len()].map(|it| (it as u32).to_le_bytes()).as_flattened());
        directory.extend(format!("{name:\0<8}").bytes());
        body.extend_from_slice(bytes);
    }
    let [count, at] = [lumps.len(), 12 + body.len()].map(|it| (it as u32).to_le_bytes());
    [b"PWAD".as_slice(), &count, &at, &body, &directory].concat()
}

/// A WAD of UDMF maps.
pub fn maps(maps: &[(&str, &str)]) -> Vec<u8> {
    let lumps = maps
        .iter()
        .flat_map(|&(name, text)| [(name, &[][..]), ("TEXTMAP", text.as_bytes()), ("ENDMAP", &[])]);
    wad(&lumps.collect::<Vec<_>>())
}

fn desk() -> Desk {
    Desk::new().with("a.txt", corridor())
}

#[test]
fn with_no_options_each_staircase_is_explained() {
    let run = desk().ok("stairs a.txt");
    let rows: Vec<_> =
        run.text().lines().map(|it| it.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert!(rows.contains(&"3 3 3 0 48 48".into()), "{rows:?}");
    assert!(run.text().contains("sector 4 is next, but line 4 faces the wrong way"));
    assert_eq!(desk().json("stairs a.txt")["maps"][0]["staircases"][0]["tics"], 48);
}

#[test]
fn a_use_gives_each_height_as_csv_and_json() {
    let csv = desk().ok("stairs a.txt --use 0@5 --csv");
    let rows: Vec<_> = csv.text().lines().collect();
    assert_eq!(rows[..2], ["tic,sector,floor,ceiling", "5,1,1,128"]);
    assert_eq!((rows.len(), rows[rows.len() - 1]), (1 + 16 + 32 + 48, "52,3,48,128"));
    assert_eq!(desk().ok("stairs a.txt --csv").text().lines().last(), Some("47,3,48,128"));

    let run = desk().json("stairs a.txt --use 0 --tics 20");
    assert_eq!(run["activations"][0]["started"], json!([1, 2, 3]));
    assert_eq!(run["still_moving"], json!([2, 3]));
    assert_eq!(run["heights"][0], json!([0, 1, 1.0, 128.0]));
}

#[test]
fn comparing_shows_that_only_some_engines_stop_at_the_ceiling() {
    let low = Desk::new().with("a.txt", corridor().replace("heightceiling = 128", "heightceiling = 40"));
    let run = low.ok("stairs a.txt --compare");
    assert!(
        run.text().contains("tic 40: sector 3 has floor 41, ceiling 40 instead of floor 40"),
        "{}",
        run.text()
    );
}

#[test]
fn a_refusal_lists_the_valid_choices() {
    let both = maps(&[("E1M1", &corridor()), ("E1M2", &corridor())]);
    let desk = desk().with("two.wad", both).with("junk.wad", "junk");
    desk.refuses("stairs junk.wad", "junk.wad: this is not a Doom level; expected a WAD, a PK3");
    desk.refuses("render junk.wad", "a WAD, a PK3");
    desk.refuses("stairs two.wad --map E9M9", "the maps are E1M1, E1M2");
    desk.refuses("stairs two.wad --use 0", "E1M1 (line 0), E1M2 (line 0)");
    desk.refuses("stairs a.txt --use 3", "the only one is line 0");
    desk.refuses("stairs a.txt --engine quake", "gzdoom, vanilla");
    desk.refuses("stairs a.txt --data typo.wad", "typo.wad");
    desk.refuses("stairs a.txt --svg a.txt", "also an input");
    desk.refuses("render a.txt --sequence walk", "need a model");
    desk.refuses("render BEACON --use 0", "need a level");
}

#[test]
fn a_damaged_map_does_not_hide_the_others() {
    let desk = Desk::new().with("a.wad", maps(&[("BAD", "vertex { x = "), ("GOOD", &corridor())]));
    let run = desk.run("stairs a.wad");
    assert!(run.status == 1 && run.said.contains("BAD: TEXTMAP line 1") && run.text().starts_with("GOOD"));
    assert_eq!(desk.json("stairs a.wad --use 0")["map"], "GOOD");
    assert_eq!(
        desk.json("info a.wad")["maps"][1]["counts"],
        json!({"sectors": 5, "lines": 16, "stair_triggers": 1})
    );
}

#[test]
fn the_plan_is_to_scale_and_names_stay_text() {
    let desk = Desk::new().with("a.wad", maps(&[("<B>&", &corridor())]));
    desk.ok("stairs a.wad --svg a.svg");
    let svg = String::from_utf8(desk.read("a.svg")).unwrap();
    assert!(svg.contains("&#60;B&#62;&#38; in GZDoom") && !svg.contains("<B>"));

    let paths = |class: &str| -> Vec<Vec<f64>> {
        let tags = svg.lines().filter(|line| line.starts_with(&format!("<path class=\"{class}\"")));
        let first_stroke =
            |tag: &str| tag.split(['M', '"']).skip_while(|&it| it != " d=").nth(2).unwrap().to_owned();
        tags.map(|tag| first_stroke(tag).split(' ').map(|it| it.parse().unwrap()).collect()).collect()
    };
    // Both lines run 128 to the north, and lie 256 apart.
    let (trigger, stop) = (&paths("trigger")[0], &paths("stop")[0]);
    let length = trigger[1] - trigger[3];
    assert!(length > 50.0 && (stop[0] - trigger[0] - 2.0 * length).abs() < 0.5, "{trigger:?} {stop:?}");
    // The first step arrives after a third of the time, at a third of the height.
    let [first, _, last] = &paths("curve")[..] else { panic!("there are three steps") };
    for axis in 0..2 {
        assert!((3.0 * (first[2 + axis] - first[axis]) - (last[2 + axis] - last[axis])).abs() < 0.5);
    }
}

#[test]
fn a_map_is_passed_over_only_if_no_game_has_stairs_in_it() {
    let line = |special: u16| [0, 1, 0, special, 1, 0, u16::MAX].map(u16::to_le_bytes).concat();
    let lines = [1, 7, 106, 146, 0x3100].map(line);
    let lumps =
        ["DOOR", "DOOM", "HERETIC", "STRIFE", "BOOM"].into_iter().zip(&lines).flat_map(|(name, lines)| {
            [
                (name, &[][..]),
                ("LINEDEFS", lines),
                ("SIDEDEFS", &[0; 30]),
                ("VERTEXES", &[0; 8]),
                ("SECTORS", &[0; 26]),
            ]
        });
    let desk = Desk::new().with("a.wad", wad(&lumps.collect::<Vec<_>>()));
    for (game, without) in
        [("doom", "DOOR, HERETIC, STRIFE"), ("heretic", "DOOR, STRIFE"), ("strife", "DOOR, HERETIC, BOOM")]
    {
        let run = desk.ok(&format!("stairs a.wad --game {game}"));
        assert_eq!(run.text().lines().last(), Some(format!("No stair triggers in {without}.").as_str()));
    }
}
