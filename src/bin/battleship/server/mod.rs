//! The shell around the library's service: HTTP on one side, and SQLite on the other.
//!
//! | Module | Job |
//! |---|---|
//! | `store` | The database, its backups, and the folder that holds it |
//! | `engine` | The one thread that runs the service, and stores each change before anyone hears of it |
//! | `pools` | Slow work, off that thread and those that answer requests |
//! | `routes` | The API and the page. Only here does an error become an HTTP status. |
//! | `connections`, `running` | The sockets, and starting and stopping |
//!
//! Each uses only those above it in the table.

mod connections;
mod engine;
mod failures;
mod limits;
mod pools;
mod routes;
mod running;
mod settings;
mod signals;
mod state;
mod store;
mod throttle;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use running::{Running, Stopped};
pub(crate) use settings::{PublicUrl, Settings};
pub(crate) use state::Server;
pub(crate) use store::{backup, restore};

/// The header that carries a player's key.
pub(crate) const PLAYER_KEY: &str = "player-key";

/// No holder of any of the server's locks leaves anything half done, so a panic spoils nothing.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
