//! The seeded random numbers that every strategy draws on.

use rand::{Rng, SeedableRng};

/// This generator gives the same sequence for a seed on every platform.
pub type Random = rand_pcg::Pcg64Mcg;

pub fn seeded(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

/// Gives one game its own generator, so that the game plays the same on any thread, whichever other
/// games are played.
pub fn seeded_game(seed: u64, number: u64) -> Random {
    seeded(seeded(seed).next_u64().wrapping_add(number))
}
