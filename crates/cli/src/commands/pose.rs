//! `riser pose`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use riser::{ModelFile, Moment, glam::Vec3};
use serde_json::{Value, json};

use super::Outcome;
use crate::{
    console::{self, number, table},
    options::{Data, Playing},
};

#[derive(Args)]
pub struct Arguments {
    /// A model, or ARCHIVE:inner\path
    model: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    playing: Playing,
    #[command(flatten)]
    data: Data,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let file = ModelFile::open(&self.data.search_path()?, &self.model)?;
        let mut instance = self.playing.moment().instance(&file)?;
        let (events, now, sequence) = (Moment::events_of(&instance), instance.time(), instance.sequence());
        let pose = instance.pose(None);
        let model = pose.model();
        let warnings = file
            .warnings
            .iter()
            .map(ToString::to_string)
            .chain(model.warnings().iter().map(ToString::to_string));
        warnings.for_each(|warning| console::warning(format_args!("{}: {warning}", file.origin)));
        if events.len() == Moment::MOST_EVENTS {
            console::warning(format_args!(
                "{}: only the first {} events are listed",
                file.origin,
                events.len()
            ));
        }

        let sequence = sequence.map(|id| model.sequences()[id.index()].name.trim());
        let mut nodes: Vec<_> = pose.nodes().collect();
        nodes.sort_by_key(|(node, _)| node.id);
        let points = model
            .attachments()
            .iter()
            .map(|it| (model.node(it.node), pose.frame(it.node).translation.into(), pose.shows(it)));
        let events = events
            .into_iter()
            .map(|(time, event, position)| (time, model.node(model.events()[event].node), position));

        if self.json {
            let triple = |vector: Vec3| vector.to_array().map(number);
            let nodes = nodes.iter().map(|(node, frame)| {
                json!({
                    "id": node.id.0, "name": node.name, "kind": format!("{:?}", node.kind),
                    "parent": node.parent.map(|parent| model.node(parent).id.0),
                    "position": triple(frame.translation.into()),
                    "axes": ([frame.x_axis, frame.y_axis, frame.z_axis].map(|axis| triple(axis.into()))),
                })
            });
            let points = points.map(|(node, at, shows)| json!({"id": node.id.0, "name": node.name, "position": triple(at), "visible": shows}));
            let events = events.map(|(time, node, at)| {
                json!({"id": node.id.0, "name": node.name, "time": time.as_millis(), "position": triple(at), "fired": time <= now})
            });
            console::json(&json!({
                "sequence": sequence,
                "time": now.as_secs_f64() * 1e3,
                "nodes": nodes.collect::<Value>(),
                "attachments": points.collect::<Value>(),
                "events": events.collect::<Value>(),
            }))?;
        } else {
            let place = |Vec3 { x, y, z }| format!("{x:9.2} {y:9.2} {z:9.2}");
            let unless = |usual: bool, remark: &str| if usual { String::new() } else { remark.into() };
            let nodes = nodes.iter().map(|(node, frame)| {
                [
                    format!("{:>3}", node.id),
                    node.name.clone(),
                    format!("{:?}", node.kind),
                    place(frame.translation.into()),
                ]
            });
            let points =
                points.map(|(node, at, shows)| [node.name.clone(), place(at), unless(shows, "hidden")]);
            let events = events.map(|(time, node, at)| {
                [
                    format!("{:>6} ms", time.as_millis()),
                    node.name.clone(),
                    place(at),
                    unless(time > now, "fired"),
                ]
            });
            let tables = table("Nodes", nodes)
                + &table("Attachment points", points)
                + &table("Events of this sequence", events);
            console::print(format_args!(
                "{}: {} at {} ms\n{tables}",
                file.origin,
                sequence.unwrap_or("no sequence"),
                now.as_millis()
            ))?;
        }
        Ok(Outcome::Done)
    }
}
