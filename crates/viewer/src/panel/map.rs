use std::time::Duration;

use eframe::egui::{Grid, RichText, ScrollArea, TextWrapMode, Ui};
use riser::{
    MapPlayer, Player,
    frame::{Camera, Frame, Size},
    glam::Vec2,
    scene::Report,
    warcraft::ElevatorTrigger,
};

use super::section;
use crate::{load::Options, theater::Panel};

pub struct MapPanel {
    player: MapPlayer,
    triggers: Vec<ElevatorTrigger>,
    marks: Vec<(Duration, String)>,
    report: Report,
}

impl MapPanel {
    pub fn new(player: MapPlayer) -> Self {
        Self { triggers: player.triggers(), marks: player.marks(), report: player.report(), player }
    }

    /// Catches up with something that was done to the map.
    fn refresh(&mut self, outcome: Result<(), riser::Error>) {
        (self.marks, self.report) = (self.player.marks(), self.player.report());
        outcome.unwrap_or_else(|error| self.report.warn(error));
    }

    fn triggers(&mut self, ui: &mut Ui) {
        let mut chosen = None;
        for trigger in &self.triggers {
            ui.horizontal_wrapped(|ui| {
                if ui.button(&trigger.name).on_hover_text("Run its actions now").clicked() {
                    chosen = Some(trigger.name.clone());
                }
                trigger.causes.iter().for_each(|cause| _ = ui.weak(cause.to_string()));
            });
        }
        if let Some(name) = chosen {
            let outcome = self.player.fire(&name);
            self.refresh(outcome);
        }
        ui.weak(if self.triggers.is_empty() {
            "No trigger moves an elevator."
        } else {
            "Or click a plate in the view."
        });
    }

    fn timeline(&mut self, ui: &mut Ui) {
        let height = ui.spacing().interact_size.y;
        ScrollArea::vertical().max_height(200.0).show_rows(ui, height, self.marks.len(), |ui, rows| {
            ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
            for (time, what) in &self.marks[rows] {
                let text = RichText::new(format!("{:.2} s  {what}", time.as_secs_f32()));
                let text = if *time > self.player.time() { text.weak() } else { text };
                ui.selectable_label(false, text).clicked().then(|| self.player.seek(*time));
            }
        });
    }
}

impl Panel for MapPanel {
    type Player = MapPlayer;

    const STEP: Duration = Duration::from_millis(50);

    fn player(&mut self) -> &mut MapPlayer {
        &mut self.player
    }

    fn framing(&self) -> Camera {
        self.player.camera(Size::new(800, 640).unwrap_or_default())
    }

    fn inherit(&mut self, old: &mut Self) -> bool {
        self.player.show_pathing(old.player.shows_pathing());
        let outcome = self.player.replay(old.player.scenario().clone());
        self.refresh(outcome);
        true
    }

    fn marks(&self) -> &[(Duration, String)] {
        &self.marks
    }

    fn clock(&self) -> String {
        format!("{:.2} / {:.0} s", self.player.time().as_secs_f32(), self.player.length().as_secs_f32())
    }

    fn click(&mut self, frame: &Frame, pixel: Vec2) {
        if self.player.press(frame, pixel) {
            self.refresh(Ok(()));
        }
    }

    fn controls(&mut self, ui: &mut Ui, _: &mut Options) -> bool {
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            if ui.button("Reset").on_hover_text("Forget what was set off").clicked() {
                self.player.reset();
                self.refresh(Ok(()));
            }
            let mut pathing = self.player.shows_pathing();
            ui.checkbox(&mut pathing, "Pathing");
            self.player.show_pathing(pathing);
        });
        section(ui, "Triggers", true, |ui| self.triggers(ui));
        section(ui, "Timeline", true, |ui| self.timeline(ui));
        section(ui, "Decks", true, |ui| {
            table(
                ui,
                self.player.decks().iter().map(|deck| {
                    [deck.at.to_string(), format!("level {}, height {}", deck.level.number(), deck.height)]
                }),
            );
        });
        section(ui, "Walls", false, |ui| {
            let state = |closed| if closed { "closed" } else { "open" }.into();
            table(ui, self.player.walls().iter().map(|wall| [wall.at.to_string(), state(wall.closed)]));
        });
        super::files(ui, &self.report);
        false
    }
}

fn table(ui: &mut Ui, rows: impl Iterator<Item = [String; 2]>) {
    Grid::new("table").striped(true).show(ui, |ui| {
        for [place, state] in rows {
            ui.label(place);
            ui.label(state);
            ui.end_row();
        }
    });
}
