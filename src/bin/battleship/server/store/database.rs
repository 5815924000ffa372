//! An open database, which is the service's archive.

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use battleship::game::{Action, Seat};
use battleship::service::protocol::ApiError;
use battleship::service::{Archive, Change, Header, SecretHash};
use rusqlite::{Connection, OpenFlags};

use super::error::StoreError;
use super::{files, reading, restore, schema, stamp, writing};
use crate::server::failures;

pub(in crate::server) struct Store {
    database: Connection,
    /// Two servers would each trust their own memory of a game.
    _lock: File,
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self, StoreError> {
        let folder_lock = files::lock_folder(folder, StoreError::InUse)?;
        restore::finish(folder)?;
        files::make_files_private(folder);
        let path = folder.join(files::DATABASE);
        if stamp::has_stale_log(&path)? {
            return Err(StoreError::StaleLog);
        }
        // SQLite gives its other files the permissions of this one.
        if !path.try_exists()? {
            files::create_private_file(&path)?;
        }
        let mut database = connect(&path)?;
        schema::migrate(&mut database)?;
        // A restored backup has its source's stamp on other pages, so that one's log mustn't match.
        stamp::renew(&database)?;
        database.pragma_update(None, "journal_mode", "WAL")?;
        // SQLite opens the log at the first read, and later there may be no descriptor to spare.
        reading::count_games(&database)?;
        Ok(Self {
            database,
            _lock: folder_lock,
        })
    }

    /// It is read back at once, but is on the disk only after [`Store::commit`].
    pub fn write(&self, change: &Change) -> rusqlite::Result<()> {
        if self.database.is_autocommit() {
            self.database.execute_batch("BEGIN IMMEDIATE")?;
        }
        writing::write(&self.database, change)
    }

    pub fn commit(&self) -> rusqlite::Result<()> {
        if self.database.is_autocommit() {
            return Ok(());
        }
        stamp::renew(&self.database)?;
        self.database.execute_batch("COMMIT")
    }

    pub fn roll_back(&self) {
        // After some errors, SQLite has done so already.
        _ = self.database.execute_batch("ROLLBACK");
    }

    /// Copies the log into the database's own file. It waits for no reader, and leaves what one
    /// holds back for the next time. If nothing is new, it doesn't touch the disk.
    pub fn checkpoint(&self) {
        if let Err(error) =
            self.database
                .query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |_| Ok(()))
        {
            failures::report(format_args!(
                "cannot copy the latest games into games.sqlite: {error}; \
                 they are safe in games.sqlite-wal, so keep the two files together"
            ));
        }
    }

    /// Leaves every game in the database's own file.
    pub fn close(self) -> Result<(), StoreError> {
        let database = self.database;
        // A reader may keep the log from being emptied, though all of it has been copied.
        let is_copied = |row: &rusqlite::Row| {
            let frames: i64 = row.get("log")?;
            Ok(frames >= 0 && row.get::<_, i64>("checkpointed")? == frames)
        };
        if !database.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], is_copied)? {
            return Err(StoreError::CheckpointBlocked);
        }
        // This marks the file as having no log. It fails while another program has the database
        // open, and no game is the worse for that.
        database.busy_timeout(Duration::ZERO)?;
        _ = database.pragma_update(None, "journal_mode", "DELETE");
        database.close().map_err(|(_, error)| error.into())
    }
}

impl Archive for Store {
    fn header(&self, game: &str) -> Result<Option<Header>, ApiError> {
        reading::header(&self.database, game).map_err(cannot_read)
    }

    fn actions(&self, game: &str) -> Result<Vec<(Seat, Action)>, ApiError> {
        reading::actions(&self.database, game).map_err(cannot_read)
    }

    fn games_of(&self, secret: &SecretHash) -> Result<Vec<Header>, ApiError> {
        reading::games_of(&self.database, secret).map_err(cannot_read)
    }

    fn timed_games(&self) -> Result<Vec<String>, ApiError> {
        reading::timed_games(&self.database).map_err(cannot_read)
    }

    fn is_retired(&self, key: &SecretHash) -> Result<bool, ApiError> {
        reading::is_retired(&self.database, key).map_err(cannot_read)
    }

    fn uptime(&self) -> Result<Duration, ApiError> {
        reading::uptime(&self.database).map_err(cannot_read)
    }
}

fn cannot_read(error: StoreError) -> ApiError {
    ApiError::failed(format!("cannot read the database: {error}"))
}

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let database = files::connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    // On macOS a plain `fsync` leaves data in the drive's cache. A temporary file would need a
    // descriptor. What a player has had forgotten is overwritten.
    database.execute_batch(
        "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON;
         PRAGMA temp_store = MEMORY; PRAGMA secure_delete = ON;",
    )?;
    // Enough for all of its statements.
    database.set_prepared_statement_cache_capacity(32);
    Ok(database)
}
