//! Hands a request of the API to the service.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;

use axum::extract::{ConnectInfo, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, Method, header};
use axum::response::Response;
use battleship::service;
use battleship::service::protocol::{ApiError, ErrorCode};

use super::response::respond;
use crate::server::PLAYER_KEY;
use crate::server::connections::IdleClock;
use crate::server::limits::{BODY_TIME, MAX_BODY_BYTES};
use crate::server::state::Server;
use crate::server::throttle::Caller;
use crate::words::first_word;

pub(super) type Shared = State<Arc<Server>>;

pub(super) async fn answer(State(server): Shared, request: Request) -> Response {
    let (parts, body) = request.into_parts();
    let body = match read_body(&parts, body).await {
        Ok(body) => body,
        Err(error) => return respond(Err(error)),
    };
    let text = |name: &str| parts.headers.get(name)?.to_str().ok();
    let method = if parts.method == Method::HEAD {
        &Method::GET
    } else {
        &parts.method
    };
    let request = service::Request {
        method: method.to_string(),
        path: parts.uri.path().to_owned(),
        query: parts.uri.query().unwrap_or_default().to_owned(),
        token: text(header::AUTHORIZATION.as_str()).map(|it| first_word(it).1.to_owned()),
        key: text(PLAYER_KEY).map(str::to_owned),
        body,
    };
    respond(server.answer(request, address(&server, &parts)).await)
}

async fn read_body(parts: &Parts, body: axum::body::Body) -> Result<Vec<u8>, ApiError> {
    if parts.method != Method::POST {
        return Ok(Vec::new());
    }
    // Until the body has come, it is the client that keeps the connection waiting.
    let idle = parts.extensions.get::<IdleClock>();
    idle.into_iter().for_each(IdleClock::start);
    let reading = axum::body::to_bytes(body, MAX_BODY_BYTES);
    let Ok(read) = tokio::time::timeout(BODY_TIME, reading).await else {
        let seconds = BODY_TIME.as_secs();
        let reason = format!("a request's body must arrive within {seconds} seconds");
        return Err(ApiError::new(ErrorCode::TooSlow, reason));
    };
    idle.into_iter().for_each(IdleClock::stop);
    read.map(Vec::from).map_err(|_| {
        let kilobytes = MAX_BODY_BYTES >> 10;
        let reason = format!("a request's body may have at most {kilobytes} KB");
        ApiError::new(ErrorCode::TooLarge, reason)
    })
}

/// Where a request comes from. Only a proxy on this machine is believed about that.
fn address(server: &Server, parts: &Parts) -> Caller {
    let peer = match parts.extensions.get::<ConnectInfo<SocketAddr>>() {
        Some(peer) => peer.ip(),
        None => Ipv4Addr::UNSPECIFIED.into(),
    };
    let is_proxy = server.settings.public_url.is_some() && peer.to_canonical().is_loopback();
    if is_proxy && let Some(client) = forwarded_for(&parts.headers) {
        return Caller::at(client);
    }
    Caller::at(peer)
}

/// The last entry is the proxy's own word. Any before it are the client's.
fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    let list = headers.get_all("x-forwarded-for").iter().next_back()?;
    let last = list.to_str().ok()?.rsplit(',').next()?;
    last.trim().parse().ok()
}
