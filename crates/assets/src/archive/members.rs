//! Lists an archive. It stores only hashes of its names, so each name must be found written somewhere.

use std::collections::{BTreeMap, BTreeSet, HashSet, VecDeque};
use std::path::PathBuf;

use wc3::mpq::FileFlags;

use super::mentions::{self, Content};
use super::{Archive, BlockId};
use crate::name;

/// The folder of the stand-ins for lost names.
const UNNAMED: &str = "(unnamed)";
/// Enough of a member to tell what it is.
const SNIFF_BYTES: u64 = 512;
/// The search for names stops once it has unpacked this much.
const SEARCH_BYTES: u64 = 512 << 20;

/// A file in an archive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    /// What to [`read`](Archive::read) it by: its name, or if that is lost a stand-in such as
    /// `(unnamed)\17.blp`, with an extension that suits its content.
    pub name: Vec<u8>,
    /// Whether the real name is known.
    pub named: bool,
    /// Its declared size, unpacked.
    pub size: u32,
    /// Where to extract it: the [`safe_path`](crate::safe_path) of its name, numbered if another
    /// member would have the same.
    pub path: PathBuf,
}

impl Member {
    /// The name for people to read: bytes that are not printable UTF-8 appear as `%XX`.
    pub fn display_name(&self) -> String {
        name::display(&self.name)
    }
}

impl Archive {
    /// Lists the members in order of name, the nameless ones last.
    ///
    /// Names come from the list file, the standard names, the import list, and the paths mentioned in
    /// scripts, models, tables and object data. Nameless entries that cannot be files, with which
    /// protectors pad the tables, are left out.
    pub fn members(&self) -> Vec<Member> {
        let Recovery { named, nameless, .. } = Recovery::run(self);
        let nameless = nameless.into_iter().map(|id| {
            let start = self.unpack(&stand_in(id, "bin"), SNIFF_BYTES).unwrap_or_default();
            (stand_in(id, Content::of(&start).extension()), id, false)
        });
        let mut taken = HashSet::new();
        let all = named.into_values().map(|(name, id)| (name, id, true)).chain(nameless);
        all.map(|(name, id, named)| {
            let path = unique(name::safe_path(&name), &mut taken);
            Member { name, named, size: self.block(id).map_or(0, |block| block.file_size), path }
        })
        .collect()
    }

    /// The block that a stand-in name refers to.
    pub(super) fn stood_in_for(&self, name: &[u8]) -> Option<BlockId> {
        let file = name.strip_prefix(UNNAMED.as_bytes())?.strip_prefix(b"\\")?;
        let id = BlockId(str::from_utf8(name::split_extension(file).0).ok()?.parse().ok()?);
        self.could_be_a_file(id).then_some(id)
    }

    fn could_be_a_file(&self, id: BlockId) -> bool {
        self.block(id).is_some_and(|block| {
            block.flags.contains(FileFlags::EXISTS)
                && block.file_size <= super::MAX_MEMBER_BYTES
                && self.start_of(block) + u64::from(block.stored_size) <= self.0.length
        })
    }
}

fn stand_in(id: BlockId, extension: &str) -> Vec<u8> {
    format!("{UNNAMED}\\{}.{extension}", id.0).into_bytes()
}

fn unique(path: PathBuf, taken: &mut HashSet<String>) -> PathBuf {
    let mut candidate = path.clone();
    while !taken.insert(candidate.to_string_lossy().to_lowercase()) {
        let mut stem = candidate.file_stem().unwrap_or_default().to_owned();
        stem.push(format!("~{}", taken.len()));
        candidate.set_file_name(stem);
        candidate.add_extension(path.extension().unwrap_or_default());
    }
    candidate
}

/// A search for names. Each member that it can read may mention more.
struct Recovery<'a> {
    archive: &'a Archive,
    /// By the name in lower case.
    named: BTreeMap<Vec<u8>, (Vec<u8>, BlockId)>,
    nameless: BTreeSet<BlockId>,
    unread: VecDeque<(Vec<u8>, BlockId)>,
}

impl<'a> Recovery<'a> {
    fn run(archive: &'a Archive) -> Self {
        let blocks = archive.0.entries.iter().map(|entry| BlockId(entry.block_index));
        let nameless: BTreeSet<_> = blocks.filter(|&id| archive.could_be_a_file(id)).collect();
        let mut last_resorts = nameless.clone().into_iter().map(|id| (stand_in(id, "bin"), id));
        let mut recovery = Self { archive, named: BTreeMap::new(), nameless, unread: VecDeque::new() };

        // The list file goes first, since it has the letter case that the author chose.
        let list = archive.unpack(b"(listfile)", u64::MAX).unwrap_or_default();
        mentions::in_list_file(&list)
            .chain(mentions::standard_names())
            .for_each(|name| recovery.propose(name));

        let mut searched = HashSet::new();
        let mut budget = SEARCH_BYTES;
        while !recovery.nameless.is_empty()
            && budget > 0
            && let Some((name, id)) = recovery.unread.pop_front().or_else(|| last_resorts.next())
        {
            if searched.contains(&id) {
                continue;
            }
            // An encrypted member that fails now may be read once its name turns up.
            let Ok(start) = archive.unpack(&name, SNIFF_BYTES) else { continue };
            searched.insert(id);
            let content = Content::of(&start);
            if content.may_mention_files() {
                let bytes = archive.unpack(&name, budget).unwrap_or(start);
                budget = budget.saturating_sub(bytes.len() as u64);
                mentions::search(&bytes, content, &mut |name| recovery.propose(name));
            }
        }
        recovery
    }

    fn propose(&mut self, name: &[u8]) {
        let Some((id, _)) = self.archive.find(name) else { return };
        let key = name.iter().map(|&byte| if byte == b'/' { b'\\' } else { byte.to_ascii_lowercase() });
        self.named.entry(key.collect()).or_insert_with(|| {
            self.nameless.remove(&id);
            self.unread.push_back((name.to_vec(), id));
            (name.to_vec(), id)
        });
    }
}
