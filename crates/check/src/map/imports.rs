//! Files that a map names and lacks, and files that it holds and never names.

use std::collections::HashSet;

use riser_assets::{MODEL_EXTENSIONS, Origin, SearchPath};
use riser_mdx::Document;

use super::Contents;
use crate::{
    Code, Finding,
    files::{self, IMPORT_FOLDER, Lookup, SOUNDS, TEXTURES, has_extension},
};

pub const SCRIPTS: [&str; 3] = ["j", "lua", "ai"];
/// Object data, tables and the like, in which a path is a string among other bytes.
pub const DATA: [&str; 13] =
    ["w3u", "w3t", "w3a", "w3b", "w3d", "w3h", "w3q", "w3i", "wts", "txt", "slk", "fdf", "toc"];
/// What mappers type to have no model or icon.
const NOTHING: [&[u8]; 4] = [b"dummy", b"none", b"null", b"nothing"];

fn is_asset(name: &[u8]) -> bool {
    [&MODEL_EXTENSIONS[..], &TEXTURES, &SOUNDS].iter().any(|extensions| has_extension(name, extensions))
}

struct Audit<'a> {
    search: &'a SearchPath,
    /// The stem of every string in the map. Going by stems errs towards calling a file used.
    mentioned: HashSet<Vec<u8>>,
    sought: HashSet<Vec<u8>>,
    findings: Vec<Finding>,
}

pub fn check(contents: &Contents, search: &SearchPath) -> Vec<Finding> {
    let mut audit = Audit { search, mentioned: HashSet::new(), sought: HashSet::new(), findings: Vec::new() };
    let mut is_complete = true;
    for (name, origin) in &contents.files {
        let read = match name {
            _ if has_extension(name, &SCRIPTS) => Audit::script,
            _ if has_extension(name, &DATA) => Audit::data,
            _ if has_extension(name, &MODEL_EXTENSIONS) => Audit::model,
            _ if has_extension(name, &["imp"]) => Audit::import_list,
            _ => continue,
        };
        match origin.read() {
            Ok(bytes) => read(&mut audit, origin, &bytes),
            Err(_) => is_complete = false,
        }
    }
    let unused = contents.files.iter().filter(|(name, _)| is_complete && is_asset(name) && !audit.uses(name));
    let unused: Vec<_> = unused
        .map(|(_, origin)| Finding::new(Code::UnusedImport, origin, "nothing in the map names it"))
        .collect();
    [audit.findings, unused].concat()
}

impl Audit<'_> {
    fn script(&mut self, origin: &Origin, text: &[u8]) {
        for (line, code) in super::rides::lines(text).filter(|(_, code)| code.contains(&b'"')) {
            let pieces: Vec<_> = code.split(|&byte| byte == b'"').collect();
            for (index, string) in pieces.iter().enumerate().skip(1).step_by(2) {
                self.mentioned.insert(files::stem(string));
                // The end of a name that is put together says nothing of the whole, and Preload is used to save files.
                let before = pieces[index - 1].trim_ascii_end();
                if !(before.ends_with(b"+") || before.ends_with(b"..") || before.ends_with(b"Preload(")) {
                    self.seek(origin, Some(line), string);
                }
            }
        }
    }

    fn data(&mut self, origin: &Origin, bytes: &[u8]) {
        let file = origin.to_string().into_bytes();
        // Tables keep folder and name apart, and text may only speak of a file.
        let has_whole_paths = !has_extension(&file, &["wts", "txt", "slk"]);
        // In the map's info, the number -1 stands right before the loading screen's path.
        let ends: &[u8] = if has_extension(&file, &["w3i"]) { b"\xff" } else { b"\",=;" };
        for string in bytes.split(|byte| *byte < b' ' || ends.contains(byte)).filter(|it| !it.is_empty()) {
            self.mentioned.insert(files::stem(string));
            if has_whole_paths {
                self.seek(origin, None, string);
            }
        }
    }

    /// What a model lacks is in its own report.
    fn model(&mut self, origin: &Origin, bytes: &[u8]) {
        let Ok(parsed) = Document::read(bytes) else {
            // Its paths are still in it somewhere.
            let strings = bytes.split(|&byte| byte < b' ' || byte == b'"').filter(|it| is_asset(it));
            return self.mentioned.extend(strings.map(files::stem));
        };
        let Document { textures, attachments, model_emitters, .. } = &parsed.document;
        let models = attachments.iter().map(|it| &it.path).chain(model_emitters.iter().map(|it| &it.path));
        let paths = textures.iter().map(|it| &it.path).chain(models);
        // Textures are often named after their model, which must not count as naming it.
        let own = files::stem(origin.to_string().rsplit(':').next().unwrap_or_default().as_bytes());
        self.mentioned.extend(
            paths
                .map(|it| files::stem(it.as_bytes()))
                .map(|stem| if stem == own { [&stem[..], b"."].concat() } else { stem }),
        );
    }

    /// After a header of two words, each entry is a flag byte and a name, which may lack the import folder.
    fn import_list(&mut self, origin: &Origin, bytes: &[u8]) {
        let mut rest = bytes.get(8..).unwrap_or_default();
        while let [_flag, entry @ ..] = rest
            && let Some(end) = entry.iter().position(|&byte| byte == 0)
        {
            let name = &entry[..end];
            if self.search.locate([IMPORT_FOLDER.as_bytes(), name].concat()).is_none() {
                self.seek(origin, None, name);
            }
            rest = &entry[end + 1..];
        }
    }

    fn seek(&mut self, origin: &Origin, line: Option<usize>, name: &[u8]) {
        let stem = if is_asset(name) { files::stem(name) } else { return };
        if stem.trim_ascii().len() < 2 || NOTHING.contains(&stem.trim_ascii()) {
            return;
        }
        let shown = String::from_utf8_lossy(name.trim_ascii()).replace(r"\\", r"\");
        if !self.sought.insert(shown.to_lowercase().into_bytes()) {
            return;
        }
        let (code, message) = match files::look_up(self.search, name) {
            Lookup::Found(_) | Lookup::Stock => return,
            _ if self.has_variations(name) => return,
            Lookup::Prefixed(found) => (Code::ImportPrefix, format!("it is imported as \"{found}\"")),
            Lookup::Missing => (Code::MissingImport, "it is not in the map".into()),
        };
        self.findings
            .push(Finding { line, ..Finding::new(code, origin, message).about(format_args!("\"{shown}\"")) });
    }

    /// A doodad named `Fence.mdl` is drawn with `Fence0.mdx` and so on.
    fn has_variations(&self, name: &[u8]) -> bool {
        let name = name.trim_ascii();
        has_extension(name, &MODEL_EXTENSIONS)
            && self.search.locate([&name[..name.len() - ".mdl".len()], b"0.mdx"].concat()).is_some()
    }

    /// The game finds some files without being told: replacements of its own, portraits, variations and the like.
    fn uses(&self, name: &[u8]) -> bool {
        let stem = files::stem(name);
        let by_own_model = (!has_extension(name, &MODEL_EXTENSIONS)).then(|| [&stem[..], b"."].concat());
        let unnumbered =
            &stem[..stem.iter().rposition(|byte| !byte.is_ascii_digit()).map_or(0, |last| last + 1)];
        let kin =
            [Some(&stem[..]), Some(unnumbered), stem.strip_suffix(b"_portrait"), by_own_model.as_deref()];
        files::is_in_stock_folder(name)
            || stem.starts_with(b"war3map")
            || stem == b"loadingscreen"
            || kin.into_iter().flatten().any(|stem| self.mentioned.contains(stem))
    }
}
