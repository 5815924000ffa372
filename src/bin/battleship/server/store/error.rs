//! What goes wrong with stored games. A message follows the name of the folder or file that it is about.

use std::io;

use super::schema::LATEST_VERSION;

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
    #[error("another server is using it; stop that one, or choose another folder with --data")]
    InUse,
    #[error(
        "the database has version {0}, but this battleship reads only up to {LATEST_VERSION}; upgrade to open it"
    )]
    Newer(u32),
    #[error("the stored game is damaged: {0}")]
    Damaged(String),
    #[error(
        "games.sqlite was replaced or removed, and the old one's games.sqlite-wal would corrupt it; \
         put the old one back, or install a backup with `battleship restore FILE`"
    )]
    StaleLog,
    #[error("another program, perhaps a backup, is reading the database")]
    CheckpointBlocked,
    #[error("there is no games.sqlite in that folder; name the server's folder with --data")]
    NoDatabase,
    #[error("a restore of that folder is unfinished; starting the server finishes it")]
    UnfinishedRestore,
    #[error("another backup to that file is under way; wait for it")]
    BackupUnderWay,
    #[error("that file belongs to a server's data; choose another name")]
    LiveTarget,
    #[error("something that isn't a backup already has that name; choose another, or remove it")]
    ForeignTarget,
    #[error(
        "a server is using that file; make a copy with `battleship backup`, and restore the copy"
    )]
    LiveSource,
    #[error(
        "the file is not a database of battleship games; give one that `battleship backup` wrote"
    )]
    NotOurs,
    #[error("the file is damaged ({0}); try another backup")]
    Corrupt(String),
}
