//! `war3map.doo`: the doodads and destructables that were placed in the editor.

use super::reader::{Parsed, Reader};
use crate::{Point, Terrain, TypeId};

/// Clear when the script creates the object, so that it can keep it in a variable.
const PLACED_BY_GAME: u8 = 2;

/// The Z that the beta's editor wrote for whatever stands on the terrain.
const ON_THE_GROUND: f32 = -1e6;

/// A doodad or destructable, as the editor placed it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// Its type.
    pub type_id: TypeId,
    /// Which of the type's models it has.
    pub variation: u32,
    /// Where it stands.
    pub at: Point,
    /// The world Z of its foot.
    pub z: f32,
    /// Degrees anticlockwise from east.
    pub facing: f32,
    /// Its size along each axis.
    pub scale: [f32; 3],
    /// Its life, as a percentage.
    pub life: u8,
    /// Whether the script creates it, in which case the game skips this record.
    pub scripted: bool,
}

impl Placement {
    /// A whole object of normal size that faces south, as elevators do.
    pub fn new(type_id: TypeId, at: Point, z: f32) -> Self {
        Self { type_id, variation: 0, at, z, facing: 270.0, scale: [1.0; 3], life: 100, scripted: false }
    }

    /// Patch 1.32 added a skin id to each record and kept the file's version. So the layout that ends where the
    /// file does is taken, and failing that, the one that the map's info suggests.
    pub(super) fn parse_all(file: &mut Reader, expect_skins: bool, ground: &Terrain) -> Parsed<Vec<Self>> {
        file.magic("W3do")?;
        let (version, _subversion) = (file.word()?, file.word()?);
        let attempt = |has_skins| {
            let mut file = file.clone();
            let placements = file.list(|file| Self::parse(file, version, has_skins, ground))?;
            let cliff_doodads = file.word().and_then(|_version| file.list(Reader::bytes::<16>));
            Ok((placements, cliff_doodads.is_ok() && file.remaining() == 0))
        };
        match attempt(expect_skins) {
            Ok((placements, true)) => Ok(placements),
            first => match attempt(!expect_skins) {
                Ok((placements, true)) => Ok(placements),
                _ => first.map(|(placements, _)| placements),
            },
        }
    }

    fn parse(file: &mut Reader, version: u32, has_skin: bool, ground: &Terrain) -> Parsed<Self> {
        let (type_id, variation, at, z) = (file.id()?, file.word()?, file.point()?, file.real()?);
        let (facing, scale) = (file.real()?.to_degrees(), [file.real()?, file.real()?, file.real()?]);
        let z = if z == ON_THE_GROUND { ground.height(at) } else { z };
        file.take(if has_skin { 4 } else { 0 })?;
        let [flags] = file.bytes()?;
        let [life] = if version >= 7 { file.bytes()? } else { [100] };
        if version >= 8 {
            let _item_table = file.word()?;
            let _item_sets = file.list(|set| set.list(Reader::bytes::<8>))?;
        }
        let _editor_id = file.word()?;
        Ok(Self { type_id, variation, at, z, facing, scale, life, scripted: flags & PLACED_BY_GAME == 0 })
    }
}
