//! The controls of each kind of file.

mod browser;
mod level;
mod map;
mod model;
mod texture;
mod welcome;

pub use browser::Browser;
use eframe::egui::{CollapsingHeader, RichText, Ui};
pub use level::LevelPanel;
pub use map::MapPanel;
pub use model::ModelPanel;
use riser::scene::Report;
pub use texture::TexturePanel;
pub use welcome::welcome;

fn section(ui: &mut Ui, title: &str, open: bool, body: impl FnOnce(&mut Ui)) {
    CollapsingHeader::new(RichText::new(title).strong()).default_open(open).show(ui, body);
    ui.add_space(4.0);
}

/// Where each file came from, and the warnings.
fn files(ui: &mut Ui, report: &Report) {
    let (missing, warn) = (report.missing().count(), ui.visuals().warn_fg_color);
    let title = if missing > 0 { format!("Files ({missing} missing)") } else { "Files".into() };
    section(ui, &title, false, |ui| {
        for file in &report.files {
            ui.label(&file.name);
            let place = file.origin.as_ref().map(|origin| RichText::new(origin.to_string()).weak());
            ui.label(
                place
                    .unwrap_or(RichText::new("missing: add the game under File, Game data").color(warn))
                    .small(),
            );
        }
    });
    if !report.warnings.is_empty() {
        section(ui, &format!("Warnings ({})", report.warnings.len()), true, |ui| {
            report.warnings.iter().for_each(|warning| _ = ui.colored_label(warn, warning));
        });
    }
}
