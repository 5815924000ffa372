//! A thread that listens to the game while the person is at a prompt. It shows the server that they
//! are there, and sets a flag when there is news.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::time::Duration;

use super::client::Client;
use crate::server::protocol::Snapshot;

/// After a request that failed.
const PAUSE: Duration = Duration::from_secs(1);

/// The thread ends at its next answer after this is dropped.
pub(super) struct Listener(Arc<()>);

impl Listener {
    pub fn start(client: Client, version: usize, has_news: Arc<AtomicBool>) -> Self {
        let listener = Self(Arc::new(()));
        let owner = Arc::downgrade(&listener.0);
        // Without the thread the game can still be played, by pressing Enter for news.
        _ = std::thread::Builder::new().spawn(move || listen(&client, version, &has_news, &owner));
        listener
    }
}

fn listen(client: &Client, mut version: usize, has_news: &AtomicBool, owner: &Weak<()>) {
    while owner.strong_count() > 0 {
        let game = client.game_path();
        let path = format!("{game}?oceans=false&since={}&after={version}", u32::MAX);
        match client.try_get::<Snapshot>(&path) {
            Some(snapshot) => version = snapshot.version,
            None => std::thread::sleep(PAUSE),
        }
        has_news.store(true, Ordering::Relaxed);
    }
}
