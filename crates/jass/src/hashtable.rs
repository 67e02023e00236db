//! Hashtables and game caches: values under two keys, with a separate slot for each kind.

use std::{
    collections::HashMap,
    hash::{BuildHasherDefault, Hasher},
};

use crate::{Handle, Kind, Value};

/// Far above the handles that a host gives out.
const FIRST_HANDLE: u32 = 0x2000_0000;
const KINDS: usize = Kind::Handle as usize + 1;

type ByKey<T> = HashMap<i32, T, BuildHasherDefault<KeyHasher>>;
type Table = [ByKey<ByKey<Value>>; KINDS];

/// Keys are mostly handle ids and type ids, which come in runs. One multiplication spreads a run evenly.
#[derive(Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_i32(byte.into()));
    }

    #[inline]
    fn write_i32(&mut self, key: i32) {
        self.0 = (self.0 ^ key as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0.rotate_left(20)
    }
}

#[derive(Clone, Copy)]
pub struct Key {
    pub table: Handle,
    pub parent: i32,
    pub child: i32,
    pub kind: Kind,
}

#[derive(Clone, Debug, Default)]
pub struct Hashtables {
    tables: Vec<Table>,
    entries: usize,
}

impl Hashtables {
    pub fn create(&mut self) -> Handle {
        self.tables.push(Table::default());
        Handle(FIRST_HANDLE + self.tables.len() as u32 - 1)
    }

    pub fn size(&self) -> usize {
        self.tables.len() + self.entries
    }

    #[inline(always)]
    pub fn save(&mut self, key: Key, value: Value) -> Option<()> {
        match self.children(key).and_then(|children| children.get_mut(&key.child)) {
            Some(slot) => *slot = value,
            None => self.insert(key, value)?,
        }
        Some(())
    }

    #[inline(always)]
    pub fn load(&mut self, key: Key) -> Option<Value> {
        self.children(key)?.get(&key.child).copied()
    }

    pub fn remove(&mut self, key: Key) -> Option<Value> {
        self.children(key)?.remove(&key.child).inspect(|_| self.entries -= 1)
    }

    pub fn flush_parent(&mut self, table: Handle, parent: i32) {
        let removed = self.table(table).into_iter().flatten().filter_map(|parents| parents.remove(&parent));
        self.entries -= removed.map(|children| children.len()).sum::<usize>();
    }

    pub fn flush(&mut self, table: Handle) {
        let removed = self.table(table).into_iter().flatten().flat_map(HashMap::drain);
        self.entries -= removed.map(|(_, children)| children.len()).sum::<usize>();
    }

    fn insert(&mut self, key: Key, value: Value) -> Option<()> {
        self.table(key.table)?[key.kind as usize].entry(key.parent).or_default().insert(key.child, value);
        self.entries += 1;
        Some(())
    }

    #[inline(always)]
    fn children(&mut self, key: Key) -> Option<&mut ByKey<Value>> {
        self.table(key.table)?[key.kind as usize].get_mut(&key.parent)
    }

    #[inline]
    fn table(&mut self, table: Handle) -> Option<&mut Table> {
        self.tables.get_mut(table.0.wrapping_sub(FIRST_HANDLE) as usize)
    }
}
