//! The values of options, from the text that users type.

use std::time::Duration;

use riser::{Format, frame::Size, glam::Vec3, play::Rules, raster::Samples};

type Parsed<T> = Result<T, String>;

fn numbers<const N: usize>(text: &str, shape: &str) -> Parsed<[f32; N]> {
    let parsed: Option<Vec<f32>> =
        text.split(',').map(|it| it.trim().parse().ok().filter(|it: &f32| it.is_finite())).collect();
    parsed.and_then(|all| all.try_into().ok()).ok_or_else(|| format!("expected {shape}"))
}

fn within(text: &str, least: f32, most: f32) -> Parsed<f32> {
    let shape = format!("a number from {least} to {most}");
    numbers(text, &shape)
        .ok()
        .map(|[it]| it)
        .filter(|it| (least..=most).contains(it))
        .ok_or(format!("expected {shape}"))
}

pub fn point(text: &str) -> Parsed<Vec3> {
    numbers(text, "three numbers, as X,Y,Z").map(Vec3::from)
}

pub fn clip(text: &str) -> Parsed<[f32; 2]> {
    let [near, far] = numbers(text, "two distances, as NEAR,FAR")?;
    (0.0 < near && near < far).then_some([near, far]).ok_or("NEAR must be above 0 and below FAR".into())
}

pub fn field_of_view(text: &str) -> Parsed<f32> {
    within(text, 0.1, 170.0).map(f32::to_radians)
}

pub fn intensity(text: &str) -> Parsed<f32> {
    within(text, 0.0, 100.0)
}

pub fn frame_rate(text: &str) -> Parsed<f32> {
    within(text, 0.1, 1000.0)
}

pub fn seconds(text: &str) -> Parsed<Duration> {
    within(text, 0.001, 3600.0)
        .map(|seconds| Duration::from_millis((f64::from(seconds) * 1e3).round() as u64))
}

pub fn milliseconds(text: &str) -> Parsed<Duration> {
    let millis = text.trim().parse::<f64>().ok().filter(|it| (0.0..=1e12).contains(it));
    millis
        .map(|it| Duration::from_micros((it * 1e3).round() as u64))
        .ok_or("expected a number of milliseconds, from 0".into())
}

pub fn size(text: &str) -> Parsed<Size> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let sides = width.trim().parse().ok().zip(height.trim().parse().ok());
    let expected = || format!("expected WIDTHxHEIGHT, each from 1 to {}", Size::MAX_SIDE);
    sides.and_then(|(width, height)| Size::new(width, height)).ok_or_else(expected)
}

pub fn samples(text: &str) -> Parsed<Samples> {
    text.trim().parse().ok().and_then(Samples::new).ok_or("expected 1, 2, 4, 8 or 16".into())
}

pub fn rules(text: &str) -> Parsed<Rules> {
    match text.to_ascii_lowercase().as_str() {
        "game" => Ok(Rules::GAME),
        "openwciii" => Ok(Rules::OPENWCIII),
        _ => Err("the rule sets are game and openwciii".into()),
    }
}

pub fn format(text: &str) -> Parsed<Format> {
    Format::named(text).ok_or("the formats are png, gif and apng".into())
}

/// A colour, or `None` for transparency.
#[derive(Clone, Copy)]
pub struct Background(pub Option<[u8; 3]>);

pub fn background(text: &str) -> Parsed<Background> {
    let digits: Option<Vec<u8>> =
        text.trim().trim_start_matches('#').chars().map(|it| Some(it.to_digit(16)? as u8)).collect();
    let color = match (text.to_ascii_lowercase().as_str(), digits.as_deref()) {
        ("transparent", _) => None,
        ("black", _) => Some([0; 3]),
        ("white", _) => Some([255; 3]),
        (_, Some(&[red, green, blue])) => Some([red, green, blue].map(|digit| digit * 17)),
        (_, Some(digits @ [_, _, _, _, _, _])) => Some([0, 2, 4].map(|at| digits[at] * 16 + digits[at + 1])),
        _ => return Err("expected '#rrggbb', black, white or transparent".into()),
    };
    Ok(Background(color))
}

pub fn attachment(text: &str) -> Parsed<(String, String)> {
    let parts = text.split_once('=').map(|(point, model)| (point.trim().into(), model.trim().into()));
    parts.ok_or("expected POINT=MODEL, as in 'hand right=sword.mdx'".into())
}
