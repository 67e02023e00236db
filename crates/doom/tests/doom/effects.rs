//! Advanced effects, and driving a level as an engine would.

use riser_doom::{
    Builder, Engine, Event, Game, LineId, Profile, Refusal, SectorId, Simulation, SlabKind, Stop, Tag, Vertex,
};

use crate::sketch::{HALL, doom, level, settle, sketch, staircase};

#[test]
fn stairs_go_on_from_a_distant_piece_of_a_step() {
    assert_eq!(staircase("gz_joined_updoom", &doom(Engine::GzDoom)).steps().count(), 6);
}

#[test]
fn hidden_steps_move_linked_floors_and_ceilings() {
    let stairs = staircase("gz_link_both", &doom(Engine::GzDoom));
    let ends: Vec<_> =
        stairs.followers.iter().map(|it| (it.sector.0, it.end.floor, it.end.ceiling)).collect();
    assert_eq!(ends, [(3, 8.0, 168.0), (4, 16.0, 176.0), (5, 24.0, 184.0)]);
}

#[test]
fn platforms_keep_their_thickness_and_leave_their_hosts_alone() {
    let level = level(HALL);
    let mut game = Simulation::new(&level, &doom(Engine::GzDoom)).unwrap();
    game.activate(LineId(2)).unwrap();
    for _ in 0..32 {
        game.tick();
    }
    assert_eq!(game.slabs().count(), 7);
    for (step, slab) in (1..).zip(game.slabs()) {
        let (top, heights) = (f64::from(16 * step), game.heights(slab.control));
        assert_eq!((slab.kind, heights.floor, heights.ceiling), (SlabKind::Solid, top - 8.0, top));
        assert_eq!(game.heights(slab.host).floor, level[slab.host].floor);
    }
}

#[test]
fn a_script_links_sectors_and_runs_two_builders_on_one_stairway() {
    let sectors = ["id = 1; special = 27;", "id = 2; special = 26;", "id = 3;"];
    let level = level(sketch("zdoom", "", &sectors, &[(0, 1)]));
    let mut game = Simulation::new(&level, &doom(Engine::GzDoom)).unwrap();
    assert!(game.link(Tag(2), Tag(3), 1));
    let up = Builder::from_special(217, [1, 64, 8, 0, 0]).unwrap();
    assert_eq!(game.build(&up).started, [SectorId(0), SectorId(1)]);
    assert_eq!(game.build(&up).refusal, Some(Refusal::Busy { sector: SectorId(0) }));
    assert_eq!(
        game.tick(),
        [Event::Arrived { sector: SectorId(0) }, Event::Finished { sector: SectorId(0) }]
    );
    assert_eq!(settle(&mut game), [8.0, 16.0, 16.0]);
    game.build(&Builder::from_special(26, [1, 64, 8, 0, 0]).unwrap());
    assert_eq!(settle(&mut game), [0.0, -8.0, -8.0]);
}

#[test]
fn hexen_gives_up_at_32_waiting_steps() {
    let stop = |arms: u32| {
        let sectors = [vec!["id = 1;"], vec!["special = 26;"; arms as usize]].concat();
        let borders: Vec<_> = (1..=arms).map(|arm| (0, arm)).collect();
        let text = sketch(
            "hexen",
            "special = 27; arg0 = 1; arg1 = 8; arg2 = 8; playeruse = true;",
            &sectors,
            &borders,
        );
        let stairs = level(text).staircase(LineId(0), &Profile::new(Engine::Vanilla, Game::Hexen)).unwrap();
        stairs.flights[0].stop.clone()
    };
    assert_ne!(stop(31), Stop::QueueFull);
    assert_eq!(stop(32), Stop::QueueFull);
}

#[test]
fn fixed_point_heights_wrap_round() {
    let level = level(sketch("doom", "special = 7; id = 1;", &["id = 1; heightfloor = 32764;"], &[]));
    let target = |engine| level.staircase(LineId(0), &doom(engine)).unwrap().flights[0].steps[0].target;
    assert_eq!([Engine::Vanilla, Engine::GzDoom].map(target), [-32764.0, 32772.0]);
}

#[test]
fn points_find_their_sector_without_nodes() {
    let level = level(HALL);
    let at = |x, y| level.sector_at(Vertex { x, y });
    assert_eq!(
        [at(0.0, 16.0), at(600.0, 0.0), at(-700.0, 0.0)],
        [Some(SectorId(2)), Some(SectorId(0)), None]
    );
}
