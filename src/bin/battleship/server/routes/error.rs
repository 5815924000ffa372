//! How a request is turned down. The errors of the other modules get their codes here.

use std::fmt::Display;

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use battleship::game::{Illegal, NotationError};

use crate::server::computer::ComputerError;
use crate::server::failures;
use crate::server::loaded_room::TooManyListeners;
use crate::server::pools::PoolError;
use crate::server::protocol::{ErrorBody, ErrorCode, ErrorDetail};
use crate::server::registry::RegistryError;
use crate::server::room::RoomError;
use crate::server::store::StoreError;
use crate::server::throttle::RateExceeded;

/// What a handler returns.
pub(super) type Reply<T> = Result<Json<T>, ApiError>;

#[derive(Debug)]
pub(super) struct ApiError {
    code: ErrorCode,
    reason: String,
}

impl ApiError {
    pub fn new(code: ErrorCode, reason: impl Display) -> Self {
        Self {
            code,
            reason: reason.to_string(),
        }
    }

    pub fn malformed(reason: impl Display) -> Self {
        Self::new(ErrorCode::Malformed, reason)
    }

    pub fn forbidden(reason: impl Display) -> Self {
        Self::new(ErrorCode::Forbidden, reason)
    }

    pub fn not_found(thing: &str) -> Self {
        let reason = format!("there is no such {thing} here");
        Self::new(ErrorCode::NotFound, reason)
    }

    pub fn illegal(reason: impl Display) -> Self {
        Self::new(ErrorCode::Illegal, reason)
    }

    /// The server's own fault, which the host is told of.
    pub fn failed(reason: impl Display) -> Self {
        Self::new(ErrorCode::Failed, reason)
    }

    pub fn code(&self) -> ErrorCode {
        self.code
    }
}

fn status_of(code: ErrorCode) -> StatusCode {
    match code {
        ErrorCode::Malformed | ErrorCode::NoFleet => StatusCode::BAD_REQUEST,
        ErrorCode::NoSeat => StatusCode::UNAUTHORIZED,
        ErrorCode::Forbidden => StatusCode::FORBIDDEN,
        ErrorCode::NotFound => StatusCode::NOT_FOUND,
        ErrorCode::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
        ErrorCode::TooSlow => StatusCode::REQUEST_TIMEOUT,
        ErrorCode::Conflict => StatusCode::CONFLICT,
        ErrorCode::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        ErrorCode::Illegal | ErrorCode::TooHard => StatusCode::UNPROCESSABLE_ENTITY,
        ErrorCode::TooFast => StatusCode::TOO_MANY_REQUESTS,
        ErrorCode::Failed | ErrorCode::Unknown => StatusCode::INTERNAL_SERVER_ERROR,
        ErrorCode::Full | ErrorCode::Busy => StatusCode::SERVICE_UNAVAILABLE,
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let Self { code, reason } = self;
        let message = if code == ErrorCode::Failed {
            failures::report(format_args!("a request failed: {reason}"));
            format!("the server failed, and nothing was changed: {reason}")
        } else {
            reason
        };
        let body = ErrorBody {
            error: ErrorDetail { code, message },
        };
        let mut response = (status_of(code), Json(body)).into_response();
        if matches!(code, ErrorCode::TooFast | ErrorCode::Full | ErrorCode::Busy) {
            let seconds = HeaderValue::from_static("1");
            response.headers_mut().insert(header::RETRY_AFTER, seconds);
        }
        response
    }
}

impl From<RoomError> for ApiError {
    fn from(error: RoomError) -> Self {
        let code = match error {
            RoomError::Notation(_) => ErrorCode::Malformed,
            RoomError::Illegal(_)
            | RoomError::PiecemealFleet
            | RoomError::ShortFleet
            | RoomError::SecondFleet
            | RoomError::OnlyWatching
            | RoomError::TooManyTurns => ErrorCode::Illegal,
            RoomError::WrongStep { .. }
            | RoomError::TooLateToJoin
            | RoomError::SeatsTaken
            | RoomError::TooLateToClose
            | RoomError::TooEarlyToClaim
            | RoomError::CalledOff
            | RoomError::Merged
            | RoomError::TooEarlyForRematch => ErrorCode::Conflict,
            RoomError::NoComputer | RoomError::ComputerFailed(_) => ErrorCode::Failed,
        };
        Self::new(code, error)
    }
}

impl From<RegistryError> for ApiError {
    fn from(error: RegistryError) -> Self {
        match error {
            RegistryError::Room(error) => error.into(),
            RegistryError::Full { .. } => Self::new(ErrorCode::Full, error),
            RegistryError::Store(_) | RegistryError::Interrupted(_) => Self::failed(error),
        }
    }
}

impl From<PoolError> for ApiError {
    fn from(error: PoolError) -> Self {
        match error {
            PoolError::QueueFull => Self::new(ErrorCode::Busy, error),
            PoolError::Closed(_) | PoolError::Interrupted(_) => Self::failed(error),
        }
    }
}

impl From<ComputerError> for ApiError {
    fn from(error: ComputerError) -> Self {
        match error {
            ComputerError::Room(error) => error.into(),
            ComputerError::Registry(error) => error.into(),
            ComputerError::Pool(error) => error.into(),
        }
    }
}

/// For the error types that always have the same code.
macro_rules! codes {
    ($($error:ty => $code:ident,)*) => {$(
        impl From<$error> for ApiError {
            fn from(error: $error) -> Self {
                Self::new(ErrorCode::$code, error)
            }
        }
    )*};
}

codes! {
    NotationError => Malformed,
    Illegal => Illegal,
    RateExceeded => TooFast,
    TooManyListeners => TooFast,
    StoreError => Failed,
    getrandom::Error => Failed,
}
