//! Requests to the server. Those that are safe to repeat outlast a dropped connection or a restart.

use std::cell::Cell;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use ureq::Agent;
use ureq::http::header;
use ureq::tls::{RootCerts, TlsConfig};

use super::link::{Link, is_word};
use super::proxy::{self, ChosenProxy};
use super::transport_error::TransportError;
use crate::cli::games::talk::{Dialogue, Talk};
use crate::cli::printing::exit::{Failure, Outcome};
use crate::server::protocol::{ErrorBody, ErrorCode, ErrorDetail, Ticket};
use crate::words::printable;
use battleship::game::Record;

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
    proxy: Option<ChosenProxy>,
    has_been_answered: Cell<bool>,
}

impl Client {
    pub fn new(link: Link) -> Outcome<Self> {
        #[allow(
            deprecated,
            reason = "it lacks post-quantum key exchange, but the other takes minutes to build"
        )]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let proxy = proxy::choose(&link, |variable| std::env::var(variable).ok())?;
        let config = Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_connect(Some(CONNECT_TIMEOUT))
            .timeout_global(Some(TIMEOUT))
            .tls_config(
                TlsConfig::builder()
                    .root_certs(RootCerts::PlatformVerifier)
                    .build(),
            )
            .proxy(proxy.as_ref().map(|chosen| chosen.proxy.clone()))
            .build();
        Ok(Self {
            agent: config.into(),
            link,
            proxy,
            has_been_answered: Cell::new(false),
        })
    }

    /// Asks for a seat. The request has its own token, so repeating it can't take a second.
    pub fn sit(link: Link, path: &str, request: &impl Serialize) -> Outcome<Self> {
        let mut client = Self::new(link)?;
        let start = Instant::now();
        let ticket: Ticket = loop {
            match client.send(path, Some(request)) {
                Ok(answer) => break answer.map_err(refused)?,
                Err(error) if client.is_worth_retrying(&error, start) => {
                    std::thread::sleep(PAUSE);
                }
                Err(error) => return Err(client.unreachable(&error)),
            }
        };
        client.link.game = Some(ticket.game).filter(|game| is_word(game));
        client.link.token = ticket.tokens.into_iter().find(|token| is_word(token));
        Ok(client)
    }

    pub fn game_path(&self) -> String {
        format!("/api/games/{}", self.game())
    }

    /// On the server's `public_url`, if it has one.
    pub fn invitation(&self, public_url: Option<&str>) -> String {
        format!(
            "{}/join/{}",
            public_url.unwrap_or(&self.link.server),
            self.game()
        )
    }

    pub fn resume_command(&self) -> String {
        let token = self.link.token.as_deref().unwrap_or_default();
        format!(
            "battleship join \"{}/games/{}#{token}\"",
            self.link.server,
            self.game()
        )
    }

    /// The same seat's client in the game that followed.
    pub fn for_rematch(&self, game: &str) -> Self {
        let mut client = self.clone();
        client.link.game = is_word(game).then(|| game.to_owned());
        client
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
        let request = self
            .agent
            .post(self.url(&format!("{}/leave", self.game_path())));
        let request = request.config().timeout_global(Some(PAUSE)).build();
        _ = request.header("authorization", self.bearer()).send_empty();
    }

    /// The record of a game that is over.
    pub fn record(&self) -> Option<Record> {
        let request = self
            .agent
            .get(self.url(&format!("{}/record", self.game_path())));
        let response = request.header("authorization", self.bearer()).call().ok()?;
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
                    let since = *failing_since.get_or_insert_with(Instant::now);
                    if !self.is_worth_retrying(&error, since) {
                        return Err(self.unreachable(&error).into());
                    }
                    if is_first_failure {
                        dialogue.say(&format!(
                            "The server doesn't answer{}. Trying again...",
                            self.route()
                        ))?;
                        dialogue.status("")?;
                    }
                }
            }
            std::thread::sleep(PAUSE);
        }
    }

    fn is_worth_retrying(&self, error: &TransportError, failing_since: Instant) -> bool {
        let patience = if self.has_been_answered.get() {
            PATIENCE
        } else {
            FIRST_PATIENCE
        };
        error.may_pass() && failing_since.elapsed() < patience
    }

    fn game(&self) -> &str {
        self.link.game.as_deref().unwrap_or_default()
    }

    fn url(&self, path: &str) -> String {
        format!("{}{path}", self.link.server)
    }

    fn bearer(&self) -> String {
        format!("Bearer {}", self.link.token.as_deref().unwrap_or_default())
    }

    fn send<T: DeserializeOwned>(
        &self,
        path: &str,
        body: Option<&impl Serialize>,
    ) -> Result<Result<T, ErrorDetail>, TransportError> {
        let url = self.url(path);
        let bearer = self.bearer();
        let mut response = match body {
            Some(body) => self
                .agent
                .post(url)
                .header("authorization", bearer)
                .send_json(body)?,
            None => self.agent.get(url).header("authorization", bearer).call()?,
        };
        let status = response.status();
        if status.is_redirection()
            && let Some(location) = response.headers().get(header::LOCATION)
        {
            let location = String::from_utf8_lossy(location.as_bytes());
            return Err(TransportError::Redirect(printable(&location)));
        }
        // Read whole before it is parsed, so that one cut short isn't taken for another program's.
        let bytes = response.body_mut().read_to_vec()?;
        let answer = if status.is_success() {
            serde_json::from_slice(&bytes).map(Ok)
        } else {
            serde_json::from_slice(&bytes).map(|body: ErrorBody| Err(body.error))
        };
        let answer = answer.map_err(|_| TransportError::Foreign(status))?;
        self.has_been_answered.set(true);
        Ok(answer)
    }

    /// Words to follow the server's name.
    fn route(&self) -> String {
        self.proxy
            .as_ref()
            .map(|proxy| format!(" through {proxy}"))
            .unwrap_or_default()
    }

    fn unreachable(&self, error: &TransportError) -> Failure {
        Failure::cannot(
            "reach a battleship server at",
            format_args!("{}{}", self.link.server, self.route()),
            error,
        )
    }
}

pub(super) fn refused(refusal: ErrorDetail) -> Failure {
    Failure::bad_input(format!("the server refuses: {}", refusal.message))
}
