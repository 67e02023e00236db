//! The tree of nodes.

use std::collections::{HashMap, HashSet};

use riser_mdx::{Document, NodeKind, ObjectId};

use super::{
    Inspection,
    part::{self, Part},
    tracks::is_finite,
};
use crate::{Code, counted};

/// For each node in file order, what is wrong with its parent. One node of each loop takes the blame.
pub fn parent_faults(document: &Document) -> Vec<Option<Code>> {
    let nodes: Vec<_> = document.nodes().map(|(_, node)| node).collect();
    let places: HashMap<_, _> =
        nodes.iter().enumerate().rev().map(|(place, node)| (node.id, place)).collect();
    let (mut faults, mut met_in) = (vec![None; nodes.len()], vec![None; nodes.len()]);
    for walk in 0..nodes.len() {
        let mut place = walk;
        while met_in[place].is_none() {
            met_in[place] = Some(walk);
            match nodes[place].parent.map(|parent| places.get(&parent)) {
                None => {}
                Some(None) => faults[place] = Some(Code::MissingParent),
                Some(Some(&parent)) if met_in[parent] == Some(walk) => faults[place] = Some(Code::ParentLoop),
                Some(Some(&parent)) => place = parent,
            }
        }
    }
    faults
}

impl Inspection<'_> {
    pub(super) fn nodes(&mut self) {
        let document = self.document;
        let (count, bones) = (document.nodes().count(), document.bones.len());
        let skinned: HashSet<ObjectId> =
            document.geosets.iter().flat_map(|it| &it.group_bones).copied().collect();
        let parents: HashSet<ObjectId> = document.nodes().filter_map(|(_, node)| node.parent).collect();
        let mut owners = HashMap::new();
        for ((part, node), fault) in part::nodes(document).zip(parent_faults(document)) {
            let (id, is_bone) = (node.id, matches!(part, Part::Node(NodeKind::Bone, _)));
            match (fault, node.parent) {
                (Some(code @ Code::ParentLoop), Some(parent)) => {
                    self.add(
                        code,
                        part.at("Parent"),
                        format_args!("its parent, node {parent}, leads back to it"),
                    );
                }
                (Some(code), Some(parent)) => {
                    self.fold(code, part.at("Parent"), format_args!("there is no node {parent}"));
                }
                _ => {}
            }
            let owner = *owners.entry(id).or_insert(part);
            if owner != part {
                let owner = super::Spot::from(owner).name(document);
                self.fold(Code::DuplicateId, part.at("ObjectId"), format_args!("{owner} has id {id} too"));
            } else if id.index() >= if is_bone { bones } else { count } {
                let has = if is_bone { counted(bones, "bone") } else { counted(count, "node") };
                self.fold(
                    Code::IdOrder,
                    part.at("ObjectId"),
                    format_args!("its id is {id}, in a model of {has}"),
                );
            }
            match document.pivots.get(id.index()) {
                None => {
                    let pivots = counted(document.pivots.len(), "pivot");
                    self.fold(
                        Code::MissingPivot,
                        part,
                        format_args!("its id is {id}, and the model has {pivots}"),
                    );
                }
                Some(pivot) if !is_finite(pivot) => {
                    self.fold(Code::NotFinite, part, "its pivot is not a finite number");
                }
                Some(_) => {}
            }
            // A model needs one bone, even with no mesh.
            if is_bone && bones > 1 && !skinned.contains(&id) && !parents.contains(&id) {
                self.fold(Code::IdleBone, part, "nothing follows it");
            }
        }
    }
}
