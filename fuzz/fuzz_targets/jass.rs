//! Compiles a script, and runs it as a map's.

#![no_main]

libfuzzer_sys::fuzz_target!(|script: &[u8]| riser_fuzz::play_bridge_with("war3map.j", script));
