//! The server: games in the browser and between computers, and the solitaire page.
//!
//! A request passes `guard` and reaches a handler in `routes`. A game is a `room`, which the `hall`
//! changes one step at a time and puts in the `store` before anyone hears of it. A seat is only
//! ever sent its `snapshot`. Whatever takes thought runs in one of the `lanes`, off the threads
//! that answer requests.

mod computer;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzzing;
mod guard;
mod hall;
mod lanes;
mod limits;
pub(crate) mod mirror;
mod page;
pub(crate) mod protocol;
mod refusal;
mod room;
mod routes;
mod secret;
mod snapshot;
mod store;

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::sync::Arc;

pub(crate) use guard::PublicUrl;
use hall::Hall;
use lanes::Lanes;
use limits::Throttle;
use store::Store;
pub(crate) use store::StoreError;

use crate::ai::Effort;

pub(crate) struct Settings {
    pub host: String,
    pub public_url: Option<PublicUrl>,
    pub data: PathBuf,
    pub most_games: usize,
    pub rate: NonZeroU32,
    pub effort: Effort,
}

/// What every request may use.
pub(crate) struct Server {
    settings: Settings,
    hall: Hall,
    lanes: Lanes,
    throttle: Throttle,
}

impl Server {
    pub fn open(settings: Settings) -> Result<Arc<Self>, StoreError> {
        Ok(Arc::new(Self {
            hall: Hall::new(Store::open(&settings.data)?, settings.most_games),
            lanes: Lanes::new(settings.effort),
            throttle: Throttle::new(settings.rate),
            settings,
        }))
    }

    /// Answers requests until the process ends. Nothing needs saving at that point.
    pub fn run(self: Arc<Self>, listener: TcpListener) -> io::Result<()> {
        use axum::serve::ListenerExt;

        listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_multi_thread().enable_all().build()?.block_on(async {
            tokio::spawn(Arc::clone(&self).keep_tidy());
            let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| _ = stream.set_nodelay(true));
            axum::serve(listener, routes::router(self).into_make_service_with_connect_info::<SocketAddr>()).await
        })
    }

    async fn keep_tidy(self: Arc<Self>) {
        loop {
            tokio::time::sleep(limits::FINISHED_IDLE / 2).await;
            self.hall.unload_idle();
            self.throttle.forget_idle();
        }
    }
}
