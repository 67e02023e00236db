//! Turns a path into the things in it that can be checked.

use std::{
    collections::BTreeSet,
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use rayon::prelude::*;
use riser_assets::{Archive, FileError, Listed, MODEL_EXTENSIONS, Opened, Origin, SearchPath, safe_path};
use riser_doom::Wad;
use riser_mdx::Format;

use crate::{
    Finding,
    files::{TEXTURES, file_name, has_extension},
    map::{Contents, Home},
};

const ARCHIVES: [&str; 4] = ["w3x", "w3m", "w3n", "mpq"];
const LEVELS: [&str; 3] = ["wad", "pk3", "udmf"];

/// A model, texture, map or file of levels that has not been read yet.
#[derive(Debug)]
pub struct Input {
    /// What messages call it.
    pub label: String,
    /// Its path below the folder or in the archive that was listed, safe to join to an output folder.
    pub relative: PathBuf,
    pub(crate) source: Source,
    pub(crate) search: SearchPath,
}

#[derive(Debug)]
pub(crate) enum Source {
    /// A file outside any map, whose textures may lie beside it.
    Loose(PathBuf),
    Listed(Listed),
    /// A file of an archive or a map, where names must be exact.
    Member(Origin),
    Map(Contents),
    Levels(PathBuf),
    Damaged(Finding),
}

impl Input {
    /// What a file, `ARCHIVE:inner\path`, folder, archive or map stands for. A map comes before its own files.
    pub fn list(path: impl AsRef<Path>, search: &SearchPath) -> Result<Vec<Self>, FileError> {
        let path = path.as_ref();
        if path.is_dir() {
            return in_folder(path, search);
        }
        let relative = safe_path(
            file_name(path.as_os_str().as_encoded_bytes())
                .rsplit(|&it| it == b':')
                .next()
                .unwrap_or_default(),
        );
        if !path.is_file() {
            search.open(path)?;
        }
        let mut inputs = in_file(path, Source::Loose(path.into()), relative.clone(), search);
        for member in inputs.iter_mut().filter(|input| matches!(input.source, Source::Member(_))) {
            member.relative = member.relative.strip_prefix(&relative).unwrap_or(&member.relative).into();
        }
        Ok(inputs)
    }

    /// Reads it, unless it is a map or a WAD.
    pub fn open(&self) -> Result<Opened, Box<Finding>> {
        let opened = match &self.source {
            Source::Loose(path) | Source::Levels(path) => self.search.open(path),
            Source::Listed(file) => file.open(&self.search),
            Source::Member(origin) => origin.read().map(|bytes| Opened {
                bytes,
                origin: origin.clone(),
                search: self.search.clone(),
            }),
            Source::Map(_) => self.search.open(&self.label),
            Source::Damaged(finding) => return Err(finding.clone().into()),
        };
        opened.map_err(|error| Finding::from(error).into())
    }

    /// Whether it is one file that is read whole, as a model is.
    pub fn is_plain_file(&self) -> bool {
        matches!(self.source, Source::Loose(_) | Source::Listed(_) | Source::Member(_))
    }

    fn new(label: impl ToString, relative: PathBuf, source: Source, search: &SearchPath) -> Self {
        Self { label: label.to_string(), relative, source, search: search.clone() }
    }
}

/// Archives and WADs are known by how they start, since they may be too large to read whole.
fn in_file(path: &Path, plain: Source, relative: PathBuf, search: &SearchPath) -> Vec<Input> {
    let mut head = Vec::new();
    let is_read =
        path.is_file() && File::open(path).and_then(|file| file.take(1024).read_to_end(&mut head)).is_ok();
    let source = if !is_read || Format::of(&head).is_some() {
        plain
    } else if Archive::recognises(&head) || has_extension(path.as_os_str().as_encoded_bytes(), &ARCHIVES) {
        match Archive::open(path) {
            Ok(archive) => return in_archive(archive, &relative, search, true),
            Err(error) => Source::Damaged(error.into()),
        }
    } else if head.get(..4).is_some_and(Wad::recognizes) {
        Source::Levels(path.into())
    } else {
        plain
    };
    vec![Input::new(path.display(), relative, source, search)]
}

fn in_archive(archive: Archive, relative: &Path, game: &SearchPath, may_hold_maps: bool) -> Vec<Input> {
    let mut search = game.clone();
    search.mount_archive(archive.clone());
    let members = archive.members();
    let origin = |name: &[u8]| Origin::Member { archive: archive.clone(), name: name.into() };
    let mut inputs = Vec::new();
    if Home::SIGNS.iter().any(|name| archive.contains(name)) {
        let files = members.iter().filter(|it| it.named).map(|it| (it.name.clone(), origin(&it.name)));
        let contents = Contents { home: Home::Archive(archive.clone()), files: files.collect() };
        inputs.push(Input::new(&archive, relative.into(), Source::Map(contents), game));
    }
    for member in members {
        let (origin, relative) = (origin(&member.name), relative.join(&member.path));
        if is_art(&member.name) {
            inputs.push(Input::new(origin.to_string(), relative, Source::Member(origin), &search));
        } else if may_hold_maps && has_extension(&member.name, &["w3x", "w3m"]) {
            match origin.read().and_then(|bytes| Archive::from_bytes(origin.to_string(), bytes)) {
                Ok(map) => inputs.extend(in_archive(map, &relative, &search, false)),
                Err(error) => inputs.push(Input::new(origin, relative, Source::Damaged(error.into()), game)),
            }
        }
    }
    inputs
}

fn in_folder(root: &Path, game: &SearchPath) -> Result<Vec<Input>, FileError> {
    let extensions = [&MODEL_EXTENSIONS[..], &TEXTURES, &ARCHIVES, &LEVELS, &Contents::extensions()].concat();
    let mut files = Listed::list(root, &extensions)?;
    let name_of = |path: &Path| path.as_os_str().as_encoded_bytes().to_vec();
    let maps: BTreeSet<PathBuf> =
        files.iter().filter_map(|file| map_root(&file.relative)).map(PathBuf::from).collect();

    // An inner map takes its files before the one around it does.
    let mut inputs = Vec::new();
    for map in maps.into_iter().rev() {
        let folder = if map.as_os_str().is_empty() { root.into() } else { root.join(&map) };
        let mut search = game.clone();
        search.mount(&folder)?;
        let is_own = |file: &mut Listed| {
            file.relative.starts_with(&map)
                && !has_extension(&name_of(&file.relative), &[&ARCHIVES[..], &LEVELS].concat())
        };
        let own: Vec<_> = files.extract_if(.., is_own).collect();
        let named = own
            .iter()
            .map(|it| (name_of(it.relative.strip_prefix(&map).unwrap_or(&it.relative)), it.origin.clone()));
        let contents = Contents { home: Home::Folder(folder.clone()), files: named.collect() };
        inputs.push(Input::new(folder.display(), map, Source::Map(contents), game));
        let art = own.into_iter().filter(|file| is_art(&name_of(&file.relative)));
        inputs.extend(
            art.map(|it| Input::new(it.origin.to_string(), it.relative, Source::Member(it.origin), &search)),
        );
    }
    inputs.par_extend(files.into_par_iter().flat_map_iter(|file| {
        let (name, relative) = (name_of(&file.relative), file.relative.clone());
        if is_art(&name) {
            vec![Input::new(file.origin.to_string(), relative, Source::Listed(file), game)]
        } else if has_extension(&name, &ARCHIVES) || has_extension(&name, &LEVELS) {
            in_file(&root.join(&relative), Source::Listed(file), relative, game)
        } else {
            Vec::new()
        }
    }));
    inputs.sort_by(|a, b| a.relative.cmp(&b.relative));
    Ok(inputs)
}

/// The unpacked map that a file is the sign of, if it is one.
fn map_root(file: &Path) -> Option<&Path> {
    let name = file.file_name()?;
    let folder = file.parent().filter(|_| Home::SIGNS.iter().any(|sign| name.eq_ignore_ascii_case(sign)))?;
    if folder.file_name().is_some_and(|it| it.eq_ignore_ascii_case("scripts")) {
        folder.parent()
    } else {
        Some(folder)
    }
}

fn is_art(name: &[u8]) -> bool {
    has_extension(name, &MODEL_EXTENSIONS) || has_extension(name, &TEXTURES)
}
