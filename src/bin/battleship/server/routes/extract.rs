//! What handlers take from a request. Each part that fails is refused in the API's own words.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use axum::extract::{ConnectInfo, FromRequest, FromRequestParts, Path, Query, Request};
use axum::http::header;
use axum::http::request::Parts;
use serde::de::DeserializeOwned;

use crate::server::Server;
use crate::server::connections::IdleClock;
use crate::server::hall::Live;
use crate::server::limits::{self, Caller};
use crate::server::refusal::Refusal;
use crate::server::secret::Digest;
use battleship::game::Seat;
use battleship::text::{first_word, printable};

/// A JSON body within the limits.
pub(super) struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Result<Self, Refusal> {
        // Until the body has come, it is the client that keeps the connection waiting.
        let idle = request.extensions().get::<IdleClock>().cloned();
        idle.iter().for_each(IdleClock::start);
        let reading = axum::body::to_bytes(request.into_body(), limits::BODY_BYTES);
        let bytes = tokio::time::timeout(limits::BODY_TIME, reading)
            .await
            .map_err(|_| Refusal::TooSlow)?;
        idle.iter().for_each(IdleClock::stop);
        let read = serde_json::from_slice(&bytes.map_err(|_| Refusal::TooLarge)?);
        read.map(Self).map_err(|error| {
            Refusal::malformed(printable(&format!("the body is not as expected: {error}")))
        })
    }
}

/// The query string.
pub(super) struct Options<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Options<T> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        let query = Query::try_from_uri(&parts.uri)
            .map_err(|error| Refusal::malformed(error.body_text()))?;
        Ok(Self(query.0))
    }
}

pub(super) struct GameId(pub String);

impl<S: Send + Sync> FromRequestParts<S> for GameId {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Refusal> {
        Path::from_request_parts(parts, state)
            .await
            .map(|Path(id)| Self(id))
            .map_err(|_| Refusal::NotFound("game"))
    }
}

/// The game in the path, and the seat that the request's token holds in it.
pub(super) struct Seated {
    pub live: Arc<Live>,
    pub seat: Seat,
}

impl FromRequestParts<Arc<Server>> for Seated {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Result<Self, Refusal> {
        let GameId(id) = GameId::from_request_parts(parts, server).await?;
        let authorization = parts
            .headers
            .get(header::AUTHORIZATION)
            .and_then(|value| value.to_str().ok());
        let token = Digest::of(first_word(authorization.unwrap_or_default()).1);
        let seated = |live: Arc<Live>| {
            Some(Self {
                seat: live.room().seat_of(&token)?,
                live,
            })
        };
        let seated = match server.hall.loaded(&id).and_then(seated) {
            Some(seated) => server
                .throttle
                .charge(&Caller::Seat(token))
                .map(|()| seated)?,
            None => {
                server.throttle.charge(&address(server, parts))?;
                seated(server.hall.find(&id).await?).ok_or(Refusal::NoSeat)?
            }
        };
        seated.live.touch();
        server.wake_computer(&seated.live);
        Ok(seated)
    }
}

/// Where a request comes from. Only a proxy on this machine is believed about that.
pub(super) fn address(server: &Server, parts: &Parts) -> Caller {
    let peer = parts
        .extensions
        .get::<ConnectInfo<SocketAddr>>()
        .map_or(Ipv4Addr::UNSPECIFIED.into(), |it| it.ip());
    let forwarded = || {
        let list = parts
            .headers
            .get_all("x-forwarded-for")
            .iter()
            .next_back()?
            .to_str()
            .ok()?;
        list.rsplit(',').next()?.trim().parse().ok()
    };
    let is_proxy = server.settings.public_url.is_some() && peer.to_canonical().is_loopback();
    Caller::at(is_proxy.then(forwarded).flatten().unwrap_or(peer))
}
