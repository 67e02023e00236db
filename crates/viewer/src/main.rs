//! `riser-viewer [FILE]`

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

use std::{env, path::PathBuf, process::ExitCode};

use eframe::{NativeOptions, egui::ViewportBuilder};
use riser_viewer::Viewer;

fn main() -> ExitCode {
    let path = env::args_os().nth(1).map(PathBuf::from);
    if path.as_ref().is_some_and(|it| it.to_string_lossy().starts_with('-') && !it.exists()) {
        println!(
            "Usage: riser-viewer [FILE]\n\nFILE is a model, texture, map, archive, folder or Doom level."
        );
        return ExitCode::SUCCESS;
    }
    let viewport =
        ViewportBuilder::default().with_inner_size([1280.0, 800.0]).with_min_inner_size([640.0, 420.0]);
    let options = NativeOptions { viewport, ..NativeOptions::default() };
    match eframe::run_native("Riser", options, Box::new(|setup| Ok(Box::new(Viewer::new(setup, path))))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!(
                "error: the window cannot open: {error}\nIt needs a display and a Vulkan, Metal or DirectX 12 driver; `riser render` needs neither."
            );
            ExitCode::from(2)
        }
    }
}
