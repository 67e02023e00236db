//! The options that say how a picture looks.

use std::time::Duration;

use anyhow::Result;
use clap::Args;
use riser::{
    ModelFile, Moment, Renderer, Shot, Viewpoint,
    assets::SearchPath,
    frame::Size,
    glam::Vec3,
    raster::Samples,
    scene::{Stage, Team},
};

use super::backend::Backend;
use crate::values::{self, Background};

#[derive(Args)]
#[command(next_help_heading = "Picture")]
pub struct Picture {
    /// Pixels across and down
    #[arg(long, value_name = "WxH", default_value_t, value_parser = values::size)]
    size: Size,
    /// Samples in a pixel, for anti-aliasing: 1 (off), 2, 4, 8 or 16
    #[arg(long, value_name = "N", default_value = "4", value_parser = values::samples)]
    samples: Samples,
    /// '#rrggbb' or transparent [default: a dark slate]
    #[arg(long, value_name = "COLOUR", value_parser = values::background)]
    background: Option<Background>,
    /// A player's number from 0, or a colour's name
    #[arg(long, value_name = "N|NAME", default_value_t)]
    team: Team,
    /// Hang a model from an attachment point, as in 'hand right=sword.mdx'
    #[arg(long, value_name = "POINT=MODEL", value_parser = values::attachment)]
    attach: Vec<(String, String)>,
    /// Leave out emitters, ribbons, built-in attached models, events and model lights
    #[arg(long)]
    no_effects: bool,
    /// Frames a second, in an animation
    #[arg(long, value_name = "N", default_value_t = Shot::FRAME_RATE, value_parser = values::frame_rate)]
    fps: f32,
    /// The length of an animation [default: one clean loop]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    duration: Option<Duration>,
    /// What draws the picture
    #[arg(long, value_enum, default_value_t = Backend::Cpu)]
    backend: Backend,
    #[command(flatten)]
    view: View,
}

#[derive(Args)]
#[command(next_help_heading = "Camera and light")]
struct View {
    /// One of the model's cameras, by name or by number from 0 [default: frame what shows]
    #[arg(long, value_name = "NAME|INDEX", conflicts_with_all = ["eye", "portrait"])]
    camera: Option<String>,
    /// Draw the unit's portrait, from NAME_portrait.mdx if there is one
    #[arg(long, conflicts_with = "eye")]
    portrait: bool,
    /// Where the camera stands; Z is up, and models face +X
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = values::point)]
    eye: Option<Vec3>,
    /// What it looks at [default: the middle of the model]
    #[arg(long, value_name = "X,Y,Z", requires = "eye", allow_hyphen_values = true, value_parser = values::point)]
    target: Option<Vec3>,
    /// The vertical field of view
    #[arg(long, value_name = "DEGREES", value_parser = values::field_of_view)]
    fov: Option<f32>,
    /// The distances between which things are drawn
    #[arg(long, value_name = "NEAR,FAR", value_parser = values::clip)]
    clip: Option<[f32; 2]>,
    /// The direction towards the sun [default: high, in front]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = values::point)]
    sun: Option<Vec3>,
    /// The sun's brightness
    #[arg(long, value_name = "I", default_value_t = Stage::SUN_INTENSITY, value_parser = values::intensity)]
    sun_intensity: f32,
    /// The light in the shade
    #[arg(long, value_name = "I", default_value_t = Stage::AMBIENT, value_parser = values::intensity)]
    ambient: f32,
}

impl Picture {
    pub fn renderer(&self, threads: usize) -> Result<Renderer> {
        self.backend.renderer(self.samples, threads)
    }

    pub fn shot(&self, moment: Moment, search: &SearchPath) -> Result<Shot> {
        let view = &self.view;
        let attachments =
            self.attach.iter().map(|(point, model)| Ok((point.clone(), ModelFile::open(search, model)?)));
        Ok(Shot {
            moment,
            size: self.size,
            background: self.background.map_or(Some(Shot::BACKGROUND), |it| it.0),
            team: self.team,
            viewpoint: match (&view.camera, view.eye) {
                (Some(name), _) => Viewpoint::Camera(name.clone()),
                (_, Some(eye)) => Viewpoint::Placed { eye, target: view.target },
                _ if view.portrait => Viewpoint::Portrait,
                _ => Viewpoint::Framed,
            },
            fov_y: view.fov,
            clip: view.clip,
            sun: Stage::sunlight(view.sun.unwrap_or(Stage::SUN_DIRECTION), view.sun_intensity, view.ambient),
            effects: !self.no_effects,
            sounds: false,
            attachments: attachments.collect::<Result<_>>()?,
            frame_rate: self.fps,
            duration: self.duration,
        })
    }
}
