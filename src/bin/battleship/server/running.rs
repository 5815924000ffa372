//! A server from its first connection to its stop.

use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use tokio::runtime::{Builder, Runtime};

use super::connections::Connections;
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
    pub fn serve(self) -> Stopped {
        let Self {
            server,
            runtime,
            listener,
            mut signals,
        } = self;
        runtime.spawn(keep_tidy(Arc::clone(&server)));
        runtime.block_on(async {
            let connections = Connections::new(routes::router(Arc::clone(&server)));
            tokio::select! {
                () = connections.accept_from(listener) => {}
                () = signals.next() => {}
            }
            server.stopping.send_replace(true);
            tokio::select! {
                () = connections.drain() => {}
                () = tokio::time::sleep(limits::STOP_TIME) => {}
                () = signals.next() => {}
            }
        });
        // A computer that is still thinking is left behind, and takes its turn after a restart.
        runtime.shutdown_background();
        failures::end_period();
        match server.rooms.store.close() {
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
        server.rooms.unload_idle();
        server.throttle.forget_idle();
        failures::end_period();
    }
}
