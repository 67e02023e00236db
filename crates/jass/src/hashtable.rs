//! Hashtables and game caches: values under two keys, with a separate slot for each kind.

use crate::{Handle, HashMap, Kind, Value};

/// Far above the handles that a host gives out.
const FIRST_HANDLE: u32 = 0x2000_0000;

type Table = HashMap<i32, HashMap<u64, Value>>;

#[derive(Clone, Copy)]
pub struct Key {
    pub table: Handle,
    pub parent: i32,
    pub child: i32,
    pub kind: Kind,
}

impl Key {
    fn slot(self) -> u64 {
        (self.kind as u64) << 32 | u64::from(self.child as u32)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Hashtables(Vec<Table>);

impl Hashtables {
    pub fn create(&mut self) -> Handle {
        self.0.push(Table::default());
        Handle(FIRST_HANDLE + self.0.len() as u32 - 1)
    }

    #[inline]
    pub fn table(&mut self, table: Handle) -> Option<&mut Table> {
        self.0.get_mut(table.0.wrapping_sub(FIRST_HANDLE) as usize)
    }

    #[inline]
    pub fn save(&mut self, key: Key, value: Value) -> Option<()> {
        self.table(key.table)?.entry(key.parent).or_default().insert(key.slot(), value);
        Some(())
    }

    #[inline]
    pub fn load(&mut self, key: Key) -> Option<Value> {
        self.table(key.table)?.get(&key.parent)?.get(&key.slot()).copied()
    }

    pub fn remove(&mut self, key: Key) -> Option<Value> {
        self.table(key.table)?.get_mut(&key.parent)?.remove(&key.slot())
    }
}
