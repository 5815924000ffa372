//! The database: SQLite with a write-ahead log, one connection that writes and one that reads.

mod backup;
mod error;
mod files;
mod restore;
mod rows;
mod schema;
mod writer;

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError, mpsc};

pub(crate) use backup::backup;
pub(crate) use error::StoreError;
pub(crate) use restore::restore;
pub(super) use rows::Summary;
use rusqlite::Connection;
use tokio::sync::oneshot;
use writer::{Job, Save};

use super::refusal::Refusal;
use super::room::Room;
use super::secret::Digest;

/// A room as it was stored, if it was, and as it is to be.
pub(super) struct Change {
    pub before: Option<Arc<Room>>,
    pub after: Arc<Room>,
}

pub(super) struct Store {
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
        let path = folder.join(files::DATABASE);
        if files::has_stale_log(&path)? {
            return Err(StoreError::StaleLog);
        }
        let mut writer = connect(&path)?;
        schema::migrate(&mut writer)?;
        writer.pragma_update(None, "journal_mode", "WAL")?;
        let reader = connect(&path)?;
        // SQLite opens the log at a connection's first read, and later there may be no descriptor to spare.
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
    pub async fn save(&self, changes: Vec<Change>) -> Result<(), Refusal> {
        let (done, result) = oneshot::channel();
        self.jobs
            .send(Job::Save(Save { changes, done }))
            .map_err(|_| Refusal::failed(closed()))?;
        result.await.map_err(|_| Refusal::failed(closed()))?
    }

    pub async fn load(&self, id: String) -> Result<Option<Room>, Refusal> {
        self.read(move |database| rows::read_room(database, &id))
            .await
    }

    /// Leaves out the games in which the token holds no seat.
    pub async fn summarise(&self, seats: Vec<(String, Digest)>) -> Result<Vec<Summary>, Refusal> {
        self.read(move |database| {
            seats
                .iter()
                .filter_map(|(id, token)| rows::read_summary(database, id, token).transpose())
                .collect()
        })
        .await
    }

    /// Saves what is waiting, and leaves every game in the database's own file.
    pub fn close(&self) -> Result<(), StoreError> {
        // Only the last connection can remove the log.
        drop(
            self.reader
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .take(),
        );
        let (done, result) = mpsc::channel();
        self.jobs.send(Job::Close(done)).map_err(|_| closed())?;
        result.recv().map_err(|_| closed())?
    }

    async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, Refusal> {
        let reader = Arc::clone(&self.reader);
        let read = move || {
            let mut reader = reader.lock().unwrap_or_else(PoisonError::into_inner);
            let transaction = reader.as_mut().ok_or_else(closed)?.transaction()?;
            query(&transaction)
        };
        let result = tokio::task::spawn_blocking(read)
            .await
            .map_err(Refusal::failed)?;
        result.map_err(|error| Refusal::failed(format_args!("cannot read the database: {error}")))
    }
}

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let database = Connection::open(path)?;
    // On macOS a plain `fsync` leaves data in the drive's cache. A temporary file would need a descriptor.
    database.execute_batch(
        "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON;
         PRAGMA temp_store = MEMORY;",
    )?;
    Ok(database)
}

fn closed() -> StoreError {
    io::Error::other("the database is closed").into()
}
