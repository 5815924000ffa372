//! An open database: one connection that writes, on a thread of its own, and one that reads.

use std::fs::File;
use std::path::Path;
use std::sync::{Arc, Mutex, mpsc};
use std::thread::{self, JoinHandle};

use itertools::Itertools;
use rusqlite::{Connection, OpenFlags};
use tokio::sync::oneshot;

use super::error::StoreError;
use super::rows::{self, Change};
use super::writer::{self, Save};
use super::{files, restore, schema, stamp};
use crate::server::lock;
use crate::server::protocol::{ApiError, GameSummary, Ticket};
use crate::server::room::Room;

pub(in crate::server) struct Store {
    /// This and the reader are `None` once the store is closed.
    writer: Mutex<Option<Writer>>,
    reader: Arc<Mutex<Option<Connection>>>,
    /// Two servers would each trust their own memory of a game.
    _lock: File,
}

struct Writer {
    saves: mpsc::Sender<Save>,
    thread: JoinHandle<Result<(), StoreError>>,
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

        let (saves, waiting) = mpsc::channel();
        let thread = thread::Builder::new().spawn(move || writer::run(writer, waiting))?;
        Ok(Self {
            writer: Mutex::new(Some(Writer { saves, thread })),
            reader: Arc::new(Mutex::new(Some(reader))),
            _lock: folder_lock,
        })
    }

    /// Returns once all of `changes` are on the disk, or none is.
    pub async fn save(&self, changes: Vec<Change>) -> Result<(), ApiError> {
        let (done, result) = oneshot::channel();
        // A save that no writer takes is dropped, and with it `done`.
        let save = Save { changes, done };
        _ = lock(&self.writer)
            .as_ref()
            .map(move |it| it.saves.send(save));
        let saved = result
            .await
            .map_err(|_| ApiError::failed(StoreError::Closed))?;
        saved.map_err(|error| ApiError::failed(format!("cannot write to the database: {error}")))
    }

    pub async fn load(&self, id: String) -> Result<Option<Room>, ApiError> {
        self.read(move |database| rows::read_room(database, &id))
            .await
    }

    /// Leaves out the games in which the token holds no seat.
    pub async fn summarise(&self, tickets: Vec<Ticket>) -> Result<Vec<GameSummary>, ApiError> {
        let query = move |database: &Connection| {
            let read = |(position, ticket)| rows::read_summary(database, ticket, position);
            tickets.iter().enumerate().map(read).flatten_ok().collect()
        };
        self.read(query).await
    }

    /// Saves what is waiting, and leaves every game in the database's own file.
    pub fn close(&self) -> Result<(), StoreError> {
        // Only the last connection can remove the log.
        *lock(&self.reader) = None;
        let writer = lock(&self.writer).take().ok_or(StoreError::Closed)?;
        drop(writer.saves);
        writer.thread.join().map_err(|_| StoreError::Closed)?
    }

    async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, ApiError> {
        let reader = Arc::clone(&self.reader);
        let read = move || {
            let mut reader = lock(&reader);
            let transaction = reader.as_mut().ok_or(StoreError::Closed)?.transaction()?;
            query(&transaction)
        };
        let result = tokio::task::spawn_blocking(read).await;
        let result = result.map_err(ApiError::failed)?;
        result.map_err(|error| ApiError::failed(format!("cannot read the database: {error}")))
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
