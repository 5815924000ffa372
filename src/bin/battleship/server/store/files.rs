//! A data folder's files, and the care that they need.

use std::fs::{self, DirBuilder, File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use rusqlite::{Connection, OpenFlags};

use super::error::StoreError;
use crate::server::failures;

pub(super) const DATABASE: &str = "games.sqlite";
pub(super) const LOCK: &str = "lock";

/// SQLite's write-ahead log, which holds the latest commits until a checkpoint.
pub(super) const WAL: &str = "-wal";
/// The endings of a database's own file, and of those that SQLite keeps beside it.
pub(super) const ENDINGS: [&str; 4] = ["", WAL, "-shm", "-journal"];

pub(super) fn with_ending(database: &Path, ending: &str) -> PathBuf {
    let mut path = database.as_os_str().to_owned();
    path.push(ending);
    path.into()
}

/// The one way to name a file to SQLite, which would take a path such as `file:x` for a URI.
pub(super) fn uri(database: &Path) -> String {
    let path = database.as_os_str().as_encoded_bytes();
    format!("file:{}", percent_encode(path, NON_ALPHANUMERIC))
}

/// For reading the file alone, and leaving nothing beside it.
pub(super) fn uri_without_log(database: &Path) -> String {
    format!("{}?mode=ro&immutable=1", uri(database))
}

pub(super) fn connect(database: &Path, access: OpenFlags) -> rusqlite::Result<Connection> {
    let flags = access | OpenFlags::SQLITE_OPEN_URI | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    Connection::open_with_flags(uri(database), flags)
}

/// Makes `folder` if need be, and keeps other processes out of it while the result lives.
pub(super) fn lock_folder(folder: &Path, if_held: StoreError) -> Result<File, StoreError> {
    create_private_folder(folder)?;
    let lock = private_options().create(true).open(folder.join(LOCK))?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => Err(if_held),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

/// Whether `database` is that of a folder which is locked.
pub(super) fn is_being_served(database: &Path) -> bool {
    let is_held = |lock: File| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock));
    database.ends_with(DATABASE) && File::open(database.with_file_name(LOCK)).is_ok_and(is_held)
}

/// Only the owner may look, as a database holds the fleets of games in progress.
pub(super) fn create_private_folder(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

pub(super) fn create_private_file(path: &Path) -> io::Result<File> {
    private_options().create(true).truncate(true).open(path)
}

fn private_options() -> OpenOptions {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true);
    options
}

/// Keeps others out of our files in `folder`. The folder itself may have other uses.
pub(super) fn make_files_private(folder: &Path) {
    let database = ENDINGS.map(|ending| with_ending(&folder.join(DATABASE), ending));
    for path in database.into_iter().chain([folder.join(LOCK)]) {
        // Some file systems have no permissions, which is no reason to stop the games.
        if let Err(error) = unless_missing(make_private(&path)) {
            failures::report(format_args!(
                "cannot make {} private: {error}; run `chmod 600` on it as its owner",
                path.display()
            ));
        }
    }
}

#[cfg(unix)]
fn make_private(path: &Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let mode = fs::metadata(path)?.permissions().mode();
    if mode & 0o077 == 0 {
        return Ok(());
    }
    fs::set_permissions(path, fs::Permissions::from_mode(mode & 0o700))
}

/// A file has the access list of its folder.
#[cfg(not(unix))]
fn make_private(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Removes all that SQLite keeps beside `database`.
pub(super) fn remove_log(database: &Path) -> io::Result<()> {
    let remove = |ending: &&str| unless_missing(fs::remove_file(with_ending(database, ending)));
    ENDINGS[1..].iter().try_for_each(remove)
}

pub(super) fn sync_file(path: &Path) -> io::Result<()> {
    OpenOptions::new().write(true).open(path)?.sync_all()
}

/// Makes the renames in `folder` outlast a power cut. Windows can't open a folder as a file.
pub(super) fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) {
        File::open(folder)?.sync_all()?;
    }
    Ok(())
}

/// For removing or moving a file that need not be there.
pub(super) fn unless_missing(result: io::Result<()>) -> io::Result<()> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result,
    }
}
