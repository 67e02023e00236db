//! Where the game's own files are. It is remembered between runs.

use std::{env, path::PathBuf};

use eframe::egui::{Context, Window};
use riser::assets::{Edition, SearchPath};
use serde::{Deserialize, Serialize};

use crate::job::Outcome;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GameData {
    paths: Vec<PathBuf>,
    reign_of_chaos: bool,
}

impl GameData {
    fn all_paths(&self) -> impl Iterator<Item = PathBuf> {
        let standing: Vec<_> = env::split_paths(&env::var_os("RISER_DATA").unwrap_or_default()).collect();
        standing.into_iter().chain(self.paths.clone()).filter(|path| !path.as_os_str().is_empty())
    }

    /// A new search path, which has not listed any folder yet and so sees what was just saved.
    pub fn search_path(&self) -> Outcome<SearchPath> {
        let mut search =
            SearchPath::new(if self.reign_of_chaos { Edition::ReignOfChaos } else { Edition::FrozenThrone });
        for path in self.all_paths().filter(|path| !riser::starts_like_wad(path)) {
            search.mount(path).map_err(|error| format!("game data: {error}"))?;
        }
        Ok(search)
    }

    pub fn wads(&self) -> Vec<PathBuf> {
        self.all_paths().filter(|path| riser::starts_like_wad(path)).collect()
    }

    pub fn edit(&mut self, window: &Context, open: &mut bool, typed: &mut String) {
        Window::new("Game data").open(open).collapsible(false).default_pos([360.0, 80.0]).show(
            window,
            |ui| {
                ui.label("A Warcraft III folder, a map, an archive or a Doom IWAD. The last one wins.");
                ui.separator();
                self.paths.retain(|path| {
                    ui.horizontal(|ui| (!ui.button("Remove").clicked(), ui.label(path.to_string_lossy())).0)
                        .inner
                });
                ui.horizontal(|ui| {
                    ui.add(eframe::egui::TextEdit::singleline(typed).hint_text("Type or paste a path"));
                    if ui.button("Add").clicked() && !typed.trim().is_empty() {
                        self.paths.push(std::mem::take(typed).trim().trim_matches('"').into());
                    }
                    self.paths.extend(
                        ui.button("Folder…")
                            .clicked()
                            .then(|| rfd::FileDialog::new().pick_folder())
                            .flatten(),
                    );
                    self.paths.extend(
                        ui.button("File…").clicked().then(|| rfd::FileDialog::new().pick_file()).flatten(),
                    );
                });
                ui.checkbox(&mut self.reign_of_chaos, "Reign of Chaos only");
            },
        );
    }
}
