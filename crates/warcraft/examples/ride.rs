//! Stands a unit on the example bridge, steps on its plate, and rides up.

use std::error::Error;

use riser_assets::SearchPath;
use riser_warcraft::{Map, Point, Time, World};

fn main() -> Result<(), Box<dyn Error>> {
    let map = Map::open("examples/bridge", &SearchPath::default())?;
    let mut world = World::start(&map)?;

    let (plate, bank, deck) =
        (Point::new(1216.0, 4864.0), Point::new(1400.0, 4864.0), Point::new(1792.0, 4864.0));
    let rider = world.enter(deck);
    world.enter(plate);

    for seconds in [0.0, 0.4, 0.8, 1.2, 1.6, 2.0] {
        world.run_until(Time::from_seconds(seconds));
        let way = if world.can_walk(deck, bank) { "open" } else { "closed" };
        println!("{seconds:.1} s: the rider stands at {}, and the way is {way}", world.object(rider).z);
    }
    Ok(())
}
