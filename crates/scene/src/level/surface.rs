//! The pictures on floors and walls, and the plain colours that stand in for them.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use glam::Vec2;
use riser_doom::{Art, Name, Picture, SectorId};
use riser_frame::{Blend, Draw, Geometry, Image, Size, Texture, Wrap};

use crate::{Dependency, Role};

const TILE: Size = Size::new(64, 64).unwrap();
const FEATURED: [u8; 3] = [0xf2, 0xa9, 0x3b];
const FLOORS: [[u8; 3]; 4] = [[0x8d, 0x9b, 0xa8], [0xa3, 0xab, 0xb0], [0x7f, 0x93, 0x96], [0xb0, 0xb0, 0xa6]];
const WALLS: [[u8; 3]; 4] = [[0xe4, 0xdb, 0xca], [0xcf, 0xc6, 0xb8], [0xc4, 0xcc, 0xd2], [0xd9, 0xc3, 0xab]];
const BY_WORD: [(&str, [u8; 3]); 6] = [
    ("WATER", [0x4a, 0x94, 0xd0]),
    ("NUKAGE", [0x6f, 0xb5, 0x4a]),
    ("SLIME", [0x7d, 0x8f, 0x55]),
    ("GRASS", [0x74, 0xa0, 0x5c]),
    ("LAVA", [0xe0, 0x5a, 0x30]),
    ("BLOOD", [0xa8, 0x36, 0x36]),
];

/// Where a picture goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Usage {
    Flat,
    Wall,
    /// Between two sectors, with holes to see through.
    Grating,
}

/// A picture, and how it is drawn.
#[derive(Debug)]
pub(super) struct Surface {
    texture: Arc<Texture>,
    /// In map units.
    pub size: Vec2,
    usage: Usage,
    alpha: u8,
}

impl Surface {
    pub fn is_translucent(&self) -> bool {
        self.alpha < u8::MAX
    }

    pub fn draw(&self, geometry: Geometry) -> Draw {
        let mut draw = Draw { wrap: [Wrap::Repeat; 2], ..Draw::new(geometry, self.texture.clone()) };
        if self.is_translucent() {
            draw.color.w = f32::from(self.alpha) / 255.0;
            (draw.state.blend, draw.state.depth_write) = (Blend::Alpha, false);
        } else if self.usage == Usage::Grating {
            draw.state.cutoff = 0.5;
        }
        draw
    }
}

/// Loads each surface once, and numbers them.
pub(super) struct Surfaces<'a> {
    art: &'a Art<'a>,
    featured: &'a BTreeSet<SectorId>,
    numbers: HashMap<(Name, Usage, u8, bool), usize>,
    loaded: Vec<Surface>,
    missing: BTreeSet<Name>,
}

impl<'a> Surfaces<'a> {
    pub fn new(art: &'a Art<'a>, featured: &'a BTreeSet<SectorId>) -> Self {
        Self { art, featured, numbers: HashMap::new(), loaded: Vec::new(), missing: BTreeSet::new() }
    }

    /// The number of a surface. `mover` is the sector whose floor it rises with, if any.
    pub fn number(&mut self, name: &Name, usage: Usage, alpha: u8, mover: Option<SectorId>) -> usize {
        let featured = mover.is_some_and(|sector| self.featured.contains(&sector));
        *self.numbers.entry((name.clone(), usage, alpha, featured)).or_insert_with(|| {
            let picture = if usage == Usage::Flat { self.art.flat(name) } else { self.art.wall(name) };
            let image = picture.and_then(image_of).unwrap_or_else(|| {
                self.missing.extend((!name.is_blank()).then(|| name.clone()));
                stand_in(name, usage, featured)
            });
            let size = image.size().as_vec2();
            self.loaded.push(Surface { texture: Texture::new(image).into(), size, usage, alpha });
            self.loaded.len() - 1
        })
    }

    pub fn size(&self, number: usize) -> Vec2 {
        self.loaded[number].size
    }

    /// The surfaces by number, and the pictures that were not found.
    pub fn finish(self) -> (Vec<Surface>, Vec<Dependency>) {
        let lack = |name: Name| Dependency { name: name.to_string(), role: Role::Texture, origin: None };
        (self.loaded, self.missing.into_iter().map(lack).collect())
    }
}

pub(super) fn image_of(picture: Picture) -> Option<Image> {
    Image::new(Size::new(picture.width, picture.height)?, picture.pixels)
}

/// A colour that depends on the name alone, with faint joints that show scale and movement.
fn stand_in(name: &Name, usage: Usage, featured: bool) -> Image {
    let choices = if usage == Usage::Flat { FLOORS } else { WALLS };
    let any = choices[name.as_str().bytes().map(usize::from).sum::<usize>() % choices.len()];
    let named = BY_WORD.iter().find(|(word, _)| name.as_str().contains(word)).map(|&(_, color)| color);
    let color = if featured { FEATURED } else { named.unwrap_or(any) };
    Image::from_fn(TILE, |x, y| {
        let percent = match usage {
            Usage::Grating if x % 16 > 2 => return [color[0], color[1], color[2], 0],
            Usage::Flat if featured => 100,
            Usage::Wall if featured => 84,
            Usage::Flat if x == 0 || y == 0 => 88,
            Usage::Wall if y % 32 == 0 || x == y / 32 * 32 => 90,
            _ => 100,
        };
        let [red, green, blue] = color.map(|channel| (u32::from(channel) * percent / 100) as u8);
        [red, green, blue, 255]
    })
}
