//! Elevators used directly, with no script.

use riser_warcraft::{
    Level, Map, ObjectId, Placement, Player, Point, STAND_IN_CLIP_LENGTH, Side, Terrain, Time, TypeId,
    WallChange,
    WallState::{Closed, Open},
    World,
};

const CENTER: Point = Point::new(0.0, 0.0);

fn place(world: &mut World, id: &[u8; 4], x: f32, y: f32) -> ObjectId {
    world.create_destructable(Placement::new(TypeId(*id), Point::new(x, y), 0.0))
}

fn one_deck() -> (World, ObjectId) {
    let mut world = World::without_script(&Map::from_terrain(Terrain::flat(16)));
    let deck = place(&mut world, b"DTrx", 0.0, 0.0);
    (world, deck)
}

#[test]
fn each_ride_plays_its_clip_and_then_stands() {
    for (from, to, ride, rest, height) in [
        (1, 2, "death", "stand second", 128.0),
        (1, 3, "death third", "stand third", 256.0),
        (2, 1, "birth", "stand", 0.0),
        (2, 3, "death second", "stand third", 256.0),
        (3, 1, "birth third", "stand", 0.0),
        (3, 2, "birth second", "stand second", 128.0),
    ] {
        let (mut world, deck) = one_deck();
        world.change_height(deck, Level::new(from));
        world.change_height(deck, Level::new(to));
        assert_eq!((&*world.object(deck).clip.name, world.support_height(CENTER)), (ride, height));
        world.run_until(Time::from_seconds(5.0));
        let clip = &world.object(deck).clip;
        assert_eq!((&*clip.name, clip.since), (rest, Some(Time::START + STAND_IN_CLIP_LENGTH)));
    }
}

#[test]
fn the_same_level_cuts_a_ride_short() {
    let (mut world, deck) = one_deck();
    world.change_height(deck, Level::new(3));
    world.change_height(deck, Level::new(3));
    let clip = &world.object(deck).clip;
    assert_eq!((&*clip.name, clip.queued.len()), ("stand third", 0));
}

#[test]
fn writing_clamps_to_the_nearest_level_and_reading_to_the_first() {
    assert_eq!([-1, 0, 4, 128].map(|number| Level::new(number).number()), [1, 1, 3, 3]);
    let levels =
        [-300.0, 127.9, 128.0, 383.0, 384.0].map(|height| Level::from_occluder_height(height).number());
    assert_eq!(levels, [1, 1, 2, 3, 1]);
}

#[test]
fn support_moves_at_once_and_the_drawn_deck_follows() {
    let (mut world, deck) = one_deck();
    let rider = world.create_unit(Player(0), TypeId(*b"hfoo"), CENTER, 0.0);
    world.change_height(deck, Level::new(2));
    assert_eq!((world.object(rider).z, world.elevators()[0].drawn_height), (128.0, 0.0));
    world.run_until(Time::START + STAND_IN_CLIP_LENGTH / 2);
    assert_eq!(world.elevators()[0].drawn_height, 64.015);
    assert_eq!(world.standing_height(CENTER, |_| Some(64.0)), 128.0);
    assert_eq!(world.standing_height(CENTER, |_| Some(128.03)), 128.03);
    assert_eq!(world.standing_height(Point::new(200.0, 0.0), |_| Some(128.03)), 0.0);
}

#[test]
fn walls_block_the_way_whatever_the_height_and_are_reused() {
    let (mut world, deck) = one_deck();
    let outside = Point::new(600.0, 0.0);
    world.change_height(deck, Level::new(3));
    assert!(world.can_walk(CENTER, outside));
    world.change_walls(deck, &Side::ALL, Closed);
    assert!(!world.can_walk(CENTER, outside));
    world.change_walls(deck, &[Side::West], Open);
    assert!(world.can_walk(CENTER, outside));
    let walls: Vec<_> = world.walls().iter().map(|wall| (wall.at.x, wall.at.y, wall.closed)).collect();
    assert_eq!(walls, [(192.0, 0.0, true), (0.0, 192.0, true), (0.0, -192.0, true), (-192.0, 0.0, false)]);
}

#[test]
fn a_neighbor_or_a_stranger_in_the_way_means_no_wall() {
    let (mut world, deck) = one_deck();
    let (neighbor, tree) = (place(&mut world, b"DTrf", 288.0, 0.0), place(&mut world, b"LTlt", 0.0, 200.0));
    place(&mut world, b"DTrx", 0.0, -289.0);
    let changes = world.change_walls(deck, &[Side::East, Side::North, Side::South], Closed);
    let wall = world.walls()[0].id;
    assert_eq!(
        changes,
        [WallChange::SharedEdge(neighbor), WallChange::Obstructed(tree), WallChange::Done(wall)]
    );
}

#[test]
fn a_closing_wall_pushes_a_unit_to_the_nearer_side() {
    let (mut world, deck) = one_deck();
    world.change_height(deck, Level::new(2));
    let unit = world.enter(Point::new(140.0, 0.0));
    world.change_walls(deck, &[Side::East], Closed);
    assert_eq!((world.object(unit).at, world.object(unit).z), (Point::new(108.0, 0.0), 128.0));
}
