//! What must be unguessable: keys, tokens, the IDs that invitations carry, and seeds.

use sha2::{Digest, Sha256};

use super::limits::SECRET_LENGTH;
use super::protocol::ApiError;

const TOKEN_BYTES: usize = 16;
const GAME_ID_BYTES: usize = 10;

/// The SHA-256 of a key or a token, in hex. Only this is stored, so a copy of the archive holds no
/// seat.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct SecretHash(pub String);

impl SecretHash {
    pub(super) fn of(secret: &str) -> Self {
        Self(hex::encode(Sha256::digest(secret)))
    }

    /// For a `noun`, a key or a token, that a client has chosen.
    pub(super) fn of_chosen(noun: &str, secret: &str) -> Result<Self, ApiError> {
        if !SECRET_LENGTH.contains(&secret.len())
            || !secret.chars().all(|it| it.is_ascii_alphanumeric())
        {
            let (least, most) = SECRET_LENGTH.into_inner();
            let reason = format!("a {noun} is {least} to {most} random letters and digits");
            return Err(ApiError::malformed(reason));
        }
        Ok(Self::of(secret))
    }
}

/// Each value is the hash of the host's secret and a counter, so none tells of another.
pub(super) struct Secrets {
    secret: [u8; 32],
    made: u64,
}

impl Secrets {
    pub fn new(secret: [u8; 32]) -> Self {
        Self { secret, made: 0 }
    }

    pub fn token(&mut self) -> String {
        hex::encode(self.bytes::<TOKEN_BYTES>())
    }

    pub fn game_id(&mut self) -> String {
        hex::encode(self.bytes::<GAME_ID_BYTES>())
    }

    pub fn seed(&mut self) -> u64 {
        u64::from_le_bytes(self.bytes())
    }

    fn bytes<const COUNT: usize>(&mut self) -> [u8; COUNT] {
        self.made += 1;
        let hash = Sha256::new_with_prefix(self.secret)
            .chain_update(self.made.to_le_bytes())
            .finalize();
        std::array::from_fn(|index| hash[index])
    }
}
