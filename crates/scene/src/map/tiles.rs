//! The pictures on the ground, and the plain colours that stand in for them.
//!
//! A tile's texture is a sheet of four by four cells, one for each set of corners that it may cover. A sheet that is
//! twice as wide has sixteen more, which cover all four.

use std::sync::{Arc, LazyLock};

use glam::{FloatExt, Vec2, Vec3};
use riser_frame::{Image, Size, Texture};
use riser_warcraft::{Corner, Terrain, TypeId};

use crate::Loader;

/// What each corner adds to a cell's number, anticlockwise from the south-west.
const CORNER_BITS: [u8; 4] = [2, 1, 4, 8];
const ALL_CORNERS: u8 = 15;
const BLIGHT: [u8; 3] = [0x4f, 0x47, 0x55];

/// A grey sheet with ragged edges and faint joints, which show scale.
static PLAIN: LazyLock<Arc<Texture>> = LazyLock::new(|| {
    const CELL: u32 = 64;
    const SHEET: Size = Size::new(4 * CELL, 4 * CELL).unwrap();
    Arc::new(Texture::new(Image::from_fn(SHEET, |x, y| {
        let (cell, [x, y]) = ((x / CELL + y / CELL * 4) as u8, [x % CELL, y % CELL]);
        let [east, south] = [x, y].map(|along| along as f32 / (CELL - 1) as f32);
        let [a, b, c, d] = CORNER_BITS.map(|bit| f32::from(cell == 0 || cell & bit != 0));
        let cover = d.lerp(c, east).lerp(a.lerp(b, east), south);
        let grain = ((x / 4 * 73 + y / 4 * 151) * (x / 4 + y / 4 * 3 + 7) % 13) as u8;
        let gray = if x.min(y) < 2 { 232 } else { 255 - grain };
        [gray, gray, gray, ((cover - 0.44 + f32::from(grain) / 150.0) * 2550.0) as u8]
    })))
});

/// One kind of ground.
#[derive(Debug)]
pub(super) struct Sheet {
    pub texture: Arc<Texture>,
    pub color: Vec3,
}

/// The sheets of a map, from the lowest layer up: each of its tiles, and then blight.
#[derive(Debug)]
pub(super) struct Tiles(pub Vec<Sheet>);

impl Tiles {
    /// `names` has the texture of each of the terrain's tiles, as far as they are known.
    pub fn new(terrain: &Terrain, names: &[Option<String>], loader: &mut Loader) -> Self {
        let mut sheet = |name: Option<&String>, color| match name.and_then(|name| loader.texture(name)) {
            Some(texture) => Sheet { texture, color: Vec3::ONE },
            None => Sheet::plain(color),
        };
        let tiles = terrain.ground_tiles.iter().enumerate();
        let mut sheets: Vec<_> = tiles
            .map(|(index, &tile)| sheet(names.get(index).and_then(Option::as_ref), color_of(tile)))
            .collect();
        let blight = blight_texture(terrain.tileset).filter(|_| names.iter().any(Option::is_some));
        sheets.push(sheet(blight.as_ref(), BLIGHT));
        Self(sheets)
    }

    /// The sheets that show on a tile, each with the texture coordinates of its corners. The first covers it all.
    pub fn layers(&self, corners: [&Corner; 4]) -> impl Iterator<Item = (usize, [Vec2; 4])> {
        let blight = self.0.len() - 1;
        let kinds = corners.map(|it| {
            if it.blight { blight } else { usize::from(it.ground_tile).min(blight.saturating_sub(1)) }
        });
        let (lowest, variation) = (kinds.into_iter().min().unwrap_or(0), corners[0].variation);
        (lowest..=blight).filter(move |kind| kinds.contains(kind)).map(move |kind| {
            let covered =
                kinds.into_iter().zip(CORNER_BITS).filter(|&(it, _)| it == kind).map(|(_, bit)| bit);
            let sheet = &self.0[kind];
            (kind, sheet.cell(if kind == lowest { sheet.whole(variation) } else { covered.sum() }))
        })
    }
}

impl Sheet {
    pub fn plain(color: [u8; 3]) -> Self {
        Self { texture: PLAIN.clone(), color: Vec3::from(color.map(f32::from)) / 255.0 }
    }

    fn is_wide(&self) -> bool {
        self.texture.size().aspect() > 1.0
    }

    /// The cell for a tile that is of this kind all over.
    fn whole(&self, variation: u8) -> u8 {
        match (self.is_wide(), variation) {
            (true, 0..16) => 16 + variation,
            (true, 16) | (false, 1..) => ALL_CORNERS,
            _ => 0,
        }
    }

    /// The texture coordinates of a cell's corners.
    pub fn cell(&self, number: u8) -> [Vec2; 4] {
        /// Keeps the neighbouring cells from bleeding in.
        const INSET: f32 = 0.02;
        let start = Vec2::new((number % 4 + number / 16 * 4).into(), (number % 16 / 4).into());
        let cells = Vec2::new(if self.is_wide() { 8.0 } else { 4.0 }, 4.0);
        [Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO].map(|it| (start + INSET + it * (1.0 - 2.0 * INSET)) / cells)
    }
}

/// After the tileset's letter, a tile's id abbreviates what it shows: `Lgrs` is Lordaeron's grass.
fn color_of(TypeId([_, name @ ..]): TypeId) -> [u8; 3] {
    let [red, green, blue] = match &name {
        b"snw" | b"sng" | b"snr" | b"ice" | b"dki" | b"wmb" => [0xc8, 0xd6, 0xe0],
        b"lav" | b"lvc" => [0xb8, 0x52, 0x2c],
        b"san" | b"dsr" | b"dsd" => [0xc2, 0xad, 0x7c],
        [b'g', b'r', _] | [b'v', b'i', _] | b"lvd" | b"lvg" | b"hdg" | b"crp" => [0x67, 0x94, 0x50],
        [b'd', b'r' | b't', _] => [0xa0, 0x85, 0x5e],
        _ => [0x80, 0x86, 0x8c],
    };
    // Two tiles of one sort must still differ.
    [red, green, blue].map(|channel: u8| channel - name[2] % 5 * 5)
}

fn blight_texture(tileset: char) -> Option<String> {
    let name = match tileset {
        'A' => "Ashen",
        'B' => "Barrens",
        'C' => "Felwood",
        'D' => "Cave",
        'F' => "Lordf",
        'G' => "Dungeon",
        'I' => "Ice",
        'J' => "DRuins",
        'K' => "Citadel",
        'L' => "Lords",
        'N' => "North",
        'O' => "Outland",
        'Q' => "VillageFall",
        'V' | 'X' | 'Y' => "Village",
        'W' => "Lordw",
        'Z' => "Ruins",
        _ => return None,
    };
    Some(format!(r"TerrainArt\Blight\{name}_Blight.blp"))
}
