//! Flats and wall textures.

use std::io::Cursor;

use riser_doom::{Name, Wad};

use crate::sketch::{Lump, lump, padded, pk3, wad};

const CLEAR: [u8; 4] = [0; 4];

fn gray(index: u8) -> [u8; 4] {
    [index, index, index, 255]
}

fn palette() -> Lump {
    lump("PLAYPAL", (0..=255).flat_map(|index| [index; 3]).collect::<Vec<u8>>())
}

fn words(words: &[i16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// One column, with a texel of each colour at its row.
fn patch(height: i16, posts: &[(u8, u8)]) -> Vec<u8> {
    let posts = posts.iter().flat_map(|&(row, color)| [row, 1, 0, color, 0]);
    words(&[1, height, 0, 0, 12, 0]).into_iter().chain(posts).chain([255]).collect()
}

#[test]
fn walls_are_composed_from_the_latest_patches_in_both_layouts() {
    let doom = words(&[0, 0, 2, 2, 0, 0, 2, 0, 0, 0, 0, 0, 1, -1, 0, 0, 0]);
    let strife = words(&[0, 0, 2, 2, 2, 0, 0, 0, 1, -1, 0]);
    for definition in [doom, strife] {
        let textures = lump("TEXTURE1", [words(&[1, 0, 8, 0]), padded("WALL"), definition].concat());
        let names = lump("PNAMES", [words(&[1, 0]), padded("brick")].concat());
        let mut stack =
            Wad::read(wad(&[palette(), textures, names, lump("BRICK", patch(2, &[(0, 1)]))])).unwrap();
        stack.add(Cursor::new(wad(&[lump("BRICK", patch(2, &[(1, 7)]))]))).unwrap();
        assert_eq!(stack.art().wall(&Name::new("wall")).unwrap().pixels, [CLEAR, gray(7), gray(7), CLEAR]);
    }
}

#[test]
fn a_tall_patch_counts_from_the_post_above() {
    let tall = lump("TALL", patch(400, &[(254, 1), (100, 2)]));
    let wad = Wad::read(wad(&[palette(), lump("TX_START", ""), tall, lump("TX_END", "")])).unwrap();
    assert_eq!(wad.art().wall(&Name::new("TALL")).unwrap().pixels[354], gray(2));
}

#[test]
fn flats_come_from_markers_and_folders() {
    let mut png = Cursor::new(Vec::new());
    image::RgbaImage::from_pixel(3, 1, gray(9).into()).write_to(&mut png, image::ImageFormat::Png).unwrap();
    let lumps = [palette(), lump("FF_START", ""), lump("MUD", [5; 4160]), lump("F_END", "")];
    let mut stack = Wad::read(wad(&lumps)).unwrap();
    stack.add(Cursor::new(pk3(&[lump("flats/sand.png", png.into_inner())]))).unwrap();
    let flat = |name| stack.art().flat(&Name::new(name)).map(|picture| picture.pixels);
    assert_eq!(flat("MUD"), Some(vec![gray(5); 4096]));
    assert_eq!(flat("SAND"), Some(vec![gray(9); 3]));
    assert_eq!(flat("flats/sand.png"), flat("SAND"));
    assert_eq!(flat("PLAYPAL"), None);
}
