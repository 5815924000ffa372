//! A thread that listens to the game while the person is at a prompt. It shows the server that they
//! are there, and sets a flag when there is news.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::time::Duration;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::client::Client;
use battleship::service::protocol::Snapshot;

/// After a request that failed.
const PAUSE: Duration = Duration::from_secs(1);

/// The thread ends at its next answer after this is dropped.
pub(super) struct Listener(Arc<()>);

impl Listener {
    pub fn start(client: Client, latest: &Snapshot, has_news: Arc<AtomicBool>) -> Self {
        let listener = Self(Arc::new(()));
        let place = place(latest);
        let owner = Arc::downgrade(&listener.0);
        // Without the thread the game can still be played, by pressing Enter for news.
        _ = std::thread::Builder::new().spawn(move || listen(&client, place, &has_news, &owner));
        listener
    }
}

fn listen(client: &Client, mut latest: String, has_news: &AtomicBool, owner: &Weak<()>) {
    while owner.strong_count() > 0 {
        let path = format!("{}&since={}&{latest}", client.game_path(""), u32::MAX);
        match client.try_get::<Snapshot>(&path) {
            Some(snapshot) => latest = place(&snapshot),
            None => std::thread::sleep(PAUSE),
        }
        has_news.store(true, Ordering::Relaxed);
    }
}

/// The part of a query that waits for news after `snapshot`.
fn place(snapshot: &Snapshot) -> String {
    format!("after={}&{}", snapshot.version, bookmark(snapshot))
}

/// The part of a query that asks whether `snapshot` still holds.
pub(super) fn bookmark(snapshot: &Snapshot) -> String {
    format!(
        "bookmark={}",
        utf8_percent_encode(&snapshot.bookmark, NON_ALPHANUMERIC)
    )
}
