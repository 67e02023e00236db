//! Elevator decks as they stand.

use riser_mdx::Document;
use riser_play::Tags;
use riser_warcraft::{Level, Object, Point, Side, TypeId, WallChange, WallState, World};

use crate::{Code, Finding};

/// From a deck's middle to that of a deck that touches it.
const WIDTH: f32 = 256.0;
/// How far from its expected place the game still finds a neighbour.
const TOLERANCE: f32 = 32.0;
/// From a deck's middle to just inside its edge, and to just beyond its wall.
const CROSSING: [f32; 2] = [112.0, 272.0];
/// Floors that differ by less than half a level count as level.
const LEVEL_ENOUGH: f32 = 64.0;

const SIDES: [(Side, &str, [f32; 2]); 4] = [
    (Side::East, "east", [1.0, 0.0]),
    (Side::North, "north", [0.0, 1.0]),
    (Side::South, "south", [0.0, -1.0]),
    (Side::West, "west", [-1.0, 0.0]),
];

pub fn decks(world: &World) -> Vec<&Object> {
    world.objects().filter(|object| object.kind.is_elevator()).collect()
}

pub fn name(deck: &Object) -> String {
    format!("deck {} at {}", deck.kind.id, deck.at)
}

/// A point `out` from a deck's middle towards a side, and `along` that side.
fn toward(deck: &Object, [east, north]: [f32; 2], out: f32, along: f32) -> Point {
    deck.at.offset(east * out + north * along, north * out + east * along)
}

/// How far apart two decks are on the axis that parts them, and on the other, if they share part of an edge.
fn touching(deck: &Object, other: &Object) -> Option<[f32; 2]> {
    let (x, y) = ((deck.at.x - other.at.x).abs(), (deck.at.y - other.at.y).abs());
    let (apart, aside) = (x.max(y), x.min(y));
    ((apart - WIDTH).abs() <= 2.0 * TOLERANCE && aside < WIDTH - TOLERANCE).then_some([apart, aside])
}

/// The mistakes that no trigger can mend.
pub fn as_placed(file: &str, world: &World) -> Vec<Finding> {
    let (decks, mut findings) = (decks(world), Vec::new());
    let mut add = |code, deck: &Object, message: String| {
        findings.push(Finding::new(code, file, message).about(name(deck)));
    };
    for object in world.objects().filter(|it| TypeId::ELEVATORS.contains(&it.kind.base) && !it.kind.walkable)
    {
        add(Code::ElevatorNotWalkable, object, "units cannot stand on it".into());
    }
    let mut types = Vec::new();
    for (index, &deck) in decks.iter().enumerate() {
        for &other in &decks[..index] {
            let Some([apart, aside]) = touching(deck, other) else { continue };
            let offset = aside.max((apart - WIDTH).abs());
            if offset > TOLERANCE {
                add(
                    Code::ElevatorMisaligned,
                    deck,
                    format!("it is {offset} out of line with the {}", name(other)),
                );
            } else if let Some(custom) =
                [deck, other].iter().find(|it| !TypeId::ELEVATORS.contains(&it.kind.id))
            {
                add(
                    Code::ElevatorMisaligned,
                    deck,
                    format!("it touches the {}, but {} is a custom type", name(other), custom.kind.id),
                );
            }
        }
        if !has_landing(world, deck, &decks) {
            add(
                Code::ElevatorNoLanding,
                deck,
                format!("its foot is at {}, and nothing beside it is at a level's height", deck.z),
            );
        }
        if !types.contains(&deck.kind.id) {
            types.push(deck.kind.id);
            if let Some(missing) = missing_clips(world, deck).filter(|missing| !missing.is_empty()) {
                add(Code::ElevatorClips, deck, format!("its model has no {}", missing.join(", ")));
            }
        }
    }
    findings
}

fn has_landing(world: &World, deck: &Object, decks: &[&Object]) -> bool {
    let points = SIDES
        .iter()
        .flat_map(|&(.., way)| [-96.0, 0.0, 96.0].map(|along| toward(deck, way, CROSSING[1], along)));
    points.into_iter().any(|point| {
        let rise = world.support_height(point) - deck.z;
        decks.iter().any(|other| other.footprint().contains(point))
            || world.pathing().is_walkable(point)
                && Level::ALL.iter().any(|level| (rise - level.height()).abs() < LEVEL_ENOUGH)
    })
}

fn missing_clips(world: &World, deck: &Object) -> Option<Vec<&'static str>> {
    let file = world.map().search.read(deck.kind.model(deck.variation)?).ok()??;
    let sequences = Document::read(&file.bytes).ok()?.document.sequences;
    let clips = Level::ALL.into_iter().flat_map(|from| Level::ALL.map(|to| from.clip_to(to)));
    Some(
        clips
            .filter(|clip| sequences.iter().all(|it| Tags::of(&it.name.to_string()) != Tags::of(clip)))
            .collect(),
    )
}

/// The mistakes in the state that the decks have come to rest in. `when` says how they came to it.
pub fn at_rest(file: &str, world: &World, when: &str) -> Vec<Finding> {
    let (decks, mut findings) = (decks(world), Vec::new());
    let mut add = |code, object: String, what: String| {
        findings.push(Finding::new(code, file, format!("{when}, {what}")).about(object));
    };
    for (index, &deck) in decks.iter().enumerate() {
        if deck.occluder_height != deck.level().height() {
            let (height, level) = (deck.occluder_height, deck.level());
            add(
                Code::ElevatorOccluder,
                name(deck),
                format!("its occluder height is {height}, which reads as level {level}"),
            );
        }
        if !deck.is_alive() {
            add(Code::ElevatorKilled, name(deck), "it is dead".into());
        }
        for &other in decks[..index].iter().filter(|other| touching(deck, other).is_some()) {
            let gap = (deck.surface_height() - other.surface_height()).abs();
            if gap >= LEVEL_ENOUGH {
                add(
                    Code::ElevatorUneven,
                    name(deck),
                    format!("it is {gap:.0} from level with the {}", name(other)),
                );
            }
        }
        for (side, compass, way) in SIDES {
            let is_shared = decks
                .iter()
                .any(|it| it.footprint().contains(toward(deck, way, WIDTH - 2.0 * TOLERANCE, 0.0)));
            let Some(gap) = open_drop(world, deck, way).filter(|_| !is_shared) else { continue };
            let (object, level) = (format!("{}, {compass} side", name(deck)), deck.level());
            let open = format!(
                "it is open at level {level}, {:.0} {} what lies beyond",
                gap.abs(),
                if gap > 0.0 { "above" } else { "below" }
            );
            match world.clone().change_walls(deck.id, &[side], WallState::Closed)[..] {
                [WallChange::Obstructed(id)] => {
                    let Object { kind, at, .. } = world.object(id);
                    add(
                        Code::ElevatorWallBlocked,
                        object,
                        format!("{open}; the {} at {at} is in the wall's place", kind.id),
                    );
                }
                _ => add(Code::ElevatorOpenDrop, object, open),
            }
        }
    }
    findings
}

/// How far a deck is above what a unit reaches by walking straight off one side, unless that is level or barred.
fn open_drop(world: &World, deck: &Object, way: [f32; 2]) -> Option<f32> {
    let [inside, beyond] = CROSSING;
    [-48.0, 48.0].into_iter().find_map(|along| {
        let mut path =
            (0..=5).map(|step| toward(deck, way, inside + (beyond - inside) * step as f32 / 5.0, along));
        let gap = deck.surface_height() - world.support_height(toward(deck, way, beyond, along));
        (gap.abs() >= LEVEL_ENOUGH && path.all(|point| world.pathing().is_walkable(point))).then_some(gap)
    })
}
