//! Requests to the server. Those that are safe to repeat outlast a dropped connection or a restart.

use std::cell::Cell;
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use ureq::http::header;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, RequestBuilder};

use super::link::{Link, is_word};
use super::proxy;
use super::transport_error::TransportError;
use crate::cli::games::talk::{Dialogue, Talk};
use crate::cli::printing::exit::{Failure, Outcome};
use crate::server::PLAYER_KEY;
use crate::words::printable;
use battleship::game::{Record, Seat};
use battleship::service::protocol::{
    ErrorBody, ErrorCode, ErrorDetail, GameSummary, History, Ticket,
};

/// How long to keep trying a server that has stopped answering.
const PATIENCE: Duration = Duration::from_secs(120);
/// How long to keep trying one that never has. It may be starting, but the link may be wrong.
const FIRST_PATIENCE: Duration = Duration::from_secs(3);
const PAUSE: Duration = Duration::from_millis(500);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// Longer than the server holds a request that waits for news.
const TIMEOUT: Duration = Duration::from_secs(40);

#[derive(Clone)]
pub(super) struct Client {
    agent: Agent,
    link: Link,
    /// For a player whose key may hold both seats of the game.
    seat: Option<Seat>,
    /// Words to follow the server's name: the proxy if there is one, without its password.
    route: String,
    patience: Cell<Duration>,
}

impl Client {
    pub fn new(link: Link) -> Outcome<Self> {
        #[allow(
            deprecated,
            reason = "it lacks post-quantum key exchange, but the other takes minutes to build"
        )]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let proxy = proxy::choose(&link, |variable| std::env::var(variable).ok())?;
        let route = proxy.as_ref().map(|(proxy, variable)| {
            let (host, port) = (proxy.host(), proxy.port());
            format!(" through the proxy {host}:{port} (from {variable})")
        });
        let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
        let config = Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_connect(Some(CONNECT_TIMEOUT))
            .timeout_global(Some(TIMEOUT))
            .tls_config(tls.build())
            .proxy(proxy.map(|(proxy, _)| proxy))
            .build();
        Ok(Self {
            agent: config.into(),
            link,
            seat: None,
            route: route.unwrap_or_default(),
            patience: Cell::new(FIRST_PATIENCE),
        })
    }

    /// Asks for a seat. The request has its own token, so repeating it can't take a second.
    pub fn sit(mut self, path: &str, request: &impl Serialize) -> Outcome<Self> {
        let ticket: Ticket = self.ask_quietly(path, Some(request))?;
        self.link.token = ticket.tokens.into_iter().find(|token| is_word(token));
        Ok(self.seated(&ticket.game, ticket.seat))
    }

    /// The same player's client in `game`.
    pub fn seated(&self, game: &str, seat: Option<Seat>) -> Self {
        let mut client = self.clone();
        client.link.game = is_word(game).then(|| game.to_owned());
        client.seat = seat;
        client
    }

    /// Those of the player whose key it has.
    pub fn games(&self) -> Outcome<Vec<GameSummary>> {
        Ok(self
            .ask_quietly::<History>("/api/player/games", None::<&()>)?
            .games)
    }

    fn ask_quietly<T: DeserializeOwned>(
        &self,
        path: &str,
        body: Option<&impl Serialize>,
    ) -> Outcome<T> {
        let start = Instant::now();
        loop {
            match self.send(path, body) {
                Ok(answer) => return answer.map_err(refused),
                Err(error) => self.check_retry(&error, start)?,
            }
            sleep(PAUSE);
        }
    }

    /// The game's path with an `ending`, and a query that more can be added to.
    pub fn game_path(&self, ending: &str) -> String {
        let seat = self
            .seat
            .map(|seat| format!("&seat={seat}"))
            .unwrap_or_default();
        format!("/api/games/{}{ending}?oceans=false{seat}", self.game())
    }

    /// On the server's `public_url`, if it has one.
    pub fn invitation(&self, public_url: Option<&str>) -> String {
        let server = public_url.unwrap_or(&self.link.server);
        format!("{server}/join/{}", self.game())
    }

    /// It never repeats a player's key, which holds far more than this seat.
    pub fn resume_command(&self) -> String {
        let page = self.url(&format!("/games/{}", self.game()));
        match &self.link.token {
            Some(token) => format!("battleship join \"{page}#{token}\""),
            None => "battleship join YOUR-PRIVATE-LINK".to_owned(),
        }
    }

    /// One try, whose failure needs no words.
    pub fn try_get<T: DeserializeOwned>(&self, path: &str) -> Option<T> {
        self.send(path, None::<&()>).ok()?.ok()
    }

    /// Likewise.
    pub fn try_post(&self, path: &str) {
        _ = self.send::<IgnoredAny>(path, Some(&()));
    }

    /// Says goodbye, if the server is there to hear it.
    pub fn leave(&self) {
        let url = self.url(&self.game_path("/leave"));
        let request = self.authorised(self.agent.post(url));
        let request = request.config().timeout_global(Some(PAUSE)).build();
        _ = request.send_empty();
    }

    /// The record of a game that is over.
    pub fn record(&self) -> Option<Record> {
        let url = self.url(&self.game_path("/record"));
        let response = self.authorised(self.agent.get(url)).call().ok()?;
        Record::read(response.into_body().into_reader()).ok()
    }

    pub fn get<T: DeserializeOwned>(&self, path: &str, dialogue: &mut Dialogue) -> Talk<T> {
        Ok(self.retry(path, None::<&()>, dialogue)?.map_err(refused)?)
    }

    /// Sends a request until the server accepts it or refuses it for good.
    pub fn retry<T: DeserializeOwned>(
        &self,
        path: &str,
        body: Option<&impl Serialize>,
        dialogue: &mut Dialogue,
    ) -> Talk<Result<T, ErrorDetail>> {
        let mut failing_since = None;
        loop {
            match self.send(path, body) {
                Ok(Err(refusal)) if refusal.code == ErrorCode::TooFast => {}
                Ok(answer) => return Ok(answer),
                Err(error) => {
                    let is_first_failure = failing_since.is_none();
                    self.check_retry(&error, *failing_since.get_or_insert_with(Instant::now))?;
                    if is_first_failure {
                        let route = &self.route;
                        dialogue.say(&format!(
                            "The server doesn't answer{route}. Trying again..."
                        ))?;
                        dialogue.status("")?;
                    }
                }
            }
            sleep(PAUSE);
        }
    }

    /// Fails unless another try is worth making.
    fn check_retry(&self, error: &TransportError, failing_since: Instant) -> Outcome<()> {
        let patience = self.patience.get();
        if matches!(error, TransportError::Transient(_)) && failing_since.elapsed() < patience {
            return Ok(());
        }
        let server = format!("{}{}", self.link.server, self.route);
        Err(Failure::cannot(
            "reach a battleship server at",
            server,
            error,
        ))
    }

    fn game(&self) -> &str {
        self.link.game.as_deref().unwrap_or_default()
    }

    fn url(&self, path: &str) -> String {
        format!("{}{path}", self.link.server)
    }

    fn authorised<B>(&self, mut request: RequestBuilder<B>) -> RequestBuilder<B> {
        if let Some(token) = &self.link.token {
            request = request.header(header::AUTHORIZATION, format!("Bearer {token}"));
        }
        match &self.link.key {
            Some(key) => request.header(PLAYER_KEY, key),
            None => request,
        }
    }

    fn send<T: DeserializeOwned>(
        &self,
        path: &str,
        body: Option<&impl Serialize>,
    ) -> Result<Result<T, ErrorDetail>, TransportError> {
        let url = self.url(path);
        let mut response = match body {
            Some(body) => self.authorised(self.agent.post(url)).send_json(body)?,
            None => self.authorised(self.agent.get(url)).call()?,
        };
        let status = response.status();
        if status.is_redirection()
            && let Some(location) = response.headers().get(header::LOCATION)
        {
            let location = String::from_utf8_lossy(location.as_bytes());
            return Err(TransportError::redirect(&printable(&location)));
        }
        // Read whole before it is parsed, so that one cut short isn't taken for another program's.
        let bytes = response.body_mut().read_to_vec()?;
        let answer = if status.is_success() {
            serde_json::from_slice(&bytes).map(Ok)
        } else {
            serde_json::from_slice(&bytes).map(|body: ErrorBody| Err(body.error))
        };
        let answer = answer.map_err(|_| TransportError::foreign(status))?;
        self.patience.set(PATIENCE);
        Ok(answer)
    }
}

pub(super) fn refused(refusal: ErrorDetail) -> Failure {
    Failure::bad_input(format!("the server refuses: {}", refusal.message))
}
