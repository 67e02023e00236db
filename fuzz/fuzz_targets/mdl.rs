//! Whatever reads as a model can be written as MDL that reads again.

#![no_main]

use riser_mdx::Document;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(parsed) = Document::read(bytes) else { return };
    Document::read(parsed.document.to_mdl().text.as_slice()).expect("our own MDL is readable");
});
