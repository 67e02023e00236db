//! Textures by path and by replaceable id.

use std::sync::{Arc, Mutex, OnceLock};

use riser_assets::{Origin, SearchPath, TextureError};
use riser_frame::{Size, Texture, Wrap};
use riser_mdx::TextureFlags;

use super::{Loader, note, read};
use crate::{
    Report, Role, Team,
    asset::{Image, Look},
    stand_in,
};

const TEAM_COLOR: u32 = 1;
const TEAM_GLOW: u32 = 2;
const CURSOR: u32 = 21;

/// The file that the game uses for a replaceable id when nothing replaces it.
fn default_path(replaceable_id: u32) -> Option<String> {
    let path = match replaceable_id {
        11 => r"Cliff\Cliff0",
        31 => r"LordaeronTree\LordaeronSummerTree",
        32 => r"AshenvaleTree\AshenTree",
        33 => r"BarrensTree\BarrensTree",
        34 => r"NorthrendTree\NorthTree",
        35 => r"Mushroom\MushroomTree",
        36 => r"RuinsTree\RuinsTree",
        37 => r"OutlandMushroomTree\MushroomTree",
        _ => return None,
    };
    Some(format!(r"ReplaceableTextures\{path}.blp"))
}

impl Look {
    pub(crate) fn white() -> Self {
        Self { image: Image::Loaded(stand_in::WHITE.clone()), ..Self::missing() }
    }

    pub(crate) fn missing() -> Self {
        Self { replaceable_id: 0, image: Image::Missing(None), wrap: [Wrap::Clamp; 2] }
    }
}

impl Loader {
    /// A texture from the search path, as for [`Actor::replace_texture`](crate::Actor::replace_texture).
    pub fn texture(&mut self, name: impl AsRef<[u8]>) -> Option<Arc<Texture>> {
        self.spent = 0;
        match self.image(name.as_ref()) {
            Image::Loaded(texture) => Some(texture),
            _ => None,
        }
    }

    pub(super) fn look(&mut self, texture: &riser_mdx::Texture) -> Look {
        let path = texture.path.as_bytes().trim_ascii();
        let image = match (texture.replaceable_id, default_path(texture.replaceable_id)) {
            (0, _) if path.is_empty() => Look::white().image,
            (0, _) => self.image(path),
            (TEAM_COLOR, _) => Image::TeamColor,
            (TEAM_GLOW, _) => Image::TeamGlow,
            (_, Some(path)) => self.image(path.as_bytes()),
            (id, None) => {
                let meaning =
                    if id == CURSOR { "the cursor, which the game supplies" } else { "unknown to the game" };
                self.warn(format_args!("replaceable texture {id} is {meaning}; a stand-in is drawn"));
                Image::Missing(None)
            }
        };
        let wrap = [TextureFlags::WRAP_WIDTH, TextureFlags::WRAP_HEIGHT]
            .map(|flag| if texture.flags.contains(flag) { Wrap::Repeat } else { Wrap::Clamp });
        Look { replaceable_id: texture.replaceable_id, image, wrap }
    }

    pub(super) fn image(&mut self, name: &[u8]) -> Image {
        let missing = || Image::Missing(stand_in::hue_of(&String::from_utf8_lossy(name)));
        let Some(origin) = self.locate(name, Role::Texture) else { return missing() };
        if let Some(image) = self.images.get(&origin) {
            return image.clone();
        }
        if !self.has_room_for(&origin) {
            return missing();
        }
        let image = open(&self.report, &origin).map_or_else(missing, |(texture, bytes)| {
            self.spent += bytes;
            Image::Loaded(texture)
        });
        self.images.insert(origin, image.clone());
        image
    }
}

/// A decoded texture as a frame's image.
pub fn picture_of(
    riser_assets::Image { width, height, rgba }: riser_assets::Image,
) -> Result<riser_frame::Image, TextureError> {
    let pixels = bytemuck::try_cast_vec(rgba).unwrap_or_else(|(_, rgba)| rgba.as_chunks().0.to_vec());
    Size::new(width, height)
        .and_then(|size| riser_frame::Image::new(size, pixels))
        .ok_or(TextureError::Size { width, height })
}

/// Reads a texture's header now, and each of its levels when it is first drawn. Also says how many bytes
/// the file and its pixels take.
fn open(report: &Arc<Mutex<Report>>, origin: &Origin) -> Option<(Arc<Texture>, usize)> {
    let (info, bytes) = read(report, origin, |bytes| {
        Ok::<_, TextureError>((riser_assets::Texture::parse(&bytes)?.info(), bytes))
    })?;
    let size = Size::new(info.width, info.height)?;
    let weight = bytes.len() + 4 * size.area();
    let (report, origin) = (report.clone(), origin.clone());
    let decode = move |level| {
        let decoded = riser_assets::Texture::parse(&bytes).and_then(|file| file.decode_for_model(level));
        // A damaged smaller level is simply made again from the one above.
        let warn = |error| {
            (level == 0).then(|| note(&report, |report| report.warn(format_args!("{origin}: {error}"))))
        };
        decoded.and_then(|image| image.map(picture_of).transpose()).map_err(warn).ok()?
    };
    Some((Arc::new(Texture::with_levels(size, decode)), weight))
}

/// The colour and the glow of each team: the game's own if they are on the search path, else generated.
#[derive(Debug)]
pub(crate) struct TeamTextures {
    search: SearchPath,
    report: Arc<Mutex<Report>>,
    colors: [OnceLock<Arc<Texture>>; Team::COUNT],
    glows: [OnceLock<Arc<Texture>>; Team::COUNT],
}

impl TeamTextures {
    pub(super) fn new(search: SearchPath, report: Arc<Mutex<Report>>) -> Self {
        Self { search, report, colors: Default::default(), glows: Default::default() }
    }

    pub fn color(&self, team: Team) -> &Arc<Texture> {
        let [red, green, blue] = team.color();
        self.colors[team.index()]
            .get_or_init(|| self.stock("TeamColor", team, || Texture::flat([red, green, blue, 255])))
    }

    pub fn glow(&self, team: Team) -> &Arc<Texture> {
        let dimmed = |strength: u8| {
            let [red, green, blue] =
                team.color().map(|channel| (u32::from(channel) * u32::from(strength) / 440) as u8);
            [red, green, blue, 255]
        };
        self.glows[team.index()].get_or_init(|| self.stock("TeamGlow", team, || stand_in::round(dimmed)))
    }

    fn stock(&self, kind: &str, team: Team, generate: impl FnOnce() -> Texture) -> Arc<Texture> {
        let origin = self.search.locate(format!(r"ReplaceableTextures\{kind}\{kind}{:02}.blp", team.index()));
        origin
            .and_then(|origin| open(&self.report, &origin))
            .map_or_else(|| Arc::new(generate()), |(texture, _)| texture)
    }
}
