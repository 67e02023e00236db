//! Unpacks an archive. No member's path may lead out of a folder.

#![no_main]

use std::path::Component;

use riser_assets::Archive;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(archive) = Archive::from_bytes("fuzz", bytes) else { return };
    for member in archive.members() {
        assert!(member.path.components().all(|part| matches!(part, Component::Normal(_))));
        _ = archive.read(&member.name);
    }
});
