//! What every request may use.

use std::sync::Arc;

use tokio::sync::watch;

use super::pools::WorkerPools;
use super::registry::RoomRegistry;
use super::settings::Settings;
use super::store::{Store, StoreError};
use super::throttle::Throttle;

pub(crate) struct Server {
    pub(super) settings: Settings,
    pub(super) rooms: Arc<RoomRegistry>,
    pub(super) pools: WorkerPools,
    pub(super) throttle: Throttle,
    /// Becomes true when a signal asks the server to stop.
    pub(super) stopping: watch::Sender<bool>,
}

impl Server {
    /// Opens the database, and keeps other servers out of its folder.
    pub fn open(settings: Settings) -> Result<Arc<Self>, StoreError> {
        let store = Store::open(&settings.data)?;
        Ok(Arc::new(Self {
            rooms: Arc::new(RoomRegistry::new(store, settings.max_games)),
            pools: WorkerPools::new(),
            throttle: Throttle::new(settings.rate),
            stopping: watch::Sender::new(false),
            settings,
        }))
    }
}
