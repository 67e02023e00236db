use std::path::{Component, Path};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use riser_assets::{Archive, FileFault, safe_path};
use wc3::mpq::{Compression, FileOptions, WriteOptions};

use crate::{pack, pack_with, words};

/// Offsets in an archive's header.
const HEADER_SIZE: usize = 4;
const ARCHIVE_SIZE: usize = 8;
const VERSION: usize = 12;
const SECTOR_SHIFT: usize = 14;
const HASH_TABLE: usize = 16;
const BLOCK_TABLE: usize = 20;
const HASH_COUNT: usize = 24;
const BLOCK_COUNT: usize = 28;

fn open(bytes: Vec<u8>) -> Archive {
    Archive::from_bytes("test.w3x", bytes).unwrap()
}

fn as_map(archive: &[u8]) -> Vec<u8> {
    [&b"HM3W"[..], &[0; 508], archive].concat()
}

fn unlisted() -> WriteOptions {
    WriteOptions { listfile: false, ..WriteOptions::default() }
}

fn encrypted() -> FileOptions {
    FileOptions { compression: Compression::Zlib, encrypted: true, ..FileOptions::default() }
}

fn word(bytes: &[u8], offset: usize) -> u32 {
    u32::from_le_bytes(bytes[offset..][..4].try_into().unwrap())
}

fn set_word(bytes: &mut [u8], offset: usize, value: u32) {
    bytes[offset..][..4].copy_from_slice(&value.to_le_bytes());
}

fn names(archive: &Archive) -> Vec<String> {
    archive.members().iter().map(|member| member.display_name()).collect()
}

#[test]
fn names_match_in_any_spelling() {
    let archive = open(pack(&[(br"Units\Knight.mdx", b"knight"), (b"\xcc\xf9\xcd\xbc.blp", b"legacy")]));
    assert_eq!(archive.read(" units//KNIGHT.MDX").unwrap(), b"knight");
    assert_eq!(archive.read(b"\xcc\xf9\xcd\xbc.BLP").unwrap(), b"legacy");
    assert_eq!(names(&archive), ["(listfile)", r"Units\Knight.mdx", "%CC%F9%CD%BC.blp"]);
    assert_eq!(archive.read("%CC%F9%CD%BC.blp").unwrap(), b"legacy");
    assert_eq!(archive.read("absent").unwrap_err().to_string(), "test.w3x:absent: no such file");
}

#[test]
fn huge_sectors_are_read() {
    let content = b"0123456789".repeat(1000);
    // The writer refuses 16 MiB sectors, but a member of one sector is stored alike at any size.
    let options = WriteOptions { sector_size_shift: 5, ..WriteOptions::default() };
    let mut bytes = pack_with(&[(b"a", &content)], options, encrypted());
    bytes[SECTOR_SHIFT] = 15;
    assert_eq!(open(bytes).read("a").unwrap(), content);
}

#[test]
fn a_member_in_one_language_only_is_found() {
    let german = FileOptions { locale: 0x407, ..FileOptions::default() };
    assert_eq!(open(pack_with(&[(b"a", b"Hallo")], unlisted(), german)).read("a").unwrap(), b"Hallo");
}

#[test]
fn a_false_header_is_read_as_the_first_format() {
    let mut bytes = pack(&[(b"a", b"content")]);
    set_word(&mut bytes, HEADER_SIZE, 0x504f_5856);
    set_word(&mut bytes, ARCHIVE_SIZE, 0x7fff_0000);
    set_word(&mut bytes, BLOCK_COUNT, 0x1000);
    bytes[VERSION] = 1;
    assert_eq!(open(as_map(&bytes)).read("a").unwrap(), b"content");
}

#[test]
fn the_hash_table_may_overlap_the_header() {
    // The cipher feeds each decrypted word into the next, so the table is encrypted anew behind the header.
    let mut bytes = pack_with(&[(b"a", b"content")], unlisted(), FileOptions::default());
    let index = wc3::mpq::Archive::open(std::io::Cursor::new(&bytes)).unwrap().index().clone();
    let entry = index.hashes.iter().find(|entry| entry.is_file()).unwrap();
    const SLOTS: usize = 8;
    let content_offset = 16 * SLOTS as u32;
    let blocks = crypt(&[], &[content_offset, 7, 7, 0x8000_0000], 0xec83_b3a3);
    set_word(&mut bytes, HASH_TABLE, 0);
    set_word(&mut bytes, BLOCK_TABLE, content_offset + 7);
    set_word(&mut bytes, HASH_COUNT, SLOTS as u32);
    let header: Vec<_> = (0..8).map(|at| word(&bytes, 4 * at)).collect();
    let hashes = crypt(&header, &[entry.name_hash_a, entry.name_hash_b, 0, 0].repeat(SLOTS - 2), 0xc3af_3770);
    assert_eq!(open([&hashes[..], b"content", &blocks].concat()).read("a").unwrap(), b"content");
}

/// A table that begins with the bytes of `stored` and then decrypts to `plain`.
fn crypt(stored: &[u32], plain: &[u32], mut key: u32) -> Vec<u8> {
    let halves = std::iter::successors(Some(0x10_0001_u32), |seed| Some((seed * 125 + 3) % 0x2a_aaab));
    let halves: Vec<_> = halves.skip(1).take(2560).map(|seed| seed & 0xffff).collect();
    let mut mix = 0xeeee_eeee_u32;
    let mut table = stored.to_vec();
    for at in 0..stored.len() + plain.len() {
        let column = (key & 0xff) as usize * 10;
        mix = mix.wrapping_add(halves[column + 8] << 16 | halves[column + 9]);
        let mask = key.wrapping_add(mix);
        table.extend(at.checked_sub(stored.len()).map(|at| plain[at] ^ mask));
        mix = mix.wrapping_mul(33).wrapping_add(table[at] ^ mask).wrapping_add(3);
        key = (!key << 21).wrapping_add(0x1111_1111) | key >> 11;
    }
    words(&table)
}

#[test]
fn the_root_script_beats_a_decoy() {
    let script = |members| open(pack(members)).script().unwrap();
    assert_eq!(script(&[(br"scripts\war3map.j", b"junk"), (b"war3map.j", b"real")]).unwrap(), b"real");
    assert_eq!(script(&[(br"scripts\war3map.j", b"only")]).unwrap(), b"only");
    assert_eq!(script(&[]), None);
}

#[test]
fn a_cut_off_download_is_called_that() {
    let map = as_map(&pack(&[(b"a", &[7; 100]), (b"b", &[8; 100])]));
    for length in 4..map.len() {
        let error = Archive::from_bytes("test.w3x", &map[..length]).unwrap_err();
        assert!(matches!(error.fault, FileFault::CutOff { .. }), "{length}: {error}");
    }
}

#[test]
fn other_files_are_not_archives() {
    assert!(Archive::recognises(&as_map(&pack(&[]))) && !Archive::recognises(b"MDLX"));
    for bytes in [&b""[..], &[1; 2000]] {
        assert!(matches!(Archive::from_bytes("x", bytes).unwrap_err().fault, FileFault::NotAnArchive));
    }
}

#[test]
fn names_are_recovered_without_a_list_file() {
    let members: [(&[u8], &[u8]); 11] = [
        (br"Art\Hero.mdx", b"MDLX\0\0\x80?Art\\Skin.tga\0"),
        (br"Art\Hero_Portrait.mdx", b"MDLX"),
        (br"Art\Skin.blp", b"BLP1"),
        (b"BTNAxe.blp", b"BLP1"),
        (br"ReplaceableTextures\CommandButtonsDisabled\DISBTNAxe.blp", b"BLP1"),
        (b"Rock2.mdx", b"MDLX"),
        (b"war3map.imp", b"\x01\0\0\0\x01\0\0\0\x08horn.wav\0"),
        (b"war3map.j", br#"call AddSpecialEffect("Art\\Hero.mdl", 0, 0)"#),
        (b"war3map.w3d", b"dfil\x03\0\0\0Rock\0"),
        (br"war3mapImported\horn.wav", b"RIFF"),
        (b"war3mapSkin.txt", b"[CustomSkin]\r\nIcon=Other.blp,BTNAxe.blp\r\n"),
    ];
    let archive = open(pack_with(&members, unlisted(), encrypted()));
    assert_eq!(names(&archive), members.map(|(name, _)| String::from_utf8_lossy(name)));
}

#[test]
fn a_nameless_member_is_readable_and_names_others() {
    let model = b"MDLX\0skin.blp\0";
    let archive = open(pack_with(&[(b"secret", model), (b"skin.blp", b"BLP1")], unlisted(), encrypted()));
    assert_eq!(names(&archive), ["skin.blp", r"(unnamed)\0.mdx"]);
    let lost = &archive.members()[1];
    assert!(!lost.named);
    assert_eq!(archive.read(&lost.name).unwrap(), model);
}

#[test]
fn a_lost_key_is_explained() {
    let stored = FileOptions { encrypted: true, ..FileOptions::default() };
    let archive = open(pack_with(&[(b"secret", &[1; 64])], unlisted(), stored));
    assert!(matches!(archive.read(&archive.members()[0].name).unwrap_err().fault, FileFault::NameNeeded));
}

#[test]
fn no_two_members_share_a_path() {
    let members = open(pack(&[(br"a\b.txt", b"1"), (br"a\\b.txt", b"2")])).members();
    assert_eq!(members.len(), 3);
    assert_ne!(members[1].path, members[2].path);
}

#[test]
fn threads_read_side_by_side() {
    let archive = open(pack_with(&[(b"a", &[1; 9000]), (b"b", &[2; 9000])], unlisted(), encrypted()));
    std::thread::scope(|scope| {
        for (name, byte) in [("a", 1), ("b", 2)] {
            let archive = &archive;
            scope.spawn(move || (0..50).for_each(|_| assert_eq!(archive.read(name).unwrap(), [byte; 9000])));
        }
    });
}

#[test]
fn unsafe_names_are_escaped() {
    for (name, path) in [
        (r"..\..\x", ".%2E/.%2E/x"),
        (r"\\host\share", "host/share"),
        ("/etc/x", "etc/x"),
        ("a.txt:stream", "a.txt%3Astream"),
        (r"com1\nul .txt", "%63om1/%6Eul .txt"),
        (".. ", ".%2E"),
        ("贴图.blp", "贴图.blp"),
        (r"\.", "_"),
    ] {
        assert_eq!(safe_path(name.as_bytes()), Path::new(path));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_safe_path_only_descends(name in prop::collection::vec(prop::sample::select(&b"../\\ :C\0\xff"[..]), 0..12)) {
        let path = safe_path(&name);
        prop_assert!(path.components().all(|part| matches!(part, Component::Normal(_))));
        prop_assert!(path.iter().all(|part| !part.to_str().unwrap().ends_with(['.', ' '])));
    }
}
