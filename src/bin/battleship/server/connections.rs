//! Accepts connections, and closes those whose clients keep the server waiting.
//!
//! A connection is either in a handler, which bounds its own time, or *idle*: waiting for its
//! client to send a request, to finish one, or to read an answer. Only an idle one is ever cut, so
//! a long poll is safe. hyper's own timer covers only the wait for a request's head.

use std::io::ErrorKind::{ConnectionAborted, ConnectionReset};
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::Router;
use axum::extract::{ConnectInfo, Request};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;

use super::{failures, limits, lock};

/// Gives connections time to close, and keeps a lasting failure from spinning.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// What every connection is told.
#[derive(Clone, Copy)]
enum Notice {
    /// Descriptors have run out: close if you are idle.
    Shed,
    /// Close after the request in flight.
    Stop,
}

pub(super) struct Connections {
    router: Router,
    /// Each connection holds a receiver, and looks only at what is sent after it was accepted.
    notices: watch::Sender<Notice>,
}

impl Connections {
    pub fn new(router: Router) -> Self {
        Self {
            router,
            notices: watch::Sender::new(Notice::Shed),
        }
    }

    /// Never returns. Dropping the future closes the listener.
    pub async fn accept_from(&self, listener: TcpListener) {
        loop {
            match listener.accept().await {
                Ok((stream, peer)) => {
                    let notices = self.notices.subscribe();
                    tokio::spawn(serve(stream, peer, self.router.clone(), notices));
                }
                // The client gave up while it was in the queue.
                Err(error) if matches!(error.kind(), ConnectionAborted | ConnectionReset) => {}
                Err(error) => {
                    failures::report(format_args!(
                        "cannot accept a connection: {error}; closing idle ones; \
                         if this goes on, raise `ulimit -n`"
                    ));
                    self.notices.send_replace(Notice::Shed);
                    tokio::time::sleep(ACCEPT_PAUSE).await;
                }
            }
        }
    }

    /// Returns once every request in flight is answered, and every connection closed.
    pub async fn drain(&self) {
        self.notices.send_replace(Notice::Stop);
        self.notices.closed().await;
    }
}

/// Since when a connection has been idle, if it is. Each request carries its connection's as an
/// extension.
#[derive(Clone, Default)]
pub(super) struct IdleClock(Arc<Mutex<Option<Instant>>>);

impl IdleClock {
    pub fn start(&self) {
        *lock(&self.0) = Some(Instant::now());
    }

    pub fn stop(&self) {
        *lock(&self.0) = None;
    }

    fn elapsed(&self) -> Duration {
        lock(&self.0).map_or(Duration::ZERO, |since| since.elapsed())
    }

    async fn reaches(&self, limit: Duration) {
        while let Some(left) = limit.checked_sub(self.elapsed()) {
            tokio::time::sleep(left).await;
        }
    }
}

async fn serve(
    stream: TcpStream,
    peer: SocketAddr,
    router: Router,
    mut notices: watch::Receiver<Notice>,
) {
    _ = stream.set_nodelay(true);
    let idle = IdleClock::default();
    idle.start();
    let router = TowerToHyperService::new(router);
    let handler = service_fn(|mut request: Request<Incoming>| {
        let idle = idle.clone();
        idle.stop();
        request.extensions_mut().insert(ConnectInfo(peer));
        request.extensions_mut().insert(idle.clone());
        let response = router.call(request);
        async move {
            let response = response.await;
            idle.start();
            response
        }
    });
    let mut connection =
        pin!(http1::Builder::new().serve_connection(TokioIo::new(stream), handler));
    loop {
        tokio::select! {
            // A request that has already arrived is read before the connection is judged idle.
            biased;
            // An error here is the client's, such as a reset, and nothing that the host can mend.
            _ = connection.as_mut() => return,
            () = idle.reaches(limits::IDLE_TIME) => return,
            Ok(()) = notices.changed() => match *notices.borrow_and_update() {
                Notice::Shed if idle.elapsed() >= limits::CROWDED_IDLE_TIME => return,
                Notice::Shed => {}
                Notice::Stop => connection.as_mut().graceful_shutdown(),
            },
        }
    }
}
