//! Seeded randomness that is the same on every machine and in every release.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// A generator for one use, named by `stream`, of a seed.
pub(crate) fn stream_rng(seed: u64, stream: u64) -> Xoshiro256PlusPlus {
    // The seed is scrambled first, so that seed 1 at step 2 has nothing to do with seed 2 at step
    // 1.
    let scrambled = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
    Xoshiro256PlusPlus::seed_from_u64(scrambled ^ stream)
}

/// A generator for one use of a seed, such as one game of many. Different streams are independent.
pub fn seeded_rng(seed: u64, stream: u64) -> impl Rng + Clone + Send {
    stream_rng(seed, stream)
}
