//! The one thread that writes. It commits all that is waiting at once, so that many games share
//! each flush to the disk. Between commits it copies the log into the database's own file.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use rusqlite::Connection;
use tokio::sync::oneshot;

use super::error::StoreError;
use super::rows::{self, Change};
use super::stamp;
use crate::server::failures;
use crate::server::limits::CHECKPOINT_PERIOD;

pub(super) struct Save {
    pub changes: Vec<Change>,
    /// An error is shared by all the saves of one commit.
    pub done: oneshot::Sender<Result<(), Arc<rusqlite::Error>>>,
}

/// Runs until the sender is dropped and all that it sent is saved, and then closes the database.
pub(super) fn run(
    mut database: Connection,
    waiting: mpsc::Receiver<Save>,
) -> Result<(), StoreError> {
    let mut last_checkpoint = Instant::now();
    loop {
        if last_checkpoint.elapsed() >= CHECKPOINT_PERIOD {
            checkpoint(&database);
            last_checkpoint = Instant::now();
        }
        let wait = CHECKPOINT_PERIOD.saturating_sub(last_checkpoint.elapsed());
        let saves: Vec<_> = match waiting.recv_timeout(wait) {
            Ok(first) => [first].into_iter().chain(waiting.try_iter()).collect(),
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => return close(database),
        };
        let result = commit(&mut database, &saves).map_err(Arc::new);
        for save in saves {
            _ = save.done.send(result.clone());
        }
    }
}

fn commit(database: &mut Connection, saves: &[Save]) -> rusqlite::Result<()> {
    let transaction = database.transaction()?;
    for change in saves.iter().flat_map(|save| &save.changes) {
        rows::write(&transaction, change)?;
    }
    stamp::renew(&transaction)?;
    transaction.commit()
}

/// Waits for no reader, and leaves what one holds back for the next time. If nothing is new, it
/// doesn't touch the disk.
fn checkpoint(database: &Connection) {
    if let Err(error) = database.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |_| Ok(())) {
        failures::report(format_args!(
            "cannot copy the latest games into games.sqlite: {error}; \
             they are safe in games.sqlite-wal, so keep the two files together"
        ));
    }
}

/// Leaves every game in the database's own file.
fn close(database: Connection) -> Result<(), StoreError> {
    // A reader may keep the log from being emptied, though all of it has been copied.
    let is_copied = |row: &rusqlite::Row| {
        let frames: i64 = row.get("log")?;
        Ok(frames >= 0 && row.get::<_, i64>("checkpointed")? == frames)
    };
    if !database.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], is_copied)? {
        return Err(StoreError::CheckpointBlocked);
    }
    // This marks the file as having no log. It fails while another program has the database open,
    // and no game is the worse for that.
    database.busy_timeout(Duration::ZERO)?;
    _ = database.pragma_update(None, "journal_mode", "DELETE");
    database.close().map_err(|(_, error)| error.into())
}
