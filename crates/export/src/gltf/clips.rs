//! One animation for each sequence.

use std::{collections::HashMap, io};

use glam::{Quat, Vec3};
use riser_play::Model;
use serde_json::{Value, json};

use super::{
    bake::{Baked, Sample, Trs},
    container::Container,
    limit,
    rig::Rig,
    turned,
};

const PATHS: [&str; 3] = ["translation", "rotation", "scale"];

pub fn turned_rotation(rotation: Quat) -> [f32; 4] {
    turned(rotation.xyz()).extend(rotation.w).into()
}

/// One part of one of a [`Sample`]'s transforms, and the nodes that follow it.
struct Channel {
    transform: usize,
    part: usize,
    nodes: Vec<usize>,
}

pub fn add(file: &mut Container, model: &Model, baked: &Baked, rig: &Rig) -> io::Result<()> {
    let channels = moving_channels(model, baked, rig);
    let in_each_clip = channels.iter().map(|it| it.nodes.len()).sum::<usize>() + rig.troupes.len();
    limit::CHANNELS.check(in_each_clip * baked.clips.len())?;
    let mut clips: Vec<_> =
        baked.clips.iter().filter_map(|(sequence, samples)| Some(((*sequence)?, samples))).collect();
    clips.sort_by_key(|&(sequence, _)| sequence);
    let mut writer = Writer { file, known: HashMap::new(), samplers: Vec::new(), channels: Vec::new() };
    for (sequence, samples) in clips {
        for Channel { transform, part, nodes } in &channels {
            let kept = needed(samples, *transform, *part);
            let values = kept.iter().map(|sample| sample.transforms[*transform]);
            let output = match *part {
                0 => writer.values(&values.map(|it| turned(it.translation).to_array()).collect::<Vec<_>>()),
                1 => writer.values(&short_way_round(values.map(|it| it.rotation))),
                _ => writer.values(&values.map(|it| turned(it.scale).to_array()).collect::<Vec<_>>()),
            };
            writer.channel(&kept, output, "LINEAR", PATHS[*part], nodes);
        }
        for troupe in &rig.troupes {
            let shown = |sample: &Sample| troupe.geosets.first().is_none_or(|&geoset| sample.shown[geoset]);
            let mut changes: Vec<_> =
                samples.chunk_by(|a, b| shown(a) == shown(b)).map(|run| &run[0]).collect();
            // The last moment gives the clip its length.
            changes.extend(samples.last());
            changes.dedup_by_key(|sample| sample.time);
            let output = writer.values(
                &changes.iter().map(|sample| [f32::from(u8::from(shown(sample))); 3]).collect::<Vec<_>>(),
            );
            writer.channel(&changes, output, "STEP", "scale", &[troupe.root.node]);
        }
        writer.finish_clip(model.sequences()[sequence.index()].name.trim());
    }
    Ok(())
}

/// What leaves its rest in any clip is keyed in all of them, or it would stay as the clip before left it.
fn moving_channels(model: &Model, baked: &Baked, rig: &Rig) -> Vec<Channel> {
    let joints = model.nodes().iter().enumerate().map(|(index, node)| {
        let translation = node.pivot - node.parent.map_or(Vec3::ZERO, |parent| model.node(parent).pivot);
        (
            Trs { translation, ..Trs::IDENTITY },
            rig.troupes.iter().filter_map(|it| Some(it.joints[index]?.node)).collect(),
        )
    });
    let first = &baked.clips[0].1[0].transforms[model.nodes().len()..];
    let cameras = first.iter().zip(&rig.cameras).map(|(&rest, &node)| (rest, vec![node]));
    let mut channels = Vec::new();
    for (transform, (rest, nodes)) in joints.chain(cameras).enumerate() {
        let errors = baked
            .clips
            .iter()
            .flat_map(|(_, samples)| samples)
            .map(|it| it.transforms[transform].errors(rest, rest, 0.0));
        let moves =
            errors.fold([false; 3], |moves, errors| [0, 1, 2].map(|part| moves[part] || errors[part] > 0.1));
        channels.extend((0..3).filter(|&part| moves[part]).map(|part| Channel {
            transform,
            part,
            nodes: Vec::clone(&nodes),
        }));
    }
    channels
}

/// The samples without which a channel would stray, by Douglas and Peucker's halving.
fn needed(samples: &[Sample], transform: usize, part: usize) -> Vec<&Sample> {
    let value = |index: usize| samples[index].transforms[transform];
    let error = |index: usize, from: usize, to: usize| {
        let [passed, span] = [index, to].map(|it| (samples[it].time - samples[from].time).as_secs_f32());
        value(index).errors(value(from), value(to), passed / span.max(1e-6))[part]
    };
    if (1..samples.len()).all(|index| error(index, 0, 0) <= 0.1) {
        return vec![&samples[0]];
    }
    let (mut kept, mut ends) = (vec![0], vec![samples.len() - 1]);
    while let (Some(&from), Some(&to)) = (kept.last(), ends.last()) {
        let worst =
            (from + 1..to).map(|index| (error(index, from, to), index)).max_by(|a, b| a.0.total_cmp(&b.0));
        match worst.filter(|&(error, _)| error > 0.5) {
            // A long, regular wave would be peeled one crest at a time.
            Some(_) if to - from > 512 => ends.push(from.midpoint(to)),
            Some((_, index)) => ends.push(index),
            None => kept.extend(ends.pop()),
        }
    }
    kept.into_iter().map(|index| &samples[index]).collect()
}

/// Some readers interpolate the four numbers as they stand, so each rotation takes the sign nearer to the last.
fn short_way_round(rotations: impl Iterator<Item = Quat>) -> Vec<[f32; 4]> {
    let nearer = |last: &mut Quat, next: Quat| {
        *last = if last.dot(next) < 0.0 { -next } else { next };
        Some(turned_rotation(*last))
    };
    rotations.scan(Quat::IDENTITY, nearer).collect()
}

struct Writer<'a> {
    file: &'a mut Container,
    /// Accessors by their width and content, since most channels hold one of a few constants.
    known: HashMap<(usize, Vec<u32>), usize>,
    samplers: Vec<Value>,
    channels: Vec<Value>,
}

impl Writer<'_> {
    fn values<const N: usize>(&mut self, values: &[[f32; N]]) -> usize {
        let key = (N, values.as_flattened().iter().map(|value| value.to_bits()).collect());
        *self.known.entry(key).or_insert_with(|| {
            if N == 1 { self.file.bounded_accessor(values, None) } else { self.file.accessor(values, None) }
        })
    }

    fn channel(&mut self, keys: &[&Sample], output: usize, interpolation: &str, path: &str, nodes: &[usize]) {
        // Hours into a clip, two milliseconds are the same 32-bit second; glTF wants them apart.
        let rising = |last: &mut f32, key: &&Sample| {
            *last = key.time.as_secs_f32().max(last.next_up());
            Some([*last])
        };
        let input = self.values(&keys.iter().scan(-1.0, rising).collect::<Vec<_>>());
        let sampler = self.samplers.len();
        self.samplers.push(json!({"input": input, "output": output, "interpolation": interpolation}));
        self.channels.extend(
            nodes.iter().map(|node| json!({"sampler": sampler, "target": {"node": node, "path": path}})),
        );
    }

    fn finish_clip(&mut self, name: &str) {
        let mut clip = json!({"name": name});
        (clip["samplers"], clip["channels"]) =
            (std::mem::take(&mut self.samplers).into(), std::mem::take(&mut self.channels).into());
        self.file.add("animations", clip);
    }
}
