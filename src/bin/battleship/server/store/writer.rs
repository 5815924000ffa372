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

pub(super) enum Job {
    Save(Save),
    /// Ends the thread, once all that came before is saved.
    Close(mpsc::Sender<Result<(), StoreError>>),
}

pub(super) struct Save {
    pub changes: Vec<Change>,
    pub done: oneshot::Sender<Result<(), StoreError>>,
}

pub(super) fn run(mut database: Connection, jobs: &mpsc::Receiver<Job>) {
    let mut last_checkpoint = Instant::now();
    loop {
        if last_checkpoint.elapsed() >= CHECKPOINT_PERIOD {
            checkpoint(&database);
            last_checkpoint = Instant::now();
        }
        let wait = CHECKPOINT_PERIOD.saturating_sub(last_checkpoint.elapsed());
        let first = match jobs.recv_timeout(wait) {
            Ok(job) => job,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => return,
        };
        let mut saves = Vec::new();
        let mut closer = None;
        for job in [first].into_iter().chain(jobs.try_iter()) {
            match job {
                Job::Save(save) => saves.push(save),
                Job::Close(done) => closer = Some(done),
            }
        }
        let result = commit(&mut database, &saves).map_err(Arc::new);
        for save in saves {
            _ = save.done.send(result.clone().map_err(StoreError::Writing));
        }
        if let Some(done) = closer {
            _ = done.send(close(database));
            return;
        }
    }
}

fn commit(database: &mut Connection, saves: &[Save]) -> rusqlite::Result<()> {
    if saves.is_empty() {
        return Ok(());
    }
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
