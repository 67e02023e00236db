//! Plays a map with one of its files replaced. The first byte says which.

#![no_main]

use riser_fuzz::{MAP_FILES, play_bridge_with};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&which, content)) = bytes.split_first() else { return };
    play_bridge_with(MAP_FILES[usize::from(which) % MAP_FILES.len()], content);
});
