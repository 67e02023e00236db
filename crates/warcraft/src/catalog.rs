//! What each type of object is like. The map's object data wins, then the game's tables, then a few built-in rows.

use std::{collections::HashMap, sync::Arc};

use riser_assets::{SearchPath, Table, Texture};

use crate::{Error, Pathing, Point, TypeId, map::object_data::Changes};

/// The four sorts of thing that stand on a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Class {
    /// Scenery, which a script can only animate.
    Doodad,
    /// Scenery with life: trees, gates, bridges and elevators.
    Destructable,
    /// A unit or building.
    Unit,
    /// An item.
    Item,
}

impl Class {
    pub(crate) const ALL: [Self; 4] = [Self::Doodad, Self::Destructable, Self::Unit, Self::Item];

    pub(crate) fn object_data_extension(self) -> &'static str {
        ["w3d", "w3b", "w3u", "w3t"][self as usize]
    }

    fn tables(self) -> &'static [&'static str] {
        match self {
            Self::Doodad => &[r"Doodads\Doodads.slk"],
            Self::Destructable => &[r"Units\DestructableData.slk"],
            Self::Unit => &[r"Units\UnitUI.slk", r"Units\UnitBalance.slk"],
            Self::Item => &[r"Units\ItemData.slk"],
        }
    }
}

/// A table's column, and its ids in the object data of the classes that have it.
type Field = (&'static str, &'static [&'static [u8; 4]]);

const MODEL: Field = ("file", &[b"dfil", b"bfil", b"umdl", b"ifil"]);
const FOLDER: Field = ("dir", &[]);
const VARIATIONS: Field = ("numVar", &[b"dvar", b"bvar"]);
const SCALE: Field = ("modelScale", &[b"usca", b"isca"]);
const LIFE: Field = ("HP", &[b"bhps", b"uhpm", b"ihtp"]);
const TEXTURE_ID: Field = ("texID", &[b"btxi"]);
const TEXTURE: Field = ("texFile", &[b"btxf"]);
const WALKABLE: Field = ("walkable", &[b"bwal"]);
const OCCLUDER_HEIGHT: Field = ("occH", &[b"boch"]);
const FOOTPRINT: Field = ("pathTex", &[b"bptx"]);
const DEAD_FOOTPRINT: Field = ("pathTexDeath", &[b"bptd"]);

/// The cells of the game's destructable table that elevators need.
fn built_in(id: TypeId, column: &str) -> Option<&'static str> {
    Some(match (&id.0, column) {
        (b"DTrx" | b"DTrf", "file") => r"Doodads\Cinematic\ElevatorPuzzle\ElevatorPuzzle",
        (b"DTfx" | b"DTfp", "file") => r"Doodads\Cinematic\FootSwitch\FootSwitch",
        (b"DTep", "file") => r"Doodads\Terrain\LOSBlocker\LOSBlocker",
        (b"DTrx" | b"DTfx", "texFile") => r"ReplaceableTextures\Cliff\Cliff1.tga",
        (b"DTrf" | b"DTfp", "texFile") => r"ReplaceableTextures\Cliff\Cliff0.tga",
        (b"DTrx" | b"DTrf", "pathTex" | "pathTexDeath") => r"PathTextures\8x8Unbuildable.tga",
        (b"DTfx" | b"DTfp", "pathTex" | "pathTexDeath") => r"PathTextures\4x4Unbuildable.tga",
        (b"DTep", "pathTex") => r"PathTextures\16x4ElevatorBlockPath.tga",
        (b"DTep", "pathTexDeath") => r"PathTextures\16x4ElevatorBlockPathDeath.tga",
        (b"DTep", "HP") => "9999",
        (b"DTrx" | b"DTrf" | b"DTfx" | b"DTfp", "HP") => "50",
        (b"DTrx" | b"DTrf" | b"DTfx" | b"DTfp", "texID") => "11",
        (b"DTrx" | b"DTrf" | b"DTfx" | b"DTfp" | b"DTep", "walkable") => "1",
        _ => return None,
    })
}

/// The image that object data binds to a model's replaceable texture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReplaceableTexture {
    /// The replaceable id in the model: 11 for elevators and switches.
    pub id: u32,
    /// The image, as authored. A search path finds the `.blp` of a `.tga`.
    pub path: String,
}

/// What all objects of one type share.
#[derive(Clone, Debug)]
pub struct ObjectType {
    /// Its id.
    pub id: TypeId,
    /// The stock type that it was made from, or its own id.
    pub base: TypeId,
    /// Its sort.
    pub class: Class,
    /// The image for its model's replaceable texture.
    pub texture: Option<ReplaceableTexture>,
    /// Whether units stand on it.
    pub walkable: bool,
    pub(crate) life: f32,
    pub(crate) scale: f32,
    pub(crate) occluder_height: f32,
    pub(crate) footprint: Footprint,
    pub(crate) dead_footprint: Footprint,
    model: Option<String>,
    variations: u32,
}

impl ObjectType {
    /// Whether it is an elevator's deck, or a custom copy of one.
    pub fn is_elevator(&self) -> bool {
        self.class == Class::Destructable && TypeId::ELEVATORS.contains(&self.base)
    }

    /// Whether it is a foot switch, or a custom copy of one.
    pub fn is_switch(&self) -> bool {
        self.class == Class::Destructable && TypeId::SWITCHES.contains(&self.base)
    }

    /// Whether it is an elevator's wall.
    pub fn is_wall(&self) -> bool {
        self.class == Class::Destructable && self.id == TypeId::WALL
    }

    /// The path of a variation's model, if any table gives it.
    pub fn model(&self, variation: u32) -> Option<String> {
        let path = self.model.as_deref()?;
        let stem = match path.rsplit_once('.') {
            Some((stem, extension)) if ["mdl", "mdx"].contains(&&*extension.to_ascii_lowercase()) => stem,
            _ => path,
        };
        Some(if self.variations > 1 {
            format!("{stem}{}.mdx", variation % self.variations)
        } else {
            format!("{stem}.mdx")
        })
    }
}

/// The ground that an object covers when it faces south.
#[derive(Clone, Debug, Default)]
pub(crate) struct Footprint {
    /// How far it reaches east and north of its centre.
    pub reach: Point,
    /// The centres of the cells that it blocks, from its own centre.
    pub blocked: Vec<Point>,
}

impl Footprint {
    const MAX_SIDE: u32 = 256;

    fn new(width: u32, height: u32, blocks: impl Fn(u32) -> bool) -> Option<Self> {
        let reach = Point::new(width as f32 * Pathing::CELL / 2.0, height as f32 * Pathing::CELL / 2.0);
        let from_edge = |cells: u32| (cells as f32 + 0.5) * Pathing::CELL;
        let center = |cell| Point::new(from_edge(cell % width) - reach.x, reach.y - from_edge(cell / width));
        (width.max(height) <= Self::MAX_SIDE).then(|| Self {
            reach,
            blocked: (0..width * height).filter(|&cell| blocks(cell)).map(center).collect(),
        })
    }

    /// Red marks the cells that cannot be walked on.
    fn from_image(search: &SearchPath, path: &str) -> Option<Self> {
        let image = Texture::parse(&search.read(path).ok()??.bytes).ok()?.decode().ok()?;
        Self::new(image.width, image.height, |cell| image.rgba[4 * cell as usize] > 127)
    }

    /// Most of the game's pathing textures are named after their size, like `16x4ElevatorBlockPath`.
    fn from_name(path: &str, solid: bool) -> Option<Self> {
        let name = path.rsplit(['\\', '/']).next()?.to_ascii_lowercase();
        let (width, rest) = name.split_once('x')?;
        let (height, sort) = rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit())?);
        let blocks = solid && !sort.starts_with("unbuildable");
        Self::new(width.parse().ok()?, height.parse().ok()?, |_| blocks)
    }
}

#[derive(Debug, Default)]
struct Data {
    tables: [Vec<Table>; 4],
    changes: [HashMap<TypeId, Changes>; 4],
    search: SearchPath,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Catalog {
    data: Arc<Data>,
    types: HashMap<(Option<Class>, TypeId), Arc<ObjectType>>,
}

pub(crate) fn read_table(search: &SearchPath, name: &str) -> Result<Table, Error> {
    let Some(found) = search.read(name)? else { return Ok(Table::default()) };
    Table::parse(&found.bytes)
        .map_err(|error| Error::Damaged { file: found.origin.to_string(), problem: error.to_string() })
}

impl Catalog {
    pub fn load(
        search: &SearchPath,
        changes: [HashMap<TypeId, Changes>; 4],
        warnings: &mut Vec<String>,
    ) -> Self {
        let mut read =
            |name: &&str| read_table(search, name).map_err(|error| warnings.push(error.to_string())).ok();
        let tables = Class::ALL.map(|class| class.tables().iter().filter_map(&mut read).collect());
        Self { data: Arc::new(Data { tables, changes, search: search.clone() }), types: HashMap::new() }
    }

    pub fn get(&mut self, class: Class, id: TypeId) -> Arc<ObjectType> {
        Arc::clone(self.types.entry((Some(class), id)).or_insert_with(|| self.data.describe(class, id)))
    }

    /// The type of a placement, which does not say whether it is a doodad or a destructable.
    pub fn scenery(&mut self, id: TypeId) -> Arc<ObjectType> {
        let data = &self.data;
        Arc::clone(self.types.entry((None, id)).or_insert_with(|| {
            let known = [Class::Destructable, Class::Doodad].into_iter().find(|&class| {
                data.changes[class as usize].contains_key(&id) || data.rows(class, id).next().is_some()
            });
            // The second letter of a stock destructable's id is T.
            data.describe(
                known.unwrap_or(if id.0[1] == b'T' { Class::Destructable } else { Class::Doodad }),
                id,
            )
        }))
    }
}

impl Data {
    fn rows(&self, class: Class, id: TypeId) -> impl Iterator<Item = riser_assets::Row<'_>> {
        self.tables[class as usize]
            .iter()
            .filter_map(move |table| table.row(id.0))
            .filter(move |row| row.key() == id.0)
    }

    fn describe(&self, class: Class, id: TypeId) -> Arc<ObjectType> {
        let changes = self.changes[class as usize].get(&id);
        let base = changes.map_or(id, |changes| changes.base);
        let text = |(column, ids): Field| {
            let changed =
                changes.and_then(|changes| ids.iter().find_map(|id| changes.fields.get(*id)).cloned());
            let text =
                changed.or_else(|| self.rows(class, base).find_map(|row| row.text(column)).map(Into::into));
            text.or_else(|| built_in(base, column).map(Into::into))
                .filter(|text| !["", "_", "-", "none"].contains(&text.trim()))
        };
        let number = |field| text(field).and_then(|text| text.trim().parse::<f32>().ok());
        let walkable = number(WALKABLE) == Some(1.0) && class == Class::Destructable;
        let footprint = |field, solid| {
            let path = text(field).filter(|_| class == Class::Destructable)?;
            Footprint::from_image(&self.search, &path).or_else(|| Footprint::from_name(&path, solid))
        };
        let texture = |id, path: String| ReplaceableTexture {
            id,
            path: if path.contains('.') { path } else { path + ".blp" },
        };
        // Older tables give a folder and a bare name, and a model lies in a folder of its own name.
        let model = text(MODEL).map(|file| match text(FOLDER) {
            Some(folder) if !file.contains(['\\', '.']) => format!(r"{folder}\{file}\{file}"),
            _ => file,
        });
        Arc::new(ObjectType {
            id,
            base,
            class,
            texture: number(TEXTURE_ID).zip(text(TEXTURE)).map(|(id, path)| texture(id as u32, path)),
            walkable,
            life: number(LIFE).filter(|&life| life >= 1.0).unwrap_or(100.0),
            scale: number(SCALE).unwrap_or(1.0),
            occluder_height: number(OCCLUDER_HEIGHT).unwrap_or(0.0),
            footprint: footprint(FOOTPRINT, !walkable || base == TypeId::WALL).unwrap_or_default(),
            dead_footprint: footprint(DEAD_FOOTPRINT, false).unwrap_or_default(),
            model,
            variations: number(VARIATIONS).map_or(1, |count| count as u32),
        })
    }
}
