//! Finds states that are stored in an arena, by their hashes.
//!
//! It is open addressing with linear probing, so that a look-up waits for memory once, and that wait
//! can [begin early](Index::prefetch).

use crate::cpu::prefetch;

/// Once it is this large the table splits in [`SHARDS`], so that growing one never stalls the
/// search past its time limit, nor doubles its memory.
const SPLIT_AT: usize = 1 << 14;
const SHARDS: usize = 256;
const FIRST_SLOTS: usize = 16;

/// The numbers of states that are kept elsewhere, each under a hash.
pub(crate) struct Index {
    shards: Vec<Shard>,
    len: usize,
    bytes: usize,
}

#[derive(Clone, Default)]
struct Shard {
    /// None, or a power of two, of which a quarter or more are empty.
    slots: Box<[Slot]>,
    len: usize,
}

#[derive(Clone, Copy, PartialEq)]
struct Slot {
    hash: u32,
    number: u32,
}

const EMPTY: Slot = Slot { hash: 0, number: u32::MAX };

impl Index {
    pub fn new() -> Self {
        Self { shards: vec![Shard::default()], len: 0, bytes: 0 }
    }

    /// All states with this `hash`, and maybe others: the caller compares them in full.
    #[inline(always)]
    pub fn candidates(&self, hash: u64) -> impl Iterator<Item = u32> + use<'_> {
        let (hash, shard) = (hash as u32, &self.shards[self.shard_of(hash as u32)]);
        let mut place = shard.home(hash);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                loop {
                    let slot = shard.slots.get(place).filter(|&&slot| slot != EMPTY)?;
                    place = shard.after(place);
                    if slot.hash == hash {
                        return Some(slot.number);
                    }
                }
            },
        )
    }

    /// Makes a look-up of `hash` quick if it comes a little later.
    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        let shard = &self.shards[self.shard_of(hash as u32)];
        if let Some(slot) = shard.slots.get(shard.home(hash as u32)) {
            prefetch(slot);
        }
    }

    #[inline]
    pub fn insert(&mut self, hash: u64, number: u32) {
        self.file(Slot { hash: hash as u32, number });
        self.len += 1;
        if self.len == SPLIT_AT {
            let whole = std::mem::replace(&mut self.shards, vec![Shard::default(); SHARDS]);
            self.bytes = 0;
            whole.iter().flat_map(Shard::entries).for_each(|slot| self.file(slot));
        }
    }

    /// An index that is running out of numbers is over any limit.
    #[inline]
    pub fn bytes(&self) -> usize {
        if self.len > u32::MAX as usize / 16 { usize::MAX / 2 } else { self.bytes }
    }

    #[inline(always)]
    fn shard_of(&self, hash: u32) -> usize {
        hash as usize & (self.shards.len() - 1)
    }

    #[inline]
    fn file(&mut self, slot: Slot) {
        let number = self.shard_of(slot.hash);
        let shard = &mut self.shards[number];
        if 4 * shard.len >= 3 * shard.slots.len() {
            self.bytes += shard.grow();
        }
        shard.put(slot);
    }
}

impl Shard {
    /// By the hash's highest bits, since the lowest have picked the shard.
    #[inline(always)]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn after(&self, place: usize) -> usize {
        (place + 1) & (self.slots.len() - 1)
    }

    fn entries(&self) -> impl Iterator<Item = Slot> {
        self.slots.iter().copied().filter(|&slot| slot != EMPTY)
    }

    #[inline]
    fn put(&mut self, slot: Slot) {
        let mut place = self.home(slot.hash);
        while self.slots[place] != EMPTY {
            place = self.after(place);
        }
        self.slots[place] = slot;
        self.len += 1;
    }

    /// Returns the bytes that it has gained.
    #[cold]
    fn grow(&mut self) -> usize {
        let slots = vec![EMPTY; FIRST_SLOTS.max(2 * self.slots.len())].into();
        let old = std::mem::replace(self, Self { slots, len: 0 });
        old.entries().for_each(|slot| self.put(slot));
        size_of_val(&*self.slots) - size_of_val(&*old.slots)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_number_is_found_under_its_hash_and_no_other() {
        // Three numbers share each hash, and the first has hash 0 as an empty slot does.
        let hash = |number: u32| u64::from((number / 3).wrapping_mul(0x9E37_79B9));
        let (mut index, count) = (Index::new(), 3 * SPLIT_AT as u32);
        for number in 0..count {
            assert_eq!(index.candidates(hash(number)).count() as u32, number % 3);
            index.insert(hash(number), number);
        }
        for first in (0..count).step_by(3) {
            let mut found: Vec<u32> = index.candidates(hash(first)).collect();
            found.sort_unstable();
            assert_eq!(found, [first, first + 1, first + 2]);
        }
    }
}
