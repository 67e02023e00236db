use std::time::Duration;

use eframe::egui::{ComboBox, Grid, Ui};
use riser::{
    Format, LevelFile, LevelPlayer, LevelShot, Shot,
    doom::{Explanation, Flight, LineId, Profile, Tics, Use, Wishes},
    frame::{Camera, Size},
};

use super::section;
use crate::{
    load::{Options, decoded},
    theater::Panel,
};

pub struct LevelPanel {
    player: LevelPlayer,
    maps: Vec<String>,
    profiles: Vec<Profile>,
    explanation: Explanation,
}

impl LevelPanel {
    pub fn new(file: &LevelFile, stairs: &LevelShot) -> Result<Self, riser::Error> {
        let film = stairs.film(
            file,
            &Shot { size: Size::new(800, 640).unwrap_or_default(), ..Shot::default() },
            Format::Png,
        )?;
        let (level, choice) = (film.scenery().level(), film.choice());
        Ok(Self {
            maps: file.maps(None)?.into_iter().map(Into::into).collect(),
            profiles: Profile::all_for(level, choice.profile.game),
            explanation: level.explain(choice).map_err(|fault| file.blame(fault))?,
            player: decoded(LevelPlayer::new(film)),
        })
    }

    fn line(&self) -> Option<LineId> {
        self.player.film().uses().first().map(|it| it.line)
    }

    /// The same stairs, said in full, so that one choice can change without the others being made anew.
    fn pinned(&self, stairs: &LevelShot) -> LevelShot {
        let mut pinned = LevelShot { map: Some(self.explanation.map.to_string()), ..stairs.clone() };
        pinned.plan.uses = self.player.film().uses().to_vec();
        pinned
    }
}

impl Panel for LevelPanel {
    type Player = LevelPlayer;

    const STEP: Duration = Duration::from_nanos(1_000_000_000 / Tics::PER_SECOND as u64 + 1);

    fn player(&mut self) -> &mut LevelPlayer {
        &mut self.player
    }

    fn framing(&self) -> Camera {
        self.player.film().camera()
    }

    fn inherit(&mut self, old: &mut Self) -> bool {
        (&self.explanation.map, self.line()) == (&old.explanation.map, old.line())
    }

    fn clock(&self) -> String {
        format!("tic {} / {}", self.player.tics().0, self.player.film().last_tic().0)
    }

    fn controls(&mut self, ui: &mut Ui, Options { stairs, .. }: &mut Options) -> bool {
        let Explanation { map, choice, staircases, .. } = &self.explanation;
        ui.add_space(6.0);
        ComboBox::from_label("Map").selected_text(map.as_str()).show_ui(ui, |ui| {
            if let Some(name) =
                self.maps.iter().find(|name| ui.selectable_label(*name == map.as_str(), *name).clicked())
            {
                *stairs = LevelShot { map: Some(name.clone()), ..LevelShot::default() };
            }
        });
        ComboBox::from_label("Engine").selected_text(choice.profile.to_string()).show_ui(ui, |ui| {
            if let Some(it) = self
                .profiles
                .iter()
                .find(|it| ui.selectable_label(**it == choice.profile, it.to_string()).clicked())
            {
                let wishes =
                    Wishes { engine: Some(it.engine), game: Some(it.game), compat: it.compat.clone() };
                *stairs = LevelShot { wishes, ..self.pinned(stairs) };
            }
        });
        section(ui, "Triggers", true, |ui| {
            staircases.is_empty().then(|| ui.weak("This map has no stair triggers."));
            for staircase in staircases {
                let (trigger, steps) = (&staircase.trigger, staircase.steps().count());
                if ui
                    .selectable_label(
                        Some(trigger.line) == self.line(),
                        format!("{}: {}, {steps} steps", trigger.line, trigger.name),
                    )
                    .clicked()
                {
                    *stairs = self.pinned(stairs);
                    stairs.plan.uses = vec![Use { line: trigger.line, tic: Tics(0) }];
                }
            }
        });
        if let Some(staircase) = staircases.iter().find(|it| Some(it.trigger.line) == self.line()) {
            section(ui, "Why it stops", true, |ui| {
                staircase.refusal.iter().for_each(|refusal| _ = ui.label(refusal.to_string()));
                staircase.flights.iter().for_each(|flight| _ = ui.label(flight.stop.to_string()));
                staircase.remarks.iter().for_each(|remark| _ = ui.weak(remark.to_string()));
            });
            section(ui, "Chain", true, |ui| chain(ui, &staircase.flights));
        }
        super::files(ui, self.player.film().report());
        false
    }
}

fn chain(ui: &mut Ui, flights: &[Flight]) {
    Grid::new("chain").striped(true).show(ui, |ui| {
        for heading in ["Sector", "Via line", "From", "To", "Tics"] {
            ui.weak(heading);
        }
        ui.end_row();
        let or_dash = |number: Option<u32>| number.map_or("-".into(), |it| it.to_string());
        for step in flights.iter().flat_map(|flight| &flight.steps) {
            ui.label(step.sector.0.to_string());
            ui.label(or_dash(step.via.map(|line| line.0)));
            ui.label((step.start as f32).to_string());
            ui.label((step.end.unwrap_or(step.target) as f32).to_string());
            ui.label(or_dash(step.tics.map(|tics| tics.0)));
            ui.end_row();
        }
    });
}
