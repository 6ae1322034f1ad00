//! Finds stored positions by their boxes.

use std::hash::Hasher;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

/// Once it is this large the table splits in [`SHARDS`], so that growing one never stalls the
/// search past its time limit, nor doubles its memory.
const SPLIT_AT: usize = 1 << 14;
const SHARDS: usize = 64;

/// The numbers of positions that are kept elsewhere, each under a hash of its boxes.
pub(crate) struct Index {
    shards: Vec<HashTable<(u32, u32)>>,
    len: usize,
}

impl Index {
    pub fn new() -> Self {
        Self { shards: vec![HashTable::new()], len: 0 }
    }

    /// All positions with these `boxes`, and maybe others: the caller compares them in full.
    #[inline]
    pub fn candidates(&self, boxes: &[u64]) -> impl Iterator<Item = u32> + use<'_> {
        let hash = hash(boxes);
        let alike = self.shards[hash as usize & (self.shards.len() - 1)].iter_hash(spread(hash));
        alike.filter(move |entry| entry.0 == hash).map(|entry| entry.1)
    }

    #[inline]
    pub fn insert(&mut self, boxes: &[u64], number: u32) {
        self.file((hash(boxes), number));
        self.len += 1;
        if self.len == SPLIT_AT {
            let whole = std::mem::replace(&mut self.shards, vec![HashTable::new(); SHARDS]);
            whole.into_iter().flatten().for_each(|entry| self.file(entry));
        }
    }

    /// An index that is running out of numbers is over any limit.
    #[inline]
    pub fn bytes(&self) -> usize {
        if self.len > u32::MAX as usize / 16 {
            return usize::MAX / 2;
        }
        // The shards fill evenly, so the first speaks for all, and they grow at about one time.
        self.shards[0].allocation_size() * self.shards.len()
    }

    #[inline]
    fn file(&mut self, entry: (u32, u32)) {
        let shard = entry.0 as usize & (self.shards.len() - 1);
        self.shards[shard].insert_unique(spread(entry.0), entry, |entry| spread(entry.0));
    }
}

#[inline]
fn hash(boxes: &[u64]) -> u32 {
    let mut hasher = FxHasher::default();
    boxes.iter().for_each(|&word| hasher.write_u64(word ^ word >> 29));
    let hash = hasher.finish();
    (hash ^ hash >> 32) as u32
}

/// The table reads a hash's lowest and highest bits, and the lowest have picked the shard.
#[inline]
fn spread(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(32)
}
