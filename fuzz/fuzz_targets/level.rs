//! Reads a WAD, a PK3 or UDMF text, and builds its stairs.

#![no_main]

use riser_doom::{Wad, Wishes};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(wad) = Wad::read(bytes) else { return };
    let art = wad.art();
    for level in wad.levels().flatten() {
        let Ok(choice) = level.choose(&Wishes::default()) else { continue };
        std::hint::black_box(level.explain(&choice).map(|it| it.to_string()).ok());
        level.sectors().iter().for_each(|sector| drop(art.flat(&sector.floor_flat)));
    }
});
