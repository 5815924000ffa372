//! What must be unguessable: tokens, the IDs that invitations carry, and seeds.

use sha2::{Digest, Sha256};

use super::protocol::ApiError;
use super::room::TokenHash;

const TOKEN_BYTES: usize = 16;
const GAME_ID_BYTES: usize = 10;

pub(crate) fn token() -> Result<String, getrandom::Error> {
    random_hex::<TOKEN_BYTES>()
}

pub(super) fn hash(token: &str) -> TokenHash {
    TokenHash(hex::encode(Sha256::digest(token)))
}

pub(super) fn game_id() -> Result<String, ApiError> {
    random_hex::<GAME_ID_BYTES>().map_err(ApiError::failed)
}

pub(super) fn seed() -> Result<u64, ApiError> {
    getrandom::u64().map_err(ApiError::failed)
}

fn random_hex<const BYTES: usize>() -> Result<String, getrandom::Error> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes)?;
    Ok(hex::encode(bytes))
}
