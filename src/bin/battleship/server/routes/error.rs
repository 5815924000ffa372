//! Every way that a request is turned down, with its status, its code and its message.

use std::fmt::Display;
use std::num::NonZeroU32;

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};

use super::protocol::{Complaint, Refused};
use super::{limits, log};

#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error("{0}")]
    Malformed(String),
    #[error("this needs the token of a seat in the game, as `Authorization: Bearer TOKEN`")]
    NoSeat,
    #[error("{0}")]
    Forbidden(&'static str),
    #[error("there is no such {0} here")]
    NotFound(&'static str),
    #[error("this path doesn't take that method")]
    WrongMethod,
    #[error("{0}")]
    Conflict(String),
    #[error("a request's body must arrive within {} seconds", limits::BODY_TIME.as_secs())]
    TooSlow,
    #[error("a request's body may have at most {} KB", limits::BODY_BYTES >> 10)]
    TooLarge,
    #[error("{0}")]
    Illegal(String),
    #[error("the solver gave up after {} seconds; the command line has no such limit", limits::SEARCH_TIME.as_secs())]
    TooHard,
    #[error("too many requests: the limit is {0} a second; wait a moment")]
    TooFast(NonZeroU32),
    #[error(
        "at most {} requests may wait on one game; close some of its tabs",
        limits::LISTENERS
    )]
    TooManyListeners,
    #[error("the server has its limit of {0} open games; try again later")]
    Full(usize),
    #[error("the solver has as much work waiting as it takes; try again in a moment")]
    Busy,
    #[error("the server failed, and nothing was changed: {0}")]
    Failed(String),
}

impl Refusal {
    pub fn malformed(reason: impl Display) -> Self {
        Self::Malformed(reason.to_string())
    }

    pub fn illegal(reason: impl Display) -> Self {
        Self::Illegal(reason.to_string())
    }

    pub fn failed(reason: impl Display) -> Self {
        Self::Failed(reason.to_string())
    }

    fn kind(&self) -> (StatusCode, &'static str) {
        match self {
            Self::Malformed(_) => (StatusCode::BAD_REQUEST, "malformed"),
            Self::NoSeat => (StatusCode::UNAUTHORIZED, "no-seat"),
            Self::Forbidden(_) => (StatusCode::FORBIDDEN, "forbidden"),
            Self::NotFound(_) => (StatusCode::NOT_FOUND, "not-found"),
            Self::WrongMethod => (StatusCode::METHOD_NOT_ALLOWED, "wrong-method"),
            Self::TooSlow => (StatusCode::REQUEST_TIMEOUT, "too-slow"),
            Self::Conflict(_) => (StatusCode::CONFLICT, "conflict"),
            Self::TooLarge => (StatusCode::PAYLOAD_TOO_LARGE, "too-large"),
            Self::Illegal(_) => (StatusCode::UNPROCESSABLE_ENTITY, "illegal"),
            Self::TooHard => (StatusCode::UNPROCESSABLE_ENTITY, "too-hard"),
            Self::TooFast(_) | Self::TooManyListeners => {
                (StatusCode::TOO_MANY_REQUESTS, "too-fast")
            }
            Self::Failed(_) => (StatusCode::INTERNAL_SERVER_ERROR, "failed"),
            Self::Full(_) => (StatusCode::SERVICE_UNAVAILABLE, "full"),
            Self::Busy => (StatusCode::SERVICE_UNAVAILABLE, "busy"),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        if let Self::Failed(reason) = &self {
            log::failure(format_args!("a request failed: {reason}"));
        }
        let (status, code) = self.kind();
        let body = Refused {
            error: Complaint {
                code: code.to_owned(),
                message: self.to_string(),
            },
        };
        let mut response = (status, Json(body)).into_response();
        if matches!(
            status,
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE
        ) {
            response
                .headers_mut()
                .insert(header::RETRY_AFTER, HeaderValue::from_static("1"));
        }
        response
    }
}
