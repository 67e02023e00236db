use std::path::Path;

use eframe::egui::{Key, ScrollArea, TextEdit, TextWrapMode, Ui};
use riser::assets::Listed;

use crate::theater::pressed;

/// The files of a folder or an archive.
pub struct Browser {
    title: String,
    /// Each with its name.
    files: Vec<(String, Listed)>,
    query: String,
    /// The places in `files` that fit the query.
    found: Vec<usize>,
    current: Option<usize>,
}

impl Browser {
    pub fn new(path: &Path, files: Vec<Listed>) -> Self {
        let title = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into();
        let files: Vec<_> =
            files.into_iter().map(|file| (file.relative.to_string_lossy().into_owned(), file)).collect();
        Self { title, found: (0..files.len()).collect(), files, query: String::new(), current: None }
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// Returns a file that was chosen.
    pub fn show(&mut self, ui: &mut Ui) -> Option<Listed> {
        ui.add_space(6.0);
        ui.strong(&self.title);
        if ui
            .add(TextEdit::singleline(&mut self.query).hint_text("Search").desired_width(f32::INFINITY))
            .changed()
        {
            let query = self.query.to_lowercase();
            let fits = |name: String| query.split_whitespace().all(|word| name.contains(word));
            self.found =
                (0..self.files.len()).filter(|&file| fits(self.files[file].0.to_lowercase())).collect();
        }
        ui.weak(format!("{} of {} files", self.found.len(), self.files.len()));

        let (before, row) = (self.current, self.found.iter().position(|&file| Some(file) == self.current));
        let down = pressed(ui, Key::PageDown).then(|| row.map_or(0, |row| row + 1));
        let stepped = down.or_else(|| row.filter(|_| pressed(ui, Key::PageUp))?.checked_sub(1));
        self.current = stepped.and_then(|row| self.found.get(row)).copied().or(self.current);
        ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ui.spacing().interact_size.y,
            self.found.len(),
            |ui, rows| {
                for &file in &self.found[rows] {
                    let (name, listed) = &self.files[file];
                    let short = listed.relative.file_name().unwrap_or_default().to_string_lossy();
                    ui.selectable_value(&mut self.current, Some(file), short).on_hover_text(name);
                }
            },
        );
        self.current.filter(|_| self.current != before).map(|file| self.files[file].1.clone())
    }
}
