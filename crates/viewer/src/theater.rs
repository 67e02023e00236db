//! The 3D view and the timeline, which models, levels and maps share.

use std::{path::PathBuf, time::Duration};

use eframe::egui::{self, Color32, Key, Rect, ScrollArea, Sense, Slider, Ui, pos2, vec2};
use riser::{
    Player, Shot,
    frame::{Camera, Frame, Size},
    glam::Vec2,
};

use crate::{load::Options, orbit, save, screen::Screen};

/// After a hitch or an idle spell, no more than this is played at once.
const LONGEST_STEP: f32 = 0.25;

/// What differs between the kinds of thing that play.
pub trait Panel {
    type Player: Player;

    /// One step of the arrow keys.
    const STEP: Duration;

    fn player(&mut self) -> &mut Self::Player;

    /// The camera to start from.
    fn framing(&self) -> Camera;

    /// Its controls. Returns whether the camera should be framed anew.
    fn controls(&mut self, ui: &mut Ui, options: &mut Options) -> bool;

    /// Takes over the choices of the panel that it replaces. Returns whether it shows the same thing.
    fn inherit(&mut self, old: &mut Self) -> bool;

    /// The moments that are marked on the timeline, with their names.
    fn marks(&self) -> &[(Duration, String)] {
        &[]
    }

    /// The time, as it is shown.
    fn clock(&self) -> String;

    fn click(&mut self, _frame: &Frame, _pixel: Vec2) {}

    /// The user has taken the camera.
    fn steered(&mut self) {}

    /// The player has just been stepped.
    fn stepped(&mut self) {}
}

pub struct Theater<P> {
    panel: P,
    /// The camera and the background, and what was last recorded.
    frame: Frame,
    playing: bool,
    /// Whether playing changes anything. While it does not, the window sleeps.
    lively: bool,
}

impl<P: Panel> Theater<P> {
    pub fn new(panel: P) -> Box<Self> {
        let frame = Frame {
            camera: orbit::steerable(panel.framing()),
            background: Some(Shot::BACKGROUND),
            ..Frame::default()
        };
        Box::new(Self { panel, frame, playing: true, lively: true })
    }

    /// Carries on where the theatre that it replaces stood.
    pub fn inherit(&mut self, old: &mut Self) {
        self.frame.background = old.frame.background;
        if self.panel.inherit(&mut old.panel) {
            let player = self.panel.player();
            player.seek(old.panel.player().time().min(player.length()));
            (self.frame.camera, self.playing) = (old.frame.camera, old.playing);
        }
    }

    pub fn save(&mut self, path: PathBuf) -> save::Saving {
        save::prepare(self.panel.player().clone(), &self.frame, path)
    }

    pub fn show(&mut self, ui: &mut Ui, screen: Option<&mut Screen>, options: &mut Options) {
        let side = egui::Panel::right("controls").default_size(330.0).min_size(260.0);
        let reframe = side
            .show(ui, |ui| {
                ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| self.panel.controls(ui, options))
                    .inner
            })
            .inner;
        egui::Panel::bottom("timeline").show(ui, |ui| self.timeline(ui));
        if self.playing {
            self.lively = self
                .panel
                .player()
                .step(Duration::from_secs_f32(ui.input(|it| it.stable_dt).clamp(0.0, LONGEST_STEP)));
            self.panel.stepped();
            self.lively.then(|| ui.ctx().request_repaint());
        }
        egui::CentralPanel::no_frame().show(ui, |ui| self.view(ui, screen, reframe));
    }

    fn view(&mut self, ui: &mut Ui, screen: Option<&mut Screen>, reframe: bool) {
        let (area, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "View"));
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            let pixel = (pointer - area.min) * ui.pixels_per_point();
            self.panel.click(&self.frame, Vec2::new(pixel.x, pixel.y));
            self.lively = true;
            ui.ctx().request_repaint();
        }
        let reframed = (reframe || response.double_clicked() || pressed(ui, Key::F))
            .then(|| orbit::steerable(self.panel.framing()));
        if let Some(camera) = reframed.or_else(|| orbit::steer(self.frame.camera, &response)) {
            self.frame.camera = camera;
            self.panel.steered();
        }

        let pixels = (area.size() * ui.pixels_per_point()).round();
        let Some(size) = Size::new(pixels.x as u32, pixels.y as u32) else { return };
        self.frame.size = size;
        self.panel.player().record(&mut self.frame);
        screen.into_iter().for_each(|screen| screen.show(ui, area, &self.frame));
    }

    fn timeline(&mut self, ui: &mut Ui) {
        let (length, before) = (self.panel.player().length(), self.panel.player().time());
        let (running, mut time) = (self.playing && (self.lively || before < length), before);
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            let mut button = |label: &str, key: Key| {
                ui.add_sized([52.0, 22.0], egui::Button::new(label)).on_hover_text(key.name()).clicked()
                    || pressed(ui, key)
            };
            if button("Start", Key::Home) {
                time = Duration::ZERO;
            }
            if button("Back", Key::ArrowLeft) {
                (time, self.playing) = (time.saturating_sub(P::STEP), false);
            }
            if button(if running { "Pause" } else { "Play" }, Key::Space) {
                (time, self.playing, self.lively) =
                    (if time >= length { Duration::ZERO } else { time }, !running, true);
            }
            if button("Step", Key::ArrowRight) {
                (time, self.playing) = ((time + P::STEP).min(length), false);
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                ui.color_edit_button_srgb(self.frame.background.get_or_insert_default())
                    .on_hover_text("Background");
                ui.add_sized(
                    [130.0, 22.0],
                    egui::Label::new(egui::RichText::new(self.panel.clock()).monospace()),
                );
                ui.spacing_mut().slider_width = ui.available_width();
                let mut seconds = time.as_secs_f64();
                let bar = ui.add(
                    Slider::new(&mut seconds, 0.0..=length.as_secs_f64())
                        .show_value(false)
                        .trailing_fill(true)
                        .smart_aim(false),
                );
                bar.widget_info(|| egui::WidgetInfo::slider(true, seconds, "Time"));
                if bar.dragged() || bar.is_pointer_button_down_on() {
                    (time, self.playing) = (Duration::from_secs_f64(seconds), false);
                }
                self.mark(ui, bar.rect.shrink2(vec2(bar.rect.height() / 2.5, 0.0)), length);
            });
        });
        ui.add_space(4.0);
        if time != before {
            self.panel.player().seek(time);
        }
    }

    fn mark(&self, ui: &Ui, bar: Rect, length: Duration) {
        for (index, (time, name)) in self.panel.marks().iter().enumerate() {
            let x = bar.left() + bar.width() * time.as_secs_f32() / length.as_secs_f32().max(1e-3);
            let tick = Rect::from_center_size(pos2(x, bar.top() - 2.0), vec2(3.0, 9.0));
            ui.painter().rect_filled(tick, 1.0, Color32::from_rgb(255, 190, 70));
            ui.interact(tick.expand(2.0), ui.scope_id().with(index), Sense::hover()).on_hover_text(name);
        }
    }
}

/// Whether a key was pressed that no text field wants.
pub fn pressed(ui: &Ui, key: Key) -> bool {
    !ui.ctx().text_edit_focused() && ui.input_mut(|it| it.consume_key(egui::Modifiers::NONE, key))
}
