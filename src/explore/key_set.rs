//! The keys of the states seen so far.

use rustc_hash::FxHashMap;

/// Keys that differ only in their low six bits share a word, so a dense space stays in the cache.
#[derive(Default)]
pub struct KeySet(FxHashMap<u64, u64>);

impl KeySet {
    pub fn contains(&self, key: u64) -> bool {
        self.0.get(&(key / 64)).is_some_and(|word| word >> (key % 64) & 1 == 1)
    }

    /// Returns whether the key is new.
    pub fn insert(&mut self, key: u64) -> bool {
        let word = self.0.entry(key / 64).or_default();
        let bit = 1 << (key % 64);
        let is_new = *word & bit == 0;
        *word |= bit;
        is_new
    }

    pub fn into_keys(self) -> impl Iterator<Item = u64> {
        self.0.into_iter().flat_map(|(high, word)| {
            (0..64).filter(move |low| word >> low & 1 == 1).map(move |low| high * 64 + low)
        })
    }
}
