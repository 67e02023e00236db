use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use crate::Desk;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The arguments of each `riser` command that the manual shows.
fn shown_commands() -> Vec<Vec<String>> {
    let pages = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.chain([root().join("README.md")]).filter(|path| path.is_file());
    let text: String =
        pages.map(|path| fs::read_to_string(path).unwrap().replace('\r', "").replace("\\\n", "")).collect();
    let lines = text.lines().map(|line| line.trim_start_matches("$ "));
    let arguments =
        lines.filter_map(|line| line.strip_prefix("riser ").or(line.strip_prefix("cargo run --release -- ")));
    arguments.map(|line| shlex::split(line.split(" > ").next().unwrap()).unwrap()).collect()
}

/// A command that names only our examples is run. Any other must at least have its options understood.
#[test]
fn the_commands_of_the_manual_work() {
    let (commands, desk) = (shown_commands(), Desk::new());
    assert!(commands.len() > 20);
    for mut arguments in commands {
        let runs =
            arguments.iter().any(|it| it.starts_with("examples/")) && !arguments.contains(&"--data".into());
        for example in arguments.iter_mut().filter(|it| it.starts_with("examples/")) {
            *example = root().join(&example).to_str().unwrap().into();
        }
        if !runs {
            arguments.push("--help".into());
        } else if arguments[0] == "render" && !arguments.contains(&"--size".into()) {
            arguments.extend(["--size", "32"].map(Into::into));
        }
        let run = Command::new(env!("CARGO_BIN_EXE_riser"))
            .args(&arguments)
            .current_dir(desk.path(""))
            .output()
            .unwrap();
        assert!(run.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&run.stderr));
    }
}

#[test]
fn completions_and_man_pages_know_the_options() {
    let desk = Desk::new();
    assert!(desk.ok("completions fish").text().contains("-l sequence"));
    desk.ok("manual man");
    assert!(String::from_utf8(desk.read("man/riser-render.1")).unwrap().contains(r"\-\-sequence"));
}
