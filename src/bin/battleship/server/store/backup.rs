//! Copies a database that a server may be writing to.
//!
//! `VACUUM INTO` reads one snapshot, so it ends under any load, where SQLite's backup API starts
//! over at each write. The copy is made in a scratch folder beside the target, and renamed when it
//! is whole.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags};

use super::error::StoreError;
use super::files::{self, DATABASE, ENDINGS, LOCK, WAL};
use super::{restore, rows, schema};

/// Copies the games in `folder` to `target`, and returns how many there are.
pub(crate) fn backup(folder: &Path, target: &Path) -> Result<u32, StoreError> {
    let source = open_source(folder)?;
    let target = resolve(target)?;
    check_target(&target, folder)?;

    // The name is fixed, so that each backup clears what a killed one left.
    let scratch = files::with_ending(&target, ".battleship-partial");
    let lock = files::lock_folder(&scratch).map_err(|error| match error {
        StoreError::InUse => StoreError::BackupUnderWay,
        error => error,
    })?;
    let written = write_copy(&source, &scratch.join(DATABASE), &target);
    drop(lock);
    _ = fs::remove_dir_all(&scratch);
    written
}

fn open_source(folder: &Path) -> Result<Connection, StoreError> {
    let path = folder.join(DATABASE);
    if restore::is_unfinished(folder) {
        return Err(StoreError::UnfinishedRestore);
    }
    if files::has_stale_log(&path)? {
        return Err(StoreError::StaleLog);
    }
    if !path.try_exists()? {
        return Err(StoreError::NoDatabase);
    }
    Ok(Connection::open_with_flags(
        path,
        OpenFlags::SQLITE_OPEN_READ_ONLY,
    )?)
}

/// The file that `target` names, through any links, whether or not it exists yet.
fn resolve(target: &Path) -> io::Result<PathBuf> {
    if target.exists() {
        return target.canonicalize();
    }
    let target = std::path::absolute(target)?;
    let (folder, name) = target
        .parent()
        .zip(target.file_name())
        .ok_or(ErrorKind::InvalidFilename)?;
    Ok(folder.canonicalize()?.join(name))
}

/// Only an earlier backup, or an empty file, may be replaced.
fn check_target(target: &Path, folder: &Path) -> Result<(), StoreError> {
    let is_source = folder.join(DATABASE).canonicalize()? == target;
    if is_source || is_data_file(target) || files::with_ending(target, WAL).exists() {
        return Err(StoreError::LiveTarget);
    }
    let Ok(existing) = fs::metadata(target) else {
        return Ok(());
    };
    let is_backup = || {
        // A connection that can't write would leave files beside a database in WAL mode.
        Connection::open_with_flags(target, OpenFlags::SQLITE_OPEN_READ_WRITE)
            .is_ok_and(|database| schema::check_tables(&database).is_ok())
    };
    let is_replaceable = existing.is_file() && (existing.len() == 0 || is_backup());
    if is_replaceable {
        Ok(())
    } else {
        Err(StoreError::ForeignTarget)
    }
}

/// Whether `path` is one of the files of any server's folder, or of a database that a restore set
/// aside.
fn is_data_file(path: &Path) -> bool {
    let lock = path.with_file_name(LOCK);
    let database = path.with_file_name(DATABASE);
    let is_part_of_database = ENDINGS
        .iter()
        .any(|ending| files::with_ending(&database, ending) == path);
    let folder = path.parent().and_then(Path::file_name).unwrap_or_default();
    let is_set_aside = folder.to_string_lossy().starts_with(restore::SET_ASIDE);
    (lock.exists() || is_set_aside) && (path == lock || is_part_of_database)
}

fn write_copy(source: &Connection, copy: &Path, target: &Path) -> Result<u32, StoreError> {
    for ending in ENDINGS {
        files::unless_missing(fs::remove_file(files::with_ending(copy, ending)))?;
    }
    files::create_private_file(copy)?;
    // As bytes, because a path need not be UTF-8.
    source.execute(
        "VACUUM INTO CAST(? AS TEXT)",
        [copy.as_os_str().as_encoded_bytes()],
    )?;
    let games = count_checked(copy)?;
    files::sync_file(copy)?;
    fs::rename(copy, target)?;
    target.parent().map_or(Ok(()), files::sync_folder)?;
    Ok(games)
}

/// A good backup must not give way to one that `restore` would refuse.
fn count_checked(copy: &Path) -> Result<u32, StoreError> {
    let database = Connection::open(copy)?;
    schema::check_tables(&database)?;
    Ok(rows::count_games(&database)?)
}
