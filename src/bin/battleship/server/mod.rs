//! The server: games in the browser and between computers, and the solitaire page.
//!
//! A request passes `guard` and reaches a handler in `routes`. A game is a `room`, which the `hall`
//! changes one step at a time and puts in the `store` before anyone hears of it. A seat is only
//! ever sent its `snapshot`. Whatever takes thought runs in one of the `lanes`, off the threads
//! that answer requests. `running` starts and stops it all, and `connections` holds the sockets.

mod computer;
mod connections;
mod guard;
mod hall;
mod lanes;
mod limits;
mod log;
pub(crate) mod mirror;
mod page;
pub(crate) mod protocol;
mod refusal;
mod room;
mod routes;
mod running;
mod secret;
mod signals;
mod snapshot;
mod store;

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::sync::Arc;

pub(crate) use guard::PublicUrl;
use hall::Hall;
use lanes::Lanes;
use limits::Throttle;
pub(crate) use running::{Running, Stopped};
use store::{Store, StoreError};
pub(crate) use store::{backup, restore};
use tokio::sync::watch;

use battleship::ai::Effort;

pub(crate) struct Settings {
    pub host: String,
    pub public_url: Option<PublicUrl>,
    pub data: PathBuf,
    pub max_games: usize,
    pub rate: NonZeroU32,
    pub effort: Effort,
}

/// What every request may use.
pub(crate) struct Server {
    settings: Settings,
    hall: Hall,
    lanes: Lanes,
    throttle: Throttle,
    /// Becomes true when a signal asks the server to stop.
    stopping: watch::Sender<bool>,
}

impl Server {
    pub fn open(settings: Settings) -> Result<Arc<Self>, StoreError> {
        Ok(Arc::new(Self {
            hall: Hall::new(Store::open(&settings.data)?, settings.max_games),
            lanes: Lanes::new(settings.effort),
            throttle: Throttle::new(settings.rate),
            stopping: watch::Sender::new(false),
            settings,
        }))
    }
}
