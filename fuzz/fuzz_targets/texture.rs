//! Decodes every level of a texture.

#![no_main]

use riser_assets::Texture;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(texture) = Texture::parse(bytes) else { return };
    let info = texture.info();
    if let Ok(image) = texture.decode() {
        assert_eq!(image.rgba.len(), info.width as usize * info.height as usize * 4);
    }
    for level in 0..16 {
        _ = texture.decode_for_model(level);
    }
});
