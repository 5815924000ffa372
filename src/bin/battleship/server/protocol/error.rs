//! The answer to a request that is turned down.

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ErrorBody {
    pub error: ErrorDetail,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ErrorDetail {
    pub code: ErrorCode,
    /// For a person to read.
    pub message: String,
}

/// A later version of the server may add codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ErrorCode {
    Malformed,
    /// A puzzle's link has no fleet, and the request gave none.
    NoFleet,
    NoSeat,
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
