//! The answer to a request that is turned down.

use std::fmt::Display;

use crate::game::{Illegal, NotationError};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ErrorBody {
    pub error: ErrorDetail,
}

#[derive(Clone, Debug, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ErrorDetail {
    pub code: ErrorCode,
    /// For a person to read.
    pub message: String,
}

/// Whichever part of the service turns a request down says so as the client will read it.
pub type ApiError = ErrorDetail;

impl ApiError {
    pub fn new(code: ErrorCode, message: impl Display) -> Self {
        let message = message.to_string();
        Self { code, message }
    }

    pub fn malformed(message: impl Display) -> Self {
        Self::new(ErrorCode::Malformed, message)
    }

    pub fn forbidden(message: &str) -> Self {
        Self::new(ErrorCode::Forbidden, message)
    }

    pub fn not_found(thing: &str) -> Self {
        let message = format!("there is no such {thing} here");
        Self::new(ErrorCode::NotFound, message)
    }

    pub fn conflict(message: impl Display) -> Self {
        Self::new(ErrorCode::Conflict, message)
    }

    pub fn illegal(message: impl Display) -> Self {
        Self::new(ErrorCode::Illegal, message)
    }

    /// The server's own fault, which the host is told of.
    pub fn failed(message: impl Display) -> Self {
        Self::new(ErrorCode::Failed, message)
    }
}

impl From<NotationError> for ApiError {
    fn from(error: NotationError) -> Self {
        Self::malformed(error)
    }
}

impl From<Illegal> for ApiError {
    fn from(error: Illegal) -> Self {
        Self::illegal(error)
    }
}

/// A later version of the server may add codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum ErrorCode {
    Malformed,
    /// A puzzle's link has no fleet, and the request gave none.
    NoFleet,
    NoSeat,
    /// The player's key has been replaced.
    OldKey,
    Forbidden,
    NotFound,
    WrongMethod,
    TooSlow,
    Conflict,
    TooLarge,
    Illegal,
    TooHard,
    TooFast,
    Failed,
    Full,
    Busy,
    /// What a client reads any other code as. The server never sends it.
    #[serde(other)]
    #[cfg_attr(test, ts(skip))]
    Unknown,
}
