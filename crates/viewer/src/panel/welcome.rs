use std::{
    env,
    path::{Path, PathBuf},
};

use eframe::egui::{Button, RichText, Ui};

const EXAMPLES: [(&str, &str); 3] = [
    ("A Warcraft III model", "beacon/beacon.mdx"),
    ("A bridge of elevators", "bridge"),
    ("Doom stairs", "stairs/hall.udmf"),
];

/// What shows while nothing is open. Returns an example that was chosen.
pub fn welcome(ui: &mut Ui) -> Option<PathBuf> {
    // They lie beside a released program, and in the source tree of one that was built here.
    let beside = env::current_exe().ok().map(|program| program.with_file_name("examples"));
    let mut folders =
        beside.into_iter().chain([Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples")]);
    let folder = folders.find(|folder| folder.join(EXAMPLES[0].1).exists());
    let mut chosen = None;
    ui.vertical_centered(|ui| {
        ui.add_space(ui.available_height() * 0.28);
        ui.label(RichText::new("Riser").size(40.0).strong());
        ui.label("Drop a model, texture, map, archive, folder or Doom level here, or press Ctrl+O.");
        ui.add_space(24.0);
        let Some(folder) = folder else { return };
        ui.weak("Or try an example:");
        for (title, path) in EXAMPLES {
            if ui.add_sized([220.0, 32.0], Button::new(title)).clicked() {
                chosen = Some(folder.join(path));
            }
        }
    });
    chosen
}
