//! Builds the first staircase of a level, tic by tic.

use std::{env, error::Error, fs};

use riser_doom::{Simulation, Wad, Wishes};

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).unwrap_or("examples/stairs/hall.udmf".into());
    let level = Wad::read(fs::read(path)?)?.level("MAP01")?;
    let profile = level.choose(&Wishes::default())?.profile;
    let switch = level.triggers(&profile).next().ok_or("the level has no stairs")?;

    let mut game = Simulation::new(&level, &profile)?;
    let stairs = game.activate(switch.line)?;
    while game.is_moving() {
        game.tick();
        let floors: Vec<_> = stairs.steps().map(|step| game.heights(step.sector).floor).collect();
        println!("{floors:?}");
    }
    for flight in &stairs.flights {
        println!("It ends because {}.", flight.stop);
    }
    Ok(())
}
