use image::{
    AnimationDecoder,
    codecs::{gif::GifDecoder, png::PngDecoder},
};

use super::*;

/// Each frame as it is shown, with its milliseconds.
fn frames(desk: &Desk, arguments: &str, format: &str) -> Vec<(RgbaImage, u128)> {
    let file = Cursor::new(desk.ok(&format!("render {arguments} --format {format} -o -")).out);
    let frames = match format {
        "gif" => GifDecoder::new(file).unwrap().into_frames(),
        _ => PngDecoder::new(file).unwrap().apng().unwrap().into_frames(),
    };
    frames
        .map(Result::unwrap)
        .map(|frame| (frame.buffer().clone(), std::time::Duration::from(frame.delay()).as_millis()))
        .collect()
}

fn difference(a: &RgbaImage, b: &RgbaImage) -> f32 {
    a.iter().zip(b.iter()).map(|(a, b)| f32::from(a.abs_diff(*b))).sum::<f32>() / a.len() as f32
}

const RISING: &str = "Translation { Linear, 0: { 0, 0, 0 }, 1000: { 0, 0, 30 } }";

#[test]
fn each_frame_is_the_still_of_its_time() {
    let desk = Desk::new().with("a.mdl", square(STAND, RISING, ""));
    for (format, background, tolerance) in [
        ("apng", "black", 0.0),
        ("apng", "transparent", 0.0),
        ("gif", "black", 0.3),
        ("gif", "transparent", 0.3),
    ] {
        let shot = format!("a.mdl --size 48 --samples 1 --background {background}");
        let film = frames(&desk, &format!("{shot} --fps 4"), format);
        assert_eq!(film.iter().map(|(_, delay)| *delay).collect::<Vec<_>>(), [250; 4]);
        for (time, (frame, _)) in (0..).step_by(250).zip(film) {
            assert!(
                difference(&frame, &desk.picture(&format!("{shot} --time {time}"))) <= tolerance,
                "{format} at {time}"
            );
        }
    }
}

#[test]
fn delays_add_up_to_the_loop_or_to_the_duration() {
    let desk = Desk::new().with("a.mdl", square(STAND, RISING, ""));
    for (options, count, total) in
        [("--fps 30", 30, 1000), ("--duration 2.4", 60, 2400), ("--fps 200", 50, 1000)]
    {
        let film = frames(&desk, &format!("a.mdl --size 8 {options}"), "gif");
        assert_eq!((film.len(), film.iter().map(|(_, delay)| delay).sum()), (count, total), "{options}");
    }
}

#[test]
fn a_loop_is_repeated_until_global_sequences_come_round_with_it() {
    let global = r#"GlobalSequences { Duration 3000 } Helper "h" { Scaling { Linear, GlobalSeqId 0, 0: { 1, 1, 1 }, 3000: { 2, 2, 2 } } }"#;
    let desk = Desk::new().with("a.mdl", square(STAND, RISING, global)).with("still.mdl", plain_square());
    assert_eq!(
        [frames(&desk, "a.mdl --size 8", "gif").len(), frames(&desk, "still.mdl --size 8", "gif").len()],
        [75, 1]
    );
}

#[test]
fn the_frame_after_the_last_is_the_first_with_all_its_effects() {
    use riser::{Film, Format, ModelFile, Renderer, Shot, frame::Frame};
    let beacon = ModelFile::open(&Default::default(), BEACON).unwrap();
    let mut film = Shot { size: riser::frame::Size::new(128, 128).unwrap(), ..Shot::default() }
        .film(&beacon, Format::Gif)
        .unwrap();
    let mut renderer = Renderer::default();
    let first = renderer.still(&film).unwrap().clone();
    for frame in 1..=film.timing().frames() {
        film.record_next(&mut Frame::default());
        if frame % 50 == 0 {
            assert_eq!(*renderer.still(&film).unwrap() == first, frame == 100, "frame {frame}");
        }
    }
}

#[test]
fn a_gif_stays_close_to_the_true_colors_and_what_stands_still_never_flickers() {
    let [gif, exact] =
        ["gif", "apng"].map(|format| frames(&Desk::new(), "BEACON --size 128 --fps 2", format));
    assert!(gif.len() == 8 && gif.iter().zip(&exact).all(|(gif, exact)| difference(&gif.0, &exact.0) < 1.5));
    let steady =
        |film: &[(RgbaImage, u128)], x, y| film.iter().all(|(frame, _)| frame[(x, y)] == film[0].0[(x, y)]);
    assert!(exact[0].0.enumerate_pixels().all(|(x, y, _)| !steady(&exact, x, y) || steady(&gif, x, y)));
    assert_eq!(gif[3].0[(0, 127)].0, BACKGROUND);
}
