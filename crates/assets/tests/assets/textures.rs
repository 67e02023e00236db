use jpeg_encoder::{ColorType, Encoder};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use riser_assets::{Image, Texture, TextureError, TextureFormat};

use crate::words;

const JPEG: u32 = 0;
const PALETTED: u32 = 1;
/// Offsets in a BLP1 header.
const PICTURE_TYPE: usize = 20;
const OFFSETS: usize = 28;
const LENGTHS: usize = 92;

/// Blue, green, red, and junk where other formats keep alpha.
const PALETTE: [u8; 8] = [30, 20, 10, 77, 60, 50, 40, 0];
/// One DXT colour block, all red.
const RED_BLOCK: [u8; 8] = [0, 0xf8, 0, 0, 0, 0, 0, 0];

fn blp(header: &[u8], shared: &[u8], levels: &[&[u8]]) -> Vec<u8> {
    let mut table = [0; 32];
    let mut offset = header.len() + 128 + shared.len();
    for (index, level) in levels.iter().enumerate() {
        (table[index], table[16 + index]) = (offset as u32, level.len() as u32);
        offset += level.len();
    }
    [header, &words(&table), shared, &levels.concat()].concat()
}

fn blp1(content: u32, alpha: u32, [width, height]: [u32; 2], shared: &[u8], levels: &[&[u8]]) -> Vec<u8> {
    blp(&[b"BLP1", &words(&[content, alpha, width, height, 4, 1])[..]].concat(), shared, levels)
}

fn blp2(encoding: [u8; 4], shared: &[u8], level: &[u8]) -> Vec<u8> {
    blp(&[b"BLP2", &words(&[1])[..], &encoding, &words(&[2, 1])].concat(), shared, &[level])
}

fn jpeg_blp(alpha: u32, size: [u32; 2], header: &[u8], levels: &[&[u8]]) -> Vec<u8> {
    blp1(JPEG, alpha, size, &[&words(&[header.len() as u32]), header].concat(), levels)
}

/// A stream that stores this colour as blue, green, red and alpha.
fn jpeg([r, g, b, a]: [u8; 4], [width, height]: [u16; 2], progressive: bool) -> Vec<u8> {
    let mut stream = Vec::new();
    let mut encoder = Encoder::new(&mut stream, 100);
    encoder.set_progressive(progressive);
    // The encoder inverts four-channel samples.
    let samples = [!b, !g, !r, !a].repeat(usize::from(width) * usize::from(height));
    encoder.encode(&samples, width, height, ColorType::Cmyk).unwrap();
    stream
}

fn dds(side: u32, levels: u32, format: [u32; 7], data: &[u8]) -> Vec<u8> {
    let header = [&[124, 0, side, side, 0, 0, levels][..], &[0; 11], &[32], &format, &[0; 5]].concat();
    [b"DDS ", &words(&header)[..], data].concat()
}

fn four_cc(code: &[u8; 4]) -> [u32; 7] {
    [4, u32::from_le_bytes(*code), 0, 0, 0, 0, 0]
}

/// A picture one pixel wide and two high.
fn tga(kind: u8, depth: u8, descriptor: u8, data: &[u8]) -> Vec<u8> {
    [&[0, 0, kind, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 2, 0, depth, descriptor], data].concat()
}

fn png() -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 2, 1);
    encoder.set_color(png::ColorType::GrayscaleAlpha);
    encoder.write_header().unwrap().write_image_data(&[1, 2, 3, 4]).unwrap();
    file
}

fn picture(file: &[u8]) -> Vec<u8> {
    Texture::parse(file).unwrap().decode().unwrap().rgba
}

fn levels(file: &[u8]) -> Vec<Image> {
    let Ok(texture) = Texture::parse(file) else { return Vec::new() };
    (0..).map_while(|level| texture.decode_for_model(level).ok()?).collect()
}

fn alphas(file: &[u8]) -> Vec<u8> {
    picture(file).into_iter().skip(3).step_by(4).collect()
}

fn patched(mut file: Vec<u8>, offset: usize, values: &[u32]) -> Vec<u8> {
    file[offset..][..4 * values.len()].copy_from_slice(&words(values));
    file
}

#[test]
fn paletted_alpha_comes_from_its_plane_and_never_the_palette() {
    let file =
        |depth, plane: &[u8]| blp1(PALETTED, depth, [3, 1], &PALETTE, &[&[&[0, 1, 0], plane].concat()]);
    assert_eq!(picture(&file(0, &[])), [10, 20, 30, 255, 40, 50, 60, 255, 10, 20, 30, 255]);
    assert_eq!(alphas(&file(0, &[1, 2, 3])), [255; 3]);
    assert_eq!(alphas(&file(1, &[0b110])), [0, 255, 255]);
    assert_eq!(alphas(&file(4, &[0xf1, 0x08])), [0x11, 0xff, 0x88]);
    assert_eq!(alphas(&file(8, &[1, 2, 3])), [1, 2, 3]);
    assert_eq!(alphas(&file(9, &[1, 2, 3])), [1, 2, 3], "an odd depth");
    assert_eq!(alphas(&file(8, &[])), [255; 3], "a missing plane");
}

#[test]
fn the_picture_type_field_changes_nothing() {
    let file = blp1(PALETTED, 8, [1, 1], &PALETTE, &[&[0, 200]]);
    for kind in 0..=5 {
        assert_eq!(picture(&patched(file.clone(), PICTURE_TYPE, &[kind])), [10, 20, 30, 200]);
    }
}

#[test]
fn jpeg_channels_are_raw_at_every_alpha_depth() {
    for (depth, progressive) in [(8, false), (3, false), (9, true)] {
        let stream = jpeg([200, 100, 50, 25], [9, 5], progressive);
        let (header, level) = stream.split_at(40);
        assert_eq!(picture(&jpeg_blp(depth, [9, 5], header, &[level])), [200, 100, 50, 25].repeat(45));
    }
}

#[test]
fn undeclared_jpeg_alpha_shows_on_a_model_but_not_in_a_picture() {
    let file = |alpha| jpeg_blp(0, [1, 1], &[], &[&jpeg([1, 2, 3, alpha], [1, 1], false)]);
    assert_eq!(picture(&file(90)), [1, 2, 3, 255]);
    assert_eq!(levels(&file(90))[0].rgba, [1, 2, 3, 90]);
    assert_eq!(levels(&file(0))[0].rgba, [1, 2, 3, 255]);
}

#[test]
fn jpeg_tables_may_be_a_stream_of_their_own() {
    let stream = jpeg([1, 2, 3, 4], [1, 1], false);
    let scan = stream.windows(2).position(|marker| marker == b"\xff\xda").unwrap();
    let (tables, level) = ([&stream[..scan], b"\xff\xd9"].concat(), [b"\xff\xd8", &stream[scan..]].concat());
    assert_eq!(picture(&jpeg_blp(8, [1, 1], &tables, &[&level])), [1, 2, 3, 4]);
}

#[test]
fn a_whole_chain_is_used_and_extra_entries_are_not() {
    let file = blp1(PALETTED, 0, [4, 2], &PALETTE, &[&[0; 8], &[1; 2], &[0], &[1]]);
    let chain: Vec<_> =
        levels(&file).iter().map(|level| (level.width, level.height, level.rgba[0])).collect();
    assert_eq!(chain, [(4, 2, 10), (2, 1, 40), (1, 1, 10)]);
    assert_eq!(Texture::parse(&file).unwrap().info().levels, 3);
}

#[test]
fn a_large_jpeg_keeps_its_levels_in_order() {
    let streams: Vec<_> = (0..9).map(|level| jpeg([level; 4], [256 >> level; 2], false)).collect();
    let file = jpeg_blp(8, [256, 256], &[], &streams.iter().map(Vec::as_slice).collect::<Vec<_>>());
    assert!(levels(&file).iter().map(|level| level.rgba[0]).eq(0..9));
}

#[test]
fn an_unsound_chain_leaves_level_zero() {
    let whole = blp1(PALETTED, 0, [2, 2], &PALETTE, &[&[0; 4], &[1]]);
    let shared = patched(whole.clone(), OFFSETS, &[164, 164]);
    let empty = patched(whole.clone(), LENGTHS, &[4, 0]);
    let short = blp1(PALETTED, 0, [2, 2], &PALETTE, &[&[0; 4]]);
    let junk = jpeg_blp(8, [2, 2], &[], &[&jpeg([0; 4], [2, 2], false), b"junk"]);
    for file in [&shared[..], &empty, &short, &whole[..whole.len() - 1], &junk] {
        assert_eq!(levels(file).len(), 1);
    }
}

#[test]
fn an_oversized_last_level_is_cropped() {
    let [first, last] = [10, 20].map(|shade| jpeg([shade; 4], [1, 2], false));
    let chain = levels(&jpeg_blp(8, [1, 2], &[], &[&first, &last]));
    assert_eq!(chain[1], Image { width: 1, height: 1, rgba: vec![20; 4] });
}

#[test]
fn blp2_has_three_encodings() {
    assert_eq!(picture(&blp2([1, 8, 8, 0], &PALETTE, &[0, 1, 5, 6])), [10, 20, 30, 5, 40, 50, 60, 6]);
    assert_eq!(picture(&blp2([2, 0, 0, 0], &[], &RED_BLOCK)), [255, 0, 0, 255].repeat(2));
    assert_eq!(
        picture(&blp2([2, 8, 1, 0], &[], &[[0x21; 8], RED_BLOCK].concat()))[3..],
        [0x11, 255, 0, 0, 0x22]
    );
    assert_eq!(picture(&blp2([3, 8, 0, 0], &[], &[1, 2, 3, 4, 5, 6, 7, 8])), [3, 2, 1, 4, 7, 6, 5, 8]);
}

#[test]
fn dds_is_compressed_or_packed() {
    let chain = levels(&dds(6, 3, four_cc(b"DXT1"), &RED_BLOCK.repeat(6)));
    assert!(chain.iter().map(|level| level.width).eq([6, 3, 1]));
    assert_eq!(chain[0].rgba, [255, 0, 0, 255].repeat(36));

    let dxt5 = [[99, 0, 0, 0, 0, 0, 0, 0], RED_BLOCK].concat();
    assert_eq!(picture(&dds(1, 0, four_cc(b"DXT5"), &dxt5)), [255, 0, 0, 99]);
    let extended = [words(&[77, 3, 0, 1, 0]), dxt5].concat();
    assert_eq!(picture(&dds(1, 0, four_cc(b"DX10"), &extended)), [255, 0, 0, 99]);
    assert_eq!(picture(&dds(1, 1, [0x40, 0, 16, 0xf800, 0x7e0, 0x1f, 0], &[0xe0, 0x07])), [0, 255, 0, 255]);
}

#[test]
fn tga_rows_come_out_top_first() {
    let pixels = [1, 2, 3, 4, 5, 6];
    assert_eq!(picture(&tga(2, 24, 0x20, &pixels)), [3, 2, 1, 255, 6, 5, 4, 255]);
    assert_eq!(picture(&tga(2, 24, 0, &pixels)), [6, 5, 4, 255, 3, 2, 1, 255]);
    assert_eq!(picture(&tga(10, 32, 8, &[0x81, 1, 2, 3, 4])), [3, 2, 1, 4].repeat(2));
}

#[test]
fn tga_alpha_survives_a_miscounted_header() {
    assert_eq!(alphas(&tga(2, 24, 8, &[0; 6])), [255; 2]);
    assert_eq!(alphas(&tga(2, 32, 0, &[9; 8])), [9; 2]);
    assert_eq!(alphas(&tga(2, 32, 0, &[0; 8])), [255; 2]);
    assert_eq!(alphas(&tga(2, 32, 8, &[0; 8])), [0; 2]);
}

#[test]
fn png_is_described_and_widened() {
    let info = Texture::parse(&png()).unwrap().info();
    assert_eq!(
        (info.format, info.width, info.height, info.levels, info.alpha),
        (TextureFormat::Png, 2, 1, 1, true)
    );
    assert_eq!(picture(&png()), [1, 1, 1, 2, 3, 3, 3, 4]);
}

#[test]
fn sizes_are_checked_before_anything_is_allocated() {
    let error = |size| Texture::parse(&blp1(PALETTED, 0, size, &PALETTE, &[&[0]])).unwrap_err();
    assert_eq!(error([8193, 1]), TextureError::Size { width: 8193, height: 1 });
    assert_eq!(error([1, 0]), TextureError::Size { width: 1, height: 0 });
    assert_eq!(
        error([8192; 2]).to_string(),
        "the texture is cut off: it ends at byte 165, inside its first level"
    );
    assert_eq!(Texture::parse(b"Version { FormatVersion 800, }").unwrap_err(), TextureError::Unrecognised);
}

/// Files of one level, which need every byte but PNG's closing ones.
fn samples() -> [Vec<u8>; 6] {
    [
        blp1(PALETTED, 4, [2, 1], &PALETTE, &[&[0, 1, 2]]),
        jpeg_blp(8, [9, 9], &[], &[&jpeg([1, 2, 3, 4], [9, 9], false)]),
        blp2([2, 0, 0, 0], &[], &RED_BLOCK),
        dds(1, 1, four_cc(b"DXT1"), &RED_BLOCK),
        tga(10, 32, 8, &[0x81, 1, 2, 3, 4]),
        png(),
    ]
}

#[test]
fn a_cut_off_file_is_called_that() {
    for file in samples() {
        let needed = file.len() - if file.starts_with(b"\x89PNG") { 24 } else { 0 };
        for length in 18..needed {
            let outcome = Texture::parse(&file[..length]).and_then(|texture| texture.decode());
            assert!(matches!(outcome, Err(TextureError::CutOff { .. })), "{length} of {file:?}: {outcome:?}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn damage_gives_an_error_or_whole_images(sample in 0..6_usize, changes: [(prop::sample::Index, u8); 2]) {
        let mut file = samples()[sample].clone();
        for (at, byte) in changes {
            *at.get_mut(&mut file) = byte;
        }
        for image in levels(&file) {
            prop_assert_eq!(image.rgba.len(), (image.width * image.height * 4) as usize);
        }
    }
}
