//! The checks of a texture file.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use riser_assets::{Origin, Texture, TextureFormat, TextureInfo};

use crate::{Code, Finding};

const LARGEST_SIDE: u32 = 512;

/// The findings of each texture that has been checked.
#[derive(Debug, Default)]
pub struct Textures(Mutex<HashMap<Origin, Arc<OnceLock<Vec<Finding>>>>>);

impl Textures {
    /// Without `bytes`, the file is read if it has to be.
    pub fn check(&self, origin: &Origin, bytes: Option<&[u8]>) -> Vec<Finding> {
        let entry =
            self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(origin.clone()).or_default().clone();
        let read = || origin.read().map_or_else(|error| vec![error.into()], |bytes| check(origin, &bytes));
        entry.get_or_init(|| bytes.map_or_else(read, |bytes| check(origin, bytes))).clone()
    }
}

fn check(origin: &Origin, bytes: &[u8]) -> Vec<Finding> {
    let finding = |code, message| Finding::new(code, origin, message);
    let texture = match Texture::parse(bytes) {
        Ok(texture) => texture,
        Err(error) => return vec![finding(Code::BrokenTexture, error.to_string())],
    };
    let TextureInfo { format, width, height, levels, .. } = texture.info();
    if let Some((level, error)) =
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
