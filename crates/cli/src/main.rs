//! The `riser` command: arguments in, text out.

mod batch;
mod commands;
mod console;
mod names;
mod options;
mod values;

use std::{io, process::ExitCode};

use clap::{CommandFactory, Parser, Subcommand};
use commands::{Outcome, check, convert, elevators, extract, info, jass, manual, pose, render, stairs};

/// Plays classic game content the way the game does, without the game.
#[derive(Parser)]
#[command(name = "riser", version, max_term_width = 110, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = r"Examples:
  riser render knight.mdx                 writes knight.png
  riser render knight.mdx -o knight.gif   animates its Stand
  riser info 'map.w3x:units\knight.mdx'   describes a model inside a map
  riser convert knight.mdx knight.mdl     turns it into text
  riser stairs map.wad                    explains every staircase
  riser elevators map.w3x                 lists elevators, and how to set them off";

#[derive(Subcommand)]
enum Command {
    /// Draw models, elevators and Doom stairs as PNG, GIF or APNG
    Render(Box<render::Arguments>),
    /// Describe a model, a texture, a map, an archive or a WAD
    Info(info::Arguments),
    /// List a model's nodes, attachment points and events at one moment
    Pose(pose::Arguments),
    /// Convert models to MDX, MDL or glTF, and textures to PNG
    Convert(convert::Arguments),
    /// Unpack files from an MPQ archive or a map
    Extract(extract::Arguments),
    /// Explain and play the staircases of a Doom, Heretic, Hexen or Strife map
    Stairs(stairs::Arguments),
    /// Run a Warcraft III map's script, and show what its elevators do
    Elevators(elevators::Arguments),
    /// Run a JASS script by itself
    Jass(jass::Arguments),
    /// Find mistakes in models, textures, maps and stairs, and repair models
    Check(Box<check::Arguments>),
    /// Print a script that completes these commands in a shell
    Completions(manual::Completions),
    /// Write the man pages
    Manual(manual::Manual),
}

/// What shells report of a command that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

fn main() -> ExitCode {
    // If no thread can be had for this, the work is still worth doing.
    _ = ctrlc::set_handler(|| {
        riser::abandon_writing();
        std::process::exit(INTERRUPTED);
    });
    let outcome = match Arguments::parse().command {
        Command::Render(arguments) => arguments.run(),
        Command::Info(arguments) => arguments.run(),
        Command::Pose(arguments) => arguments.run(),
        Command::Convert(arguments) => arguments.run(),
        Command::Extract(arguments) => arguments.run(),
        Command::Stairs(arguments) => arguments.run(),
        Command::Elevators(arguments) => arguments.run(),
        Command::Jass(arguments) => arguments.run(),
        Command::Check(arguments) => arguments.run(),
        Command::Completions(arguments) => arguments.run(Arguments::command()),
        Command::Manual(arguments) => arguments.run(Arguments::command()),
    };
    match outcome {
        Ok(Outcome::Done) => ExitCode::SUCCESS,
        Ok(Outcome::PartlyFailed) => ExitCode::from(1),
        // Whoever reads our output has seen enough.
        Err(error)
            if error.downcast_ref().is_some_and(|it: &io::Error| it.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            console::error(error);
            ExitCode::from(2)
        }
    }
}

#[test]
fn no_two_arguments_clash() {
    Arguments::command().debug_assert();
}
