//! Plain models of the parts of an elevator puzzle, for when the game's are not to be had.

use std::{
    f32::consts::{SQRT_2, TAU},
    sync::{Arc, LazyLock},
};

use glam::{Vec2, Vec3};
use riser_assets::SearchPath;
use riser_frame::{Image, Size, Texture};
use riser_mdx::Document;
use riser_play::Rules;
use riser_warcraft::{Class, DECK_HEIGHTS, Level, Object, STAND_IN_CLIP_LENGTH};

use crate::{Asset, Loader};

/// The replaceable id of a deck's and a switch's surface, as in the game's models.
pub(super) const SURFACE: u32 = 11;

/// An amber plate with a rim and four panels, for that surface when object data's image is missing.
pub(super) static PLATE: LazyLock<Arc<Texture>> = LazyLock::new(|| {
    const SIDE: Size = Size::new(64, 64).unwrap();
    Arc::new(Texture::new(Image::from_fn(SIDE, |x, y| {
        let from_edge = [x, y].map(|along| along.min(SIDE.width() - 1 - along));
        match (from_edge[0].min(from_edge[1]), from_edge.contains(&31)) {
            (0, _) | (5, _) => [0x8a, 0x58, 0x1c, 255],
            (1..5, _) | (_, true) => [0xc9, 0x86, 0x2b, 255],
            _ => [0xe6, 0xa6, 0x42, 255],
        }
    })))
});

const STONE: Paint = Paint::Solid([0.36, 0.39, 0.47]);
const STEEL: Paint = Paint::Solid([0.82, 0.84, 0.88]);
const RED: [f32; 3] = [0.95, 0.22, 0.2];

/// A model that Riser draws in place of a missing one. Each is one stack of prisms on a bone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StandIn {
    /// An elevator with all nine clips, whose top rests at [`DECK_HEIGHTS`].
    Deck,
    /// A foot switch, which sinks as it dies.
    Switch,
    /// A red barrier, which shows only while it is alive.
    Wall,
    /// A pawn in its owner's colour.
    Unit,
}

#[derive(Clone, Copy)]
enum Paint {
    Surface,
    Team,
    Solid([f32; 3]),
    Glass([f32; 3]),
}

/// An upright prism, which may taper.
struct Prism {
    sides: u8,
    /// How far its foot reaches along X and Y.
    reach: Vec2,
    /// The size of its top, as a share of its foot's.
    taper: f32,
    heights: [f32; 2],
    paint: Paint,
}

/// A clip in which the bone goes evenly from one height and scale to another.
struct Motion {
    name: &'static str,
    heights: [f32; 2],
    scales: [f32; 2],
    millis: u128,
}

impl StandIn {
    /// The one for an object, if its kind has one.
    pub fn of(object: &Object) -> Option<Self> {
        match &object.kind {
            kind if kind.is_elevator() => Some(Self::Deck),
            kind if kind.is_switch() => Some(Self::Switch),
            kind if kind.is_wall() => Some(Self::Wall),
            kind => (kind.class == Class::Unit).then_some(Self::Unit),
        }
    }

    /// Its model, ready to play.
    pub fn asset(self) -> Arc<Asset> {
        static ALL: LazyLock<[Arc<Asset>; 4]> = LazyLock::new(|| {
            let mut loader = Loader::new(SearchPath::default(), Rules::GAME);
            [StandIn::Deck, StandIn::Switch, StandIn::Wall, StandIn::Unit].map(|it| {
                loader.load(&Document::read(it.text().as_bytes()).expect("stand-ins are valid MDL").document)
            })
        });
        ALL[self as usize].clone()
    }

    fn prisms(self) -> Vec<Prism> {
        let block = |x: f32, y: f32, heights, paint| Prism {
            sides: 4,
            reach: Vec2::new(x, y) * SQRT_2,
            taper: 1.0,
            heights,
            paint,
        };
        let round = |radius, taper, heights, paint| Prism {
            sides: 12,
            reach: Vec2::splat(radius),
            taper,
            heights,
            paint,
        };
        match self {
            Self::Deck => vec![
                block(128.0, 128.0, [-24.0, 0.0], Paint::Surface),
                block(104.0, 104.0, [-288.0, -24.0], STONE),
            ],
            Self::Switch => vec![
                block(52.0, 52.0, [0.0, 20.0], Paint::Surface),
                Prism { taper: 0.88, ..block(68.0, 68.0, [0.0, 17.0], STONE) },
            ],
            Self::Wall => vec![
                block(5.0, 128.0, [72.0, 80.0], Paint::Solid(RED)),
                block(2.0, 128.0, [0.0, 72.0], Paint::Glass(RED)),
            ],
            Self::Unit => vec![
                round(36.0, 0.9, [0.0, 10.0], STEEL),
                round(28.0, 0.45, [10.0, 74.0], Paint::Team),
                round(24.0, 0.7, [74.0, 82.0], Paint::Team),
                round(11.0, 1.7, [82.0, 96.0], STEEL),
                round(18.7, 0.5, [96.0, 114.0], STEEL),
            ],
        }
    }

    fn motions(self) -> Vec<Motion> {
        const BRISK: u128 = 250;
        let motion = |name, heights, scales| Motion { name, heights, scales, millis: BRISK };
        let lifetime = |dead_height, dead_scale| {
            vec![
                motion("stand", [0.0; 2], [1.0; 2]),
                motion("death", [0.0, dead_height], [1.0, dead_scale]),
                motion("birth", [dead_height, 0.0], [dead_scale, 1.0]),
            ]
        };
        let levels = || Level::ALL.into_iter().zip(DECK_HEIGHTS);
        let rides = levels().flat_map(|(from, start)| {
            levels().map(move |(to, end)| Motion {
                millis: STAND_IN_CLIP_LENGTH.as_millis(),
                ..motion(from.clip_to(to), [start, end], [1.0; 2])
            })
        });
        match self {
            Self::Deck => rides.collect(),
            Self::Switch => lifetime(-16.0, 1.0),
            Self::Wall | Self::Unit => lifetime(0.0, 0.0),
        }
    }

    fn text(self) -> String {
        let (mut clips, mut heights, mut scales) = (String::new(), String::new(), String::new());
        for (start, motion) in (0..).step_by(10_000).zip(self.motions()) {
            let (name, end) = (motion.name, start + motion.millis);
            let once = if name.starts_with("stand") { "" } else { "NonLooping," };
            clips +=
                &format!(r#"Anim "{name}" {{ Interval {{ {start}, {end} }}, {once} BoundsRadius 640 }}"#);
            // The last pose is reached early, since a clip that has ended is sampled just before its end.
            for (time, pose) in [(start, 0), (end - 2, 1), (end, 1)] {
                let (height, scale) = (motion.heights[pose], motion.scales[pose]);
                heights += &format!("{time}: {{ 0, 0, {height} }},");
                scales += &format!("{time}: {{ {scale}, {scale}, {scale} }},");
            }
        }
        let geosets: String = (0..).zip(self.prisms()).map(|(id, prism)| prism.text(id)).collect();
        format!(
            r#"Version {{ FormatVersion 800 }} Sequences {{ {clips} }}
            Textures {{ Bitmap {{ ReplaceableId {SURFACE} }} Bitmap {{ ReplaceableId 1 }} Bitmap {{ Image "" }} }}
            Materials {{
                Material {{ Layer {{ static TextureID 0 }} }}
                Material {{ Layer {{ static TextureID 1 }} }}
                Material {{ Layer {{ static TextureID 2 }} }}
                Material {{ Layer {{ FilterMode Blend, Unshaded, static TextureID 2, static Alpha 0.4 }} }}
            }}
            {geosets}
            Bone "root" {{ Translation {{ Linear, {heights} }} Scaling {{ Linear, {scales} }} }}
            PivotPoints {{ {{ 0, 0, 0 }} }}"#
        )
    }
}

impl Prism {
    fn triangles(&self) -> Vec<[Vec3; 3]> {
        let [bottom, top] = self.heights;
        let edge = |side: u8| {
            let foot = Vec2::from_angle((f32::from(side) + 0.5) * TAU / f32::from(self.sides)) * self.reach;
            [foot.extend(bottom), (foot * self.taper).extend(top)]
        };
        let faces = (0..self.sides).map(|side| [edge(side), edge((side + 1) % self.sides)]);
        faces.flat_map(|[[a, b], [c, d]]| [[a, c, d], [a, d, b], [b, d, Vec3::Z * top]]).collect()
    }

    fn text(&self, id: u32) -> String {
        let triangles = self.triangles();
        let each = |item: &dyn Fn(usize, Vec3) -> String| {
            let items =
                triangles.as_flattened().iter().enumerate().map(|(index, &corner)| item(index, corner));
            items.collect::<Vec<_>>().join(", ")
        };
        let vector = |Vec3 { x, y, z }| format!("{{ {x}, {y}, {z} }}");
        let vertices = each(&|_, corner| vector(corner));
        let normals = each(&|index, _| {
            let [a, b, c] = triangles[index / 3];
            vector((b - a).cross(c - a).normalize())
        });
        let uvs = each(&|_, corner| {
            let Vec2 { x, y } = corner.truncate() / self.reach / SQRT_2 + 0.5;
            format!("{{ {x}, {y} }}")
        });
        let (groups, faces) = (each(&|_, _| "0".into()), each(&|index, _| index.to_string()));
        let (material, [red, green, blue]) = match self.paint {
            Paint::Surface => (0, [1.0; 3]),
            Paint::Team => (1, [1.0; 3]),
            Paint::Solid(color) => (2, color),
            Paint::Glass(color) => (3, color),
        };
        format!(
            "Geoset {{ Vertices {{ {vertices} }} Normals {{ {normals} }} TVertices {{ {uvs} }}
                VertexGroup {{ {groups} }} Groups {{ Matrices {{ 0 }} }} Faces {{ Triangles {{ {{ {faces} }} }} }}
                MaterialID {material} }}
            GeosetAnim {{ static Color {{ {blue}, {green}, {red} }}, GeosetId {id} }}"
        )
    }
}
