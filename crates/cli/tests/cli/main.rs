//! The command, run as a user runs it. Pictures are read back by another crate's decoders.

mod animation;
mod batch;
mod check;
mod docs;
mod elevators;
mod files;
mod framing;
mod inspect;
mod levels;
mod limits;
mod render;
mod stairs;

use std::{fs, io::Cursor, path::PathBuf, process::Command};

use image::RgbaImage;
use serde_json::Value;

const BEACON: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/beacon/beacon.mdx");
const BACKGROUND: [u8; 4] = [0x2e, 0x34, 0x40, 255];

/// An empty folder to run the command in.
struct Desk(tempfile::TempDir);

struct Run {
    status: i32,
    out: Vec<u8>,
    said: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn with(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let mut names: Vec<_> = fs::read_dir(self.0.path())
            .unwrap()
            .map(|it| it.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// Runs a line of arguments. `BEACON` stands for the example, and `_` within quotes for a space.
    fn run_with(&self, line: &str, environment: &[(&str, &str)]) -> Run {
        let word = |it: &str| match it.strip_prefix('\'') {
            Some(quoted) => quoted.trim_end_matches('\'').replace('_', " "),
            None => it.replace("BEACON", BEACON),
        };
        let mut command = Command::new(env!("CARGO_BIN_EXE_riser"));
        command.current_dir(self.0.path()).env_remove("RISER_DATA").envs(environment.iter().copied());
        let done = command.args(line.split(' ').map(word)).output().unwrap();
        Run {
            status: done.status.code().unwrap(),
            out: done.stdout,
            said: String::from_utf8(done.stderr).unwrap(),
        }
    }

    fn run(&self, line: &str) -> Run {
        self.run_with(line, &[])
    }

    #[track_caller]
    fn ok(&self, line: &str) -> Run {
        let run = self.run(line);
        assert_eq!(run.status, 0, "{}", run.said);
        run
    }

    #[track_caller]
    fn json(&self, line: &str) -> Value {
        serde_json::from_slice(&self.ok(&format!("{line} --json")).out).unwrap()
    }

    #[track_caller]
    fn picture(&self, arguments: &str) -> RgbaImage {
        image::load_from_memory(&self.ok(&format!("render {arguments} -o -")).out).unwrap().into_rgba8()
    }

    /// Asserts that a line is refused with these words, and leaves nothing behind.
    #[track_caller]
    fn refuses(&self, line: &str, words: &str) {
        let (before, run) = (self.names(), self.run(line));
        assert!(run.status == 2 && run.said.contains(words), "{line}: {} {}", run.status, run.said);
        assert_eq!(self.names(), before);
    }
}

impl Run {
    fn text(&self) -> &str {
        str::from_utf8(&self.out).unwrap()
    }
}

/// A model of one square in team colour, which faces +X and follows a bone with these `tracks`.
fn square(sequences: &str, tracks: &str, more: &str) -> String {
    format!(
        r#"Version {{ FormatVersion 800 }} Sequences {{ {sequences} }} Textures {{ Bitmap {{ ReplaceableId 1 }} }}
        Materials {{ Material {{ Layer {{ Unshaded }} }} }}
        Geoset {{ Vertices {{ {{ 0, -10, 10 }}, {{ 0, -10, -10 }}, {{ 0, 10, -10 }}, {{ 0, 10, 10 }} }}
            Normals {{ {{ 1, 0, 0 }}, {{ 1, 0, 0 }}, {{ 1, 0, 0 }}, {{ 1, 0, 0 }} }} TVertices {{ {{ 0, 0 }}, {{ 0, 1 }}, {{ 1, 1 }}, {{ 1, 0 }} }}
            VertexGroup {{ 0, 0, 0, 0 }} Groups {{ Matrices {{ 0 }} }} Faces {{ Triangles {{ {{ 0, 1, 2, 0, 2, 3 }} }} }} }}
        Bone "root" {{ {tracks} }} {more} PivotPoints {{ {{ 0, 0, 0 }} }}"#
    )
}

const STAND: &str = r#"Anim "Stand" { Interval { 0, 1000 } }"#;

fn plain_square() -> String {
    square(STAND, "", "")
}

/// The left, top, right and bottom of what is not background.
fn outline(picture: &RgbaImage) -> Option<[u32; 4]> {
    let shown = picture
        .enumerate_pixels()
        .filter(|(.., pixel)| pixel.0 != BACKGROUND)
        .map(|(x, y, _)| [x, y, x + 1, y + 1]);
    shown.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
}

fn archive(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = wc3::mpq::ArchiveWriter::new(Cursor::new(Vec::new()), Default::default()).unwrap();
    for &(name, mut content) in members {
        writer.add_file(name.as_bytes(), content.len() as u32, &mut content, Default::default()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// A TGA of one pixel.
fn dot([red, green, blue]: [u8; 3]) -> Vec<u8> {
    vec![0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 32, 8, blue, green, red, 255]
}
