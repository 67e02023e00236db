//! Pictures of levels, against pixels worked out from the camera's geometry.

use image::{AnimationDecoder, RgbaImage, codecs::gif::GifDecoder};

use crate::{
    Desk,
    stairs::{corridor, wad},
};

/// Level, 32 in front of the first riser and 16 above the floor: a unit of that riser is two pixels, and the floor
/// meets it in row 96. The light leaves textures as they are.
const HEAD_ON: &str =
    "--eye 32,64,16 --target 64,64,16 --fov 90 --size 128 --samples 1 --ambient 1 --sun-intensity 0";

const RED: [u8; 4] = [200, 0, 0, 255];
const GREEN: [u8; 4] = [0, 200, 0, 255];
const BLUE: [u8; 4] = [0, 0, 200, 255];

fn png(picture: RgbaImage) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// GROUND is blue. BANDS is 8 rows of red over 16 of green. BARS is red in its left half and clear in its right.
fn desk(map: String) -> Desk {
    let ground = png(RgbaImage::from_pixel(64, 64, BLUE.into()));
    let bands = png(RgbaImage::from_fn(16, 24, |_, y| if y < 8 { RED } else { GREEN }.into()));
    let bars = png(RgbaImage::from_fn(128, 128, |x, _| if x < 64 { RED } else { [0; 4] }.into()));
    let art =
        wad(&[("TX_START", &[]), ("GROUND", &ground), ("BANDS", &bands), ("BARS", &bars), ("TX_END", &[])]);
    Desk::new().with("a.txt", map).with("art.wad", art)
}

fn pixels<const N: usize>(map: String, options: &str, places: [[u32; 2]; N]) -> [[u8; 4]; N] {
    let picture = desk(map).picture(&format!("a.txt --data art.wad {HEAD_ON} {options}"));
    places.map(|[x, y]| picture.get_pixel(x, y).0)
}

#[test]
fn a_lower_texture_rises_with_its_step() {
    let column = [[64, 72], [64, 84], [64, 92], [64, 104]];
    assert_eq!(pixels(corridor(), "--tics 16", column), [RED, GREEN, GREEN, BLUE]);
    assert_eq!(pixels(corridor(), "--tics 8", column), [BLUE, RED, RED, BLUE]);
}

#[test]
fn pegging_and_offsets_move_a_texture() {
    let column = [[64, 72], [64, 88]];
    // From the ceiling, heights 16 to 0 are rows 112 to 128, which are 16 to 24 and 0 to 8.
    let unpegged = corridor().replace("twosided = true;", "twosided = true; dontpegbottom = true;");
    assert_eq!(pixels(unpegged, "--tics 16", column), [GREEN, RED]);
    let shifted = corridor().replace("texturebottom", "offsety = 8; texturebottom");
    assert_eq!(pixels(shifted, "--tics 16", column), [GREEN, GREEN]);
}

#[test]
fn a_middle_texture_has_holes() {
    let barred = corridor().replace("sector = 0;", "sector = 0; texturemiddle = \"BARS\";");
    assert_eq!(pixels(barred, "--tics 0", [[40, 88], [88, 88]]), [RED, BLUE]);
}

#[test]
fn a_dark_sector_is_dim_and_the_sky_gives_way_to_a_background() {
    let dark = corridor().replace("lightlevel = 255", "lightlevel = 0");
    assert_eq!(
        pixels(dark, "--tics 0 --background #123456", [[64, 104], [64, 2]]),
        [[0, 0, 80, 255], [0x12, 0x34, 0x56, 255]]
    );
}

#[test]
fn a_3d_floor_has_an_edge_and_a_gap_beneath() {
    let control = r#"
        sector { heightfloor = 8; heightceiling = 16; texturefloor = "GROUND"; textureceiling = "GROUND"; }
        sidedef { sector = 5; texturemiddle = "BANDS"; } vertex { x = 0; y = 999; } vertex { x = 9; y = 999; }
        linedef { v1 = 12; v2 = 13; sidefront = 5; special = 160; arg0 = 1; arg1 = 1; arg3 = 255; }"#;
    assert_eq!(pixels(corridor() + control, "--tics 0", [[64, 72], [64, 88]]), [RED, BLUE]);
}

#[test]
fn with_no_options_the_camera_finds_the_steps_and_they_rise() {
    let desk = desk(corridor());
    let run = desk.ok("render a.txt -o a.gif --size 96 --fps 10");
    assert!(run.said.contains("plain colours stand in for 2 of its flats and textures"), "{}", run.said);
    let decoder = GifDecoder::new(std::io::Cursor::new(desk.read("a.gif"))).unwrap();
    let frames = decoder.into_frames().collect_frames().unwrap();
    // 48 tics, and 1.4 seconds of rest.
    assert_eq!(frames.len(), 28);
    let amber = |at: usize| frames[at].buffer().pixels().filter(|it| it[0] / 2 > it[2]).count();
    assert!(amber(27) > 96 * 96 / 8 && frames[0].buffer() != frames[27].buffer(), "{}", amber(27));

    let with_art = desk.run_with("render a.txt --size 16", &[("RISER_DATA", "art.wad")]);
    assert_eq!((with_art.status, with_art.said.as_str()), (0, ""));
}
