//! Finds a view of a map's elevators.

use glam::Vec3;
use riser_frame::{Camera, Size};
use riser_warcraft::{DECK_HEIGHTS, Happening, Point, Rect, World};

use super::lifted;
use crate::Cloud;

/// From the south and high up, as in the game, but a little to one side so that heights show.
const TOWARDS_EYE: Vec3 = Vec3::new(0.24, -0.72, 0.65);
const FOV_Y: f32 = 32f32.to_radians();
/// What lies within this distance of a deck belongs to its puzzle.
const NEARBY: f32 = 1100.0;
const MARGIN: f32 = 200.0;

/// A camera for a world that has been run. It holds the decks that the run's steps moved, or else the largest group
/// of decks, with the decks, switches and steps near them. Without decks it holds the whole map.
pub fn overlook(world: &World, size: Size, fov_y: Option<f32>) -> Camera {
    let core = decks_of_interest(world);
    let is_near = |at: Point| core.iter().any(|deck| deck.distance(at) <= NEARBY);
    let decks = world.objects().filter(|it| it.kind.is_elevator());
    let decks = decks.flat_map(|it| [(it.at, it.z), (it.at, it.z + DECK_HEIGHTS[2])]);
    let switches = world.objects().filter(|it| it.kind.is_switch()).map(|it| it.at);
    let steps = world.events().iter().filter(|it| it.what == Happening::Enter).filter_map(|it| it.at);
    let on_ground = |at| (at, world.terrain().height(at));

    let mut subjects: Vec<_> =
        decks.chain(switches.chain(steps).map(on_ground)).filter(|it| is_near(it.0)).collect();
    if subjects.is_empty() {
        subjects.extend(world.terrain().bounds().corners().map(on_ground));
    }
    let around = |(at, z)| Rect::around(at, MARGIN, MARGIN).corners().map(|corner| lifted(corner, z));
    let turned = Camera { eye: TOWARDS_EYE, fov_y: fov_y.unwrap_or(FOV_Y), ..Camera::default() };
    Cloud(subjects.into_iter().flat_map(around).collect()).fit(turned, size).unwrap_or(turned)
}

fn decks_of_interest(world: &World) -> Vec<Point> {
    let events = world.events().iter();
    let after_first_step =
        events.skip_while(|it| !matches!(it.what, Happening::Enter | Happening::Trigger { .. }));
    let moves = after_first_step.filter(|it| matches!(it.what, Happening::Level { .. }));
    let moved: Vec<_> = moves.filter_map(|it| it.at).collect();
    let mut decks: Vec<_> = world.elevators().iter().map(|deck| deck.at).collect();
    if decks.iter().any(|deck| moved.contains(deck)) {
        decks.retain(|deck| moved.contains(deck));
        return decks;
    }
    // Some maps hide decks under the floor until they rise.
    let showing = world.elevators().into_iter().filter(|deck| deck.height >= world.terrain().height(deck.at));
    let showing: Vec<_> = showing.map(|deck| deck.at).collect();
    let decks = if showing.is_empty() { decks } else { showing };
    let group = |middle: &Point| decks.iter().copied().filter(|it| it.distance(*middle) <= NEARBY).collect();
    decks.iter().map(group).max_by_key(Vec::len).unwrap_or_default()
}
