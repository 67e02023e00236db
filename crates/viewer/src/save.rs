//! Saves what the window shows.

use std::{path::PathBuf, time::Duration};

use riser::{Format, Player, Recording, Renderer, Shot, export::Timing, frame::Frame};

use crate::job::Outcome;

/// An animation is made no larger and no longer than this, so that it can be posted.
const LONGEST_SIDE: u32 = 640;
const LONGEST: Duration = Duration::from_secs(30);

pub type Saving = Box<dyn FnOnce() -> Outcome<PathBuf> + Send>;

/// The work of saving this moment as a picture, or the whole timeline as an animation, as the path's extension says.
pub fn prepare(mut player: impl Player, view: &Frame, path: PathBuf) -> Saving {
    let mut view =
        Frame { size: view.size, background: view.background, camera: view.camera, ..Frame::default() };
    Box::new(move || {
        let format = Format::of(&path).ok_or("a picture's name ends in .png, .gif or .apng")?;
        let mut timing = Timing::STILL;
        if format != Format::Png {
            player.seek(Duration::ZERO);
            (view.size, timing) = (
                view.size.shrunk_to(LONGEST_SIDE),
                Timing::new(player.length().min(LONGEST), Shot::FRAME_RATE),
            );
        }
        let film = Recording::new(player, &view, timing);
        riser::write_file(&path, |out| Renderer::default().write(&film, format, out, |_| {}))
            .map_err(|error| error.to_string())?;
        Ok(path)
    })
}
