//! The database. One thread writes, and commits all that is waiting at once, so that many games
//! share each flush to the disk.

mod rows;

use std::fs::{DirBuilder, File, TryLockError};
use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError, mpsc};

use itertools::Itertools;
pub(super) use rows::Summary;
use rusqlite::Connection;
use tokio::sync::oneshot;

use super::refusal::Refusal;
use super::room::Room;
use super::secret::Digest;

/// Entry `n` takes the schema from version `n` to the next. A released entry is never changed.
const MIGRATIONS: [&str; 1] = [include_str!("schema-1.sql")];

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
    #[error("another server is using it; stop that one, or choose another folder with --data")]
    InUse,
    #[error("its database has version {0}, but this battleship reads only up to {most}; upgrade to open it", most = MIGRATIONS.len())]
    Newer(u32),
    #[error("the stored game is damaged: {0}")]
    Damaged(String),
}

/// A room as it was stored, if it was, and as it is to be.
pub(super) struct Change {
    pub before: Option<Arc<Room>>,
    pub after: Arc<Room>,
}

type Job = (Vec<Change>, oneshot::Sender<Result<(), Refusal>>);

pub(super) struct Store {
    jobs: mpsc::Sender<Job>,
    reader: Arc<Mutex<Connection>>,
    /// Two servers would each trust their own memory of a game.
    _lock: File,
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self, StoreError> {
        let mut builder = DirBuilder::new();
        // It holds the fleets of games in progress.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder)?;
        let lock = File::create(folder.join("lock"))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => StoreError::InUse,
            TryLockError::Error(error) => error.into(),
        })?;
        let path = folder.join("games.sqlite");
        let mut writer = Connection::open(&path)?;
        migrate(&mut writer)?;
        writer.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")?;
        let (jobs, waiting) = mpsc::channel();
        std::thread::Builder::new().spawn(move || write_for_ever(writer, &waiting))?;
        Ok(Self { jobs, reader: Arc::new(Mutex::new(Connection::open(&path)?)), _lock: lock })
    }

    /// Returns once all of `changes` are on the disk, or none is.
    pub async fn save(&self, changes: Vec<Change>) -> Result<(), Refusal> {
        let (done, result) = oneshot::channel();
        self.jobs.send((changes, done)).map_err(Refusal::failed)?;
        result.await.map_err(Refusal::failed)?
    }

    pub async fn load(&self, id: String) -> Result<Option<Room>, Refusal> {
        self.read(move |database| rows::read_room(database, &id)).await
    }

    /// Leaves out the games in which the token holds no seat.
    pub async fn summarise(&self, seats: Vec<(String, Digest)>) -> Result<Vec<Summary>, Refusal> {
        self.read(move |database| {
            seats.iter().filter_map(|(id, token)| rows::read_summary(database, id, token).transpose()).collect()
        })
        .await
    }

    async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, Refusal> {
        let reader = Arc::clone(&self.reader);
        let read = move || query(&*reader.lock().unwrap_or_else(PoisonError::into_inner).transaction()?);
        tokio::task::spawn_blocking(read).await.map_err(Refusal::failed)?.map_err(Refusal::failed)
    }
}

fn migrate(database: &mut Connection) -> Result<(), StoreError> {
    let transaction = database.transaction()?;
    let version: u32 = transaction.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let due = MIGRATIONS.get(version as usize..).ok_or(StoreError::Newer(version))?;
    for (migration, reached) in due.iter().zip(version + 1..) {
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "user_version", reached)?;
    }
    Ok(transaction.commit()?)
}

fn write_for_ever(mut database: Connection, waiting: &mpsc::Receiver<Job>) {
    while let Ok(first) = waiting.recv() {
        let jobs = [first].into_iter().chain(waiting.try_iter()).collect_vec();
        let committed = database.transaction().and_then(|transaction| {
            jobs.iter().flat_map(|(changes, _)| changes).try_for_each(|change| rows::write(&transaction, change))?;
            transaction.commit()
        });
        let result = committed.map_err(Refusal::failed);
        jobs.into_iter().for_each(|(_, done)| _ = done.send(result.clone()));
    }
}
