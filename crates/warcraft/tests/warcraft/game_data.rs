//! The user's archives, tables and models.

use std::time::Duration;

use riser_assets::{Edition, SearchPath};
use riser_warcraft::{BLIGHT_TINT, Level, Point, Time, World};

use crate::files::{install, open_with, pack, script};

const ELEVATOR: &str = r"Doodads\Cinematic\ElevatorPuzzle\ElevatorPuzzle.mdx";
const SWITCH: &str = r"Doodads\Cinematic\FootSwitch\FootSwitch.mdx";
const TABLE: &str = r"Units\DestructableData.slk";
const MODEL: &[u8] =
    br#"Version { FormatVersion 800, } Sequences 1 { Anim "Death" { Interval { 0, 3000 }, NonLooping, } }"#;
const DECK_AND_SWITCH: &str = "call CreateDestructable('DTrx', 0, 0, 270, 1, 0)
    call CreateDestructable('DTfx', 1024, 0, 270, 1, 0)";

/// The game's archives, with each file in those that really hold it.
fn game(edition: Edition) -> (tempfile::TempDir, SearchPath) {
    let shared: [(&str, &[u8]); 2] = [(r"Textures\gutz.blp", b"."), (r"Textures\LightningBall.blp", b".")];
    let cliffs: [(&str, &[u8]); 2] =
        [(r"ReplaceableTextures\Cliff\Cliff0.blp", b"."), (r"ReplaceableTextures\Cliff\Cliff1.blp", b".")];
    let expansion: [(&str, &[u8]); 3] =
        [(ELEVATOR, MODEL), (SWITCH, MODEL), (r"Textures\BlueSqGlow.blp", b".")];
    let folder = install(&[
        ("War3.mpq", pack(&[shared, cliffs].concat())),
        ("War3x.mpq", pack(&[&shared[..], &expansion].concat())),
        ("War3xLocal.mpq", pack(&[(TABLE, &table("HP", "70"))])),
    ]);
    let mut search = SearchPath::new(edition);
    search.mount(folder.path()).unwrap();
    (folder, search)
}

fn table(column: &str, value: &str) -> Vec<u8> {
    format!("ID;P\nC;X1;Y1;K\"ID\"\nC;X2;K\"{column}\"\nC;X1;Y2;K\"DTrx\"\nC;X2;K{value}\nE\n").into_bytes()
}

fn start(game: &SearchPath, main: &str, extra: &[(&str, &[u8])]) -> World {
    let script = script("", &format!("{DECK_AND_SWITCH}\n{main}"));
    World::start(&open_with(&[&[("war3map.j", &script[..])], extra].concat(), game).unwrap()).unwrap()
}

#[test]
fn a_hidden_or_absent_expansion_is_named() {
    let ((_kept, hidden), (_also_kept, whole)) = (game(Edition::ReignOfChaos), game(Edition::FrozenThrone));
    for game in [hidden, SearchPath::default()] {
        let missing: Vec<_> =
            start(&game, "", &[]).missing_models().iter().map(ToString::to_string).collect();
        let message = |model| format!("{model} was not found: it needs War3x.mpq, from The Frozen Throne");
        assert_eq!(missing, [ELEVATOR, SWITCH].map(message));
    }
    assert_eq!(start(&whole, "", &[]).missing_models(), []);
}

#[test]
fn blight_tints_the_authored_image_unless_a_blighted_one_exists() {
    let (_kept, game) = game(Edition::FrozenThrone);
    let looks = |extra| {
        let world = start(&game, "call SetBlight(Player(0), 0, 0, 300, true)", extra);
        let describe = |object| {
            let look = world.look(object);
            let texture = look.texture.unwrap();
            let file = world.map().search.locate(&texture.path).unwrap().to_string();
            (texture.id, file.rsplit('\\').next().unwrap().to_owned(), look.tint)
        };
        world.objects().map(describe).collect::<Vec<_>>()
    };
    assert_eq!(looks(&[]), [(11, "Cliff1.blp".into(), BLIGHT_TINT), (11, "Cliff1.blp".into(), [1.0; 3])]);
    let own = looks(&[(r"ReplaceableTextures\Cliff\Cliff1Blight.blp", b".")]);
    assert_eq!(own, [(11, "Cliff1Blight.blp".into(), [1.0; 3]), (11, "Cliff1.blp".into(), [1.0; 3])]);
}

#[test]
fn a_maps_own_table_wins_over_the_games() {
    let (_kept, game) = game(Edition::FrozenThrone);
    let life = |extra| start(&game, "", extra).objects().next().unwrap().life;
    assert_eq!([life(&[]), life(&[(TABLE, &table("HP", "90"))])], [70.0, 90.0]);
}

#[test]
fn a_ride_lasts_as_long_as_the_models_clip() {
    let (_kept, game) = game(Edition::FrozenThrone);
    let mut world = start(&game, "", &[]);
    let deck = world.elevators()[0].id;
    world.change_height(deck, Level::new(2));
    world.run_until(Time::from_seconds(9.0));
    assert_eq!(world.object(deck).clip.since, Some(Time::START + Duration::from_secs(3)));
}

#[test]
fn a_pathing_texture_blocks_where_it_is_red() {
    let mut image = Vec::new();
    let mut encoder = png::Encoder::new(&mut image, 2, 2);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&[255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0]).unwrap();
    let world =
        start(&SearchPath::default(), "", &[(TABLE, &table("pathTex", "\"own.png\"")), ("own.png", &image)]);
    let cells = [(-16.0, 16.0), (16.0, 16.0), (-16.0, -16.0), (16.0, -16.0)];
    assert_eq!(cells.map(|(x, y)| world.pathing().is_walkable(Point::new(x, y))), [false, true, true, true]);
}

#[test]
fn the_users_library_replaces_the_built_in_helpers() {
    let library = b"function ChangeElevatorHeight takes destructable d, integer level returns nothing
        call SetDestructableOccluderHeight(d, 256)
    endfunction";
    let main = "call ChangeElevatorHeight(CreateDestructable('DTrf', 512, 0, 270, 1, 0), 2)";
    let level = |extra| start(&SearchPath::default(), main, extra).elevators()[1].level.number();
    assert_eq!([level(&[]), level(&[(r"Scripts\Blizzard.j", library)])], [2, 3]);
}
