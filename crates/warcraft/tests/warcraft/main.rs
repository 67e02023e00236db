//! Maps are written from readable parts, then opened and run as a user's would be.

mod bridge;
mod elevators;
mod files;
mod game_data;
mod maps;
mod scripts;
