//! Each rule of drawing, on a small model written for it, against pixels worked out by hand.

mod children;
mod events;
mod layers;
mod lights;
#[cfg(feature = "warcraft")]
mod maps;
mod order;
mod overlays;
mod textures;

use std::{fs, sync::Arc, time::Duration};

use glam::{Affine3A, Vec3};
use riser_assets::SearchPath;
use riser_frame::{Camera, Frame, Image, Size};
use riser_mdx::Document;
use riser_play::{Rules, Seed, SequenceId};
use riser_raster::{Rasterizer, Samples};
use riser_scene::*;

const BOTH: [Rules; 2] = [Rules::GAME, Rules::OPENWCIII];
const GREY: [u8; 3] = [100; 3];

/// A folder of files, and the rules that its models play by.
struct Studio {
    folder: tempfile::TempDir,
    rules: Rules,
}

/// The whole text of a model whose Stand runs from 0 to 1000, and whose textures are these files.
fn model(textures: &[&str], body: &str) -> String {
    let bitmap = |it: &&str| {
        if it.contains('.') { format!(r#"Bitmap {{ Image "{it}" }}"#) } else { format!("Bitmap {{ {it} }}") }
    };
    format!(
        r#"Version {{ FormatVersion 800 }} Sequences {{ Anim "Stand" {{ Interval {{ 0, 1000 }} }} }}
        Textures {{ {} }} Bone "root" {{ }} {body}"#,
        textures.iter().map(bitmap).collect::<String>()
    )
}

/// A square that faces +X and fills the picture when `x` is 0.
fn wall(x: i32, material: usize, more: &str) -> String {
    format!(
        "Geoset {{ Vertices {{ {{ {x}, -16, 16 }}, {{ {x}, -16, -16 }}, {{ {x}, 16, -16 }}, {{ {x}, 16, 16 }} }}
            Normals {{ {{ 1, 0, 0 }}, {{ 1, 0, 0 }}, {{ 1, 0, 0 }}, {{ 1, 0, 0 }} }}
            TVertices {{ {{ 0, 0 }}, {{ 0, 1 }}, {{ 1, 1 }}, {{ 1, 0 }} }} {more}
            VertexGroup {{ 0, 0, 0, 0 }} Groups {{ Matrices {{ 0 }} }} Faces {{ Triangles {{ {{ 0, 1, 2, 0, 2, 3 }} }} }} MaterialID {material} }}"
    )
}

/// One wall with these layers.
fn painted(textures: &[&str], layers: &[&str], more: &str) -> String {
    let layers: String = layers.iter().map(|layer| format!("Layer {{ {layer} }}")).collect();
    model(textures, &format!("Materials {{ Material {{ {layers} }} }} {} {more}", wall(0, 0, "")))
}

/// An emitter of one large particle.
fn puff(fields: &str) -> String {
    format!(
        r#"ParticleEmitter2 "p" {{ Squirt, static EmissionRate 1, LifeSpan 9, ParticleScaling {{ 9, 9, 9 }}, {fields} }}"#
    )
}

impl Studio {
    fn new(rules: Rules) -> Self {
        let studio = Self { folder: tempfile::tempdir().unwrap(), rules };
        for (name, color) in [
            ("red", [255, 0, 0, 255]),
            ("green", [0, 255, 0, 255]),
            ("blue", [0, 0, 255, 255]),
            ("white", [255; 4]),
        ] {
            studio.paint(&format!("{name}.tga"), &[color]);
        }
        studio.paint("amber.tga", &[[200, 50, 0, 102]]);
        studio.paint("halves.tga", &[[0, 0, 0, 255], [255; 4]]);
        studio
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    /// Writes a TGA of one row.
    fn paint(&self, name: &str, row: &[[u8; 4]]) {
        let header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, row.len() as u8, 0, 1, 0, 32, 8];
        self.write(
            name,
            header.into_iter().chain(row.iter().flat_map(|&[r, g, b, a]| [b, g, r, a])).collect::<Vec<_>>(),
        );
    }

    fn loader(&self) -> Loader {
        let mut search = SearchPath::default();
        search.mount(self.folder.path()).unwrap();
        Loader::new(search, self.rules)
    }

    /// A stage, lit evenly, on which each of these models has just begun to stand.
    fn stage(&self, models: &[&str]) -> Stage {
        stage_of(&mut self.loader(), models)
    }

    fn center(&self, text: &str) -> [u8; 3] {
        center(&mut self.stage(&[text]))
    }

    fn report(&self, text: &str) -> Report {
        let mut loader = self.loader();
        center(&mut stage_of(&mut loader, &[text]));
        loader.report()
    }
}

fn game() -> Studio {
    Studio::new(Rules::GAME)
}

fn load(loader: &mut Loader, text: &str) -> Arc<Asset> {
    loader.load(&Document::read(text.as_bytes()).unwrap().document)
}

fn stage_of(loader: &mut Loader, models: &[&str]) -> Stage {
    let mut stage = Stage::default();
    stage.sun = Stage::sunlight(Vec3::Z, 0.0, 1.0);
    for text in models {
        let mut actor = Actor::new(load(loader, text), Seed(1));
        actor.instance.play(SequenceId(0));
        stage.actors.push(actor);
    }
    stage
}

fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// From 16 units along +X, where one unit of the plane x = 0 is one pixel.
fn recorded(stage: &mut Stage) -> Frame {
    let camera = Camera { eye: Vec3::X * 16.0, fov_y: 90f32.to_radians(), near: 1.0, ..Camera::default() };
    let mut frame =
        Frame { size: Size::new(32, 32).unwrap(), camera, background: Some(GREY), ..Frame::default() };
    stage.step(Duration::ZERO);
    stage.record(&mut frame);
    frame
}

fn drawn(frame: &Frame) -> Image {
    let mut picture = Image::default();
    Rasterizer::new(Samples::ONE, 1).draw(frame, &mut picture);
    picture
}

fn pixel(stage: &mut Stage, x: u32, y: u32) -> [u8; 3] {
    let [red, green, blue, _] = drawn(&recorded(stage)).pixel(x, y);
    [red, green, blue]
}

fn center(stage: &mut Stage) -> [u8; 3] {
    pixel(stage, 16, 16)
}

fn shift(stage: &mut Stage, actor: usize, by: Vec3) {
    stage.actors[actor].instance.set_transform(Affine3A::from_translation(by));
}

#[test]
fn a_warm_frame_allocates_nothing_from_step_to_pixels() {
    let file = SearchPath::default().open("../../examples/beacon/beacon.mdx").unwrap();
    let asset = Loader::new(file.search, Rules::GAME).load(&Document::read(&file.bytes).unwrap().document);
    let mut stage = Stage::default();
    stage.actors.push(Actor::new(asset, Seed(1)));
    stage.actors[0].instance.play(SequenceId(0));
    let mut frame = Frame { size: Size::new(64, 64).unwrap(), ..Frame::default() };
    let (mut rasterizer, mut picture) = (Rasterizer::default(), Image::default());
    let mut lap = || {
        stage.actors[0].repeat_every(ms(4000), Seed(1));
        for _ in 0..40 {
            stage.step(ms(100));
            stage.record(&mut frame);
            rasterizer.draw(&frame, &mut picture);
        }
    };
    let counts = [(); 3].map(|()| allocation_counter::measure(&mut lap).count_total);
    assert!(counts[0] > 0 && counts[2] == 0, "{counts:?}");
}
