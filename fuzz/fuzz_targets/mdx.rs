//! Whatever reads as a model can be written as MDX, and settles after one round.

#![no_main]

use riser_mdx::Document;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(parsed) = Document::read(bytes) else { return };
    let written = parsed.document.to_mdx();
    let again = Document::read(&written).expect("our own MDX is readable");
    assert!(again.document.to_mdx() == written, "a second round changes the bytes");
});
