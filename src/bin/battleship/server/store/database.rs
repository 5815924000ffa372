//! An open database: one connection that writes, on a thread of its own, and one that reads.

use std::fs::File;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError, mpsc};

use rusqlite::{Connection, OpenFlags};
use tokio::sync::oneshot;

use super::error::StoreError;
use super::rows::{self, Change, HeldSeat};
use super::writer::{self, Job, Save};
use super::{files, restore, schema, stamp};
use crate::server::protocol::GameSummary;
use crate::server::room::Room;

pub(in crate::server) struct Store {
    jobs: mpsc::Sender<Job>,
    /// `None` once the store is closed.
    reader: Arc<Mutex<Option<Connection>>>,
    /// Two servers would each trust their own memory of a game.
    _lock: File,
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self, StoreError> {
        let lock = files::lock_folder(folder)?;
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
        let mut writer = connect(&path)?;
        schema::migrate(&mut writer)?;
        // A restored backup has its source's stamp on other pages, so that one's log mustn't match.
        stamp::renew(&writer)?;
        writer.pragma_update(None, "journal_mode", "WAL")?;
        let reader = connect(&path)?;
        // SQLite opens the log at a connection's first read, and later there may be no descriptor
        // to spare.
        rows::count_games(&writer)?;
        rows::count_games(&reader)?;

        let (jobs, waiting) = mpsc::channel();
        std::thread::Builder::new().spawn(move || writer::run(writer, &waiting))?;
        Ok(Self {
            jobs,
            reader: Arc::new(Mutex::new(Some(reader))),
            _lock: lock,
        })
    }

    /// Returns once all of `changes` are on the disk, or none is.
    pub async fn save(&self, changes: Vec<Change>) -> Result<(), StoreError> {
        let (done, result) = oneshot::channel();
        self.submit(Job::Save(Save { changes, done }))?;
        result.await.map_err(|_| StoreError::Closed)?
    }

    pub async fn load(&self, id: String) -> Result<Option<Room>, StoreError> {
        self.read(move |database| rows::read_room(database, &id))
            .await
    }

    /// Leaves out the games in which the token holds no seat.
    pub async fn summarise(&self, seats: Vec<HeldSeat>) -> Result<Vec<GameSummary>, StoreError> {
        let query = move |database: &Connection| {
            let mut summaries = Vec::new();
            for seat in &seats {
                summaries.extend(rows::read_summary(database, seat)?);
            }
            Ok(summaries)
        };
        self.read(query).await
    }

    /// Saves what is waiting, and leaves every game in the database's own file.
    pub fn close(&self) -> Result<(), StoreError> {
        // Only the last connection can remove the log.
        *self.reader.lock().unwrap_or_else(PoisonError::into_inner) = None;
        let (done, result) = mpsc::channel();
        self.submit(Job::Close(done))?;
        result.recv().map_err(|_| StoreError::Closed)?
    }

    fn submit(&self, job: Job) -> Result<(), StoreError> {
        self.jobs.send(job).map_err(|_| StoreError::Closed)
    }

    async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, StoreError> {
        let reader = Arc::clone(&self.reader);
        let read = move || {
            let mut reader = reader.lock().unwrap_or_else(PoisonError::into_inner);
            let transaction = reader.as_mut().ok_or(StoreError::Closed)?.transaction()?;
            query(&transaction)
        };
        let result = tokio::task::spawn_blocking(read).await?;
        result.map_err(|error| StoreError::Reading(Box::new(error)))
    }
}

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let database = files::connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    // On macOS a plain `fsync` leaves data in the drive's cache. A temporary file would need a
    // descriptor.
    database.execute_batch(
        "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON;
         PRAGMA temp_store = MEMORY;",
    )?;
    Ok(database)
}
