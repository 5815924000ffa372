//! A data folder's files, and the care that they need.

use std::fs::{self, DirBuilder, File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::error::StoreError;

pub(super) const DATABASE: &str = "games.sqlite";
pub(super) const LOCK: &str = "lock";

/// SQLite's write-ahead log, which holds the latest commits until a checkpoint.
pub(super) const WAL: &str = "-wal";
/// The endings of a database's own file, and of those that SQLite keeps beside it.
pub(super) const ENDINGS: [&str; 4] = ["", WAL, "-shm", "-journal"];

/// Where a database's header has its "write version", and the value that means write-ahead logging.
const WRITE_VERSION_OFFSET: usize = 18;
const WRITE_VERSION_WAL: u8 = 2;

pub(super) fn with_ending(database: &Path, ending: &str) -> PathBuf {
    let mut path = database.as_os_str().to_owned();
    path.push(ending);
    path.into()
}

/// Makes `folder` if need be, and keeps other processes out of it while the result lives.
pub(super) fn lock_folder(folder: &Path) -> Result<File, StoreError> {
    create_private_folder(folder)?;
    let lock = File::create(folder.join(LOCK))?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => Err(StoreError::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

/// Whether `database` has a log that another database left, which SQLite would apply all the same.
///
/// A backup, and the file of a server that stopped normally, are marked as having no log. Call this
/// before opening the database: on Unix, closing any descriptor of a file drops SQLite's locks on
/// it.
pub(super) fn has_stale_log(database: &Path) -> io::Result<bool> {
    if !fs::metadata(with_ending(database, WAL)).is_ok_and(|log| log.len() > 0) {
        return Ok(false);
    }
    let mut header = [0; WRITE_VERSION_OFFSET + 1];
    match File::open(database).and_then(|mut file| file.read_exact(&mut header)) {
        Ok(()) => Ok(header[WRITE_VERSION_OFFSET] != WRITE_VERSION_WAL),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::UnexpectedEof) => {
            Ok(true)
        }
        Err(error) => Err(error),
    }
}

/// Only the owner may look, as a database holds the fleets of games in progress.
pub(super) fn create_private_folder(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

pub(super) fn create_private_file(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}

pub(super) fn sync_file(path: &Path) -> io::Result<()> {
    OpenOptions::new().write(true).open(path)?.sync_all()
}

/// Makes the renames in `folder` outlast a power cut. Windows can't open a folder as a file.
pub(super) fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) {
        File::open(folder)?.sync_all()
    } else {
        Ok(())
    }
}

/// For removing or moving a file that need not be there.
pub(super) fn unless_missing(result: io::Result<()>) -> io::Result<()> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result,
    }
}
