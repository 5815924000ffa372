//! What handlers take from a request. Each part that fails is refused in the API's own words.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;

use crate::words::{first_word, printable};
use axum::extract::{ConnectInfo, FromRequest, FromRequestParts, Path, Query, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, header};
use axum::middleware::Next;
use axum::response::Response;
use battleship::game::Seat;
use serde::de::DeserializeOwned;

use crate::server::connections::IdleClock;
use crate::server::limits::{BODY_TIME, MAX_BODY_BYTES};
use crate::server::loaded_room::LoadedRoom;
use crate::server::protocol::{ApiError, ErrorCode};
use crate::server::state::Server;
use crate::server::throttle::Caller;
use crate::server::{computer, secret};

pub(super) type Shared = State<Arc<Server>>;

/// A JSON body within the limits.
pub(super) struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for Body<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, _: &S) -> Result<Self, ApiError> {
        // Until the body has come, it is the client that keeps the connection waiting.
        let idle = request.extensions().get::<IdleClock>().cloned();
        idle.iter().for_each(IdleClock::start);
        let reading = axum::body::to_bytes(request.into_body(), MAX_BODY_BYTES);
        let Ok(read) = tokio::time::timeout(BODY_TIME, reading).await else {
            let seconds = BODY_TIME.as_secs();
            let reason = format!("a request's body must arrive within {seconds} seconds");
            return Err(ApiError::new(ErrorCode::TooSlow, reason));
        };
        idle.iter().for_each(IdleClock::stop);
        let Ok(bytes) = read else {
            let kilobytes = MAX_BODY_BYTES >> 10;
            let reason = format!("a request's body may have at most {kilobytes} KB");
            return Err(ApiError::new(ErrorCode::TooLarge, reason));
        };
        serde_json::from_slice(&bytes).map(Self).map_err(|error| {
            ApiError::malformed(printable(&format!("the body is not as expected: {error}")))
        })
    }
}

/// The query string.
pub(super) struct Options<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Options<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, ApiError> {
        let query = Query::try_from_uri(&parts.uri);
        let Query(options) = query.map_err(|error| ApiError::malformed(error.body_text()))?;
        Ok(Self(options))
    }
}

pub(super) struct GameId(pub String);

impl GameId {
    pub async fn load(&self, server: &Server) -> Result<Arc<LoadedRoom>, ApiError> {
        let loaded = server.rooms.load(&self.0).await?;
        loaded.ok_or_else(|| ApiError::not_found("game"))
    }
}

impl<S: Send + Sync> FromRequestParts<S> for GameId {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, ApiError> {
        match Path::from_request_parts(parts, state).await {
            Ok(Path(id)) => Ok(Self(id)),
            Err(_) => Err(ApiError::not_found("game")),
        }
    }
}

/// The game in the path, and the seat that the request's token holds in it.
pub(super) struct Seated {
    pub loaded: Arc<LoadedRoom>,
    pub seat: Seat,
    /// Whether the path is of a quick match that has become part of this game.
    pub has_moved: bool,
}

impl Seated {
    /// Goes on to the game that this one has been merged into, if it has, and is seen there.
    pub async fn follow(mut self, server: &Server) -> Result<Self, ApiError> {
        let room = self.loaded.room();
        if let Some(id) = &room.standing.merged_into {
            self = Self {
                loaded: GameId(id.clone()).load(server).await?,
                seat: Seat::B,
                has_moved: true,
            };
        }
        self.loaded.attendance().see(self.seat);
        Ok(self)
    }
}

impl FromRequestParts<Arc<Server>> for Seated {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Result<Self, ApiError> {
        let id = GameId::from_request_parts(parts, server).await?;
        let token = secret::hash(bearer_token(&parts.headers).unwrap_or_default());
        let find_seat = |loaded: Arc<LoadedRoom>| {
            let seat = loaded.room().seat_of(&token)?;
            Some(Self {
                loaded,
                seat,
                has_moved: false,
            })
        };
        let seated = if let Some(seated) = server.rooms.get(&id.0).and_then(find_seat) {
            server.throttle.charge(&Caller::Seat(token))?;
            seated
        } else {
            // The address pays for a wrong token, and for reading the database.
            server.throttle.charge(&address(server, parts))?;
            find_seat(id.load(server).await?).ok_or_else(no_seat)?
        };
        let seated = seated.follow(server).await?;
        computer::wake(server, &seated.loaded);
        Ok(seated)
    }
}

fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    let authorization = headers.get(header::AUTHORIZATION)?.to_str().ok()?;
    let (_scheme, token) = first_word(authorization);
    Some(token)
}

fn no_seat() -> ApiError {
    let reason = "this needs the token of a seat in the game, as `Authorization: Bearer TOKEN`";
    ApiError::new(ErrorCode::NoSeat, reason)
}

/// Middleware for the paths that need no seat.
pub(super) async fn charge_address(
    State(server): Shared,
    request: Request,
    next: Next,
) -> Result<Response, ApiError> {
    let (parts, body) = request.into_parts();
    server.throttle.charge(&address(&server, &parts))?;
    Ok(next.run(Request::from_parts(parts, body)).await)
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
