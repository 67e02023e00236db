//! The fields that have a binary form of their own.

use super::{
    BinaryField, Decoded, Decoder,
    decoder::Damage,
    fields::decode_all_tracks,
    stored::{Stored, append_count, append_measured},
};
use crate::{
    document::*,
    schema::{
        descriptors::*,
        records::{NodeIdentity, NodeTracks},
    },
};

impl Base {
    /// The flag with which a file repeats the node's kind.
    fn kind_flag(&self) -> NodeFlags {
        NodeFlags::from_bits_retain(match self.0 {
            NodeKind::Helper => 0,
            NodeKind::Bone => 0x100,
            NodeKind::Light => 0x200,
            NodeKind::Event => 0x400,
            NodeKind::Attachment => 0x800,
            NodeKind::ModelEmitter | NodeKind::ParticleEmitter => 0x1000,
            NodeKind::CollisionShape => 0x2000,
            NodeKind::Ribbon => 0x4000,
        })
    }
}

impl BinaryField<Node> for Base {
    fn decode(&self, node: &mut Node, from: &mut Decoder) -> Decoded {
        from.measured(|from| {
            NodeIdentity.decode(node, from)?;
            node.flags = from.value::<NodeFlags>()? ^ self.kind_flag();
            decode_all_tracks(&NodeTracks, node, from)
        })
    }

    fn encode(&self, node: &Node, out: &mut Vec<u8>) {
        append_measured(out, 4, |out| {
            NodeIdentity.encode(node, out);
            (node.flags ^ self.kind_flag()).append_to(out);
            NodeTracks.encode_tracks(node, out);
        });
    }
}

impl BinaryField<Sequence> for Interval {
    fn decode(&self, sequence: &mut Sequence, from: &mut Decoder) -> Decoded {
        (sequence.start, sequence.end) = (from.value()?, from.value()?);
        Ok(())
    }

    fn encode(&self, sequence: &Sequence, out: &mut Vec<u8>) {
        sequence.start.append_to(out);
        sequence.end.append_to(out);
    }
}

impl BinaryField<Geoset> for Faces {
    fn decode(&self, geoset: &mut Geoset, from: &mut Decoder) -> Decoded {
        let mut numbers = |mark| {
            from.expect(mark)?;
            let count = from.value()?;
            Ok(from.items(count, u32::SIZE)?.chunks_exact(u32::SIZE).map(u32::load))
        };
        let (primitives, counts) = (numbers(b"PTYP")?, numbers(b"PCNT")?);
        if primitives.len() != counts.len() {
            from.warn(from.offset(), "PTYP and PCNT differ in length; the surplus is ignored");
        }
        let run = |(code, index_count): (u32, u32)| PrimitiveRun { primitive: code.into(), index_count };
        geoset.runs = primitives.zip(counts).map(run).collect();
        Array(b"PVTX").decode(&mut geoset.indices, from)?;
        from.irregular |= !geoset.exact_runs().eq(geoset.runs.iter().copied());
        Ok(())
    }

    fn encode(&self, geoset: &Geoset, out: &mut Vec<u8>) {
        let count = geoset.exact_runs().count();
        out.extend_from_slice(b"PTYP");
        append_count(count, out);
        geoset.exact_runs().for_each(|run| u32::from(run.primitive).append_to(out));
        out.extend_from_slice(b"PCNT");
        append_count(count, out);
        geoset.exact_runs().for_each(|run| run.index_count.append_to(out));
        Array(b"PVTX").encode(&geoset.indices, out);
    }
}

impl BinaryField<GeosetAnimation> for Tint {
    fn decode(&self, animation: &mut GeosetAnimation, from: &mut Decoder) -> Decoded {
        self.0.decode(&mut animation.color, from)
    }

    fn decode_tracks(&self, animation: &mut GeosetAnimation, from: &mut Decoder) -> Decoded {
        self.0.decode_tracks(&mut animation.color, from)
    }

    fn encode(&self, animation: &GeosetAnimation, out: &mut Vec<u8>) {
        self.0.encode(&animation.color, out);
    }

    fn encode_tracks(&self, animation: &GeosetAnimation, out: &mut Vec<u8>) {
        self.0.encode_tracks(&animation.color, out);
    }
}

impl BinaryField<Event> for EventTrack {
    fn decode(&self, event: &mut Event, from: &mut Decoder) -> Decoded {
        if !from.accept(b"KEVT") {
            from.irregular = true;
            return Ok(());
        }
        let count = from.value()?;
        event.global_sequence = from.value()?;
        from.values(count).map(|times| event.times = times)
    }

    fn encode(&self, event: &Event, out: &mut Vec<u8>) {
        out.extend_from_slice(b"KEVT");
        append_count(event.times.len(), out);
        event.global_sequence.append_to(out);
        out.extend_from_slice(bytemuck::cast_slice(&event.times));
    }
}

impl BinaryField<Shape> for ShapeForm {
    fn decode(&self, shape: &mut Shape, from: &mut Decoder) -> Decoded {
        *shape = match from.value()? {
            0 => Shape::Box { corners: from.value()? },
            1 => Shape::Plane { corners: from.value()? },
            2 => Shape::Sphere { center: from.value()?, radius: from.value()? },
            3 => Shape::Cylinder { ends: from.value()?, radius: from.value()? },
            kind => return Err(Damage::ShapeKind(kind)),
        };
        Ok(())
    }

    fn encode(&self, shape: &Shape, out: &mut Vec<u8>) {
        let (kind, points, radius) = shape.parts();
        kind.append_to(out);
        out.extend_from_slice(bytemuck::cast_slice(points));
        out.extend_from_slice(bytemuck::cast_slice(radius.as_slice()));
    }
}
