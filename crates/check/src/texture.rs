//! The checks of a texture file.

use riser_assets::{Origin, Texture, TextureFormat, TextureInfo};

use crate::{Code, Finding};

const LARGEST_SIDE: u32 = 512;

/// How much of a texture is looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// Its header and table of levels, which show a file that is cut off or of the wrong kind.
    Header,
    /// Every pixel of every level too.
    Pixels,
}

pub fn check(origin: &Origin, bytes: &[u8], depth: Depth) -> Vec<Finding> {
    let finding = |code, message| Finding::new(code, origin, message);
    let texture = match Texture::parse(bytes) {
        Ok(texture) => texture,
        Err(error) => return vec![finding(Code::BrokenTexture, error.to_string())],
    };
    let TextureInfo { format, width, height, levels, .. } = texture.info();
    if depth == Depth::Pixels
        && let Some((level, error)) =
            (0..levels).find_map(|level| Some((level, texture.decode_for_model(level).err()?)))
    {
        let broken = finding(Code::BrokenTexture, error.to_string());
        return vec![if level == 0 { broken } else { broken.about(format_args!("mipmap {level}")) }];
    }
    let faults = [
        (Code::TextureShape, !width.is_power_of_two() || !height.is_power_of_two(), ""),
        (Code::LargeTexture, width.max(height) > LARGEST_SIDE, ""),
        (Code::NoMipmaps, levels == 1 && width.max(height) > 1, ", with no smaller levels to use"),
    ];
    let found = faults.into_iter().filter(|&(_, applies, _)| applies && format == TextureFormat::Blp1);
    found.map(|(code, _, more)| finding(code, format!("it is {width}x{height}{more}"))).collect()
}
