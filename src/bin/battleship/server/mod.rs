//! The server: games in the browser and between computers, and the solitaire page.
//!
//! | Module | Job |
//! |---|---|
//! | `protocol` | The messages and errors, from which the page's types are generated |
//! | `room` | One game with its seats, and what each seat is told of it. It does no I/O. |
//! | `store` | The database |
//! | `registry` | The rooms in memory. It stores each change before anyone hears of it. |
//! | `pools` | Slow work, off the threads that answer requests |
//! | `computer` | When computer players act |
//! | `routes` | The API and the page. Only here does an error become an HTTP status. |
//! | `connections`, `running` | The sockets, and starting and stopping |
//!
//! Each uses only those above it in the table.

mod attendance;
mod computer;
mod connections;
mod failures;
mod limits;
mod loaded_room;
mod pools;
pub(crate) mod protocol;
mod recorder;
mod registry;
mod room;
mod routes;
mod running;
pub(crate) mod secret;
mod settings;
mod signals;
mod state;
mod store;
mod throttle;
#[cfg(test)]
mod typescript;
mod upkeep;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use room::mirror;
pub(crate) use running::{Running, Stopped};
pub(crate) use settings::{PublicUrl, Settings};
pub(crate) use state::Server;
pub(crate) use store::{backup, restore};

/// No holder of any of the server's locks leaves anything half done, so a panic spoils nothing.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
