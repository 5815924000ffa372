//! A server from its first connection to its stop.

use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use tokio::runtime::{Builder, Runtime};

use super::connections::Connections;
use super::engine::Message;
use super::signals::StopSignals;
use super::state::Server;
use super::{failures, limits, routes};

pub(crate) struct Running {
    server: Arc<Server>,
    runtime: Runtime,
    listener: tokio::net::TcpListener,
    signals: StopSignals,
}

/// How a server left its data. Nothing is lost either way.
pub(crate) enum Stopped {
    /// The database's own file holds every game.
    Cleanly,
    /// The latest games are still in the write-ahead log. The host has been told why.
    WithoutCheckpoint,
}

impl Running {
    /// From here on a signal stops the server gracefully, so its URL may be given out.
    pub fn start(server: Arc<Server>, listener: TcpListener) -> io::Result<Self> {
        let runtime = Builder::new_multi_thread().enable_all().build()?;
        let _context = runtime.enter();
        listener.set_nonblocking(true)?;
        let listener = tokio::net::TcpListener::from_std(listener)?;
        Ok(Self {
            server,
            runtime,
            listener,
            signals: StopSignals::catch()?,
        })
    }

    /// Answers requests until a signal comes. A second one ends the wait for requests in flight.
    pub fn serve(mut self) -> Stopped {
        let server = self.server;
        self.runtime.spawn(keep_tidy(Arc::clone(&server)));
        self.runtime.spawn(Arc::clone(&server).play_turns());
        self.runtime.block_on(async {
            let connections = Connections::new(routes::router(Arc::clone(&server)));
            tokio::select! {
                () = connections.accept_from(self.listener) => {}
                () = self.signals.next() => {}
            }
            server.tell(Message::Stop);
            tokio::select! {
                () = connections.drain() => {}
                () = tokio::time::sleep(limits::STOP_TIME) => {}
                () = self.signals.next() => {}
            }
        });
        // A computer that is still thinking is left behind, and takes its turn after a restart.
        self.runtime.shutdown_background();
        failures::end_period();
        match server.close() {
            Ok(()) => Stopped::Cleanly,
            Err(error) => {
                failures::report(format_args!(
                    "cannot move the latest games into games.sqlite: {error}; \
                     they are safe in games.sqlite-wal, so keep the two files together"
                ));
                Stopped::WithoutCheckpoint
            }
        }
    }
}

async fn keep_tidy(server: Arc<Server>) {
    loop {
        tokio::time::sleep(limits::TIDY_PERIOD).await;
        server.throttle.forget_idle();
        failures::end_period();
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU32;
    use std::sync::RwLock;
    use std::time::Duration;

    use serde_json::{Value, json};
    use tokio::task::JoinSet;

    use super::*;
    use crate::server::Settings;

    #[test]
    fn games_go_on_while_puzzles_are_refused_for_want_of_workers() {
        let data = tempfile::tempdir().unwrap();
        let settings = Settings {
            host: "127.0.0.1".to_owned(),
            public_url: None,
            data: data.path().to_owned(),
            max_games: 1,
            rate: NonZeroU32::MAX,
            patience: Duration::from_secs(120),
            effort: Default::default(),
        };
        let server = Server::open(settings).unwrap();
        let runtime = Runtime::new().unwrap();
        let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0"));
        let listener = listener.unwrap();
        let address = listener.local_addr().unwrap();
        let router = routes::router(Arc::clone(&server));
        runtime.spawn(async { Connections::new(router).accept_from(listener).await });
        let post = |path: &str, body: Value| {
            let request = ureq::post(format!("http://{address}/api/{path}")).config();
            let request = request.http_status_as_error(false).proxy(None).build();
            request.send_json(body).unwrap().status().as_u16()
        };
        let solve = || {
            post(
                "puzzles/solve",
                json!({ "puzzle": "101\n101\n2\n000\n000\n000" }),
            )
        };

        let gate = Arc::new(RwLock::new(()));
        let closed = gate.write().unwrap();
        let mut jobs = JoinSet::new();
        let cores = std::thread::available_parallelism().unwrap().get();
        for _ in 0..cores + 2 * limits::MAX_QUEUED {
            let (server, gate) = (Arc::clone(&server), Arc::clone(&gate));
            let job = async move { server.pools.puzzles.run(move || drop(gate.read())).await };
            jobs.spawn_on(job, runtime.handle());
        }
        // Only a job that found the pool full can end while the gate is closed.
        let first = runtime.block_on(jobs.join_next()).unwrap();
        assert!(first.unwrap().is_err());
        assert_eq!(solve(), 503);
        assert_eq!(post("games", json!({ "mode": "invite" })), 200);

        drop(closed);
        runtime.block_on(jobs.join_all());
        assert_eq!(solve(), 200);
    }
}
