//! Notices when files change on disk.

use std::{
    collections::BTreeSet,
    path::{self, Path, PathBuf},
    sync::mpsc::{self, Receiver},
    time::{Duration, Instant},
};

use eframe::egui::Context;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

/// An editor's save is several changes; this long after the last, it is over.
const QUIET: Duration = Duration::from_millis(150);

pub struct Watch {
    _watcher: RecommendedWatcher,
    changes: Receiver<Instant>,
    last: Option<Instant>,
}

impl Watch {
    pub fn new(window: &Context, files: &[PathBuf]) -> notify::Result<Self> {
        let names: BTreeSet<_> = files.iter().map(|file| loose_name(file)).collect();
        let ((sender, changes), window) = (mpsc::channel(), window.clone());
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let changed =
                event.into_iter().filter(|event| !event.kind.is_access()).flat_map(|event| event.paths);
            if changed.into_iter().any(|path| names.contains(&loose_name(&path))) {
                _ = sender.send(Instant::now());
                window.request_repaint();
            }
        })?;
        // Editors save by renaming, which only a folder's watcher sees.
        let folders: BTreeSet<_> =
            files.iter().filter_map(|file| Some(path::absolute(file).ok()?.parent()?.to_owned())).collect();
        folders.iter().try_for_each(|folder| watcher.watch(folder, RecursiveMode::NonRecursive))?;
        Ok(Self { _watcher: watcher, changes, last: None })
    }

    /// Takes over a save that the last watch saw while the files were being read.
    pub fn following(self, last: Option<Self>) -> Self {
        Self { last: last.and_then(|it| it.changes.try_iter().last().or(it.last)), ..self }
    }

    /// Whether a save has just finished.
    pub fn saw_a_save(&mut self, window: &Context) -> bool {
        self.last = self.changes.try_iter().last().or(self.last);
        self.last.iter().for_each(|_| window.request_repaint_after(QUIET));
        self.last.take_if(|last| last.elapsed() >= QUIET).is_some()
    }
}

/// A model finds its textures whatever their letter case and extension.
fn loose_name(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}
