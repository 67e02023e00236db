//! The parts of nodes that have a text form of their own.

use super::{LossKind, Outcome, Parser, Printer, TextField, Word, fields::print_rows, literal::Literal};
use crate::{
    document::*,
    schema::{
        descriptors::*,
        records::{NodeIdentity, NodeTracks},
    },
};

const INHERITED: [Keyword; 3] = ["Translation", "Scaling", "Rotation"];

const NODE_FLAGS: Flags<NodeFlags> = Flags {
    words: &[
        ("Billboarded", NodeFlags::BILLBOARDED),
        ("BillboardedLockX", NodeFlags::BILLBOARDED_LOCK_X),
        ("BillboardedLockY", NodeFlags::BILLBOARDED_LOCK_Y),
        ("BillboardedLockZ", NodeFlags::BILLBOARDED_LOCK_Z),
        ("CameraAnchored", NodeFlags::CAMERA_ANCHORED),
        ("DontInherit { Translation }", NodeFlags::DONT_INHERIT_TRANSLATION),
        ("DontInherit { Scaling }", NodeFlags::DONT_INHERIT_SCALING),
        ("DontInherit { Rotation }", NodeFlags::DONT_INHERIT_ROTATION),
    ],
    aliases: &[
        ("DontInheritTranslation", NodeFlags::DONT_INHERIT_TRANSLATION),
        ("DontInheritScaling", NodeFlags::DONT_INHERIT_SCALING),
        ("DontInheritRotation", NodeFlags::DONT_INHERIT_ROTATION),
    ],
    elsewhere: NodeFlags::from_bits_retain(!COMMON_BITS),
};

/// The flags that any node can have.
const COMMON_BITS: u32 = 0xff;
/// The flags that repeat a node's kind. Above them, the meaning depends on the kind.
const KIND_BITS: u32 = 0x7f00;

impl Base {
    fn own_flags(&self) -> Flags<NodeFlags> {
        Flags { words: self.1, aliases: &[], elsewhere: NodeFlags::from_bits_retain(COMMON_BITS | KIND_BITS) }
    }
}

impl TextField<Node> for Base {
    fn parse_title(&self, node: &mut Node, from: &mut Parser) -> Outcome {
        from.numbering.nodes.push((self.0, false));
        NodeIdentity.parse_title(node, from)
    }

    fn parse(&self, node: &mut Node, word: Word, from: &mut Parser) -> Outcome<bool> {
        if let Some((_, has_id)) = from.numbering.nodes.last_mut() {
            *has_id |= word.is("ObjectId");
        }
        Ok(NodeIdentity.parse(node, word, from)?
            || NodeTracks.parse(node, word, from)?
            || NODE_FLAGS.parse(&mut node.flags, word, from)?
            || self.own_flags().parse(&mut node.flags, word, from)?
            || word.introduces("DontInherit", || {
                from.entries(|from| {
                    from.one_of(&INHERITED).map(|bit| node.flags |= NodeFlags::from_bits_retain(1 << bit))
                })
            })?)
    }

    fn title<'v>(&self, node: &'v Node) -> Option<&'v Name> {
        NodeIdentity.title(node)
    }

    fn print(&self, node: &Node, default: &Node, out: &mut Printer) {
        NodeIdentity.print(node, default, out);
        NODE_FLAGS.print(&node.flags, &default.flags, out);
        self.own_flags().print(&node.flags, &default.flags, out);
        if node.flags.bits() & KIND_BITS != 0 {
            out.lose(LossKind::KindFlags, "");
        }
    }

    fn print_last(&self, node: &Node, out: &mut Printer) {
        NodeTracks.print(node, &Node::default(), out);
    }
}

/// Finds ids for the nodes that have no `ObjectId`, as the only node of an exported model often has not.
#[derive(Default)]
pub struct Numbering {
    /// In file order: each node's kind, and whether it has an id.
    nodes: Vec<(NodeKind, bool)>,
}

impl Numbering {
    /// Hands out the lowest free ids, in file order.
    pub fn finish(&self, document: &mut Document) {
        if self.nodes.iter().all(|&(_, has_id)| has_id) {
            return;
        }
        let mut places: Vec<usize> = (0..self.nodes.len()).collect();
        places.sort_by_key(|&place| self.nodes[place].0);
        let (numbered, mut waiting): (Vec<_>, Vec<_>) =
            places.into_iter().zip(document.nodes_mut()).partition(|&(place, _)| self.nodes[place].1);
        waiting.sort_by_key(|&(place, _)| place);
        let taken: std::collections::BTreeSet<_> = numbered.iter().map(|(_, (_, node))| node.id).collect();
        for ((_, (_, node)), id) in
            waiting.into_iter().zip((0..).map(ObjectId).filter(|id| !taken.contains(id)))
        {
            node.id = id;
        }
    }
}

impl TextField<[Rgb; 3]> for SegmentColors {
    fn parse(&self, colors: &mut [Rgb; 3], word: Word, from: &mut Parser) -> Outcome<bool> {
        word.introduces("SegmentColor", || {
            from.expect(b'{')?;
            for color in colors {
                from.one_of(&["Color"])?;
                *color = swap_red_and_blue(Rgb::parse(from)?);
            }
            from.expect(b'}')
        })
    }

    fn print(&self, colors: &[Rgb; 3], _: &[Rgb; 3], out: &mut Printer) {
        // Unlike all other blocks, this one is followed by a comma in the game's own text.
        out.indent().text("SegmentColor {\n");
        colors.iter().for_each(|&color| out.field("\tColor", &swap_red_and_blue(color)));
        out.flag("}");
    }
}

impl TextField<Event> for EventTrack {
    fn parse(&self, event: &mut Event, word: Word, from: &mut Parser) -> Outcome<bool> {
        Ok(Value("GlobalSeqId").parse(&mut event.global_sequence, word, from)?
            || word.introduces("EventTrack", || {
                let (declared, earlier) = (from.declared()?, event.times.len());
                from.entries(|from| {
                    if from.accept_word("GlobalSeqId") {
                        Literal::parse(from).map(|id| event.global_sequence = id)
                    } else {
                        Millis::parse(from).map(|time| event.times.push(time))
                    }
                })?;
                from.check_count(declared, event.times.len() - earlier);
                Ok(())
            })?)
    }

    fn print(&self, event: &Event, _: &Event, out: &mut Printer) {
        out.block("EventTrack", &[event.times.len()], |out| {
            if event.global_sequence.is_some() {
                out.lose(LossKind::EventGlobalSequence, "");
                out.field("GlobalSeqId", &event.global_sequence);
            }
            event.times.iter().for_each(|time| out.indent().value(time).end());
        });
    }
}

const SHAPES: [Keyword; 4] = ["Box", "Plane", "Sphere", "Cylinder"];

/// A collision shape as text gives it: in parts, which may come in any order.
#[derive(Default)]
struct LooseShape {
    node: Node,
    kind: u32,
    points: Vec<Vec3>,
    radius: f32,
}

struct LooseShapeFields;

super::text_fields!(LooseShapeFields for LooseShape {
    .node => Base(NodeKind::CollisionShape, &[]),
    .kind => Choice { keyword: None, words: &SHAPES, fallback: 0 },
    .points => Vectors("Vertices"),
    .radius => Value("BoundsRadius"),
});

impl super::fields::Entry for ShapeForm {
    fn keyword(&self) -> Keyword {
        "CollisionShape"
    }
}

impl TextField<CollisionShape> for ShapeForm {
    fn parse(&self, whole: &mut CollisionShape, word: Word, from: &mut Parser) -> Outcome<bool> {
        let mut loose = LooseShape::default();
        let found = Block("CollisionShape", LooseShapeFields).parse(&mut loose, word, from)?;
        let LooseShape { node, kind, points, radius } = loose;
        let pair = [0, 1].map(|index| points.get(index).copied().unwrap_or_default());
        let shape = match kind {
            0 => Shape::Box { corners: pair },
            1 => Shape::Plane { corners: pair },
            2 => Shape::Sphere { center: pair[0], radius },
            _ => Shape::Cylinder { ends: pair, radius },
        };
        let (name, (_, kept, kept_radius)) = (SHAPES[kind as usize], shape.parts());
        if !points.is_empty() && points.len() != kept.len() {
            from.warn(
                word.offset,
                format_args!("a {name} has {} vertices, but {} are given", kept.len(), points.len()),
            );
        }
        if kept_radius.is_none() && radius != 0.0 {
            from.warn(word.offset, format_args!("a {name} has no radius; `BoundsRadius` is skipped"));
        }
        *whole = CollisionShape { node, shape };
        Ok(found)
    }

    fn print(&self, whole: &CollisionShape, default: &CollisionShape, out: &mut Printer) {
        let (base, (kind, points, radius)) = (Base(NodeKind::CollisionShape, &[]), whole.shape.parts());
        out.named_block("CollisionShape", Some(&whole.node.name), &[], |out| {
            base.print(&whole.node, &default.node, out);
            out.flag(SHAPES[kind as usize]);
            print_rows("Vertices", &[points.len()], points, out);
            radius.iter().for_each(|radius| out.field("BoundsRadius", radius));
            base.print_last(&whole.node, out);
        });
    }
}
