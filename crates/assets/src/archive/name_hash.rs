//! The pair of hashes by which an archive knows a name. The `wc3` crate keeps its own private.

use wc3::mpq::HashEntry;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct NameHash(u32, u32);

impl NameHash {
    pub fn of(name: &[u8]) -> Self {
        let hash = |row: &[u32; 256]| {
            let (mut hash, mut mix) = (0x7fed_7fed_u32, 0xeeee_eeee_u32);
            for &byte in name {
                let byte = if byte == b'/' { b'\\' } else { byte.to_ascii_uppercase() };
                hash = row[usize::from(byte)] ^ hash.wrapping_add(mix);
                mix = mix.wrapping_mul(33).wrapping_add(hash).wrapping_add(u32::from(byte) + 3);
            }
            hash
        };
        Self(hash(&TABLE[1]), hash(&TABLE[2]))
    }
}

impl From<&HashEntry> for NameHash {
    fn from(entry: &HashEntry) -> Self {
        Self(entry.name_hash_a, entry.name_hash_b)
    }
}

/// The format's table of random words, filled column by column and half a word at a time.
static TABLE: [[u32; 256]; 5] = {
    let mut table = [[0; 256]; 5];
    let (mut seed, mut half) = (0x10_0001, 0);
    while half < 2 * 5 * 256 {
        seed = (seed * 125 + 3) % 0x2a_aaab;
        let word = &mut table[half / 2 % 5][half / 10];
        *word = *word << 16 | seed & 0xffff;
        half += 1;
    }
    table
};
