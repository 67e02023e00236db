//! The menu bar and its shortcuts.

use std::path::PathBuf;

use eframe::egui::{Button, Key, KeyboardShortcut, MenuBar, Modifiers, Ui};
use rfd::FileDialog;

pub enum Wish {
    Open(PathBuf),
    Save(PathBuf),
    Reload,
    Close,
    GameData,
}

type Item = (&'static str, Modifiers, Key, fn() -> Option<Wish>);

const SHIFTED: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

const ITEMS: [Item; 7] = [
    ("Open…", Modifiers::COMMAND, Key::O, || FileDialog::new().pick_file().map(Wish::Open)),
    ("Open folder…", SHIFTED, Key::O, || FileDialog::new().pick_folder().map(Wish::Open)),
    ("Reload", Modifiers::NONE, Key::F5, || Some(Wish::Reload)),
    ("Save picture…", Modifiers::COMMAND, Key::S, || save("picture.png", &["png"])),
    ("Save animation…", SHIFTED, Key::S, || save("animation.gif", &["gif", "apng"])),
    ("Game data…", Modifiers::COMMAND, Key::G, || Some(Wish::GameData)),
    ("Close", Modifiers::COMMAND, Key::W, || Some(Wish::Close)),
];

const HELP: [(&str, &str); 9] = [
    ("Drag", "Orbit"),
    ("Right drag, Shift+drag", "Pan"),
    ("Wheel", "Zoom"),
    ("Click", "Pick"),
    ("F, double click", "Frame"),
    ("Space", "Play or pause"),
    ("Left, Right, Home", "Step, or go to the start"),
    ("Up, Down", "Another sequence"),
    ("Page Up, Page Down", "Another file of the list"),
];

fn save(name: &str, extensions: &[&str]) -> Option<Wish> {
    FileDialog::new().set_file_name(name).add_filter("Pictures", extensions).save_file().map(Wish::Save)
}

/// The menus, followed by whatever `status` adds.
pub fn bar(ui: &mut Ui, status: impl FnOnce(&mut Ui)) -> Option<Wish> {
    // Backwards, since a shortcut without Shift also answers to the keys with it.
    let typed =
        ITEMS.iter().rev().find(|&&(_, modifiers, key, _)| ui.input_mut(|it| it.consume_key(modifiers, key)));
    let mut chosen = typed.map(|&(.., action)| action);
    MenuBar::new().ui(ui, |ui| {
        ui.menu_button("File", |ui| {
            for (label, modifiers, key, action) in ITEMS {
                let shortcut = ui.ctx().format_shortcut(&KeyboardShortcut::new(modifiers, key));
                chosen =
                    ui.add(Button::new(label).shortcut_text(shortcut)).clicked().then_some(action).or(chosen);
            }
        });
        ui.menu_button("Keys", |ui| {
            eframe::egui::Grid::new("keys").show(ui, |ui| {
                HELP.into_iter()
                    .for_each(|(keys, effect)| _ = (ui.strong(keys), ui.label(effect), ui.end_row()));
            });
        });
        ui.separator();
        status(ui);
    });
    chosen?()
}
