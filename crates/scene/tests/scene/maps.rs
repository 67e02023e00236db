//! A map's world, drawn from a script of a few lines.

use riser_play::Ray;
use riser_warcraft::{BLIGHT_TINT, Class, DECK_HEIGHTS, Level, Map, Object, Point, Terrain, Time, World};

use super::*;

const DECK: &str = "local destructable deck = CreateDestructable('DTrx', 0, 0, 270, 1, 0)";
const CLIFF: &str = "ReplaceableTextures/Cliff/Cliff1.tga";

/// A world, seen from straight above the origin in even light.
struct Set {
    world: World,
    scene: MapScene,
    frame: Frame,
}

impl Set {
    fn of(world: World) -> Self {
        let mut scene = MapScene::new(&world, true);
        scene.sun = Stage::sunlight(Vec3::Z, 0.0, 1.0);
        let camera = Camera { eye: Vec3::Z * 900.0, ..Camera::default() };
        Self { world, scene, frame: Frame { size: Size::new(64, 64).unwrap(), camera, ..Frame::default() } }
    }

    fn run(studio: &Studio, main: &str) -> Self {
        studio
            .write("war3map.j", format!("function main takes nothing returns nothing\n{main}\nendfunction"));
        Self::of(World::start(&Map::open(studio.folder.path(), &SearchPath::default()).unwrap()).unwrap())
    }

    fn at(&mut self, seconds: f64) -> &mut Self {
        self.world.run_until(Time::from_seconds(seconds));
        self.scene.record(&self.world, &mut self.frame);
        self
    }

    fn first(&self, class: Class) -> (&Object, &Actor) {
        let object = self.world.objects_of(class).next().unwrap();
        (object, self.scene.actor(object.id).unwrap())
    }

    fn top_of_deck(&self) -> f32 {
        let ray = Ray { origin: Vec3::new(10.0, 20.0, 999.0), direction: Vec3::NEG_Z };
        ray.origin.z - self.first(Class::Destructable).1.instance.posed().pick_mesh(ray).unwrap().distance
    }

    fn foot_of_unit(&self) -> f32 {
        self.first(Class::Unit).1.instance.transform().translation.z
    }

    /// The colour of the picture at a point of the ground.
    fn color(&self, x: f32, y: f32) -> [u8; 3] {
        let [pixel, _] =
            Cloud(vec![Vec3::new(x, y, 0.0)]).outline(&self.frame.camera, self.frame.size).unwrap();
        let [red, green, blue, _] = drawn(&self.frame).pixel(pixel.x as u32, pixel.y as u32);
        [red, green, blue]
    }
}

#[track_caller]
fn assert_near(got: f32, wanted: f32, slack: f32) {
    assert!((got - wanted).abs() <= slack, "{got} is not {wanted}");
}

#[test]
fn the_stand_in_deck_rides_between_every_two_levels_and_rests_at_the_games_heights() {
    let levels = || Level::ALL.into_iter().zip(DECK_HEIGHTS);
    for ((from, start), (to, end)) in levels().flat_map(|from| levels().map(move |to| (from, to))) {
        let main = format!(
            "{DECK}\ncall ChangeElevatorHeight(deck, {from})\n\
             call TriggerSleepAction(2)\ncall ChangeElevatorHeight(deck, {to})"
        );
        let mut set = Set::run(&game(), &main);
        assert_near(set.at(2.0).top_of_deck(), start, 0.001);
        assert_near(set.at(2.6).top_of_deck(), start.midpoint(end), 0.5);
        assert_near(set.at(5.0).top_of_deck(), end, 0.001);
    }
}

#[test]
fn a_ride_with_nothing_queued_holds_its_last_pose() {
    let mut set = Set::run(&game(), &format!("{DECK}\ncall SetDestructableAnimation(deck, \"death third\")"));
    assert_near(set.at(9.0).top_of_deck(), DECK_HEIGHTS[2], 0.001);
}

#[test]
fn a_unit_goes_up_at_once_and_rides_down_on_the_mesh() {
    let main = format!(
        "{DECK}\ncall CreateUnit(Player(1), 'hfoo', 30, 40, 0)\ncall ChangeElevatorHeight(deck, 3)\n\
         call TriggerSleepAction(2)\ncall ChangeElevatorHeight(deck, 1)"
    );
    let mut set = Set::run(&game(), &main);
    assert_eq!(set.at(0.1).foot_of_unit(), 256.0);
    assert_near(set.at(2.6).foot_of_unit(), 128.0, 0.5);
    assert_near(set.at(4.0).foot_of_unit(), 0.0, 0.001);
    assert_eq!(set.first(Class::Unit).1.team, Team::of_player(1));
}

#[test]
fn object_datas_image_binds_to_id_11_of_the_games_model_and_blight_tints_it() {
    let studio = game();
    studio.paint(CLIFF, &[[200, 200, 100, 255]]);
    studio.paint("ReplaceableTextures/Cliff/Cliff0.tga", &[[0, 0, 255, 255]]);
    let floor = wall(0, 0, "").replace(
        "{ 0, -16, 16 }, { 0, -16, -16 }, { 0, 16, -16 }, { 0, 16, 16 }",
        "{ -60, -60, 5 }, { 60, -60, 5 }, { 60, 60, 5 }, { -60, 60, 5 }",
    );
    let text = model(&["ReplaceableId 11"], &format!("Materials {{ Material {{ Layer {{ }} }} }} {floor}"));
    studio.write("Doodads/Cinematic/ElevatorPuzzle/ElevatorPuzzle.mdx", text);
    let main = format!("{DECK}\ncall TriggerSleepAction(1)\ncall SetBlight(Player(0), 0, 0, 128, true)");
    let mut set = Set::run(&studio, &main);

    assert_eq!(set.at(0.0).color(0.0, 0.0), [200, 200, 100]);
    assert_ne!(set.color(100.0, 100.0), [200, 200, 100], "the stand-in, which is larger, is drawn");
    let tinted = (Vec3::new(200.0, 200.0, 100.0) * Vec3::from(BLIGHT_TINT)).round();
    assert_eq!(set.at(2.0).color(0.0, 0.0).map(f32::from), tinted.to_array());
    assert_eq!(set.scene.report().missing().count(), 0);
}

#[test]
fn a_stand_in_wears_that_image_too_and_its_model_is_reported() {
    let studio = game();
    studio.paint(CLIFF, &[[10, 20, 200, 255]]);
    let mut set = Set::run(&studio, DECK);
    assert_eq!(set.at(0.0).color(100.0, 100.0), [10, 20, 200]);
    let missing: Vec<_> = set.scene.report().missing().map(|file| file.name.clone()).collect();
    assert_eq!(missing, [r"Doodads\Cinematic\ElevatorPuzzle\ElevatorPuzzle.mdx"]);
}

#[test]
fn the_ground_wears_the_games_tiles_and_blight_covers_the_corners_that_it_reaches() {
    let studio = game();
    let table = "ID;P\nC;X1;Y1;K\"tileID\"\nC;X2;K\"dir\"\nC;X3;K\"file\"\nC;X1;Y2;K\"Ldrt\"\nC;X2;K\"Art\"\nC;X3;K\"Dirt\"\nE";
    studio.write("TerrainArt/Terrain.slk", table);
    studio.paint("Art/Dirt.tga", &[[90, 60, 30, 255]]);
    let mut set =
        Set::run(&studio, "call TriggerSleepAction(1)\ncall SetBlight(Player(0), 64, 64, 10, true)");
    assert_eq!(set.at(0.0).color(64.0, 64.0), [90, 60, 30]);
    set.at(2.0);
    for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
        assert_ne!(set.color(64.0 + 20.0 * x, 64.0 + 20.0 * y), [90, 60, 30]);
        assert_eq!(set.color(64.0 + 100.0 * x, 64.0 + 100.0 * y), [90, 60, 30]);
    }
}

#[test]
fn pathing_shows_a_wall_while_it_is_closed() {
    let main = format!(
        "{DECK}\ncall ChangeElevatorWalls(false, bj_ELEVATOR_WALL_TYPE_EAST, deck)\n\
         call TriggerSleepAction(1)\ncall ChangeElevatorWalls(true, bj_ELEVATOR_WALL_TYPE_EAST, deck)"
    );
    let mut set = Set::run(&game(), &main);
    let bare = set.at(0.5).color(230.0, 200.0);
    set.scene.pathing = true;
    assert!(set.at(0.5).color(230.0, 200.0)[0] > bare[0] + 20);
    assert_eq!(set.at(2.0).color(230.0, 200.0), bare);
}

#[test]
fn the_view_holds_the_decks_that_were_moved_or_else_the_whole_map() {
    let sees = |world: &World, x| {
        overlook(world, Size::default(), None).may_see(Vec3::new(x, 0.0, 0.0), 0.0, Size::default())
    };
    let more = "call CreateDestructable('DTrx', 9000, 0, 0, 1, 0)\ncall CreateDestructable('DTrx', 9256, 0, 0, 1, 0)";
    let mut world = Set::run(&game(), &format!("{DECK}\n{more}")).world;
    assert!(sees(&world, 9000.0) && !sees(&world, 0.0));
    world.enter(Point::new(300.0, 0.0));
    world.change_height(world.elevators()[0].id, Level::new(2));
    assert!(sees(&world, 0.0) && !sees(&world, 9000.0));

    let bare = Set::of(World::without_script(&Map::from_terrain(Terrain::flat(64)))).world;
    assert!(sees(&bare, -4096.0) && sees(&bare, 4096.0));
}
