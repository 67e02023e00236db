use std::fs;
use std::path::{Path, PathBuf};

use riser_assets::{Edition, FileFault, Listed, SearchPath, safe_path};
use tempfile::TempDir;

use crate::pack;

/// A scratch folder.
struct Disk(TempDir);

impl Disk {
    /// Each file holds its own path, so a look-up shows which one it found.
    fn with(files: &[&str]) -> Self {
        let disk = Self(TempDir::new().unwrap());
        files.iter().for_each(|file| disk.write(file, file.as_bytes()));
        disk
    }

    fn write(&self, file: impl AsRef<Path>, content: &[u8]) {
        let path = self.at(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    /// An archive whose members each hold the archive's path.
    fn archive(&self, file: &str, members: &[&str]) {
        self.write(
            file,
            &pack(&members.iter().map(|name| (name.as_bytes(), file.as_bytes())).collect::<Vec<_>>()),
        );
    }

    fn at(&self, file: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(file)
    }

    fn mounted(&self, edition: Edition, paths: &[&str]) -> SearchPath {
        let mut search = SearchPath::new(edition);
        paths.iter().for_each(|path| search.mount(self.at(path)).unwrap());
        search
    }

    fn search(&self, paths: &[&str]) -> SearchPath {
        self.mounted(Edition::default(), paths)
    }
}

fn found(search: &SearchPath, name: impl AsRef<[u8]>) -> String {
    search.read(name).unwrap().map_or("nothing".into(), |file| String::from_utf8(file.bytes).unwrap())
}

#[test]
fn a_name_is_found_in_any_spelling() {
    let disk = Disk::with(&["data/Textures/Élan.BLP"]);
    let search = disk.search(&["data"]);
    for name in [r"textures\élan.blp", r"\TEXTURES\\Élan.blp ", "./Textures /Élan.tga", "Textures/Élan"] {
        assert_eq!(found(&search, name), "data/Textures/Élan.BLP", "{name}");
    }
    for name in ["", "Textures", "Élan.blp", "Textures/Élan.mdx"] {
        assert_eq!(found(&search, name), "nothing", "{name}");
    }
}

#[test]
fn the_given_extension_comes_first() {
    let disk = Disk::with(&["a.tga", "a.blp", "b.png", "b.dds", "c.mdx"]);
    let search = disk.search(&[""]);
    let names = ["a.tga", "a.png", "b.blp", "c.MDL"];
    assert_eq!(names.map(|name| found(&search, name)), ["a.tga", "a.blp", "b.dds", "c.mdx"]);
}

#[test]
fn a_models_picture_is_not_its_texture() {
    let disk = Disk::with(&["knight.mdx", "knight.png", "shield.png"]);
    let search = disk.search(&[""]);
    let names = ["knight.blp", "knight.png", "shield.blp"];
    assert_eq!(names.map(|name| found(&search, name)), ["nothing", "knight.png", "shield.png"]);
}

#[test]
fn no_name_leaves_a_mount() {
    let disk = Disk::with(&["outside.blp", "home/model.mdx"]);
    let search = SearchPath::default().open(disk.at("home/model.mdx")).unwrap().search;
    for name in [r"..\outside.blp", r"..\home\..\outside.blp", disk.at("outside.blp").to_str().unwrap()] {
        assert_eq!(found(&search, name), "nothing");
    }
}

#[test]
fn an_extracted_legacy_name_is_found() {
    let disk = Disk::with(&[]);
    let name = b"\xcc\xf9\\\xcd\xbc.blp";
    disk.write(safe_path(name), b"legacy");
    assert_eq!(found(&disk.search(&[""]), name), "legacy");
}

#[test]
fn a_models_folder_matches_the_tails_of_names() {
    let disk = Disk::with(&[
        "home/m.mdx",
        "home/Skins/a.blp",
        "home/a.blp",
        "home/b.blp",
        "home/c.blp",
        "data/x/c.blp",
    ]);
    disk.archive("game/War3.mpq", &[r"x\b.blp"]);
    let base = disk.search(&["game", "data"]);
    let search = base.open(disk.at("home/m.mdx")).unwrap().search;
    assert_eq!(found(&search, r"C:\Work\Skins\a.blp"), "home/Skins/a.blp");
    assert_eq!(found(&search, r"x\b.blp"), "home/b.blp", "a tail beats a stock file");
    assert_eq!(found(&search, r"x\c.blp"), "data/x/c.blp", "an exact match beats a tail");
    assert_eq!(found(&base, "a.blp"), "nothing");
}

#[test]
fn a_model_in_an_unpacked_map_sees_the_map() {
    let disk =
        Disk::with(&["a/War3mapImported/m.mdx", "a/UI/t.blp", "b/x/y/m.mdx", "b/war3map.w3i", "b/UI/t.blp"]);
    for (model, texture) in [("a/War3mapImported/m.mdx", "a/UI/t.blp"), ("b/x/y/m.mdx", "b/UI/t.blp")] {
        assert_eq!(found(&SearchPath::default().open(disk.at(model)).unwrap().search, r"UI\t.blp"), texture);
    }
}

#[test]
fn an_install_is_stacked_in_the_games_order() {
    let disk = Disk::with(&[]);
    let stack =
        ["g/war3.mpq", "g/War3Local.mpq", "g/WAR3X.MPQ", "g/War3xLocal.mpq", "g/War3Patch.mpq", "map.w3x"];
    let names = ["0", "1", "2", "3", "4", "5"];
    for (height, archive) in stack.iter().enumerate() {
        disk.archive(archive, &names[height..]);
    }
    let winners = |edition| {
        let search = disk.mounted(edition, &["g", "map.w3x"]);
        names.map(|name| found(&search, name))
    };
    assert_eq!(winners("TFT".parse().unwrap()), stack);
    assert_eq!(winners("roc".parse().unwrap()), [0, 1, 1, 1, 4, 5].map(|height| stack[height]));
}

#[test]
fn a_tileset_lies_between_the_game_and_the_map() {
    let disk = Disk::with(&[]);
    disk.write("g/War3.mpq", &pack(&[(b"L.mpq", &pack(&[(b"cliff", b"tileset"), (b"tree", b"tileset")]))]));
    disk.archive("g/War3Patch.mpq", &["cliff"]);
    disk.archive("map.w3x", &["tree"]);
    let mut search = disk.search(&["g", "map.w3x"]);
    assert!(search.mount_tileset('L').unwrap() && !search.mount_tileset('Z').unwrap());
    assert_eq!([found(&search, "cliff"), found(&search, "tree")], ["tileset", "map.w3x"]);
    assert!(search.locate("cliff").unwrap().to_string().ends_with("War3.mpq:L.mpq:cliff"));
}

#[test]
fn a_path_that_cannot_be_mounted_says_why() {
    let disk = Disk::with(&["notes.txt", "reforged/.build.info"]);
    let fault = |path| SearchPath::default().mount(disk.at(path)).unwrap_err().fault;
    assert!(matches!(fault("absent"), FileFault::Missing));
    assert!(matches!(fault("notes.txt"), FileFault::NotAnArchive));
    assert!(matches!(fault("reforged"), FileFault::CascInstall));
}

#[test]
fn a_model_is_opened_inside_an_archive() {
    let disk = Disk::with(&[]);
    disk.archive("map.w3x", &[r"Units\Knight.mdx", "skin.blp"]);
    let model = SearchPath::default().open(disk.at("map.w3x:units/knight.mdl")).unwrap();
    assert_eq!(model.stem(), Path::new("knight"));
    assert_eq!(found(&model.search, "skin.blp"), "map.w3x");
    let error = SearchPath::default().open(disk.at("map.w3x:absent.mdx")).unwrap_err();
    assert!(error.to_string().ends_with("map.w3x:absent.mdx: no such file"));
}

/// Windows allows no colon in a file's name.
#[cfg(unix)]
#[test]
fn a_file_of_the_whole_name_beats_a_member() {
    let disk = Disk::with(&["map.w3x:m.mdx"]);
    disk.archive("map.w3x", &["m.mdx"]);
    assert_eq!(SearchPath::default().open(disk.at("map.w3x:m.mdx")).unwrap().bytes, b"map.w3x:m.mdx");
}

#[test]
fn models_are_listed_in_order() {
    let disk = Disk::with(&["pack/z.MDX", "pack/._z.MDX", "pack/a/b.mdl", "pack/t.blp"]);
    disk.archive("map.w3x", &["z.MDX", r"a\b.mdl", "t.blp"]);
    for (source, texture) in [("pack", "pack/t.blp"), ("map.w3x", "map.w3x")] {
        let models = Listed::list(disk.at(source), &riser_assets::MODEL_EXTENSIONS).unwrap();
        assert!(models.iter().map(|model| &model.relative).eq(["a/b.mdl", "z.MDX"].map(Path::new)));
        let base = SearchPath::default();
        let opened = std::thread::scope(|scope| scope.spawn(|| models[0].open(&base)).join());
        assert_eq!(found(&opened.unwrap().unwrap().search, "t.blp"), texture);
    }
}
