//! What goes wrong with stored games. A message follows the name of the folder or file that it is
//! about.

use std::io;

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
    #[error("the database is closed")]
    Closed,
    #[error("another server is using it; stop that one, or choose another folder with --data")]
    InUse,
    #[error(
        "the database has version {found}, but this battleship reads only up to {latest}; \
         upgrade to open it"
    )]
    Newer { found: u32, latest: usize },
    #[error("the stored game is damaged: {0}")]
    Damaged(String),
    #[error(
        "games.sqlite is missing or doesn't belong with games.sqlite-wal, which would corrupt it; \
         put the right one back, or install a backup with `battleship restore FILE`"
    )]
    StaleLog,
    #[error("another program, perhaps a backup, is reading the database")]
    CheckpointBlocked,
    #[error("there is no games.sqlite in that folder; name the server's folder with --data")]
    NoDatabase,
    #[error("a restore of that folder is unfinished; starting the server finishes it")]
    UnfinishedRestore,
    #[error("a server is using that folder; stop the server, and then restore")]
    ServerRunning,
    #[error("another backup to that file is under way; wait for it")]
    BackupUnderWay,
    #[error("that file belongs to a server's data; choose another name")]
    LiveTarget,
    #[error("that is a folder, a device or a pipe; name a file")]
    NotAFile,
    #[error(
        "that file is a backup of another database, or of this one before a restore, and \
         {games} of its games would be lost in whole or in part; choose another name, or pass \
         --force to replace it"
    )]
    OtherBackup { games: u32 },
    #[error(
        "that file isn't a backup that this battleship can read; choose another name, or pass \
         --force to replace it"
    )]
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
