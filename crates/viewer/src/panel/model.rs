use std::{collections::BTreeSet, time::Duration};

use eframe::egui::{Color32, ComboBox, DragValue, Key, RichText, Slider, Ui};
use riser::{
    ModelFile, ModelPlayer, Player,
    assets::Origin,
    frame::{Camera, Fog, Frame},
    glam::{Vec2, Vec3},
    play::{Hit, Rules, SequenceId, Target},
    scene::{Report, Stage, Team},
};

use super::section;
use crate::{
    load::Options,
    theater::{Panel, pressed},
};

const MOST_COPIES: u32 = 10_000;

pub struct ModelPanel {
    player: ModelPlayer,
    report: Report,
    summary: String,
    events: Vec<(Duration, String)>,
    light: Light,
    point: String,
    #[cfg(feature = "sound")]
    speaker: crate::speaker::Speaker,
}

/// The sun and the fog, as the sliders have them.
#[derive(Clone, Copy)]
struct Light {
    /// In degrees, round from the model's front and up from the ground.
    sun: Vec2,
    intensity: f32,
    ambient: f32,
    fog: f32,
    fog_color: [f32; 3],
}

impl ModelPanel {
    pub fn new(player: ModelPlayer, file: &ModelFile) -> Self {
        let (counts, towards) = (file.document.counts(), Stage::SUN_DIRECTION.normalize());
        let sun = Vec2::new(towards.truncate().to_angle(), towards.z.asin()).map(f32::to_degrees);
        let model = player.model();
        let point = model.attachments().first().map_or("origin", |it| model.node(it.node).name.trim()).into();
        Self {
            summary: format!(
                "{} triangles, {} geosets, {} bones",
                counts.triangles, counts.geosets, counts.bones
            ),
            light: Light {
                sun,
                intensity: Stage::SUN_INTENSITY,
                ambient: Stage::AMBIENT,
                fog: 0.0,
                fog_color: [0.5, 0.55, 0.62],
            },
            report: player.report(),
            events: player.events(),
            point,
            player,
            #[cfg(feature = "sound")]
            speaker: Default::default(),
        }
    }

    /// Where its files came from, and where beside the model the missing ones may yet turn up.
    pub fn origins(&self, model: &Origin) -> impl Iterator<Item = Origin> {
        self.report.files.iter().filter_map(move |file| match (&file.origin, model) {
            (None, Origin::File(path)) => {
                Some(Origin::File(path.with_file_name(file.name.rsplit(['/', '\\']).next()?)))
            }
            (found, _) => found.clone(),
        })
    }

    fn play(&mut self, sequence: SequenceId) {
        self.player.play(sequence);
        self.events = self.player.events();
    }

    fn sequences(&mut self, ui: &mut Ui) {
        let (model, playing) = (self.player.model().clone(), self.player.sequence());
        for (id, sequence) in (0..).map(SequenceId).zip(model.sequences()) {
            ui.horizontal(|ui| {
                ui.selectable_label(Some(id) == playing, sequence.name.trim())
                    .clicked()
                    .then(|| self.play(id));
                ui.weak(format!(
                    "{:.2} s{}",
                    sequence.length().as_secs_f32(),
                    if sequence.loops { "" } else { ", once" }
                ));
            });
        }
        let dials = &mut self.player.dials;
        ui.horizontal(|ui| {
            ui.checkbox(&mut dials.looping, "Loop");
            ui.add(Slider::new(&mut dials.speed, 0.05..=4.0).logarithmic(true).max_decimals(2).text("Speed"));
        });
    }

    fn look(&mut self, ui: &mut Ui, rules: &mut Rules) {
        let (model, dials) = (self.player.model().clone(), &mut self.player.dials);
        ComboBox::from_label("Team").selected_text(dials.team.to_string()).show_ui(ui, |ui| {
            for team in (0..25).map(Team::of_player) {
                let [red, green, blue] = team.color();
                ui.selectable_value(
                    &mut dials.team,
                    team,
                    (RichText::new("■").color(Color32::from_rgb(red, green, blue)), team.to_string()),
                );
            }
        });
        let name = |camera: Option<usize>| {
            camera.and_then(|index| model.cameras().get(index)).map_or("Free", |it| it.name.as_str())
        };
        ComboBox::from_label("Camera").selected_text(name(dials.camera)).show_ui(ui, |ui| {
            for camera in [None].into_iter().chain((0..model.cameras().len()).map(Some)) {
                ui.selectable_value(&mut dials.camera, camera, name(camera));
            }
        });
        ui.horizontal(|ui| {
            ui.selectable_value(rules, Rules::GAME, "Game's rules");
            ui.selectable_value(rules, Rules::OPENWCIII, "OpenWCIII's rules");
        });
        let overlays = &mut dials.overlays;
        ui.horizontal_wrapped(|ui| {
            ui.checkbox(&mut overlays.bones, "Bones");
            ui.checkbox(&mut overlays.attachments, "Points");
            ui.checkbox(&mut overlays.collision, "Collision");
            ui.checkbox(&mut overlays.extents, "Extent");
            ui.checkbox(&mut overlays.wireframe, "Wireframe");
        });
    }

    fn light(&mut self, ui: &mut Ui) {
        let light = &mut self.light;
        ui.add(Slider::new(&mut light.sun.x, -180.0..=180.0).suffix("°").max_decimals(0).text("Sun's side"));
        ui.add(Slider::new(&mut light.sun.y, -90.0..=90.0).suffix("°").max_decimals(0).text("Sun's height"));
        ui.add(Slider::new(&mut light.intensity, 0.0..=2.0).text("Sunlight"));
        ui.add(Slider::new(&mut light.ambient, 0.0..=1.0).text("Ambient"));
        ui.horizontal(|ui| {
            (
                ui.add(Slider::new(&mut light.fog, 0.0..=1.0).text("Fog")),
                ui.color_edit_button_rgb(&mut light.fog_color),
            )
        });

        let [side, height] = light.sun.to_array().map(|degrees| Vec2::from_angle(degrees.to_radians()));
        let camera = crate::orbit::steerable(self.player.framing());
        let distance = camera.eye.distance(camera.target);
        let fog = Fog {
            color: Vec3::from(light.fog_color),
            start: distance * 0.6,
            end: distance * (0.6 + 0.5 / light.fog),
        };
        self.player.dials.sun =
            Stage::sunlight((side * height.x).extend(height.y), light.intensity, light.ambient);
        self.player.dials.fog = (light.fog > 0.0).then_some(fog);
    }

    fn parts(&mut self, ui: &mut Ui) {
        let (model, dials) = (self.player.model().clone(), &mut self.player.dials);
        for geoset in model.geosets() {
            ui.horizontal(|ui| {
                toggle(ui, &mut dials.hidden_geosets, geoset.id, &format!("Geoset {}", geoset.id));
                let (chosen, text) = (
                    dials.overlays.selected == Some(geoset.id),
                    format!("{} triangles", geoset.triangles.len()),
                );
                if ui.selectable_label(chosen, RichText::new(text).weak()).clicked() {
                    dials.overlays.selected = (!chosen).then_some(geoset.id);
                }
            });
        }
        for node in
            model.particle_emitters().iter().map(|it| it.node).chain(model.ribbons().iter().map(|it| it.node))
        {
            toggle(ui, &mut dials.hidden_emitters, node, &model.node(node).name);
        }
    }

    /// Returns whether the crowd has changed.
    fn company(&mut self, ui: &mut Ui, options: &mut Options) -> bool {
        options.attachments.retain(|(point, path)| {
            let name = path.file_name().unwrap_or_default().display();
            ui.horizontal(|ui| (!ui.button("Remove").clicked(), ui.label(format!("{point}: {name}"))).0).inner
        });
        ui.horizontal_wrapped(|ui| {
            let model = self.player.model();
            ComboBox::from_label("Point").selected_text(self.point.clone()).show_ui(ui, |ui| {
                for name in model.attachments().iter().map(|it| model.node(it.node).name.trim()) {
                    ui.selectable_value(&mut self.point, name.into(), name);
                }
            });
            let dialog = rfd::FileDialog::new().add_filter("Models", &riser::assets::MODEL_EXTENSIONS);
            let chosen = ui
                .button("Attach a model…")
                .on_hover_text("Or hold Shift and drop one")
                .clicked()
                .then(|| dialog.pick_file());
            let dropped = ui.input(|it| {
                it.raw.dropped_files.first().filter(|_| it.modifiers.shift).map(|file| file.path().to_owned())
            });
            options.attachments.extend(chosen.flatten().or(dropped).map(|path| (self.point.clone(), path)));
        });
        let mut copies = self.player.copies();
        let changed = ui
            .horizontal(|ui| (ui.add(DragValue::new(&mut copies).range(1..=MOST_COPIES)), ui.label("Copies")))
            .inner;
        changed.0.labelled_by(changed.1.id);
        (copies != self.player.copies()).then(|| self.player.set_copies(copies)).is_some()
    }
}

/// A tick box that is on while `item` is not among the `hidden`.
fn toggle<T: Ord>(ui: &mut Ui, hidden: &mut BTreeSet<T>, item: T, label: &str) {
    if ui.checkbox(&mut !hidden.contains(&item), label).clicked() && !hidden.remove(&item) {
        hidden.insert(item);
    }
}

impl Panel for ModelPanel {
    type Player = ModelPlayer;

    const STEP: Duration = Duration::from_millis(33);

    fn player(&mut self) -> &mut ModelPlayer {
        &mut self.player
    }

    fn framing(&self) -> Camera {
        self.player.framing()
    }

    fn inherit(&mut self, old: &mut Self) -> bool {
        (self.player.dials, self.light, self.point) =
            (old.player.dials.clone(), old.light, old.point.clone());
        self.player.set_copies(old.player.copies());
        // By name, since an edit may have moved it in the list.
        let name = old.player.sequence().map(|id| &old.player.model().sequences()[id.index()].name);
        let same = self.player.model().sequences().iter().position(|it| Some(&it.name) == name);
        same.into_iter().for_each(|index| self.play(SequenceId(index as u32)));
        true
    }

    fn marks(&self) -> &[(Duration, String)] {
        &self.events
    }

    fn clock(&self) -> String {
        format!("{} / {} ms", self.player.time().as_millis(), self.player.length().as_millis())
    }

    fn click(&mut self, frame: &Frame, pixel: Vec2) {
        self.player.dials.overlays.selected = match self.player.pick(frame, pixel) {
            Some(Hit { target: Target::Triangle(geoset, _), .. }) => Some(geoset),
            _ => None,
        };
    }

    fn steered(&mut self) {
        self.player.dials.camera = None;
    }

    #[cfg(feature = "sound")]
    fn stepped(&mut self) {
        self.speaker.play(self.player.sounds()).unwrap_or_else(|warning| self.report.warn(warning));
    }

    fn controls(&mut self, ui: &mut Ui, options: &mut Options) -> bool {
        let step = i32::from(pressed(ui, Key::ArrowDown)) - i32::from(pressed(ui, Key::ArrowUp));
        let next = self.player.sequence().filter(|_| step != 0).and_then(|id| id.0.checked_add_signed(step));
        next.into_iter().for_each(|id| self.play(SequenceId(id)));

        ui.add_space(6.0);
        ui.weak(&self.summary);
        if let Some(geoset) =
            self.player.dials.overlays.selected.and_then(|id| self.player.model().geosets().get(id.index()))
        {
            ui.label(format!("Picked: geoset {}, material {}", geoset.id, geoset.material));
        }
        let mut reframe = false;
        section(ui, "Sequences", true, |ui| self.sequences(ui));
        section(ui, "Look", true, |ui| self.look(ui, &mut options.rules));
        section(ui, "Attachments and crowd", true, |ui| reframe = self.company(ui, options));
        section(ui, "Light and fog", false, |ui| self.light(ui));
        section(ui, "Geosets and emitters", false, |ui| self.parts(ui));
        super::files(ui, &self.report);
        reframe
    }
}
