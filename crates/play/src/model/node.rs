use std::collections::BTreeMap;

use glam::{Quat, Vec3};
use riser_mdx::{NodeFlags, NodeKind, ObjectId, Track};

use super::{Compiler, Tint, Warning};
use crate::track::{Slot, Tracks};

/// A place in [`Model::nodes`](super::Model::nodes), which is not the node's object id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeIndex(pub(crate) u32);

impl NodeIndex {
    /// The place as an index.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A joint of the skeleton.
#[derive(Clone, Debug)]
pub struct Node {
    /// Its name, for display. Names are not unique.
    pub name: String,
    /// Its object id in the file.
    pub id: ObjectId,
    /// What it is.
    pub kind: NodeKind,
    /// Always earlier in the list.
    pub parent: Option<NodeIndex>,
    /// Where it rests, in model space.
    pub pivot: Vec3,
    /// How it inherits and faces the viewer.
    pub flags: NodeFlags,
    /// `None` if it only follows its parent.
    pub(crate) motion: Option<Motion>,
    /// An alpha that switches it and its subtree off at 0.
    pub(crate) gate: Option<Slot<f32>>,
}

/// The slots of a translation, a rotation and a scale.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Motion {
    pub translation: Slot<Vec3>,
    pub rotation: Slot<Quat>,
    pub scaling: Slot<Vec3>,
}

impl Motion {
    pub(super) fn new(
        tracks: &mut Tracks,
        translation: &Option<Track<[f32; 3]>>,
        rotation: &Option<Track<[f32; 4]>>,
        scaling: &Option<Track<[f32; 3]>>,
    ) -> Self {
        Self {
            translation: tracks.add(translation.as_ref(), Vec3::ZERO, Vec3::from),
            rotation: tracks.add(rotation.as_ref(), Quat::IDENTITY, Quat::from_array),
            scaling: tracks.add(scaling.as_ref(), Vec3::ONE, Vec3::from),
        }
    }
}

/// The flags that change how a node's frame comes from its parent's.
pub(crate) const FRAME_FLAGS: NodeFlags = NodeFlags::from_bits_retain(0xff);

/// The nodes in playing order, and the ways to find one.
pub(super) struct Tree {
    pub nodes: Vec<Node>,
    /// In the order of [`Document::nodes`](riser_mdx::Document::nodes).
    in_file_order: Vec<NodeIndex>,
    by_id: BTreeMap<ObjectId, usize>,
}

impl Tree {
    /// The first node with this object id.
    pub fn find(&self, id: ObjectId) -> Option<NodeIndex> {
        self.by_id.get(&id).map(|&place| self.in_file_order[place])
    }

    /// Each of the document's `records` of one kind, with its node.
    pub fn pair<'a, T>(&self, kind: NodeKind, records: &'a [T]) -> impl Iterator<Item = (NodeIndex, &'a T)> {
        self.in_file_order
            .iter()
            .copied()
            .filter(move |node| self.nodes[node.index()].kind == kind)
            .zip(records)
    }
}

impl Compiler<'_> {
    pub(super) fn tree(&mut self, tints: &[Tint]) -> Tree {
        let document = self.document;
        let stored: Vec<_> = document.nodes().collect();
        let by_id: BTreeMap<_, _> =
            stored.iter().enumerate().rev().map(|(place, (_, node))| (node.id, place)).collect();
        let mut parents: Vec<_> = stored.iter().map(|(_, node)| self.parent(node, &by_id)).collect();
        let order = parents_first(&mut parents, |place| {
            self.warnings.push(Warning::ParentLoop { node: stored[place].1.name.to_string() });
        });
        let mut in_file_order = vec![NodeIndex(0); stored.len()];
        for (index, &place) in (0..).zip(&order) {
            in_file_order[place] = NodeIndex(index);
        }

        let nodes = order.iter().map(|&place| {
            let (kind, node) = stored[place];
            let moves = node.translation.is_some() || node.rotation.is_some() || node.scaling.is_some();
            // Bones come first in the file's order.
            let gated = document
                .bones
                .get(place)
                .filter(|bone| bone.geoset.is_some_and(|id| id.index() < document.geosets.len()));
            Node {
                name: node.name.to_string(),
                id: node.id,
                kind,
                parent: parents[place].map(|parent| in_file_order[parent]),
                pivot: Some(Vec3::from(document.pivot(node.id)))
                    .filter(|pivot| pivot.is_finite())
                    .unwrap_or_default(),
                flags: node.flags,
                motion: (moves || node.flags.intersects(FRAME_FLAGS))
                    .then(|| Motion::new(&mut self.tracks, &node.translation, &node.rotation, &node.scaling)),
                gate: gated.and_then(|bone| tints.get(bone.geoset_animation?.index())).map(|tint| tint.alpha),
            }
        });
        Tree { nodes: nodes.collect(), in_file_order, by_id }
    }

    fn parent(&mut self, node: &riser_mdx::Node, by_id: &BTreeMap<ObjectId, usize>) -> Option<usize> {
        let found = by_id.get(&node.parent.filter(|&parent| parent != node.id)?).copied();
        if found.is_none() {
            self.warnings.push(Warning::MissingParent { node: node.name.to_string() });
        }
        found
    }
}

/// An order in which each node follows its parent. Each loop is cut, and reported by the node made a root.
fn parents_first(parents: &mut [Option<usize>], mut cut: impl FnMut(usize)) -> Vec<usize> {
    let mut order = Vec::with_capacity(parents.len());
    // The walk that first met each node.
    let mut met_in = vec![None; parents.len()];
    for walk in 0..parents.len() {
        let (start, mut next) = (order.len(), Some(walk));
        while let Some(node) = next.filter(|&node| met_in[node].is_none()) {
            met_in[node] = Some(walk);
            order.push(node);
            next = parents[node];
            if next.is_some_and(|parent| met_in[parent] == Some(walk)) {
                parents[node] = None;
                cut(node);
            }
        }
        order[start..].reverse();
    }
    order
}
