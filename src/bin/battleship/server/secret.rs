//! What must be unguessable: tokens, the IDs that invitations carry, and seeds.

use sha2::{Digest as _, Sha256};

use super::refusal::Refusal;

/// A token's hash. Only this is stored, so a copy of the database holds no seat.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Digest(pub String);

impl Digest {
    pub fn of(token: &str) -> Self {
        Self(hex::encode(Sha256::digest(token)))
    }
}

pub(super) fn token() -> Result<String, Refusal> {
    random_hex::<16>()
}

pub(super) fn game_id() -> Result<String, Refusal> {
    random_hex::<10>()
}

pub(super) fn seed() -> Result<u64, Refusal> {
    getrandom::u64().map_err(Refusal::failed)
}

fn random_hex<const BYTES: usize>() -> Result<String, Refusal> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).map_err(Refusal::failed)?;
    Ok(hex::encode(bytes))
}
