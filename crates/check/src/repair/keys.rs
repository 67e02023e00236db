//! Repairs of keys.

use riser_mdx::NodeKind;

use super::Workshop;
use crate::{
    counted,
    model::{
        keys::Timeline,
        part::{Part, Spot},
        tracks::{self, AnyTrack},
    },
};

pub fn sort(shop: &mut Workshop) {
    let mut sorted = Vec::new();
    tracks::each_mut(shop.document, |spot, track| {
        let times = track.times();
        if !times.is_sorted() {
            let mut order: Vec<_> = (0..times.len()).collect();
            order.sort_by_key(|&key| times[key]);
            track.keep(&order);
            sorted.push(spot);
        }
    });
    for (index, event) in shop.document.events.iter_mut().enumerate().filter(|(_, it)| !it.times.is_sorted())
    {
        event.times.sort();
        sorted.push(Part::Node(NodeKind::Event, index).into());
    }
    sorted.into_iter().for_each(|spot| shop.did(spot, "sorted the keys"));
}

pub fn drop_dead(shop: &mut Workshop) {
    drop_keys(shop, |timeline, _, track| timeline.dead_keys(track, &track.times()));
}

pub fn drop_redundant(shop: &mut Workshop) {
    drop_keys(shop, |timeline, spot, track| timeline.redundant_keys(spot, track, &track.times()));
}

fn drop_keys(shop: &mut Workshop, choose: impl Fn(&Timeline, Spot, &dyn AnyTrack) -> Vec<usize>) {
    let (timeline, mut thinned) = (Timeline::of(shop.document), Vec::new());
    tracks::each_mut(shop.document, |spot, track| {
        let doomed = choose(&timeline, spot, track);
        if !doomed.is_empty() {
            let kept: Vec<_> =
                (0..track.times().len()).filter(|key| doomed.binary_search(key).is_err()).collect();
            track.keep(&kept);
            thinned.push((spot, doomed.len()));
        }
    });
    thinned
        .into_iter()
        .for_each(|(spot, count)| shop.did(spot, format_args!("removed {}", counted(count, "key"))));
}
