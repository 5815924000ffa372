//! An error as an HTTP response.

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};

use crate::server::failures;
use crate::server::protocol::{ApiError, ErrorBody, ErrorCode};

/// What a handler returns.
pub(super) type Reply<T> = Result<Json<T>, ApiError>;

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
    fn into_response(mut self) -> Response {
        let code = self.code;
        if code == ErrorCode::Failed {
            failures::report(format_args!("a request failed: {}", self.message));
            self.message = format!(
                "the server failed, and nothing was changed: {}",
                self.message
            );
        }
        let mut response = (status_of(code), Json(ErrorBody { error: self })).into_response();
        if matches!(code, ErrorCode::TooFast | ErrorCode::Full | ErrorCode::Busy) {
            let seconds = HeaderValue::from_static("1");
            response.headers_mut().insert(header::RETRY_AFTER, seconds);
        }
        response
    }
}
